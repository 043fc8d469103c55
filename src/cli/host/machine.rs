//! The computer's cores and memory, and the one watch that every run in this process shares.

use std::fmt::Display;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use super::{progress, threads};
use crate::common::{Machine, Message, Problem, Stop, Watch};
use crate::memory;

/// How often anything that waits looks whether it should stop.
pub const TICK: Duration = Duration::from_millis(20);

static WATCH: OnceLock<Arc<Watch>> = OnceLock::new();

pub fn watch() -> &'static Arc<Watch> {
    WATCH.get_or_init(|| Arc::new(Watch::new(Computer)))
}

/// Stops the run, if there is one. The first reason stands.
pub fn raise(stop: Stop) {
    if let Some(watch) = WATCH.get().filter(|watch| !watch.is_raised()) {
        watch.raise(stop);
    }
}

/// A failure for which the system's words are the best reason that there is.
pub fn system_failure(what: Message, error: &dyn Display) -> Problem {
    Problem::new(what.then(msg!("The system says: {error}.", error)))
}

/// From now on a thread does `act` for these signals. Without one they keep their usual effect.
#[cfg(unix)]
pub fn on_signals(signals: &'static [i32], act: impl Fn(i32) + Send + 'static) {
    let (ready, started) = std::sync::mpsc::channel::<()>();
    let _ = threads::for_good(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new(signals) else { return };
        drop(ready);
        signals.forever().for_each(act);
    });
    let _ = started.recv();
}

struct Computer;

impl Machine for Computer {
    fn progress(&self, work: &Message, done: u64, total: Option<u64>) {
        progress::record(work, done, total);
    }

    fn memory_left(&self) -> u64 {
        memory::left()
    }

    fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
    }

    fn run_all(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        threads::together(self.threads().min(jobs), || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            numbers.take_while(|&number| number < jobs).for_each(job);
            memory::count_the_rest();
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_runs_once_and_results_keep_their_order() {
        let watch = Watch::new(Computer);
        assert_eq!(watch.in_parallel(5, |number| number * number), [0, 1, 4, 9, 16]);
        assert!(watch.in_parallel(0, |number| number).is_empty());
    }
}
