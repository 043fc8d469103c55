//! How the outcomes and Grundy values of single heaps repeat.

use super::object::GameValue;
use crate::common::{Message, Result};
use crate::domain::games::{self, Cycle, HeapRules, Inverse, Measure, Proof, Repeat, Rules};
use crate::runtime::{SetMembers, Value, Vm, builtins};

builtins!(
    /// The smallest period with which the outcomes of a heap game repeat. It is proved, not guessed;
    /// if the search proves none, a note says that it is undecided and the result is `nothing`.
    ///
    /// - game: a game of heaps
    /// - budget: the number of heaps to search; without it, the search takes a few seconds at most
    ///
    /// ```zelva
    /// subtraction({1, 20}).period
    /// ```
    /// ```output
    /// 21
    /// ```
    fn period(vm: &mut Vm, game: &GameValue, budget: Option<u64>) -> Result<Option<u64>> {
        Ok(cycle(vm, "period", game, Measure::Outcome, budget)?.map(|cycle| cycle.period))
    }

    /// The first heap from which the outcomes of a heap game repeat, or `nothing` if undecided.
    ///
    /// - game: a game of heaps
    /// - budget: the number of heaps to search, as for `period`
    ///
    /// ```zelva
    /// subtraction({5, 13, 17}).preperiod
    /// ```
    /// ```output
    /// 51
    /// ```
    fn preperiod(vm: &mut Vm, game: &GameValue, budget: Option<u64>) -> Result<Option<u64>> {
        Ok(cycle(vm, "preperiod", game, Measure::Outcome, budget)?.map(|cycle| cycle.start))
    }

    /// One period of a heap game's outcomes, from its preperiod on, or `nothing` if undecided.
    ///
    /// - game: a game of heaps
    /// - budget: the number of heaps to search, as for `period`
    ///
    /// ```zelva
    /// subtraction({3, 4}).pattern
    /// ```
    /// ```output
    /// "0001111"
    /// ```
    fn pattern(vm: &mut Vm, game: &GameValue, budget: Option<u64>) -> Result<Option<String>> {
        let Some(cycle) = cycle(vm, "pattern", game, Measure::Outcome, budget)? else {
            return Ok(None);
        };
        game.solve(vm, |solver, game| solver.outcomes(game, cycle.start..cycle.end())).map(Some)
    }

    /// The smallest period with which a heap game's Grundy values repeat, or `nothing` if undecided.
    ///
    /// - game: a game of heaps
    /// - budget: the number of heaps to search, as for `period`
    ///
    /// ```zelva
    /// octal("0.77").grundy_period
    /// ```
    /// ```output
    /// 12
    /// ```
    fn grundy_period(vm: &mut Vm, game: &GameValue, budget: Option<u64>) -> Result<Option<u64>> {
        Ok(cycle(vm, "grundy_period", game, Measure::Grundy, budget)?.map(|cycle| cycle.period))
    }

    /// The first heap from which a heap game's Grundy values repeat, or `nothing` if undecided.
    ///
    /// - game: a game of heaps
    /// - budget: the number of heaps to search, as for `period`
    ///
    /// ```zelva
    /// octal("0.77").grundy_preperiod
    /// ```
    /// ```output
    /// 71
    /// ```
    fn grundy_preperiod(vm: &mut Vm, game: &GameValue, budget: Option<u64>) -> Result<Option<u64>> {
        Ok(cycle(vm, "grundy_preperiod", game, Measure::Grundy, budget)?.map(|cycle| cycle.start))
    }

    /// Why a subtraction game has its period: `window` outcomes agree from the heaps `first` and
    /// `again`, so all later ones do. Shown, it has the two windows one above the other.
    ///
    /// - game: a subtraction game
    /// - budget: the number of heaps to search, as for `period`
    ///
    /// ```zelva
    /// why = proof(subtraction({5, 13, 18}))
    /// print why.window, why.first, why.again
    /// ```
    /// ```output
    /// 18 0 145
    /// ```
    fn proof(vm: &mut Vm, game: &GameValue, budget: Option<u64>) -> Result<Option<Proof>> {
        let asked = game.game();
        let Rules::Heaps(HeapRules::Subtraction(rules)) = asked.rules() else {
            return Err(problem!(
                "`proof` needs a subtraction game, but this is {game}.",
                game = asked
            )
            .hint(msg!("For any game, `explain` tells why a position is won or lost."))
            .about("game"));
        };
        let cycle = cycle(vm, "proof", game, Measure::Outcome, budget)?;
        cycle.map(|cycle| rules.proof(asked.is_misere(), cycle, vm.watch())).transpose()
    }

    /// A subtraction set, with no needless member, whose outcomes are a block repeated from heap 0.
    /// If there is no such set, a note gives the reason and the result is `nothing`.
    ///
    /// - block: text of 0s and 1s
    /// - quiet: whether to leave out the note
    ///
    /// ```zelva
    /// set_for "0101111"
    /// ```
    /// ```output
    /// {1, 3, 4}
    /// ```
    fn set_for(
        vm: &mut Vm,
        block: &str,
        #[default(false)] quiet: bool,
    ) -> Result<Option<SetMembers>> {
        match games::set_for(block, vm.watch()).map_err(|problem| problem.about("block"))? {
            Inverse::Set(amounts) => Ok(Some(amounts.into_iter().map(Value::from).collect())),
            Inverse::Impossible(_) if quiet => Ok(None),
            Inverse::Impossible(reason) => {
                let block = Value::from(block).brief();
                vm.note_that(msg!("No subtraction set repeats {block}.", block).then(reason));
                Ok(None)
            }
        }
    }
);

/// The proved cycle; or a note on why there is none, for the built-in `name`.
fn cycle(
    vm: &mut Vm,
    name: &str,
    game: &GameValue,
    measure: Measure,
    budget: Option<u64>,
) -> Result<Option<Cycle>> {
    let game = game.game();
    let Rules::Heaps(rules) = game.rules() else {
        return Err(problem!("`{name}` needs a game of heaps, but this is {game}.", name, game)
            .hint(msg!("The games of heaps are `subtraction`, `nim` and `octal`."))
            .about("game"));
    };
    let repeat = rules.repeat(measure, game.is_misere(), budget, vm.watch())?;
    let advice = match repeat {
        Repeat::Proved(cycle) => return Ok(Some(cycle)),
        Repeat::Undecided(heaps) => {
            let more = heaps.max(1).ilog10() + 1;
            let call = format!("{name}({game}, budget: 10^{more})");
            Some(msg!("To search further, write {call}.", call))
        }
        Repeat::Never => None,
    };
    vm.note_that(Message::joined(repeat.why_not().into_iter().chain(advice), " "));
    Ok(None)
}
