//! A table as a CSV file that reads back equal.

use std::borrow::Cow;

use super::guard::guarded;
use super::looks::looks_like_data;
use super::numbers::EXACT_BELOW;
use super::{Cell, Column, Datum, Table, all_quoted, read};
use crate::common::wording::decimal_text;
use crate::common::{Message, Result, Watch};

pub struct Written {
    pub bytes: Vec<u8>,
    /// Names the columns that CSV cannot hold as they are.
    pub note: Option<Message>,
}

/// For `excel` it has decimal commas and a BOM.
pub fn write<V: Datum>(
    table: &Table<V>,
    separator: u8,
    excel: bool,
    watch: &Watch,
) -> Result<Written> {
    let kinds: Vec<Kind> = table.columns.iter().map(|column| Kind::of(column)).collect();
    let start = if excel { "\u{feff}" } else { "" };
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).from_writer(start.as_bytes().to_vec());
    let failed =
        |error: &dyn std::fmt::Display| problem!("The table could not be written: {error}.", error);
    if !table.names.is_empty() {
        let header = table.names.iter().map(|name| guarded(name, false).into_owned());
        writer.write_record(header).map_err(|error| failed(&error))?;
    }
    for row in 0..table.rows {
        watch.check()?;
        for (column, &kind) in table.columns.iter().zip(&kinds) {
            let cell = kind.spell(column.cell(row), excel);
            writer.write_field(cell.as_bytes()).map_err(|error| failed(&error))?;
        }
        writer.write_record(None::<&[u8]>).map_err(|error| failed(&error))?;
    }
    let mut bytes = writer.into_inner().map_err(|error| failed(&error))?;

    if !reads_back(&bytes, table, &kinds, watch)? {
        let line = read::plain_table_line(separator) + "\n";
        bytes.splice(start.len()..start.len(), line.into_bytes());
    }
    Ok(Written { bytes, note: note_on_mixed_columns(table, &kinds) })
}

/// A few tables mislead the reader's guesses: one with an empty row, or numbers for names.
fn reads_back<V: Datum>(
    bytes: &[u8],
    table: &Table<V>,
    kinds: &[Kind],
    watch: &Watch,
) -> Result<bool> {
    let Ok(loaded) = read::read::<V>(&mut &*bytes, "", &read::Options::default(), watch) else {
        return watch.check().map(|()| false);
    };
    let agrees = |place: usize| {
        let mut pairs = table.columns[place].cells().zip(loaded.table.columns[place].cells());
        kinds[place] == Kind::Mixed
            || pairs.all(|pair| matches!(pair.0, Cell::Other(_)) || pair.0 == pair.1)
    };
    Ok(loaded.table.names == table.names
        && loaded.table.rows == table.rows
        && (0..kinds.len()).all(agrees))
}

fn note_on_mixed_columns<V>(table: &Table<V>, kinds: &[Kind]) -> Option<Message> {
    let mixed = table.names.iter().zip(kinds).filter(|pair| *pair.1 == Kind::Mixed);
    let names: Vec<_> = mixed.map(|(name, _)| name).collect();
    (!names.is_empty()).then(|| {
        msg!(
            "A CSV column holds only numbers, only booleans or only text, so {columns} will load \
             as text.",
            columns = all_quoted(names)
        )
    })
}

/// Written out in full, a huge decimal would read back as a slightly different whole number.
pub fn decimal_digits(decimal: f64) -> String {
    if decimal.abs() < EXACT_BELOW as f64 { decimal_text(decimal) } else { format!("{decimal:e}") }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    NumbersOrBooleans,
    Text,
    /// Text, most of which could pass for numbers.
    TextLikeData,
    Mixed,
}

impl Kind {
    fn of<V: Datum>(column: &Column<V>) -> Self {
        let cells = || column.filled_cells();
        if column.is_numeric() || cells().all(|cell| matches!(cell, Cell::Boolean(_))) {
            return Self::NumbersOrBooleans;
        }
        if !cells().all(|cell| matches!(cell, Cell::Text(_))) {
            return Self::Mixed;
        }
        let like_data = cells().filter(|cell| looks_like_data(&cell.spelling())).count();
        if 2 * like_data >= cells().count() { Self::TextLikeData } else { Self::Text }
    }

    fn spell<V: Datum>(self, cell: Cell<'_, V>, excel: bool) -> Cow<'_, str> {
        let digits = match cell {
            Cell::Text(text) => return guarded(text, self == Self::TextLikeData),
            Cell::Decimal(decimal) => decimal_digits(decimal),
            Cell::Other(other) => match other.digits() {
                Some(digits) => digits,
                None => return guarded(&other.spelling(), false).into_owned().into(),
            },
            _ => cell.spelling().into_owned(),
        };
        if excel { digits.replace('.', ",") } else { digits }.into()
    }
}
