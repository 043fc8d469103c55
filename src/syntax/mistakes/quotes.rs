//! Text that has no quotes or the wrong ones, and faults in its insertions.

use std::ops::Range;

use super::scene::Scene;
use crate::common::{Fix, Problem};
use crate::syntax::fault::mistake;
use crate::syntax::scanner::{LONG_QUOTE, TokenKind, has_open_insertion};
use crate::syntax::vocabulary::raw_prefix;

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
pub fn unquoted_words(scene: &Scene) -> Option<Problem> {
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
    let problem =
        mistake(bytes.clone(), msg!("Text must be in quotes, or its words are read as names."));
    Some(problem.fix(Fix::wrap(bytes, "\"", "\"")).guess().alone())
}

/// `load C:\data\names.csv`
pub fn unquoted_path(scene: &Scene) -> Option<Problem> {
    let tokens = bare_argument(scene, &READERS)?;
    let start = scene.find(tokens.start, ",").map_or(tokens.start, |comma| comma + 1);
    let (bytes, end) = (scene.extent(start..tokens.end), tokens.end);
    let path = &scene.text[bytes.clone()];
    let has_extension = scene.is(end - 2, ".") && scene.is_word(end - 1);
    let is_use = scene.is(start - 1, "use") && end == start + 1 && scene.is_name(start);
    let quote = if path.contains('\\') { "'" } else { "\"" };
    let fix =
        Fix::wrap(bytes.clone(), quote, &format!("{}{quote}", if is_use { ".zel" } else { "" }));
    let problem = mistake(bytes, msg!("The name of a file is text, so it must be in quotes."));
    (start < end && (has_extension || is_use)).then(|| problem.fix(fix))
}

/// `color(#ff8800)`
pub fn colour_as_comment(scene: &Scene) -> Option<Problem> {
    let line_end = (scene.head..=scene.here).find(|&at| scene.is_break(at))?;
    let gap = scene.gap(line_end);
    let start = gap.start + scene.text[gap.clone()].find('#')?;
    let digits = scene.text[start + 1..gap.end].split(|it: char| !it.is_alphanumeric()).next()?;
    let is_colour =
        matches!(digits.len(), 3 | 6) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let bytes = start..start + 1 + digits.len();
    let message = msg!("`#` starts a comment, so a colour such as this must be in quotes.");
    is_colour.then(|| mistake(bytes.clone(), message).fix(Fix::wrap(bytes, "\"", "\"")).guess())
}

/// A fault between the braces in a text, or a brace that was not meant to insert anything.
pub fn bad_insertion(scene: &Scene) -> Option<Problem> {
    let is_text = |at| scene.kind(at) == TokenKind::Text;
    let open =
        (scene.head..=scene.here).find(|&at| is_text(at) && has_open_insertion(scene.word(at)));
    let at = open.or(Some(scene.here).filter(|&at| is_text(at) && scene.start(at) < scene.at))?;
    let (typed, bytes) = (scene.word(at), scene.bytes(at));
    let limit = if open.is_some() { typed.len() } else { scene.at - bytes.start };
    let brace = bytes.start + typed.get(..limit)?.rfind('{')?;
    if typed.starts_with(LONG_QUOTE) && !scene.text[brace..].lines().next()?.contains('}') {
        let message =
            msg!("In text, `{{` begins an inserted value, which ends with `}}` in the same line.");
        let hint = msg!("For a brace that is just text, write `\\{{`.");
        return Some(mistake(brace..brace + 1, message).hint(hint));
    }
    let inside = scene.text[brace + 1..bytes.end].trim_start();
    let message = match open {
        Some(_) => msg!("In text, `{{` begins an inserted value, but this one has no `}}`."),
        None if inside.starts_with(['}', ':']) => {
            msg!("In text, `{{…}}` inserts a value, but these braces hold none.")
        }
        None => msg!("In text, `{{…}}` inserts a value, but what is in these braces is not one."),
    };
    let mut problem = mistake(brace..brace + 1, message);
    if open.is_some() {
        let length = inside.find([' ', '"', ',']).unwrap_or(0);
        let value = inside[..length].trim_end_matches(['.', '!', '?', ':']);
        let close = Fix::insert(bytes.end - inside.len() + value.len(), "}");
        problem =
            problem.fix(close.saying(|code| msg!("To insert it, write `{code}`", code))).alone();
    } else {
        let words: Vec<_> = inside.split('}').next()?.split(' ').collect();
        if let [function, argument] = words[..]
            && function.chars().all(char::is_alphabetic)
            && function.len() > 1
        {
            let call = brace + 1..brace + 2 + function.len() + argument.len();
            problem = problem.fix(
                Fix::replace(call, format!("{function}({argument})"))
                    .saying(|code| msg!("A call needs brackets here: `{code}`", code)),
            );
        }
        problem = problem.hint(msg!(
            "The value goes in the braces, as in `\"Hi {{name}}\"` or `\"{{roll(d6) + 1}}\"`."
        ));
    }
    Some(
        problem.fix(
            Fix::replace(bytes, typed.replace("\\{", "{").replace('{', "\\{"))
                .saying(|code| msg!("For a brace that is just text, write `{code}`", code)),
        ),
    )
}

/// Text in `«…»`, `´…´`, `,,…''` or `''…''`, and Python's `f"…"`.
pub fn odd_quotes(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    if scene.kind(here) == TokenKind::Text
        && scene.touches_previous(here)
        && scene.is_any(here - 1, &["f", "$"])
    {
        let message = msg!(
            "Text needs no `{prefix}` before it: braces in double quotes always insert values.",
            prefix = scene.word(here - 1)
        );
        let double = scene.word(here).replace('\'', "\"");
        let text = if scene.word(here).starts_with('\'') { &double } else { scene.word(here) };
        return Some(
            scene.mark(here - 1, message).fix(Fix::replace(scene.extent(here - 1..here + 1), text)),
        );
    }
    if scene.kind(here) == TokenKind::Text
        && scene.touches_previous(here)
        && scene.is(here - 1, "r")
    {
        let single = format!("'{}'", scene.word(here).trim_matches(['"', '\'']));
        return Some(
            scene
                .mark(here - 1, raw_prefix())
                .fix(Fix::replace(scene.extent(here - 1..here + 1), single)),
        );
    }
    let odd = |at| scene.is_any(at, &["«", "»", "´", "″", "‹", "›", "''"]);
    let line = scene.line(here);
    let first = [here - 1, here].into_iter().find(|&at| odd(at))?;
    let last = (first + 1..line.end).find(|&at| odd(at))?;
    let fix = Fix::replace(scene.bytes(first), "\"").and(Fix::replace(scene.bytes(last), "\""));
    Some(
        scene
            .mark(
                first,
                msg!("Text goes in double quotes, `\"`, which are one key on the keyboard."),
            )
            .fix(fix),
    )
}
