//! Putting a copy of a drawing somewhere else.

use crate::domain::picture::{Mark, Pen, Picture, Point, Segment, Step, segments};

/// It mirrors top and bottom if asked, then turns, scales and shifts.
#[derive(Clone, Copy)]
pub struct Placing {
    pub mirrors: bool,
    pub degrees: f64,
    pub scale: f64,
    pub shift: Point,
}

impl Placing {
    pub const SAME: Self =
        Self { mirrors: false, degrees: 0.0, scale: 1.0, shift: Point::new(0.0, 0.0) };

    pub fn point(self, Point { x, y }: Point) -> Point {
        let mirrored = Point::new(x, if self.mirrors { -y } else { y });
        mirrored.rotated(self.degrees) * self.scale + self.shift
    }

    fn step(self, Step { to, sweep }: Step) -> Step {
        Step { to: self.point(to), sweep: if self.mirrors { -sweep } else { sweep } }
    }

    pub fn stroke(self, onto: &mut Picture, Segment { from, to, sweep }: Segment, pen: Pen) {
        onto.stroke(self.point(from), self.step(Step { to, sweep }), pen);
    }

    /// Copies a drawing, with `restyled` pens. Dots and text keep their size.
    pub fn copy(self, picture: &Picture, onto: &mut Picture, restyled: impl Fn(Pen) -> Pen) {
        let color_for = |color| restyled(Pen::new(color, 1.0)).color;
        for mark in picture.marks() {
            match mark {
                Mark::Stroke { pen, outline } => segments(picture.outline(outline))
                    .for_each(|segment| self.stroke(onto, segment, restyled(*pen))),
                Mark::Fill { color, outline, .. } => {
                    let steps = picture.outline(outline).iter().map(|&step| self.step(step));
                    let place = onto.begin_fill();
                    onto.end_fill(place, &Vec::from_iter(steps), color_for(*color));
                }
                &Mark::Dot { color, centre, diameter } => {
                    onto.dot(self.point(centre), diameter, color_for(color));
                }
                Mark::Label(label) => {
                    let style = label.style.colored(color_for(label.style.color));
                    onto.text_on_baseline(self.point(label.at), &label.text, style);
                }
            }
        }
    }
}
