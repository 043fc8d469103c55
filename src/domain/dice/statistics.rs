//! Questions about dice. Where the recipe gives the answer, no outcome is listed.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::law::Law;
use super::recipe::Recipe;
use super::{Dice, End, Face};
use crate::common::notation::Operator;
use crate::common::{Result, Watch, deeper};

/// A number that was worked out from dice.
#[derive(Debug, Clone, PartialEq)]
pub struct Amount {
    pub value: RBig,
    /// Some faces were decimals, so the value is no better than a decimal.
    pub is_rounded: bool,
    /// The chance of the outcomes that had to be cut off.
    pub error: f64,
}

impl Amount {
    pub fn is_exact(&self) -> bool {
        !self.is_rounded && self.error == 0.0
    }

    pub fn decimal(&self) -> f64 {
        self.value.to_f64().value()
    }
}

struct Moments {
    mean: RBig,
    variance: RBig,
    is_rounded: bool,
    error: f64,
}

impl<F: Face> Dice<F> {
    /// The chance that these dice come up true.
    pub fn chance(&self, watch: &Watch) -> Result<Amount> {
        self.expect_condition("chance", watch)?;
        let weights = self.weights(watch)?;
        let held = weights.entries().iter().find(|(face, _)| face.as_truth() == Some(true));
        let value = held.map_or(RBig::ZERO, |(_, weight)| weights.chance(weight));
        Ok(Amount { value, is_rounded: false, error: weights.error() })
    }

    pub fn mean(&self, watch: &Watch) -> Result<Amount> {
        let Moments { mean, is_rounded, error, .. } = self.moments(watch)?;
        Ok(Amount { value: mean, is_rounded, error })
    }

    pub fn variance(&self, watch: &Watch) -> Result<Amount> {
        let Moments { variance, is_rounded, error, .. } = self.moments(watch)?;
        Ok(Amount { value: variance, is_rounded, error })
    }

    /// The middle outcome, or halfway between two numbers that share the middle.
    pub fn median(&self, watch: &Watch) -> Result<F> {
        if self.is_symmetric() {
            return Ok(F::from_exact(self.mean(watch)?.value));
        }
        let weights = self.weights(watch)?;
        let holder = |ticket: UBig| &weights.entries()[weights.holder_of(&ticket)].0;
        let (low, high) =
            (holder((weights.total() - UBig::ONE) >> 1), holder(weights.total() >> 1));
        if low == high || !self.is_numeric() {
            return Ok(low.clone());
        }
        low.plus(high, watch)?.operate(Operator::Multiply, &F::from_exact(half()), watch)
    }

    fn is_symmetric(&self) -> bool {
        match self.recipe() {
            Recipe::Fair(_) => true,
            Recipe::Sum { die, .. } => die.is_symmetric(),
            _ => false,
        }
    }

    /// The highest or lowest outcome, or `None` if the outcomes go on without end.
    pub fn extreme(&self, end: End, watch: &Watch) -> Result<Option<F>> {
        let of = |dice: &Self, end| deeper(|| dice.extreme(end, watch));
        let is_open =
            |step: &IBig| !step.is_zero() && (*step > IBig::ZERO) == (end == End::Highest);
        match self.recipe() {
            Recipe::Fair(_) if end == End::Lowest => Ok(Some(F::from_small(1))),
            Recipe::Fair(faces) => Ok(Some(F::from_whole(faces.clone()))),
            Recipe::Sum { count: dice @ 1.., die, .. } | Recipe::Keep { kept: dice, die, .. }
                if die.is_numeric() =>
            {
                of(die, end)?.map(|face| face.times(*dice, watch)).transpose()
            }
            Recipe::Explode { die, top } if top.as_whole().is_some_and(|top| top > IBig::ZERO) => {
                if end == End::Lowest {
                    of(die, end)
                } else {
                    Ok(None)
                }
            }
            Recipe::Reroll { die, .. } => of(die, end),
            Recipe::Operation(a, operator @ (Operator::Add | Operator::Subtract), b)
                if self.is_numeric() =>
            {
                let b_end = if *operator == Operator::Add { end } else { end.opposite() };
                let both = of(a, end)?.zip(of(b, b_end)?);
                both.map(|(a, b)| a.operate(*operator, &b, watch)).transpose()
            }
            Recipe::Pick(a, pick, b) => match (of(a, end)?, of(b, end)?) {
                (Some(a), Some(b)) => pick.pick(&a, &b).map(Some),
                (a, b) => Ok(if *pick == end { None } else { a.or(b) }),
            },
            _ => {
                let Law { base, tails } = self.law(watch)?;
                let face = if end == End::Highest { base.last() } else { base.first() };
                // Without a closed form, an end that lies as deep as the cut is where the cut fell.
                let weight =
                    &base.entries()[if end == End::Highest { base.count() - 1 } else { 0 }].1;
                let is_cut = self.is_endless() && base.decimal_chance(weight) < base.error();
                Ok((!is_cut && !tails.iter().any(|tail| is_open(&tail.step))).then(|| face.clone()))
            }
        }
    }

    fn moments(&self, watch: &Watch) -> Result<Moments> {
        let of = |dice: &Self| deeper(|| dice.moments(watch));
        Ok(match self.recipe() {
            Recipe::Fair(faces) => {
                let faces = RBig::from(faces.clone());
                let variance = (faces.sqr() - RBig::ONE) / RBig::from(12);
                Moments {
                    mean: (faces + RBig::ONE) * half(),
                    variance,
                    is_rounded: false,
                    error: 0.0,
                }
            }
            Recipe::Sum { count: count @ 1.., die, .. } if die.is_numeric() => {
                let (one, times) = (of(die)?, RBig::from(*count));
                let error = (one.error * *count as f64).min(1.0);
                Moments { mean: one.mean * &times, variance: one.variance * times, error, ..one }
            }
            Recipe::Operation(
                a,
                operator @ (Operator::Add | Operator::Subtract | Operator::Multiply),
                b,
            ) if self.is_numeric() => {
                let (a, b) = (of(a)?, of(b)?);
                let (mean, variance) = match operator {
                    Operator::Add => (a.mean + b.mean, a.variance + b.variance),
                    Operator::Subtract => (a.mean - b.mean, a.variance + b.variance),
                    _ => {
                        let square = (a.variance + a.mean.sqr()) * (b.variance + b.mean.sqr());
                        let mean = a.mean * b.mean;
                        (mean.clone(), square - mean.sqr())
                    }
                };
                let is_rounded = a.is_rounded || b.is_rounded;
                Moments { mean, variance, is_rounded, error: a.error + b.error }
            }
            _ => self.listed_moments(watch)?,
        })
    }

    fn listed_moments(&self, watch: &Watch) -> Result<Moments> {
        let Law { base, tails } = self.law(watch)?;
        // Whole faces are summed apart from the others, as that needs no common divisors.
        let (mut whole, mut other) = ([IBig::ZERO, IBig::ZERO], [RBig::ZERO, RBig::ZERO]);
        for (face, weight) in base.entries() {
            watch.check()?;
            if let Some(small) = face.as_small() {
                let weighted = IBig::from(small) * weight;
                whole[1] += &weighted * small;
                whole[0] += weighted;
            } else if let Some(number) = face.as_exact() {
                let weighted = &number * RBig::from(weight.clone());
                other[1] += &weighted * number;
                other[0] += weighted;
            } else {
                let hint = msg!("For dice that come up true or false, ask for their `chance`.");
                return Err(problem!(
                    "Only numbers have a mean and a deviation, but these dice can come up {face}.",
                    face = face.written()
                )
                .maybe_hint(face.as_truth().map(|_| hint)));
            }
        }
        let total = RBig::from(base.total().clone());
        let [mut mean, square] = [0, 1].map(|at| (&other[at] + &whole[at]) / &total);
        let mut variance = square - mean.sqr();
        for tail in tails {
            let (step, stop) = (RBig::from(tail.step.clone()), RBig::ONE - &tail.again);
            let added = &step * &tail.again / &stop * RBig::from(tail.dice);
            variance += &added * step / stop;
            mean += added;
        }
        Ok(Moments {
            mean,
            variance,
            is_rounded: base.faces().any(F::is_decimal),
            error: base.error(),
        })
    }
}

fn half() -> RBig {
    RBig::from_parts(IBig::ONE, 2u8.into())
}
