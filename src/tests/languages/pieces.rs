//! Telling prose from code in a message.

/// The pieces of a text in order, each with whether it is prose: neither a `{placeholder}` nor code
/// in backquotes.
pub fn pieces(mut text: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let end = match first {
            '{' if text.starts_with("{{") => Some(2),
            '{' if !text.starts_with("{ ") => text.find('}').map(|at| at + 1),
            '`' => text[1..].find('`').map(|at| at + 2),
            _ => None,
        };
        let piece;
        (piece, text) = text.split_at(end.unwrap_or(first.len_utf8()));
        Some((piece, end.is_none()))
    })
}
