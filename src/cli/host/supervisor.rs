//! What stops a run from outside: Ctrl-C and the limits on time and memory.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::machine::{self, TICK, system_failure};
use super::{console, files, keyboard, panics, progress, quiet, threads};
use crate::cli::Status;
use crate::common::wording::shortened;
use crate::common::{Diagnostic, Message, Problem, Result, Severity, Stop};
use crate::memory::{self, Shortage};

/// Drawing the progress line more often would only make it flicker.
const TICKS_PER_PROGRESS: usize = 5;
/// A second Ctrl-C spares a run this long after the first, as a held key sends many.
const INTERRUPT_GRACE: Duration = Duration::from_secs(1);
/// How long a script that is out of time gets to stop by itself, with a message that gives the line.
const TIME_GRACE: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time: Option<Duration>,
    pub memory: i64,
    /// Whether the process ends if the work ignores its time limit. A REPL has too much to lose.
    pub is_strict: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Working,
    /// Time passes, but there is no progress to show.
    Sleeping,
    /// The time that a person takes to answer is not the program's.
    Asking,
}

struct State {
    activity: Activity,
    /// The first Ctrl-C of this run.
    interrupted_at: Option<Instant>,
    was_ever_interrupted: bool,
}

static STATE: Mutex<State> = Mutex::new(State {
    activity: Activity::Working,
    interrupted_at: None,
    was_ever_interrupted: false,
});

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work` within the limits. Ctrl-C stops it, a panic becomes an error, and its output is flushed.
pub fn supervised<T>(limits: Limits, work: impl FnOnce() -> Result<T>) -> Result<T> {
    static LISTENING: Once = Once::new();
    state().interrupted_at = None;
    machine::watch().reset();
    LISTENING.call_once(listen);
    memory::limit_to(limits.memory);
    let run = || {
        let outcome = panics::caught(|| work().map_err(with_real_cause)).flatten();
        keyboard::release();
        // Flushing may block, so the time limit covers it.
        let flushed = console::flush();
        console::leave_frame();
        outcome.and_then(|result| flushed.map(|()| result))
    };
    let outcome = if limits.time.is_some() || console::ERRORS.is_terminal {
        threads::beside(|ended| keep_time(limits, ended), run)
            .map_err(|error| system_failure(msg!("The run cannot be timed."), &error))?
    } else {
        run()
    };
    state().interrupted_at = None;
    outcome.and_then(|result| console::flush().map(|()| result))
}

/// They are put into words in good time, as there will be no memory for it later. That reads the
/// translation, which would take longer than a short script does.
static LAST_WORDS: LazyLock<[String; 2]> = LazyLock::new(|| {
    let beyond = msg!("The program needed far more memory than its limit, so Zelva had to end.");
    let refused = msg!("The computer has no more memory for the program, so Zelva had to end.");
    [beyond, refused].map(as_error)
});

fn listen() {
    memory::guard(machine::watch().clone(), |shortage| match shortage {
        // This thread may be reading the translation just now.
        Shortage::Possible => drop(threads::for_good(|| _ = LazyLock::force(&LAST_WORDS))),
        Shortage::FarBeyondTheLimit => abandon(&LAST_WORDS[0], Status::Failed),
        Shortage::RefusedBySystem => abandon(&LAST_WORDS[1], Status::Failed),
    });
    // Without a handler Ctrl-C still ends the process, only less politely.
    drop(ctrlc::set_handler(|| {
        console::note_interrupt();
        interrupt();
    }));
}

/// Reading or writing that gave up because the run must stop reports only that it failed.
fn with_real_cause(problem: Problem) -> Problem {
    match machine::watch().check() {
        Err(mut stop) if problem.is_mistake() => {
            (stop.span, stop.calls) = (problem.span, problem.calls.clone());
            stop
        }
        _ => problem,
    }
}

/// Does something other than work, during which no progress is shown.
pub fn during<T>(activity: Activity, wait: impl FnOnce() -> T) -> T {
    state().activity = activity;
    let result = wait();
    state().activity = Activity::Working;
    result
}

/// Whether Ctrl-C was pressed at any time since the first run began.
pub fn was_interrupted() -> bool {
    state().was_ever_interrupted
}

fn as_error(message: Message) -> String {
    Diagnostic::plain(Severity::Error, &Problem::new(message)).to_string()
}

/// Ends the process at once, from any thread.
fn abandon(error: &str, status: Status) -> ! {
    files::remove_unfinished();
    quiet::end_for_good();
    console::last_words(error);
    std::process::exit(status as i32)
}

/// What Ctrl-C does. A line editor, which gets it as a key, calls this itself.
pub fn interrupt() {
    state().was_ever_interrupted = true;
    let earlier = state().interrupted_at;
    let Some(first) = earlier else {
        state().interrupted_at = Some(Instant::now());
        return machine::watch().raise(Stop::Interrupted);
    };
    thread::sleep(INTERRUPT_GRACE.saturating_sub(first.elapsed()));
    if state().interrupted_at == Some(first) {
        let error = msg!("The program did not stop when asked, so Zelva had to end.");
        abandon(&as_error(error), Status::Interrupted);
    }
}

fn keep_time(limits: Limits, ended: &Receiver<()>) {
    let (mut spent, mut busy_for) = (Duration::ZERO, Duration::ZERO);
    let (mut last_tick, mut ticks) = (Instant::now(), 0);
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let passed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
        // Held until the progress is drawn, so that it never lands on a prompt.
        let state = state();
        match state.activity {
            Activity::Working => (spent, busy_for) = (spent + passed, busy_for + passed),
            Activity::Sleeping => (spent, busy_for) = (spent + passed, Duration::ZERO),
            Activity::Asking => busy_for = Duration::ZERO,
        }
        if let Some(overdue) = limits.time.and_then(|limit| spent.checked_sub(limit)) {
            machine::raise(Stop::OutOfTime);
            if limits.is_strict && overdue > TIME_GRACE {
                abandon(&as_error(msg!("The program ran out of time.")), Status::Failed);
            }
        }
        ticks += 1;
        if console::ERRORS.is_terminal
            && ticks % TICKS_PER_PROGRESS == 0
            && let Some(status) = progress::status(busy_for, state.interrupted_at.is_some())
        {
            // A line that wrapped could not be erased.
            let room = console::screen().columns.saturating_sub(3);
            console::show_status(&shortened(&status, room), progress::DELAY);
        }
    }
}
