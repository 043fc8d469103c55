//! The tokens around a fault, and the questions that recognisers ask about them.

use std::collections::HashSet;
use std::ops::Range;

use crate::common::{Fix, Message, Problem, SourceId, Span};
use crate::syntax::fault::{Expected, Fault, FaultKind, mistake};
use crate::syntax::scanner::{Token, TokenKind, partners, scan};

/// Empty line breaks before the text, so that looking a few tokens back is always safe.
const MARGIN: usize = 4;

pub const BLOCK_KEYWORDS: [&str; 7] = ["if", "else", "while", "repeat", "for", "function", "task"];

/// Tokens are named by their index. Comments are left out, and every index past the text's end
/// is an empty line break.
pub struct Scene<'a> {
    pub text: &'a str,
    tokens: Vec<Token>,
    partners: Vec<Option<usize>>,
    line_breaks: Vec<usize>,
    /// The names that the text gives values to, and those of its functions and records.
    variables: HashSet<&'a str>,
    functions: HashSet<&'a str>,
    pub expected: Option<Expected>,
    /// The byte of the fault, and the token that it is in or before.
    pub at: usize,
    pub here: usize,
    /// The first token of the statement, or of its `else` branch.
    pub head: usize,
    /// The innermost bracket or block that is open here.
    pub opener: Option<usize>,
}

impl<'a> Scene<'a> {
    pub fn new(text: &'a str, fault: &Fault, is_variable: &dyn Fn(&str) -> bool) -> Self {
        let edge = |at| Token { kind: TokenKind::LineBreak, bytes: at..at };
        let mut tokens = vec![edge(0); MARGIN];
        tokens.extend(scan(text).into_iter().filter(|token| token.kind != TokenKind::Comment));
        let token_at = |at| tokens.partition_point(|token: &Token| token.bytes.end <= at);
        let (here, head) = (token_at(fault.at.start), token_at(fault.statement.unwrap_or(0)));
        tokens.push(edge(text.len()));
        let mut open = Vec::new();
        for (index, token) in tokens[..here].iter().enumerate() {
            match token.kind {
                TokenKind::Open => open.push(index),
                TokenKind::Close => drop(open.pop()),
                _ => {}
            }
        }
        let expected = match fault.kind {
            FaultKind::Stuck(expected) => Some(expected),
            FaultKind::Known(_) => None,
        };
        let partners = partners(text, &tokens);
        let (at, opener) = (fault.at.start, open.pop());
        let line_breaks =
            (0..tokens.len()).filter(|&at| tokens[at].kind == TokenKind::LineBreak).collect();
        let (variables, functions) = Default::default();
        let mut scene = Self {
            text,
            tokens,
            partners,
            line_breaks,
            variables,
            functions,
            expected,
            at,
            here,
            head,
            opener,
        };
        scene.find_definitions(is_variable);
        // The parser stops at a word with a colon as a whole, but it is the colon that is wrong.
        let is_label = scene.is_name(here)
            && scene.is_any(here + 1, &[":", "::"])
            && scene.expects(Expected::Value);
        Self { head: scene.branch_head(), here: here + usize::from(is_label), ..scene }
    }

    fn find_definitions(&mut self, is_variable: &dyn Fn(&str) -> bool) {
        let mut in_heading = false;
        for at in MARGIN..self.last() {
            in_heading |= self.is(at - 2, "function") || self.is(at, "for");
            in_heading &= !self.is_break(at) && !self.is_any(at, &["{", "in"]);
            if self.is_any(at - 1, &["function", "record"]) {
                self.functions.insert(self.word(at));
            } else if in_heading || self.is_any(at + 1, &["=", "=>"]) || is_variable(self.word(at))
            {
                self.variables.insert(self.word(at));
            }
        }
    }

    fn branch_head(&self) -> usize {
        let after_block = self.expects(Expected::Ending) && self.is(self.here - 1, "}");
        if after_block && self.is_any(self.head, &BLOCK_KEYWORDS) {
            return self.here;
        }
        let branches = self.outermost(self.head..self.here);
        match branches.filter(|&at| self.is(at, "else") && self.is(self.before(at), "}")).last() {
            Some(at) => at + usize::from(self.is(at + 1, "if")),
            None => self.head,
        }
    }

    fn token(&self, index: usize) -> &Token {
        &self.tokens[index.min(self.last())]
    }

    /// The line break that stands for the end of the text.
    pub fn last(&self) -> usize {
        self.tokens.len() - 1
    }

    pub fn expects(&self, expected: Expected) -> bool {
        self.expected == Some(expected)
    }

    pub fn kind(&self, index: usize) -> TokenKind {
        self.token(index).kind
    }

    pub fn bytes(&self, index: usize) -> Range<usize> {
        self.token(index).bytes.clone()
    }

    /// For a label, which learns its source together with its [`mistake`].
    pub fn span(&self, index: usize) -> Span {
        Span::new(SourceId::default(), self.bytes(index))
    }

    pub fn start(&self, index: usize) -> usize {
        self.bytes(index).start
    }

    pub fn end(&self, index: usize) -> usize {
        self.bytes(index).end
    }

    pub fn word(&self, index: usize) -> &'a str {
        &self.text[self.bytes(index)]
    }

    pub fn is(&self, index: usize, word: &str) -> bool {
        self.word(index) == word
    }

    pub fn is_any(&self, index: usize, words: &[&str]) -> bool {
        words.contains(&self.word(index))
    }

    pub fn is_name(&self, index: usize) -> bool {
        self.kind(index) == TokenKind::Name
    }

    pub fn is_word(&self, index: usize) -> bool {
        matches!(self.kind(index), TokenKind::Name | TokenKind::Keyword)
    }

    pub fn is_number(&self, index: usize) -> bool {
        self.kind(index) == TokenKind::Number
    }

    pub fn is_break(&self, index: usize) -> bool {
        self.kind(index) == TokenKind::LineBreak
    }

    pub fn is_assignment(&self, index: usize) -> bool {
        self.is_any(index, &["=", "+=", "-=", "*=", "/=", "//=", "%="])
    }

    pub fn compares(&self, index: usize) -> bool {
        self.is_any(index, &["==", "!=", "<", "<=", ">", ">="])
    }

    pub fn calculates(&self, index: usize) -> bool {
        self.divides(index) || self.is_any(index, &["+", "-", "*"])
    }

    /// Whether this sign would take only the first factor of a product that follows it.
    pub fn divides(&self, index: usize) -> bool {
        self.is_any(index, &["/", "//", "%", "^"])
    }

    pub fn partner(&self, index: usize) -> Option<usize> {
        *self.partners.get(index)?
    }

    /// The next closer of this kind that has nothing to close.
    pub fn spare(&self, closer: &str) -> Option<usize> {
        (self.here..self.last()).find(|&at| self.is(at, closer) && self.partner(at).is_none())
    }

    pub fn has_spare(&self, closer: &str) -> bool {
        self.spare(closer).is_some()
    }

    /// The bytes of a run of tokens, which may be empty.
    pub fn extent(&self, tokens: Range<usize>) -> Range<usize> {
        self.start(tokens.start)..self.end(tokens.end - 1).max(self.start(tokens.start))
    }

    pub fn typed(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.extent(tokens)]
    }

    /// The space between a token and the one before it.
    pub fn gap(&self, index: usize) -> Range<usize> {
        self.end(index - 1)..self.start(index)
    }

    pub fn touches_previous(&self, index: usize) -> bool {
        self.gap(index).is_empty() && !self.is_break(index - 1) && !self.is_break(index)
    }

    /// The token before, on this line or an earlier one.
    pub fn before(&self, index: usize) -> usize {
        (MARGIN..index).rfind(|&at| !self.is_break(at)).unwrap_or(MARGIN - 1)
    }

    /// The tokens of a token's line, without the line break.
    pub fn line(&self, index: usize) -> Range<usize> {
        let next = self.line_breaks.partition_point(|&at| at < index.clamp(MARGIN, self.last()));
        self.line_breaks[next - 1] + 1..self.line_breaks[next]
    }

    /// The first token of the next line that has any.
    pub fn next_line(&self, index: usize) -> usize {
        (self.line(index).end..self.last()).find(|&at| !self.is_break(at)).unwrap_or(self.last())
    }

    /// How far the line of a token is indented.
    pub fn indent(&self, index: usize) -> usize {
        let spaces = self.text[self.gap(self.line(index).start)].chars();
        spaces.map(|space| if space == '\t' { 4 } else { 1 }).sum()
    }

    /// The tokens of a run that are not inside brackets which open in it.
    pub fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| Some(self.partner(at).unwrap_or(at).max(at) + 1);
        let closers_too =
            move |at: usize| [at].into_iter().chain(self.partner(at).filter(|&it| it > at));
        std::iter::successors(Some(tokens.start), next)
            .flat_map(closers_too)
            .take_while(move |&at| at < tokens.end)
    }

    /// The first token from `index` on, outside any brackets, that passes `test`. The search also
    /// stops at the end of the statement or of the brackets around it.
    pub fn until(&self, index: usize, test: impl Fn(usize) -> bool) -> usize {
        let closes =
            |at| self.kind(at) == TokenKind::Close && self.partner(at).is_none_or(|it| it < index);
        let stops = |&at: &usize| self.is_break(at) || self.is(at, ";") || closes(at) || test(at);
        self.outermost(index..usize::MAX).find(stops).unwrap_or(index)
    }

    pub fn statement_end(&self, index: usize) -> usize {
        self.until(index, |_| false)
    }

    pub fn find(&self, index: usize, word: &str) -> Option<usize> {
        Some(self.until(index, |at| self.is(at, word))).filter(|&at| self.is(at, word))
    }

    /// The token after an operand such as `xs[0].name`.
    pub fn operand_end(&self, index: usize) -> usize {
        let past = |at: usize| self.partner(at).unwrap_or(at).max(at) + 1;
        let mut at = past(index);
        while self.touches_previous(at) && self.is_any(at, &["(", "[", "."]) {
            at = if self.is(at, ".") { at + 2 } else { past(at) };
        }
        at
    }

    /// The first token of the operand that ends with this one.
    pub fn operand_start(&self, mut at: usize) -> usize {
        loop {
            at = self.partner(at).unwrap_or(at).min(at);
            match self.touches_previous(at) {
                true if self.is(at - 1, ".") => at -= 2,
                true if self.is_any(at, &["(", "["]) && self.ends_value(at - 1) => at -= 1,
                _ => return at,
            }
        }
    }

    /// The open bracket around the fault, unless that is a block.
    pub fn bracket(&self) -> Option<usize> {
        self.opener.filter(|&opener| opener >= self.head)
    }

    /// The first token inside that bracket, or else of the statement.
    pub fn inside(&self) -> usize {
        self.bracket().map_or(self.head, |opener| opener + 1)
    }

    /// The tokens from there to the fault, without those in inner brackets.
    pub fn leading_up(&self) -> impl Iterator<Item = usize> {
        self.outermost(self.inside()..self.here)
    }

    fn is_literal(&self, index: usize) -> bool {
        use TokenKind::{Column, Name, Number, Text};
        matches!(self.kind(index), Name | Number | Text | Column)
            || self.is_any(index, &["true", "false", "nothing"])
    }

    pub fn begins_value(&self, index: usize) -> bool {
        self.is_literal(index) || self.kind(index) == TokenKind::Open
    }

    pub fn ends_value(&self, index: usize) -> bool {
        self.is_literal(index) || self.kind(index) == TokenKind::Close
    }

    /// Whether a name seems to be a variable. Single letters and dice are taken for ones.
    pub fn is_variable(&self, index: usize) -> bool {
        let word = self.word(index);
        let is_die = word.strip_prefix('d').is_some_and(|faces| faces.parse::<u32>().is_ok());
        self.is_name(index)
            && (word.chars().count() == 1 || is_die || self.variables.contains(word))
    }

    pub fn is_function(&self, index: usize) -> bool {
        self.is_name(index) && !self.is_variable(index)
    }

    /// Whether the text itself gives this name a meaning.
    pub fn is_defined(&self, index: usize) -> bool {
        self.is_variable(index) || self.functions.contains(self.word(index))
    }

    pub fn mark(&self, index: usize, message: Message) -> Problem {
        mistake(self.bytes(index), message)
    }

    /// Marks a token, and offers `text` in its place.
    pub fn replacing(&self, index: usize, text: impl Into<String>, message: Message) -> Problem {
        self.mark(index, message).fix(Fix::replace(self.bytes(index), text))
    }

    /// Marks a token, and offers the line without it.
    pub fn dropping(&self, index: usize, message: Message) -> Problem {
        self.mark(index, message).fix(self.without(index..index + 1))
    }

    /// Puts `word` for a token, with a space on each side that has a neighbour against it.
    pub fn respell(&self, index: usize, word: &str) -> Fix {
        let pad = |needed| if needed { " " } else { "" };
        let left = self.touches_previous(index) && self.kind(index - 1) != TokenKind::Open;
        let right = self.touches_previous(index + 1);
        Fix::replace(self.bytes(index), format!("{}{word}{}", pad(left), pad(right)))
    }

    /// Takes out a run of tokens with the space on one side of it.
    pub fn without(&self, tokens: Range<usize>) -> Fix {
        let (first, next) = (tokens.start, tokens.end);
        if (self.is_break(first - 1) || self.kind(first - 1) == TokenKind::Open)
            && !self.is_break(next)
        {
            Fix::remove(self.start(first)..self.start(next))
        } else if self.touches_previous(next) && self.begins_value(next) {
            Fix::replace(self.end(first - 1)..self.start(next), " ")
        } else {
            Fix::remove(self.end(first - 1)..self.end(next - 1))
        }
    }
}
