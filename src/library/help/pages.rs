//! Help as plain text that fits a terminal.

use unicode_width::UnicodeWidthStr;

use super::entry::{Entry, Part, parts};
use super::search::{LONGEST_SEARCH, names, search};
use crate::common::notation::is_plain_name;
use crate::common::spelling::closest;
use crate::common::wording::{shortened, wrapped};
use crate::common::{Message, Noun, Result};
use crate::library::{TOPICS, Topic};

pub fn overview(width: usize) -> String {
    let first_steps = [
        ("2 + 3 * 4", msg!("calculate")),
        ("print \"Hello!\"", msg!("write something")),
        ("repeat 4 { forward 100; right 90 }", msg!("draw a square")),
        ("roll 2d6", msg!("throw two dice")),
    ];
    let more = [
        ("help turtles", msg!("a topic, with all its commands")),
        ("help forward", msg!("one command or word, with an example")),
        ("help \"square root\"", msg!("search for any words")),
    ];
    let meanings = |(code, meaning): (_, Message)| (code, meaning.for_output());
    let sections = [
        (
            msg!("Type a line and press Enter. Try these:"),
            columns(first_steps.map(meanings), width),
        ),
        (
            msg!("The topics:"),
            columns(TOPICS.iter().map(|it| (it.name, it.summary.for_output())), width),
        ),
        (msg!("To learn more:"), columns(more.map(meanings), width)),
    ];
    sections.map(|(heading, rows)| format!("{}\n\n{rows}", heading.for_output())).join("\n")
}

pub fn topic(topic: &Topic, width: usize) -> String {
    let entries: Vec<Entry> = topic.entries().collect();
    let introduction = topic.introduction().map(|docs| body(docs, width) + "\n");
    let next_step = entries.first().map(|first| {
        remark(msg!("`help {name}` tells more about one of them, and so on.", name = first.name))
    });
    format!(
        "{}: {}\n\n{}{}{}",
        topic.name,
        topic.summary.for_output(),
        introduction.unwrap_or_default(),
        summaries(&entries, width),
        next_step.unwrap_or_default(),
    )
}

pub fn entry(entry: &Entry, width: usize) -> String {
    let mut page = format!("{}\n{}", entry.usage, body(&entry.docs, width));
    if crate::library::find(entry.name).is_some() && !entry.aliases.is_empty() {
        let aliases = Noun::any_of(entry.aliases.iter().map(|alias| format!("`{alias}`")));
        page.push_str(&remark(msg!("It can also be written {aliases}.", aliases)));
    }
    page
}

/// A list of the entries that fit what was typed, or else an error.
pub fn found(typed: &str, width: usize) -> Result<String> {
    /// A longer list would not fit on a screen.
    const MOST_FOUND: usize = 12;
    let typed = shortened(typed, LONGEST_SEARCH);
    let found =
        Vec::from_iter(search(&typed).into_iter().take(MOST_FOUND).filter_map(Entry::named));
    // A misspelling is worth a mention only if it explains the first entry, or if there is none.
    let is_apt = |meant: &&str| {
        found.first().zip(Entry::named(meant)).is_none_or(|(first, it)| first.name == it.name)
    };
    let meant = closest(&typed, names()).filter(is_apt).map(|meant| {
        let quote = if is_plain_name(meant) { "" } else { "\"" };
        msg!("Did you mean `{meant}`?", meant = format!("help {quote}{meant}{quote}"))
    });
    let Some(&Entry { name, .. }) = found.first() else {
        let problem = problem!("There is no help about \"{typed}\".", typed);
        return Err(match meant {
            Some(meant) => problem.hint(meant),
            // The interpreter has advice for some names from other languages, and adds that.
            None => problem.hint(msg!("`help` alone lists the topics.")).of_unknown_name(&typed),
        });
    };
    let heading = msg!("Nothing is called \"{typed}\", but these may help:", typed).for_output();
    let advice = meant.unwrap_or_else(|| msg!("`help {name}` tells more about `{name}`.", name));
    Ok(format!("{heading}\n\n{}\n{}\n", summaries(&found, width), advice.for_output()))
}

fn remark(message: Message) -> String {
    format!("\n  {}\n", message.for_output())
}

fn summaries(entries: &[Entry], width: usize) -> String {
    columns(entries.iter().map(|entry| (entry.name, entry.summary())), width)
}

fn body(docs: &str, width: usize) -> String {
    let parts = parts(docs);
    let are_parameters =
        |a: &Part, b: &Part| matches!((a, b), (Part::Parameter { .. }, Part::Parameter { .. }));
    let blocks = parts.chunk_by(are_parameters).map(|block| match &block[0] {
        Part::Paragraph(text) => indented(wrapped(text, width - 2).lines(), 2),
        Part::Code { language, lines } => {
            let title = if *language == "output" { msg!("Its output:") } else { msg!("Example:") };
            format!("  {}\n{}", title.for_output(), indented(lines.iter().copied(), 4))
        }
        Part::Parameter { .. } => columns(
            block.iter().filter_map(|part| match part {
                Part::Parameter { name, meaning } => Some((*name, meaning)),
                _ => None,
            }),
            width,
        ),
    });
    blocks.collect::<Vec<_>>().join("\n")
}

fn indented<'a>(lines: impl Iterator<Item = &'a str>, spaces: usize) -> String {
    lines.map(|line| format!("{:spaces$}{line}", "").trim_end().to_owned() + "\n").collect()
}

/// Names on the left, and on the right their meanings, which wrap.
fn columns<'a>(rows: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>, width: usize) -> String {
    const NARROWEST_MEANING: usize = 20;
    let rows = Vec::from_iter(rows);
    let left = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0) + 2;
    let room = width.saturating_sub(left + 2).max(NARROWEST_MEANING);
    let mut text = String::new();
    for (name, meaning) in &rows {
        for (index, line) in wrapped(meaning.as_ref(), room).lines().enumerate() {
            text.push_str(&format!("  {:left$}{line}\n", if index == 0 { name } else { "" }));
        }
    }
    text
}
