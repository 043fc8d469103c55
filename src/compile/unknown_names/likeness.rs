//! What a word is like, whatever stands around it. Only names that exist are suggested.

use std::rc::Rc;

use super::glossaries::{ADVICE, CZECH_AND_SLOVAK, OTHER_LANGUAGES, VALUES, advice_in};
use crate::common::Message;
use crate::common::spelling::{closest, skeleton, without_accents};
use crate::library;
use crate::syntax::vocabulary::{RESERVED, Slip, instead_of_statement, keyword_for, look_up};

pub struct Hint {
    pub message: Message,
    /// The word that it offers in place of the typed one.
    pub meant: Option<Rc<str>>,
}

impl Hint {
    pub fn did_you_mean(meant: &str) -> Self {
        Self { message: msg!("Did you mean `{meant}`?", meant), meant: Some(meant.into()) }
    }

    fn then(self, next: Option<Message>) -> Self {
        Self { message: self.message.then(next), ..self }
    }
}

impl From<Message> for Hint {
    fn from(message: Message) -> Self {
        Self { message, meant: None }
    }
}

fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    library::all()
        .flat_map(|builtin| [builtin.name].into_iter().chain(builtin.aliases.iter().copied()))
}

/// A name that differs only in capitals, accents or underscores.
pub fn same_letters<'a>(typed: &str, mut names: impl Iterator<Item = &'a str>) -> Option<Hint> {
    let letters = skeleton(typed);
    let meant =
        names.find(|&name| name != typed && !letters.is_empty() && skeleton(name) == letters)?;
    let why = if meant.to_lowercase() == typed.to_lowercase() {
        Some(msg!("Capital letters matter."))
    } else if without_accents(meant) == without_accents(typed) {
        Some(msg!("Accents matter."))
    } else {
        None
    };
    Some(Hint::did_you_mean(meant).then(why))
}

/// One of our words in another spelling, or a keyword in another language.
pub fn respelling(typed: &str) -> Option<Hint> {
    let keyword = keyword_for(typed).filter(|&(_, slip)| slip != Slip::Spelling);
    let die = typed.strip_prefix(['D', 'k', 'K']).filter(|faces| faces.parse::<u32>().is_ok());
    same_letters(typed, built_in_names())
        .or_else(|| keyword.map(|(meant, slip)| slip.message(typed, meant).into()))
        .or_else(|| {
            die.map(|faces| msg!("A die is written with a small `d`: `d{faces}`.", faces).into())
        })
}

/// What stands here for a function of another language.
pub fn translation(typed: &str) -> Option<Hint> {
    let with_usage = |glossary, slip: Slip| {
        let ours = library::find(look_up(glossary, typed)?)?;
        let usage = msg!("It is used like this: {usage}", usage = ours.usage());
        Some(slip.message(typed, ours.name).then(usage).into())
    };
    let advice =
        advice_in(ADVICE, typed).or(advice_in(VALUES, typed)).or(instead_of_statement(typed));
    advice
        .map(Hint::from)
        .or_else(|| with_usage(OTHER_LANGUAGES, Slip::OtherLanguage))
        .or_else(|| with_usage(CZECH_AND_SLOVAK, Slip::Czech))
}

/// For a name that is not called, and so is more likely a variable that was never made.
pub fn of_value(typed: &str) -> Option<Hint> {
    let is_near = |name: &&str| strsim::osa_distance(typed, name) == 1;
    let built_in = closest(typed, ["true", "false", "nothing"].into_iter().chain(built_in_names()));
    match (typed, advice_in(VALUES, typed)) {
        ("len" | "str" | "int", _) => translation(typed),
        (_, Some(advice)) => Some(advice.into()),
        _ => built_in.filter(|it| typed.len() > 3 && is_near(it)).map(Hint::did_you_mean),
    }
}

/// A name that is a slip of the fingers away, or that begins with these letters.
pub fn misspelling(typed: &str, own: &[&str]) -> Option<Hint> {
    let names = || own.iter().copied().chain(built_in_names()).chain(RESERVED);
    let foreign = [OTHER_LANGUAGES, CZECH_AND_SLOVAK].into_iter().flatten();
    let long_words = foreign.flat_map(|(_, words)| words.split(' ')).filter(|word| word.len() > 5);
    let begins_alike = |name: &&str| typed.len() > 2 && name.starts_with(typed) && *name != typed;
    match closest(typed, names()).or_else(|| names().filter(begins_alike).min_by_key(|it| it.len()))
    {
        Some(meant) => Some(Hint::did_you_mean(meant)),
        None => translation(closest(typed, long_words).filter(|_| typed.len() > 5)?),
    }
}
