//! A table as a value of the language.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hash::Hasher;
use std::ops::Deref;
use std::path::Path;
use std::rc::Rc;

use dashu_int::IBig;

use super::{Table, cells_of, column_from};
use crate::common::{Noun, Result, Watch, deeper};
use crate::domain::table::write::{decimal_digits, write};
use crate::domain::table::{Cell, Datum, Row, quoted};
use crate::runtime::value::{Range, access};
use crate::runtime::{Key, MapEntries, Object, SaveOptions, Screen, Value, Vm, Wanted, faults};

#[derive(Clone)]
pub struct TableValue {
    table: Table,
    /// The keys of every row's map.
    keys: Vec<Value>,
    /// Columns that were read as lists, so that `t.points[i]` in a loop is cheap.
    lists: Vec<OnceCell<Value>>,
}

/// A table from columns that have distinct names and equal lengths.
pub fn table_value<'a>(columns: impl IntoIterator<Item = (&'a str, Vec<Value>)>) -> Result<Value> {
    let typed = |(name, cells): (&str, Vec<Value>)| {
        (name.to_owned(), Rc::new(cells.iter().map(Value::cell).collect()))
    };
    Table::new(columns.into_iter().map(typed)).map(Value::from)
}

impl From<Table> for Value {
    fn from(table: Table) -> Self {
        TableValue::new(table).into()
    }
}

impl Deref for TableValue {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.table
    }
}

/// Tables can hold tables, to any depth.
impl Drop for TableValue {
    fn drop(&mut self) {
        deeper(|| drop(std::mem::take(&mut self.table)));
    }
}

impl TableValue {
    fn new(table: Table) -> Self {
        let keys: Vec<Value> = table.names().iter().map(|name| name.as_str().into()).collect();
        Self { lists: vec![OnceCell::new(); keys.len()], keys, table }
    }

    /// The column at `place`, as a list.
    pub fn list(&self, place: usize) -> Value {
        self.lists[place].get_or_init(|| self.columns()[place].values().into()).clone()
    }

    fn rows_at(&self, slice: &Value) -> Result<Value> {
        let all = Value::Range(Rc::new(Range::new(0.into(), self.len().into(), false, 1.into())?));
        let positions = all.index(slice)?;
        let rows: Vec<Row> = positions
            .items()
            .into_iter()
            .flatten()
            .filter_map(|at| Some(at.as_i64()? as Row))
            .collect();
        Ok(self.pick(&rows, &Watch::default())?.into())
    }

    fn row_at(&self, index: &Value) -> Result<usize> {
        let row = index.as_i64().and_then(|index| access::position(index, self.len()));
        row.ok_or_else(|| faults::bad_index(&self.clone().into(), index))
    }

    fn set_cell(&mut self, row: usize, name: &str, path: &[Key], value: Value) -> Result<()> {
        let place = self.require(name)?;
        let mut cell = self.columns()[place].value(row);
        deeper(|| cell.set_path(path, value))?;
        if let Some(list) = self.lists[place].get_mut() {
            list.set_path(&[Key::Index(row.into())], cell.clone())?;
        }
        self.table.set_cell(place, row, cell.cell());
        Ok(())
    }

    fn set_column(&mut self, name: &str, cells: &Value) -> Result<()> {
        if cells.is_list() && cells.length() != Some(self.len() as u64) && !self.names().is_empty()
        {
            bail!(
                "This table has {count} row, so {column} needs as many cells, not {given}."
                    | "This table has {count} rows, so {column} needs as many cells, not {given}.",
                count = self.len(),
                column = quoted(name),
                given = cells.length().unwrap_or_default()
            );
        }
        self.table.put(name, column_from(cells, &Watch::default())?);
        *self = Self::new(std::mem::take(&mut self.table));
        Ok(())
    }
}

impl Wanted for TableValue {
    const WANTED: Noun = noun!("a table");
}

impl Object for TableValue {
    fn kind(&self) -> &'static str {
        "table"
    }

    fn noun(&self) -> Noun {
        noun!("table")
    }

    fn brief(&self) -> String {
        format!("table({})", self.size())
    }

    fn full(&self, vm: &mut Vm, screen: Option<Screen>) -> Result<String> {
        match screen {
            Some(screen) => Ok(self.preview(screen.rows).fitted(screen.columns)),
            None => self.to_text(vm.watch()),
        }
    }

    /// As with maps, the order of the columns does not matter.
    fn equals(&self, other: &Value) -> bool {
        let Some(other) = other.as_object::<Self>() else { return false };
        let has_equal = |(name, ours): (String, Rc<super::Column>)| {
            let theirs = other.find_exactly(&name).map(|place| &other.columns()[place]);
            theirs.is_some_and(|theirs| {
                ours.cells().zip(theirs.cells()).all(|pair| match pair {
                    (Cell::Text(a), Cell::Text(b)) => a == b,
                    (a, b) => Value::from_cell(a).equals(&Value::from_cell(b)).unwrap_or(false),
                })
            })
        };
        self.len() == other.len()
            && self.names().len() == other.names().len()
            && self.named_columns().all(has_equal)
    }

    fn hash(&self, hasher: &mut dyn Hasher) {
        hasher.write_usize(self.len());
    }

    fn field(&self, name: &str) -> Option<Result<Value>> {
        self.find_exactly(name).map(|place| Ok(self.list(place)))
    }

    fn loose_field(&self, name: &str) -> Option<Result<Value>> {
        Some(self.require(name).map(|place| self.list(place)))
    }

    fn field_names(&self) -> Vec<String> {
        self.names().to_vec()
    }

    fn length(&self) -> Option<usize> {
        Some(self.len())
    }

    fn items_to_copy(&self) -> usize {
        self.len()
    }

    fn item(&self, row: usize) -> Value {
        let cells = self.columns().iter().map(|column| column.value(row));
        self.keys.iter().cloned().zip(cells).collect::<MapEntries>().into()
    }

    fn index(&self, key: &Value) -> Option<Result<Value>> {
        match key {
            Value::Text(name) => self.loose_field(name),
            Value::Range(_) => Some(self.rows_at(key)),
            _ => None,
        }
    }

    fn set(&mut self, path: &[Key], value: Value) -> Result<()> {
        fn name(key: &Key) -> Option<&str> {
            let (Key::Index(key) | Key::Field(key)) = key;
            key.as_text()
        }
        match path {
            [column] if let Some(name) = name(column) => self.set_column(name, &value),
            [Key::Index(index)] => {
                let (row, cells) = (self.row_at(index)?, cells_of(&value)?);
                cells.iter().try_for_each(|(name, _)| self.require(name).map(drop))?;
                self.names()
                    .to_vec()
                    .iter()
                    .try_for_each(|name| self.set_cell(row, name, &[], Value::Nothing))?;
                cells
                    .into_iter()
                    .try_for_each(|(name, cell)| self.set_cell(row, &name, &[], cell.clone()))
            }
            [Key::Index(index), column, rest @ ..] | [column, Key::Index(index), rest @ ..]
                if let Some(name) = name(column) =>
            {
                self.set_cell(self.row_at(index)?, name, rest, value)
            }
            _ => Err(problem!("A cell of a table is found by its row and its column's name.")
                .hint(msg!("Write it like this: t[0].points = 5"))),
        }
    }

    fn save(&self, vm: &mut Vm, path: &Path, options: SaveOptions) -> Option<Result<()>> {
        Some(save_table(self, vm, path, options))
    }
}

fn save_table(table: &Table, vm: &mut Vm, path: &Path, options: SaveOptions) -> Result<()> {
    const OTHER_FORMATS: [&str; 9] =
        ["xlsx", "xls", "ods", "json", "html", "pdf", "svg", "png", "gif"];
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if options.animate {
        return Err(problem!("Only a picture can be animated, not a table.").about("animate"));
    }
    if OTHER_FORMATS.contains(&&*ending) {
        let name = path.with_extension("csv");
        return Err(problem!(
            "A table is saved as CSV, so its file cannot end in `.{ending}`.",
            ending
        )
        .hint(msg!(
            "Name it \"{file}\", and add `excel: true` if it is for Excel.",
            file = name.display()
        )));
    }
    let separator = match &*ending {
        "tsv" => b'\t',
        _ if options.excel => b';',
        _ => b',',
    };
    let written = write(table, separator, options.excel, vm.watch())?;
    vm.write_file(path, |file| file.write_all(&written.bytes))?;
    written.note.into_iter().for_each(|note| vm.note_that(note));
    Ok(())
}

impl Datum for Value {
    #[inline]
    fn from_cell(cell: Cell<'_, Self>) -> Self {
        match cell {
            Cell::Empty => Self::Nothing,
            Cell::Boolean(boolean) => Self::Boolean(boolean),
            Cell::Whole(whole) => Self::Whole(whole),
            Cell::Decimal(decimal) => Self::Decimal(decimal),
            Cell::Text(text) => text.into(),
            Cell::Other(other) => other.clone(),
        }
    }

    fn from_big(number: IBig) -> Self {
        number.into()
    }

    #[inline]
    fn cell(&self) -> Cell<'_, Self> {
        match self {
            Self::Nothing => Cell::Empty,
            Self::Boolean(boolean) => Cell::Boolean(*boolean),
            Self::Whole(whole) => Cell::Whole(*whole),
            Self::Decimal(decimal) => Cell::Decimal(*decimal),
            Self::Text(text) => Cell::Text(text),
            _ => Cell::Other(self),
        }
    }

    fn compare(&self, other: &Self) -> Result<Ordering> {
        self.order(other)
    }

    fn spelling(&self) -> String {
        /// A list with shared parts can be endless to write out.
        const LONGEST_CELL: usize = 1_000_000;
        self.as_text().map_or_else(|| self.shortened(LONGEST_CELL), str::to_owned)
    }

    fn is_number(&self) -> bool {
        Value::is_number(self)
    }

    /// A fraction equals the decimal nearest to it, and a spreadsheet would take `1/6` for a date.
    fn digits(&self) -> Option<String> {
        match self {
            Self::Big(whole) => Some(whole.to_string()),
            _ => self.as_f64().filter(|decimal| decimal.is_finite()).map(decimal_digits),
        }
    }
}
