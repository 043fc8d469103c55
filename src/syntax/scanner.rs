//! Splits any text into tokens, right or wrong. It serves editors, the formatter and the search
//! for what a mistake meant; only the grammar decides what is a program.

use std::ops::Range;

use super::vocabulary::RESERVED;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A reserved word.
    Keyword,
    /// Any other word, `$year` too.
    Name,
    /// `42`, `0.5`, `3d6`, with any letters that are stuck to it.
    Number,
    /// In double or single quotes.
    Text,
    /// In backquotes.
    Column,
    /// From an opening quote that has no partner to the end of its line, or for `"""` of the file.
    Unclosed,
    /// An operator or punctuation.
    Sign,
    Open,
    Close,
    Comment,
    LineBreak,
    /// A character that the language has no use for.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub bytes: Range<usize>,
}

/// Signs of several characters, longest first. Those of other languages are here too, so that a
/// message can speak of them whole.
const LONG_SIGNS: [&str; 35] = [
    "..<", "...", "..=", "//=", "===", "!==", "**=", "..", "//", "==", "!=", "<=", ">=", "=>",
    "+=", "-=", "−=", "–=", "*=", "/=", "%=", "^=", "&&", "||", "**", "++", "<>", "=<", "=!", "~=",
    ":=", "->", "/*", "|>", "::",
];

pub const LONG_QUOTE: &str = "\"\"\"";

/// The tokens of `text` in order, without the spaces between them. Text in quotes is one token.
pub fn scan(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    let mut insertions_work = true;
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        let (kind, length) = match letter {
            '\n' => {
                insertions_work = true;
                (TokenKind::LineBreak, 1)
            }
            _ if is_space(letter) => {
                at += letter.len_utf8();
                continue;
            }
            '#' => (TokenKind::Comment, line_length(rest)),
            '(' | '[' | '{' => (TokenKind::Open, 1),
            ')' | ']' | '}' => (TokenKind::Close, 1),
            '0'..='9' => (TokenKind::Number, number_length(rest)),
            '$' if rest[1..].starts_with(begins_word) => {
                (TokenKind::Name, 1 + word_length(&rest[1..]))
            }
            _ if begins_word(letter) => {
                let word = &rest[..word_length(rest)];
                let reserved = RESERVED.contains(&word);
                (if reserved { TokenKind::Keyword } else { TokenKind::Name }, word.len())
            }
            _ if rest.starts_with(LONG_QUOTE) => match long_length(rest, &mut |_| ()) {
                Some(length) => (TokenKind::Text, length),
                None => (TokenKind::Unclosed, rest.len()),
            },
            _ if Quote::of(letter).is_some() => {
                // After one unclosed `{`, the braces in the rest of the line are taken as text.
                let whole = insertions_work.then(|| quoted_length(rest, Some(&mut |_| ())));
                insertions_work = matches!(whole, Some(Some(_)));
                match whole.flatten().or_else(|| quoted_length(rest, None)) {
                    Some(length) if letter == '`' => (TokenKind::Column, length),
                    Some(length) => (TokenKind::Text, length),
                    None => (TokenKind::Unclosed, line_length(rest)),
                }
            }
            _ => match LONG_SIGNS.iter().find(|&sign| rest.starts_with(sign)) {
                Some(sign) => (TokenKind::Sign, sign.len()),
                None if "+-−–*/%^<>=|.,:;".contains(letter) => {
                    (TokenKind::Sign, letter.len_utf8())
                }
                None => (TokenKind::Unknown, letter.len_utf8()),
            },
        };
        tokens.push(Token { kind, bytes: at..at + length });
        at += length;
    }
    tokens
}

/// Where the `{…}` insertions lie in a piece of quoted text, braces included.
pub fn insertions(quoted: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    match quoted.starts_with(LONG_QUOTE) {
        true => long_length(quoted, &mut |bytes| found.push(bytes)),
        false => quoted_length(quoted, Some(&mut |bytes| found.push(bytes))),
    };
    found
}

/// The spaces before a closing `"""` that begins its line.
pub fn margin_of(quoted: &str) -> Option<&str> {
    let (_, last_line) = quoted.strip_suffix(LONG_QUOTE)?.rsplit_once('\n')?;
    last_line.chars().all(is_space).then_some(last_line)
}

/// Whether a piece of quoted text is closed only if its braces are taken as plain characters.
pub fn has_open_insertion(quoted: &str) -> bool {
    !quoted.starts_with(LONG_QUOTE) && quoted_length(quoted, Some(&mut |_| ())).is_none()
}

/// For each token, the index of the bracket that pairs with it.
pub fn partners(text: &str, tokens: &[Token]) -> Vec<Option<usize>> {
    let mut partners = vec![None; tokens.len()];
    let mut open: [Vec<usize>; 3] = Default::default();
    for (index, token) in tokens.iter().enumerate() {
        let shape = match text.as_bytes().get(token.bytes.start) {
            Some(b'(' | b')') => 0,
            Some(b'[' | b']') => 1,
            _ => 2,
        };
        if token.kind == TokenKind::Open {
            open[shape].push(index);
        } else if token.kind == TokenKind::Close
            && let Some(opener) = open[shape].pop()
        {
            (partners[opener], partners[index]) = (Some(index), Some(opener));
            // Whatever was opened in between stays unclosed.
            for others in &mut open {
                others.truncate(others.partition_point(|&other| other < opener));
            }
        }
    }
    partners
}

pub fn closer_of(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quote {
    Double,
    CurlyDouble,
    Single,
    CurlySingle,
    Back,
}

impl Quote {
    pub fn of(letter: char) -> Option<Self> {
        Some(match letter {
            '"' => Self::Double,
            '“' | '”' | '„' => Self::CurlyDouble,
            '\'' => Self::Single,
            '‘' | '’' | '‚' => Self::CurlySingle,
            '`' => Self::Back,
            _ => return None,
        })
    }

    /// Whether escapes and insertions work inside it.
    pub fn is_double(self) -> bool {
        matches!(self, Self::Double | Self::CurlyDouble)
    }
}

/// The length of the text in `"""` that `text` begins with, if it is closed.
fn long_length(text: &str, report: &mut dyn FnMut(Range<usize>)) -> Option<usize> {
    let (mut at, mut plain_until) = (LONG_QUOTE.len(), 0);
    loop {
        at += text[at..].find(['\\', '{', '"'])?;
        let rest = &text[at..];
        at += match rest.as_bytes() {
            [b'\\', b'\\' | b'"' | b'{', ..] => 2,
            [b'"', b'"', b'"', after @ ..] if after.first() != Some(&b'"') => return Some(at + 3),
            [b'{', ..] if at >= plain_until => match quoted_length(rest, Some(&mut |_| ())) {
                Some(length) => {
                    report(at..at + length);
                    length
                }
                None => {
                    plain_until = at + line_length(rest);
                    1
                }
            },
            _ => 1,
        };
    }
}

/// The length of the quoted text or insertion that `text` begins with, if it is closed on its line. Braces
/// open insertions only when there is a `report` to give the outermost ones to.
fn quoted_length(text: &str, mut report: Option<&mut dyn FnMut(Range<usize>)>) -> Option<usize> {
    // `None` stands for a brace.
    let mut open: Vec<Option<Quote>> = Vec::new();
    let mut insertion = 0;
    let mut letters = text.char_indices().take_while(|&(_, letter)| letter != '\n');
    while let Some((at, letter)) = letters.next() {
        let inside = open.last().copied().flatten();
        match (inside, letter) {
            (Some(quote), _) if Quote::of(letter) == Some(quote) => drop(open.pop()),
            (Some(quote), _) if !quote.is_double() => {}
            (Some(_), '\\') => drop(letters.next()),
            (_, '{') if report.is_some() => {
                insertion = if open.len() == 1 { at } else { insertion };
                open.push(None);
            }
            (None, '}') => {
                open.pop();
                if let (1, Some(report)) = (open.len(), &mut report) {
                    report(insertion..at + 1);
                }
            }
            (None, _) => open.extend(Quote::of(letter).map(Some)),
            _ => {}
        }
        if open.is_empty() {
            return Some(at + letter.len_utf8());
        }
    }
    None
}

fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\r')
        || !letter.is_ascii() && pest::unicode::SPACE_SEPARATOR(letter)
}

fn begins_word(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter == '_' || pest::unicode::XID_START(letter)
}

fn word_length(text: &str) -> usize {
    text.find(|letter| !pest::unicode::XID_CONTINUE(letter)).unwrap_or(text.len())
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let digits_after = |at: usize, signs: &[char]| {
        let rest = text[at..].strip_prefix(signs)?;
        let digits = rest.starts_with(|letter: char| letter.is_ascii_digit());
        digits.then(|| text.len() - rest.len() + word_length(rest))
    };
    let whole = word_length(text);
    let end = digits_after(whole, &['.']).unwrap_or(whole);
    let exponent =
        text[..end].ends_with(['e', 'E']).then(|| digits_after(end, &['+', '-', '−', '–']));
    exponent.flatten().unwrap_or(end)
}
