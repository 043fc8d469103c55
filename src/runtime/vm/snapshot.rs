//! Pausing a function at each roll, so that `odds` can follow every way that the rolls can fall.
//!
//! A paused function is a [`Snapshot`], taken just before the built-in that rolls. Resuming it
//! repeats that call with scripted answers. A built-in that needs more answers than it was
//! given, perhaps inside a callback, is abandoned and later replayed with a longer script.

use std::any::Any;
use std::rc::Rc;

use super::{Frame, Vm};
use crate::common::{Cause, Problem, Result, problem};
use crate::runtime::instruction::Register;
use crate::runtime::liveness::live_before;
use crate::runtime::{Value, faults};

/// The frames and live registers of a paused function. Equal snapshots have equal futures.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// Outermost first. The last one "returns to" the call that paused.
    frames: Vec<Frame>,
    values: Vec<Value>,
}

/// How far a run got.
pub enum Step {
    Finished(Value),
    /// It reached a later roll; the snapshot of that is in the caller's buffer.
    Paused(Rc<dyn Any>),
    /// The call that was resumed needs one more answer.
    Asks(Rc<dyn Any>),
}

#[derive(Default)]
pub(super) struct Exploring {
    answers: Vec<usize>,
    used: usize,
    question: Option<Rc<dyn Any>>,
}

/// For each address, once it has been needed, the registers that are live before it.
#[derive(Default)]
pub(super) struct Liveness(Vec<Option<Box<[Register]>>>);

impl Snapshot {
    pub fn values(&self) -> &[Value] {
        &self.values
    }
}

impl Vm {
    #[inline]
    pub fn is_exploring(&self) -> bool {
        self.exploring.is_some()
    }

    /// Fails inside `odds`. `action` follows "cannot": "draw".
    #[inline]
    pub fn refuse_in_odds(&self, action: &str) -> Result<()> {
        if self.is_exploring() { Err(refusal(action)) } else { Ok(()) }
    }

    /// Runs `work`, which may then [`Self::start`] and [`Self::resume`] functions.
    pub fn explore<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.exploring.replace(Exploring::default());
        let result = work(self);
        self.exploring = outer;
        result
    }

    /// For a built-in that rolls while [exploring](Self::is_exploring): the next scripted answer.
    /// If there is none, the program pauses and `question` goes to whoever is exploring.
    pub fn choose(&mut self, question: impl FnOnce() -> Rc<dyn Any>) -> Result<usize> {
        let exploring = self.exploring.get_or_insert_default();
        if let Some(&answer) = exploring.answers.get(exploring.used) {
            exploring.used += 1;
            return Ok(answer);
        }
        exploring.question = Some(question());
        Err(Problem::new(String::new()).caused_by(Cause::Paused))
    }

    /// Runs a function of no arguments up to its first roll.
    pub fn start(&mut self, function: &Value, paused: &mut Snapshot) -> Result<Step> {
        let Value::Function(closure) = function else {
            return Err(faults::wrong_kind(
                "This must be a function of your own, such as `() => roll(d6)`",
                function,
            ));
        };
        self.explore_from(&[], paused, |vm| vm.enter_from_builtin(closure, &[]).map(|()| false))
    }

    /// Repeats the call at which `from` paused, with `answers` to its questions, and runs on.
    pub fn resume(
        &mut self,
        from: &Snapshot,
        answers: &[usize],
        paused: &mut Snapshot,
    ) -> Result<Step> {
        self.explore_from(answers, paused, |vm| vm.restore(from).map(|()| true))
    }

    /// `enter` sets up the frames, and tells whether they stand at a call that is to be repeated.
    fn explore_from(
        &mut self,
        answers: &[usize],
        paused: &mut Snapshot,
        enter: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<Step> {
        let (outer, depth) = ((self.next, self.base, self.top), self.frames.len());
        let exploring = self.exploring.get_or_insert_default();
        exploring.answers.clear();
        exploring.answers.extend_from_slice(answers);
        exploring.used = 0;
        let repeats_call = enter(self)?;
        let repeated = if repeats_call { self.step(&self.program.clone()) } else { Ok(()) };
        let asks_again = repeated.is_err();
        let step = match repeated.and_then(|()| crate::common::deeper(|| self.run())) {
            Ok(()) => Ok(Step::Finished(std::mem::take(&mut self.stack[outer.2]))),
            Err(problem) => {
                match self.exploring.as_mut().and_then(|exploring| exploring.question.take()) {
                    Some(question) if problem.cause == Cause::Paused => {
                        self.capture(depth, outer.2, paused);
                        Ok(if asks_again { Step::Asks(question) } else { Step::Paused(question) })
                    }
                    _ => Err(self.unwind_to_builtin(problem, depth, outer.0)),
                }
            }
        };
        (self.next, self.base, self.top) = outer;
        step
    }

    /// Moves the frames above `depth`, whose registers lie above `floor`, into `snapshot`.
    fn capture(&mut self, depth: usize, floor: usize, snapshot: &mut Snapshot) {
        let current = Frame {
            return_to: self.next as u32 - 1,
            base: self.base as u32,
            result: Register::MAX,
        };
        snapshot.frames.clear();
        snapshot.frames.extend(
            self.frames
                .drain(depth..)
                .chain([current])
                .map(|frame| Frame { base: frame.base - floor as u32, ..frame }),
        );
        snapshot.values.clear();
        let Snapshot { frames, values } = snapshot;
        self.each_live(frames, |stack, _, index| {
            values.push(std::mem::take(&mut stack[floor + index]))
        });
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let floor = self.top;
        let ends = snapshot.frames[1..]
            .iter()
            .map(|frame| frame.base + self.program.function_at(frame.return_to as usize).size);
        self.make_room(floor + ends.max().unwrap_or(0) as usize)?;
        let mut values = snapshot.values.iter().cloned();
        self.each_live(&snapshot.frames, |stack, _, index| {
            stack[floor + index] = values.next().unwrap_or_default()
        });
        self.frames.extend(
            snapshot.frames.iter().map(|frame| Frame { base: frame.base + floor as u32, ..*frame }),
        );
        if let Some(current) = self.frames.pop() {
            (self.next, self.base) = (current.return_to as usize + 1, current.base as usize);
        }
        Ok(())
    }

    /// Visits each live register of a snapshot's frames, with its frame and its distance above the floor.
    #[inline]
    fn each_live(&mut self, frames: &[Frame], mut visit: impl FnMut(&mut [Value], &Frame, usize)) {
        // The first frame is the explorer's own, and has no registers.
        for (number, frame) in frames.iter().enumerate().skip(1) {
            let (address, callee_base) = (
                frame.return_to as usize,
                frames.get(number + 1).map_or(u32::MAX, |callee| callee.base),
            );
            if self.liveness.0.get(address).is_none_or(Option::is_none) {
                self.analyse(address);
            }
            for &register in self.liveness.0[address].iter().flatten() {
                if register != frame.result && frame.base + register < callee_base {
                    visit(&mut self.stack, frame, (frame.base + register) as usize);
                }
            }
        }
    }

    #[cold]
    fn analyse(&mut self, address: usize) {
        let function = self.program.function_at(address);
        self.liveness.0.resize(self.program.code.len(), None);
        for (slot, live) in self.liveness.0[function.code.clone()]
            .iter_mut()
            .zip(live_before(&self.program, function))
        {
            *slot = Some(live.into_iter().collect());
        }
    }

    /// For each of a snapshot's [values](Snapshot::values), its variable's name; `None` for a temporary.
    pub fn names_in(&mut self, snapshot: &Snapshot) -> Vec<Option<Rc<str>>> {
        let (program, mut names) = (self.program.clone(), Vec::new());
        self.each_live(&snapshot.frames, |_, frame, index| {
            names.push(
                program
                    .function_at(frame.return_to as usize)
                    .variables
                    .get(index - frame.base as usize)
                    .cloned(),
            );
        });
        names
    }
}

#[cold]
fn refusal(action: &str) -> Problem {
    problem!("A function inside `odds` cannot {action}.").hint("`odds` runs it once for every way that its rolls can fall, so it may only roll, calculate and return.")
}
