//! `--watch`: running a script again whenever it is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use super::Status;
use super::arguments::RunOptions;
use super::host::{console, machine, supervisor, system_failure, threads};
use super::run::Runner;
use super::scripts::{self, Loaded};
use crate::common::{Message, Problem, Result, Stop};

/// Looking works on every file system and with every editor, and this often costs nothing.
pub const LOOK_EVERY: Duration = Duration::from_millis(100);

pub fn needs_a_file() -> Problem {
    problem!("--watch needs a file to watch.").hint(msg!("For example: zelva --watch square.zel"))
}

/// Goes on until Ctrl-C. Saving also stops a run that is still going, as it may be endless.
pub fn rerun_when_saved(
    script: &Loaded,
    arguments: &[String],
    options: &RunOptions,
) -> Result<Status> {
    let path = script.path.as_deref().filter(|path| path.is_file()).ok_or_else(needs_a_file)?;
    let mut files = Files(vec![(path.to_owned(), version(path))]);
    loop {
        match scripts::read(path) {
            Ok(script) => {
                let mut runner = Runner::new(options, Some(path), arguments);
                runner.limits.is_strict = false;
                runner.session.context.is_last_run = true;
                files.stopping_on_change(|| runner.run_whole(&script))?;
                files.add(runner.session.vm.sources.paths());
            }
            Err(problem) => console::complain(&problem),
        }
        console::flush()?;
        if !supervisor::was_interrupted() && !files.have_changed() {
            announce(msg!("Waiting for you to save {file}. Ctrl-C ends this.", file = script.name));
        }
        if !files.wait_for_change() {
            console::start_line();
            return Ok(Status::Interrupted);
        }
        announce(msg!("Running {file} again.", file = script.name));
    }
}

fn announce(message: Message) {
    console::say(&format!("--- {}", message.for_person()));
}

/// When a file was changed, and its size. `None` while it does not exist.
pub type Version = Option<(SystemTime, u64)>;

pub fn version(path: &Path) -> Version {
    fs::metadata(path).and_then(|about| Ok((about.modified()?, about.len()))).ok()
}

/// The script and the files that it uses, as they were last seen.
struct Files(Vec<(PathBuf, Version)>);

impl Files {
    fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a Path>) {
        for path in paths {
            if self.0.iter().all(|(known, _)| known != path) {
                self.0.push((path.to_owned(), version(path)));
            }
        }
    }

    fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, seen)| version(path) != *seen)
    }

    fn stopping_on_change<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        let look = |ended: &Receiver<()>| {
            while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                if self.have_changed() {
                    return machine::raise(Stop::Interrupted);
                }
            }
        };
        threads::beside(look, work)
            .map_err(|error| system_failure(msg!("The files cannot be watched."), &error))
    }

    /// False on Ctrl-C. An editor may save in several steps, so the files must also come to rest.
    fn wait_for_change(&mut self) -> bool {
        let mut was_saved = false;
        while !supervisor::was_interrupted() {
            if self.have_changed() {
                self.0.iter_mut().for_each(|(path, seen)| *seen = version(path));
                was_saved = true;
            } else if was_saved {
                return true;
            }
            thread::sleep(LOOK_EVERY);
        }
        false
    }
}
