//! Functions that are not called, and calls that give nothing where a result is wanted.

use std::collections::HashSet;

use super::scope::Scope;
use crate::common::Problem;
use crate::compile::scope::Known;
use crate::compile::walk::each_expression_of;
use crate::library;
use crate::runtime::Trait;
use crate::runtime::builtin::Kind;
use crate::syntax::ast::{Expr, ExprKind, Piece, StatementKind};

pub fn in_printing(expr: &Expr, scope: &Scope) -> Option<Problem> {
    let wrong = |value| not_called(value, scope).or_else(|| no_result(value, scope));
    match &expr.kind {
        ExprKind::Template(pieces) => pieces.iter().find_map(|piece| match piece {
            Piece::Value(value, _) => wrong(value),
            Piece::Text(_) => None,
        }),
        ExprKind::Call(call) if scope.typed(call.callee.span) == "print" => {
            call.arguments.iter().find_map(|argument| wrong(&argument.value))
        }
        _ => None,
    }
}

/// `tom = turtle` and `xs = xs.push(1)`
pub fn in_assignments(scope: &Scope, found: &mut Vec<Problem>) {
    let mut called = None;
    for statement in &scope.statements {
        let StatementKind::Assign { targets, values } = &statement.kind else { continue };
        found.extend(no_result(&values[0], scope));
        if library::has(scope.typed(values[0].span), Trait::Maker)
            && !called.get_or_insert_with(|| callees(scope)).contains(scope.typed(targets[0].span))
        {
            found.extend(not_called(&values[0], scope));
        }
    }
}

fn callees<'t>(scope: &Scope<'t>) -> HashSet<&'t str> {
    let mut callees = HashSet::new();
    scope.each_expression(&mut |expr| {
        if let ExprKind::Call(call) = &expr.kind {
            callees.insert(scope.typed(call.callee.span));
        }
    });
    callees
}

/// A function's bare name, where its result was surely wanted.
pub fn not_called(value: &Expr, scope: &Scope) -> Option<Problem> {
    let name = &value.as_name()?.text;
    let takes_nothing = match scope.function(name).filter(Known::gives_value)? {
        Known::Builtin(builtin) if builtin.kind == Kind::Constant => return None,
        Known::Builtin(builtin) => builtin.required().next().is_none(),
        Known::Defined(_, signature) => signature.defaults.iter().all(Option::is_some),
    };
    let problem = problem!(
        "`{name}` is not called here, so this is the function itself and not its result.",
        name
    );
    let hint = format!("To call it, write `{name}({})`.", if takes_nothing { "" } else { "…" });
    Some(problem.at(value.span).hint(hint))
}

fn no_result(value: &Expr, scope: &Scope) -> Option<Problem> {
    let ExprKind::Call(call) = &value.kind else { return None };
    let name = &call.callee.as_name()?.text;
    let hint = match scope.function(name).filter(|function| !function.gives_value())? {
        _ if is_unfinished(name, scope) => return None,
        function if function.is_changing() => {
            "It changes its argument, so call it as a statement of its own."
        }
        Known::Builtin(_) => "It is a command, so call it as a statement of its own.",
        Known::Defined(..) => {
            "A function gives a result with `return`. Printing a value does not return it."
        }
    };
    Some(problem!("`{name}` has no result, so this is `nothing`.", name).at(value.span).hint(hint))
}

/// Whether a function is a placeholder, as in the skeleton of a homework.
fn is_unfinished(name: &str, scope: &Scope) -> bool {
    let is_placeholder = |word: &str| library::has(word, Trait::Placeholder);
    let Some(own) = scope.names.functions.get(name) else { return is_placeholder(name) };
    let function = &own.definition.function;
    let mut found = function.body.statements.is_empty();
    each_expression_of(function, &mut |expr| found |= is_placeholder(scope.typed(expr.span)));
    found
}
