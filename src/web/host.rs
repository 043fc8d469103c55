//! What the worker lends to the engine, as declared in `page/src/worker/host.ts`.

use std::sync::{Arc, LazyLock};

use wasm_bindgen::prelude::wasm_bindgen;

use super::protocol::{Event, to_json};
use crate::common::{Machine, Message, Stop, Watch};
use crate::memory::{self, CountingAllocator, MEGABYTE};

/// With a copy of its largest value, a program of this size still fits a school tablet.
const MOST_MEMORY: i64 = 400 * MEGABYTE;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[wasm_bindgen(js_namespace = zelvaHost)]
extern "C" {
    pub fn print(text: &str);
    fn emit(event: &str);
    fn panicked(details: &str);
    pub fn read_file(name: &str) -> Option<Vec<u8>>;
    pub fn write_file(name: &str, content: &[u8]);
    pub fn file_names() -> Vec<String>;
    pub fn language_file(code: &str) -> Option<String>;
    pub fn clock() -> f64;
    fn wants_stop() -> bool;
    fn has_stack_for(nesting: usize) -> bool;
}

pub fn send(event: Event) {
    emit(&to_json(&event));
}

pub static WATCH: LazyLock<Arc<Watch>> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
    let watch = Arc::new(Watch::new(Worker));
    // When there is no more memory the worker ends by itself, and the page says so.
    memory::guard(watch.clone(), drop);
    watch
});

pub fn begin_work() {
    memory::limit_to(MOST_MEMORY);
    WATCH.reset();
}

struct Worker;

impl Machine for Worker {
    fn progress(&self, _work: &Message, _done: u64, _total: Option<u64>) {
        if wants_stop() {
            WATCH.raise(Stop::Interrupted);
        }
    }

    fn wants_stop(&self) -> bool {
        wants_stop()
    }

    fn has_stack_for(&self, nesting: usize) -> bool {
        has_stack_for(nesting)
    }

    fn memory_left(&self) -> u64 {
        memory::left()
    }
}
