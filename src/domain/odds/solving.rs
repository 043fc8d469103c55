//! How far to explore, and what to say when the exploring stops.

use std::collections::VecDeque;

use dashu_ratio::RBig;

use super::Program;
use super::flow::Flow;
use super::graph::Explorer;
use super::mass::{Fraction, Mass, Work};
use crate::common::wording::{decimal_text, size_in_words, to_digits, with_thousands};
use crate::common::{Problem, Result, Watch};
use crate::domain::dice::Weights;

/// States that run on are explored until no more than this chance is left.
const UNEXPLORED: f64 = 1e-15;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// So many states are explored however unlikely they are, in the hope of an exact result.
    pub states: u64,
    /// Past so many, that hope is given up, and states too unlikely to matter are skipped.
    pub likely_states: u64,
    /// The arithmetic that fractions may take, before decimals are used instead.
    pub work: Work,
    pub bytes: u64,
}

impl Budget {
    /// Exploring this many takes some hundredths of a second, which every function with a turn
    /// counter pays.
    pub const STATES: u64 = 50_000;
    /// About a second's exploring.
    pub const LIKELY_STATES: u64 = 1_000_000;
    /// A few seconds.
    pub const WORK: Work = 4_000_000_000;
    /// Enough for millions of states, yet reached within seconds when there is no end to them.
    pub const BYTES: u64 = 512 << 20;

    pub fn new(watch: &Watch) -> Self {
        // Growing tables need as much again for a moment.
        let bytes = Self::BYTES.min(watch.memory_left() / 3);
        Self { states: Self::STATES, likely_states: Self::LIKELY_STATES, work: Self::WORK, bytes }
    }
}

/// The chances of the program's results.
pub fn solve<P: Program>(
    program: &mut P,
    budget: Budget,
    watch: &Watch,
) -> Result<Weights<P::Face>> {
    let explorer = Explorer::start(program, watch)?;
    let unexplored = (0..explorer.graph.nodes()).collect();
    let mut solver =
        Solver { explorer, unexplored, budget, watch, still_running: None, loop_bytes: 0 };
    while !solver.unexplored.is_empty() && solver.effort() <= budget.states {
        solver.explore_next()?;
    }
    let rough = if solver.unexplored.is_empty() { None } else { Some(solver.in_decimals()?) };
    if solver.unexplored.is_empty()
        && let Some(exact) = solver.in_fractions()?
    {
        return Ok(exact);
    }
    let rough = rough.map_or_else(|| solver.in_decimals(), Ok)?;
    solver.approximation(&rough)
}

struct Solver<'a, P: Program> {
    explorer: Explorer<'a, P>,
    /// In the order in which they were found.
    unexplored: VecDeque<usize>,
    budget: Budget,
    watch: &'a Watch,
    /// The chance of the unexplored nodes, when it was last worked out.
    still_running: Option<f64>,
    /// What solving the largest loop takes out of the budget.
    loop_bytes: u64,
}

impl<P: Program> Solver<'_, P> {
    /// The number of states, where a large one, a deep one or a long replay counts as several.
    fn effort(&self) -> u64 {
        const BYTES_OF_STATE: u64 = 1_000;
        const ANSWERS_OF_STATE: u64 = 10;
        let Explorer { graph, bytes, replayed, deepest, .. } = &self.explorer;
        // Every state of an endless recursion returns through all the calls before it.
        let unwound = deepest.saturating_pow(2).min(graph.nodes() as u64 * deepest);
        (graph.nodes() as u64)
            .max(bytes / BYTES_OF_STATE)
            .max(replayed / ANSWERS_OF_STATE)
            .max(unwound)
    }

    fn explore_next(&mut self) -> Result<()> {
        let Some(node) = self.unexplored.pop_front() else { return Ok(()) };
        let known = self.explorer.graph.nodes();
        if node % 512 == 511 {
            self.watch.progress(msg!("Exploring the states of the game"), known as u64, None)?;
        }
        if !self.explorer.explore(node, self.budget.bytes.saturating_sub(self.loop_bytes))? {
            return Err(self.too_many_states()?);
        }
        self.unexplored.extend(known..self.explorer.graph.nodes());
        Ok(())
    }

    /// Explores in rounds, until nothing or next to nothing is left.
    fn in_decimals(&mut self) -> Result<Flow<f64>> {
        const FEWEST_IN_ROUND: usize = 256;
        const BYTES_IN_LOOP: u64 = 400;
        let (mut flow, mut sources) =
            Flow::<f64>::start(&self.explorer.graph, self.explorer.results.len());
        let (mut round, mut unexplored_before) = (self.explorer.graph.nodes(), 0);
        loop {
            let passed = flow.settle(&self.explorer.graph, &sources, Work::MAX, self.watch)?;
            let left: f64 = self.unexplored.iter().map(|&node| flow.waiting[node]).sum();
            self.still_running = Some(left);
            self.loop_bytes = BYTES_IN_LOOP * flow.largest_loop as u64;
            let skips = self.effort() > self.budget.likely_states;
            // While the unexplored nodes grow fewer, the end and an exact result may be near.
            let is_closing = !skips && (1..unexplored_before).contains(&self.unexplored.len());
            if left + flow.lost.min(UNEXPLORED / 2.0) < UNEXPLORED && !is_closing {
                return Ok(flow);
            }
            unexplored_before = self.unexplored.len();

            // Even all together, the nodes that are put off cannot keep the rounds going.
            let least = if skips { UNEXPLORED / 4.0 / self.unexplored.len() as f64 } else { 0.0 };
            let put_off: Vec<usize>;
            (sources, put_off) =
                self.unexplored.drain(..).partition(|&node| flow.waiting[node] >= least);
            self.unexplored.extend(&sources);

            // Where chance flows back to old nodes, a round must be worth settling them again.
            let revisited = passed.unwrap_or(0).saturating_sub(round);
            round = FEWEST_IN_ROUND.max(sources.len() + put_off.len() / 16).max(revisited);
            (0..round).try_for_each(|_| self.explore_next())?;
            self.unexplored.extend(put_off);
            flow.grow(&self.explorer.graph, self.explorer.results.len());
        }
    }

    /// The exact result of a graph that is complete, unless it is out of reach.
    fn in_fractions(&self) -> Result<Option<Weights<P::Face>>> {
        // However many edges there are, short fractions always get through.
        const WORK_PER_EDGE: Work = 1_000;
        let Explorer { graph, results, .. } = &self.explorer;
        if graph.questions.iter().any(|weights| weights.error() > 0.0) {
            return Ok(None);
        }
        let (mut flow, sources) = Flow::<Fraction>::start(graph, results.len());
        let most_work = self.budget.work + WORK_PER_EDGE * graph.edge_count() as Work;
        if flow.settle(graph, &sources, most_work, self.watch)?.is_none() {
            return Ok(None);
        }
        if !flow.trapped.is_zero() {
            return Err(may_never_end(&flow.trapped.into_exact(), true));
        }
        let exact = |mass: Fraction| self.watch.check().map(|()| mass.into_exact());
        let chances = flow.ended.into_iter().map(exact).collect::<Result<Vec<_>>>()?;
        Weights::of_fractions(results.iter().cloned().zip(chances).collect(), self.watch)
    }

    fn approximation(&self, flow: &Flow<f64>) -> Result<Weights<P::Face>> {
        let exact = |chance: &f64| RBig::try_from(*chance).unwrap_or_default();
        if flow.trapped > 0.0 {
            return Err(may_never_end(&exact(&flow.trapped), false));
        }
        let chances = self.explorer.results.iter().cloned().zip(flow.ended.iter().map(exact));
        let weights = Weights::of_fractions(chances.collect(), self.watch)?;
        let cut = self.still_running.unwrap_or(0.0) + flow.lost;
        // Rounding makes any smaller bound meaningless.
        Ok(weights.ok_or_else(|| may_never_end(&RBig::ONE, false))?.with_rounding(UNEXPLORED, cut))
    }

    fn too_many_states(&self) -> Result<Problem> {
        let Explorer { graph, results, .. } = &self.explorer;
        let (states, size) = (self.explorer.states(), size_in_words(self.budget.bytes));
        let start = msg!(
            "This function has too many states for `odds`: they outgrew {size} of memory.",
            size
        );
        let outcomes = graph.questions.iter().map(|weights| weights.count()).max().unwrap_or(0);
        let (cause, advice) = match self.explorer.most_varied()? {
            Some((name, values @ 2..)) if 10 * states > graph.nodes().max(results.len()) => (
                msg!(
                    "The variable `{name}` has the most different values, {count} so far.",
                    name,
                    count = with_thousands(values)
                ),
                msg!(
                    "Keep only what the rest of the game depends on: a total, say, rather than a \
                     list of all throws."
                ),
            ),
            _ if outcomes > graph.nodes().max(results.len()) => (
                msg!(
                    "It rolls dice with {count} outcome." | "It rolls dice with {count} outcomes.",
                    count = with_thousands(outcomes)
                ),
                msg!("Roll only what you want to know, as in `roll(die(1000) <= 10)`."),
            ),
            _ if results.len() > graph.nodes() => (
                msg!(
                    "Its result has {count} different value so far."
                        | "Its result has {count} different values so far.",
                    count = with_thousands(results.len())
                ),
                msg!("Return only what you want to know, such as a total."),
            ),
            _ => (
                msg!(
                    "It keeps many throws within one call or expression, such as `rolls`, `shuffled` or `map`."
                ),
                msg!(
                    "If their order does not matter, write `rolls(…, sorted: true)`. To draw a few \
                     cards, write `sample(cards, 2)` in place of `shuffled`. Otherwise add them up \
                     in a `repeat`, `for` or `while` loop, so that equal states can be merged."
                ),
            ),
        };
        let mut problem = Problem::new(start.then(cause)).hint(advice);
        if let Some(chance) = self.still_running.filter(|left| *left > 1e-4).map(short_decimal) {
            problem = problem.hint(msg!(
                "Check that it can always end: the chance that it had not ended by then is \
                 {chance}.",
                chance
            ));
        }
        let problem = problem.hint(msg!(
            "If you need only the mean, try `expected`: a counter makes no states there."
        ));
        Ok(problem.hint(msg!("`simulate` can still estimate the chances of a game that ends.")))
    }
}

fn may_never_end(chance: &RBig, is_exact: bool) -> Problem {
    const LONGEST_FRACTION: usize = 40;
    let (fraction, decimal) = (chance.to_string(), short_decimal(chance.to_f64().value()));
    let problem = match is_exact && fraction.len() <= LONGEST_FRACTION {
        true if chance.is_one() => {
            problem!("This function can never end: the chance that it does not is 1.")
        }
        true => problem!(
            "This function may never end: the chance that it does not is {fraction} ({decimal}).",
            fraction,
            decimal
        ),
        false => {
            problem!(
                "This function may never end: the chance that it does not is about {decimal}.",
                decimal
            )
        }
    };
    problem.hint(msg!("Look for a loop that some rolls leave with no way out."))
}

fn short_decimal(decimal: f64) -> String {
    decimal_text(to_digits(decimal, 4))
}
