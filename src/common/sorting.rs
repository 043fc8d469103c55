//! Sorts that Ctrl-C can stop. The standard ones can neither fail nor be stopped.

use std::cmp::Ordering;

use super::{Result, Watch};

/// Sorting this many items takes some tens of milliseconds.
const PIECE: usize = 1 << 20;

/// A stable sort whose comparison may fail.
pub fn merge_sort<T: Copy>(
    mut items: Vec<T>,
    watch: &Watch,
    compare: impl Fn(T, T) -> Result<Ordering>,
) -> Result<Vec<T>> {
    watch.reserve(noun!("this sorting"), items.len() as u64, size_of::<T>())?;
    let mut merged = Vec::with_capacity(items.len());
    let mut run = 1;
    while run < items.len() {
        for pair in items.chunks(2 * run) {
            let (mut left, mut right) = pair.split_at(run.min(pair.len()));
            while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
                watch.check()?;
                let side = if compare(a, b)?.is_le() { &mut left } else { &mut right };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut items, &mut merged);
        merged.clear();
        run *= 2;
    }
    Ok(items)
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
