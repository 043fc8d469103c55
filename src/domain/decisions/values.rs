//! What each node is worth, in decimals or in fractions.

use std::ops::{Add, Div};

use dashu_ratio::RBig;

use super::{Edge, Graph, Side};
use crate::domain::odds::Work;

/// The default is zero.
pub trait Number:
    Clone
    + Default
    + PartialOrd
    + for<'a> Add<&'a Self, Output = Self>
    + for<'a> Div<&'a Self, Output = Self>
{
    const IS_EXACT: bool;
    const ONE: Self;

    fn of(exact: &RBig) -> Self;

    fn add_product(&mut self, a: &Self, b: &Self, work: &mut Work);

    /// The least difference between such numbers that is not just rounding.
    fn tolerance<'a>(_numbers: impl Iterator<Item = &'a Self>) -> Self
    where
        Self: 'a,
    {
        Self::default()
    }
}

impl Number for f64 {
    const IS_EXACT: bool = false;
    const ONE: Self = 1.0;

    fn of(exact: &RBig) -> Self {
        exact.to_f64().value()
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self, work: &mut Work) {
        *work += 1;
        *self += a * b;
    }

    fn tolerance<'a>(numbers: impl Iterator<Item = &'a Self>) -> Self {
        1e-13 * numbers.fold(0.0, |largest, number| number.abs().max(largest))
    }
}

impl Number for RBig {
    const IS_EXACT: bool = true;
    const ONE: Self = Self::ONE;

    fn of(exact: &RBig) -> Self {
        exact.clone()
    }

    fn add_product(&mut self, a: &Self, b: &Self, work: &mut Work) {
        if !a.is_zero() && !b.is_zero() {
            *self += a * b;
            let words = self.denominator().as_words().len() as Work;
            *work += words * (200 + 2 * words);
        }
    }
}

pub struct Values<N> {
    pub nodes: Vec<N>,
    pub payoffs: Vec<N>,
    pub chances: Vec<Vec<N>>,
    pub work: Work,
}

impl<N: Number> Values<N> {
    pub fn new(graph: &Graph) -> Self {
        let all = |numbers: &Vec<RBig>| numbers.iter().map(N::of).collect();
        Self {
            nodes: vec![N::default(); graph.nodes() as usize],
            payoffs: all(&graph.payoffs),
            chances: graph.chances.iter().map(all).collect(),
            work: 0,
        }
    }

    /// What it is worth to take an edge.
    #[inline]
    pub fn along(&self, edge: Edge) -> N {
        self.nodes[edge.to as usize].clone() + &self.payoffs[edge.payoff as usize]
    }

    /// The first of the edges that are best for a side, and what it is worth.
    #[inline]
    pub fn best(&self, side: Side, edges: impl Iterator<Item = (u32, Edge)>) -> Option<(u32, N)> {
        let options = edges.map(|(option, edge)| (option, self.along(edge)));
        options.reduce(|best, next| if side.prefers(&next.1, &best.1) { next } else { best })
    }

    pub fn mean(&mut self, chances: u32, edges: &[Edge]) -> N {
        let mut mean = N::default();
        for (chance, &edge) in self.chances[chances as usize].iter().zip(edges) {
            mean.add_product(chance, &self.along(edge), &mut self.work);
        }
        mean
    }
}
