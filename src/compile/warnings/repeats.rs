//! Things that are given twice, so that the first is lost.

use foldhash::{HashMap, HashSet};

use super::body::Body;
use crate::common::Problem;
use crate::resolve::Definition;
use crate::syntax::ast::{Expr, ExprKind, Statement, StatementKind};

/// A function or record that is defined again before anything could use it.
pub fn definitions(body: &Body, found: &mut Vec<Problem>) {
    let (mut earlier, mut last_run) = (HashMap::default(), None);
    for statement in &body.block.statements {
        let Some(Definition { name, .. }) = Definition::of(statement) else {
            last_run = Some(statement.span.start);
            continue;
        };
        let Some((first, whole)) = earlier.insert(name.text.clone(), (name.span, statement.span))
        else {
            continue;
        };
        let before = body.reads(&name.text).iter().take_while(|&&read| read < statement.span.start);
        let mut uses = before.filter(|read| !(whole.start..whole.end).contains(read));
        if last_run.is_none() || uses.next().is_none() {
            let problem = problem!(
                "`{name}` is defined again, so its first definition is never used.",
                name = name.text
            );
            found
                .push(problem.at(name.span).label(first, msg!("the first definition")).hint(msg!(
                "One name means one function, whatever its parameters. Give them different names, \
                 or make them methods of their records."
            )));
        }
    }
}

/// `{a: 1, a: 2}`
pub fn keys(expr: &Expr, body: &Body) -> Option<Problem> {
    let ExprKind::Map(entries) = &expr.kind else { return None };
    let mut seen = HashSet::default();
    let (key, _) = entries.iter().find(|(key, _)| match &key.kind {
        ExprKind::Text(text) => !seen.insert((true, text.as_str())),
        ExprKind::Whole(_) => !seen.insert((false, body.typed(key.span))),
        _ => false,
    })?;
    Some(problem!("This key is in the map twice, so its first value is lost.").at(key.span))
}

/// `a = b; b = a`
pub fn swap(pair: &[&Statement], body: &Body) -> Option<Problem> {
    let sides = |statement: &Statement| match &statement.kind {
        StatementKind::Assign { targets, values } if targets.len() == 1 => {
            values[0].root().and(body.quoted(targets[0].span).zip(body.quoted(values[0].span)))
        }
        _ => None,
    };
    let (a, b) = sides(pair[0])?;
    let gap =
        crate::common::Span { start: pair[0].span.end, end: pair[1].span.start, ..pair[0].span };
    (sides(pair[1])? == (b, a) && !body.typed(gap).contains('}')).then(|| {
        problem!("`{a}` has just been set to `{b}`, so its old value is gone.", a, b)
            .at(pair[1].span)
            .hint(msg!("To swap them, replace both statements with `{a}, {b} = {b}, {a}`", a, b))
    })
}
