//! Finding help for a word that is nothing's name.

use super::entry::Entry;
use super::pages;
use crate::common::Result;
use crate::common::spelling::{closest, skeleton};
use crate::common::wording::shortened;
use crate::library::TOPICS;

/// A longer list would not fit on a screen.
const MOST_FOUND: usize = 12;
/// No name is longer, nor any sensible search.
const LONGEST_SEARCH: usize = 100;

fn names() -> impl Iterator<Item = &'static str> {
    let of_entries = Entry::all().flat_map(|entry| [entry.name].into_iter().chain(entry.aliases));
    TOPICS.iter().map(|topic| topic.name).chain(of_entries)
}

/// The name that differs from `word` at most in capitals, accents and underscores.
pub fn same_name(word: &str) -> Option<&'static str> {
    let letters = skeleton(&shortened(word, LONGEST_SEARCH));
    let is_alike = |name: &&str| !letters.is_empty() && skeleton(name) == letters;
    names().find(|name| *name == word).or_else(|| names().find(is_alike))
}

/// A list of the entries that mention all the words, or else an error with a suggestion.
pub fn page(typed: &str, width: usize) -> Result<String> {
    let typed = shortened(typed, LONGEST_SEARCH);
    let meant = closest(&typed, names()).map(|meant| {
        let quote = if crate::common::notation::is_plain_name(meant) { "" } else { "\"" };
        msg!("Did you mean `{meant}`?", meant = format!("help {quote}{meant}{quote}"))
    });
    let found = entries_about(&typed);
    if found.is_empty() {
        let problem = problem!("There is no help about \"{typed}\".", typed);
        return Err(match meant {
            Some(meant) => problem.hint(meant),
            // The interpreter knows what other languages call things, and adds that.
            None => problem.hint(msg!("`help` alone lists the topics.")).of_unknown_name(&typed),
        });
    }
    let heading = msg!("Nothing is called \"{typed}\", but these mention it:", typed).for_output();
    let name = found[0].name;
    let advice = meant.unwrap_or_else(|| msg!("`help {name}` tells more about the first.", name));
    Ok(format!("{heading}\n\n{}\n{}\n", pages::summaries(&found, width), advice.for_output()))
}

/// Those with the words in their name come first, then in their summary, then anywhere.
fn entries_about(typed: &str) -> Vec<Entry> {
    let wanted = words_of(typed);
    let mentions = |text: &str| {
        let words = words_of(text);
        !wanted.is_empty()
            && wanted.iter().all(|wanted| words.iter().any(|word| word.starts_with(wanted)))
    };
    let mut found: Vec<(usize, Entry)> = Entry::all()
        .filter_map(|entry| {
            let prose = entry.docs.split("```").next().unwrap_or_default();
            let closeness = [entry.name, &entry.summary(), prose].into_iter().position(mentions)?;
            Some((closeness, entry))
        })
        .collect();
    found.sort_by_key(|(closeness, _)| *closeness);
    found.into_iter().take(MOST_FOUND).map(|(_, entry)| entry).collect()
}

fn words_of(text: &str) -> Vec<String> {
    // The help is in British English.
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| skeleton(word).replace("colour", "color")).collect()
}
