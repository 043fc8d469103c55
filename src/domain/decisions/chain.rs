//! The values of a part under fixed choices, by which play leaves it for sure: a Markov chain.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use super::part::Part;
use super::values::{Number, Values};
use super::{Edge, Mover};
use crate::common::{Result, Watch};
use crate::domain::odds::Work;

pub struct Chain<'a> {
    pub part: &'a Part<'a>,
    pub choices: &'a [u32],
    pub watch: &'a Watch,
}

/// A node's value is `known`, plus a share of the value of some later nodes.
struct Row<N> {
    known: N,
    /// What the shares leave of 1. Keeping it spares a subtraction, in which decimals lose digits.
    exit: N,
    shares: std::ops::Range<usize>,
}

impl Chain<'_> {
    /// Sets the values, where every step adds `toll`. False if fractions take more than `most_work`.
    pub fn solve<N: Number>(
        &self,
        values: &mut Values<N>,
        toll: &N,
        most_work: Work,
    ) -> Result<bool> {
        // In decimals, solving may cost about as much as going round some thousand times.
        const WORK_PER_NODE: Work = 20_000;
        if N::IS_EXACT {
            return self.eliminate(values, toll, most_work);
        }
        let most_work = values.work + WORK_PER_NODE * self.part.nodes.len() as Work;
        if !self.eliminate(values, toll, most_work)? {
            self.go_round(values, toll)?;
        }
        Ok(true)
    }

    /// The edges that play can take from a node, and their chances.
    #[inline]
    fn ways<'n, N>(
        &self,
        node: u32,
        chances: &'n [Vec<N>],
        sure: &'n [N; 1],
    ) -> (&[Edge], &'n [N]) {
        let edges = self.part.graph.edges(node);
        match self.part.graph.mover(node) {
            Mover::Chance(position) => (edges, &chances[position as usize]),
            Mover::Player(_) => (&edges[self.choices[node as usize] as usize..][..1], sure),
        }
    }

    /// Gauss's method: each node in turn is written in terms of later ones only.
    fn eliminate<N: Number>(
        &self,
        values: &mut Values<N>,
        toll: &N,
        most_work: Work,
    ) -> Result<bool> {
        let (nodes, sure) = (&self.part.nodes, [N::ONE]);
        let Values { nodes: worth, payoffs, chances, work } = values;
        let mut rows: Vec<Row<N>> = Vec::with_capacity(nodes.len());
        let mut shares: Vec<(usize, N)> = Vec::with_capacity(2 * nodes.len());
        let mut sum = Sum::<N>::new(nodes.len());
        let most_shares = (self.watch.memory_left() / 8) as usize / size_of::<(usize, N)>();
        for (at, &node) in nodes.iter().enumerate() {
            let (mut known, mut exit) = (toll.clone(), N::default());
            let (edges, chances) = self.ways(node, chances, &sure);
            for (edge, chance) in edges.iter().zip(chances) {
                known.add_product(chance, &payoffs[edge.payoff as usize], work);
                match self.part.place(edge.to) {
                    Some(place) => sum.at(place).add_product(chance, &N::ONE, work),
                    None => {
                        known.add_product(chance, &worth[edge.to as usize], work);
                        exit = exit + chance;
                    }
                }
            }
            let (first, mut leaving) = (shares.len(), N::default());
            while let Some((place, share)) = sum.take_first() {
                if let Some(row) = rows.get(place) {
                    known.add_product(&share, &row.known, work);
                    exit.add_product(&share, &row.exit, work);
                    for (later, part) in &shares[row.shares.clone()] {
                        sum.at(*later).add_product(&share, part, work);
                    }
                } else if place != at {
                    leaving = leaving + &share;
                    shares.push((place, share));
                }
                self.watch.check()?;
                if *work > most_work || shares.len() > most_shares {
                    return Ok(false);
                }
            }
            let leaving = leaving + &exit;
            shares[first..].iter_mut().for_each(|(_, share)| *share = take(share) / &leaving);
            let shares = first..shares.len();
            rows.push(Row { known: known / &leaving, exit: exit / &leaving, shares });
        }
        for (Row { mut known, shares: own, .. }, &node) in rows.into_iter().zip(nodes).rev() {
            self.watch.check()?;
            for (place, share) in &shares[own] {
                known.add_product(share, &worth[nodes[*place] as usize], work);
            }
            worth[node as usize] = known;
        }
        Ok(true)
    }

    /// For a part too tangled to solve. When it stops proves nothing: that is left to the bounds.
    fn go_round<N: Number>(&self, values: &mut Values<N>, toll: &N) -> Result<()> {
        let (nodes, sure) = (&self.part.nodes, [N::ONE]);
        let hundred = N::of(&100.into());
        for round in 0.. {
            self.watch.progress(msg!("Going round a loop"), round, None)?;
            let all = nodes.iter().map(|&node| &values.nodes[node as usize]);
            let (tolerance, mut has_moved) = (N::tolerance(all) / &hundred, false);
            for &node in nodes {
                let mut value = toll.clone();
                let (edges, chances) = self.ways(node, &values.chances, &sure);
                for (&edge, chance) in edges.iter().zip(chances) {
                    value.add_product(chance, &values.along(edge), &mut 0);
                }
                let old = &mut values.nodes[node as usize];
                has_moved |= value > old.clone() + &tolerance || *old > value.clone() + &tolerance;
                *old = value;
            }
            if !has_moved {
                break;
            }
        }
        Ok(())
    }
}

/// A row that is being added up, of which few places are in use.
struct Sum<N> {
    shares: Vec<Option<N>>,
    used: BinaryHeap<Reverse<usize>>,
}

impl<N: Number> Sum<N> {
    fn new(places: usize) -> Self {
        Self { shares: vec![None; places], used: BinaryHeap::new() }
    }

    #[inline]
    fn at(&mut self, place: usize) -> &mut N {
        self.shares[place].get_or_insert_with(|| {
            self.used.push(Reverse(place));
            N::default()
        })
    }

    #[inline]
    fn take_first(&mut self) -> Option<(usize, N)> {
        let Reverse(place) = self.used.pop()?;
        Some((place, self.shares[place].take()?))
    }
}
