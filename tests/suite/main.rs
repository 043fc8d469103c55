//! The tests that use Zelva from outside. They are one program, so that it is linked only once.

mod generated;
mod memory;
mod messages;
mod queries;
mod saved_scripts;
mod scripts;
