//! Following every roll and every choice of a function, which gives its graph.

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};

use super::packing::{Packer, Positions};
use crate::common::wording::{size_in_words, with_thousands};
use crate::common::{Problem, Result};
use crate::domain::decisions::{END, Edge, Graph, Mover, NEVER, Side};
use crate::domain::dice::Weights;
use crate::domain::odds::Budget;
use crate::library::dice::Dice;
use crate::runtime::{Paused, Snapshot, Value, Vm};

/// What a paused game waits for.
pub enum Question {
    Throw(Dice, Rc<Weights<Value>>),
    Choice { options: Value, player: i64, line: Value },
}

impl Question {
    pub fn answer(&self, position: usize) -> Value {
        match self {
            Self::Throw(_, weights) => weights.entries()[position].0.clone(),
            Self::Choice { options, .. } => options.item(position as u64),
        }
    }
}

/// Begins the key of a pause within a call of a built-in. The node before it, and the position of
/// the answer given there, follow.
const WITHIN_CALL: u32 = u32::MAX;

/// Stands for the question of a node until it has been asked.
const UNASKED: u32 = u32::MAX;

#[derive(Default)]
pub struct Explored {
    pub graph: Graph,
    pub packer: Packer,
    /// The keys of all nodes, one after another, and where each of them ends.
    words: Vec<u32>,
    ends: Vec<u32>,
    /// By their codes. Each node has the position of its own in `asked`.
    questions: IndexMap<u32, Question, FixedState>,
    asked: Vec<u32>,
    pub payoffs: IndexSet<Value, FixedState>,
    pub has_decimals: bool,
}

impl Explored {
    #[inline]
    fn own_key(&self, node: u32) -> &[u32] {
        &self.words[self.ends[node as usize - 1] as usize..self.ends[node as usize] as usize]
    }

    /// The key of the state from which a node is reached, with `answers` on the way.
    pub fn key(&self, mut node: u32, answers: &mut Vec<Value>) -> &[u32] {
        answers.clear();
        while let [WITHIN_CALL, before, answer] = *self.own_key(node) {
            answers.push(self.question(before).answer(answer as usize));
            node = before;
        }
        answers.reverse();
        self.own_key(node)
    }

    pub fn is_within_call(&self, node: u32) -> bool {
        self.own_key(node)[0] == WITHIN_CALL
    }

    pub fn question(&self, node: u32) -> &Question {
        &self.questions[self.asked[node as usize] as usize]
    }

    pub fn decisions(&self) -> impl Iterator<Item = u32> {
        (0..self.graph.nodes()).filter(|&node| matches!(self.graph.mover(node), Mover::Player(_)))
    }
}

/// `first` is the side of player 1.
pub fn explore(
    vm: &mut Vm,
    function: &Value,
    first: Side,
    keeps_counters: bool,
) -> Result<Explored> {
    let mut game = Explored { ends: vec![0; 2], asked: vec![UNASKED; 2], ..Explored::default() };
    game.packer.keeps_counters = keeps_counters;
    game.payoffs.insert(Value::Whole(0));
    let (known, reached, key, latest_codes) = Default::default();
    let most_bytes = Budget::new(vm.watch()).bytes;
    let mut explorer =
        Explorer { vm, game, known, reached, key, latest_codes, bytes: 0, most_bytes };
    let paused = explorer.vm.start(function, &mut explorer.reached)?;
    explorer.game.graph.start = explorer.edge_to(paused, [0, 0])?;
    explorer.follow_all(first)?;
    Ok(explorer.game)
}

struct Explorer<'a> {
    vm: &'a mut Vm,
    game: Explored,
    /// Each node that has a state, by the hash of its key.
    known: Positions,
    reached: Snapshot,
    key: Vec<u32>,
    /// Those of the latest roll and the latest decision.
    latest_codes: [u32; 2],
    /// An estimate that does not depend on the host, so that no result does.
    bytes: u64,
    most_bytes: u64,
}

impl Explorer<'_> {
    fn follow_all(&mut self, first: Side) -> Result<()> {
        let (mut from, mut answers, mut edges) = (Snapshot::default(), Vec::new(), Vec::new());
        while let node = self.game.graph.nodes()
            && let Some(&asked) = self.game.asked.get(node as usize)
        {
            if node % 512 == 511 {
                let states = self.game.asked.len() as u64;
                self.vm.watch().progress(msg!("Exploring the states of the game"), states, None)?;
            }
            self.game.packer.unpack(self.game.key(node, &mut answers), &mut from);
            if asked == UNASKED
                && let Paused::InSameCall(question) =
                    self.vm.resume(&from, &[], &mut self.reached)?
            {
                self.game.asked[node as usize] = self.position_of(&question)?;
            }
            let (mover, count) = match self.game.question(node) {
                Question::Throw(_, weights) => {
                    (Mover::Chance(self.game.asked[node as usize]), weights.count() as u64)
                }
                Question::Choice { options, player, .. } => (
                    Mover::Player(if *player == 1 { first } else { first.other() }),
                    options.length().unwrap_or(0),
                ),
            };
            self.bytes += count.min(u32::MAX.into()) * size_of::<Edge>() as u64;
            edges.clear();
            for answer in 0..count {
                if self.bytes + self.game.packer.bytes > self.most_bytes {
                    return Err(self.too_many_states(count)?);
                }
                answers.push(self.game.question(node).answer(answer as usize));
                let paused = self.vm.resume(&from, &answers, &mut self.reached)?;
                answers.pop();
                edges.push(self.edge_to(paused, [node, answer as u32])?);
            }
            self.vm.watch().check()?;
            self.game.graph.add(mover, &edges);
        }
        Ok(())
    }

    #[inline]
    fn edge_to(&mut self, paused: Paused, [node, answer]: [u32; 2]) -> Result<Edge> {
        let question = match paused {
            Paused::Finished(result) => return Ok(Edge { to: END, payoff: self.payoff(result)? }),
            Paused::GoingRound => return Ok(Edge { to: NEVER, payoff: 0 }),
            Paused::InSameCall(question) => {
                self.key.splice(.., [WITHIN_CALL, node, answer]);
                return Ok(Edge { to: self.add_node(Some(question))?, payoff: 0 });
            }
            Paused::AtRoll(question) => Some(question),
            Paused::AtDecision => None,
        };
        self.key.clear();
        let reward = self.game.packer.pack(self.vm, &mut self.reached, &mut self.key)?;
        let payoff = self.payoff(reward)?;
        let hash = FixedState::default().hash_one(&self.key) as u32;
        let is_same = |node| self.game.own_key(node).iter().eq(&self.key);
        if let Some(to) = self.known.find(hash, is_same) {
            return Ok(Edge { to, payoff });
        }
        let to = self.add_node(question)?;
        self.known.add(hash, to);
        Ok(Edge { to, payoff })
    }

    fn add_node(&mut self, question: Option<Value>) -> Result<u32> {
        // Its place in tables here, and its values in the solver.
        const BYTES_OF_NODE: usize = 100;
        let asked = question.map_or(Ok(UNASKED), |question| self.position_of(&question))?;
        self.bytes += (BYTES_OF_NODE + size_of_val(&self.key[..])) as u64;
        self.game.words.extend(&self.key);
        self.game.ends.push(self.game.words.len() as u32);
        self.game.asked.push(asked);
        Ok(self.game.asked.len() as u32 - 1)
    }

    fn position_of(&mut self, question: &Value) -> Result<u32> {
        // An outcome with its weight, and its chance as decimals and as fractions.
        const BYTES_OF_OUTCOME: u64 = 160;
        let likely = &mut self.latest_codes[usize::from(question.is_list())];
        let code = self.game.packer.code(question, *likely);
        *likely = code;
        if let Some(known) = self.game.questions.get_index_of(&code) {
            return Ok(known as u32);
        }
        let mut chances = Vec::new();
        let question = match question.as_object::<Dice>() {
            Some(dice) => {
                let weights = dice.weights(self.vm.watch())?.clone();
                if weights.error() > 0.0 {
                    return Err(endless_dice(dice));
                }
                self.vm.watch().reserve(
                    noun!("this list"),
                    weights.count() as u64,
                    BYTES_OF_OUTCOME as usize,
                )?;
                chances.extend(weights.entries().iter().map(|(_, weight)| weights.chance(weight)));
                Question::Throw(dice.clone(), weights)
            }
            None => {
                let [options, player, line] = [0, 1, 2].map(|at| question.item(at));
                Question::Choice { options, player: player.as_i64().unwrap_or(1), line }
            }
        };
        self.bytes += BYTES_OF_OUTCOME * (1 + chances.len() as u64);
        self.game.graph.chances.push(chances);
        Ok(self.game.questions.insert_full(code, question).0 as u32)
    }

    #[inline]
    fn payoff(&mut self, payoff: Value) -> Result<u32> {
        let amount = |payoff: &Value| match payoff {
            Value::Boolean(truth) => Some(u8::from(*truth).into()),
            _ => payoff.as_written(),
        };
        match payoff {
            Value::Whole(0) => return Ok(0),
            Value::Decimal(_) => self.game.has_decimals = true,
            _ if payoff.is_number() || matches!(payoff, Value::Boolean(_)) => {}
            _ => return Err(no_score(&payoff)),
        }
        if let Some(known) = self.game.payoffs.get_index_of(&payoff) {
            return Ok(known as u32);
        }
        self.bytes += 200 + 3 * payoff.unshared_bytes() as u64;
        self.game.graph.payoffs.push(amount(&payoff).unwrap_or_default());
        Ok(self.game.payoffs.insert_full(payoff).0 as u32)
    }

    /// `answers` is how many the question at hand has.
    fn too_many_states(&self, answers: u64) -> Result<Problem> {
        const DEEP: usize = 100;
        let mut values: HashMap<&str, HashSet<u32>> = HashMap::default();
        let (all, mut with_state) = (self.game.asked.len(), 0);
        for node in (NEVER + 1..all as u32).filter(|&node| !self.game.is_within_call(node)) {
            self.vm.watch().check()?;
            with_state += 1;
            for (name, code) in self.game.packer.variables(self.game.own_key(node)) {
                values.entry(name).or_default().insert(code);
            }
        }
        let problem = problem!(
            "This game has too many states to solve: they outgrew {size} of memory.",
            size = size_in_words(self.most_bytes)
        );
        let problem = match values.into_iter().map(|(name, codes)| (codes.len(), name)).max() {
            _ if self.reached.depth() > DEEP => problem.hint(msg!(
                "Its calls go deeper and deeper. Write it as a loop, with a counter for the result."
            )),
            _ if answers > with_state => problem.hint(msg!(
                "One of its rolls or decisions can go {count} way."
                    | "One of its rolls or decisions can go {count} ways.",
                count = with_thousands(answers)
            )),
            Some((count @ 2.., name)) if 10 * with_state > all as u64 => problem
                .hint(msg!(
                    "The variable `{name}` has the most different values, {count} so far.",
                    name,
                    count = with_thousands(count)
                ))
                .hint(msg!(
                    "A counter makes no states if it is only added to and returned. One that is \
                     also compared, printed or used in any other way needs a limit."
                )),
            _ => problem.hint(msg!(
                "Keep only what the rest of the game depends on: a total, say, rather than a \
                 list of all throws."
            )),
        };
        Ok(problem.maybe_hint((self.vm.purpose() == Some("expected")).then_some(msg!(
            "If the result can grow without end, its mean may be infinite. If it is not, \
             `mean(odds(…))` may come close to it."
        ))))
    }
}

fn endless_dice(dice: &Dice) -> Problem {
    problem!(
        "The outcomes of `{dice}` cannot all be listed, so no exact mean can be found with it.",
        dice
    )
    .hint(msg!("Roll one plain die at a time, in a loop that goes on while it shows its top face."))
}

fn no_score(result: &Value) -> Problem {
    let hint = match result {
        Value::Nothing => msg!("End it with `return` and the result that you want to know about."),
        _ if result.is_unrolled() => msg!("Use `roll` to get one throw of the dice."),
        _ => msg!("Return a score, or whether player 1 has won."),
    };
    problem!(
        "The game must return a number, `true` or `false`, but it returned {found}.",
        found = result.described()
    )
    .hint(hint)
}
