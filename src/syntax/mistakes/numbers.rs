//! Numbers written as on paper.

use super::scene::Scene;
use crate::common::spelling::skeleton;
use crate::common::{Fix, Message, Problem};
use crate::syntax::fault::Expected;
use crate::syntax::parser::first_fault;

pub fn is_unit(word: &str) -> bool {
    const UNITS: &str = "px pixel pixels pixelu step steps krok kroky kroku krokov deg degree \
                         degrees stupne stupnu stupnov cm mm sec seconds sekund kc eur";
    UNITS.split(' ').any(|unit| unit == skeleton(word))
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
        instead(
            msg!("A letter cannot follow a number directly. Multiplication needs its sign, `*`."),
            format!("{digits} * {factor}"),
        )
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
            let problem = scene.mark(here, msg!("A range is written with two dots: `1..10`."));
            problem.fix(Fix::replace(scene.end(here - 1)..scene.start(here + 1), "..")).guess()
        }
        "," if between_digits => {
            put(msg!("Decimals are written with a point, not a comma."), ".").guess()
        }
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
