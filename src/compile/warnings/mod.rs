//! Code that runs, but probably not as it was meant to.

mod calls;
mod comparisons;
mod discarded;
mod loops;
mod lost_changes;
mod scope;
#[cfg(test)]
mod tests;
mod unneeded;

use self::scope::Scope;
use super::{Mode, Namespace};
use crate::common::{Problem, Sources, deeper};
use crate::syntax::ast::Block;

/// More would bury the program's output. `zelva lint` has no such limit.
const MOST_ON_A_RUN: usize = 10;

/// The warnings that every run shows, in the order of the text.
pub fn for_run(tree: &Block, names: &Namespace, sources: &Sources, mode: Mode) -> Vec<Problem> {
    let mut warnings = find(tree, names, sources, &|scope, found| usual(scope, mode, found));
    warnings.truncate(MOST_ON_A_RUN);
    warnings
}

/// Those, and the ones about code that does no harm but could go.
pub fn for_lint(tree: &Block, names: &Namespace, sources: &Sources) -> Vec<Problem> {
    find(tree, names, sources, &|scope, found| {
        usual(scope, Mode::Script, found);
        unneeded::unread_variables(scope, found);
        unneeded::unreachable_code(scope, found);
    })
}

fn usual(scope: &Scope, mode: Mode, found: &mut Vec<Problem>) {
    discarded::values(scope, found);
    lost_changes::in_copies(scope, found);
    // What an entry in the REPL sets, the next may read.
    if mode != Mode::Repl || !scope.is_file() {
        unneeded::commands_set(scope, found);
    }
    calls::in_assignments(scope, found);
    found.extend(scope.statements.iter().filter_map(|it| loops::over_one_range(it, scope)));
    scope.each_expression(&mut |expr| {
        found.extend(comparisons::suspect(expr, scope).or_else(|| calls::in_printing(expr, scope)));
    });
}

type Checks<'a> = &'a dyn Fn(&Scope, &mut Vec<Problem>);

fn find(tree: &Block, names: &Namespace, sources: &Sources, checks: Checks) -> Vec<Problem> {
    fn visit(scope: &Scope, checks: Checks, found: &mut Vec<Problem>) {
        checks(scope, found);
        for function in &scope.inner {
            deeper(|| visit(&scope.enter(function), checks, found));
        }
    }
    let mut found = Vec::new();
    visit(&Scope::of_file(tree, names, sources), checks, &mut found);
    found.sort_by_key(|problem| problem.span.map(|span| span.start));
    found.dedup_by_key(|problem| problem.span.map(|span| span.start));
    found
}
