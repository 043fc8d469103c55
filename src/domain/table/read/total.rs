//! Finding a last row that adds up the others.

use crate::domain::table::column::NO_WHOLE;
use crate::domain::table::looks::is_total;
use crate::domain::table::{Cell, Column, Datum, Table};

/// The weight of evidence that chance seldom gives.
const CONVINCING: u32 = 2;

pub fn ends_in_total<V: Datum>(table: &Table<V>) -> bool {
    let Some(last) = table.len().checked_sub(1) else { return false };
    let mut labels = table.columns().iter().map(|column| column.cell(last));
    let is_labelled = labels.any(|cell| matches!(cell, Cell::Text(label) if is_total(label)));
    let weights = table.columns().iter().filter_map(|column| weight(column, last, is_labelled));
    weights.sum::<u32>() >= CONVINCING
}

/// How strongly a column says that its last cell is a total.
fn weight<V: Datum>(column: &Column<V>, last: usize, is_labelled: bool) -> Option<u32> {
    /// Published figures are rounded one by one.
    const ROUNDING: f64 = 0.002;
    let number = |row| match column.cell(row) {
        Cell::Whole(whole) if whole != 0 => Some(whole as f64),
        Cell::Decimal(decimal) => Some(decimal),
        _ => None,
    };
    let total = number(last)?;
    let sum = match column {
        Column::Wholes(cells) => cells[..last]
            .iter()
            .map(|&cell| if cell == NO_WHOLE { 0 } else { i64::from(cell) })
            .sum::<i64>() as f64,
        _ => (0..last).filter_map(number).sum(),
    };
    // Under subtotals, everything is counted several times.
    let times = if is_labelled { (sum / total).round().clamp(1.0, 4.0) } else { 1.0 };
    if (sum / total / times - 1.0).abs() > ROUNDING {
        return None;
    }
    let before: Vec<f64> = (0..last).rev().filter_map(number).take(3).collect();
    Some(match before[..] {
        _ if is_labelled => CONVINCING,
        // One number is no sum, and 1, 2, 3 or 1, 2, 4, 8 only happen to be one.
        [] | [_] => 0,
        [b, a] if total - b == b - a => 0,
        [c, b, _] if total == 2.0 * c && c == 2.0 * b => 0,
        [_, _] if total.abs() < 20.0 || total % 5.0 == 0.0 => 1,
        _ if total.abs() < 10.0 && total.fract() == 0.0 => 1,
        _ => CONVINCING,
    })
}
