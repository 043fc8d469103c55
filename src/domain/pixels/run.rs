//! Running a pixel program.

use super::{Direction, Grid, cell_in_words, distance_after};
use crate::common::{Message, Noun, Result, Watch};
use crate::domain::picture::{Bitmap, Color};

const VISITED: Color = Color::hex(0xffff00);
const UNVISITED: Color = Color::hex(0x0000ff);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    BeforeStart,
    AfterEnd,
    Loop,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::BeforeStart => "before start",
            Self::AfterEnd => "after end",
            Self::Loop => "loop",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Jump {
    pub cell: usize,
    pub direction: Direction,
    pub distance: u8,
    /// The number that the jump leads to, which may be outside the grid.
    pub next: i64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub program: Grid,
    /// One for each visited cell, in order.
    pub jumps: Vec<Jump>,
    pub ending: Ending,
    pub output: Grid,
}

impl Run {
    pub fn of(program: Grid, watch: &Watch) -> Result<Self> {
        let (rows, columns) = (program.rows(), program.columns());
        let mut cells = Bitmap::new(columns, rows, UNVISITED, watch)?;
        let mut jumps = Vec::new();
        let mut next = 0;
        let ending = loop {
            watch.check()?;
            if next < 0 {
                break Ending::BeforeStart;
            }
            if next >= (rows * columns) as i64 {
                break Ending::AfterEnd;
            }
            let cell = next as usize;
            if cells.get(cell % columns, cell / columns) == VISITED {
                break Ending::Loop;
            }
            cells.set(cell % columns, cell / columns, VISITED);
            let direction = Direction::of(program.color(cell));
            let distance =
                cell.checked_sub(1).map_or(1, |lower| distance_after(program.color(lower)));
            next += i64::from(distance) * direction.offset(columns);
            jumps.push(Jump { cell, direction, distance, next });
        };
        let output = Grid { cells, cell_size: program.cell_size };
        Ok(Self { program, jumps, ending, output })
    }

    /// The output with `#` for a visited cell and `.` for any other, as `pixel_program` takes it.
    pub fn output_rows(&self) -> impl Iterator<Item = String> {
        let cells = &self.output.cells;
        let sign = |x, y| if cells.get(x, y) == VISITED { '#' } else { '.' };
        (0..cells.height()).map(move |y| (0..cells.width()).map(|x| sign(x, y)).collect())
    }

    pub fn summary(&self) -> Message {
        let cells = noun!("{count} cell" | "{count} cells", count = self.jumps.len());
        let rows = noun!("{count} row" | "{count} rows", count = self.program.rows());
        let columns = noun!("{count} column" | "{count} columns", count = self.program.columns());
        let size = Noun::all_of([rows, columns]);
        match self.ending {
            Ending::BeforeStart => msg!(
                "The program visited {cells} in {size}, and jumped out before the start.",
                cells,
                size
            ),
            Ending::AfterEnd => msg!(
                "The program visited {cells} in {size}, and jumped out after the end.",
                cells,
                size
            ),
            Ending::Loop => {
                msg!("The program visited {cells} in {size}, and ran into a loop.", cells, size)
            }
        }
    }

    /// What the user should know about a run that would never have ended.
    pub fn loop_note(&self) -> Option<Message> {
        let last = self.jumps.last().filter(|_| self.ending == Ending::Loop)?;
        let cell = cell_in_words(last.next as usize, self.program.columns());
        Some(msg!(
            "The program came back to {cell} and would loop for ever, so it was stopped there.",
            cell
        ))
    }
}
