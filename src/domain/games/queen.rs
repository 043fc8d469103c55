//! The queen's game, which is Wythoff's game.
//!
//! Her losing squares are `[⌊kφ⌋, ⌊kφ⌋ + k]` and their mirror images, with φ the golden ratio.

use std::cell::RefCell;

use dashu_base::SquareRoot;
use dashu_int::UBig;

use super::Square;
use super::position::clamped;
use super::search::too_many_positions;
use crate::common::{Result, Watch};

/// The squares in a table of Grundy values: 100 MB, and a few seconds.
const MOST_SQUARES: u64 = 25_000_000;

/// ⌊nφ⌋ in whole numbers, since decimals get it wrong from about 10^8.
fn times_golden_ratio(n: &UBig) -> UBig {
    (n + (n.sqr() * 5u8).sqrt()) >> 1
}

/// The column of the one losing square in `row`, and the other way round.
pub fn partner(row: &UBig) -> UBig {
    let next = row + 1u8;
    let k = times_golden_ratio(&next) - next;
    if times_golden_ratio(&k) == *row { row + k } else { k }
}

pub fn winning_moves([row, column]: &Square) -> Vec<Square> {
    let (near, far) = (row.min(column), row.max(column));
    let on_diagonal = times_golden_ratio(&(far - near));
    let (above, to_the_left) = (partner(column), partner(row));
    let mut moves = Vec::new();
    if above < *row {
        moves.push([above, column.clone()]);
    }
    if to_the_left < *column {
        moves.push([row.clone(), to_the_left]);
    }
    if on_diagonal < *near {
        let distance = near - on_diagonal;
        moves.push([row - &distance, column - &distance]);
    }
    moves
}

/// The Grundy values of a corner of the board, as no formula for them is known.
/// The board is symmetric, so the rows are along the shorter side.
#[derive(Default)]
pub struct QueenTable(RefCell<Vec<Vec<u32>>>);

impl QueenTable {
    pub fn grundy(&self, [row, column]: &Square, watch: &Watch) -> Result<u32> {
        let (near, far) = (clamped(row.min(column)), clamped(row.max(column)));
        if near.saturating_add(1).saturating_mul(far.saturating_add(1)) > MOST_SQUARES {
            return Err(too_many_positions());
        }
        let (near, far) = (near as usize, far as usize);
        let mut rows = self.0.borrow_mut();
        if rows.get(near).is_none_or(|row| row.len() <= far) {
            *rows = fill(near + 1, far + 1, watch)?;
        }
        Ok(rows[near][far])
    }
}

/// The values met along one line of the board.
#[derive(Clone, Default)]
struct Seen {
    words: Vec<u64>,
    /// The words before this one have no gap.
    full: usize,
}

impl Seen {
    fn word(&self, at: usize) -> u64 {
        self.words.get(at).copied().unwrap_or(0)
    }

    fn insert(&mut self, value: usize) {
        if self.words.len() <= value / 64 {
            self.words.resize(value / 64 + 1, 0);
        }
        self.words[value / 64] |= 1 << (value % 64);
        while self.word(self.full) == u64::MAX {
            self.full += 1;
        }
    }

    fn clear(&mut self) {
        self.words.clear();
        self.full = 0;
    }
}

fn fill(height: usize, width: usize, watch: &Watch) -> Result<Vec<Vec<u32>>> {
    watch.reserve(noun!("the queen's table"), (height * width) as u64, size_of::<u32>() + 1)?;
    let mut values: Vec<Vec<u32>> = (0..height).map(|_| Vec::with_capacity(width)).collect();
    let mut in_row = vec![Seen::default(); height];
    let mut in_diagonal = vec![Seen::default(); height];
    let mut in_column = Seen::default();
    for column in 0..width {
        watch.progress(msg!("Solving columns"), column as u64, Some(width as u64))?;
        // Each diagonal goes one row down, and the one that leaves the table starts afresh.
        in_diagonal.rotate_right(1);
        in_diagonal[0].clear();
        in_column.clear();
        for row in 0..height {
            let lines = [&mut in_row[row], &mut in_diagonal[row], &mut in_column];
            let taken = |at| lines.iter().fold(0, |taken, line| taken | line.word(at));
            let mut at = lines.iter().fold(0, |full, line| line.full.max(full));
            while taken(at) == u64::MAX {
                at += 1;
            }
            let value = at * 64 + taken(at).trailing_ones() as usize;
            lines.into_iter().for_each(|line| line.insert(value));
            values[row].push(value as u32);
        }
    }
    Ok(values)
}
