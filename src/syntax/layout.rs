//! The formatter. It keeps the author's line breaks and comments, and settles the spaces, the
//! indentation, the blank lines and where the braces of a block go.

use std::collections::HashSet;

use unicode_width::UnicodeWidthStr;

use super::parser::Role;
use super::scanner::{Quote, Token, TokenKind, margin_of, partners, scan};

const INDENT: usize = 4;

pub fn lay_out(text: &str, roles: &HashSet<(usize, Role)>) -> String {
    let mut writer = Writer::default();
    for word in words(text, roles) {
        writer.write(word);
    }
    writer.finish()
}

/// A token, with what the parser found it to be.
#[derive(Clone, Default)]
struct Word {
    text: String,
    kind: Option<TokenKind>,
    breaks_before: usize,
    begins_statement: bool,
    /// Whether it is written against what comes before it, or after it.
    joins_left: bool,
    joins_right: bool,
    /// For the braces of a block, whether the block takes several lines.
    block: Option<bool>,
}

impl Word {
    fn is(&self, kind: TokenKind) -> bool {
        self.kind == Some(kind)
    }
}

fn words(text: &str, roles: &HashSet<(usize, Role)>) -> Vec<Word> {
    let tokens = scan(text);
    let partners = partners(text, &tokens);
    let has = |token: &Token, role| roles.contains(&(token.bytes.start, role));
    let mut words = Vec::new();
    let mut breaks = 0;
    for (index, token) in tokens.iter().enumerate() {
        let typed = &text[token.bytes.clone()];
        let ends_line = |next: &Token| {
            matches!(next.kind, TokenKind::LineBreak | TokenKind::Comment | TokenKind::Close)
                || &text[next.bytes.clone()] == ";"
        };
        if token.kind == TokenKind::LineBreak {
            breaks += 1;
            continue;
        } else if typed == ";" && tokens.get(index + 1).is_none_or(ends_line) {
            continue;
        }
        let block = partners[index]
            .map(|partner| &tokens[index.min(partner)..index.max(partner)])
            .filter(|inside| has(&inside[0], Role::Block))
            .map(|inside| inside.iter().any(|token| token.kind == TokenKind::LineBreak));
        let tight = matches!(typed, "." | ".." | "..<" | "^");
        let bracket = |kind| token.kind == kind && block.is_none();
        words.push(Word {
            text: plain(token.kind, typed),
            kind: Some(token.kind),
            breaks_before: std::mem::take(&mut breaks),
            begins_statement: has(token, Role::Statement),
            joins_left: tight
                || matches!(typed, "," | ";" | ":")
                || bracket(TokenKind::Close)
                || has(token, Role::Attached),
            joins_right: tight || bracket(TokenKind::Open) || has(token, Role::Negation),
            block,
        });
    }
    words
}

/// A token without the typography that slides give it.
fn plain(kind: TokenKind, typed: &str) -> String {
    let mut letters = typed.chars();
    match (kind, letters.next().and_then(Quote::of), letters.next_back(), letters.as_str()) {
        (TokenKind::Sign | TokenKind::Number, ..) => typed.replace(['−', '–'], "-"),
        (TokenKind::Comment, ..) => typed.trim_end().to_owned(),
        (_, Some(Quote::CurlyDouble), _, inner) if !inner.contains(['"', '“', '”', '„']) => {
            format!("\"{inner}\"")
        }
        (_, Some(Quote::CurlySingle), _, inner) if !inner.contains('\'') => format!("'{inner}'"),
        _ => typed.to_owned(),
    }
}

/// A text of several lines moves with its closing quotes, which leaves its meaning alone.
fn indented(word: &str, indent: usize) -> String {
    let Some((margin, (first, rest))) = margin_of(word).zip(word.split_once('\n')) else {
        return word.to_owned();
    };
    rest.split('\n').fold(first.to_owned(), |text, line| match line.strip_prefix(margin) {
        None | Some("") => text + "\n",
        Some(line) => text + "\n" + &" ".repeat(indent) + line,
    })
}

#[derive(Default)]
struct Line {
    indent: usize,
    code: String,
    comment: Option<String>,
}

impl Line {
    fn width(&self) -> usize {
        match self.code.rsplit_once('\n') {
            Some((_, last)) => last.width(),
            None => self.indent + self.code.width(),
        }
    }
}

/// A block or bracket that is open, or the whole file.
#[derive(Clone, Copy, Default)]
struct Level {
    is_bracket: bool,
    /// The indentation of what it holds, and of its closer.
    inner: usize,
    outer: usize,
}

#[derive(Default)]
struct Writer {
    lines: Vec<Line>,
    line: Line,
    level: Level,
    outer_levels: Vec<Level>,
    previous: Word,
    /// Comments on lines of their own, which take the indentation of the code after them.
    waiting: Vec<usize>,
}

impl Writer {
    fn write(&mut self, word: Word) {
        let breaks = self.breaks_before(&word);
        if breaks > 0 {
            self.begin_line(&word, breaks > 1);
        } else if self.previous.is(TokenKind::Open) && !word.is(TokenKind::Comment) {
            // Later lines of a bracket line up under its first item.
            if self.level.is_bracket {
                self.level.inner = self.line.width();
            }
        }
        if word.is(TokenKind::Comment) && !self.line.code.is_empty() {
            self.line.comment = Some(word.text.clone());
        } else {
            let empty_pair = self.previous.is(TokenKind::Open) && word.is(TokenKind::Close);
            let joined = self.previous.joins_right || word.joins_left || empty_pair;
            if !joined && !self.line.code.is_empty() {
                self.line.code.push(' ');
            }
            self.line.code.push_str(&indented(&word.text, self.line.indent + INDENT));
        }
        if word.is(TokenKind::Open) {
            // A heading may take several lines, and its block belongs to the first of them.
            let after_heading = word.block.is_some() && self.previous.text != "=>";
            let outer = if after_heading { self.level.inner } else { self.line.indent };
            let level = Level { is_bracket: word.block.is_none(), inner: outer + INDENT, outer };
            self.outer_levels.push(std::mem::replace(&mut self.level, level));
        } else if word.is(TokenKind::Close) {
            self.level = self.outer_levels.pop().unwrap_or_default();
        }
        self.previous = word;
    }

    /// 0 to stay on the line, 1 for a new line, 2 for a blank line first.
    fn breaks_before(&self, word: &Word) -> usize {
        let previous = &self.previous;
        let typed = word.breaks_before.min(2);
        let after_long_block = previous.block == Some(true) && previous.is(TokenKind::Close);
        match word.block {
            _ if previous.kind.is_none() => 0,
            _ if word.is(TokenKind::Comment) && typed == 0 => 0,
            Some(true) if word.is(TokenKind::Close) => 1,
            _ if previous.block == Some(true) && previous.is(TokenKind::Open) => 1,
            _ if previous.is(TokenKind::Comment) => typed,
            Some(_) if word.is(TokenKind::Open) => 0,
            _ if word.text == "else" && after_long_block => 0,
            _ if word.is(TokenKind::Close) || previous.is(TokenKind::Open) => typed.min(1),
            _ => typed,
        }
    }

    fn begin_line(&mut self, word: &Word, after_blank: bool) {
        self.lines.push(std::mem::take(&mut self.line));
        if after_blank {
            self.lines.push(Line::default());
        }
        let Level { is_bracket, inner, outer } = self.level;
        let goes_on = match word.text.as_str() {
            "|" | "." => true,
            "else" => self.previous.block.is_none() && !self.previous.is(TokenKind::Comment),
            _ => !is_bracket && !word.begins_statement && word.block.is_none(),
        };
        self.line.indent = if word.is(TokenKind::Comment) {
            self.waiting.push(self.lines.len());
            inner
        } else if word.is(TokenKind::Close) {
            self.waiting.clear();
            outer
        } else {
            let indent = inner + if goes_on { INDENT } else { 0 };
            self.waiting.drain(..).for_each(|comment| self.lines[comment].indent = indent);
            indent
        };
    }

    /// The text, with the comments of neighbouring lines in one column.
    fn finish(mut self) -> String {
        self.lines.extend(self.previous.kind.map(|_| self.line));
        let mut text = String::new();
        for run in self.lines.chunk_by(|a, b| a.comment.is_some() && b.comment.is_some()) {
            let column = run.iter().map(Line::width).max().unwrap_or(0) + 2;
            for line in run {
                text += &" ".repeat(line.indent);
                text += &line.code;
                if let Some(comment) = &line.comment {
                    text += &" ".repeat(column - line.width());
                    text += comment;
                }
                text.push('\n');
            }
        }
        text
    }
}
