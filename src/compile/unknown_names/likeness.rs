//! What a word is like, whatever stands around it. Only names that exist are suggested.

use super::glossaries::{ADVICE, CZECH_AND_SLOVAK, OTHER_LANGUAGES, VALUES};
use crate::common::spelling::{closest, skeleton, without_accents};
use crate::library;
use crate::syntax::vocabulary::{RESERVED, Slip, advice_on_statement, keyword_for, look_up};

fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    library::all()
        .flat_map(|builtin| [builtin.name].into_iter().chain(builtin.aliases.iter().copied()))
}

/// A name that differs only in capitals, accents or underscores.
pub fn same_letters<'a>(typed: &str, mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let letters = skeleton(typed);
    let meant =
        names.find(|&name| name != typed && !letters.is_empty() && skeleton(name) == letters)?;
    let why = if meant.to_lowercase() == typed.to_lowercase() {
        " Capital letters matter."
    } else if without_accents(meant) == without_accents(typed) {
        " Accents matter."
    } else {
        ""
    };
    Some(format!("Did you mean `{meant}`?{why}"))
}

/// One of our words in another spelling, or a keyword in another language.
pub fn respelling(typed: &str) -> Option<String> {
    let keyword = keyword_for(typed).filter(|&(_, slip)| slip != Slip::Spelling);
    let die = typed.strip_prefix(['D', 'k', 'K']).filter(|faces| faces.parse::<u32>().is_ok());
    same_letters(typed, built_in_names())
        .or_else(|| keyword.map(|(meant, slip)| slip.sentence(typed, meant)))
        .or_else(|| die.map(|faces| format!("A die is written with a small `d`: `d{faces}`.")))
}

/// What stands here for a function of another language.
pub fn translation(typed: &str) -> Option<String> {
    let with_usage = |glossary, slip: Slip| {
        let ours = library::find(look_up(glossary, typed)?)?;
        Some(format!("{} It is used like this: {}", slip.sentence(typed, ours.name), ours.usage()))
    };
    let advice = look_up(ADVICE, typed).or(look_up(VALUES, typed)).or(advice_on_statement(typed));
    advice
        .map(str::to_owned)
        .or_else(|| with_usage(OTHER_LANGUAGES, Slip::OtherLanguage))
        .or_else(|| with_usage(CZECH_AND_SLOVAK, Slip::Czech))
}

/// For a name that is not called, and so is more likely a variable that was never made.
pub fn of_value(typed: &str) -> Option<String> {
    let is_near = |name: &&str| strsim::osa_distance(typed, name) == 1;
    let built_in = closest(typed, ["true", "false", "nothing"].into_iter().chain(built_in_names()));
    match (typed, look_up(VALUES, typed)) {
        ("len" | "str" | "int", _) => translation(typed),
        (_, Some(advice)) => Some(advice.to_owned()),
        _ => built_in
            .filter(|it| typed.len() > 3 && is_near(it))
            .map(|it| format!("Did you mean `{it}`?")),
    }
}

/// A name that is a slip of the fingers away, or that begins with these letters.
pub fn misspelling(typed: &str, own: &[&str]) -> Option<String> {
    let names = || own.iter().copied().chain(built_in_names()).chain(RESERVED);
    let foreign = [OTHER_LANGUAGES, CZECH_AND_SLOVAK].into_iter().flatten();
    let long_words = foreign.flat_map(|(_, words)| words.split(' ')).filter(|word| word.len() > 5);
    let begins_alike = |name: &&str| typed.len() > 2 && name.starts_with(typed) && *name != typed;
    match closest(typed, names()).or_else(|| names().filter(begins_alike).min_by_key(|it| it.len()))
    {
        Some(meant) => Some(format!("Did you mean `{meant}`?")),
        None => translation(closest(typed, long_words).filter(|_| typed.len() > 5)?),
    }
}
