//! Everything around the data: the title, the legend, the axes and the grid.

use super::Chart;
use super::axis::{Axis, one_line};
use crate::domain::picture::{Anchor, Color, Framing, Pen, Picture, Point, TextStyle};

const PLOT_WIDTH: f64 = 640.0;
const PLOT_HEIGHT: f64 = 340.0;
const TITLE: TextStyle = TextStyle::new(20.0).anchored(Anchor::Start);
const CAPTION: TextStyle = TextStyle::new(14.0);
const TICK: TextStyle = TextStyle::new(13.0).colored(Color::hex(0x57606a));
const GRID: Pen = Pen::new(Color::hex(0xe3e6ea), 1.0);
const BASELINE: Pen = Pen::new(Color::hex(0x6e7781), 1.0);
/// The height of a row of the legend, and the least room between two ticks' texts.
const ROW: f64 = 22.0;
const TICK_GAP: f64 = 10.0;
/// The legend names as many series as there are colours.
const LONGEST_LEGEND: usize = 3 * Color::PALETTE.len();

/// The plotting area, whose bottom left corner is the picture's origin.
pub struct Frame {
    pub picture: Picture,
    keys: Axis,
    values: Axis,
    /// The keys run down the left side, and the values to the right.
    is_sideways: bool,
    height: f64,
}

impl Frame {
    pub fn upright(chart: &Chart, keys: Axis, values: Axis) -> Self {
        Self::new(chart, keys, values, false, PLOT_HEIGHT)
    }

    pub fn sideways(chart: &Chart, keys: Axis, values: Axis) -> Self {
        let row = (14.0 * chart.series.len() as f64).clamp(28.0, 60.0);
        let height = keys.ticks.len() as f64 * row;
        Self::new(chart, keys, values, true, height)
    }

    fn new(chart: &Chart, keys: Axis, values: Axis, is_sideways: bool, height: f64) -> Self {
        let mut frame =
            Self { picture: Picture::new(Framing::TrueSize), keys, values, is_sideways, height };
        frame.picture.title.clone_from(&chart.title);
        frame.draw_grid();
        let left = frame.draw_side_ticks();
        frame.draw_bottom_ticks();
        frame.draw_captions(chart, left);
        frame
    }

    pub fn place(&self, point: Point) -> Point {
        let (key, value) = (self.keys.share(point.x), self.values.share(point.y));
        if self.is_sideways {
            Point::new(value * PLOT_WIDTH, (1.0 - key) * self.height)
        } else {
            Point::new(key * PLOT_WIDTH, value * self.height)
        }
    }

    /// Draws the line of zero, or of the lowest value, over the data.
    pub fn finish(mut self) -> Picture {
        let has_zero = (self.values.low..=self.values.high).contains(&0.0);
        self.line_at(if has_zero { 0.0 } else { self.values.low }, BASELINE);
        self.picture
    }

    fn line_at(&mut self, value: f64, pen: Pen) {
        let [from, to] =
            [self.keys.low, self.keys.high].map(|key| self.place(Point::new(key, value)));
        self.picture.line(from, to, pen);
    }

    fn draw_grid(&mut self) {
        for (value, _) in self.values.ticks.clone() {
            self.line_at(value, GRID);
        }
    }

    /// Gives the x at which the widest of them starts.
    fn draw_side_ticks(&mut self) -> f64 {
        let axis = if self.is_sideways { &self.keys } else { &self.values };
        for (value, text) in &axis.ticks {
            let share =
                if self.is_sideways { 1.0 - axis.share(*value) } else { axis.share(*value) };
            self.picture.text((-TICK_GAP, share * self.height), text, TICK.anchored(Anchor::End));
        }
        -TICK_GAP - widest_tick(axis)
    }

    fn draw_bottom_ticks(&mut self) {
        let axis = if self.is_sideways { &self.values } else { &self.keys };
        for (value, text) in axis.ticks.iter().step_by(tick_stride(axis)) {
            let x = axis.share(*value) * PLOT_WIDTH;
            if !self.is_sideways {
                self.picture.line((x, 0.0), (x, -5.0), BASELINE);
            }
            self.picture.text((x, -17.0), text, TICK);
        }
    }

    /// Works upwards from the plot: the side axis's label, the legend, the title.
    fn draw_captions(&mut self, chart: &Chart, left: f64) {
        let (bottom, side) = if self.is_sideways {
            (&chart.y_label, &chart.x_label)
        } else {
            (&chart.x_label, &chart.y_label)
        };
        if let Some(label) = bottom {
            self.picture.text((PLOT_WIDTH / 2.0, -43.0), &one_line(label, 90), CAPTION);
        }
        let mut y = self.height + ROW + 2.0;
        if let Some(label) = side {
            self.picture.text((left, y), &one_line(label, 90), CAPTION.anchored(Anchor::Start));
            y += ROW + 4.0;
        }
        y = self.draw_legend(chart, left, y);
        if let Some(title) = &chart.title {
            let title = one_line(title, 120);
            let size = TITLE.size * ((PLOT_WIDTH - left) / TITLE.width_of(&title)).min(1.0);
            self.picture.text((left, y + 8.0), &title, TextStyle { size, ..TITLE });
        }
    }

    /// Gives the y above the legend.
    fn draw_legend(&mut self, chart: &Chart, left: f64, bottom: f64) -> f64 {
        if chart.series.keys().all(String::is_empty) {
            return bottom;
        }
        let mut names: Vec<_> =
            chart.series.keys().take(LONGEST_LEGEND).map(|name| one_line(name, 40)).collect();
        if chart.series.len() > LONGEST_LEGEND {
            let count = chart.series.len() - LONGEST_LEGEND;
            names.push(msg!("and {count} more" | "and {count} more", count).for_output());
        }
        let (mut x, mut row) = (left, 0.0);
        let mut places = Vec::new();
        for name in &names {
            // A terminal's preview writes the name in wider letters, and must find room too.
            let width = 17.0 + CAPTION.width_of(name).max(10.0 * name.chars().count() as f64);
            if x > left && x + width > PLOT_WIDTH {
                (x, row) = (left, row + 1.0);
            }
            places.push((x, row));
            x += width + 24.0;
        }
        for (series, (name, (x, own_row))) in names.iter().zip(places).enumerate() {
            let y = bottom + (row - own_row) * ROW;
            if series < LONGEST_LEGEND {
                self.picture.dot((x + 6.0, y), 11.0, chart.color_of(series));
            }
            self.picture.text((x + 17.0, y), name, CAPTION.anchored(Anchor::Start));
        }
        bottom + (row + 1.0) * ROW
    }
}

fn widest_tick(axis: &Axis) -> f64 {
    axis.ticks.iter().map(|(_, text)| TICK.width_of(text)).fold(0.0, f64::max)
}

/// Along the bottom, every how-manieth tick has room for its text.
pub fn tick_stride(axis: &Axis) -> usize {
    let [(first, _), (second, _), ..] = axis.ticks[..] else { return 1 };
    let spacing = (axis.share(second) - axis.share(first)) * PLOT_WIDTH;
    (((widest_tick(axis) + TICK_GAP) / spacing).ceil() as usize).max(1)
}
