//! Going through the graph from its end, and what to say of a game that has no best play.

use dashu_ratio::RBig;

use super::bounds::Bounds;
use super::part::Part;
use super::plan::{Ending, Plan, Verdict};
use super::values::{Number, Values};
use super::{END, Edge, Graph, Mover, NEVER, Side};
use crate::common::{Problem, Result, Watch};
use crate::domain::odds::{Components, Work};

pub struct Solution {
    plan: Plan,
    exact: Option<Values<RBig>>,
    rough: Values<f64>,
    /// How far the worth of the start can be from the truth: 0 just if all values are exact.
    pub inaccuracy: f64,
}

impl Solution {
    /// The position of the best edge. `None` where no plan is sure to end.
    pub fn choice(&self, node: u32) -> Option<usize> {
        (!self.plan.doomed[node as usize]).then(|| self.plan.choices[node as usize] as usize)
    }

    /// What an edge is worth, as a fraction or else as a decimal. `None` if the game may then never end.
    pub fn worth(&self, edge: Edge) -> Option<std::result::Result<RBig, f64>> {
        let exact = || self.exact.as_ref().map(|exact| exact.along(edge));
        (!self.plan.doomed[edge.to as usize]).then(|| exact().ok_or_else(|| self.rough.along(edge)))
    }
}

/// Finds best play, in fractions if they take no more than `most_work`. Gives `None` if a draw could
/// wipe out payoffs that came before it: the game must then be given with all of them at its end.
pub fn solve(graph: &Graph, most_work: Work, watch: &Watch) -> Result<Option<Solution>> {
    let mut components = Components::default();
    let (edges, target) = (|it| graph.edges(it as u32), |edge: &Edge| Some(edge.to as usize));
    components.search(graph.nodes() as usize, edges, target, &[graph.start.to as usize], watch)?;
    let is_loop = |it: &[u32]| it.len() > 1 || graph.edges(it[0]).iter().any(|to| to.to == it[0]);
    let mut solver = Solver {
        part: Part::new(graph),
        sides: graph.sides(),
        has_draws: false,
        plan: Plan::new(graph),
        exact: Some(Values::new(graph)),
        rough: Values::new(graph),
        bounds: None,
        most_work,
        watch,
    };

    let pays = |edge: &Edge| edge.to != END && !graph.payoffs[edge.payoff as usize].is_zero();
    let can_hang = graph.edges.iter().any(|edge| edge.to == NEVER);
    if graph.is_duel() {
        let pays_within = |nodes: &[u32]| {
            solver.part.set(nodes);
            let mut edges = nodes.iter().flat_map(|&node| graph.edges(node));
            edges.any(|edge| pays(edge) && solver.part.place(edge.to).is_some())
        };
        let mut loops = components.backwards().filter(|nodes| is_loop(nodes)).peekable();
        let can_draw = can_hang || loops.peek().is_some();
        solver.has_draws = !loops.any(pays_within);
        if solver.has_draws && can_draw && graph.edges.iter().chain([&graph.start]).any(pays) {
            return Ok(None);
        }
    }
    if solver.has_draws {
        (solver.plan.doomed[NEVER as usize], solver.most_work) = (false, Work::MAX);
    } else if can_hang && solver.sides.len() == 2 {
        return Err(may_never_end(true));
    }

    let (mut done, all, budget) = (0, components.node_count() as u64, solver.most_work);
    // In a huge game, a little of it is a fair sample of the whole.
    let head_start = if all < 1_000_000 { 0.1 } else { 0.01 };
    for (number, nodes) in components.backwards().enumerate() {
        done += nodes.len() as u64;
        if number % 256 == 255 {
            watch.progress(msg!("Finding the best choices"), done, Some(all))?;
        }
        // Fractions only grow on the way, so those that overspend early are given up early.
        solver.most_work = (budget as f64 * (head_start + done as f64 / all as f64)) as Work;
        if is_loop(nodes) { solver.settle(nodes)? } else { solver.pass(nodes[0]) }
    }
    solver.finish().map(Some)
}

struct Solver<'a> {
    part: Part<'a>,
    sides: Vec<Side>,
    has_draws: bool,
    plan: Plan,
    /// There are either these or `bounds`.
    exact: Option<Values<RBig>>,
    rough: Values<f64>,
    bounds: Option<Bounds>,
    most_work: Work,
    watch: &'a Watch,
}

impl Solver<'_> {
    /// Solves a node that is in no loop.
    fn pass(&mut self, node: u32) {
        fn worth<N: Number>(graph: &Graph, plan: &mut Plan, values: &mut Values<N>, node: u32) {
            let (edges, options) = (graph.edges(node), plan.options(graph, node));
            let best = match graph.mover(node) {
                Mover::Player(side) => values.best(side, options),
                Mover::Chance(chances) => {
                    (options.count() == edges.len()).then(|| (0, values.mean(chances, edges)))
                }
            };
            plan.doomed[node as usize] = best.is_none();
            (plan.choices[node as usize], values.nodes[node as usize]) = best.unwrap_or_default();
        }
        let graph = self.part.graph;
        if self.exact.as_ref().is_some_and(|exact| exact.work > self.most_work) {
            self.give_up_fractions(&[]);
        }
        worth(graph, &mut self.plan, &mut self.rough, node);
        if let Some(exact) = &mut self.exact {
            worth(graph, &mut self.plan, exact, node);
        } else if let Some(bounds) = &mut self.bounds {
            bounds.pass(graph, &self.plan, node);
        }
    }

    fn give_up_fractions(&mut self, unsolved: &[u32]) {
        if let Some(mut exact) = self.exact.take() {
            unsolved.iter().for_each(|&node| exact.nodes[node as usize] = RBig::ZERO);
            self.bounds = Some(Bounds::new(self.part.graph, &exact.nodes));
        }
    }

    /// Solves nodes that all reach each other.
    fn settle(&mut self, nodes: &[u32]) -> Result<()> {
        self.part.set(nodes);
        if let Some(exact) = self.exact.as_mut().filter(|_| self.has_draws) {
            self.plan.fight(&self.part, exact);
            return Ok(());
        }
        let (is_sure, has_opponent) = (self.plan.cannot_stay(&self.part), self.sides.len() == 2);
        if !is_sure && !has_opponent {
            self.plan.drop_doomed(&mut self.part, self.watch)?;
        }
        for at in 0..self.sides.len().max(1) {
            let ender = self.sides.get(at).copied().unwrap_or(Side::Most);
            if (is_sure || self.plan.start(&self.part, ender))
                && self.improve(Ending { ender, is_sure, has_opponent })? == Verdict::Best
            {
                return Ok(());
            }
        }
        Err(gains_by_never_ending(has_opponent))
    }

    fn improve(&mut self, ending: Ending) -> Result<Verdict> {
        let Self { part, plan, rough, watch, .. } = self;
        let verdict = plan.improve(part, rough, ending, Work::MAX, watch)?;
        if let Some(exact) = &mut self.exact {
            let verdict = plan.improve(part, exact, ending, self.most_work, watch)?;
            if verdict != Verdict::TooMuchWork {
                return Ok(verdict);
            }
            self.give_up_fractions(&self.part.nodes.clone());
            return self.improve(ending);
        }
        if let Some(bounds) = self.bounds.as_mut().filter(|_| verdict == Verdict::Best)
            && !bounds.prove(part, plan, rough, watch)?
        {
            return Err(unproved());
        }
        Ok(verdict)
    }

    fn finish(self) -> Result<Solution> {
        let Self { plan, exact, rough, .. } = self;
        let start = self.part.graph.start;
        let inaccuracy = self.bounds.map_or(0.0, |it| it.inaccuracy(start, rough.along(start)));
        if plan.doomed[start.to as usize] {
            return Err(may_never_end(!self.sides.is_empty()));
        }
        if exact.is_none()
            && !rough
                .nodes
                .iter()
                .chain(&rough.payoffs)
                .chain([&inaccuracy])
                .all(|it| it.is_finite())
        {
            return Err(unproved());
        }
        Ok(Solution { plan, exact, rough, inaccuracy })
    }
}

fn may_never_end(has_players: bool) -> Problem {
    let problem = match has_players {
        true => {
            problem!("This game may never end: it can get into a loop that no choice leads out of.")
        }
        false => problem!("This function may never end, so its result has no mean."),
    };
    problem.hint(msg!("Look for a loop that some rolls leave with no way out."))
}

fn gains_by_never_ending(has_opponent: bool) -> Problem {
    let problem = match has_opponent {
        true => problem!("This game has no best play, because a player gains by never ending it."),
        false => problem!(
            "This game has no best play, because the player gains by never ending it: going round \
             once more is always better."
        ),
    };
    problem.hint(msg!("Give the game a rule that ends it, such as a limit on the number of turns."))
}

fn unproved() -> Problem {
    problem!(
        "This game is too much work for fractions, and decimals give no answer that can be trusted."
    )
    .hint(msg!("Try a smaller game, or smaller results."))
}
