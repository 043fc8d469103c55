//! The page, as the interpreter's [`Platform`].

use std::cell::Cell;
use std::io::{self, Cursor, ErrorKind, Write};
use std::path::Path;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use serde_json::json;

use super::{catalogue, host, showing};
use crate::common::{Diagnostic, Result, Stop, Watch};
use crate::domain::picture::Picture;
use crate::library::pictures::SharedPicture;
use crate::runtime::{OpenFile, Platform, Screen, Value};

/// The picture that a program showed last, for as long as it stays unchanged.
pub type LastPicture = Rc<Cell<Weak<Picture>>>;

pub struct Browser {
    pub seed: u64,
    pub last_picture: LastPicture,
}

impl Platform for Browser {
    fn print(&mut self, text: &str) -> Result<()> {
        host::print(text);
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        host::send(showing::diagnostic(diagnostic));
    }

    fn show(&mut self, value: &Value, text: &str) -> Result<()> {
        if let Some(SharedPicture { picture, .. }) = value.as_object() {
            self.last_picture.set(Rc::downgrade(picture));
        }
        match showing::value(value, text)? {
            Some(event) => host::send(event),
            None => host::print(&format!("{text}\n")),
        }
        // Showing can be so slow that the watch's own looks would come too seldom.
        host::watch().progress(msg!("Showing"), 0, None)
    }

    fn screen(&self) -> Option<Screen> {
        Some(showing::SCREEN)
    }

    fn clear_screen(&mut self) -> Result<()> {
        host::send(json!({ "kind": "clear" }));
        Ok(())
    }

    /// A worker cannot wait for the keyboard, so the run ends, and is repeated with the answer.
    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        host::read_line(prompt).map(Some).ok_or_else(|| Stop::Interrupted.problem())
    }

    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        let name = bare_name(path);
        let content = host::read_file(name).or_else(|| catalogue::file(name));
        let content = content.ok_or(ErrorKind::NotFound)?;
        Ok(OpenFile { size: Some(content.len() as u64), reader: Box::new(Cursor::new(content)) })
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

    fn is_browser(&self) -> bool {
        true
    }

    fn clock(&mut self) -> f64 {
        host::clock()
    }

    fn sleep(&mut self, seconds: f64) -> Result<()> {
        if host::sleep(seconds) { Ok(()) } else { Err(Stop::Interrupted.problem()) }
    }

    fn entropy(&mut self) -> u64 {
        self.seed
    }

    fn watch(&self) -> Arc<Watch> {
        host::watch().clone()
    }
}

/// The page has no folders, so a script that was written for some finds its files all the same.
fn bare_name(path: &Path) -> &str {
    path.to_str().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default()
}
