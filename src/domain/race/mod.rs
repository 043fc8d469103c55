//! The race: one piece goes round a board until a turn ends exactly on the last cell.

mod expected;
mod simulation;

#[cfg(test)]
mod tests;

use dashu_int::IBig;

use crate::common::wording::with_thousands;
use crate::common::{Message, Noun, Problem, Result, Watch};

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
        let few_cells = |least: u64| {
            msg!(
                "The board must have at least {least} cell, not {given}."
                    | "The board must have at least {least} cells, not {given}.",
                least,
                given = cells
            )
        };
        let few_faces = |least: u64| {
            msg!(
                "The die must have at least {least} face, not {given}."
                    | "The die must have at least {least} faces, not {given}.",
                least,
                given = faces
            )
        };
        let many_cells = |most: Noun| msg!("That is too many cells: the most is {most}.", most);
        let many_faces = |most: Noun| msg!("That is too many faces: the most is {most}.", most);
        Ok(Self {
            cells: in_range(cells, FEWEST_CELLS, few_cells, many_cells)
                .map_err(|p| p.about("n"))?,
            faces: in_range(faces, FEWEST_FACES, few_faces, many_faces)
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

impl Turn {
    pub fn in_words(&self) -> Message {
        let Self { number, throws, cell } = self;
        let throws = Vec::from_iter(throws.iter().map(u64::to_string)).join(", ");
        msg!("Turn {number}: rolled {throws}, now on {cell}", number, throws, cell)
    }
}

/// Checks the number of games to simulate.
pub fn games(count: &IBig) -> Result<u64> {
    let few = |least: u64| {
        msg!(
            "An average needs at least {least} game, not {given}."
                | "An average needs at least {least} games, not {given}.",
            least,
            given = count
        )
    };
    let many = |most: Noun| msg!("That is too many games: the most is {most}.", most);
    in_range(count, 1, few, many).map_err(|problem| problem.about("games"))
}

fn in_range(
    count: &IBig,
    least: u64,
    too_few: impl Fn(u64) -> Message,
    too_many: fn(Noun) -> Message,
) -> Result<u64> {
    match u64::try_from(count) {
        Ok(count) if (least..=LARGEST).contains(&count) => Ok(count),
        _ if *count < least.into() => Err(Problem::new(too_few(least))),
        _ => Err(Problem::new(too_many(with_thousands(LARGEST)))),
    }
}
