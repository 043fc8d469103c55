//! Trying a fix before it is offered.

use std::ops::Range;

use super::diagnose;
use super::scene::Scene;
use crate::common::wording::shortened;
use crate::common::{Edit, Fix, Message, Problem, Source, SourceId, Span};
use crate::syntax::parser::first_fault;
use crate::syntax::scanner::{Token, TokenKind, closer_of, partners, scan};

/// A fix that works, with the text that it makes.
pub struct Repair {
    fix: Fix,
    text: String,
    /// The repaired line, and the first place in it that changed.
    line: Range<usize>,
    changed: usize,
}

impl Repair {
    pub fn hint(&self) -> Message {
        let code = self.shown();
        self.fix
            .advice
            .as_ref()
            .map_or_else(|| msg!("Write `{code}`", code), |advice| advice(&code))
    }

    /// The one change that turns the original into the repaired text.
    pub fn edit(&self, original: &str, source: SourceId) -> Edit {
        let (old, new) = (&original[self.changed..], &self.text[self.changed..]);
        let same = old.chars().rev().zip(new.chars().rev()).take_while(|(old, new)| old == new);
        let kept: usize = same.map(|(letter, _)| letter.len_utf8()).sum();
        let span = Span::new(source, self.changed..original.len() - kept);
        Edit { span, text: new[..new.len() - kept].to_owned() }
    }

    fn shown(&self) -> String {
        /// Of a longer line, only the part around the change is shown.
        const MOST_SHOWN: usize = 100;
        let line = &self.text[self.line.clone()];
        let comment = scan(line).pop().filter(|last| {
            last.kind == TokenKind::Comment && self.line.start + last.bytes.start > self.changed
        });
        let code = comment.map_or(line, |comment| &line[..comment.bytes.start]);
        let before = self.text[self.line.start..self.changed].chars().count();
        let shown = if code.trim().chars().count() > MOST_SHOWN && before > MOST_SHOWN / 2 {
            std::iter::once('…').chain(code.chars().skip(before - MOST_SHOWN / 2)).collect()
        } else {
            code.to_owned()
        };
        shortened(shown.trim(), MOST_SHOWN)
    }

    /// Whether the repair adds a `{` for which the text has no `}`.
    pub fn leaves_block_open(&self, original: &str) -> bool {
        let surplus = |text: &str| -> isize {
            let count = |token: Token| match &text[token.bytes] {
                "{" => 1,
                "}" => -1,
                _ => 0,
            };
            scan(text).into_iter().map(count).sum()
        };
        surplus(&self.text) > surplus(original).max(0)
    }
}

/// The line with these bytes replaced, if the source still parses with it.
pub fn repaired_line(source: &Source, bytes: Range<usize>, replacement: &str) -> Option<String> {
    checked(source, &Fix::replace(bytes, replacement)).map(|repair| repair.shown())
}

/// Puts the fixes with which the source still parses first among a problem's hints and edits.
pub fn offering(mut problem: Problem, source: &Source, fixes: &[Fix]) -> Problem {
    let repairs = Vec::from_iter(fixes.iter().filter_map(|fix| checked(source, fix)));
    problem.hints.splice(..0, repairs.iter().map(Repair::hint));
    problem.fixes.splice(..0, repairs.iter().map(|repair| repair.edit(&source.text, source.id)));
    problem
}

fn checked(source: &Source, fix: &Fix) -> Option<Repair> {
    let repair = apply(&source.text, fix)?;
    let starts = source.statement_starts.get().map_or(&[][..], Vec::as_slice);
    // The changed statement may join the one before it.
    let previous = starts.partition_point(|&it| it as usize <= repair.changed).checked_sub(2);
    let start = previous.map_or(0, |it| starts[it] as usize);
    first_fault(&repair.text, start..repair.line.end).is_none().then_some(repair)
}

pub struct Workshop<'a> {
    /// Knows the variables of earlier sources.
    pub is_variable: &'a dyn Fn(&str) -> bool,
    /// Where parsing starts.
    context: usize,
    attempts_left: usize,
    /// While a line with several mistakes is being repaired, where it starts.
    line_in_hand: Option<usize>,
}

impl<'a> Workshop<'a> {
    pub fn new(text: &str, context: usize, is_variable: &'a dyn Fn(&str) -> bool) -> Self {
        // Each attempt reads the text again, so a huge script gets few.
        let attempts_left = (4_000_000 / (text.len() + 1)).clamp(1, 40);
        Self { is_variable, context, attempts_left, line_in_hand: None }
    }

    /// The fixes that work. Of those without advice of their own, only the first counts.
    pub fn try_fixes(&mut self, text: &str, problem: &Problem) -> Vec<Repair> {
        let wanted = if self.line_in_hand.is_some() { 1 } else { 2 };
        let mut repairs: Vec<Repair> = Vec::new();
        for fix in &problem.untried {
            let is_needless =
                fix.advice.is_none() && repairs.iter().any(|it| it.fix.advice.is_none());
            if repairs.len() < wanted && !is_needless {
                repairs.extend(self.try_fix(text, fix, problem.is_alone));
            }
        }
        repairs.dedup_by(|second, first| second.text == first.text);
        repairs
    }

    fn try_fix(&mut self, text: &str, fix: &Fix, is_alone: bool) -> Option<Repair> {
        let repair = apply(text, fix)?;
        if self.line_in_hand.is_some_and(|line| line != repair.line.start) {
            return None;
        }
        self.attempts_left = self.attempts_left.checked_sub(1)?;
        let context = self.context.min(repair.changed);
        let Some(fault) = first_fault(&repair.text, context..repair.line.end) else {
            return Some(repair);
        };
        if fault.at.start >= repair.line.end && parses_so_far(&repair, context) {
            return Some(repair);
        } else if is_alone {
            return None;
        }
        // The line holds another mistake. The advice is good if that one can be repaired too.
        let outer = self.line_in_hand.replace(repair.line.start);
        let (_, further) =
            diagnose(&Scene::new(&repair.text, &fault, self.is_variable), fault, self);
        self.line_in_hand = outer;
        let further = further.into_iter().next()?;
        let changed = repair.changed.min(further.changed);
        Some(Repair { fix: repair.fix, changed, ..further })
    }
}

/// The text with a fix made, if the fix stays within one line.
fn apply(text: &str, fix: &Fix) -> Option<Repair> {
    let mut edits: Vec<_> = fix.edits.iter().collect();
    edits.sort_by_key(|(bytes, _)| bytes.start);
    let changed = edits.first()?.0.start;
    let (mut repaired, mut done) = (String::new(), 0);
    for (bytes, replacement) in edits {
        repaired += text.get(done..bytes.start)?;
        repaired += replacement;
        done = bytes.end;
    }
    if text.get(changed..done)?.contains('\n') {
        return None;
    }
    repaired += &text[done..];
    let start = text[..changed].rfind('\n').map_or(0, |at| at + 1);
    let end = repaired[changed..].find('\n').map_or(repaired.len(), |at| changed + at);
    Some(Repair { fix: fix.clone(), text: repaired, line: start..end, changed })
}

/// Whether the text parses if it stops after the repaired line and closes what is open there.
/// The line itself may leave open only a new block, or a bracket that is closed later.
fn parses_so_far(repair: &Repair, context: usize) -> bool {
    let text = &repair.text[context..];
    let line = repair.line.start.saturating_sub(context)..repair.line.end - context;
    let mut tokens = scan(text);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let partners = partners(text, &tokens);
    let count = tokens.partition_point(|token| token.bytes.start < line.end);
    let mut closed = format!("{}\n", &text[..line.end]);
    for (index, token) in tokens[..count].iter().enumerate().rev() {
        let opener = &text[token.bytes.clone()];
        if token.kind != TokenKind::Open || partners[index].is_some_and(|closer| closer < count) {
            continue;
        }
        let new_block = opener == "{" && index + 1 == count;
        if partners[index].is_none() && line.contains(&token.bytes.start) && !new_block {
            return false;
        }
        closed += closer_of(opener);
    }
    first_fault(&closed, 0..closed.len()).is_none()
}
