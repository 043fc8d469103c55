//! Dice, chance and the race.

pub mod asking;
pub mod chance;
mod drawing;
mod face;
pub mod making;
mod object;
pub mod odds;
pub mod race;
pub mod throwing;

use dashu_int::UBig;

pub use crate::domain::dice::End;
pub use object::pick;

use crate::common::{Result, Watch};
use crate::runtime::Value;

/// Dice whose faces are values of the language.
pub type Dice = crate::domain::dice::Dice<Value>;

/// The value of `3d6`, or of `d6` when there is no count.
pub fn dice_literal(count: Option<&UBig>, faces: &UBig) -> Result<Value> {
    let die = Dice::fair(faces.clone())?;
    let Some(count) = count else { return Ok(die.into()) };
    Ok(die.pool(making::count_of_dice(&count.clone().into())?, &Watch::default())?.into())
}
