//! Subtraction games: a move takes one of a few fixed amounts from a heap.

use std::cell::{RefCell, RefMut};
use std::fmt::{self, Display};

use dashu_int::UBig;

use super::recurrence::{Narrow, Wide, runs};
use super::sequence::{HeapValues, Sequence};
use super::{Measure, Repeat};
use crate::common::wording::{shortened, with_thousands};
use crate::common::{Noun, Result, Watch};
use crate::domain::games::position::{clamped, with_commas};

/// A search holds a few windows of this many values, which keeps it to tens of megabytes.
pub const LARGEST_AMOUNT: u32 = 1_000_000;

type Lazy = RefCell<Option<Box<dyn HeapValues>>>;

pub struct Subtraction {
    /// In rising order, each once, and never empty.
    amounts: Vec<u32>,
    /// By measure, and then by ending.
    sequences: [[Lazy; 2]; 2],
}

impl Subtraction {
    pub fn new(amounts: impl IntoIterator<Item = Result<UBig>>) -> Result<Self> {
        let checked = |amount: Result<UBig>| match clamped(&amount?) {
            0 => bail!("A move must take at least 1. Taking 0 could go on for ever."),
            amount if amount <= LARGEST_AMOUNT.into() => Ok(amount as u32),
            _ => bail!("A move can take at most {most}.", most = with_thousands(LARGEST_AMOUNT)),
        };
        let mut amounts: Vec<u32> = amounts.into_iter().map(checked).collect::<Result<_>>()?;
        if amounts.is_empty() {
            return Err(problem!("A subtraction game needs at least one amount to take.")
                .hint(msg!("For example: subtraction {{1, 3, 4}}.")));
        }
        amounts.sort_unstable();
        amounts.dedup();
        Ok(Self { amounts, sequences: Default::default() })
    }

    pub fn largest(&self) -> u32 {
        self.amounts[self.amounts.len() - 1]
    }

    pub(super) fn amounts_within(&self, heap: &UBig) -> &[u32] {
        let heap = clamped(heap);
        &self.amounts[..self.amounts.partition_point(|&amount| u64::from(amount) <= heap)]
    }

    pub fn value(&self, measure: Measure, misere: bool, heap: &UBig, watch: &Watch) -> Result<u32> {
        self.sequence(measure, misere).value(heap, watch)
    }

    pub(super) fn repeat(
        &self,
        measure: Measure,
        misere: bool,
        budget: Option<u64>,
        watch: &Watch,
    ) -> Result<Repeat> {
        self.sequence(measure, misere).repeat(budget, watch)
    }

    fn sequence(&self, measure: Measure, misere: bool) -> RefMut<'_, Box<dyn HeapValues>> {
        let (amounts, window) = (self.amounts.as_slice(), self.largest());
        let wide = || Wide::new(amounts, measure, misere);
        let start = || -> Box<dyn HeapValues> {
            match measure {
                Measure::Outcome if !misere && window <= Narrow::WIDEST => {
                    Box::new(Sequence::new(Narrow::new(amounts), window, 1))
                }
                Measure::Outcome => Box::new(Sequence::new(wide(), window, 1)),
                Measure::Grundy => Box::new(Sequence::new(wide(), window, amounts.len() as u32)),
            }
        };
        let slot = self.sequences[measure as usize][usize::from(misere)].borrow_mut();
        RefMut::map(slot, |slot| slot.get_or_insert_with(start))
    }

    /// "1, 3 or 4", or "1 to 10".
    pub(super) fn in_words(&self) -> Noun {
        let words = runs(&self.amounts).flat_map(|[first, last]| match last - first {
            0..=2 => (first..=last).map(Noun::verbatim).collect(),
            _ => vec![noun!("{first} to {last}", first, last)],
        });
        Noun::any_of(words)
    }
}

impl PartialEq for Subtraction {
    fn eq(&self, other: &Self) -> bool {
        self.amounts == other.amounts
    }
}

impl Display for Subtraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CHARACTERS: usize = 100;
        match runs(&self.amounts).next() {
            Some([first, last]) if last == self.largest() && last - first > 2 => {
                write!(f, "subtraction({first}..{last})")
            }
            _ => {
                let amounts = with_commas(self.amounts.iter().take(MOST_CHARACTERS));
                write!(f, "subtraction({{{}}})", shortened(&amounts, MOST_CHARACTERS))
            }
        }
    }
}
