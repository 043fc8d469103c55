//! First names by year of birth: reading them, and three questions about them.

mod questions;
#[cfg(test)]
mod tests;
mod tidy;

pub use questions::Names;
pub use tidy::tidy;
