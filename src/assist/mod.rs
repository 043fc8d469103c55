//! Help while typing: completions and usage hints, for any editor.
//!
//! Both look only at the text before the cursor and at the session's names, and run nothing.

mod callable;
mod completion;
mod context;
#[cfg(test)]
mod tests;
mod visible;

pub use completion::{Completions, ListFolder, complete, complete_path};

use crate::session::Session;
use context::Context;

/// How to use the function whose name or arguments are being typed: `forward(distance): Moves…`.
pub fn usage_hint(session: &Session, before: &str) -> Option<String> {
    let context = Context::new(session, before);
    let typed = context.callable_being_typed();
    Some(typed.or_else(|| context.enclosing_call().map(|call| call.callable))?.hint())
}
