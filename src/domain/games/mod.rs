//! Impartial games: two players alternate, both have the same moves, and nothing is left to chance.
//!
//! A [`Game`] holds rules and what has been worked out about them; a [`Solver`] answers questions.
//! One search (`search`) can solve any game, and `shortcuts` goes round it where a theorem allows.

mod explain;
mod game;
mod garden;
mod graph;
mod heaps;
mod piece;
mod play;
mod position;
mod queen;
mod search;
mod shortcuts;
mod sketch;
mod solver;
#[cfg(test)]
mod tests;

pub use game::{Game, Rules};
pub use garden::Garden;
pub use graph::Graph;
pub use heaps::{Cycle, HeapRules, Inverse, Measure, Octal, Proof, Repeat, Subtraction, set_for};
pub use piece::{Chessman, Piece, Step};
pub use play::{Console, play};
pub use position::{Foreign, Position, Square};
pub use solver::Solver;
