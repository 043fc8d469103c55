//! The endless part of an exploding die.
//!
//! `explode(d6)` is a five-sided die, plus 6 for every six that comes first. The count of sixes
//! has no memory: however many have come, the number still to come has the same chances. Every
//! closed form here rests on that.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::weights::{MOST_BITS, bits_of_power, make_room, power};
use super::{Face, Weights};
use crate::common::{Result, Watch};

/// A tail that must be listed is cut where less than this chance is left, which is too little to
/// show in a decimal.
pub const CUT_BELOW: f64 = 1e-20;

/// `step`, times the number of explosions that `dice` dice make in all.
#[derive(Debug, Clone)]
pub struct Tail {
    pub step: IBig,
    /// The chance that a throw explodes, strictly between 0 and 1.
    pub again: RBig,
    pub dice: u64,
}

impl Tail {
    pub fn rises(&self) -> bool {
        self.step > IBig::ZERO
    }

    pub fn stride(&self) -> UBig {
        (&self.step).unsigned_abs()
    }

    /// Whether the chance of so many explosions is a fraction short enough to go on with.
    pub fn reaches(&self, explosions: u64) -> bool {
        let throws = self.dice.saturating_add(explosions);
        bits_of_power(self.again.denominator(), throws) <= MOST_BITS / 2
    }

    /// Exact chances, with up to `fewest` explosions counted as `fewest`, and `most` or more as
    /// `most`. Only a single die may have `fewest` above zero, and `fewest < most`.
    pub fn between<F: Face>(&self, fewest: u64, most: u64, watch: &Watch) -> Result<Weights<F>> {
        let (again, all) = (self.again.numerator().unsigned_abs(), self.again.denominator());
        let throws = self.dice.saturating_add(most - 1);
        make_room::<F>(most - fewest, bits_of_power(all, throws), watch)?;
        let total = power(all, throws, watch)?;
        let beyond = power(&again, fewest, watch)? * power(all, most - 1 - fewest, watch)?;
        let mut weight = power(&(all - &again), self.dice, watch)? * &beyond;

        let mut weights = Vec::new();
        for explosions in fewest..most {
            watch.check()?;
            let next = &weight * &again * UBig::from(self.dice + explosions)
                / (all * UBig::from(explosions + 1));
            weights.push(std::mem::replace(&mut weight, next));
        }
        if fewest > 0 {
            weights[0] += &total - beyond * all;
        }
        weights.push(total - weights.iter().sum::<UBig>());
        Ok(self.spread(fewest, weights))
    }

    /// The tail as far as it matters.
    pub fn cut<F: Face>(&self, watch: &Watch) -> Result<Weights<F>> {
        let again = self.again.to_f64().value();
        let dice = self.dice as f64;
        let mut log_chance = dice * libm::log((RBig::ONE - &self.again).to_f64().value());
        for explosions in 1..=MOST_BITS {
            let ratio = |from: u64| again * (dice + from as f64) / (from + 1) as f64;
            log_chance += libm::log(ratio(explosions - 1));
            // Once the chances fall, they fall ever faster, so a geometric series bounds the rest.
            let rest = libm::exp(log_chance) / (1.0 - ratio(explosions));
            if ratio(explosions) < 1.0 && rest < CUT_BELOW {
                return Ok(self.between(0, explosions, watch)?.with_error(CUT_BELOW));
            }
        }
        // Too long to list, which this reports.
        self.between(0, MOST_BITS + 1, watch)
    }

    /// Splits the tail into a finite part, and a tail whose step is `period` times as long.
    pub fn unrolled<F: Face>(&self, period: u64, watch: &Watch) -> Result<(Weights<F>, Self)> {
        let (again, all) = (self.again.numerator().unsigned_abs(), self.again.denominator());
        make_room::<F>(period, bits_of_power(all, period), watch)?;
        let first = power(all, period - 1, watch)?;
        let weights = std::iter::successors(Some(first), |weight| Some(weight * &again / all));
        let one_die = self.spread(0, weights.take(period as usize).collect());
        let again = self.again.pow(period as isize);
        let rest = Self { step: &self.step * IBig::from(period), again, dice: self.dice };
        Ok((one_die.repeated(self.dice, watch)?, rest))
    }

    /// Gives `weights` to the counts of explosions from `fewest` on.
    fn spread<F: Face>(&self, fewest: u64, weights: Vec<UBig>) -> Weights<F> {
        let faces = (fewest..).map(|explosions| F::from_whole(&self.step * IBig::from(explosions)));
        let mut entries: Vec<_> = faces.zip(weights).collect();
        if !self.rises() {
            entries.reverse();
        }
        Weights::from_sorted(entries)
    }
}
