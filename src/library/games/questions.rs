//! What can be asked of every game.

use std::cell::RefCell;

use dashu_int::UBig;

use super::object::GameValue;
use super::positions::{self, members, values_of};
use crate::common::Result;
use crate::domain::games::{self, Console, Game, Position, Solver};
use crate::domain::picture::Picture;
use crate::library::decisions::OrSolved;
use crate::runtime::{Given, Value, Vm, builtins};

builtins!(
    /// The positions that one move can reach, each once.
    ///
    /// - game: any game
    /// - position: where the move starts
    ///
    /// ```zelva
    /// nim.moves([1, 2])
    /// ```
    /// ```output
    /// [[0, 2], [1, 1], [1, 0]]
    /// ```
    fn moves(vm: &mut Vm, game: &GameValue, position: &Value) -> Result<Vec<Value>> {
        values_of(ask(vm, game, position, |solver, game, at| solver.moves(game, at))?, vm.watch())
    }

    /// The positions that one move can reach and from which the opponent loses.
    ///
    /// - game: any game
    /// - position: where the move starts
    ///
    /// ```zelva
    /// subtraction(1..3).winning_moves(17)
    /// ```
    /// ```output
    /// [16]
    /// ```
    fn winning_moves(vm: &mut Vm, game: &GameValue, position: &Value) -> Result<Vec<Value>> {
        let found = ask(vm, game, position, |solver, game, at| solver.winning_moves(game, at))?;
        if !found.complete {
            vm.note_that(msg!(
                "So large a heap has too many winning splits to list. Each of the others comes \
                 from one of these, by moving a multiple of `grundy_period` from one part to the other."
            ));
        }
        values_of(found.positions, vm.watch())
    }

    /// Whether the player to move wins, when both play their best.
    ///
    /// - game: any game
    /// - position: where the game stands
    ///
    /// ```zelva
    /// subtraction({3, 4}).wins(65)
    /// ```
    /// ```output
    /// false
    /// ```
    fn wins(vm: &mut Vm, game: &GameValue, position: &Value) -> Result<bool> {
        ask(vm, game, position, |solver, game, at| solver.wins(game, at))
    }

    /// A position's Grundy value: the smallest number that is not the value of one of its moves.
    /// It is 0 just if the player to move loses. In a misère game, an end has the value 1.
    ///
    /// - game: any game
    /// - position: where the game stands
    ///
    /// ```zelva
    /// [subtraction({1, 3, 4}).grundy(heap) for heap in 0..6]
    /// ```
    /// ```output
    /// [0, 1, 0, 1, 2, 3, 2]
    /// ```
    fn grundy(vm: &mut Vm, game: &GameValue, position: &Value) -> Result<UBig> {
        ask(vm, game, position, |solver, game, at| solver.grundy(game, at))
    }

    /// The number of moves, of both players, when the winner hurries and the loser delays.
    ///
    /// - game: any game
    /// - position: where the game stands
    ///
    /// ```zelva
    /// subtraction(1..10).game_length(100)
    /// ```
    /// ```output
    /// 19
    /// ```
    fn game_length(vm: &mut Vm, game: &GameValue, position: &Value) -> Result<UBig> {
        ask(vm, game, position, |solver, game, at| solver.length(game, at))
    }

    /// Those of some positions from which the player to move loses.
    ///
    /// - game: any game
    /// - positions: a list, range or set of positions, or a board such as `[0..5, 0..5]`; leave it out for a whole graph
    ///
    /// ```zelva
    /// subtraction({3, 4}).losing(0..15)
    /// ```
    /// ```output
    /// [0, 1, 2, 7, 8, 9, 14, 15]
    /// ```
    fn losing(vm: &mut Vm, game: &GameValue, positions: Option<&Value>) -> Result<Vec<Value>> {
        let mut lost = Vec::new();
        let (positions, _) = positions::several(&game.game(), positions, vm)?;
        judge_each(vm, game, &positions, |position, wins| {
            lost.extend((!wins).then_some(position))
        })?;
        Ok(lost)
    }

    /// Text with a 1 for each position that the player to move wins, and a 0 for each other.
    ///
    /// - game: any game
    /// - positions: a list or range of positions, such as the heaps 0..24; a board such as `[0..5, 0..5]` gives a line for each row; leave it out for a whole graph
    ///
    /// ```zelva
    /// print subtraction({1, 3, 4}).outcomes(0..13)
    /// ```
    /// ```output
    /// 01011110101111
    /// ```
    fn outcomes(vm: &mut Vm, game: &GameValue, positions: Option<&Value>) -> Result<String> {
        let (positions, width) = positions::several(&game.game(), positions, vm)?;
        vm.watch().reserve(noun!("this text"), positions.length().unwrap_or(0), 1)?;
        let mut text = String::new();
        judge_each(vm, game, &positions, |_, wins| {
            text.extend(width.filter(|width| text.len() % (width + 1) == *width).map(|_| '\n'));
            text.push(if wins { '1' } else { '0' });
        })?;
        Ok(text)
    }

    /// Whether the loser can make the game end at one place, whichever winning moves the winner picks.
    ///
    /// - game: any game
    /// - position: where the game stands
    /// - end: a position with no move
    ///
    /// ```zelva
    /// g = graph_game({start: ["left", "right"], left: ["A"], right: ["A", "B"]})
    /// print g.loser_can_end_at("start", "A"), g.loser_can_end_at("start", "B")
    /// ```
    /// ```output
    /// true false
    /// ```
    fn loser_can_end_at(
        vm: &mut Vm,
        game: &GameValue,
        position: &Value,
        end: &Value,
    ) -> Result<bool> {
        let end = read(vm, game, end, "end")?;
        ask(vm, game, position, |solver, game, at| solver.loser_can_end_at(game, at, &end))
    }

    /// Prints why a position is won or lost, by reasoning backwards from the end of the game.
    ///
    /// - game: any game
    /// - position: where the game stands
    ///
    /// ```zelva
    /// explain subtraction({1, 2}), 3
    /// ```
    /// ```output
    /// A move: take 1 or 2 from one heap. Whoever cannot move loses.
    /// Work backwards from the end. A position is won (1) if the player to move
    /// can reach a lost one, and lost (0) if every move leads to a won one.
    ///
    /// 0 is lost (0): there is no move.
    /// 1 is won (1): move to 0, which is lost.
    /// 2 is won (1): move to 0, which is lost.
    /// 3 is lost (0): the moves are to 2 and 1, all won.
    ///
    /// From 3, the player to move loses against best play.
    /// If the winner hurries and the loser delays, the game lasts 2 moves.
    /// ```
    #[with(is(HasEffects))]
    fn explain(vm: &mut Vm, game: &GameValue, position: &Value) -> Result<()> {
        let reasoning = ask(vm, game, position, |solver, game, at| solver.explain(game, at))?;
        vm.print(&(reasoning.for_output() + "\n"))
    }

    /// A picture of a game with its 0s and 1s and the winning moves: a strip of heaps, a board,
    /// a garden or a diagram of arrows.
    ///
    /// - game: any game
    /// - position: where the game stands
    ///
    /// ```zelva
    /// save draw(queen, [20, 40]), "queen.svg"
    /// ```
    fn draw(vm: &mut Vm, game: &GameValue, position: &Value) -> Result<Picture> {
        ask(vm, game, position, |solver, game, at| solver.draw(game, at))
    }

    /// Lets you play against a perfect opponent. Instead of a move you can type hint, undo or quit.
    ///
    /// - game: any game; or the result of `solve`, in which there is no undo
    /// - position: where the game starts; the result of `solve` needs none
    /// - first: whether you move first
    ///
    /// ```zelva,no_run
    /// play subtraction(1..3), 17
    /// ```
    #[with(is(HasEffects), is(Waits))]
    fn play(
        vm: &mut Vm,
        game: OrSolved<&GameValue>,
        position: Given,
        #[default(true)] first: bool,
    ) -> Result<()> {
        vm.refuse_in_odds(msg!("A function inside `odds` cannot play a game."))?;
        let (game, position) = match (game, position.0) {
            (OrSolved::Solved(solved), None) => return solved.play(vm, first),
            (OrSolved::Other(game), Some(position)) => (game, position),
            (OrSolved::Solved(_), Some(_)) => {
                return Err(problem!(
                    "A solved game starts where its function does, so it takes no position."
                )
                .about("position"));
            }
            (OrSolved::Other(_), None) => {
                return Err(problem!("`play` needs the position at which this game starts.")
                    .hint(msg!("Write it after the game, as in `play nim, [3, 4, 5]`.")));
            }
        };
        let start = read(vm, game, position, "position")?;
        let vm = RefCell::new(vm);
        game.solve_sharing(&vm, |solver, game| games::play(solver, &mut &vm, game, start, first))
    }
);

impl Console for &RefCell<&mut Vm> {
    fn say(&mut self, line: &str) -> Result<()> {
        self.borrow_mut().print(&format!("{line}\n"))
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        self.borrow_mut().read_line(prompt)
    }
}

fn read(
    vm: &Vm,
    game: &GameValue,
    value: &Value,
    parameter: &'static str,
) -> Result<Position<Value>> {
    positions::read(&game.game(), value, vm.watch()).map_err(|problem| problem.about(parameter))
}

fn ask<T>(
    vm: &mut Vm,
    game: &GameValue,
    position: &Value,
    question: impl FnOnce(&mut Solver<Value>, &Game<Value>, &Position<Value>) -> Result<T>,
) -> Result<T> {
    let position = read(vm, game, position, "position")?;
    game.solve(vm, |solver, game| question(solver, game, &position))
}

/// Calls `judged` with each of the positions, and whether the player to move wins there.
fn judge_each(
    vm: &mut Vm,
    game: &GameValue,
    positions: &Value,
    mut judged: impl FnMut(Value, bool),
) -> Result<()> {
    let Some(positions) = members(positions) else {
        return Err(wrong_kind!(
            "This must be a list or a range of positions, but this is {found}.",
            found = positions
        )
        .hint(msg!("For example, 0..24 gives the heaps from 0 to 24. `wins` asks about just one."))
        .about("positions"));
    };
    let watch = vm.watch().clone();
    game.solve(vm, |solver, game| {
        for value in positions {
            watch.check()?;
            let position =
                positions::read(game, &value, &watch).map_err(|p| p.about("positions"))?;
            judged(value, solver.wins(game, &position)?);
        }
        Ok(())
    })
}
