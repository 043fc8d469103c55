//! The command line: everything that touches files, the clock and the terminal.

mod preview;
