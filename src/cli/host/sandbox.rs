//! What a stranger's program may read.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Folders below which ordinary files may be read.
#[derive(Debug, Clone)]
pub struct Sandbox {
    real: Vec<PathBuf>,
    /// As they were written. They may be on a school's server.
    given: Vec<PathBuf>,
}

impl Sandbox {
    pub fn new<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Self {
        let given = Vec::from_iter(folders.into_iter().map(Path::to_owned));
        Self { real: given.iter().flat_map(fs::canonicalize).collect(), given }
    }

    /// Judges by the text alone, and must come before any look at the path: Windows sends the
    /// user's credentials to whatever computer a path names.
    pub fn refuse_remote(&self, path: &Path) -> io::Result<()> {
        let (text, is_windows) = (path.to_string_lossy(), cfg!(windows));
        // `..` cannot leave a shared folder, but it can leave `\\?\C:`.
        let is_at_home = self.given.iter().chain(&self.real).any(|folder| {
            let rest = path.strip_prefix(folder).ok().filter(|_| folder.is_absolute());
            rest.is_some_and(|rest| !rest.to_string_lossy().contains(".."))
        });
        if is_remote(&text, is_windows) && !is_at_home || is_windows && names_device(&text) {
            return Err(outside());
        }
        Ok(())
    }

    /// Where `path` really leads, through links and `..`, if that may be read.
    pub fn admit(&self, path: &Path) -> io::Result<PathBuf> {
        self.refuse_remote(path)?;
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
        self.real.iter().any(|folder| real.starts_with(folder))
    }

    /// Whether the part of a path that exists is inside.
    fn ends_inside(&self, path: &Path) -> bool {
        let path = Path::new(".").join(path);
        let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
        existing.and_then(|part| fs::canonicalize(part).ok()).is_some_and(|real| self.holds(&real))
    }
}

/// `\\host\share`, `\\.\pipe` or `\??\UNC`. Only Windows takes `//host` for the same.
fn is_remote(path: &str, is_windows: bool) -> bool {
    let path = if is_windows { path.replace('/', "\\") } else { path.to_owned() };
    path.starts_with(r"\\") || path.starts_with(r"\??\")
}

/// On Windows `con`, `COM1.txt` and their like are devices, in every folder.
fn names_device(path: &str) -> bool {
    path.split(['/', '\\', ':']).any(|part| {
        let stem = part.split('.').next().unwrap_or(part).trim_end().to_ascii_uppercase();
        let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
        matches!(&*stem, "CON" | "CONIN$" | "CONOUT$" | "PRN" | "AUX" | "NUL")
            || port.is_some_and(|it| it.chars().count() == 1 && it.starts_with(char::is_numeric))
    })
}

fn outside() -> io::Error {
    msg!("In the sandbox a program can read only below the current folder and its own.").into()
}

pub fn no_writing() -> io::Error {
    msg!("In the sandbox a program cannot write files.").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_computers_and_devices_are_known_by_their_text() {
        let remote = [
            r"\\host\share\x",
            "//host/x",
            r"/\host",
            r"\\?\UNC\host\x",
            r"\??\UNC\host\x",
            r"\\.\pipe\x",
        ];
        assert_eq!(remote.map(|path| is_remote(path, true)), [true; 6]);
        assert_eq!([r"C:\x", r"\x", r"a\\b"].map(|path| is_remote(path, true)), [false; 3]);
        assert!(!is_remote("//tmp/x", false));
        assert_eq!(["con", r"a\NUL.txt", "COM1", "C:lpt² .x"].map(names_device), [true; 4]);
        assert_eq!(["console.txt", "com10", "a.con"].map(names_device), [false; 3]);
    }
}
