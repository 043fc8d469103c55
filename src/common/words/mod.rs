//! What Zelva says to a person, kept as data until a [`Language`] puts it into words.
//!
//! The English is written where it is raised, and is the key of a gettext catalogue:
//!
//! - `msg!("This map has no key {key}.", key = key.brief())` is a whole sentence, or a caption
//!   that stands alone. It can never be a part of another.
//! - `noun!("the list {value}", value)` names a thing. It is the only prose that a sentence can
//!   hold, because a translation can decline it.
//! - `msg!("{count} row is empty." | "{count} rows are empty.", count)` has plural forms, which its
//!   first argument chooses.

#[macro_use]
mod macros;
mod language;
mod rendering;

use std::fmt::Display;
use std::sync::Arc;

pub use language::{Language, Speech};

/// The English of a message. Only the macros make one.
#[derive(Debug)]
pub struct Template {
    pub is_noun: bool,
    pub text: &'static str,
    pub plural: Option<&'static str>,
    pub names: &'static [&'static str],
}

/// A template with its arguments, or a piece of one.
#[derive(Debug, Clone)]
pub enum Words {
    Fixed(&'static Template),
    Made(Arc<Made>),
}

#[derive(Debug)]
pub enum Made {
    Filled(&'static Template, Vec<Words>),
    Verbatim(String),
    Joined(Vec<Words>, &'static str),
}

impl From<Made> for Words {
    fn from(made: Made) -> Self {
        Self::Made(Arc::new(made))
    }
}

/// One or more whole sentences. It has no `Display`, so no logic can read or edit it.
#[derive(Debug, Clone)]
pub struct Message(pub Words);

/// A phrase that names a thing, to stand in a sentence. It is capitalised where it opens one.
#[derive(Debug, Clone)]
pub struct Noun(pub Words);

impl Message {
    /// Words that are not ours to translate: the user's own, or the operating system's.
    pub fn verbatim(text: impl Display) -> Self {
        Self(Made::Verbatim(text.to_string()).into())
    }

    /// The messages one after another, with `between` them.
    pub fn joined(messages: impl IntoIterator<Item = Self>, between: &'static str) -> Self {
        Self(Made::Joined(messages.into_iter().map(|it| it.0).collect(), between).into())
    }

    /// This sentence and then another, if there is one.
    pub fn then(self, next: impl Into<Option<Self>>) -> Self {
        Self::joined([self].into_iter().chain(next.into()), " ")
    }

    /// In the language of the person at the screen.
    pub fn for_person(&self) -> String {
        Language::of_person().render(&self.0)
    }

    /// In the language of what a program prints, returns and saves.
    pub fn for_output(&self) -> String {
        Language::of_output().render(&self.0)
    }
}

impl Noun {
    /// A name or a piece of code, where a noun could also stand.
    pub fn verbatim(text: impl Display) -> Self {
        Self(Message::verbatim(text).0)
    }

    /// "a, b and c". A long list ends with how many more there are.
    pub fn all_of(items: impl IntoIterator<Item = impl Argument>) -> Self {
        Self::listed(items, |others, last| noun!("{others} and {last}", others, last))
    }

    /// "a, b or c".
    pub fn any_of(items: impl IntoIterator<Item = impl Argument>) -> Self {
        Self::listed(items, |others, last| noun!("{others} or {last}", others, last))
    }

    fn listed(
        items: impl IntoIterator<Item = impl Argument>,
        join: fn(Self, Self) -> Self,
    ) -> Self {
        const MOST_SHOWN: usize = 20;
        let mut items = items.into_iter();
        let mut shown = Vec::from_iter(items.by_ref().take(MOST_SHOWN).map(|it| it.to_words()));
        match items.count() {
            0 => {}
            count => shown.push(noun!("{count} more" | "{count} more", count).0),
        }
        match shown.pop() {
            Some(last) if shown.is_empty() => Self(last),
            Some(last) => join(Self(Made::Joined(shown, ", ").into()), Self(last)),
            None => Self::verbatim(""),
        }
    }

    /// The noun standing by itself, as in a heading or the brief form of a value.
    pub fn alone(self) -> Message {
        Message(self.0)
    }
}

/// What a placeholder can hold: a noun, or a name, a number or code, which stays as it is.
pub trait Argument {
    fn to_words(&self) -> Words;
}

impl<T: Display + ?Sized> Argument for T {
    fn to_words(&self) -> Words {
        Made::Verbatim(self.to_string()).into()
    }
}

impl Argument for Noun {
    fn to_words(&self) -> Words {
        self.0.clone()
    }
}
