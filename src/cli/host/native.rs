//! The terminal and the disk, as the interpreter's [`Platform`].

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::live::Live;
use super::machine::{self, TICK, system_failure};
use super::sandbox::{self, Sandbox};
use super::supervisor::{self, Activity};
use super::{console, files, input, keyboard};
use crate::cli::preview;
use crate::common::{Diagnostic, Result, Watch};
use crate::library::showing::{LastPicture, Shown};
use crate::runtime::{OpenFile, Platform, Screen, Value, is_found};

pub struct Native {
    pub last_picture: LastPicture,
    pub live: Rc<RefCell<Live>>,
    sandbox: Option<Sandbox>,
    started: Instant,
}

impl Native {
    pub fn new(sandbox: Option<Sandbox>) -> Self {
        let live = Rc::new(RefCell::new(Live::new()));
        Self { last_picture: LastPicture::default(), live, sandbox, started: Instant::now() }
    }

    fn readable(&self, path: &Path) -> io::Result<PathBuf> {
        self.sandbox.as_ref().map_or_else(|| Ok(path.to_owned()), |sandbox| sandbox.admit(path))
    }
}

impl Platform for Native {
    fn print(&mut self, text: &str) -> Result<()> {
        console::print(text)
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        console::report(diagnostic);
    }

    fn show(&mut self, value: &Value, text: &str) -> Result<()> {
        let shown = Shown::of(value);
        if let Shown::Picture(picture) = shown {
            self.last_picture.set(Some(picture.clone()));
            if self.live.borrow_mut().show(picture)? {
                return Ok(());
            }
        }
        let screen = || preview::Screen::detect(console::OUTPUT.is_colored);
        let preview = preview::of(shown, screen, machine::watch())?;
        console::print(&preview.unwrap_or_else(|| format!("{text}\n")))
    }

    fn screen(&self) -> Option<Screen> {
        console::OUTPUT.is_terminal.then(console::screen)
    }

    fn clear_screen(&mut self) -> Result<()> {
        console::clear_screen()
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        input::read_line(prompt)
    }

    fn next_key(&mut self) -> Result<Option<String>> {
        Ok(keyboard::next_key())
    }

    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        files::open(&self.readable(path)?)
    }

    fn write_file(
        &mut self,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.sandbox.is_some() {
            Err(sandbox::no_writing())
        } else {
            files::replace(path, write)
        }
    }

    fn append_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        if self.sandbox.is_some() { Err(sandbox::no_writing()) } else { files::append(path, text) }
    }

    fn has_file(&mut self, path: &Path) -> io::Result<bool> {
        is_found(self.readable(path).and_then(std::fs::metadata).map(|about| !about.is_dir()))
    }

    fn list_folder(&mut self, folder: &Path) -> Vec<String> {
        self.readable(folder).map(|folder| files::names_in(&folder)).unwrap_or_default()
    }

    fn identity_of(&mut self, path: &Path) -> PathBuf {
        self.readable(path).and_then(std::fs::canonicalize).unwrap_or_else(|_| path.to_owned())
    }

    fn open_outside(&mut self, file_name: &str, content: &[u8]) -> Result<()> {
        if self.sandbox.is_some() {
            bail!("In the sandbox a program cannot open a browser.");
        }
        // The file stays, as the browser may read it after Zelva has ended.
        let write = || {
            let suffix = format!("-{file_name}");
            let mut file = tempfile::Builder::new().prefix("zelva-").suffix(&suffix).tempfile()?;
            file.write_all(content)?;
            io::Result::Ok(file.keep()?.1)
        };
        let path = write()
            .map_err(|error| system_failure(msg!("The picture cannot be saved."), &error))?;
        open::that_detached(&path).map_err(|_| {
            problem!("No browser could be started.")
                .hint(msg!("The picture is in the file {path}.", path = path.display()))
        })
    }

    fn clock(&mut self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn sleep(&mut self, seconds: f64) -> Result<()> {
        let whole = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        let whole = whole.saturating_sub(self.live.borrow_mut().take_time_spent());
        let start = Instant::now();
        supervisor::during(Activity::Sleeping, || {
            console::flush()?;
            while let Some(left) = whole.checked_sub(start.elapsed()) {
                machine::watch().check()?;
                std::thread::sleep(left.min(TICK));
            }
            Ok(())
        })
    }

    fn watch(&self) -> Arc<Watch> {
        machine::watch().clone()
    }
}
