//! Functions that are not called, and calls that give nothing where a result is wanted.

use foldhash::HashSet;

use super::body::Body;
use crate::common::Problem;
use crate::compile::names::Known;
use crate::resolve::Meaning;
use crate::runtime::Trait;
use crate::runtime::builtin::Kind;
use crate::syntax::ast::{CallStyle, Expr, ExprKind, Name, Piece, StatementKind};

pub fn in_printing(expr: &Expr, body: &Body) -> Option<Problem> {
    let wrong = |value| not_called(value, body).or_else(|| no_result(value, body));
    match &expr.kind {
        ExprKind::Template(pieces) => pieces.iter().find_map(|piece| match piece {
            Piece::Value(value, ..) => wrong(value),
            Piece::Text(_) => None,
        }),
        ExprKind::Call(call) if body.builtin(&call.callee).is_some_and(|it| it.name == "print") => {
            call.arguments.iter().find_map(|argument| wrong(&argument.value))
        }
        ExprKind::Call(pipe) if pipe.style == CallStyle::Pipe => {
            let ExprKind::Call(first) = &pipe.arguments[0].value.kind else { return None };
            body.builtin(&first.callee).filter(|it| it.name == "assert")?;
            let problem = problem!("`assert` gets only what is before the pipe.").at(expr.span);
            Some(
                problem
                    .hint(msg!("Put the whole condition in brackets: `assert (xs | all test)`.")),
            )
        }
        _ => None,
    }
}

/// `tom = turtle` and `xs = xs.push(1)`
pub fn in_assignments(body: &Body, found: &mut Vec<Problem>) {
    let mut called = None;
    for statement in &body.statements {
        let StatementKind::Assign { targets, values } = &statement.kind else { continue };
        found.extend(no_result(&values[0], body));
        if body.builtin(&values[0]).is_some_and(|it| it.has(Trait::Maker))
            && !(targets[0].as_name())
                .is_some_and(|it| called.get_or_insert_with(|| callees(body)).contains(&*it.text))
        {
            found.extend(not_called(&values[0], body));
        }
    }
}

fn callees<'t>(body: &Body<'t>) -> HashSet<&'t str> {
    let mut callees = HashSet::default();
    body.each_expression(&mut |expr| {
        if let ExprKind::Call(call) = &expr.kind {
            callees.extend(call.callee.as_name().map(|name| &*name.text));
        }
    });
    callees
}

/// A function's bare name, where its result was surely wanted.
pub fn not_called(value: &Expr, body: &Body) -> Option<Problem> {
    let name = value.as_name()?;
    let takes_nothing = match body.function(name).filter(Known::gives_value)? {
        Known::Builtin(builtin) if builtin.kind == Kind::Constant => return None,
        Known::Builtin(builtin) => builtin.required().next().is_none(),
        Known::Defined(_, signature) => signature.defaults.iter().all(Option::is_some),
    };
    let problem = problem!(
        "`{name}` is not called here, so this is the function itself and not its result.",
        name = name.text
    );
    let call = format!("{}({})", name.text, if takes_nothing { "" } else { "…" });
    Some(problem.at(value.span).hint(msg!("To call it, write `{call}`.", call)))
}

fn no_result(value: &Expr, body: &Body) -> Option<Problem> {
    let ExprKind::Call(call) = &value.kind else { return None };
    let name = call.callee.as_name()?;
    let hint = match body.function(name).filter(|function| !function.gives_value())? {
        _ if is_unfinished(name, body) => return None,
        function if function.is_changing() => {
            msg!("It changes its argument, so call it as a statement of its own.")
        }
        Known::Builtin(_) => msg!("It is a command, so call it as a statement of its own."),
        Known::Defined(..) => {
            msg!("A function gives a result with `return`. Printing a value does not return it.")
        }
    };
    Some(
        problem!("`{name}` has no result, so this is `nothing`.", name = name.text)
            .at(value.span)
            .hint(hint),
    )
}

fn is_unfinished(name: &Name, body: &Body) -> bool {
    let Meaning::Function(own) = body.meaning(name) else {
        return body.has(name, Trait::Placeholder);
    };
    body.in_function(&own.definition, |body| body.is_unfinished())
}
