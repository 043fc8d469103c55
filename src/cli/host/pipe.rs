//! Reading that may take for ever, and so can be interrupted.

use std::io::{self, BufRead, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use super::machine::{self, TICK};

/// Reads a pipe or a device on a thread of its own, and gives up when the run must stop.
pub struct Interruptible {
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: io::Cursor<Vec<u8>>,
    /// Keeps the thread, which must not end just as the process does: see [`super::threads`].
    _in_use: Sender<()>,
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
        let (_in_use, unused) = mpsc::channel();
        let reader = thread::Builder::new().spawn(move || {
            pass_on().unwrap_or_else(report);
            _ = unused.recv();
        });
        reader.map_or_else(report_here, drop);
        Self { pieces, piece: io::Cursor::default(), _in_use }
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
