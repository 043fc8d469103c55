//! When each mark appears in a picture that draws itself.

use std::ops::Range;

use super::{Mark, Picture, View, segments};

/// The pen moves at this many pixels a second, unless that would be too brief or too long to watch.
const PEN_SPEED: f64 = 500.0;
const SHORTEST_SECONDS: f64 = 2.0;
const LONGEST_SECONDS: f64 = 8.0;
/// A dot, a label or a fill takes as long as a line of this many pixels.
const PAUSE_PIXELS: f64 = 20.0;

pub struct Timeline {
    /// The second at which each mark's turn comes, and then the end.
    turns: Vec<f64>,
}

impl Timeline {
    pub fn of(picture: &Picture, view: &View, seconds: Option<f64>) -> Self {
        let mut travelled = 0.0;
        let mut turns = vec![0.0];
        for mark in picture.marks() {
            travelled += match mark {
                Mark::Stroke { outline, .. } => segments(picture.outline(outline))
                    .map(|segment| segment.length() * view.scale)
                    .sum(),
                _ => PAUSE_PIXELS,
            };
            turns.push(travelled);
        }
        let seconds =
            seconds.unwrap_or((travelled / PEN_SPEED).clamp(SHORTEST_SECONDS, LONGEST_SECONDS));
        if travelled > 0.0 {
            turns.iter_mut().for_each(|turn| *turn = *turn / travelled * seconds);
        }
        Self { turns }
    }

    pub fn seconds(&self) -> f64 {
        self.turns.last().copied().unwrap_or_default()
    }

    /// The seconds during which the mark with this index is drawn. Only strokes take time.
    pub fn span(&self, index: usize, mark: &Mark) -> Range<f64> {
        match mark {
            Mark::Stroke { .. } => self.turns[index]..self.turns[index + 1],
            Mark::Fill { marks_before, .. } => self.turns[*marks_before]..self.turns[*marks_before],
            _ => self.turns[index + 1]..self.turns[index + 1],
        }
    }
}
