//! From the bytes of cells to their text.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::quotes::STRAY_QUOTE;
use crate::common::decoding::Guess;
use crate::domain::table::DateOrder;
use crate::domain::table::guard::unguarded;
use crate::domain::table::looks::{is_missing, is_padding};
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

    /// The first row whose cell passes the test, and that cell. Plain whole numbers never do.
    pub fn first(&self, test: impl Fn(&str) -> bool) -> Option<(usize, &str)> {
        let passes: Vec<bool> = self.texts.iter().map(test).collect();
        passes.contains(&true).then_some(())?;
        let passes = |code: &u32| passes.get(code.wrapping_sub(FIRST_TEXT) as usize) == Some(&true);
        let row = self.codes.iter().position(passes)?;
        Some((row, self.texts.get(self.codes[row] - FIRST_TEXT)))
    }

    /// Puts the year first, if the column holds only dates in this order.
    pub fn rewrite_dates(&mut self, order: DateOrder) -> bool {
        let (mut texts, mut has_dates) = (Strings::default(), false);
        for text in self.texts.iter() {
            let date = order.to_iso(text);
            if date.is_none() && !text.is_empty() && !is_missing(text) {
                return false;
            }
            has_dates |= date.is_some();
            texts.push(date.as_deref().unwrap_or(text));
        }
        self.texts = texts;
        has_dates
    }

    pub fn has_plain_wholes(&self) -> bool {
        self.codes.iter().any(|&code| code < FIRST_TEXT)
    }

    pub fn is_blank(&self) -> bool {
        self.texts.iter().all(str::is_empty) && !self.has_plain_wholes()
    }
}

/// A byte that hides a sign from the `csv` crate, and that sign.
pub type StandIn = (u8, &'static str);

/// Turns the bytes of cells into tidy text.
pub struct Decoder {
    pub guess: Guess,
    stand_in: Option<StandIn>,
}

impl Decoder {
    pub fn for_cells<'a>(
        cells: impl Iterator<Item = &'a [u8]> + Clone,
        stand_in: Option<StandIn>,
    ) -> Self {
        Self { guess: Guess::of(cells), stand_in }
    }

    pub fn text<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        let mut text = self.guess.decode(bytes);
        if bytes.first() == Some(&STRAY_QUOTE) {
            text.to_mut().replace_range(..1, "\"");
        }
        if let Some((byte, sign)) = self.stand_in.filter(|(byte, _)| bytes.contains(byte)) {
            text = text.replace(char::from(byte), sign).into();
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
