//! Counting the memory in use, which is how a limit reaches every allocation, in every host.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::sync::{Arc, OnceLock};

#[cfg(not(target_arch = "wasm32"))]
use mimalloc::MiMalloc as SmallBlocks;
#[cfg(target_arch = "wasm32")]
use std::alloc::System as SmallBlocks;

use crate::common::{Stop, Watch};

pub const MEGABYTE: i64 = 1 << 20;

/// A thread adds to the shared count only in steps of this size, so most allocations cost one addition.
const BATCH: i64 = 64 << 10;

/// From this size, blocks come from the system. It grows them with no copy, and takes them back at once.
const LARGE: usize = 1 << 20;

/// About what an allocator adds to each block.
const BOOKKEEPING: i64 = 2 * size_of::<usize>() as i64;

/// What a REPL that has run out of memory gets for its next entry, such as `xs = []`.
const HEADROOM: i64 = 8 * MEGABYTE;

/// More than a short script uses.
const MUCH: i64 = 8 * MEGABYTE;

/// A run stops at its next check after passing the limit. By then it may have copied its largest
/// value and doubled the copy; only work that never checks gets beyond this many times the limit.
const MOST_TIMES_THE_LIMIT: i64 = 3;

/// Keeps the smallest limits from ending the program while it reports the error.
const ROOM_FOR_ERRORS: i64 = 64 * MEGABYTE;

static IN_USE: AtomicI64 = AtomicI64::new(0);
static LIMIT: AtomicI64 = AtomicI64::new(i64::MAX);
static GUARD: OnceLock<Guard> = OnceLock::new();

thread_local! {
    static UNCOUNTED: Cell<i64> = const { Cell::new(0) };
}

/// After any but the first, it is too late to stop a run politely.
pub enum Shortage {
    /// Told once, when the program has begun to use much memory.
    Possible,
    FarBeyondTheLimit,
    RefusedBySystem,
}

struct Guard {
    watch: Arc<Watch>,
    tell: Box<dyn Fn(Shortage) + Send + Sync>,
}

/// From now on, passing the limit raises `watch`. `tell` is called from inside the allocator.
pub fn guard(watch: Arc<Watch>, tell: impl Fn(Shortage) + Send + Sync + 'static) {
    GUARD.get_or_init(|| Guard { watch, tell: Box::new(tell) });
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
    static WAS_MUCH: AtomicBool = AtomicBool::new(false);
    if let Some(guard) = GUARD.get().filter(|_| in_use > MUCH && !WAS_MUCH.swap(true, Relaxed)) {
        (guard.tell)(Shortage::Possible);
    }
    if bytes <= 0 || in_use <= limit {
        return;
    }
    if let Some(Guard { watch, .. }) = GUARD.get().filter(|guard| !guard.watch.is_raised()) {
        watch.raise(Stop::OutOfMemory);
    }
    if in_use - ROOM_FOR_ERRORS > limit.saturating_mul(MOST_TIMES_THE_LIMIT) {
        give_up(Shortage::FarBeyondTheLimit);
    }
}

#[inline]
fn unless_refused(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        give_up(Shortage::RefusedBySystem);
    }
    block
}

#[cold]
fn give_up(shortage: Shortage) {
    // Ending may itself allocate.
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    if let Some(guard) = GUARD.get().filter(|_| !IS_ENDING.swap(true, Relaxed)) {
        (guard.tell)(shortage);
    }
}

#[inline(always)]
fn on_heap_for<T>(size: usize, work: impl FnOnce(&dyn GlobalAlloc) -> T) -> T {
    if size < LARGE { work(&SmallBlocks) } else { work(&System) }
}

/// An allocator with a count of the bytes that it has given out.
pub struct CountingAllocator;

// SAFETY: a block's size alone decides its heap, and the caller gives that size each time. So each
// block goes back to the heap that it came from, with the caller's promises. A block that changes
// heaps is copied up to the smaller of its sizes. Counting touches only integers and cannot unwind.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as i64).saturating_add(BOOKKEEPING));
        unless_refused(on_heap_for(layout.size(), |heap| unsafe { heap.alloc(layout) }))
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as i64).saturating_add(BOOKKEEPING));
        unless_refused(on_heap_for(layout.size(), |heap| unsafe { heap.alloc_zeroed(layout) }))
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        unless_refused(on_heap_for(size, |heap| unsafe {
            if (size < LARGE) == (layout.size() < LARGE) {
                return heap.realloc(block, layout, size);
            }
            let moved = heap.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                on_heap_for(layout.size(), |old| old.dealloc(block, layout));
            }
            moved
        }))
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as i64) - BOOKKEEPING);
        on_heap_for(layout.size(), |heap| unsafe { heap.dealloc(block, layout) })
    }
}
