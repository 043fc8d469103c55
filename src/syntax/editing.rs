//! What an editor needs to know about text that is still being typed.

use super::fault::{Expected, FaultKind};
use super::parser::first_fault;
use super::scanner::{Token, TokenKind, insertions, partners, scan};
use super::vocabulary::VERBS;

/// Tokens for colouring, in order and never overlapping. The insertions in a text are tokens of
/// their own, and words such as `per` are keywords where they are special.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    for token in scan(text) {
        let (start, mut done) = (token.bytes.start, token.bytes.start);
        if matches!(token.kind, TokenKind::Text | TokenKind::Unclosed) {
            for insertion in insertions(&text[token.bytes.clone()]) {
                let from = start + insertion.start;
                tokens.push(Token { kind: token.kind, bytes: done..from });
                done = start + insertion.end;
                tokens.extend(scan(&text[from..done]).into_iter().map(|inner| Token {
                    kind: inner.kind,
                    bytes: from + inner.bytes.start..from + inner.bytes.end,
                }));
            }
        }
        tokens.push(Token { kind: token.kind, bytes: done..token.bytes.end });
    }
    tokens.retain(|token| !token.bytes.is_empty());
    for index in 0..tokens.len() {
        if is_special(text, &tokens, index) {
            tokens[index].kind = TokenKind::Keyword;
        }
    }
    tokens
}

fn is_special(text: &str, tokens: &[Token], index: usize) -> bool {
    use TokenKind::{Close, Column, LineBreak, Name, Number, Sign, Text};
    let before = index.checked_sub(1).map(|before| &tokens[before]);
    let after = tokens.get(index + 1).map(|after| after.kind);
    let after_value = before.is_some_and(|it| matches!(it.kind, Name | Number | Column | Close));
    let word = |token: &Token| &text[token.bytes.clone()];
    let previous = before.map_or("\n", word);
    let begins = matches!(previous, "\n" | ";" | "{");
    match word(&tokens[index]) {
        _ if tokens[index].kind != Name => false,
        "by" | "per" | "on" | "descending" => after_value,
        "changing" => after == Some(Name),
        "record" | "task" => begins && matches!(after, Some(Name | Text)) || previous == "shared",
        "shared" => begins && tokens.get(index + 1).map(word) == Some("record"),
        "assert" => begins && !matches!(after, None | Some(Sign | LineBreak)),
        word => VERBS.contains(&word) && previous == "|",
    }
}

/// Where the partner is of the bracket that begins at byte `at`.
pub fn matching_bracket(text: &str, at: usize) -> Option<usize> {
    let tokens = tokens(text);
    let index = tokens.iter().position(|token| token.bytes.start == at)?;
    partners(text, &tokens)[index].map(|partner| tokens[partner].bytes.start)
}

/// Whether the text is right so far but needs another line: a bracket is open, a line ends in an
/// operator or a comma, or a heading such as `repeat 4` has no block yet. A heading followed by
/// a blank line counts as finished, so that its error is shown.
pub fn is_incomplete(text: &str) -> bool {
    let text = text.replace('\r', "") + "\n";
    let Some(fault) = first_fault(&text, 0..text.len()) else { return false };
    match fault.kind {
        FaultKind::Stuck(Expected::Block) => fault.at.start + 1 == text.len(),
        FaultKind::Stuck(_) => fault.at.start == text.len(),
        FaultKind::Known(_) => false,
    }
}

/// How many levels to indent the line that will follow `text`.
pub fn indentation(text: &str) -> usize {
    // The line of each open bracket: several opened on one line make one level.
    let mut open = Vec::new();
    let (mut line, mut goes_on) = (0, false);
    for token in scan(text) {
        match token.kind {
            TokenKind::LineBreak => line += 1,
            TokenKind::Open => open.push(line),
            TokenKind::Close => drop(open.pop()),
            _ => {}
        }
        if !matches!(token.kind, TokenKind::LineBreak | TokenKind::Comment) {
            goes_on = token.kind == TokenKind::Sign && &text[token.bytes] != ";";
        }
    }
    open.dedup();
    open.len().max(usize::from(goes_on))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_gets_its_kind() {
        let text = "t | top 1 by `a b` # why\nif x ? \"n {f(2.5e-3)}\" 'open";
        let shown: Vec<String> = tokens(text)
            .into_iter()
            .map(|token| format!("{:?}<{}>", token.kind, &text[token.bytes]))
            .collect();
        assert_eq!(
            shown.join(" "),
            "Name<t> Sign<|> Keyword<top> Number<1> Keyword<by> Column<`a b`> Comment<# why> \
             LineBreak<\n> Keyword<if> Name<x> Unknown<?> Text<\"n > Open<{> Name<f> Open<(> \
             Number<2.5e-3> Close<)> Close<}> Text<\"> Unclosed<'open>"
        );
    }

    #[test]
    fn brackets_find_their_partners() {
        let text = "f([1, \")\"), (";
        let found = [1, 9, 2, 12, 0].map(|at| matching_bracket(text, at));
        assert_eq!(found, [Some(9), Some(1), None, None, None]);
    }

    #[test]
    fn only_text_that_can_go_on_is_incomplete() {
        for text in [
            "repeat 4 {",
            "f(1,\n2",
            "x = 1 + # more",
            "goto 1,",
            "t |",
            "x =",
            "if a",
            "\"\"\"\n a\n\n",
        ] {
            assert!(is_incomplete(text), "{text}");
        }
        for text in ["", "x = 1", "print \"a", "f(1]", "if", "if a:", "if a\n", "if a {\n1 2", "}"]
        {
            assert!(!is_incomplete(text), "{text}");
        }
    }

    #[test]
    fn indentation_follows_the_open_brackets() {
        let texts = ["x", "f(() => {", "if a {\nif b {", "if a {\n}", "x = 1 +", "x;"];
        assert_eq!(texts.map(indentation), [0, 1, 2, 0, 1, 0]);
    }
}
