//! Characters and operators that come from other languages, from mathematics or from nowhere.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::scene::Scene;
use crate::common::{Fix, Message, Problem};
use crate::syntax::fault::{Expected, mistake};
use crate::syntax::scanner::TokenKind;

/// Our sign for one from elsewhere.
fn our_operator(typed: &str) -> Option<(&'static str, Message)> {
    Some(match typed {
        "&&" | "&" | "∧" => ("and", msg!("For \"both\", Zelva has `and`, not `{typed}`.", typed)),
        "||" | "∨" => {
            ("or", msg!("For \"one or the other\", Zelva has `or`, not `{typed}`.", typed))
        }
        "!" | "¬" | "~" => {
            ("not", msg!("To turn a condition around, Zelva has `not`, not `{typed}`.", typed))
        }
        "**" => ("^", msg!("For a power, Zelva has `^`, not `{typed}`.", typed)),
        "===" | "≡" => ("==", msg!("To compare, Zelva has `==`, not `{typed}`.", typed)),
        "!==" | "<>" | "=!" | "~=" | "≠" => {
            ("!=", msg!("For \"not equal\", Zelva has `!=`, not `{typed}`.", typed))
        }
        "=<" | "≤" | "⩽" => {
            ("<=", msg!("For \"at most\", Zelva has `<=`, not `{typed}`.", typed))
        }
        "≥" | "⩾" => (">=", msg!("For \"at least\", Zelva has `>=`, not `{typed}`.", typed)),
        ":=" | "←" => ("=", msg!("To set a variable, Zelva has `=`, not `{typed}`.", typed)),
        "×" | "·" | "⋅" | "∙" | "•" | "∗" => {
            ("*", msg!("To multiply, Zelva has `*`, not `{typed}`.", typed))
        }
        "÷" | "∕" | "⁄" => ("/", msg!("To divide, Zelva has `/`, not `{typed}`.", typed)),
        "—" | "‐" | "‑" | "‒" | "―" => {
            ("-", msg!("For minus, Zelva has `-`, not `{typed}`.", typed))
        }
        "->" | "→" | "⇒" => {
            ("=>", msg!("To make a function, Zelva has `=>`, not `{typed}`.", typed))
        }
        "|>" => ("|", msg!("For a pipe, Zelva has `|`, not `{typed}`.", typed)),
        "∈" => ("in", msg!("To ask if it is among them, Zelva has `in`, not `{typed}`.", typed)),
        _ => return None,
    })
}

pub fn invisible(scene: &Scene) -> Option<Problem> {
    let letter = scene.word(scene.here).chars().next()?;
    let unseen = letter.width().is_none_or(|width| width == 0)
        || letter.is_whitespace()
        || letter == '\u{ad}';
    if scene.kind(scene.here) != TokenKind::Unknown || !unseen {
        return None;
    }
    let code = format!("{:04X}", u32::from(letter));
    let message = msg!(
        "There is an invisible character here (U+{number}). Such things come along when text is \
         copied.",
        number = code
    );
    let between_words = scene.touches_previous(scene.here)
        && scene.touches_previous(scene.here + 1)
        && scene.begins_value(scene.here + 1)
        && scene.ends_value(scene.here - 1);
    let fix = Fix::replace(
        scene.bytes(scene.here),
        if between_words && !scene.is_name(scene.here + 1) { " " } else { "" },
    );
    Some(
        scene
            .mark(scene.here, message)
            .fix(fix.saying(|code| msg!("Delete the line and type it again: `{code}`", code))),
    )
}

/// `i++`, `--i`, `x ^= 2` and `x =+ 1`.
pub fn counting(scene: &Scene) -> Option<Problem> {
    let is_double_minus =
        |at| scene.is(at, "-") && scene.is(at + 1, "-") && scene.touches_previous(at + 1);
    let near = [scene.here, scene.here - 1, scene.before(scene.here) - 1];
    if let Some(at) = near.into_iter().find(|&at| scene.is(at, "++") || is_double_minus(at)) {
        let (sign, next) = if scene.is(at, "++") { ("+", at + 1) } else { ("-", at + 2) };
        let message = msg!(
            "Zelva has no `{sign}{sign}`. To count by one, use `{sign}= 1` as a statement of its \
             own.",
            sign
        );
        let fix = match scene.ends_value(at - 1) {
            true => Fix::replace(scene.end(at - 1)..scene.end(next - 1), format!(" {sign}= 1")),
            false => Fix::remove(scene.extent(at..next))
                .and(Fix::insert(scene.end(scene.operand_end(next) - 1), format!(" {sign}= 1"))),
        };
        let problem = mistake(scene.extent(at..next), message);
        let is_statement =
            scene.operand_end(scene.head) == at && !scene.begins_value(next) || at == scene.head;
        return Some(if is_statement { problem.fix(fix) } else { problem });
    }
    let here = scene.here;
    if scene.is_any(here, &["^=", "**="]) {
        let end = scene.statement_end(here);
        let mut fix =
            Fix::replace(scene.bytes(here), format!("= {} ^", scene.typed(scene.head..here)));
        if scene.operand_end(here + 1) < end {
            fix = fix.and(Fix::wrap(scene.extent(here + 1..end), "(", ")"));
        }
        return Some(
            scene.mark(here, msg!("There is no `{sign}`.", sign = scene.word(here))).fix(fix),
        );
    }
    let swapped = scene.is(here - 1, "=")
        && scene.is_any(here, &["+", "*", "/"])
        && scene.touches_previous(here);
    let meant = format!("{}=", scene.word(here));
    let bytes = scene.extent(here - 1..here + 1);
    let problem = mistake(
        bytes.clone(),
        msg!("To change a variable, the sign goes first: `{meant}`.", meant),
    );
    swapped.then(|| problem.fix(Fix::replace(bytes, meant)))
}

/// `"a" & b`, `"a" . b` and `cout << b`
pub fn joining(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    let is_text = |at| scene.kind(at) == TokenKind::Text;
    if scene.is(scene.head, "cout") {
        return Some(scene.mark(
            scene.head,
            msg!(
                "`cout` belongs to another language. Zelva's word is `print`, as in `print \
                 \"x is\", x`."
            ),
        ));
    }
    let sign = [here, here - 1].into_iter().find(|&at| scene.is_any(at, &["&", "."]))?;
    let joins_text = (is_text(sign - 1) || is_text(sign + 1)) && scene.begins_value(sign + 1);
    let message = msg!("To join text, Zelva has `+`, not `{sign}`.", sign = scene.word(sign));
    joins_text.then(|| scene.replacing(sign, "+", message).guess())
}

pub fn foreign_sign(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    let word = scene.word(here);
    if let Some(problem) = split_sign(scene).or_else(|| after_number(scene)) {
        return Some(problem);
    }
    if let Some((ours, message)) = our_operator(word) {
        let problem = scene.mark(here, message);
        let is_word = ours.starts_with(char::is_alphabetic);
        let fix =
            if is_word { scene.respell(here, ours) } else { Fix::replace(scene.bytes(here), ours) };
        // A `!` after a value negates nothing.
        return (ours != "not"
            || !scene.ends_value(here - 1)
            || scene.begins_value(here + 1)
            || scene.is(here + 1, "in"))
        .then(|| problem.fix(fix));
    }
    let operand = scene.operand_end(here + 1);
    let call = |name: &str, end: usize| {
        Fix::replace(scene.extent(here..end), format!("{name}({})", scene.typed(here + 1..operand)))
    };
    Some(match word {
        "..." | "…" | "..=" => {
            scene.replacing(here, "..", msg!("A range is written with two dots: `1..10`."))
        }
        "√" if scene.is(here + 1, "(") => {
            scene.replacing(here, "sqrt", msg!("The square root is the function `sqrt`."))
        }
        "√" => scene
            .mark(here, msg!("The square root is the function `sqrt`."))
            .fix(call("sqrt", operand))
            .alone(),
        "|" if scene.expects(Expected::Value) => {
            let close = scene.find(here + 1, "|")?;
            let fix =
                Fix::replace(scene.bytes(here), "abs(").and(Fix::replace(scene.bytes(close), ")"));
            scene.mark(here, msg!("The absolute value is the function `abs`.")).fix(fix).guess()
        }
        "\\" if scene.is_break(here + 1) => scene.mark(
            here,
            msg!(
                "A line needs no backslash to go on. It goes on after an operator or a comma, and \
             inside brackets."
            ),
        ),
        "\\" if scene.is_any(here + 1, &["n", "t"]) => scene.mark(
            here,
            msg!(
                "`\\{letter}` works only inside the quotes of a text.",
                letter = scene.word(here + 1)
            ),
        ),
        "\\" => scene
            .replacing(here, "/", msg!("To divide, use the slash that leans forward, `/`."))
            .guess(),
        _ if scene.kind(here) == TokenKind::Unknown && !matches!(word, "?" | "!") => {
            let plain: String = word.nfkc().collect();
            match plain.is_ascii() && plain != word && !plain.trim().is_empty() {
                true => scene.replacing(
                    here,
                    &plain,
                    msg!("`{word}` only looks like `{plain}`.", word, plain),
                ),
                false => scene.mark(
                    here,
                    msg!(
                        "`{word}` has no meaning in a program, except inside quotes or a comment.",
                        word
                    ),
                ),
            }
        }
        _ => return None,
    })
}

/// `x > = 5`, `x = = 5`
fn split_sign(scene: &Scene) -> Option<Problem> {
    let first = if scene.is(scene.here, "!") || scene.is(scene.here + 1, "=") {
        scene.here
    } else {
        scene.here - 1
    };
    let joined = format!("{}{}", scene.word(first), scene.word(first + 1));
    let is_ours =
        ["==", "!=", "<=", ">=", "=>", "+=", "-=", "*=", "/=", "..<"].contains(&joined.as_str());
    let bytes = scene.extent(first..first + 2);
    let problem =
        mistake(bytes.clone(), msg!("`{sign}` is one sign, with no space inside.", sign = joined));
    (is_ours && !scene.touches_previous(first + 1) && !scene.is_break(first + 1))
        .then(|| problem.fix(Fix::replace(bytes, joined)))
}

/// `x²`, `90°`, `5!`
fn after_number(scene: &Scene) -> Option<Problem> {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    let here = scene.here;
    if !scene.ends_value(here - 1) {
        return None;
    }
    let raised =
        (here..).take_while(|&at| !scene.is_break(at) && RAISED.contains(scene.word(at))).count();
    let operand = scene.operand_start(here - 1);
    Some(match scene.word(here) {
        "°" => scene.dropping(here, msg!("Angles are in degrees already, so they need no `°`.")),
        "!" if (scene.is_number(operand)
            || scene.is_variable(operand)
            || scene.is(operand, "("))
            && !scene.begins_value(here + 1)
            && !scene.is(here + 1, "in") =>
        {
            let fix = Fix::replace(
                scene.extent(operand..here + 1),
                format!("factorial({})", scene.typed(operand..here)),
            );
            let problem =
                scene.mark(here, msg!("The factorial is the function `factorial`, not `!`."));
            if scene.is(here + 1, "!") { problem } else { problem.fix(fix) }
        }
        _ if raised > 0 => {
            let digits: String = scene.typed(here..here + raised).nfkc().collect();
            scene
                .mark(here, msg!("A power is written with `^`."))
                .fix(Fix::replace(scene.extent(here..here + raised), format!("^{digits}")))
        }
        _ => return None,
    })
}

/// A comma, a semicolon or another sign that is simply too much, or in another's place.
pub fn punctuation(scene: &Scene) -> Option<Problem> {
    let (here, previous) = (scene.here, scene.before(scene.here));
    let word = scene.word(here);
    let drop_it = |at: usize, message: Message| scene.dropping(at, message).guess();
    let is_last = scene.statement_end(here + 1) == here + 1;
    Some(match word {
        ";" if scene.bracket().is_some() => scene.replacing(
            here,
            ",",
            msg!("Items in brackets are separated by commas, not semicolons."),
        ),
        "," if scene.is(previous, ",") || scene.kind(previous) == TokenKind::Open => {
            drop_it(here, msg!("There is no value before this comma."))
        }
        "," if is_last => drop_it(here, msg!("Nothing follows this comma.")),
        "," if previous == scene.head
            && scene.is_name(previous)
            && !scene.is_variable(previous) =>
        {
            drop_it(here, msg!("No comma goes between a command and its first argument."))
        }
        "," if scene.is_any(scene.head, &["if", "while"])
            && scene.is_any(here - 2, &["==", "!="])
            && (scene.is_number(here + 1) || scene.kind(here + 1) == TokenKind::Text)
            && !scene.compares(here + 2) =>
        {
            let sign = if scene.is(here - 2, "==") { "in" } else { "not in" };
            let values = scene.extent(here - 1..scene.until(here, |at| scene.is(at, "{")));
            scene
                .mark(here, msg!("To ask about several values at once, use `in` and a list."))
                .fix(scene.respell(here - 2, sign).and(Fix::wrap(values, "[", "]")))
        }
        "," if scene.is_any(scene.head, &["if", "while", "check"]) && scene.bracket().is_none() => {
            let both = scene.respell(here, "and");
            let either = scene.respell(here, "or");
            scene
                .mark(here, msg!("Conditions are joined with `and` or `or`, not with a comma."))
                .fix(both.saying(|code| msg!("If both must hold, write `{code}`", code)))
                .fix(either.saying(|code| msg!("If one is enough, write `{code}`", code)))
                .guess()
        }
        "," if scene.bracket().is_none()
            && scene.is_name(scene.head)
            && scene.is(scene.head + 1, "(")
            && scene.partner(scene.head + 1) == Some(previous) =>
        {
            let close = Fix::insert(scene.end(scene.statement_end(here) - 1), ")");
            scene
                .mark(here, msg!("The call ended at its `)`, so this comma belongs to nothing."))
                .fix(
                    Fix::remove(scene.bytes(previous))
                        .and(close)
                        .saying(|code| msg!("For another argument, write `{code}`", code)),
                )
                .fix(
                    Fix::replace(scene.bytes(here), ";")
                        .saying(|code| msg!("For another statement, write `{code}`", code)),
                )
        }
        "+" if scene.expects(Expected::Value)
            && scene.begins_value(here + 1)
            && !scene.is_break(here - 1) =>
        {
            drop_it(here, msg!("A `+` needs a value on each side."))
        }
        "!" | "?" | "." if is_last && here > scene.head => {
            drop_it(here, msg!("A statement does not end with `{word}`.", word))
        }
        _ if scene.is(previous, ".")
            && scene.expects(Expected::Field)
            && !scene.begins_value(here)
            || scene.is(previous, ".") && previous < here - 1 =>
        {
            drop_it(previous, msg!("A statement does not end with a full stop."))
        }
        _ if scene.is(previous, ",") && scene.is_break(here) => {
            drop_it(previous, msg!("Nothing follows this comma."))
        }
        _ if scene.kind(here) == TokenKind::Sign && scene.is(previous, word) => {
            drop_it(here, msg!("`{word}` is here twice.", word))
        }
        _ => return None,
    })
}
