//! Gardens of trees, for the pruning game.

use std::fmt::{self, Display, Write};

use crate::common::Result;
use crate::common::wording::with_thousands;

/// Lists that share their items can describe a garden of any size, so reading one must stop.
const MOST_BRANCHES: usize = 2_000_000;

/// Sorting takes quadratic time, and no search could finish a larger garden anyway.
const MOST_SORTED: usize = 1_000;

/// A garden of this many twigs is already ten screens wide.
pub(super) const MOST_DRAWN: usize = 300;

/// Each branch's height above the ground, with a branch before all that grows on it.
/// Being flat, a garden is copied, compared and dropped without recursion.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Garden(Vec<u32>);

impl Garden {
    /// Adds a branch on the latest one of `depth - 1`, or on the ground if `depth` is 0.
    pub fn grow(&mut self, depth: usize) -> Result<()> {
        debug_assert!(depth <= self.0.last().map_or(0, |&last| last as usize + 1));
        if self.0.len() == MOST_BRANCHES {
            bail!(
                "A garden can have at most {most} branch."
                    | "A garden can have at most {most} branches.",
                most = with_thousands(MOST_BRANCHES)
            );
        }
        self.0.push(depth as u32);
        Ok(())
    }

    pub fn depths(&self) -> &[u32] {
        &self.0
    }

    /// The branch that each branch grows on, or `None` for a trunk.
    pub(super) fn parents(&self) -> Vec<Option<usize>> {
        let mut path = Vec::new();
        let parent_of = |(branch, &depth): (usize, &u32)| {
            path.truncate(depth as usize);
            let parent = path.last().copied();
            path.push(branch);
            parent
        };
        self.0.iter().enumerate().map(parent_of).collect()
    }

    /// The first branch after `branch` that does not fall with it.
    pub(super) fn end_of(&self, branch: usize) -> usize {
        let above = self.0[branch + 1..].iter().take_while(|&&depth| depth > self.0[branch]);
        branch + 1 + above.count()
    }

    pub(super) fn cut(&self, branch: usize) -> Self {
        Self([&self.0[..branch], &self.0[self.end_of(branch)..]].concat())
    }

    /// One branch for each garden that a cut can leave: of equal neighbours, only the first.
    pub(super) fn different_cuts(&self) -> Vec<usize> {
        let mut sizes = vec![1; self.0.len()];
        for (branch, parent) in self.parents().into_iter().enumerate().rev() {
            if let Some(parent) = parent {
                sizes[parent] += sizes[branch];
            }
        }
        let repeats_neighbour = |branch: usize| {
            let size = sizes[branch];
            branch >= size
                && sizes[branch - size] == size
                && self.0[branch - size..branch] == self.0[branch..branch + size]
        };
        (0..self.0.len()).filter(|&branch| !repeats_neighbour(branch)).collect()
    }

    /// The Grundy value of each branch with all above it: one more than the xor of what it bears.
    fn branch_values(&self) -> Vec<u32> {
        let mut values = vec![0; self.0.len()];
        for (branch, parent) in self.parents().into_iter().enumerate().rev() {
            values[branch] += 1;
            if let Some(parent) = parent {
                values[parent] ^= values[branch];
            }
        }
        values
    }

    pub(super) fn tree_values(&self) -> Vec<u32> {
        let branches = self.branch_values().into_iter().zip(&self.0);
        branches.filter(|&(_, &depth)| depth == 0).map(|(value, _)| value).collect()
    }

    pub(super) fn grundy(&self) -> u32 {
        self.tree_values().into_iter().fold(0, |total, value| total ^ value)
    }

    /// Those of [`Self::different_cuts`] that leave a garden with the Grundy value `target`.
    pub(super) fn cuts_worth(&self, target: u32) -> Vec<usize> {
        let (values, total) = (self.branch_values(), self.grundy());
        // The value that each branch would have to take on. Only cutting it makes that 0.
        let mut wanted: Vec<Option<u32>> = Vec::with_capacity(values.len());
        for (branch, parent) in self.parents().into_iter().enumerate() {
            let change = match parent {
                None => Some(total ^ target),
                Some(parent) => wanted[parent]
                    .and_then(|value| value.checked_sub(1))
                    .map(|borne| borne ^ (values[parent] - 1)),
            };
            wanted.push(change.map(|change| change ^ values[branch]));
        }
        self.different_cuts().into_iter().filter(|&branch| wanted[branch] == Some(0)).collect()
    }

    /// The same garden with neighbours in a fixed order.
    pub(super) fn sorted(self) -> Self {
        if self.0.len() > MOST_SORTED {
            return self;
        }
        let mut trees: Vec<Vec<u32>> = Vec::new();
        for &depth in self.0.iter().rev() {
            let borne = trees.iter().rev().take_while(|tree| tree[0] > depth).count();
            let mut above = trees.split_off(trees.len() - borne);
            above.sort_unstable();
            trees.push([depth].into_iter().chain(above.into_iter().flatten()).collect());
        }
        trees.sort_unstable();
        Self(trees.concat())
    }
}

impl Display for Garden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('[')?;
        let mut open = 0;
        for &depth in &self.0 {
            if depth < open {
                write!(f, "{}, ", "]".repeat((open - depth) as usize))?;
            }
            f.write_char('[')?;
            open = depth + 1;
        }
        f.write_str(&"]".repeat(open as usize + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_written_as_nested_lists() {
        assert_eq!(Garden(vec![]).to_string(), "[]");
        assert_eq!(Garden(vec![0, 1, 1, 0, 1]).to_string(), "[[[], []], [[]]]");
    }

    #[test]
    fn mirror_images_sort_alike() {
        assert_eq!(Garden(vec![0, 1, 2, 1, 0]).sorted(), Garden(vec![0, 0, 1, 1, 2]).sorted());
    }

    #[test]
    fn has_a_largest_size() {
        let mut garden = Garden(vec![0; MOST_BRANCHES - 1]);
        assert!(garden.grow(0).is_ok());
        assert!(garden.grow(0).unwrap_err().message.for_person().contains("2,000,000 branches"));
    }
}
