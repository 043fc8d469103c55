//! The few things that every layer needs. Nothing here imports the rest of the crate.

#[macro_use]
pub mod words;

pub mod collation;
pub mod decoding;
mod diagnostic;
pub mod notation;
mod problem;
mod random;
pub mod sorting;
mod source;
pub mod spelling;
mod watch;
pub mod wording;

pub use diagnostic::{Diagnostic, Severity};
pub use problem::{Call, Cause, Edit, Fix, Problem, Result};
pub use random::Random;
pub use source::{Source, SourceId, Sources, Span};
pub use watch::{Machine, Stop, Watch};
pub use words::{Language, Message, Noun};

/// Runs one level of a recursion whose depth the user controls, on a fresh stack if need be.
#[inline]
pub fn deeper<T>(work: impl FnOnce() -> T) -> T {
    // Unoptimised builds have large frames, hence the wide margin.
    const MARGIN: usize = 256 * 1024;
    const NEW_STACK: usize = 4 * 1024 * 1024;
    stacker::maybe_grow(MARGIN, NEW_STACK, work)
}
