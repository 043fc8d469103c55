//! Code that runs, but probably not as it was meant to.

mod body;
mod calls;
mod comparisons;
mod discarded;
mod loops;
mod lost_changes;
mod patterns;
#[cfg(test)]
mod tests;
mod unneeded;

use self::body::{Body, File};
use super::{Mode, Namespace};
use crate::common::{Problem, Sources, Span, deeper};
use crate::resolve::Scope;

/// More would bury the program's output. `zelva lint` has no such limit.
const MOST_ON_A_RUN: usize = 10;

/// The warnings that every run shows, in the order of the text.
pub fn for_run(scope: &Scope, names: &Namespace, sources: &Sources, mode: Mode) -> Vec<Problem> {
    let file = File { scope, names, sources, unread: &[] };
    let mut warnings = find(file, &|body, found| usual(body, mode, found));
    warnings.truncate(MOST_ON_A_RUN);
    warnings
}

/// Those, and the ones about code that does no harm but could go.
pub fn for_lint(
    scope: &Scope,
    names: &Namespace,
    sources: &Sources,
    unread: &[Span],
) -> Vec<Problem> {
    find(File { scope, names, sources, unread }, &|body, found| {
        usual(body, Mode::Script, found);
        unneeded::unread_variables(body, found);
        unneeded::unreachable_code(body, found);
    })
}

fn usual(body: &Body, mode: Mode, found: &mut Vec<Problem>) {
    discarded::values(body, found);
    lost_changes::in_copies(body, found);
    // What an entry in the REPL sets, the next may read.
    if mode != Mode::Repl || !body.is_file() {
        unneeded::commands_set(body, found);
    }
    calls::in_assignments(body, found);
    found.extend(body.statements.iter().filter_map(|it| loops::over_one_range(it, body)));
    body.each_expression(&mut |expr| {
        found.extend(comparisons::suspect(expr, body).or_else(|| calls::in_printing(expr, body)));
        found.extend(patterns::inserted_count(expr, body));
    });
}

type Checks<'a> = &'a dyn Fn(&Body, &mut Vec<Problem>);

fn find(file: File, checks: Checks) -> Vec<Problem> {
    fn visit(body: &Body, checks: Checks, found: &mut Vec<Problem>) {
        checks(body, found);
        for function in body.scope.inner.values() {
            deeper(|| visit(&body.enter(function), checks, found));
        }
    }
    let mut found = Vec::new();
    visit(&Body::of_file(file), checks, &mut found);
    found.sort_by_key(|problem| problem.span.map(|span| span.start));
    found.dedup_by_key(|problem| problem.span.map(|span| span.start));
    found
}
