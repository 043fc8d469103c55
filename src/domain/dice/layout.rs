//! Dice as a table of text, with bars.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Amount, Row, Summary};
use crate::common::wording::{decimal_text, shortened};

/// With the usual columns, the longest bar ends inside 80 characters.
const LONGEST_BAR: f64 = 30.0;
const LONGEST_VALUE: usize = 44;

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&[self.table(), self.remarks()].concat().join("\n"))
    }
}

impl Summary {
    /// The cells of the table, each column with its title first.
    pub fn columns(&self) -> Vec<Vec<String>> {
        let column = |title: &str, cell: &dyn Fn(&Row) -> String| {
            [title.to_owned()].into_iter().chain(self.rows.iter().map(cell)).collect()
        };
        let mut columns = vec![column("value", &|row| shortened(&row.value, LONGEST_VALUE))];
        if self.rows.iter().any(|row| row.fraction.is_some()) {
            let fraction = |row: &Row| row.fraction.as_ref().map(ToString::to_string);
            columns.push(column("fraction", &|row| fraction(row).unwrap_or_default()));
        }
        columns.push(column("chance", &|row| percentage(row.chance)));
        if self.is_numeric {
            columns.push(column("at least", &|row| percentage(row.at_least)));
        }
        columns
    }

    /// The length of each row's bar, as a share of the longest.
    pub fn bars(&self) -> impl Iterator<Item = f64> {
        let likeliest = self.rows.iter().map(|row| row.chance).fold(0.0, f64::max);
        self.rows.iter().map(move |row| row.chance / likeliest)
    }

    /// The lines below the table.
    pub fn remarks(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.rows.is_empty() {
            lines.push("These dice have too many outcomes to list.".to_owned());
        }
        if let (Some(mean), Some(deviation)) = (&self.mean, self.deviation) {
            lines.push(format!("mean {}, deviation {}", amount_text(mean), rounded(deviation)));
        }
        if self.error > 0.0 {
            lines.push(approximation_text(self.error));
        }
        lines
    }

    fn table(&self) -> Vec<String> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let aligned = |cells: &Vec<String>| {
            let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
            cells.iter().map(|cell| " ".repeat(width - cell.width()) + cell).collect()
        };
        let mut columns: Vec<Vec<String>> = self.columns().iter().map(aligned).collect();
        columns.push([String::new()].into_iter().chain(self.bars().map(bar)).collect());

        let line = |at: usize| {
            let cells: Vec<&str> = columns.iter().map(|column| column[at].as_str()).collect();
            cells.join("  ").trim_end().to_owned()
        };
        (0..=self.rows.len()).map(line).collect()
    }
}

/// Says that a result is approximate, and by how much.
pub fn approximation_text(error: f64) -> String {
    // Rounded up to one digit, so that it stays a bound.
    let exponent = libm::floor(libm::log10(error) + 1e-9);
    let bound = match libm::ceil(error / libm::pow(10.0, exponent) - 1e-6) {
        10.0.. => format!("1e{}", exponent + 1.0),
        digit => format!("{digit}e{exponent}"),
    };
    format!("This is approximate: outcomes with a chance of at most {bound} in all were cut off.")
}

/// Only whole and half blocks, which the fonts of old Windows consoles have too.
fn bar(share: f64) -> String {
    let halves = (2.0 * share * LONGEST_BAR).round() as usize;
    "█".repeat(halves / 2) + &"▌".repeat(halves % 2)
}

/// Never 0% for what can happen, nor 100% for what can fail to.
fn percentage(chance: f64) -> String {
    match 100.0 * chance {
        ..0.005 => "<0.01%".to_owned(),
        percent if (99.995..100.0).contains(&percent) => ">99.99%".to_owned(),
        percent => format!("{percent:.2}%"),
    }
}

fn amount_text(amount: &Amount) -> String {
    const LONGEST_FRACTION: usize = 25;
    let (exact, decimal) = (amount.value.to_string(), rounded(amount.decimal()));
    match amount.is_exact() {
        true if amount.value.is_int() => exact,
        true if exact.len() <= LONGEST_FRACTION => format!("{exact} ({decimal})"),
        _ if amount.error > 0.0 => format!("about {decimal}"),
        _ => decimal,
    }
}

/// Four decimal places, or four digits of a small number.
fn rounded(number: f64) -> String {
    let text = if number.abs() < 0.1 { format!("{number:.3e}") } else { format!("{number:.4}") };
    match text.parse() {
        Ok(rounded) if number.is_finite() => decimal_text(rounded),
        _ => "too large for a decimal".to_owned(),
    }
}
