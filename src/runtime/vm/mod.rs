//! The virtual machine.
//!
//! Frames live on the heap. A built-in that calls back starts a nested run on the native stack.
//!
//! - `fast` runs the common cases of the common instructions, in chains of small handlers.
//! - `general` runs any instruction in any case, errors included.
//! - `calls` enters functions and built-ins, and leaves them after an error.
//! - `outside` reaches the host: output, files, an observer, and pausing for what it must give.
//! - `copying` notices a line that spends its time on copying.
//! - `odds` captures a function at each roll.
//! - `marking` runs checks and tasks, and keeps the program under test within its rules.

mod calls;
mod copying;
mod fast;
mod general;
mod marking;
mod odds;
mod outside;

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::Arc;

pub use calls::Inputs;
pub use fast::{Handler, Op, call_directly};
pub use marking::{Checks, FailedCheck, Submission, TaskResult};
pub use odds::{Paused, Snapshot};
pub use outside::{Answer, Observer, Request, Spot};

use super::instruction::{Address, Instruction, Register};
use super::program::{Note, Program};
use super::value::Range;
use super::{Platform, Value, running};
use crate::common::{Random, Result, Sources, Span, Speech, Stop, Watch};

/// Well above the 100,000 that programs are promised, yet an endless recursion fails at once.
pub const MOST_CALLS: usize = 250_000;

/// What a call must remember in order to return.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame {
    return_to: Address,
    /// The caller's first register.
    base: u32,
    /// The caller's register for the result.
    result: Register,
}

/// What a slot holds: all that a fast call needs to know about a top-level function.
#[derive(Clone, Copy)]
struct Target {
    function: u32,
    entry: Address,
    size: u32,
    parameters: u32,
    /// How many of them have no default.
    required: u32,
}

/// The start, the end, the step, and whether the end is included.
type RangeParts = (i64, i64, i64, bool);

pub struct Vm {
    program: Rc<Program>,
    /// `None` for a function that the REPL has heard of, but not yet seen defined.
    targets: Vec<Option<Target>>,
    /// The registers of every frame. The top-level variables are at the bottom.
    stack: Vec<Value>,
    frames: Vec<Frame>,
    /// The address after the instruction that is running.
    next: usize,
    base: usize,
    /// The first register that a built-in's own calls may use.
    top: usize,
    /// How many of a built-in's calls are in progress.
    nesting: usize,
    /// Emptied argument lists, kept to save allocating one for each call.
    spare_lists: Vec<Vec<Value>>,
    /// The addresses of the records whose method `text` is running for a print.
    being_printed: foldhash::HashSet<usize>,
    recent_range: Option<(RangeParts, Rc<Range>)>,
    exploring: Option<odds::Exploring>,
    /// Throws of single dice that stand in for chance.
    given_throws: Option<VecDeque<Value>>,
    captured: Option<outside::Captured>,
    pausing: outside::Pausing,
    copying: copying::Copying,
    /// Turns the fast paths off, so that tests can compare them with the general ones.
    pub is_plain: bool,
    /// How many top-level variables the run began with.
    globals: usize,
    liveness: odds::Liveness,
    observer: Option<Box<dyn Observer>>,
    /// One value of each type that a topic has asked for. To ask a box for its type is slow.
    states: Vec<(TypeId, Box<dyn Any>)>,
    watch: Arc<Watch>,
    platform: Box<dyn Platform>,
    pub sources: Sources,
    speech: Speech,
    pub random: Random,
    pub checks: Checks,
    pub tested: marking::Tested,
}

impl Vm {
    pub fn new(mut platform: Box<dyn Platform>) -> Self {
        Self {
            program: Rc::default(),
            targets: Vec::new(),
            stack: Vec::new(),
            frames: Vec::new(),
            next: 1,
            base: 0,
            top: 0,
            nesting: 0,
            spare_lists: Vec::new(),
            being_printed: Default::default(),
            recent_range: None,
            exploring: None,
            given_throws: None,
            captured: None,
            pausing: Default::default(),
            copying: Default::default(),
            is_plain: false,
            globals: 0,
            liveness: odds::Liveness::default(),
            observer: None,
            states: Vec::new(),
            watch: platform.watch(),
            random: Random::new(platform.entropy()),
            platform,
            speech: Speech::usual(),
            sources: Sources::default(),
            checks: Checks::default(),
            tested: marking::Tested::default(),
        }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// For the compiler, between runs.
    pub fn program_mut(&mut self) -> &mut Program {
        Rc::make_mut(&mut self.program)
    }

    /// Clone it to keep it while the VM is in use.
    #[inline]
    pub fn watch(&self) -> &Arc<Watch> {
        &self.watch
    }

    /// The world outside. A built-in with a lasting effect asks [`Self::outside`] instead.
    pub fn platform(&mut self) -> &mut dyn Platform {
        &mut *self.platform
    }

    /// A topic's own state, such as the canvas, made on first use.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        let known = self.states.iter().position(|(kind, _)| *kind == TypeId::of::<T>());
        let at = known.unwrap_or_else(|| {
            self.states.push((TypeId::of::<T>(), Box::new(T::default())));
            self.states.len() - 1
        });
        self.states[at].1.downcast_mut().expect("the state was found by its type")
    }

    /// The value of a top-level variable, if it has one.
    pub fn global(&self, global: u32) -> Option<&Value> {
        self.stack.get(global as usize).filter(|value| value.is_set())
    }

    /// The source of the instruction that is running: for a built-in, its call.
    pub fn span(&self) -> Span {
        self.note().span
    }

    /// Runs the top level of a script. Whatever happens, its variables keep their values.
    pub fn run_top_level(&mut self, function: u32) -> Result<()> {
        if self.is_paused() {
            self.watch.raise(Stop::Interrupted);
            let _it_was_left_for_this_one = self.resume_with(Answer::Done);
            self.watch.reset();
        }
        self.program_mut().link();
        let function = &self.program.functions[function as usize];
        self.targets.resize(self.program.slots.len(), None);
        self.stack.resize(function.size as usize + fast::WINDOW, Value::Unset);
        (self.next, self.base) = (function.entry() as usize, 0);
        self.globals = self.program.globals.len();
        self.pausing.may_ask =
            self.pausing.is_on && (self.is_observed() || self.program.may_wait());
        self.go_on()
    }

    /// Runs the top level until it ends or pauses.
    fn go_on(&mut self) -> Result<()> {
        self.use_language();
        let outcome = running::under(self.watch.clone(), || {
            catch_unwind(AssertUnwindSafe(|| {
                let ran = self.run_with_tasks();
                if self.is_paused() {
                    return ran;
                }
                let went_well = ran.is_ok();
                ran.and(self.observe(|observer, vm| observer.ended(vm, went_well)))
            }))
        });
        let outcome = match outcome {
            Ok(paused) if self.is_paused() => return paused,
            outcome => outcome.map(|ran| self.blame_copying(ran)),
        };
        self.top = self.globals;
        self.stack.truncate(self.top);
        self.stack.shrink_to(2 * self.top);
        outcome.unwrap_or_else(|panic| {
            // Even a fault of ours must leave a REPL able to go on.
            self.frames.clear();
            self.being_printed.clear();
            self.checks.open.clear();
            self.pausing.clear();
            (self.nesting, self.exploring, self.given_throws) = (0, None, None);
            resume_unwind(panic)
        })
    }

    /// Runs until a `Leave`. On an error the frames stay, for the caller to unwind or capture.
    fn run(&mut self) -> Result<()> {
        let program = self.program.clone();
        if self.may_pause() {
            return self.run_with_pauses(&program).inspect_err(|it| self.observe_failure(it));
        }
        loop {
            self.run_fast::<false>(&program, &mut 0);
            if let Instruction::Leave = program.code[self.next - 1] {
                return Ok(());
            }
            self.run_declined(&program).inspect_err(|it| self.observe_failure(it))?;
        }
    }

    /// Runs the instruction before `next`, at which the fast paths stopped.
    #[inline(always)]
    fn run_declined(&mut self, program: &Program) -> Result<()> {
        let address = self.next - 1;
        if self.counts_steps() {
            self.count_step(program);
        }
        self.run_one(program)?;
        self.count_copy(program, address);
        Ok(())
    }

    #[inline(always)]
    fn run_one(&mut self, program: &Program) -> Result<()> {
        if program.has_shared {
            super::value::cycles::free_if_due();
        }
        match program.code[self.next - 1] {
            Instruction::CallSite { to, first, count, site } if !self.is_plain => {
                self.watch.check()?;
                let site = &program.sites[site as usize];
                if let Some(outcome) = self.call_in_order(site, to, first, count) {
                    return outcome;
                }
            }
            instruction if instruction.moves_loan() => {}
            _ => self.watch.check()?,
        }
        self.step(program)
    }

    /// The instruction to come, the frame, and the first free register.
    fn place(&self) -> (usize, usize, usize) {
        (self.next, self.base, self.top)
    }

    /// Where the registers of the running function end.
    fn frame_end(&self) -> usize {
        self.base + self.program.function_at(self.next - 1).size as usize
    }

    fn note(&self) -> &Note {
        &self.program.notes[self.next.saturating_sub(1)]
    }

    #[inline]
    fn register(&self, register: Register) -> &Value {
        &self.stack[self.base + register as usize]
    }

    #[inline]
    fn set(&mut self, register: Register, value: Value) {
        self.stack[self.base + register as usize] = value;
    }

    #[inline]
    fn take(&mut self, register: Register) -> Value {
        std::mem::take(&mut self.stack[self.base + register as usize])
    }

    /// An operand's value: taken from a temporary, copied from a variable.
    #[inline]
    fn operand(&mut self, register: Register) -> Value {
        if register >= self.note().first_temporary {
            self.take(register)
        } else {
            self.register(register).clone()
        }
    }

    fn registers(&mut self, first: Register, count: u32) -> &mut [Value] {
        &mut self.stack[self.base + first as usize..][..count as usize]
    }

    fn take_all(&mut self, first: Register, count: u32) -> Vec<Value> {
        self.registers(first, count).iter_mut().map(std::mem::take).collect()
    }
}
