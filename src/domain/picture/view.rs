//! Which part of the plane a picture shows, and at how many pixels.

use super::{Bounds, Framing, Mark, Picture, Point, Step, segments};

/// A fitted drawing is enlarged towards this many pixels, but at most [`MOST_ENLARGED`] times,
/// as its lines grow with it.
const PLEASANT_SIDE: f64 = 600.0;
const MOST_ENLARGED: f64 = 4.0;
/// A larger fitted drawing is shrunk to this many pixels, which any screen can show.
const LARGEST_FITTED_SIDE: f64 = 1000.0;
/// Diagrams keep their size up to here, as shrinking makes their text unreadable.
const LARGEST_TRUE_SIDE: f64 = 4000.0;
/// In a drawing of fewer units, the standard pen would hide the shape, so it is drawn thinner.
const TINY_SIDE: f64 = 25.0;
const TINY_PIXELS: f64 = 400.0;
const TINY_PEN_PIXELS: f64 = 2.0;
const STANDARD_PEN: f64 = 1.0;
const MARGIN_PIXELS: f64 = 16.0;
/// However far a drawing is shrunk, the standard pen stays this wide.
const HAIRLINE_PIXELS: f64 = 0.8;

/// The mapping from a picture's units to pixels, whose y axis points down.
#[derive(Debug, Clone, Copy)]
pub struct View {
    pub width: usize,
    pub height: usize,
    /// Pixels to the unit.
    pub scale: f64,
    centre: Point,
    hairline: f64,
    standard_pen: f64,
}

impl View {
    pub fn of(picture: &Picture) -> Self {
        Self::showing(picture.framing(), Extent::of(picture))
    }

    pub fn showing(framing: Framing, extent: Extent) -> Self {
        let is_tiny =
            framing == Framing::Fitted && (1e-100..TINY_SIDE).contains(&extent.bare.longer_side());
        let content = match framing {
            Framing::Fixed(frame) => frame,
            _ if is_tiny => extent.bare,
            _ if extent.inked.is_empty() => Bounds::at(Point::default()).grown(TINY_SIDE),
            _ => extent.inked,
        };
        let side = content.longer_side();
        let (scale, margin) = match framing {
            Framing::Fitted if is_tiny => (TINY_PIXELS / side, MARGIN_PIXELS),
            Framing::Fitted => {
                let enlarged = (PLEASANT_SIDE / side).clamp(1.0, MOST_ENLARGED);
                (enlarged.min(LARGEST_FITTED_SIDE / side), MARGIN_PIXELS)
            }
            Framing::TrueSize => ((LARGEST_TRUE_SIDE / side).min(1.0), MARGIN_PIXELS),
            Framing::Fixed(_) => (1.0, 0.0),
        };
        let pixels = |units: f64| whole_pixels(units * scale + 2.0 * margin);
        Self {
            width: pixels(content.size().x),
            height: pixels(content.size().y),
            scale,
            centre: content.centre(),
            hairline: HAIRLINE_PIXELS,
            standard_pen: if is_tiny { TINY_PEN_PIXELS } else { scale },
        }
    }

    /// The same view with `factor` times as many pixels each way.
    pub fn zoomed(self, factor: f64) -> Self {
        Self {
            width: whole_pixels(self.width as f64 * factor),
            height: whole_pixels(self.height as f64 * factor),
            scale: self.scale * factor,
            centre: self.centre,
            hairline: self.hairline * factor.max(1.0),
            standard_pen: self.standard_pen * factor,
        }
    }

    /// The zoom at which the view just fits into so many pixels.
    pub fn zoom_to_fit(self, width: usize, height: usize) -> f64 {
        (width as f64 / self.width as f64).min(height as f64 / self.height as f64)
    }

    #[inline]
    pub fn place(&self, point: Point) -> Point {
        let offset = (point - self.centre) * self.scale;
        Point::new(self.width as f64 / 2.0 + offset.x, self.height as f64 / 2.0 - offset.y)
    }

    /// The point of the picture that lies at `pixel`.
    pub fn point_at(&self, pixel: Point) -> Point {
        let offset =
            Point::new(pixel.x - self.width as f64 / 2.0, self.height as f64 / 2.0 - pixel.y);
        self.centre + offset * self.scale.recip()
    }

    /// The pixels across a line or a dot that is `width` units wide. It never vanishes.
    pub fn thickness(&self, width: f64) -> f64 {
        let true_width = if width == STANDARD_PEN { self.standard_pen } else { width * self.scale };
        true_width.max(self.hairline * width.clamp(0.25, 1.0))
    }

    pub fn dot_radius(&self, diameter: f64) -> f64 {
        (diameter * self.scale).max(self.hairline * diameter.clamp(1.0, 3.0)) / 2.0
    }
}

fn whole_pixels(length: f64) -> usize {
    length.round().max(1.0) as usize
}

/// The room that marks take.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub inked: Bounds,
    /// The same, were the standard pen endlessly thin.
    bare: Bounds,
}

impl Extent {
    pub fn of(picture: &Picture) -> Self {
        let nothing = Self::around(Bounds::EMPTY);
        picture.marks().iter().map(|mark| Self::of_mark(picture, mark)).fold(nothing, Self::join)
    }

    pub fn around(bounds: Bounds) -> Self {
        Self { inked: bounds, bare: bounds }
    }

    pub fn join(self, other: Self) -> Self {
        Self { inked: self.inked.join(other.inked), bare: self.bare.join(other.bare) }
    }

    pub(super) fn of_mark(picture: &Picture, mark: &Mark) -> Self {
        match mark {
            Mark::Stroke { pen, outline } => {
                let middle = outline_bounds(picture.outline(outline));
                let inked = middle.grown(pen.width / 2.0);
                Self { inked, bare: if pen.width == STANDARD_PEN { middle } else { inked } }
            }
            Mark::Fill { outline, .. } => Self::around(outline_bounds(picture.outline(outline))),
            Mark::Dot { centre, diameter, .. } => {
                Self::around(Bounds::at(*centre).grown(diameter / 2.0))
            }
            Mark::Label(label) => Self::around(label.bounds()),
        }
    }
}

fn outline_bounds(outline: &[Step]) -> Bounds {
    segments(outline).fold(Bounds::EMPTY, |bounds, segment| bounds.join(segment.bounds()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::picture::{Color, Pen};

    #[test]
    fn a_line_of_any_length_fits_with_its_width_and_stays_visible() {
        for (length, width) in
            [(1e-6, 1.0), (1.0, 1.0), (1.0, 0.01), (100.0, 80.0), (1e6, 1.0), (1e6, 1e5)]
        {
            let mut picture = Picture::new(Framing::Fitted);
            picture.line((7.0, 7.0), (7.0 + length, 7.0), Pen::new(Color::BLACK, width));
            let view = View::of(&picture);
            let thickness = view.thickness(width);
            let room = view.place(Point::new(7.0, 7.0)).x - thickness / 2.0;
            assert!((400..=1100).contains(&view.width), "{length}: {view:?}");
            assert!((14.0..18.0).contains(&room), "{length}: {room}");
            assert!(thickness >= HAIRLINE_PIXELS && thickness < view.height as f64);
        }
    }
}
