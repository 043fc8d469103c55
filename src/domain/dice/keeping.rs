//! The sum of the highest or lowest dice of a pool, without listing its throws.
//!
//! Every throw has one *threshold*: the face of the worst die that is kept. The dice that beat it
//! are all kept, and their sum is a plain sum of dice. So each threshold gives a polynomial in
//! "one better die", which Horner's rule works out.

use dashu_int::UBig;

use super::weights::{Tally, WORKING, bits_of_power, make_room, power};
use super::{End, Face, Weights};
use crate::common::{Result, Watch};

impl<F: Face> Weights<F> {
    /// The sum of the `kept` dice at one `end` of `count` throws, where `0 < kept <= count`.
    pub(super) fn keep(&self, count: u64, kept: u64, end: End, watch: &Watch) -> Result<Self> {
        let bits = bits_of_power(self.total(), count);
        make_room::<F>(kept.saturating_mul(self.count() as u64 - 1), bits, watch)?;
        if self.count() == 1 {
            return self.repeated(kept, watch);
        }

        let (entries, before) = (self.entries(), self.running_totals());
        let mut tally = Tally::new(bits, watch);
        for (at, (face, weight)) in entries.iter().enumerate() {
            watch.progress(WORKING, at as u64, Some(entries.len() as u64))?;
            let (better, worse) = match end {
                End::Highest => (&entries[at + 1..], before[at].clone()),
                End::Lowest => (&entries[..at], self.total() - &before[at + 1]),
            };
            let threshold = Threshold { face, weight, worse, better };
            for (sum, ways) in threshold.sums(count, kept, watch)? {
                tally.add(sum, &ways)?;
            }
        }
        Ok(tally.finish().with_error(self.error() * count as f64))
    }
}

struct Threshold<'a, F> {
    face: &'a F,
    weight: &'a UBig,
    /// The weight of all the faces that are worse.
    worse: UBig,
    better: &'a [(F, UBig)],
}

impl<F: Face> Threshold<'_, F> {
    /// The sums of the throws that have this threshold, with their weights. A sum may repeat.
    fn sums(&self, count: u64, kept: u64, watch: &Watch) -> Result<Vec<(F, UBig)>> {
        let better = (kept > 1 && !self.better.is_empty())
            .then(|| Weights::from_sorted(self.better.to_vec()));
        let mut sums = Vec::new();
        for (ties, ways) in (1u64..).zip(self.ways(count, kept, watch)?) {
            sums = match &better {
                Some(better) if !sums.is_empty() => {
                    Weights::from_sorted(sums).plus(better, watch)?.into_entries()
                }
                _ => Vec::new(),
            };
            let all_tied = match ties {
                1 => self.face.clone(),
                _ => self.face.times(ties, watch)?,
            };
            let place = sums.partition_point(|(sum, _)| sum.order(&all_tied).is_lt());
            sums.insert(place, (all_tied, ways));
        }
        Ok(sums)
    }

    /// For 1, 2, … kept dice on the threshold: the ways to choose which dice are better, and to
    /// throw the others so that every worse one is dropped.
    fn ways(&self, count: u64, kept: u64, watch: &Watch) -> Result<Vec<UBig>> {
        let dropped = count - kept;
        let no_better = self.weight + &self.worse;
        // With `others` dice no better: the throws with at most `dropped` worse dice, and those
        // with exactly that many, which one more worse die would spoil.
        let mut allowed = power(&no_better, dropped, watch)?;
        let mut at_limit = power(&self.worse, dropped, watch)?;
        let mut ways = Vec::new();
        for others in dropped + 1..=count {
            watch.check()?;
            allowed = allowed * &no_better - &at_limit * &self.worse;
            at_limit = at_limit * self.weight * UBig::from(others) / UBig::from(others - dropped);
            ways.push(allowed.clone());
        }
        let mut choices = UBig::ONE;
        for (better, ways) in (0..).zip(ways.iter_mut().rev()) {
            watch.check()?;
            *ways *= &choices;
            choices = choices * UBig::from(count - better) / UBig::from(better + 1);
        }
        Ok(ways)
    }
}
