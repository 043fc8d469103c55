//! The line of an unknown name. Its tokens are counted in steps from the name.

use std::ops::Range;

use crate::common::Source;
use crate::common::spelling::closest;
use crate::library;
use crate::syntax::ast::{Call, CallStyle, Name};
use crate::syntax::{self, Token, TokenKind};

pub struct Line<'a> {
    pub name: &'a str,
    pub call: Option<&'a Call>,
    pub source: &'a Source,
    /// The names that the program has made, nearest first.
    pub own: &'a [&'a str],
    /// The tokens of the line up to the name, and from the name on, without a comment.
    before: Vec<Token>,
    rest: Vec<Token>,
}

impl<'a> Line<'a> {
    pub fn around(
        name: &'a Name,
        call: Option<&'a Call>,
        source: &'a Source,
        own: &'a [&'a str],
    ) -> Self {
        let line = source.line_bytes(source.line_of(name.span.start));
        // A text of several lines may have begun further up.
        let mut before = syntax::tokens(&source.text);
        before.retain(|Token { kind, bytes }| {
            let is_here = bytes.start < line.end && bytes.end >= line.start;
            is_here && !matches!(kind, TokenKind::Comment | TokenKind::LineBreak)
        });
        let rest =
            before.split_off(before.partition_point(|it| it.bytes.end <= name.span.start as usize));
        Self { name: &name.text, call, source, own, before, rest }
    }

    /// The token so many steps after the name, or before it.
    fn token(&self, steps: isize) -> Option<&Token> {
        match usize::try_from(steps) {
            Ok(ahead) => self.rest.get(ahead),
            Err(_) => self.before.get(self.before.len().checked_add_signed(steps)?),
        }
    }

    pub fn word(&self, steps: isize) -> &'a str {
        self.token(steps).map_or("", |token| &self.source.text[token.bytes.clone()])
    }

    pub fn is(&self, steps: isize, kind: TokenKind) -> bool {
        self.token(steps).is_some_and(|token| token.kind == kind)
    }

    pub fn bytes(&self, steps: Range<isize>) -> Option<Range<usize>> {
        Some(self.token(steps.start)?.bytes.start..self.token(steps.end - 1)?.bytes.end)
    }

    /// The line with some tokens replaced, if it parses so.
    pub fn with(&self, steps: Range<isize>, text: &str) -> Option<String> {
        syntax::repaired_line(self.source, self.bytes(steps)?, text)
    }

    pub fn begins_statement(&self) -> bool {
        matches!(self.word(-1), "" | ";") || self.word(-1) == "{" && !self.is(-2, TokenKind::Text)
    }

    pub fn is_known(&self, name: &str) -> bool {
        self.own.contains(&name) || library::find(name).is_some()
    }

    /// From the first token of the line to its last.
    pub fn steps(&self) -> Range<isize> {
        -(self.before.len() as isize)..self.rest.len() as isize
    }

    pub fn is_command(&self) -> bool {
        self.call.is_some_and(|call| call.style == CallStyle::Command)
    }

    /// Whether it stands where a function does: in a call, alone, or as in `by: len`.
    pub fn is_function(&self) -> bool {
        let is_alone = self.begins_statement() && matches!(self.word(1), "" | ";" | "}");
        self.call.is_some() || is_alone || [self.word(-2), self.word(-1)] == ["by", ":"]
    }

    pub fn is_updated(&self) -> bool {
        self.word(1).len() > 1 && self.word(1).ends_with('=') && self.begins_statement()
    }

    pub fn is_capitalised(&self) -> bool {
        self.name.starts_with(char::is_uppercase) && self.name.chars().count() > 1
    }

    /// The program's own name that this one seems to misspell.
    pub fn nearest_own(&self) -> Option<&'a str> {
        closest(self.name, self.own.iter().copied())
    }
}
