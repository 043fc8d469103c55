//! Why the parser stopped, before it is put into words.

use std::ops::Range;

use crate::common::{Message, Problem, SourceId, Span};

pub type Parsed<T> = Result<T, Fault>;

#[derive(Debug)]
pub struct Fault {
    pub at: Range<usize>,
    /// Where the innermost statement that holds the fault begins.
    pub statement: Option<usize>,
    /// Where to parse from when trying a repair: the top-level statement before the faulty one,
    /// which a repaired `else` would join.
    pub context: usize,
    pub kind: FaultKind,
}

#[derive(Debug)]
pub enum FaultKind {
    /// The text makes no sense from here on, and the reason is still to be found.
    Stuck(Expected),
    Known(Problem),
}

/// What could have come next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Statement,
    Ending,
    Value,
    Closer,
    Quote,
    Block,
    Name,
    Field,
    Parameters,
    Path,
    Stage,
    In,
    Else,
    By,
    On,
}

impl Fault {
    pub fn stuck(at: usize, expected: Expected) -> Self {
        Self { at: at..at, statement: None, context: 0, kind: FaultKind::Stuck(expected) }
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        let at = problem.span.unwrap_or_default().bytes();
        Self { at, statement: None, context: 0, kind: FaultKind::Known(problem) }
    }
}

/// A mistake in the text that is being read. It learns its source when it is explained.
pub fn mistake(at: Range<usize>, message: Message) -> Problem {
    Problem::new(message).at(Span::new(SourceId::default(), at))
}

impl Problem {
    pub(super) fn refuse<T>(self) -> Parsed<T> {
        Err(self.into())
    }
}
