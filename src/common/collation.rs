//! The order of text: as in a dictionary, and the same on every machine.

use std::cmp::Ordering;

use super::spelling::without_accents;

/// Case and accents only break ties. Only equal texts compare as equal.
pub fn compare(a: &str, b: &str) -> Ordering {
    let letters = |text: &str| without_accents(text).to_lowercase();
    letters(a).cmp(&letters(b)).then_with(|| a.cmp(b))
}
