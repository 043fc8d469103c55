//! One thing that help can explain, and the parts of its text.

use std::borrow::Cow;

use crate::common::Language;
use crate::library::{self, Topic};
use crate::runtime::Builtin;

pub struct Entry {
    pub name: &'static str,
    pub aliases: Vec<&'static str>,
    pub usage: Cow<'static, str>,
    /// Markdown: a summary, more paragraphs, a list of the parameters, and an example.
    pub docs: Cow<'static, str>,
}

/// A piece of an entry's docs.
#[derive(Debug, PartialEq)]
pub enum Part<'a> {
    Paragraph(String),
    Parameter {
        name: &'a str,
        meaning: String,
    },
    /// Fenced lines, and the word after the opening fence.
    Code {
        language: &'a str,
        lines: Vec<&'a str>,
    },
}

impl Entry {
    /// The built-in, keyword or query verb with this name or alias.
    pub fn named(name: &str) -> Option<Self> {
        let is_named = |entry: &Self| entry.name == name || entry.aliases.contains(&name);
        library::find(name).map(Self::of).or_else(|| words().map(|(_, word)| word).find(is_named))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        library::TOPICS.iter().flat_map(Topic::entries)
    }

    pub fn of(builtin: &Builtin) -> Self {
        let unindented =
            builtin.docs.split_inclusive('\n').map(|line| line.strip_prefix(' ').unwrap_or(line));
        Self {
            name: builtin.name,
            aliases: builtin.aliases.to_vec(),
            usage: builtin.usage().into(),
            docs: unindented.collect(),
        }
    }

    /// The first sentence.
    pub fn summary(&self) -> String {
        self.summary_in(Language::of_output())
    }

    pub fn summary_in(&self, language: Language) -> String {
        let first = self.docs.split("\n\n").next().unwrap_or_default();
        let parts = parts_with(first, &mut |english| language.text(english));
        let Some(Part::Paragraph(mut paragraph)) = parts.into_iter().next() else {
            return String::new();
        };
        let is_in_code = |at: usize| paragraph[..at].matches('`').count() % 2 == 1;
        if let Some((end, _)) = paragraph.match_indices(". ").find(|&(at, _)| !is_in_code(at)) {
            paragraph.truncate(end + 1);
        }
        paragraph
    }

    /// The docs in the language of the output, for an editor.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn markdown(&self) -> String {
        let written = |part| match part {
            Part::Paragraph(text) => format!("{text}\n\n"),
            Part::Parameter { name, meaning } => format!("- {name}: {meaning}\n"),
            Part::Code { language, lines } => {
                format!("```{}\n{}\n```\n", language.trim_end_matches(",no_run"), lines.join("\n"))
            }
        };
        parts(&self.docs).into_iter().map(written).collect()
    }
}

impl Topic {
    /// Its built-ins, and then its keywords or query verbs.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let words = words().filter(|(topic, _)| *topic == self.name).map(|(_, word)| word);
        self.builtins().map(Entry::of).chain(words)
    }

    /// A few sentences and an example, in Markdown.
    pub fn introduction(&self) -> Option<&'static str> {
        let mut sections = sections(include_str!("topics.md"));
        sections.find(|(heading, _)| *heading == self.name).map(|(_, body)| body)
    }
}

/// The entries of `words.md`, each with its topic.
fn words() -> impl Iterator<Item = (&'static str, Entry)> {
    sections(include_str!("words.md")).filter_map(|(heading, body)| {
        let (topic, names) = heading.split_once(": ")?;
        let (usage, docs) = body.split_once('\n')?;
        let mut names = names.split(' ');
        let (usage, docs) = (usage.trim_matches('`').into(), docs.trim_start().into());
        Some((topic, Entry { name: names.next()?, aliases: names.collect(), usage, docs }))
    })
}

fn sections(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    let sections = markdown.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.map(|(heading, body)| (heading, body.trim_start()))
}

/// In the language of the output.
pub fn parts(markdown: &str) -> Vec<Part<'_>> {
    parts_with(markdown, &mut |english| Language::of_output().text(english))
}

pub fn parts_with<'a>(
    markdown: &'a str,
    translate: &mut dyn FnMut(&str) -> String,
) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    let mut lines = markdown.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            let lines = lines.by_ref().take_while(|line| *line != "```").collect();
            parts.push(Part::Code { language, lines });
        } else if !line.trim().is_empty() {
            let parameter = line.strip_prefix("- ").and_then(|item| item.split_once(": "));
            let mut text = parameter.map_or(line, |(_, meaning)| meaning).to_owned();
            let goes_on = |line: &&str| {
                !(line.trim().is_empty() || line.starts_with("- ") || line.starts_with("```"))
            };
            while let Some(more) = lines.next_if(goes_on) {
                text.extend([" ", more.trim()]);
            }
            parts.push(match parameter {
                Some((name, _)) => Part::Parameter { name, meaning: translate(&text) },
                None => Part::Paragraph(translate(&text)),
            });
        }
    }
    parts
}
