//! The race, played, simulated and solved.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::throwing::hand;
use crate::common::Result;
use crate::domain::race::{self as rules, Race, Sample, Turn};
use crate::library::tables::table_value;
use crate::runtime::{Items, Value, Vm, builtins};

builtins!(
    /// Plays the race once, prints each turn, and gives the number of turns.
    ///
    /// The piece starts on cell 0. In a turn it rolls, and rolls again for as long as the top face
    /// comes up. It moves by the sum, going on from the last cell to the first. The game is over
    /// when a turn ends exactly on the last cell.
    ///
    /// - n: the number of cells, at least 3
    /// - k: the number of faces of the die, at least 4
    /// - quiet: `true` to print nothing
    /// - rolls: a list of throws to replay, in place of chance
    ///
    /// ```zelva
    /// turns = race(5, 4, rolls: [2, 4, 3])
    /// ```
    /// ```output
    /// * . . . .
    /// Turn 1: rolled 2, now on 2
    /// . . * . .
    /// Turn 2: rolled 4, 3, now on 4
    /// . . . . *
    /// Finished in 2 turns.
    /// ```
    #[with(is(HasEffects))]
    fn race(
        vm: &mut Vm,
        n: IBig,
        k: IBig,
        #[default(false)] quiet: bool,
        rolls: Option<Items>,
    ) -> Result<u64> {
        let race = Race::new(&n, &k)?;
        let Some(rolls) = rolls else {
            vm.refuse_in_odds(msg!(
                "A function inside `odds` cannot use `race`, whose exact mean is `race_expected`."
            ))?;
            return play(vm, race, quiet);
        };
        let throws = rolls.into_vec(vm.watch())?;
        vm.with_given_throws(Some(throws), |vm| play(vm, race, quiet))
            .map_err(|problem| problem.about("rolls"))
    }

    /// The average number of turns in many simulated races.
    ///
    /// - n: the number of cells, at least 3
    /// - k: the number of faces of the die, at least 4
    /// - games: how many races to play
    ///
    /// ```zelva
    /// print round(race_average(20, 6, 100_000))
    /// ```
    /// ```output
    /// 20
    /// ```
    #[with(is(OfOneCell))]
    fn race_average(vm: &mut Vm, n: IBig, k: IBig, games: IBig) -> Result<f64> {
        Ok(simulate(vm, &[Race::new(&n, &k)?], &games)?[0].average())
    }

    /// The exact mean number of turns in a race, as a fraction.
    ///
    /// - n: the number of cells, at least 3
    /// - k: the number of faces of the die, at least 4
    ///
    /// ```zelva
    /// print race_expected(10, 6)
    /// ```
    /// ```output
    /// 88435/9033
    /// ```
    #[with(is(OfOneCell))]
    fn race_expected(vm: &mut Vm, n: IBig, k: IBig) -> Result<RBig> {
        Race::new(&n, &k)?.expected(vm.watch())
    }

    /// Simulates the race on boards of several sizes, and gives a table with a row for each.
    ///
    /// Its columns are `cells`, the simulated `average`, the `margin` within which that lies of the
    /// truth 19 times in 20, and the `exact` mean as a decimal.
    ///
    /// - n: a range or list of numbers of cells
    /// - k: the number of faces of the die, at least 4
    /// - games: how many races to play on each board
    ///
    /// ```zelva
    /// sweep = race_sweep(50..100, 10, 100)
    /// print length(sweep), round(sweep[0].exact, digits: 2)
    /// ```
    /// ```output
    /// 51 49.84
    /// ```
    fn race_sweep(vm: &mut Vm, n: Items, k: IBig, games: IBig) -> Result<Value> {
        const BYTES_OF_ROW: usize = 160;
        let watch = &vm.watch().clone();
        watch.reserve(noun!("this table"), n.remaining(), BYTES_OF_ROW)?;
        let board = |cells: Value| match cells.as_whole() {
            Some(cells) => watch.check().and_then(|()| Race::new(&cells, &k)),
            None => Err(no_number!(
                "The size of a board is a whole number, but this is {found}.",
                found = &cells
            )
            .about("n")),
        };
        let races = n.map(board).collect::<Result<Vec<_>>>()?;
        if races.is_empty() {
            bail!(
                "A sweep needs at least one board. A range such as `50..100` goes from small to large."
            );
        }
        let samples = simulate(vm, &races, &games)?;
        let exact = watch.in_parallel(races.len(), |at| races[at].expected_decimal(watch));
        let exact = exact.into_iter().map(|exact| Value::decimal(exact?)).collect::<Result<_>>()?;
        table_value([
            ("cells", races.iter().map(|race| race.cells().into()).collect()),
            ("average", samples.iter().map(|sample| sample.average().into()).collect()),
            ("margin", samples.iter().map(|sample| sample.margin().into()).collect()),
            ("exact", exact),
        ])
    }
);

fn simulate(vm: &mut Vm, races: &[Race], games: &IBig) -> Result<Vec<Sample>> {
    vm.refuse_in_odds(msg!("A function inside `odds` cannot simulate the race."))?;
    let (random, _, watch) = vm.sources_of_throws();
    rules::simulate(races, rules::games(games)?, random, watch)
}

fn play(vm: &mut Vm, race: Race, quiet: bool) -> Result<u64> {
    let faces = UBig::from(race.faces());
    let mut turn = Turn::default();
    if !quiet {
        vm.print(&(race.board(turn.cell, vm.watch())? + "\n"))?;
    }
    while !race.is_won(&turn) {
        vm.watch().check()?;
        race.take_turn(&mut turn, || {
            Ok(hand(vm).fair(&faces)?.as_i64().unwrap_or_default() as u64)
        })?;
        if !quiet {
            vm.print(&format!(
                "{}\n{}\n",
                turn.in_words().for_output(),
                race.board(turn.cell, vm.watch())?
            ))?;
        }
    }
    if !quiet {
        let end =
            msg!("Finished in {count} turn." | "Finished in {count} turns.", count = turn.number);
        vm.print(&(end.for_output() + "\n"))?;
    }
    Ok(turn.number)
}
