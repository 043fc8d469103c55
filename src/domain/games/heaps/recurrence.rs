//! The values of a subtraction game, heap after heap, remembering only a window of the latest.

use std::rc::Rc;

use super::Measure;

/// A sequence in which the latest few values decide all later ones.
pub trait Recurrence: Clone {
    fn next(&mut self) -> u32;

    /// True only if both will give the same values from now on.
    fn same_window(&self, other: &Self) -> bool;

    /// The time that one value takes, with the quickest kind as 1.
    fn cost(&self) -> u64;
}

/// The outcomes of normal play, when the whole window fits in two machine words.
#[derive(Clone)]
pub struct Narrow {
    /// Bit `i` is set if the heap `i + 1` below the next one is lost.
    lost: u128,
    /// Bit `i` is set if `i + 1` may be taken.
    moves: u128,
}

impl Narrow {
    pub const WIDEST: u32 = u128::BITS;

    pub fn new(amounts: &[u32]) -> Self {
        Self { lost: 0, moves: amounts.iter().fold(0, |moves, amount| moves | 1 << (amount - 1)) }
    }
}

impl Recurrence for Narrow {
    #[inline]
    fn next(&mut self) -> u32 {
        let wins = self.lost & self.moves != 0;
        self.lost = self.lost << 1 | u128::from(!wins);
        wins.into()
    }

    #[inline]
    fn same_window(&self, other: &Self) -> bool {
        self.lost == other.lost
    }

    fn cost(&self) -> u64 {
        1
    }
}

/// Outcomes or Grundy values, for any window and either ending.
///
/// From one heap to the next, a run of amounts such as `1..1000` gains one move and loses one, so
/// a count of the moves' values is kept up to date at a cost that ignores the runs' lengths.
#[derive(Clone)]
pub struct Wide {
    /// The first and last amount of each run of consecutive ones.
    runs: Rc<[[u32; 2]]>,
    window: usize,
    /// The value of heap `n` is at `n` modulo the length, which is a power of two.
    ring: Vec<u32>,
    heap: usize,
    /// For each value, the number of moves that lead to it. The last is for heaps below zero.
    moves_to: Vec<u32>,
    /// Every smaller value is that of some move.
    mex: u32,
    largest_value: u32,
    value_of_an_end: u32,
    /// A rolling hash of the window, which spares nearly every comparison of two.
    hash: u64,
    oldest_weight: u64,
}

const HASH_BASE: u64 = 0x9e37_79b9_7f4a_7c15;

impl Wide {
    /// `amounts` are in rising order.
    pub fn new(amounts: &[u32], measure: Measure, misere: bool) -> Self {
        let window = amounts.last().copied().unwrap_or(0);
        let count = amounts.len() as u32;
        let below_zero = count + 2;
        let mut moves_to = vec![0; below_zero as usize];
        moves_to.push(count);
        Self {
            runs: runs(amounts).collect(),
            window: window as usize,
            ring: vec![below_zero; (window as usize + 1).next_power_of_two()],
            heap: 0,
            moves_to,
            mex: 0,
            largest_value: if measure == Measure::Outcome { 1 } else { count },
            value_of_an_end: misere.into(),
            hash: 0,
            oldest_weight: HASH_BASE.wrapping_pow(window),
        }
    }

    /// The value of the heap `distance` below the next one.
    #[inline]
    fn back(&self, distance: usize) -> u32 {
        self.ring[self.heap.wrapping_sub(distance) & (self.ring.len() - 1)]
    }
}

impl Recurrence for Wide {
    #[inline]
    fn next(&mut self) -> u32 {
        let below_zero = self.moves_to.len() as u32 - 1;
        let is_an_end = self.back(self.runs[0][0] as usize) == below_zero;
        let value = if is_an_end { self.value_of_an_end } else { self.mex.min(self.largest_value) };

        // Heaps below zero count as 0, to match the hash that the first window starts with.
        let term = |value: u32| u64::from(below_zero - value);
        let oldest = term(self.back(self.window)).wrapping_mul(self.oldest_weight);
        self.hash =
            self.hash.wrapping_mul(HASH_BASE).wrapping_add(term(value)).wrapping_sub(oldest);
        let slot = self.heap & (self.ring.len() - 1);
        self.ring[slot] = value;
        self.heap = self.heap.wrapping_add(1);

        for &[first, last] in self.runs.iter() {
            let (gained, lost) = (self.back(first as usize), self.back(last as usize + 1));
            self.moves_to[gained as usize] += 1;
            self.moves_to[lost as usize] -= 1;
            self.mex = self.mex.min(lost);
        }
        while self.moves_to[self.mex as usize] > 0 {
            self.mex += 1;
        }
        value
    }

    #[inline]
    fn same_window(&self, other: &Self) -> bool {
        self.hash == other.hash && (1..=self.window).all(|at| self.back(at) == other.back(at))
    }

    fn cost(&self) -> u64 {
        2 * self.runs.len() as u64 + 10
    }
}

/// The first and last of each run of consecutive amounts.
pub fn runs(amounts: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    amounts.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]])
}
