//! Stepping through a run, forwards and back, for the terminal and the page alike.
//!
//! Going back undoes nothing: it shows a [`Moment`] that was copied when the run passed it.

mod kept;
mod moment;
mod view;
mod writing;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

pub use kept::Kept;
#[cfg(target_arch = "wasm32")]
pub use moment::Happening;
pub use moment::{Event, Moment};
pub use view::View;
#[cfg(test)]
pub use view::{Shown, ShownCall, ShownRecord};

use crate::common::{SourceId, Span};
use crate::runtime::Vm;
use moment::Recorder;

/// How many parts of values are remembered in all: some 50 MB.
const MOST_PARTS: usize = 1_000_000;
/// How many parts one move may copy. A longer one goes on without remembering, to stay quick.
const PARTS_PER_MOVE: usize = 3 * MOST_PARTS;
/// How many steps are remembered on the way to a step whose number is known.
const LEAD_UP: u64 = 500;

#[derive(Clone, Copy)]
pub enum Move {
    /// To the step with this number, from 1.
    To(u64),
    /// To the next step that is not inside a call of this line.
    Over,
    /// To the next step after the running call.
    Out,
    /// To a breakpoint, or the end.
    Run,
}

/// What it takes to finish a move.
#[derive(Debug, PartialEq)]
pub enum Way {
    Arrived,
    /// The run must go on.
    Onward,
    /// The step is no longer remembered.
    Forgotten,
}

#[derive(Clone, Copy)]
enum Goal {
    Step(u64),
    /// A step within at most so many calls, or a breakpoint.
    Depth(usize),
    Breakpoint,
}

/// It is one of the VM's states, so that a host and its observer can both reach it.
pub type SharedStepper = Rc<RefCell<Stepper>>;

pub struct Stepper {
    recorder: Recorder,
    /// Steps in a row, and their parts in all.
    moments: VecDeque<Rc<Moment>>,
    parts: usize,
    parts_left: usize,
    /// How many steps the run has made.
    count: u64,
    /// The number of the step that is shown.
    shown: u64,
    /// The step that was left by stepping over or out.
    left: Option<Rc<Moment>>,
    /// `None` once it is reached.
    goal: Option<Goal>,
    breakpoints: Vec<Span>,
    has_ended: bool,
}

impl Default for Stepper {
    fn default() -> Self {
        Self {
            recorder: Recorder::default(),
            moments: VecDeque::new(),
            parts: 0,
            parts_left: PARTS_PER_MOVE,
            count: 0,
            shown: 0,
            left: None,
            goal: Some(Goal::Step(1)),
            breakpoints: Vec::new(),
            has_ended: false,
        }
    }
}

impl Stepper {
    /// To be told of each call that begins.
    pub fn enter(&mut self, vm: &Vm) {
        self.recorder.follow(vm, true);
    }

    /// Counts a step, and tells whether the run should wait there.
    pub fn pass(&mut self, vm: &Vm, event: Event) -> bool {
        let is_end = matches!(event, Event::End);
        if !self.recorder.follow(vm, false) && !is_end {
            return false;
        }
        (self.count, self.has_ended) = (self.count + 1, false);
        let line = matches!(event, Event::Line).then(|| vm.span());
        if self.is_goal(self.count, vm.depth(), line) {
            (self.shown, self.goal) = (self.count, None);
        }
        let is_kept = match self.goal {
            _ if is_end || matches!(event, Event::Failure(_)) => true,
            Some(Goal::Step(number)) => self.count + LEAD_UP >= number,
            Some(_) => self.parts_left > 0,
            None => true,
        };
        if is_kept {
            let moment = self.recorder.moment(vm, event, self.count);
            self.keep(moment);
        }
        self.goal.is_none()
    }

    /// Adds the last step, unless the error that ended the run is one already.
    pub fn end(&mut self, vm: &Vm, went_well: bool) {
        let has_failed = !went_well && self.latest().is_some_and(|it| it.has_failed());
        if !has_failed && !self.has_ended {
            self.pass(vm, Event::End);
        }
        if self.goal.is_some() {
            self.shown = self.count;
        }
        self.has_ended = true;
    }

    pub fn go(&mut self, wanted: Move) -> Way {
        let depth = self.shown().map_or(0, |moment| moment.depth);
        let goal = match wanted {
            Move::To(number) if number < self.earliest() => return Way::Forgotten,
            Move::To(number) => Goal::Step(number),
            Move::Over => Goal::Depth(depth),
            Move::Out if depth > 0 => Goal::Depth(depth - 1),
            Move::Out | Move::Run => Goal::Breakpoint,
        };
        self.left = self.shown().filter(|_| matches!(goal, Goal::Depth(_))).cloned();
        (self.goal, self.parts_left) = (Some(goal), PARTS_PER_MOVE);
        let found = self.moments.iter().find(|it| {
            let is_ahead = it.number > self.shown || matches!(goal, Goal::Step(_));
            is_ahead && self.is_goal(it.number, it.depth, it.line())
        });
        match found.map(|it| it.number).or(self.has_ended.then_some(self.count)) {
            Some(number) => (self.shown, self.goal) = (number, None),
            None => return Way::Onward,
        }
        Way::Arrived
    }

    /// A line on which no statement begins stands for the next one that has some.
    pub fn set_breakpoints(&mut self, vm: &Vm, source: SourceId, lines: &[usize]) {
        let line_of = |span: &Span| vm.sources.get(source).line_of(span.start);
        let statements = || vm.statements().filter(|span| span.source == source);
        let first_from =
            |&line: &usize| statements().map(|it| line_of(&it)).filter(|&it| it >= line).min();
        let lines = Vec::from_iter(lines.iter().filter_map(first_from));
        self.breakpoints = statements().filter(|span| lines.contains(&line_of(span))).collect();
    }

    /// Whether the move that is under way passes by the lines within so many calls.
    pub fn skips(&self, depth: usize) -> bool {
        match self.goal {
            Some(Goal::Depth(deepest)) => depth > deepest,
            goal => matches!(goal, Some(Goal::Breakpoint)),
        }
    }

    pub fn shown(&self) -> Option<&Rc<Moment>> {
        self.moment(self.shown)
    }

    /// The moment against which the shown one has changed.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn before(&self) -> Option<&Rc<Moment>> {
        self.left.as_ref().or_else(|| self.moment(self.shown.checked_sub(1)?))
    }

    pub fn latest(&self) -> Option<&Rc<Moment>> {
        self.moment(self.count)
    }

    /// The number of the first step that is still remembered.
    pub fn earliest(&self) -> u64 {
        self.moments.front().map_or(1, |moment| moment.number)
    }

    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    fn moment(&self, number: u64) -> Option<&Rc<Moment>> {
        self.moments.get(usize::try_from(number.checked_sub(self.earliest())?).ok()?)
    }

    fn is_goal(&self, number: u64, depth: usize, line: Option<Span>) -> bool {
        let is_breakpoint = || line.is_some_and(|span| self.breakpoints.contains(&span));
        self.goal.is_some_and(|goal| match goal {
            Goal::Step(wanted) => number >= wanted,
            Goal::Depth(deepest) => depth <= deepest || is_breakpoint(),
            Goal::Breakpoint => is_breakpoint(),
        })
    }

    fn keep(&mut self, moment: Moment) {
        let follows = self.moments.back().is_some_and(|it| it.number + 1 == moment.number);
        self.parts += moment.parts;
        self.parts_left = self.parts_left.saturating_sub(moment.parts);
        while let Some(oldest) = self.moments.pop_front_if(|_| !follows || self.parts > MOST_PARTS)
        {
            self.parts -= oldest.parts;
        }
        self.moments.push_back(Rc::new(moment));
    }
}
