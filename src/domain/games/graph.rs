//! Games given as a map of arrows.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::search::Memo;
use super::{Foreign, Position};
use crate::common::{Result, Watch};

/// Every node, with the nodes that its arrows lead to. It has no cycle.
#[derive(Debug, PartialEq)]
pub struct Graph<V: Foreign>(IndexMap<V, Vec<V>, RandomState>);

impl<V: Foreign> Graph<V> {
    /// A node that is only pointed at is an end.
    pub fn new(arrows: Vec<(V, Vec<V>)>, watch: &Watch) -> Result<Self> {
        if arrows.is_empty() {
            bail!("A graph game needs at least one node.");
        }
        let targets: Vec<V> = arrows.iter().flat_map(|(_, targets)| targets.clone()).collect();
        let mut graph = Self(arrows.into_iter().collect());
        for target in targets {
            graph.0.entry(target).or_default();
        }
        // The search refuses a cycle, so one visit to every node is the whole check.
        let mut visited = Memo::default();
        for node in graph.nodes() {
            let start = Position::Foreign(node.clone());
            visited.solve(start, watch, |position| Ok(graph.moves(position)), |_, _| ())?;
        }
        Ok(graph)
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &V> {
        self.0.keys()
    }

    pub fn contains(&self, node: &V) -> bool {
        self.0.contains_key(node)
    }

    pub(super) fn moves(&self, position: &Position<V>) -> Vec<Position<V>> {
        let Position::Foreign(node) = position else { return Vec::new() };
        self.0.get(node).into_iter().flatten().cloned().map(Position::Foreign).collect()
    }
}
