//! Numbers written as on paper.

use super::scene::Scene;
use crate::common::spelling::skeleton;
use crate::common::{Fix, Message, Problem};
use crate::syntax::fault::{Expected, mistake};
use crate::syntax::parser::first_fault;

pub fn is_unit(word: &str) -> bool {
    const UNITS: &str = "px pixel pixels pixelu step steps krok kroky kroku krokov deg degree \
                         degrees stupne stupnu stupnov cm mm sec seconds sekund kc eur";
    UNITS.split(' ').any(|unit| unit == skeleton(word))
}

/// A unit that cannot simply be left out, as the number would have to change with it.
pub fn other_unit(scene: &Scene, unit: &str) -> Option<Problem> {
    let hint = match unit {
        "ms" | "min" | "minutes" | "minut" => {
            msg!("Time is in seconds: `wait 0.5` is half a second.")
        }
        "rad" | "radians" => msg!("Angles are in degrees: a full turn is 360."),
        _ => return None,
    };
    let message = msg!("A number stands alone, without a unit such as `{unit}`.", unit);
    Some(scene.mark(scene.here, message).hint(hint))
}

/// The hint for a product without its sign, if it follows `/` or `^` and so has two readings.
pub fn unclear_product(before: &str, first: &str, second: &str) -> Option<Message> {
    let sign = ["//", "/", "%", "^"].into_iter().find(|sign| before.trim_end().ends_with(sign))?;
    Some(msg!(
        "Write `{sign} ({first} * {second})` if the `{sign}` is for the whole product, or \
         `{sign} {first} * {second}` if it is only for `{first}`.",
        sign,
        first,
        second
    ))
}

/// The ways to mend `2,5` or `1,000,000`. There are none if this comma is in no such number.
pub fn comma_in_number(text: &str, comma: usize) -> Vec<Fix> {
    let is_part = |letter: char| letter.is_ascii_digit() || letter == ',';
    let before = text[..comma].trim_end_matches(is_part);
    let after = text[comma..].trim_start_matches(is_part);
    let number = text[before.len()..text.len() - after.len()].trim_end_matches(',');
    let groups: Vec<&str> = number.split(',').collect();
    let in_a_word = before.ends_with(|it: char| it.is_alphabetic() || it == '_' || it == '.');
    if groups.len() < 2 || groups.contains(&"") || in_a_word {
        return Vec::new();
    }
    let with = |sign| Fix::replace(before.len()..before.len() + number.len(), groups.join(sign));
    let (first, rest) = (groups[0], &groups[1..]);
    let is_grouped = first.len() <= 3 && first != "0" && rest.iter().all(|group| group.len() == 3);
    let grouped = with("_").saying(|code| msg!("To group its digits, write `{code}`", code));
    let decimal = match is_grouped {
        true => with(".").saying(|code| msg!("For a decimal, write `{code}`", code)),
        false => with("."),
    };
    let is_decimal = rest.len() == 1 && (!after.starts_with('.') || after.starts_with(".."));
    is_grouped.then_some(grouped).into_iter().chain(is_decimal.then_some(decimal)).collect()
}

/// The complaint about such a comma.
pub fn comma_mistake(text: &str, comma: usize) -> Option<Problem> {
    let fixes = comma_in_number(text, comma);
    let message = match fixes.first()?.advice {
        Some(_) => msg!("A number has no commas in it."),
        None => msg!("Decimals are written with a point, not a comma."),
    };
    Some(fixes.into_iter().fold(mistake(comma..comma + 1, message), Problem::fix))
}

/// `2x`, `100px`, `3D6`, `1st`, `0xff`
pub fn stuck_letters(scene: &Scene) -> Option<Problem> {
    let (here, word) = (scene.here, scene.word(scene.here));
    if !scene.is_number(here) || first_fault(word, 0..0).is_none() {
        return None;
    }
    let (digits, letters) = word.split_at(word.find(|it: char| !it.is_ascii_digit() && it != '.')?);
    let instead = |message: Message, meant: String| scene.replacing(here, meant, message);
    let faces = letters.strip_prefix(['D', 'k', 'K']).filter(|faces| faces.parse::<u32>().is_ok());
    let radix = [("0x", 16), ("0b", 2), ("0o", 8)]
        .into_iter()
        .find_map(|(prefix, radix)| u64::from_str_radix(word.strip_prefix(prefix)?, radix).ok());
    let is_heading = scene.is(here - 1, "repeat")
        && ["x", "krat", "times"].contains(&skeleton(letters).as_str())
        && !scene.is_variable(here);
    Some(if scene.is(here + 1, "=") && here == scene.head || scene.expects(Expected::Name) {
        instead(
            msg!("A name cannot begin with a digit."),
            format!("{}{digits}", letters.trim_start_matches('_')),
        )
    } else if let Some(faces) = faces {
        instead(msg!("Dice are written with a small `d`."), format!("{digits}d{faces}"))
    } else if let Some(value) = radix {
        instead(msg!("Numbers are written in base ten only."), value.to_string())
    } else if letters.starts_with('_') {
        instead(msg!("In a number, `_` may stand only between two digits."), word.replace('_', ""))
    } else if is_unit(letters) || is_heading {
        instead(
            msg!("A number stands alone, without a unit such as `{unit}`.", unit = letters),
            digits.to_owned(),
        )
    } else if let Some(problem) = other_unit(scene, letters) {
        problem
    } else if letters == "d" {
        scene
            .mark(
                here,
                msg!("Dice need their number of faces after the `d`, as in `{digits}d6`.", digits),
            )
            .fix(
                Fix::replace(scene.bytes(here), format!("{digits} * d"))
                    .saying(|code| msg!("To multiply, write `{code}`", code)),
            )
    } else {
        // In `3x4` the letter is the sign itself.
        let factor =
            letters.strip_prefix('x').filter(|rest| rest.parse::<f64>().is_ok()).unwrap_or(letters);
        let message =
            msg!("A letter cannot follow a number directly. Multiplication needs its sign, `*`.");
        match unclear_product(scene.word(here - 1), digits, factor) {
            Some(hint) => scene.mark(here, message).hint(hint),
            None => instead(message, format!("{digits} * {factor}")),
        }
    })
}

/// `2,5`, `.5`, `5.`, `1.000.000`, `xs.0`, `1 000`
pub fn misplaced_point(scene: &Scene) -> Option<Problem> {
    let here = scene.here;
    let between_digits = scene.is_number(here - 1)
        && scene.is_number(here + 1)
        && scene.touches_previous(here)
        && scene.touches_previous(here + 1);
    let before_digits = scene.is_number(here + 1) && scene.touches_previous(here + 1);
    let put = |message: Message, text: &str| scene.replacing(here, text, message);
    Some(match scene.word(here) {
        "," if scene.is(here - 2, "in") && scene.is(scene.head, "for") => {
            let end = scene.until(here, |at| scene.is_any(at, &["{", ":"]));
            let range = Fix::replace(scene.end(here - 1)..scene.start(here + 1), "..")
                .saying(|code| msg!("To count from one to the other, write `{code}`", code));
            let list = Fix::wrap(scene.extent(here - 1..end), "[", "]")
                .saying(|code| msg!("For just these values, write `{code}`", code));
            let problem = scene.mark(here, msg!("`for` goes through one range or one list."));
            let is_pair = scene.until(here + 1, |at| scene.is(at, ",")) >= end;
            is_pair.then_some(range).into_iter().chain([list]).fold(problem, Problem::fix).guess()
        }
        "," if between_digits => comma_mistake(scene.text, scene.start(here))?.guess(),
        "." if between_digits => {
            let number = here - 1..here + 2;
            let problem = scene.mark(here, msg!("A number can have only one decimal point."));
            let fix =
                Fix::replace(scene.extent(number.clone()), scene.typed(number).replace('.', "_"));
            if scene.word(here + 1).split('.').all(|group| group.len() == 3) {
                problem.fix(fix.saying(|code| msg!("To group its digits, write `{code}`", code)))
            } else {
                problem
            }
        }
        "." if before_digits && scene.touches_previous(here) && scene.ends_value(here - 1) => {
            let index = format!("[{}]", scene.word(here + 1));
            scene
                .mark(here, msg!("An item is picked with square brackets, not with a dot."))
                .fix(Fix::replace(scene.extent(here..here + 2), index))
        }
        "." if before_digits => put(msg!("A decimal needs a digit before its point."), "0."),
        _ if scene.is(here - 1, ".")
            && scene.is_number(here - 2)
            && scene.expects(Expected::Field) =>
        {
            scene
                .mark(here - 1, msg!("A number does not end with a point."))
                .fix(Fix::remove(scene.bytes(here - 1)))
        }
        _ => return None,
    })
}
