//! Proving how far off the decimals can be.
//!
//! A *ceiling* is the most that a side can get against the other's plan. Any numbers are ceilings if
//! no choice and no throw, rounded upwards, leads to more than the number of its node. So they are
//! guessed, and raised until that holds.

use dashu_ratio::RBig;

use super::chain::Chain;
use super::part::Part;
use super::plan::Plan;
use super::values::{Number, Values};
use super::{Edge, Graph, Mover, Side};
use crate::common::{Result, Watch};
use crate::domain::odds::Work;

pub struct Bounds {
    sides: [Ceilings; 2],
    /// Zero, but while it holds the mean number of steps that it takes to leave a part.
    steps: Values<f64>,
}

/// For the side that wants the least, all numbers are negated.
struct Ceilings {
    side: Side,
    sign: f64,
    nodes: Vec<f64>,
    payoffs: Vec<f64>,
}

impl Bounds {
    /// `exact` has the values of the nodes that are solved already.
    pub fn new(graph: &Graph, exact: &[RBig]) -> Self {
        let sides = [(Side::Most, 1.0), (Side::Least, -1.0)].map(|(side, sign)| {
            let up = |exact: &RBig| match exact.to_f64() {
                dashu_base::Approximation::Exact(decimal) => sign * decimal,
                rounded => f64::next_up(sign * rounded.value()),
            };
            let all = |numbers: &[RBig]| numbers.iter().map(up).collect();
            Ceilings { side, sign, nodes: all(exact), payoffs: all(&graph.payoffs) }
        });
        let mut steps = Values::new(graph);
        steps.payoffs.fill(0.0);
        Self { sides, steps }
    }

    /// How far `value` can be from what an edge is worth.
    pub fn inaccuracy(&self, edge: Edge, value: f64) -> f64 {
        let [above, below] =
            self.sides.each_ref().map(|it| sum_up(it.along(edge), -it.sign * value));
        above.max(below).max(value.abs() * f64::EPSILON).max(f64::MIN_POSITIVE)
    }

    /// For a node that is in no loop.
    pub fn pass(&mut self, graph: &Graph, plan: &Plan, node: u32) {
        for side in &mut self.sides {
            side.nodes[node as usize] = side.needed(graph, plan, &self.steps.chances, node);
        }
    }

    /// False if the ceilings would not stop rising.
    pub fn prove(
        &mut self,
        part: &Part,
        plan: &Plan,
        values: &Values<f64>,
        watch: &Watch,
    ) -> Result<bool> {
        const MOST_VISITS: usize = 200_000_000;
        Chain { part, choices: &plan.choices, watch }.solve(&mut self.steps, &1.0, Work::MAX)?;
        let (nodes, chances) = (&part.nodes, &self.steps.chances);
        let rounding = f64::tolerance(nodes.iter().map(|&it| &values.nodes[it as usize])) / 200.0;
        for side in &mut self.sides {
            let exits = part.exits.iter().map(|&exit| part.edge(exit));
            let doubt = exits.map(|edge| side.along(edge) - side.sign * values.along(edge));
            let doubt = doubt.fold(0.0, f64::max);
            for &node in nodes {
                side.nodes[node as usize] = side.sign * values.nodes[node as usize] + doubt;
            }
            // Each step that is still to come gets twice the room that the worst one lacks.
            let lack =
                |&it: &u32| side.needed(part.graph, plan, chances, it) - side.nodes[it as usize];
            let room = 2.0 * nodes.iter().map(lack).fold(rounding, f64::max);
            for &node in nodes {
                side.nodes[node as usize] += room * self.steps.nodes[node as usize];
            }
            let mut rounds = 0..(MOST_VISITS / nodes.len().max(1)).max(10_000);
            while side.raise(part, plan, chances) {
                watch.check()?;
                if rounds.next().is_none() {
                    return Ok(false);
                }
            }
        }
        nodes.iter().for_each(|&node| self.steps.nodes[node as usize] = 0.0);
        let is_finite =
            |side: &Ceilings| nodes.iter().all(|&it| side.nodes[it as usize].is_finite());
        Ok(self.sides.iter().all(is_finite))
    }
}

impl Ceilings {
    #[inline]
    fn along(&self, edge: Edge) -> f64 {
        sum_up(self.nodes[edge.to as usize], self.payoffs[edge.payoff as usize])
    }

    /// The least that the ceiling of a node must be.
    fn needed(&self, graph: &Graph, plan: &Plan, chances: &[Vec<f64>], node: u32) -> f64 {
        let edges = graph.edges(node);
        match graph.mover(node) {
            Mover::Player(side) if side == self.side => {
                plan.options(graph, node).map(|it| self.along(it.1)).fold(f64::MIN, f64::max)
            }
            Mover::Player(_) => self.along(edges[plan.choices[node as usize] as usize]),
            Mover::Chance(position) => {
                let (mut mean, mut size, mut most) = (0.0, 0.0, f64::MIN);
                for (&edge, chance) in edges.iter().zip(&chances[position as usize]) {
                    let value = self.along(edge);
                    mean += chance * value;
                    // The second term covers what is too small for a decimal.
                    size += chance * value.abs() + value.abs().max(1.0) * 1e-280;
                    most = most.max(value);
                }
                // No mean exceeds its largest term, which lets a loop of ties come to rest.
                (mean + size * (edges.len() + 2) as f64 * f64::EPSILON).min(most)
            }
        }
    }

    /// Tells whether any had to be raised.
    fn raise(&mut self, part: &Part, plan: &Plan, chances: &[Vec<f64>]) -> bool {
        let mut has_risen = false;
        for &node in &part.nodes {
            let needed = self.needed(part.graph, plan, chances, node);
            if needed > self.nodes[node as usize] {
                (self.nodes[node as usize], has_risen) = (needed, true);
            }
        }
        has_risen
    }
}

/// The least decimal that is not below the exact sum.
#[inline]
fn sum_up(a: f64, b: f64) -> f64 {
    let sum = a + b;
    if sum - a < b || sum - b < a { sum.next_up() } else { sum }
}
