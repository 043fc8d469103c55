//! Patterns that double quotes have changed.

use super::body::Body;
use crate::common::Problem;
use crate::syntax::ast::{Expr, ExprKind, Piece};

/// `regex("\d{3}")`, which is the pattern `\d3`.
pub fn inserted_count(expr: &Expr, body: &Body) -> Option<Problem> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    body.builtin(&call.callee).filter(|it| it.name == "regex")?;
    let ExprKind::Template(pieces) = &call.arguments.first()?.value.kind else { return None };
    let count = pieces.iter().find_map(|piece| match piece {
        Piece::Value(value, ..) if matches!(value.kind, ExprKind::Whole(_)) => Some(value.span),
        _ => None,
    })?;
    let problem = problem!(
        "In double quotes, braces insert a value, so this is no count: the pattern just gets its digits."
    );
    Some(
        problem
            .at(count)
            .hint(msg!("Write a pattern in single quotes, as in `regex('\\d{{3}}')`.")),
    )
}
