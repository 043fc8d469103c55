//! A distribution in closed form: a finite part plus any number of endless tails.

use std::rc::Rc;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::tail::Tail;
use super::weights::least_common_multiple;
use super::{Face, Weights};
use crate::common::notation::Operator;
use crate::common::{Result, Watch};

/// The most explosions that are listed one by one to keep a result exact. Their weights take
/// memory in proportion to the square of this: some tens of megabytes.
pub const MOST_EXPLOSIONS: u64 = 5_000;

/// The most exploding dice that are set against each other exactly. Each adds a distribution of
/// its own to the work.
pub const MOST_OPPOSED: u64 = 100;

/// The sum of independent throws of `base` and of each tail. With tails, the faces are numbers.
#[derive(Clone)]
pub struct Law<F> {
    pub base: Rc<Weights<F>>,
    pub tails: Vec<Tail>,
}

/// The numbers that a question cares about. It treats alike all outcomes up to `low`, and all
/// from `high` on, so those may be lumped together.
#[derive(Debug, Clone)]
pub struct Window {
    pub low: RBig,
    pub high: RBig,
}

impl<F> From<Weights<F>> for Law<F> {
    fn from(weights: Weights<F>) -> Self {
        Self { base: Rc::new(weights), tails: Vec::new() }
    }
}

impl<F: Face> Law<F> {
    fn new(base: Weights<F>, tails: impl IntoIterator<Item = Tail>) -> Self {
        let mut law = Self::from(base);
        for tail in tails.into_iter().filter(|tail| tail.dice > 0 && !tail.step.is_zero()) {
            let is_alike = |old: &&mut Tail| old.step == tail.step && old.again == tail.again;
            match law.tails.iter_mut().find(is_alike) {
                Some(old) => old.dice = old.dice.saturating_add(tail.dice),
                None => law.tails.push(tail),
            }
        }
        law
    }

    /// `die` with its last face, which is `top`, exploding. It has other faces too.
    pub fn exploding(die: &Weights<F>, top: IBig) -> Self {
        let (others, last) = die.entries().split_at(die.count() - 1);
        let again = die.chance(&last[0].1);
        let error = die.error() / (RBig::ONE - &again).to_f64().value().max(f64::MIN_POSITIVE);
        let base = Weights::from_sorted(others.to_vec()).with_error(error);
        Self::new(base, [Tail { step: top, again, dice: 1 }])
    }

    pub fn is_finite(&self) -> bool {
        self.tails.is_empty()
    }

    /// A list of the outcomes, which is approximate if there are tails.
    pub fn cut(&self, watch: &Watch) -> Result<Rc<Weights<F>>> {
        let add = |sum: Rc<Weights<F>>, tail: &Tail| Ok(sum.plus(&tail.cut(watch)?, watch)?.into());
        self.tails.iter().try_fold(self.base.clone(), add)
    }

    pub fn plus(&self, other: &Self, watch: &Watch) -> Result<Self> {
        let tails = self.tails.iter().chain(&other.tails).cloned();
        Ok(Self::new(self.base.plus(&other.base, watch)?, tails))
    }

    pub fn minus(&self, other: &Self, watch: &Watch) -> Result<Self> {
        self.plus(&other.scaled(&IBig::NEG_ONE, watch)?, watch)
    }

    pub fn repeated(&self, count: u64, watch: &Watch) -> Result<Self> {
        let more = |tail: &Tail| Tail { dice: tail.dice.saturating_mul(count), ..tail.clone() };
        Ok(Self::new(self.base.repeated(count, watch)?, self.tails.iter().map(more)))
    }

    pub fn scaled(&self, factor: &IBig, watch: &Watch) -> Result<Self> {
        let base = self.base.map(watch, |face| face.times(factor.clone(), watch))?;
        let longer = |tail: &Tail| Tail { step: &tail.step * factor, ..tail.clone() };
        Ok(Self::new(base, self.tails.iter().map(longer)))
    }

    /// The quotient or remainder by a `divisor` that is not zero, if that has a closed form.
    pub fn divided(
        &self,
        operator: Operator,
        divisor: &IBig,
        watch: &Watch,
    ) -> Result<Option<Self>> {
        let stride = |tail: &Tail| least_common_multiple(&tail.stride(), &divisor.unsigned_abs());
        let Some(Self { base, tails }) = self.unrolled(stride, watch)? else { return Ok(None) };
        let divisor_face = F::from_whole(divisor.clone());
        let base = base.map(watch, |face| face.operate(operator, &divisor_face, watch))?;
        let shorter = |tail: Tail| Tail { step: tail.step / divisor, ..tail };
        Ok(Some(match operator {
            Operator::Remainder => base.into(),
            _ => Self::new(base, tails.into_iter().map(shorter)),
        }))
    }

    /// The same law with longer steps, each a multiple of the old one.
    fn unrolled(&self, stride: impl Fn(&Tail) -> UBig, watch: &Watch) -> Result<Option<Self>> {
        let mut base = Weights::clone(&self.base);
        let mut tails = Vec::new();
        for tail in &self.tails {
            let period = u64::try_from(stride(tail) / tail.stride()).unwrap_or(u64::MAX);
            if (period - 1).saturating_mul(tail.dice) >= MOST_EXPLOSIONS {
                return Ok(None);
            }
            let (start, rest) = tail.unrolled(period, watch)?;
            base = base.plus(&start, watch)?;
            tails.push(rest);
        }
        Ok(Some(Self::new(base, tails)))
    }

    /// Exact chances inside `window`, unless that takes too many explosions.
    pub fn within(&self, window: &Window, watch: &Watch) -> Result<Option<Weights<F>>> {
        let rising = self.tails.iter().filter(|tail| tail.rises()).count();
        if rising > 0 && rising < self.tails.len() {
            return self.opposed_within(window, watch);
        }
        let (Some(least), Some(most)) = (self.base.first().as_exact(), self.base.last().as_exact())
        else {
            return Ok(None);
        };
        let (to_enter, to_leave) = match rising {
            0 => (least - &window.high, most - &window.low),
            _ => (&window.low - most, &window.high - least),
        };
        let mut sum = Weights::clone(&self.base);
        for tail in &self.tails {
            let steps = |distance: &RBig| distance / RBig::from(tail.stride());
            let count = |steps: IBig| u64::try_from(steps.max(IBig::ZERO)).unwrap_or(u64::MAX);
            let most = count(steps(&to_leave).ceil()).max(1);
            let is_alone = self.tails.len() == 1 && tail.dice == 1;
            let fewest = if is_alone { count(steps(&to_enter).floor()).min(most - 1) } else { 0 };
            if most - fewest > MOST_EXPLOSIONS || !tail.reaches(most) {
                return Ok(None);
            }
            sum = sum.plus(&tail.between(fewest, most, watch)?, watch)?;
        }
        Ok(Some(sum))
    }

    /// [`Self::within`] for tails that run both ways. Once all steps are equally long, rising
    /// and falling dice cancel each other in duels, until only one side has dice left.
    fn opposed_within(&self, window: &Window, watch: &Watch) -> Result<Option<Weights<F>>> {
        if self.tails.iter().map(|tail| u128::from(tail.dice)).sum::<u128>() > MOST_OPPOSED.into() {
            return Ok(None);
        }
        let strides = self.tails.iter().map(Tail::stride);
        let stride = strides.fold(UBig::ONE, |a, b| least_common_multiple(&a, &b));
        let Some(Self { base, tails }) = self.unrolled(|_| stride.clone(), watch)? else {
            return Ok(None);
        };
        let singles = |tail: Tail| vec![Tail { dice: 1, ..tail.clone() }; tail.dice as usize];
        let (ups, downs): (Vec<_>, Vec<_>) =
            tails.into_iter().flat_map(singles).partition(Tail::rises);

        let mut parts = Vec::new();
        let mut survive = |chance: RBig, ups_lost: usize, survivors: &[Tail]| -> Result<bool> {
            // A falling die wins a duel only by going one step beyond its opponent.
            let shift = Weights::certain(F::from_whole(-IBig::from(&stride * ups_lost)));
            let law = Self::new(base.plus(&shift, watch)?, survivors.iter().cloned());
            Ok(law.within(window, watch)?.map(|part| parts.push((chance, part))).is_some())
        };
        // The chances that the next rising die is the first to meet each falling die.
        let mut meetings = vec![RBig::ZERO; downs.len()];
        meetings[0] = RBig::ONE;
        for (lost, up) in ups.iter().enumerate() {
            let mut standing = RBig::ZERO;
            for (meeting, down) in meetings.iter_mut().zip(&downs) {
                watch.check()?;
                let duel = standing + &*meeting;
                let up_wins = (RBig::ONE - &down.again) / (RBig::ONE - &up.again * &down.again);
                standing = &duel * up_wins;
                *meeting = duel - &standing;
            }
            if !survive(standing, lost, &ups[lost..])? {
                return Ok(None);
            }
        }
        for (lost, chance) in meetings.into_iter().enumerate() {
            if !survive(chance, ups.len(), &downs[lost..])? {
                return Ok(None);
            }
        }
        let parts: Vec<_> = parts.iter().map(|(chance, part)| (chance.clone(), part)).collect();
        Weights::mixture(&parts, watch).map(Some)
    }
}
