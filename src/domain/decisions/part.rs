//! A group of nodes that all reach each other, and who can force play out of it.

use std::cmp::Reverse;

use super::{Edge, Graph};

const OUTSIDE: u32 = u32::MAX;

/// An edge, as its node and its position there.
pub type Move = (u32, u32);

/// Keeps its memory from one group to the next.
pub struct Part<'a> {
    pub graph: &'a Graph,
    /// As far as can be, each after those that it leads to.
    pub nodes: Vec<u32>,
    /// For every node of the graph, its position among those.
    places: Vec<u32>,
    /// For each place, the moves that lead to it from within.
    arrivals: Vec<Vec<Move>>,
    /// The moves that leave it.
    pub exits: Vec<Move>,
}

impl<'a> Part<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let places = vec![OUTSIDE; graph.nodes() as usize];
        Self { graph, nodes: Vec::new(), places, arrivals: Vec::new(), exits: Vec::new() }
    }

    /// `nodes` come in the order in which a depth-first search leaves them.
    pub fn set(&mut self, nodes: &[u32]) {
        /// In that order, solving carries one unknown for each node that a loop comes back to.
        const MOST_LOOP_HEADS: usize = 8;
        self.link(nodes);
        let is_head = |&place: &usize| {
            self.arrivals[place].iter().any(|&(from, _)| self.place(from) <= Some(place))
        };
        if (0..nodes.len()).filter(is_head).count() > MOST_LOOP_HEADS {
            // Nodes are numbered breadth first, which keeps neighbours close together.
            let mut nodes = nodes.to_vec();
            nodes.sort_unstable_by_key(|&node| Reverse(node));
            self.link(&nodes);
        }
    }

    fn link(&mut self, nodes: &[u32]) {
        for (node, arrivals) in self.nodes.drain(..).zip(&mut self.arrivals) {
            self.places[node as usize] = OUTSIDE;
            arrivals.clear();
        }
        self.nodes.extend(nodes);
        self.arrivals.resize(nodes.len().max(self.arrivals.len()), Vec::new());
        (0..).zip(nodes).for_each(|(place, &node)| self.places[node as usize] = place);
        self.exits.clear();
        for &node in nodes {
            for (option, edge) in (0..).zip(self.graph.edges(node)) {
                match self.place(edge.to) {
                    Some(place) => self.arrivals[place].push((node, option)),
                    None => self.exits.push((node, option)),
                }
            }
        }
    }

    #[inline]
    pub fn place(&self, node: u32) -> Option<usize> {
        Some(self.places[node as usize]).filter(|&place| place != OUTSIDE).map(|it| it as usize)
    }

    #[inline]
    pub fn edge(&self, (node, option): Move) -> Edge {
        self.graph.edges(node)[option as usize]
    }

    /// For [`Self::spread`]: how many of each node's moves it takes to reach it. 0 is never.
    pub fn needs(&self, need: impl Fn(u32) -> usize) -> Vec<usize> {
        self.nodes.iter().map(|&node| need(node)).collect()
    }

    /// Works backwards from `moves`, along those that `count`. Gives, nearest first, the move that
    /// met the need of each node that is reached.
    pub fn spread(
        &self,
        needs: &mut [usize],
        moves: &[Move],
        counts: impl Fn(Move) -> bool,
    ) -> Vec<Move> {
        let (mut reached, mut moves) = (Vec::new(), moves);
        for done in 0.. {
            for &step in moves.iter().filter(|&&step| counts(step)) {
                let need = &mut needs[self.places[step.0 as usize] as usize];
                if *need == 1 {
                    reached.push(step);
                }
                *need = need.saturating_sub(1);
            }
            let Some(&(node, _)) = reached.get(done) else { break };
            moves = &self.arrivals[self.places[node as usize] as usize];
        }
        reached
    }

    /// Whether every node is reached from the exits.
    pub fn is_left(&self, need: impl Fn(u32) -> usize, counts: impl Fn(Move) -> bool) -> bool {
        self.spread(&mut self.needs(need), &self.exits, counts).len() == self.nodes.len()
    }
}
