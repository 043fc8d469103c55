//! A learner's attempt at an exercise: the work, run as she watches, and then its checks.

use std::path::PathBuf;

use super::{Loading, SEED, compile_submission, end_submission, run_checks};
use crate::common::{Problem, Random, Result};
use crate::runtime::{Answer, faults};
use crate::session::{Script, Session};

pub struct Attempt {
    /// The name, file and text of the checks, until they start.
    checks: Option<(String, Option<PathBuf>, String)>,
}

impl Attempt {
    /// Runs until the first failure, the end, or a pause.
    pub fn start(session: &mut Session, work: Script, checks: Script) -> (Self, Result<()>) {
        let Script { name, path, text } = checks;
        let mut attempt = Self { checks: Some((name.into(), path, text.into())) };
        session.vm.random = Random::new(SEED);
        let how = Loading { is_watched: true, ..Loading::default() };
        let ran = compile_submission(session, work, how).and_then(|it| session.run_prepared(it));
        let outcome = attempt.after(session, ran);
        (attempt, outcome)
    }

    #[cfg_attr(not(test), allow(dead_code))]
    pub fn resume(&mut self, session: &mut Session, answer: Answer) -> Result<()> {
        let ran = session.resume(answer);
        self.after(session, ran)
    }

    fn after(&mut self, session: &mut Session, mut ran: Result<()>) -> Result<()> {
        if session.vm.request().is_some() {
            return ran;
        }
        if let Some((name, path, text)) = self.checks.take() {
            end_submission(session, ran, SEED)?;
            session.vm.checks.stops_at_first_failure = true;
            ran = run_checks(session, Script { name: &name, path, text: &text });
        }
        ran.map_err(|problem| without_place_if_worded(session, problem))?;
        session
            .vm
            .tested
            .forbidden_too_late()
            .first()
            .map_or(Ok(()), |it| Err(faults::forbidden(it)))
    }
}

/// A `fail` in the checks has said it all, and its line may give the answer away.
fn without_place_if_worded(Session { vm, .. }: &Session, problem: Problem) -> Problem {
    let is_worded = problem.span.is_some_and(|span| {
        !vm.tested.is_submission(span.source) && vm.checks.worded == Some(span)
    });
    if is_worded { Problem::new(problem.message.clone()) } else { problem }
}
