//! Two values side by side. What is missing between them may be a comma, an operator, a pair of
//! brackets or the end of a statement.

use super::numbers::{is_unit, other_unit};
use super::scene::{BLOCK_KEYWORDS, Scene};
use crate::common::{Fix, Problem};
use crate::syntax::fault::{Expected, mistake};
use crate::syntax::scanner::TokenKind;

/// A statement that has both the look of a command and an `=`.
pub fn command_with_equals(scene: &Scene) -> Option<Problem> {
    let (head, here) = (scene.head, scene.here);
    let sign = scene.until(head, |at| scene.is_assignment(at));
    if !scene.is_assignment(sign)
        || sign <= here
        || !scene.is_name(head)
        || scene.bracket().is_some()
    {
        return None;
    }
    let named = Fix::replace(scene.end(sign - 1)..scene.start(sign + 1), ": ");
    let compare = Fix::replace(scene.bytes(sign), "==");
    let takes_comparison = scene.is_any(head, &["print", "assert"]);
    Some(if scene.is(sign - 2, ",") && scene.is_name(sign - 1) {
        scene.mark(sign, msg!("An argument is named with a colon, not with `=`.")).fix(named)
    } else if sign == head + 2
        && scene.is_name(here)
        && scene.find(sign, ",").is_some()
        && !takes_comparison
    {
        let problem = scene.mark(here, msg!("A comma is missing between two variables."));
        problem.fix(Fix::insert(scene.end(head), ","))
    } else if !takes_comparison
        && (head..sign).all(|at| scene.is_word(at) || scene.is_number(at) && at + 1 == sign)
    {
        let words: Vec<_> = (head..sign).map(|at| scene.word(at)).collect();
        let bytes = scene.extent(head..sign);
        mistake(bytes.clone(), msg!("A name is one word, with no spaces. Join its parts with `_`."))
            .fix(Fix::replace(bytes, words.join("_")))
    } else if sign > head + 2 && scene.ends_value(sign - 2) && scene.is_name(sign - 1) {
        two_statements(scene, sign - 1)
    } else {
        scene
            .mark(
                sign,
                msg!("`=` sets a variable, in a statement of its own. To compare, use `==`."),
            )
            .fix(compare)
            .guess()
    })
}

fn two_statements(scene: &Scene, second: usize) -> Problem {
    let message =
        msg!("A new statement begins here. Give it a line of its own, or put `;` before it.");
    scene.mark(second, message).fix(Fix::replace(scene.gap(second), "; "))
}

pub fn between_values(scene: &Scene) -> Option<Problem> {
    let (here, previous) = (scene.here, scene.before(scene.here));
    let is_keyword = scene.is_any(here, &BLOCK_KEYWORDS)
        || scene.is_any(here, &["return", "break", "continue", "check", "use", "global"]);
    let outside = scene.bracket().is_none() && scene.expects(Expected::Ending);
    if outside && (is_keyword || here == scene.head) && scene.is_word(here) {
        return Some(two_statements(scene, here));
    } else if scene.is_any(previous, &["break", "continue"]) {
        return Some(scene.mark(
            here,
            msg!(
                "`{keyword}` stands alone, with nothing after it.",
                keyword = scene.word(previous)
            ),
        ));
    } else if !scene.ends_value(previous) || !scene.begins_value(here) {
        return None;
    } else if scene.is(here, "{")
        && outside
        && (scene.is_word(here + 1) && scene.begins_value(here + 2) || scene.is_break(here + 1))
    {
        let message = msg!(
            "A block can follow only `if`, `else`, `repeat`, `while`, `for`, `function` or `task`."
        );
        return Some(scene.mark(here, message));
    }
    let word = scene.word(here);
    if scene.is_number(previous)
        && !scene.is_defined(here)
        && is_last(scene)
        && let Some(problem) = other_unit(scene, word)
    {
        return Some(problem);
    }
    let after_function = scene.is_function(previous) && !scene.ends_value(previous - 1);
    let is_group =
        scene.is_number(here) && word.len() == 3 && (word.starts_with('0') || !takes_list(scene));
    Some(
        if scene.is_number(previous) && is_unit(word) && scene.is_function(here) && is_last(scene) {
            let message =
                msg!("A number stands alone, without a unit such as `{unit}`.", unit = word);
            scene.dropping(here, message)
        } else if after_function && previous + 1 == here && !scene.is_assignment(here + 1) {
            inner_command(scene)
        } else if outside && begins_statement(scene) {
            two_statements(scene, here)
        } else if scene.is_number(previous) && is_group {
            let message = msg!("A number has no spaces in it. Its digits may be grouped with `_`.");
            scene.mark(here, message).fix(Fix::replace(scene.gap(here), "_"))
        } else {
            missing_sign(scene, previous)
        },
    )
}

/// Whether the token at the fault is a whole item by itself.
fn is_last(scene: &Scene) -> bool {
    scene.until(scene.here + 1, |at| scene.is(at, ",")) == scene.here + 1
}

fn begins_statement(scene: &Scene) -> bool {
    let here = scene.here;
    let is_call = if scene.is(scene.head, "print") && !scene.is(here, "print") {
        // After `print`, most things are one more value to print.
        scene.is_function(here) && scene.is_number(here + 1)
    } else if is_last(scene) {
        // In `y = 2 pi` it is a factor.
        scene.is_function(here) && (takes_list(scene) || !scene.is_number(here - 1))
    } else if scene.is(here + 1, ".") {
        scene.begins_value(here + 3)
    } else {
        scene.is_function(here) && (scene.begins_value(here + 1) || scene.is(here + 1, "-"))
    };
    is_call || scene.is_name(here) && scene.is_assignment(here + 1)
}

/// `1 + roll d6`
fn inner_command(scene: &Scene) -> Problem {
    let (name, here) = (scene.here - 1, scene.here);
    let mut end = scene.operand_end(here);
    if scene.is(end, ",") && scene.is_any(name - 1, &["(", "+=", "-="])
        || scene.is_any(end, &["..", "..<", "=>"])
    {
        end = scene.until(end, |at| scene.is(at, "{"));
    }
    let message = msg!(
        "Inside a larger expression, a call of `{function}` needs brackets around its arguments.",
        function = scene.word(name)
    );
    let fix = Fix::replace(scene.gap(here), "(").and(Fix::insert(scene.end(end - 1), ")"));
    if scene.is(name - 1, ",") && scene.bracket().is_none() && !scene.is(scene.head, "print") {
        let problem = scene
            .mark(name - 1, msg!("Statements are separated by `;` or a new line, not by a comma."));
        let function = scene.word(name).to_owned();
        let fix = fix.saying(move |code| {
            msg!("If the result of `{function}` is an argument, write `{code}`", function, code)
        });
        return problem.fix(Fix::replace(scene.bytes(name - 1), ";")).fix(fix);
    }
    let mut problem = scene.mark(name, message);
    if scene.is(end, ",") && scene.calculates(name - 1) {
        let last = scene.until(end, |at| scene.is(at, "{")) - 1;
        let all = Fix::replace(scene.gap(here), "(").and(Fix::insert(scene.end(last), ")"));
        return problem
            .fix(all.saying(|code| msg!("If it takes them all, write `{code}`", code)))
            .fix(fix.saying(|code| msg!("If it takes only the first, write `{code}`", code)));
    }
    problem = problem.fix(fix);
    if takes_list(scene) && scene.is_name(here) && !scene.is_variable(here) {
        return problem.fix(
            Fix::insert(scene.end(name), ",")
                .saying(|code| msg!("If a comma is missing, write `{code}`", code)),
        );
    }
    problem
}

/// Whether the fault is among items that commas separate.
fn takes_list(scene: &Scene) -> bool {
    match scene.bracket() {
        Some(opener) => !scene.is(opener, "(") || scene.ends_value(opener - 1),
        None if scene.is_function(scene.head) && scene.is(scene.head + 1, "-") => true,
        None => scene.outermost(scene.head..scene.here - 1).any(|at| {
            scene.is_name(at)
                && scene.begins_value(at + 1)
                && !(scene.touches_previous(at + 1) && scene.kind(at + 1) == TokenKind::Open)
        }),
    }
}

fn missing_sign(scene: &Scene, previous: usize) -> Problem {
    let here = scene.here;
    let put = |sign: &str| {
        Fix::insert(
            scene.end(previous),
            format!("{sign}{}", if scene.touches_previous(here) { " " } else { "" }),
        )
    };
    let is_text = |at| scene.kind(at) == TokenKind::Text;
    let is_product = (scene.is_number(previous) || scene.is(previous, ")")) && scene.is_name(here);
    let in_map = scene.bracket().is_some_and(|it| {
        scene.is(it, "{") && (it..scene.statement_end(here)).any(|at| scene.is(at, ":"))
    });
    if in_map && scene.is_any(scene.before(previous), &["{", ","]) {
        return scene
            .mark(here, msg!("A colon is missing between this value and its key."))
            .fix(put(":"));
    } else if takes_list(scene) {
        let at = if previous + 1 == here { here } else { previous };
        let problem = scene.mark(at, msg!("A comma is missing between two values.")).fix(put(","));
        return if is_product && !scene.is(here + 1, ":") {
            problem.fix(put(" *").saying(|code| msg!("To multiply them, write `{code}`", code)))
        } else {
            problem
        };
    }
    let problem =
        scene.mark(here, msg!("Two values stand side by side, with no operator between them."));
    if scene.is_any(scene.head, &["if", "while", "check"]) {
        let compares = |at| scene.compares(at);
        let (before, after) =
            ((scene.head..here).any(compares), compares(scene.until(here, compares)));
        return match (before, after) {
            (true, true) => problem
                .fix(put(" and").saying(|code| msg!("If both must hold, write `{code}`", code))),
            (false, false) => {
                problem.fix(put(" ==").saying(|code| msg!("To compare them, write `{code}`", code)))
            }
            _ => {
                problem.fix(put(" *").saying(|code| msg!("To multiply them, write `{code}`", code)))
            }
        };
    }
    match (is_text(previous), is_text(here)) {
        (true, true) => {
            problem.fix(put(" +").saying(|code| msg!("To join them, write `{code}`", code)))
        }
        (false, false) => {
            problem.fix(put(" *").saying(|code| msg!("To multiply them, write `{code}`", code)))
        }
        _ => problem.hint(msg!("To put a value into text, use braces: `\"Age: {{age}}\"`.")),
    }
}
