//! A subtraction game's outcomes, period and proof, written for a pupil.

use std::ops::Range;

use super::{Cycle, Measure, Repeat, Subtraction};
use crate::common::wording::with_commas;
use crate::common::{Message, Result, Watch};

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
        let mut lines =
            vec![msg!("1 means that the player to move wins, and 0 that they lose.").for_output()];
        let [heap, outcome] = [msg!("heap"), msg!("outcome")].map(|label| label.for_output());
        let width = heap.chars().count().max(outcome.chars().count());
        for line in 0..heaps.div_ceil(PER_LINE).min(MOST_LINES) {
            let heaps = line * PER_LINE..(line + 1) * PER_LINE;
            let ruler: String = heaps.clone().step_by(10).map(|n| format!("{n:<10}")).collect();
            lines.push(format!("  {heap:width$}  {}", ruler.trim_end()));
            lines.push(format!("  {outcome:width$}  {}", self.outcomes(misere, heaps, watch)?));
        }
        match repeat {
            Repeat::Proved(Cycle { start, period }) => {
                let mut pattern =
                    self.outcomes(misere, start..start + period.min(PER_LINE), watch)?;
                pattern.extend((period > PER_LINE).then_some('…'));
                lines.push(
                    msg!("The period is {period}, and it starts at heap {start}.", period, start)
                        .for_output(),
                );
                lines.push(msg!("The pattern is {pattern}", pattern).for_output());
            }
            _ => lines.extend(repeat.why_not().map(|reason| reason.for_output())),
        }
        Ok(lines.join("\n"))
    }
}

impl Repeat {
    /// Why there is no period to give.
    pub fn why_not(self) -> Option<Message> {
        match self {
            Self::Proved(_) => None,
            Self::Undecided(heaps) => Some(msg!(
                "The period is undecided: a search of {count} heap proved none."
                    | "The period is undecided: a search of {count} heaps proved none.",
                count = with_commas(heaps)
            )),
            Self::Never => Some(msg!("There is no period: the values grow for ever.")),
        }
    }
}

impl Proof {
    /// The two windows one above the other, and what follows from them.
    pub fn report(&self) -> String {
        let (window, first, again) = (self.window, self.cycle.start, self.cycle.end());
        let premise = msg!(
            "A move takes at most {window}, so an outcome depends only on the {window} heap before it.\n\
             The window of {window} outcome from heap {first} comes again from heap {again}:"
                | "A move takes at most {window}, so an outcome depends only on the {window} heaps before it.\n\
                   The window of {window} outcomes from heap {first} comes again from heap {again}:",
            window,
            first,
            again
        );
        let mut paragraphs = vec![premise.for_output()];
        let width = (again + window).to_string().len();
        let shown = self.shown[0].len();
        for offset in (0..shown).step_by(PER_LINE as usize) {
            let line = |start: u64, outcomes: &str| {
                let label =
                    msg!("from {heap}", heap = format!("{:>width$}", start + offset as u64));
                let part = &outcomes[offset..shown.min(offset + PER_LINE as usize)];
                format!("  {}  {part}", label.for_output())
            };
            paragraphs.push([line(first, &self.shown[0]), line(again, &self.shown[1])].join("\n"));
        }
        if let count @ 1.. = window - shown as u64 {
            let rest =
                msg!("… and {count} more, all equal." | "… and {count} more, all equal.", count);
            paragraphs.push(format!("  {}", rest.for_output()));
        }
        let conclusion = msg!(
            "So heaps {heap} and {twin} agree too, then {next_heap} and {next_twin}, and so on for ever.\n\
             No window comes again sooner, so the period is {period}, from heap {first}.",
            heap = first + window,
            twin = again + window,
            next_heap = first + window + 1,
            next_twin = again + window + 1,
            period = self.cycle.period,
            first
        );
        paragraphs.push(conclusion.for_output());
        paragraphs.join("\n\n")
    }
}
