//! The topics in plain Rust. Nothing here knows the language, files, the clock or the terminal.

pub mod arithmetic;
pub mod chart;
pub mod decisions;
pub mod dice;
pub mod formulas;
pub mod games;
pub mod names;
pub mod odds;
pub mod picture;
pub mod pixels;
pub mod race;
pub mod table;
pub mod turtle;
