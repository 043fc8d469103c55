//! Standard output and standard error: buffered, yet in order and never long overdue.

use std::io::{self, ErrorKind, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use unicode_width::UnicodeWidthStr;

use super::frame::Frame;
use super::machine::{self, system_failure};
use crate::common::{Diagnostic, Message, Problem, Result, Severity, Stop};
use crate::runtime::Screen;

/// A short program writes straight through, and so needs no thread to flush for it.
const UNBUFFERED_WRITES: usize = 64;
const BUFFER_SIZE: usize = 32 << 10;
/// Too short for the eye to notice.
const FLUSH_DELAY: Duration = Duration::from_millis(20);
/// The most of an unfinished line that is kept, to be written again as part of a prompt.
const LONGEST_OPEN_LINE: usize = 1_000;

const INTERRUPT_ECHO: &str = "^C";

/// What one of the two streams leads to.
#[derive(Clone, Copy)]
pub struct Stream {
    pub is_terminal: bool,
    pub is_colored: bool,
}

impl Stream {
    fn of(stream: impl RawStream) -> Self {
        let is_terminal = stream.is_terminal();
        let is_colored = is_terminal && AutoStream::choice(&stream) != ColorChoice::Never;
        Self { is_terminal, is_colored }
    }
}

pub static OUTPUT: LazyLock<Stream> = LazyLock::new(|| Stream::of(io::stdout()));
pub static ERRORS: LazyLock<Stream> = LazyLock::new(|| Stream::of(io::stderr()));

struct Console {
    pending: Vec<u8>,
    writes: usize,
    /// What a terminal shows before its cursor.
    open_line: String,
    /// The picture that was written last, if nothing has come below it.
    frame: Option<Frame>,
    status_width: usize,
    last_write: Option<Instant>,
    /// Why standard output takes no more.
    failure: Option<Problem>,
}

static CONSOLE: Mutex<Console> = Mutex::new(Console {
    pending: Vec::new(),
    writes: 0,
    open_line: String::new(),
    frame: None,
    status_width: 0,
    last_write: None,
    failure: None,
});

static FLUSHER: LazyLock<Option<Thread>> = LazyLock::new(|| {
    let flusher = thread::Builder::new().spawn(|| {
        loop {
            thread::park();
            thread::sleep(FLUSH_DELAY);
            console().write_pending();
        }
    });
    flusher.ok().map(|flusher| flusher.thread().clone())
});

fn console() -> MutexGuard<'static, Console> {
    CONSOLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Console {
    fn write_pending(&mut self) {
        if !self.pending.is_empty() {
            let mut pending = std::mem::take(&mut self.pending);
            self.write(&pending);
            pending.clear();
            self.pending = pending;
        }
    }

    /// Writes above a live frame, and below any other.
    fn write(&mut self, bytes: &[u8]) {
        match self.frame.take().filter(|frame| frame.is_live) {
            Some(old) => self.draw(Some(&old), bytes, old.text.clone(), true),
            None => self.send(bytes),
        }
    }

    fn draw(&mut self, old: Option<&Frame>, printed: &[u8], text: String, is_live: bool) {
        let frame = Frame::below(&self.open_line, screen().columns, text, is_live);
        self.send(&frame.replacing(old, printed));
        self.frame = Some(frame);
    }

    /// Takes a live frame off the screen, and gives its text.
    fn lift_frame(&mut self) -> Option<String> {
        self.write_pending();
        let frame = self.frame.take().filter(|frame| frame.is_live)?;
        self.send(frame.erasure().as_bytes());
        Some(frame.text)
    }

    fn leave_frame(&mut self) {
        self.write_pending();
        if self.frame.take().is_some() {
            self.open_line.clear();
        }
    }

    fn send(&mut self, bytes: &[u8]) {
        self.erase_status();
        self.last_write = Some(Instant::now());
        let mut output = AutoStream::always(io::stdout().lock());
        match output.write_all(bytes).and_then(|()| output.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                machine::raise(Stop::OutputClosed);
                self.failure = Some(Stop::OutputClosed.problem());
            }
            Err(error) => {
                self.failure = Some(system_failure(msg!("The output cannot be written."), &error));
            }
        }
    }

    fn follow_cursor(&mut self, text: &str) {
        let start = text.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        if start > 0 {
            self.open_line.clear();
        }
        let room = LONGEST_OPEN_LINE.saturating_sub(self.open_line.len());
        self.open_line.extend(text[start..].chars().take(room));
    }

    fn erase_status(&mut self) {
        if self.status_width > 0 {
            write_errors(&format!("\r{:1$}\r", "", self.status_width + INTERRUPT_ECHO.len()));
            self.status_width = 0;
        }
    }

    /// Leaves everything written, and the cursor where a message can start.
    fn make_way(&mut self) {
        self.leave_frame();
        self.start_line();
    }

    fn start_line(&mut self) {
        self.erase_status();
        if ERRORS.is_terminal && !self.open_line.is_empty() {
            write_errors("\n");
            self.open_line.clear();
        }
    }

    fn outcome(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }
}

/// There is nobody to tell if this fails.
fn write_errors(text: &str) {
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}

pub fn print(text: &str) -> Result<()> {
    let mut console = console();
    if OUTPUT.is_terminal {
        if console.frame.as_ref().is_some_and(|frame| !frame.is_live) {
            console.leave_frame();
        }
        console.follow_cursor(text);
    }
    console.writes = console.writes.saturating_add(1);
    if (console.frame.is_some() || console.writes > UNBUFFERED_WRITES && text.len() < BUFFER_SIZE)
        && let Some(flusher) = &*FLUSHER
    {
        if console.pending.is_empty() {
            flusher.unpark();
        }
        console.pending.extend_from_slice(text.as_bytes());
        if console.pending.len() >= BUFFER_SIZE {
            console.write_pending();
        }
    } else {
        console.write_pending();
        console.write(text.as_bytes());
    }
    console.outcome()
}

pub fn flush() -> Result<()> {
    let mut console = console();
    console.write_pending();
    console.erase_status();
    console.outcome()
}

/// Shows a picture in place of the live frame, or else below all that is printed.
pub fn show_frame(text: String, is_live: bool) -> Result<()> {
    let mut console = console();
    let (old, printed) = (console.frame.take(), std::mem::take(&mut console.pending));
    console.draw(old.filter(|old| old.is_live).as_ref(), &printed, text, is_live);
    console.outcome()
}

/// Lets the next picture replace the last one. False if something has come below that.
pub fn keep_frame_live() -> bool {
    console().frame.as_mut().map(|frame| frame.is_live = true).is_some()
}

/// Flushes, and leaves the frame where it is. What comes next goes below it.
pub fn leave_frame() {
    console().leave_frame();
}

/// Flushes, and gives the line that the cursor is on to an editor, which will write it again.
pub fn take_open_line() -> String {
    let mut console = console();
    console.write_pending();
    console.erase_status();
    console.frame = None;
    std::mem::take(&mut console.open_line)
}

/// Flushes, and ends the line if the program did not.
pub fn start_line() {
    console().make_way();
}

/// Records what the terminal has written for Ctrl-C, so that a message does not run on from it.
pub fn note_interrupt() {
    if let Ok(mut console) = CONSOLE.try_lock()
        && console.frame.is_none()
    {
        console.follow_cursor(INTERRUPT_ECHO);
    }
}

pub fn clear_screen() -> Result<()> {
    if !OUTPUT.is_terminal {
        return Ok(());
    }
    if console().frame.is_some() {
        leave_frame();
    }
    print("\x1b[2J\x1b[H\r")
}

/// Writes a line to standard error, after all that was printed before it.
pub fn say(line: &str) {
    let mut console = console();
    let frame = console.lift_frame();
    console.make_way();
    write_errors(&format!("{line}\n"));
    if let Some(text) = frame {
        console.draw(None, &[], text, true);
    }
}

pub fn report(diagnostic: &Diagnostic) {
    let width = ERRORS.is_terminal.then(|| screen().columns);
    say(&diagnostic.render_to_fit(ERRORS.is_colored, width));
}

/// Reports an error that has no place in a program.
pub fn complain(problem: &Problem) {
    report(&Diagnostic::plain(Severity::Error, problem));
}

pub fn note(message: Message) {
    report(&Diagnostic::plain(Severity::Note, &Problem::new(message)));
}

/// The error with which the process is cut short. The thread that holds the console may be stuck,
/// or may be this one, so it waits for nothing.
pub fn last_words(error: &str) {
    if let Ok(mut console) = CONSOLE.try_lock() {
        console.make_way();
    }
    [error, "\n"].into_iter().for_each(write_errors);
}

/// Shows a line that the next output erases, provided that nothing was written for `quiet`.
pub fn show_status(status: &str, quiet: Duration) {
    let Ok(mut console) = CONSOLE.try_lock() else { return };
    if console.open_line.ends_with(INTERRUPT_ECHO) {
        console.start_line();
    }
    if console.open_line.is_empty() && console.last_write.is_none_or(|at| at.elapsed() >= quiet) {
        let padding = console.status_width.saturating_sub(status.width());
        write_errors(&format!("\r{status}{:padding$}", ""));
        console.status_width = status.width() + padding;
    }
}

/// The size of the terminal, or the usual size if it will not tell.
pub fn screen() -> Screen {
    let (columns, rows) = terminal_size::terminal_size()
        .map_or((80, 24), |(width, height)| (width.0.into(), height.0.into()));
    Screen { columns, rows }
}
