//! A learner's attempt at an exercise: the work, run as she watches, and then its checks.

mod retelling;

use std::path::PathBuf;
use std::rc::Rc;

use super::names::Submitted;
use super::{Loading, SEED, compile_submission, end_submission, run_checks};
use crate::common::{Random, Result};
use crate::compile::Part;
use crate::runtime::{Answer, faults};
use crate::session::{Script, Session};
use retelling::retold;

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
            session.vm.checks.is_lesson = true;
            ran = run_checks(session, Script { name: &name, path, text: &text });
            if session.vm.request().is_some() {
                return ran;
            }
        }
        let submitted = session.vm.state::<Rc<Submitted>>().clone();
        let outcome =
            ran.map_err(|problem| retold(session, &submitted.names, problem)).and_then(|()| {
                let late = session.vm.tested.forbidden_too_late().first();
                late.map_or(Ok(()), |builtin| Err(faults::forbidden(builtin)))
            });
        // Whatever she enters next sees her own names, and none of the checks'.
        (session.context.part, session.context.names) = (Part::None, submitted.names.clone());
        session.vm.checks.is_lesson = false;
        outcome
    }
}
