//! Tables: making them, looking at them, and the verbs that are plain calls.

pub mod loading;
pub mod names;
mod object;
pub mod query;
pub mod ranking;

use std::rc::Rc;

use indexmap::IndexMap;

pub use object::{TableValue, table_value};

use crate::common::{Noun, Result, Watch};
use crate::domain::table::{self, Cell, ColumnBuilder, Datum, Row, reserve_cells};
use crate::runtime::{FromValue, Items, Value, builtins};

pub type Table = table::Table<Value>;
pub type Column = table::Column<Value>;

builtins!(
    /// Makes a table from a list of rows, or from a map of columns.
    ///
    /// - rows: a list of maps or records, one for each row; or a map from names to lists
    ///
    /// ```zelva
    /// table([{name: "Eva", points: 3}, {name: "Jan", points: 12}])
    /// ```
    /// ```output
    /// name  points
    /// ----  ------
    /// Eva        3
    /// Jan       12
    /// 2 rows, 2 columns
    /// ```
    #[with(named("table"))]
    pub fn make_table(vm: &mut Vm, rows: Items) -> Result<Table> {
        let watch = vm.watch();
        let made = match rows.source() {
            Value::Map(columns) => {
                let named = |(name, cells)| Ok((Value::spelling(name), column_from(cells, watch)?));
                columns.iter().map(named).collect::<Result<Vec<_>>>().and_then(Table::new)
            }
            Value::Text(_) => Err(wrong_kind!(
                "`table` needs a list of rows, but this is {found}.",
                found = rows.source()
            )
            .hint(msg!("To read a file, use `load`."))),
            _ => from_rows(rows, watch),
        };
        made.map_err(|problem| problem.about("rows"))
    }

    /// The names of a table's columns.
    ///
    /// - table: a table
    ///
    /// ```zelva
    /// columns(table([{name: "Eva", points: 3}]))
    /// ```
    /// ```output
    /// ["name", "points"]
    /// ```
    fn columns(_: &mut Vm, table: &TableValue) -> Result<Vec<String>> {
        Ok(table.names().to_vec())
    }

    /// One column of a table, as a list. `t.points` is short for `column(t, "points")`.
    ///
    /// - table: a table
    /// - name: the column's name
    ///
    /// ```zelva
    /// column(table({"J-D": [0.5, 0.75]}), "J-D")
    /// ```
    /// ```output
    /// [0.5, 0.75]
    /// ```
    fn column(_: &mut Vm, table: &TableValue, name: ColumnName) -> Result<Value> {
        Ok(table.list(name.place_in(table, "name")?))
    }

    /// A table that gives each column's kind, its empty and distinct cells, and its range.
    ///
    /// - table: a table
    ///
    /// ```zelva
    /// describe table({name: ["Eva", "Jan", "Eva"], points: [3, nothing, 12]})
    /// ```
    /// ```output
    /// column  kind    empty  distinct  min  max
    /// ------  ------  -----  --------  ---  ---
    /// name    text        0         2  Eva  Jan
    /// points  number      1         2  3    12
    /// 2 rows, 6 columns
    /// ```
    fn describe(vm: &mut Vm, table: &TableValue) -> Result<Table> {
        table.describe(vm.watch())
    }

    /// The first rows of a table, or the first items of a list.
    ///
    /// - table: a table, a list or text
    /// - count: how many to keep
    ///
    /// ```zelva
    /// (table({n: [5, 6, 7]}) | take 2).n
    /// ```
    /// ```output
    /// [5, 6]
    /// ```
    #[with(verb, is(OfCollections))]
    fn take(vm: &mut Vm, table: Items, count: u64) -> Result<Value> {
        let count = count.min(table.remaining());
        match table.source() {
            source if let Some(table) = source.as_object::<TableValue>() => {
                Ok(table.pick(&(0..count as Row).collect::<Vec<_>>(), vm.watch())?.into())
            }
            Value::Set(_) | Value::Map(_) => Ok(table.take(count as usize).collect()),
            source => source.slice(None, Some(&count.into()), false),
        }
    }

    /// Makes a wide table long: each cell gets a row, with the name of its column beside it.
    ///
    /// - table: a table
    /// - keep: the columns that stay as they are
    /// - names: the new column for the other columns' names, which become numbers if they all are
    /// - values: the new column for their cells
    ///
    /// ```zelva
    /// wide = table([{name: "Eva", "1990": 5, "1991": 7}])
    /// wide | unpivot keep: ["name"], names: "year", values: "count"
    /// ```
    /// ```output
    /// name  year  count
    /// ----  ----  -----
    /// Eva   1990      5
    /// Eva   1991      7
    /// 2 rows, 3 columns
    /// ```
    #[with(verb)]
    fn unpivot(
        vm: &mut Vm,
        table: &TableValue,
        keep: Option<ColumnNames>,
        #[default("column")] names: &str,
        #[default("value")] values: &str,
    ) -> Result<Table> {
        let keep = keep.map_or(Ok(Vec::new()), |keep| keep.places_in(table, "keep"))?;
        table.unpivot(&keep, names, values, vm.watch())
    }

    /// Makes a long table wide: each distinct cell of one column gets a column of its own.
    ///
    /// - table: a table
    /// - keep: the columns that tell the new rows apart; all the others, if left out
    /// - names: the column whose cells name the new columns
    /// - values: the column that fills them
    ///
    /// ```zelva
    /// long = table({name: ["Eva", "Eva"], year: [1990, 1991], count: [5, 7]})
    /// long | pivot names: "year", values: "count"
    /// ```
    /// ```output
    /// name  1990  1991
    /// ----  ----  ----
    /// Eva      5     7
    /// 1 row, 3 columns
    /// ```
    #[with(verb)]
    fn pivot(
        vm: &mut Vm,
        table: &TableValue,
        keep: Option<ColumnNames>,
        #[default("column")] names: ColumnName,
        #[default("value")] values: ColumnName,
    ) -> Result<Table> {
        let (names, values) = (names.place_in(table, "names")?, values.place_in(table, "values")?);
        let keep = match keep {
            Some(keep) => keep.places_in(table, "keep")?,
            None => {
                (0..table.names().len()).filter(|place| ![names, values].contains(place)).collect()
            }
        };
        table.pivot(&keep, names, values, vm.watch())
    }
);

/// A column's name: text, or a whole number such as a year.
struct ColumnName(String);

impl FromValue<'_> for ColumnName {
    const WANTED: Noun = noun!("a column's name in quotes");

    fn from_value(value: &Value) -> Option<Self> {
        matches!(value, Value::Text(_) | Value::Whole(_)).then(|| Self(value.spelling()))
    }
}

impl ColumnName {
    fn place_in(&self, table: &Table, parameter: &'static str) -> Result<usize> {
        table.require(&self.0).map_err(|problem| problem.about(parameter))
    }
}

/// One name, or a list of them.
struct ColumnNames(Vec<ColumnName>);

impl FromValue<'_> for ColumnNames {
    const WANTED: Noun = noun!("a list of columns' names");

    fn from_value(value: &Value) -> Option<Self> {
        let listed = || {
            let items =
                value.items().filter(|items| items.remaining() <= table::MOST_COLUMNS as u64)?;
            items.map(|item| ColumnName::from_value(&item)).collect()
        };
        ColumnName::from_value(value).map(|only| vec![only]).or_else(listed).map(Self)
    }
}

impl ColumnNames {
    fn places_in(&self, table: &Table, parameter: &'static str) -> Result<Vec<usize>> {
        self.0.iter().map(|name| name.place_in(table, parameter)).collect()
    }
}

fn column_from(cells: &Value, watch: &Watch) -> Result<Rc<Column>> {
    let Some(items) = cells.items().filter(|_| cells.is_list()) else {
        return Err(wrong_kind!("A column must be a list, but this is {found}.", found = cells)
            .hint(msg!("A table of one row is written `table([{{…}}])`.")));
    };
    reserve_cells(items.remaining(), 1, watch)?;
    let mut column = ColumnBuilder::default();
    for item in items {
        watch.check()?;
        column.push(item.cell());
    }
    Ok(Rc::new(column.finish()))
}

/// The names and cells of a map or a record.
fn cells_of(row: &Value) -> Result<Vec<(String, Value)>> {
    match row {
        Value::Map(map) => {
            Ok(map.iter().map(|(name, cell)| (name.spelling(), cell.clone())).collect())
        }
        _ if let Some(fields) = row.field_values()? => {
            Ok(row.field_names().into_iter().zip(fields).collect())
        }
        _ => Err(wrong_kind!(
            "A row of a table must be a map or a record, but this is {found}.",
            found = row
        )
        .hint(msg!("A row is written like this: {{name: \"Eva\", points: 3}}"))),
    }
}

/// A row that lacks a column has an empty cell there.
fn from_rows(rows: Items, watch: &Watch) -> Result<Table> {
    let count = rows.remaining();
    let mut columns = IndexMap::<String, (usize, ColumnBuilder<Value>)>::new();
    let fill_to = |(filled, column): &mut (usize, ColumnBuilder<Value>), length: usize| {
        (*filled..length).for_each(|_| column.push(Cell::Empty));
        *filled = length + 1;
    };
    for (number, row) in rows.enumerate() {
        watch.check()?;
        // Most rows have the names of the one before, in the same order.
        let is_named = |(key, name): (&Value, &String)| key.as_text() == Some(name);
        if let Value::Map(map) = &row
            && map.len() == columns.len()
            && map.keys().zip(columns.keys()).all(is_named)
        {
            for (entry, cell) in columns.values_mut().zip(map.values()) {
                fill_to(entry, number);
                entry.1.push(cell.cell());
            }
            continue;
        }
        for (name, cell) in cells_of(&row)? {
            if !columns.contains_key(&name) {
                reserve_cells(count, columns.len() + 1, watch)?;
            }
            let entry = columns.entry(name).or_default();
            fill_to(entry, number);
            entry.1.push(cell.cell());
        }
    }
    columns.values_mut().for_each(|entry| fill_to(entry, count as usize));
    Table::new(columns.into_iter().map(|(name, (_, column))| (name, Rc::new(column.finish()))))
}
