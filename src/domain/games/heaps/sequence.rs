//! Finds where a recurrence repeats, and gives its value at any heap.

use dashu_int::UBig;

use super::cycle::{SEARCHING, beyond_reach};
use super::recurrence::Recurrence;
use super::{Cycle, Repeat};
use crate::common::{Result, Watch};
use crate::domain::games::position::clamped;

/// The usual effort of a search, in units of [`Recurrence::cost`]: a few seconds.
const USUAL_EFFORT: u64 = 2_000_000_000;

/// About a millisecond.
const EFFORT_PER_REPORT: u64 = 1 << 20;

/// A [`Sequence`] of any kind of recurrence.
pub trait HeapValues {
    fn value(&mut self, heap: &UBig, watch: &Watch) -> Result<u32>;

    /// Searches up to `budget` heaps, or as many as usual. A later call goes on from there.
    fn repeat(&mut self, budget: Option<u64>, watch: &Watch) -> Result<Repeat>;
}

pub struct Sequence<R> {
    /// The recurrence before heap 0.
    origin: R,
    /// This many values in a row decide the next.
    window: u64,
    search: Search<R>,
    cycle: Option<Cycle>,
    /// Filled only as far as a question about some heap has needed.
    table: Table,
    after_table: R,
}

/// Brent's method: save the window at ever longer gaps, and wait for it to come again.
/// It holds two windows, however long it runs.
struct Search<R> {
    saved: R,
    saved_at: u64,
    ahead: R,
    searched: u64,
    period: Option<u64>,
}

impl<R: Recurrence> Search<R> {
    fn run_to(&mut self, heaps: u64, watch: &Watch) -> Result<()> {
        let per_report = (EFFORT_PER_REPORT / self.ahead.cost()).max(1);
        while self.period.is_none() && self.searched < heaps {
            let next_save = 2 * self.saved_at + 1;
            let steps = per_report.min(heaps.min(next_save) - self.searched);
            let repeated = steps_to_repeat(&mut self.ahead, &self.saved, steps);
            self.searched += repeated.unwrap_or(steps);
            if repeated.is_some() {
                self.period = Some(self.searched - self.saved_at);
            } else if self.searched == next_save {
                (self.saved, self.saved_at) = (self.ahead.clone(), next_save);
            } else if steps == per_report {
                watch.progress(SEARCHING, self.searched, Some(heaps))?;
            }
        }
        Ok(())
    }
}

/// The hot loop, in a function of its own so that a narrow window stays in registers.
#[inline(never)]
fn steps_to_repeat<R: Recurrence>(ahead: &mut R, saved: &R, most: u64) -> Option<u64> {
    for step in 0..most {
        ahead.next();
        if ahead.same_window(saved) {
            return Some(step + 1);
        }
    }
    None
}

impl<R: Recurrence> Sequence<R> {
    pub fn new(origin: R, window: u32, largest_value: u32) -> Self {
        let (saved, ahead) = (origin.clone(), origin.clone());
        Self {
            window: window.into(),
            search: Search { saved, saved_at: 0, ahead, searched: 0, period: None },
            cycle: None,
            table: Table::new(largest_value),
            after_table: origin.clone(),
            origin,
        }
    }

    fn usual_budget(&self) -> u64 {
        USUAL_EFFORT / self.origin.cost()
    }

    /// Follows two runs, a period apart, until they have agreed for a whole window.
    fn start_of(&self, period: u64, watch: &Watch) -> Result<u64> {
        let (mut behind, mut ahead) = (self.origin.clone(), self.origin.clone());
        for _ in 0..period {
            watch.check()?;
            ahead.next();
        }
        let (mut start, mut heap) = (0, 0);
        while heap < start + self.window {
            watch.check()?;
            heap += 1;
            if behind.next() != ahead.next() {
                start = heap;
            }
        }
        Ok(start)
    }
}

impl<R: Recurrence> HeapValues for Sequence<R> {
    fn value(&mut self, heap: &UBig, watch: &Watch) -> Result<u32> {
        let mut index = clamped(heap);
        if index >= self.table.length {
            // Searching beyond the heap would be slower than counting up to it.
            match self.repeat(Some(index.min(self.usual_budget())), watch)? {
                Repeat::Proved(cycle) => index = cycle.reduce(heap),
                _ if index > self.search.searched => {
                    return Err(beyond_reach(self.search.searched));
                }
                _ => {}
            }
            self.table.make_room(index + 1, watch)?;
            while self.table.length <= index {
                watch.check()?;
                self.table.push(self.after_table.next());
            }
        }
        Ok(self.table.get(index))
    }

    fn repeat(&mut self, budget: Option<u64>, watch: &Watch) -> Result<Repeat> {
        self.search.run_to(budget.unwrap_or(self.usual_budget()), watch)?;
        if let (Some(period), None) = (self.search.period, self.cycle) {
            self.cycle = Some(Cycle { start: self.start_of(period, watch)?, period });
        }
        Ok(self.cycle.map_or(Repeat::Undecided(self.search.searched), Repeat::Proved))
    }
}

/// Small numbers, packed: an outcome takes one bit.
struct Table {
    words: Vec<u64>,
    /// A power of two, so that no value straddles two words.
    bits: u64,
    length: u64,
}

impl Table {
    fn new(largest_value: u32) -> Self {
        let bits = (largest_value.max(1).ilog2() + 1).next_power_of_two();
        Self { words: Vec::new(), bits: bits.into(), length: 0 }
    }

    fn make_room(&mut self, length: u64, watch: &Watch) -> Result<()> {
        let words = length.saturating_mul(self.bits).div_ceil(64);
        if words > self.words.len() as u64 {
            watch.reserve(noun!("the table of heaps"), words, size_of::<u64>())?;
            self.words.resize(words as usize, 0);
        }
        Ok(())
    }

    fn push(&mut self, value: u32) {
        let at = self.length * self.bits;
        self.words[(at / 64) as usize] |= u64::from(value) << (at % 64);
        self.length += 1;
    }

    fn get(&self, index: u64) -> u32 {
        let at = index * self.bits;
        (self.words[(at / 64) as usize] >> (at % 64) & ((1 << self.bits) - 1)) as u32
    }
}
