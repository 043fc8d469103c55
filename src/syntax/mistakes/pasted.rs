//! What comes along with code that is copied from a terminal, a page or another language.

use super::scene::Scene;
use crate::common::{Fix, Problem};
use crate::syntax::fault::mistake;
use crate::syntax::vocabulary::operator_for;

pub fn prompt(scene: &Scene) -> Option<Problem> {
    const PROMPTS: [&str; 10] = [">>>", ">>", ">", "zelva>", "...", "…", "$", "%", "»", "❯"];
    let line = scene.line(scene.here);
    let (typed, start) = (scene.typed(line.clone()), scene.start(line.start));
    if typed.starts_with("```") {
        let problem = mistake(
            start..start + 3,
            msg!("These backquotes mark code on a web page, and are no part of it."),
        );
        return Some(problem.hint(msg!("Remove this line, and the one like it after the code.")));
    }
    // A line that begins with `>` or `%` may be the second half of the line before.
    let complete = |prompt: &str| {
        prompt.len() > 1
            || prompt == "$"
            || (start == 0 && prompt == ">")
            || scene.is_name(line.start + 1)
    };
    if let Some(prompt) = PROMPTS.into_iter().find(|&it| typed.starts_with(it) && complete(it))
        && line.start == scene.head
        && !scene.is_name(line.start) | (prompt == "zelva>")
    {
        let rest = typed[prompt.len()..].trim_start();
        let message = msg!(
            "`{prompt}` is a prompt, which a computer prints when it waits for you. It is not \
             part of the program.",
            prompt
        );
        let problem = mistake(start..start + prompt.len(), message);
        let fix = Fix::remove(start..start + typed.len() - rest.len())
            .saying(|code| msg!("Write just `{code}`", code));
        return Some(if rest.is_empty() { problem } else { problem.fix(fix) });
    }
    let marks = usize::from(scene.is_any(line.start + 1, &[".", ":", ")", "|"]));
    let code = line.start + 1 + marks;
    let is_operator =
        operator_for(scene.word(code)).is_some() || scene.is_any(code, &["in", "and", "or"]);
    let is_statement = scene.is_word(code)
        && !scene.touches_previous(code)
        && (scene.begins_value(code + 1) && !is_operator || scene.is_assignment(code + 1));
    let numbered = scene.is_number(line.start) && line.start == scene.head && is_statement;
    let problem = scene
        .mark(line.start, msg!("This looks like a line number that was copied with the code."));
    numbered.then(|| {
        problem
            .fix(scene.without(line.start..code).saying(|code| msg!("Write just `{code}`", code)))
            .guess()
    })
}

pub fn foreign_comment(scene: &Scene) -> Option<Problem> {
    let line = scene.line(scene.here);
    let starts_comment = |&at: &usize| match scene.word(at) {
        "/*" => true,
        "//" | "--" | "%" | "<" if at == line.start => !scene.is(at, "<") || scene.is(at + 1, "!"),
        "//" => {
            !scene.ends_value(at - 1)
                || scene.is_any(at - 1, &["}"])
                || scene.is_word(at + 1) && !scene.is_variable(at + 1) && !scene.is(at + 2, "(")
        }
        "-" => {
            at == line.start
                && scene.is(at + 1, "-")
                && scene.is_word(at + 2)
                && !scene.touches_previous(at + 2)
        }
        _ => false,
    };
    let at = (line.start..=scene.here).find(starts_comment)?;
    let sign = if scene.is(at, "-") { "--" } else { scene.word(at) };
    let bytes = scene.start(at)..scene.start(at) + sign.len();
    let problem =
        mistake(bytes.clone(), msg!("A comment begins with `#`, not with `{sign}`.", sign));
    let rest = scene.text[bytes.end..].lines().next().unwrap_or_default().trim_end();
    Some(match rest.strip_suffix("*/") {
        None if sign == "/*" => problem.hint(msg!("Put `#` at the start of each of its lines.")),
        words => {
            let comment = format!("# {}", words.unwrap_or(rest).trim());
            problem.fix(Fix::replace(bytes.start..bytes.end + rest.len(), comment))
        }
    })
}

/// A line of plain words, which was meant as a comment.
pub fn sentence(scene: &Scene) -> Option<Problem> {
    let line = scene.line(scene.head);
    let is_prose = |at| scene.is_word(at) || scene.is_any(at, &[",", ".", "!", "?", ":", "-"]);
    let words = line.clone().filter(|&at| scene.is_word(at)).count();
    let others = line.clone().filter(|&at| !is_prose(at) && !scene.is_number(at)).count();
    let numbers = line.clone().filter(|&at| scene.is_number(at)).count();
    let capital = scene.word(line.start).starts_with(char::is_uppercase);
    if !capital
        || words < 2 + 2 * numbers
        || others > 0
        || scene.is_defined(line.start) && words < 4
    {
        return None;
    }
    let problem = mistake(
        scene.extent(line.clone()),
        msg!("This line reads like a sentence, not like code."),
    );
    Some(
        problem.fix(
            Fix::insert(scene.start(line.start), "# ")
                .saying(|code| msg!("To make it a comment, write `{code}`", code)),
        ),
    )
}
