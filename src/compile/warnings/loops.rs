//! Loops that do not go round as often as they seem to.

use super::body::{Body, Origin};
use super::flow::{Flow, Step, is_loop};
use super::notation::number;
use crate::common::notation::{Comparison, Operator};
use crate::common::{Message, Problem};
use crate::resolve::walk::{blocks_of, each_expression, expressions_of};
use crate::runtime::Trait;
use crate::syntax::ast::{Block, Clause, Expr, ExprKind, Statement, StatementKind};

pub fn suspect<'t>(step: &Step<'t>, flow: &Flow<'t>, body: &Body) -> Option<Problem> {
    match &step.statement.kind {
        StatementKind::For { items, body: block, .. } => one_range(
            items,
            msg!("This list has one item, which is a range, so the loop runs once."),
            body,
        )
        .or_else(|| countdown(items, body))
        .or_else(|| decides_at_once(block)),
        StatementKind::While { condition, .. } => endless(condition, step, flow, body),
        _ => reset(step, flow, body),
    }
}

/// The same mistakes in a range that stands in an expression.
pub fn in_ranges(expr: &Expr, body: &Body) -> Option<Problem> {
    const ONE_ITEM: Message = msg!("This list has just one item, which is a range.");
    let check = |items| one_range(items, ONE_ITEM, body).or_else(|| countdown(items, body));
    match (&expr.kind, body.built_in_call(expr)) {
        (ExprKind::Comprehension { clauses, .. }, _) => {
            clauses.iter().find_map(|clause| match clause {
                Clause::For { items, .. } => check(items),
                Clause::If(_) => None,
            })
        }
        (ExprKind::Compare { rest, .. }, _) => match &rest[..] {
            [(Comparison::In | Comparison::NotIn, items)] => one_range(items, ONE_ITEM, body),
            _ => None,
        },
        (_, Some(("list" | "random" | "sum" | "map" | "filter" | "shuffled", arguments))) => {
            check(arguments.first()?)
        }
        _ => None,
    }
}

/// `[1..10]`
fn one_range(items: &Expr, message: Message, body: &Body) -> Option<Problem> {
    let ExprKind::List(list) = &items.kind else { return None };
    let [range @ Expr { kind: ExprKind::Range { .. }, .. }] = &list[..] else { return None };
    let hint = body
        .quoted(range.span)
        .map(|range| msg!("Leave out the square brackets: `{range}`", range));
    Some(Problem::new(message).at(items.span).maybe_hint(hint))
}

/// `10..1`, `n..1` and `1..10 by -1`
fn countdown(range: &Expr, body: &Body) -> Option<Problem> {
    let ExprKind::Range { start, end, step, .. } = &range.kind else { return None };
    let (low, ends) = (number(end)?, body.quoted(start.span.to(end.span))?);
    let falls = number(start)
        .map_or_else(|| (low == 0.0 || low == 1.0) && is_count(start, body), |high| high > low);
    let problem = problem!(
        "A range counts upwards unless its step is negative, so this one cannot count down."
    );
    let problem = match step.as_deref().map(number) {
        None if falls => problem.hint(msg!("To count down, write `{range} by -1`.", range = ends)),
        Some(Some(size)) if falls && size > 0.0 => {
            problem.hint(msg!("To count down, write `{range} by -{size}`.", range = ends, size))
        }
        Some(Some(size)) if size < 0.0 && number(start)? < low => {
            problem!("A negative step counts down, so this range is empty.")
                .hint(msg!("To count down, put the greater number first."))
        }
        _ => return None,
    };
    Some(problem.at(range.span))
}

/// Whether a value seems to be a count of something, and so not to be below 0.
fn is_count(value: &Expr, body: &Body) -> bool {
    let value = match &value.kind {
        ExprKind::Binary { operator: Operator::Subtract, left, right }
            if number(right) == Some(1.0) =>
        {
            left
        }
        _ => value,
    };
    let is_length =
        |it: &Expr| matches!(body.built_in_call(it), Some(("length" | "ask_number", _)));
    let counts = |origin: &Origin| match origin {
        Origin::Value(value) => number(value).is_some_and(|it| it > 1.0) || is_length(value),
        Origin::ItemOf(_) => false,
        Origin::Unknown => true,
    };
    is_length(value)
        || value.as_name().and_then(|it| body.origins(it)).is_some_and(|it| it.iter().all(counts))
}

/// `for x in xs { if … { return true } else { return false } }`
fn decides_at_once(block: &Block) -> Option<Problem> {
    let [choice @ Statement { kind: StatementKind::If { otherwise: Some(_), .. }, .. }] =
        &block.statements[..]
    else {
        return None;
    };
    let returns = |it: &&Block| {
        matches!(it.statements[..], [Statement { kind: StatementKind::Return(_), .. }])
    };
    blocks_of(choice).iter().all(returns).then(|| {
        problem!("Every branch returns, so the loop looks only at its first item.")
            .at(choice.span)
            .hint(msg!("The answer that needs all the items belongs after the loop."))
    })
}

/// `while i < 10 { print i }`
fn endless<'t>(condition: &Expr, step: &Step<'t>, flow: &Flow<'t>, body: &Body) -> Option<Problem> {
    let (mut variables, mut is_plain) = (Vec::new(), true);
    each_expression(condition, &mut |part| match &part.kind {
        ExprKind::Name(name) if body.is_variable(name) => variables.push(name),
        ExprKind::Call(_) => is_plain &= matches!(body.built_in_call(part), Some(("length", _))),
        ExprKind::Dot { .. } | ExprKind::Lambda(_) | ExprKind::Query(_) => is_plain = false,
        _ => {}
    });
    let may_end = |inner: &Step| {
        let mut may_end =
            matches!(inner.statement.kind, StatementKind::Break | StatementKind::Return(_))
                || variables.iter().any(|name| inner.sets(&name.text));
        // Any call that is not a built-in's may change what it is given, or fail.
        for outermost in expressions_of(inner.statement) {
            each_expression(outermost, &mut |part| {
                let is_own = part.as_call().is_some_and(|_| {
                    body.built_in_call(part).is_none_or(|it| matches!(it.0, "fail" | "assert"))
                });
                may_end |=
                    is_own || body.builtin(part).is_some_and(|it| it.has(Trait::Placeholder));
            });
        }
        may_end
    };
    let first = variables.first().filter(|_| is_plain && !body.has_gaps())?;
    let is_shared = variables.iter().any(|name| body.file.names.is_shared(&name.text));
    // `while running { … }` is often meant to go on until it is interrupted.
    (!is_shared && condition.as_name().is_none() && !flow.inside(step).any(may_end)).then(|| {
        problem!(
            "Nothing in this loop changes `{name}`, so once it starts it never ends.",
            name = first.text
        )
        .at(condition.span)
    })
}

/// `for x in xs { total = 0; total += x }`
fn reset<'t>(step: &Step<'t>, flow: &Flow<'t>, body: &Body) -> Option<Problem> {
    let StatementKind::Assign { targets, values } = &step.statement.kind else { return None };
    let is_start = number(&values[0]).is_some()
        || matches!(&values[0].kind, ExprKind::List(it) if it.is_empty());
    let name = targets[0]
        .as_name()
        .filter(|it| is_start && targets.len() == 1 && !body.is_used_elsewhere(it))?;
    let rounds = flow.outwards(step).nth(1).filter(|it| is_loop(it.statement))?;
    let (span, reads) = (rounds.statement.span, body.reads(&name.text));
    let is_gathered = |it: &Step| !std::ptr::eq(it, step) && it.sets(&name.text);
    let inside = &reads
        [reads.partition_point(|&it| it < span.start)..reads.partition_point(|&it| it < span.end)];
    let only_gathers =
        inside.iter().all(|&read| flow.step_at(read).is_some_and(|it| it.sets(&name.text)));
    let is_read_later = reads.last().is_some_and(|&last| last >= span.end);
    let leaves = |it: &Step| matches!(it.statement.kind, StatementKind::Break);
    (only_gathers
        && is_read_later
        && flow.inside(rounds).any(is_gathered)
        && !flow.inside(rounds).any(leaves))
    .then(|| {
        problem!(
            "`{name}` starts afresh in every round, so only the last round counts.",
            name = name.text
        )
        .at(step.statement.span)
        .hint(msg!("To gather all the rounds, move this line above the loop."))
    })
}
