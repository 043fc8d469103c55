//! Why a position is won or lost: the reasoning from the end of the game backwards, in words.

use dashu_int::UBig;

use super::garden::MOST_DRAWN;
use super::position::xor;
use super::shortcuts::{chessman_on, plays_like_nim};
use super::{Chessman, Foreign, Game, Measure, Position, Repeat, Rules, Solver, queen};
use crate::common::{Message, Noun, Result};

/// A pupil can check a couple of pages of reasoning. Of a longer one, only the start is told.
const MOST_STEPS: usize = 120;
const OPENING_STEPS: usize = 12;

/// The positions that one sentence names.
const MOST_NAMED: usize = 6;

/// Who wins, and how.
pub(super) struct Verdict<V> {
    position: String,
    wins: bool,
    winning: Vec<Position<V>>,
    cuts: Option<Noun>,
}

impl<V: Foreign> Verdict<V> {
    /// One sentence, with a space or a line break after the position.
    pub fn in_words(&self, space: char) -> Message {
        let position = &self.position;
        match (self.wins, self.winning.as_slice()) {
            (true, []) => {
                msg!("From {position},{space}the player to move has won.", position, space)
            }
            _ if let Some(numbers) = &self.cuts => msg!(
                "From {position},{space}the player to move wins by cutting branch {numbers}.",
                position,
                space,
                numbers
            ),
            (true, moves) => msg!(
                "From {position},{space}the player to move wins by moving to {moves}.",
                position,
                space,
                moves = Noun::any_of(named(moves))
            ),
            (false, _) => msg!(
                "From {position},{space}the player to move loses against best play.",
                position,
                space
            ),
        }
    }
}

impl<V: Foreign> Solver<'_, V> {
    pub fn explain(&mut self, game: &Game<V>, position: &Position<V>) -> Result<Message> {
        // First, so that a position that cannot be solved fails before any optional work.
        let conclusion = self.conclusion(game, position)?;
        let method = msg!(
            "Work backwards from the end. A position is won (1) if the player to move\n\
             can reach a lost one, and lost (0) if every move leads to a won one."
        );
        let numbering = matches!(position, Position::Garden(_)).then_some(msg!(
            "The branches of each garden are numbered as `draw` shows them: from 1,\n\
             tree by tree, with each branch before those that grow on it."
        ));
        let opening = [game.description(), method].into_iter().chain(numbering);
        let mut paragraphs = vec![Message::joined(opening, "\n")];
        let steps = self.steps_back(game, std::slice::from_ref(position))?;
        let is_whole = (1..=MOST_STEPS).contains(&steps.len());
        if is_whole {
            paragraphs.push(self.steps_in_words(game, &steps)?);
            paragraphs.extend(self.xor_rule(game, position)?);
        } else {
            let small = small_positions(position);
            let mut opening = if small.is_empty() { steps } else { self.steps_back(game, &small)? };
            opening.truncate(OPENING_STEPS);
            if !opening.is_empty() {
                let opening = self.steps_in_words(game, &opening)?;
                paragraphs.push(Message::joined([opening, msg!("… and so on.")], "\n"));
            }
            paragraphs.extend(self.pattern_rule(game, position)?);
            paragraphs.extend(self.xor_rule(game, position)?);
            paragraphs.push(self.step_in_words(game, position)?);
        }
        paragraphs.push(conclusion);
        Ok(Message::joined(paragraphs, "\n\n"))
    }

    pub(super) fn verdict(&mut self, game: &Game<V>, position: &Position<V>) -> Result<Verdict<V>> {
        let winning = self.winning_moves(game, position)?.positions;
        let cuts = cuts(position, &winning);
        Ok(Verdict { position: position.brief(), wins: self.wins(game, position)?, winning, cuts })
    }

    fn conclusion(&mut self, game: &Game<V>, position: &Position<V>) -> Result<Message> {
        let mut lines = vec![self.verdict(game, position)?.in_words(' ')];
        let length = self.in_a_moment(|solver| solver.length(game, position))?;
        if let Some(count) = length.filter(|length| !length.is_zero()) {
            lines.push(msg!(
                "If the winner hurries and the loser delays, the game lasts {count} move."
                    | "If the winner hurries and the loser delays, the game lasts {count} moves.",
                count
            ));
        }
        Ok(Message::joined(lines, "\n"))
    }

    /// All that can follow from `starts`, from the end; or nothing if that is very much.
    fn steps_back(&mut self, game: &Game<V>, starts: &[Position<V>]) -> Result<Vec<Position<V>>> {
        let steps = self.in_a_moment(|solver| solver.backwards(game, starts))?;
        Ok(steps.into_iter().flatten().map(|(position, _)| position).collect())
    }

    fn steps_in_words(&mut self, game: &Game<V>, steps: &[Position<V>]) -> Result<Message> {
        let lines = steps.iter().map(|position| self.step_in_words(game, position));
        Ok(Message::joined(lines.collect::<Result<Vec<_>>>()?, "\n"))
    }

    fn step_in_words(&mut self, game: &Game<V>, position: &Position<V>) -> Result<Message> {
        let wins = self.wins(game, position)?;
        let moves = match wins {
            true => Some(self.winning_moves(game, position)?.positions),
            false => self.in_a_moment(|solver| solver.moves(game, position))?,
        };
        let cuts = moves.as_ref().and_then(|moves| cuts(position, moves));
        let position = position.brief();
        Ok(match (wins, moves.as_deref()) {
            (true, Some(moves)) if let Some(numbers) = cuts => msg!(
                "{position} is won (1): cut branch {numbers}, leaving {targets}, which is lost."
                    | "{position} is won (1): cut branch {numbers}, leaving {targets}, which are lost.",
                count = moves.len(),
                position,
                numbers,
                targets = Noun::any_of(named(moves))
            ),
            (_, None) => {
                msg!("{position} is lost (0): every move leads to a won position.", position)
            }
            (true, Some([])) => msg!("{position} is won (1): there is no move.", position),
            (true, Some([only])) => msg!(
                "{position} is won (1): move to {target}, which is lost.",
                position,
                target = only.brief()
            ),
            (true, Some(moves)) => msg!(
                "{position} is won (1): move to {targets}, which are lost.",
                position,
                targets = Noun::any_of(named(moves))
            ),
            (false, Some([])) => msg!("{position} is lost (0): there is no move.", position),
            (false, Some([only])) => msg!(
                "{position} is lost (0): the only move is to {target}, which is won.",
                position,
                target = only.brief()
            ),
            (false, Some(moves)) => msg!(
                "{position} is lost (0): the moves are to {targets}, all won.",
                position,
                targets = Noun::all_of(named(moves))
            ),
        })
    }

    /// The pattern that the reasoning falls into, where one is known.
    fn pattern_rule(&mut self, game: &Game<V>, position: &Position<V>) -> Result<Option<Message>> {
        if let Some((chessman, [row, _])) = chessman_on(game, position) {
            return Ok(Some(losing_squares(chessman, row)));
        }
        if game.is_misere() && plays_like_nim(game) {
            return Ok(Some(msg!(
                "While some number is above 1, a position is lost just if the numbers' xor is 0.\n\
                 After that, it is lost just if an odd number of 1s is left."
            )));
        }
        let (Rules::Heaps(rules), [heap]) = (game.rules(), position.numbers()) else {
            return Ok(None);
        };
        // A heap that needed the period has found it already, so a short search is enough.
        const HEAPS_SEARCHED: u64 = 2_000;
        if !rules.has_proofs(game.is_misere()) {
            return Ok(None);
        }
        match rules.repeat(Measure::Outcome, game.is_misere(), Some(HEAPS_SEARCHED), self.watch)? {
            Repeat::Proved(cycle) if *heap >= UBig::from(cycle.end()) => Ok(Some(msg!(
                "From heap {start} on, the outcomes repeat with period {period}.\n\
                 So heap {heap} has the same outcome as heap {small_heap}.",
                start = cycle.start,
                period = cycle.period,
                heap = position.brief(),
                small_heap = cycle.reduce(heap)
            ))),
            _ => Ok(None),
        }
    }

    fn xor_rule(&mut self, game: &Game<V>, position: &Position<V>) -> Result<Option<Message>> {
        let each_part = match position {
            Position::Heaps(heaps) if heaps.len() > 1 => noun!("each heap"),
            Position::Garden(_) => noun!("each tree"),
            Position::Pair(_) => noun!("each game"),
            _ => return Ok(None),
        };
        let values = self.values_of_parts(game, position)?.filter(|values| values.len() > 1);
        Ok(values.map(|values| {
            msg!("There is a short cut.").then(msg!(
                "{each_part} has a Grundy value: the smallest number that is\n\
                 not the value of one of its moves. A position is lost just if the xor of these\n\
                 values (their sum in binary, without carrying) is 0.\n\
                 Here the values are {values}, and their xor is {xor}.",
                each_part,
                values = Noun::all_of(&values),
                xor = xor(&values)
            ))
        }))
    }
}

/// The numbers of the branches whose cuts reach `moves`, in a garden that can be drawn.
fn cuts<V: Foreign>(from: &Position<V>, moves: &[Position<V>]) -> Option<Noun> {
    let Position::Garden(garden) = from else { return None };
    let branches = 1..=garden.depths().len();
    let reaches = |number: &usize| moves.contains(&Position::Garden(garden.cut(number - 1)));
    (!moves.is_empty() && *branches.end() <= MOST_DRAWN)
        .then(|| Noun::any_of(branches.filter(reaches)))
}

fn losing_squares(chessman: Chessman, row: &UBig) -> Message {
    match chessman {
        Chessman::King => msg!(
            "The lost squares are those with an even row and an even column. Every move\n\
             leaves them, and from any other square one move returns to them."
        ),
        Chessman::Knight => msg!(
            "The lost squares form blocks of two by two: both the row and the column\n\
             leave 0 or 1 when divided by 4."
        ),
        Chessman::Rook => msg!(
            "The lost squares are those whose row and column are equal. Every move\n\
             leaves them, and from any other square one move returns to them."
        ),
        Chessman::Queen => msg!(
            "Each row, column and diagonal has one lost square: [0, 0], [1, 2], [3, 5], [4, 7]\n\
             and so on, with their mirror images. Number k is [a, a + k], where a is k times\n\
             the golden ratio 1.618…, rounded down. In row {row} it is in column {column}.",
            row,
            column = queen::partner(row)
        ),
    }
}

/// Positions near the end of the game, to begin the reasoning about a far one.
fn small_positions<V: Foreign>(like: &Position<V>) -> Vec<Position<V>> {
    match like {
        Position::Heap(_) => (0..OPENING_STEPS as u64).map(Position::heap).collect(),
        Position::Square(_) => (0..16).map(|at| Position::square(at / 4, at % 4)).collect(),
        _ => Vec::new(),
    }
}

/// The positions for a sentence to list: all, or the first few and how many more.
pub(super) fn named<V: Foreign>(positions: &[Position<V>]) -> impl Iterator<Item = Noun> {
    let shown = if positions.len() > MOST_NAMED { MOST_NAMED - 1 } else { positions.len() };
    let count = positions.len() - shown;
    let more = (count > 0).then(|| noun!("{count} other" | "{count} others", count));
    positions[..shown].iter().map(|position| Noun::verbatim(position.brief())).chain(more)
}
