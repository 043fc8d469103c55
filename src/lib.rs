//! Zelva: a small language for a first course in programming and mathematics.

// Removed once every part is wired to the command line.
#![allow(dead_code, unused_imports)]

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod common;
mod domain;
mod library;
mod runtime;
mod syntax;
