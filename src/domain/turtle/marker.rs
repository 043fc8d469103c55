//! How a turtle is shown in a preview. Saved pictures hold only what it drew.

use crate::domain::picture::{Color, Picture, Point};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Marker {
    pub position: Point,
    pub heading: f64,
    pub color: Color,
}

impl Marker {
    /// The arrow nearest to the heading.
    pub fn arrow(self) -> char {
        ['→', '↗', '↑', '↖', '←', '↙', '↓', '↘'][(self.heading / 45.0).round() as usize % 8]
    }

    /// Draws a little turtle, in a picture in which a pixel is `pixel` units wide.
    pub fn draw(self, picture: &mut Picture, pixel: f64) {
        const SKIN: Color = Color::hex(0x4c9a52);
        let place =
            |ahead, left| self.position + Point::new(ahead, left).rotated(self.heading) * pixel;
        for (ahead, left) in [(4.5, 5.5), (4.5, -5.5), (-4.5, 5.5), (-4.5, -5.5)] {
            picture.dot(place(ahead, left), 4.5 * pixel, SKIN);
        }
        picture.dot(place(9.0, 0.0), 6.5 * pixel, SKIN);
        picture.dot(self.position, 14.0 * pixel, SKIN);
        picture.dot(self.position, 10.5 * pixel, self.color.on_white());
    }
}
