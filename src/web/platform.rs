//! The page, as the interpreter's [`Platform`].

use std::cell::{OnceCell, RefCell};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::catalogue;
use super::host::{self, WATCH};
use super::protocol::Event;
use super::showing::{self, Program};
use super::stage::Stage;
use crate::common::{Diagnostic, Result, Watch};
use crate::library::showing::Shown;
use crate::runtime::{OpenFile, Platform, Screen, Value};

/// It neither reads lines nor sleeps: for those the run pauses.
pub struct Browser {
    pub seed: u64,
    pub stage: Rc<RefCell<Stage>>,
    pub program: Rc<OnceCell<Program>>,
    /// The advice to use `show` is given once for each.
    pub has_printed_table: bool,
    pub has_printed_picture: bool,
}

impl Platform for Browser {
    fn print(&mut self, text: &str) -> Result<()> {
        host::print(text);
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        host::send(Event::Message(showing::message(diagnostic, self.program.get())));
    }

    fn show(&mut self, value: &Value, text: &str) -> Result<()> {
        let shown = Shown::of(value);
        if let Shown::Picture(picture) = shown
            && self.stage.borrow_mut().shows(picture)
        {
            host::send(Event::Shown { text: text.into() });
            return Ok(());
        }
        match showing::value(shown, text, &WATCH)? {
            Some(event) => host::send(event),
            None => host::print(&format!("{text}\n")),
        }
        // Showing can be so slow that the watch's own looks would come too seldom.
        WATCH.progress(msg!("Showing"), 0, None)
    }

    fn printed(&mut self, object: &Value) -> Result<()> {
        match Shown::of(object) {
            Shown::Table(table) if !self.has_printed_table => {
                self.has_printed_table = true;
                host::send(Event::PrintedTable { csv: showing::csv(table, &WATCH)? });
            }
            Shown::Picture(_) | Shown::PixelRun(_) if !self.has_printed_picture => {
                self.has_printed_picture = true;
                host::send(Event::PrintedPicture);
            }
            _ => {}
        }
        Ok(())
    }

    fn screen(&self) -> Option<Screen> {
        Some(showing::SCREEN)
    }

    fn clear_screen(&mut self) -> Result<()> {
        host::send(Event::Clear);
        Ok(())
    }

    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        let name = bare_name(path);
        let content = host::read_file(name).or_else(|| catalogue::file(name));
        Ok(OpenFile::in_memory(content.ok_or(ErrorKind::NotFound)?))
    }

    fn write_file(
        &mut self,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let name = bare_name(path);
        if name.is_empty() {
            return Err(ErrorKind::InvalidFilename.into());
        }
        let mut content = Vec::new();
        write(&mut content)?;
        host::write_file(name, &content);
        Ok(())
    }

    fn list_folder(&mut self, _folder: &Path) -> Vec<String> {
        host::file_names()
    }

    /// As `names.ts` matches names.
    fn identity_of(&mut self, path: &Path) -> PathBuf {
        String::from_iter(bare_name(path).nfc()).to_lowercase().into()
    }

    /// This is a browser already, and its drawings draw themselves.
    fn shows_outside(&self, _browser: bool, _animate: bool) -> Result<bool> {
        Ok(false)
    }

    fn clock(&mut self) -> f64 {
        host::clock()
    }

    fn entropy(&mut self) -> u64 {
        self.seed
    }

    fn watch(&self) -> Arc<Watch> {
        WATCH.clone()
    }
}

/// The page has no folders, so a script that was written for some finds its files all the same.
fn bare_name(path: &Path) -> &str {
    path.to_str().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default()
}
