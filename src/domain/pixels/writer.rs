//! Writing a pixel program that draws a given pattern.

use super::search::{Move, Outcome, Search};
use super::{Grid, cell_in_words};
use crate::common::wording::with_thousands;
use crate::common::{Noun, Random, Result, Watch};
use crate::domain::picture::{Bitmap, Color};

/// The search gives up after trying so many jumps, which takes a few seconds.
const MOST_TRIES: u64 = 4_000_000;
/// A pattern of more cells is beyond both the search and any screen, at 30 pixels a cell.
const MOST_CELLS: usize = 40_000;

/// The cells to draw, row by row.
pub struct Pattern {
    pub(super) columns: usize,
    pub(super) drawn: Vec<bool>,
}

impl Pattern {
    /// Reads rows in which `#` is a drawn cell and `.` or a space is not.
    pub fn parse(rows: &[&str]) -> Result<Self> {
        let columns = rows.first().map_or(0, |row| row.chars().count());
        if columns == 0 {
            return Err(problem!("The pattern has no cells.")
                .hint(msg!("Give rows such as [\"#..\", \".##\"].")));
        }
        if columns.saturating_mul(rows.len()) > MOST_CELLS {
            bail!(
                "A pattern can have at most {count} cell."
                    | "A pattern can have at most {count} cells.",
                count = with_thousands(MOST_CELLS)
            );
        }
        let mut drawn = Vec::new();
        for (number, row) in rows.iter().enumerate() {
            if let Some(sign) = row.chars().find(|sign| !"#. ".contains(*sign)) {
                bail!(
                    "Row {number} has `{sign}` in it. Write `#` for a drawn cell and `.` for any other.",
                    number,
                    sign
                );
            }
            if row.len() != columns {
                bail!(
                    "All rows must be equally long, but row 0 has {cells} and row {number} has {length}.",
                    cells = noun!("{count} cell" | "{count} cells", count = columns),
                    number,
                    length = row.len()
                );
            }
            drawn.extend(row.chars().map(|sign| sign == '#'));
        }
        Ok(Self { columns, drawn })
    }

    fn name_cells(&self, cells: &[usize]) -> Noun {
        Noun::all_of(cells.iter().map(|&cell| cell_in_words(cell, self.columns)))
    }
}

/// The same pattern always gives the same program. It ends in a loop only if no other was found.
pub fn write_program(pattern: &Pattern, cell_size: usize, watch: &Watch) -> Result<Grid> {
    let mut random = Random::new(0);
    let moves = find_moves(pattern, MOST_TRIES, &mut random, watch)?;
    let (columns, rows) = (pattern.columns, pattern.drawn.len() / pattern.columns);
    let cells = Bitmap::painted(columns, rows, watch, |x, y| {
        let cell = y * columns + x;
        disguise(moves[cell], moves.get(cell + 1).copied().flatten(), &mut random)
    })?;
    Ok(Grid { cells, cell_size })
}

/// The move of each drawn cell.
pub(super) fn find_moves(
    pattern: &Pattern,
    tries: u64,
    random: &mut Random,
    watch: &Watch,
) -> Result<Vec<Option<Move>>> {
    if !pattern.drawn[0] {
        return Err(problem!("Every pixel program starts on cell 0, at the top left, but this pattern does not draw it.")
            .hint(msg!("Begin the first row with `#`.")));
    }
    let mut search = Search::new(pattern, false);
    let unreachable = search.unreachable_cells();
    if !unreachable.is_empty() {
        return Err(problem!(
            "No program can draw this pattern: {cells} cannot be reached from cell 0.",
            cells = pattern.name_cells(&unreachable)
        )
        .hint(msg!("A jump goes at most 4 cells along a row, a column or a diagonal, and only 1 from cell 0. Draw more cells as stepping stones.")));
    }
    if let Outcome::Found(moves) = search.run(tries / 2, random, watch)? {
        return Ok(moves);
    }
    let problem = match Search::new(pattern, true).run(tries / 2, random, watch)? {
        Outcome::Found(moves) => return Ok(moves),
        Outcome::Impossible { missed } if missed.is_empty() => problem!(
            "No program can draw this pattern: every cell can be reached, but the last one cannot end the run."
        ),
        Outcome::Impossible { missed } => problem!(
            "No program can draw this pattern: its best attempt could not reach {cells}.",
            cells = pattern.name_cells(&missed)
        ),
        Outcome::GaveUp { missed } if missed.is_empty() => problem!(
            "The search found no program for this pattern: every cell can be reached, but the last one cannot end the run."
        ),
        Outcome::GaveUp { missed } => problem!(
            "The search found no program for this pattern: its best attempt could not reach {cells}.",
            cells = pattern.name_cells(&missed)
        ),
    };
    Err(problem.hint(msg!(
        "A run visits each cell only once. Solid shapes of up to a few hundred cells work best."
    )))
}

/// A random colour that holds a cell's direction and the next cell's distance in its lowest bits.
/// Sixteen hues with sixteen endings make 256 colours, so the program survives being a GIF.
fn disguise(own: Option<Move>, following: Option<Move>, random: &mut Random) -> Color {
    let distance = following.map_or(1, Move::distance);
    let bits = match own {
        Some(own) => own.direction().bits(),
        None if distance == 1 => random.below(6) as u8,
        None => 4 + (distance - 1) % 2 * 2 + random.below(2) as u8,
    };
    let hue = Color::from_hsl(random.below(16) as f64 * 22.5, 0.6, 0.62);
    let red = (hue.red & !1) | (bits >> 2);
    let green = (hue.green & !3) | ((distance - 1) & 2) | ((bits >> 1) & 1);
    Color::opaque([red, green, (hue.blue & !1) | (bits & 1)])
}
