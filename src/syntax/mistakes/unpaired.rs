//! A quote without its partner, or inside the text that it ends.
//!
//! Such a quote turns code into text and text into code, so that a wrong repair can be "mended"
//! further into nonsense. These fixes must therefore work by themselves.

use super::scene::{BLOCK_KEYWORDS, Scene};
use crate::common::{Fix, Message, Problem};
use crate::syntax::fault::mistake;
use crate::syntax::scanner::{LONG_QUOTE, Quote, TokenKind};

/// The places tried for a missing quote.
const MOST_PLACES: usize = 6;

pub fn odd_quote(scene: &Scene) -> Option<Problem> {
    let tokens = scene.head..scene.line(scene.here).end;
    let last = tokens.clone().find(|&at| scene.kind(at) == TokenKind::Unclosed)?;
    let is_quoted = |at| at == last || scene.kind(at) == TokenKind::Text;
    let ends_words = |at: usize| {
        let is_prose = scene.is_word(at - 1)
            || scene.is_number(at - 1)
            || scene.is_any(at - 1, &[".", "!", "?", ":"]);
        scene.touches_previous(at) && is_prose && at > scene.head + 1
    };
    let runs_on = |at: usize| {
        scene.touches_previous(at + 1) && (scene.is_word(at + 1) || scene.is_number(at + 1))
    };
    let first_wrong = scene
        .line(last)
        .find(|&at| is_quoted(at) && (at == last || ends_words(at) || runs_on(at)))?;
    let problem = if scene.word(last).starts_with(LONG_QUOTE) {
        let quotes = scene.start(last)..scene.start(last) + LONG_QUOTE.len();
        mistake(quotes, msg!("This text has no `\"\"\"` at its end."))
    } else if scene.touches_previous(last) && scene.is(last - 1, "''") {
        scene
            .mark(last - 1, msg!("Text of several lines stands between `\"\"\"` and `\"\"\"`."))
            .hint(msg!("For a comment, put `#` before each line."))
    } else if ends_words(first_wrong) {
        never_opened(scene, first_wrong)?
    } else if first_wrong < last {
        ended_early(scene, first_wrong, scene.start(last))
    } else {
        never_closed(scene, last)?
    };
    Some(problem.alone())
}

/// Marks the first character of a token.
fn at_quote(scene: &Scene, token: usize, quote: char, message: Message) -> Problem {
    mistake(scene.start(token)..scene.start(token) + quote.len_utf8(), message)
}

fn never_opened(scene: &Scene, token: usize) -> Option<Problem> {
    let quote = scene.word(token).chars().next()?;
    let message = msg!("This `{quote}` ends a text, but the opening quote is missing.", quote);
    let is_alone = (scene.head..token).all(|at| scene.kind(at) != TokenKind::Text);
    // What `print` is given may have commas of its own.
    let commas_divide = !is_alone || !scene.is(scene.head, "print");
    let leads = |at: usize| match scene.word(at) {
        "(" | "[" | "=" | "==" | "!=" | "+" | "else" => true,
        "," | "{" => commas_divide,
        _ => at == scene.head || scene.is(at, "ask"),
    };
    let starts = (scene.head..token - 1).rev().filter(|&at| leads(at)).take(MOST_PLACES);
    let fixes = starts.map(|at| Fix::insert(scene.start(at + 1), quote));
    Some(fixes.fold(at_quote(scene, token, quote, message), Problem::fix))
}

fn never_closed(scene: &Scene, token: usize) -> Option<Problem> {
    let (typed, start) = (scene.word(token).trim_end(), scene.start(token));
    let open = typed.chars().next()?;
    let body = typed.trim_end_matches([')', ']', '}', '{', ';', ',', ' ']);
    let (inside, end) = (&body[open.len_utf8()..], start + body.len());
    if let Some(path) = inside.strip_suffix("\\\"") {
        let message =
            msg!("This text is never closed, as the backslash makes its last `\"` part of it.");
        let fix = Fix::replace(start..end, format!("'{path}\\'"));
        let problem = at_quote(scene, token, open, message);
        return Some(problem.fix(
            fix.saying(|code| msg!("Single quotes keep backslashes as typed: `{code}`", code)),
        ));
    } else if let Some(other) = inside.chars().next_back().filter(|&it| Quote::of(it).is_some()) {
        let message = msg!(
            "This text opens with `{open}` but ends with `{other}`. The quotes must match.",
            open,
            other
        );
        let words = &inside[..inside.len() - other.len_utf8()];
        let fix = Fix::replace(start..end, format!("\"{words}\""));
        return Some(at_quote(scene, token, open, message).fix(fix));
    }
    let close = match Quote::of(open)? {
        Quote::CurlyDouble => '”',
        Quote::CurlySingle => '’',
        _ => open,
    };
    // The end of the line may be code: the closers of what is open, or a block.
    let places = if scene.is_any(scene.head, &BLOCK_KEYWORDS) {
        [typed.find(" {"), typed.find(')'), Some(body.len())].into_iter().flatten().collect()
    } else if scene
        .opener
        .is_some_and(|opener| opener >= scene.line(token).start || opener >= scene.head)
    {
        [body.len()]
            .into_iter()
            .chain(typed.rmatch_indices([')', ']', '}']).map(|(at, _)| at))
            .collect()
    } else {
        vec![typed.len()]
    };
    let message = msg!(
        "This text is never closed. It needs a quote, `{close}`, before the line ends.",
        close
    );
    let fixes = places.into_iter().take(MOST_PLACES).map(|at| Fix::insert(start + at, close));
    let mut problem = fixes.fold(at_quote(scene, token, open, message), Problem::fix);
    if scene.line(token + 2).any(|at| scene.kind(at) == TokenKind::Unclosed) {
        problem = problem
            .hint(msg!("Text cannot go on in the next line. `\\n` inside it starts a new line."));
    }
    Some(problem)
}

/// `print "She said "hi""`
pub fn quote_in_text(scene: &Scene) -> Option<Problem> {
    let line = scene.line(scene.here);
    let is_text = |at| scene.kind(at) == TokenKind::Text;
    let early = (line.start..scene.here)
        .find(|&at| is_text(at) && scene.touches_previous(at + 1) && scene.is_word(at + 1))?;
    let last = (early + 2..line.end).find(|&at| is_text(at) && scene.touches_previous(at))?;
    let holds_code = last == early + 2 && scene.is_variable(early + 1);
    (!holds_code).then(|| ended_early(scene, early, scene.end(last) - 1).alone())
}

/// A text that ends at a quote which was meant to be inside it, rather than at byte `last`.
fn ended_early(scene: &Scene, text: usize, last: usize) -> Problem {
    let (bytes, typed) = (scene.bytes(text), scene.word(text));
    let quote = bytes.start + typed.char_indices().next_back().map_or(0, |(at, _)| at);
    let problem =
        mistake(quote..bytes.end, msg!("This quote ends the text, but more words follow it."));
    // In `"a, "b"` the first text lacks its own closing quote.
    if let Some(before) = typed.strip_suffix(", \"").or(typed.strip_suffix(" + \"")) {
        let fix = Fix::insert(bytes.start + before.len(), "\"");
        return problem
            .fix(fix.saying(|code| msg!("If these are two texts, write `{code}`", code)));
    }
    let Some(inside) = scene.text.get(bytes.start + 1..last) else { return problem };
    let fix = Fix::replace(bytes.start..last + 1, format!("\"{}\"", inside.replace('"', "\\\"")));
    problem.fix(fix.saying(|code| msg!("To have a quote inside text, write `{code}`", code)))
}
