//! A board with its losing squares.

use dashu_int::UBig;

use super::{FAINT_PEN, LOST, Remark, START_PEN, Sketch, WINNING_PEN, WON};
use super::{is_short, label_style, number_label};
use crate::common::Result;
use crate::domain::games::position::clamped;
use crate::domain::games::{Foreign, Position, Square};
use crate::domain::picture::{Anchor, Point, Style};

/// With more rows or columns a square is under four pixels, so only the piece's corner is shown.
const LONGEST_SIDE: u64 = 256;
const CORNER_SIDE: u64 = 20;
const SHORTEST_SIDE: u64 = 8;

/// How far beyond the piece the board goes, to show moves such as the knight's.
const MOST_BEYOND: u64 = 8;

const BOARD_WIDTH: f64 = 1024.0;
const LARGEST_SQUARE: f64 = 36.0;
const SMALLEST_WITH_DIGIT: f64 = 15.0;

/// The room for the numbers of the rows and columns.
const MARGIN: Point = Point::new(36.0, -20.0);

/// The rows or the columns that are shown.
struct Span {
    first: UBig,
    count: u64,
}

struct Grid {
    spans: [Span; 2],
    side: f64,
}

impl Grid {
    fn at(&self, row: f64, column: f64) -> Point {
        MARGIN + Point::new(column * self.side, -row * self.side)
    }

    fn centre(&self, row: u64, column: u64) -> Point {
        self.at(row as f64 + 0.5, column as f64 + 0.5)
    }

    fn centre_of(&self, square: &[UBig]) -> Option<Point> {
        let offset = |axis: usize| {
            let Span { first, count } = &self.spans[axis];
            (square[axis] >= *first)
                .then(|| clamped(&(&square[axis] - first)))
                .filter(|n| n < count)
        };
        Some(self.centre(offset(0)?, offset(1)?))
    }
}

impl<V: Foreign> Sketch<'_, '_, V> {
    pub(super) fn board(&mut self, piece: &Square) -> Result<Remark> {
        let is_whole = piece.iter().all(|at| clamped(at) < LONGEST_SIDE);
        let spans = [0, 1].map(|axis| {
            let at = &piece[axis];
            let before = if is_whole { clamped(at) } else { clamped(at).min(CORNER_SIDE - 1) };
            let reached = self.winning.iter().map(|position| &position.numbers()[axis]);
            let beyond = clamped(&(reached.fold(at, Ord::max) - at)).min(MOST_BEYOND);
            Span { first: at - before, count: (before + 1 + beyond).max(SHORTEST_SIDE) }
        });
        let longest = spans[0].count.max(spans[1].count) as f64;
        let grid = Grid { spans, side: (BOARD_WIDTH / longest).round().min(LARGEST_SQUARE) };
        self.squares(&grid)?;
        self.coordinates(&grid, piece);
        self.piece_and_moves(&grid, piece);
        Ok(match (is_whole, piece.iter().all(is_short)) {
            (true, _) => None,
            (false, true) => Some(msg!("Only the squares near the piece are shown.")),
            (false, false) => Some(msg!("Far rows and columns are counted from the piece.")),
        })
    }

    fn squares(&mut self, grid: &Grid) -> Result<()> {
        let [rows, columns] = &grid.spans;
        let (height, width) = (rows.count as f64, columns.count as f64);
        self.picture.rectangle(grid.at(0.0, 0.0), grid.at(height, width), Style::filled(WON));
        let has_digits = grid.side >= SMALLEST_WITH_DIGIT;
        for (row, column) in (0..rows.count).flat_map(|r| (0..columns.count).map(move |c| (r, c))) {
            let wins =
                self.wins(&Position::Square([&rows.first + row, &columns.first + column]))?;
            if !wins {
                self.square(grid.centre(row, column), grid.side, Style::filled(LOST));
            }
            if has_digits {
                self.digit(grid.centre(row, column), grid.side, wins);
            }
        }
        let every = if has_digits { 1 } else { 10 };
        for row in (0..rows.count).step_by(every).chain([rows.count]) {
            self.picture.line(grid.at(row as f64, 0.0), grid.at(row as f64, width), FAINT_PEN);
        }
        for column in (0..columns.count).step_by(every).chain([columns.count]) {
            let column = column as f64;
            self.picture.line(grid.at(0.0, column), grid.at(height, column), FAINT_PEN);
        }
        Ok(())
    }

    fn coordinates(&mut self, grid: &Grid, piece: &Square) {
        let every = if grid.side >= SMALLEST_WITH_DIGIT { 1 } else { 10 };
        for (axis, span) in grid.spans.iter().enumerate() {
            for offset in (0..span.count).step_by(every) {
                let label = number_label(&(&span.first + offset), &piece[axis]);
                let along = offset as f64 + 0.5;
                if axis == 0 {
                    let at = grid.at(along, 0.0) - Point::new(5.0, 0.0);
                    self.picture.text(at, &label, label_style().anchored(Anchor::End));
                } else {
                    self.picture.text(
                        grid.at(0.0, along) + Point::new(0.0, 10.0),
                        &label,
                        label_style(),
                    );
                }
            }
        }
    }

    fn piece_and_moves(&mut self, grid: &Grid, piece: &Square) {
        let Some(from) = grid.centre_of(piece) else { return };
        let frame = grid.side.max(10.0);
        let targets: Vec<_> =
            self.winning.iter().filter_map(|to| grid.centre_of(to.numbers())).collect();
        for to in targets {
            self.square(to, frame, Style::outlined(WINNING_PEN));
            let clear_of_digits = (to - from) * (frame * 0.3 / from.distance(to));
            self.picture.arrow(from + clear_of_digits, to - clear_of_digits, 0.0, WINNING_PEN);
        }
        self.square(from, frame, Style::outlined(START_PEN));
    }
}
