//! What the page needs at once, as at every key, and so works out on the page's own thread.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::common::Watch;
use crate::domain::picture::Motion;
use crate::library::help;
use crate::syntax::{self, TokenKind};

/// The start, the end and the colour of each coloured token. `colours.ts` names the colours.
#[wasm_bindgen]
pub fn coloured_tokens(text: &str) -> Vec<u32> {
    let (mut found, mut bytes_done, mut units_done) = (Vec::new(), 0, 0);
    let mut units_at = |byte: usize| {
        units_done += text[bytes_done..byte].encode_utf16().count() as u32;
        bytes_done = byte;
        units_done
    };
    for token in syntax::tokens(text) {
        let colour = match token.kind {
            TokenKind::Keyword => 0,
            TokenKind::Number => 1,
            TokenKind::Text | TokenKind::Unclosed => 2,
            TokenKind::Column => 3,
            TokenKind::Comment => 4,
            TokenKind::Name => 5,
            _ => continue,
        };
        found.extend([units_at(token.bytes.start), units_at(token.bytes.end), colour]);
    }
    found
}

/// The levels by which the line after `text` is indented.
#[wasm_bindgen]
pub fn indentation(text: &str) -> usize {
    syntax::indentation(text)
}

/// The names of the entries in the reference that fit, the best first.
#[wasm_bindgen]
pub fn search(typed: &str) -> Vec<String> {
    help::search(typed).into_iter().map(str::to_owned).collect()
}

/// As SVG, if the lesson is to draw one.
#[wasm_bindgen]
pub fn wanted_picture(lesson: &str) -> Option<String> {
    let lesson = crate::course::built_in().into_iter().find(|it| it.name == lesson)?;
    lesson.wanted_picture()?.to_svg(Motion::Still, &Watch::default()).ok()
}

#[wasm_bindgen]
pub fn is_incomplete(text: &str) -> bool {
    syntax::is_incomplete(text)
}
