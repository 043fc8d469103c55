//! What went wrong, in words. Library code gives the message; its caller adds the place.

use std::ops::{Deref, DerefMut};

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
    /// The changes that the hints propose, each checked to mend the mistake.
    pub fixes: Vec<Edit>,
    /// The parameter of a built-in whose argument should be marked, rather than the whole call.
    pub parameter: Option<&'static str>,
    /// A name that meant nothing as the program ran, for which the session can suggest others.
    pub unknown_name: Option<String>,
    /// The fault is that code is missing: a `todo`, a lacking function or a forbidden built-in.
    pub is_unwritten: bool,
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
    pub fn new(message: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            hints: Vec::new(),
            span: None,
            labels: Vec::new(),
            fixes: Vec::new(),
            parameter: None,
            unknown_name: None,
            is_unwritten: false,
            calls: Vec::new(),
            cause: Cause::Mistake,
        }))
    }

    pub fn hint(mut self, hint: impl Into<Message>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn maybe_hint(mut self, hint: Option<impl Into<Message>>) -> Self {
        self.hints.extend(hint.map(Into::into));
        self
    }

    /// Gives the problem a place, unless it has one already.
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    pub fn label(mut self, span: Span, text: impl Into<Message>) -> Self {
        self.labels.push((span, text.into()));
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

    pub fn caused_by(mut self, cause: Cause) -> Self {
        self.cause = cause;
        self
    }

    pub fn is_mistake(&self) -> bool {
        self.cause == Cause::Mistake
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
