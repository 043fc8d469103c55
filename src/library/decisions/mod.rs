//! Games of chance and choice, written as functions: playing them and finding best play.

mod exploring;
mod following;
mod menu;
mod object;
mod packing;
mod playing;

pub use object::{OrSolved, Solved};

use super::dice::throwing::Game;
use crate::common::Result;
use crate::domain::decisions::Side;
use crate::domain::dice::error_bound;
use crate::runtime::{Value, builtins};
use menu::Menu;

builtins!(
    /// One of the options, as a player chooses it.
    ///
    /// It asks the person, who types the option or its number. Inside `solve`, every option is tried.
    ///
    /// - options: a list, set or range
    /// - player: who chooses, 1 or 2
    ///
    /// ```zelva,no_run
    /// throw = roll d6
    /// print "You rolled {throw}."
    /// if decide(["keep", "again"]) == "again" { print "You rolled {roll(d6)}." }
    /// ```
    #[with(is(HasEffects), is(Maker), is(Waits), is(BlindToOrder))]
    fn decide(vm: &mut Vm, options: &Value, #[default(1)] player: i64) -> Result<Value> {
        check_options(options).map_err(|problem| problem.about("options"))?;
        if !(1..=2).contains(&player) {
            let problem =
                problem!("The players are 1 and 2, so there is no player {player}.", player);
            return Err(problem.about("player"));
        }
        match vm.purpose() {
            None => {
                let menu = Menu::new(options, vm.watch())?;
                let asked = menu.ask(vm, Some(player), &[])?;
                Ok(options.item(asked.unwrap_or_default()))
            }
            Some("solve") => {
                let span = vm.span();
                let line = vm.sources.get(span.source).line_of(span.start);
                vm.choose(|| vec![options.clone(), player.into(), line.into()].into())
            }
            Some(_) => Err(problem!(
                "This game has a decision in it, so its chances depend on how it is played."
            )
            .hint(msg!(
                "`best = solve(game)` finds the best way to play. Then `best.value` is the mean \
                 result, and `odds(best)` gives the chances."
            ))),
        }
    }

    /// Finds the best way to play a game that has `decide` in it.
    ///
    /// The result has the mean under best play as `value`, how far off that can be as `inaccuracy`,
    /// and a table of every decision as `choices`. `odds`, `simulate` and `play` take it too.
    ///
    /// - f: a function with no parameters, which plays one game and returns a number or a boolean
    /// - goal: whether player 1 wants the "most" or the "least"; player 2 wants the opposite
    ///
    /// ```zelva
    /// function two_throws() {
    ///     throw = roll d6
    ///     return throw if decide(["keep", "again"]) == "keep" else roll(d6)
    /// }
    /// best = solve(two_throws)
    /// print best.value, (best.choices | where best_choice == "keep").throw
    /// ```
    /// ```output
    /// 17/4 [4, 5, 6]
    /// ```
    fn solve(vm: &mut Vm, f: Game, #[default("most")] goal: &str) -> Result<Solved> {
        let side = match goal {
            "most" => Side::Most,
            "least" => Side::Least,
            _ => {
                let goal = Value::from(goal).brief();
                let problem = problem!("The goal is \"most\" or \"least\", not {goal}.", goal);
                return Err(problem.about("goal"));
            }
        };
        Solved::new(vm, f.0, "solve", side)
    }

    /// The exact mean of a function's result, over every way that its rolls can fall.
    ///
    /// A counter that is only added to and returned makes no new states, as it does in `odds`.
    ///
    /// - f: a function with no parameters, which plays one game and returns a number or a boolean
    ///
    /// ```zelva
    /// function throws_for_a_six() {
    ///     throws = 1
    ///     while roll(d6) != 6 { throws += 1 }
    ///     return throws
    /// }
    /// print expected(throws_for_a_six)
    /// ```
    /// ```output
    /// 6
    /// ```
    fn expected(vm: &mut Vm, f: Game) -> Result<Value> {
        let solved = match f.0.as_object::<Solved>() {
            Some(solved) => solved.clone(),
            None => Solved::new(vm, f.0, "expected", Side::Most)?,
        };
        if solved.inaccuracy() > 0.0 {
            vm.note_that(msg!(
                "Fractions were too much work, so this mean is a decimal. It is off by at most {bound}.",
                bound = error_bound(solved.inaccuracy())
            ));
        }
        Ok(solved.value())
    }
);

fn check_options(options: &Value) -> Result<()> {
    if !options.is_list() && !matches!(options, Value::Set(_)) {
        return Err(problem!(
            "`decide` chooses from a list, a set or a range, but this is {found}.",
            found = options.described()
        )
        .hint(msg!("Put the options in square brackets: `decide([\"roll\", \"hold\"])`.")));
    }
    if options.length() == Some(0) {
        return Err(problem!("There is nothing to decide between, as there are no options.")
            .hint(msg!("End the game with `return` when a player has no move.")));
    }
    Ok(())
}
