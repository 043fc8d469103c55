//! Putting two tables side by side.

use std::rc::Rc;

use super::{
    Cell, Column, Datum, Groups, NO_ROW, Row, Table, distinct_names, quoted, reserve_cells,
};
use crate::common::{Result, Watch};

impl<V: Datum> Table<V> {
    /// Pairs each row with every row of `other` that agrees in the columns `on`, which are given
    /// as places in the two tables. Empty cells agree with nothing.
    pub fn combine(
        &self,
        other: &Self,
        on: &[(usize, usize)],
        keep_lonely: bool,
        watch: &Watch,
    ) -> Result<Self> {
        let mut keys = Vec::new();
        for &(ours, theirs) in on {
            let (left, right) = (&self.columns[ours], &other.columns[theirs]);
            check_comparable(&self.names[ours], left, right)?;
            keys.push(right.cells().chain(left.cells()).collect::<Column<V>>());
        }
        let groups = Groups::by(&keys.iter().collect::<Vec<_>>(), other.rows + self.rows, watch)?;
        let has_key = |&row: &Row| keys.iter().all(|key| !key.cell(row as usize).is_empty());
        let members = groups.members_among((0..other.rows as Row).filter(has_key));
        let partners = |row: usize| match members.of(groups.of_row()[other.rows + row] as usize) {
            [] if keep_lonely => &[NO_ROW],
            partners => partners,
        };

        let pairs = (0..self.rows).map(|row| partners(row).len() as u64).sum();
        reserve_cells(pairs, self.columns.len() + other.columns.len(), watch)?;
        let (ours, theirs): (Vec<Row>, Vec<Row>) = (0..self.rows)
            .flat_map(|row| partners(row).iter().map(move |&partner| (row as Row, partner)))
            .unzip();
        let Self { mut names, mut columns, .. } = self.pick(&ours, watch)?;
        for place in (0..other.columns.len()).filter(|&place| on.iter().all(|key| key.1 != place)) {
            names.push(other.names[place].clone());
            columns.push(Rc::new(other.columns[place].pick(&theirs)));
        }
        Self::new(distinct_names(names).into_iter().zip(columns))
    }
}

/// Numbers never equal text, and an empty result would hide the reason.
fn check_comparable<V: Datum>(name: &str, left: &Column<V>, right: &Column<V>) -> Result<()> {
    let is_filled = |column: &Column<V>| !column.cells().all(Cell::is_empty);
    let is_text = |column: &Column<V>| matches!(column, Column::Texts { .. });
    let clash = (is_text(left) && right.is_numeric()) || (left.is_numeric() && is_text(right));
    if clash && is_filled(left) && is_filled(right) {
        return Err(problem!(
            "{column} holds numbers in one table and text in the other, so no rows match.",
            column = quoted(name)
        )
        .hint(msg!("Use `derive` with `text` or `number` to make them the same kind.")));
    }
    Ok(())
}
