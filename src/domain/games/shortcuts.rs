//! Theorems that answer without a search, for positions of any size.
//! Each `known_` function gives `None` where the search is needed after all.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::heaps::{Leftover, Measure};
use super::position::{clamped, xor};
use super::search::{MOST_POSITIONS, too_many_positions};
use super::solver::{Found, after};
use super::{Chessman, Foreign, Game, HeapRules, Position, Rules, Solver, Square, queen};
use crate::common::Result;

impl<V: Foreign> Solver<'_, V> {
    pub(super) fn known_outcome(
        &mut self,
        game: &Game<V>,
        position: &Position<V>,
    ) -> Result<Option<bool>> {
        if let (Rules::Heaps(HeapRules::Subtraction(rules)), [heap]) =
            (game.rules(), position.numbers())
        {
            let outcome = rules.value(Measure::Outcome, game.is_misere(), heap, self.watch)?;
            return Ok(Some(outcome == 1));
        }
        Ok(match chessman_on(game, position) {
            Some((Chessman::Knight, [row, column])) => Some(row.bit(1) || column.bit(1)),
            Some((Chessman::Queen, [row, column])) => Some(queen::partner(row) != *column),
            _ => None,
        })
    }

    pub(super) fn known_grundy(
        &mut self,
        game: &Game<V>,
        position: &Position<V>,
    ) -> Result<Option<UBig>> {
        let numbers = position.numbers();
        if game.is_misere() {
            return Ok(match (game.rules(), numbers) {
                (Rules::Heaps(HeapRules::Subtraction(rules)), [heap]) => {
                    Some(rules.value(Measure::Grundy, true, heap, self.watch)?.into())
                }
                // Misère nim differs from nim only once no heap is larger than 1.
                _ if plays_like_nim(game) => {
                    Some(xor(numbers) ^ UBig::from(numbers.iter().all(|n| *n <= UBig::ONE)))
                }
                _ => None,
            });
        }
        Ok(match (game.rules(), position) {
            (Rules::Piece(piece), Position::Square(square)) => match piece.chessman {
                Some(Chessman::King) => Some(king_grundy(square).into()),
                Some(Chessman::Rook) => Some(xor(square)),
                Some(Chessman::Queen) => Some(piece.queen_table.grundy(square, self.watch)?.into()),
                Some(Chessman::Knight) | None => None,
            },
            _ => self.values_of_parts(game, position)?.map(|values| xor(&values)),
        })
    }

    /// The Grundy values of the heaps, trees or games that lie side by side in a position.
    pub(super) fn values_of_parts(
        &mut self,
        game: &Game<V>,
        position: &Position<V>,
    ) -> Result<Option<Vec<UBig>>> {
        Ok(match (game.rules(), position) {
            _ if game.is_misere() => None,
            (Rules::Heaps(rules), _) => Some(rules.values(position.numbers(), self.watch)?),
            (Rules::Pruning, Position::Garden(garden)) => {
                Some(garden.tree_values().into_iter().map(UBig::from).collect())
            }
            (Rules::Sum(games), Position::Pair(pair)) => {
                Some(vec![self.grundy(&games[0], &pair[0])?, self.grundy(&games[1], &pair[1])?])
            }
            _ => None,
        })
    }

    pub(super) fn known_winning_moves(
        &mut self,
        game: &Game<V>,
        from: &Position<V>,
    ) -> Result<Option<Found<V>>> {
        if game.is_misere() {
            return plays_like_nim(game).then(|| self.misere_nim_moves(game, from)).transpose();
        }
        Ok(match (game.rules(), chessman_on(game, from)) {
            (_, Some((Chessman::Queen, square))) => {
                Some(Found::all(queen::winning_moves(square).into_iter().map(Position::Square)))
            }
            // The outcomes of one heap come quicker than its Grundy values.
            (Rules::Heaps(HeapRules::Subtraction(_)), _) if from.numbers().len() == 1 => None,
            (Rules::Heaps(_) | Rules::Pruning | Rules::Sum(_), _)
            | (_, Some((Chessman::Rook, _))) => Some(self.moves_worth(game, from, &UBig::ZERO)?),
            _ => None,
        })
    }

    pub(super) fn known_length(&self, game: &Game<V>, position: &Position<V>) -> Option<UBig> {
        // The loser gives up one row or column, and the winner one more to restore the pattern.
        match chessman_on(game, position)? {
            (Chessman::King, [row, column]) => {
                Some(((row >> 1) + (column >> 1)) * 2u8 + u8::from(row.bit(0) || column.bit(0)))
            }
            (Chessman::Rook, [row, column]) => {
                Some(row.min(column) * 2u8 + u8::from(row != column))
            }
            _ => None,
        }
    }

    /// Fails at once where even the shortest game has more positions than a search may visit.
    pub(super) fn refuse_hopeless(&mut self, game: &Game<V>, position: &Position<V>) -> Result<()> {
        if clamped(&shortest_game(game, position)) > MOST_POSITIONS as u64 {
            return self.spend(u64::MAX).and(Err(too_many_positions()));
        }
        Ok(())
    }

    /// The moves to positions with the Grundy value `target`, in normal play.
    fn moves_worth(
        &mut self,
        game: &Game<V>,
        from: &Position<V>,
        target: &UBig,
    ) -> Result<Found<V>> {
        let change = self.grundy(game, from)? ^ target;
        let mut found = Found::all([]);
        match (game.rules(), from) {
            _ if change.is_zero() => {}
            (Rules::Heaps(rules), _) => {
                let heaps = from.numbers();
                for (index, value) in rules.values(heaps, self.watch)?.into_iter().enumerate() {
                    let (leftovers, complete) =
                        rules.moves_worth(&heaps[index], &(value ^ &change), self.watch)?;
                    self.spend(rules.effort(&heaps[index]))?;
                    if !leftovers.is_empty() {
                        self.make_room(leftovers.len() as u64, from)?;
                    }
                    found.positions.extend(leftovers.into_iter().map(|l| after(from, index, l)));
                    found.complete &= complete;
                }
            }
            (_, Position::Square(square)) if plays_like_nim(game) => {
                let lowered = square.iter().map(|number| number ^ &change).enumerate();
                let possible = lowered.filter(|(index, number)| *number < square[*index]);
                found.positions.extend(possible.map(|(index, n)| with_number(from, index, n)));
            }
            (Rules::Pruning, Position::Garden(garden)) => {
                let cuts = u32::try_from(target).map_or(Vec::new(), |t| garden.cuts_worth(t));
                self.make_room(cuts.len() as u64, from)?;
                found.positions.extend(cuts.into_iter().map(|at| Position::Garden(garden.cut(at))));
            }
            (Rules::Sum(games), Position::Pair(pair)) => {
                let mut moves = [Vec::new(), Vec::new()];
                for side in 0..2 {
                    let target = self.grundy(&games[side], &pair[side])? ^ &change;
                    let in_side = self.moves_worth(&games[side], &pair[side], &target)?;
                    moves[side] = in_side.positions;
                    found.complete &= in_side.complete;
                }
                found.positions = self.in_either(from, pair, moves)?;
            }
            _ => {
                for position in self.moves(game, from)? {
                    if self.grundy(game, &position)? == *target {
                        found.positions.push(position);
                    }
                }
            }
        }
        Ok(found)
    }

    /// A winning move is that of plain nim, or else leaves 0 or 1 of the last large heap.
    fn misere_nim_moves(&mut self, game: &Game<V>, from: &Position<V>) -> Result<Found<V>> {
        let total = xor(from.numbers());
        let mut found = Found::all([]);
        for (index, heap) in from.numbers().iter().enumerate() {
            let balancing = heap ^ &total;
            let sizes = [balancing.clone(), balancing ^ UBig::ONE];
            let moves = sizes.into_iter().filter(|size| size < heap);
            let moves: Vec<_> = moves.map(|size| with_number(from, index, size)).collect();
            self.make_room(moves.len() as u64, from)?;
            found.positions.extend(self.those_lost(game, moves)?);
        }
        Ok(found)
    }
}

/// The piece and its square, if this is normal play with a piece whose theory is known.
pub(super) fn chessman_on<'p, V: Foreign>(
    game: &Game<V>,
    position: &'p Position<V>,
) -> Option<(Chessman, &'p Square)> {
    match (game.rules(), position) {
        (Rules::Piece(piece), Position::Square(square)) if !game.is_misere() => {
            Some((piece.chessman?, square))
        }
        _ => None,
    }
}

/// The rook's row and column are two heaps of nim.
pub(super) fn plays_like_nim<V: Foreign>(game: &Game<V>) -> bool {
    match game.rules() {
        Rules::Heaps(rules) => matches!(rules, HeapRules::Nim),
        Rules::Piece(piece) => piece.chessman == Some(Chessman::Rook),
        _ => false,
    }
}

fn with_number<V: Foreign>(position: &Position<V>, index: usize, number: UBig) -> Position<V> {
    let Position::Square(square) = position else {
        return after(position, index, Leftover::One(number));
    };
    let mut square = square.clone();
    square[index] = number;
    Position::Square(square)
}

fn king_grundy([row, column]: &Square) -> u8 {
    2 * u8::from(row.min(column).bit(0)) + u8::from(row.bit(0) != column.bit(0))
}

/// No game from this position is over in fewer moves.
fn shortest_game<V: Foreign>(game: &Game<V>, position: &Position<V>) -> UBig {
    let total = || position.numbers().iter().sum::<UBig>();
    match (game.rules(), position) {
        (Rules::Heaps(HeapRules::Subtraction(rules)), _) => {
            position.numbers().iter().map(|heap| heap / rules.largest()).sum()
        }
        (Rules::Piece(piece), _) => match piece.chessman {
            Some(Chessman::King | Chessman::Knight) => total() / 3u8,
            _ => UBig::ZERO,
        },
        (Rules::Sum(games), Position::Pair(pair)) => {
            shortest_game(&games[0], &pair[0]) + shortest_game(&games[1], &pair[1])
        }
        _ => UBig::ZERO,
    }
}
