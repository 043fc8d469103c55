//! What the worker lends to the engine, as declared in `page/src/worker/host.ts`.

use std::sync::{Arc, OnceLock};

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::memory;
use crate::common::{Machine, Stop, Watch};

#[wasm_bindgen(js_namespace = zelvaHost)]
extern "C" {
    pub fn print(text: &str);
    fn emit(event: &str);
    /// `None` while the answer is still to be typed.
    pub fn read_line(prompt: &str) -> Option<String>;
    pub fn read_file(name: &str) -> Option<Vec<u8>>;
    pub fn write_file(name: &str, content: &[u8]);
    pub fn file_names() -> Vec<String>;
    pub fn clock() -> f64;
    /// False if the user cut it short.
    pub fn sleep(seconds: f64) -> bool;
    fn wants_stop() -> bool;
}

pub fn send(event: serde_json::Value) {
    emit(&event.to_string());
}

static WATCH: OnceLock<Arc<Watch>> = OnceLock::new();

pub fn watch() -> &'static Arc<Watch> {
    WATCH.get_or_init(|| {
        std::panic::set_hook(Box::new(|panic| {
            send(json!({ "kind": "fault", "text": panic.to_string() }));
        }));
        Arc::new(Watch::new(Worker))
    })
}

/// It does not allocate, so the allocator may call it.
pub fn raise(stop: Stop) {
    if let Some(watch) = WATCH.get() {
        watch.raise(stop);
    }
}

pub fn begin_work() {
    memory::renew_limit();
    watch().reset();
}

struct Worker;

impl Machine for Worker {
    fn progress(&self, _work: &str, _done: u64, _total: Option<u64>) {
        if wants_stop() {
            raise(Stop::Interrupted);
        }
    }

    fn wants_stop(&self) -> bool {
        wants_stop()
    }

    fn memory_left(&self) -> u64 {
        memory::left() as u64
    }
}
