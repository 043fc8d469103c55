//! Throwing dice, once or many times.

use super::Dice;
use super::drawing::{chosen_hand, sorted_if};
use crate::common::{Message, Noun, Problem, Result};
use crate::domain::dice::Hand;
use crate::library::decisions::Solved;
use crate::runtime::value::Closure;
use crate::runtime::{Callback, FromValue, Value, Vm, builtins};

builtins!(
    /// Throws dice and gives what came up.
    ///
    /// - dice: any dice
    ///
    /// ```zelva
    /// total = roll 3d6
    /// print 3 <= total <= 18
    /// ```
    /// ```output
    /// true
    /// ```
    #[with(is(ActsLast), is(Rolls))]
    pub fn roll(vm: &mut Vm, dice: &Dice) -> Result<Value> {
        if vm.is_exploring() { vm.choose(|| dice.clone().into()) } else { hand(vm).throw(dice) }
    }

    /// Throws the same dice several times, and gives a list of what came up.
    ///
    /// - dice: any dice
    /// - n: how many times
    /// - sorted: `true` gives the throws from the smallest, which leaves `odds` far fewer ways to follow
    ///
    /// ```zelva
    /// print length(rolls(d6, 5))
    /// ```
    /// ```output
    /// 5
    /// ```
    fn rolls(
        vm: &mut Vm,
        dice: &Dice,
        n: u64,
        #[default(false)] sorted: bool,
    ) -> Result<Vec<Value>> {
        let throws = if sorted && vm.is_exploring() {
            let faces = dice.weights(vm.watch())?;
            chosen_hand(vm, faces.entries(), n, true, faces.error())?
        } else {
            collect(vm, n, msg!("Rolling"), |vm| roll(vm, dice))?
        };
        sorted_if(vm, sorted, throws)
    }

    /// Calls a function many times, and gives a list of its results.
    ///
    /// - n: how many times
    /// - f: a function with no parameters, which plays one game; or the result of `solve`
    ///
    /// ```zelva
    /// results = simulate(10_000, () => roll(d6) + roll(d6))
    /// print round(mean(results))
    /// ```
    /// ```output
    /// 7
    /// ```
    #[with(is(RunsLastArgument))]
    fn simulate(vm: &mut Vm, n: u64, f: Game) -> Result<Vec<Value>> {
        collect(vm, n, msg!("Simulating"), |vm| match f.0.as_object::<Solved>() {
            Some(solved) => solved.simulate(vm),
            None => vm.call(f.0, &[]),
        })
    }
);

/// A function that plays one game, or best play in it.
pub struct Game<'a>(pub &'a Value);

impl<'a> FromValue<'a> for Game<'a> {
    const WANTED: Noun = Callback::WANTED;
    const TAKES_ONLY_FUNCTIONS: bool = true;

    fn from_value(value: &'a Value) -> Option<Self> {
        let needs_nothing =
            |closure: &Closure| closure.signature.defaults.iter().all(Option::is_some);
        match value {
            Value::Function(closure) => needs_nothing(closure).then_some(Self(value)),
            _ => (value.is_function() || value.as_object::<Solved>().is_some())
                .then_some(Self(value)),
        }
    }

    fn objection(value: &Value) -> Option<Problem> {
        let hint = match value {
            Value::Function(closure) => {
                let hint = match &closure.signature.name {
                    Some(name) => {
                        msg!("Give it its arguments in a new function: `() => {name}(…)`.", name)
                    }
                    None => msg!("Begin it with `() =>`."),
                };
                return Some(
                    problem!("The function that plays the game must need no arguments.").hint(hint),
                );
            }
            _ if value.is_unrolled() => {
                msg!("Put a roll into a function: `() => roll({dice})`.", dice = value.brief())
            }
            _ => msg!(
                "A call such as `game(3)` plays at once, and only once. Put `() =>` before it."
            ),
        };
        Some(
            problem!(
                "A function that plays the game is needed here, but this is {found}.",
                found = value.described()
            )
            .hint(hint),
        )
    }
}

/// What every throw outside `odds` goes through.
#[inline]
pub fn hand(vm: &mut Vm) -> Hand<'_, Value> {
    let (random, given, watch) = vm.sources_of_throws();
    Hand { random, given, watch }
}

fn collect(
    vm: &mut Vm,
    count: u64,
    work: Message,
    mut next: impl FnMut(&mut Vm) -> Result<Value>,
) -> Result<Vec<Value>> {
    vm.resumable(|vm, results: &mut Vec<Value>| {
        if results.is_empty() {
            vm.watch().reserve(noun!("this list"), count, size_of::<Value>())?;
            // Inside `odds`, most calls end at their first rolls.
            results.reserve_exact(if vm.is_exploring() { 0 } else { count as usize });
        }
        for done in results.len() as u64..count {
            if done % 256 == 255 {
                vm.watch().progress(work.clone(), done, Some(count))?;
            }
            results.push(next(vm)?);
        }
        Ok(std::mem::take(results))
    })
}
