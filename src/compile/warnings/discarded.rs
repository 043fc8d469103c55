//! Values that are worked out inside a block and then thrown away.

use foldhash::HashSet;

use super::body::Body;
use crate::common::notation::{Comparison, Operator};
use crate::common::{Message, Problem, deeper};
use crate::compile::names::Known;
use crate::resolve::Meaning;
use crate::resolve::walk::{blocks_of, expressions_of, parts_of};
use crate::runtime::Trait;
use crate::syntax::ast::{
    Argument, Block, CallStyle, Expr, ExprKind, Name, Statement, StatementKind,
};

/// A call that leads to more of the program's own functions is taken to have an effect.
const MOST_FUNCTIONS_FOLLOWED: usize = 20;

pub fn values(body: &Body, found: &mut Vec<Problem>) {
    let own_body = (!body.is_file()).then_some(body.block);
    let blocks = body.statements.iter().flat_map(|statement| blocks_of(statement));
    for statement in own_body.into_iter().chain(blocks).flat_map(|block| &block.statements) {
        if let StatementKind::Expression(value) = &statement.kind
            && !Effects::default().of_statement(value, body)
        {
            let problem = problem!(
                "This value is worked out and then thrown away. Inside a block, nothing is shown \
                 by itself."
            );
            found.push(problem.at(value.span).hint(advice(statement, value, body)));
        }
    }
}

fn advice(statement: &Statement, value: &Expr, body: &Body) -> Message {
    if body.typed(value.span).starts_with("\"\"\"") {
        return msg!(
            "If it is a comment, put `#` before each line. Otherwise print it or return it."
        );
    }
    let Some(typed) = body.quoted(value.span) else {
        return msg!("Print it, return it, or keep it in a variable.");
    };
    let place =
        |expr: &Expr| expr.root().filter(|it| body.is_variable(it)).map(|_| body.typed(expr.span));
    let keep = |expr| {
        place(expr).map(|place| {
            msg!(
                "This makes a new value, and leaves `{place}` as it is. To keep it, write \
                 `{place} = {code}`",
                place,
                code = typed
            )
        })
    };
    let change = match &value.kind {
        ExprKind::Compare { first, rest } => match &rest[..] {
            [(Comparison::Equal, right)] => place(first).map(|place| {
                msg!(
                    "`==` compares. To set it, write `{place} = {value}`",
                    place,
                    value = body.typed(right.span)
                )
            }),
            _ => None,
        },
        ExprKind::Binary { left, operator: Operator::Power, .. } => keep(left),
        ExprKind::Binary { left, operator, right } => place(left).map(|place| {
            msg!(
                "To change `{place}`, write `{place} {operator}= {value}`",
                place,
                operator = operator.symbol(),
                value = body.typed(right.span)
            )
        }),
        ExprKind::Dot { target, name } if body.has(name, Trait::NewVersion) => keep(target),
        ExprKind::Call(call)
            if body.builtin(&call.callee).is_some_and(|it| it.has(Trait::NewVersion)) =>
        {
            call.arguments.first().and_then(|first| keep(&first.value))
        }
        ExprKind::Query(query) => keep(&query.table),
        _ => None,
    };
    let is_piped = matches!(&value.kind, ExprKind::Query(_))
        || matches!(&value.kind, ExprKind::Call(call) if call.style == CallStyle::Pipe);
    let gives_result = !body.is_file() && ends_with(body.block, statement);
    match change {
        Some(change) if !gives_result || changes_outside(body) => change,
        _ if gives_result => {
            msg!("To make it the function's result, write `return {code}`", code = typed)
        }
        _ if is_piped => msg!("To see it, write `{code} | print`", code = typed),
        _ => msg!("To see it, write `print {code}`", code = typed),
    }
}

/// Whether a function can change its caller's variables, and so may have been meant to.
fn changes_outside(body: &Body) -> bool {
    body.parameters.iter().any(|parameter| parameter.changing)
        || body.block.statements.iter().any(|it| matches!(it.kind, StatementKind::Global(_)))
}

/// Whether nothing in the block can run after this statement.
fn ends_with(block: &Block, statement: &Statement) -> bool {
    block.statements.last().is_some_and(|last| match last.kind {
        StatementKind::If { .. } => {
            blocks_of(last).into_iter().any(|branch| ends_with(branch, statement))
        }
        _ => last.span == statement.span,
    })
}

/// Whether a function's body does anything but work out its result.
pub fn has_effects(body: &Body) -> bool {
    Effects::default().of_body(body)
}

/// A search for anything that code does besides giving a value. What is unknown counts as one.
#[derive(Default)]
struct Effects {
    /// The slots of the functions that have been looked into.
    followed: HashSet<u32>,
}

impl Effects {
    /// A name alone is a call, if it holds a function.
    fn of_statement(&mut self, value: &Expr, body: &Body) -> bool {
        use ExprKind::{
            Binary, Boolean, Comprehension, Decimal, List, Map, Set, Template, Text, Whole,
        };
        let is_data = |value: &Expr| {
            matches!(
                value.kind,
                Whole(_)
                    | Decimal(_)
                    | Text(_)
                    | Template(_)
                    | Boolean(_)
                    | List(_)
                    | Set(_)
                    | Map(_)
                    | Comprehension { .. }
                    | Binary { .. }
            )
        };
        match value.as_name() {
            Some(name) if body.always_holds(name, is_data) => false,
            Some(name) if matches!(body.meaning(name), Meaning::Die(_)) => false,
            Some(name) => self.of_call(name, body),
            None => self.of_value(value, body),
        }
    }

    fn of_value(&mut self, value: &Expr, body: &Body) -> bool {
        let by_itself = match &value.kind {
            // Whatever is given a function may call it.
            ExprKind::Name(name) => body.function(name).is_some() && self.of_call(name, body),
            ExprKind::Lambda(lambda) => (body.scope.inner.get(&lambda.body.span))
                .is_none_or(|scope| deeper(|| self.of_body(&body.enter(scope)))),
            ExprKind::Dot { name, .. } => {
                body.is_variable(name)
                    || body.is_method(name)
                    || body.file.names.redefined.contains_key(&name.text)
                    || body.function(name).is_some() && self.of_call(name, body)
            }
            ExprKind::Call(call) => {
                let is_unknown =
                    |it: &Argument| it.value.as_name().is_some_and(|name| body.is_variable(name));
                call.callee.as_name().is_none_or(|name| {
                    body.function(name).is_none()
                        || body.has(name, Trait::RunsLastArgument)
                            && call.arguments.last().is_some_and(is_unknown)
                })
            }
            _ => false,
        };
        by_itself || parts_of(value).into_iter().any(|part| deeper(|| self.of_value(part, body)))
    }

    fn of_call(&mut self, name: &Name, body: &Body) -> bool {
        match body.function(name) {
            None => true,
            Some(function) if function.is_changing() || !function.gives_value() => true,
            Some(Known::Builtin(builtin)) => builtin.has(Trait::HasEffects),
            Some(Known::Defined(..)) => {
                let own = &body.file.names.functions[&name.text];
                self.followed.insert(own.slot)
                    && (self.followed.len() > MOST_FUNCTIONS_FOLLOWED
                        || own.imported
                        || deeper(|| body.in_function(&own.definition, |body| self.of_body(body))))
            }
        }
    }

    fn of_body(&mut self, body: &Body) -> bool {
        body.has_gaps()
            || body.statements.iter().any(|statement| match &statement.kind {
                StatementKind::Global(_) | StatementKind::Check { .. } => true,
                StatementKind::Assign { targets, .. }
                    if targets.iter().any(|it| body.leads_into_a_thing(it)) =>
                {
                    true
                }
                StatementKind::Update { target, .. } if body.leads_into_a_thing(target) => true,
                StatementKind::Expression(value) => self.of_statement(value, body),
                _ => expressions_of(statement).into_iter().any(|value| self.of_value(value, body)),
            })
    }
}
