//! A session that the worker starts and resumes. Each such call gives a [`Halt`].

use std::cell::OnceCell;
use std::rc::Rc;

use wasm_bindgen::prelude::wasm_bindgen;

use super::host::{self, WATCH};
use super::platform::Browser;
use super::protocol::{Completions, Ending, Event, Halt, to_json};
use super::showing::{self, Program};
use crate::assist;
use crate::common::{Cause, Result, Severity, Stop};
use crate::course;
use crate::grading::Attempt;
use crate::library::pictures::Studio;
use crate::library::showing::{LastPicture, Leaves, Purpose, comparison};
use crate::runtime::{Answer, Request};
use crate::session::{Mode, Script, Session};

#[wasm_bindgen]
pub fn catalogue() -> String {
    to_json(&super::catalogue::everything())
}

/// It takes one script or lesson, to run or to lint, and then any number of entries.
#[wasm_bindgen]
pub struct Engine {
    session: Session,
    last_picture: LastPicture,
    program: Rc<OnceCell<Program>>,
    /// The lesson that is under way.
    attempt: Option<Attempt>,
    purpose: Purpose,
    /// The studio's count when the page last got the drawing.
    changes_seen: u64,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        let browser = Browser { seed, last_picture: Rc::default(), program: Rc::default() };
        let (last_picture, program) = (browser.last_picture.clone(), browser.program.clone());
        let mut session = Session::new(Box::new(browser));
        session.vm.pause_for_host(true);
        session.vm.offer_turns(true);
        let purpose = Purpose::Viewing;
        Self { session, last_picture, program, attempt: None, purpose, changes_seen: 0 }
    }

    pub fn run_script(&mut self, name: &str, text: &str) -> String {
        let script = self.begin(name, text);
        let outcome = self.session.run(script, Mode::Script);
        self.halt(outcome)
    }

    pub fn run_entry(&mut self, name: &str, text: &str) -> String {
        host::begin_work();
        (self.attempt, self.purpose) = (None, Purpose::Steering);
        let outcome = self.session.run(Script { name, path: None, text }, Mode::Repl);
        self.halt(outcome)
    }

    /// Runs the learner's work and then the lesson's checks.
    pub fn run_lesson(&mut self, lesson: &str, name: &str, text: &str) -> String {
        let script = self.begin(name, text);
        let Some(found) = course::built_in().into_iter().find(|other| other.name == lesson) else {
            return self.halt(Err(problem!("There is no lesson called {lesson}.", lesson)));
        };
        let (attempt, outcome) = found.begin(&mut self.session, script, None);
        self.attempt = Some(attempt);
        self.halt(outcome)
    }

    /// Goes on after a halt. Only a question needs a `line`.
    pub fn resume(&mut self, line: Option<String>) -> String {
        let answer = match self.session.vm.request() {
            Some(Request::Line { .. }) => Answer::Line(line),
            Some(Request::Key) => Answer::Key(None),
            _ => Answer::Done,
        };
        let outcome = match &mut self.attempt {
            Some(attempt) => attempt.resume(&mut self.session, answer),
            None => self.session.resume(answer),
        };
        self.halt(outcome)
    }

    /// Ends a run that has halted, with an error at its line.
    pub fn stop(&mut self) -> String {
        WATCH.raise(Stop::Interrupted);
        self.resume(None)
    }

    pub fn lint(&mut self, name: &str, text: &str) -> String {
        let script = self.begin(name, text);
        let found = self.session.lint(script);
        to_json(&Vec::from_iter(found.iter().map(|it| showing::message(it, self.program.get()))))
    }

    pub fn complete(&self, before: &str) -> String {
        let found = assist::complete(&self.session, before, &|_| host::file_names());
        let start = before[..found.start].encode_utf16().count();
        to_json(&Completions { start, choices: found.choices })
    }

    pub fn usage_hint(&self, before: &str) -> Option<String> {
        assist::usage_hint(&self.session, before)
    }
}

impl Engine {
    /// Takes on the editor's program, which must be the next to be compiled.
    fn begin<'a>(&mut self, name: &'a str, text: &'a str) -> Script<'a> {
        host::begin_work();
        let source = self.session.vm.sources.next_id();
        self.program.get_or_init(|| Program { source, text: text.to_owned() });
        Script { name, path: None, text }
    }

    fn halt(&mut self, outcome: Result<()>) -> String {
        let cause = outcome.as_ref().err().map(|problem| problem.cause);
        to_json(&match self.session.vm.request().filter(|_| cause == Some(Cause::Paused)) {
            Some(Request::Line { prompt }) => {
                let prompt = prompt.clone();
                // The question may be about the drawing.
                let drawn = self.show_drawing(true, false);
                self.report(drawn);
                Halt::Question { prompt }
            }
            Some(&Request::Time { seconds }) => Halt::Wait { seconds },
            Some(Request::Key | Request::Click | Request::Step | Request::Turn) => Halt::Turn,
            None => {
                host::begin_work();
                let drawn = self.show_drawing(outcome.is_ok(), true);
                [outcome, drawn].into_iter().for_each(|result| self.report(result));
                let ending = match cause {
                    None => Ending::Finished,
                    Some(Cause::Stopped(Stop::Interrupted)) => Ending::Stopped,
                    Some(_) => Ending::Failed,
                };
                let checks = &self.session.vm.checks;
                Halt::End { ending, passed: checks.passed, failed: checks.failed }
            }
        })
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(problem) = result {
            self.session.vm.report(Severity::Error, &problem);
        }
    }

    /// Sends the drawing, unless the page has it already.
    fn show_drawing(&mut self, went_well: bool, may_move: bool) -> Result<()> {
        let (vm, shown) = (&mut self.session.vm, self.last_picture.take());
        let changes = vm.state::<Studio>().changes();
        let is_compared = self.attempt.is_some() && comparison(vm).is_some();
        if std::mem::replace(&mut self.changes_seen, changes) == changes && !is_compared {
            return Ok(());
        }
        match Leaves::of(vm, shown.clone(), self.purpose, went_well) {
            Leaves::Picture(left)
                if shown.is_none_or(|it| !Rc::ptr_eq(&it.picture, &left.picture)) =>
            {
                let (picture, may_move) = (&left.picture, may_move && !is_compared);
                let text = picture.title.clone().unwrap_or_default();
                let picture = showing::picture(picture, &left.turtles, may_move, text, &WATCH)?;
                host::send(Event::Picture(picture));
            }
            Leaves::TooMuch => {
                vm.note_that(msg!("The unfinished drawing is very large. `show` shows it."));
            }
            _ => {}
        }
        Ok(())
    }
}
