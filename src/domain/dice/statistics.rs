//! Questions about dice. Where the recipe gives the answer, no outcome is listed.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::cut::{NEGLIGIBLE, unknown_mean, unknown_spread};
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

/// A mean or a variance is `None` if the outcomes that were cut off could change it.
struct Moments {
    mean: Option<RBig>,
    variance: Option<RBig>,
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
        let [mean, _] = self.known_moments(watch)?;
        mean.ok_or_else(unknown_mean)
    }

    pub fn variance(&self, watch: &Watch) -> Result<Amount> {
        let [_, variance] = self.known_moments(watch)?;
        variance.ok_or_else(unknown_spread)
    }

    /// The mean and the variance, as far as they can be told.
    pub(super) fn known_moments(&self, watch: &Watch) -> Result<[Option<Amount>; 2]> {
        let Moments { mean, variance, is_rounded, error } = self.moments(watch)?;
        Ok([mean, variance].map(|value| Some(Amount { value: value?, is_rounded, error })))
    }

    /// The middle outcome, or halfway between two numbers that share the middle.
    pub fn median(&self, watch: &Watch) -> Result<F> {
        if self.is_symmetric() {
            return Ok(F::from_exact(self.mean(watch)?.value));
        }
        let weights = self.weights(watch)?;
        let holder = |ticket: UBig| &weights.entries()[weights.holder_of(&ticket)].0;
        // The middle is no more exact than the chances are.
        let error = RBig::try_from(weights.error()).unwrap_or_default();
        let slack = (error * weights.total()).floor().into_parts().1;
        let last = weights.total() - UBig::ONE;
        let upper = ((weights.total() >> 1) + slack).min(last.clone());
        let (low, high) = (holder(last - &upper), holder(upper));
        if low != high && weights.error() > NEGLIGIBLE {
            bail!("The median of these dice cannot be told: too many outcomes had to be cut off.");
        }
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

    /// The highest or lowest outcome, or `None` if the outcomes go on without end, or past a cut.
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
                let at = if end == End::Highest { base.count() - 1 } else { 0 };
                let goes_on =
                    self.cut_of(base).is_near(at) || tails.iter().any(|tail| is_open(&tail.step));
                Ok((!goes_on).then(|| base.entries()[at].0.clone()))
            }
        }
    }

    fn moments(&self, watch: &Watch) -> Result<Moments> {
        let of = |dice: &Self| deeper(|| dice.moments(watch));
        Ok(match self.recipe() {
            Recipe::Fair(faces) => {
                let faces = RBig::from(faces.clone());
                let variance = (faces.sqr() - RBig::ONE) / RBig::from(12);
                let mean = Some((faces + RBig::ONE) * half());
                Moments { mean, variance: Some(variance), is_rounded: false, error: 0.0 }
            }
            Recipe::Sum { count: count @ 1.., die, .. } if die.is_numeric() => {
                let (one, times) = (of(die)?, RBig::from(*count));
                let error = (one.error * *count as f64).min(1.0);
                let [mean, variance] = [one.mean, one.variance].map(|it| Some(it? * &times));
                Moments { mean, variance, error, ..one }
            }
            Recipe::Operation(
                a,
                operator @ (Operator::Add | Operator::Subtract | Operator::Multiply),
                b,
            ) if self.is_numeric() => {
                let (a, b) = (of(a)?, of(b)?);
                let (means, variances) = (a.mean.zip(b.mean), a.variance.zip(b.variance));
                let variance =
                    variances.zip(means.as_ref()).map(|((v, w), (m, n))| match operator {
                        Operator::Multiply => (v + m.sqr()) * (w + n.sqr()) - (m * n).sqr(),
                        _ => v + w,
                    });
                let mean = means.map(|(m, n)| match operator {
                    Operator::Add => m + n,
                    Operator::Subtract => m - n,
                    _ => m * n,
                });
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
        let cut = self.cut_of(base);
        let has_mean = !cut.spoils(0.0, 1);
        let has_variance = has_mean && !cut.spoils(mean.to_f64().value(), 2);
        for tail in tails {
            let (step, stop) = (RBig::from(tail.step.clone()), RBig::ONE - &tail.again);
            let added = &step * &tail.again / &stop * RBig::from(tail.dice);
            variance += &added * step / stop;
            mean += added;
        }
        Ok(Moments {
            mean: has_mean.then_some(mean),
            variance: has_variance.then_some(variance),
            is_rounded: base.faces().any(F::is_decimal),
            error: base.error(),
        })
    }
}

fn half() -> RBig {
    RBig::from_parts(IBig::ONE, 2u8.into())
}
