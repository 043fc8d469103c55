//! Which rows belong together.

use std::hash::Hash;

use foldhash::HashMap;

use super::{Column, Datum, NO_ROW, Row};
use crate::common::{Result, Watch};

/// Rows with equal keys, numbered in order of first appearance. Empty keys are equal too.
pub struct Groups {
    of_row: Vec<u32>,
    first_rows: Vec<Row>,
}

impl Groups {
    /// With no keys there is always one group, even of no rows.
    pub fn by<V: Datum>(keys: &[&Column<V>], rows: usize, watch: &Watch) -> Result<Self> {
        watch.reserve(noun!("this table"), rows as u64, size_of::<u32>())?;
        let Some((first, others)) = keys.split_first() else {
            return Ok(Self { of_row: vec![0; rows], first_rows: vec![0] });
        };
        others.iter().try_fold(Self::by_column(first, watch)?, |groups, key| {
            let finer = Self::by_column(key, watch)?;
            Self::by_hash(groups.of_row.into_iter().zip(finer.of_row), watch)
        })
    }

    fn by_column<V: Datum>(key: &Column<V>, watch: &Watch) -> Result<Self> {
        match key {
            Column::Wholes(cells) => Self::by_hash(cells.iter(), watch),
            // Adding zero turns minus zero into zero.
            Column::Numbers(cells) => {
                Self::by_hash(cells.iter().map(|x| (x + 0.0).to_bits()), watch)
            }
            Column::Texts { codes, texts } => Ok(Self::by_code(codes, texts.len())),
            Column::Others(cells) => Self::by_hash(cells.iter(), watch),
        }
    }

    fn by_code(codes: &[u32], texts: usize) -> Self {
        // The last place is for empty cells.
        let mut of_code = vec![NO_ROW; texts + 1];
        let mut first_rows = Vec::new();
        let number = |(row, &code): (usize, &u32)| {
            let group = &mut of_code[texts.min(code as usize)];
            if *group == NO_ROW {
                *group = first_rows.len() as u32;
                first_rows.push(row as Row);
            }
            *group
        };
        Self { of_row: codes.iter().enumerate().map(number).collect(), first_rows }
    }

    fn by_hash<K: Hash + Eq>(
        keys: impl ExactSizeIterator<Item = K>,
        watch: &Watch,
    ) -> Result<Self> {
        let mut of_key = HashMap::default();
        let (mut of_row, mut first_rows) = (Vec::with_capacity(keys.len()), Vec::new());
        for (row, key) in keys.enumerate() {
            watch.check()?;
            of_row.push(*of_key.entry(key).or_insert_with(|| {
                first_rows.push(row as Row);
                first_rows.len() as u32 - 1
            }));
        }
        Ok(Self { of_row, first_rows })
    }

    pub fn len(&self) -> usize {
        self.first_rows.len()
    }

    pub fn of_row(&self) -> &[u32] {
        &self.of_row
    }

    pub fn first_rows(&self) -> &[Row] {
        &self.first_rows
    }

    /// For each group, how many of its rows pass the test.
    pub fn count(&self, mut test: impl FnMut(usize) -> bool) -> Vec<u32> {
        let mut counts = vec![0; self.len()];
        for (row, &group) in self.of_row.iter().enumerate() {
            counts[group as usize] += u32::from(test(row));
        }
        counts
    }

    /// The sum of each group, if the column holds only small whole numbers, which cannot overflow.
    pub fn sum_wholes<V>(&self, column: &Column<V>) -> Option<Vec<i64>> {
        let Column::Wholes(cells) = column else { return None };
        let mut sums = vec![0; self.len()];
        for (&group, &cell) in self.of_row.iter().zip(cells) {
            if cell != super::column::NO_WHOLE {
                sums[group as usize] += i64::from(cell);
            }
        }
        Some(sums)
    }

    pub fn members(&self) -> Members {
        self.members_among(0..self.of_row.len() as Row)
    }

    /// Deals `rows` out to their groups, keeping their order.
    pub fn members_among(&self, rows: impl Iterator<Item = Row> + Clone) -> Members {
        let group = |row: Row| self.of_row[row as usize] as usize;
        let mut starts = vec![0; self.len() + 1];
        rows.clone().for_each(|row| starts[group(row) + 1] += 1);
        for next in 1..starts.len() {
            starts[next] += starts[next - 1];
        }
        let mut free = starts.clone();
        let mut dealt = vec![0; starts[self.len()]];
        for row in rows {
            dealt[free[group(row)]] = row;
            free[group(row)] += 1;
        }
        Members { rows: dealt, starts }
    }
}

/// The rows of each group.
pub struct Members {
    rows: Vec<Row>,
    starts: Vec<usize>,
}

impl Members {
    pub fn of(&self, group: usize) -> &[Row] {
        &self.rows[self.starts[group]..self.starts[group + 1]]
    }
}
