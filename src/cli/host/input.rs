//! Reading from people and from pipes. Either may take for ever, so both can be interrupted.

use std::io::{self, BufRead, ErrorKind, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

use rustyline::config::{Behavior, Builder, ColorMode};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;

use super::supervisor::{self, Activity, TICK};
use super::{console, machine, system_problem};
use crate::common::decoding::decode;
use crate::common::{Result, Stop};

/// Prints `prompt` and reads a line, without its end. `None` when there is no more input.
pub fn read_line(prompt: &str) -> Result<Option<String>> {
    if io::stdin().is_terminal() {
        supervisor::during(Activity::Asking, || read_typed_line(prompt))
    } else {
        supervisor::during(Activity::Sleeping, || read_piped_line(prompt))
    }
}

/// The settings that every line editor starts from.
pub fn editor_settings() -> Builder {
    let output = *console::OUTPUT;
    Builder::new()
        .behavior(if output.is_terminal { Behavior::Stdio } else { Behavior::PreferTerm })
        .color_mode(if output.is_colored { ColorMode::Enabled } else { ColorMode::Disabled })
}

fn read_typed_line(prompt: &str) -> Result<Option<String>> {
    let prompt = console::take_open_line() + prompt;
    let editor =
        rustyline::Editor::<(), _>::with_history(editor_settings().build(), MemHistory::new());
    match editor.and_then(|mut editor| editor.readline(&prompt)) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => {
            supervisor::interrupt();
            Err(Stop::Interrupted.problem())
        }
        Err(error) => Err(system_problem("The answer cannot be read", &error)),
    }
}

fn read_piped_line(prompt: &str) -> Result<Option<String>> {
    const PIECE: u64 = 1 << 20;
    static INPUT: LazyLock<Mutex<Interruptible>> =
        LazyLock::new(|| Mutex::new(Interruptible::open(|| Ok(io::stdin()))));
    console::print(prompt)?;
    let (mut input, watch) =
        (INPUT.lock().unwrap_or_else(PoisonError::into_inner), machine::watch());
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        watch.reserve(noun!("this line of the input"), line.len() as u64, 2)?;
        let read = input.by_ref().take(PIECE).read_until(b'\n', &mut line);
        watch.check()?;
        if read.map_err(|error| system_problem("The input cannot be read", &error))? == 0 {
            break;
        }
    }
    Ok((!line.is_empty()).then(|| decode(&line).trim_end_matches(['\n', '\r']).to_owned()))
}

/// Reads a pipe or a device on a thread of its own, and gives up when the run must stop.
pub struct Interruptible {
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: io::Cursor<Vec<u8>>,
}

impl Interruptible {
    /// Even opening a named pipe waits for a writer, so `open` runs on the thread too.
    pub fn open<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> Self {
        const PIECE: usize = 64 << 10;
        let (sender, pieces) = mpsc::sync_channel(1);
        let errors = sender.clone();
        let pass_on = move || -> io::Result<()> {
            let (mut source, mut buffer) = (open()?, vec![0; PIECE]);
            loop {
                match source.read(&mut buffer) {
                    Ok(0) => return Ok(()),
                    Ok(length) if sender.send(Ok(buffer[..length].to_vec())).is_err() => {
                        return Ok(());
                    }
                    Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                    _ => {}
                }
            }
        };
        let report = move |error| drop(errors.send(Err(error)));
        let report_here = report.clone();
        let reader = thread::Builder::new().spawn(move || pass_on().unwrap_or_else(report));
        reader.map_or_else(report_here, drop);
        Self { pieces, piece: io::Cursor::default() }
    }
}

impl BufRead for Interruptible {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.piece.fill_buf()?.is_empty() {
            if machine::watch().is_raised() {
                return Err(ErrorKind::Other.into());
            }
            match self.pieces.recv_timeout(TICK) {
                Ok(piece) => self.piece = io::Cursor::new(piece?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.piece.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.piece.consume(amount);
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.piece.read(buffer)
    }
}
