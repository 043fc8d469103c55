//! Threads that are either gone or waiting when the process ends.
//!
//! Wine 8 can crash a process that ends while one of its threads is ending, and a `thread::scope`
//! alone waits only for the threads' work.

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, Builder, ScopedJoinHandle};
use std::{io, panic};

/// Does `work` with a helper, whose receiver is disconnected when the work is over.
pub fn beside<T>(
    helper: impl FnOnce(&Receiver<()>) + Send,
    work: impl FnOnce() -> T,
) -> io::Result<T> {
    thread::scope(|scope| {
        let (running, ended) = mpsc::channel();
        let helper = Builder::new().spawn_scoped(scope, move || helper(&ended))?;
        let result = work();
        drop(running);
        join(helper);
        Ok(result)
    })
}

/// Does `share` on up to `count` threads, of which this is one.
pub fn together(count: usize, share: impl Fn() + Sync) {
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let others =
            Vec::from_iter((1..count).flat_map(|_| Builder::new().spawn_scoped(scope, &share)));
        share();
        others.into_iter().for_each(join);
    });
}

fn join(thread: ScopedJoinHandle<()>) {
    thread.join().unwrap_or_else(|fault| panic::resume_unwind(fault));
}

/// Starts work that nobody waits for. Its thread stays, so this is for what happens once.
pub fn for_good(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let stay = || {
        work();
        loop {
            thread::park();
        }
    };
    Builder::new().spawn(stay).map(drop)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;

    #[test]
    fn helpers_are_gone_when_the_work_returns() {
        static GONE: AtomicUsize = AtomicUsize::new(0);
        struct SlowToGo;
        impl Drop for SlowToGo {
            fn drop(&mut self) {
                thread::sleep(Duration::from_millis(20));
                GONE.fetch_add(1, SeqCst);
            }
        }
        thread_local!(static LAST: SlowToGo = const { SlowToGo });
        let here = thread::current().id();
        let linger = || {
            if thread::current().id() != here {
                LAST.with(|_| ());
            }
        };
        let until_the_end = |ended: &Receiver<()>| ended.recv().unwrap_or_else(|_| linger());
        assert_eq!(beside(until_the_end, || 42).unwrap(), 42);
        assert_eq!(GONE.load(SeqCst), 1);
        together(3, linger);
        assert_eq!(GONE.load(SeqCst), 3);
    }
}
