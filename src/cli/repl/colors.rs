//! Syntax colours, and the bracket that matches the one at the cursor.

use crate::syntax::{self, TokenKind};

// Only the basic colours, which every terminal adapts to its own background.
const KEYWORD: &str = "35";
const NUMBER: &str = "36";
const TEXT: &str = "32";
const COLUMN: &str = "33";
const WRONG: &str = "31";
const MATCHING: &str = "1;4";
pub const FAINT: &str = "2";
pub const STRONG: &str = "1";

pub fn styled(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub fn highlighted(entry: &str, cursor: Option<usize>) -> String {
    let pair = cursor.and_then(|cursor| {
        let near = [cursor.checked_sub(1), Some(cursor)].into_iter().flatten();
        near.filter(|&at| entry.as_bytes().get(at).is_some_and(|byte| b"()[]{}".contains(byte)))
            .find_map(|at| Some([at, syntax::matching_bracket(entry, at)?]))
    });
    let (mut colored, mut done) = (String::new(), 0);
    for token in syntax::tokens(entry) {
        let style = match token.kind {
            _ if pair.is_some_and(|pair| pair.contains(&token.bytes.start)) => MATCHING,
            TokenKind::Keyword => KEYWORD,
            TokenKind::Number => NUMBER,
            TokenKind::Text | TokenKind::Unclosed => TEXT,
            TokenKind::Column => COLUMN,
            TokenKind::Comment => FAINT,
            TokenKind::Unknown => WRONG,
            _ => continue,
        };
        colored += &entry[done..token.bytes.start];
        done = token.bytes.end;
        colored += &styled(style, &entry[token.bytes]);
    }
    colored + &entry[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colours_are_added() {
        let shown = |entry, cursor| highlighted(entry, cursor).replace("\x1b[", "<");
        assert_eq!(shown("if č > 1 # 'a'", None), "<35mif<0m č > <36m1<0m <2m# 'a'<0m");
        assert_eq!(shown("f(g(), x)", Some(9)), "f<1;4m(<0mg(), x<1;4m)<0m");
        assert_eq!(shown("f(g(), x)", None), "f(g(), x)");
    }
}
