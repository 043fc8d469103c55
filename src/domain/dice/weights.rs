//! A finite distribution: outcomes with whole weights, so that no fraction is reduced until asked.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

use dashu_base::{BitTest, Gcd};
use dashu_int::UBig;
use dashu_ratio::{RBig, Relaxed};
use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::Face;
use crate::common::{Message, Result, Watch};

/// The most bits in the common denominator of a distribution, about 315,000 digits. Reducing one
/// such fraction takes some tenths of a second, and cannot be interrupted.
pub const MOST_BITS: u64 = 1 << 20;

pub const WORKING: Message = msg!("Working out the chances");

const SIMULATE: Message =
    msg!("You can still roll these dice, and estimate chances with `simulate`.");

#[derive(Clone)]
pub struct Weights<F> {
    /// In [`Face::order`], never empty, with no weight of zero.
    entries: Vec<(F, UBig)>,
    total: UBig,
    /// No chance is further than this from the truth. Zero when the weights are exact.
    error: f64,
    /// The share of the error that stands for outcomes which were cut off, and not for rounding.
    pub(super) cut_share: f64,
    running_totals: OnceCell<Vec<UBig>>,
}

impl<F: Face> Weights<F> {
    pub(super) fn from_sorted(entries: Vec<(F, UBig)>) -> Self {
        let total = entries.iter().map(|(_, weight)| weight).sum();
        Self { entries, total, error: 0.0, cut_share: 1.0, running_totals: OnceCell::new() }
    }

    pub fn certain(face: F) -> Self {
        Self::from_sorted(vec![(face, UBig::ONE)])
    }

    /// Adds up the weights of equal faces. `None` if no face has any weight.
    pub fn of(faces: impl IntoIterator<Item = (F, UBig)>, watch: &Watch) -> Result<Option<Self>> {
        let mut tally = Tally::new(0, watch);
        for (face, weight) in faces {
            tally.add(face, &weight)?;
        }
        Ok((!tally.weights.is_empty()).then(|| tally.finish().reduced()))
    }

    /// [`Self::of`] for weights that are fractions, none of them negative.
    pub fn of_fractions(faces: Vec<(F, RBig)>, watch: &Watch) -> Result<Option<Self>> {
        let common = common_denominator(faces.iter().map(|(_, weight)| weight), watch)?;
        Self::of(faces.into_iter().map(|(face, weight)| (face, over(&weight, &common))), watch)
    }

    /// One of the `parts` is picked, in proportion to the number beside it.
    pub(super) fn mixture(parts: &[(RBig, &Self)], watch: &Watch) -> Result<Self> {
        let factors: Vec<RBig> =
            parts.iter().map(|(share, part)| share / RBig::from(part.total.clone())).collect();
        let common = common_denominator(factors.iter(), watch)?;
        let mut tally = Tally::new(common.bit_len() as u64, watch);
        for (factor, (_, part)) in factors.iter().zip(parts) {
            let factor = over(factor, &common);
            for (face, weight) in &part.entries {
                tally.add(face.clone(), &(weight * &factor))?;
            }
        }
        let error = parts.iter().map(|(_, part)| part.error).fold(0.0, f64::max);
        Ok(tally.finish().reduced().with_error(error))
    }

    pub fn with_error(mut self, error: f64) -> Self {
        self.error = error.min(1.0);
        self
    }

    /// For chances that were added up in decimals, with so much `cut` off.
    pub fn with_rounding(self, rounding: f64, cut: f64) -> Self {
        // Smaller chances have vanished on the way.
        let cut = cut.max(f64::MIN_POSITIVE);
        Self { cut_share: (cut / rounding).min(1.0), ..self.with_error(cut.max(rounding)) }
    }

    pub(super) fn reduced(mut self) -> Self {
        let mut divisor = self.total.clone();
        for (_, weight) in &self.entries {
            divisor = divisor.gcd(weight);
            if divisor.is_one() {
                return self;
            }
        }
        self.entries.iter_mut().for_each(|(_, weight)| *weight /= &divisor);
        self.total /= divisor;
        self
    }

    pub fn entries(&self) -> &[(F, UBig)] {
        &self.entries
    }

    pub(super) fn into_entries(self) -> Vec<(F, UBig)> {
        self.entries
    }

    pub fn faces(&self) -> impl Iterator<Item = &F> {
        self.entries.iter().map(|(face, _)| face)
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn total(&self) -> &UBig {
        &self.total
    }

    pub fn error(&self) -> f64 {
        self.error
    }

    pub(super) fn bits(&self) -> u64 {
        self.total.bit_len() as u64
    }

    pub fn first(&self) -> &F {
        &self.entries[0].0
    }

    pub fn last(&self) -> &F {
        &self.entries[self.count() - 1].0
    }

    /// The chance that `weight` stands for.
    pub fn chance(&self, weight: &UBig) -> RBig {
        RBig::from_parts(weight.clone().into(), self.total.clone())
    }

    /// [`Self::chance`], rounded, without the cost of reducing the fraction.
    pub fn decimal_chance(&self, weight: &UBig) -> f64 {
        Relaxed::from_parts(weight.clone().into(), self.total.clone()).to_f64().value()
    }

    /// For each number up to the count of outcomes, the weight of that many first ones.
    pub(super) fn running_totals(&self) -> &[UBig] {
        self.running_totals.get_or_init(|| {
            let sums = self.entries.iter().scan(UBig::ZERO, |sum, (_, weight)| {
                *sum += weight;
                Some(sum.clone())
            });
            std::iter::once(UBig::ZERO).chain(sums).collect()
        })
    }

    /// The outcome that holds `ticket`, when each holds as many tickets as its weight.
    pub(super) fn holder_of(&self, ticket: &UBig) -> usize {
        self.running_totals().partition_point(|before| before <= ticket) - 1
    }

    pub(super) fn position(&self, face: &F) -> Option<usize> {
        let start = self.entries.partition_point(|(other, _)| other.order(face).is_lt());
        let mut ties = self.faces().skip(start).take_while(|other| other.order(face).is_eq());
        ties.position(|other| other == face).map(|offset| start + offset)
    }

    pub(super) fn map(&self, watch: &Watch, change: impl Fn(&F) -> Result<F>) -> Result<Self> {
        let mut tally = Tally::new(self.bits(), watch);
        for (face, weight) in &self.entries {
            tally.add(change(face)?, weight)?;
        }
        Ok(tally.finish().reduced().with_error(self.error))
    }

    /// The results of `join` over every pair of outcomes. The totals multiply.
    pub(super) fn pair(
        &self,
        other: &Self,
        watch: &Watch,
        join: impl Fn(&F, &F) -> Result<F>,
    ) -> Result<Self> {
        let bits = self.bits() + other.bits();
        make_room::<F>(1, bits, watch)?;
        let mut tally = Tally::new(bits, watch);
        for (done, (left, left_weight)) in self.entries.iter().enumerate() {
            report(done, self.count(), other.count(), watch)?;
            for (right, right_weight) in &other.entries {
                tally.add(join(left, right)?, &(left_weight * right_weight))?;
            }
        }
        Ok(tally.finish().with_error(self.error + other.error))
    }

    /// The outcomes marked in `kept`, given that one of them came up.
    pub(super) fn only(&self, kept: &[bool]) -> Option<Self> {
        let entries = self.entries.iter().zip(kept).filter(|(_, kept)| **kept);
        let part = Self::from_sorted(entries.map(|(entry, _)| entry.clone()).collect());
        if part.entries.is_empty() {
            return None;
        }
        // An error grows as the condition gets less likely.
        let error = match self.error {
            0.0 => 0.0,
            error => 2.0 * error / self.decimal_chance(&part.total),
        };
        Some(part.reduced().with_error(error))
    }
}

impl<F: PartialEq> PartialEq for Weights<F> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries && self.error == other.error
    }
}

impl<F: Eq> Eq for Weights<F> {}

impl<F: Hash> Hash for Weights<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entries.hash(state);
    }
}

/// Weights being collected.
pub(super) struct Tally<'a, F> {
    weights: IndexMap<F, UBig, FixedState>,
    bits: u64,
    watch: &'a Watch,
}

impl<'a, F: Face> Tally<'a, F> {
    pub fn new(bits: u64, watch: &'a Watch) -> Self {
        Self { weights: IndexMap::default(), bits, watch }
    }

    pub fn add(&mut self, face: F, weight: &UBig) -> Result<()> {
        if self.weights.len() == self.weights.capacity() {
            make_room::<F>(2 * self.weights.len() as u64, self.bits, self.watch)?;
        }
        if !weight.is_zero() {
            *self.weights.entry(face).or_default() += weight;
        }
        self.watch.check()
    }

    /// Some weight must have been added.
    pub fn finish(self) -> Weights<F> {
        let mut entries: Vec<_> = self.weights.into_iter().collect();
        entries.sort_by(|(a, _), (b, _)| a.order(b));
        Weights::from_sorted(entries)
    }
}

/// Fails if so many outcomes, with weights of so many bits, are too much to work with.
pub(super) fn make_room<F>(outcomes: u64, bits: u64, watch: &Watch) -> Result<()> {
    if bits > MOST_BITS {
        return Err(problem!(
            "The exact chances of these dice are fractions too long to work with."
        )
        .hint(SIMULATE));
    }
    // Working takes a second copy.
    let each = 2 * (size_of::<(F, UBig)>() + bits as usize / 8);
    let what = noun!("the list of all outcomes of these dice");
    watch.reserve(what, outcomes, each).map_err(|problem| problem.hint(SIMULATE))
}

/// Checks the watch in round `done` of `rounds`, and reports progress every few thousand steps.
pub(super) fn report(done: usize, rounds: usize, steps_each: usize, watch: &Watch) -> Result<()> {
    const STEPS_BETWEEN_REPORTS: usize = 1 << 13;
    if (done + 1).is_multiple_of(STEPS_BETWEEN_REPORTS / steps_each.max(1) + 1) {
        watch.progress(WORKING, done as u64, Some(rounds as u64))
    } else {
        watch.check()
    }
}

/// `base ^ exponent`, unless that is too long to be a weight.
pub(super) fn power(base: &UBig, exponent: u64, watch: &Watch) -> Result<UBig> {
    if *base <= UBig::ONE {
        return Ok(if exponent == 0 { UBig::ONE } else { base.clone() });
    }
    make_room::<()>(1, bits_of_power(base, exponent), watch)?;
    Ok(base.pow(exponent as usize))
}

pub(super) fn bits_of_power(base: &UBig, exponent: u64) -> u64 {
    let dropped = base.bit_len().saturating_sub(64);
    let logarithm = libm::log2((base >> dropped).to_f64().value()) + dropped as f64;
    ((logarithm * exponent as f64) as u64).saturating_add(1)
}

pub(super) fn least_common_multiple(a: &UBig, b: &UBig) -> UBig {
    a * (b / a.gcd(b))
}

fn common_denominator<'a>(
    mut fractions: impl Iterator<Item = &'a RBig>,
    watch: &Watch,
) -> Result<UBig> {
    fractions.try_fold(UBig::ONE, |common, fraction| {
        watch.check()?;
        make_room::<()>(1, common.bit_len() as u64, watch)?;
        Ok(least_common_multiple(&common, fraction.denominator()))
    })
}

/// The numerator of `fraction` when it is written over `denominator`.
fn over(fraction: &RBig, denominator: &UBig) -> UBig {
    fraction.numerator().as_ubig().unwrap_or(&UBig::ZERO) * (denominator / fraction.denominator())
}
