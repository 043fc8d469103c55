//! Counting the memory in use, which is how `--memory-limit` reaches every allocation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};

use super::{machine, supervisor};
use crate::cli::Status;
use crate::common::Stop;

pub const MEGABYTE: i64 = 1 << 20;

/// A thread adds to the shared count only in steps of this size, so most allocations cost one addition.
const BATCH: i64 = 64 << 10;

/// About what the system's allocator adds to each block.
const BOOKKEEPING: i64 = 16;

/// What a REPL that has run out of memory gets for its next entry, such as `xs = []`.
const HEADROOM: i64 = 8 * MEGABYTE;

/// A run stops at its next check after passing the limit. By then it may have copied its largest
/// value and doubled the copy; only work that never checks gets beyond this many times the limit.
const MOST_TIMES_THE_LIMIT: i64 = 3;

/// Keeps the smallest limits from ending the program while it reports the error.
const ROOM_FOR_ERRORS: i64 = 64 * MEGABYTE;

static IN_USE: AtomicI64 = AtomicI64::new(0);
static LIMIT: AtomicI64 = AtomicI64::new(i64::MAX);

thread_local! {
    static UNCOUNTED: Cell<i64> = const { Cell::new(0) };
}

/// Sets the limit for the run that is about to start.
pub fn limit_to(bytes: i64) {
    LIMIT.store(bytes.max(IN_USE.load(Relaxed) + HEADROOM), Relaxed);
}

pub fn left() -> u64 {
    LIMIT.load(Relaxed).saturating_sub(IN_USE.load(Relaxed)).max(0) as u64
}

/// A thread calls this as it ends, or its last allocations would never be counted.
pub fn count_the_rest() {
    add_to_total(UNCOUNTED.replace(0));
}

#[inline]
fn count(bytes: i64) {
    UNCOUNTED.with(|uncounted| {
        uncounted.set(uncounted.get().saturating_add(bytes));
        if !(-BATCH..BATCH).contains(&uncounted.get()) {
            add_to_total(uncounted.take());
        }
    });
}

#[cold]
fn add_to_total(bytes: i64) {
    let (in_use, limit) =
        (IN_USE.fetch_add(bytes, Relaxed).saturating_add(bytes), LIMIT.load(Relaxed));
    if bytes <= 0 || in_use <= limit {
        return;
    }
    machine::raise(Stop::OutOfMemory);
    if in_use - ROOM_FOR_ERRORS > limit.saturating_mul(MOST_TIMES_THE_LIMIT) {
        give_up("The program needed far more memory than its limit, so Zelva had to end.");
    }
}

#[inline]
fn unless_refused(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        give_up("The computer has no more memory for the program, so Zelva had to end.");
    }
    block
}

#[cold]
fn give_up(message: &str) {
    // Ending may itself allocate.
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    if !IS_ENDING.swap(true, Relaxed) {
        supervisor::abandon(message, Status::Failed);
    }
}

/// The system's allocator, with a count of the bytes that it has given out.
pub struct CountingAllocator;

// SAFETY: each method hands its arguments to `System` unchanged and returns its answer, so the
// caller's promises and `System`'s carry over. Counting touches only integers and cannot unwind.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as i64).saturating_add(BOOKKEEPING));
        unless_refused(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as i64).saturating_add(BOOKKEEPING));
        unless_refused(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        unless_refused(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as i64) - BOOKKEEPING);
        unsafe { System.dealloc(block, layout) }
    }
}
