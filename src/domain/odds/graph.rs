//! The runs of a program, as a graph that grows one node at a time.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::fast::FixedState;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
use indexmap::{IndexMap, IndexSet};

use super::{Program, Step};
use crate::common::{Result, Watch};
use crate::domain::dice::{Dice, Face, Weights};

/// Where an answer leads, in four bytes.
#[derive(Debug, Clone, Copy)]
pub struct Edge(u32);

pub enum Target {
    Node(usize),
    /// The position of a result.
    End(usize),
    Never,
}

impl Edge {
    /// The memory budget keeps all positions far below this.
    const END: u32 = 1 << 31;
    const NEVER: u32 = u32::MAX;

    #[inline]
    pub fn target(self) -> Target {
        match self.0 {
            ..Self::END => Target::Node(self.0 as usize),
            Self::NEVER => Target::Never,
            end => Target::End((end - Self::END) as usize),
        }
    }
}

/// A moment at which the program throws dice.
struct Node {
    origin: Origin,
    question: u32,
    /// Its edges lie together, one for each outcome. `None` until it has been explored.
    first_edge: Option<u32>,
}

/// How to get the program to a node again.
#[derive(Clone, Copy)]
enum Origin {
    Start,
    State(u32),
    After { node: u32, answer: u32 },
}

/// The part of the graph that chance flows through.
pub struct Graph<F> {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    pub questions: Vec<Rc<Weights<F>>>,
    pub start: Edge,
}

impl<F: Face> Graph<F> {
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn question(&self, node: usize) -> usize {
        self.nodes[node].question as usize
    }

    #[inline]
    fn outcome(&self, node: usize, answer: u32) -> &F {
        &self.questions[self.question(node)].entries()[answer as usize].0
    }

    /// None while the node is unexplored.
    #[inline]
    pub fn edges(&self, node: usize) -> &[Edge] {
        let Some(first) = self.nodes[node].first_edge else { return &[] };
        &self.edges[first as usize..][..self.questions[self.question(node)].count()]
    }
}

pub struct Explorer<'a, P: Program> {
    program: &'a mut P,
    watch: &'a Watch,
    pub graph: Graph<P::Face>,
    pub results: IndexSet<P::Face, FixedState>,
    /// The node of each state.
    states: IndexMap<P::State, u32, FixedState>,
    dice: IndexSet<Dice<P::Face>, FixedState>,
    reached: P::State,
    answers: Vec<P::Face>,
    /// An estimate that does not depend on the host, so that no result does.
    pub bytes: u64,
    /// How many answers were given again to reach nodes that have no state of their own.
    pub replayed: u64,
    /// The most calls that were in progress in any state.
    pub deepest: u64,
}

impl<'a, P: Program> Explorer<'a, P> {
    /// Runs the program up to its first roll.
    pub fn start(program: &'a mut P, watch: &'a Watch) -> Result<Self> {
        let mut explorer = Self {
            program,
            watch,
            graph: Graph {
                nodes: Vec::new(),
                edges: Vec::new(),
                questions: Vec::new(),
                start: Edge(0),
            },
            results: IndexSet::default(),
            states: IndexMap::default(),
            dice: IndexSet::default(),
            reached: P::State::default(),
            answers: Vec::new(),
            bytes: 0,
            replayed: 0,
            deepest: 0,
        };
        explorer.graph.start = explorer.follow(None, Origin::Start)?;
        Ok(explorer)
    }

    /// Tries every outcome at a node, which adds the nodes that they lead to. It gives up halfway,
    /// and says false, if that takes more than `most_bytes`.
    pub fn explore(&mut self, node: usize, most_bytes: u64) -> Result<bool> {
        self.answers.clear();
        let mut origin = self.graph.nodes[node].origin;
        while let Origin::After { node, answer } = origin {
            self.answers.push(self.graph.outcome(node as usize, answer).clone());
            origin = self.graph.nodes[node as usize].origin;
        }
        self.answers.reverse();
        self.replayed += self.answers.len() as u64;
        let state = if let Origin::State(state) = origin { Some(state as usize) } else { None };

        let first_edge = self.graph.edges.len() as u32;
        for answer in 0..self.graph.questions[self.graph.question(node)].count() as u32 {
            if self.bytes > most_bytes {
                return Ok(false);
            }
            self.watch.check()?;
            self.answers.push(self.graph.outcome(node, answer).clone());
            let edge = self.follow(state, Origin::After { node: node as u32, answer })?;
            self.answers.pop();
            self.graph.edges.push(edge);
            self.bytes += size_of::<Edge>() as u64;
        }
        self.graph.nodes[node].first_edge = Some(first_edge);
        Ok(true)
    }

    #[inline]
    fn follow(&mut self, state: Option<usize>, way: Origin) -> Result<Edge> {
        // A place in a hash table, and the chance that waits there.
        const OVERHEAD: usize = 48;
        let from = state.and_then(|state| self.states.get_index(state)).map(|(state, _)| state);
        let node = self.graph.nodes() as u32;
        let (dice, origin) = match self.program.resume(from, &self.answers, &mut self.reached)? {
            Step::Returned(result) => {
                let (position, is_new) = self.results.insert_full(result);
                if is_new {
                    self.bytes +=
                        (OVERHEAD + self.program.weigh_result(&self.results[position])) as u64;
                }
                return Ok(Edge(Edge::END + position as u32));
            }
            Step::Endless => return Ok(Edge(Edge::NEVER)),
            Step::Asked(dice) => (dice, way),
            Step::Reached(dice) => {
                let hash = self.states.hasher().hash_one(&self.reached);
                let place =
                    self.states.raw_entry_mut_v1().from_key_hashed_nocheck(hash, &self.reached);
                let place = match place {
                    RawEntryMut::Occupied(known) => return Ok(Edge(*known.get())),
                    RawEntryMut::Vacant(place) => place,
                };
                let state = place.index() as u32;
                place.insert_hashed_nocheck(hash, self.reached.clone(), node);
                self.bytes += self.program.weigh(&self.reached) as u64;
                self.deepest = self.deepest.max(self.program.depth(&self.reached) as u64);
                (dice, Origin::State(state))
            }
        };
        let question = self.question(P::dice_of(dice))?;
        self.graph.nodes.push(Node { origin, question, first_edge: None });
        self.bytes += (OVERHEAD + size_of::<Node>()) as u64;
        Ok(Edge(node))
    }

    fn question(&mut self, dice: Dice<P::Face>) -> Result<u32> {
        // An outcome with its weight, and its chance as a decimal and as a fraction.
        const BYTES_OF_OUTCOME: u64 = 96;
        let (position, is_new) = self.dice.insert_full(dice);
        if is_new {
            let weights = self.dice[position].weights(self.watch)?;
            self.bytes += BYTES_OF_OUTCOME * weights.count() as u64;
            self.graph.questions.push(weights.clone());
        }
        Ok(position as u32)
    }

    pub fn states(&self) -> usize {
        self.states.len()
    }

    /// The variable that has taken the most different values, and how many.
    pub fn most_varied(&self) -> Result<Option<(String, usize)>> {
        let mut values: BTreeMap<String, HashSet<u64, FixedState>> = BTreeMap::new();
        for state in self.states.keys() {
            self.watch.check()?;
            self.program.variables(state, &mut |name, hash| match values.get_mut(name) {
                Some(hashes) => hashes.extend([hash]),
                None => values.extend([(name.to_owned(), HashSet::from_iter([hash]))]),
            });
        }
        Ok(values
            .into_iter()
            .map(|(name, hashes)| (name, hashes.len()))
            .max_by_key(|(_, count)| *count))
    }
}
