//! The one seam between a program and the world.

use std::fmt;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Screen, Value};
use crate::common::{Diagnostic, Message, Result, Watch};

/// A file that is open for reading.
pub struct OpenFile {
    pub reader: Box<dyn Read + Send>,
    /// Unknown for a pipe or a device, which may never end.
    pub size: Option<u64>,
}

impl OpenFile {
    pub fn in_memory(bytes: Vec<u8>) -> Self {
        Self { size: Some(bytes.len() as u64), reader: Box::new(io::Cursor::new(bytes)) }
    }
}

/// Output, input, files and time. The defaults describe a world with none but the first.
pub trait Platform {
    /// Writes to the program's output.
    fn print(&mut self, text: &str) -> Result<()>;

    /// Passes on a warning, a note or a failed check.
    fn report(&mut self, diagnostic: &Diagnostic);

    /// Shows the value of a top-level statement. A platform may do better than `text`.
    fn show(&mut self, _value: &Value, text: &str) -> Result<()> {
        self.print(text)?;
        self.print("\n")
    }

    /// Hears of an object that `print` has just written as plain text.
    fn printed(&mut self, _object: &Value) -> Result<()> {
        Ok(())
    }

    /// The room for a shown value, or `None` when output goes to no screen.
    fn screen(&self) -> Option<Screen> {
        None
    }

    fn clear_screen(&mut self) -> Result<()> {
        Ok(())
    }

    /// Prints `prompt` and reads a line, without its end. `None` when there is no more input.
    fn read_line(&mut self, _prompt: &str) -> Result<Option<String>> {
        Ok(None)
    }

    /// The name of the oldest unread key. It never waits for one.
    fn next_key(&mut self) -> Result<Option<String>> {
        Ok(None)
    }

    /// A refusal is an error that is made from a [`Message`].
    fn open_file(&mut self, _path: &Path) -> io::Result<OpenFile> {
        Err(no_files())
    }

    /// Replaces a file with what `write` produces, or leaves the old one whole.
    fn write_file(
        &mut self,
        _path: &Path,
        _write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        Err(no_files())
    }

    /// Adds to the end of a file, which it makes if need be.
    fn append_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let mut old = Vec::new();
        if self.has_file(path)? {
            self.open_file(path)?.reader.read_to_end(&mut old)?;
        }
        may_follow(&old, text)?;
        self.write_file(path, &mut |out| {
            out.write_all(&old).and_then(|()| out.write_all(text.as_bytes()))
        })
    }

    /// Whether there is a file, and not a folder. What may not be read is refused here too.
    fn has_file(&mut self, path: &Path) -> io::Result<bool> {
        is_found(self.open_file(path).map(|_| true))
    }

    /// The names in a folder, for suggestions.
    fn list_folder(&mut self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }

    /// One name for all the paths that lead to a file.
    fn identity_of(&mut self, path: &Path) -> PathBuf {
        path.components().filter(|part| *part != std::path::Component::CurDir).collect()
    }

    /// Whether a `show` with these options goes to [`Self::open_outside`], not to [`Self::show`].
    fn shows_outside(&self, browser: bool, animate: bool) -> Result<bool> {
        if animate && !browser {
            return Err(problem!("A terminal shows only the finished picture.")
                .hint(msg!("Add `browser: true` to watch it being drawn."))
                .about("animate"));
        }
        Ok(browser)
    }

    /// Hands a document to the user's browser.
    fn open_outside(&mut self, _file_name: &str, _content: &[u8]) -> Result<()> {
        bail!("Pictures cannot be opened in a browser from here.")
    }

    /// Seconds since some fixed moment.
    fn clock(&mut self) -> f64 {
        0.0
    }

    /// Waits, but stops early with the watch's error.
    fn sleep(&mut self, _seconds: f64) -> Result<()> {
        Ok(())
    }

    /// A different number on every run, to seed a program that sets no seed.
    fn entropy(&mut self) -> u64 {
        use std::hash::BuildHasher;
        std::hash::RandomState::new().hash_one(0)
    }

    /// Asked for once.
    fn watch(&self) -> Arc<Watch> {
        Arc::default()
    }
}

/// Takes the errors that mean "no such file" for an answer.
pub fn is_found(outcome: io::Result<bool>) -> io::Result<bool> {
    use io::ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
    outcome.or_else(|error| match error.kind() {
        NotFound | IsADirectory | NotADirectory | InvalidFilename | InvalidInput => Ok(false),
        _ => Err(error),
    })
}

/// Fails if a file that begins with `start` would end up in two encodings.
pub fn may_follow(start: &[u8], text: &str) -> io::Result<()> {
    let is_other = str::from_utf8(start).is_err_and(|error| error.error_len().is_some());
    if start.contains(&0) || is_other && !text.is_ascii() {
        return Err(msg!(
            "It is not plain text in UTF-8, so adding to it would spoil it. Get it with `read_text`, and save the whole."
        )
        .into());
    }
    Ok(())
}

fn no_files() -> io::Error {
    msg!("Files cannot be used here.").into()
}

/// Why a platform will not open a file. It travels as an error of the kind `Unsupported`.
#[derive(Debug)]
struct Refusal(Message);

impl From<Message> for io::Error {
    fn from(reason: Message) -> Self {
        Self::new(io::ErrorKind::Unsupported, Refusal(reason))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.for_person())
    }
}

impl std::error::Error for Refusal {}
