//! Reading on after a mistake. What cannot be read is cut from a copy of the text, which is then
//! parsed again, so that every mistake is explained as if it were the first.

use std::collections::HashSet;
use std::ops::Range;

use super::ast::{Block, Statement};
use super::mistakes::{self, Cut};
use super::{Parsed, parser};
use crate::common::{Problem, Source, Span};

#[cfg(test)]
mod tests;

/// Explaining a mistake reads the whole text, and nobody reads more messages than this.
pub const MOST_EXPLAINED: usize = 30;

/// `read` are the statements before the first mistake.
pub fn recover(
    source: &Source,
    mut read: Vec<Statement>,
    is_variable: &dyn Fn(&str) -> bool,
) -> Parsed {
    let origins = (0..=source.text.len() as u32).collect();
    let mut draft = Draft { source, text: source.text.clone(), origins, unread: Vec::new() };
    let mut problems: Vec<Problem> = Vec::new();
    // A second mistake in a line is as likely to be an echo of the first.
    let mut marked_lines = HashSet::new();
    let mut rounds = 0..(4_000_000 / (source.text.len() + 1)).clamp(1, MOST_EXPLAINED);
    // The last is read again, as what follows may turn out to belong to it.
    let mut kept = read.pop().map_or(0, |last| last.span.start as usize);
    // The text before this is made of whole statements.
    let mut sound = kept;
    let unexplained = loop {
        let Some(fault) = parser::first_fault(&draft.text, sound..draft.text.len()) else {
            sound = draft.text.len();
            break None;
        };
        sound = fault.context;
        if rounds.next().is_none() {
            break Some(draft.origin(fault.at));
        }
        let (problem, cuts) = mistakes::explain_and_cut(source.id, &draft.text, fault, is_variable);
        let problem = problem.moved(|span| draft.origin(span.bytes()));
        if marked_lines.insert(problem.span.map(|span| source.line_of(span.start))) {
            problems.push(problem);
        }
        for cut in cuts.into_iter().rev() {
            sound = if cut.bytes.start < sound { 0 } else { sound };
            kept = kept.min(sound);
            draft.make(cut);
        }
    };
    if let [_first, others @ ..] = &mut problems[..] {
        others.sort_by_key(|problem| problem.span.map(|span| span.start));
    }
    problems.extend(unexplained.map(|span| {
        problem!("There are more mistakes from here on. Mend those above to see them.").at(span)
    }));
    read.retain(|statement| (statement.span.start as usize) < kept);
    let tree = draft.tree(read, kept, sound);
    draft.unread.sort_by_key(|span| span.start);
    Parsed { tree, problems, unread: draft.unread }
}

struct Draft<'a> {
    source: &'a Source,
    text: String,
    /// For each byte of the text and for its end, the place in the source.
    origins: Vec<u32>,
    unread: Vec<Span>,
}

impl Draft<'_> {
    fn origin(&self, bytes: Range<usize>) -> Span {
        let (start, end) = (self.origins[bytes.start], self.origins[bytes.end]);
        Span { source: self.source.id, start, end }
    }

    fn skip(&mut self, bytes: Range<usize>) {
        self.unread.extend(Some(self.origin(bytes)).filter(|span| span.start < span.end));
    }

    fn make(&mut self, Cut { bytes, stand_in }: Cut) {
        self.skip(bytes.clone());
        let origin = self.origins[bytes.start];
        self.origins.splice(bytes.clone(), std::iter::repeat_n(origin, stand_in.len()));
        self.text.replace_range(bytes, &stand_in);
    }

    /// Adds the `statements` from `start` on. Past `sound` there are still mistakes, so there each
    /// unindented line is tried by itself, with the lines that hang from it.
    fn tree(&mut self, mut statements: Vec<Statement>, mut start: usize, sound: usize) -> Block {
        let begins = |it: char| it.is_alphabetic() || it == '_';
        let lines = self.text[sound..].match_indices('\n').map(|(at, _)| sound + at + 1);
        let starts = lines.filter(|&at| {
            self.text[at..].starts_with(begins) && !self.text[at..].starts_with("else ")
        });
        let ends: Vec<_> = [sound].into_iter().chain(starts).chain([self.text.len()]).collect();
        for end in ends {
            match parser::parse_copy(self.source, &self.text[..end], &self.origins, start) {
                Ok(part) => statements.extend(part),
                Err(_) => self.skip(start..end),
            }
            start = end;
        }
        Block { statements, span: Span::new(self.source.id, 0..self.source.text.len()) }
    }
}
