//! Turtles: they start at the origin facing right, y points up, and angles turn to the left.

mod canvas;
mod marker;
#[cfg(test)]
mod tests;

pub use canvas::Canvas;
pub use marker::Marker;

use super::picture::{Color, FillPlace, Pen, Point, Step};
use crate::common::Result;
use crate::common::wording::to_places;

/// No coordinate or size is larger. Beyond it, decimals can no longer count single steps.
pub const FARTHEST: f64 = 1e15;

#[derive(Debug, Clone)]
pub struct Turtle {
    pub pen: Pen,
    pub is_pen_down: bool,
    position: Point,
    heading: f64,
    /// One step along the heading, kept so that walking needs no trigonometry.
    ahead: Point,
    fill: Option<Box<OpenFill>>,
}

#[derive(Debug, Clone)]
struct OpenFill {
    color: Color,
    outline: Vec<Step>,
    place: FillPlace,
    sheet: u64,
}

impl Default for Turtle {
    fn default() -> Self {
        Self {
            pen: Pen::new(Color::BLACK, 1.0),
            is_pen_down: true,
            position: Point::default(),
            heading: 0.0,
            ahead: Point::new(1.0, 0.0),
            fill: None,
        }
    }
}

impl Turtle {
    pub fn position(&self) -> Point {
        self.position
    }

    /// From 0 up to, but never, 360.
    pub fn heading(&self) -> f64 {
        tidied(self.heading) % 360.0
    }

    pub fn marker(&self) -> Marker {
        Marker { position: self.position, heading: self.heading(), color: self.pen.color }
    }

    pub fn face(&mut self, degrees: f64) {
        self.heading =
            if (0.0..360.0).contains(&degrees) { degrees } else { degrees.rem_euclid(360.0) };
        self.ahead = Point::towards(self.heading);
    }

    pub fn turn_left(&mut self, degrees: f64) {
        self.face(self.heading + if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 });
    }

    /// Faces `target`, unless the turtle stands on it, give or take rounding.
    pub fn turn_to(&mut self, target: Point) {
        let way = target - self.position;
        if way.length() > (self.position.length() * 1e-14).max(1e-9) {
            self.face(way.angle());
        }
    }

    #[inline]
    pub fn forward(&mut self, distance: f64, canvas: &mut Canvas) -> Result<()> {
        self.go_to(self.position + self.ahead * distance, canvas)
    }

    #[inline]
    pub fn go_to(&mut self, target: Point, canvas: &mut Canvas) -> Result<()> {
        self.take(Step::straight(within_reach(target)?), canvas);
        Ok(())
    }

    /// Moves without drawing. A fill follows the jump, as it follows a walk with the pen up.
    pub fn jump(&mut self, target: Point) -> Result<()> {
        self.arrive(Step::straight(within_reach(target)?));
        Ok(())
    }

    /// Walks `extent` degrees around a centre that lies `radius` to the left.
    pub fn circle(&mut self, radius: f64, extent: f64, canvas: &mut Canvas) -> Result<()> {
        let centre = within_reach(self.position + self.ahead.turned_left() * radius)?;
        let sweep = if radius < 0.0 { -extent } else { extent };
        for step in Step::around(centre, self.position, sweep) {
            self.take(step, canvas);
        }
        self.turn_left(sweep);
        Ok(())
    }

    /// Draws the line to `target` with this turtle's pen, whether it is up or down, and stays.
    pub fn connect(&self, target: Point, canvas: &mut Canvas) -> Result<()> {
        if within_reach(target)? != self.position {
            canvas.edit().line(self.position, target, self.pen);
        }
        Ok(())
    }

    /// Starts a fill here. One that was never ended is forgotten.
    pub fn begin_fill(&mut self, color: Color, canvas: &mut Canvas) {
        let (outline, place) = (vec![Step::straight(self.position)], canvas.edit().begin_fill());
        self.fill = Some(Box::new(OpenFill { color, outline, place, sheet: canvas.sheet() }));
    }

    pub fn end_fill(&mut self, canvas: &mut Canvas) -> Result<()> {
        let Some(fill) = self.fill.take() else {
            return Err(problem!("This turtle has not begun a fill, so there is none to end.")
                .hint(msg!(
                    "Put `begin_fill \"gold\"` before the moves that go around the shape."
                )));
        };
        if fill.sheet == canvas.sheet() && fill.outline.len() > 1 {
            canvas.edit().end_fill(fill.place, &fill.outline, fill.color);
        }
        Ok(())
    }

    /// A dot that stands out from the turtle's line.
    pub fn usual_dot_size(&self) -> f64 {
        (self.pen.width + 4.0).max(self.pen.width * 2.0)
    }

    #[inline]
    fn take(&mut self, step: Step, canvas: &mut Canvas) {
        if step.to == self.position {
            return;
        }
        if self.is_pen_down {
            canvas.edit().stroke(self.position, step, self.pen);
        }
        self.arrive(step);
    }

    #[inline]
    fn arrive(&mut self, step: Step) {
        self.position = step.to;
        if let Some(fill) = &mut self.fill {
            fill.outline.push(step);
        }
    }
}

/// A measurement rounded to ten decimals, so that a turtle that has gone around a triangle
/// reports 0 and not 0.00000000000003.
pub fn tidied(measurement: f64) -> f64 {
    // Larger numbers have no tenth decimal. Adding zero turns -0 into 0.
    if measurement.abs() < 1e5 { to_places(measurement, 10) } else { measurement }
}

#[inline]
pub fn within_reach(point: Point) -> Result<Point> {
    if point.x.abs() <= FARTHEST && point.y.abs() <= FARTHEST {
        return Ok(point);
    }
    bail!(
        "That is too far away. A turtle's world ends {farthest} step from the middle."
            | "That is too far away. A turtle's world ends {farthest} steps from the middle.",
        farthest = format!("{:e}", FARTHEST)
    )
}
