//! Variables that are never read, and code that is never reached.

use foldhash::HashSet;

use super::body::Body;
use crate::common::{Problem, deeper};
use crate::library;
use crate::resolve::Role;
use crate::resolve::walk::blocks_of;
use crate::syntax::ast::{Block, Expr, ExprKind, Name, Statement, StatementKind};

/// The first plain assignment to each of the body's own variables that passes `test` and is
/// never read.
fn unread<'t>(body: &Body<'t>, test: impl Fn(&str) -> bool) -> Vec<(&'t Name, &'t Expr)> {
    let mut seen = HashSet::default();
    let is_own = |name: &Name| match body.scope.variable(name).map(|it| it.role) {
        Some(Role::TopLevel) => body.is_file() && !body.file.names.is_shared(&name.text),
        role => role == Some(Role::Local),
    };
    let assignments = body.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Assign { targets, values } if targets.len() == 1 => {
            Some((targets[0].as_name()?, &values[0]))
        }
        _ => None,
    });
    assignments
        .filter(|(name, _)| {
            test(&name.text)
                && seen.insert(&name.text)
                && is_own(name)
                && !body.is_doubtful(&name.text)
                && body.reads(&name.text).is_empty()
        })
        .collect()
}

/// `forward = 100`
pub fn commands_set(body: &Body, found: &mut Vec<Problem>) {
    let is_command = |name: &str| {
        library::find(name).is_some_and(|it| !it.gives_value && !it.parameters.is_empty())
    };
    for (Name { text: name, span }, value) in unread(body, is_command) {
        let problem = problem!(
            "This makes a variable called `{name}`, which is never read. It does not run the \
             command.",
            name
        );
        let hint = body
            .quoted(value.span)
            .map(|value| msg!("A command takes no `=`. Write `{name} {value}`", name, value));
        found.push(problem.at(*span).maybe_hint(hint));
    }
}

pub fn unread_variables(body: &Body, test: impl Fn(&str) -> bool, found: &mut Vec<Problem>) {
    for (Name { text: name, span }, _) in unread(body, test) {
        let problem = problem!("The variable `{name}` is set but never used.", name).at(*span);
        found.push(problem.hint(
            match !body.is_file() && body.file.names.variables.contains_key(name) {
                true => msg!(
                    "It is the function's own. To set the top-level `{name}`, begin the function \
                     with `global {name}`.",
                    name
                ),
                false => msg!(
                    "Check its spelling or remove it. If it is meant to be unused, call it \
                     `_{name}`.",
                    name
                ),
            },
        ));
    }
}

pub fn unreachable_code(body: &Body, found: &mut Vec<Problem>) {
    // A `break` may be among what could not be parsed.
    if body.has_gaps() {
        return;
    }
    let blocks = body.statements.iter().flat_map(|statement| blocks_of(statement));
    for block in blocks.chain([body.block]) {
        let Some(stop) = block.statements.iter().position(never_goes_on) else { continue };
        // At the top level, definitions work wherever they stand.
        let runs = |it: &&Statement| {
            !body.is_file()
                || !matches!(it.kind, StatementKind::Function { .. } | StatementKind::Record { .. })
        };
        if let Some(next) = block.statements[stop + 1..].iter().find(runs) {
            let problem = problem!("This code can never be reached.").at(next.span);
            found.push(
                problem
                    .label(block.statements[stop].span, msg!("the program never gets past this")),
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
