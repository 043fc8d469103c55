//! Cutting a span of numbers into the bins of a histogram.

use super::axis::Spread;
use crate::common::Result;
use crate::common::wording::with_thousands;

/// More bins would be thinner than a pixel.
const MOST_BINS: usize = 1000;
/// Whole numbers that span no more than this get a bin each.
const WIDEST_SINGLE_BINS: f64 = 50.0;

/// A bin holds its left edge and not its right one, except that the last holds both.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bins {
    pub start: f64,
    pub width: f64,
    pub count: usize,
}

impl Bins {
    /// `wanted` equal bins, or else bins with round edges that suit so many values.
    pub fn new(spread: Spread, values: usize, wanted: Option<usize>) -> Result<Self> {
        if let Some(count) = wanted {
            if !(1..=MOST_BINS).contains(&count) {
                let most = with_thousands(MOST_BINS);
                return Err(problem!(
                    "A histogram can have 1 to {most} bin, not {count}."
                        | "A histogram can have 1 to {most} bins, not {count}.",
                    most,
                    count
                )
                .about("bins"));
            }
            let spread = spread.opened();
            return Ok(Self { start: spread.low, width: spread.span() / count as f64, count });
        }
        if spread.is_whole && spread.span() <= WIDEST_SINGLE_BINS && spread.high.abs() < 1e12 {
            return Ok(Self {
                start: spread.low - 0.5,
                width: 1.0,
                count: spread.span() as usize + 1,
            });
        }
        // The greatest whole number must not share the last bin with one more value than the others have.
        let spread = spread.including(spread.high + f64::from(spread.is_whole)).opened();
        let width = spread.round_step((2.0 * (values as f64).sqrt()).clamp(8.0, 50.0));
        let (first, last) = spread.enclosing(width).into_inner();
        Ok(Self { start: first as f64 * width, width, count: (last - first).max(1) as usize })
    }

    pub fn index_of(self, value: f64) -> usize {
        // Without the nudge, 0.3 would fall just short of the edge at three times 0.1.
        (((value - self.start) / self.width + 1e-9) as usize).min(self.count - 1)
    }

    pub fn edge(self, index: usize) -> f64 {
        self.start + index as f64 * self.width
    }
}
