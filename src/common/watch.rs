//! How long work learns that it must stop, shows progress and uses more cores.

use std::sync::atomic::{AtomicU8, Ordering};

use super::wording::size_in_words;
use super::{Cause, Message, Noun, Problem, Result};

/// Why a run is being stopped from outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Interrupted = 1,
    OutOfTime,
    OutOfMemory,
    /// Nobody reads the output any more, so the run ends quietly.
    OutputClosed,
}

impl Stop {
    pub fn problem(self) -> Problem {
        let problem = match self {
            Self::Interrupted => problem!("You stopped the program here."),
            Self::OutOfTime => problem!("The program ran out of time here.")
                .hint(msg!("Check that every loop can end.")),
            Self::OutOfMemory => problem!("The program ran out of memory here.")
                .hint(msg!("Look for a list, a text or a drawing that keeps growing.")),
            Self::OutputClosed => problem!("The output was closed."),
        };
        problem.caused_by(Cause::Stopped(self))
    }
}

/// What the host lends to long work. The defaults suit a host with one thread and no terminal.
pub trait Machine: Send + Sync {
    /// Called often; the host decides when, and whether, to show it.
    fn progress(&self, _work: &Message, _done: u64, _total: Option<u64>) {}

    /// Asked now and then in a browser, where no other thread could raise the alarm.
    #[cfg(target_arch = "wasm32")]
    fn wants_stop(&self) -> bool {
        false
    }

    /// Whether a built-in that is `nesting` deep in others can call back. Only a browser's stack
    /// cannot grow.
    #[cfg(target_arch = "wasm32")]
    fn has_stack_for(&self, _nesting: usize) -> bool {
        true
    }

    /// The bytes that the program may still allocate.
    fn memory_left(&self) -> u64 {
        1 << 31
    }

    fn threads(&self) -> usize {
        1
    }

    /// Calls `job` once with each number below `jobs`, on any threads and in any order.
    fn run_all(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..jobs).for_each(job);
    }
}

struct PlainMachine;

impl Machine for PlainMachine {}

/// Shared by the interpreter, the work that it starts, and whatever may want to stop them.
pub struct Watch {
    alarm: AtomicU8,
    /// Wraps round, and each time that it does the machine is asked whether to stop.
    #[cfg(target_arch = "wasm32")]
    looks: AtomicU8,
    machine: Box<dyn Machine>,
}

impl Default for Watch {
    fn default() -> Self {
        Self::new(PlainMachine)
    }
}

impl Watch {
    pub fn new(machine: impl Machine + 'static) -> Self {
        Self {
            alarm: AtomicU8::new(0),
            #[cfg(target_arch = "wasm32")]
            looks: AtomicU8::new(0),
            machine: Box::new(machine),
        }
    }

    /// Asks the running work to stop. It neither locks nor allocates, so any thread may call it.
    pub fn raise(&self, stop: Stop) {
        self.alarm.store(stop as u8, Ordering::Relaxed);
    }

    pub fn reset(&self) {
        self.alarm.store(0, Ordering::Relaxed);
        #[cfg(target_arch = "wasm32")]
        self.looks.store(0, Ordering::Relaxed);
    }

    #[inline]
    fn alarm(&self) -> u8 {
        #[cfg(target_arch = "wasm32")]
        if self.looks.fetch_add(1, Ordering::Relaxed) == u8::MAX && self.machine.wants_stop() {
            self.raise(Stop::Interrupted);
        }
        self.alarm.load(Ordering::Relaxed)
    }

    #[cfg(target_arch = "wasm32")]
    pub fn has_stack_for(&self, nesting: usize) -> bool {
        const FITS_ANY_STACK: usize = 8;
        nesting <= FITS_ANY_STACK || self.machine.has_stack_for(nesting)
    }

    #[inline]
    pub fn is_raised(&self) -> bool {
        self.alarm() != 0
    }

    /// Fails if the work must stop. It costs one load, so every unbounded loop calls it.
    #[inline]
    pub fn check(&self) -> Result<()> {
        const STOPS: [Stop; 4] =
            [Stop::Interrupted, Stop::OutOfTime, Stop::OutOfMemory, Stop::OutputClosed];
        match self.alarm() {
            0 => Ok(()),
            stop => Err(STOPS[usize::from(stop) - 1].problem()),
        }
    }

    /// [`Self::check`], and a progress report. It reads the clock: call it every millisecond or so.
    pub fn progress(&self, work: Message, done: u64, total: Option<u64>) -> Result<()> {
        self.machine.progress(&work, done, total);
        self.check()
    }

    /// Fails if `count` things of `each` bytes would not fit. Call it before any allocation
    /// whose size the user chooses. `what` is such as "this list".
    #[inline]
    pub fn reserve(&self, what: Noun, count: u64, each: usize) -> Result<()> {
        const ALWAYS_FITS: u64 = 1 << 16;
        let bytes = count.saturating_mul(each as u64);
        if bytes <= ALWAYS_FITS { Ok(()) } else { self.reserve_much(what, bytes) }
    }

    fn reserve_much(&self, what: Noun, bytes: u64) -> Result<()> {
        let left = self.machine.memory_left();
        if bytes <= left {
            return Ok(());
        }
        // A list that doubles misses narrowly, and two nearly equal figures would only puzzle.
        if bytes - left < left / 8 {
            let left = size_in_words(left);
            return Err(problem!(
                "{what} is too big: it needs more memory than the {left} that the program has left.",
                what,
                left
            ));
        }
        // The message says "at least", and a longer figure would only be harder to read.
        const HUGE: u64 = 1000 << 40;
        let (needed, left) = (size_in_words(bytes.min(HUGE)), size_in_words(left));
        Err(problem!(
            "{what} is too big: it needs at least {needed} of memory, and the program has {left} left.",
            what,
            needed,
            left
        ))
    }

    pub fn memory_left(&self) -> u64 {
        self.machine.memory_left()
    }

    pub fn threads(&self) -> usize {
        self.machine.threads()
    }

    /// The results of `job(0)`, `job(1)` and so on, worked out on all cores.
    pub fn in_parallel<T: Send>(&self, jobs: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let results: Vec<_> = (0..jobs).map(|_| std::sync::Mutex::new(None)).collect();
        self.machine.run_all(jobs, &|index| {
            let result = job(index);
            if let Ok(mut slot) = results[index].lock() {
                *slot = Some(result);
            }
        });
        results.into_iter().filter_map(|slot| slot.into_inner().ok().flatten()).collect()
    }
}
