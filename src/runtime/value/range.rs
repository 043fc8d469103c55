//! Ranges: evenly spaced numbers that are never stored.

use dashu_base::Sign;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Value;
use crate::common::Result;

/// The items are worked out exactly from the numbers as written, so `0..1 by 0.1` holds 0.3 and 1.
pub struct Range {
    pub start: Value,
    pub end: Value,
    pub step: Value,
    pub inclusive: bool,
    count: UBig,
    /// The start, the step and the count, when the items and one more all fit in 64 bits.
    small: Option<(i64, i64, i64)>,
}

impl Range {
    pub fn new(start: Value, end: Value, inclusive: bool, step: Value) -> Result<Self> {
        if step.as_i64() == Some(0) {
            bail!("A range cannot go in steps of 0, as it would never get anywhere.");
        }
        let count = match (start.as_i64(), end.as_i64(), step.as_i64()) {
            (Some(start), Some(end), Some(step)) => {
                let distance = (i128::from(end) - i128::from(start)) * i128::from(step.signum())
                    - i128::from(!inclusive);
                u128::try_from(distance)
                    .map_or(0, |distance| distance / u128::from(step.unsigned_abs()) + 1)
                    .into()
            }
            _ => {
                let steps = (exact(&end)? - exact(&start)?) / exact(&step)?;
                let count = if inclusive { steps.floor() + IBig::ONE } else { steps.ceil() };
                UBig::try_from(count).unwrap_or_default()
            }
        };
        let small = (|| {
            let (start, step, count) =
                (start.as_i64()?, step.as_i64()?, i64::try_from(&count).ok()?);
            start.checked_add(step.checked_mul(count)?).map(|_| (start, step, count))
        })();
        Ok(Self { start, end, step, inclusive, count, small })
    }

    pub fn count(&self) -> &UBig {
        &self.count
    }

    /// The count, or `u64::MAX` for one that is greater.
    pub fn clamped_count(&self) -> u64 {
        u64::try_from(&self.count).unwrap_or(u64::MAX)
    }

    /// The start, the step and the count, if the items are whole numbers of 64 bits.
    pub fn small(&self) -> Option<(i64, i64, i64)> {
        self.small
    }

    /// The item at a position below the count.
    pub fn item(&self, position: impl Into<UBig>) -> Value {
        let position = position.into();
        if let (Some((start, step, _)), Ok(position)) = (self.small, i64::try_from(&position)) {
            return Value::Whole(start + step * position);
        }
        let (start, step) = self.start_and_step();
        let item = start + step * RBig::from(position);
        let decimal =
            [&self.start, &self.step].iter().any(|part| matches!(part, Value::Decimal(_)));
        if decimal && !item.is_int() {
            Value::Decimal(item.to_f64().value().clamp(f64::MIN, f64::MAX))
        } else {
            item.into()
        }
    }

    /// Where a value is in the range.
    pub fn position_of(&self, value: &Value) -> Option<UBig> {
        if let (Some((start, step, count)), Some(value)) = (self.small, value.as_i64()) {
            let (distance, step) = (i128::from(value) - i128::from(start), i128::from(step));
            let position = if step == 1 {
                distance
            } else {
                (distance % step == 0).then(|| distance / step)?
            };
            return (0..i128::from(count)).contains(&position).then(|| UBig::from(position as u64));
        }
        let (start, step) = self.start_and_step();
        let (sign, nearest) = ((value.as_written()? - start) / step).round().into_parts();
        let found = sign == Sign::Positive
            && nearest < self.count
            && super::number::order(&self.item(nearest.clone()), value)
                .is_some_and(|order| order.is_eq());
        found.then_some(nearest)
    }

    /// The items at `count` positions from `first`, which must lie within the range.
    pub fn part(&self, first: UBig, count: UBig) -> Result<Self> {
        if count.is_zero() {
            return Self::new(Value::Whole(1), Value::Whole(0), true, Value::Whole(1));
        }
        Self::new(
            self.item(first.clone()),
            self.item(first + count - UBig::ONE),
            true,
            self.step.clone(),
        )
    }

    fn start_and_step(&self) -> (RBig, RBig) {
        (self.start.as_written().unwrap_or_default(), self.step.as_written().unwrap_or(RBig::ONE))
    }
}

fn exact(part: &Value) -> Result<RBig> {
    match part.as_written() {
        Some(exact) => Ok(exact),
        None => Err(no_number!("A range is made of numbers, but this is {found}.", found = part)),
    }
}
