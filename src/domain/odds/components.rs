//! The groups of nodes that can all reach each other, by Tarjan's method, without recursion.

use super::graph::{Graph, Target};
use crate::common::{Result, Watch};
use crate::domain::dice::Face;

/// Keeps its memory from one search to the next, as a search may touch few of many nodes.
#[derive(Default)]
pub struct Components {
    /// For each node: 0 if unseen, `DONE` once in a component, else its place in `open` plus 1.
    marks: Vec<u32>,
    /// The components one after another, each after all those that it leads to.
    nodes: Vec<u32>,
    sizes: Vec<u32>,
}

const DONE: u32 = u32::MAX;

struct Visit {
    node: usize,
    next_edge: usize,
    /// The lowest mark of an open node that it is known to reach.
    lowest: u32,
}

impl Components {
    /// Finds the components among the explored nodes that `sources` lead to.
    pub fn search<F: Face>(
        &mut self,
        graph: &Graph<F>,
        sources: &[usize],
        watch: &Watch,
    ) -> Result<()> {
        self.nodes.drain(..).for_each(|node| self.marks[node as usize] = 0);
        self.sizes.clear();
        self.marks.resize(graph.nodes(), 0);
        let (mut open, mut path) = (Vec::new(), Vec::new());
        for &source in sources {
            let mut entering = (self.marks[source] == 0).then_some(source);
            loop {
                if let Some(node) = entering.take().filter(|&node| !graph.edges(node).is_empty()) {
                    watch.check()?;
                    open.push(node as u32);
                    self.marks[node] = open.len() as u32;
                    path.push(Visit { node, next_edge: 0, lowest: self.marks[node] });
                }
                let Some(visit) = path.last_mut() else { break };
                entering = self.next_unseen(graph, visit);
                if entering.is_none() {
                    let (mark, lowest) = (self.marks[visit.node], visit.lowest);
                    path.pop();
                    if lowest == mark {
                        self.close(open.drain(mark as usize - 1..));
                    } else if let Some(parent) = path.last_mut() {
                        parent.lowest = parent.lowest.min(lowest);
                    }
                }
            }
        }
        Ok(())
    }

    fn next_unseen<F: Face>(&self, graph: &Graph<F>, visit: &mut Visit) -> Option<usize> {
        graph.edges(visit.node)[visit.next_edge..].iter().find_map(|edge| {
            visit.next_edge += 1;
            let Target::Node(next) = edge.target() else { return None };
            match self.marks[next] {
                0 => return Some(next),
                mark => visit.lowest = visit.lowest.min(mark),
            }
            None
        })
    }

    fn close(&mut self, component: impl ExactSizeIterator<Item = u32>) {
        self.sizes.push(component.len() as u32);
        for node in component {
            self.marks[node as usize] = DONE;
            self.nodes.push(node);
        }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Each component before all those that it leads to.
    pub fn in_order(&self) -> impl Iterator<Item = &[u32]> {
        self.sizes.iter().rev().scan(self.nodes.len(), |end, &size| {
            *end -= size as usize;
            Some(&self.nodes[*end..][..size as usize])
        })
    }
}
