//! `zelva help`.

use super::host::console;
use super::{Status, print_line};
use crate::common::Result;
use crate::compile::{Namespace, hints_for};
use crate::library::TOPICS;
use crate::library::help::{self, Entry};

pub fn show(words: &[String]) -> Result<Status> {
    let words = words.join(" ");
    let topic = Some(words.as_str()).filter(|words| !words.is_empty());
    let text = match topic.and_then(command_help) {
        Some(text) => text,
        None => help::text(topic).map_err(|mut problem| {
            if let Some(name) = problem.unknown_name.take() {
                problem.hints.extend(hints_for(&name, &Namespace::default()));
            }
            problem
        })?,
    };
    console::print(&text)?;
    if topic.is_none() {
        console::print("\n")?;
        print_line(msg!("`zelva --help` lists the commands and options of the program itself."))?;
    }
    Ok(Status::Fine)
}

/// The help for one of the program's commands, unless the language has that word too.
fn command_help(word: &str) -> Option<String> {
    if Entry::named(word).is_some() || TOPICS.iter().any(|topic| topic.name == word) {
        return None;
    }
    Some(super::language::commands().find_subcommand_mut(word)?.render_help().to_string())
}
