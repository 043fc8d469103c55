//! The public face of the interpreter, for programs that embed it.

use std::io::{self, Write};
use std::path::Path;

use crate::common::{Diagnostic, Random, Result, with_full_stack};
use crate::runtime::{Answer, OpenFile, Platform};
use crate::session::{Mode, Script, Session};

/// Everything that a program can reach outside itself. By default it has no input and no files.
pub trait Host {
    /// Takes a piece of the program's output.
    fn print(&mut self, text: &str);

    /// Takes a warning, a note or a failed check. The program goes on afterwards.
    fn report(&mut self, diagnostic: &Diagnostic);

    /// Answers `ask`, or gives `None` when there is no more input. The prompt has been printed.
    fn read_line(&mut self) -> Option<String> {
        None
    }

    /// Gives the bytes of a file. `save … append: true` reads it here and writes it whole, so it
    /// needs this to give back what was written.
    fn read_file(&mut self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Stores a file that the program saves.
    fn write_file(&mut self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

/// Runs scripts one after another. They share their variables, and an error loses none.
///
/// ```
/// struct Console;
///
/// impl zelva::Host for Console {
///     fn print(&mut self, text: &str) {
///         print!("{text}");
///     }
///
///     fn report(&mut self, diagnostic: &zelva::Diagnostic) {
///         eprintln!("{diagnostic}");
///     }
/// }
///
/// let mut interpreter = zelva::Interpreter::new(Console);
/// assert!(interpreter.run("first.zel", "size = 6 * 7").is_ok());
/// let error = interpreter.run("second.zel", "print size / 0").unwrap_err();
/// assert_eq!(error.position(), Some((1, 7)));
/// ```
pub struct Interpreter(Session);

impl Interpreter {
    /// Makes an interpreter that has no variables yet.
    pub fn new(host: impl Host + 'static) -> Self {
        Self(Session::new(Box::new(Hosted(host))))
    }

    /// Fixes the rolls from here on, as `seed` does in a program.
    pub fn seed(&mut self, seed: u64) {
        self.0.vm.random = Random::new(seed);
    }

    /// Runs a script. Messages call it `name`, and files are also looked for beside that path.
    pub fn run(&mut self, name: &str, text: &str) -> std::result::Result<(), Diagnostic> {
        let session = &mut self.0;
        let script = Script { name, path: Some(name.into()), text };
        let mut outcome = with_full_stack(|| session.run(script, Mode::Script));
        while let Some(request) = session.vm.request().cloned() {
            let answer = session.vm.serve(&request).unwrap_or(Answer::Done);
            outcome = session.resume(answer);
        }
        outcome.map_err(|problem| session.diagnostic(&problem))
    }

    /// For the project's tests: other ways to run, in which a program must do just the same.
    #[doc(hidden)]
    pub fn vary(&mut self, has_fast_paths: bool, pauses_often: bool) {
        self.0.vm.is_plain = !has_fast_paths;
        self.0.vm.pause_for_host(pauses_often);
        self.0.vm.set_turn(5);
    }
}

struct Hosted<H>(H);

impl<H: Host> Platform for Hosted<H> {
    fn print(&mut self, text: &str) -> Result<()> {
        self.0.print(text);
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.0.report(diagnostic);
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        self.0.print(prompt);
        Ok(self.0.read_line())
    }

    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        let bytes = self.0.read_file(path)?;
        Ok(OpenFile::in_memory(bytes))
    }

    fn write_file(
        &mut self,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        self.0.write_file(path, &bytes)
    }
}
