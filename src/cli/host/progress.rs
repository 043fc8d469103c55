//! The line that tells someone at a terminal that long work is still going on.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::common::Message;
use crate::common::wording::with_thousands;

/// Quicker work shows nothing.
pub const DELAY: Duration = Duration::from_secs(1);
/// Work that has been silent for this long is taken to be over.
const STALE_AFTER: Duration = Duration::from_millis(500);
const BAR_WIDTH: u64 = 20;

struct Report {
    work: Message,
    done: u64,
    total: Option<u64>,
    at: Instant,
}

static LATEST: Mutex<Option<Report>> = Mutex::new(None);

pub fn record(work: &Message, done: u64, total: Option<u64>) {
    if let Ok(mut latest) = LATEST.try_lock() {
        *latest = Some(Report { work: work.clone(), done, total, at: Instant::now() });
    }
}

/// How the work is going, if it has gone on for long enough.
pub fn status(busy_for: Duration, is_stopping: bool) -> Option<String> {
    if busy_for < DELAY {
        return None;
    }
    if is_stopping {
        let advice = msg!("Stopping. If that takes too long, another Ctrl-C ends Zelva.");
        return Some(advice.for_person());
    }
    let latest = LATEST.lock().ok()?;
    let report = latest.as_ref().filter(|report| report.at.elapsed() < STALE_AFTER);
    let work = report.map_or_else(|| msg!("Running").for_person(), Report::to_text);
    let time = msg!("({seconds} s; Ctrl-C stops it)", seconds = busy_for.as_secs());
    Some(format!("{work} {}", time.for_person()))
}

impl Report {
    fn to_text(&self) -> String {
        let work = self.work.for_person();
        let Some(total) = self.total.filter(|&total| total > 0) else {
            return format!("{work}: {}", with_thousands(self.done).alone().for_person());
        };
        let share =
            |whole: u64| u128::from(self.done.min(total)) * u128::from(whole) / u128::from(total);
        let bar = "#".repeat(share(BAR_WIDTH) as usize);
        format!("{work} [{bar:.<1$}] {} %", share(100), BAR_WIDTH as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_total_gives_a_bar_and_an_unknown_one_a_count() {
        let text = |done, total| {
            Report { work: Message::verbatim("Racing"), done, total, at: Instant::now() }.to_text()
        };
        assert_eq!(text(1, Some(4)), "Racing [#####...............] 25 %");
        assert_eq!(text(u64::MAX, Some(9)), "Racing [####################] 100 %");
        assert_eq!(text(12_000, None), "Racing: 12,000");
    }
}
