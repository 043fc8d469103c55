//! The race: one piece goes round a board until a turn ends exactly on the last cell.

mod expected;
mod simulation;

#[cfg(test)]
mod tests;

use dashu_int::IBig;

use crate::common::wording::{counted, with_thousands};
use crate::common::{Result, Watch};

pub use simulation::{Sample, simulate};

pub const FEWEST_CELLS: u64 = 3;
pub const FEWEST_FACES: u64 = 4;

/// The most cells, faces or games. A cell and a throw then add up within 64 bits.
pub const LARGEST: u64 = 1_000_000_000_000_000_000;

#[derive(Debug, Clone, Copy)]
pub struct Race {
    cells: u64,
    faces: u64,
}

impl Race {
    pub fn new(cells: &IBig, faces: &IBig) -> Result<Self> {
        Ok(Self {
            cells: in_range(cells, FEWEST_CELLS, "The board must have", "cell")
                .map_err(|p| p.about("n"))?,
            faces: in_range(faces, FEWEST_FACES, "The die must have", "face")
                .map_err(|p| p.about("k"))?,
        })
    }

    pub fn cells(self) -> u64 {
        self.cells
    }

    pub fn faces(self) -> u64 {
        self.faces
    }

    /// Turns `turn` into the next one, with throws from 1 to the number of faces.
    pub fn take_turn(self, turn: &mut Turn, mut throw: impl FnMut() -> Result<u64>) -> Result<()> {
        turn.number += 1;
        turn.throws.clear();
        while turn.throws.last().is_none_or(|&last| last == self.faces) {
            let face = throw()?;
            turn.throws.push(face);
            turn.cell = (turn.cell + face) % self.cells;
        }
        Ok(())
    }

    pub fn is_won(self, turn: &Turn) -> bool {
        turn.cell == self.cells - 1
    }

    /// The board as one line: `. . * . .`
    pub fn board(self, piece: u64, watch: &Watch) -> Result<String> {
        watch.reserve(noun!("this board"), self.cells, 2 * ". ".len())?;
        Ok(". ".repeat(piece as usize) + "*" + &" .".repeat((self.cells - 1 - piece) as usize))
    }
}

/// The latest turn. The default stands for the start of the game.
#[derive(Default)]
pub struct Turn {
    pub number: u64,
    pub throws: Vec<u64>,
    /// Where the piece stands afterwards.
    pub cell: u64,
}

impl std::fmt::Display for Turn {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let throws: Vec<String> = self.throws.iter().map(u64::to_string).collect();
        write!(f, "Turn {}: rolled {}, now on {}", self.number, throws.join(", "), self.cell)
    }
}

/// Checks the number of games to simulate.
pub fn games(count: &IBig) -> Result<u64> {
    in_range(count, 1, "An average needs", "game").map_err(|problem| problem.about("games"))
}

fn in_range(count: &IBig, least: u64, rule: &str, noun: &str) -> Result<u64> {
    match u64::try_from(count) {
        Ok(count) if (least..=LARGEST).contains(&count) => Ok(count),
        _ if *count < least.into() => Err(problem!(
            "{rule} at least {count2}, not {count}.",
            rule,
            count2 = counted(least, noun),
            count
        )),
        _ => Err(problem!(
            "That is too many {noun}s: the most is {largest}.",
            noun,
            largest = with_thousands(LARGEST)
        )),
    }
}
