//! Choosing the language, and reading the command line in it.

use std::env;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Parser};

use super::arguments::CommandLine;
use crate::common::{Language, Message, Problem, Result, Speech};

pub const VARIABLE: &str = "ZELVA_LANGUAGE";

/// Gives the language that programs are told to speak, if any. It comes before the command line
/// is read, since that may have mistakes to tell of.
pub fn choose() -> Result<Option<Language>> {
    let stated = option().filter(|it| !it.is_empty());
    let name = (stated.clone().or_else(|| env::var(VARIABLE).ok().filter(|it| !it.is_empty())))
        .or_else(sys_locale::get_locale)
        .unwrap_or_default();
    // A translator sees a catalogue at work by naming its file.
    let is_file = name.ends_with(".po");
    let unread = |reason: std::io::Error| {
        problem!("The translation {path} cannot be opened: {reason}", path = name, reason)
    };
    let language = match is_file {
        true => Language::from_po(&name, std::fs::read_to_string(&name).map_err(unread)?)?,
        false => Language::named(&name).unwrap_or_default(),
    };
    language.use_for_person();
    Ok((is_file || stated.is_some()).then_some(language))
}

/// The last `--language` among the options.
fn option() -> Option<String> {
    let words = env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words = Vec::from_iter(words.take_while(|word| word != "--"));
    words.array_windows().rev().find_map(|[before, word]| match before.as_str() {
        "--language" => Some(word.clone()),
        _ => word.strip_prefix("--language=").map(str::to_owned),
    })
}

/// What a script prints is English unless it is told otherwise, but a conversation follows the person.
pub fn choose_speech(stated: Option<Language>, is_conversation: bool) {
    let unstated = if is_conversation { Speech::of_person() } else { Speech::default() };
    stated.map_or(unstated, Speech::of).make_usual();
}

pub fn read_command_line() -> Result<CommandLine> {
    CommandLine::try_parse().map_err(|error| match error.use_stderr() {
        true => explained(&error),
        false => commands().try_get_matches().err().unwrap_or(error).exit(),
    })
}

/// The commands and their options, with their help in the person's language.
pub fn commands() -> Command {
    commands_with(&mut |english| Language::of_person().text(english))
}

pub fn commands_with(translate: &mut dyn FnMut(&str) -> String) -> Command {
    let mut all = CommandLine::command();
    all.build();
    translated(all, translate)
}

fn translated(command: Command, translate: &mut dyn FnMut(&str) -> String) -> Command {
    // Headings must live as long as the program.
    let lasting = |heading: Message| &*heading.for_person().leak();
    let mut say =
        |text: Option<&clap::builder::StyledStr>| text.map(|it| translate(&it.to_string()));
    let (about, long_about) = (say(command.get_about()), say(command.get_long_about()));
    let mut option = |option: Arg| {
        let heading = match option.get_help_heading() {
            Some(_) => msg!("Options of a run"),
            None if option.is_positional() => msg!("Arguments"),
            None => msg!("Options"),
        };
        let (help, long_help) = (say(option.get_help()), say(option.get_long_help()));
        let option = long_help.into_iter().fold(option, Arg::long_help);
        help.into_iter().fold(option, Arg::help).help_heading(lasting(heading))
    };
    let usage = msg!("Usage:").for_person();
    let command = long_about.into_iter().fold(command, Command::long_about);
    (about.into_iter().fold(command, Command::about))
        .mut_args(&mut option)
        .subcommand_help_heading(lasting(msg!("Commands")))
        .help_template(format!("{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}"))
        .mut_subcommands(|inner| translated(inner, translate))
}

fn explained(error: &clap::Error) -> Problem {
    let about = |kind| error.get(kind).map(ToString::to_string).filter(|it| !it.is_empty());
    let option = about(ContextKind::InvalidArg).or(about(ContextKind::InvalidSubcommand));
    let problem = match (error.kind(), option, about(ContextKind::InvalidValue)) {
        (ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand, Some(word), _) => {
            problem!("Zelva does not know what to do with `{word}` here.", word)
        }
        (ErrorKind::MissingRequiredArgument, Some(missing), _) => {
            problem!("This command also needs `{missing}`.", missing)
        }
        (ErrorKind::ValueValidation, Some(option), Some(value))
            if let Some(reason) = std::error::Error::source(error) =>
        {
            problem!("`{option}` cannot be `{value}`: {reason}.", option, value, reason)
        }
        (_, Some(option), Some(value)) => {
            problem!("`{option}` cannot be `{value}`.", option, value)
        }
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, Some(option), None) => {
            problem!("`{option}` needs a value.", option)
        }
        _ => problem!("This command line cannot be read."),
    };
    let meant = about(ContextKind::SuggestedArg).or(about(ContextKind::SuggestedSubcommand));
    problem
        .maybe_hint(meant.map(|meant| msg!("Did you mean `{meant}`?", meant)))
        .hint(msg!("`zelva --help` lists the commands and options of the program itself."))
}
