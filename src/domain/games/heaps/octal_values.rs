//! The Grundy values of an octal game, and the Guy–Smith proof that they repeat.
//!
//! Trying every split takes quadratic time. But in many games the values fall into a rare class
//! and a common one, where the xor of two common values is always rare. Then the few splits with a
//! rare part give all the common values, and the other splits are needed only until each smaller
//! rare value has turned up. The classes affect the speed alone, never a value.

use dashu_int::UBig;

use super::cycle::{SEARCHING, beyond_reach};
use super::octal::{LEAVES_NOTHING, LEAVES_ONE_HEAP, LEAVES_TWO_HEAPS};
use super::{Cycle, Measure, Repeat};
use crate::common::{Result, Watch};
use crate::domain::games::position::clamped;

/// The moves that a search usually tries: a few seconds, and enough for 0.16 and 0.56.
const USUAL_EFFORT: u64 = 3_000_000_000;

/// Each heap counts as at least this many moves, which keeps a usual search to 12 million heaps.
const EFFORT_PER_HEAP: u64 = 250;

/// About a millisecond.
const EFFORT_PER_REPORT: u64 = 1 << 20;

pub struct OctalValues {
    digits: Vec<u8>,
    /// The amounts after which a heap may be split.
    splitting: Vec<usize>,
    values: Vec<u32>,
    /// The values of the current heap's moves. Its length is a power of two above every value.
    seen: Vec<bool>,
    /// The bits of a [`Self::key`] whose parity is odd for a common value; 0 for no classes.
    mask: usize,
    rare_heaps: Vec<usize>,
    effort: u64,
    /// The number of values at which a period was last looked for.
    reviewed: usize,
    cycle: Option<Cycle>,
}

impl OctalValues {
    pub fn new(digits: &[u8]) -> Self {
        Self {
            digits: digits.to_vec(),
            splitting: (0..digits.len()).filter(|&k| digits[k] & LEAVES_TWO_HEAPS != 0).collect(),
            values: vec![0],
            seen: vec![false],
            mask: 0,
            rare_heaps: Vec::new(),
            effort: 0,
            reviewed: 0,
            cycle: None,
        }
    }

    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    pub fn value(&mut self, heap: &UBig, watch: &Watch) -> Result<u32> {
        let size = clamped(heap);
        self.extend(size.saturating_add(1), USUAL_EFFORT, watch)?;
        match self.cycle {
            _ if size < self.values.len() as u64 => Ok(self.values[size as usize]),
            Some(cycle) => Ok(self.values[cycle.reduce(heap) as usize]),
            None => Err(beyond_reach(self.values.len() as u64)),
        }
    }

    pub fn repeat(
        &mut self,
        measure: Measure,
        budget: Option<u64>,
        watch: &Watch,
    ) -> Result<Repeat> {
        match budget {
            Some(heaps) => self.extend(heaps, u64::MAX, watch)?,
            None => self.extend(u64::MAX, USUAL_EFFORT, watch)?,
        }
        self.review(watch)?;
        Ok(match (self.cycle, measure) {
            (None, _) => Repeat::Undecided(self.values.len() as u64),
            (Some(cycle), Measure::Grundy) => Repeat::Proved(cycle),
            (Some(cycle), Measure::Outcome) => Repeat::Proved(self.outcome_cycle(cycle)),
        })
    }

    /// Adds values until there are `heaps` of them, the effort is spent or a period is proved.
    fn extend(&mut self, heaps: u64, effort: u64, watch: &Watch) -> Result<()> {
        while self.cycle.is_none() && (self.values.len() as u64) < heaps && self.effort < effort {
            let reports = self.effort / EFFORT_PER_REPORT;
            let (heap, value) = (self.values.len(), self.next_value());
            self.values.push(value as u32);
            self.seen.resize(self.seen.len().max((value + 1).next_power_of_two()), false);
            if self.mask != 0 && !self.is_common(heap, value) {
                self.rare_heaps.push(heap);
            }
            if heap > self.reviewed + self.reviewed / 8 + 16 {
                self.review(watch)?;
            }
            if self.effort / EFFORT_PER_REPORT != reports {
                watch.progress(SEARCHING, heap as u64, None)?;
            }
        }
        Ok(())
    }

    fn next_value(&mut self) -> usize {
        let heap = self.values.len();
        let (values, seen) = (self.values.as_slice(), self.seen.as_mut_slice());
        seen.fill(false);
        for (amount, digit) in self.digits.iter().enumerate().take(heap + 1) {
            if digit & if amount == heap { LEAVES_NOTHING } else { LEAVES_ONE_HEAP } != 0 {
                seen[values[heap - amount] as usize] = true;
            }
        }
        let rests: Vec<usize> =
            self.splitting.iter().filter_map(|&k| heap.checked_sub(k)).collect();
        for &rest in &rests {
            for &part in &self.rare_heaps[..self.rare_heaps.partition_point(|&part| part < rest)] {
                seen[(values[part] ^ values[rest - part]) as usize] = true;
            }
        }
        let tried = self.digits.len() + rests.len() * self.rare_heaps.len();
        self.effort += EFFORT_PER_HEAP.max(tried as u64);

        let is_candidate = |&value: &usize| !self.seen[value] && self.is_common(heap, value);
        let candidate = (0..self.seen.len()).find(is_candidate).unwrap_or(self.seen.len());
        self.first_gap_below(candidate, &rests)
    }

    /// Tries the splits of `rests`, a few of each in turn, while a value below `limit` is missing.
    fn first_gap_below(&mut self, limit: usize, rests: &[usize]) -> usize {
        const PARTS_AT_ONCE: usize = 64;
        let (values, seen) = (self.values.as_slice(), self.seen.as_mut_slice());
        let (mut gap, mut first) = (0, 1);
        loop {
            gap += seen[gap..limit].iter().take_while(|&&seen| seen).count();
            if gap == limit || rests.iter().all(|rest| first > rest / 2) {
                return gap;
            }
            for &rest in rests.iter().filter(|&rest| first <= rest / 2) {
                let last = (first + PARTS_AT_ONCE - 1).min(rest / 2);
                let larger = values[rest - last..=rest - first].iter().rev();
                for (a, b) in values[first..=last].iter().zip(larger) {
                    seen[(a ^ b) as usize] = true;
                }
                self.effort += PARTS_AT_ONCE as u64;
            }
            first += PARTS_AT_ONCE;
        }
    }

    /// A value with one more bit: the parity of what a split of its heap leaves.
    fn key(&self, heap: usize, value: usize) -> usize {
        value << 1 | (heap + self.splitting.first().unwrap_or(&0)) & 1
    }

    fn is_common(&self, heap: usize, value: usize) -> bool {
        (self.key(heap, value) & self.mask).count_ones() % 2 == 1
    }

    /// Looks for a period in the values so far, and chooses the classes afresh.
    fn review(&mut self, watch: &Watch) -> Result<()> {
        if self.cycle.is_none() && self.reviewed < self.values.len() {
            watch.reserve(
                noun!("the table of heaps"),
                self.values.len() as u64,
                3 * size_of::<usize>(),
            )?;
            self.reviewed = self.values.len();
            self.cycle = guy_smith(&self.values, self.digits.len() - 1);
            self.choose_classes();
        }
        Ok(())
    }

    fn choose_classes(&mut self) {
        // A Walsh–Hadamard transform of the keys' counts gives rare minus common for every mask.
        let mut excess = vec![0i64; 2 * self.seen.len()];
        for (heap, &value) in self.values.iter().enumerate() {
            excess[self.key(heap, value as usize)] += 1;
        }
        for bit in (0..excess.len().ilog2()).map(|place| 1 << place) {
            for low in (0..excess.len()).filter(|mask| mask & bit == 0) {
                let (a, b) = (excess[low], excess[low | bit]);
                (excess[low], excess[low | bit]) = (a + b, a - b);
            }
        }
        // The heap's parity can take part only if every split changes it in the same way.
        let parity_helps = self.splitting.windows(2).all(|pair| pair[0] % 2 == pair[1] % 2);
        let masks = (0..excess.len()).filter(|mask| parity_helps || mask & 1 == 0);
        let pays = |&mask: &usize| -2 * excess[mask] > self.values.len() as i64;
        self.mask = masks.min_by_key(|&mask| excess[mask]).filter(pays).unwrap_or(0);
        let is_rare = |&heap: &usize| !self.is_common(heap, self.values[heap] as usize);
        let heaps = if self.mask == 0 { 0 } else { self.values.len() };
        self.rare_heaps = (1..heaps).filter(is_rare).collect();
    }

    /// The outcomes repeat with the Grundy values, but may do so sooner and with a shorter period.
    fn outcome_cycle(&self, grundy: Cycle) -> Cycle {
        let lost = |heap: u64| self.values[heap as usize] == 0;
        let repeats = |heap: u64, period: u64| lost(heap) == lost(heap + period);
        let mut divisors = (1..grundy.period).filter(|&d| grundy.period.is_multiple_of(d));
        let period = divisors.find(|&d| (grundy.start..grundy.end()).all(|heap| repeats(heap, d)));
        let period = period.unwrap_or(grundy.period);
        let exception = (0..grundy.start).rev().find(|&heap| !repeats(heap, period));
        Cycle { start: exception.map_or(0, |heap| heap + 1), period }
    }
}

/// The shortest period that the values prove. By the theorem of Guy and Smith, a period `p` that
/// holds from heap `n ≥ 1` for the first `2n + 2p + largest_amount` values holds for ever.
fn guy_smith(values: &[u32], largest_amount: usize) -> Option<Cycle> {
    let count = values.len();
    let from_end = |back: usize| values[count - 1 - back];
    // The Z algorithm, from the end: how many values agree with those `period` before them.
    let mut agreeing = vec![0; count / 2 + 1];
    let (mut left, mut right) = (0, 0);
    for period in 1..=count / 2 {
        let mut run = if period < right { agreeing[period - left].min(right - period) } else { 0 };
        while period + run < count && from_end(run) == from_end(period + run) {
            run += 1;
        }
        agreeing[period] = run;
        if period + run > right {
            (left, right) = (period, period + run);
        }
        let start = count - period - run;
        if 2 * (start.max(1) + period) + largest_amount <= count {
            return Some(Cycle { start: start as u64, period: period as u64 });
        }
    }
    None
}
