//! The watch of the program that this thread is running.
//!
//! Comparing values has no VM at hand, yet it must stop on Ctrl-C.

use std::cell::RefCell;
use std::sync::Arc;

use crate::common::{Result, Watch};

thread_local! {
    static WATCH: RefCell<Option<Arc<Watch>>> = const { RefCell::new(None) };
}

pub fn under<T>(watch: Arc<Watch>, work: impl FnOnce() -> T) -> T {
    let outer = WATCH.replace(Some(watch));
    let result = work();
    WATCH.set(outer);
    result
}

pub fn check() -> Result<()> {
    WATCH.with_borrow(|watch| watch.as_ref().map_or(Ok(()), |watch| watch.check()))
}

pub fn memory_left() -> u64 {
    WATCH.with_borrow(|watch| watch.as_ref().map_or(0, |watch| watch.memory_left()))
}

/// For long work in a hook that is given no VM.
pub fn watch() -> Arc<Watch> {
    WATCH.with_borrow(|watch| watch.clone().unwrap_or_default())
}
