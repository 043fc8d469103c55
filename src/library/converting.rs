//! Turning one kind of value into another.

use compact_str::ToCompactString;
use dashu_base::BitTest;
use dashu_int::IBig;
use dashu_ratio::RBig;

use crate::common::{Problem, Result, Watch};
use crate::runtime::value::number::{check_bits, check_fraction_bits};
use crate::runtime::{Items, Number, SetMembers, Value, builtins};

builtins!(
    /// Any value as text, just as `print` writes it.
    ///
    /// - value: what to turn into text
    ///
    /// ```zelva
    /// print length(text(2^100))
    /// ```
    /// ```output
    /// 31
    /// ```
    #[with(is(OfOneCell))]
    fn text(vm: &mut Vm, value: &Value) -> Result<Value> {
        match value {
            Value::Text(_) => Ok(value.clone()),
            Value::Whole(whole) => Ok(whole.to_compact_string().as_str().into()),
            _ => vm.printed(value).map(Value::from),
        }
    }

    /// The number that a text spells. Text that spells none is an error.
    ///
    /// - value: text such as `"42"`, `"-2.5"` or `"1/6"`; also `true` for 1 and `false` for 0
    ///
    /// ```zelva
    /// print number("40") + 2
    /// ```
    /// ```output
    /// 42
    /// ```
    #[with(is(OfOneCell), is(NewVersion))]
    fn number(_: &mut Vm, value: &Value) -> Result<Value> {
        to_number(value).map_err(|problem| problem.about("value"))
    }

    /// A number as a decimal, which keeps about 16 digits.
    ///
    /// - value: a number, or text that spells one
    ///
    /// ```zelva
    /// print decimal(fraction(1, 8))
    /// ```
    /// ```output
    /// 0.125
    /// ```
    #[with(is(OfOneCell))]
    fn decimal(vm: &mut Vm, value: &Value) -> Result<Value> {
        Value::decimal(number(vm, value)?.as_f64().unwrap_or_default())
    }

    /// An exact fraction, in its lowest terms. Calculations with fractions are never rounded.
    ///
    /// A decimal becomes the fraction that it stands for: 0.75 is 3/4, and `1 / 3` is 1/3.
    ///
    /// - numerator: the number above the line
    /// - denominator: the number below it
    ///
    /// ```zelva
    /// print fraction(1, 6) + fraction(1, 3), fraction(0.75)
    /// ```
    /// ```output
    /// 1/2 3/4
    /// ```
    #[with(is(OfOneCell))]
    fn fraction(_: &mut Vm, numerator: &Value, #[default(1)] denominator: &Value) -> Result<Value> {
        let exact = |value, parameter| {
            to_number(value).map(to_fraction).map_err(|problem| problem.about(parameter))
        };
        divide_exactly(exact(numerator, "numerator")?, exact(denominator, "denominator")?)
    }

    /// The number above the line of a fraction in its lowest terms. It carries the sign.
    ///
    /// - x: a number
    ///
    /// ```zelva
    /// print numerator(fraction(6, 8))
    /// ```
    /// ```output
    /// 3
    /// ```
    #[with(is(OfOneCell))]
    fn numerator(_: &mut Vm, x: Number) -> Result<IBig> {
        Ok(to_fraction(x.0.clone()).into_parts().0)
    }

    /// The number below the line of a fraction in its lowest terms. For a whole number it is 1.
    ///
    /// - x: a number
    ///
    /// ```zelva
    /// print denominator(fraction(6, 8))
    /// ```
    /// ```output
    /// 4
    /// ```
    #[with(is(OfOneCell))]
    fn denominator(_: &mut Vm, x: Number) -> Result<IBig> {
        Ok(to_fraction(x.0.clone()).into_parts().1.into())
    }

    /// A list of the items of any collection.
    ///
    /// - xs: a range, a set, text (its characters), a map (its keys) or a table (its rows)
    ///
    /// ```zelva
    /// print list(1..4), list("abc")
    /// ```
    /// ```output
    /// [1, 2, 3, 4] ["a", "b", "c"]
    /// ```
    #[with(is(OfCollections))]
    pub fn list(vm: &mut Vm, xs: Option<Items>) -> Result<Value> {
        match xs {
            Some(xs) if matches!(xs.source(), Value::List(_)) => Ok(xs.source().clone()),
            Some(xs) => xs.into_vec(vm.watch()).map(Value::from),
            None => Ok(Vec::<Value>::new().into()),
        }
    }

    /// A set of the items of any collection, each once. `set()` is the empty set.
    ///
    /// - xs: a list, a range, text or any other collection
    ///
    /// ```zelva
    /// print set([3, 1, 3, 2, 1])
    /// ```
    /// ```output
    /// {3, 1, 2}
    /// ```
    #[with(is(OfCollections))]
    fn set(vm: &mut Vm, xs: Option<Items>) -> Result<SetMembers> {
        xs.map_or_else(|| Ok(SetMembers::default()), |xs| to_set(xs, vm.watch()))
    }

    /// The name of a value's kind, such as `"number"`, `"text"`, `"list"` or a record's name.
    ///
    /// - value: any value
    ///
    /// ```zelva
    /// print type(2.5), type("2.5"), type([2.5])
    /// ```
    /// ```output
    /// number text list
    /// ```
    #[with(is(Calculates), named("type"))]
    fn kind(_: &mut Vm, value: &Value) -> Result<Value> {
        Ok(value.kind().into())
    }
);

/// The memory that a member of a set takes, with its hash and its place in the index.
pub const MEMBER_SIZE: usize = 40;

pub fn to_set(xs: Items, watch: &Watch) -> Result<SetMembers> {
    let mut members = SetMembers::default();
    match xs.source() {
        Value::Set(set) => return Ok(set.0.clone()),
        Value::Range(_) | Value::Map(_) => {
            watch.reserve(noun!("this set"), xs.remaining(), MEMBER_SIZE)?;
            members.grow_to(xs.remaining() as usize);
        }
        _ => {}
    }
    for item in xs {
        watch.check()?;
        add_member(&mut members, item, watch)?;
    }
    Ok(members)
}

pub fn add_member(members: &mut SetMembers, item: Value, watch: &Watch) -> Result<()> {
    item.check_key()?;
    if members.len() == members.capacity() {
        watch.reserve(noun!("this set"), members.len() as u64, MEMBER_SIZE)?;
    }
    members.insert(item);
    Ok(())
}

fn to_number(value: &Value) -> Result<Value> {
    match value {
        Value::Text(text) => read_number(text).unwrap_or_else(|| Err(not_a_number(value, text))),
        Value::Boolean(boolean) => Ok(u8::from(*boolean).into()),
        _ if value.is_number() => Ok(value.clone()),
        _ => Err(no_number!(
            "A number can be made from text, `true` or `false`, but this is {found}.",
            found = value
        )),
    }
}

fn not_a_number(value: &Value, text: &str) -> Problem {
    problem!("The text {value} is not a number.", value = value.brief()).maybe_hint(
        read_with_comma(text).map(|_| {
            msg!(
                "A decimal number has a point. `replace(…, \",\", \".\")` swaps the comma for one."
            )
        }),
    )
}

/// Reads a number as a program would write or print it. `None` if the text is no number.
pub fn read_number(text: &str) -> Option<Result<Value>> {
    let text = text.trim();
    if let Ok(whole) = text.parse::<i64>() {
        return Some(Ok(whole.into()));
    }
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    if !text.match_indices('_').all(|(at, _)| at > 0 && is_digit(at - 1) && is_digit(at + 1)) {
        return None;
    }
    let text = text.replace('_', "").replace(['−', '–'], "-");
    if let Some((above, below)) = text.split_once('/') {
        let (above, below) = (read_whole(above.trim_end())?, read_whole(below.trim_start())?);
        return Some(above.and_then(|above| divide_exactly(above.into(), below?.into())));
    }
    read_whole(&text).map(|whole| whole.map(Value::from)).or_else(|| {
        // Rust would also read "inf" and "nan".
        let decimal = text.parse().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit()))?;
        Some(Value::decimal(decimal))
    })
}

/// Reads a decimal comma, unless it could as well mark thousands, as in `1,500`.
pub fn read_with_comma(text: &str) -> Option<Result<Value>> {
    let (before, after) = text.trim().split_once(',')?;
    let whole_part = before.trim_start_matches(['-', '+', '−']);
    if after.len() == 3 && (1..=3).contains(&whole_part.len()) && whole_part != "0" {
        return None;
    }
    read_number(&format!("{before}.{after}"))
}

fn read_whole(text: &str) -> Option<Result<IBig>> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    match check_bits((digits.len() - 1) as f64 * std::f64::consts::LOG2_10) {
        Ok(()) => text.parse().ok().map(Ok),
        Err(too_big) => Some(Err(too_big)),
    }
}

/// A short decimal is taken as written. A long one was calculated, so it becomes the simplest
/// fraction that rounds to it.
fn to_fraction(number: Value) -> RBig {
    const MOST_TYPED_DIGITS: usize = 12;
    let is_short =
        |decimal: f64| format!("{decimal:.0$e}", MOST_TYPED_DIGITS - 1).parse() == Ok(decimal);
    let simplest = match number {
        Value::Decimal(decimal) if decimal.fract() != 0.0 && !is_short(decimal) => {
            RBig::simplest_from_f64(decimal).filter(|simplest| simplest.to_f64().value() == decimal)
        }
        _ => None,
    };
    simplest.or_else(|| number.as_written()).unwrap_or_default()
}

fn divide_exactly(above: RBig, below: RBig) -> Result<Value> {
    if below.is_one() {
        return Ok(above.into());
    }
    if below.is_zero() {
        bail!("A fraction cannot have 0 below the line.");
    }
    let bits = |part: &RBig| part.numerator().bit_len() + part.denominator().bit_len();
    check_fraction_bits((bits(&above) + bits(&below) - 2) as f64)?;
    Ok((above / below).into())
}
