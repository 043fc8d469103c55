//! From a recipe to the chances of its outcomes.

use std::collections::HashSet;
use std::rc::Rc;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::law::{Law, Window};
use super::recipe::Recipe;
use super::weights::{Tally, make_room};
use super::{Dice, End, Face, Weights, comparing};
use crate::common::notation::Operator;
use crate::common::{Result, Watch, deeper};

impl<F: Face> Dice<F> {
    /// Every outcome with its weight. An endless tail is cut, which the weights then say.
    pub fn weights(&self, watch: &Watch) -> Result<&Rc<Weights<F>>> {
        if let Some(weights) = self.0.weights.get() {
            return Ok(weights);
        }
        let weights = self.law(watch)?.cut(watch)?;
        Ok(self.0.weights.get_or_init(|| weights))
    }

    /// How far off a chance can be. An endless tail in closed form adds nothing to this.
    pub fn error(&self, watch: &Watch) -> Result<f64> {
        Ok(self.law(watch)?.base.error())
    }

    /// [`Self::error`], or zero if no question so far has needed the outcomes listed.
    pub fn known_error(&self) -> f64 {
        self.0.law.get().map_or(0.0, |law| law.base.error())
    }

    pub(super) fn law(&self, watch: &Watch) -> Result<&Law<F>> {
        if let Some(law) = self.0.law.get() {
            return Ok(law);
        }
        let law = deeper(|| self.work_out_law(watch))?;
        Ok(self.0.law.get_or_init(|| law))
    }

    fn work_out_law(&self, watch: &Watch) -> Result<Law<F>> {
        Ok(match self.recipe() {
            Recipe::Certain(face) => Weights::certain(face.clone()).into(),
            Recipe::Fair(faces) => fair(faces, &UBig::ONE, faces, watch)?.into(),
            Recipe::Listed(weights) | Recipe::Given { left: weights, .. } => {
                Law { base: weights.clone(), tails: Vec::new() }
            }
            Recipe::Sum { count: 0, .. } => Weights::certain(F::from_small(0)).into(),
            Recipe::Sum { count, die, .. } => {
                die.law(watch)?.repeated(*count, watch).map_err(|problem| match die.is_numeric() {
                    true => problem,
                    false => problem.hint(msg!("A pool stands for the total of its dice. To ask how many show some face, use `count`.")),
                })?
            }
            Recipe::Keep { count, die, kept, .. } if kept == count => {
                die.law(watch)?.repeated(*count, watch)?
            }
            Recipe::Keep { count, die, kept, end } => {
                die.weights(watch)?.keep(*count, *kept, *end, watch)?.into()
            }
            Recipe::Explode { die, top } => {
                Law::exploding(die.weights(watch)?, top.as_whole().unwrap_or_default())
            }
            Recipe::Reroll { die, faces } => rerolled(die.weights(watch)?, faces, watch)?.into(),
            Recipe::Operation(a, operator, b) => match a.closed_form(*operator, b, watch)? {
                Some(law) => law,
                None => {
                    let operate = |a: &F, b: &F| a.operate(*operator, b, watch);
                    a.weights(watch)?.pair(b.weights(watch)?, watch, operate)?.into()
                }
            },
            Recipe::Pick(a, end, b) => {
                let (a, b) = (a.weights_beside(b, *end, watch)?, b.weights_beside(a, *end, watch)?);
                a.pair(&b, watch, |a, b| end.pick(a, b))?.into()
            }
            Recipe::Chain(first, links) => comparing::chain(first, links, watch)?.into(),
            Recipe::Mapped { source, results } => mapped(source.weights(watch)?, results, watch)?.into(),
        })
    }

    /// The result of an operator, where there is a better way than trying every pair of outcomes.
    fn closed_form(
        &self,
        operator: Operator,
        other: &Self,
        watch: &Watch,
    ) -> Result<Option<Law<F>>> {
        if !self.is_numeric() || !other.is_numeric() {
            return Ok(None);
        }
        let whole = |dice: &Self| dice.as_certain().filter(|face| !face.is_decimal())?.as_whole();
        let (a, b) = (self.law(watch)?, other.law(watch)?);
        match (operator, whole(self), whole(other)) {
            (Operator::Add, ..) => a.plus(b, watch).map(Some),
            (Operator::Subtract, ..) => a.minus(b, watch).map(Some),
            (Operator::Multiply, _, Some(factor)) => a.scaled(&factor, watch).map(Some),
            (Operator::Multiply, Some(factor), _) => b.scaled(&factor, watch).map(Some),
            (Operator::Remainder | Operator::FloorDivide, _, Some(divisor))
                if !divisor.is_zero() =>
            {
                a.divided(operator, &divisor, watch)
            }
            _ => Ok(None),
        }
    }

    /// The weights to use in `min` or `max`, where a tail that can never be picked is no loss.
    fn weights_beside(&self, other: &Self, end: End, watch: &Watch) -> Result<Rc<Weights<F>>> {
        if self.is_endless()
            && let Some(best) = self.extreme(end, watch)?
        {
            return self.weights_against(&[other, &Self::certain(best)], watch);
        }
        self.weights(watch).cloned()
    }

    /// Weights that are as good as the true ones for comparing with `others`. They are exact
    /// where the true ones could not be listed, if the others are bounded.
    pub(super) fn weights_against(
        &self,
        others: &[&Self],
        watch: &Watch,
    ) -> Result<Rc<Weights<F>>> {
        if self.is_wide() && !others.iter().any(|other| other.is_endless()) {
            let others =
                others.iter().map(|other| other.weights(watch)).collect::<Result<Vec<_>>>()?;
            let spans = others.iter().flat_map(|other| other.faces()).filter_map(F::span);
            let (low, high) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
            let window = Window { low: low - RBig::ONE, high: high + RBig::ONE };
            if let Some(weights) = self.within(&window, watch)? {
                return Ok(weights);
            }
        }
        self.weights(watch).cloned()
    }

    /// Whether a window is better than a list of all the outcomes.
    pub(super) fn is_wide(&self) -> bool {
        const MANY_FACES: u32 = 1_000;
        self.is_endless()
            || matches!(self.recipe(), Recipe::Fair(faces) if *faces > MANY_FACES.into())
    }

    /// Exact chances inside `window`, with the outcomes beyond it lumped together, if they can be
    /// had.
    pub(super) fn within(&self, window: &Window, watch: &Watch) -> Result<Option<Rc<Weights<F>>>> {
        if let Recipe::Fair(faces) = self.recipe() {
            let face = |near: IBig| near.clamp(IBig::ONE, faces.clone().into()).into_parts().1;
            let (first, last) = (face(window.low.floor()), face(window.high.ceil()));
            return Ok(Some(fair(faces, &first, &last, watch)?.into()));
        }
        let law = self.law(watch)?;
        let weights = match (law.base.error(), law.is_finite()) {
            (0.0, true) => return Ok(Some(law.base.clone())),
            (0.0, false) => law.within(window, watch)?,
            _ if self.is_endless() => deeper(|| self.below(&window.high, watch))?,
            _ => None,
        };
        Ok(weights.map(Rc::new))
    }

    /// [`Self::within`] for dice that have no closed form, but only rise with the dice in them:
    /// once one of those is high enough, it no longer matters how high.
    fn below(&self, high: &RBig, watch: &Watch) -> Result<Option<Weights<F>>> {
        let bound = |dice: &Self, end| {
            Result::Ok(dice.extreme(end, watch)?.and_then(|face| face.as_exact()))
        };
        // A part need only be told apart up to where it alone takes the whole to `high`.
        let part = |dice: &Self, rest: Option<RBig>| match (bound(dice, End::Lowest)?, rest) {
            _ if !dice.is_endless() => dice.weights(watch).map(|weights| Some(weights.clone())),
            (Some(least), Some(rest)) => {
                let high = (high - rest).max(least.clone());
                dice.within(&Window { low: least - RBig::ONE, high }, watch)
            }
            _ => Ok(None),
        };
        let others = |die: &Self, dice: u64| {
            Result::Ok(bound(die, End::Lowest)?.map(|least| least * RBig::from(dice - 1)))
        };
        match self.recipe() {
            Recipe::Sum { count, die, .. } => {
                part(die, others(die, *count)?)?.map(|die| die.repeated(*count, watch))
            }
            Recipe::Keep { count, die, kept, end } => {
                part(die, others(die, *kept)?)?.map(|die| die.keep(*count, *kept, *end, watch))
            }
            Recipe::Pick(a, end, b) => {
                let parts = part(a, Some(RBig::ZERO))?.zip(part(b, Some(RBig::ZERO))?);
                parts.map(|(a, b)| a.pair(&b, watch, |a, b| end.pick(a, b)))
            }
            Recipe::Operation(a, Operator::Add, b) => {
                let parts = part(a, bound(b, End::Lowest)?)?.zip(part(b, bound(a, End::Lowest)?)?);
                parts.map(|(a, b)| a.plus(&b, watch))
            }
            Recipe::Operation(a, Operator::Subtract, b) if !b.is_endless() => {
                let subtract = |a: &F, b: &F| a.operate(Operator::Subtract, b, watch);
                let a = part(a, bound(b, End::Highest)?.map(|most| -most))?;
                a.map(|a| a.pair(b.weights(watch)?, watch, subtract))
            }
            _ => None,
        }
        .transpose()
    }
}

/// A fair die, with the faces before `first` counted as `first`, and those after `last` as `last`.
fn fair<F: Face>(faces: &UBig, first: &UBig, last: &UBig, watch: &Watch) -> Result<Weights<F>> {
    let count = u64::try_from(last - first + UBig::ONE).unwrap_or(u64::MAX);
    make_room::<F>(count, 0, watch)?;
    let face = |offset: u64| match i64::try_from(first + offset) {
        Ok(small) => F::from_small(small),
        Err(_) => F::from_whole(first + offset),
    };
    let mut entries: Vec<_> = (0..count).map(|offset| (face(offset), UBig::ONE)).collect();
    entries[0].1 += first - UBig::ONE;
    entries[count as usize - 1].1 += faces - last;
    Ok(Weights::from_sorted(entries))
}

fn rerolled<F: Face>(die: &Weights<F>, faces: &[F], watch: &Watch) -> Result<Weights<F>> {
    make_room::<F>(die.count() as u64, 2 * die.bits(), watch)?;
    let faces: HashSet<&F> = faces.iter().collect();
    let thrown_again = die.entries().iter().filter(|(face, _)| faces.contains(face));
    let second: UBig = thrown_again.map(|(_, weight)| weight).sum();
    let either = &second + die.total();
    let entries = die.entries().iter().map(|(face, weight)| {
        (face.clone(), weight * if faces.contains(face) { &second } else { &either })
    });
    Ok(Weights::from_sorted(entries.collect()).with_error(2.0 * die.error()))
}

fn mapped<F: Face>(source: &Weights<F>, results: &[Dice<F>], watch: &Watch) -> Result<Weights<F>> {
    let weights = source.entries().iter().map(|(_, weight)| weight);
    let mapped = match results.iter().map(Dice::as_certain).collect::<Option<Vec<_>>>() {
        Some(faces) => {
            let mut tally = Tally::new(source.bits(), watch);
            for (face, weight) in faces.into_iter().zip(weights) {
                tally.add(face.clone(), weight)?;
            }
            tally.finish().reduced()
        }
        None => {
            let part = |(weight, dice): (&UBig, _)| {
                Ok((weight.clone().into(), &**Dice::weights(dice, watch)?))
            };
            Weights::mixture(&weights.zip(results).map(part).collect::<Result<Vec<_>>>()?, watch)?
        }
    };
    let error = mapped.error() + source.error();
    Ok(mapped.with_error(error))
}
