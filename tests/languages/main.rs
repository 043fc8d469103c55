//! Everything that Zelva says can be translated. `docs/translating.md` tells how.

mod catalogue;
mod made_up;
#[allow(dead_code)]
#[path = "../suite/program.rs"]
mod program;
mod prose;
mod source;

#[track_caller]
fn assert_no_faults(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{} faults:\n\n{}\n", faults.len(), faults.join("\n"));
}

/// The pieces of a text in order, each with whether it is prose: neither a `{placeholder}` nor code
/// in backquotes.
fn pieces(mut text: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let end = match first {
            '{' if text.starts_with("{{") => Some(2),
            '{' => text.find('}').map(|at| at + 1),
            '`' => text[1..].find('`').map(|at| at + 2),
            _ => None,
        };
        let piece;
        (piece, text) = text.split_at(end.unwrap_or(first.len_utf8()));
        Some((piece, end.is_none()))
    })
}
