//! Zelva: a small language for a first course in programming and mathematics.

mod api;
mod assist;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod common;
mod compile;
mod course;
mod domain;
mod grading;
mod library;
mod runtime;
mod session;
mod syntax;
#[cfg(test)]
mod tests;

pub use api::{Host, Interpreter};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::{CountingAllocator, command_line};
pub use common::{Diagnostic, Severity};
