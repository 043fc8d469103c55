//! A game: its rules, and what has been worked out about it.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;

use super::search::Memo;
use super::{Foreign, Graph, HeapRules, Piece};
use crate::common::{Message, Result};

/// Sums are solved by recursion, and `g = g + g` doubles their size.
const MOST_PARTS: usize = 100;

#[derive(PartialEq)]
pub enum Rules<V: Foreign> {
    Heaps(HeapRules),
    Piece(Piece),
    Pruning,
    Graph(Graph<V>),
    /// The user's function from a position to its moves.
    Own(V),
    Sum([Game<V>; 2]),
}

/// Copies share their rules and their memory.
#[derive(Clone)]
pub struct Game<V: Foreign> {
    rules: Rc<Rules<V>>,
    misere: bool,
    pub(super) memory: Rc<Memory<V>>,
}

/// What searches have found, kept for later questions.
pub(super) struct Memory<V> {
    pub grundy: RefCell<Memo<V, u32>>,
    pub length: RefCell<Memo<V, u32>>,
}

impl<V: Foreign> Game<V> {
    /// The game in which whoever cannot move loses.
    pub fn new(rules: Rules<V>) -> Self {
        Self::unexplored(Rc::new(rules), false)
    }

    /// The same moves, but whoever cannot move wins.
    pub fn misere(&self) -> Self {
        Self { misere: true, ..self.afresh() }
    }

    /// The same game with no memory of earlier searches, not even in its parts.
    pub fn afresh(&self) -> Self {
        let rules = match self.rules() {
            Rules::Sum(games) => Rc::new(Rules::Sum(games.each_ref().map(Self::afresh))),
            _ => self.rules.clone(),
        };
        Self::unexplored(rules, self.misere)
    }

    fn unexplored(rules: Rc<Rules<V>>, misere: bool) -> Self {
        let memory = Memory { grundy: RefCell::default(), length: RefCell::default() };
        Self { rules, misere, memory: Rc::new(memory) }
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        if self.misere || other.misere {
            return Err(problem!(
                "A misère game cannot be part of a sum, because a sum has just one last move."
            )
            .hint(msg!("Add the plain games first, as in misere(g + h).")));
        }
        if self.parts().len() + other.parts().len() > MOST_PARTS {
            bail!(
                "A sum can have at most {most} game." | "A sum can have at most {most} games.",
                most = MOST_PARTS
            );
        }
        Ok(Self::new(Rules::Sum([self.afresh(), other.afresh()])))
    }

    pub fn rules(&self) -> &Rules<V> {
        &self.rules
    }

    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// The games that a sum is made of, or just this one.
    fn parts(&self) -> Vec<&Self> {
        match self.rules() {
            Rules::Sum(games) => games.iter().flat_map(Self::parts).collect(),
            _ => vec![self],
        }
    }

    /// The user's functions that the moves come from.
    pub fn functions(&self) -> Vec<V> {
        let function = |part: &Self| match part.rules() {
            Rules::Own(function) => Some(function.clone()),
            _ => None,
        };
        self.parts().into_iter().filter_map(function).collect()
    }

    /// The rules in a few sentences.
    pub fn description(&self) -> Message {
        const SHARES_ITS_LINE: usize = 53;
        let moves = self.move_in_words();
        let fate = match self.misere {
            true => msg!("Whoever cannot move wins."),
            false => msg!("Whoever cannot move loses."),
        };
        let gap = if moves.for_output().len() > SHARES_ITS_LINE { "\n" } else { " " };
        Message::joined([moves, fate], gap)
    }

    fn move_in_words(&self) -> Message {
        match self.rules() {
            Rules::Heaps(rules) => rules.move_in_words(),
            Rules::Piece(piece) => piece.move_in_words(),
            Rules::Pruning => msg!("A move: cut one branch, with all above it."),
            Rules::Graph(_) => msg!("A move: follow one arrow."),
            Rules::Own(_) => msg!("A move: go to a position that the game's function gives."),
            Rules::Sum([game, other_game]) => {
                msg!("A move: play either in {game} or in {other_game}.", game, other_game)
            }
        }
    }
}

impl<V: Foreign> PartialEq for Game<V> {
    fn eq(&self, other: &Self) -> bool {
        self.misere == other.misere && self.rules == other.rules
    }
}

/// The game's short name, much as it is typed.
impl<V: Foreign> Display for Game<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.rules() {
            Rules::Heaps(rules) => rules.to_string(),
            Rules::Piece(piece) => piece.to_string(),
            Rules::Pruning => "pruning".to_owned(),
            Rules::Graph(graph) => {
                let size = msg!("{count} node" | "{count} nodes", count = graph.nodes().len());
                format!("graph_game({})", size.for_output())
            }
            Rules::Own(_) => "game(…)".to_owned(),
            Rules::Sum([left, right]) if right.parts().len() > 1 => format!("{left} + ({right})"),
            Rules::Sum([left, right]) => format!("{left} + {right}"),
        };
        if self.misere { write!(f, "misere({name})") } else { f.write_str(&name) }
    }
}
