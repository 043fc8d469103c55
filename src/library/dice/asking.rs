//! Asking dice about their chances.

use std::collections::HashSet;

use super::Dice;
use crate::common::{Problem, Result, SourceId};
use crate::domain::dice::{Amount, approximation_note, error_bound};
use crate::library::decisions::OrSolved;
use crate::runtime::{MapEntries, Value, Vm, builtins};

builtins!(
    /// How likely a condition on dice is to hold, as an exact fraction.
    ///
    /// - condition: dice that come up true or false; or a list of trues and falses from `simulate`
    ///
    /// ```zelva
    /// print chance(2d6 == 7), chance(d20 + 5 >= 15)
    /// ```
    /// ```output
    /// 1/6 11/20
    /// ```
    fn chance(vm: &mut Vm, condition: &Value) -> Result<Value> {
        let chance = match (condition, condition.as_object::<Dice>()) {
            (_, Some(dice)) => dice.chance(vm.watch()).and_then(|chance| amount(vm, chance)),
            (Value::List(results), _) => share_of_trues(results),
            _ => Err(no_dice(condition)),
        };
        chance.map_err(|problem| problem.about("condition"))
    }

    /// A map from each outcome of some dice to its chance.
    ///
    /// - dice: any dice
    ///
    /// ```zelva
    /// print distribution(2d2)
    /// ```
    /// ```output
    /// {2: 1/4, 3: 1/2, 4: 1/4}
    /// ```
    fn distribution(vm: &mut Vm, dice: &Dice) -> Result<MapEntries> {
        let weights = dice.weights(vm.watch())?;
        mark_if_approximate(vm, weights.error());
        let entry = |(face, weight): &(Value, _)| {
            let chance = match weights.error() {
                0.0 => weights.chance(weight).into(),
                _ => weights.decimal_chance(weight).into(),
            };
            vm.watch().check().map(|()| (face.clone(), chance))
        };
        weights.entries().iter().map(entry).collect()
    }

    /// How far off the chances of some dice can be, apart from rounding: 0 if they are exact.
    ///
    /// - dice: any dice; or the result of `solve`, for how far off its value can be
    ///
    /// ```zelva
    /// print inaccuracy(explode(d6) % 10), inaccuracy(explode(d6) * d6)
    /// ```
    /// ```output
    /// 0 1e-20
    /// ```
    fn inaccuracy(vm: &mut Vm, dice: OrSolved<&Dice>) -> Result<f64> {
        match dice {
            OrSolved::Solved(solved) => Ok(solved.inaccuracy()),
            OrSolved::Other(dice) => dice.error(vm.watch()),
        }
    }
);

/// An exact number where there is one, and otherwise a decimal.
pub fn amount(vm: &mut Vm, amount: Amount) -> Result<Value> {
    mark_if_approximate(vm, amount.error);
    if amount.is_exact() { Ok(amount.value.into()) } else { Value::decimal(amount.decimal()) }
}

/// The bounds that each script, or each entry in the REPL, has been told, so that it hears them once.
#[derive(Default)]
struct Told(HashSet<(SourceId, String)>);

pub fn mark_if_approximate(vm: &mut Vm, error: f64) {
    if error > 0.0 && !vm.is_exploring() {
        let (source, bound) = (vm.span().source, error_bound(error));
        if vm.state::<Told>().0.insert((source, bound.clone())) {
            vm.note_that(approximation_note(&bound));
        }
    }
}

fn share_of_trues(results: &[Value]) -> Result<Value> {
    if let Some(other) = results.iter().find(|result| !matches!(result, Value::Boolean(_))) {
        return Err(problem!(
            "`chance` of a list counts its trues and falses, but this one holds {found}.",
            found = other.described()
        )
        .hint(msg!("Compare each result first, as in `[x == 6 for x in results]`.")));
    }
    if results.is_empty() {
        bail!("An empty list has no results to tell a chance from.");
    }
    let trues = results.iter().filter(|result| matches!(result, Value::Boolean(true))).count();
    Value::decimal(trues as f64 / results.len() as f64)
}

fn no_dice(found: &Value) -> Problem {
    let hint = match found {
        Value::Boolean(_) => {
            msg!("Leave out `roll`, so that the condition is about every throw: `chance(d6 == 6)`.")
        }
        Value::Function(_) => msg!("For a function that rolls, write `chance(odds(…))`."),
        _ => msg!("Compare dice with something, as in `chance(2d6 == 7)`."),
    };
    problem!("`chance` needs a condition on dice, but this is {found}.", found = found.described())
        .hint(hint)
}
