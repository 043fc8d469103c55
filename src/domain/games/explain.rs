//! Why a position is won or lost: the reasoning from the end of the game backwards, in words.

use dashu_int::UBig;

use super::position::xor;
use super::shortcuts::{chessman_on, plays_like_nim};
use super::{Chessman, Foreign, Game, Measure, Position, Repeat, Rules, Solver, queen};
use crate::common::Result;
use crate::common::wording::{counted, listed};

/// A pupil can check a couple of pages of reasoning. Of a longer one, only the start is told.
const MOST_STEPS: usize = 120;
const OPENING_STEPS: usize = 12;

/// The positions that one sentence names.
const MOST_NAMED: usize = 6;

impl<V: Foreign> Solver<'_, V> {
    pub fn explain(&mut self, game: &Game<V>, position: &Position<V>) -> Result<String> {
        // First, so that a position that cannot be solved fails before any optional work.
        let conclusion = self.conclusion(game, position)?;
        let mut paragraphs = vec![format!(
            "{}\nWork backwards from the end. A position is won (1) if the player to move\n\
             can reach a lost one, and lost (0) if every move leads to a won one.",
            game.description()
        )];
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
                paragraphs.push(format!("{}\n… and so on.", self.steps_in_words(game, &opening)?));
            }
            paragraphs.extend(self.pattern_rule(game, position)?);
            paragraphs.extend(self.xor_rule(game, position)?);
            paragraphs.push(self.step_in_words(game, position)?);
        }
        paragraphs.push(conclusion);
        Ok(paragraphs.join("\n\n"))
    }

    /// Who wins and how, in one sentence.
    pub(super) fn verdict(&mut self, game: &Game<V>, position: &Position<V>) -> Result<String> {
        let winning = self.winning_moves(game, position)?.positions;
        let fate = match (self.wins(game, position)?, winning.as_slice()) {
            (true, []) => "has won".to_owned(),
            (true, moves) => format!("wins by moving to {}", named(moves, "or")),
            (false, _) => "loses against best play".to_owned(),
        };
        Ok(format!("From {}, the player to move {fate}.", position.brief()))
    }

    fn conclusion(&mut self, game: &Game<V>, position: &Position<V>) -> Result<String> {
        let verdict = self.verdict(game, position)?;
        Ok(match self.in_a_moment(|solver| solver.length(game, position))? {
            Some(length) if !length.is_zero() => format!(
                "{verdict}\nIf the winner hurries and the loser delays, the game lasts {}.",
                counted(length, "move")
            ),
            _ => verdict,
        })
    }

    /// All that can follow from `starts`, from the end; or nothing if that is very much.
    fn steps_back(&mut self, game: &Game<V>, starts: &[Position<V>]) -> Result<Vec<Position<V>>> {
        let steps = self.in_a_moment(|solver| solver.backwards(game, starts))?;
        Ok(steps.into_iter().flatten().map(|(position, _)| position).collect())
    }

    fn steps_in_words(&mut self, game: &Game<V>, steps: &[Position<V>]) -> Result<String> {
        let lines = steps.iter().map(|position| self.step_in_words(game, position));
        Ok(lines.collect::<Result<Vec<_>>>()?.join("\n"))
    }

    fn step_in_words(&mut self, game: &Game<V>, position: &Position<V>) -> Result<String> {
        let wins = self.wins(game, position)?;
        let moves = match wins {
            true => Some(self.winning_moves(game, position)?.positions),
            false => self.in_a_moment(|solver| solver.moves(game, position))?,
        };
        let reason = match (wins, moves.as_deref()) {
            (_, None) => "every move leads to a won position".to_owned(),
            (_, Some([])) => "there is no move".to_owned(),
            (true, Some([only])) => format!("move to {}, which is lost", only.brief()),
            (true, Some(moves)) => format!("move to {}, which are lost", named(moves, "or")),
            (false, Some([only])) => format!("the only move is to {}, which is won", only.brief()),
            (false, Some(moves)) => format!("the moves are to {}, all won", named(moves, "and")),
        };
        let outcome = if wins { "won (1)" } else { "lost (0)" };
        Ok(format!("{} is {outcome}: {reason}.", position.brief()))
    }

    /// The pattern that the reasoning falls into, where one is known.
    fn pattern_rule(&mut self, game: &Game<V>, position: &Position<V>) -> Result<Option<String>> {
        if let Some((chessman, [row, _])) = chessman_on(game, position) {
            return Ok(Some(losing_squares(chessman, row)));
        }
        if game.is_misere() && plays_like_nim(game) {
            return Ok(Some(
                "While some number is above 1, a position is lost just if the numbers' xor is 0.\n\
                 After that, it is lost just if an odd number of 1s is left."
                    .to_owned(),
            ));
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
            Repeat::Proved(cycle) if *heap >= UBig::from(cycle.end()) => Ok(Some(format!(
                "From heap {} on, the outcomes repeat with period {}.\n\
                 So heap {} has the same outcome as heap {}.",
                cycle.start,
                cycle.period,
                position.brief(),
                cycle.reduce(heap)
            ))),
            _ => Ok(None),
        }
    }

    fn xor_rule(&mut self, game: &Game<V>, position: &Position<V>) -> Result<Option<String>> {
        let part = match position {
            Position::Heaps(heaps) if heaps.len() > 1 => "heap",
            Position::Garden(_) => "tree",
            Position::Pair(_) => "game",
            _ => return Ok(None),
        };
        let values = self.values_of_parts(game, position)?.filter(|values| values.len() > 1);
        Ok(values.map(|values| {
            format!(
                "There is a short cut. Each {part} has a Grundy value: the smallest number that is\n\
                 not the value of one of its moves. A position is lost just if the xor of these\n\
                 values (their sum in binary, without carrying) is 0.\n\
                 Here the values are {}, and their xor is {}.",
                listed(&values, "and"),
                xor(&values)
            )
        }))
    }
}

fn losing_squares(chessman: Chessman, row: &UBig) -> String {
    match chessman {
        Chessman::King => {
            "The lost squares are those with an even row and an even column. Every move\n\
                           leaves them, and from any other square one move returns to them."
                .to_owned()
        }
        Chessman::Knight => {
            "The lost squares form blocks of two by two: both the row and the column\n\
                             leave 0 or 1 when divided by 4."
                .to_owned()
        }
        Chessman::Rook => "The lost squares are those whose row and column are equal. Every move\n\
                           leaves them, and from any other square one move returns to them."
            .to_owned(),
        Chessman::Queen => format!(
            "Each row, column and diagonal has one lost square: [0, 0], [1, 2], [3, 5], [4, 7]\n\
             and so on, with their mirror images. Number k is [a, a + k], where a is k times\n\
             the golden ratio 1.618…, rounded down. In row {row} it is in column {}.",
            queen::partner(row)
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

/// "a, b or c", or the first few and how many more.
pub(super) fn named<V: Foreign>(positions: &[Position<V>], conjunction: &str) -> String {
    let shown = if positions.len() > MOST_NAMED { MOST_NAMED - 1 } else { MOST_NAMED };
    let more = (positions.len() > shown).then(|| format!("{} others", positions.len() - shown));
    listed(positions.iter().take(shown).map(Position::brief).chain(more), conjunction)
}
