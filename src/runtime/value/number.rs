//! Arithmetic and order across whole numbers, fractions and decimals.

use std::cmp::Ordering;

use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::{RBig, Relaxed};

use super::Value;
use crate::common::notation::Operator;
use crate::common::{Problem, Result};

/// Two million digits. One operation cannot be interrupted, and printing this takes about a second.
pub const MOST_BITS: usize = 6_643_857;
/// 200,000 digits, above and below the line together. Every operation on fractions finds a greatest
/// common divisor, whose time grows with the square of the size.
const MOST_FRACTION_BITS: usize = 664_386;
/// Below this, every whole number is also a decimal.
const EXACT_DECIMALS: u64 = 1 << 53;

impl Value {
    /// The value of a whole number, or of a decimal with a whole value, if it fits.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        const LIMIT: f64 = -(i64::MIN as f64);
        match *self {
            Self::Whole(whole) => Some(whole),
            Self::Decimal(decimal)
                if decimal.fract() == 0.0 && (-LIMIT..LIMIT).contains(&decimal) =>
            {
                Some(decimal as i64)
            }
            _ => None,
        }
    }

    /// [`Self::as_i64`] at any size.
    pub fn as_whole(&self) -> Option<IBig> {
        match self {
            Self::Whole(whole) => Some((*whole).into()),
            Self::Big(whole) => Some((**whole).clone()),
            Self::Decimal(decimal) if decimal.fract() == 0.0 => {
                Some(self.as_exact()?.into_parts().0)
            }
            _ => None,
        }
    }

    /// The exact value of any number.
    pub fn as_exact(&self) -> Option<RBig> {
        match self {
            Self::Fraction(fraction) => Some((**fraction).clone()),
            Self::Decimal(decimal) => RBig::try_from(*decimal).ok(),
            _ => self.as_whole().map(RBig::from),
        }
    }

    /// The value of a number as it is printed: 0.1 is one tenth.
    pub fn as_written(&self) -> Option<RBig> {
        let Self::Decimal(decimal) = self else { return self.as_exact() };
        let written = format!("{decimal:e}");
        let (digits, exponent) = written.split_once('e')?;
        let places = digits.split_once('.').map_or(0, |(_, places)| places.len());
        let digits: i64 = digits.replace('.', "").parse().ok()?;
        Some(
            RBig::from(digits)
                * RBig::from(10).pow(exponent.parse::<isize>().ok()? - places as isize),
        )
    }

    /// The nearest decimal to any number. It is infinite for one that is too big.
    #[inline]
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Whole(whole) => Some(*whole as f64),
            Self::Decimal(decimal) => Some(*decimal),
            Self::Big(whole) => Some(whole.to_f64().value()),
            Self::Fraction(fraction) => Some(fraction.to_f64().value()),
            _ => None,
        }
    }
}

pub fn decimal_too_big() -> Problem {
    problem!("This result is too big for a decimal number, which ends near 1.8e308.")
        .hint(msg!("Whole numbers and fractions can be far bigger."))
}

/// Fails if a whole number of that many bits would be past the limit.
pub fn check_bits(bits: f64) -> Result<()> {
    if bits > MOST_BITS as f64 {
        bail!("This number is too big: a whole number can have up to 2,000,000 digits.");
    }
    Ok(())
}

fn checked_whole(whole: IBig) -> Result<Value> {
    check_bits(whole.bit_len() as f64)?;
    Ok(whole.into())
}

/// Fails if a fraction of that many bits would be past the limit.
pub fn check_fraction_bits(bits: f64) -> Result<()> {
    if bits > MOST_FRACTION_BITS as f64 {
        return Err(problem!(
            "This fraction is too long: a fraction can have up to 200,000 digits."
        )
        .hint(msg!("`decimal(x)` turns a fraction into a short decimal number.")));
    }
    Ok(())
}

fn bits_of(fraction: &RBig) -> f64 {
    (fraction.numerator().bit_len() + fraction.denominator().bit_len()) as f64
}

/// `left operator right`, or `None` unless both are numbers.
pub fn calculate(operator: Operator, left: &Value, right: &Value) -> Option<Result<Value>> {
    if let (&Value::Whole(a), &Value::Whole(b)) = (left, right)
        && let Some(result) = with_small(operator, a, b)
    {
        return Some(Ok(result));
    }
    if !left.is_number() || !right.is_number() {
        return None;
    }
    if let Some(result) = with_double_words(operator, left, right) {
        return Some(Ok(result.into()));
    }
    let divides =
        matches!(operator, Operator::Divide | Operator::FloorDivide | Operator::Remainder);
    if divides && right.as_i64() == Some(0) {
        return Some(Err(divided_by_zero()));
    }
    Some(match (left, right) {
        (Value::Decimal(_), _) | (_, Value::Decimal(_)) => {
            with_decimals(operator, left.as_f64()?, right.as_f64()?)
        }
        (_, Value::Fraction(_)) if operator == Operator::Power => {
            with_decimals(operator, left.as_f64()?, right.as_f64()?)
        }
        (Value::Fraction(_), _) | (_, Value::Fraction(_)) => {
            with_fractions(operator, left.as_exact()?, right.as_exact()?)
        }
        _ => with_wholes(operator, left.as_whole()?, right.as_whole()?),
    })
}

fn divided_by_zero() -> Problem {
    problem!("A number cannot be divided by zero.")
}

#[inline(always)]
pub fn floor_divide(a: i64, b: i64) -> Option<i64> {
    if a >= 0 && b > 0 {
        return Some((a as u64 / b as u64) as i64);
    }
    let quotient = a.checked_div(b)?;
    Some(quotient - i64::from(a % b != 0 && (a < 0) != (b < 0)))
}

#[inline(always)]
pub fn remainder(a: i64, b: i64) -> Option<i64> {
    if a >= 0 && b > 0 {
        return Some((a as u64 % b as u64) as i64);
    }
    let rest = a.checked_rem(b)?;
    Some(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
}

/// The cases that need no big numbers and cannot fail.
#[inline(always)]
pub fn with_small(operator: Operator, a: i64, b: i64) -> Option<Value> {
    let is_half = |whole: i64| i32::try_from(whole).is_ok();
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        // WebAssembly has no flag for an overflow, and finds one by a slow wide product.
        Operator::Multiply if cfg!(target_arch = "wasm32") && is_half(a) && is_half(b) => {
            Some(a * b)
        }
        Operator::Multiply => a.checked_mul(b),
        Operator::FloorDivide => floor_divide(a, b),
        Operator::Remainder => remainder(a, b),
        Operator::Power if b == 2 && is_half(a) => Some(a * a),
        Operator::Power if a == -1 && b >= 0 => Some(1 - 2 * (b & 1)),
        Operator::Power => a.checked_pow(u32::try_from(b).ok()?),
        Operator::Divide if b != 0 && a.unsigned_abs().max(b.unsigned_abs()) <= EXACT_DECIMALS => {
            let quotient = a as f64 / b as f64;
            let is_whole = quotient as i64 * b == a;
            return Some(if is_whole {
                Value::Whole(quotient as i64)
            } else {
                Value::Decimal(quotient)
            });
        }
        Operator::Divide => (a.checked_rem(b)? == 0).then(|| a / b),
    }
    .map(Value::Whole)
}

/// Hashes and random generators go just past 64 bits.
fn with_double_words(operator: Operator, left: &Value, right: &Value) -> Option<i128> {
    let whole = |value: &Value| match value {
        Value::Whole(whole) => Some(i128::from(*whole)),
        Value::Big(whole) => i128::try_from(&**whole).ok(),
        _ => None,
    };
    match (operator, whole(left)?, whole(right)?) {
        (Operator::Add, a, b) => a.checked_add(b),
        (Operator::Subtract, a, b) => a.checked_sub(b),
        (Operator::Multiply, a, b) => a.checked_mul(b),
        (Operator::FloorDivide, a, b @ 1..) => Some(a.div_euclid(b)),
        (Operator::Remainder, a, b @ 1..) => Some(a.rem_euclid(b)),
        (Operator::Power, a, b) => a.checked_pow(b.try_into().ok()?),
        _ => None,
    }
}

fn with_wholes(operator: Operator, a: IBig, b: IBig) -> Result<Value> {
    let rounds_down = |rest: &IBig| !rest.is_zero() && rest.sign() != b.sign();
    match operator {
        Operator::Add => checked_whole(a + b),
        Operator::Subtract => checked_whole(a - b),
        Operator::Multiply => checked_whole(a * b),
        Operator::FloorDivide => Ok((&a / &b - u8::from(rounds_down(&(&a % &b)))).into()),
        Operator::Remainder => {
            let rest = a % &b;
            Ok(if rounds_down(&rest) { rest + b } else { rest }.into())
        }
        Operator::Divide if (&a % &b).is_zero() => Ok((a / b).into()),
        Operator::Divide => Value::decimal(Relaxed::from_parts_signed(a, b).to_f64().value()),
        Operator::Power => whole_power(a, b),
    }
}

fn whole_power(base: IBig, exponent: IBig) -> Result<Value> {
    let (sign, exponent) = exponent.into_parts();
    if base.is_zero() && sign == Sign::Negative {
        return Err(divided_by_zero());
    }
    let size = (&base).unsigned_abs();
    if size <= UBig::ONE {
        let same_effect = if exponent.is_zero() { 0 } else { 2 - usize::from(exponent.bit(0)) };
        return Ok(base.pow(same_effect).into());
    }
    let exponent = usize::try_from(&exponent).unwrap_or(usize::MAX);
    let bits = libm::log2(size.to_f64().value()).min(size.bit_len() as f64) * exponent as f64;
    if sign == Sign::Positive {
        check_bits(bits)?;
        return checked_whole(base.pow(exponent));
    }
    const SMALLEST_DECIMAL_BITS: f64 = 1100.0;
    if bits > SMALLEST_DECIMAL_BITS {
        Ok(Value::Decimal(0.0))
    } else {
        with_wholes(Operator::Divide, IBig::ONE, base.pow(exponent))
    }
}

fn with_fractions(operator: Operator, a: RBig, b: RBig) -> Result<Value> {
    check_fraction_bits(bits_of(&a).max(bits_of(&b)))?;
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::FloorDivide => (a / b).floor().into(),
        Operator::Remainder => &a - RBig::from((&a / &b).floor()) * b,
        Operator::Power => {
            let exponent = isize::try_from(b.numerator()).unwrap_or(isize::MAX);
            check_fraction_bits((bits_of(&a) - 2.0) * exponent.unsigned_abs() as f64)?;
            a.pow(exponent)
        }
    };
    check_fraction_bits(bits_of(&result))?;
    Ok(result.into())
}

fn with_decimals(operator: Operator, a: f64, b: f64) -> Result<Value> {
    if !a.is_finite() || !b.is_finite() {
        return Err(decimal_too_big());
    }
    let rest = || {
        let rest = libm::fmod(a, b);
        if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
    };
    Value::decimal(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        // The rounding errors of the quick way add up to a half only in a large quotient.
        Operator::FloorDivide => match (a / b).abs() {
            ..1e14 => ((a - rest()) / b).round(),
            _ => (RBig::try_from(a).ok().zip(RBig::try_from(b).ok()))
                .filter(|(_, b)| !b.is_zero())
                .map_or(f64::NAN, |(a, b)| (a / b).floor().to_f64().value()),
        },
        Operator::Remainder => rest(),
        Operator::Power if b == 2.0 => a * a,
        Operator::Power if a == 0.0 && b < 0.0 => return Err(divided_by_zero()),
        Operator::Power if a < 0.0 && b.fract() != 0.0 => {
            bail!("A negative number can only be raised to a whole power.")
        }
        Operator::Power => libm::pow(a, b),
    })
}

pub fn negate(value: &Value) -> Option<Value> {
    match value {
        Value::Whole(whole) => Some((-i128::from(*whole)).into()),
        Value::Decimal(decimal) => Some(Value::Decimal(-decimal)),
        _ => Some((-value.as_exact()?).into()),
    }
}

/// The order of two numbers by their exact values, as keys are compared.
pub fn exact_order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Whole(a), Value::Whole(b)) => Some(a.cmp(b)),
        (Value::Big(a), Value::Big(b)) => Some(a.cmp(b)),
        (Value::Fraction(a), Value::Fraction(b)) => Some(a.cmp(b)),
        _ => match (exact_f64(left), exact_f64(right)) {
            (Some(a), Some(b)) => a.partial_cmp(&b),
            _ if left.is_number() && right.is_number() => {
                Some(left.as_exact()?.cmp(&right.as_exact()?))
            }
            _ => None,
        },
    }
}

/// The value of a decimal, or of a whole number that is small enough to be one.
#[inline(always)]
pub fn exact_f64(value: &Value) -> Option<f64> {
    match *value {
        Value::Decimal(decimal) => Some(decimal),
        Value::Whole(whole) if whole.unsigned_abs() <= EXACT_DECIMALS => Some(whole as f64),
        _ => None,
    }
}

/// The order that the operators use: against a decimal, a fraction is first rounded to one.
pub fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Fraction(_), Value::Decimal(_)) | (Value::Decimal(_), Value::Fraction(_)) => {
            left.as_f64()?.partial_cmp(&right.as_f64()?)
        }
        _ => exact_order(left, right),
    }
}

/// A decimal in units of its `digits`-th place, unless it is huge or too near a tie to be sure.
#[inline]
pub fn plainly_rounded(decimal: f64, digits: u64) -> Option<i64> {
    let scaled = decimal * (digits <= 15).then(|| 10_u64.pow(digits as u32))? as f64;
    let nearest = libm::round(scaled);
    // So far from a tie, the error of the product cannot change which is nearest.
    (scaled.abs() < 1e12 && (scaled - nearest).abs() < 0.499).then_some(nearest as i64)
}

/// A number as it is written, with exactly `digits` digits after the point. Halves go away from zero.
pub fn with_digits(number: &Value, digits: usize) -> Option<String> {
    let scaled = match *number {
        Value::Decimal(it) if let Some(scaled) = plainly_rounded(it, digits as u64) => {
            scaled.into()
        }
        _ => (number.as_written()? * RBig::from(UBig::from(10u8).pow(digits))).round(),
    };
    let (sign, scaled) = scaled.into_parts();
    let mut text = scaled.to_string();
    text.insert_str(0, &"0".repeat((digits + 1).saturating_sub(text.len())));
    if digits > 0 {
        text.insert(text.len() - digits, '.');
    }
    Some(if sign == Sign::Negative { format!("-{text}") } else { text })
}
