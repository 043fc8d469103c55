//! Values that are worked out inside a block and then thrown away.

use std::collections::HashSet;

use super::scope::Scope;
use crate::common::notation::{Comparison, Operator};
use crate::common::{Problem, deeper};
use crate::compile::scope::{Known, die_faces};
use crate::compile::walk::{blocks_of, expressions_of, parts_of};
use crate::library;
use crate::runtime::Trait;
use crate::syntax::ast::{Argument, Block, CallStyle, Expr, ExprKind, Statement, StatementKind};

/// A call that leads to more of the program's own functions is taken to have an effect.
const MOST_FUNCTIONS_FOLLOWED: usize = 20;

pub fn values(scope: &Scope, found: &mut Vec<Problem>) {
    let own_body = (!scope.is_file()).then_some(scope.body);
    let blocks = scope.statements.iter().flat_map(|statement| blocks_of(statement));
    for statement in own_body.into_iter().chain(blocks).flat_map(|block| &block.statements) {
        if let StatementKind::Expression(value) = &statement.kind
            && !Effects::default().of_statement(value, scope)
        {
            let problem = problem!(
                "This value is worked out and then thrown away. Inside a block, nothing is shown \
                 by itself."
            );
            found.push(problem.at(value.span).hint(advice(statement, value, scope)));
        }
    }
}

fn advice(statement: &Statement, value: &Expr, scope: &Scope) -> String {
    let Some(typed) = scope.quoted(value.span) else {
        return "Print it, return it, or keep it in a variable.".to_owned();
    };
    let place = |expr: &Expr| {
        expr.root().filter(|it| scope.is_variable(&it.text)).map(|_| scope.typed(expr.span))
    };
    let keep = |expr| {
        place(expr).map(|place| {
            format!(
                "This makes a new value, and leaves `{place}` as it is. To keep it, write \
                 `{place} = {typed}`"
            )
        })
    };
    let change = match &value.kind {
        ExprKind::Compare { first, rest } => match &rest[..] {
            [(Comparison::Equal, right)] => place(first).map(|place| {
                format!("`==` compares. To set it, write `{place} = {}`", scope.typed(right.span))
            }),
            _ => None,
        },
        ExprKind::Binary { left, operator: Operator::Power, .. } => keep(left),
        ExprKind::Binary { left, operator, right } => place(left).map(|place| {
            format!(
                "To change `{place}`, write `{place} {}= {}`",
                operator.symbol(),
                scope.typed(right.span)
            )
        }),
        ExprKind::Dot { target, name } if library::has(&name.text, Trait::NewVersion) => {
            keep(target)
        }
        ExprKind::Call(call) if library::has(scope.typed(call.callee.span), Trait::NewVersion) => {
            call.arguments.first().and_then(|first| keep(&first.value))
        }
        ExprKind::Query(query) => keep(&query.table),
        _ => None,
    };
    let is_piped = matches!(&value.kind, ExprKind::Query(_))
        || matches!(&value.kind, ExprKind::Call(call) if call.style == CallStyle::Pipe);
    let gives_result = !scope.is_file() && ends_with(scope.body, statement);
    match change {
        Some(change) if !gives_result || changes_outside(scope) => change,
        _ if gives_result => format!("To make it the function's result, write `return {typed}`"),
        _ if is_piped => format!("To see it, write `{typed} | print`"),
        _ => format!("To see it, write `print {typed}`"),
    }
}

/// Whether a function can change its caller's variables, and so may have been meant to.
fn changes_outside(scope: &Scope) -> bool {
    scope.parameters.iter().any(|parameter| parameter.changing)
        || scope.body.statements.iter().any(|it| matches!(it.kind, StatementKind::Global(_)))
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
pub fn has_effects(scope: &Scope) -> bool {
    Effects::default().of_body(scope)
}

/// A search for anything that code does besides giving a value. What is unknown counts as one.
#[derive(Default)]
struct Effects {
    /// The slots of the functions that have been looked into.
    followed: HashSet<u32>,
}

impl Effects {
    /// A name alone is a call, if it holds a function.
    fn of_statement(&mut self, value: &Expr, scope: &Scope) -> bool {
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
            Some(name) if scope.always_holds(&name.text, is_data) => false,
            Some(name) if die_faces(&name.text).is_some() && !scope.is_variable(&name.text) => {
                false
            }
            Some(name) => self.of_call(&name.text, scope),
            None => self.of_value(value, scope),
        }
    }

    fn of_value(&mut self, value: &Expr, scope: &Scope) -> bool {
        let by_itself = match &value.kind {
            // Whatever is given a function may call it.
            ExprKind::Name(name) => {
                scope.function(&name.text).is_some() && self.of_call(&name.text, scope)
            }
            ExprKind::Lambda(lambda) => deeper(|| self.of_body(&scope.enter(lambda))),
            ExprKind::Dot { name, .. } => {
                scope.is_variable(&name.text)
                    || scope.function(&name.text).is_some() && self.of_call(&name.text, scope)
            }
            ExprKind::Call(call) => {
                let is_unknown = |it: &Argument| {
                    it.value.as_name().is_some_and(|name| scope.is_variable(&name.text))
                };
                call.callee.as_name().is_none_or(|name| {
                    scope.function(&name.text).is_none()
                        || library::has(&name.text, Trait::RunsLastArgument)
                            && call.arguments.last().is_some_and(is_unknown)
                })
            }
            _ => false,
        };
        by_itself || parts_of(value).into_iter().any(|part| deeper(|| self.of_value(part, scope)))
    }

    fn of_call(&mut self, name: &str, scope: &Scope) -> bool {
        match scope.function(name) {
            None => true,
            Some(function) if function.is_changing() || !function.gives_value() => true,
            Some(Known::Builtin(builtin)) => builtin.has(Trait::HasEffects),
            Some(Known::Defined(..)) => {
                let own = &scope.names.functions[name];
                self.followed.insert(own.slot)
                    && (self.followed.len() > MOST_FUNCTIONS_FOLLOWED
                        || own.imported
                        || deeper(|| self.of_body(&scope.enter(&own.definition.function))))
            }
        }
    }

    fn of_body(&mut self, scope: &Scope) -> bool {
        scope.statements.iter().any(|statement| match &statement.kind {
            StatementKind::Global(_) | StatementKind::Check(_) => true,
            StatementKind::Expression(value) => self.of_statement(value, scope),
            _ => expressions_of(statement).into_iter().any(|value| self.of_value(value, scope)),
        })
    }
}
