//! A script that is dropped on `zelva.exe` gets a window of its own, which closes when Zelva ends.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use win32console::console::WinConsole;

use super::{console, files};

/// Waits for Enter when it goes out of scope, so that the result can be read.
pub struct OwnWindow;

impl OwnWindow {
    /// Also moves to the script's folder: Explorer may start a program in one of the system's.
    pub fn of_dropped_script() -> Option<Self> {
        // Explorer passes nothing but whole paths, and starts no shell that shares the window.
        let paths = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
        let script = paths.first().filter(|_| paths.iter().all(|it| it.is_absolute()))?;
        let processes = WinConsole::get_process_list().ok()?;
        let is_alone = processes.into_iter().filter(|&id| id != 0).eq([std::process::id()]);
        if !(is_alone && io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return None;
        }
        // If the folder is not there, reading the script will say so.
        let _ = std::env::set_current_dir(files::folder_of(script));
        Some(Self)
    }
}

impl Drop for OwnWindow {
    fn drop(&mut self) {
        console::say(&msg!("Press Enter to close this window.").for_person());
        let _ = io::stdin().read_line(&mut String::new());
    }
}
