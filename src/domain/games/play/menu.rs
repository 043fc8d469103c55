//! How the moves of a position are listed, and how the user names one.

use dashu_int::UBig;

use crate::common::wording::shortened;
use crate::common::{Message, Noun};
use crate::domain::games::explain::named;
use crate::domain::games::{Foreign, Game, HeapRules, Position, Rules};

/// The moves listed one under another. Any other can be typed as the position that it reaches.
const MOST_LISTED: usize = 30;

/// What the user types. The position reached is understood too, except where it would be
/// mistaken for an amount.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Amount,
    /// The number of a branch in the garden as it is shown.
    Branch,
    /// The number of a move in the list.
    Number,
    Position,
}

pub struct Menu<'a, V: Foreign> {
    pub game: &'a Game<V>,
    pub from: &'a Position<V>,
    moves: Vec<Position<V>>,
    naming: Naming,
}

impl<'a, V: Foreign> Menu<'a, V> {
    pub fn new(game: &'a Game<V>, from: &'a Position<V>, moves: Vec<Position<V>>) -> Self {
        let is_one_word = |position: &Position<V>| words(&position.to_string()).len() == 1;
        let naming = match from {
            _ if lone_heap(game, from).is_some() => Naming::Amount,
            Position::Garden(_) => Naming::Branch,
            Position::Square(_) => Naming::Position,
            Position::Heap(_) | Position::Foreign(_) if moves.iter().any(is_one_word) => {
                Naming::Position
            }
            _ => Naming::Number,
        };
        Self { game, from, moves, naming }
    }

    pub fn moves(&self) -> &[Position<V>] {
        &self.moves
    }

    pub fn prompt(&self) -> Message {
        match self.naming {
            Naming::Amount => msg!("How many do you take?"),
            Naming::Branch => msg!("Which branch do you cut?"),
            Naming::Number => msg!("Which move?"),
            Naming::Position => msg!("Where do you move?"),
        }
    }

    pub fn listing(&self) -> Message {
        match (self.naming, self.from) {
            (Naming::Amount, _) => msg!("You can take {amounts}.", amounts = self.amounts()),
            (Naming::Branch, Position::Garden(garden)) => match garden.depths().len() {
                1 => msg!("You can cut branch 1."),
                last => msg!("You can cut any branch from 1 to {last}.", last),
            },
            (Naming::Number, _) => {
                let numbered = self.moves.iter().zip(1..).take(MOST_LISTED);
                let entries = numbered.map(|(to, number)| format!("{number:>4}: {}", to.brief()));
                let mut lines = vec![msg!("You can move to:")];
                lines.extend(entries.map(Message::verbatim));
                if self.moves.len() > MOST_LISTED {
                    lines.push(msg!(
                        "… and {count} more. For those, type the position."
                            | "… and {count} more. For those, type the position.",
                        count = self.moves.len() - MOST_LISTED
                    ));
                }
                Message::joined(lines, "\n")
            }
            _ => msg!(
                "You can move to {targets}.",
                targets = Noun::any_of(self.moves.iter().map(Position::brief))
            ),
        }
    }

    pub fn find(&self, typed: &str) -> Option<Position<V>> {
        let number = typed.strip_prefix("take").unwrap_or(typed).trim().parse::<usize>().ok();
        let index = number.and_then(|number| number.checked_sub(1));
        match (self.naming, self.from) {
            (Naming::Amount, _) => {
                let amount = Some(UBig::from(number?));
                self.moves.iter().find(|to| taken(self.game, self.from, to) == amount).cloned()
            }
            (Naming::Branch, Position::Garden(garden)) if number.is_some() => {
                let branch = index.filter(|&branch| branch < garden.depths().len())?;
                Some(Position::Garden(garden.cut(branch)))
            }
            (Naming::Number, _) if number.is_some() => self.moves.get(index?).cloned(),
            _ => self.written_as(typed).cloned(),
        }
    }

    /// The move written exactly so, or else the only one with the same words.
    fn written_as(&self, typed: &str) -> Option<&Position<V>> {
        let (unspaced, typed_words) = (typed.replace(' ', ""), words(typed));
        let mut alike = Vec::new();
        for position in &self.moves {
            let written = position.to_string();
            if written.replace(' ', "") == unspaced || written.trim_matches('"') == typed {
                return Some(position);
            }
            if !typed_words.is_empty() && words(&written) == typed_words {
                alike.push(position);
            }
        }
        if let [only] = alike[..] { Some(only) } else { None }
    }

    pub fn refusal(&self, typed: &str) -> Message {
        let advice = match self.naming {
            Naming::Amount | Naming::Branch => self.listing(),
            Naming::Number => {
                msg!("Type a move's number, from 1 to {last}.", last = self.moves.len())
            }
            Naming::Position if matches!(self.from, Position::Square(_)) => {
                let example = self.moves.first().map(Position::brief).unwrap_or_default();
                msg!("Type the row and the column that you go to, such as {example}.", example)
            }
            Naming::Position => {
                msg!("Type where you go: {targets}.", targets = Noun::any_of(named(&self.moves)))
            }
        };
        msg!("Sorry, \"{typed}\" is not a move from here.", typed = shortened(typed, 40))
            .then(advice)
    }

    fn amounts(&self) -> Noun {
        let amount = |to| taken(self.game, self.from, to);
        let last = self.moves.len();
        if last > 3 && self.moves.last().and_then(amount) == Some(last.into()) {
            return noun!("{first} to {last}", first = 1, last);
        }
        Noun::any_of(self.moves.iter().filter_map(amount))
    }
}

/// A move, as the opponent announces it and as a hint advises it.
pub struct Told {
    pub as_made: Message,
    pub as_hint: Message,
}

pub fn move_in_words<V: Foreign>(game: &Game<V>, from: &Position<V>, to: &Position<V>) -> Told {
    match (taken(game, from, to), from, to) {
        (Some(amount), _, heap) => Told {
            as_made: msg!("I take {amount}, leaving {heap}.", amount, heap),
            as_hint: msg!("You can win: take {amount}, leaving {heap}.", amount, heap),
        },
        (_, Position::Garden(garden), Position::Garden(left)) => {
            let mut cuts = garden.different_cuts().into_iter();
            let fallen = garden.depths().len() - left.depths().len();
            let leaves_it =
                |&at: &usize| garden.end_of(at) - at == fallen && garden.cut(at) == *left;
            let (number, trees) = (cuts.find(leaves_it).map_or(0, |at| at + 1), to.brief());
            Told {
                as_made: msg!("I cut branch {number}, leaving {trees}.", number, trees),
                as_hint: msg!("You can win: cut branch {number}, leaving {trees}.", number, trees),
            }
        }
        _ => Told {
            as_made: msg!("I move to {target}.", target = to.brief()),
            as_hint: msg!("You can win: move to {target}.", target = to.brief()),
        },
    }
}

/// The heap, if an amount is all that a move needs to say.
fn lone_heap<'p, V: Foreign>(game: &Game<V>, position: &'p Position<V>) -> Option<&'p UBig> {
    match (game.rules(), position) {
        (Rules::Heaps(HeapRules::Subtraction(_) | HeapRules::Nim), Position::Heap(heap)) => {
            Some(heap)
        }
        _ => None,
    }
}

fn taken<V: Foreign>(game: &Game<V>, from: &Position<V>, to: &Position<V>) -> Option<UBig> {
    Some(lone_heap(game, from)? - lone_heap(game, to)?)
}

/// A position without its punctuation, so that `6 10` can stand for `[6, 10]`.
fn words(written: &str) -> Vec<String> {
    let is_punctuation = |c: char| c.is_whitespace() || "[](){},;\"'".contains(c);
    written.split(is_punctuation).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
