//! The wording of run-time errors about values.

pub mod doubts;

use super::value::{MapEntries, Value};
use crate::common::notation::{Operator, is_plain_name};
use crate::common::spelling::closest;
use crate::common::{Message, Noun, Problem};

/// A problem about a value of the wrong kind, with advice that suits it. The first argument is the
/// value, which the sentence gets as a noun.
macro_rules! wrong_kind {
    (@ $number_wanted:literal, $text:literal, $name:ident = $found:expr $(, $($others:tt)*)?) => {{
        let found: &$crate::runtime::Value = $found;
        problem!($text, $name = found.described() $(, $($others)*)?)
            .blaming(found)
            .maybe_hint($crate::runtime::faults::advice(found, $number_wanted))
    }};
    ($($words:tt)*) => { wrong_kind!(@ false, $($words)*) };
}

/// [`wrong_kind`] where a number would do, so that text such as "5" gets a hint.
macro_rules! no_number {
    ($($words:tt)*) => { wrong_kind!(@ true, $($words)*) };
}

impl Problem {
    /// Records that the value is at fault.
    pub fn blaming(mut self, found: &Value) -> Self {
        self.misplaced.extend(if let Value::Builtin(it) = found { Some(it.name) } else { None });
        self
    }
}

/// What usually lies behind a value that turns up in the wrong place.
pub fn advice(found: &Value, number_wanted: bool) -> Option<Message> {
    let call = |name: &str, bare: bool| {
        msg!(
            "A function gives its result only when it is called: `{name}({arguments})`.",
            name,
            arguments = if bare { "" } else { "…" }
        )
    };
    match found {
        Value::Nothing => Some(msg!(
            "A function gives `nothing` when it ends without `return`, and so does a command such as `print`."
        )),
        Value::Builtin(builtin) => Some(call(builtin.name, builtin.required().next().is_none())),
        Value::Function(closure) => {
            Some(call(closure.signature.name.as_ref()?, closure.signature.parameters.is_empty()))
        }
        Value::Text(text)
            if number_wanted && text.trim().parse::<f64>().is_ok_and(f64::is_finite) =>
        {
            Some(msg!(
                "{text} is text, not a number. Write a number without quotes, ask for one with `ask_number`, or turn text into one with `number(…)`.",
                text = found.brief()
            ))
        }
        _ if found.is_unrolled() => Some(ROLL_FIRST),
        _ => None,
    }
}

pub const ROLL_FIRST: Message =
    msg!("Dice stand for every throw at once. Use `roll` first to get one, as in `roll(d6)`.");

pub fn not_a_condition(found: &Value) -> Problem {
    if found.is_unrolled() {
        return problem!("A condition must be true or false, but these dice have not been rolled.")
            .hint(msg!("Roll them first, as in `roll(d6) == 6`, or ask how likely it is with `chance(d6 == 6)`."));
    }
    let comparison = match found {
        Value::Text(_) => Some(msg!("Compare it with something, as in `name != \"\"`.")),
        _ if found.is_number() => Some(msg!("Compare it with something, as in `x != 0`.")),
        _ if found.length().is_some() => {
            Some(msg!("To ask whether it has any items, write `length(xs) > 0`."))
        }
        _ => None,
    };
    wrong_kind!("A condition must be true or false, but this is {found}.", found = found)
        .maybe_hint(comparison)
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
            (Operator::Add, Value::Set(_) | Value::List(_), Value::Set(_))
            | (Operator::Add, Value::Set(_), Value::List(_)) => {
                Some(msg!("`union(a, b)` gives the set of what is in either."))
            }
            (Operator::Add, Value::List(_), _) => Some(msg!(
                "`+` joins two lists, so a new item goes in square brackets: `xs + [x]`. To add to each item, write `[n + x for n in xs]`."
            )),
            (Operator::Subtract, Value::Set(_), _) if right.as_text().is_none() && right.length().is_some() => {
                Some(msg!("`difference(a, b)` gives the set of what is in `a` and not in `b`."))
            }
            (Operator::Subtract, Value::List(_), Value::List(_) | Value::Set(_)) => Some(msg!(
                "To leave items out, write `[x for x in a if x not in b]`, or `difference(a, b)` for a set. To subtract item by item, write `[x - y for x, y in zip(a, b)]`."
            )),
            (Operator::Subtract, Value::Set(_), _) => {
                Some(msg!("`remove` takes an item out of a set, as in `seen.remove(x)`."))
            }
            (Operator::Multiply, Value::Set(_), Value::Set(_)) => {
                Some(msg!("`intersection(a, b)` gives the set of what is in both."))
            }
            (Operator::Add, Value::Set(_), _) => {
                Some(msg!("`add` puts an item into a set, as in `seen.add(x)`."))
            }
            (Operator::Remainder, Value::Text(_), _) => {
                Some(msg!("To put a value into text, write it in braces: \"Hi {{name}}\"."))
            }
            _ => None,
        });
    problem.blaming(left).blaming(right).maybe_hint(hint)
}

pub fn no_order(left: &Value, right: &Value) -> Problem {
    let hint = advice(left, right.is_number()).or_else(|| advice(right, left.is_number()));
    let problem = problem!(
        "There is no way to tell which is smaller, {left} or {right}.",
        left = left.described(),
        right = right.described()
    );
    problem.blaming(left).blaming(right).hint(hint.unwrap_or_else(|| {
        msg!("Numbers can be put in order with numbers, text with text, and lists with lists.")
    }))
}

pub fn no_key(found: &Value) -> Problem {
    no_number!(
        "A key or a member of a set is made of numbers, text, booleans and collections of them, but this is {found}.",
        found = found
    )
}

pub fn no_state(found: &Value) -> Problem {
    problem!(
        "A shared record can change, so it cannot be a position of a game or an outcome of dice, \
         but this is {found}.",
        found = found.described()
    )
    .hint(msg!("Use a plain `record` here, or one of its fields."))
}

pub const NO_RECORD_THERE: Message = msg!(
    "There is no record here, as at the end of a chain. Ask first, as in `if node != nothing`."
);

pub fn no_record(field: &Value) -> Problem {
    let mut problem = no_field(&Value::Nothing, field);
    problem.hints.insert(0, NO_RECORD_THERE);
    problem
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
    let (count, kind, index) = (target.length().unwrap_or(0), target.noun(), index.brief());
    let last = count.saturating_sub(1);
    let problem = match (count, target.as_text()) {
        (0, Some(_)) => {
            problem!("There is no character at index {index}, because this text is empty.", index)
        }
        (0, None) => problem!(
            "There is no item at index {index}, because this {kind} is empty.",
            index,
            kind
        ),
        (_, Some(_)) => problem!(
            "There is no character at index {index}: this text has {count} character, at index 0."
                | "There is no character at index {index}: this text has {count} characters, at indexes 0 to {last}.",
            count,
            index,
            last
        ),
        (_, None) => problem!(
            "There is no item at index {index}: this {kind} has {count} item, at index 0."
                | "There is no item at index {index}: this {kind} has {count} items, at indexes 0 to {last}.",
            count,
            index,
            kind,
            last
        ),
    };
    problem.maybe_hint(match (count, target) {
        (0, Value::List(_)) => Some(msg!("`push` adds an item, as in `xs.push(1)`.")),
        (1.., _) if index == count.to_string() => Some(msg!(
            "Counting starts at 0, so the indexes of `xs` are `0..<length(xs)`, where `..<` leaves out the end. The last one is also at index -1."
        )),
        _ => None,
    })
}

pub fn not_indexable(target: &Value) -> Problem {
    let problem = problem!(
        "Square brackets pick a part of a list, a map or text, but this is {found}.",
        found = target.described()
    );
    problem.blaming(target).maybe_hint(match target {
        Value::Set(_) => Some(msg!("A set has no positions. `list(…)` turns it into a list.")),
        _ if let Some(kind) = target.record_kind() => kind
            .fields
            .first()
            .map(|field| msg!("A record's fields are read with a dot: `.{field}`.", field)),
        _ if target.is_function() => {
            Some(msg!("A function is called with round brackets: `f(x)`."))
        }
        _ => advice(target, false),
    })
}

pub fn not_changeable(target: &Value) -> Problem {
    match target {
        Value::Text(_) => problem!("The characters of a text cannot be changed one by one.")
            .hint(msg!("Build a new text from slices, as in `s[..<i] + \"x\" + s[i + 1..]`.")),
        Value::Range(_) => problem!("A range cannot be changed.")
            .hint(msg!("Make a list of it first, as in `list({range})`.", range = target.brief())),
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
                msg!("It is empty.")
            } else {
                msg!("Its keys are {keys}.", keys = Noun::all_of(map.keys().map(Value::brief)))
            })
            .hint(msg!("`get(map, key, default)` gives a default for a key that may be missing.")),
    }
}

pub fn no_field(target: &Value, name: &Value) -> Problem {
    let name = name.as_text().unwrap_or_default();
    let fields = target.field_names();
    if target.record_kind().is_some_and(|kind| kind.methods.iter().any(|it| *it.name == *name)) {
        return problem!(
            "`{name}` is a method of this {kind}, not a field, so it cannot be changed.",
            name,
            kind = target.noun()
        );
    }
    if fields.is_empty() {
        return problem!(
            "There is no `{name}` to be found in {found}.",
            name,
            found = target.described()
        )
        .blaming(target)
        .maybe_hint(advice(target, false))
        .of_unknown_name(name);
    }
    let problem = problem!("This {kind} has no field `{name}`.", kind = target.noun(), name);
    match closest(name, fields.iter().map(String::as_str).filter(|field| is_plain_name(field))) {
        Some(meant) => problem.hint(msg!("Did you mean `{meant}`?", meant)),
        None => {
            let fields = Noun::all_of(fields.iter().map(|field| format!("`{field}`")));
            problem.hint(msg!("It has {fields}.", fields)).of_unknown_name(name)
        }
    }
}

pub fn looped_over(name: &str) -> Problem {
    problem!("`{name}` cannot be used here, because `for changing` is changing its items.", name)
        .hint(msg!("Use the loop's variable. Work out anything else before the loop, or loop over the indexes instead."))
}

pub fn forbidden(builtin: &str) -> Problem {
    problem!("`{builtin}` is not allowed in this exercise.", builtin)
        .hint(msg!("The task is to write that part yourself."))
        .of_unwritten_code()
}
