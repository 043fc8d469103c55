//! The tests that use Zelva from outside. They are one program, so that it is linked only once.

mod memory;
mod scripts;
