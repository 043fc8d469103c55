//! A seeded session whose output and saved files stay in memory.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::common::{Diagnostic, Result, Severity, Watch};
use crate::runtime::{OpenFile, Platform};
use crate::session::{Mode, Script, Session};

/// What one script did.
#[derive(Default)]
pub struct Outcome {
    pub output: String,
    /// Errors, failed checks and warnings.
    pub complaints: String,
}

struct InMemory {
    outcome: Rc<RefCell<Outcome>>,
    files: HashMap<PathBuf, Vec<u8>>,
    watch: Arc<Watch>,
}

impl Platform for InMemory {
    fn print(&mut self, text: &str) -> Result<()> {
        self.outcome.borrow_mut().output.push_str(text);
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        if diagnostic.severity() != Severity::Note {
            self.outcome.borrow_mut().complaints.push_str(&format!("{diagnostic}\n"));
        }
    }

    /// Besides the saved files, it has those of the example scripts.
    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        let of_examples = || {
            let mut folders = std::fs::read_dir("scripts").ok()?.flatten();
            folders.find_map(|folder| std::fs::read(folder.path().join(path.file_name()?)).ok())
        };
        let bytes =
            self.files.get(path).cloned().or_else(of_examples).ok_or(io::ErrorKind::NotFound)?;
        Ok(OpenFile::in_memory(bytes))
    }

    fn write_file(
        &mut self,
        path: &Path,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        self.files.insert(path.into(), bytes);
        Ok(())
    }

    fn entropy(&mut self) -> u64 {
        1
    }

    fn watch(&self) -> Arc<Watch> {
        self.watch.clone()
    }
}

pub struct Bench {
    pub session: Session,
    outcome: Rc<RefCell<Outcome>>,
}

impl Bench {
    pub fn new(watch: Arc<Watch>) -> Self {
        let outcome = Rc::<RefCell<Outcome>>::default();
        let platform = InMemory { outcome: outcome.clone(), files: HashMap::new(), watch };
        Self { session: Session::new(Box::new(platform)), outcome }
    }

    /// Leaves the error, if there is one, out of the complaints.
    pub fn attempt(&mut self, text: &str) -> (Result<()>, Outcome) {
        let result = self.session.run(Script { name: "example", path: None, text }, Mode::Script);
        (result, self.outcome.take())
    }

    pub fn run(&mut self, text: &str) -> Outcome {
        let (result, mut outcome) = self.attempt(text);
        outcome
            .complaints
            .extend(result.err().map(|error| self.session.diagnostic(&error).to_string()));
        outcome
    }
}
