//! What a search for a period can find.

use dashu_int::UBig;

use crate::common::wording::with_thousands;
use crate::common::{Message, Problem};

/// What the progress of such a search is called.
pub const SEARCHING: Message = msg!("Searching heaps for a period");

/// What is recorded about each heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// 1 if the player to move wins, and otherwise 0.
    Outcome,
    Grundy,
}

/// The shortest period of a sequence, and the first heap from which it holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cycle {
    pub start: u64,
    pub period: u64,
}

impl Cycle {
    /// The heap at which the second round begins.
    pub fn end(self) -> u64 {
        self.start + self.period
    }

    /// The heap below [`Self::end`] that stands for `heap`.
    pub fn reduce(self, heap: &UBig) -> u64 {
        match u64::try_from(heap) {
            Ok(small) if small < self.start => small,
            _ => self.start + (heap - self.start) % self.period,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    Proved(Cycle),
    /// The search of this many heaps proved nothing.
    Undecided(u64),
    Never,
}

pub fn beyond_reach(searched: u64) -> Problem {
    problem!(
        "This heap is too large to work out without a period, and the period is undecided: \
         a search of {count} heap proved none."
            | "This heap is too large to work out without a period, and the period is undecided: \
               a search of {count} heaps proved none.",
        count = with_thousands(searched)
    )
}
