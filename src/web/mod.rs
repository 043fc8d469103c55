//! The engine of the web page in `page/`: a session and the editor's helpers, for JavaScript.
//!
//! Answers and events cross as JSON, in the shapes of [`protocol`]. The files that need no browser
//! are also compiled for the native tests.

#![cfg_attr(test, allow(dead_code))]

mod catalogue;
mod commands;
mod protocol;
mod showing;

#[cfg(not(test))]
mod editing;
#[cfg(not(test))]
mod engine;
#[cfg(not(test))]
mod host;
#[cfg(not(test))]
mod keeping;
#[cfg(not(test))]
mod platform;
#[cfg(not(test))]
mod stage;
#[cfg(not(test))]
mod stepping;
