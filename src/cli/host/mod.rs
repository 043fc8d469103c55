//! The real world: the terminal, the disk, the clock and the limits.
//!
//! Each file imports only those in the groups before its own.

pub mod panics;
mod progress;
mod sandbox;
pub mod threads;

pub mod machine;

mod frame;
mod quiet;

pub mod console;
mod pipe;

pub mod files;

mod keyboard;

pub mod booth;
pub mod live;
pub mod supervisor;

pub mod input;
#[cfg(windows)]
pub mod window;

mod native;

pub use machine::system_failure;
pub use native::Native;
pub use sandbox::Sandbox;

pub(crate) use crate::memory;
