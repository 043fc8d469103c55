//! A subtraction game's outcomes, period and proof, written for a pupil.

use std::fmt::{self, Display};
use std::ops::Range;

use super::{Cycle, Measure, Repeat, Subtraction};
use crate::common::wording::{counted, with_thousands};
use crate::common::{Result, Watch};

/// Outcomes on one line, which with its label fits a terminal of 80 columns.
const PER_LINE: u64 = 60;

/// Lines of outcomes in a report, and pairs of lines in a proof.
const MOST_LINES: u64 = 5;

/// Two equal windows of outcomes, which show that all later outcomes repeat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proof {
    pub window: u64,
    pub cycle: Cycle,
    /// The start of each window.
    shown: [String; 2],
}

impl Subtraction {
    fn outcomes(&self, misere: bool, heaps: Range<u64>, watch: &Watch) -> Result<String> {
        let outcome = |heap: u64| self.value(Measure::Outcome, misere, &heap.into(), watch);
        heaps.map(|heap| Ok(if outcome(heap)? == 1 { '1' } else { '0' })).collect()
    }

    pub fn proof(&self, misere: bool, cycle: Cycle, watch: &Watch) -> Result<Proof> {
        let window = u64::from(self.largest());
        let length = window.min(PER_LINE * MOST_LINES);
        let from = |heap: u64| self.outcomes(misere, heap..heap + length, watch);
        Ok(Proof { window, cycle, shown: [from(cycle.start)?, from(cycle.end())?] })
    }

    /// The first outcomes, the period and where it starts.
    pub fn report(&self, misere: bool, watch: &Watch) -> Result<String> {
        let repeat = self.repeat(Measure::Outcome, misere, None, watch)?;
        let heaps = match repeat {
            Repeat::Proved(cycle) => cycle.end() + u64::from(self.largest()),
            _ => PER_LINE,
        };
        let mut lines = vec!["1 means that the player to move wins, and 0 that they lose.".into()];
        for line in 0..heaps.div_ceil(PER_LINE).min(MOST_LINES) {
            let heaps = line * PER_LINE..(line + 1) * PER_LINE;
            let ruler: String = heaps.clone().step_by(10).map(|n| format!("{n:<10}")).collect();
            lines.push(format!("  heap     {}", ruler.trim_end()));
            lines.push(format!("  outcome  {}", self.outcomes(misere, heaps, watch)?));
        }
        match repeat {
            Repeat::Proved(Cycle { start, period }) => {
                let pattern = self.outcomes(misere, start..start + period.min(PER_LINE), watch)?;
                let more = if period > PER_LINE { "…" } else { "" };
                lines.push(format!("The period is {period}, and it starts at heap {start}."));
                lines.push(format!("The pattern is {pattern}{more}"));
            }
            _ => lines.extend(repeat.why_not()),
        }
        Ok(lines.join("\n"))
    }
}

impl Repeat {
    /// Why there is no period to give.
    pub fn why_not(self) -> Option<String> {
        match self {
            Self::Proved(_) => None,
            Self::Undecided(heaps) => Some(format!(
                "The period is undecided: a search of {} heaps proved none.",
                with_thousands(heaps)
            )),
            Self::Never => Some("There is no period: the values grow for ever.".to_owned()),
        }
    }
}

impl Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (window, first, again) = (self.window, self.cycle.start, self.cycle.end());
        let below = counted(window, "heap");
        writeln!(
            f,
            "A move takes at most {window}, so an outcome depends only on the {below} before it."
        )?;
        writeln!(
            f,
            "The window of {} from heap {first} comes again from heap {again}:",
            counted(window, "outcome")
        )?;
        let width = (again + window).to_string().len();
        let shown = self.shown[0].len();
        for offset in (0..shown).step_by(PER_LINE as usize) {
            writeln!(f)?;
            for (start, outcomes) in [first, again].into_iter().zip(&self.shown) {
                let part = &outcomes[offset..shown.min(offset + PER_LINE as usize)];
                writeln!(f, "  from {:>width$}  {part}", start + offset as u64)?;
            }
        }
        if window > shown as u64 {
            writeln!(f, "\n  … and {} more, all equal.", window - shown as u64)?;
        }
        let (next, twin) = (first + window, again + window);
        writeln!(
            f,
            "\nSo heaps {next} and {twin} agree too, then {} and {}, and so on for ever.",
            next + 1,
            twin + 1
        )?;
        let period = self.cycle.period;
        write!(f, "No window comes again sooner, so the period is {period}, from heap {first}.")
    }
}
