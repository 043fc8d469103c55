//! `odds`: a function of the user's as a program for the solver.

use super::throwing::Game;
use super::{Dice, face};
use crate::common::Result;
use crate::domain::odds::{self, Budget, Program, Step};
use crate::library::decisions::Solved;
use crate::runtime::{Paused, Snapshot, Value, Vm, builtins};

builtins!(
    /// The exact chances of a function's results, over every way that its rolls can fall.
    ///
    /// The function may use loops, `roll`, `rolls`, `random(list)` and `shuffled`. If its states
    /// have no end, as with a turn counter, the result is approximate and says so.
    ///
    /// - f: a function with no parameters, which plays one game; or the result of `solve`
    ///
    /// ```zelva
    /// function ruin(coins) {
    ///     while 0 < coins < 10 {
    ///         coins += 1 if roll(d6) > 3 else -1
    ///     }
    ///     return coins == 10
    /// }
    /// print chance(odds(() => ruin(3)))
    /// ```
    /// ```output
    /// 3/10
    /// ```
    fn odds(vm: &mut Vm, f: Game) -> Result<Dice> {
        let watch = &vm.watch().clone();
        let weights = match f.0.as_object::<Solved>() {
            Some(solved) => solved.odds(watch)?,
            None => vm.explore("odds", |vm| {
                odds::solve(&mut Played { vm, function: f.0 }, Budget::new(watch), watch)
            })?,
        };
        if weights.count() == 1 && weights.first().is_nothing() {
            return Err(problem!(
                "This function always gives `nothing`, so there are no odds to tell."
            )
            .hint(msg!("End it with `return` and the result that you want to know about.")));
        }
        Dice::listed(Some(weights))
    }
);

struct Played<'a> {
    vm: &'a mut Vm,
    function: &'a Value,
}

impl Program for Played<'_> {
    type Face = Value;
    type State = Snapshot;
    type Question = Value;

    fn dice_of(question: Value) -> Dice {
        question.as_object::<Dice>().expect("only dice are chosen from").clone()
    }

    #[inline]
    fn resume(
        &mut self,
        from: Option<&Snapshot>,
        answers: &[Value],
        reached: &mut Snapshot,
    ) -> Result<Step<Value, Value>> {
        let paused = match from {
            Some(snapshot) => self.vm.resume(snapshot, answers, reached)?,
            None => self.vm.start(self.function, reached)?,
        };
        Ok(match paused {
            Paused::Finished(result) => {
                Step::Returned(face::checked(result, noun!("the result of a function in `odds`"))?)
            }
            Paused::AtRoll(question) => Step::Reached(question),
            Paused::AtDecision => unreachable!("only `solve` stops at decisions"),
            Paused::InSameCall(question) => Step::Asked(question),
            Paused::GoingRound => Step::Endless,
        })
    }

    fn weigh(&self, state: &Snapshot) -> usize {
        state.bytes()
    }

    fn depth(&self, state: &Snapshot) -> usize {
        state.depth()
    }

    fn weigh_result(&self, result: &Value) -> usize {
        result.unshared_bytes()
    }

    fn variables(&self, state: &Snapshot, visit: &mut dyn FnMut(&str, u64)) {
        self.vm.variables_in(state, visit);
    }
}
