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
pub use words::{Language, Message, Noun, Speech};

/// Runs one level of a recursion whose depth the user controls, on a fresh stack if need be.
#[inline]
pub fn deeper<T>(work: impl FnOnce() -> T) -> T {
    // Unoptimised builds have large frames, hence the wide margin.
    const MARGIN: usize = 256 * 1024;
    const NEW_STACK: usize = 4 * 1024 * 1024;
    if stacker::remaining_stack().is_some_and(|left| left >= MARGIN) {
        return work();
    }
    // The system's stacks bypass the allocator, so an untouched block has the limit count this one.
    let counted = if cfg!(target_arch = "wasm32") { 0 } else { NEW_STACK };
    let _counted = std::hint::black_box(Vec::<u8>::with_capacity(counted));
    stacker::grow(NEW_STACK, work)
}

/// Runs work with the stack that the deepest program needs, which is more than Windows gives.
pub fn with_full_stack<T>(work: impl FnOnce() -> T) -> T {
    const NEEDED: usize = 6 * 1024 * 1024;
    stacker::maybe_grow(NEEDED, 2 * NEEDED, work)
}
