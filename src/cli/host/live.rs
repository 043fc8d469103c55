//! The one preview that follows a drawing while its program runs.

use std::time::{Duration, Instant};

use super::{console, keyboard, machine};
use crate::cli::preview::{self, Screen};
use crate::common::Result;
use crate::library::pictures::{SharedPicture, Studio};
use crate::library::showing::{Lull, Onlooker};

/// More frames than this allows would only clog the terminal.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);
/// A program that hardly waits gets so many times as long to run as its frames take to make.
const RUN_PER_FRAME: u32 = 3;

#[derive(Default)]
pub struct Live {
    /// Whether a drawing is shown without `show`.
    pub is_wanted: bool,
    /// The studio's count of changes when the screen was last up to date.
    pub seen: u64,
    run: Run,
}

#[derive(Default)]
struct Run {
    /// It has had a lull with a drawing to show.
    is_moving: bool,
    has_waited: bool,
    /// Since the last lull. What the program shows itself is not replaced by the canvas.
    has_shown: bool,
    /// For the next frame.
    due: Option<Instant>,
    /// Of the current `wait`, on making its frame.
    spent: Duration,
}

fn can_redraw() -> bool {
    console::OUTPUT.is_terminal && !std::env::var("TERM").is_ok_and(|name| name == "dumb")
}

impl Live {
    pub fn new() -> Self {
        Self { is_wanted: true, ..Self::default() }
    }

    pub fn begin_run(&mut self, studio: &Studio) {
        (self.seen, self.run) = (studio.changes(), Run::default());
    }

    pub fn take_time_spent(&mut self) -> Duration {
        std::mem::take(&mut self.run.spent)
    }

    /// Shows a turtles' drawing as a frame that the next one may replace. False if it cannot.
    pub fn show(&mut self, shown: &SharedPicture) -> Result<bool> {
        let is_another = std::mem::replace(&mut self.run.has_shown, true);
        let is_text = || Screen::detect(console::OUTPUT.is_colored).has_only_characters();
        let is_frame =
            can_redraw() && shown.picture.is_by_turtles() && (self.run.is_moving || is_text());
        if is_another || !is_frame {
            console::leave_frame();
        }
        if is_frame {
            self.draw(shown)?;
        }
        Ok(is_frame)
    }

    /// In characters, as no terminal tells how many lines a real image takes.
    fn draw(&mut self, shown: &SharedPicture) -> Result<()> {
        let (start, screen) = (Instant::now(), Screen::of_characters(console::OUTPUT.is_colored));
        let text = preview::render(&shown.picture, &shown.turtles, screen, machine::watch())?;
        self.run.due = Some(Instant::now() + SHORTEST_FRAME.max(start.elapsed() * RUN_PER_FRAME));
        console::show_frame(text, self.run.is_moving)
    }
}

impl Onlooker for Live {
    fn look(&mut self, studio: &Studio, lull: Lull) -> Result<()> {
        let (start, run) = (Instant::now(), &mut self.run);
        let lasts = match lull {
            Lull::Wait(seconds) => Duration::from_secs_f64(seconds),
            // In a game that waits, a frame may be half drawn when it looks for a key.
            Lull::Key if !run.has_waited => Duration::ZERO,
            Lull::End if run.is_moving => Duration::MAX,
            Lull::Key | Lull::End => return Ok(()),
        };
        run.has_waited |= matches!(lull, Lull::Wait(_));
        let has_shown = std::mem::take(&mut run.has_shown);
        if studio.changes() == self.seen && !has_shown || !can_redraw() {
            return Ok(());
        }
        if has_shown {
            run.is_moving |= console::keep_frame_live() || studio.changes() != self.seen;
        } else if self.is_wanted && run.due.is_none_or(|due| due.duration_since(start) <= lasts) {
            run.is_moving = true;
            self.draw(&studio.scene())?;
        } else {
            return Ok(());
        }
        // An echoed Enter would move the cursor away from the picture.
        if self.run.is_moving {
            keyboard::hold();
        }
        self.seen = studio.changes();
        if let Lull::Wait(_) = lull {
            self.run.spent = start.elapsed();
        }
        Ok(())
    }
}
