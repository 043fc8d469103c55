//! Calling functions, from bytecode and from built-ins.

mod builtins;
mod inputs;
mod methods;
mod unwinding;

use std::mem;
use std::rc::Rc;

pub use inputs::Inputs;

use super::fast::{WINDOW, store_copy};
use super::{Frame, MOST_CALLS, Vm};
use crate::common::wording::with_thousands;
use crate::common::{Message, Problem, Result, deeper};
use crate::runtime::Value;
use crate::runtime::builtin::binding::bind;
use crate::runtime::instruction::Register;
use crate::runtime::program::{BACK_TO_BUILTIN, Callee, Function, Program};
use crate::runtime::value::Closure;

/// A call made by a built-in uses the native stack, which grows on demand except in a browser.
const MOST_NESTING: usize = if cfg!(target_arch = "wasm32") { 400 } else { MOST_CALLS };

impl Vm {
    /// Calls any function, for a built-in. An error that is not a mistake must be passed on.
    #[inline]
    pub fn call(&mut self, function: &Value, arguments: &[Value]) -> Result<Value> {
        if self.is_in_handler() {
            // Nobody sees this: the real call comes next.
            Err(Problem::new(Message::verbatim("")))
        } else if self.may_pause() {
            self.call_with_pauses(function, arguments)
        } else {
            self.call_now(function, arguments)
        }
    }

    pub(super) fn call_now(&mut self, function: &Value, arguments: &[Value]) -> Result<Value> {
        self.watch.check()?;
        let closure = match function {
            Value::Function(closure) => closure,
            Value::Builtin(builtin) => {
                return deeper(|| self.run_builtin(builtin, &mut arguments.to_vec(), &[], false));
            }
            _ => {
                return Err(wrong_kind!(
                    "This must be a function, but this is {found}.",
                    found = function
                ));
            }
        };
        let (outer, depth) = (self.place(), self.frames.len());
        self.enter_from_builtin(closure, arguments)?;
        self.run_callback(outer, depth)
    }

    /// Runs the frames above `depth` to their end. On a pause they stay, to be parked.
    #[inline]
    pub(super) fn run_callback(
        &mut self,
        outer: (usize, usize, usize),
        depth: usize,
    ) -> Result<Value> {
        self.nesting += 1;
        // Asking how much stack is left costs more than a small function, so it is done at times.
        let outcome =
            if self.nesting.is_multiple_of(2) { deeper(|| self.run()) } else { self.run() };
        self.nesting -= 1;
        if outcome.is_err() && self.is_paused() {
            return outcome.map(|()| Value::Nothing);
        }
        let outcome = outcome.map_err(|problem| self.unwind_to_builtin(problem, depth, outer.0));
        (self.next, self.base, self.top) = outer;
        outcome.map(|()| mem::take(&mut self.stack[outer.2]))
    }

    /// Starts a call whose result will land in the register at `top`.
    #[inline]
    pub(super) fn enter_from_builtin(
        &mut self,
        closure: &Rc<Closure>,
        arguments: &[Value],
    ) -> Result<()> {
        let program = self.program.clone();
        let (function, base) = (&program.functions[closure.function as usize], self.top + 1);
        if self.nesting == MOST_NESTING {
            return Err(too_deep(function, MOST_NESTING));
        }
        #[cfg(target_arch = "wasm32")]
        if !self.watch().has_stack_for(self.nesting) {
            return Err(too_deep(function, self.nesting)
                .hint(msg!("If it has one, this browser has too little room for so many calls.")));
        }
        self.make_room(base + arguments.len())?;
        self.copy_to_stack(base, arguments);
        let frame = Frame { return_to: BACK_TO_BUILTIN, base: self.top as u32, result: 0 };
        self.enter(function, Some(closure), base, arguments.len(), &[], frame)
    }

    pub(super) fn call_from_code(
        &mut self,
        program: &Program,
        callee: Callee,
        names: &[Rc<str>],
        to: Register,
        first: Register,
        count: u32,
    ) -> Result<()> {
        let (function, closure) = match callee {
            Callee::Builtin(builtin) => return self.call_builtin(builtin, names, to, first, count),
            Callee::Slot(slot) => (self.function_in(slot)?, None),
            Callee::Method(selector) => {
                (self.function_in(self.method_of(self.register(first), selector)?)?, None)
            }
            Callee::Value(register) => match self.register(register) {
                &Value::Builtin(builtin) => {
                    return self.call_builtin(builtin, names, to, first, count);
                }
                Value::Function(closure) => (closure.function, Some(closure.clone())),
                other => return Err(self.not_a_function(other)),
            },
        };
        if let Callee::Value(register) = callee {
            self.operand(register);
        }
        let frame = Frame { return_to: self.next as u32, base: self.base as u32, result: to };
        self.enter(
            &program.functions[function as usize],
            closure.as_ref(),
            self.base + first as usize,
            count as usize,
            names,
            frame,
        )
    }

    pub(super) fn function_in(&self, slot: u32) -> Result<u32> {
        let missing = || {
            problem!(
                "There is no function called `{slot}` yet.",
                slot = self.program.slots[slot as usize]
            )
        };
        self.targets[slot as usize].map(|target| target.function).ok_or_else(missing)
    }

    /// Pushes a frame whose `count` arguments are already in place from `base`.
    #[inline(always)]
    fn enter(
        &mut self,
        function: &Function,
        closure: Option<&Rc<Closure>>,
        base: usize,
        count: usize,
        names: &[Rc<str>],
        frame: Frame,
    ) -> Result<()> {
        if self.frames.len() >= MOST_CALLS {
            return Err(too_deep(function, MOST_CALLS));
        }
        self.make_room(base + function.size as usize)?;
        let parameters = function.signature.parameters.len();
        if count != parameters || !names.is_empty() {
            self.arrange(function, base, count, names)?;
        }
        if let Some(closure) = closure {
            self.copy_to_stack(base + parameters, &closure.captured);
            if let Some(itself) = function.itself {
                self.stack[base + itself as usize] = Value::Function(closure.clone());
            }
        }
        self.frames.push(frame);
        (self.next, self.base) = (function.entry() as usize, base);
        Ok(())
    }

    /// Moves the arguments at `base` to the places of their parameters.
    fn arrange(
        &mut self,
        function: &Function,
        base: usize,
        count: usize,
        names: &[Rc<str>],
    ) -> Result<()> {
        let mut given = self.spare_list();
        given.extend(self.stack[base..][..count].iter_mut().map(mem::take));
        let slots = &mut self.stack[base..][..function.signature.parameters.len()];
        slots.fill(Value::Unset);
        bind(&*function.signature, count, names, 0, |argument, slot| {
            slots[slot] = mem::take(&mut given[argument])
        })?;
        self.recycle(given);
        Ok(())
    }

    #[inline(always)]
    fn copy_to_stack(&mut self, start: usize, values: &[Value]) {
        for (at, value) in (start..).zip(values) {
            store_copy(&mut self.stack[at], value);
        }
    }

    #[inline(always)]
    pub(super) fn make_room(&mut self, registers: usize) -> Result<()> {
        if registers + WINDOW <= self.stack.len() { Ok(()) } else { self.grow(registers + WINDOW) }
    }

    #[cold]
    fn grow(&mut self, registers: usize) -> Result<()> {
        let more = (registers - self.stack.len()) as u64;
        self.watch.reserve(noun!("this chain of calls"), more, size_of::<Value>())?;
        if u32::try_from(registers).is_err() {
            return Err(crate::common::Stop::OutOfMemory.problem());
        }
        self.stack.resize(registers + registers / 2, Value::Unset);
        Ok(())
    }

    /// A spare list is empty, or holds only unset values.
    pub(super) fn spare_list(&mut self) -> Vec<Value> {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.clear();
        list
    }

    pub(super) fn recycle(&mut self, mut list: Vec<Value>) {
        list.clear();
        self.spare_lists.push(list);
    }
}

fn too_deep(function: &Function, most: usize) -> Problem {
    problem!("The calls of {title} go on without end: {most} of them are waiting for the next.", title = function.signature.title(), most = with_thousands(most))
        .hint(msg!("A function that calls itself needs a case in which it stops, and each call must get closer to it."))
        .hint(msg!("If it does stop, but only after more calls than this, use a loop instead."))
}
