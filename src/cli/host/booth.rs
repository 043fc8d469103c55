//! The world of a program that is being checked: no keyboard, few files, and all its output
//! kept in memory.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::sandbox::Sandbox;
use super::{files, machine};
use crate::common::wording::{shortened, size_in_words, visible, with_thousands};
use crate::common::{Cause, Diagnostic, Result, Stop, Watch};
use crate::library::pictures::SharedPicture;
use crate::library::showing::Shown;
use crate::runtime::{OpenFile, Platform, Value};

/// Some hundred thousand lines. No exercise needs more, and an endless loop gets there at once.
const MOST_OUTPUT_BYTES: usize = 8 << 20;
/// A check in a loop can fail a thousand times, and the first few say it all.
const MOST_MESSAGES: usize = 5;

/// What a program has tried to tell the world.
#[derive(Default)]
pub struct Transcript {
    pub output: String,
    pub messages: Vec<Diagnostic>,
    pub messages_left_out: usize,
    pub last_picture: Option<SharedPicture>,
}

pub type Saved = Rc<RefCell<HashMap<PathBuf, SavedFile>>>;

pub struct SavedFile {
    bytes: Vec<u8>,
    pub hides_a_real_one: bool,
}

pub struct Booth {
    pub transcript: Rc<RefCell<Transcript>>,
    /// What the program has saved, by [`key`]. None of it reaches the disk.
    pub saved: Saved,
    /// A file is also looked for here.
    data_folder: PathBuf,
    sandbox: Sandbox,
    is_private: Box<dyn Fn(&Path) -> bool>,
    started: Instant,
    looks_for_keys: usize,
}

impl Booth {
    /// Files can be read below the current folder and `data_folder`, unless they are private.
    pub fn new(data_folder: &Path, is_private: impl Fn(&Path) -> bool + 'static) -> Self {
        Self {
            transcript: Rc::default(),
            saved: Rc::default(),
            data_folder: data_folder.to_owned(),
            sandbox: Sandbox::new([Path::new("."), data_folder]),
            is_private: Box::new(is_private),
            started: Instant::now(),
            looks_for_keys: 0,
        }
    }

    fn open_real(&self, path: &Path) -> io::Result<OpenFile> {
        let real = self.sandbox.admit(&self.located(path))?;
        if (self.is_private)(&real) {
            return Err(msg!("Submissions and their marks are private.").into());
        }
        files::open(&real)
    }

    fn located(&self, path: &Path) -> PathBuf {
        let may_look = |it: &PathBuf| self.sandbox.refuse_remote(it).is_ok();
        Some(self.data_folder.join(path))
            .filter(|it| may_look(it) && it.is_file())
            .unwrap_or_else(|| path.into())
    }
}

/// One name for `a.svg` and `./a.svg`.
fn key(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

impl Platform for Booth {
    fn print(&mut self, text: &str) -> Result<()> {
        let output = &mut self.transcript.borrow_mut().output;
        if output.len() + text.len() > MOST_OUTPUT_BYTES {
            let size = size_in_words(MOST_OUTPUT_BYTES as u64);
            return Err(problem!(
                "The program printed more than {size}, so it was stopped here.",
                size
            )
            .hint(msg!("Check that every loop can end."))
            .caused_by(Cause::Stopped(Stop::OutputClosed)));
        }
        output.push_str(text);
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        let mut transcript = self.transcript.borrow_mut();
        if transcript.messages.len() < MOST_MESSAGES {
            transcript.messages.push(diagnostic.clone());
        } else {
            transcript.messages_left_out += 1;
        }
    }

    fn show(&mut self, value: &Value, text: &str) -> Result<()> {
        let Shown::Picture(picture) = Shown::of(value) else {
            return self.print(&format!("{text}\n"));
        };
        self.transcript.borrow_mut().last_picture = Some(picture.clone());
        Ok(())
    }

    fn read_line(&mut self, _: &str) -> Result<Option<String>> {
        Err(problem!("Nobody can answer this question while the program is being checked.")
            .hint(msg!("Ask only inside the functions that should ask, and leave it to the checks to call them.")))
    }

    fn next_key(&mut self) -> Result<Option<String>> {
        /// A game that has looked so often would go on until its time is up.
        const MOST_LOOKS: usize = 100_000;
        self.looks_for_keys += 1;
        if self.looks_for_keys.is_multiple_of(MOST_LOOKS) {
            return Err(problem!("Nobody can press a key while the program is being checked.")
                .hint(msg!(
                    "Put the game into a function, and leave it to the checks to call it."
                )));
        }
        Ok(None)
    }

    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        if let Some(saved) = self.saved.borrow().get(&key(path)) {
            return Ok(OpenFile::in_memory(saved.bytes.clone()));
        }
        self.open_real(path)
    }

    fn write_file(
        &mut self,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn io::Write) -> io::Result<()>,
    ) -> io::Result<()> {
        // The checks might `use` it.
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zel")) {
            return Err(msg!("A program that is being checked cannot save scripts.").into());
        }
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        let hides_a_real_one = self.open_real(path).is_ok();
        self.saved.borrow_mut().insert(key(path), SavedFile { bytes, hides_a_real_one });
        Ok(())
    }

    fn identity_of(&mut self, path: &Path) -> PathBuf {
        let located = self.located(path);
        self.sandbox
            .refuse_remote(&located)
            .and_then(|()| fs::canonicalize(located))
            .unwrap_or_else(|_| path.to_owned())
    }

    fn clock(&mut self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn watch(&self) -> Arc<Watch> {
        machine::watch().clone()
    }
}

/// The start of a program's output, in a form that is safe to show.
pub fn excerpt(output: &str, most_lines: usize) -> String {
    /// Wider than any board that an exercise draws.
    const LONGEST_LINE: usize = 300;
    let mut lines = output.lines();
    let shown = lines.by_ref().take(most_lines);
    let mut text: String =
        shown.map(|line| visible(&shortened(line, LONGEST_LINE)) + "\n").collect();
    if let count @ 1.. = lines.count() {
        let count = with_thousands(count);
        text += &msg!("… and {count} more line" | "… and {count} more lines", count).for_person();
        text.push('\n');
    }
    text
}
