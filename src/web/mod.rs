//! The engine of the web page in `page/`: a session and the editor's helpers, for JavaScript.
//!
//! Answers and events cross as JSON, whose shapes are declared in `page/src/protocol.ts`.
//! Places in text are counted in UTF-16 units, as JavaScript does.

mod catalogue;
mod editing;
mod host;
mod memory;
mod platform;
mod showing;

use std::rc::Rc;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::assist;
use crate::common::{Cause, Result, Stop};
use crate::course;
use crate::library::pictures::{SharedPicture, Studio};
use crate::session::{Mode, Script, Session};
use platform::{Browser, LastPicture};

#[wasm_bindgen]
pub struct Engine {
    session: Session,
    last_picture: LastPicture,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        let last_picture = LastPicture::default();
        let platform = Browser { seed, last_picture: last_picture.clone() };
        Self { session: Session::new(Box::new(platform)), last_picture }
    }

    pub fn run_script(&mut self, name: &str, text: &str) -> String {
        self.attempt(Mode::Script, |session| session.run(script(name, text), Mode::Script))
    }

    pub fn run_entry(&mut self, name: &str, text: &str) -> String {
        self.attempt(Mode::Repl, |session| session.run(script(name, text), Mode::Repl))
    }

    /// Runs the learner's work and then the lesson's checks. The engine must be new.
    pub fn run_lesson(&mut self, lesson: &str, name: &str, text: &str) -> String {
        self.attempt(Mode::Script, |session| {
            let found = course::built_in().into_iter().find(|other| other.name == lesson);
            let lesson =
                found.ok_or_else(|| problem!("There is no lesson called {lesson}.", lesson))?;
            lesson.attempt(session, script(name, text), None)
        })
    }

    pub fn lint(&mut self, name: &str, text: &str) -> String {
        host::watch().reset();
        let found = self.session.lint(script(name, text));
        json!(Vec::from_iter(found.iter().map(showing::diagnostic))).to_string()
    }

    pub fn complete(&self, before: &str) -> String {
        let found = assist::complete(&self.session, before, &|_| host::file_names());
        let start = before[..found.start].encode_utf16().count();
        json!({ "start": start, "choices": found.choices }).to_string()
    }

    pub fn usage_hint(&self, before: &str) -> Option<String> {
        assist::usage_hint(&self.session, before)
    }
}

impl Engine {
    /// Does `work`, shows what it drew and the error that ended it, and says how it went.
    fn attempt(&mut self, mode: Mode, work: impl FnOnce(&mut Session) -> Result<()>) -> String {
        let changes = self.session.vm.state::<Studio>().changes();
        self.last_picture.take();
        host::begin_work();
        let outcome = work(&mut self.session);
        let mut drawn = Ok(());
        if self.session.vm.state::<Studio>().changes() != changes {
            host::begin_work();
            drawn = self.show_drawing(mode, outcome.is_ok());
        }
        for problem in [outcome.as_ref().err(), drawn.as_ref().err()].into_iter().flatten() {
            host::send(showing::diagnostic(&self.session.diagnostic(problem)));
        }
        let ending = match outcome.map_err(|problem| problem.cause) {
            Ok(()) => "finished",
            Err(Cause::Stopped(Stop::Interrupted)) => "stopped",
            Err(_) => "failed",
        };
        let checks = &self.session.vm.checks;
        json!({ "ending": ending, "passed": checks.passed, "failed": checks.failed }).to_string()
    }

    fn show_drawing(&mut self, mode: Mode, went_well: bool) -> Result<()> {
        /// About 100,000 lines. A larger drawing from a run that went wrong is the work of an
        /// endless loop, and whoever pressed Stop wants the page back at once.
        const MOST_BYTES_AFTER_AN_ERROR: u64 = 3 << 20;
        let studio = self.session.vm.state::<Studio>();
        let is_entry = matches!(mode, Mode::Repl);
        let drawing = match studio.drawing_of_submission() {
            _ if is_entry => studio.scene(),
            Some(picture) => SharedPicture { picture, turtles: Vec::new() },
            None if self.session.vm.tested.submission.is_some() => return Ok(()),
            None => self.session.vm.state::<Studio>().drawing(),
        };
        let is_shown = self.last_picture.take().as_ptr() == Rc::as_ptr(&drawing.picture);
        if is_shown || drawing.picture.is_blank() && !is_entry {
            return Ok(());
        }
        if !went_well && drawing.picture.bytes() > MOST_BYTES_AFTER_AN_ERROR {
            self.session.vm.note_that("The unfinished drawing is very large. `show` shows it.");
            return Ok(());
        }
        showing::picture(&drawing.picture, &drawing.turtles, true, "").map(host::send)
    }
}

fn script<'a>(name: &'a str, text: &'a str) -> Script<'a> {
    Script { name, path: None, text }
}
