//! Words that were meant as text, or as a comment.

use super::line::Line;
use crate::common::Message;
use crate::resolve::die_faces;
use crate::syntax::TokenKind;

/// Built-ins whose first argument is usually text.
const TAKES_TEXT: &str = "print ask ask_number write fail color background begin_fill load \
                          load_names load_image read_text read_lines run_pixels save forbid";

pub struct AsText {
    pub hint: Message,
    /// Whether it can hardly be a variable: a sentence, a colour or a file.
    pub is_sure: bool,
}

/// `print hello world`, `color red`, `load data.csv`, `name == Eva`, `ages[Eva]`
pub fn as_text(line: &Line) -> Option<AsText> {
    let taker = line.word(if line.word(-1) == "(" { -2 } else { -1 });
    let is_file = line.word(1) == "." && line.word(2).len() == 3 && !line.is_known(line.word(2));
    let is_colour = csscolorparser::NAMED_COLORS.keys().any(|colour| *colour == line.name);
    let suits_text = TAKES_TEXT.split(' ').any(|it| it == taker)
        || matches!(taker, "==" | "!=")
        || taker == "[" && line.word(1) == "]"
        || line.is_capitalised() && matches!(taker, "=" | "[" | ",");
    let next = line.word(1);
    let takes_value =
        line.own.contains(&next) || line.is(1, TokenKind::Number) || die_faces(next).is_some();
    let is_call = line.call.is_some() && (!line.is_command() || takes_value);
    if !(suits_text || is_file || is_colour) || is_call {
        return None;
    }
    let is_word = |steps| line.is(steps, TokenKind::Name) || line.is(steps, TokenKind::Number);
    let goes_on = |&steps: &isize| match line.word(steps) {
        "." => is_file,
        "," => taker == "print" && is_word(steps + 1) && !line.is_known(line.word(steps + 1)),
        _ => is_word(steps) || line.is(steps, TokenKind::Keyword) && line.call.is_some(),
    };
    let end = (1..).find(|steps| !goes_on(steps))?;
    let in_calculation = match line.word(end) {
        "(" | "[" => true,
        "," | ";" => false,
        _ => line.is(end, TokenKind::Sign),
    };
    let words = &line.source.text[line.bytes(0..end).filter(|_| !in_calculation)?];
    let fixed = line.with(0..end, &format!("\"{words}\""))?;
    let hint = msg!("If it is text, put it in quotes: `{fixed}`", fixed);
    Some(AsText { hint, is_sure: is_file || is_colour || end > 1 && !line.is_known(next) })
}

/// A line of plain words.
pub fn as_comment(line: &Line) -> Option<Message> {
    let is_word = |steps| line.is(steps, TokenKind::Name) || line.is(steps, TokenKind::Keyword);
    let first = line.steps().start;
    if line.steps().len() < 3 || !line.steps().all(is_word) || line.is(first, TokenKind::Keyword) {
        return None;
    }
    let fixed = line.with(first..first + 1, &format!("# {}", line.word(first)))?;
    Some(msg!("If this line is a note for people, make it a comment: `{fixed}`", fixed))
}
