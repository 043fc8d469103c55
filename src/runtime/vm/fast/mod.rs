//! The fast paths: whatever cannot fail and needs no more than the registers.
//!
//! Each instruction is paired with a small function, its handler, which ends by calling the next
//! one's. The optimiser turns those calls into jumps, so every handler keeps its few values in
//! processor registers; one big `match` spills them, and takes half as long again.
//! Nothing depends on that optimisation, as a chain of handlers has a bounded length.

mod arithmetic;
mod calls;
mod comparing;
mod direct;
mod handlers;
mod loans;
#[cfg(target_arch = "wasm32")]
mod looping;
mod loops;
mod machine;
mod making;
mod pairs;
mod parts;
mod records;
mod storing;

use std::mem;

pub use direct::call_directly;
pub use machine::Handler;

use super::{Frame, MOST_CALLS, Target, Vm};
use crate::runtime::instruction::{Address, Instruction};
use crate::runtime::program::{BACK_TO_BUILTIN, Callee, Program};
use crate::runtime::value::cycles;
use crate::runtime::{Trait, Value};
pub(super) use machine::WINDOW;
use machine::{CHAINS, Context, Exit};
pub(super) use storing::{shift, store, store_copy};

/// The most handlers in one chain. Between chains the VM looks whether it must stop.
/// Where the calls stay calls, a short chain spares the stack.
const LAP: usize = if cfg!(debug_assertions) { 14 } else { 512 };

/// A call that returns uses up none of a lap, so calls have a bound of their own.
const CALLS_IN_A_LAP: u32 = 1024;

/// So many calls count as one lap towards the host's turn.
const CALLS_AS_A_LAP: u32 = LAP.div_ceil(16) as u32;

/// An instruction, ready to run.
#[derive(Clone, Copy)]
pub struct Op {
    handler: Handler,
    instruction: Instruction,
    address: Address,
    /// Of its first try in the table of handlers; 0 if it has none.
    #[cfg(target_arch = "wasm32")]
    row: u8,
}

impl Program {
    /// Gives handlers to the instructions that were added since the last run.
    pub(super) fn link(&mut self) {
        self.ops.truncate(self.ops.len().saturating_sub(LAP));
        self.ops.reserve(self.code.len() + LAP - self.ops.len());
        // A lap may start at any instruction, so the code is followed by a lap that never runs.
        for address in self.ops.len()..self.code.len() + LAP {
            let at = |address: usize| self.code.get(address).copied().unwrap_or(Instruction::Leave);
            let (instruction, following) = (at(address), at(address + 1));
            let note = |address: usize| &self.notes[address.min(self.notes.len() - 1)];
            let first_temporary =
                note(address).first_temporary.max(note(address + 1).first_temporary);
            let function = self.functions.get(note(address).function as usize);
            let in_window = function.is_some_and(|function| function.size as usize <= WINDOW);
            let setting = handlers::Setting {
                following,
                first_temporary,
                in_window,
                has_shared: self.has_shared,
            };
            let of_call = self.handler_of_call(instruction);
            let of_pair = || pairs::choose(instruction, following, first_temporary);
            self.ops.push(Op {
                handler: of_call
                    .or_else(|| (CHAINS && in_window).then(of_pair)?)
                    .unwrap_or_else(|| handlers::choose(instruction, setting)),
                instruction,
                address: address as Address,
                #[cfg(target_arch = "wasm32")]
                row: handlers::row_of(instruction, setting)
                    .filter(|_| in_window && of_call.is_none())
                    .unwrap_or(0),
            });
        }
    }

    fn handler_of_call(&self, instruction: Instruction) -> Option<Handler> {
        let builtin_at = |site: u32| match self.sites[site as usize].callee {
            Callee::Builtin(builtin) => Some(builtin),
            _ => None,
        };
        match instruction {
            Instruction::Call { .. } => Some(calls::call),
            Instruction::CallSite { site, .. } if builtin_at(site).is_none() => {
                Some(calls::any_call)
            }
            Instruction::Direct { site, .. } => {
                builtin_at(site).filter(|it| !it.has(Trait::Measures))?.direct
            }
            _ => None,
        }
    }
}

/// Handlers need the stack and the VM side by side. It goes back even after a fault of ours.
struct StackOnLoan<'v> {
    vm: &'v mut Vm,
    stack: Vec<Value>,
}

impl Drop for StackOnLoan<'_> {
    fn drop(&mut self) {
        mem::swap(&mut self.vm.stack, &mut self.stack);
    }
}

impl Vm {
    /// Runs until an instruction needs [`Self::step`] or the run must stop, and leaves `next` just after it.
    ///
    /// When `METERED`, it also stops before an instruction once `laps_left` is down to zero.
    #[inline]
    pub(super) fn run_fast<const METERED: bool>(&mut self, program: &Program, laps_left: &mut u32) {
        if self.is_plain || self.counts_steps() {
            self.next += 1;
            *laps_left = laps_left.saturating_sub(1);
            return;
        }
        let (code, mut next) = (&program.ops[..], self.next);
        let may_change_globals = self.exploring.is_none();
        let rolls_freely = may_change_globals && self.given_throws.is_none();
        let StackOnLoan { vm, stack } =
            &mut StackOnLoan { stack: mem::take(&mut self.stack), vm: self };
        let stack_size = stack.len();
        loop {
            let (globals, registers) = stack.split_at_mut(vm.base);
            let (lap, depth) = (&code[next..next + LAP], vm.frames.len());
            let calls = if depth + LAP < MOST_CALLS { CALLS_IN_A_LAP } else { 0 };
            let mut context = Context {
                code,
                program,
                globals,
                vm,
                stack_size,
                calls_left: calls,
                result: Default::default(),
                may_change_globals,
                rolls_freely,
            };
            let exit = machine::begin(lap, registers, &mut context);
            if METERED {
                *laps_left =
                    laps_left.saturating_sub(1 + (calls - context.calls_left) / CALLS_AS_A_LAP);
            }
            if exit == Exit::RETURNED
                && let Some(frame) = context.vm.frames.pop()
            {
                let mut result = mem::ManuallyDrop::new(Value::Unset);
                storing::move_over(&mut result, &mut context.result);
                shift(&mut stack[frame.base as usize + frame.result as usize], &mut result);
                (next, vm.base) = (frame.return_to as usize, frame.base as usize);
                if frame.return_to == BACK_TO_BUILTIN {
                    next += 1;
                    break;
                }
                continue;
            }
            if exit.is_in_callee() {
                vm.frames[depth..].reverse();
            }
            next = exit.address() + 1;
            match code[exit.address()].instruction {
                // Stopping between these and their call would lose what was lent.
                Instruction::Lend { .. } | Instruction::GiveBack { .. } if !exit.declined() => {
                    next -= 1
                }
                _ if vm.watch.is_raised() || (METERED && *laps_left == 0) => break,
                _ if exit.declined() => break,
                _ => {
                    if program.has_shared {
                        cycles::free_if_due();
                    }
                    next -= 1
                }
            }
        }
        vm.next = next;
    }

    /// Whether a built-in is being called [directly](direct), and so cannot call back.
    #[inline]
    pub(super) fn is_in_handler(&self) -> bool {
        self.stack.is_empty()
    }
}
