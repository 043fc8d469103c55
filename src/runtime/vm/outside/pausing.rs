//! Pausing a run, for a host that cannot wait inside it.
//!
//! A pause leaves the native stack as an error would, and the instruction that was running is
//! repeated on resuming. A callback that was under way is *parked*: its frames are put aside, and
//! it goes on from where it was. A [resumable](Vm::resumable) built-in comes straight back to that
//! callback. Any other is replayed in silence, and is given the answers and the callbacks' results
//! that it got before, so no line of the program runs twice.

use std::any::Any;
use std::collections::VecDeque;
use std::mem::{replace, take};

use crate::common::{Cause, Message, Problem, Result, deeper};
use crate::runtime::instruction::Instruction;
use crate::runtime::program::Program;
use crate::runtime::vm::Frame;
use crate::runtime::{Value, Vm};

/// A turtle's every move ends a lap, and at a turn the page waits for the screen's next frame.
/// With fewer, a large drawing spends its time waiting.
const LAPS_IN_A_TURN: u32 = 1 << 14;

/// Every pause parks all the callbacks in progress, which is too slow to do often if they are many.
const MOST_PARKED_FOR_A_TURN: usize = 16;

/// What a run needs from its host in order to go on.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(test), allow(dead_code))]
pub enum Request {
    Line {
        prompt: String,
    },
    Time {
        seconds: f64,
    },
    /// The oldest unread key, with no waiting for one.
    Key,
    /// The same for a click on the drawing.
    Click,
    /// Leave to run the next statement.
    Step,
    /// Nothing: the host may do something else for a moment.
    Turn,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    /// `None` when there is no more input.
    Line(Option<String>),
    Key(Option<String>),
    /// In the coordinates of the drawing.
    Click(Option<[f64; 2]>),
    Done,
}

#[derive(Default)]
pub(in crate::runtime) struct Pausing {
    pub is_on: bool,
    /// Whether the program can ask for anything. If not, no call is replayed, so none needs a log.
    pub may_ask: bool,
    /// The laps of the VM between two turns of the host, at least 2; 0 for no turns.
    turn: u32,
    laps_left: u32,
    request: Option<Request>,
    /// Of the call or the instruction that is running.
    log: Option<Box<Log>>,
    /// Of the one that is paused, on its way out or back in.
    paused: Option<Box<Log>>,
    /// How many of the calls in progress would have to be replayed. Turns are not worth that.
    replayed_calls: usize,
}

/// What one call of a built-in has had from outside itself.
#[derive(Default)]
struct Log {
    answers: Replay<Answer>,
    results: Replay<(Vec<Value>, Result<Value>)>,
    parked: Option<Parked>,
    is_resumable: bool,
    state: Option<Box<dyn Any>>,
}

struct Replay<T> {
    past: Vec<T>,
    ahead: VecDeque<T>,
}

impl<T> Default for Replay<T> {
    fn default() -> Self {
        Self { past: Vec::new(), ahead: VecDeque::new() }
    }
}

impl<T> Replay<T> {
    fn rewind(&mut self) {
        self.ahead = self.past.drain(..).chain(take(&mut self.ahead)).collect();
    }

    /// The next that `fits`. A built-in with a memory of its own, as a game has, may skip some.
    fn recall(&mut self, fits: impl Fn(&T) -> bool) -> Option<&T> {
        let at = self.ahead.iter().position(fits)?;
        self.past.extend(self.ahead.drain(..=at));
        self.past.last()
    }
}

/// A callback that is under way. If it is a built-in, it has no frames.
struct Parked {
    /// The function, and then its arguments.
    call: Vec<Value>,
    frames: Vec<Frame>,
    registers: Vec<Value>,
    place: (usize, usize),
    log: Option<Box<Log>>,
}

impl Pausing {
    pub fn clear(&mut self) {
        *self = Self { is_on: self.is_on, turn: self.turn, ..Self::default() };
    }
}

impl Log {
    /// Rewinds the logs of a paused run, and gives that of the call which made the request.
    fn innermost(log: &mut Option<Box<Self>>) -> &mut Self {
        let log = log.get_or_insert_default();
        log.answers.rewind();
        log.results.rewind();
        if log.parked.is_none() {
            return log;
        }
        deeper(|| Self::innermost(&mut log.parked.as_mut().expect("it was there just now").log))
    }
}

impl Vm {
    /// From now on a run that needs something ends with [`Cause::Paused`], to be [resumed](Self::resume_with).
    pub fn pause_for_host(&mut self, is_on: bool) {
        self.pausing.is_on = is_on;
    }

    /// Makes such a run also pause many times a second, but not inside a long built-in.
    #[cfg_attr(not(test), allow(dead_code))]
    pub fn offer_turns(&mut self, is_on: bool) {
        self.set_turn(if is_on { LAPS_IN_A_TURN } else { 0 });
    }

    pub fn set_turn(&mut self, laps: u32) {
        (self.pausing.turn, self.pausing.laps_left) = (laps, laps);
    }

    /// What the paused run is waiting for.
    pub fn request(&self) -> Option<&Request> {
        self.pausing.request.as_ref()
    }

    /// Goes on with a paused run. If the watch has been raised, that stops it where it stands.
    pub fn resume_with(&mut self, answer: Answer) -> Result<()> {
        let Some(request) = self.pausing.request.take() else { return Ok(()) };
        let log = Log::innermost(&mut self.pausing.paused);
        if request != Request::Turn {
            log.answers.ahead.push_back(answer);
        }
        self.go_on()
    }

    /// Gets something from the host. It may fail with a pause, which must be passed on.
    pub fn ask_host(&mut self, request: Request) -> Result<Answer> {
        if !self.may_pause() {
            return self.serve(&request);
        }
        let known = self.log().answers.recall(|_| true).cloned();
        known.ok_or_else(|| self.pause(request))
    }

    /// Pauses for the host's turn, unless that would be costly here. The instruction is then repeated.
    pub fn offer_turn(&mut self) -> Result<()> {
        let is_cheap = self.pausing.replayed_calls == 0 && self.nesting <= MOST_PARKED_FOR_A_TURN;
        if is_cheap && self.may_pause() { Err(self.pause(Request::Turn)) } else { Ok(()) }
    }

    /// Has the platform meet a request on the spot.
    pub fn serve(&mut self, request: &Request) -> Result<Answer> {
        match request {
            Request::Line { prompt } => self.platform.read_line(prompt).map(Answer::Line),
            Request::Time { seconds } => self.platform.sleep(*seconds).map(|()| Answer::Done),
            Request::Key => self.platform.next_key().map(Answer::Key),
            Request::Click => Ok(Answer::Click(None)),
            Request::Step | Request::Turn => Ok(Answer::Done),
        }
    }

    /// For a built-in that calls back and need not be replayed. After a pause, `work` gets the
    /// state as it left it, and must first repeat the call that was under way.
    #[inline]
    pub fn resumable<S: Any + Default, T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut S) -> Result<T>,
    ) -> Result<T> {
        let mut state = S::default();
        if self.may_pause() {
            let log = self.log();
            log.is_resumable = true;
            state = log.state.take().and_then(|it| it.downcast().ok()).map_or(state, |it| *it);
        }
        let outcome = work(self, &mut state);
        if self.is_paused() {
            self.log().state = Some(Box::new(state));
        }
        outcome
    }

    #[inline]
    pub(in crate::runtime) fn may_pause(&self) -> bool {
        self.pausing.is_on && self.exploring.is_none()
    }

    pub(in crate::runtime) fn is_paused(&self) -> bool {
        self.pausing.request.is_some()
    }

    /// Whether a built-in is doing again what it did before a pause, and so must say nothing.
    pub(super) fn is_catching_up(&self) -> bool {
        self.pausing
            .log
            .as_ref()
            .is_some_and(|it| it.parked.is_some() || !it.answers.ahead.is_empty())
    }

    fn pause(&mut self, request: Request) -> Problem {
        self.pausing.request = Some(request);
        Problem::new(Message::verbatim("")).caused_by(Cause::Paused)
    }

    fn log(&mut self) -> &mut Log {
        self.pausing.log.get_or_insert_default()
    }

    /// [`Self::run`], which leaves `next` just after the instruction to repeat when it pauses.
    pub(in crate::runtime) fn run_with_pauses(&mut self, program: &Program) -> Result<()> {
        if self.pausing.paused.is_some() {
            // A turn may have come before an instruction of the fast paths, which takes no log.
            self.pausing.paused.take_if(|log| log.parked.is_none() && log.answers.ahead.is_empty());
            self.pausing.laps_left = self.pausing.turn;
            self.next -= 1;
        }
        loop {
            let mut laps_left = self.pausing.laps_left;
            match self.pausing.turn {
                0 => self.run_fast::<false>(program, &mut 0),
                _ => self.run_fast::<true>(program, &mut laps_left),
            }
            self.pausing.laps_left = laps_left;
            match program.code[self.next - 1] {
                Instruction::Leave => return Ok(()),
                instruction
                    if laps_left == 0 && self.pausing.turn > 0 && !instruction.moves_loan() =>
                {
                    self.pausing.laps_left = self.pausing.turn;
                    self.offer_turn()?;
                    self.next -= 1;
                }
                _ => self.logged(|vm| vm.run_declined(program))?,
            }
        }
    }

    /// Does one instruction or call with a log of its own: the paused one's, if this repeats it.
    #[inline]
    fn logged<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = replace(&mut self.pausing.log, self.pausing.paused.take());
        let outcome = work(self);
        let log = replace(&mut self.pausing.log, outer);
        if self.is_paused() {
            self.pausing.paused = log;
            return outcome;
        }
        match (log.and_then(|log| log.parked), outcome) {
            (Some(parked), Err(problem)) => Err(self.abandon(parked, problem)),
            (Some(parked), outcome) => {
                self.abandon(parked, Problem::new(Message::verbatim("")));
                outcome
            }
            (None, outcome) => outcome,
        }
    }

    /// [`Self::call`], where the callback may pause or may have paused before.
    pub(in crate::runtime) fn call_with_pauses(
        &mut self,
        function: &Value,
        arguments: &[Value],
    ) -> Result<Value> {
        let call = || std::iter::once(function).chain(arguments);
        let is_this = |other: &[Value]| {
            other.len() == arguments.len() + 1 && call().zip(other).all(|(a, b)| a.is_identical(b))
        };
        let log = self.pausing.log.get_or_insert_default();
        if let Some((_, result)) = log.results.recall(|(other, _)| is_this(other)) {
            return result.clone();
        }
        let is_replayed = !log.is_resumable;
        let parked = log.parked.take_if(|parked| !is_replayed || is_this(&parked.call));
        let (outer, depth) = (self.place(), self.frames.len());
        self.pausing.replayed_calls += usize::from(is_replayed);
        let has_frames = parked.is_some_and(|parked| self.unpark(parked));
        let outcome = match function {
            _ if has_frames => self.run_callback(outer, depth),
            Value::Function(_) => self.call_now(function, arguments),
            _ => self.logged(|vm| vm.call_now(function, arguments)),
        };
        self.pausing.replayed_calls -= usize::from(is_replayed);
        if self.is_paused() {
            let parked = self.park(call().cloned().collect(), outer, depth);
            self.log().parked = Some(parked);
        } else if is_replayed && self.pausing.may_ask {
            self.log().results.past.push((call().cloned().collect(), outcome.clone()));
        }
        outcome
    }

    fn park(&mut self, call: Vec<Value>, outer: (usize, usize, usize), depth: usize) -> Parked {
        let (frames, place) = (self.frames.split_off(depth), (self.next, self.base));
        let end = if frames.is_empty() { outer.2 } else { self.frame_end() };
        let registers = self.stack[outer.2..end].iter_mut().map(take).collect();
        (self.next, self.base, self.top) = outer;
        Parked { call, frames, registers, place, log: self.pausing.paused.take() }
    }

    /// Puts a callback back as it was, and tells whether it has frames.
    fn unpark(&mut self, mut parked: Parked) -> bool {
        self.stack[self.top..][..parked.registers.len()].swap_with_slice(&mut parked.registers);
        self.frames.extend(&parked.frames);
        (self.next, self.base) = parked.place;
        self.pausing.paused = parked.log;
        !parked.frames.is_empty()
    }

    /// Ends a callback that will not go on, so that what it was lent comes back.
    fn abandon(&mut self, mut parked: Parked, problem: Problem) -> Problem {
        let (outer, depth) = (self.place(), self.frames.len());
        let inner = parked.log.take().and_then(|log| log.parked);
        self.top = parked.frames.first().map_or(self.top, |frame| frame.base as usize);
        let has_frames = self.unpark(parked);
        let mut problem = match inner {
            Some(inner) => deeper(|| self.abandon(inner, problem)),
            None => problem,
        };
        if has_frames {
            problem = self.unwind_to_builtin(problem, depth, outer.0);
        }
        (self.next, self.base, self.top) = outer;
        problem
    }
}
