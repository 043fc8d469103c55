//! The tests that use Zelva from outside. They are one program, so that it is linked only once.

mod arithmetic;
mod command_line;
mod compiling;
mod copying;
mod generated;
mod help;
mod languages;
mod limits;
mod lint;
mod lsp;
mod memory;
mod messages;
mod odds;
mod program;
mod queries;
mod saved_scripts;
mod scripts;
mod teaching;
#[cfg(unix)]
mod terminal;
