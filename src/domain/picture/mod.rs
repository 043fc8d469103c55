//! The one picture model behind turtles, charts, diagrams and images, and its file formats.

mod bitmap;
mod color;
mod compare;
mod even_odd;
mod geometry;
mod gif;
mod model;
mod palette;
mod path_data;
mod raster;
mod rough;
mod shapes;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod timeline;
mod view;

pub use bitmap::{Bitmap, is_jpeg};
pub use color::Color;
pub use compare::{Mismatch, Strictness, compare};
pub use geometry::{Bounds, Point, Segment, Step, rounded_text, segments};
pub use gif::frames_to_gif;
pub use model::{FillPlace, Framing, Mark, Pen, Picture};
pub use palette::Palette;
pub use raster::Raster;
pub use shapes::Style;
pub use text::{Anchor, Label, TextStyle};
pub use view::{Extent, View};

/// Whether a saved picture draws itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Motion {
    Still,
    /// Without `seconds`, the time suits the length of the lines.
    Drawing {
        seconds: Option<f64>,
    },
}
