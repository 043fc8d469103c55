//! A table about a table's columns.

use std::rc::Rc;

use super::{Cell, Column, ColumnBuilder, Datum, Groups, SortKey, Table, extreme_rows};
use crate::common::{Result, Watch};

impl<V: Datum> Table<V> {
    /// A row for each column: its kind, its empty and distinct cells, and its range.
    pub fn describe(&self, watch: &Watch) -> Result<Self> {
        const HEADERS: [&str; 6] = ["column", "kind", "empty", "distinct", "min", "max"];
        let mut facts = HEADERS.map(|_| ColumnBuilder::default());
        for (name, column) in self.names.iter().zip(&self.columns) {
            let empty = self.rows - column.filled_cells().count();
            let distinct = Groups::by(&[column], self.rows, watch)?.len() - usize::from(empty > 0);
            let row = [
                Cell::Text(name),
                Cell::Text(column.kind()),
                Cell::Whole(empty as i64),
                Cell::Whole(distinct as i64),
                column.extreme(false, watch)?,
                column.extreme(true, watch)?,
            ];
            facts.iter_mut().zip(row).for_each(|(fact, cell)| fact.push(cell));
        }
        Self::new(
            HEADERS.map(str::to_owned).into_iter().zip(facts.map(|fact| Rc::new(fact.finish()))),
        )
    }
}

impl<V: Datum> Column<V> {
    fn kind(&self) -> &'static str {
        let all = |test: fn(Cell<V>) -> bool| self.filled_cells().all(test);
        match self {
            _ if self.cells().all(Cell::is_empty) => "empty",
            _ if self.is_numeric() => "number",
            _ if self.dates().is_some() => "date",
            _ if all(|cell| matches!(cell, Cell::Text(_))) => "text",
            _ if all(|cell| matches!(cell, Cell::Boolean(_))) => "boolean",
            _ => "other",
        }
    }

    /// The smallest or largest cell; an empty one if the cells have no order.
    fn extreme(&self, largest: bool, watch: &Watch) -> Result<Cell<'_, V>> {
        let everything = Groups::by::<V>(&[], self.len(), watch)?;
        match extreme_rows(&SortKey { column: self, descending: largest }, 1, &everything, watch) {
            Ok(rows) => Ok(rows.first().map_or(Cell::Empty, |&row| self.cell(row as usize))),
            Err(_) => watch.check().map(|()| Cell::Empty),
        }
    }
}
