//! Finding entries by whatever a person types, for `help` and for the web page.

use std::sync::LazyLock;

use super::entry::Entry;
use super::glossaries::{CZECH_AND_SLOVAK, OTHER_LANGUAGES};
use crate::common::spelling::{closest, skeleton};
use crate::common::wording::shortened;
use crate::library::TOPICS;

/// No name is longer, nor any sensible search.
pub const LONGEST_SEARCH: usize = 100;

/// What a word is worth in an entry's names, search words, summary, and topic or further text.
const WEIGHTS: [f64; 4] = [5.0, 3.0, 2.0, 1.0];
/// What each word adds, if the search holds the whole of a name or a phrase.
const WHOLE_PHRASE: f64 = 4.0;

/// An entry, as the search sees it.
struct Card {
    name: &'static str,
    /// Its names, and then its search words.
    phrases: Vec<Phrase>,
    /// In the order of [`WEIGHTS`].
    fields: [Vec<String>; 4],
}

struct Phrase {
    text: &'static str,
    letters: String,
    stems: Vec<String>,
}

static CARDS: LazyLock<Vec<Card>> = LazyLock::new(|| {
    let cards = TOPICS.iter().flat_map(|it| it.entries().map(|entry| Card::of(&entry, it.name)));
    cards.collect()
});

impl Card {
    fn of(entry: &Entry, topic: &str) -> Self {
        let names = Vec::from_iter([entry.name].into_iter().chain(entry.aliases.iter().copied()));
        let foreign = OTHER_LANGUAGES.iter().chain(CZECH_AND_SLOVAK);
        let foreign = foreign.filter(|it| it.0 == entry.name).flat_map(|it| it.1.split(' '));
        let others = Vec::from_iter(search_words(entry.name).chain(foreign));
        let prose = [topic, entry.docs.split("```").next().unwrap_or_default()].join(" ");
        let fields = [names.join(" "), others.join(" "), entry.summary(), prose];
        Self {
            name: entry.name,
            phrases: names.into_iter().chain(others).map(Phrase::of).collect(),
            fields: fields.map(|text| stems(&text)),
        }
    }

    /// A word that is still being typed counts for half.
    fn worth_of(&self, stem: &str) -> f64 {
        let worth = |(words, weight): (&Vec<String>, f64)| match stem {
            _ if words.iter().any(|word| word == stem) => weight,
            _ if words.iter().any(|word| word.starts_with(stem)) => weight / 2.0,
            _ => 0.0,
        };
        self.fields.iter().zip(WEIGHTS).map(worth).fold(0.0, f64::max)
    }

    /// The words of its longest phrase that is wholly in `wanted`. Out of order, they count half.
    fn longest_phrase_in(&self, wanted: &[String]) -> f64 {
        let size = |Phrase { stems, .. }: &Phrase| {
            let mut rest = wanted.iter();
            match stems.len() as f64 {
                size if stems.iter().all(|stem| rest.any(|it| it == stem)) => size,
                size if stems.iter().all(|stem| wanted.contains(stem)) => size / 2.0,
                _ => 0.0,
            }
        };
        self.phrases.iter().map(size).fold(0.0, f64::max)
    }
}

impl Phrase {
    fn of(text: &'static str) -> Self {
        Self { text, letters: skeleton(text), stems: stems(text) }
    }
}

fn search_words(name: &str) -> impl Iterator<Item = &'static str> {
    let lines = include_str!("search_words.txt").lines();
    lines
        .filter_map(move |it| it.strip_prefix(name)?.strip_prefix(": "))
        .flat_map(|it| it.split(", "))
}

/// The words that tell something, without their accents and English endings.
fn stems(text: &str) -> Vec<String> {
    static IDLE: LazyLock<Vec<&str>> =
        LazyLock::new(|| search_words("-").flat_map(|line| line.split(' ')).collect());
    let stem = |word: String| {
        let word = word.replace("colour", "color").replace("string", "text");
        let mut stems = ["ing", "es", "s", "e"].into_iter().filter_map(|it| word.strip_suffix(it));
        stems.find(|stem| stem.len() > 2).unwrap_or(&word).to_owned()
    };
    let words =
        text.split(|it: char| it.is_whitespace() || it.is_ascii_punctuation()).map(skeleton);
    words.filter(|word| !word.is_empty() && !IDLE.contains(&word.as_str())).map(stem).collect()
}

/// A word that no entry has is taken for a misspelt name or search word.
fn corrected(stem: String) -> String {
    if CARDS.iter().any(|card| card.worth_of(&stem) > 0.0) {
        return stem;
    }
    let known = (0..2).flat_map(|field| CARDS.iter().flat_map(move |card| &card.fields[field]));
    closest(&stem, known.map(String::as_str)).map_or(stem.clone(), str::to_owned)
}

/// The names of the entries that fit, the best first.
pub fn search(typed: &str) -> Vec<&'static str> {
    let typed = shortened(typed.trim().trim_end_matches("()"), LONGEST_SEARCH);
    let (letters, name) = (skeleton(&typed), same_name(&typed));
    let wanted = Vec::from_iter(stems(&typed).into_iter().map(corrected));
    // A word that few entries have says more about what is wanted.
    let rarity = |stem: &String| {
        let holders = CARDS.iter().filter(|card| card.worth_of(stem) > 0.0).count();
        (1.0 + CARDS.len() as f64 / holders.max(1) as f64).ln()
    };
    let rarities = Vec::from_iter(wanted.iter().map(rarity));
    let mean_rarity = rarities.iter().sum::<f64>() / wanted.len().max(1) as f64;
    let rank = |card: &Card| {
        let is_named = card.phrases.iter().any(|it| Some(it.text) == name);
        let is_exact = !letters.is_empty() && card.phrases.iter().any(|it| it.letters == letters);
        let worths = Vec::from_iter(wanted.iter().map(|stem| card.worth_of(stem)));
        let whole = card.longest_phrase_in(&wanted);
        let has_all = !worths.is_empty() && !worths.contains(&0.0);
        let score = worths.iter().zip(&rarities).map(|(worth, rarity)| worth * rarity).sum::<f64>()
            + WHOLE_PHRASE * whole * mean_rarity;
        let order = (Some(card.name) == name, is_named, is_exact, score.to_bits());
        (is_named || is_exact || has_all || whole > 0.0).then_some((order, card.name))
    };
    let mut found = Vec::from_iter(CARDS.iter().filter_map(rank));
    found.sort_by_key(|&(order, _)| std::cmp::Reverse(order));
    found.into_iter().map(|(_, name)| name).collect()
}

/// Of the topics and the entries, with their aliases.
pub fn names() -> impl Iterator<Item = &'static str> {
    let of_entries = Entry::all().flat_map(|entry| [entry.name].into_iter().chain(entry.aliases));
    TOPICS.iter().map(|topic| topic.name).chain(of_entries)
}

/// The name that differs from `word` at most in capitals, accents and underscores.
pub fn same_name(word: &str) -> Option<&'static str> {
    let letters = skeleton(&shortened(word, LONGEST_SEARCH));
    let is_alike = |name: &&str| !letters.is_empty() && skeleton(name) == letters;
    names().find(|name| *name == word).or_else(|| names().find(is_alike))
}

#[test]
fn search_words_belong_to_entries() {
    let lines = include_str!("search_words.txt").lines().filter(|it| !it.starts_with(['#', '-']));
    for (name, _) in lines.filter_map(|line| line.split_once(": ")) {
        assert!(CARDS.iter().any(|card| card.name == name), "{name}");
    }
}
