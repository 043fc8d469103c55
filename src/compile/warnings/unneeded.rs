//! Variables that are never read, and code that is never reached.

use std::collections::HashSet;

use super::scope::Scope;
use crate::common::{Problem, deeper};
use crate::compile::walk::blocks_of;
use crate::library;
use crate::syntax::ast::{Block, Expr, ExprKind, Name, Statement, StatementKind};

/// The first plain assignment to each of the scope's own variables that passes `test` and is
/// never read.
fn unread<'t>(scope: &Scope<'t>, test: impl Fn(&str) -> bool) -> Vec<(&'t Name, &'t Expr)> {
    let mut seen: HashSet<&str> = scope.parameters.iter().map(|it| &*it.name.text).collect();
    for statement in &scope.statements {
        if let StatementKind::Global(names) = &statement.kind {
            seen.extend(names.iter().map(|name| &*name.text));
        }
    }
    let assignments = scope.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Assign { targets, values } if targets.len() == 1 => {
            Some((targets[0].as_name()?, &values[0]))
        }
        _ => None,
    });
    assignments
        .filter(|(name, _)| {
            seen.insert(&name.text) && test(&name.text) && scope.reads(&name.text).is_empty()
        })
        .collect()
}

/// `forward = 100`
pub fn commands_set(scope: &Scope, found: &mut Vec<Problem>) {
    let is_command = |name: &str| {
        library::find(name).is_some_and(|it| !it.gives_value && !it.parameters.is_empty())
    };
    for (Name { text: name, span }, value) in unread(scope, is_command) {
        let problem = problem!(
            "This makes a variable called `{name}`, which is never read. It does not run the \
             command.",
            name
        );
        let hint = scope
            .quoted(value.span)
            .map(|value| format!("A command takes no `=`. Write `{name} {value}`"));
        found.push(problem.at(*span).maybe_hint(hint));
    }
}

pub fn unread_variables(scope: &Scope, found: &mut Vec<Problem>) {
    for (Name { text: name, span }, _) in unread(scope, |name| !name.starts_with('_')) {
        let problem = problem!("The variable `{name}` is set but never used.", name).at(*span);
        found.push(problem.hint(
            match !scope.is_file() && scope.names.variables.contains_key(name) {
                true => format!(
                    "It is the function's own. To set the top-level `{name}`, begin the function \
                     with `global {name}`."
                ),
                false => format!(
                    "Check its spelling or remove it. If it is meant to be unused, call it \
                     `_{name}`."
                ),
            },
        ));
    }
}

pub fn unreachable_code(scope: &Scope, found: &mut Vec<Problem>) {
    let blocks = scope.statements.iter().flat_map(|statement| blocks_of(statement));
    for block in blocks.chain([scope.body]) {
        let Some(stop) = block.statements.iter().position(never_goes_on) else { continue };
        // At the top level, definitions work wherever they stand.
        let runs = |it: &&Statement| {
            !scope.is_file()
                || !matches!(it.kind, StatementKind::Function { .. } | StatementKind::Record { .. })
        };
        if let Some(next) = block.statements[stop + 1..].iter().find(runs) {
            let problem = problem!("This code can never be reached.").at(next.span);
            found.push(
                problem.label(block.statements[stop].span, "the program never gets past this"),
            );
        }
    }
}

fn never_goes_on(statement: &Statement) -> bool {
    let block_stops = |block: &Block| deeper(|| block.statements.iter().any(never_goes_on));
    match &statement.kind {
        StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue => true,
        StatementKind::If { otherwise: Some(_), .. } => {
            blocks_of(statement).into_iter().all(block_stops)
        }
        StatementKind::While { condition, body } => {
            matches!(condition.kind, ExprKind::Boolean(true)) && !breaks(body)
        }
        _ => false,
    }
}

/// Whether a loop's body has a `break` of its own.
fn breaks(body: &Block) -> bool {
    body.statements.iter().any(|statement| match statement.kind {
        StatementKind::If { .. } => {
            blocks_of(statement).into_iter().any(|branch| deeper(|| breaks(branch)))
        }
        _ => matches!(statement.kind, StatementKind::Break),
    })
}
