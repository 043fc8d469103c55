//! Conditions whose answer is the same whatever the variable holds.

use super::body::Body;
use super::notation::number;
use crate::common::Problem;
use crate::common::notation::Comparison;
use crate::syntax::ast::{Expr, ExprKind, Statement, StatementKind};

/// A variable compared with a value that is written out: `x < 5`.
fn test_of<'t>(expr: &'t Expr, body: &Body<'t>) -> Option<(&'t str, Comparison, &'t Expr)> {
    let ExprKind::Compare { first, rest } = &expr.kind else { return None };
    let [(sign, limit)] = &rest[..] else { return None };
    first.root().map(|_| (body.typed(first.span), *sign, limit))
}

/// What two tests of one variable give, for each value that they can tell apart.
fn outcomes<'t>(left: &'t Expr, right: &'t Expr, body: &Body<'t>) -> Option<[(bool, bool); 5]> {
    let ((subject, first, a), (other, second, b)) = (test_of(left, body)?, test_of(right, body)?);
    let is_equality = |sign| matches!(sign, Comparison::Equal | Comparison::NotEqual);
    let (a, b) = match (&a.kind, &b.kind) {
        _ if subject != other => return None,
        (ExprKind::Text(a), ExprKind::Text(b)) if is_equality(first) && is_equality(second) => {
            (0.0, f64::from(a != b))
        }
        _ => (number(a)?, number(b)?),
    };
    let holds = |value: f64, sign, limit: f64| match sign {
        Comparison::Less => value < limit,
        Comparison::LessOrEqual => value <= limit,
        Comparison::Greater => value > limit,
        Comparison::GreaterOrEqual => value >= limit,
        _ => (value == limit) == (sign == Comparison::Equal),
    };
    let values = [f64::MIN, a, a.midpoint(b), b, f64::MAX];
    Some(values.map(|value| (holds(value, first, a), holds(value, second, b))))
}

/// `x != 1 or x != 2` and `x < 1 and x > 5`
pub fn settled<'t>(expr: &'t Expr, body: &Body<'t>) -> Option<Problem> {
    let problem = match &expr.kind {
        ExprKind::Or(left, right) if outcomes(left, right, body)?.iter().all(|&(a, b)| a || b) => {
            problem!("This is always true, as one side or the other holds for any value.")
                .hint(msg!("If both sides must hold, write `and`."))
        }
        ExprKind::And(left, right) if !outcomes(left, right, body)?.contains(&(true, true)) => {
            problem!("This is never true, as no value fits both sides.")
                .hint(msg!("If one side is enough, write `or`."))
        }
        _ => return None,
    };
    Some(problem.at(expr.span))
}

/// `if x > 1 { … } else if x > 3 { … }`
pub fn hidden_branch<'t>(statement: &'t Statement, body: &Body<'t>) -> Option<Problem> {
    let StatementKind::If { branches, .. } = &statement.kind else { return None };
    let hides = |pair: &&[(Expr, _)]| {
        outcomes(&pair[0].0, &pair[1].0, body).is_some_and(|it| !it.contains(&(false, true)))
    };
    let pair = branches.windows(2).find(hides)?;
    Some(
        problem!("This branch can never run, as the one before it takes all its cases.")
            .at(pair[1].0.span)
            .label(pair[0].0.span, msg!("this is tested first")),
    )
}
