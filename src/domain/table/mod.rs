//! Tables, stored by column. `V` is the caller's type for cells of any other kind.
//!
//! `write` imports `read`, which imports the rest. Nothing here imports either of them.

mod column;
mod dates;
mod describe;
mod group;
mod guard;
mod join;
pub mod layout;
pub mod looks;
pub mod misfits;
pub mod numbers;
mod order;
pub mod read;
mod reshape;
mod strings;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod write;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

pub use column::{Cell, Column, ColumnBuilder, Datum};
pub use dates::Order as DateOrder;
pub use group::Groups;
pub use guard::guarded;
pub use order::{SortKey, extreme_rows, sorted_rows};

use crate::common::spelling::{closest, skeleton};
use crate::common::wording::{shortened, with_thousands};
use crate::common::{Noun, Problem, Result, Watch};

/// The number of a row. Four bytes halve the memory that sorting and grouping need.
pub type Row = u32;

/// Stands for a row that is not there; its cells are empty.
pub const NO_ROW: Row = Row::MAX;

/// Row numbers and the reader's codes must fit in 31 bits.
const MOST_ROWS: u64 = 2_000_000_000;

/// Six times what a spreadsheet holds. More means that the rows and columns are mixed up.
pub const MOST_COLUMNS: usize = 100_000;

/// Copies are cheap, as they share their columns.
#[derive(Debug, Clone)]
pub struct Table<V> {
    names: Vec<String>,
    columns: Vec<Rc<Column<V>>>,
    rows: usize,
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self { names: Vec::new(), columns: Vec::new(), rows: 0 }
    }
}

impl<V: Datum> Table<V> {
    /// Fails unless the names differ and the columns are equally long.
    pub fn new(columns: impl IntoIterator<Item = (String, Rc<Column<V>>)>) -> Result<Self> {
        let (names, columns): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let rows = columns.first().map_or(0, |column| column.len());
        let mut seen = HashSet::default();
        for (name, column) in names.iter().zip(&columns) {
            if !seen.insert(name) {
                bail!("The table would have two columns named {name}.", name = quoted(name));
            }
            if column.len() != rows {
                bail!(
                    "Columns must be equally long, but {column} has {length} and {other_column} \
                     has {other_length}.",
                    column = quoted(&names[0]),
                    length = rows,
                    other_column = quoted(name),
                    other_length = column.len()
                );
            }
        }
        Ok(Self { names, columns, rows })
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn columns(&self) -> &[Rc<Column<V>>] {
        &self.columns
    }

    pub fn named_columns(&self) -> impl Iterator<Item = (String, Rc<Column<V>>)> {
        self.names.iter().cloned().zip(self.columns.iter().cloned())
    }

    pub fn find_exactly(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// The column of this name, despite case, accents and spaces. Fails if several fit.
    pub fn find(&self, name: &str) -> Result<Option<usize>> {
        find_name(&self.names, name)
    }

    /// Like [`Self::find`], but a missing column is an error too.
    pub fn require(&self, name: &str) -> Result<usize> {
        self.find(name)?.ok_or_else(|| self.no_such_column(name))
    }

    pub fn no_such_column(&self, name: &str) -> Problem {
        no_such_column(&self.names, name)
    }

    /// A table of the given rows, in their order.
    pub fn pick(&self, rows: &[Row], watch: &Watch) -> Result<Self> {
        reserve_cells(rows.len() as u64, self.columns.len(), watch)?;
        let pick = |column: &Rc<Column<V>>| watch.check().map(|()| Rc::new(column.pick(rows)));
        let columns = self.columns.iter().map(pick).collect::<Result<_>>()?;
        Ok(Self { names: self.names.clone(), columns, rows: rows.len() })
    }

    pub fn set_cell(&mut self, place: usize, row: usize, cell: Cell<'_, V>) {
        Rc::make_mut(&mut self.columns[place]).set(row, cell);
    }

    /// Replaces the column of this name, or adds one at the end. It is as long as any others.
    pub fn put(&mut self, name: &str, column: Rc<Column<V>>) {
        self.rows = column.len();
        match self.find_exactly(name) {
            Some(place) => self.columns[place] = column,
            None => {
                self.names.push(name.to_owned());
                self.columns.push(column);
            }
        }
    }
}

/// Fails if a table of this size is over the limits or would not fit in memory.
pub fn reserve_cells(rows: u64, columns: usize, watch: &Watch) -> Result<()> {
    if rows > MOST_ROWS {
        bail!(
            "A table can have at most {count} row." | "A table can have at most {count} rows.",
            count = with_thousands(MOST_ROWS)
        );
    }
    if columns > MOST_COLUMNS {
        bail!(
            "A table can have at most {count} column."
                | "A table can have at most {count} columns.",
            count = with_thousands(MOST_COLUMNS)
        );
    }
    watch.reserve(noun!("this table"), rows.saturating_mul(columns as u64), size_of::<f64>())
}

fn find_name(names: &[String], name: &str) -> Result<Option<usize>> {
    let composed: String = name.nfc().collect();
    if let Some(place) = names.iter().position(|known| known == name || *known == composed) {
        return Ok(Some(place));
    }
    let wanted = skeleton(name);
    let fits = |&place: &usize| !wanted.is_empty() && skeleton(&names[place]) == wanted;
    match (0..names.len()).filter(fits).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [place] => Ok(Some(place)),
        ref several => {
            let choices = Noun::any_of(several.iter().map(|&place| quoted(&names[place])));
            Err(problem!("{name} could mean the column {choices}.", name = quoted(name), choices)
                .hint(msg!("Write the one that you mean exactly, in backquotes.")))
        }
    }
}

fn no_such_column(names: &[String], name: &str) -> Problem {
    let meant = closest(name, names.iter().map(String::as_str)).or_else(|| {
        names.iter().map(String::as_str).find(|known| skeleton(known) == skeleton(name))
    });
    let all = match names {
        [] => msg!("It has no columns at all."),
        [only] => msg!("Its only column is {column}.", column = quoted(only)),
        _ => msg!("Its columns are {columns}.", columns = all_quoted(names)),
    };
    problem!("This table has no column {name}.", name = quoted(name))
        .maybe_hint(meant.map(|meant| msg!("Did you mean {meant}?", meant = quoted(meant))))
        .hint(all)
}

/// Gives repeated names the endings `_2`, `_3` and so on.
fn distinct_names(names: Vec<String>) -> Vec<String> {
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let mut last_endings = HashMap::<String, usize>::default();
    let rename = |name: String| {
        let ending = last_endings.entry(name.clone()).or_default();
        loop {
            *ending += 1;
            if *ending == 1 {
                return name;
            }
            let numbered = format!("{name}_{ending}");
            if taken.insert(numbered.clone()) {
                return numbered;
            }
        }
    };
    names.into_iter().map(rename).collect()
}

/// "`a`, `b` and `c`".
pub fn all_quoted(names: impl IntoIterator<Item = impl AsRef<str>>) -> Noun {
    Noun::all_of(names.into_iter().map(|name| quoted(name.as_ref())))
}

/// A name or a cell as a message quotes it.
pub fn quoted(text: &str) -> String {
    const MOST_QUOTED: usize = 50;
    format!("`{}`", layout::on_one_line(&shortened(text, MOST_QUOTED)))
}
