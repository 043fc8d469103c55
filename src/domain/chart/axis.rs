//! Axes: the span that they cover, and their round ticks.

use std::ops::RangeInclusive;

use crate::common::wording::{shortened, with_commas};

const LONGEST_NAME: usize = 28;

#[derive(Debug, Clone)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
}

/// The least and the greatest of some numbers, and whether all are whole.
#[derive(Debug, Clone, Copy)]
pub struct Spread {
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
}

impl Spread {
    pub fn of(numbers: impl Iterator<Item = f64>) -> Self {
        let nothing = Self { low: f64::INFINITY, high: f64::NEG_INFINITY, is_whole: true };
        numbers.fold(nothing, |spread, number| Self {
            is_whole: spread.is_whole && number.fract() == 0.0,
            ..spread.including(number)
        })
    }

    pub fn including(self, number: f64) -> Self {
        Self { low: self.low.min(number), high: self.high.max(number), ..self }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin, ..self }
    }

    pub fn span(self) -> f64 {
        self.high - self.low
    }

    /// The same, widened if its ends are too close for ticks between them.
    pub fn opened(self) -> Self {
        let size = self.low.abs().max(self.high.abs());
        match () {
            _ if size < 1e-100 => self.including(1.0),
            _ if self.span() > size * 1e-12 => self,
            _ if self.is_whole && size < 1e12 => self.grown(1.0),
            _ => self.grown(size / 10.0),
        }
    }

    /// The smallest of 1, 2 or 5 times a power of ten that cuts the span into at most `parts`.
    pub fn round_step(self, parts: f64) -> f64 {
        let least = self.span() / parts;
        let power = libm::exp10(libm::log10(least).floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= least * (1.0 - 1e-9));
        (step.unwrap_or(10.0) * power).max(if self.is_whole { 1.0 } else { 0.0 })
    }

    /// Which multiples of `step` it takes to enclose the spread, forgiving rounding errors.
    pub fn enclosing(self, step: f64) -> RangeInclusive<i64> {
        (self.low / step + 1e-9).floor() as i64..=(self.high / step - 1e-9).ceil() as i64
    }
}

impl Axis {
    /// An axis that ends on round ticks.
    pub fn rounded(spread: Spread, parts: f64, as_percentages: bool) -> Self {
        let spread = Spread { is_whole: spread.is_whole && !as_percentages, ..spread }.opened();
        let step = spread.round_step(parts);
        let multiples = spread.enclosing(step);
        let (low, high) = (*multiples.start() as f64 * step, *multiples.end() as f64 * step);
        let size = low.abs().max(high.abs());
        let text = |value: f64| match as_percentages {
            true => format!("{}%", tick_text(value * 100.0, step * 100.0, size)),
            false => tick_text(value, step, size),
        };
        let ticks = multiples.map(|times| times as f64 * step).map(|value| (value, text(value)));
        Self { low, high, ticks: ticks.collect() }
    }

    /// An axis that ends with the data, and has the round ticks that fall within it.
    pub fn tight(spread: Spread, parts: f64) -> Self {
        let Spread { low, high, .. } = spread.opened();
        let slack = (high - low) * 1e-9;
        let mut ticks = Self::rounded(spread, parts, false).ticks;
        ticks.retain(|(value, _)| (low - slack..=high + slack).contains(value));
        Self { low, high, ticks }
    }

    pub fn of_names<'a>(names: impl Iterator<Item = &'a String>) -> Self {
        let ticks: Vec<_> = names
            .enumerate()
            .map(|(index, name)| (index as f64, one_line(name, LONGEST_NAME)))
            .collect();
        Self { low: -0.5, high: ticks.len() as f64 - 0.5, ticks }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

pub fn one_line(text: &str, most: usize) -> String {
    shortened(text, most).replace(['\n', '\r'], " ")
}

/// A tick with just the digits that tell it from its neighbours. Years get no separator.
fn tick_text(value: f64, step: f64, size: f64) -> String {
    let exponent = |number: f64| (libm::log10(number.abs()) + 1e-9).floor() as i32;
    let digits = match value.abs() {
        0.0 => return "0".into(),
        plain if step >= 1.0 && (1e4..1e12).contains(&size) => with_commas(format!("{plain:.0}")),
        plain if (1e-5..1e12).contains(&size) => {
            format!("{plain:.*}", (-exponent(step)).max(0) as usize)
        }
        plain => format!("{plain:.*e}", (exponent(plain) - exponent(step)).max(0) as usize),
    };
    if value < 0.0 { format!("−{digits}") } else { digits }
}
