//! Running the learner's file, and showing what came of it.

use std::rc::Rc;
use std::time::Duration;

use super::folder::Course;
use crate::cli::arguments::RunOptions;
use crate::cli::host::booth::{Booth, excerpt};
use crate::cli::host::files::folder_of;
use crate::cli::host::supervisor::{Limits, supervised};
use crate::cli::host::{console, machine};
use crate::cli::{preview, scripts};
use crate::common::{Diagnostic, Problem, Result, Severity};
use crate::course::Lesson;
use crate::domain::picture::Picture;
use crate::library::showing::{Leaves, Purpose, comparison};
use crate::session::Session;

/// An exercise takes a moment, so a learner need not wait longer to hear of an endless loop.
const USUAL_TIME: Duration = Duration::from_secs(3);
/// More would push the rest off the screen.
const OUTPUT_LINES_SHOWN: usize = 22;
/// In fewer lines a drawing cannot be made out, and more would add nothing.
pub const PICTURE_ROWS: std::ops::Range<usize> = 12..26;

#[derive(Default)]
pub struct Attempt {
    pub is_done: bool,
    /// The file is as the lesson began it.
    pub is_untouched: bool,
    output: String,
    picture: Option<Rc<Picture>>,
    /// The picture holds both hers and the wanted one.
    is_compared: bool,
    messages: Vec<Diagnostic>,
}

impl Attempt {
    pub fn of(course: &Course, lesson: &Lesson, options: &RunOptions) -> Self {
        let path = course.work_of(lesson);
        let work = match scripts::read(&path) {
            Ok(work) => work,
            Err(problem) => {
                let messages = vec![Diagnostic::plain(Severity::Error, &problem)];
                return Self { messages, ..Self::default() };
            }
        };
        let run = |lesson: &Lesson| {
            let booth = Booth::new(folder_of(&path), |_| false);
            let transcript = booth.transcript.clone();
            let mut session = Session::new(Box::new(booth));
            let time = options.time_limit.or(Some(USUAL_TIME));
            let outcome = supervised(Limits { time, is_strict: false, ..options.limits() }, || {
                lesson.attempt(&mut session, work.script(), Some(&course.folder_of(lesson)))
            });
            (outcome, session, transcript)
        };
        // Today's checks have better words, but what once passed stays done.
        let (outcome, mut session, transcript) = match lesson.successor().as_ref().map(run) {
            Some(newer) if newer.0.as_ref().is_err_and(Problem::is_mistake) => {
                Some(run(lesson)).filter(|older| older.0.is_ok()).unwrap_or(newer)
            }
            newer => newer.unwrap_or_else(|| run(lesson)),
        };
        let mut transcript = transcript.take();
        transcript.messages.extend(outcome.as_ref().err().map(|it| session.diagnostic(it)));
        let (shown, is_done) = (transcript.last_picture, outcome.is_ok());
        let picture = match Leaves::of(&mut session.vm, shown, Purpose::Viewing, is_done) {
            Leaves::Picture(left) => Some(left.picture),
            Leaves::Nothing | Leaves::TooMuch => None,
        };
        Self {
            is_done,
            is_untouched: lesson.is_start(work.text.as_bytes()),
            output: excerpt(&transcript.output, OUTPUT_LINES_SHOWN),
            picture,
            is_compared: comparison(&mut session.vm).is_some(),
            messages: transcript.messages,
        }
    }

    /// A picture is made to fit into what is left of `rows`.
    pub fn shown(&self, rows: usize) -> Result<String> {
        let (stream, mut text) = (*console::OUTPUT, String::new());
        let columns = stream.is_terminal.then(|| console::screen().columns);
        let mut messages = String::new();
        // Nobody should be greeted by an error before they have typed anything.
        for message in self.messages.iter().filter(|_| !self.is_untouched) {
            messages += &format!("{}\n\n", message.render_to_fit(stream.is_colored, columns));
        }
        if !self.output.is_empty() {
            text += &format!("{}\n{}\n", super::heading(msg!("Your program prints:")), self.output);
        }
        if let Some(picture) = &self.picture {
            let used = text.lines().count() + messages.lines().count();
            let rows = rows.saturating_sub(used).clamp(PICTURE_ROWS.start, PICTURE_ROWS.end);
            let screen = preview::Screen { rows, ..preview::Screen::detect(stream.is_colored) };
            // The alarm of a run that hit a limit is still raised.
            machine::watch().reset();
            let preview = preview::render(picture, &[], screen, machine::watch())?;
            if !self.is_compared {
                text += &(super::heading(msg!("Your program draws:")) + "\n");
            }
            text += &(preview + "\n");
        }
        Ok(text + &messages)
    }
}
