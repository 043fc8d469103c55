//! Code that runs, but probably not as it was meant to.

mod answers;
mod body;
mod calls;
mod changes;
mod comparisons;
mod conditions;
mod discarded;
mod flow;
mod loops;
mod lost_changes;
mod notation;
mod patterns;
mod repeats;
#[cfg(test)]
mod tests;
mod unneeded;

use self::body::{Body, File, top_level_names};
use self::flow::Flow;
use super::{Mode, Namespace};
use crate::common::{Problem, Sources, Span, deeper};
use crate::resolve::walk::{each_expression, expressions_of};
use crate::resolve::{Kind, Scope};
use crate::runtime::faults::doubts::Doubt;
use crate::syntax::ast::{ExprKind, StatementKind};

/// More would bury the program's output. `zelva lint` has no such limit.
const MOST_ON_A_RUN: usize = 10;

/// The warnings that every run shows, in the order of the text, and those that wait for answers.
pub fn for_run(
    scope: &Scope,
    names: &Namespace,
    sources: &Sources,
    mode: Mode,
) -> (Vec<Problem>, Vec<Doubt>) {
    let mut doubts = Vec::new();
    let mut warnings = find(scope, names, sources, &[], &mut |body, found| {
        usual(body, mode, found);
        answers::doubts(body, &mut doubts);
    });
    warnings.truncate(MOST_ON_A_RUN);
    doubts.truncate(MOST_ON_A_RUN);
    (warnings, doubts)
}

/// The first of those, and the ones about code that does no harm but could go.
pub fn for_lint(
    scope: &Scope,
    names: &Namespace,
    sources: &Sources,
    unread: &[Span],
) -> Vec<Problem> {
    find(scope, names, sources, unread, &mut |body, found| {
        usual(body, Mode::Script, found);
        unneeded::unread_variables(body, |name| !name.starts_with('_'), found);
        unneeded::unreachable_code(body, found);
    })
}

fn usual(body: &Body, mode: Mode, found: &mut Vec<Problem>) {
    // What an entry in the REPL sets, the next may read.
    let (flow, goes_on) = (Flow::of(body), mode == Mode::Repl && body.is_file());
    discarded::values(body, found);
    lost_changes::in_copies(body, &flow, goes_on, found);
    if !goes_on {
        unneeded::commands_set(body, found);
    }
    // A function that is unfinished, or that nothing mentions, is left to the lint.
    let may_run = || {
        let is_mentioned =
            |name| body.file.free_names.contains(name) || body.file.scope.mentions(name);
        let is_called =
            || body.scope.definition.as_ref().is_none_or(|it| is_mentioned(&*it.name.text));
        !body.is_unfinished() && (mode == Mode::Repl || is_called())
    };
    if !body.is_file() {
        let is_global = |name: &str| body.file.names.variables.contains_key(name);
        let mut unread = Vec::new();
        unneeded::unread_variables(body, |it| is_global(it) && !it.starts_with('_'), &mut unread);
        found.extend(unread.into_iter().filter(|_| may_run()));
    }
    calls::in_assignments(body, found);
    repeats::definitions(body, found);
    found.extend(body.statements.windows(2).filter_map(|pair| repeats::swap(pair, body)));
    for step in &flow.steps {
        let statement = step.statement;
        found.extend(loops::suspect(step, &flow, body));
        found.extend(conditions::hidden_branch(statement, body));
        found.extend(notation::swapped_signs(statement, body));
        // A check may well be there to show what odd code does.
        let is_check = matches!(statement.kind, StatementKind::Check { .. });
        // In a query, a name may be a column and not the variable.
        let mut in_query = false;
        for outermost in expressions_of(statement) {
            each_expression(outermost, &mut |expr| {
                // Most expressions are these, and none of them is suspect by itself.
                if matches!(expr.kind, ExprKind::Name(_) | ExprKind::Whole(_)) {
                    return;
                }
                found.extend(
                    comparisons::letters(expr, body).or_else(|| calls::in_printing(expr, body)),
                );
                found.extend(patterns::inserted_count(expr, body));
                in_query |= matches!(expr.kind, ExprKind::Query(_));
                if !is_check {
                    found.extend(comparisons::of_unlike_values(expr, body).filter(|_| !in_query));
                    found.extend(conditions::settled(expr, body));
                    found.extend(notation::suspect(expr, body));
                    found.extend(loops::in_ranges(expr, body));
                    found.extend(repeats::keys(expr, body));
                }
            });
        }
    }
}

type Checks<'a> = &'a mut dyn FnMut(&Body, &mut Vec<Problem>);

fn find(
    scope: &Scope,
    names: &Namespace,
    sources: &Sources,
    unread: &[Span],
    checks: Checks,
) -> Vec<Problem> {
    fn visit(body: &Body, checks: Checks, found: &mut Vec<Problem>) {
        checks(body, found);
        for function in body.scope.inner.values() {
            deeper(|| visit(&body.enter(function), checks, found));
        }
    }
    let functions = scope.all().filter(|it| it.kind == Kind::Named);
    let free_names = &functions.flat_map(top_level_names).cloned().collect();
    let file = File { scope, names, sources, unread, free_names, treatments: &Default::default() };
    let mut found = Vec::new();
    visit(&Body::of_file(file), checks, &mut found);
    found.sort_by_key(|problem| problem.span.map(|span| span.start));
    found.dedup_by_key(|problem| problem.span.map(|span| span.start));
    found
}
