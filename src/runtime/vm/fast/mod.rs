//! The fast paths: whatever cannot fail and needs no more than the registers.
//!
//! Each instruction is paired with a small function, its handler, which ends by calling the next
//! one's. The optimiser turns those calls into jumps, so every handler keeps its few values in
//! processor registers; one big `match` spills them, and takes half as long again.
//! Nothing depends on that optimisation, as a chain of handlers has a bounded length.

mod arithmetic;
mod handlers;
mod loops;
mod machine;
mod pairs;
mod parts;
mod records;
mod shortcuts;

use std::mem;

pub use shortcuts::Shortcut;

use super::{Frame, MOST_CALLS, Target, Vm};
use crate::runtime::Value;
use crate::runtime::instruction::{Address, Instruction, Register};
use crate::runtime::program::{Callee, Program, Site};
use machine::{Context, Handler};
pub(super) use machine::{WINDOW, shift, store};

/// The most handlers in one chain. Between chains the VM looks whether it must stop.
/// Where the calls stay calls, a short chain spares the stack and the processor's guesses.
pub(super) const LAP: usize =
    if cfg!(any(debug_assertions, target_arch = "wasm32")) { 14 } else { 512 };

/// An instruction, ready to run.
#[derive(Clone, Copy)]
pub struct Op {
    handler: Handler,
    instruction: Instruction,
    address: Address,
}

impl Program {
    /// Gives handlers to the instructions that were added since the last run.
    pub(super) fn link(&mut self) {
        self.ops.truncate(self.ops.len().saturating_sub(LAP));
        // A lap may start at any instruction, so the code is followed by a lap that never runs.
        for address in self.ops.len()..self.code.len() + LAP {
            let at = |address: usize| self.code.get(address).copied().unwrap_or(Instruction::Leave);
            let (instruction, following) = (at(address), at(address + 1));
            let note = |address: usize| &self.notes[address.min(self.notes.len() - 1)];
            let first_temporary =
                note(address).first_temporary.max(note(address + 1).first_temporary);
            let function = self.functions.get(note(address).function as usize);
            let in_window = function.is_some_and(|function| function.size as usize <= WINDOW);
            let handler = pairs::choose(instruction, following, first_temporary)
                .filter(|_| in_window)
                .unwrap_or_else(|| {
                    handlers::choose(
                        instruction,
                        following,
                        first_temporary,
                        in_window,
                        self.has_shared,
                    )
                });
            self.ops.push(Op { handler, instruction, address: address as Address });
        }
    }
}

impl Vm {
    /// Runs until an instruction needs [`Self::step`] or the run must stop, and leaves `next` just after it.
    ///
    /// When `METERED`, it also stops before an instruction once `laps_left` is down to zero.
    #[inline]
    pub(super) fn run_fast<const METERED: bool>(&mut self, program: &Program, laps_left: &mut u32) {
        if self.is_plain {
            self.next += 1;
            *laps_left = laps_left.saturating_sub(1);
            return;
        }
        let Self { stack, frames, targets, watch, exploring, .. } = self;
        let (code, stack) = (&program.ops[..], &mut stack[..]);
        let (mut next, mut base) = (self.next, self.base);
        let may_change_globals = exploring.is_none();
        loop {
            let (globals, registers) = stack.split_at_mut(base);
            let lap = &code[next..next + LAP];
            let mut context =
                Context { code, program, globals, may_change_globals, recent_entry: usize::MAX };
            let exit = (lap[0].handler)(lap, registers, &mut context);
            let instruction = &code[exit.address()].instruction;
            next = exit.address() + 1;
            if METERED {
                *laps_left = laps_left.saturating_sub(1);
            }
            match *instruction {
                // Stopping between these and their call would lose what was lent.
                Instruction::Lend { .. } | Instruction::GiveBack { .. } if !exit.declined() => {
                    next -= 1
                }
                _ if watch.is_raised() || (METERED && *laps_left == 0) => break,
                Instruction::Call { to, first, count, slot } => {
                    let Some(target) = &targets[slot as usize] else { break };
                    if frames.len() >= MOST_CALLS || !target.admits(registers, first, count) {
                        break;
                    }
                    frames.push(Frame { return_to: next as u32, base: base as u32, result: to });
                    (next, base) = (target.entry as usize, base + first as usize);
                }
                Instruction::CallSite { to, first, count, site } => {
                    let site = &program.sites[site as usize];
                    let entry = match site.callee {
                        _ if frames.len() >= MOST_CALLS => None,
                        Callee::Method(selector) if site.names.is_empty() => {
                            let slot = registers[first as usize].method(selector);
                            let target = slot.and_then(|slot| targets[slot as usize]);
                            target
                                .filter(|it| it.admits(registers, first, count))
                                .map(|it| it.entry)
                        }
                        _ => enter_closure(program, site, registers, first, count, next),
                    };
                    let Some(entry) = entry else { break };
                    frames.push(Frame { return_to: next as u32, base: base as u32, result: to });
                    (next, base) = (entry as usize, base + first as usize);
                }
                Instruction::Return { value, count, keep } => {
                    let Some(frame) = frames.pop() else { break };
                    let result = frame.base as usize + frame.result as usize;
                    leave_frame(stack, base, value, count, keep, result);
                    (next, base) = (frame.return_to as usize, frame.base as usize);
                }
                _ if exit.declined() => break,
                _ => next -= 1,
            }
        }
        (self.next, self.base) = (next, base);
    }
}

impl Target {
    /// Whether it can be called as things stand. The parameters that are left out are then unset.
    #[inline(always)]
    fn admits(&self, registers: &mut [Value], first: Register, count: u32) -> bool {
        #[inline(never)]
        fn leave_out(target: &Target, frame: &mut [Value], count: u32) -> bool {
            let fits = (target.required..target.parameters).contains(&count);
            if fits {
                frame[count as usize..target.parameters as usize]
                    .iter_mut()
                    .for_each(|it| store(it, Value::Unset));
            }
            fits
        }
        first as usize + self.size as usize + WINDOW <= registers.len()
            && (self.parameters == count
                || leave_out(self, &mut registers[first as usize..], count))
    }
}

/// Gives a `=>` function its copies after the arguments, and tells where it starts.
#[inline(always)]
fn enter_closure(
    program: &Program,
    site: &Site,
    registers: &mut [Value],
    first: Register,
    count: u32,
    next: usize,
) -> Option<Address> {
    let Callee::Value(callee) = site.callee else { return None };
    let (own, frame) = registers.split_at_mut_checked(first as usize)?;
    let holder = own.get_mut(callee as usize)?;
    let Value::Function(closure) = &*holder else { return None };
    let function = &program.functions[closure.function as usize];
    let fits = site.names.is_empty() && function.signature.parameters.len() == count as usize;
    if !fits || function.size as usize + WINDOW > frame.len() {
        return None;
    }
    frame[count as usize..]
        .iter_mut()
        .zip(closure.captured.iter())
        .for_each(|(slot, copy)| store(slot, copy.clone()));
    if let Some(itself) = function.itself {
        store(&mut frame[itself as usize], holder.clone());
    }
    if callee >= program.notes[next - 1].first_temporary {
        store(holder, Value::Unset);
    }
    Some(function.entry())
}

/// Moves the returned value to `result`, and lets go of the frame's registers but for those in `keep`.
#[inline(always)]
pub(super) fn leave_frame(
    stack: &mut [Value],
    base: usize,
    value: Register,
    count: u32,
    keep: u32,
    result: usize,
) {
    let returned = &mut stack[base + value as usize];
    macro_rules! leave_with {
        ($value:expr) => {{
            let value = mem::ManuallyDrop::new($value);
            for (register, slot) in (0..).zip(&mut stack[base..][..count as usize]) {
                if !slot.owns_nothing() && keep.checked_shr(register).unwrap_or(0) & 1 == 0 {
                    store(slot, Value::Unset);
                }
            }
            store(&mut stack[result], mem::ManuallyDrop::into_inner(value));
        }};
    }
    match *returned {
        Value::Whole(whole) => leave_with!(Value::Whole(whole)),
        Value::Decimal(decimal) => leave_with!(Value::Decimal(decimal)),
        Value::Boolean(boolean) => leave_with!(Value::Boolean(boolean)),
        _ => leave_with!(mem::take(returned)),
    }
}
