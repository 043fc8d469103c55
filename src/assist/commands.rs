//! The REPL's own commands, which start with a colon.

use crate::assist::{self, Completions, ListFolder};
use crate::common::spelling::closest;
use crate::common::wording::shortened;
use crate::common::{Message, Noun, Problem, Result};
use crate::session::Session;

/// Each command's name, what follows it, and what it does.
const COMMANDS: [(&str, &str, Message); 7] = [
    (":vars", "", msg!("list your variables and functions")),
    (":load", " FILE", msg!("run a script here, and keep its variables and functions")),
    (":save", " FILE", msg!("write the lines that worked, as a script")),
    (":reset", "", msg!("forget all variables and functions, and the drawing")),
    (":preview", " on|off", msg!("show the drawing after each change, or do not")),
    (":help", "", msg!("list these commands and the keys")),
    (":quit", "", msg!("leave; so do exit, quit and Ctrl-D")),
];

const KEYS: Message = msg!(
    "Tab completes a name, a field, a column or a file. Up brings back earlier entries, and Ctrl-R
searches them. Ctrl-C stops a program, or cancels what you are typing.
`help` tells about the language itself."
);

#[derive(Debug, PartialEq, Eq)]
pub enum Command<'a> {
    /// An entry that is none of the others.
    Run(&'a str),
    Variables,
    Load(&'a str),
    Save(&'a str),
    Reset,
    Preview(bool),
    Help,
    Quit,
}

/// The command that an entry is, if it is one. `exit` and `quit` yield to the user's own names.
pub fn parse(entry: &str, is_defined: impl Fn(&str) -> bool) -> Option<Result<Command<'_>>> {
    let entry = entry.trim();
    let word = entry.trim_end_matches(';').trim_end_matches("()");
    if matches!(word, "exit" | "quit") && !is_defined(word) {
        return Some(Ok(Command::Quit));
    }
    if !entry.starts_with(':') {
        return None;
    }
    let (name, rest) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
    let rest = rest.trim().trim_matches(['"', '\'']);
    Some(Ok(match (name, rest) {
        (":vars", "") => Command::Variables,
        (":load", file) if !file.is_empty() => Command::Load(file),
        (":save", file) if !file.is_empty() => Command::Save(file),
        (":reset", "") => Command::Reset,
        (":preview", "on" | "off") => Command::Preview(rest == "on"),
        (":help" | ":h" | ":?", "") => Command::Help,
        (":quit" | ":q" | ":exit", "") => Command::Quit,
        _ => return Some(Err(misused(name))),
    }))
}

fn misused(typed: &str) -> Problem {
    if let Some((name, follows, _)) = COMMANDS.into_iter().find(|(name, ..)| *name == typed) {
        return problem!("This command is written `{usage}`.", usage = format!("{name}{follows}"));
    }
    let names = COMMANDS.map(|(name, ..)| name);
    problem!("There is no command `{typed}`.", typed).hint(match closest(typed, names) {
        Some(meant) => msg!("Did you mean `{meant}`?", meant),
        None => msg!("The commands are {commands}.", commands = Noun::all_of(names)),
    })
}

pub fn help() -> String {
    format!("{}\n{}\n", listing(|_| true), KEYS.for_person())
}

/// A line for each command that is wanted.
pub fn listing(is_wanted: impl Fn(&str) -> bool) -> String {
    let line = |(name, follows, does): (_, _, Message)| {
        format!("{:17}{}\n", format!("{name}{follows}"), does.for_person())
    };
    COMMANDS.into_iter().filter(|(name, ..)| is_wanted(name)).map(line).collect()
}

pub fn variables(session: &Session, width: usize) -> String {
    let variables =
        session.variables().map(|(name, value)| format!("{name} = {}", value.shortened(width)));
    let functions = session.functions().map(|(_, signature)| signature.usage());
    let lines: String =
        variables.chain(functions).map(|line| shortened(&line, width - 1) + "\n").collect();
    if lines.is_empty() {
        msg!("There are no variables yet. Try x = 5").for_person() + "\n"
    } else {
        lines
    }
}

pub fn hint(line: &str) -> Option<String> {
    let typed = line.split_whitespace().next()?;
    let (name, follows, does) = COMMANDS.into_iter().find(|(name, ..)| *name == typed)?;
    Some(format!("{name}{follows}: {}", does.for_person()))
}

pub fn complete(before: &str, list: ListFolder) -> Completions {
    match before.split_once(' ') {
        None => Completions::among(before, before, COMMANDS.map(|(name, ..)| name.to_owned())),
        Some((":preview", typed)) => Completions::among(before, typed, ["on".into(), "off".into()]),
        Some((_, typed)) => {
            assist::complete_path(before, typed.trim_start_matches([' ', '"', '\'']), list)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(entry: &str) -> Option<std::result::Result<Command<'_>, String>> {
        parse(entry, |name| name == "quit").map(|it| it.map_err(|problem| problem.to_string()))
    }

    #[test]
    fn commands_are_told_from_code() {
        assert_eq!(parsed(" :load \"my file.zel\" "), Some(Ok(Command::Load("my file.zel"))));
        assert_eq!(parsed("exit()"), Some(Ok(Command::Quit)));
        assert_eq!([parsed("quit"), parsed("exit = 1")], [None, None]);
    }

    #[test]
    fn a_wrong_command_is_put_right() {
        let error = |entry| parsed(entry).unwrap().unwrap_err();
        assert_eq!(error(":save"), "This command is written `:save FILE`.");
        assert_eq!(error(":var"), "There is no command `:var`. Did you mean `:vars`?");
    }
}
