//! Dice as exact distributions.
//!
//! A [`Dice`] is a recipe, such as `highest(4d6, 3) + 1`. Throwing follows the recipe die by die
//! and lists nothing. Only a question about chances works out the [`Weights`] of its outcomes.

mod comparing;
mod cut;
mod face;
mod hands;
mod keeping;
mod law;
mod layout;
mod listing;
mod making;
mod recipe;
mod statistics;
mod summary;
mod sums;
mod tail;
mod throwing;
mod weights;

#[cfg(test)]
pub mod sample_face;
#[cfg(test)]
mod tests;

pub use face::Face;
pub use hands::Stock;
pub use layout::{approximation_note, error_bound};
pub use recipe::{Dice, End};
pub use statistics::Amount;
pub use summary::{Row, Summary};
pub use throwing::Hand;
pub use weights::Weights;
