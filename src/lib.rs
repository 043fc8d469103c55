//! Zelva: a small language for a first course in programming and mathematics.

// What only the command line uses is left over in WebAssembly.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

#[macro_use]
mod common;
#[macro_use]
mod runtime;

mod api;
mod assist;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod compile;
mod course;
mod domain;
mod grading;
mod library;
mod memory;
mod resolve;
mod session;
mod stepping;
mod syntax;
#[cfg(test)]
mod tests;
#[cfg(any(test, all(target_arch = "wasm32", feature = "browser")))]
mod web;

pub use api::{Host, Interpreter};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::{CountingAllocator, command_line};
pub use common::{Diagnostic, Severity};
