//! Help while typing: completions, usage hints, definitions and the REPL's commands.
//!
//! They look only at the text and at the session's names, and run nothing.

mod callable;
pub mod commands;
mod completion;
mod context;
#[cfg(not(target_arch = "wasm32"))]
mod navigation;
#[cfg(test)]
mod tests;
mod visible;

pub use completion::{Completions, ListFolder, complete, complete_path};
#[cfg(not(target_arch = "wasm32"))]
pub use navigation::{Mention, Navigation};

use crate::session::Session;
use context::Context;

/// How to use the function whose name or arguments are being typed: `forward(distance): Moves…`.
pub fn usage_hint(session: &Session, before: &str) -> Option<String> {
    let context = Context::new(session, before);
    let typed = context.callable_being_typed();
    Some(typed.or_else(|| context.enclosing_call().map(|call| call.callable))?.hint())
}
