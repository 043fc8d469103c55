//! Games: making them, solving them, and the periods of heap games.

pub mod formulas;
pub mod kinds;
mod object;
pub mod periods;
mod positions;
pub mod questions;
