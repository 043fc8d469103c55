//! Rounding, roots and logarithms.

use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::{RBig, Relaxed};

use crate::common::Result;
use crate::common::notation::Operator;
use crate::domain::arithmetic::{exact_root, inexact_root, logarithm};
use crate::runtime::value::number::{calculate, exact_f64, exact_order, negate, plainly_rounded};
use crate::runtime::{Number, Question, Value, Vm, builtins, faults};

builtins!(
    /// A number without its minus sign: its distance from zero.
    ///
    /// - x: a number, or dice
    ///
    /// ```zelva
    /// print abs(-7), abs(7)
    /// ```
    /// ```output
    /// 7 7
    /// ```
    #[with(is(OfOneCell))]
    pub fn abs(vm: &mut Vm, x: &Value) -> Result<Value> {
        of_number_or_dice(vm, "abs", x, |x| {
            Ok(match *x {
                Value::Whole(whole) => whole.unsigned_abs().into(),
                Value::Decimal(decimal) => Value::Decimal(decimal.abs()),
                _ if is_negative(Number(x)) => negate(x).into(),
                _ => x.clone(),
            })
        })
    }

    /// The nearest whole number, or the nearest number with so many digits after the point.
    ///
    /// Halves go away from zero. To print a fixed number of digits, write `"{x:.2}"`.
    ///
    /// - x: a number, or dice
    /// - digits: how many to keep after the point; -1 rounds to tens and -2 to hundreds
    ///
    /// ```zelva
    /// print round(2.5), round(3.14159, 2), round(1234, -2)
    /// ```
    /// ```output
    /// 3 3.14 1200
    /// ```
    #[with(is(OfOneCell), is(NewVersion))]
    fn round(vm: &mut Vm, x: &Value, #[default(0)] digits: i64) -> Result<Value> {
        if digits != 0 && x.is_unrolled() {
            return Err(problem!(
                "Dice cannot be rounded to digits: {dice} has not been rolled.",
                dice = x.brief()
            )
            .maybe_hint(faults::advice(x, false)));
        }
        of_number_or_dice(vm, "round", x, |x| match (x, digits) {
            (_, 0) => Ok(to_whole(x, libm::round, RBig::round)),
            (Value::Whole(_) | Value::Big(_), 1..) => Ok(x.clone()),
            _ => round_to(x, digits),
        })
    }

    /// Rounds down to a whole number.
    ///
    /// - x: a number, or dice
    ///
    /// ```zelva
    /// print floor(2.7), floor(-2.7)
    /// ```
    /// ```output
    /// 2 -3
    /// ```
    #[with(is(OfOneCell))]
    fn floor(vm: &mut Vm, x: &Value) -> Result<Value> {
        of_number_or_dice(vm, "floor", x, |x| Ok(to_whole(x, libm::floor, RBig::floor)))
    }

    /// Rounds up to a whole number.
    ///
    /// - x: a number, or dice
    ///
    /// ```zelva
    /// print ceil(2.1), ceil(-2.1)
    /// ```
    /// ```output
    /// 3 -2
    /// ```
    #[with(is(OfOneCell))]
    fn ceil(vm: &mut Vm, x: &Value) -> Result<Value> {
        of_number_or_dice(vm, "ceil", x, |x| Ok(to_whole(x, libm::ceil, RBig::ceil)))
    }

    /// The square root. That of a perfect square is exact, however big it is.
    ///
    /// - x: a number, 0 or more
    ///
    /// ```zelva
    /// print sqrt(49), sqrt(2), sqrt(fraction(4, 9))
    /// ```
    /// ```output
    /// 7 1.4142135623730951 2/3
    /// ```
    #[with(is(OfOneCell))]
    pub fn sqrt(_: &mut Vm, x: Number) -> Result<Value> {
        /// Below this, no decimal root is rounded to a whole number.
        const SMALL: i64 = 1 << 50;
        match *x.0 {
            _ if is_negative(x) => Err(problem!(
                "The negative number {value} has no square root.",
                value = x.0.brief()
            )
            .about("x")),
            Value::Decimal(decimal) => Ok(libm::sqrt(decimal).into()),
            Value::Whole(whole @ ..SMALL) => Ok(whole_if_possible(libm::sqrt(whole as f64))),
            _ => root_of(x.0.as_exact().unwrap_or_default()),
        }
    }

    /// The number e, about 2.718, raised to a power.
    ///
    /// - x: the power
    ///
    /// ```zelva
    /// print round(exp(1), 5)
    /// ```
    /// ```output
    /// 2.71828
    /// ```
    #[with(is(OfOneCell))]
    fn exp(_: &mut Vm, x: f64) -> Result<Value> {
        // The one value that everybody knows, and that `libm` misses in the last digit.
        Value::decimal(if x == 1.0 { std::f64::consts::E } else { libm::exp(x) })
    }

    /// The logarithm: the power to which the base must be raised to give `x`.
    ///
    /// - x: a number above 0
    /// - base: a number above 0, other than 1; without it, the logarithm is the natural one
    ///
    /// ```zelva
    /// print log(1000, 10), log(1024, base: 2), round(log(10), 4)
    /// ```
    /// ```output
    /// 3 10 2.3026
    /// ```
    #[with(is(OfOneCell))]
    fn log(_: &mut Vm, x: Number, base: Option<Number>) -> Result<Value> {
        let natural = natural_logarithm(x, "x")?;
        let Some(base) = base else { return Ok(natural.into()) };
        let divisor = natural_logarithm(base, "base")?;
        if divisor == 0.0 {
            return Err(problem!("The base of a logarithm cannot be 1.").about("base"));
        }
        let power = match (exact_f64(x.0), base.0.as_i64()) {
            (Some(x), Some(2)) => libm::log2(x),
            (Some(x), Some(10)) => libm::log10(x),
            _ => natural / divisor,
        };
        let whole = Value::Whole(libm::round(power) as i64);
        let is_exact = (power - libm::round(power)).abs() < 1e-6
            && matches!(calculate(Operator::Power, base.0, &whole), Some(Ok(back)) if back.equals(x.0)?);
        if is_exact { Ok(whole) } else { Value::decimal(power) }
    }

    /// How many times a circle is longer than it is wide.
    ///
    /// ```zelva
    /// print pi
    /// ```
    /// ```output
    /// 3.141592653589793
    /// ```
    #[with(is(Calculates), constant)]
    fn pi(_: &mut Vm) -> Result<f64> {
        Ok(std::f64::consts::PI)
    }
);

#[inline]
pub fn is_negative(x: Number) -> bool {
    match *x.0 {
        Value::Whole(whole) => whole < 0,
        Value::Decimal(decimal) => decimal < 0.0,
        _ => exact_order(x.0, &Value::Whole(0)).is_some_and(|order| order.is_lt()),
    }
}

/// Applies the built-in `name` to a number, or to every outcome of dice.
#[inline(always)]
fn of_number_or_dice(
    vm: &mut Vm,
    name: &str,
    x: &Value,
    of_number: impl FnOnce(&Value) -> Result<Value>,
) -> Result<Value> {
    if x.is_number() {
        return of_number(x);
    }
    of_dice(vm, name, x)
}

#[cold]
fn of_dice(vm: &mut Vm, name: &str, x: &Value) -> Result<Value> {
    let itself = super::find(name).filter(|_| x.is_unrolled()).map(Value::Builtin);
    itself.and_then(|itself| super::answer(vm, x, Question::Map(&itself))).unwrap_or_else(|| {
        Err(no_number!("`{name}` needs a number, but this is {found}.", found = x, name).about("x"))
    })
}

fn whole_if_possible(decimal: f64) -> Value {
    let decimal = Value::Decimal(decimal);
    decimal.as_i64().map_or(decimal, Value::Whole)
}

#[inline]
fn to_whole(x: &Value, of_decimal: fn(f64) -> f64, of_fraction: fn(&RBig) -> IBig) -> Value {
    match x {
        Value::Decimal(decimal) => match whole_if_possible(of_decimal(*decimal)) {
            huge @ Value::Decimal(_) => huge.as_whole().into(),
            whole => whole,
        },
        Value::Fraction(fraction) => of_fraction(fraction).into(),
        _ => x.clone(),
    }
}

/// Rounds a number as it is written, so 2.675 goes up, though the decimal lies just below it.
fn round_to(x: &Value, digits: i64) -> Result<Value> {
    /// No decimal has a digit further from the point.
    const FURTHEST_DIGIT: u64 = 400;
    if let (&Value::Decimal(x), 1..) = (x, digits)
        && let Some(nearest) = plainly_rounded(x, digits.unsigned_abs())
    {
        return Ok(Value::Decimal(nearest as f64 / 10_u64.pow(digits as u32) as f64));
    }
    let (numerator, denominator) = x.as_written().unwrap_or_default().into_parts();
    let (sign, size) = numerator.into_parts();
    let furthest = if digits > 0 { FURTHEST_DIGIT } else { size.bit_len() as u64 / 3 + 2 };
    let scale = UBig::from(10u8).pow(digits.unsigned_abs().min(furthest) as usize);
    let nearest =
        |above: UBig, below: UBig| IBig::from_parts(sign, ((above << 1) + &below) / (below << 1));
    if digits < 0 {
        return Ok((nearest(size, denominator * &scale) * scale).into());
    }
    Value::decimal(Relaxed::from_parts(nearest(size * &scale, denominator), scale).to_f64().value())
}

fn root_of(square: RBig) -> Result<Value> {
    /// Below this there are decimals between any two whole numbers.
    const DENSE: f64 = (1u64 << 52) as f64;
    let (above, below) = (square.numerator().unsigned_abs(), square.denominator());
    if let Some((above, below)) = exact_root(&above).zip(exact_root(below)) {
        return Ok(RBig::from_parts(IBig::from_parts(Sign::Positive, above), below).into());
    }
    // A root that is not whole must not look it, or `floor(sqrt(n))` would be wrong.
    let root = inexact_root(&above, below);
    Value::decimal(match root {
        1.0..DENSE if root.fract() == 0.0 && RBig::from(root as u64).sqr() < square => {
            root.next_up()
        }
        1.0..=DENSE if root.fract() == 0.0 => root.next_down(),
        _ => root,
    })
}

fn natural_logarithm(x: Number, parameter: &'static str) -> Result<f64> {
    if is_negative(x) || x.0.as_i64() == Some(0) {
        let problem = problem!(
            "`log` needs a number above 0 as `{parameter}`, but this is {value}.",
            parameter,
            value = x.0.brief()
        );
        return Err(problem.about(parameter));
    }
    Ok(match x.0.as_f64().filter(|decimal| decimal.is_normal()) {
        Some(decimal) => libm::log(decimal),
        None => {
            let (above, below) = x.0.as_exact().unwrap_or_default().into_parts();
            logarithm(&above.unsigned_abs(), &below)
        }
    })
}
