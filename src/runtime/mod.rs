//! Values, bytecode and the machine that runs it.

#[macro_use]
pub mod faults;

pub mod builtin;
pub mod instruction;
pub mod liveness;
mod operators;
mod platform;
pub mod program;
pub mod running;
pub mod value;
mod vm;

pub(crate) use builtin::builtins;
pub use builtin::{
    Builtin, Callback, Changing, FromValue, Given, Leading, Number, Rest, Trait, Wanted,
};
pub use operators::{holds, operate_plain};
pub use platform::{OpenFile, Platform, is_found, may_follow};
pub use value::access::Key;
pub use value::{Items, MapEntries, Object, Question, SaveOptions, Screen, SetMembers, Value};
pub use vm::{
    Answer, FailedCheck, Inputs, Observer, Paused, Request, Snapshot, Spot, Submission, TaskResult,
    Vm,
};
