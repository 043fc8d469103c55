//! Pixel programs: images whose cells say, in their lowest bits, where to jump next.

mod grid;
mod run;
mod search;
#[cfg(test)]
mod tests;
mod trace;
mod writer;

pub use grid::{CellSize, Grid, USUAL_CELL};
pub use run::{Ending, Jump, Run};
pub use writer::{Pattern, write_program};

use super::picture::Color;
use crate::common::Noun;

/// The longest jump, in cells.
const FARTHEST_JUMP: u8 = 4;

/// One of eight directions, as the lowest bits of red, green and blue give it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    /// The name, the rows down and the columns to the right, by bits.
    const TABLE: [(&str, i8, i8); 8] = [
        ("right", 0, 1),
        ("left", 0, -1),
        ("up", -1, 0),
        ("down", 1, 0),
        ("up-right", -1, 1),
        ("down-left", 1, -1),
        ("down-right", 1, 1),
        ("up-left", -1, -1),
    ];

    fn of(color: Color) -> Self {
        Self((color.red % 2) * 4 + (color.green % 2) * 2 + color.blue % 2)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn name(self) -> &'static str {
        Self::TABLE[usize::from(self.0)].0
    }

    /// How much one step this way adds to a cell's number.
    fn offset(self, columns: usize) -> i64 {
        let (_, down, right) = Self::TABLE[usize::from(self.0)];
        i64::from(down) * columns as i64 + i64::from(right)
    }
}

/// How far a cell jumps if the cell numbered one lower has this colour.
fn distance_after(color: Color) -> u8 {
    if color.red % 2 == 1 { color.green % FARTHEST_JUMP + 1 } else { 1 }
}

fn cell_in_words(cell: usize, columns: usize) -> Noun {
    noun!(
        "cell {cell} (row {row}, column {column})",
        cell,
        row = cell / columns,
        column = cell % columns
    )
}
