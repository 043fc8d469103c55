//! Single cells: their text, and what it looks like.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::numbers::{Mark, Number};
use super::quotes::STRAY_QUOTE;
use crate::common::decoding::guess_encoding;
use crate::common::spelling::skeleton;
use crate::domain::table::guard::unguarded;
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
        notes: &mut Vec<String>,
    ) -> Self {
        let guess = |is_evidence: fn(&[u8]) -> bool| {
            guess_encoding(
                &cells.clone().filter(|cell| is_evidence(cell)).collect::<Vec<_>>().join(&b' '),
            )
        };
        let spare = guess(|cell| !cell.is_ascii() && std::str::from_utf8(cell).is_err());
        let usual = guess(|cell| !cell.is_ascii());
        if usual != UTF_8 {
            let name = usual.name();
            notes.push(format!(
                "Read it as {name}; if letters look wrong, give another `encoding:`."
            ));
        } else if spare != UTF_8 {
            let name = spare.name();
            notes.push(format!(
                "Some cells are not in UTF-8 like the rest, and were read as {name}."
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

/// Spaces, and the invisible characters that exports leave around a cell.
pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter <= '\u{1a}' || matches!(letter, '\u{200b}' | '\u{feff}')
}

/// What statisticians write for a number that they do not have.
pub fn is_missing(text: &str) -> bool {
    const SIGNS: [&str; 10] = ["-", ".", "..", "...", "***", "–", "—", "−", "…", ":"];
    const WORDS: [&str; 5] = ["NA", "N/A", "#N/A", "NaN", "NULL"];
    SIGNS.contains(&text) || WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" | "PRAVDA" => Some(true),
        "false" | "False" | "FALSE" | "NEPRAVDA" => Some(false),
        _ => None,
    }
}

pub fn is_number(text: &str) -> bool {
    Mark::Point.reads(text) || Mark::Comma.reads(text)
}

/// A year, even one that a spreadsheet has dressed as a number: `1 990`, `1,990` or `1990.0`.
pub fn year(text: &str) -> Option<i64> {
    // Wide enough for any register or forecast, and narrow enough to tell years from counts.
    const YEARS: RangeInclusive<f64> = 1700.0..=2200.0;
    [Mark::Point, Mark::Comma].into_iter().find_map(|mark| {
        let number = match mark.parse(text)? {
            Number::Whole(whole) => whole as f64,
            Number::Decimal(decimal) => decimal,
            Number::Big(_) => return None,
        };
        (YEARS.contains(&number) && number.fract() == 0.0).then_some(number as i64)
    })
}

/// Whether a column of such cells would be read as something other than text.
pub fn looks_like_data(text: &str) -> bool {
    is_number(text) || is_missing(text) || boolean(text).is_some()
}

/// Whether this labels a row or column that sums up the others.
pub fn is_total(text: &str) -> bool {
    const WORDS: [&str; 8] =
        ["total", "totals", "grandtotal", "soucet", "celkem", "sucet", "celkom", "spolu"];
    text.starts_with(['T', 'G', 'S', 'C', 't', 'g', 's', 'c']) && WORDS.contains(&&*skeleton(text))
}
