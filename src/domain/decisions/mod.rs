//! Best play in a game of chance and choice, given as a finite [`Graph`].
//!
//! The graph is solved from its end, one group of nodes that all reach each other at a time
//! ([`part`]). There a plan is fixed, its values are found ([`chain`]), and it is improved until no
//! choice beats it ([`plan`]). That is done in decimals, and then in fractions for as long as they
//! are affordable. After that, [`bounds`] proves how far off the decimals can be.

mod bounds;
mod chain;
mod part;
mod plan;
mod solving;
mod values;

#[cfg(test)]
mod tests;

use dashu_ratio::RBig;

pub use solving::{Solution, solve};

/// The node at which every game ends.
pub const END: u32 = 0;
/// The node that stands for a loop with neither a roll nor a decision in it.
pub const NEVER: u32 = 1;

/// What a player wants of the mean result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Most,
    Least,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Most, Self::Least];

    pub fn other(self) -> Self {
        if self == Self::Most { Self::Least } else { Self::Most }
    }

    fn prefers<N: PartialOrd>(self, this: &N, that: &N) -> bool {
        if self == Self::Most { this > that } else { this < that }
    }
}

/// Who picks the edge by which a node is left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mover {
    /// With the position of its chances.
    Chance(u32),
    Player(Side),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Edge {
    pub to: u32,
    /// The position of what it adds to the result.
    pub payoff: u32,
}

/// A game's result is the sum of the payoffs on its way from `start` to [`END`].
pub struct Graph {
    pub start: Edge,
    /// The first is 0.
    pub payoffs: Vec<RBig>,
    pub chances: Vec<Vec<RBig>>,
    movers: Vec<Mover>,
    /// Where the edges of each node begin, and then where they all end.
    firsts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Default for Graph {
    /// It has only [`END`] and [`NEVER`].
    fn default() -> Self {
        Self {
            start: Edge::default(),
            payoffs: vec![RBig::ZERO],
            chances: Vec::new(),
            movers: vec![Mover::Chance(0); 2],
            firsts: vec![0; 3],
            edges: Vec::new(),
        }
    }
}

impl Graph {
    /// Adds the next node, which has at least one edge. They may lead to nodes that are still to come.
    pub fn add(&mut self, mover: Mover, edges: &[Edge]) {
        self.movers.push(mover);
        self.edges.extend(edges);
        self.firsts.push(self.edges.len() as u32);
    }

    pub fn nodes(&self) -> u32 {
        self.movers.len() as u32
    }

    #[inline]
    pub fn mover(&self, node: u32) -> Mover {
        self.movers[node as usize]
    }

    #[inline]
    pub fn edges(&self, node: u32) -> &[Edge] {
        &self.edges[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }

    fn sides(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.movers.contains(&Mover::Player(side))).collect()
    }

    /// Whether it has two players and no chance, so that endless play is a draw.
    fn is_duel(&self) -> bool {
        let is_sure = |node| self.edges(node).len() < 2;
        self.sides().len() == 2
            && (0..self.nodes()).all(|it| matches!(self.mover(it), Mover::Player(_)) || is_sure(it))
    }
}
