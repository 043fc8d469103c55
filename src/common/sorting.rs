//! Sorts that Ctrl-C can stop. The standard ones can neither fail nor be stopped.

use std::cmp::Ordering;

use super::{Result, Watch};

/// Sorting this many items takes some tens of milliseconds.
const PIECE: usize = 1 << 20;

/// A stable sort whose comparison may fail. What is in order already costs next to nothing.
pub fn merge_sort<T: Copy>(
    mut items: Vec<T>,
    watch: &Watch,
    compare: impl Fn(T, T) -> Result<Ordering>,
) -> Result<Vec<T>> {
    watch.reserve(noun!("this sorting"), items.len() as u64, size_of::<T>())?;
    let is_in_order = |a, b| watch.check().and_then(|()| compare(a, b)).map(Ordering::is_le);
    let mut bounds = vec![0];
    for at in 1..items.len() {
        if !is_in_order(items[at - 1], items[at])? {
            bounds.push(at);
        }
    }
    let mut spare = Vec::new();
    while bounds.len() > 1 {
        for runs in (0..bounds.len() - 1).step_by(2) {
            let end = bounds.get(runs + 2).copied().unwrap_or(items.len());
            let middle = bounds[runs + 1] - bounds[runs];
            merge(&mut items[bounds[runs]..end], middle, &mut spare, &is_in_order)?;
        }
        bounds = bounds.into_iter().step_by(2).collect();
    }
    Ok(items)
}

/// Merges the runs before and after `middle`.
fn merge<T: Copy>(
    items: &mut [T],
    middle: usize,
    spare: &mut Vec<T>,
    is_in_order: &impl Fn(T, T) -> Result<bool>,
) -> Result<()> {
    let (mut start, mut unsure) = (0, middle);
    while unsure > start {
        let probe = start.midpoint(unsure);
        if is_in_order(items[probe], items[middle])? { start = probe + 1 } else { unsure = probe }
    }
    spare.clear();
    spare.extend_from_slice(&items[start..middle]);
    let (mut left, mut right) = (&spare[..], middle);
    while let (Some(&a), Some(&b)) = (left.first(), items.get(right)) {
        if is_in_order(a, b)? {
            (items[start], left) = (a, &left[1..]);
        } else {
            (items[start], right) = (b, right + 1);
        }
        start += 1;
    }
    items[start..right].copy_from_slice(left);
    Ok(())
}

/// The standard unstable sort, a piece at a time.
pub fn quick_sort<T: Ord>(items: &mut [T], watch: &Watch) -> Result<()> {
    watch.check()?;
    if items.len() <= PIECE {
        items.sort_unstable();
        return Ok(());
    }
    let (lower, _, upper) = items.select_nth_unstable(items.len() / 2);
    quick_sort(lower, watch)?;
    quick_sort(upper, watch)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Stop;

    #[test]
    fn more_than_one_piece_is_sorted() {
        let count = PIECE + 3;
        let mut items: Vec<usize> = (0..count).rev().collect();
        quick_sort(&mut items, &Watch::default()).unwrap();
        assert!(items.into_iter().eq(0..count));
    }

    #[test]
    fn both_sorts_can_be_stopped() {
        let watch = Watch::default();
        watch.raise(Stop::Interrupted);
        assert!(quick_sort(&mut [2, 1], &watch).is_err());
        assert!(merge_sort(vec![2, 1], &watch, |a: u8, b| Ok(a.cmp(&b))).is_err());
    }
}
