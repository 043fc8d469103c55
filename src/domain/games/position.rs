//! The positions of every kind of game.

use std::fmt::{self, Display};
use std::hash::Hash;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::Garden;
use crate::common::wording::shortened;

/// A value that the games can only compare and name: a node, or a position of the user's own game.
pub trait Foreign: Clone + Eq + Hash {
    /// The value as the user would type it.
    fn written(&self) -> String;
}

/// The row and the column, counted from the top left.
pub type Square = [UBig; 2];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Position<V> {
    Heap(UBig),
    Heaps(Vec<UBig>),
    Square(Square),
    Garden(Garden),
    Foreign(V),
    /// A position of a sum of two games.
    Pair(Box<[Position<V>; 2]>),
}

impl<V: Foreign> Position<V> {
    pub fn heap(size: u64) -> Self {
        Self::Heap(size.into())
    }

    pub fn square(row: u64, column: u64) -> Self {
        Self::Square([row.into(), column.into()])
    }

    pub fn pair(left: Self, right: Self) -> Self {
        Self::Pair(Box::new([left, right]))
    }

    /// The heaps or the coordinates; none for the other kinds.
    pub(super) fn numbers(&self) -> &[UBig] {
        match self {
            Self::Heap(heap) => std::slice::from_ref(heap),
            Self::Heaps(heaps) => heaps,
            Self::Square(square) => square,
            Self::Garden(_) | Self::Foreign(_) | Self::Pair(_) => &[],
        }
    }

    /// A position that plays the same, chosen so that a search meets fewer different ones.
    pub(super) fn simplified(self) -> Self {
        match self {
            Self::Heaps(mut heaps) => {
                heaps.retain(|heap| !heap.is_zero());
                heaps.sort_unstable();
                if heaps.len() > 1 {
                    Self::Heaps(heaps)
                } else {
                    Self::Heap(heaps.pop().unwrap_or_default())
                }
            }
            Self::Garden(garden) => Self::Garden(garden.sorted()),
            Self::Pair(pair) => Self::Pair(Box::new(pair.map(Self::simplified))),
            Self::Heap(_) | Self::Square(_) | Self::Foreign(_) => self,
        }
    }

    /// About how much memory a copy takes.
    pub(super) fn bytes(&self) -> usize {
        let digits: usize = self.numbers().iter().map(|number| number.bit_len() / 8).sum();
        let parts = match self {
            Self::Heaps(heaps) => size_of_val(heaps.as_slice()),
            Self::Garden(garden) => size_of_val(garden.depths()),
            Self::Pair(pair) => pair.iter().map(Self::bytes).sum(),
            Self::Heap(_) | Self::Square(_) | Self::Foreign(_) => 0,
        };
        size_of::<Self>() + digits + parts
    }

    /// The position, cut to fit in a sentence.
    pub(super) fn brief(&self) -> String {
        const MOST_CHARACTERS: usize = 80;
        shortened(&self.to_string(), MOST_CHARACTERS)
    }
}

impl<V: Foreign> Display for Position<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heap(heap) => heap.fmt(f),
            Self::Heaps(heaps) => write!(f, "[{}]", with_commas(heaps)),
            Self::Square([row, column]) => write!(f, "[{row}, {column}]"),
            Self::Garden(garden) => garden.fmt(f),
            Self::Foreign(value) => f.write_str(&value.written()),
            Self::Pair(pair) => write!(f, "[{}, {}]", pair[0], pair[1]),
        }
    }
}

pub(super) fn with_commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The number, or the largest `u64` if it is larger still.
pub(super) fn clamped(number: &UBig) -> u64 {
    u64::try_from(number).unwrap_or(u64::MAX)
}

/// The sum in binary without carrying: the Grundy value of games played side by side.
pub(super) fn xor<'a>(values: impl IntoIterator<Item = &'a UBig>) -> UBig {
    values.into_iter().fold(UBig::ZERO, |total, value| total ^ value)
}
