//! Reading a line, from a person or from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::{LazyLock, Mutex, PoisonError};

use rustyline::config::{Behavior, Builder, ColorMode};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;

use super::machine::{self, system_failure};
use super::pipe::Interruptible;
use super::supervisor::{self, Activity};
use super::{console, keyboard};
use crate::common::decoding::decode;
use crate::common::{Result, Stop};

/// The editor gives up its line when Ctrl-V finds no text.
#[cfg(windows)]
pub const NOTHING_TO_PASTE: crate::common::Message = msg!("There is no text to paste.");

/// Prints `prompt` and reads a line, without its end. `None` when there is no more input.
pub fn read_line(prompt: &str) -> Result<Option<String>> {
    keyboard::release();
    if io::stdin().is_terminal() {
        // Git Bash without ConPTY is a terminal, but has no console for the editor to draw on.
        let can_edit = !cfg!(windows) || terminal_size::terminal_size().is_some();
        let read = if can_edit { read_typed_line } else { read_piped_line };
        supervisor::during(Activity::Asking, || read(prompt))
    } else {
        supervisor::during(Activity::Sleeping, || read_piped_line(prompt))
    }
}

/// The settings that every line editor starts from.
pub fn editor_settings() -> Builder {
    let output = *console::OUTPUT;
    // Wine's console takes the codes of colours for letters, and so breaks a line too early.
    let is_wine = cfg!(windows) && std::env::var_os("WINECONFIGDIR").is_some();
    let is_colored = output.is_colored && !is_wine;
    Builder::new()
        .behavior(if output.is_terminal { Behavior::Stdio } else { Behavior::PreferTerm })
        .color_mode(if is_colored { ColorMode::Enabled } else { ColorMode::Disabled })
}

fn read_typed_line(prompt: &str) -> Result<Option<String>> {
    let prompt = console::take_open_line() + prompt;
    let editor =
        rustyline::Editor::<(), _>::with_history(editor_settings().build(), MemHistory::new());
    match editor.and_then(|mut editor| editor.readline(&prompt)) {
        Ok(line) => Ok(Some(line)),
        #[cfg(windows)]
        Err(ReadlineError::SystemError(_)) => {
            console::say(&NOTHING_TO_PASTE.for_person());
            read_typed_line(&prompt)
        }
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => {
            supervisor::interrupt();
            Err(Stop::Interrupted.problem())
        }
        Err(error) => Err(system_failure(msg!("The answer cannot be read."), &error)),
    }
}

fn read_piped_line(prompt: &str) -> Result<Option<String>> {
    const PIECE: u64 = 1 << 20;
    static INPUT: LazyLock<Mutex<Interruptible>> =
        LazyLock::new(|| Mutex::new(Interruptible::open(|| Ok(io::stdin()))));
    console::print(prompt)?;
    let (mut input, watch) =
        (INPUT.lock().unwrap_or_else(PoisonError::into_inner), machine::watch());
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        watch.reserve(noun!("this line of the input"), line.len() as u64, 2)?;
        let read = input.by_ref().take(PIECE).read_until(b'\n', &mut line);
        watch.check()?;
        if read.map_err(|error| system_failure(msg!("The input cannot be read."), &error))? == 0 {
            break;
        }
    }
    Ok((!line.is_empty()).then(|| decode(&line).trim_end_matches(['\n', '\r']).to_owned()))
}
