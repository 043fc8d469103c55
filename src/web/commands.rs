//! The REPL's commands, as far as the page has them.

use super::showing::SCREEN;
use crate::assist::commands::{self, Command};
use crate::common::Result;
use crate::session::Session;

pub const NAMES: [&str; 2] = [":vars", ":help"];

/// `None` for an entry that is code.
pub fn obey(entry: &str, session: &mut Session) -> Option<Result<()>> {
    let command = match commands::parse(entry, |name| session.defines(name))? {
        Ok(command) => command,
        Err(problem) => return Some(Err(problem)),
    };
    let note = match command {
        Command::Run(_) => return None,
        Command::Variables => {
            let listing = commands::variables(session, SCREEN.columns);
            return Some(session.vm.print(&listing));
        }
        Command::Help => {
            let keys = msg!(
                "Enter runs a command, and Shift-Enter adds a line to it. Esc cancels it. Tab \
                 completes a name, and Up brings back earlier commands. `help` tells about the \
                 language itself."
            );
            let listing = commands::listing(|name| NAMES.contains(&name));
            return Some(session.vm.print(&format!("{listing}\n{}\n", keys.for_person())));
        }
        Command::Load(_) => {
            msg!("`:load` is for the terminal. Here, open the program and press Run.")
        }
        Command::Save(_) => {
            msg!("`:save` is for the terminal. Here, Download text keeps what you have typed.")
        }
        Command::Reset => msg!("`:reset` is for the terminal. Here, every Run starts afresh."),
        Command::Preview(_) => {
            msg!("`:preview` is for the terminal. Here, the drawing is always shown.")
        }
        Command::Quit => msg!("That command is for the terminal. To leave, close this page."),
    };
    session.vm.note_that(note);
    Some(Ok(()))
}
