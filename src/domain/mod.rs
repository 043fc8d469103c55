//! The topics in plain Rust. Nothing here knows the language, files, the clock or the terminal.

pub mod picture;
