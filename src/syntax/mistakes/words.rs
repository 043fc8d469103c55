//! Keywords that are misspelt, translated, borrowed, or used as names.

use super::scene::{BLOCK_KEYWORDS, Scene};
use crate::common::spelling::skeleton;
use crate::common::{Fix, Message, Problem};
use crate::syntax::fault::{Expected, mistake};
use crate::syntax::scanner::TokenKind;
use crate::syntax::vocabulary::{DECLARERS, Slip, instead_of_statement, keyword_for, operator_for};

pub fn reserved_as_name(scene: &Scene) -> Option<Problem> {
    let is_keyword = |at| scene.kind(at) == TokenKind::Keyword;
    let here = scene.here;
    let is_set = |at: usize| is_keyword(at) && scene.is_assignment(at + 1);
    let names_something = scene.expects(Expected::Name)
        && !(scene.is(here, "in") && scene.is(here - 1, "for"))
        || scene.bracket().is_some_and(|opener| scene.is_any(opener - 2, &["function", "record"]));
    let is_key = scene.is(here + 1, ":") && scene.bracket().is_some_and(|it| scene.is(it, "{"));
    let at = [here - 1, here]
        .into_iter()
        .find(|&at| is_set(at))
        .or((is_keyword(here) && (names_something || is_key)).then_some(here))?;
    let word = scene.word(at);
    let problem =
        scene.mark(at, msg!("`{word}` is a reserved word, so it cannot be used as a name.", word));
    Some(match is_key {
        true => problem.fix(
            Fix::wrap(scene.bytes(at), "\"", "\"")
                .saying(|code| msg!("As a key it needs quotes: `{code}`", code)),
        ),
        false => {
            let uses = scene.line(at).filter(|&other| {
                other > at && scene.is(other, word) && !scene.begins_value(other + 1)
            });
            let rename = |at| Fix::insert(scene.start(at), "my_");
            problem.fix(
                uses.map(rename)
                    .fold(rename(at), Fix::and)
                    .saying(|code| msg!("Choose another, such as `{code}`", code)),
            )
        }
    })
}

/// A statement that begins with a word which stands in for a keyword.
pub fn foreign_statement(scene: &Scene) -> Option<Problem> {
    let head = scene.head;
    let word = scene.word(head);
    let used_as_value = scene.is_assignment(head + 1) || scene.is_any(head + 1, &[".", ",", "|"]);
    if !scene.is_name(head)
        || used_as_value
        || scene.is_defined(head)
        || matches!(word, "record" | "task")
    {
        return None;
    }
    if let Some(problem) = declaration(scene).or_else(|| loop_or_procedure(scene)) {
        return Some(problem);
    }
    let end = scene.statement_end(head);
    let has_block = scene.find(head, "{").is_some() || scene.is_any(end - 1, &[":", "]"]);
    let keyword = keyword_for(word);
    if let Some((meant, slip)) = keyword.filter(|&(_, slip)| slip != Slip::Spelling) {
        // `Else If` and `jinak když` are one mistake.
        let second = keyword_for(scene.word(head + 1))
            .is_some_and(|(it, slip)| it == "if" && slip != Slip::Spelling);
        let (last, fixed) =
            if meant == "else" && second { (head + 1, "else if") } else { (head, meant) };
        let space = if scene.touches_previous(last + 1) && meant != "else" { " " } else { "" };
        let fix = Fix::replace(scene.extent(head..last + 1), format!("{fixed}{space}"));
        return Some(scene.mark(head, slip.message(word, meant)).fix(fix));
    }
    if let Some(advice) = instead_of_statement(&word.to_lowercase()) {
        return Some(
            scene.mark(head, msg!("`{word}` belongs to another language.", word)).hint(advice),
        );
    }
    let glued = BLOCK_KEYWORDS.into_iter().filter(|_| has_block).find(|keyword| {
        word.strip_prefix(keyword).is_some_and(|rest| {
            rest.starts_with(|it: char| it.is_ascii_digit())
                || scene.kind(head + 1) == TokenKind::Sign && !scene.is(head + 1, ":")
                || *keyword == "function" && rest.len() > 1
        })
    });
    if let Some(keyword) = glued {
        let problem = scene.mark(head, msg!("A space is missing after `{keyword}`.", keyword));
        return Some(problem.fix(Fix::insert(scene.start(head) + keyword.len(), " ")).guess());
    }
    // Before a block only a keyword can stand, so a rougher likeness will do there.
    let distance = |keyword: &&str| strsim::osa_distance(&skeleton(word), keyword);
    let meant = match has_block && word.len() < 20 {
        true => BLOCK_KEYWORDS
            .into_iter()
            .min_by_key(distance)
            .filter(|it| distance(it) <= it.len().div_ceil(3)),
        false => keyword.map(|(meant, _)| meant),
    };
    if let Some(meant) = meant {
        let problem = scene.mark(head, Slip::Spelling.message(word, meant));
        return Some(problem.fix(Fix::replace(scene.bytes(head), meant)).guess());
    }
    let after_brackets = scene
        .partner(head + 1)
        .filter(|_| scene.is(head + 1, "(") && scene.touches_previous(head + 1))?
        + 1;
    let problem = scene.mark(head, msg!("To define a function, begin with the word `function`."));
    scene
        .is(after_brackets, "{")
        .then(|| problem.fix(Fix::insert(scene.start(head), "function ")).guess())
}

/// `let x = 1`, `int main() {`
fn declaration(scene: &Scene) -> Option<Problem> {
    let head = scene.head;
    let is_declarer = |at: &usize| DECLARERS.contains(&skeleton(scene.word(*at)).as_str());
    let name = (head..).find(|at| !is_declarer(at) || !scene.is_word(at + 1))?;
    let words = scene.typed(head..name);
    if name == head {
        return None;
    }
    let mark = |message: Message| mistake(scene.extent(head..name), message);
    Some(if scene.is(name + 1, "(") {
        mark(msg!("A function begins with `function`, not with `{words}`.", words))
            .fix(Fix::replace(scene.extent(head..name), "function"))
    } else {
        mark(msg!("A variable needs no `{words}`. Giving it a value makes it.", words))
            .fix(scene.without(head..name))
    })
}

/// `loop {`, `until done {`, `unless x {`, and Logo's `to square :size`
fn loop_or_procedure(scene: &Scene) -> Option<Problem> {
    let head = scene.head;
    let (word, end) = (scene.word(head), scene.until(head + 1, |at| scene.is_any(at, &["{", ":"])));
    let instead = |message: Message, heading: String| {
        scene.mark(head, message).fix(Fix::replace(scene.extent(head..end), heading))
    };
    let opposite = |keyword| format!("{keyword} not ({})", scene.typed(head + 1..end));
    Some(match skeleton(word).as_str() {
        "loop" | "forever" if end == head + 1 => {
            instead(msg!("A loop without an end is `while true`."), "while true".to_owned())
        }
        "loop" | "times" => instead(
            msg!("To do something several times, use `repeat`."),
            format!("repeat {}", scene.typed(head + 1..end)),
        )
        .guess(),
        "until" if scene.is_any(end, &["{", ":"]) => instead(
            msg!("Zelva has no `until`. Use `while` with the opposite condition."),
            opposite("while"),
        ),
        "unless" => instead(
            msg!("Zelva has no `unless`. Use `if` with the opposite condition."),
            opposite("if"),
        ),
        "to" | "viem" | "urob" if scene.is_name(head + 1) => {
            let end = scene.statement_end(head);
            let parameters: Vec<_> =
                (head + 2..end).filter(|&at| scene.is_name(at)).map(|at| scene.word(at)).collect();
            let heading =
                format!("function {}({}) {{", scene.word(head + 1), parameters.join(", "));
            scene
                .mark(
                    head,
                    msg!("`{word}` is from Logo. A new command is made with `function`.", word),
                )
                .fix(Fix::replace(scene.extent(head..end), heading))
        }
        _ => return None,
    })
}

/// A word between two values that stands for an operator: `AND`, `nebo`, `mod`, `is`.
pub fn foreign_operator(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    if scene.is_name(here - 1)
        && keyword_for(scene.word(here - 1))
            .is_some_and(|(it, slip)| it == "not" && slip != Slip::Spelling)
        && !scene.ends_value(here - 2)
    {
        let slip = keyword_for(scene.word(here - 1))?.1;
        return Some(
            scene
                .mark(here - 1, slip.message(scene.word(here - 1), "not"))
                .fix(scene.respell(here - 1, "not"))
                .guess(),
        );
    }
    let word = scene.word(here);
    if word == "not" && scene.ends_value(here - 1) {
        let last = here + usize::from(scene.is_any(here + 1, &["==", "="]));
        let problem = scene.mark(
            here,
            msg!("For \"not equal\", Zelva has `!=`. `not` goes before a whole condition."),
        );
        return Some(problem.fix(Fix::replace(scene.extent(here..last + 1), "!=")).guess());
    }
    // The parser takes `x mod 2` for a command, and notices only later.
    let between_values = |&at: &usize| {
        let takes_more = scene.begins_value(at + 1) || scene.is_any(at + 1, &["not", "-"]);
        scene.is_name(at)
            && scene.ends_value(at - 1)
            && takes_more
            && at > scene.head + usize::from(!scene.is_variable(scene.head))
    };
    let at = [here, here - 1].into_iter().find(between_values)?;
    let word = scene.word(at);
    let (meant, message) = match operator_for(word) {
        Some("*") if !scene.is_number(at - 1) => return None,
        Some("and") if word == "a" && !scene.is_any(scene.head, &["if", "while", "check"]) => {
            return None;
        }
        Some("==") if scene.is(at + 1, "not") => {
            ("!=", msg!("For `{word} not`, Zelva has `!=`.", word))
        }
        Some("==") if scene.is(at + 1, "in") => {
            ("", msg!("`in` needs no `{word}` before it.", word))
        }
        Some(meant) => {
            (meant, msg!("For `{word}` between two values, Zelva has `{meant}`.", word, meant))
        }
        None => {
            let (meant, slip) = keyword_for(word).filter(|(meant, _)| {
                ["and", "or", "in", "if", "else"].contains(meant) && !scene.is_defined(at)
            })?;
            (meant, slip.message(word, meant))
        }
    };
    let bytes = match meant {
        "!=" => scene.extent(at..at + 2),
        ".." => scene.end(at - 1)..scene.start(at + 1),
        _ => scene.bytes(at),
    };
    Some(scene.mark(at, message).fix(Fix::replace(bytes, meant)).guess())
}
