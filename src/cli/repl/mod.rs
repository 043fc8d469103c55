//! The REPL: type an entry, see its result, and lose nothing to an error.

pub mod colors;
mod editing;
mod history;
mod keys;
mod transcript;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustyline::error::ReadlineError;

use super::arguments::RunOptions;
use super::host::{console, panics, system_failure};
use super::run::Runner;
use super::scripts::{self, Loaded};
use super::{Status, tell};
use crate::assist::commands::{self, Command};
use crate::common::{Cause, Message, Problem, Result, Stop};
use crate::library::pictures::Studio;
use crate::library::showing::{Leaves, Purpose};
use crate::session::{Mode, Session};
use history::HistoryFile;
use transcript::Transcript;

const PROMPT: &str = "> ";

struct Repl<'a> {
    /// Shared with the editor, which completes its names.
    runner: Rc<RefCell<Runner>>,
    options: &'a RunOptions,
    arguments: &'a [String],
    history: Option<HistoryFile>,
    transcript: Transcript,
    entries: usize,
    wants_preview: bool,
    /// The scripts that `:save` may replace, as it wrote them.
    saved: Vec<PathBuf>,
}

pub fn run(arguments: &[String], options: &RunOptions) -> Result<Status> {
    let mut repl = Repl {
        runner: Rc::new(RefCell::new(fresh_runner(options, arguments))),
        options,
        arguments,
        history: HistoryFile::usual().filter(|_| !options.sandbox),
        transcript: Transcript::default(),
        entries: 0,
        wants_preview: true,
        saved: Vec::new(),
    };
    let version = env!("CARGO_PKG_VERSION");
    tell(msg!("Zelva {version}. Type help to begin, and exit to leave.", version));
    repl.converse()
        .map_err(|error| system_failure(msg!("The terminal cannot be used."), &error))?;
    let status = repl.runner.borrow_mut().keep_drawing(None, true);
    // The process is about to end, which frees a million values faster than dropping them would.
    std::mem::forget(repl);
    Ok(status)
}

fn fresh_runner(options: &RunOptions, arguments: &[String]) -> Runner {
    let mut runner = Runner::new(options, None, arguments);
    runner.limits.is_strict = false;
    runner
}

impl Repl<'_> {
    fn converse(&mut self) -> rustyline::Result<()> {
        let mut editor = editing::editor(self.runner.clone())?;
        for entry in self.history.as_ref().and_then(|file| file.read().ok()).unwrap_or_default() {
            editor.add_history_entry(entry)?;
        }
        while console::flush().is_ok() {
            console::start_line();
            let entry = match editor.readline(PROMPT) {
                Ok(entry) if entry.trim().is_empty() => continue,
                Ok(entry) => entry,
                Err(ReadlineError::Interrupted) => {
                    tell(msg!("Cancelled. To leave, type exit."));
                    continue;
                }
                Err(ReadlineError::Io(error))
                    if error.kind() == std::io::ErrorKind::InvalidData =>
                {
                    console::complain(&problem!("The terminal must be set to UTF-8 to type that."));
                    continue;
                }
                #[cfg(windows)]
                Err(ReadlineError::SystemError(_)) => {
                    tell(super::host::input::NOTHING_TO_PASTE);
                    continue;
                }
                Err(ReadlineError::Eof) => break,
                Err(error) => return Err(error),
            };
            let entry = entry.trim_end();
            if editor.add_history_entry(entry)? {
                self.remember(entry);
            }
            let is_defined = |name: &str| self.runner.borrow().session.defines(name);
            let command = commands::parse(entry, is_defined).unwrap_or(Ok(Command::Run(entry)));
            if matches!(command, Ok(Command::Quit)) {
                break;
            }
            if let Err(problem) = command.and_then(|it| panics::caught(|| self.obey(it)).flatten())
            {
                console::complain(&problem);
            }
        }
        Ok(())
    }

    fn remember(&mut self, entry: &str) {
        if let Some(Err(error)) = self.history.as_ref().map(|file| file.add(entry)) {
            console::note(msg!("What you type cannot be kept for next time: {error}.", error));
            self.history = None;
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Run(entry) => {
                self.entries += 1;
                let name = msg!("<entry {number}>", number = self.entries).for_person();
                self.run(&Loaded::typed(&name, entry.to_owned()));
                if let Some(advice) = keys::advice_on_continuing(entry) {
                    console::note(advice);
                }
            }
            Command::Load(file) => self.load(Path::new(file))?,
            Command::Save(file) => self.save(Path::new(file))?,
            Command::Variables => {
                let width = console::screen().columns;
                console::print(&commands::variables(&self.runner.borrow().session, width))?;
            }
            Command::Reset => {
                self.runner.replace(fresh_runner(self.options, self.arguments));
                self.transcript = Transcript::default();
                self.saved.clear();
                tell(msg!("Everything is forgotten, and the drawing is empty."));
            }
            Command::Preview(is_on) => self.wants_preview = is_on,
            Command::Help => console::print(&commands::help())?,
            Command::Quit => {}
        }
        Ok(())
    }

    fn run(&mut self, entry: &Loaded) {
        let runner = &mut *self.runner.borrow_mut();
        runner.live.borrow_mut().is_wanted = self.wants_preview;
        let runs_before = runner.session.runs;
        let outcome = runner.attempt(|session| session.run(entry.script(), Mode::Repl));
        if runner.session.runs > runs_before {
            self.transcript.add(entry, outcome.as_ref().err(), &runner.session.vm.sources);
        }
        let cause = outcome.err().map(|problem| problem.cause);
        if cause == Some(Cause::Stopped(Stop::OutOfMemory)) {
            console::note(msg!(
                "Your variables are kept. To free the memory of a list xs, type xs = []"
            ));
        }
        let has_shown_picture = runner.last_picture.take().is_some();
        let vm = &mut runner.session.vm;
        // After a stop the user wants the prompt back.
        let is_stopped = matches!(cause, Some(Cause::Stopped(_)));
        let has_changed = vm.state::<Studio>().changes() != runner.live.borrow().seen;
        if self.wants_preview
            && has_changed
            && !has_shown_picture
            && !is_stopped
            && let Leaves::Picture(scene) = Leaves::of(vm, None, Purpose::Steering, cause.is_none())
        {
            let scene = scene.into();
            runner.status_of(|session| session.vm.show(&scene));
            runner.last_picture.take();
        }
    }

    fn load(&mut self, path: &Path) -> Result<()> {
        let with_ending = path.with_added_extension("zel");
        let path = if !path.exists() && with_ending.exists() { &with_ending } else { path };
        if let Some(sandbox) = self.options.sandbox_for(None) {
            sandbox.admit(path).map_err(|refusal| Problem::new(Message::verbatim(refusal)))?;
        }
        if path.exists() && !path.is_file() || path == Path::new("-") {
            return Err(problem!("\"{path}\" is not a file with a script.", path = path.display()));
        }
        let script = scripts::read(path)?;
        // Whoever loads a script again has probably been editing it, or a file that it uses.
        self.runner.borrow_mut().session.context.modules.clear();
        self.run(&script);
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let path =
            if path.extension().is_some() { path.into() } else { path.with_extension("zel") };
        let name = path.display();
        if self.transcript.is_empty() {
            return Err(problem!("There is nothing to save yet."));
        }
        // Elsewhere `:save` means saving one's edits, and here that would destroy the file.
        if path.is_file() && !self.saved.contains(&path) {
            self.saved.push(path.clone());
            return Err(problem!(
                "There is a file called \"{name}\" already, so nothing was saved.",
                name
            )
            .hint(msg!("Choose another name, or repeat the command to replace that file.")));
        }
        let lines = fresh_runner(self.options, &[]).attempt(|Session { vm, .. }| {
            let text = self.transcript.script(vm)?;
            vm.write_file(&path, |file| file.write_all(text.as_bytes()))?;
            Ok(text.lines().count())
        });
        if let Ok(count) = lines {
            tell(msg!(
                "Saved {count} line in {name}." | "Saved {count} lines in {name}.",
                count,
                name
            ));
            self.saved.push(path);
        }
        Ok(())
    }
}
