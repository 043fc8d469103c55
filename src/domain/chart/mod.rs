//! Charts: numbers drawn with axes, round ticks, labels and a legend.

mod axis;
mod bins;
mod frame;
mod plot;
#[cfg(test)]
mod tests;

use indexmap::{IndexMap, IndexSet};

use super::picture::{Color, Picture, Point};
use crate::common::wording::decimal_text;
use crate::common::{Result, Watch};

/// No value is further from zero, so that sums and spans of values cannot overflow.
const LARGEST_VALUE: f64 = 1e100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Line,
    Scatter,
    /// Values with the same x are added up.
    Bar,
    /// The x values are sorted into bins, each counting as much as its y.
    Histogram {
        bins: Option<usize>,
    },
}

/// Where a value stands along the x axis.
#[derive(Debug, Clone, PartialEq)]
pub enum Key {
    Number(f64),
    Name(String),
}

#[derive(Debug, Default)]
pub struct Chart {
    pub title: Option<String>,
    pub x_label: Option<String>,
    pub y_label: Option<String>,
    /// The y values are chances, and are shown as percentages.
    pub shows_chances: bool,
    /// Replaces the first colour of the palette.
    pub color: Option<Color>,
    series: IndexMap<String, Vec<Point>>,
    /// The names along the x axis, if it has names. A point's x is then an index into them.
    names: IndexSet<String>,
}

impl Chart {
    /// The memory that a value takes at most, with its marks.
    pub const BYTES_PER_VALUE: usize = 200;

    /// Adds a value to the series of that name, which may be empty if there is only one.
    pub fn add(&mut self, series: &str, key: Key, y: f64) -> Result<()> {
        let x = match key {
            Key::Number(x) if self.names.is_empty() => x,
            Key::Number(x) => self.index_of(decimal_text(x)),
            Key::Name(name) => {
                if self.names.is_empty() {
                    self.turn_numbers_into_names();
                }
                self.index_of(name)
            }
        };
        if x.abs().max(y.abs()) > LARGEST_VALUE {
            bail!(
                "A chart cannot show numbers further from zero than {largest}.",
                largest = format!("{:e}", LARGEST_VALUE)
            );
        }
        match self.series.get_mut(series) {
            Some(points) => points.push(Point::new(x, y)),
            None => drop(self.series.insert(series.to_owned(), vec![Point::new(x, y)])),
        }
        Ok(())
    }

    /// Puts each series in order from left to right.
    pub fn sort(&mut self) {
        for points in self.series.values_mut() {
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
        }
    }

    pub fn draw(mut self, kind: Kind, watch: &Watch) -> Result<Picture> {
        if self.series.is_empty() {
            bail!("There are no numbers to put in the chart.");
        }
        watch.reserve(noun!("this chart"), self.points().count() as u64, Self::BYTES_PER_VALUE)?;
        match kind {
            Kind::Line | Kind::Scatter => plot::points(&self, kind == Kind::Line, watch),
            Kind::Bar => {
                self.add_up_equal_keys();
                plot::bars(self, watch)
            }
            Kind::Histogram { bins } => plot::histogram(self, bins, watch),
        }
    }

    fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.series.values().flatten().copied()
    }

    fn color_of(&self, series: usize) -> Color {
        let palette = Color::PALETTE;
        let color = self.color.filter(|_| series == 0).unwrap_or(palette[series % palette.len()]);
        // Once the palette is used up, it comes again lighter, then greyer.
        match series / palette.len() % 3 {
            0 => color,
            1 => color.mixed(Color::WHITE, 0.5),
            _ => color.mixed(Color::hex(0x505050), 0.55),
        }
    }

    fn index_of(&mut self, name: String) -> f64 {
        self.names.insert_full(name).0 as f64
    }

    fn turn_numbers_into_names(&mut self) {
        for point in self.series.values_mut().flatten() {
            point.x = self.names.insert_full(decimal_text(point.x)).0 as f64;
        }
    }

    fn add_up_equal_keys(&mut self) {
        self.sort();
        for points in self.series.values_mut() {
            points.dedup_by(|next, kept| {
                kept.y += if next.x == kept.x { next.y } else { 0.0 };
                next.x == kept.x
            });
        }
    }
}
