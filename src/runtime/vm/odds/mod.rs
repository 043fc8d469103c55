//! Pausing a function at each roll, so that `odds` can follow every way that the rolls can fall.
//!
//! A paused function is a [`Snapshot`], taken just before the built-in that rolls. Resuming it
//! repeats that call with scripted answers. A built-in that needs more answers than it was
//! given, perhaps inside a callback, is abandoned and later replayed with a longer script.

mod counters;
mod set_order;
mod snapshot;

use std::collections::{BTreeMap, VecDeque};

use set_order::SetOrder;
pub(super) use snapshot::Liveness;
pub use snapshot::Snapshot;

use super::Vm;
use super::fast::{store, store_copy};
use crate::common::{Cause, Message, Problem, Random, Result, Watch, deeper};
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Callee, Program};
use crate::runtime::{Trait, Value};

/// After so many laps of the VM with no roll, a run is checked for going round in circles. The check then
/// costs next to nothing, and still comes within a millisecond.
const LAPS_BETWEEN_CHECKS: u32 = 1 << 9;

/// How far a run got. A question is the dice that it wants thrown, or what `decide` asks.
pub enum Paused {
    Finished(Value),
    /// It reached a later roll; the snapshot of that is in the caller's buffer.
    AtRoll(Value),
    /// Likewise, it reached a `decide`. To learn its question, resume it with no answer.
    AtDecision,
    /// The call that was resumed needs one more answer.
    InSameCall(Value),
    /// It came back to an identical state with no roll in between, so it will never end.
    GoingRound,
}

#[derive(Default)]
pub(super) struct Exploring {
    /// The built-in that is exploring.
    purpose: &'static str,
    /// By the address at which a function starts.
    weights: BTreeMap<usize, Vec<counters::Weights>>,
    /// What has been printed, if that is wanted.
    heard: Option<String>,
    /// The next answer is the last.
    answers: Vec<Value>,
    question: Option<Value>,
    set_order: SetOrder,
}

/// Where a run's frames and registers begin.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub depth: usize,
    pub register: usize,
}

impl Vm {
    #[inline]
    pub fn is_exploring(&self) -> bool {
        self.exploring.is_some()
    }

    /// The name of the built-in that is exploring.
    pub fn purpose(&self) -> Option<&'static str> {
        self.exploring.as_ref().map(|exploring| exploring.purpose)
    }

    /// Fails inside `odds`. `refusal` says what a function cannot do there.
    #[inline]
    pub fn refuse_in_odds(&self, refusal: Message) -> Result<()> {
        self.purpose().map_or(Ok(()), |purpose| Err(refused(refusal, purpose)))
    }

    /// What a throw outside `odds` needs: chance, or the throws that were given in its place.
    #[inline]
    pub fn sources_of_throws(&mut self) -> (&mut Random, Option<&mut VecDeque<Value>>, &Watch) {
        (&mut self.random, self.given_throws.as_mut(), &self.watch)
    }

    /// Runs `work` with every single die falling as given, or by chance if `throws` is `None`.
    pub fn with_given_throws<T>(
        &mut self,
        throws: Option<Vec<Value>>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.given_throws, throws.map(VecDeque::from));
        let result = work(self);
        self.given_throws = outer;
        result
    }

    /// Runs `work`, which may then [`Self::start`] and [`Self::resume`] functions. It is run a
    /// second time if the order of a set turns out to matter.
    pub fn explore<T>(
        &mut self,
        purpose: &'static str,
        mut work: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.exploring.replace(Exploring { purpose, ..Exploring::default() });
        let mut result = deeper(|| work(self));
        if self.exploring.as_ref().is_some_and(|exploring| exploring.set_order == SetOrder::Needed)
        {
            self.exploring =
                Some(Exploring { purpose, set_order: SetOrder::Kept, ..Exploring::default() });
            result = deeper(|| work(self));
        }
        self.exploring = outer;
        result
    }

    /// [`Self::explore`] for a game that has been solved, which also gives what it prints.
    pub fn overhear<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, String)> {
        let (purpose, heard, set_order) = ("solve", Some(String::new()), SetOrder::Kept);
        let outer =
            self.exploring.replace(Exploring { purpose, heard, set_order, ..Exploring::default() });
        let result = deeper(|| work(self));
        let heard = std::mem::replace(&mut self.exploring, outer).and_then(|inner| inner.heard);
        Ok((result?, heard.unwrap_or_default()))
    }

    pub fn overheard(&mut self) -> Option<&mut String> {
        self.exploring.as_mut()?.heard.as_mut()
    }

    /// For a built-in that rolls while [exploring](Self::is_exploring): the next scripted outcome.
    /// If there is none, the program pauses and `dice` go to whoever is exploring.
    pub fn choose(&mut self, dice: impl FnOnce() -> Value) -> Result<Value> {
        let exploring = self.exploring.get_or_insert_default();
        exploring.answers.pop().ok_or_else(|| {
            exploring.question = Some(dice());
            pause()
        })
    }

    /// Runs a function of no arguments up to its first roll.
    pub fn start(&mut self, function: &Value, paused: &mut Snapshot) -> Result<Paused> {
        let Value::Function(closure) = function else {
            return Err(wrong_kind!(
                "This must be a function of your own, such as `() => roll(d6)`, but this is {found}.",
                found = function
            ));
        };
        let (outer, floor) = ((self.next, self.base), self.floor());
        self.enter_from_builtin(closure, &[])?;
        let outcome = self.run_to_roll(&self.program.clone(), floor, paused);
        self.leave(outcome, outer, floor)
    }

    /// Repeats the call at which `from` paused, with `answers` to its questions, and runs on.
    pub fn resume(
        &mut self,
        from: &Snapshot,
        answers: &[Value],
        paused: &mut Snapshot,
    ) -> Result<Paused> {
        let (outer, floor, program) = ((self.next, self.base), self.floor(), self.program.clone());
        self.restore(from, floor)?;
        let is_plain_call =
            self.plain_roll(&program).is_some() || self.is_at_decision(&program) && !self.is_plain;
        let repeated = match (program.code[self.next - 1], answers) {
            // The answer is all that such a call gives.
            (Instruction::CallSite { to, first, count, .. }, [answer]) if is_plain_call => {
                self.registers(first, count).iter_mut().for_each(|it| store(it, Value::Unset));
                store_copy(&mut self.registers(to, 1)[0], answer);
                Ok(())
            }
            _ => {
                let script = &mut self.exploring.get_or_insert_default().answers;
                script.clear();
                script.extend(answers.iter().rev().cloned());
                self.careful_step(&program)
            }
        };
        let outcome = match repeated {
            Ok(()) => self.run_to_roll(&program, floor, paused),
            Err(problem) => self.question_behind(problem).map(Paused::InSameCall),
        };
        self.leave(outcome, outer, floor)
    }

    fn floor(&self) -> Floor {
        Floor { depth: self.frames.len(), register: self.top }
    }

    #[inline]
    fn leave(
        &mut self,
        outcome: Result<Paused>,
        outer: (usize, usize),
        floor: Floor,
    ) -> Result<Paused> {
        let outcome =
            outcome.map_err(|problem| self.unwind_to_builtin(problem, floor.depth, outer.0));
        self.frames.truncate(floor.depth);
        (self.next, self.base) = outer;
        outcome
    }

    /// [`Self::run`], which also stops at a roll, and in a loop that it can never leave.
    #[inline]
    fn run_to_roll(
        &mut self,
        program: &Program,
        floor: Floor,
        paused: &mut Snapshot,
    ) -> Result<Paused> {
        let mut circling: Option<Box<Circling>> = None;
        let mut laps_left = LAPS_BETWEEN_CHECKS;
        let pause = loop {
            self.run_fast::<true>(program, &mut laps_left);
            match program.code[self.next - 1] {
                Instruction::Leave => {
                    return Ok(Paused::Finished(std::mem::take(&mut self.stack[floor.register])));
                }
                instruction if instruction.moves_loan() => {}
                _ => self.watch.check()?,
            }
            if laps_left == 0 {
                if circling.get_or_insert_default().has_come_back(self, floor)? {
                    return Ok(Paused::GoingRound);
                }
                laps_left = LAPS_BETWEEN_CHECKS;
                self.next -= 1;
            } else if let Some(dice) = self.plain_roll(program) {
                break Paused::AtRoll(self.register(dice).clone());
            } else if self.is_at_decision(program) {
                break Paused::AtDecision;
            } else if let Err(problem) = self.careful_step(program) {
                break Paused::AtRoll(self.question_behind(problem)?);
            } else {
                // The step may have been a jump.
                laps_left -= 1;
            }
        };
        self.capture(floor, paused);
        Ok(pause)
    }

    /// [`Self::step`], unless the exploring must start again.
    #[inline]
    fn careful_step(&mut self, program: &Program) -> Result<()> {
        let ignores_order = |exploring: &Exploring| exploring.set_order == SetOrder::Ignored;
        if self.exploring.as_ref().is_some_and(ignores_order) && self.could_see_order(program) {
            self.exploring.get_or_insert_default().set_order = SetOrder::Needed;
            return Err(pause());
        }
        self.step(program)
    }

    /// The register of the dice, if the instruction at hand is just `roll(dice)`.
    /// Nearly every pause is one, and needs no call.
    #[inline(always)]
    fn plain_roll(&self, program: &Program) -> Option<Register> {
        let Instruction::CallSite { first, count: 1, site, .. } = program.code[self.next - 1]
        else {
            return None;
        };
        let site = &program.sites[site as usize];
        let is_roll = matches!(site.callee, Callee::Builtin(builtin) if builtin.has(Trait::Rolls));
        (is_roll
            && !self.is_plain
            && !self.tested.forbids("roll")
            && site.names.is_empty()
            && self.register(first).is_unrolled())
        .then_some(first)
    }

    /// Most decisions are reached many times, so the call is left until the state is known to be new.
    #[inline]
    fn is_at_decision(&self, program: &Program) -> bool {
        let Instruction::CallSite { site, .. } = program.code[self.next - 1] else { return false };
        matches!(program.sites[site as usize].callee, Callee::Builtin(it) if it.name == "decide")
            && self.purpose() == Some("solve")
    }

    /// The dice that a built-in paused for, or else its error.
    fn question_behind(&mut self, problem: Problem) -> Result<Value> {
        let question = self.exploring.as_mut().and_then(|exploring| exploring.question.take());
        question.filter(|_| problem.cause == Cause::Paused).ok_or(problem)
    }
}

/// Brent's way to find a cycle: compare with one saved state, saved anew at ever longer intervals.
#[derive(Default)]
struct Circling {
    checks: u64,
    saved: Snapshot,
}

impl Circling {
    #[cold]
    fn has_come_back(&mut self, vm: &mut Vm, floor: Floor) -> Result<bool> {
        let mut now = Snapshot::default();
        vm.capture(floor, &mut now);
        vm.restore(&now, floor)?;
        let has_come_back = now.has_same_numbers(&self.saved) && now == self.saved;
        self.checks += 1;
        if self.checks.is_power_of_two() {
            self.saved = now;
        }
        Ok(has_come_back)
    }
}

fn pause() -> Problem {
    Problem::new(Message::verbatim("")).caused_by(Cause::Paused)
}

#[cold]
fn refused(refusal: Message, purpose: &'static str) -> Problem {
    let likewise = msg!("The same holds inside `solve` and `expected`.");
    Problem::new(refusal.then((purpose != "odds").then_some(likewise))).hint(msg!("`odds` runs it once for every way that its rolls can fall, so it may only roll, calculate and return."))
}
