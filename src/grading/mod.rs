//! Running checks against a program that somebody else wrote.
//!
//! The submission runs first, with names of its own. The checks then see [some](names) of
//! them. Limits and files are the business of the session's platform.
//!
//! Every rule of marking is decided here, for lessons ([`Attempt`]) and for `zelva grade`
//! ([`Marking`]). The compiler and the VM only carry out what they are told.

mod attempt;
mod marking;
mod names;
mod outcome;
mod partial;
mod task;

use std::rc::Rc;

pub use attempt::Attempt;
pub use marking::{Marking, Room};
pub use names::Doubt;
pub use outcome::{Outcome, Verdict};
pub use task::{Task, points_text, score_text};

use crate::common::{Random, Result};
use crate::compile::{Lacking, Part};
use crate::library::pictures::Studio;
use crate::runtime::Submission;
use crate::session::{Mode, Prepared, Script, Session};
use names::Submitted;

/// Chance is seeded, so that a submission gets the same marks every time.
pub const SEED: u64 = 1;

/// How the top level of a submission is run.
#[derive(Clone, Default)]
struct Loading<'a> {
    /// As a script would: its values are shown, and its first error ends it.
    is_watched: bool,
    /// See [`Marking::cut`].
    cut: Option<u32>,
    /// What the checks are known to forbid.
    forbidden: &'a [&'static str],
    lacking: Option<Lacking>,
}

/// Compiles a submission in a new session.
fn compile_submission(session: &mut Session, script: Script, how: Loading) -> Result<Prepared> {
    let tested = &mut session.vm.tested;
    tested.submission = Some(Submission::new(session.vm.sources.next_id()));
    how.forbidden.iter().for_each(|builtin| tested.forbid_to_submission(builtin));
    session.context.no_shortcuts = true;
    let Loading { is_watched, cut, lacking, .. } = how;
    session.context.part = Part::Submission { goes_on: !is_watched, cut, lacking };
    session.prepare(script, if is_watched { Mode::Script } else { Mode::Quiet })
}

/// Gives the first error of a submission's top level, which has run.
fn end_submission(session: &mut Session, ran: Result<()>, seed: u64) -> Result<()> {
    // Neither its `seed` nor its throws may change how the dice fall in the checks.
    session.vm.random = Random::new(seed);
    let first_error = std::mem::take(&mut session.vm.checks.stray_errors).into_iter().next();
    ran.and(first_error.map_or(Ok(()), Err))
}

/// Runs checks against the submission. They are counted in `session.vm.checks`.
fn run_checks(session: &mut Session, checks: Script) -> Result<()> {
    let functions = session.variables().filter(|(_, value)| value.is_function());
    let holding_functions = functions.map(|(name, _)| name.to_owned()).collect();
    let Session { vm, context, .. } = session;
    if let Some(submission) = &mut vm.tested.submission {
        (submission.is_loading, submission.sources.end) = (false, vm.sources.next_id().0);
    }
    vm.state::<Studio>().begin_checks();
    let (names, broken) = (std::mem::take(&mut context.names), std::mem::take(vm.state()));
    let submitted = Rc::new(Submitted { names, holding_functions, broken, ..Submitted::default() });
    *vm.state() = submitted.clone();
    context.part = Part::Checks(submitted);
    // A file that both use is loaded twice, so that the submission cannot change the checks' copy.
    context.modules.clear();
    let top_level = session.prepare(checks, Mode::Quiet)?;
    session.run_prepared(top_level)
}
