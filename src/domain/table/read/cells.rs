//! From the bytes of cells to their text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::quotes::STRAY_QUOTE;
use crate::common::Message;
use crate::common::decoding::guess_encoding;
use crate::domain::table::guard::unguarded;
use crate::domain::table::looks::is_padding;
use crate::domain::table::strings::Strings;

/// Codes below this are whole numbers that stand for themselves; the others count from it.
pub const FIRST_TEXT: u32 = 1 << 31;
pub const BLANK: u32 = u32::MAX;

/// A column whose type is still open. Nothing of its cells has been lost.
pub struct RawColumn {
    pub codes: Vec<u32>,
    /// Tidied, but still behind their guards. They may repeat.
    pub texts: Strings,
}

impl RawColumn {
    pub fn text(&self, code: u32) -> Cow<'_, str> {
        match code {
            BLANK => "".into(),
            FIRST_TEXT.. => self.texts.get(code - FIRST_TEXT).into(),
            whole => whole.to_string().into(),
        }
    }

    pub fn has_plain_wholes(&self) -> bool {
        self.codes.iter().any(|&code| code < FIRST_TEXT)
    }

    pub fn is_blank(&self) -> bool {
        self.texts.iter().all(str::is_empty) && !self.has_plain_wholes()
    }
}

/// Turns the bytes of cells into tidy text.
#[derive(Clone, Copy)]
pub struct Decoder {
    usual: &'static Encoding,
    /// For cells that are not valid in the usual encoding.
    spare: &'static Encoding,
}

impl Decoder {
    pub fn for_cells<'a>(
        cells: impl Iterator<Item = &'a [u8]> + Clone,
        notes: &mut Vec<Message>,
    ) -> Self {
        let guess = |is_evidence: fn(&[u8]) -> bool| {
            guess_encoding(
                &cells.clone().filter(|cell| is_evidence(cell)).collect::<Vec<_>>().join(&b' '),
            )
        };
        let spare = guess(|cell| !cell.is_ascii() && std::str::from_utf8(cell).is_err());
        let usual = guess(|cell| !cell.is_ascii());
        if usual != UTF_8 {
            notes.push(msg!(
                "Read it as {encoding}; if letters look wrong, give another `encoding:`.",
                encoding = usual.name()
            ));
        } else if spare != UTF_8 {
            notes.push(msg!(
                "Some cells are not in UTF-8 like the rest, and were read as {encoding}.",
                encoding = spare.name()
            ));
        }
        Self { usual, spare }
    }

    pub fn text<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        let decoded = self.usual.decode_without_bom_handling_and_without_replacement(bytes);
        let mut text = decoded.unwrap_or_else(|| self.spare.decode_without_bom_handling(bytes).0);
        if bytes.first() == Some(&STRAY_QUOTE) {
            text.to_mut().replace_range(..1, "\"");
        }
        let trimmed = text.trim_matches(is_padding);
        if !trimmed.is_ascii() && !is_nfc(trimmed) && unguarded(trimmed).is_none() {
            trimmed.nfc().collect()
        } else if trimmed.len() < text.len() {
            trimmed.to_owned().into()
        } else {
            text
        }
    }

    /// A cell of the header, unless it is empty.
    pub fn name(&self, bytes: &[u8]) -> Option<String> {
        let text = self.text(bytes);
        (!text.is_empty()).then(|| unguarded(&text).unwrap_or(&text).to_owned())
    }
}
