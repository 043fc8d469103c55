//! What a dice value is: a recipe that remembers its answers.

use std::cell::OnceCell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use dashu_int::UBig;
use foldhash::fast::FixedState;

use super::law::Law;
use super::{Face, Weights};
use crate::common::notation::{Comparison, Operator};

/// Equal dice have the same recipe. Cloning is cheap.
#[derive(Clone)]
pub struct Dice<F: Face>(pub(super) Rc<Node<F>>);

pub(super) struct Node<F: Face> {
    pub recipe: Recipe<F>,
    fingerprint: u64,
    /// How many recipes this one is made of, itself included. It bounds every recursion.
    pub parts: u32,
    /// Every outcome is certain to be a number.
    pub is_numeric: bool,
    /// An exploding die is in it, and may leave it without a bound.
    pub is_endless: bool,
    /// The greatest [`Weights::cut_share`] of the approximate dice in it.
    pub cut_share: f64,
    pub law: OnceCell<Law<F>>,
    pub weights: OnceCell<Rc<Weights<F>>>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Recipe<F: Face> {
    /// A plain value among dice: the 1 of `d6 + 1`.
    Certain(F),
    /// One die with the faces from 1 to this.
    Fair(UBig),
    /// One die with any faces.
    Listed(Rc<Weights<F>>),
    /// The sum of `count` throws. A pool lets its single dice be picked out.
    Sum {
        count: u64,
        die: Dice<F>,
        is_pool: bool,
    },
    Keep {
        count: u64,
        die: Dice<F>,
        kept: u64,
        end: End,
    },
    Explode {
        die: Dice<F>,
        top: F,
    },
    Reroll {
        die: Dice<F>,
        faces: Vec<F>,
    },
    Operation(Dice<F>, Operator, Dice<F>),
    /// The higher or lower of two throws.
    Pick(Dice<F>, End, Dice<F>),
    Chain(Dice<F>, Vec<(Comparison, Dice<F>)>),
    /// Each outcome of `source`, in the order of its weights, leads to its own dice.
    Mapped {
        source: Dice<F>,
        results: Vec<Dice<F>>,
    },
    /// `source`, thrown until it gives one of the outcomes in `left`.
    Given {
        source: Dice<F>,
        left: Rc<Weights<F>>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    Highest,
    Lowest,
}

impl End {
    pub fn name(self) -> &'static str {
        match self {
            Self::Highest => "highest",
            Self::Lowest => "lowest",
        }
    }

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Highest => Self::Lowest,
            Self::Lowest => Self::Highest,
        }
    }

    pub(super) fn pick<F: Face>(self, a: &F, b: &F) -> crate::common::Result<F> {
        let beats = match self {
            Self::Highest => Comparison::Greater,
            Self::Lowest => Comparison::Less,
        };
        Ok(if b.compare(beats, a)? { b } else { a }.clone())
    }
}

impl<F: Face> Dice<F> {
    pub(super) fn new(recipe: Recipe<F>) -> Self {
        use Recipe::*;
        let of = |dice: &Self| (dice.0.parts, dice.0.is_numeric, dice.0.is_endless);
        let (parts, is_numeric, is_endless) = match &recipe {
            Certain(face) => (0, face.is_number(), false),
            Fair(_) => (0, true, false),
            Listed(weights) => (0, weights.faces().all(F::is_number), false),
            Sum { count: 0, die, .. } => (die.0.parts, true, false),
            Sum { die, .. } | Keep { die, .. } | Reroll { die, .. } => of(die),
            Explode { die, top } => (die.0.parts, true, top.as_small() != Some(0)),
            Operation(a, _, b) | Pick(a, _, b) => {
                let (a, b) = (of(a), of(b));
                let is_remainder = matches!(recipe, Operation(_, Operator::Remainder, _));
                (a.0 + b.0, a.1 && b.1, (a.2 && !is_remainder) || b.2)
            }
            Chain(first, links) => {
                let parts = links.iter().map(|(_, dice)| dice.0.parts);
                (parts.fold(first.0.parts, u32::saturating_add), false, false)
            }
            Mapped { source, results } => {
                let deepest = results.iter().map(|dice| dice.0.parts).max().unwrap_or(0);
                (source.0.parts + deepest, results.iter().all(Self::is_numeric), false)
            }
            Given { source, left } => (source.0.parts, left.faces().all(F::is_number), false),
        };
        let share = |dice: &Self| dice.0.cut_share;
        let cut_share = match &recipe {
            Listed(weights) if weights.error() > 0.0 => weights.cut_share,
            Certain(_) | Fair(_) | Listed(_) => 0.0,
            Explode { .. } => 1.0,
            Sum { die, .. } | Keep { die, .. } | Reroll { die, .. } => share(die),
            Given { source, .. } => share(source),
            Operation(a, _, b) | Pick(a, _, b) => share(a).max(share(b)),
            Chain(first, links) => links.iter().map(|it| share(&it.1)).fold(share(first), f64::max),
            Mapped { source, results } => results.iter().map(share).fold(share(source), f64::max),
        };
        Self(Rc::new(Node {
            fingerprint: FixedState::default().hash_one(&recipe),
            recipe,
            parts: parts.saturating_add(1),
            is_numeric,
            is_endless,
            cut_share,
            law: OnceCell::new(),
            weights: OnceCell::new(),
        }))
    }

    pub(super) fn recipe(&self) -> &Recipe<F> {
        &self.0.recipe
    }

    pub fn is_numeric(&self) -> bool {
        self.0.is_numeric
    }

    pub fn is_endless(&self) -> bool {
        self.0.is_endless
    }

    /// The value, if these are no dice at all.
    pub(super) fn as_certain(&self) -> Option<&F> {
        match self.recipe() {
            Recipe::Certain(face) => Some(face),
            _ => None,
        }
    }

    /// The number of dice and one of them, if this is a pool. A plain `d6` is a pool of one.
    pub fn as_pool(&self) -> Option<(u64, &Self)> {
        match self.recipe() {
            Recipe::Sum { count, die, is_pool: true } => Some((*count, die)),
            Recipe::Fair(_) => Some((1, self)),
            Recipe::Explode { die, .. } | Recipe::Reroll { die, .. } => {
                die.as_pool().filter(|(count, _)| *count == 1).map(|_| (1, self))
            }
            _ => None,
        }
    }
}

impl<F: Face> PartialEq for Dice<F> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
            || (self.0.fingerprint == other.0.fingerprint && self.recipe() == other.recipe())
    }
}

impl<F: Face> Eq for Dice<F> {}

impl<F: Face> Hash for Dice<F> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.fingerprint);
    }
}

/// The recipe as it would be typed, with `…` for functions and long lists.
impl<F: Face> fmt::Display for Dice<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pool = |count: u64, die: &Self| match die.recipe() {
            Recipe::Fair(faces) => format!("{count}d{faces}"),
            _ => format!("dice({count}, {die})"),
        };
        let operand = |dice: &Self| match dice.recipe() {
            Recipe::Operation(..) | Recipe::Chain(..) => format!("({dice})"),
            _ => dice.to_string(),
        };
        match self.recipe() {
            Recipe::Certain(face) => f.write_str(&face.written()),
            Recipe::Fair(faces) => write!(f, "d{faces}"),
            Recipe::Listed(weights) if weights.entries().iter().all(|(_, w)| w.is_one()) => {
                write!(f, "die([{}])", some_of(weights.faces().map(F::written)))
            }
            Recipe::Listed(weights) => {
                let pairs = weights.entries().iter().map(|(face, weight)| match weights.bits() {
                    ..=64 => format!("{}: {weight}", face.written()),
                    _ => format!("{}: {:.4e}", face.written(), weights.decimal_chance(weight)),
                });
                write!(f, "die({{{}}})", some_of(pairs))
            }
            Recipe::Sum { count, die, .. } => f.write_str(&pool(*count, die)),
            Recipe::Keep { count, die, kept, end } => {
                write!(f, "{}({}, {kept})", end.name(), pool(*count, die))
            }
            Recipe::Explode { die, .. } => write!(f, "explode({die})"),
            Recipe::Reroll { die, faces } => {
                write!(f, "reroll({die}, [{}])", some_of(faces.iter().map(F::written)))
            }
            Recipe::Operation(a, operator, b) => {
                write!(f, "{} {} {}", operand(a), operator.symbol(), operand(b))
            }
            Recipe::Pick(a, End::Highest, b) => write!(f, "max({a}, {b})"),
            Recipe::Pick(a, End::Lowest, b) => write!(f, "min({a}, {b})"),
            Recipe::Chain(first, links) => {
                f.write_str(&operand(first))?;
                links
                    .iter()
                    .try_for_each(|(how, dice)| write!(f, " {} {}", how.symbol(), operand(dice)))
            }
            Recipe::Mapped { source, .. } => write!(f, "map({source}, …)"),
            Recipe::Given { source, .. } => write!(f, "given({source}, …)"),
        }
    }
}

fn some_of(mut items: impl Iterator<Item = String>) -> String {
    const MOST_WRITTEN: usize = 12;
    let mut written: Vec<String> = items.by_ref().take(MOST_WRITTEN).collect();
    written.extend(items.next().map(|_| "…".to_owned()));
    written.join(", ")
}
