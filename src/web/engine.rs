//! A session that the worker starts and resumes. Each such call gives a [`Halt`].

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use wasm_bindgen::prelude::wasm_bindgen;

use super::commands;
use super::host::{self, WATCH};
use super::platform::Browser;
use super::protocol::{Completions, Ending, Event, Halt, to_json};
use super::showing::{self, Program};
use super::stage::Stage;
use crate::assist;
use crate::common::{Cause, Result, Severity, Stop};
use crate::course;
use crate::domain::picture::Motion;
use crate::grading::Attempt;
use crate::library::pictures::Studio;
use crate::library::pictures::audience::Seat;
use crate::library::showing::comparison;
use crate::runtime::program::Callee;
use crate::runtime::{Answer, Request};
use crate::session::{Mode, Script, Session};

/// Chooses the person's language, for all that begins after this. It is English if there is no such file.
#[wasm_bindgen]
pub fn speak(code: &str) {
    use crate::common::{Language, Speech};
    Language::fetch_with(host::language_file);
    Language::named(code).unwrap_or_default().use_for_person();
    Speech::of_person().make_usual();
}

#[wasm_bindgen]
pub fn catalogue() -> String {
    to_json(&super::catalogue::everything())
}

/// It takes one script or lesson, to run or to lint, and then any number of entries.
#[wasm_bindgen]
pub struct Engine {
    pub(super) session: Session,
    stage: Rc<RefCell<Stage>>,
    pub(super) program: Rc<OnceCell<Program>>,
    /// The lesson that is under way.
    attempt: Option<Attempt>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        let program = Rc::new(OnceCell::new());
        let stage = Rc::new(RefCell::new(Stage::of(program.clone())));
        let browser = Browser {
            seed,
            stage: stage.clone(),
            program: program.clone(),
            has_printed_table: false,
            has_printed_picture: false,
        };
        let mut session = Session::new(Box::new(browser));
        session.vm.pause_for_host(true);
        session.vm.offer_turns(true);
        *session.vm.state() = Seat(Some(stage.clone()));
        Self { session, stage, program, attempt: None }
    }

    pub fn run_script(&mut self, name: &str, text: &str) -> String {
        let script = self.begin(name, text);
        let outcome = self.session.run(script, Mode::Script);
        self.halt(outcome)
    }

    pub fn run_entry(&mut self, name: &str, text: &str) -> String {
        host::begin_work();
        (self.attempt, self.stage.borrow_mut().hides_checks) = (None, false);
        let outcome = commands::obey(text, &mut self.session)
            .unwrap_or_else(|| self.session.run(Script { name, path: None, text }, Mode::Repl));
        self.halt(outcome)
    }

    /// Runs the learner's work and then the lesson's checks.
    pub fn run_lesson(&mut self, lesson: &str, name: &str, text: &str) -> String {
        let script = self.begin(name, text);
        let Some(found) = course::built_in().into_iter().find(|other| other.name == lesson) else {
            return self.halt(Err(problem!("There is no lesson called {lesson}.", lesson)));
        };
        self.stage.borrow_mut().hides_checks = true;
        let (attempt, outcome) = found.begin(&mut self.session, script, None);
        self.attempt = Some(attempt);
        self.halt(outcome)
    }

    /// Goes on after a halt. `line` answers a question, or is a key, or a click as JSON.
    pub fn resume(&mut self, line: Option<String>) -> String {
        let answer = match self.session.vm.request() {
            Some(Request::Line { .. }) => Answer::Line(line),
            Some(Request::Key) => Answer::Key(line),
            Some(Request::Click) => {
                Answer::Click(line.and_then(|it| serde_json::from_str(&it).ok()))
            }
            _ => Answer::Done,
        };
        let outcome = match &mut self.attempt {
            Some(attempt) => attempt.resume(&mut self.session, answer),
            None => self.session.resume(answer),
        };
        self.halt(outcome)
    }

    /// Ends a run that has halted, with a note at its line.
    pub fn stop(&mut self) -> String {
        WATCH.raise(Stop::Interrupted);
        self.resume(None)
    }

    /// Whether the code calls this built-in anywhere.
    pub fn calls(&self, name: &str) -> bool {
        let mut sites = self.session.vm.program().sites.iter();
        sites.any(|site| matches!(site.callee, Callee::Builtin(it) if it.name == name))
    }

    /// The file of the drawing on the stage.
    pub fn drawing(&mut self, as_png: bool) -> std::result::Result<Vec<u8>, String> {
        let studio = self.session.vm.state::<Studio>();
        let of_learner = self.attempt.as_ref().and_then(|_| studio.drawing_of_submission());
        let picture = of_learner.unwrap_or_else(|| studio.drawing().picture);
        let file = match as_png {
            true => picture.to_png(&WATCH),
            false => picture.to_svg(Motion::Still, &WATCH).map(String::into_bytes),
        };
        file.map_err(|problem| problem.message.for_person())
    }

    pub fn lint(&mut self, name: &str, text: &str) -> String {
        let script = self.begin(name, text);
        let found = self.session.lint(script);
        to_json(&Vec::from_iter(found.iter().map(|it| showing::message(it, self.program.get()))))
    }

    pub fn complete(&self, before: &str) -> String {
        let found = if before.starts_with(':') {
            assist::Completions::among(before, before, commands::NAMES.map(str::to_owned))
        } else {
            assist::complete(&self.session, before, &|_| host::file_names())
        };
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
        self.stage.borrow_mut().sweep();
        let cause = outcome.as_ref().err().map(|problem| problem.cause);
        to_json(&match self.session.vm.request().filter(|_| cause == Some(Cause::Paused)) {
            Some(Request::Line { prompt }) => Halt::Question { prompt: prompt.clone() },
            Some(&Request::Time { seconds }) => Halt::Wait { seconds },
            Some(Request::Key) => Halt::Key,
            Some(Request::Click) => Halt::Click,
            Some(Request::Step) => Halt::Step,
            Some(Request::Turn) => Halt::Turn,
            None => {
                host::begin_work();
                let drawn = self.show_what_checks_saw();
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
            // Pressing Stop is no mistake.
            let is_stopped = problem.cause == Cause::Stopped(Stop::Interrupted);
            let severity = if is_stopped { Severity::Note } else { Severity::Error };
            self.session.vm.report(severity, &problem);
        }
    }

    /// After a lesson: what the learner's functions drew, and how it differs from what is wanted.
    fn show_what_checks_saw(&mut self) -> Result<()> {
        let (Some(_), vm) = (&self.attempt, &mut self.session.vm) else { return Ok(()) };
        if let Some(drawing) = vm.state::<Studio>().drawing_of_submission() {
            self.stage.borrow_mut().fill_if_empty(&drawing);
        }
        if let Some(both) = comparison(vm) {
            let text = both.title.clone().unwrap_or_default();
            host::send(Event::Picture(showing::picture(&both, text, &WATCH)?));
        }
        Ok(())
    }
}
