//! Positions as a strip of tiles, which goes on in the next row.

use dashu_int::UBig;

use super::{Remark, Sketch, WINNING_PEN, is_short, label_style, number_label};
use crate::common::Result;
use crate::domain::games::position::clamped;
use crate::domain::games::{Foreign, Measure, Position, Repeat, Rules};
use crate::domain::picture::{Point, Style};

/// Twenty rows or so: one page.
pub const MOST_TILES: usize = 400;

/// Of a larger heap, this many of the heaps below it are shown.
const TILES_BELOW: u64 = 99;

const SIDE: f64 = 32.0;
const ROW_HEIGHT: f64 = 70.0;
const ROW_WIDTH: f64 = 800.0;
const USUAL_ROW: usize = 20;

impl<V: Foreign> Sketch<'_, '_, V> {
    pub(super) fn heap_strip(&mut self, heap: &UBig) -> Result<Remark> {
        let below = if clamped(heap) < MOST_TILES as u64 { clamped(heap) } else { TILES_BELOW };
        let heaps = (0..=below).rev().map(|distance| heap - distance);
        let tiles: Vec<_> = heaps.map(|n| (number_label(&n, heap), Position::Heap(n))).collect();
        let per_row = self.whole_periods()?.unwrap_or(USUAL_ROW);
        self.tiles(&tiles, per_row, if heap < &1000u32.into() { SIDE } else { SIDE + 6.0 })?;
        Ok((!is_short(heap)).then_some(msg!("The heaps are counted back from the start.")))
    }

    /// Tiles with their positions written under them.
    pub(super) fn labelled_strip(&mut self, tiles: &[(String, Position<V>)]) -> Result<()> {
        let widths = tiles.iter().map(|(label, _)| label_style().width_of(label) + 10.0);
        let pitch = widths.fold(SIDE, f64::max);
        self.tiles(tiles, ((ROW_WIDTH / pitch) as usize).clamp(1, USUAL_ROW), pitch)
    }

    /// A length of row that puts equal outcomes under one another.
    fn whole_periods(&self) -> Result<Option<usize>> {
        const LONGEST_ROW: u64 = 30;
        let misere = self.game.is_misere();
        let rules = match self.game.rules() {
            Rules::Heaps(rules) if rules.has_proofs(misere) => rules,
            _ => return Ok(None),
        };
        let budget = Some(2 * MOST_TILES as u64);
        Ok(match rules.repeat(Measure::Outcome, misere, budget, self.solver.watch)? {
            Repeat::Proved(cycle) if cycle.period <= LONGEST_ROW => {
                Some(USUAL_ROW.next_multiple_of(cycle.period as usize))
            }
            _ => None,
        })
    }

    fn tiles(&mut self, tiles: &[(String, Position<V>)], per_row: usize, pitch: f64) -> Result<()> {
        let centre = |index: usize| {
            let (row, column) = ((index / per_row) as f64, (index % per_row) as f64);
            Point::new((column + 0.5) * pitch, -(row + 0.5) * ROW_HEIGHT)
        };
        for (index, (label, position)) in tiles.iter().enumerate() {
            let wins = self.wins(position)?;
            self.tile(centre(index), SIDE, wins);
            self.picture.text(
                centre(index) - Point::new(0.0, SIDE / 2.0 + 9.0),
                label,
                label_style(),
            );
        }
        let start = tiles.iter().position(|(_, position)| position == self.start);
        for (index, (_, position)) in tiles.iter().enumerate() {
            let Some(pen) = self.frame_of(position) else { continue };
            self.square(centre(index), SIDE - pen.width, Style::outlined(pen));
            if let Some(start) = start.filter(|&at| at > index && at / per_row == index / per_row) {
                // The longer the arrow, the flatter, so that it stays below the row above.
                let bend = (180.0 / (start - index) as f64).min(90.0);
                let top = Point::new(0.0, SIDE / 2.0 + 5.0);
                self.picture.arrow(centre(start) + top, centre(index) + top, bend, WINNING_PEN);
            }
        }
        Ok(())
    }
}
