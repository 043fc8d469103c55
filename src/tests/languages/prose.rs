//! In the source, all prose is in messages, and they are whole.

use super::source::{SOURCE, Template};
use super::{assert_no_faults, pieces};

/// Literals that only look like prose: the start of a file's path, and of the literal.
const NOT_PROSE: &[(&str, &str)] = &[
    // Code.
    ("src/cli/", "else if"),
    ("src/cli/", "zelva "),
    ("src/common/notation.rs", "not in"),
    ("src/domain/pixels/grid.rs", "cell: "),
    ("src/library/help/pages.rs", "help "),
    ("src/library/help/pages.rs", "print "),
    ("src/library/pictures/turtle.rs", "color "),
    ("src/runtime/builtin/", "{name}: nothing"),
    ("src/runtime/value/", "function {}"),
    ("src/syntax/", " by {"),
    ("src/syntax/", "else if"),
    ("src/syntax/", "if true "),
    ("src/syntax/", "not in"),
    ("src/syntax/", "for {"),
    ("src/syntax/", "for i in"),
    ("src/syntax/", "function {"),
    ("src/syntax/", "repeat {"),
    ("src/syntax/", "while "),
    ("src/syntax/", "{keyword} not ("),
    ("src/syntax/", "{then} if {"),
    ("src/syntax/outline.rs", "{} "),
    // Values and formats that programs read.
    ("src/domain/pixels/run.rs", "after end"),
    ("src/domain/pixels/run.rs", "before start"),
    ("src/domain/table/read/survey.rs", "# A header and"),
    ("src/library/pictures/pixels.rs", "pixel run"),
    // Markup.
    ("src/cli/grade/page.rs", "<meta"),
    ("src/domain/picture/svg.rs", "Noto Sans"),
    // Words by which input is recognised.
    ("src/compile/unknown_names/glossaries.rs", ""),
    ("src/compile/unknown_names/habits.rs", "Turtle"),
    ("src/compile/unknown_names/unquoted.rs", "print ask"),
    ("src/library/help/glossaries.rs", ""),
    ("src/domain/table/dates.rs", ""),
    ("src/domain/table/looks.rs", "False"),
    ("src/domain/table/looks.rs", "True"),
    ("src/syntax/mistakes/headings.rs", "Step"),
    ("src/syntax/mistakes/headings.rs", "To"),
    ("src/syntax/mistakes/numbers.rs", "px pixel"),
    ("src/syntax/vocabulary.rs", ""),
    ("src/compile/unknown_names/habits.rs", "Path"),
    ("src/grading/names.rs", "abs acos"),
    ("src/library/text/bad_pattern.rs", ""),
];

/// What stands for a placeholder or a piece of code.
const HOLE: &str = "§";

fn with_holes(text: &str) -> String {
    pieces(text).map(|(piece, is_prose)| if is_prose { piece } else { HOLE }).collect()
}

/// Two words in a row, a word beside a hole, or one word with a capital.
fn looks_like_prose(literal: &str) -> bool {
    let is_word = |it: &str| {
        it.len() > 1
            && it.starts_with(|first: char| first.is_ascii_alphabetic())
            && it.bytes().skip(1).all(|letter| letter.is_ascii_lowercase())
    };
    let text = with_holes(literal);
    let words = Vec::from_iter(
        text.split_whitespace().map(|it| it.trim_matches(|sign| "().,:;!?\"".contains(sign))),
    );
    let is_phrase = |&[a, b]: &[&str; 2]| {
        is_word(a) && (is_word(b) || b == HOLE) || is_word(b) && [HOLE, "a", "A"].contains(&a)
    };
    words.array_windows().any(is_phrase)
        || matches!(words[..], [only] if is_word(only) && only.starts_with(char::is_uppercase))
}

fn is_fragment(text: &str, is_noun: bool) -> bool {
    const JOINING: [&str; 9] = ["a", "an", "and", "because", "but", "of", "or", "than", "the"];
    let text = with_holes(text);
    let is_sentence = text.ends_with(['.', '?', '!']);
    let has_ending_glued_on = text.rsplit(HOLE).skip(1).any(|before| {
        before.ends_with(|last: char| last.is_ascii_lowercase()) && !before.ends_with(" d")
    });
    text.trim_matches(' ') != text
        || text.starts_with([',', ';', ':'])
        || !is_noun && text.ends_with([',', ';'])
        || text.rsplit(' ').next().is_some_and(|last| JOINING.contains(&last))
        || is_noun && text.contains(" | ")
        || has_ending_glued_on
        || is_sentence && (is_noun || text.starts_with(char::is_lowercase))
}

#[test]
fn the_judges_know_prose_and_fragments() {
    let prose = ["It is empty.", "{count} rows", "a list", "Loading", "in `{name}`"];
    assert_eq!(prose.map(looks_like_prose), [true; 5]);
    assert_eq!(["marks.csv", "{name} = {}", "stroke-width"].map(looks_like_prose), [false; 3]);
    let fragments = [", and so", "It is ", "The size of", "{count} row{s}", "it is empty."];
    assert_eq!(fragments.map(|text| is_fragment(text, false)), [true; 5]);
    assert!(!is_fragment("`{name}` is empty.", false) && is_fragment("It is empty.", true));
}

#[test]
fn all_prose_is_in_messages() {
    let mut prose =
        Vec::from_iter(SOURCE.other_literals.iter().filter(|it| looks_like_prose(&it.1)));
    let mut needless = Vec::new();
    for (path, start) in NOT_PROSE {
        let before = prose.len();
        prose.retain(|(file, text)| {
            // A whole file's exception covers no sentence.
            let is_sentence = start.is_empty() && text.ends_with('.');
            !file.starts_with(path) || !text.starts_with(start) || is_sentence
        });
        needless.extend((prose.len() == before).then(|| format!("Needless: {path}, {start:?}")));
    }
    assert_no_faults(prose.iter().map(|(file, text)| format!("{file}: {text:?}")).chain(needless));
}

#[test]
fn no_message_is_a_fragment() {
    assert_no_faults(SOURCE.templates.iter().filter_map(
        |(file, Template { text, context, plural })| {
            let mut forms = [text].into_iter().chain(plural);
            forms
                .any(|form| is_fragment(form, context.is_some()))
                .then(|| format!("{file}: {text:?}"))
        },
    ));
}
