//! Sorting rows, and finding the best ones.

use std::cmp::Ordering;

use super::column::{NO_TEXT, NO_WHOLE};

use super::strings::Strings;
use super::{Column, Datum, Groups, Row};
use crate::common::sorting::{merge_sort, quick_sort};
use crate::common::{Result, Watch, collation};

pub struct SortKey<'a, V> {
    pub column: &'a Column<V>,
    pub descending: bool,
}

/// Empty cells come last in either direction.
const EMPTY_RANK: u64 = u64::MAX;

/// The rows in order. Rows that tie stay as they were.
pub fn sorted_rows<V: Datum>(keys: &[SortKey<V>], rows: usize, watch: &Watch) -> Result<Vec<Row>> {
    let mut order: Vec<Row> = (0..rows as Row).collect();
    for key in keys.iter().rev() {
        order = sorted_by_rank(&order, &key.ranks(watch)?, watch)?;
    }
    Ok(order)
}

/// The first `count` rows of each group in the key's order, with those that tie with the last.
pub fn extreme_rows<V: Datum>(
    key: &SortKey<V>,
    count: usize,
    groups: &Groups,
    watch: &Watch,
) -> Result<Vec<Row>> {
    let ranks = key.ranks(watch)?;
    let rank = |row: &Row| ranks[*row as usize];
    let members =
        groups.members_among((0..ranks.len() as Row).filter(|row| rank(row) != EMPTY_RANK));
    let mut chosen = Vec::new();
    for group in 0..groups.len() {
        watch.check()?;
        let mut rows = members.of(group).to_vec();
        let Some(last) = count.min(rows.len()).checked_sub(1) else { continue };
        let cut = rank(rows.select_nth_unstable_by_key(last, rank).1);
        rows.retain(|row| rank(row) <= cut);
        rows.sort_unstable_by_key(|row| (rank(row), *row));
        chosen.append(&mut rows);
    }
    Ok(chosen)
}

fn sorted_by_rank(order: &[Row], ranks: &[u64], watch: &Watch) -> Result<Vec<Row>> {
    watch.reserve(noun!("sorting this table"), order.len() as u64, size_of::<(u64, Row)>())?;
    let mut ranked: Vec<(u64, Row)> =
        order.iter().map(|&row| ranks[row as usize]).zip(0..).collect();
    quick_sort(&mut ranked, watch)?;
    Ok(ranked.iter().map(|&(_, place)| order[place as usize]).collect())
}

impl<V: Datum> SortKey<'_, V> {
    /// A number for each row, whose order is the order of the rows.
    fn ranks(&self, watch: &Watch) -> Result<Vec<u64>> {
        let directed = |rank: Option<u64>| match rank {
            None => EMPTY_RANK,
            Some(rank) if self.descending => EMPTY_RANK - 1 - rank,
            Some(rank) => rank,
        };
        watch.reserve(noun!("sorting this table"), self.column.len() as u64, size_of::<u64>())?;
        Ok(match self.column {
            Column::Wholes(cells) => {
                let rank = |&cell: &i32| (cell != NO_WHOLE).then(|| cell.abs_diff(NO_WHOLE).into());
                cells.iter().map(rank).map(directed).collect()
            }
            Column::Numbers(cells) => cells.iter().map(|&x| directed(number_rank(x))).collect(),
            Column::Texts { codes, texts } => {
                let ranks = match self.column.dates() {
                    Some(dates) => texts.iter().map(|text| dates.rank(text).unwrap_or(0)).collect(),
                    None => text_ranks(codes, texts, watch)?,
                };
                codes.iter().map(|&code| directed(ranks.get(code as usize).copied())).collect()
            }
            Column::Others(cells) => {
                let filled = |&row: &Row| !cells[row as usize].cell().is_empty();
                let rows = (0..cells.len() as Row).filter(filled).collect();
                let compare = |a: Row, b: Row| cells[a as usize].compare(&cells[b as usize]);
                let ranks = rank_by(rows, cells.len(), compare, watch)?;
                ranks
                    .into_iter()
                    .map(|rank| directed((rank != EMPTY_RANK).then_some(rank)))
                    .collect()
            }
        })
    }
}

fn number_rank(number: f64) -> Option<u64> {
    const SIGN: u64 = 1 << 63;
    let bits = (number + 0.0).to_bits();
    (!number.is_nan()).then_some(if bits & SIGN == 0 { bits | SIGN } else { !bits })
}

/// The rank of each code that is in use.
fn text_ranks(codes: &[u32], texts: &Strings, watch: &Watch) -> Result<Vec<u64>> {
    let mut in_use = vec![false; texts.len()];
    codes.iter().filter(|&&code| code != NO_TEXT).for_each(|&code| in_use[code as usize] = true);
    let used: Vec<u32> = (0..texts.len() as u32).filter(|&code| in_use[code as usize]).collect();
    let compare = |a, b| Ok(collation::compare(texts.get(a), texts.get(b)));
    rank_by(used, texts.len(), compare, watch)
}

/// Ranks `items`, which are numbers below `size`. Those that tie share a rank.
fn rank_by(
    items: Vec<u32>,
    size: usize,
    compare: impl Fn(u32, u32) -> Result<Ordering>,
    watch: &Watch,
) -> Result<Vec<u64>> {
    let items = merge_sort(items, watch, &compare)?;
    let mut ranks = vec![EMPTY_RANK; size];
    let mut rank = 0;
    for (place, &item) in items.iter().enumerate() {
        rank += u64::from(place > 0 && compare(items[place - 1], item)?.is_ne());
        ranks[item as usize] = rank;
    }
    Ok(ranks)
}
