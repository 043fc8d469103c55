//! The distribution of a program's result, over every way that its rolls can fall.
//!
//! The program is paused at each roll. Equal pauses are one state, so its runs form a graph
//! ([`graph`]). Chance then flows through that graph from the start to the results ([`flow`]),
//! and round its loops ([`loops`]): in fractions if the graph is finite, in decimals if not.

mod components;
mod flow;
mod graph;
mod loops;
mod mass;
mod solving;

#[cfg(test)]
mod tests;

use std::hash::Hash;

use crate::common::Result;
use crate::domain::dice::{Dice, Face};

pub use components::Components;
pub use mass::Work;
pub use solving::{Budget, solve};

/// A program that can be paused at a roll, and resumed from there any number of times.
pub trait Program {
    type Face: Face;
    /// All that the rest of a paused run depends on.
    type State: Clone + Default + Eq + Hash;
    /// What it asks for at a pause. Most pauses are known already, so its dice are seldom needed.
    type Question;

    fn dice_of(question: Self::Question) -> Dice<Self::Face>;

    /// Runs from a state, or from the start, with `answers` as the outcomes of its first throws.
    /// A new pause is written over `reached`.
    fn resume(
        &mut self,
        from: Option<&Self::State>,
        answers: &[Self::Face],
        reached: &mut Self::State,
    ) -> Result<Step<Self::Face, Self::Question>>;

    /// About how many bytes it takes to keep this state.
    fn weigh(&self, state: &Self::State) -> usize;

    /// How many calls are in progress in this state.
    fn depth(&self, _state: &Self::State) -> usize {
        1
    }

    fn weigh_result(&self, result: &Self::Face) -> usize;

    /// Calls `visit` with the name of each variable in the state, and a hash of its value.
    fn variables(&self, state: &Self::State, visit: &mut dyn FnMut(&str, u64));
}

/// How a stretch of a run ended.
pub enum Step<F: Face, Q = Dice<F>> {
    Returned(F),
    /// It paused in a new state, to throw these dice.
    Reached(Q),
    /// It wants these dice thrown where it cannot pause, so it must be run again from the same
    /// state with one more answer.
    Asked(Q),
    /// It is caught in a loop that has no roll in it.
    Endless,
}
