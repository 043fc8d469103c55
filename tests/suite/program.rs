//! Running the real `zelva` program, each time in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended the program.
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl Folder {
    /// The program runs in `work`, so that `..` leads to a place that is the test's own too.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.path("")).unwrap();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zelva"));
        command.args(arguments).current_dir(self.path("")).env("ZELVA_HOME", self.path("../home"));
        command.env("ZELVA_LANGUAGE", "en");
        command
    }

    pub fn start(&self, arguments: &[&str]) -> Child {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.run_with_input(arguments, b"")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> Outcome {
        let mut child = self.start(arguments);
        // The program may end without reading it all.
        let _ = child.stdin.take().unwrap().write_all(input);
        Outcome::of(child)
    }
}

/// Runs the program in an empty folder.
pub fn zelva(arguments: &[&str]) -> Outcome {
    Folder::with(&[]).run(arguments)
}

impl Outcome {
    /// Waits for the end. The input stays open, unless the caller has taken it.
    pub fn of(mut child: Child) -> Self {
        let _input = child.stdin.take();
        let ended = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: ended.status.code(), output: text(ended.stdout), errors: text(ended.stderr) }
    }

    #[track_caller]
    pub fn prints(&self, output: &str) {
        assert_eq!((self.status, &*self.output, &*self.errors), (Some(0), output, ""));
    }

    /// Asserts the status, and a part of what went to standard error.
    #[track_caller]
    pub fn says(&self, status: i32, words: &str) -> &Self {
        assert!(self.status == Some(status) && self.errors.contains(words), "{words}? {self:#?}");
        self
    }
}
