//! A terminal that echoes nothing and hands over each key at once, and the way back from that.
//!
//! Raw mode would also switch off Ctrl-C and bend every printed line, so only these two things
//! change. A Windows console behaves so by itself, as long as nobody reads a line from it.

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(not(unix))]
mod other {
    pub fn begin(_when_suspended: fn()) -> bool {
        std::io::IsTerminal::is_terminal(&std::io::stdin())
    }

    pub fn end() {}

    pub fn end_for_good() {}
}

#[cfg(unix)]
mod unix {
    use std::io::stdin;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};

    use rustix::process::getpgrp;
    use rustix::termios::{
        LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr,
    };
    use signal_hook::consts::SIGTSTP;
    use signal_hook::{flag, low_level};

    use crate::cli::host::machine::on_signals;

    /// The settings to go back to.
    static USUAL: Mutex<Option<Termios>> = Mutex::new(None);
    static IS_USUAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
    static IS_OVER: AtomicBool = AtomicBool::new(false);

    fn usual() -> MutexGuard<'static, Option<Termios>> {
        USUAL.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells whether there is a terminal to be had. Ctrl-Z gives it back until the next call.
    pub fn begin(when_suspended: fn()) -> bool {
        static LISTENING: Once = Once::new();
        // A job in the background would be stopped for touching the terminal.
        if tcgetpgrp(stdin()).is_ok_and(|owner| owner != getpgrp()) {
            return false;
        }
        LISTENING.call_once(|| {
            // The line editor counts on being suspended on the spot.
            let _ = flag::register_conditional_default(SIGTSTP, IS_USUAL.clone());
            on_signals(&[SIGTSTP], move |signal| {
                let mut usual = usual();
                if usual.is_some() {
                    restore(&mut usual);
                    when_suspended();
                    let _ = low_level::emulate_default_handler(signal);
                }
            });
        });
        let mut usual = usual();
        if usual.is_none()
            && !IS_OVER.load(SeqCst)
            && let Ok(mut settings) = tcgetattr(stdin())
        {
            *usual = Some(settings.clone());
            IS_USUAL.store(false, SeqCst);
            settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
            settings.special_codes[SpecialCodeIndex::VMIN] = 0;
            settings.special_codes[SpecialCodeIndex::VTIME] = 0;
            if tcsetattr(stdin(), OptionalActions::Now, &settings).is_err() {
                restore(&mut usual);
            }
        }
        usual.is_some()
    }

    pub fn end() {
        restore(&mut usual());
    }

    /// For a thread that ends the process while the program still runs.
    pub fn end_for_good() {
        IS_OVER.store(true, SeqCst);
        end();
    }

    fn restore(usual: &mut Option<Termios>) {
        if let Some(settings) = usual.take() {
            let _ = tcsetattr(stdin(), OptionalActions::Now, &settings);
            IS_USUAL.store(true, SeqCst);
        }
    }
}
