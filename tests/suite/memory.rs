//! An interpreter whose output, input and saved files are kept in memory.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use zelva::{Diagnostic, Host, Interpreter, Severity};

/// What a program has done, and what it will be given.
#[derive(Default, Debug, PartialEq)]
pub struct World {
    pub output: String,
    /// Every error, warning and note, in full.
    pub messages: String,
    /// Whether any of them was an error or a failed check.
    pub failed: bool,
    pub answers: VecDeque<String>,
    pub files: HashMap<PathBuf, Vec<u8>>,
}

#[derive(Clone, Default)]
struct Shared(Rc<RefCell<World>>);

impl Host for Shared {
    fn print(&mut self, text: &str) {
        self.0.borrow_mut().output.push_str(text);
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        let mut world = self.0.borrow_mut();
        world.messages.push_str(&format!("{diagnostic}\n"));
        world.failed |= diagnostic.severity() == Severity::Error;
    }

    /// Echoes the answer, as a terminal would.
    fn read_line(&mut self) -> Option<String> {
        let answer = self.0.borrow_mut().answers.pop_front()?;
        self.print(&format!("{answer}\n"));
        Some(answer)
    }

    /// Saved files come first, and then those of the project, from its top folder.
    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.borrow().files.get(path).cloned().map_or_else(|| std::fs::read(path), Ok)
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().files.insert(path.into(), bytes.into());
        Ok(())
    }
}

pub struct Memory {
    interpreter: Interpreter,
    host: Shared,
}

impl Memory {
    /// Seeded with 1.
    pub fn new() -> Self {
        let host = Shared::default();
        let mut interpreter = Interpreter::new(host.clone());
        interpreter.seed(1);
        Self { interpreter, host }
    }

    pub fn varied(has_fast_paths: bool, pauses_often: bool) -> Self {
        let mut memory = Self::new();
        memory.interpreter.vary(has_fast_paths, pauses_often);
        memory
    }

    pub fn world(&self) -> std::cell::RefMut<'_, World> {
        self.host.0.borrow_mut()
    }

    /// Gives the output and messages of this script alone. Variables and files stay for the next.
    pub fn run(&mut self, name: &str, text: &str) -> World {
        if let Err(error) = self.interpreter.run(name, text) {
            self.host.report(&error);
        }
        let mut world = self.world();
        let World { output, messages, failed, .. } = &mut *world;
        World {
            output: std::mem::take(output),
            messages: std::mem::take(messages),
            failed: std::mem::take(failed),
            ..World::default()
        }
    }
}
