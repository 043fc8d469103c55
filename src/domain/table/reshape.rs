//! From a wide table to a long one, and back.

use std::rc::Rc;

use super::{Cell, Column, ColumnBuilder, Datum, Groups, NO_ROW, Row, Table};
use super::{distinct_names, quoted, reserve_cells};
use crate::common::{Result, Watch};

impl<V: Datum> Table<V> {
    /// A row for each cell outside the columns `keep`, with its column's name and its value.
    /// If all those names are whole numbers, such as years, they become numbers.
    pub fn unpivot(
        &self,
        keep: &[usize],
        names: &str,
        values: &str,
        watch: &Watch,
    ) -> Result<Self> {
        let melted: Vec<usize> = (0..self.columns.len()).filter(|at| !keep.contains(at)).collect();
        reserve_cells(self.rows as u64 * melted.len() as u64, keep.len() + 2, watch)?;
        let as_number = |name: &str| name.parse().ok().filter(|n: &i64| n.to_string() == name);
        let melted_names = || melted.iter().map(|&place| self.names[place].as_str());
        let labels: Column<V> = melted_names()
            .map(|name| as_number(name).map(Cell::Whole))
            .collect::<Option<_>>()
            .unwrap_or_else(|| melted_names().map(Cell::Text).collect());

        let (mut rows, mut label_rows, mut cells) =
            (Vec::new(), Vec::new(), ColumnBuilder::default());
        for row in 0..self.rows {
            watch.check()?;
            for (label_row, &place) in (0..).zip(&melted) {
                rows.push(row as Row);
                label_rows.push(label_row);
                cells.push(self.columns[place].cell(row));
            }
        }
        let kept =
            keep.iter().map(|&place| (self.names[place].as_str(), self.columns[place].pick(&rows)));
        let made = [(names, labels.pick(&label_rows)), (values, cells.finish())];
        Self::new(kept.chain(made).map(|(name, column)| (name.to_owned(), Rc::new(column))))
    }

    /// A row for each distinct `keep`, and a column for each distinct cell of the column `names`,
    /// filled from the column `values`.
    pub fn pivot(
        &self,
        keep: &[usize],
        names: usize,
        values: usize,
        watch: &Watch,
    ) -> Result<Self> {
        let keys: Vec<&Column<V>> = keep.iter().map(|&place| &*self.columns[place]).collect();
        let down = Groups::by(&keys, self.rows, watch)?;
        let across = Groups::by(&[&self.columns[names]], self.rows, watch)?;
        reserve_cells(down.len() as u64, keep.len() + across.len(), watch)?;

        let mut headers: Vec<String> =
            keep.iter().map(|&place| self.names[place].clone()).collect();
        let mut columns: Vec<_> =
            keys.iter().map(|key| Rc::new(key.pick(down.first_rows()))).collect();
        let members = across.members();
        for (group, &first) in across.first_rows().iter().enumerate() {
            watch.check()?;
            let header = match self.columns[names].cell(first as usize) {
                Cell::Empty => "nothing".to_owned(),
                cell => cell.spelling().into_owned(),
            };
            let mut sources = vec![NO_ROW; down.len()];
            for &row in members.of(group) {
                let earlier =
                    std::mem::replace(&mut sources[down.of_row()[row as usize] as usize], row);
                if earlier != NO_ROW {
                    return Err(problem!(
                        "Rows {earlier} and {row} both belong in one cell of {column}.",
                        earlier,
                        row,
                        column = quoted(&header)
                    )
                    .hint(msg!("Use `summarize` first, so that one row is left for each cell.")));
                }
            }
            headers.push(header);
            columns.push(Rc::new(self.columns[values].pick(&sources)));
        }
        Self::new(distinct_names(headers).into_iter().zip(columns))
    }
}
