//! The questions that can be asked of every game.

use std::ops::Range;

use dashu_int::UBig;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::heaps::Leftover;
use super::search::{Memo, mex, too_many_positions};
use super::{Foreign, Game, Position, Rules};
use crate::common::wording::with_thousands;
use crate::common::{Problem, Result, Watch};

/// A longer list of moves takes hundreds of megabytes, and nobody can use it.
pub const MOST_MOVES: u64 = 2_000_000;

/// The moves that an optional extra may look at: some hundredths of a second.
const MOVES_IN_A_MOMENT: u64 = 200_000;

/// Calls the user's function on a position, and gives the positions that it lists.
pub type Ask<'a, V> = dyn FnMut(&V, &V) -> Result<Vec<V>> + 'a;

pub struct Solver<'a, V> {
    pub(super) watch: &'a Watch,
    ask: &'a mut Ask<'a, V>,
    /// The moves that may still be looked at, inside [`Self::in_a_moment`].
    allowance: Option<u64>,
}

/// Moves with some property. A huge heap may be split in more such ways than any list could hold.
pub struct Found<V> {
    pub positions: Vec<Position<V>>,
    pub complete: bool,
}

impl<V> Found<V> {
    pub(super) fn all(positions: impl IntoIterator<Item = Position<V>>) -> Self {
        Self { positions: positions.into_iter().collect(), complete: true }
    }
}

impl<'a, V: Foreign> Solver<'a, V> {
    pub fn new(watch: &'a Watch, ask: &'a mut Ask<'a, V>) -> Self {
        Self { watch, ask, allowance: None }
    }

    /// The positions that one move can reach, each once.
    pub fn moves(&mut self, game: &Game<V>, from: &Position<V>) -> Result<Vec<Position<V>>> {
        Ok(match (game.rules(), from) {
            (Rules::Heaps(rules), Position::Heap(_) | Position::Heaps(_)) => {
                let counts = from.numbers().iter().map(|heap| rules.move_count(heap));
                self.make_room(counts.fold(0, u64::saturating_add), from)?;
                let moves_in = |(index, heap)| {
                    rules.moves(heap).into_iter().map(move |left| after(from, index, left))
                };
                from.numbers().iter().enumerate().flat_map(moves_in).collect()
            }
            (Rules::Piece(piece), Position::Square(square)) => {
                self.make_room(piece.move_count(square), from)?;
                let moves = piece.moves(square).map(Position::Square).collect();
                if piece.chessman.is_some() { moves } else { each_once(moves) }
            }
            (Rules::Pruning, Position::Garden(garden)) => {
                let cuts = garden.different_cuts();
                self.make_room(cuts.len() as u64, from)?;
                cuts.into_iter().map(|branch| Position::Garden(garden.cut(branch))).collect()
            }
            (Rules::Graph(graph), Position::Foreign(_)) => {
                let moves = graph.moves(from);
                self.spend(moves.len() as u64)?;
                each_once(moves)
            }
            (Rules::Own(function), Position::Foreign(value)) => {
                let moves = (self.ask)(function, value)?;
                self.spend(moves.len() as u64)?;
                each_once(moves.into_iter().map(Position::Foreign).collect())
            }
            (Rules::Sum(games), Position::Pair(pair)) => {
                let moves = [self.moves(&games[0], &pair[0])?, self.moves(&games[1], &pair[1])?];
                self.in_either(from, pair, moves)?
            }
            _ => return Err(not_a_position(game, from)),
        })
    }

    /// Whether the player to move can force a win.
    pub fn wins(&mut self, game: &Game<V>, position: &Position<V>) -> Result<bool> {
        match self.known_outcome(game, position)? {
            Some(wins) => Ok(wins),
            None => Ok(!self.grundy(game, position)?.is_zero()),
        }
    }

    /// The outcomes of single heaps, as 0s and 1s.
    pub fn outcomes(&mut self, game: &Game<V>, heaps: Range<u64>) -> Result<String> {
        self.watch.reserve(noun!("this text"), heaps.end - heaps.start, 1)?;
        let outcome = |heap| {
            self.watch.check()?;
            Ok(if self.wins(game, &Position::heap(heap))? { '1' } else { '0' })
        };
        heaps.map(outcome).collect()
    }

    /// The smallest number that is not the value of a move. In misère play an end has the value 1.
    pub fn grundy(&mut self, game: &Game<V>, position: &Position<V>) -> Result<UBig> {
        if let Some(value) = self.known_grundy(game, position)? {
            return Ok(value);
        }
        self.refuse_hopeless(game, position)?;
        let at_the_end = u32::from(game.is_misere());
        // Taken out meanwhile, since the user's function may ask about this same game.
        let mut memo = game.memory.grundy.take();
        let value = memo.solve(
            position.clone().simplified(),
            self.watch,
            |position| self.moves(game, position).map(simplified),
            |_, values| if values.is_empty() { at_the_end } else { mex(values) },
        )?;
        game.memory.grundy.replace(memo);
        Ok(value.into())
    }

    pub fn winning_moves(&mut self, game: &Game<V>, from: &Position<V>) -> Result<Found<V>> {
        if let Some(found) = self.known_winning_moves(game, from)? {
            return Ok(found);
        }
        if !self.wins(game, from)? {
            return Ok(Found::all([]));
        }
        let moves = self.moves(game, from)?;
        self.those_lost(game, moves).map(Found::all)
    }

    /// Those of `positions` from which the player to move loses.
    pub(super) fn those_lost(
        &mut self,
        game: &Game<V>,
        positions: Vec<Position<V>>,
    ) -> Result<Vec<Position<V>>> {
        let mut lost = Vec::new();
        for position in positions {
            self.watch.check()?;
            if !self.wins(game, &position)? {
                lost.push(position);
            }
        }
        Ok(lost)
    }

    /// The number of moves when the winner hurries and the loser delays.
    pub fn length(&mut self, game: &Game<V>, position: &Position<V>) -> Result<UBig> {
        if let Some(length) = self.known_length(game, position) {
            return Ok(length);
        }
        self.refuse_hopeless(game, position)?;
        // Whoever moves last wins, so a length also tells who does.
        let is_lost = |length: &u32| length.is_multiple_of(2) != game.is_misere();
        let mut memo = game.memory.length.take();
        let length = memo.solve(
            position.clone().simplified(),
            self.watch,
            |position| self.sensible_moves(game, position).map(simplified),
            |_, lengths| {
                let quickest_win = lengths.iter().copied().filter(is_lost).min();
                quickest_win.or(lengths.iter().copied().max()).map_or(0, |length| length + 1)
            },
        )?;
        game.memory.length.replace(memo);
        Ok(length.into())
    }

    /// Whether the loser can make the game end at `end`, whichever winning moves the winner picks.
    pub fn loser_can_end_at(
        &mut self,
        game: &Game<V>,
        start: &Position<V>,
        end: &Position<V>,
    ) -> Result<bool> {
        #[derive(Clone, Copy)]
        struct Verdict {
            wins: bool,
            ends_there: bool,
        }
        self.refuse_hopeless(game, start)?;
        let combine = |position: &Position<V>, after: &[Verdict]| match after.first() {
            None => Verdict { wins: game.is_misere(), ends_there: position == end },
            Some(Verdict { wins: false, .. }) => {
                Verdict { wins: true, ends_there: after.iter().all(|next| next.ends_there) }
            }
            Some(_) => {
                Verdict { wins: false, ends_there: after.iter().any(|next| next.ends_there) }
            }
        };
        let watch = self.watch;
        let moves = |position: &Position<V>| self.sensible_moves(game, position);
        Ok(Memo::default().solve(start.clone(), watch, moves, combine)?.ends_there)
    }

    /// A perfect player's move: if the game is small enough to tell, the quickest win or the
    /// slowest loss.
    pub(super) fn best_move(
        &mut self,
        game: &Game<V>,
        from: &Position<V>,
    ) -> Result<Option<Position<V>>> {
        let winning = self.winning_moves(game, from)?.positions;
        let moves = if winning.is_empty() { self.moves(game, from)? } else { winning };
        let best = self.in_a_moment(|solver| {
            let length = solver.length(game, from)?;
            for (index, position) in moves.iter().enumerate() {
                if solver.length(game, position)? + 1u8 == length {
                    return Ok(index);
                }
            }
            Ok(0)
        })?;
        Ok(moves.into_iter().nth(best.unwrap_or(0)))
    }

    /// Every position that can follow from `starts`, with the most moves that can still be made
    /// from it. A position comes after all that it leads to.
    pub(super) fn backwards(
        &mut self,
        game: &Game<V>,
        starts: &[Position<V>],
    ) -> Result<Vec<(Position<V>, u32)>> {
        let mut memo = Memo::default();
        for start in starts {
            self.refuse_hopeless(game, start)?;
            memo.solve(
                start.clone(),
                self.watch,
                |position| self.moves(game, position),
                |_, heights: &[u32]| heights.iter().max().map_or(0, |height| height + 1),
            )?;
        }
        let mut positions: Vec<_> = memo.into_answers().collect();
        positions.sort_by(|(a, low), (b, high)| (low, a.numbers()).cmp(&(high, b.numbers())));
        Ok(positions)
    }

    /// The result of `work`, or `None` if it is too big to finish at once.
    pub(super) fn in_a_moment<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let outer = self.allowance.replace(MOVES_IN_A_MOMENT);
        let result = work(self);
        let gave_up = std::mem::replace(&mut self.allowance, outer) == Some(0);
        match result {
            Err(problem) if gave_up && problem.is_mistake() => Ok(None),
            result => result.map(Some),
        }
    }

    /// The winning moves if there are any, and otherwise all moves.
    fn sensible_moves(&mut self, game: &Game<V>, from: &Position<V>) -> Result<Vec<Position<V>>> {
        match self.winning_moves(game, from)? {
            Found { complete: false, .. } => self.spend(u64::MAX).and(Err(too_many_positions())),
            Found { positions, .. } if positions.is_empty() => self.moves(game, from),
            Found { positions, .. } => Ok(positions),
        }
    }

    /// The moves of a sum, given those of its two games.
    pub(super) fn in_either(
        &mut self,
        from: &Position<V>,
        [left, right]: &[Position<V>; 2],
        [in_left, in_right]: [Vec<Position<V>>; 2],
    ) -> Result<Vec<Position<V>>> {
        self.make_room((in_left.len() + in_right.len()) as u64, from)?;
        let in_left = in_left.into_iter().map(|moved| Position::pair(moved, right.clone()));
        let in_right = in_right.into_iter().map(|moved| Position::pair(left.clone(), moved));
        Ok(in_left.chain(in_right).collect())
    }

    /// Fails unless a list of `count` positions like `from` can be made.
    pub(super) fn make_room(&mut self, count: u64, from: &Position<V>) -> Result<()> {
        let bytes = from.bytes();
        self.spend(count.saturating_mul((bytes / size_of::<Position<V>>()) as u64))?;
        if count > MOST_MOVES {
            bail!(
                "There is more than {most} move from {position}, which is too many to go through."
                    | "There are more than {most} moves from {position}, which is too many to go through.",
                most = with_thousands(MOST_MOVES),
                position = from.brief()
            );
        }
        self.watch.reserve(noun!("the list of moves"), count, bytes)
    }

    pub(super) fn spend(&mut self, moves: u64) -> Result<()> {
        self.allowance = self.allowance.map(|left| left.saturating_sub(moves.max(1)));
        if self.allowance == Some(0) { Err(too_many_positions()) } else { self.watch.check() }
    }
}

/// The position after a move has left `leftover` of the heap at `index`.
pub(super) fn after<V: Foreign>(from: &Position<V>, index: usize, left: Leftover) -> Position<V> {
    let replaced = |parts: &[UBig]| {
        let heaps = from.numbers();
        Position::Heaps([&heaps[..index], parts, &heaps[index + 1..]].concat())
    };
    match (from, left) {
        (Position::Heap(_), Leftover::One(heap)) => Position::Heap(heap),
        (_, Leftover::One(heap)) => replaced(&[heap]),
        (_, Leftover::Two(heaps)) => replaced(&heaps),
    }
}

fn not_a_position<V: Foreign>(game: &Game<V>, position: &Position<V>) -> Problem {
    problem!("{position} is not a position of the game {game}.", position = position.brief(), game)
}

fn simplified<V: Foreign>(positions: Vec<Position<V>>) -> Vec<Position<V>> {
    positions.into_iter().map(Position::simplified).collect()
}

fn each_once<V: Foreign>(positions: Vec<Position<V>>) -> Vec<Position<V>> {
    if positions.len() < 2 {
        return positions;
    }
    positions.into_iter().collect::<IndexSet<_, RandomState>>().into_iter().collect()
}
