//! The choices of both players, and how they are improved within one part.
//!
//! One player, the *ender*, starts with choices by which play leaves the part whatever the other
//! does. A choice is changed only for one that is strictly better, so standing still never wins a tie.

use dashu_ratio::RBig;

use super::chain::Chain;
use super::part::{Move, Part};
use super::values::{Number, Values};
use super::{Edge, Graph, Mover, NEVER, Side};
use crate::common::{Result, Watch};
use crate::domain::odds::Work;

pub struct Plan {
    pub choices: Vec<u32>,
    /// The nodes from which no plan is sure to end.
    pub doomed: Vec<bool>,
}

#[derive(PartialEq)]
pub enum Verdict {
    Best,
    GainsByNeverEnding,
    TooMuchWork,
}

/// How play gets out of a part.
#[derive(Clone, Copy)]
pub struct Ending {
    pub ender: Side,
    /// It does under any choices.
    pub is_sure: bool,
    pub has_opponent: bool,
}

impl Plan {
    pub fn new(graph: &Graph) -> Self {
        let doomed = (0..graph.nodes()).map(|node| node == NEVER).collect();
        Self { choices: vec![0; graph.nodes() as usize], doomed }
    }

    /// The edges of a node after which the game can still be sure to end.
    #[inline]
    pub fn options(&self, graph: &Graph, node: u32) -> impl Iterator<Item = (u32, Edge)> {
        (0..).zip(graph.edges(node).iter().copied()).filter(|it| !self.doomed[it.1.to as usize])
    }

    fn is_doomed(&self, part: &Part, step: Move) -> bool {
        self.doomed[part.edge(step).to as usize]
    }

    fn follows(&self, graph: &Graph, (node, option): Move) -> bool {
        matches!(graph.mover(node), Mover::Chance(_)) || self.choices[node as usize] == option
    }

    pub fn cannot_stay(&self, part: &Part) -> bool {
        let need = |node| match part.graph.mover(node) {
            Mover::Chance(_) => 1,
            Mover::Player(_) => part.graph.edges(node).len(),
        };
        !part.exits.iter().any(|&exit| self.is_doomed(part, exit)) && part.is_left(need, |_| true)
    }

    /// For one player: takes the nodes from which the game may never end out of the part.
    pub fn drop_doomed(&mut self, part: &mut Part, watch: &Watch) -> Result<()> {
        loop {
            watch.check()?;
            let mut to_fall = part.needs(|node| match part.graph.mover(node) {
                Mover::Chance(_) => 1,
                Mover::Player(_) => part.graph.edges(node).len(),
            });
            let (traps, ways_out): (Vec<Move>, Vec<Move>) =
                part.exits.iter().partition(|&&exit| self.is_doomed(part, exit));
            part.spread(&mut to_fall, &traps, |_| true);
            let mut to_leave: Vec<usize> = to_fall.iter().map(|&need| need.min(1)).collect();
            let leaving = part.spread(&mut to_leave, &ways_out, |_| true);
            if leaving.len() == part.nodes.len() {
                return Ok(());
            }
            part.nodes.iter().for_each(|&node| self.doomed[node as usize] = true);
            leaving.iter().for_each(|&(node, _)| self.doomed[node as usize] = false);
            part.set(&Vec::from_iter(leaving.iter().map(|&(node, _)| node)));
        }
    }

    /// Heads for the exits. False if the other player can keep the ender from them.
    pub fn start(&mut self, part: &Part, ender: Side) -> bool {
        let is_other = |node| part.graph.mover(node) == Mover::Player(ender.other());
        let mut needs = part.needs(|it| if is_other(it) { part.graph.edges(it).len() } else { 1 });
        let moves = part.spread(&mut needs, &part.exits, |step| !self.is_doomed(part, step));
        moves.iter().for_each(|&(node, option)| self.choices[node as usize] = option);
        moves.len() == part.nodes.len()
    }

    /// Hoffman and Karp's method: the ender changes choices whenever the other has the best answer.
    pub fn improve<N: Number>(
        &mut self,
        part: &Part,
        values: &mut Values<N>,
        Ending { ender, is_sure, has_opponent }: Ending,
        most_work: Work,
        watch: &Watch,
    ) -> Result<Verdict> {
        /// It is quicker for both to change at once, but that may go in circles.
        const HASTY_ROUNDS: usize = 12;
        // So may rounding. The bounds hold for any plan.
        let most_rounds = if N::IS_EXACT { usize::MAX } else { 1_000 + part.nodes.len() };
        for round in 0..=most_rounds {
            let chain = Chain { part, choices: &self.choices, watch };
            if !chain.solve(values, &N::default(), most_work)? {
                return Ok(Verdict::TooMuchWork);
            }
            let mut changes = self.better_choices(part, values, ender.other());
            if changes.is_empty() || (is_sure && round < HASTY_ROUNDS) {
                changes.extend(self.better_choices(part, values, ender));
            }
            if changes.is_empty() || round == most_rounds {
                break;
            }
            self.swap(&mut changes);
            if !is_sure && !part.is_left(|_| 1, |step| self.follows(part.graph, step)) {
                self.swap(&mut changes);
                return Ok(Verdict::GainsByNeverEnding);
            }
        }
        if has_opponent && !is_sure {
            let Some(escapes) = escapes(part, values, ender) else {
                return Ok(Verdict::GainsByNeverEnding);
            };
            // Of equally good choices, the other player needs those that leave the ender no loop.
            let is_other = |step: &Move| part.graph.mover(step.0) == Mover::Player(ender.other());
            self.swap(&mut Vec::from_iter(escapes.into_iter().filter(is_other)));
        }
        Ok(Verdict::Best)
    }

    fn swap(&mut self, changes: &mut [Move]) {
        for (node, option) in changes {
            std::mem::swap(&mut self.choices[*node as usize], option);
        }
    }

    fn better_choices<N: Number>(&self, part: &Part, values: &Values<N>, side: Side) -> Vec<Move> {
        let tolerance = tolerance(part, values);
        let better = |&node: &u32| {
            let (option, best) = values.best(side, self.options(part.graph, node))?;
            let now = values.along(part.edge((node, self.choices[node as usize])));
            differ(&best, &now, &tolerance).then_some((node, option))
        };
        let own = part.nodes.iter().filter(|&&it| part.graph.mover(it) == Mover::Player(side));
        own.filter_map(better).collect()
    }

    /// For two players without chance. A node is worth an exit to the player who can force play
    /// there or to a better one. Any other node is a draw.
    pub fn fight(&mut self, part: &Part, values: &mut Values<RBig>) {
        let graph = part.graph;
        let mut exits: Vec<(RBig, Move)> =
            part.exits.iter().map(|&exit| (values.along(part.edge(exit)), exit)).collect();
        exits.sort();
        for side in Side::BOTH {
            exits.reverse();
            let is_own = |node| graph.mover(node) == Mover::Player(side);
            let mut needs = part.needs(|it| if is_own(it) { 1 } else { graph.edges(it).len() });
            let equals = exits.chunk_by(|a, b| a.0 == b.0);
            for equal in equals.take_while(|equal| side.prefers(&equal[0].0, &RBig::ZERO)) {
                let moves: Vec<Move> = equal.iter().map(|exit| exit.1).collect();
                for (node, option) in part.spread(&mut needs, &moves, |_| true) {
                    self.choices[node as usize] = option;
                    values.nodes[node as usize] = equal[0].0.clone();
                }
            }
        }
        let is_drawn = |step: Move| {
            values.nodes[step.0 as usize].is_zero() && values.along(part.edge(step)).is_zero()
        };
        // Of the moves that keep a draw, those that lead to an end come last, and so are kept.
        let all = part.nodes.iter().flat_map(|&node| {
            (0..graph.edges(node).len() as u32).rev().map(move |option| (node, option))
        });
        let ending = part.spread(&mut part.needs(|_| 1), &part.exits, is_drawn);
        for (node, option) in all.filter(|&step| is_drawn(step)).chain(ending) {
            self.choices[node as usize] = option;
        }
    }
}

fn tolerance<N: Number>(part: &Part, values: &Values<N>) -> N {
    N::tolerance(part.nodes.iter().map(|&node| &values.nodes[node as usize]))
}

#[inline]
fn differ<N: Number>(a: &N, b: &N, tolerance: &N) -> bool {
    *a > b.clone() + tolerance || *b > a.clone() + tolerance
}

/// The moves that lead, at no cost, out of the nodes that are worth less to a side than the 0 of
/// endless play. `None` if that side can keep play among them for ever.
fn escapes<N: Number>(part: &Part, values: &Values<N>, side: Side) -> Option<Vec<Move>> {
    let (graph, zero, tolerance) = (part.graph, N::default(), tolerance(part, values));
    let worth = |node: u32| &values.nodes[node as usize];
    let is_bad = |it| side.prefers(&zero, worth(it)) && differ(&zero, worth(it), &tolerance);
    let is_played = |step: Move| {
        matches!(graph.mover(step.0), Mover::Chance(_))
            || !differ(&values.along(part.edge(step)), worth(step.0), &tolerance)
    };
    let played = |node: u32| {
        (0..graph.edges(node).len() as u32).map(move |it| (node, it)).filter(|&it| is_played(it))
    };
    let mut needs = part.needs(|node| match graph.mover(node) {
        _ if !is_bad(node) => 0,
        Mover::Player(mover) if mover == side => played(node).count(),
        _ => 1,
    });
    let leaves = |to: u32| part.place(to).is_none() || !is_bad(to);
    let moves = part.nodes.iter().flat_map(|&node| played(node));
    let leaving: Vec<Move> = moves.filter(|&step| leaves(part.edge(step).to)).collect();
    let escapes = part.spread(&mut needs, &leaving, is_played);
    needs.iter().all(|&need| need == 0).then_some(escapes)
}
