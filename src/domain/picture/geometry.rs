//! Points, boxes, and the lines and arcs that every outline is made of. The y axis points up.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::common::wording::{decimal_text, to_places};

/// No piece of an arc turns further, which keeps it well defined by its two ends.
pub const WIDEST_SWEEP: f64 = 90.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// One step towards `degrees`. Right angles are exact, so a square closes exactly.
    pub fn towards(degrees: f64) -> Self {
        let degrees = degrees.rem_euclid(360.0);
        let quarter = (degrees / 90.0) as u8;
        let (sine, cosine) = libm::sincos((degrees - f64::from(quarter) * 90.0).to_radians());
        (0..quarter).fold(Self::new(cosine, sine), |step, _| step.turned_left())
    }

    pub fn turned_left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn rotated(self, degrees: f64) -> Self {
        let turn = Self::towards(degrees);
        self * turn.x + self.turned_left() * turn.y
    }

    /// The direction from the origin, from -180 to 180 degrees.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", rounded_text(self.x), rounded_text(self.y))
    }
}

/// A length or an angle as a message gives it, without the noise of rounding errors.
pub fn rounded_text(number: f64) -> String {
    decimal_text(to_places(number, 3))
}

/// An upright rectangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    /// Holds nothing, so that joining it to a box gives that box.
    pub const EMPTY: Self = Self {
        low: Point::new(f64::INFINITY, f64::INFINITY),
        high: Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    pub fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    pub fn between(corner: impl Into<Point>, opposite: impl Into<Point>) -> Self {
        Self::at(corner.into()).join(Self::at(opposite.into()))
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            low: Point::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: Point::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    pub fn grown(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn is_empty(self) -> bool {
        self.low.x > self.high.x
    }

    pub fn meets(self, other: Self) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }

    pub fn size(self) -> Point {
        self.high - self.low
    }

    pub fn centre(self) -> Point {
        (self.low + self.high) * 0.5
    }

    pub fn longer_side(self) -> f64 {
        self.size().x.max(self.size().y).max(0.0)
    }
}

/// How an outline gets to its next point. The first step of an outline only says where it starts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    pub to: Point,
    /// The degrees that the way turns to the left, up to [`WIDEST_SWEEP`]; 0 for a straight line.
    pub sweep: f64,
}

impl Step {
    pub fn straight(to: Point) -> Self {
        Self { to, sweep: 0.0 }
    }

    /// The steps from `from` around `centre`, counter-clockwise for a positive `sweep`.
    pub fn around(centre: Point, from: Point, sweep: f64) -> impl Iterator<Item = Self> {
        // Laps come off in pairs, which changes neither the ink nor an even-odd fill.
        let sweep =
            if sweep.abs() > 1440.0 { sweep % 720.0 + 720f64.copysign(sweep) } else { sweep };
        let pieces = (sweep.abs() / WIDEST_SWEEP).ceil();
        (1..=pieces as u32).map(move |piece| Self {
            to: centre + (from - centre).rotated(sweep * f64::from(piece) / pieces),
            sweep: sweep / pieces,
        })
    }
}

/// The lines and arcs of an outline.
pub fn segments(outline: &[Step]) -> impl Iterator<Item = Segment> {
    outline.windows(2).map(|pair| Segment {
        from: pair[0].to,
        to: pair[1].to,
        sweep: pair[1].sweep,
    })
}

/// A straight line or a piece of a circle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
    pub sweep: f64,
}

impl Segment {
    /// An arc this flat differs from its chord by less than rounding blurs its centre.
    pub fn is_straight(self) -> bool {
        self.sweep.abs() < 1e-6
    }

    /// The centre of an arc.
    pub fn centre(self) -> Point {
        let half = Point::towards(self.sweep / 2.0);
        (self.from + self.to) * 0.5 + (self.to - self.from).turned_left() * (half.x / half.y / 2.0)
    }

    pub fn radius(self) -> f64 {
        self.centre().distance(self.from)
    }

    pub fn length(self) -> f64 {
        if self.is_straight() {
            self.from.distance(self.to)
        } else {
            self.radius() * self.sweep.abs().to_radians()
        }
    }

    /// The point that lies `share` of the way along.
    pub fn point_at(self, share: f64) -> Point {
        if self.is_straight() {
            return self.from + (self.to - self.from) * share;
        }
        let centre = self.centre();
        centre + (self.from - centre).rotated(self.sweep * share)
    }

    /// The share of the way at which the segment comes nearest to `point`.
    pub fn nearest_share(self, point: Point) -> f64 {
        let share = if self.is_straight() {
            let way = self.to - self.from;
            (point - self.from).dot(way) / way.dot(way)
        } else {
            let centre = self.centre();
            let (middle, ray) = (self.point_at(0.5) - centre, point - centre);
            0.5 + Point::new(ray.dot(middle), ray.dot(middle.turned_left())).angle() / self.sweep
        };
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    pub fn distance_to(self, point: Point) -> f64 {
        self.point_at(self.nearest_share(point)).distance(point)
    }

    pub fn part(self, start: f64, end: f64) -> Self {
        Self {
            from: self.point_at(start),
            to: self.point_at(end),
            sweep: self.sweep * (end - start),
        }
    }

    pub fn bounds(self) -> Bounds {
        let ends = Bounds::between(self.from, self.to);
        if self.is_straight() {
            return ends;
        }
        // An arc bulges past its ends only where it crosses an axis through its centre.
        let (centre, radius) = (self.centre(), self.radius());
        let (from, to) = (self.from - centre, self.to - centre);
        let mut bounds = ends;
        if from.x * to.x < 0.0 {
            bounds =
                bounds.join(Bounds::at(centre + Point::new(0.0, radius.copysign(from.y + to.y))));
        }
        if from.y * to.y < 0.0 {
            bounds =
                bounds.join(Bounds::at(centre + Point::new(radius.copysign(from.x + to.x), 0.0)));
        }
        bounds
    }

    /// The control points of the cubic curve that follows an arc.
    pub fn handles(self) -> [Point; 2] {
        let reach = 4.0 / 3.0 * libm::tan(self.sweep.to_radians() / 4.0);
        let centre = self.centre();
        let tangent = |end: Point| (end - centre).turned_left() * reach;
        [self.from + tangent(self.from), self.to - tangent(self.to)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: Point, x: f64, y: f64) {
        assert!(found.distance(Point::new(x, y)) < 1e-9, "{found:?} is not ({x}, {y})");
    }

    #[test]
    fn right_angles_are_exact() {
        assert_eq!(Point::towards(90.0), Point::new(0.0, 1.0));
        assert_eq!(Point::towards(-180.0), Point::new(-1.0, 0.0));
        assert_eq!(Point::towards(630.0), Point::new(0.0, -1.0));
        assert_near(Point::towards(-1e-20), 1.0, 0.0);
    }

    #[test]
    fn an_arc_knows_its_circle_in_both_directions() {
        let (east, north) = (Point::new(4.0, -3.0), Point::new(4.0, 3.0));
        let sweep = 2.0 * 0.6f64.asin().to_degrees();
        for arc in [
            Segment { from: east, to: north, sweep },
            Segment { from: north, to: east, sweep: -sweep },
        ] {
            assert_near(arc.centre(), 0.0, 0.0);
            assert_near(arc.point_at(0.5), 5.0, 0.0);
            assert_near(arc.bounds().high, 5.0, 3.0);
            assert!((arc.distance_to(Point::new(7.0, 0.0)) - 2.0).abs() < 1e-9);
            assert!((arc.distance_to(Point::new(4.0, 13.0)) - 10.0).abs() < 1e-9);
        }
    }

    #[test]
    fn endless_laps_take_few_steps_and_end_in_the_right_place() {
        let steps: Vec<_> =
            Step::around(Point::default(), Point::new(1.0, 0.0), 360e9 + 90.0).collect();
        assert_eq!(steps.len(), 9);
        assert_near(steps[8].to, 0.0, 1.0);
    }
}
