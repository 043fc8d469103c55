//! Regular expressions, and what takes the place of their matches.

use std::cell::{OnceCell, RefCell};
use std::hash::Hasher;
use std::rc::Rc;

use regex::{Captures, Regex, RegexBuilder};

use super::append;
use crate::common::{Noun, Result, Watch};
use crate::runtime::builtin::{FromValue, Wanted};
use crate::runtime::{Object, Value};

/// Making a pattern takes far longer than using it, and people write `regex(…)` inside loops.
const MOST_REMEMBERED: usize = 16;
/// The memory for a compiled pattern. `\w{100}` takes about half of it.
const MOST_BYTES: usize = 10 << 20;
/// A search needs about the pattern's memory again for each group.
const MOST_SEARCH_BYTES: usize = 64 << 20;

thread_local!(static RECENT: RefCell<Vec<Pattern>> = const { RefCell::new(Vec::new()) });

#[derive(Clone)]
pub struct Pattern(Rc<Compiled>);

struct Compiled {
    anywhere: Regex,
    whole: OnceCell<Regex>,
}

impl Pattern {
    pub fn new(typed: &str) -> std::result::Result<Self, regex::Error> {
        RECENT.with_borrow_mut(|recent| {
            if let Some(known) = recent.iter().find(|it| it.regex().as_str() == typed) {
                return Ok(known.clone());
            }
            let pattern =
                Self(Rc::new(Compiled { anywhere: compile(typed)?, whole: OnceCell::new() }));
            recent.truncate(MOST_REMEMBERED - 1);
            recent.insert(0, pattern.clone());
            Ok(pattern)
        })
    }

    pub fn regex(&self) -> &Regex {
        &self.0.anywhere
    }

    pub fn matches_whole(&self, text: &str) -> Result<bool> {
        if self.0.whole.get().is_none() {
            // The line break ends a comment, and `(?x)` keeps it from being looked for.
            let whole = compile(&format!("\\A(?:{}(?x)\n)\\z", self.regex()));
            let _ = self.0.whole.set(whole.map_err(|_| super::bad_pattern::too_big())?);
        }
        Ok(self.0.whole.get().is_some_and(|whole| whole.is_match(text)))
    }

    pub fn replace(&self, text: &str, new: &str, watch: &Watch) -> Result<String> {
        let (pieces, mut replaced, mut done) = (self.pieces_of(new)?, String::new(), 0);
        for found in self.regex().captures_iter(text) {
            append(&mut replaced, &text[done..found.get_match().start()], watch)?;
            for (plain, group) in &pieces {
                let captured = group.and_then(|group| found.get(group));
                append(&mut replaced, plain, watch)?;
                append(&mut replaced, captured.map_or("", |it| it.as_str()), watch)?;
            }
            done = found.get_match().end();
        }
        append(&mut replaced, &text[done..], watch).map(|()| replaced)
    }

    /// A replacement as plain texts, each with the group after it. The crate's own way would turn
    /// `$1st`, or a group that is not there, into nothing without a word.
    fn pieces_of<'a>(&self, new: &'a str) -> Result<Vec<(&'a str, Option<usize>)>> {
        let marks = Self::new(r"\$\$|\$([0-9]+|\pL\w*)|\$\{(\w+)\}|\\([1-9])");
        let (mut pieces, mut done) = (Vec::new(), 0);
        for mark in marks.expect("it is a right pattern").regex().captures_iter(new) {
            let (whole, name) = (mark.get_match(), mark.iter().skip(1).flatten().next());
            let Some(name) = name.map(|name| name.as_str()) else {
                pieces.push((&new[done..=whole.start()], None));
                done = whole.end();
                continue;
            };
            let problem = match (self.group(name), whole.as_str().starts_with('\\')) {
                (None, true) => continue,
                (Some(group), false) => {
                    pieces.push((&new[done..whole.start()], Some(group)));
                    done = whole.end();
                    continue;
                }
                (Some(_), true) => problem!("In the new text, a group is `${name}`, not `\\{name}`.", name),
                (None, false) => problem!("The pattern has no group for `{mark}`.", mark = whole.as_str())
                    .hint(msg!("Groups are the parts in round brackets, and `$1` is the first. For a dollar sign, write `$$`.")),
            };
            return Err(problem.about("new"));
        }
        pieces.push((&new[done..], None));
        Ok(pieces)
    }

    fn group(&self, name: &str) -> Option<usize> {
        let numbered = name.parse().ok().filter(|&number| number < self.regex().captures_len());
        numbered.or_else(|| self.regex().capture_names().position(|it| it == Some(name)))
    }
}

fn compile(typed: &str) -> std::result::Result<Regex, regex::Error> {
    let most = MOST_BYTES.min(MOST_SEARCH_BYTES / typed.matches('(').count().max(1));
    // The crate applies its limit only after it has read the whole pattern.
    if typed.len() > MOST_BYTES / 100 {
        return Err(regex::Error::CompiledTooBig(most));
    }
    RegexBuilder::new(typed).size_limit(most).build()
}

/// The text of a match, or the list of its groups if the pattern has any.
pub fn value_of(found: &Captures) -> Value {
    let groups =
        found.iter().skip(1).map(|group| group.map_or(Value::Nothing, |it| it.as_str().into()));
    if found.len() == 1 { found[0].into() } else { groups.collect() }
}

impl Object for Pattern {
    fn kind(&self) -> &'static str {
        "pattern"
    }

    fn noun(&self) -> Noun {
        noun!("pattern")
    }

    fn brief(&self) -> String {
        match self.regex().as_str() {
            typed if typed.contains(['\'', '\n']) => format!("regex({:?})", Value::from(typed)),
            typed => format!("regex('{typed}')"),
        }
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object::<Self>().is_some_and(|it| it.regex().as_str() == self.regex().as_str())
    }

    fn hash(&self, hasher: &mut dyn Hasher) {
        hasher.write(self.regex().as_str().as_bytes());
    }

    fn occurs_in(&self, text: &str) -> Option<bool> {
        Some(self.regex().is_match(text))
    }
}

impl Wanted for Pattern {
    const WANTED: Noun = noun!("a pattern from `regex(…)`");
}

/// What is looked for in a text.
pub enum Sought<'a> {
    Text(&'a str),
    Pattern(&'a Pattern),
}

impl<'a> FromValue<'a> for Sought<'a> {
    const WANTED: Noun = noun!("text or a pattern");

    fn from_value(value: &'a Value) -> Option<Self> {
        value.as_text().map(Self::Text).or_else(|| value.as_object().map(Self::Pattern))
    }
}
