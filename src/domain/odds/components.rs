//! The groups of nodes that can all reach each other, by Tarjan's method, without recursion.

use crate::common::{Result, Watch};

/// Keeps its memory from one search to the next, as a search may touch few of many nodes.
#[derive(Default)]
pub struct Components {
    /// For each node: 0 if unseen, `DONE` once in a component, else its place among the open ones, from 1.
    marks: Vec<u32>,
    /// The components one after another, each after all those that it leads to. Within one, the nodes
    /// are in the order in which the search left them.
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
    /// Finds the components among the nodes that `sources` lead to, but for those with no edges.
    pub fn search<'a, E: 'a>(
        &mut self,
        nodes: usize,
        edges: impl Fn(usize) -> &'a [E],
        target: impl Fn(&E) -> Option<usize>,
        sources: &[usize],
        watch: &Watch,
    ) -> Result<()> {
        self.nodes.drain(..).for_each(|node| self.marks[node as usize] = 0);
        self.sizes.clear();
        self.marks.resize(nodes, 0);
        let (mut open, mut left, mut path) = (0, Vec::new(), Vec::new());
        for &source in sources {
            let mut entering = (self.marks[source] == 0).then_some(source);
            loop {
                if let Some(node) = entering.take().filter(|&node| !edges(node).is_empty()) {
                    watch.check()?;
                    open += 1;
                    self.marks[node] = open;
                    path.push(Visit { node, next_edge: 0, lowest: self.marks[node] });
                }
                let Some(visit) = path.last_mut() else { break };
                entering = self.next_unseen(edges(visit.node), &target, visit);
                if entering.is_none() {
                    let (mark, lowest) = (self.marks[visit.node], visit.lowest);
                    left.push(visit.node as u32);
                    path.pop();
                    if lowest == mark {
                        self.close(left.drain(left.len() - (open + 1 - mark) as usize..));
                        open = mark - 1;
                    } else if let Some(parent) = path.last_mut() {
                        parent.lowest = parent.lowest.min(lowest);
                    }
                }
            }
        }
        Ok(())
    }

    fn next_unseen<E>(
        &self,
        edges: &[E],
        target: impl Fn(&E) -> Option<usize>,
        visit: &mut Visit,
    ) -> Option<usize> {
        edges[visit.next_edge..].iter().find_map(|edge| {
            visit.next_edge += 1;
            let next = target(edge)?;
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

    /// Each component after all those that it leads to.
    pub fn backwards(&self) -> impl Iterator<Item = &[u32]> {
        self.sizes.iter().scan(&self.nodes[..], |rest, &size| rest.split_off(..size as usize))
    }

    /// Each component before all those that it leads to.
    pub fn in_order(&self) -> impl Iterator<Item = &[u32]> {
        self.sizes.iter().rev().scan(self.nodes.len(), |end, &size| {
            *end -= size as usize;
            Some(&self.nodes[*end..][..size as usize])
        })
    }
}
