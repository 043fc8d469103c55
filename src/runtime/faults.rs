//! The wording of run-time errors about values.

use super::value::{MapEntries, Value};
use crate::common::Problem;
use crate::common::notation::{Operator, is_plain_name};
use crate::common::spelling::closest;
use crate::common::wording::{counted, listed};

/// A problem about a value of the wrong kind, with advice that suits it. The first argument is the
/// value, which the sentence gets as a noun.
macro_rules! wrong_kind {
    (@ $number_wanted:literal, $text:literal, $name:ident = $found:expr $(, $($others:tt)*)?) => {{
        let found: &$crate::runtime::Value = $found;
        problem!($text, $name = found.described() $(, $($others)*)?)
            .maybe_hint($crate::runtime::faults::advice(found, $number_wanted))
    }};
    ($($words:tt)*) => { wrong_kind!(@ false, $($words)*) };
}

/// [`wrong_kind`] where a number would do, so that text such as "5" gets a hint.
macro_rules! no_number {
    ($($words:tt)*) => { wrong_kind!(@ true, $($words)*) };
}

/// TRANSITION: use the macro.
pub fn wrong_kind(rule: &str, found: &Value) -> Problem {
    problem!("{rule}, but this is {found}.", rule, found = found.described())
        .maybe_hint(advice(found, rule.contains("number")))
}

/// What usually lies behind a value that turns up in the wrong place.
pub fn advice(found: &Value, number_wanted: bool) -> Option<String> {
    let call = |name: &str, bare: bool| {
        format!(
            "A function gives its result only when it is called: `{name}({})`.",
            if bare { "" } else { "…" }
        )
    };
    match found {
        Value::Nothing => Some("A function gives `nothing` when it ends without `return`, and so does a command such as `print`.".to_owned()),
        Value::Builtin(builtin) => Some(call(builtin.name, builtin.required().next().is_none())),
        Value::Function(closure) => Some(call(closure.signature.name.as_ref()?, closure.signature.parameters.is_empty())),
        Value::Text(text) if number_wanted && text.trim().parse::<f64>().is_ok_and(f64::is_finite) => Some(format!(
            "{} is text, not a number. Leave out the quotes, or turn text into a number with `number(…)`.",
            found.brief()
        )),
        _ if found.is_unrolled() => Some(ROLL_FIRST.to_owned()),
        _ => None,
    }
}

const ROLL_FIRST: &str =
    "Dice stand for every throw at once. Use `roll` first to get one, as in `roll(d6)`.";

pub fn unrolled(rule: &str, dice: &Value) -> Problem {
    problem!("{rule}: {dice} has not been rolled.", rule, dice = dice.brief()).hint(ROLL_FIRST)
}

pub fn not_a_condition(found: &Value) -> Problem {
    if found.is_unrolled() {
        return problem!("A condition must be true or false, but these dice have not been rolled.")
            .hint(msg!("Roll them first, as in `roll(d6) == 6`, or ask how likely it is with `chance(d6 == 6)`."));
    }
    let comparison = match found {
        Value::Text(_) => Some("Compare it with something, as in `name != \"\"`."),
        _ if found.is_number() => Some("Compare it with something, as in `x != 0`."),
        _ if found.length().is_some() => {
            Some("To ask whether it has any items, write `length(xs) > 0`.")
        }
        _ => None,
    };
    wrong_kind!("A condition must be true or false, but this is {found}.", found = found)
        .maybe_hint(comparison.map(str::to_owned))
}

pub fn bad_operands(operator: Operator, left: &Value, right: &Value) -> Problem {
    let (a, b) = (left.described(), right.described());
    let problem = match operator {
        Operator::Add => problem!("`+` cannot add {a} and {b}.", a, b),
        Operator::Subtract => problem!("`-` cannot take {b} away from {a}.", b, a),
        Operator::Multiply => problem!("`*` cannot multiply {a} by {b}.", a, b),
        Operator::Power => problem!("`^` cannot raise {a} to the power of {b}.", a, b),
        _ => problem!("`{symbol}` cannot divide {a} by {b}.", symbol = operator.symbol(), a, b),
    };
    let odd =
        if left.is_number() || right.is_nothing() || right.is_function() { right } else { left };
    let hint = advice(odd, left.is_number() || right.is_number() || operator != Operator::Add)
        .or_else(|| match (operator, left, right) {
            (Operator::Add, Value::List(_), _) => Some(format!(
                "`+` joins two lists. Put the new item in square brackets: `[{}]`.",
                right.brief()
            )),
            (Operator::Add, Value::Set(_), _) => {
                Some("`add` puts an item into a set, as in `seen.add(x)`.".to_owned())
            }
            (Operator::Remainder, Value::Text(_), _) => {
                Some("To put a value into text, write it in braces: \"Hi {name}\".".to_owned())
            }
            _ => None,
        });
    problem.maybe_hint(hint)
}

pub fn no_order(left: &Value, right: &Value) -> Problem {
    let hint = advice(left, right.is_number()).or_else(|| advice(right, left.is_number()));
    let problem = problem!(
        "There is no way to tell which is smaller, {found} or {found2}.",
        found = left.described(),
        found2 = right.described()
    );
    problem.hint(hint.unwrap_or_else(|| {
        "Numbers can be put in order with numbers, text with text, and lists with lists.".to_owned()
    }))
}

pub fn no_key(found: &Value) -> Problem {
    no_number!(
        "A key or a member of a set is made of numbers, text, booleans and collections of them, but this is {found}.",
        found = found
    )
}

pub fn bad_index(target: &Value, index: &Value) -> Problem {
    if index.as_whole().is_none() {
        let problem = no_number!("An index is a whole number, but this is {found}.", found = index);
        return if index.is_number() {
            problem.hint(msg!("`//` divides and rounds down to a whole number."))
        } else {
            problem
        };
    }
    let (kind, index) = (target.kind(), index.brief());
    let unit = if target.as_text().is_some() { "character" } else { "item" };
    match target.length().unwrap_or(0) {
        0 => problem!("There is no {unit} at index {index}, because this {kind} is empty.", unit, index, kind)
            .maybe_hint(
                matches!(target, Value::List(_))
                    .then(|| "`push` adds an item, as in `xs.push(1)`.".to_owned()),
            ),
        1 => problem!("There is no {unit} at index {index}: this {kind} has 1 {unit}, at index 0.", unit, index, kind),
        length => problem!("There is no {unit} at index {index}: this {kind} has {count}, at indexes 0 to {length}.", unit, index, kind, count = counted(length, unit), length = length - 1)
        .maybe_hint(
            (index == length.to_string())
                .then(|| "Counting starts at 0. The last one is also at index -1.".to_owned()),
        ),
    }
}

pub fn not_indexable(target: &Value) -> Problem {
    let problem = problem!(
        "Square brackets pick a part of a list, a map or text, but this is {found}.",
        found = target.described()
    );
    problem.maybe_hint(match target {
        Value::Set(_) => Some("A set has no positions. `list(…)` turns it into a list.".to_owned()),
        Value::Record(record) => record
            .kind
            .fields
            .first()
            .map(|field| format!("A record's fields are read with a dot: `.{field}`.")),
        _ if target.is_function() => {
            Some("A function is called with round brackets: `f(x)`.".to_owned())
        }
        _ => advice(target, false),
    })
}

pub fn not_changeable(target: &Value) -> Problem {
    match target {
        Value::Text(_) => problem!("The characters of a text cannot be changed one by one.")
            .hint(msg!("Build a new text from slices, as in `s[..<i] + \"x\" + s[i + 1..]`.")),
        Value::Range(_) => problem!("A range cannot be changed.")
            .hint(msg!("Make a list of it first: `list({target})`.", target = target.brief())),
        _ => not_indexable(target),
    }
}

pub fn missing_key(map: &MapEntries, key: &Value) -> Problem {
    let problem = problem!("This map has no key {key}.", key = key.brief());
    let word = key.as_text().map_or_else(|| key.brief(), str::to_owned);
    let alike = map
        .keys()
        .find(|other| other.as_text().map_or_else(|| other.brief(), str::to_owned) == word)
        .cloned();
    let meant = alike.or_else(|| {
        closest(key.as_text()?, map.keys().filter_map(Value::as_text)).map(Value::from)
    });
    match meant {
        Some(meant) => problem.hint(msg!("Did you mean {meant}?", meant = meant.brief())),
        None if matches!(&*word, "length" | "keys" | "values") => problem.hint(msg!(
            "After a map, a dot always reads a key. Write `{word}(…)` to call the function.",
            word
        )),
        None => problem
            .hint(if map.is_empty() {
                "It is empty.".to_owned()
            } else {
                format!("Its keys are {}.", listed(map.keys().map(Value::brief), "and"))
            })
            .hint(msg!("`get(map, key, default)` gives a default for a key that may be missing.")),
    }
}

pub fn no_field(target: &Value, name: &Value) -> Problem {
    let name = name.as_text().unwrap_or_default();
    let fields = target.field_names();
    if fields.is_empty() {
        return problem!(
            "There is no `{name}` to be found in {found}.",
            name,
            found = target.described()
        )
        .maybe_hint(advice(target, false))
        .of_unknown_name(name);
    }
    let problem = problem!("This {kind} has no field `{name}`.", kind = target.kind(), name);
    match closest(name, fields.iter().map(String::as_str).filter(|field| is_plain_name(field))) {
        Some(meant) => problem.hint(msg!("Did you mean `{meant}`?", meant)),
        None => {
            let all = listed(fields.iter().map(|field| format!("`{field}`")), "and");
            problem.hint(msg!("It has {all}.", all)).of_unknown_name(name)
        }
    }
}

pub fn forbidden(builtin: &str) -> Problem {
    problem!("`{builtin}` is not allowed in this exercise.", builtin)
        .hint(msg!("The task is to write that part yourself."))
        .of_unwritten_code()
}
