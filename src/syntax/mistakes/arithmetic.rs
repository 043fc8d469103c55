//! Signs that calculate something else elsewhere: those for bits and sets, and per cent.

use super::scene::Scene;
use crate::common::{Fix, Message, Problem};
use crate::syntax::fault::{Expected, mistake};

const ABOUT_BITS: Message = msg!(
    "Bits are reached by arithmetic: `n % 2` is the lowest one, `n // 2` drops it, and `n * 2` \
     adds a zero."
);
const ABOUT_SETS: Message =
    msg!("For sets, there are `union(a, b)`, `intersection(a, b)` and `difference(a, b)`.");

/// `x & 1`, `1 << 3`, `~x` and `{1} | {2}`. Between conditions, `&` and `|` are left to others.
pub fn bits(scene: &Scene) -> Option<Problem> {
    let is_shift = |at| {
        scene.is_any(at, &["<", ">"])
            && scene.word(at + 1).starts_with(scene.word(at))
            && scene.touches_previous(at + 1)
    };
    let is_sign = |&at: &usize| {
        is_shift(at)
            || scene.is_any(at, &["&", "~"])
            || scene.is(at, "|") && (scene.is_number(at + 1) || scene.is_any(at + 1, &["{", "="]))
    };
    let at = [scene.here - 1, scene.here].into_iter().find(is_sign)?;
    let right = at + 1 + usize::from(is_shift(at));
    let sign = scene.typed(at..right);
    let in_heading = scene.is_any(scene.head, &["if", "while"]);
    let clause = scene.leading_up().filter(|&it| scene.is_any(it, &["and", "or", ","])).last();
    let mut before = clause.unwrap_or(scene.inside())..at;
    let is_condition = before.any(|it| scene.compares(it) || scene.is_any(it, &["true", "false"]));
    if sign == "~" && in_heading || is_condition && !is_shift(at) {
        return None;
    }
    let problem = mistake(scene.extent(at..right), msg!("Zelva has no sign `{sign}`.", sign));
    if scene.is(right, "{") || scene.is(at - 1, "}") {
        return Some(problem.hint(ABOUT_SETS));
    }
    let (left, end) = (scene.operand_start(at - 1), scene.operand_end(right));
    // These signs bind more loosely than any of ours, so only lone operands keep their meaning.
    let is_plain = scene.ends_value(at - 1)
        && scene.begins_value(right)
        && !scene.calculates(left - 1)
        && !scene.calculates(end);
    let amount = scene.typed(right..end);
    let with = |text: String| Fix::replace(scene.end(at - 1)..scene.end(end - 1), text);
    let shifted = |ours| {
        with(format!(" {ours} 2^{amount}"))
            .saying(|code| msg!("To shift the bits of a number, write `{code}`", code))
    };
    let modulus = amount.parse::<u64>().ok().and_then(|mask| mask.checked_add(1));
    Some(match (sign, modulus.filter(|it| it.is_power_of_two())) {
        ("&", None)
            if !scene.is_number(at - 1) && !scene.is_number(right) && !scene.is(right, "=") =>
        {
            let both = scene.respell(at, "and");
            let both = both.saying(|code| msg!("If both must hold, write `{code}`", code));
            problem.fix(both).hint(ABOUT_SETS).hint(ABOUT_BITS)
        }
        ("&", Some(modulus)) if is_plain => problem.fix(
            with(format!(" % {modulus}"))
                .saying(|code| msg!("A remainder gives the lowest bits: `{code}`", code)),
        ),
        ("<<", _) if is_plain => problem.fix(shifted("*")),
        (">>", _) if is_plain => problem.fix(shifted("//")),
        ("|", _) => scene
            .mark(at, msg!("`|` is a pipe, so a function must follow it, as in `xs | sum`."))
            .hint(ABOUT_BITS),
        _ => problem.hint(ABOUT_BITS),
    })
}

/// `price * 15%` and `15% of price`
pub fn per_cent(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    let has_of = |at: usize| scene.is_any(at + 1, &["of", "z", "ze", "zo"]) && at + 2 == here;
    let line_start = scene.line(here).start;
    let lacks_value = |&at: &usize| {
        scene.is(at, "%")
            && (scene.is_number(at - 1) || scene.touches_previous(at))
            && (has_of(at)
                || scene.is_break(at + 1) && at >= scene.head
                || at + 1 == here && scene.expects(Expected::Value) && !scene.is(here, "%"))
    };
    let at = [here - 1, here - 2, scene.before(line_start)].into_iter().find(lacks_value)?;
    let problem =
        scene.mark(at, msg!("`%` gives the remainder of a division. It does not mean per cent."));
    let start = scene.operand_start(at - 1);
    let number = scene.typed(start..at);
    let is_added = scene.is_any(start - 1, &["+=", "-="])
        || scene.is_any(start - 1, &["+", "-"]) && scene.ends_value(start - 2);
    if is_added && !has_of(at) && !scene.is(at + 1, "*") {
        return Some(problem.hint(msg!(
            "Say what it is a part of, as in `price {sign} price * {number} / 100`.",
            sign = &scene.word(start - 1)[..1],
            number
        )));
    }
    let part = match scene.divides(start - 1) {
        true => format!("({number} / 100)"),
        false => format!("{number} / 100"),
    };
    let (end, times) = if has_of(at) { (at + 2, " *") } else { (at + 1, "") };
    Some(problem.fix(Fix::replace(scene.extent(start..end), part + times)))
}
