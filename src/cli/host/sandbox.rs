//! What a stranger's program may read.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Folders below which ordinary files may be read.
#[derive(Debug, Clone)]
pub struct Sandbox(Vec<PathBuf>);

impl Sandbox {
    pub fn new<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Self {
        Self(folders.into_iter().filter_map(|folder| fs::canonicalize(folder).ok()).collect())
    }

    /// Where `path` really leads, through links and `..`, if that may be read.
    pub fn admit(&self, path: &Path) -> io::Result<PathBuf> {
        let real = fs::canonicalize(path).map_err(|error| {
            // Saying that a file is missing would tell which files exist outside.
            if self.ends_inside(path) { error } else { outside() }
        })?;
        if !self.holds(&real) {
            return Err(outside());
        }
        if !real.is_file() && !real.is_dir() {
            return Err(msg!("In the sandbox a program can read only ordinary files.").into());
        }
        Ok(real)
    }

    fn holds(&self, real: &Path) -> bool {
        self.0.iter().any(|folder| real.starts_with(folder))
    }

    /// Whether the part of a path that exists is inside.
    fn ends_inside(&self, path: &Path) -> bool {
        let path = Path::new(".").join(path);
        let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
        existing.and_then(|part| fs::canonicalize(part).ok()).is_some_and(|real| self.holds(&real))
    }
}

fn outside() -> io::Error {
    msg!("In the sandbox a program can read only below the current folder and its own.").into()
}

pub fn no_writing() -> io::Error {
    msg!("In the sandbox a program cannot write files.").into()
}
