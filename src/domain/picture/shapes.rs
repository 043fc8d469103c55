//! The everyday shapes of charts and diagrams. A point may be given as `(x, y)`.

use super::{Bounds, Color, Label, Pen, Picture, Point, Segment, Step, TextStyle};

/// The inside and the edge of a closed shape.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    fill: Option<Color>,
    edge: Option<Pen>,
}

impl Style {
    pub const fn filled(color: Color) -> Self {
        Self { fill: Some(color), edge: None }
    }

    pub const fn outlined(pen: Pen) -> Self {
        Self { fill: None, edge: Some(pen) }
    }

    pub const fn with_edge(self, pen: Pen) -> Self {
        Self { edge: Some(pen), ..self }
    }
}

impl Picture {
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, pen: Pen) {
        self.stroke(from.into(), Step::straight(to.into()), pen);
    }

    pub fn polyline(&mut self, points: &[Point], pen: Pen) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], pen);
        }
    }

    pub fn polygon(&mut self, corners: &[Point], style: Style) {
        let closed = corners.iter().chain(corners.first());
        self.shape(&closed.copied().map(Step::straight).collect::<Vec<_>>(), style);
    }

    pub fn rectangle(
        &mut self,
        corner: impl Into<Point>,
        opposite: impl Into<Point>,
        style: Style,
    ) {
        let Bounds { low, high } = Bounds::between(corner, opposite);
        self.polygon(&[low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)], style);
    }

    pub fn circle(&mut self, centre: impl Into<Point>, radius: f64, style: Style) {
        let centre = centre.into();
        let start = centre + Point::new(radius, 0.0);
        let mut outline = vec![Step::straight(start)];
        outline.extend(Step::around(centre, start, 360.0));
        self.shape(&outline, style);
    }

    /// An arrow that turns `bend` degrees to the left on its way: 0 is straight, ±90 the most.
    pub fn arrow(&mut self, from: impl Into<Point>, to: impl Into<Point>, bend: f64, pen: Pen) {
        let way = Segment { from: from.into(), to: to.into(), sweep: bend.clamp(-90.0, 90.0) };
        let length = way.length();
        if length == 0.0 {
            return;
        }
        let head = (4.0 + 3.0 * pen.width).min(length);
        let shaft = way.part(0.0, 1.0 - head / length);
        self.stroke(shaft.from, Step { to: shaft.to, sweep: shaft.sweep }, pen);
        let wing = (way.to - shaft.to).turned_left() * 0.42;
        self.polygon(&[way.to, shaft.to + wing, shaft.to - wing], Style::filled(pen.color));
    }

    /// Text whose middle is level with `at`. It may have several lines.
    pub fn text(&mut self, at: impl Into<Point>, text: &str, style: TextStyle) {
        let further_lines = text.lines().count().saturating_sub(1) as f64;
        let rise = further_lines * style.line_height() / 2.0 - style.half_height();
        self.text_on_baseline(at.into() + Point::new(0.0, rise), text, style);
    }

    /// Text whose first line stands on `at`.
    pub fn text_on_baseline(&mut self, at: Point, text: &str, style: TextStyle) {
        for (number, line) in text.lines().enumerate() {
            let drop = Point::new(0.0, number as f64 * style.line_height());
            self.add_label(Label::new(at - drop, line, style));
        }
    }

    fn shape(&mut self, outline: &[Step], style: Style) {
        if let Some(color) = style.fill {
            let place = self.begin_fill();
            self.end_fill(place, outline, color);
        }
        if let Some(pen) = style.edge {
            for pair in outline.windows(2) {
                self.stroke(pair[0].to, pair[1], pen);
            }
        }
    }
}
