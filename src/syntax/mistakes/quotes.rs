//! Text with quotes missing, mismatched or in the wrong place.

use std::ops::Range;

use super::scene::{BLOCK_KEYWORDS, Scene};
use crate::syntax::fault::{Finding, Fix};
use crate::syntax::scanner::{Quote, TokenKind, has_open_insertion};

const TALKERS: [&str; 6] = ["print", "ask", "ask_number", "write", "fail", "="];
const READERS: [&str; 8] =
    ["load", "load_names", "load_image", "read_text", "read_lines", "run_pixels", "save", "use"];

/// What one of `commands` is given on the faulty line, if it has the fault and no quoted text.
fn bare_argument(scene: &Scene, commands: &[&str]) -> Option<Range<usize>> {
    let line = scene.line(scene.before(scene.here + 1).max(scene.head));
    let command =
        (line.start.max(scene.head)..scene.here).rfind(|&at| scene.is_any(at, commands))?;
    let tokens = match scene.partner(command + 1) {
        Some(closer) if scene.is(command + 1, "(") && closer < line.end => command + 2..closer,
        _ => command + 1..scene.statement_end(command + 1),
    };
    let quoted = tokens.clone().any(|at| scene.kind(at) == TokenKind::Text);
    (!tokens.is_empty() && !quoted).then_some(tokens)
}

/// `print Hello, world!`
pub fn unquoted_words(scene: &Scene) -> Option<Finding> {
    let tokens = bare_argument(scene, &TALKERS)?;
    let (first, last) = (tokens.start, tokens.end - 1);
    let apostrophe = |at| scene.word(at).starts_with(['\'', '’']) && scene.touches_previous(at);
    let is_prose = |at| {
        scene.is_word(at)
            || scene.is_number(at)
            || apostrophe(at)
            || scene.is_any(at, &[",", ".", "...", "!", "?", ":", "-"])
    };
    let sentence_end = scene.is_any(last, &["!", "?", ".", ":", "..."]) || apostrophe(last);
    let two_words = scene.is_word(first + 1) && !scene.is_variable(first + 1)
        || scene.is(first + 1, ",") && scene.is_word(first + 3);
    let capital = scene.word(first).starts_with(char::is_uppercase);
    if !tokens.clone().all(is_prose)
        || !scene.is_name(first)
        || scene.is_defined(first) && scene.word(first) != "I"
        || !(sentence_end || two_words || capital && scene.is_word(first + 1))
    {
        return None;
    }
    let bytes = scene.extent(tokens);
    let finding =
        Finding::new(bytes.clone(), "Text must be in quotes, or its words are read as names.");
    Some(finding.fix(Fix::wrap(bytes, "\"", "\"")).guess())
}

/// `load C:\data\names.csv`
pub fn unquoted_path(scene: &Scene) -> Option<Finding> {
    let tokens = bare_argument(scene, &READERS)?;
    let start = scene.find(tokens.start, ",").map_or(tokens.start, |comma| comma + 1);
    let (bytes, end) = (scene.extent(start..tokens.end), tokens.end);
    let path = &scene.text[bytes.clone()];
    let has_extension = scene.is(end - 2, ".") && scene.is_word(end - 1);
    let is_use = scene.is(start - 1, "use") && end == start + 1 && scene.is_name(start);
    let quote = if path.contains('\\') { "'" } else { "\"" };
    let fix =
        Fix::wrap(bytes.clone(), quote, &format!("{}{quote}", if is_use { ".zel" } else { "" }));
    let finding = Finding::new(bytes, "The name of a file is text, so it must be in quotes.");
    (start < end && (has_extension || is_use)).then(|| finding.fix(fix))
}

/// `color(#ff8800)`
pub fn colour_as_comment(scene: &Scene) -> Option<Finding> {
    let line_end = (scene.head..=scene.here).find(|&at| scene.is_break(at))?;
    let gap = scene.gap(line_end);
    let start = gap.start + scene.text[gap.clone()].find('#')?;
    let digits = scene.text[start + 1..gap.end].split(|it: char| !it.is_alphanumeric()).next()?;
    let is_colour =
        matches!(digits.len(), 3 | 6) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let bytes = start..start + 1 + digits.len();
    let message = "`#` starts a comment, so a colour such as this must be in quotes.";
    is_colour
        .then(|| Finding::new(bytes.clone(), message).fix(Fix::wrap(bytes, "\"", "\"")).guess())
}

pub fn unclosed(scene: &Scene) -> Option<Finding> {
    let at = (scene.head..scene.line(scene.here).end)
        .find(|&at| scene.kind(at) == TokenKind::Unclosed)?;
    let (typed, bytes) = (scene.word(at).trim_end(), scene.bytes(at));
    let (open, end) = (typed.chars().next()?, bytes.start + typed.len());
    let mark = |message: &str| Finding::new(bytes.start..bytes.start + open.len_utf8(), message);
    let after_text = scene.touches_previous(at) && scene.kind(at - 1) == TokenKind::Text;
    if after_text && scene.word(at - 1).len() == 2 && scene.word(at - 1).starts_with(open) {
        let finding = scene.mark(at - 1, "Triple quotes are from Python. Text stays on one line.");
        return Some(
            finding.hint(
                "Use `\\n` for a new line inside text, and `#` before each line of a comment.",
            ),
        );
    }
    if let Some(earlier) = (scene.head..at).rfind(|&earlier| {
        scene.kind(earlier) == TokenKind::Text
            && scene.touches_previous(earlier + 1)
            && scene.is_word(earlier + 1)
    }) {
        return Some(ended_early(scene, earlier, bytes.start));
    }
    let close = match Quote::of(open)? {
        Quote::CurlyDouble => '”',
        Quote::CurlySingle => '’',
        _ => open,
    };
    let inside = &typed[open.len_utf8()..];
    let body = inside.trim_end_matches([')', ']', '}', '{', ';', ' ']);
    let body_end = bytes.start + open.len_utf8() + body.len();
    if body.is_empty()
        && scene.touches_previous(at)
        && (scene.is_word(at - 1)
            || !scene.ends_value(at - 1) && scene.kind(at - 1) != TokenKind::Open)
    {
        let words =
            (scene.head + 1..at).rfind(|&it| scene.is_any(it, &["(", "="])).unwrap_or(scene.head)
                + 1;
        let message = format!("This `{open}` ends a text, but the opening quote is missing.");
        return Some(mark(&message).fix(Fix::insert(scene.start(words.min(at)), open)));
    }
    if body.ends_with("\\\"") {
        let message = "This text is never closed, as the backslash makes its last `\"` part of it.";
        let single = format!("'{}'", &body[..body.len() - 1]);
        let fix = Fix::replace(bytes.start..body_end, single);
        return Some(mark(message).fix(fix.saying("Single quotes keep backslashes as typed:")));
    }
    if let Some(other) = body.chars().next_back().filter(|&last| Quote::of(last).is_some()) {
        let message = format!(
            "This text opens with `{open}` but ends with `{other}`. The quotes must match."
        );
        let first = Fix::replace(bytes.start..bytes.start + open.len_utf8(), "\"");
        return Some(
            mark(&message)
                .fix(first.and(Fix::replace(body_end - other.len_utf8()..body_end, "\""))),
        );
    }
    let message =
        format!("This text is never closed. It needs a quote, `{close}`, before the line ends.");
    // Closing brackets at the end of the line belong to the code, if it has some open there.
    let needs_brackets = scene.opener.is_some_and(|opener| opener >= scene.line(at).start);
    let block = typed.find(" {").filter(|_| scene.is_any(scene.head, &BLOCK_KEYWORDS));
    let last = block
        .map_or(if needs_brackets { body_end } else { end }, |at| body_end.min(bytes.start + at));
    let finding = mark(&message).fix(Fix::insert(last, close));
    let goes_on = scene.line(at + 2).any(|it| scene.kind(it) == TokenKind::Unclosed);
    Some(if goes_on {
        finding.hint("Text cannot go on in the next line. `\\n` inside it starts a new line.")
    } else {
        finding
    })
}

/// `print "She said "hi""`
pub fn quote_in_text(scene: &Scene) -> Option<Finding> {
    let line = scene.line(scene.here);
    let is_text = |at| scene.kind(at) == TokenKind::Text;
    let early = (line.start..scene.here)
        .find(|&at| is_text(at) && scene.touches_previous(at + 1) && scene.is_word(at + 1))?;
    let last = (early + 2..line.end).find(|&at| is_text(at) && scene.touches_previous(at))?;
    let holds_code = last == early + 2 && scene.is_variable(early + 1);
    (!holds_code).then(|| ended_early(scene, early, scene.end(last) - 1))
}

/// A text that ends at a quote which was meant to be inside it, rather than at byte `last`.
fn ended_early(scene: &Scene, text: usize, last: usize) -> Finding {
    let (bytes, quote) = (scene.bytes(text), scene.word(text).chars().next_back().unwrap_or('"'));
    let finding = Finding::new(
        bytes.end - quote.len_utf8()..bytes.end,
        "This quote ends the text, but more words follow it.",
    );
    let Some(inside) = scene.text.get(bytes.start + 1..last) else { return finding };
    // In `"a, "b"` the first text lacks its own closing quote.
    if let Some(before) =
        scene.word(text).strip_suffix(", \"").filter(|_| inside.matches('"').count() == 1)
    {
        return finding.fix(
            Fix::insert(bytes.start + before.len(), "\"").saying("If these are two texts, write"),
        );
    }
    let fix = Fix::replace(bytes.start..last + 1, format!("\"{}\"", inside.replace('"', "\\\"")));
    finding.fix(fix.saying("To have a quote inside text, write"))
}

/// A fault between the braces in a text, or a brace that was not meant to insert anything.
pub fn bad_insertion(scene: &Scene) -> Option<Finding> {
    let is_text = |at| scene.kind(at) == TokenKind::Text;
    let open =
        (scene.head..=scene.here).find(|&at| is_text(at) && has_open_insertion(scene.word(at)));
    let at = open.or(Some(scene.here).filter(|&at| is_text(at) && scene.start(at) < scene.at))?;
    let (typed, bytes) = (scene.word(at), scene.bytes(at));
    let limit = if open.is_some() { typed.len() } else { scene.at - bytes.start };
    let brace = bytes.start + typed.get(..limit)?.rfind('{')?;
    let inside = scene.text[brace + 1..bytes.end].trim_start();
    let message = match open {
        Some(_) => "In text, `{` begins an inserted value, but this one has no `}`.",
        None if inside.starts_with(['}', ':']) => {
            "In text, `{…}` inserts a value, but these braces hold none."
        }
        None => "In text, `{…}` inserts a value, but what is in these braces is not one.",
    };
    let mut finding = Finding::new(brace..brace + 1, message);
    let name = inside.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(0);
    if open.is_some() && name > 0 {
        finding = finding
            .fix(Fix::insert(bytes.end - inside.len() + name, "}").saying("To insert it, write"));
    } else if open.is_none() {
        let words: Vec<_> = inside.split('}').next()?.split(' ').collect();
        if let [function, argument] = words[..]
            && function.chars().all(char::is_alphabetic)
            && function.len() > 1
        {
            let call = brace + 1..brace + 2 + function.len() + argument.len();
            finding = finding.fix(
                Fix::replace(call, format!("{function}({argument})"))
                    .saying("A call needs brackets here:"),
            );
        }
        finding = finding
            .hint("The value goes in the braces, as in `\"Hi {name}\"` or `\"{roll(d6) + 1}\"`.");
    }
    Some(
        finding.fix(
            Fix::replace(bytes, typed.replace("\\{", "{").replace('{', "\\{"))
                .saying("For a brace that is just text, write"),
        ),
    )
}

/// Text in `«…»`, `´…´`, `,,…''` or `''…''`, and Python's `f"…"`.
pub fn odd_quotes(scene: &Scene) -> Option<Finding> {
    let here = scene.here;
    if scene.kind(here) == TokenKind::Text
        && scene.touches_previous(here)
        && scene.is_any(here - 1, &["f", "$"])
    {
        let message = format!(
            "Text needs no `{}` before it: braces in double quotes always insert values.",
            scene.word(here - 1)
        );
        let double = scene.word(here).replace('\'', "\"");
        let text = if scene.word(here).starts_with('\'') { &double } else { scene.word(here) };
        return Some(
            scene.mark(here - 1, message).fix(Fix::replace(scene.extent(here - 1..here + 1), text)),
        );
    }
    let odd = |at| scene.is_any(at, &["«", "»", "´", "″", "‹", "›", "''"]);
    let line = scene.line(here);
    let first = [here - 1, here].into_iter().find(|&at| odd(at))?;
    let last = (first + 1..line.end).find(|&at| odd(at))?;
    let fix = Fix::replace(scene.bytes(first), "\"").and(Fix::replace(scene.bytes(last), "\""));
    Some(
        scene
            .mark(first, "Text goes in double quotes, `\"`, which are one key on the keyboard.")
            .fix(fix),
    )
}
