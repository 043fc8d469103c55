//! What went wrong, in words. Library code gives the message; its caller adds the place.

use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;

use super::{Message, Noun, Span, Stop};

pub type Result<T> = std::result::Result<T, Problem>;

/// An error or a warning. Boxed, so that a `Result` stays small on the hot path.
#[derive(Debug, Clone)]
pub struct Problem(Box<Details>);

#[derive(Debug, Clone)]
pub struct Details {
    /// A plain sentence or two, with a capital letter and a full stop.
    pub message: Message,
    /// What to do about it. Beginners follow advice blindly, so it must be known to work.
    pub hints: Vec<Message>,
    pub span: Option<Span>,
    /// Other places that matter, each with a few words.
    pub labels: Vec<(Span, Message)>,
    /// The changes that the first hints propose, each checked to mend the mistake by itself.
    pub fixes: Vec<Edit>,
    /// Changes that are still to be checked. Each that works becomes a hint and a fix.
    pub untried: Vec<Fix>,
    /// It is dropped unless one of those works.
    pub is_guess: bool,
    /// One of those works only if it leaves no further mistake in its line.
    pub is_alone: bool,
    /// The parameter of a built-in whose argument should be marked, rather than the whole call.
    pub parameter: Option<&'static str>,
    /// A name that meant nothing as the program ran, for which the session can suggest others.
    pub unknown_name: Option<String>,
    /// The built-ins that stood where another kind of value was wanted.
    pub misplaced: Vec<&'static str>,
    /// The fault is that code is missing: a `todo`, a lacking function or a forbidden built-in.
    pub is_unwritten: bool,
    /// What to say in a lesson, where the usual words would be about its hidden checks.
    pub for_learner: Option<Message>,
    /// The calls in progress, innermost first.
    pub calls: Vec<Call>,
    pub cause: Cause,
}

/// Text to put in place of a span, which may be empty.
#[derive(Debug, Clone)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// A change to one line that may mend a mistake.
#[derive(Clone)]
pub struct Fix {
    /// The hint, where a plain "Write …" would not do.
    pub advice: Option<Arc<Advice>>,
    /// Bytes to replace and what to put there. They do not overlap.
    pub edits: Vec<(Range<usize>, String)>,
}

/// Makes a hint from the repaired line.
type Advice = dyn Fn(&str) -> Message + Send + Sync;

/// One link in the chain of calls.
#[derive(Debug, Clone)]
pub struct Call {
    pub function: Noun,
    pub from: Span,
    /// More than one where a recursion was folded.
    pub times: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A fault in the program or its input. Only this kind can be caught, by `fails` and `task`.
    Mistake,
    /// The run was stopped from outside.
    Stopped(Stop),
    /// Not a fault: `odds` is pausing the program at a roll.
    Paused,
}

impl Problem {
    #[cold]
    pub fn new(message: Message) -> Self {
        Self(Box::new(Details {
            message,
            hints: Vec::new(),
            span: None,
            labels: Vec::new(),
            fixes: Vec::new(),
            untried: Vec::new(),
            is_guess: false,
            is_alone: false,
            parameter: None,
            unknown_name: None,
            misplaced: Vec::new(),
            is_unwritten: false,
            for_learner: None,
            calls: Vec::new(),
            cause: Cause::Mistake,
        }))
    }

    pub fn hint(mut self, hint: Message) -> Self {
        self.hints.push(hint);
        self
    }

    pub fn maybe_hint(mut self, hint: Option<Message>) -> Self {
        self.hints.extend(hint);
        self
    }

    /// Gives the problem a place, unless it has one already.
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    pub fn label(mut self, span: Span, text: Message) -> Self {
        self.labels.push((span, text));
        self
    }

    pub fn fix(mut self, fix: Fix) -> Self {
        self.untried.push(fix);
        self
    }

    pub fn guess(mut self) -> Self {
        self.is_guess = true;
        self
    }

    pub fn alone(mut self) -> Self {
        self.is_alone = true;
        self
    }

    /// Moves its mark, its labels and its fixes.
    pub fn moved(mut self, to: impl Fn(Span) -> Span) -> Self {
        let Details { span, labels, fixes, .. } = &mut *self;
        let labels = labels.iter_mut().map(|(span, _)| span);
        let fixes = fixes.iter_mut().map(|edit| &mut edit.span);
        span.iter_mut().chain(labels).chain(fixes).for_each(|span| *span = to(*span));
        self
    }

    /// Blames one argument of the built-in that is running.
    pub fn about(mut self, parameter: &'static str) -> Self {
        self.parameter.get_or_insert(parameter);
        self
    }

    pub fn of_unknown_name(mut self, name: &str) -> Self {
        self.unknown_name = Some(name.to_owned());
        self
    }

    pub fn of_unwritten_code(mut self) -> Self {
        self.is_unwritten = true;
        self
    }

    pub fn in_a_lesson(mut self, message: Message) -> Self {
        self.for_learner = Some(message);
        self
    }

    pub fn caused_by(mut self, cause: Cause) -> Self {
        self.cause = cause;
        self
    }

    pub fn is_mistake(&self) -> bool {
        self.cause == Cause::Mistake
    }
}

impl Fix {
    pub fn replace(bytes: Range<usize>, text: impl Into<String>) -> Self {
        Self { advice: None, edits: vec![(bytes, text.into())] }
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

    pub fn saying(mut self, advice: impl Fn(&str) -> Message + Send + Sync + 'static) -> Self {
        self.advice = Some(Arc::new(advice));
        self
    }
}

impl std::fmt::Debug for Fix {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.edits.fmt(f)
    }
}

impl Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// For places that have room for a line, and not for a whole diagnostic.
impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message.for_person())?;
        self.hints.iter().try_for_each(|hint| write!(f, " {}", hint.for_person()))
    }
}
