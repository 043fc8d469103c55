//! Throwing dice. A seed must keep its rolls, so the order of the draws here can never change.

use std::collections::VecDeque;

use dashu_int::UBig;

use super::recipe::Recipe;
use super::{Dice, End, Face, Weights};
use crate::common::{Random, Result, Watch, deeper};

/// The one place where single dice fall: by chance, or as a test or a replay has given.
pub struct Hand<'a, F> {
    pub random: &'a mut Random,
    /// Throws to use up in place of chance. Running out of them is an error.
    pub given: Option<&'a mut VecDeque<F>>,
    pub watch: &'a Watch,
}

impl<F: Face> Hand<'_, F> {
    /// One die with the faces from 1 to `faces`.
    #[inline]
    pub fn fair(&mut self, faces: &UBig) -> Result<F> {
        match (&self.given, i64::try_from(faces)) {
            (None, Ok(small)) => Ok(F::from_small(self.random.below(small as u64) as i64 + 1)),
            _ => self.unusual_fair(faces),
        }
    }

    #[cold]
    fn unusual_fair(&mut self, faces: &UBig) -> Result<F> {
        let Some(throw) = self.next_given()? else {
            return Ok(F::from_whole(self.random.below_big(faces) + UBig::ONE));
        };
        match throw.as_whole().and_then(|whole| UBig::try_from(whole).ok()) {
            Some(whole) if !whole.is_zero() && whole <= *faces => Ok(F::from_whole(whole)),
            _ => Err(problem!(
                "The given roll {roll} cannot come up here: it must be a whole number from 1 to {top}.",
                roll = throw.written(),
                top = faces
            )),
        }
    }

    /// One of `count` items, each as likely. `has` says whether a given throw is among them.
    pub fn one_of(
        &mut self,
        count: &UBig,
        item: impl FnOnce(UBig) -> F,
        has: impl FnOnce(&F) -> bool,
    ) -> Result<F> {
        match self.next_given()? {
            None => Ok(item(self.random.below_big(count))),
            Some(throw) if has(&throw) => Ok(throw),
            Some(throw) => Err(problem!(
                "The given roll {roll} cannot come up here: it must be one of the things to pick from.",
                roll = throw.written()
            )),
        }
    }

    fn listed(&mut self, weights: &Weights<F>) -> Result<F> {
        match self.next_given()? {
            None => {
                let ticket = self.random.below_big(weights.total());
                Ok(weights.entries()[weights.holder_of(&ticket)].0.clone())
            }
            Some(throw) if weights.position(&throw).is_some() => Ok(throw),
            Some(throw) => Err(problem!(
                "The given roll {roll} cannot come up here: it must be one of the faces of the die.",
                roll = throw.written()
            )),
        }
    }

    fn next_given(&mut self) -> Result<Option<F>> {
        let Some(given) = &mut self.given else { return Ok(None) };
        given.pop_front().map(Some).ok_or_else(|| {
            problem!("The given rolls ran out: another throw is needed here.")
                .hint(msg!("Add more throws to the list after `rolls:`."))
                .in_a_lesson(msg!("Your program keeps throwing when it should have stopped."))
        })
    }

    #[inline]
    pub fn throw(&mut self, dice: &Dice<F>) -> Result<F> {
        match dice.recipe() {
            Recipe::Fair(faces) => self.fair(faces),
            Recipe::Certain(face) => Ok(face.clone()),
            _ => deeper(|| self.follow(dice)),
        }
    }

    fn follow(&mut self, dice: &Dice<F>) -> Result<F> {
        let watch = self.watch;
        match dice.recipe() {
            Recipe::Fair(_) | Recipe::Certain(_) => self.throw(dice),
            Recipe::Listed(weights) => self.listed(weights),
            Recipe::Sum { count: 0, .. } => Ok(F::from_small(0)),
            Recipe::Sum { count, die, .. } => (1..*count).try_fold(self.throw(die)?, |sum, _| {
                watch.check()?;
                sum.plus(&self.throw(die)?, watch)
            }),
            Recipe::Keep { count, die, kept, end } => self.keep(*count, die, *kept, *end),
            Recipe::Explode { die, top } => {
                let mut last = self.throw(die)?;
                let mut sum = last.clone();
                while last == *top {
                    watch.check()?;
                    last = self.throw(die)?;
                    sum = sum.plus(&last, watch)?;
                }
                Ok(sum)
            }
            Recipe::Reroll { die, faces } => {
                let first = watch.check().and_then(|()| self.throw(die))?;
                if faces.contains(&first) { self.throw(die) } else { Ok(first) }
            }
            Recipe::Operation(a, operator, b) => {
                self.throw(a)?.operate(*operator, &self.throw(b)?, watch)
            }
            Recipe::Pick(a, end, b) => end.pick(&self.throw(a)?, &self.throw(b)?),
            Recipe::Chain(first, links) => {
                let (mut left, mut holds) = (self.throw(first)?, true);
                for (comparison, dice) in links {
                    let right = self.throw(dice)?;
                    holds = holds && left.compare(*comparison, &right)?;
                    left = right;
                }
                Ok(F::from_truth(holds))
            }
            Recipe::Mapped { source, results } => {
                let at = self.throw_among(source, source.weights(watch)?)?;
                self.throw(&results[at])
            }
            Recipe::Given { left, .. } if self.given.is_none() => self.listed(left),
            Recipe::Given { source, left } => {
                Ok(left.entries()[self.throw_among(source, left)?].0.clone())
            }
        }
    }

    /// Throws until one of the outcomes in `wanted` comes up, and gives its position.
    fn throw_among(&mut self, dice: &Dice<F>, wanted: &Weights<F>) -> Result<usize> {
        loop {
            self.watch.check()?;
            if let Some(position) = wanted.position(&self.throw(dice)?) {
                return Ok(position);
            }
        }
    }

    fn keep(&mut self, count: u64, die: &Dice<F>, kept: u64, end: End) -> Result<F> {
        let watch = self.watch;
        watch.reserve(noun!("this pool"), count, size_of::<F>())?;
        let throws = (0..count).map(|_| watch.check().and_then(|()| self.throw(die)));
        let mut throws = throws.collect::<Result<Vec<F>>>()?;
        let (best, last, _) = throws.select_nth_unstable_by(kept as usize - 1, |a, b| match end {
            End::Highest => b.order(a),
            End::Lowest => a.order(b),
        });
        // Decimals must be added in a fixed order to give the same sum in every release.
        best.sort_unstable_by(F::order);
        best.iter().try_fold(last.clone(), |sum, face| sum.plus(face, watch))
    }
}
