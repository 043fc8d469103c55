//! Finding entries by whatever a person types, for `help` and for the web page.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexSet;

use super::entry::{Entry, parts_with};
use super::glossaries::{CZECH_AND_SLOVAK, OTHER_LANGUAGES};
use crate::common::Language;
use crate::common::spelling::{closest, skeleton};
use crate::common::wording::shortened;
use crate::library::TOPICS;

/// No name is longer, nor any sensible search.
pub const LONGEST_SEARCH: usize = 100;

/// The names of two lines among the search words.
const IDLE: &str = "-";
const ENDINGS: &str = "~";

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
    text: String,
    letters: String,
    stems: Vec<String>,
}

/// All the entries, in English and in one language.
struct Index {
    language: Language,
    /// The words that tell nothing.
    idle: Vec<String>,
    endings: Vec<String>,
    cards: Vec<Card>,
}

impl Card {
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

/// The line of search words for a name, as translators get it.
fn line(name: &str) -> String {
    let lines = include_str!("search_words.txt").lines();
    let phrases = lines.filter_map(|it| it.strip_prefix(name)?.strip_prefix(": "));
    format!("{name}: {}", Vec::from_iter(phrases).join(", ")).trim_end().to_owned()
}

#[cfg(test)]
pub fn lines() -> impl Iterator<Item = String> {
    [IDLE, ENDINGS].into_iter().chain(Entry::all().map(|entry| entry.name)).map(line)
}

/// In a language, and then in English.
fn search_words(name: &str, language: Language) -> Vec<String> {
    let english = line(name);
    let lines = [language.translation(Some("search"), &english, None), Cow::from(&english)];
    let phrases = lines.iter().filter_map(|it| it.split_once(": ")).flat_map(|it| it.1.split(", "));
    Vec::from_iter(phrases.map(str::to_owned).collect::<IndexSet<_>>())
}

impl Index {
    fn of(language: Language) -> Rc<Self> {
        thread_local! {
            static MADE: RefCell<Vec<Rc<Index>>> = const { RefCell::new(Vec::new()) };
        }
        MADE.with_borrow_mut(|made| {
            let known = made.iter().find(|it| it.language == language).cloned();
            known.unwrap_or_else(|| made.push_mut(Rc::new(Self::new(language))).clone())
        })
    }

    fn new(language: Language) -> Self {
        let words = |name| {
            let phrases = search_words(name, language);
            Vec::from_iter(phrases.iter().flat_map(|it| it.split(' ')).map(skeleton))
        };
        let empty =
            Self { language, idle: words(IDLE), endings: words(ENDINGS), cards: Vec::new() };
        let cards =
            TOPICS.iter().flat_map(|it| it.entries().map(|entry| empty.card(&entry, it.name)));
        Self { cards: cards.collect(), ..empty }
    }

    fn card(&self, entry: &Entry, topic: &str) -> Card {
        let names =
            Vec::from_iter([entry.name].iter().chain(&entry.aliases).map(|it| it.to_string()));
        let foreign = OTHER_LANGUAGES.iter().chain(CZECH_AND_SLOVAK);
        let foreign = foreign.filter(|it| it.0 == entry.name).flat_map(|it| it.1.split(' '));
        let mut others = search_words(entry.name, self.language);
        others.extend(foreign.map(str::to_owned));
        let mut prose = topic.to_owned();
        parts_with(entry.docs.split("```").next().unwrap_or_default(), &mut |english| {
            prose.extend([" ", &self.language.text(english)]);
            String::new()
        });
        let fields = [names.join(" "), others.join(" "), entry.summary_in(self.language), prose];
        let phrase =
            |text: String| Phrase { letters: skeleton(&text), stems: self.stems(&text), text };
        Card {
            name: entry.name,
            phrases: names.into_iter().chain(others).map(phrase).collect(),
            fields: fields.map(|text| self.stems(&text)),
        }
    }

    /// The words that tell something, without their accents and endings.
    fn stems(&self, text: &str) -> Vec<String> {
        let stem = |word: String| {
            let word = word.replace("colour", "color").replace("string", "text");
            let mut stems = self.endings.iter().filter_map(|it| word.strip_suffix(it));
            stems.find(|stem| stem.len() > 2).unwrap_or(&word).to_owned()
        };
        let words =
            text.split(|it: char| it.is_whitespace() || it.is_ascii_punctuation()).map(skeleton);
        words.filter(|word| !word.is_empty() && !self.idle.contains(word)).map(stem).collect()
    }

    /// A word that no entry has is taken for a misspelt name or search word.
    fn corrected(&self, stem: String) -> String {
        if self.cards.iter().any(|card| card.worth_of(&stem) > 0.0) {
            return stem;
        }
        let known =
            (0..2).flat_map(|field| self.cards.iter().flat_map(move |it| &it.fields[field]));
        closest(&stem, known.map(String::as_str)).map_or(stem.clone(), str::to_owned)
    }

    fn search(&self, typed: &str) -> Vec<&'static str> {
        let (letters, name) = (skeleton(typed), same_name(typed));
        let wanted = Vec::from_iter(self.stems(typed).into_iter().map(|it| self.corrected(it)));
        // A word that few entries have says more about what is wanted.
        let rarity = |stem: &String| {
            let holders = self.cards.iter().filter(|card| card.worth_of(stem) > 0.0).count();
            (1.0 + self.cards.len() as f64 / holders.max(1) as f64).ln()
        };
        let rarities = Vec::from_iter(wanted.iter().map(rarity));
        let mean_rarity = rarities.iter().sum::<f64>() / wanted.len().max(1) as f64;
        let rank = |card: &Card| {
            let is_named = card.phrases.iter().any(|it| Some(&*it.text) == name);
            let is_exact =
                !letters.is_empty() && card.phrases.iter().any(|it| it.letters == letters);
            let worths = Vec::from_iter(wanted.iter().map(|stem| card.worth_of(stem)));
            let whole = card.longest_phrase_in(&wanted);
            let has_all = !worths.is_empty() && !worths.contains(&0.0);
            let score =
                worths.iter().zip(&rarities).map(|(worth, rarity)| worth * rarity).sum::<f64>()
                    + WHOLE_PHRASE * whole * mean_rarity;
            let order = (Some(card.name) == name, is_named, is_exact, score.to_bits());
            (is_named || is_exact || has_all || whole > 0.0).then_some((order, card.name))
        };
        let mut found = Vec::from_iter(self.cards.iter().filter_map(rank));
        found.sort_by_key(|&(order, _)| std::cmp::Reverse(order));
        found.into_iter().map(|(_, name)| name).collect()
    }
}

/// The names of the entries that fit, the best first. If none does, other languages are tried.
pub fn search(typed: &str) -> Vec<&'static str> {
    let typed = shortened(typed.trim().trim_end_matches("()"), LONGEST_SEARCH);
    let languages = [Language::of_output()].into_iter().chain(Language::all());
    languages.map(|it| Index::of(it).search(&typed)).find(|it| !it.is_empty()).unwrap_or_default()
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
    let lines =
        include_str!("search_words.txt").lines().filter(|it| !it.starts_with(['#', '-', '~']));
    for (name, _) in lines.filter_map(|line| line.split_once(": ")) {
        assert!(Entry::all().any(|entry| entry.name == name), "{name}");
    }
}
