//! The one search behind every game: depth first, memoised, and with its stack on the heap.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Foreign, Position};
use crate::common::wording::with_thousands;
use crate::common::{Problem, Result, Watch};

/// About a gigabyte and a few seconds. It is also what ends the search of an endless game.
pub const MOST_POSITIONS: usize = 10_000_000;

const MOVES_PER_REPORT: usize = 1 << 14;

#[derive(Clone, Copy)]
enum State<T> {
    Waiting,
    /// On the line of play being followed.
    Open,
    Solved(T),
}

/// One position on the line of play. Its moves are in the shared list, from `first_move` on.
struct Frame {
    position: usize,
    first_move: usize,
    next_move: usize,
}

/// The answers to one question about the positions of one game.
/// After an error it holds half-finished work, and must be thrown away.
pub struct Memo<V, T> {
    states: IndexMap<Position<V>, State<T>, RandomState>,
    most: usize,
}

impl<V, T> Default for Memo<V, T> {
    fn default() -> Self {
        Self { states: IndexMap::default(), most: MOST_POSITIONS }
    }
}

impl<V: Foreign, T: Copy> Memo<V, T> {
    /// The answer for `start`, where `combine` makes a position's answer from those of its moves.
    pub fn solve(
        &mut self,
        start: Position<V>,
        watch: &Watch,
        mut moves_from: impl FnMut(&Position<V>) -> Result<Vec<Position<V>>>,
        mut combine: impl FnMut(&Position<V>, &[T]) -> T,
    ) -> Result<T> {
        if let Some(&State::Solved(answer)) = self.states.get(&start) {
            return Ok(answer);
        }
        // Earlier questions must not use up this one's room.
        let limit = self.states.len() + self.most;
        let mut line: Vec<Frame> = Vec::new();
        let mut moves: Vec<usize> = Vec::new();
        let mut answers: Vec<T> = Vec::new();
        let mut unreported = 0;
        let mut visited = self.index_of(start, watch)?;
        loop {
            match self.states[visited] {
                State::Solved(answer) => answers.push(answer),
                State::Open => return Err(self.cycle(&line, visited)),
                State::Waiting => {
                    let first_move = moves.len();
                    // The last move tends to get nearest to the end, which keeps the line short.
                    for reached in moves_from(self.position(visited))?.into_iter().rev() {
                        moves.push(self.index_of(reached, watch)?);
                    }
                    if self.states.len() > limit {
                        return Err(too_many_positions());
                    }
                    unreported += 1 + moves.len() - first_move;
                    if unreported >= MOVES_PER_REPORT {
                        unreported = 0;
                        watch.progress(
                            msg!("Solving positions"),
                            self.states.len() as u64,
                            None,
                        )?;
                    }
                    self.states[visited] = State::Open;
                    line.push(Frame { position: visited, first_move, next_move: first_move });
                }
            }
            while let Some(frame) = line.pop_if(|frame| frame.next_move == moves.len()) {
                let first_answer = answers.len() - (moves.len() - frame.first_move);
                let answer = combine(self.position(frame.position), &answers[first_answer..]);
                self.states[frame.position] = State::Solved(answer);
                moves.truncate(frame.first_move);
                answers.truncate(first_answer);
                answers.push(answer);
            }
            let Some(frame) = line.last_mut() else { return Ok(answers[0]) };
            visited = moves[frame.next_move];
            frame.next_move += 1;
        }
    }

    /// Every solved position with its answer, in the order in which they were met.
    pub fn into_answers(self) -> impl Iterator<Item = (Position<V>, T)> {
        self.states.into_iter().filter_map(|(position, state)| match state {
            State::Solved(answer) => Some((position, answer)),
            State::Waiting | State::Open => None,
        })
    }

    fn position(&self, index: usize) -> &Position<V> {
        self.states.get_index(index).expect("indices come from this map").0
    }

    fn index_of(&mut self, position: Position<V>, watch: &Watch) -> Result<usize> {
        if self.states.len() == self.states.capacity() {
            watch.reserve(noun!("this game"), 2 * self.states.len() as u64, position.bytes())?;
        }
        let entry = self.states.entry(position);
        let index = entry.index();
        entry.or_insert(State::Waiting);
        Ok(index)
    }

    fn cycle(&self, line: &[Frame], repeated: usize) -> Problem {
        const SHOWN_AT_EACH_END: usize = 6;
        let indices = line.iter().map(|frame| frame.position);
        let cycle: Vec<_> = indices.skip_while(|&at| at != repeated).chain([repeated]).collect();
        let hidden = SHOWN_AT_EACH_END..cycle.len().saturating_sub(SHOWN_AT_EACH_END);
        let name = |(place, &index): (usize, &usize)| match hidden.contains(&place) {
            false => Some(self.position(index).brief()),
            true => (place == hidden.start).then(|| "…".to_owned()),
        };
        let names: Vec<_> = cycle.iter().enumerate().filter_map(name).collect();
        problem!(
            "This game could go on for ever, because it has a cycle: {positions}.",
            positions = names.join(" → ")
        )
        .hint(msg!("Change the moves so that no position can come back."))
    }
}

pub fn too_many_positions() -> Problem {
    problem!(
        "This question needs more than {most} position, which is too many to work through."
            | "This question needs more than {most} positions, which is too many to work through.",
        most = with_thousands(MOST_POSITIONS)
    )
    .hint(msg!("Start from a smaller position. In a game of your own, check that every game ends."))
}

/// The smallest number that is not among `values`.
pub fn mex(values: &[u32]) -> u32 {
    let small = values.iter().filter(|&&value| value < u64::BITS);
    let lowest = small.fold(0u64, |seen, value| seen | 1 << value).trailing_ones();
    if lowest < u64::BITS {
        return lowest;
    }
    let mut seen = vec![false; values.len()];
    for &value in values {
        if let Some(slot) = seen.get_mut(value as usize) {
            *slot = true;
        }
    }
    seen.iter().take_while(|&&seen| seen).count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of moves in a game that has one move at most, given by `next`.
    fn follow(start: i64, most: usize, next: fn(i64) -> Option<i64>) -> Result<u32> {
        let moves = |position: &Position<i64>| match position {
            Position::Foreign(n) => Ok(next(*n).into_iter().map(Position::Foreign).collect()),
            _ => unreachable!(),
        };
        let count = |_: &Position<i64>, after: &[u32]| after.first().map_or(0, |moves| moves + 1);
        let mut memo = Memo { most, ..Memo::default() };
        memo.solve(Position::Foreign(start), &Watch::default(), moves, count)
    }

    #[test]
    fn follows_a_long_game_up_to_its_limit() {
        let down = |n| (n > 0).then_some(n - 1);
        assert_eq!(follow(99_999, 100_000, down).unwrap(), 99_999);
        assert!(follow(100, 100, down).unwrap_err().message.for_person().contains("too many"));
    }

    #[test]
    fn shows_the_cycle_and_not_the_way_to_it() {
        let problem = follow(0, 100, |n| Some(if n == 4 { 2 } else { n + 1 })).unwrap_err();
        assert!(problem.message.for_person().ends_with("cycle: 2 → 3 → 4 → 2."), "{problem}");
        let problem = follow(0, 100, |n| Some((n + 1) % 50)).unwrap_err();
        assert!(problem.message.for_person().contains("4 → 5 → … → 45 → 46"), "{problem}");
    }

    #[test]
    fn mex_is_the_first_gap() {
        assert_eq!(mex(&[]), 0);
        assert_eq!(mex(&[3, 0, 1, 1, 900]), 2);
        assert_eq!(mex(&(0..200).collect::<Vec<_>>()), 200);
        assert_eq!(mex(&(0..200).filter(|&n| n != 70).collect::<Vec<_>>()), 70);
    }
}
