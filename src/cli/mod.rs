//! The command line: everything that touches files, the clock and the terminal.

mod arguments;
mod examples;
mod grade;
mod help;
mod homework;
mod host;
mod language;
mod learn;
mod lsp;
mod patterns;
mod pixels;
mod preview;
mod repl;
mod run;
mod scripts;
mod test;
mod tidy;
mod trace;
mod watching;

use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;

pub use host::memory::CountingAllocator;
#[cfg(test)]
pub use language::commands_with;

use crate::common::{Cause, Message, Problem, Result, Stop, with_full_stack};
use arguments::{Command, CommandLine, PlainRun, RunOptions};
use host::{console, panics};
use scripts::Loaded;

/// How the program ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// An error or a failed check.
    Failed = 1,
    WrongUsage = 2,
    /// What shells report for a program that Ctrl-C has ended.
    Interrupted = 130,
}

impl Status {
    /// The status of a run that `problem` has ended.
    fn after(problem: &Problem) -> Self {
        match problem.cause {
            Cause::Stopped(Stop::OutputClosed) => Self::Fine,
            Cause::Stopped(Stop::Interrupted) => Self::Interrupted,
            _ => Self::Failed,
        }
    }
}

/// The whole of the `zelva` program.
pub fn command_line() -> ExitCode {
    panics::silence();
    #[cfg(windows)]
    let _window = host::window::OwnWindow::of_dropped_script();
    let status = match panics::caught(|| with_full_stack(carry_out)) {
        Ok(Ok(status)) => status,
        Ok(Err(problem)) if Status::after(&problem) == Status::Fine => Status::Fine,
        Ok(Err(problem)) => {
            console::complain(&problem);
            Status::WrongUsage
        }
        Err(fault) => {
            console::complain(&fault);
            Status::Failed
        }
    };
    let _ = console::flush();
    ExitCode::from(status as u8)
}

/// A command reports the errors of the programs that it runs. One that it returns is wrong usage.
fn carry_out() -> Result<Status> {
    let stated = language::choose()?;
    let CommandLine { command, run: PlainRun { file, arguments, code, options } } =
        language::read_command_line()?;
    let is_conversation = match command {
        Some(Command::Help { .. } | Command::Learn { .. } | Command::Lsp { .. }) => true,
        Some(_) => false,
        None => file.is_none() && code.is_none() && std::io::stdin().is_terminal(),
    };
    language::choose_speech(stated, is_conversation);
    let is_grading = matches!(command, Some(Command::Grade { .. }));
    if options.sandbox && options.output.is_some() && !is_grading {
        bail!("--sandbox writes no files, so it cannot be used with -o.");
    }
    let Some(command) = command else {
        return run_or_repl(file.as_deref(), code, arguments.into_list(), &options);
    };
    if file.is_some() || code.is_some() {
        return Err(problem!("Give either a program to run or a command, not both.")
            .hint(msg!("Words that are meant for the program go after --")));
    }
    match command {
        Command::Run { file, arguments } => {
            run_script(&scripts::read(&file)?, &arguments.into_list(), &options)
        }
        Command::Examples { name: None } => examples::list(),
        Command::Examples { .. } if options.sandbox => {
            bail!("--sandbox writes no files, so it cannot be used to get an example.")
        }
        Command::Examples { name: Some(name) } => examples::write(&name),
        Command::Help { topic } => help::show(&topic),
        Command::Pixels { image, cell } => Ok(pixels::run(&image, cell, &options)),
        Command::Learn { folder, list } => learn::run(folder.as_deref(), list, &options),
        Command::Test { paths } => test::run(&paths, &options),
        Command::Grade { checks, submissions, output, partial } => {
            grade::run(&checks, &submissions, output.as_deref(), partial, &options)
        }
        Command::GradeOne => grade::worker::work(),
        Command::Homework { name: None } => homework::list(),
        Command::Homework { name: Some(name) } => homework::write(&name),
        Command::Lsp { .. } => lsp::serve(),
        Command::Lint { paths } => tidy::lint(&paths, &options),
        Command::Fmt { paths, check } => tidy::format(&paths, check, &options),
    }
}

/// Writes a line to standard error.
fn tell(message: Message) {
    console::say(&message.for_person());
}

/// Writes a line to standard output.
fn print_line(message: Message) -> Result<()> {
    console::print(&(message.for_person() + "\n"))
}

fn run_or_repl(
    file: Option<&Path>,
    code: Option<String>,
    mut arguments: Vec<String>,
    options: &RunOptions,
) -> Result<Status> {
    let script = match (code, file) {
        (Some(code), first_word) => {
            arguments.splice(..0, first_word.map(|word| word.display().to_string()));
            Loaded::typed("<code>", code)
        }
        (None, Some(file)) => scripts::read_first_word(file)?,
        (None, None) if options.watch => return Err(watching::needs_a_file()),
        (None, None) if std::io::stdin().is_terminal() => return repl::run(&arguments, options),
        (None, None) => scripts::read(Path::new("-"))?,
    };
    run_script(&script, &arguments, options)
}

fn run_script(script: &Loaded, arguments: &[String], options: &RunOptions) -> Result<Status> {
    if options.watch {
        return watching::rerun_when_saved(script, arguments, options);
    }
    let mut runner = run::Runner::new(options, script.path.as_deref(), arguments);
    runner.session.context.is_last_run = true;
    let status = runner.run_whole(script);
    // The process is about to end, which frees a million values faster than dropping them would.
    std::mem::forget(runner);
    Ok(status)
}
