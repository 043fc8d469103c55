//! Loops that do not go round as often as they seem to.

use super::body::Body;
use crate::common::Problem;
use crate::syntax::ast::{Expr, ExprKind, Statement, StatementKind};

/// `for i in [1..10]`
pub fn over_one_range(statement: &Statement, body: &Body) -> Option<Problem> {
    let StatementKind::For { items, .. } = &statement.kind else { return None };
    let ExprKind::List(list) = &items.kind else { return None };
    let [range @ Expr { kind: ExprKind::Range { .. }, .. }] = &list[..] else { return None };
    let problem = problem!("This list has one item, which is a range, so the loop runs once.");
    let hint = body
        .quoted(range.span)
        .map(|range| msg!("Leave out the square brackets: `{range}`", range));
    Some(problem.at(items.span).maybe_hint(hint))
}
