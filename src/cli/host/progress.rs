//! The line that tells someone at a terminal that long work is still going on.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::console;
use crate::common::wording::{shortened, with_thousands};

/// Quicker work shows nothing.
const DELAY: Duration = Duration::from_secs(1);
/// Work that has been silent for this long is taken to be over.
const STALE_AFTER: Duration = Duration::from_millis(500);
const BAR_WIDTH: u64 = 20;

struct Report {
    work: String,
    done: u64,
    total: Option<u64>,
    at: Instant,
}

static LATEST: Mutex<Option<Report>> = Mutex::new(None);

pub fn record(work: &str, done: u64, total: Option<u64>) {
    if console::ERRORS.is_terminal
        && let Ok(mut latest) = LATEST.try_lock()
    {
        *latest = Some(Report { work: work.to_owned(), done, total, at: Instant::now() });
    }
}

/// Shows how the work is going, if it has gone on for long enough.
pub fn show(busy_for: Duration, is_stopping: bool) {
    if busy_for < DELAY {
        return;
    }
    let status = if is_stopping {
        "Stopping. If that takes too long, another Ctrl-C ends Zelva.".to_owned()
    } else {
        let Ok(latest) = LATEST.lock() else { return };
        let report = latest.as_ref().filter(|report| report.at.elapsed() < STALE_AFTER);
        let work = report.map_or_else(|| "Running".to_owned(), Report::to_text);
        format!("{work} ({} s; Ctrl-C stops it)", busy_for.as_secs())
    };
    // A line that wrapped could not be erased.
    console::show_status(&shortened(&status, console::screen().columns.saturating_sub(3)), DELAY);
}

impl Report {
    fn to_text(&self) -> String {
        let Some(total) = self.total.filter(|&total| total > 0) else {
            return format!("{}: {}", self.work, with_thousands(self.done));
        };
        let share =
            |whole: u64| u128::from(self.done.min(total)) * u128::from(whole) / u128::from(total);
        let bar = "#".repeat(share(BAR_WIDTH) as usize);
        format!("{} [{bar:.<2$}] {} %", self.work, share(100), BAR_WIDTH as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_total_gives_a_bar_and_an_unknown_one_a_count() {
        let text = |done, total| {
            Report { work: "Racing".into(), done, total, at: Instant::now() }.to_text()
        };
        assert_eq!(text(1, Some(4)), "Racing [#####...............] 25 %");
        assert_eq!(text(u64::MAX, Some(9)), "Racing [####################] 100 %");
        assert_eq!(text(12_000, None), "Racing: 12,000");
    }
}
