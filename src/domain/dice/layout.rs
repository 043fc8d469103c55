//! Dice as a table of text, with bars.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Amount, Row, Summary};
use crate::common::Message;
use crate::common::wording::{decimal_text, shortened, to_digits};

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
        let column = |title: Message, cell: &dyn Fn(&Row) -> String| {
            [title.for_output()].into_iter().chain(self.rows.iter().map(cell)).collect()
        };
        let mut columns = vec![column(msg!("value"), &|row| shortened(&row.value, LONGEST_VALUE))];
        if self.rows.iter().any(|row| row.fraction.is_some()) {
            let fraction = |row: &Row| row.fraction.as_ref().map(ToString::to_string);
            columns.push(column(msg!("fraction"), &|row| fraction(row).unwrap_or_default()));
        }
        columns.push(column(msg!("chance"), &|row| percentage(row.chance)));
        if self.is_numeric {
            columns.push(column(msg!("at least"), &|row| percentage(row.at_least)));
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
            lines.push(msg!("These dice have too many outcomes to list."));
        }
        if let Some(mean) = &self.mean {
            let deviation = match self.deviation.map(rounded) {
                Some(Some(deviation)) => msg!("deviation {deviation}", deviation),
                Some(None) => msg!("deviation too large for a decimal"),
                None => msg!("deviation unknown, and perhaps infinite"),
            };
            lines.push(Message::joined([mean_caption(mean), deviation], ", "));
        } else if self.is_numeric {
            lines.push(msg!("mean unknown, and perhaps infinite: the rarest outcomes decide it"));
        }
        if self.error > 0.0 {
            lines.push(approximation_note(&error_bound(self.error)));
        }
        lines.iter().map(Message::for_output).collect()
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

/// An error rounded up to one digit, so that it stays a bound.
pub fn error_bound(error: f64) -> String {
    let exponent = libm::floor(libm::log10(error) + 1e-9);
    match libm::ceil(error / libm::pow(10.0, exponent) - 1e-6) {
        10.0.. => format!("1e{}", exponent + 1.0),
        digit => format!("{digit}e{exponent}"),
    }
}

pub fn approximation_note(bound: &str) -> Message {
    msg!(
        "This is approximate: outcomes with a chance of at most {bound} in all were cut off.",
        bound
    )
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

fn mean_caption(mean: &Amount) -> Message {
    const LONGEST_FRACTION: usize = 25;
    let exact = mean.value.to_string();
    let mean = match rounded(mean.decimal()) {
        _ if mean.is_exact() && mean.value.is_int() => exact,
        None => return msg!("mean too large for a decimal"),
        Some(decimal) if mean.is_exact() && exact.len() <= LONGEST_FRACTION => {
            format!("{exact} ({decimal})")
        }
        Some(decimal) if mean.error > 0.0 => return msg!("mean about {mean}", mean = decimal),
        Some(decimal) => decimal,
    };
    msg!("mean {mean}", mean)
}

/// Four decimal places, or four digits of a small number.
fn rounded(number: f64) -> Option<String> {
    let rounded = match number.abs() {
        ..0.1 => to_digits(number, 4),
        // Halves go to even here, which `to_places` would change.
        _ => format!("{number:.4}").parse().ok()?,
    };
    rounded.is_finite().then(|| decimal_text(rounded))
}
