//! One value out of many. Empty cells, which hold `nothing`, are skipped.

use std::cmp::Ordering;

use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::answer;
use super::collections::apply;
use super::dice::{self, End};
use super::tables::ranking::warn_of_text;
use crate::common::notation::Operator::{Add, Divide, Multiply, Subtract};
use crate::common::{Problem, Result, Watch};
use crate::runtime::value::Range;
use crate::runtime::value::number::{check_bits, exact_f64};
use crate::runtime::{Callback, Number, Question, Rest, Value, Vm, builtins, faults};

builtins!(
    /// The smallest of several values, or of the items of a list. It skips items that are `nothing`.
    ///
    /// - values: the values, or one collection, or dice
    /// - by: a function; the value for which it gives the least wins, and the first wins a tie
    ///
    /// ```zelva
    /// print min(3, 8), min([5, 2, 9]), min(["pear", "fig", "apple"], by: length)
    /// ```
    /// ```output
    /// 3 2 fig
    /// ```
    #[with(is(Calculates))]
    fn min(vm: &mut Vm, values: Rest, by: Option<Callback>) -> Result<Value> {
        extreme(vm, values.0, by, Ordering::Less)
    }

    /// The greatest of several values, or of the items of a list. It skips items that are `nothing`.
    ///
    /// - values: the values, or one collection, or dice
    /// - by: a function; the value for which it gives the most wins, and the first wins a tie
    ///
    /// ```zelva
    /// print max(3, 8), max([5, 2, 9]), max(["pear", "fig", "apple"], by: length)
    /// ```
    /// ```output
    /// 8 9 apple
    /// ```
    #[with(is(Calculates))]
    fn max(vm: &mut Vm, values: Rest, by: Option<Callback>) -> Result<Value> {
        extreme(vm, values.0, by, Ordering::Greater)
    }

    /// Adds up numbers. It skips items that are `nothing`, and no numbers add up to 0.
    ///
    /// - xs: a list, range or set of numbers, or a list of dice
    ///
    /// ```zelva
    /// print sum([3, 4, 5]), sum(1..100)
    /// ```
    /// ```output
    /// 12 5050
    /// ```
    #[with(is(Calculates))]
    fn sum(vm: &mut Vm, xs: &Value) -> Result<Value> {
        if let Value::List(list) = xs
            && let Some(sum) = sum_of_small(list)
        {
            return Ok(sum.into());
        }
        if let Some(range) = filled_range(xs) {
            return of_range(range, middle_of(range) * RBig::from(range.count().clone()));
        }
        let watch = vm.watch().clone();
        Ok(total(vm, numbers("sum", xs, &watch)?)?.0)
    }

    /// Multiplies numbers together. It skips items that are `nothing`, and no numbers give 1.
    ///
    /// - xs: a list, range or set of numbers, or a list of dice
    ///
    /// ```zelva
    /// print product([2, 3, 7])
    /// ```
    /// ```output
    /// 42
    /// ```
    #[with(is(Calculates))]
    fn product(vm: &mut Vm, xs: &Value) -> Result<Value> {
        let watch = vm.watch().clone();
        numbers("product", xs, &watch)?
            .try_fold(Value::Whole(1), |so_far, next| vm.operate(Multiply, &so_far, &next?))
    }

    /// The average: the sum divided by the count. It skips items that are `nothing`.
    ///
    /// - xs: a list, range or set of numbers, or dice
    ///
    /// ```zelva
    /// print mean([1, 2, 3, 4])
    /// ```
    /// ```output
    /// 2.5
    /// ```
    #[with(is(Calculates))]
    fn mean(vm: &mut Vm, xs: &Value) -> Result<Value> {
        if let Some(answer) = answer(vm, xs, Question::Mean) {
            return answer;
        }
        if let Some(range) = filled_range(xs) {
            return of_range(range, middle_of(range));
        }
        let watch = vm.watch().clone();
        match total(vm, numbers("mean", xs, &watch)?)? {
            (_, 0) => without_numbers("mean", xs),
            (total, count) => vm.operate(Divide, &total, &count.into()),
        }
    }

    /// The middle number in order of size, or the mean of the middle two. It skips items that are `nothing`.
    ///
    /// - xs: a list, range or set of numbers, or dice
    ///
    /// ```zelva
    /// print median([7, 1, 100]), median([7, 1, 100, 2])
    /// ```
    /// ```output
    /// 7 4.5
    /// ```
    fn median(vm: &mut Vm, xs: &Value) -> Result<Value> {
        if let Some(answer) = answer(vm, xs, Question::Median) {
            return answer;
        }
        if let Some(range) = filled_range(xs) {
            return of_range(range, middle_of(range));
        }
        let numbers = number_list("median", xs, vm.watch())?;
        let order = super::sorting::plain_order(&numbers, vm.watch())?;
        let at = |place: usize| &numbers[order[place]];
        match numbers.len() {
            0 => without_numbers("median", xs),
            count if count % 2 == 1 => Ok(at(count / 2).clone()),
            count => mean(vm, &vec![at(count / 2 - 1).clone(), at(count / 2).clone()].into()),
        }
    }

    /// The mean of the squared distances from the mean. It skips items that are `nothing`.
    ///
    /// - xs: a list, range or set of numbers, or dice
    /// - sample: `true` divides by one less than the count, to estimate from a sample
    ///
    /// ```zelva
    /// print variance([2, 4, 4, 4, 5, 5, 7, 9])
    /// ```
    /// ```output
    /// 4
    /// ```
    fn variance(vm: &mut Vm, xs: &Value, #[default(false)] sample: bool) -> Result<Value> {
        answer(vm, xs, Question::Variance).unwrap_or_else(|| spread(vm, "variance", xs, sample))
    }

    /// The standard deviation: the square root of the variance. It skips items that are `nothing`.
    ///
    /// - xs: a list, range or set of numbers, or dice
    /// - sample: `true` divides by one less than the count, to estimate from a sample
    ///
    /// ```zelva
    /// print deviation([2, 4, 4, 4, 5, 5, 7, 9])
    /// ```
    /// ```output
    /// 2
    /// ```
    fn deviation(vm: &mut Vm, xs: &Value, #[default(false)] sample: bool) -> Result<Value> {
        answer(vm, xs, Question::Deviation).unwrap_or_else(|| {
            match spread(vm, "deviation", xs, sample)? {
                Value::Nothing => Ok(Value::Nothing),
                variance => super::numbers::sqrt(vm, Number(&variance)),
            }
        })
    }
);

/// `None` unless all are whole numbers, and the sum is a small one too.
#[inline]
fn sum_of_small(values: &[Value]) -> Option<i64> {
    values.iter().try_fold(0, |sum: i64, value| match *value {
        Value::Whole(whole) => sum.checked_add(whole),
        _ => None,
    })
}

#[inline(always)]
fn extreme(vm: &mut Vm, values: &[Value], by: Option<Callback>, wanted: Ordering) -> Result<Value> {
    let several = if let [Value::List(list)] = values { &list[..] } else { values };
    match by.is_none().then(|| extreme_of_small(several, wanted)).flatten() {
        Some(&Value::Whole(whole)) => Ok(Value::Whole(whole)),
        Some(&Value::Decimal(decimal)) => Ok(Value::Decimal(decimal)),
        _ => extreme_of_any(vm, values, several, by, wanted),
    }
}

/// `None` unless all are numbers that a decimal holds exactly.
#[inline(always)]
fn extreme_of_small(values: &[Value], wanted: Ordering) -> Option<&Value> {
    let (first, others) = values.split_first()?;
    let mut best = (first, exact_f64(first)?);
    for value in others {
        let number = exact_f64(value)?;
        if if wanted.is_lt() { number < best.1 } else { number > best.1 } {
            best = (value, number);
        }
    }
    Some(best.0)
}

fn extreme_of_any(
    vm: &mut Vm,
    values: &[Value],
    several: &[Value],
    by: Option<Callback>,
    wanted: Ordering,
) -> Result<Value> {
    let (name, question) =
        if wanted.is_lt() { ("min", Question::Min) } else { ("max", Question::Max) };
    if several.len() > 1 && by.is_none() && several.iter().any(Value::is_unrolled) {
        return dice::pick(vm, if wanted.is_lt() { End::Lowest } else { End::Highest }, several);
    }
    let only = match values {
        [] => bail!("`{name}` needs some values, as in `{name}(3, 8)`, or a list of them.", name),
        [only] if !only.is_number() => only,
        [_, f] if f.is_function() => {
            return Err(problem!("`{name}` takes its function by name.", name)
                .hint(msg!("Write `by:` before the function.")));
        }
        _ => return best(vm, None, values.iter().cloned(), by, wanted),
    };
    if by.is_none() {
        if let Some(answer) = answer(vm, only, question) {
            return answer;
        }
        if let Some(range) = filled_range(only) {
            return best(vm, None, ends_of(range).into_iter(), None, wanted);
        }
    }
    match only.items() {
        None => Err(wrong_kind!(
            "`{name}` needs a list, or several values, but this is {found}.",
            found = only,
            name
        )),
        Some(items) if items.remaining() == 0 => without_numbers(name, only),
        Some(items) => best(vm, Some(only), items, by, wanted),
    }
}

/// Only the items of a collection can be empty cells; `nothing` as an argument is a mistake.
fn best(
    vm: &mut Vm,
    collection: Option<&Value>,
    items: impl Iterator<Item = Value>,
    by: Option<Callback>,
    wanted: Ordering,
) -> Result<Value> {
    let (mut best, mut texts): (Option<(Value, Value)>, _) = (None, Vec::new());
    for item in items {
        vm.watch().check()?;
        let key = match by {
            Some(by) => apply(vm, by, collection.unwrap_or(&Value::Nothing), &item)?,
            None => item.clone(),
        };
        if let Value::Text(_) = key {
            texts.push(key.clone());
        }
        match &best {
            _ if key.is_nothing() && collection.is_some() => {}
            Some((best, _)) if best.order(&key)? != wanted.reverse() => {}
            _ => best = Some((key, item)),
        }
    }
    if best.is_none() && by.is_some() {
        return Err(wrong_kind!(
            "`by` must give something to compare, but this is {found}.",
            found = &Value::Nothing
        )
        .about("by"));
    }
    collection.inspect(|collection| warn_of_text(vm, collection, &texts));
    Ok(best.map(|(_, item)| item).into())
}

/// The items that are not `nothing`, each of them a number or dice.
fn numbers<'a>(
    name: &'a str,
    xs: &'a Value,
    watch: &'a Watch,
) -> Result<impl Iterator<Item = Result<Value>>> {
    let items =
        xs.items().filter(|_| matches!(xs, Value::List(_) | Value::Range(_) | Value::Set(_)));
    let items = items.ok_or_else(|| {
        let hint = match xs {
            Value::Map(_) => {
                Some(msg!("For the values of a map, write `{name}(values(…))`.", name))
            }
            _ if xs.kind() == "table" => {
                Some(msg!("Name a column, as in `{name}(column(t, \"count\"))`.", name))
            }
            _ => None,
        };
        wrong_kind!("`{name}` needs a list, but this is {found}.", found = xs, name)
            .maybe_hint(hint)
            .about("xs")
    })?;
    Ok(items.filter(|item| !item.is_nothing()).map(move |item| {
        watch.check()?;
        if item.is_number() || item.is_unrolled() {
            Ok(item)
        } else {
            Err(not_a_number(name, xs, &item))
        }
    }))
}

fn number_list(name: &str, xs: &Value, watch: &Watch) -> Result<Vec<Value>> {
    watch.reserve(noun!("this list"), xs.length().unwrap_or(0), size_of::<Value>())?;
    let rolled =
        |item: Value| if item.is_number() { Ok(item) } else { Err(not_a_number(name, xs, &item)) };
    numbers(name, xs, watch)?.map(|item| rolled(item?)).collect()
}

fn not_a_number(name: &str, xs: &Value, item: &Value) -> Problem {
    let hint = match item {
        Value::Boolean(_) => Some(msg!("`count(…)` tells how many items are true.")),
        _ => faults::advice(item, true),
    };
    problem!(
        "`{name}` needs numbers, but this {kind} holds {found}.",
        name,
        kind = xs.noun(),
        found = item.described()
    )
    .blaming(item)
    .maybe_hint(hint)
    .about("xs")
}

/// A column of empty cells gives an empty cell, but a list with no items at all is a mistake.
fn without_numbers(name: &str, xs: &Value) -> Result<Value> {
    if xs.length() == Some(0) {
        bail!(
            "`{name}` needs at least one item, but this {kind} is empty.",
            name,
            kind = xs.noun()
        );
    }
    Ok(Value::Nothing)
}

/// The sum and the count. What rounding takes from a sum of decimals is kept aside and added last.
fn total(vm: &mut Vm, numbers: impl Iterator<Item = Result<Value>>) -> Result<(Value, u64)> {
    let (mut small, mut others, mut count) = (0i128, Value::Whole(0), 0);
    let (mut decimals, mut lost) = (None, 0.0);
    for number in numbers {
        match number? {
            Value::Whole(whole) => small += i128::from(whole),
            Value::Decimal(next) => {
                let before: f64 = decimals.unwrap_or(0.0);
                let after = before + next;
                lost += if before.abs() >= next.abs() {
                    before - after + next
                } else {
                    next - after + before
                };
                decimals = Some(after);
            }
            other => others = vm.operate(Add, &others, &other)?,
        }
        count += 1;
    }
    let exact = vm.operate(Add, &others, &small.into())?;
    match decimals {
        Some(decimals) => Ok((vm.operate(Add, &exact, &Value::decimal(decimals + lost)?)?, count)),
        None => Ok((exact, count)),
    }
}

fn spread(vm: &mut Vm, name: &str, xs: &Value, sample: bool) -> Result<Value> {
    if let Some(range) = filled_range(xs).filter(|range| !range.count().is_one()) {
        let (count, step) = (range.count(), range.step.as_written().unwrap_or_default());
        let factor = (count + UBig::ONE) * (count - UBig::from(!sample));
        return of_range(range, step.sqr() * RBig::from_parts(factor.into(), 12u8.into()));
    }
    let numbers = number_list(name, xs, vm.watch())?;
    match numbers.len() {
        0 => return without_numbers(name, xs),
        1 if sample && name == "deviation" => {
            bail!("The deviation of a sample needs at least two numbers.")
        }
        1 if sample => bail!("The variance of a sample needs at least two numbers."),
        _ => {}
    }
    // Scaled by the count, the distances from the mean stay exact until the one last division.
    let count = Value::from(numbers.len());
    let (sum, _) = total(vm, numbers.iter().cloned().map(Ok))?;
    let mut squares = numbers;
    for number in &mut squares {
        vm.watch().check()?;
        let scaled = vm.operate(Multiply, number, &count)?;
        let distance = vm.operate(Subtract, &scaled, &sum)?;
        *number = vm.operate(Multiply, &distance, &distance)?;
    }
    let divisor = UBig::from(squares.len()).sqr() * (squares.len() - usize::from(sample));
    let (squares, _) = total(vm, squares.into_iter().map(Ok))?;
    vm.operate(Divide, &squares, &divisor.into())
}

fn filled_range(xs: &Value) -> Option<&Range> {
    if let Value::Range(range) = xs {
        Some(&**range).filter(|range| !range.count().is_zero())
    } else {
        None
    }
}

/// The first and last items of a range that has some.
pub fn ends_of(range: &Range) -> [Value; 2] {
    [range.item(0u8), range.item(range.count() - UBig::ONE)]
}

fn middle_of(range: &Range) -> RBig {
    let [start, step] =
        [&range.start, &range.step].map(|part| part.as_written().unwrap_or_default());
    start + step * RBig::from_parts((range.count() - UBig::ONE).into(), 2u8.into())
}

/// An exact result about a range, as the kind of number that its items would have given.
fn of_range(range: &Range, exact: RBig) -> Result<Value> {
    check_bits(exact.numerator().bit_len() as f64)?;
    let of_fractions =
        [&range.start, &range.step].iter().any(|part| matches!(part, Value::Fraction(_)));
    if exact.is_int() || of_fractions {
        Ok(exact.into())
    } else {
        Value::decimal(exact.to_f64().value())
    }
}
