//! What there is to show about dice, apart from how it is laid out.

use std::ops::Range;
use std::rc::Rc;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::law::Window;
use super::{Amount, Dice, End, Face, Weights};
use crate::common::{Result, Watch};

/// The most rows of a table of chances: a `d100` fits, with a modifier. More outcomes than this
/// share rows.
pub const MOST_ROWS: usize = 120;

/// In a table that is too long, each end with no more than this chance becomes one row.
const RARE: f64 = 5e-5;

pub struct Summary {
    /// Empty if the outcomes are too many to work out.
    pub rows: Vec<Row>,
    /// Whether "at least" means anything for these outcomes.
    pub is_numeric: bool,
    pub mean: Option<Amount>,
    pub deviation: Option<f64>,
    /// The chance of the outcomes that were cut off. Zero if the rows are exact.
    pub error: f64,
}

pub struct Row {
    /// The outcome, or the outcomes that share the row: `7`, `10 to 14`, `31 or more`.
    pub value: String,
    /// The exact chance, if it is known and short enough to read.
    pub fraction: Option<RBig>,
    pub chance: f64,
    /// The chance of this row or a later one.
    pub at_least: f64,
}

impl<F: Face> Dice<F> {
    pub fn summary(&self, watch: &Watch) -> Result<Summary> {
        let (rows, error) = match self.rows(watch) {
            Err(problem) if problem.is_mistake() && self.has_plain_mean(watch) => (Vec::new(), 0.0),
            rows => rows?,
        };
        let is_numeric = self.is_numeric();
        let [mean, variance] = if is_numeric { self.known_moments(watch)? } else { [None, None] };
        let deviation = variance.map(|variance| libm::sqrt(variance.decimal()));
        Ok(Summary { rows, is_numeric, mean, deviation, error })
    }

    /// Whether the recipe gives the mean, though the outcomes cannot be listed.
    fn has_plain_mean(&self, watch: &Watch) -> bool {
        self.is_numeric() && self.mean(watch).is_ok()
    }

    fn rows(&self, watch: &Watch) -> Result<(Vec<Row>, f64)> {
        let weights = self.weights_to_show(watch)?;
        let is_open = |end| Result::Ok(self.is_endless() && self.extreme(end, watch)?.is_none());
        let open = [is_open(End::Lowest)?, is_open(End::Highest)?];
        let (all, before) = (0..weights.count(), weights.running_totals());
        let trims = weights.count() > MOST_ROWS || weights.error() > 0.0 || open.contains(&true);
        let likely = if trims && self.is_numeric() { likely(&weights) } else { all.clone() };

        let written = |at: usize| weights.entries()[at].0.written();
        let mut groups: Vec<(String, Range<usize>)> = Vec::new();
        match likely.start {
            0 => {}
            1 if !open[0] => groups.push((written(0), 0..1)),
            start => groups.push((
                msg!("{outcome} or less", outcome = written(start - 1)).for_output(),
                0..start,
            )),
        }
        let end = if self.is_numeric() { likely.end } else { likely.end.min(MOST_ROWS) };
        groups.extend(runs(&weights, likely.start..end).map(|run| match run.len() {
            1 => (written(run.start), run),
            _ => {
                let (first, last) = (written(run.start), written(run.end - 1));
                (noun!("{first} to {last}", first, last).alone().for_output(), run)
            }
        }));
        match all.end - end {
            0 => {}
            1 if !open[1] => groups.push((written(end), end..all.end)),
            _ if self.is_numeric() => groups.push((
                msg!("{outcome} or more", outcome = written(end)).for_output(),
                end..all.end,
            )),
            count => groups
                .push((msg!("{count} other" | "{count} others", count).for_output(), end..all.end)),
        }

        let row = |(value, outcomes): (String, Range<usize>)| {
            let weight = &before[outcomes.end] - &before[outcomes.start];
            let at_least = weights.decimal_chance(&(weights.total() - &before[outcomes.start]));
            let fraction = short_fraction(&weights, &weight);
            watch.check().map(|()| Row {
                value,
                fraction,
                chance: weights.decimal_chance(&weight),
                at_least,
            })
        };
        Ok((groups.into_iter().map(row).collect::<Result<_>>()?, weights.error()))
    }

    /// The weights, with only the rare ends of endless dice lumped, if that keeps them exact.
    fn weights_to_show(&self, watch: &Watch) -> Result<Rc<Weights<F>>> {
        let cut = self.weights(watch)?;
        if self.is_endless() && cut.error() > 0.0 {
            let likely = likely(cut);
            let face = |at: usize| cut.entries()[at.min(cut.count() - 1)].0.as_exact();
            if let (Some(low), Some(high)) =
                (face(likely.start.saturating_sub(1)), face(likely.end))
                && let window = (Window { low: low - RBig::ONE, high: high + RBig::ONE })
                && let Some(exact) = self.within(&window, watch)?
            {
                return Ok(exact);
            }
        }
        Ok(cut.clone())
    }
}

/// The outcomes that share each row. Rows end on round numbers where they can: 1 to 20, 21 to 40.
fn runs<F: Face>(
    weights: &Weights<F>,
    outcomes: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let rows = if outcomes.len() > MOST_ROWS { MOST_ROWS / 2 } else { MOST_ROWS };
    let mut round_sizes = (0..).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10usize.pow(zeros)));
    let size = round_sizes.find(|size| outcomes.len().div_ceil(*size) <= rows).unwrap_or(1);
    let first = weights.entries().get(outcomes.start).and_then(|(face, _)| face.as_small());
    let missing = first.map_or(0, |first| first.saturating_sub(1).rem_euclid(size as i64) as usize);
    let Range { start, end } = outcomes;
    (start..end + missing)
        .step_by(size)
        .map(move |at| at.saturating_sub(missing).max(start)..end.min(at + size - missing))
}

/// The positions of the outcomes between the two rare ends.
fn likely<F: Face>(weights: &Weights<F>) -> Range<usize> {
    let before = weights.running_totals();
    let is_rare = |weight: &UBig| weights.decimal_chance(weight) <= RARE;
    let start = before.partition_point(is_rare) - 1;
    start..before.partition_point(|before| !is_rare(&(weights.total() - before)))
}

fn short_fraction<F: Face>(weights: &Weights<F>, weight: &UBig) -> Option<RBig> {
    // Longer totals hardly ever reduce to something readable, and are slow to try.
    const MOST_BITS_TRIED: u64 = 1 << 14;
    const LONGEST_DENOMINATOR: u64 = 1_000_000_000_000;
    (weights.error() == 0.0 && weights.bits() <= MOST_BITS_TRIED)
        .then(|| weights.chance(weight))
        .filter(|chance| *chance.denominator() <= LONGEST_DENOMINATOR.into())
}
