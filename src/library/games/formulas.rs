//! Guessing a formula, and using the guess.

use std::rc::Rc;

use dashu_int::IBig;
use dashu_ratio::RBig;

use crate::common::wording::with_thousands;
use crate::common::{Message, Noun, Problem, Result};
use crate::domain::formulas::Formula;
use crate::library::collections::room_for;
use crate::runtime::{FromValue, Items, Object, Screen, Value, Vm, builtins};

builtins!(
    /// Guesses the rule behind some numbers, or gives `nothing` if too few of them bear one out.
    ///
    /// It finds polynomials, which may depend on a remainder of `n` and may begin late, and rules
    /// that add up multiples of the values before.
    ///
    /// - f: a function of a whole number, or a list of its values
    /// - range: the whole numbers that the values belong to; without it, a list counts from 0
    ///
    /// ```zelva
    /// print guess_formula(n => subtraction({1, n}).period, 2..60)
    /// ```
    /// ```output
    /// n + 1 when n is even, 2 when n is odd
    /// This is a guess, not a proof. It was fitted to 3 values.
    /// It holds on 56 more, up to n = 60.
    /// ```
    fn guess_formula(vm: &mut Vm, f: &Value, range: Option<Items>) -> Result<Option<Guess>> {
        let first = range.as_ref().map_or(Ok(IBig::ZERO), |range| first_of(vm, range.source()))?;
        let variable = match f {
            Value::Function(closure) => closure.signature.parameters.first().map_or("n", |it| it),
            _ => "n",
        };
        let number = |(at, value): (usize, &Value)| {
            number_meant(value).ok_or_else(|| {
                let to_numbers = msg!("Turn true and false into numbers, as in `1 if … else 0`.");
                problem!(
                    "A formula needs numbers, but the value for {variable} = {number} is {found}.",
                    variable,
                    number = &first + at,
                    found = value.described()
                )
                .maybe_hint(matches!(value, Value::Boolean(_)).then_some(to_numbers))
            })
        };
        let values = values_of(vm, f, range)?;
        vm.watch().reserve(noun!("this list"), values.len() as u64, size_of::<RBig>())?;
        let numbers = values.iter().enumerate().map(number).collect::<Result<_>>()?;
        let formula = Formula::guess(variable, first, numbers, vm.watch())?;
        if formula.is_none() {
            vm.note_that(msg!(
                "{count} value is too few to bear out any rule, so there is no guess."
                    | "These {count} values bear out no rule that `guess_formula` knows, so there \
                       is no guess. More values may show one.",
                count = with_thousands(values.len())
            ));
        }
        Ok(formula.map(|formula| Guess(Rc::new(formula))))
    }

    /// The value that a guessed formula gives for a number.
    ///
    /// - guess: what `guess_formula` gave
    /// - n: a whole number
    ///
    /// ```zelva
    /// guess_formula([1, 1, 2, 3, 5, 8, 13, 21]).at(20)
    /// ```
    /// ```output
    /// 10946
    /// ```
    fn at(vm: &mut Vm, guess: &Guess, n: IBig) -> Result<RBig> {
        guess.0.at(&n, vm.watch())
    }
);

fn first_of(vm: &Vm, range: &Value) -> Result<IBig> {
    let first = range.items().and_then(|mut items| items.next()?.as_whole()).unwrap_or_default();
    let to_check = if matches!(range, Value::Range(_)) { 2 } else { usize::MAX };
    for (at, item) in range.items().into_iter().flatten().take(to_check).enumerate() {
        vm.watch().check()?;
        if item.as_whole() != Some(&first + at) {
            return Err(problem!("A guess needs whole numbers that go up by 1, such as `1..30`.")
                .hint(msg!("For every second number, guess the formula of `k => f(2 * k)`."))
                .about("range"));
        }
    }
    Ok(first)
}

fn values_of(vm: &mut Vm, f: &Value, range: Option<Items>) -> Result<Vec<Value>> {
    match (f.items().filter(|_| f.is_list()), range) {
        (Some(values), Some(range)) if values.remaining() != range.remaining() => bail!(
            "The list and the range must be equally long, but their lengths are {list} and {range}.",
            list = with_thousands(values.remaining()),
            range = with_thousands(range.remaining())
        ),
        (Some(values), _) => values.into_vec(vm.watch()),
        (None, Some(range)) if f.is_function() => vm.resumable(|vm, values: &mut Vec<Value>| {
            if values.is_empty() {
                *values = room_for(vm, range.remaining(), 0)?;
            }
            for n in range.skip(values.len()) {
                values.push(vm.call(f, &[n])?);
            }
            Ok(std::mem::take(values))
        }),
        (None, None) if f.is_function() => {
            Err(problem!("`guess_formula` needs to know which numbers to try this function on.")
                .hint(msg!("Add a range, as in `guess_formula(f, 1..30)`.")))
        }
        _ => Err(wrong_kind!(
            "`guess_formula` needs a function or a list of numbers, but this is {found}.",
            found = f
        )
        .about("f")),
    }
}

/// A decimal stands for the simple fraction that it was rounded from, so that `n / 3` has a rule.
fn number_meant(value: &Value) -> Option<RBig> {
    const LONGEST_DENOMINATOR: u32 = 10_000;
    let written = value.as_written()?;
    if !matches!(value, Value::Decimal(_)) || written.is_int() {
        return Some(written);
    }
    let rounding = &written / RBig::from(1u64 << 49);
    let simple = RBig::simplest_in(&written - &rounding, &written + rounding);
    Some(if *simple.denominator() <= LONGEST_DENOMINATOR.into() { simple } else { written })
}

#[derive(Clone, PartialEq)]
struct Guess(Rc<Formula>);

impl<'a> FromValue<'a> for &'a Guess {
    const WANTED: Noun = noun!("a guess from `guess_formula`");

    fn from_value(value: &'a Value) -> Option<Self> {
        value.as_object()
    }

    fn objection(value: &Value) -> Option<Problem> {
        if value.is_nothing() {
            let hint = msg!("`guess_formula` gives `nothing` when it finds no rule.");
            return Some(problem!("`at` needs a guess, but this is `nothing`.").hint(hint));
        }
        value.length().map(|_| {
            problem!("`at` needs a guess, but this is {found}.", found = value.described())
                .hint(msg!("To get an item, write square brackets, as in `xs[0]`."))
        })
    }
}

impl Object for Guess {
    fn kind(&self) -> &'static str {
        "guess"
    }

    fn noun(&self) -> Noun {
        noun!("guess")
    }

    fn brief(&self) -> String {
        Message::joined([msg!("a guess"), self.0.rule()], ": ").for_output()
    }

    fn full(&self, _: &mut Vm, _: Option<Screen>) -> Result<String> {
        Ok(self.0.report().for_output())
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object() == Some(self)
    }
}
