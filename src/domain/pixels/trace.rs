//! A picture of a run, with its jumps as arrows.

use super::{Ending, Run};
use crate::common::{Result, Watch};
use crate::domain::picture::{Color, Framing, Pen, Picture, Point, Style, TextStyle};

const CELL: f64 = 52.0;
const BADGE_RADIUS: f64 = 11.0;
/// Arrows bend, so that those along one line, or there and back, stay apart.
const BEND: f64 = 44.0;
const BYTES_PER_JUMP: usize = 1000;
const UNVISITED: Color = Color::hex(0xdde6f7);
const VISITED: Color = Color::hex(0xffe680);
const START: Color = Color::PALETTE[2];
const END: Color = Color::PALETTE[1];

impl Run {
    /// The visited cells, numbered in the order of the run: the first green and the last red.
    pub fn trace(&self, watch: &Watch) -> Result<Picture> {
        watch.reserve(noun!("this trace"), self.jumps.len() as u64, BYTES_PER_JUMP)?;
        let mut picture = Picture::new(Framing::TrueSize);
        picture.title = Some(self.summary().for_output());
        self.draw_board(&mut picture);
        let last = self.jumps.len() - 1;
        for (step, jump) in self.jumps.iter().enumerate() {
            watch.check()?;
            let from = self.centre(jump.cell);
            let to = match self.ending {
                Ending::BeforeStart if step == last => Point::new(from.x, CELL * 0.75),
                Ending::AfterEnd if step == last => {
                    Point::new(from.x, -CELL * (self.program.rows() as f64 + 0.75))
                }
                _ => self.centre(jump.next as usize),
            };
            if from != to {
                let gap =
                    (to - from).rotated(-BEND / 2.0) * ((BADGE_RADIUS + 1.5) / from.distance(to));
                let color = if step == last { END } else { Color::hex(0x2f4b7c) };
                picture.arrow(from + gap, to - gap.rotated(BEND), BEND, Pen::new(color, 1.3));
            }
        }
        for (step, jump) in self.jumps.iter().enumerate() {
            let (paper, ink) = match step {
                _ if step == last => (END, Color::WHITE),
                0 => (START, Color::WHITE),
                _ => (Color::WHITE, Color::INK),
            };
            let size = if step < 99 { 12.0 } else { 9.0 };
            picture.dot(self.centre(jump.cell), 2.0 * BADGE_RADIUS, paper);
            picture.text(
                self.centre(jump.cell),
                &(step + 1).to_string(),
                TextStyle::new(size).colored(ink),
            );
        }
        Ok(picture)
    }

    fn draw_board(&self, picture: &mut Picture) {
        let (rows, columns) = (self.program.rows(), self.program.columns());
        let (right, bottom) = (columns as f64 * CELL, rows as f64 * -CELL);
        picture.rectangle((0.0, 0.0), (right, bottom), Style::filled(UNVISITED));
        let half = Point::new(CELL, CELL) * 0.5;
        for jump in &self.jumps {
            let centre = self.centre(jump.cell);
            picture.rectangle(centre - half, centre + half, Style::filled(VISITED));
        }
        let pen = Pen::new(Color::WHITE, 2.0);
        for y in (1..rows).map(|row| row as f64 * -CELL) {
            picture.line((0.0, y), (right, y), pen);
        }
        for x in (1..columns).map(|column| column as f64 * CELL) {
            picture.line((x, 0.0), (x, bottom), pen);
        }
    }

    fn centre(&self, cell: usize) -> Point {
        let columns = self.program.columns();
        Point::new((cell % columns) as f64 + 0.5, -((cell / columns) as f64 + 0.5)) * CELL
    }
}
