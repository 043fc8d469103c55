//! What the text of a cell looks like: a number, a year, a gap or a total.

use std::ops::RangeInclusive;

use super::numbers::{Mark, Number};
use crate::common::spelling::skeleton;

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

/// Such as `12 %`, `$5`, `30 Kč` or `(7)`.
pub fn is_amount(text: &str) -> bool {
    const LONGEST_UNIT: usize = 4;
    let without_unit = match text.rsplit_once([' ', '\u{a0}']) {
        Some((number, unit))
            if unit.chars().count() <= LONGEST_UNIT
                && !unit.contains(|c: char| c.is_ascii_digit()) =>
        {
            number
        }
        _ => text,
    };
    let bare =
        without_unit.trim_matches(['%', '$', '€', '£', '°', '(', ')', '-', ',', ' ', '\u{a0}']);
    bare.len() < text.len() && is_number(bare)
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
