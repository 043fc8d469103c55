//! What was typed in earlier runs of the REPL.
//!
//! The file's format is fixed for ever: UTF-8, an entry on each line, with `\\` for a backslash and
//! `\n` for a line break. It is only ever added to, an entry in one write, so any number of REPLs
//! can share it without a lock and none can lose what another wrote.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use crate::cli::host::files::{data_folder, folder_of};

/// Only the end of the file is read. This holds about 100,000 entries, and loads in a moment.
const MOST_BYTES_READ: u64 = 2 << 20;

pub struct HistoryFile(PathBuf);

impl HistoryFile {
    pub fn usual() -> Option<Self> {
        data_folder().map(|folder| Self(folder.join("history.txt")))
    }

    /// The entries, oldest first.
    pub fn read(&self) -> io::Result<Vec<String>> {
        let mut file = File::open(&self.0)?;
        let skipped = file.metadata()?.len().saturating_sub(MOST_BYTES_READ);
        file.seek(SeekFrom::Start(skipped))?;
        let mut bytes = Vec::new();
        file.take(MOST_BYTES_READ).read_to_end(&mut bytes)?;
        let partial_lines = usize::from(skipped > 0);
        Ok(String::from_utf8_lossy(&bytes).lines().skip(partial_lines).map(unescaped).collect())
    }

    pub fn add(&self, entry: &str) -> io::Result<()> {
        fs::create_dir_all(folder_of(&self.0))?;
        let mut options = File::options();
        // On a school's computer, what one types is not for the other pupils to read.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let line = entry.replace('\\', "\\\\").replace('\n', "\\n") + "\n";
        options.create(true).append(true).open(&self.0)?.write_all(line.as_bytes())
    }
}

fn unescaped(line: &str) -> String {
    line.split("\\\\").map(|part| part.replace("\\n", "\n")).collect::<Vec<_>>().join("\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_format_never_changes() {
        let folder = tempfile::tempdir().unwrap();
        let history = HistoryFile(folder.path().join("new/history.txt"));
        let entries = ["želva = 1", "if a {\n}", "print \"\\n\" + '\\\n"];
        entries.iter().for_each(|entry| history.add(entry).unwrap());
        let stored = concat!("želva = 1\n", r"if a {\n}", "\n", r#"print "\\n" + '\\\n"#, "\n");
        assert_eq!(fs::read_to_string(&history.0).unwrap(), stored);
        assert_eq!(history.read().unwrap(), entries);
    }

    #[test]
    fn a_long_file_gives_its_last_whole_entries() {
        let folder = tempfile::tempdir().unwrap();
        let history = HistoryFile(folder.path().join("history.txt"));
        history.add(&"x".repeat(MOST_BYTES_READ as usize - 3)).unwrap();
        history.add("a").unwrap();
        assert_eq!(history.read().unwrap().len(), 2);
        history.add("b").unwrap();
        assert_eq!(history.read().unwrap(), ["a", "b"]);
    }
}
