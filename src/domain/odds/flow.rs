//! Chance flowing from the start of the graph towards the results.

use std::collections::HashMap;
use std::mem::take;

use foldhash::fast::FixedState;

use super::components::Components;
use super::graph::{Edge, Graph, Target};
use super::loops::{self, Station};
use super::mass::{Mass, Work};
use crate::common::{Result, Watch};
use crate::domain::dice::Face;

/// Where all the chance is: at unexplored nodes, at results, or caught for ever.
#[derive(Default)]
pub struct Flow<M> {
    pub waiting: Vec<M>,
    pub ended: Vec<M>,
    /// The chance that has entered a loop with no way out.
    pub trapped: M,
    /// In decimals: the chance lost in the cut tails of dice.
    pub lost: f64,
    /// The most nodes that have been in one loop.
    pub largest_loop: usize,
    /// For each question, the chance of each answer.
    chances: Vec<Vec<M>>,
    components: Components,
    work: Work,
}

impl<M: Mass> Flow<M> {
    /// Starts with all the chance at the start. Gives the nodes that it must first settle from.
    pub fn start<F: Face>(graph: &Graph<F>, results: usize) -> (Self, Vec<usize>) {
        let mut flow = Self::default();
        flow.grow(graph, results);
        flow.deliver(graph.start, M::one());
        (flow, (0..graph.nodes().min(1)).collect())
    }

    /// Makes room for what has been explored since.
    pub fn grow<F: Face>(&mut self, graph: &Graph<F>, results: usize) {
        self.waiting.resize(graph.nodes(), M::default());
        self.ended.resize(results, M::default());
        for weights in &graph.questions[self.chances.len()..] {
            self.chances
                .push(weights.entries().iter().map(|(_, weight)| M::of(weights, weight)).collect());
        }
    }

    /// Moves the chance that waits at `sources` as far as the graph has been explored. Gives the
    /// number of nodes that it went through, or `None` if fractions took more than `most_work`.
    pub fn settle<F: Face>(
        &mut self,
        graph: &Graph<F>,
        sources: &[usize],
        most_work: Work,
        watch: &Watch,
    ) -> Result<Option<usize>> {
        let mut components = take(&mut self.components);
        let target =
            |edge: &Edge| if let Target::Node(node) = edge.target() { Some(node) } else { None };
        components.search(graph.nodes(), |node| graph.edges(node), target, sources, watch)?;
        let nodes = components.node_count();
        for (done, component) in components.in_order().enumerate() {
            match done % 1024 {
                1023 => watch.progress(
                    msg!("Adding up the chances"),
                    done as u64,
                    Some(nodes as u64),
                )?,
                _ => watch.check()?,
            }
            let first = component[0] as usize;
            let is_first =
                |edge: &Edge| matches!(edge.target(), Target::Node(node) if node == first);
            if component.len() == 1 && !graph.edges(first).iter().any(is_first) {
                self.pass_on(graph, first);
            } else if !self.go_round(graph, component, most_work, watch)? {
                return Ok(None);
            }
            if self.work > most_work {
                return Ok(None);
            }
        }
        self.components = components;
        Ok(Some(nodes))
    }

    #[inline]
    fn pass_on<F: Face>(&mut self, graph: &Graph<F>, node: usize) {
        let mass = take(&mut self.waiting[node]);
        self.spread(graph, node, &mass, |_| true);
    }

    /// Shares out `mass` from a node, along those of its edges that are `wanted`.
    #[inline]
    fn spread<F: Face>(
        &mut self,
        graph: &Graph<F>,
        node: usize,
        mass: &M,
        wanted: impl Fn(Edge) -> bool,
    ) {
        let question = graph.question(node);
        self.lost += mass.as_decimal().unwrap_or(0.0) * graph.questions[question].error();
        for (answer, &edge) in graph.edges(node).iter().enumerate() {
            if wanted(edge) {
                self.deliver(edge, mass.times(&self.chances[question][answer]));
            }
        }
    }

    #[inline]
    fn deliver(&mut self, edge: Edge, mass: M) {
        match edge.target() {
            Target::Node(node) => self.waiting[node].add(mass, &mut self.work),
            Target::End(result) => self.ended[result].add(mass, &mut self.work),
            Target::Never => self.trapped.add(mass, &mut self.work),
        }
    }

    /// Takes the chance through a loop. False if fractions are too much work.
    fn go_round<F: Face>(
        &mut self,
        graph: &Graph<F>,
        nodes: &[u32],
        most_work: Work,
        watch: &Watch,
    ) -> Result<bool> {
        // In decimals, solving may cost about as much as going round a thousand times.
        const WORK_PER_EDGE: Work = 3_000;
        let mut nodes: Vec<usize> = nodes.iter().map(|&node| node as usize).collect();
        // Nodes are numbered as they are found, which is mostly the way that the chance flows.
        nodes.sort_unstable();
        self.largest_loop = self.largest_loop.max(nodes.len());
        let places: HashMap<usize, usize, FixedState> = nodes.iter().copied().zip(0..).collect();
        let place = |edge: Edge| match edge.target() {
            Target::Node(node) => places.get(&node).copied(),
            Target::End(_) | Target::Never => None,
        };
        let edges = || nodes.iter().flat_map(|&node| graph.edges(node));
        if edges().all(|&edge| place(edge).is_some()) {
            nodes
                .iter()
                .for_each(|&node| self.trapped.add(take(&mut self.waiting[node]), &mut self.work));
            return Ok(true);
        }

        let in_decimals = self.trapped.as_decimal().is_some();
        let stations = self.stations(graph, &nodes, place, watch)?;
        let most_work = if in_decimals {
            self.work + WORK_PER_EDGE * edges().count() as Work
        } else {
            most_work
        };
        let visits = match loops::visits(stations, &mut self.work, most_work, watch)? {
            Some(visits) => visits,
            None if in_decimals => {
                loops::visits_by_rounds(self.stations(graph, &nodes, place, watch)?, watch)?
            }
            None => return Ok(false),
        };
        for (&node, visits) in nodes.iter().zip(visits) {
            watch.check()?;
            self.waiting[node] = M::default();
            self.spread(graph, node, &visits, |edge| place(edge).is_none());
        }
        Ok(true)
    }

    /// The nodes of a loop as a chain of their own. `place` tells where in it an edge leads.
    fn stations<F: Face>(
        &mut self,
        graph: &Graph<F>,
        nodes: &[usize],
        place: impl Fn(Edge) -> Option<usize>,
        watch: &Watch,
    ) -> Result<Vec<Station<M>>> {
        let mut stations = vec![Station::<M>::default(); nodes.len()];
        for (at, (station, &node)) in stations.iter_mut().zip(nodes).enumerate() {
            watch.check()?;
            station.arriving = self.waiting[node].clone();
            for (&edge, chance) in graph.edges(node).iter().zip(&self.chances[graph.question(node)])
            {
                match place(edge) {
                    Some(to) if to == at => {}
                    Some(to) => {
                        station.onward.entry(to).or_default().add(chance.clone(), &mut self.work)
                    }
                    None => station.exit.add(chance.clone(), &mut self.work),
                }
            }
        }
        Ok(stations)
    }
}
