//! One piece on a board that has a top and a left edge, and no other.

use std::fmt::{self, Display};

use dashu_int::UBig;

use super::Square;
use super::position::{clamped, with_commas};
use super::queen::QueenTable;
use crate::common::{Message, Noun, Problem, Result};

/// A change of row and of column. They are short, as the test for an endless piece multiplies them.
pub type Step = [i32; 2];

const STRAIGHT: &[Step] = &[[-1, 0], [0, -1]];
const STRAIGHT_OR_DIAGONAL: &[Step] = &[[-1, 0], [0, -1], [-1, -1]];
const LEAPS: &[Step] = &[[-2, 1], [-2, -1], [-1, -2], [1, -2]];

/// The pieces whose losing squares are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chessman {
    King,
    Knight,
    Rook,
    Queen,
}

impl Chessman {
    pub const ALL: [Self; 4] = [Self::King, Self::Knight, Self::Rook, Self::Queen];

    fn steps_and_slides(self) -> [&'static [Step]; 2] {
        match self {
            Self::King => [STRAIGHT_OR_DIAGONAL, &[]],
            Self::Knight => [LEAPS, &[]],
            Self::Rook => [&[], STRAIGHT],
            Self::Queen => [&[], STRAIGHT_OR_DIAGONAL],
        }
    }
}

pub struct Piece {
    steps: Vec<Step>,
    /// Steps that may be repeated any number of times in one move.
    slides: Vec<Step>,
    pub(super) chessman: Option<Chessman>,
    pub(super) queen_table: QueenTable,
}

impl From<Chessman> for Piece {
    fn from(chessman: Chessman) -> Self {
        let [steps, slides] = chessman.steps_and_slides().map(<[Step]>::to_vec);
        Self { steps, slides, chessman: Some(chessman), queen_table: QueenTable::default() }
    }
}

impl Piece {
    pub fn new(steps: Vec<Step>, slides: Vec<Step>) -> Result<Self> {
        if steps.is_empty() && slides.is_empty() {
            return Err(problem!("A piece needs at least one step or slide.")
                .hint(msg!("For example: piece(steps: [[-1, 0], [0, -1]]).")));
        }
        refuse_endless(&[steps.as_slice(), &slides].concat())?;
        let mut piece = Self { steps, slides, chessman: None, queen_table: QueenTable::default() };
        piece.chessman = Chessman::ALL.into_iter().find(|&known| Self::from(known) == piece);
        Ok(piece)
    }

    /// Each direction, and how many times it fits on the board in one move.
    fn reaches(&self, from: &Square) -> impl Iterator<Item = (Step, u64)> {
        let room = |step: Step| {
            let towards_edge = from.iter().zip(step).filter(|&(_, change)| change < 0);
            let fits = towards_edge.map(|(at, change)| clamped(&(at / change.unsigned_abs())));
            fits.min().unwrap_or(0)
        };
        let steps = self.steps.iter().map(move |&step| (step, room(step).min(1)));
        steps.chain(self.slides.iter().map(move |&slide| (slide, room(slide))))
    }

    pub(super) fn move_count(&self, from: &Square) -> u64 {
        self.reaches(from).fold(0, |count, (_, times)| count.saturating_add(times))
    }

    /// The squares reached. Unless the piece is a chessman, some may come twice.
    pub(super) fn moves(&self, from: &Square) -> impl Iterator<Item = Square> {
        let moved = |at: &UBig, change: i32, times: u64| {
            let distance = u128::from(change.unsigned_abs()) * u128::from(times);
            if change < 0 { at - distance } else { at + distance }
        };
        self.reaches(from).flat_map(move |([down, right], most)| {
            (1..=most).map(move |n| [moved(&from[0], down, n), moved(&from[1], right, n)])
        })
    }

    pub(super) fn move_in_words(&self) -> Message {
        let [steps, slides] = [&self.steps, &self.slides].map(|it| Noun::any_of(written(it)));
        match self.chessman {
            Some(Chessman::King) => msg!("A move: go one square up, left or both."),
            Some(Chessman::Rook) => msg!("A move: go any distance up or left."),
            Some(Chessman::Queen) => {
                msg!("A move: go any distance up, left or diagonally up-left.")
            }
            _ if self.slides.is_empty() => msg!("A move: change [row, column] by {steps}.", steps),
            _ if self.steps.is_empty() => {
                msg!("A move: slide any number of times by {slides}.", slides)
            }
            _ => msg!(
                "A move: change [row, column] by {steps}, or slide any number of times by {slides}.",
                steps,
                slides
            ),
        }
    }
}

/// A piece can move for ever just if some mix of its steps loses neither rows nor columns.
/// In a plane, one step or two are enough to show it.
fn refuse_endless(steps: &[Step]) -> Result<()> {
    if let Some(step) = steps.iter().find(|step| step[0] >= 0 && step[1] >= 0) {
        return Err(endless(msg!(
            "This piece could move for ever, because {step} goes neither up nor left.",
            step = format!("{step:?}")
        )));
    }
    // Of the steps that go away from one edge, the one that pays least for it towards the other.
    let steepest = |away: usize| {
        let gain = |a: &Step, b: &Step| i64::from(a[away]) * -i64::from(b[1 - away]);
        steps.iter().filter(|step| step[away] > 0).max_by(|a, b| gain(a, b).cmp(&gain(b, a)))
    };
    if let (Some(down), Some(right)) = (steepest(0), steepest(1))
        && i64::from(down[0]) * i64::from(right[1]) >= i64::from(down[1]) * i64::from(right[0])
    {
        return Err(endless(msg!(
            "This piece could move for ever, because a mix of {step} and {other_step} gets no \
             nearer to an edge.",
            step = format!("{down:?}"),
            other_step = format!("{right:?}")
        )));
    }
    Ok(())
}

fn endless(message: Message) -> Problem {
    Problem::new(message)
        .hint(msg!("A step is [rows, columns]. Up is [-1, 0] and left is [0, -1]."))
}

fn written(steps: &[Step]) -> impl Iterator<Item = String> {
    steps.iter().map(|step| format!("{step:?}"))
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        if self.chessman.is_some() && other.chessman.is_some() {
            return self.chessman == other.chessman;
        }
        let as_set = |steps: &[Step]| steps.iter().copied().collect::<foldhash::HashSet<_>>();
        as_set(&self.steps) == as_set(&other.steps) && as_set(&self.slides) == as_set(&other.slides)
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.chessman {
            Some(Chessman::King) => f.write_str("king"),
            Some(Chessman::Knight) => f.write_str("knight"),
            Some(Chessman::Rook) => f.write_str("rook"),
            Some(Chessman::Queen) => f.write_str("queen"),
            None => {
                let [steps, slides] = [&self.steps, &self.slides].map(|s| with_commas(written(s)));
                write!(f, "piece(steps: [{steps}], slides: [{slides}])")
            }
        }
    }
}
