//! Whether the outcomes that were cut off could change an answer.
//!
//! They are unknown, so they are judged by the rarest outcomes that were listed: if those still
//! count, the ones after them may count for more.

use super::{Dice, Face, Weights};
use crate::common::Problem;

/// The share of an answer that may be in doubt.
pub const NEGLIGIBLE: f64 = 1e-9;

/// An outcome that is more times likelier than all that was cut off says nothing about it.
const NEAR: f64 = 1e3;

/// Listed outcomes, and the chance of the others.
pub struct Cut<'a, F> {
    weights: &'a Weights<F>,
    chance: f64,
}

impl<F: Face> Dice<F> {
    pub(super) fn cut_of<'a>(&self, weights: &'a Weights<F>) -> Cut<'a, F> {
        Cut { weights, chance: weights.error() * self.0.cut_share }
    }
}

impl<F: Face> Cut<'_, F> {
    /// Whether the outcome at this position may be only where the cut fell.
    pub fn is_near(&self, position: usize) -> bool {
        self.weights.decimal_chance(&self.weights.entries()[position].1) < NEAR * self.chance
    }

    /// Whether the mean of `|outcome - centre| ^ power` is in doubt.
    pub fn spoils(&self, centre: f64, power: i32) -> bool {
        if self.chance == 0.0 {
            return false;
        }
        let outcome = |(face, weight): &(F, _)| {
            let number = face.as_exact().unwrap_or_default().to_f64().value();
            (self.weights.decimal_chance(weight), (number - centre).abs())
        };
        let mut outcomes: Vec<_> = self.weights.entries().iter().map(outcome).collect();
        outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));

        let rarest = 10.0 * self.chance;
        let (mut all, mut doubt, mut room) = (0.0, 0.0, rarest);
        for (chance, size) in outcomes {
            // The chance comes first, as the power alone may be too large for a decimal.
            let part = |chance: f64| (0..power).fold(chance, |part, _| part * size);
            all += part(chance);
            if chance < NEAR * NEAR * self.chance {
                doubt += part(chance.min(room));
                room -= chance.min(room);
            }
        }
        !all.is_finite() || doubt > rarest.max(NEGLIGIBLE * all)
    }
}

pub fn unknown_mean() -> Problem {
    problem!(
        "The mean of these dice cannot be told. Their rarest outcomes had to be cut off, and those \
         count for too much to be left out. The mean may even be infinite."
    )
    .hint(msg!("For a function that rolls, try `expected` in place of `mean(odds(…))`."))
}

pub fn unknown_spread() -> Problem {
    problem!(
        "The variance and the deviation of these dice cannot be told. Their rarest outcomes had to \
         be cut off, and those count for too much to be left out. Both may even be infinite."
    )
}
