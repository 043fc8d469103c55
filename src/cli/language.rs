//! Choosing the language, and reading the command line in it.

use std::env;
use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, Parser, Subcommand};
use unicode_width::UnicodeWidthStr;

use super::arguments::{self, CommandLine, PlainRun};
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
    // Setting the commands up would add a tenth to a short script's time.
    let is_command = |word: OsString| word.to_str().is_some_and(arguments::Command::has_subcommand);
    if !env::args_os().any(is_command)
        && let Ok(run) = PlainRun::try_parse()
    {
        return Ok(CommandLine { command: None, run });
    }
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

fn translated(mut command: Command, translate: &mut dyn FnMut(&str) -> String) -> Command {
    // Headings must live as long as the program.
    let lasting = |heading: Message| &*heading.for_person().leak();
    let [about, long_about] = [command.get_about(), command.get_long_about()]
        .map(|text| text.map(|it| translate(&it.to_string())));
    let forms = command.render_usage().to_string();
    let forms =
        with_placeholders(forms.split_once(' ').map_or("", |(_heading, forms)| forms), translate);
    let mut option = |option: Arg| {
        let heading = match option.get_help_heading() {
            Some(_) => msg!("Options of a run"),
            None if option.is_positional() => msg!("Arguments"),
            None => msg!("Options"),
        };
        let [help, long_help] = [option.get_help(), option.get_long_help()]
            .map(|text| text.map(|it| translate(&it.to_string())));
        let is_shown = option.get_action().takes_values() && !option.is_hide_set();
        let names = option.get_value_names().filter(|_| is_shown).unwrap_or_default().iter();
        let names = Vec::from_iter(names.map(|name| &*with_placeholders(name, translate).leak()));
        let option = if names.is_empty() { option } else { option.value_names(names) };
        let option = long_help.into_iter().fold(option, Arg::long_help);
        help.into_iter().fold(option, Arg::help).help_heading(lasting(heading))
    };
    let usage = msg!("Usage:").for_person();
    let indent = " ".repeat(usage.width());
    let forms = Vec::from_iter(forms.lines().map(str::trim)).join(&format!("\n{indent} "));
    let command = long_about.into_iter().fold(command, Command::long_about);
    (about.into_iter().fold(command, Command::about))
        .override_usage(forms)
        .mut_args(&mut option)
        .subcommand_help_heading(lasting(msg!("Commands")))
        .help_template(format!("{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}"))
        .mut_subcommands(|inner| translated(inner, translate))
}

/// Translates the words in capitals, which stand for what is to be typed.
fn with_placeholders(form: &str, translate: &mut dyn FnMut(&str) -> String) -> String {
    let is_sign = |letter: char| !letter.is_ascii_uppercase();
    let piece = |piece: &str| match piece.trim_end_matches(is_sign) {
        word if word.len() > "MB".len() => translate(word) + &piece[word.len()..],
        _ => piece.to_owned(),
    };
    form.split_inclusive(is_sign).map(piece).collect()
}

fn explained(error: &clap::Error) -> Problem {
    let about = |kind| error.get(kind).map(ToString::to_string).filter(|it| !it.is_empty());
    let option = about(ContextKind::InvalidArg).or(about(ContextKind::InvalidSubcommand));
    let is_typed =
        matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand);
    let option = option.map(|option| match is_typed {
        true => option,
        false => with_placeholders(&option, &mut |english| Language::of_person().text(english)),
    });
    let problem = match (error.kind(), option, about(ContextKind::InvalidValue)) {
        (_, Some(word), _) if is_typed => {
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
