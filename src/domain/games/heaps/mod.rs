//! Games played with heaps, and the periods of their outcomes.

mod cycle;
mod inverse;
mod octal;
mod octal_values;
mod recurrence;
mod report;
mod sequence;
mod subtraction;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};

use dashu_int::UBig;

pub use cycle::{Cycle, Measure, Repeat};
pub use inverse::{Inverse, set_for};
pub use octal::Octal;
pub use report::Proof;
pub use subtraction::Subtraction;

use super::position::clamped;
use crate::common::{Message, Result, Watch};

#[derive(PartialEq)]
pub enum HeapRules {
    Subtraction(Subtraction),
    Nim,
    Octal(Octal),
}

/// What a move leaves of one heap.
pub enum Leftover {
    One(UBig),
    /// The smaller heap comes first.
    Two([UBig; 2]),
}

impl HeapRules {
    pub(super) fn move_count(&self, heap: &UBig) -> u64 {
        match self {
            Self::Subtraction(rules) => rules.amounts_within(heap).len() as u64,
            Self::Nim => clamped(heap),
            Self::Octal(rules) => rules.move_count(heap),
        }
    }

    /// The caller checks [`Self::move_count`] first.
    pub(super) fn moves(&self, heap: &UBig) -> Vec<Leftover> {
        let take = |amount: u64| Leftover::One(heap - amount);
        match self {
            Self::Subtraction(rules) => {
                rules.amounts_within(heap).iter().map(|&amount| take(amount.into())).collect()
            }
            Self::Nim => (1..=clamped(heap)).map(take).collect(),
            Self::Octal(rules) => rules.moves(heap, u64::MAX).collect(),
        }
    }

    /// The Grundy value of a heap in normal play.
    fn value(&self, heap: &UBig, watch: &Watch) -> Result<UBig> {
        Ok(match self {
            Self::Subtraction(rules) => rules.value(Measure::Grundy, false, heap, watch)?.into(),
            Self::Nim => heap.clone(),
            Self::Octal(rules) => rules.value(heap, watch)?.into(),
        })
    }

    pub(super) fn values(&self, heaps: &[UBig], watch: &Watch) -> Result<Vec<UBig>> {
        heaps.iter().map(|heap| self.value(heap, watch)).collect()
    }

    /// The moves in one heap that leave the Grundy value `target`, and whether that is all of them.
    pub(super) fn moves_worth(
        &self,
        heap: &UBig,
        target: &UBig,
        watch: &Watch,
    ) -> Result<(Vec<Leftover>, bool)> {
        let mut found = Vec::new();
        match self {
            Self::Octal(rules) => return rules.moves_worth(heap, target, watch),
            Self::Nim => found.extend((target < heap).then(|| Leftover::One(target.clone()))),
            Self::Subtraction(rules) => {
                for left in rules.amounts_within(heap).iter().map(|&amount| heap - amount) {
                    if self.value(&left, watch)? == *target {
                        found.push(Leftover::One(left));
                    }
                }
            }
        }
        Ok((found, true))
    }

    /// The most moves that [`Self::moves_worth`] looks at.
    pub(super) fn effort(&self, heap: &UBig) -> u64 {
        if matches!(self, Self::Nim) { 1 } else { self.move_count(heap) }
    }

    pub(super) fn has_proofs(&self, misere: bool) -> bool {
        !(misere && matches!(self, Self::Octal(_)))
    }

    /// How the outcomes or Grundy values of single heaps repeat.
    /// `budget` is the number of heaps to search, in place of the usual effort.
    pub fn repeat(
        &self,
        measure: Measure,
        misere: bool,
        budget: Option<u64>,
        watch: &Watch,
    ) -> Result<Repeat> {
        match (self, measure) {
            (Self::Subtraction(rules), _) => rules.repeat(measure, misere, budget, watch),
            // Any heap larger than 1 is won in one move.
            (Self::Nim, Measure::Outcome) => {
                Ok(Repeat::Proved(Cycle { start: 1 + u64::from(misere), period: 1 }))
            }
            (Self::Nim, Measure::Grundy) => Ok(Repeat::Never),
            _ if !self.has_proofs(misere) => {
                bail!("The period of an octal game can be proved only for normal play, not misère.")
            }
            (Self::Octal(rules), _) => rules.repeat(measure, budget, watch),
        }
    }

    pub(super) fn move_in_words(&self) -> Message {
        match self {
            Self::Subtraction(rules) => {
                msg!("A move: take {amounts} from one heap.", amounts = rules.in_words())
            }
            Self::Nim => msg!("A move: take any amount from one heap."),
            Self::Octal(rules) => rules.move_in_words(),
        }
    }
}

impl Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Subtraction(rules) => rules.fmt(f),
            Self::Nim => f.write_str("nim"),
            Self::Octal(rules) => rules.fmt(f),
        }
    }
}
