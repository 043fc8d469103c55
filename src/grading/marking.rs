//! Marking one task of one submission, unwatched.

use std::rc::Rc;

use super::names::Submitted;
use super::partial::compile_rest;
use super::{Loading, Outcome, Task, Verdict, compile_submission, end_submission, run_checks};
use crate::common::{Problem, Random, Result, Sources};
use crate::domain::picture::Picture;
use crate::library::pictures::Studio;
use crate::library::showing::comparison;
use crate::session::{Script, Session};

/// Where a stranger's program can run safely. The host provides it.
pub trait Room {
    fn session(&mut self) -> &mut Session;

    /// Does `work` within the limits of time and memory.
    fn limited(&mut self, work: impl FnOnce(&mut Session) -> Result<()>) -> Result<()>;

    /// Undoes what the top level saved over files that are really there, as checks rely on those.
    fn begin_checks(&mut self);

    /// Adds to an outcome what the run has said and drawn.
    fn complete(
        &mut self,
        outcome: Outcome,
        problem: Option<Problem>,
        drawing: Option<Rc<Picture>>,
    ) -> Outcome;
}

pub struct Marking<'a> {
    pub checks: Script<'a>,
    /// Left out, it is an empty one.
    pub submission: Option<Script<'a>>,
    /// Left out, only the submission's top level runs; or, without one, the tasks are listed.
    pub task: Option<usize>,
    /// The byte at which an earlier run hit a limit. No statement runs from there on.
    pub cut: Option<u32>,
    /// Whether a mistake that would keep it from starting fails only the tasks that reach it.
    pub is_partial: bool,
    pub seed: u64,
}

impl Marking<'_> {
    pub fn outcome<R: Room>(&self, new_room: impl Fn() -> R) -> Outcome {
        let mut forbidden = Vec::new();
        loop {
            let room = &mut new_room();
            let loaded = self.load(room, &forbidden);
            if loaded.verdict.is_refusal() || self.task.is_none() && self.submission.is_some() {
                return loaded;
            }
            let mut outcome = self.check(room);
            if !forbidden.is_empty() && !outcome.has_passed() {
                outcome.messages.insert_str(0, &loaded.messages);
            }
            // The top level ran before `forbid` did. What it got that way must earn nothing.
            let late = room.session().vm.tested.forbidden_too_late();
            if late.is_empty() || !outcome.has_passed() {
                return outcome;
            }
            forbidden.extend(late);
        }
    }

    fn load(&self, room: &mut impl Room, forbidden: &[&'static str]) -> Outcome {
        let script = self.submission.clone().unwrap_or(Script { name: "", path: None, text: "" });
        let how = Loading { cut: self.cut, forbidden, ..Loading::default() };
        let mut outcome = Outcome { verdict: Verdict::Unstartable, ..Outcome::default() };
        let ran = room.limited(|session| {
            session.vm.random = Random::new(self.seed);
            let (top_level, verdict) =
                match compile_submission(session, script.clone(), how.clone()) {
                    Err(problem) if self.is_partial && problem.is_mistake() => {
                        (compile_rest(session, &script, how)?, Verdict::Partial)
                    }
                    whole => (whole?, Verdict::Failed),
                };
            outcome.verdict = verdict;
            let ran = session.run_prepared(top_level);
            end_submission(session, ran, self.seed)
        });
        let parses =
            || crate::syntax::parse(&Sources::default().add("", None, script.text)).is_ok();
        match &ran {
            Ok(()) if outcome.verdict == Verdict::Partial => {}
            Ok(()) => outcome.verdict = Verdict::Passed,
            Err(_) if outcome.verdict == Verdict::Unstartable && !parses() => {
                outcome.verdict = Verdict::SyntaxError;
            }
            Err(problem) if problem.is_mistake() => {}
            Err(problem) => outcome.cut = Some(place_in_top_level(room.session(), problem)),
        }
        let drawing = room.session().vm.state::<Studio>().drawing_of_submission();
        // The mistakes have been told once already.
        let is_echo = |it: &Problem| outcome.verdict == Verdict::Partial && it.is_unwritten;
        let problem = ran.err().filter(|it| !is_echo(it));
        room.complete(outcome, problem, drawing)
    }

    /// Runs one task, or lists them all.
    fn check(&self, room: &mut impl Room) -> Outcome {
        room.begin_checks();
        room.session().vm.checks.only_task = Some(self.task.unwrap_or(usize::MAX));
        let ran = room.limited(|session| run_checks(session, self.checks.clone()));
        let vm = &mut room.session().vm;
        let doubts = vm.state::<Rc<Submitted>>().doubts.take().into_iter().collect();
        let drawing = comparison(vm).or_else(|| vm.state::<Studio>().drawing_for_checks());
        let results = &vm.checks;
        let stray = results.stray_errors.first().cloned();
        let (has_passed, problem) = match self.task {
            Some(task) => {
                let passed = results.tasks.get(task).and_then(|result| result.passed);
                let unreached =
                    || passed.is_none().then(|| problem!("The checks never got to this task."));
                (passed == Some(true), ran.err().or(stray).or_else(unreached))
            }
            // The submission is empty, so it is no fault of the checks that they miss its functions.
            None => {
                let problem = ran.err().or(stray.filter(|problem| !problem.is_unwritten));
                (problem.is_none(), problem)
            }
        };
        let verdict = if has_passed { Verdict::Passed } else { Verdict::Failed };
        let tasks = results.tasks.iter().map(Task::from).collect();
        room.complete(
            Outcome { verdict, tasks, doubts, ..Outcome::default() },
            problem.filter(|_| !has_passed),
            drawing,
        )
    }
}

/// The byte of a submission's top level at which `problem` stopped it.
fn place_in_top_level(session: &Session, problem: &Problem) -> u32 {
    let own = session.vm.tested.submission.as_ref().map(|it| it.sources.start);
    let outermost = problem.calls.last().map(|call| call.from).or(problem.span);
    outermost.filter(|span| Some(span.source.0) == own).map_or(0, |span| span.start)
}
