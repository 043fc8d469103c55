//! `help` and the reference, both made from the built-ins' declarations.
//!
//! What has no declaration is written in `words.md` (keywords and query verbs) and `topics.md`.
//! `search_words.txt` has what people type when they do not know a name.

mod entry;
pub mod glossaries;
mod pages;
#[cfg(test)]
pub mod reference;
mod search;

pub use entry::Entry;
#[cfg(any(test, target_arch = "wasm32"))]
pub use entry::{Part, parts};
#[cfg(target_arch = "wasm32")]
pub use search::search;
#[cfg(test)]
pub use {entry::parts_with, search::lines as search_lines};

use super::TOPICS;
use crate::common::Result;
use crate::runtime::{Given, Value, builtins};

/// The width of help that goes to no screen, and the most that is comfortable to read.
const WIDTH: usize = 80;

builtins!(
    /// Explains a command, a word of the language or a topic. Alone, it lists the topics.
    ///
    /// - topic: a name such as `forward`, a topic such as `dice`, any word to search for, or a function of your own
    ///
    /// ```zelva
    /// function area(width, height = 1) { return width * height }
    /// help area
    /// ```
    /// ```output
    /// area(width, height = 1)
    ///   This is a function of your own.
    /// ```
    #[with(is(HasEffects), is(TakesBareWord))]
    fn help(vm: &mut Vm, topic: Given) -> Result<()> {
        let width = vm.platform().screen().map_or(WIDTH, |screen| screen.columns.clamp(40, WIDTH));
        let page = match topic.0 {
            None => Ok(pages::overview(width)),
            Some(Value::Function(closure)) => {
                let remark = msg!("This is a function of your own.").for_output();
                Ok(format!("{}\n  {remark}\n", closure.signature.usage()))
            }
            Some(Value::Text(word)) => page_for(word, width),
            Some(Value::Builtin(builtin)) => page_for(builtin.name, width),
            Some(value) => page_for(topic_of(value), width),
        };
        vm.print(&page.map_err(|problem| problem.about("topic"))?)
    }
);

/// What `help` prints for a word, or for none.
pub fn text(word: Option<&str>) -> Result<String> {
    word.map_or_else(|| Ok(pages::overview(WIDTH)), |word| page_for(word, WIDTH))
}

fn page_for(word: &str, width: usize) -> Result<String> {
    let word = word.trim().trim_end_matches("()");
    if word.is_empty() {
        return Ok(pages::overview(width));
    }
    let is_die = word.split_once('d').is_some_and(|(count, faces)| {
        count.bytes().all(|digit| digit.is_ascii_digit()) && faces.parse::<u64>().is_ok()
    });
    let name = if is_die { "dice" } else { search::same_name(word).unwrap_or(word) };
    // `dice` and `text` are both a topic and a function.
    let topic = TOPICS.iter().find(|topic| topic.name == name);
    let pages = Vec::from_iter(
        (topic.map(|topic| pages::topic(topic, width)).into_iter())
            .chain(Entry::named(name).map(|entry| pages::entry(&entry, width))),
    );
    if pages.is_empty() { pages::found(word, width) } else { Ok(pages.join("\n")) }
}

fn topic_of(value: &Value) -> &str {
    match value.kind() {
        _ if value.record_kind().is_some() => "record",
        "number" => "numbers",
        "boolean" => "true",
        "list" => "lists",
        "set" => "sets",
        "map" => "maps",
        "range" => "ranges",
        "game" => "games",
        "turtle" => "turtles",
        "picture" => "pictures",
        "table" => "tables",
        other => other,
    }
}
