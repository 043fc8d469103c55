//! Counting the memory in use, so that a program is stopped before the browser closes the tab.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::host;
use crate::common::Stop;

/// With a copy of its largest value, a program of this size still fits a school tablet.
const MOST_BYTES: usize = 400 << 20;

/// What a session that has run out of memory gets for its next entry, such as `xs = []`.
const HEADROOM: usize = 16 << 20;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static LIMIT: AtomicUsize = AtomicUsize::new(MOST_BYTES);

pub fn renew_limit() {
    LIMIT.store(MOST_BYTES.max(IN_USE.load(Relaxed) + HEADROOM), Relaxed);
}

pub fn left() -> usize {
    LIMIT.load(Relaxed).saturating_sub(IN_USE.load(Relaxed))
}

#[inline]
fn count(freed: usize, taken: usize) {
    let in_use = (IN_USE.load(Relaxed) - freed).saturating_add(taken);
    IN_USE.store(in_use, Relaxed);
    if taken > freed && in_use > LIMIT.load(Relaxed) {
        host::raise(Stop::OutOfMemory);
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each method hands its arguments to `System` unchanged and returns its answer, so the
// caller's promises and `System`'s carry over. Counting touches only integers and cannot unwind.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }
}
