//! The apostrophe that keeps text as text in a file.
//!
//! `'=A1` and `'123` stand for text that would be taken for a formula or a number, and `' a '`
//! for text that reading would tidy. Any other apostrophe is part of the text.

use std::borrow::Cow;

use unicode_normalization::is_nfc;

use super::looks::{is_padding, looks_like_data};

/// The cell that reads back as `text`. `among_data` says that its column could pass for numbers.
pub fn guarded(text: &str, among_data: bool) -> Cow<'_, str> {
    let is_at_risk = is_formula(text) || is_untidy(text) || (among_data && looks_like_data(text));
    if !is_at_risk && unguarded(text).is_none() {
        return text.into();
    }
    let behind = format!("'{text}");
    if !is_untidy(text) && unguarded(&behind) == Some(text) { behind } else { behind + "'" }.into()
}

/// The text behind a guard, if the cell has one.
pub fn unguarded(cell: &str) -> Option<&str> {
    // Some programs keep a code's leading zeros by writing it as a formula.
    if let Some(code) = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')) {
        return code.bytes().all(|byte| byte.is_ascii_digit()).then_some(code);
    }
    let rest = cell.strip_prefix('\'')?;
    if let Some(inner) = rest.strip_suffix('\'')
        && is_untidy(inner.trim_matches('\''))
    {
        return Some(inner);
    }
    let bare = rest.trim_start_matches('\'');
    (is_formula(bare) || looks_like_data(bare)).then_some(rest)
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@'])
}

fn is_untidy(text: &str) -> bool {
    text.is_empty() || text.starts_with(is_padding) || text.ends_with(is_padding) || !is_nfc(text)
}
