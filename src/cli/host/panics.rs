//! A fault in Zelva itself becomes an ordinary error, which says that the user is not to blame.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use crate::common::Result;

static DETAILS: Mutex<Option<String>> = Mutex::new(None);

/// Keeps Rust from writing its own report, and saves the details for [`caught`].
pub fn silence() {
    panic::set_hook(Box::new(|panic| {
        if let Ok(mut details) = DETAILS.lock() {
            let place = panic.location().map(|place| format!(" ({place})")).unwrap_or_default();
            // A panic in a worker is repeated by the thread that waits for it, with less to say.
            details.get_or_insert(format!("{}{place}", panic.payload_as_str().unwrap_or_default()));
        }
    }));
}

pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        let details = DETAILS.lock().ok().and_then(|mut details| details.take());
        let details = details.unwrap_or_else(|| "?".into());
        problem!("Something went wrong inside Zelva. The fault is ours, not your program's.").hint(msg!(
            "Please report it with the program that caused it, and with this: Zelva {version}, {details}",
            version = env!("CARGO_PKG_VERSION"),
            details
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Diagnostic;
    use crate::runtime::Platform;
    use crate::session::{Mode, Script, Session};

    struct Faulty;

    impl Platform for Faulty {
        fn print(&mut self, _: &str) -> Result<()> {
            panic!("a fault");
        }

        fn report(&mut self, _: &Diagnostic) {}
    }

    #[test]
    fn a_session_goes_on_after_a_panic_deep_in_a_run() {
        let mut session = Session::new(Box::new(Faulty));
        let mut run = |text| {
            caught(|| session.run(Script { name: "", path: None, text }, Mode::Repl)).flatten()
        };
        run("x = 20; function f(n) { print n }; function g(n) { return n + 1 }").unwrap();
        let fault = run("x += 1; z = [x, x, map([1], n => f(n))]").unwrap_err();
        assert!(fault.message.for_person().starts_with("Something went wrong inside Zelva."));
        assert!(run("y = unset; unset = 1").unwrap_err().message.for_person().contains("`unset`"));
        run("y = sum(map([x, x], g))").unwrap();
        assert_eq!(session.lookup("y").unwrap().brief(), "44");
    }
}
