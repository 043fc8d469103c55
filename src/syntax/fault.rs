//! Why the parser stopped, before it is put into words.

use std::ops::Range;

pub type Parsed<T> = Result<T, Fault>;

#[derive(Debug)]
pub struct Fault {
    pub at: Range<usize>,
    /// Where the innermost statement that holds the fault begins.
    pub statement: Option<usize>,
    /// Where to parse from when trying a repair: the top-level statement before the faulty one,
    /// which a repaired `else` would join.
    pub context: usize,
    pub kind: Box<FaultKind>,
}

#[derive(Debug)]
pub enum FaultKind {
    /// The text makes no sense from here on, and the reason is still to be found.
    Stuck(Expected),
    Known(Finding),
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

/// A mistake that is understood.
#[derive(Debug)]
pub struct Finding {
    pub at: Range<usize>,
    pub message: String,
    /// Each is offered only if the text parses with it.
    pub fixes: Vec<Fix>,
    pub hints: Vec<String>,
    pub labels: Vec<(Range<usize>, String)>,
    /// A guess is dropped unless one of its fixes works.
    pub is_guess: bool,
    /// Whether a fix must make the line right by itself, with no further mistake to repair.
    pub is_alone: bool,
}

/// A change to the text.
#[derive(Debug, Clone)]
pub struct Fix {
    /// The words before the repaired line.
    pub advice: String,
    /// Bytes to replace and what to put there. They do not overlap.
    pub edits: Vec<(Range<usize>, String)>,
}

impl Fault {
    pub fn stuck(at: usize, expected: Expected) -> Self {
        Self { at: at..at, statement: None, context: 0, kind: Box::new(FaultKind::Stuck(expected)) }
    }
}

impl From<Finding> for Fault {
    fn from(finding: Finding) -> Self {
        Self {
            at: finding.at.clone(),
            statement: None,
            context: 0,
            kind: Box::new(FaultKind::Known(finding)),
        }
    }
}

impl Finding {
    pub fn new(at: Range<usize>, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            at,
            message,
            fixes: Vec::new(),
            hints: Vec::new(),
            labels: Vec::new(),
            is_guess: false,
            is_alone: false,
        }
    }

    pub fn fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn label(mut self, at: Range<usize>, text: impl Into<String>) -> Self {
        self.labels.push((at, text.into()));
        self
    }

    pub fn guess(self) -> Self {
        Self { is_guess: true, ..self }
    }

    pub fn alone(self) -> Self {
        Self { is_alone: true, ..self }
    }

    pub fn fail<T>(self) -> Parsed<T> {
        Err(self.into())
    }
}

impl Fix {
    pub fn replace(bytes: Range<usize>, text: impl Into<String>) -> Self {
        Self { advice: "Write".to_owned(), edits: vec![(bytes, text.into())] }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn remove(bytes: Range<usize>) -> Self {
        Self::replace(bytes, "")
    }

    pub fn wrap(bytes: Range<usize>, before: &str, after: &str) -> Self {
        Self::insert(bytes.start, before).and(Self::insert(bytes.end, after))
    }

    pub fn and(mut self, other: Fix) -> Self {
        self.edits.extend(other.edits);
        self
    }

    pub fn saying(mut self, advice: impl Into<String>) -> Self {
        self.advice = advice.into();
        self
    }
}
