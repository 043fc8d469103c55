//! Turtles, pictures, charts, images and pixel programs.

pub mod audience;
mod chart_data;
mod chart_table;
mod charts;
mod colors;
mod images;
mod moves;
mod pen;
mod picture;
mod pixels;
mod saving;
mod studio;
mod turtle;
mod viewing;

pub use picture::SharedPicture;
pub use pixels::{PixelRun, run_file};
pub use saving::{save_frames, save_picture};
pub use studio::Studio;
pub use viewing::drawing;

use crate::runtime::Builtin;

pub static TURTLES: &[&[Builtin]] =
    &[turtle::BUILTINS, moves::BUILTINS, pen::BUILTINS, colors::BUILTINS];
pub static PICTURES: &[&[Builtin]] =
    &[viewing::BUILTINS, charts::BUILTINS, images::BUILTINS, pixels::BUILTINS];
