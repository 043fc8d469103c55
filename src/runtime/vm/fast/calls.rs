//! Calls and returns within a chain of handlers.
//!
//! The callee's chain is called natively, on the rest of the caller's lap. If it comes to its
//! `Return`, the caller's chain goes on, and no frame was ever pushed. If it ends anywhere else,
//! each caller pushes its frame on the way out.

use std::mem;

use super::machine::{Context, Exit, WINDOW, decline, shift, store};
use super::{Frame, Op, Target};
use crate::runtime::Value;
use crate::runtime::builtin::binding::bind;
use crate::runtime::instruction::{Address, Instruction, Register};
use crate::runtime::program::{Callee, MOST_ARRANGED, Program, Site};

pub fn call(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    let [op, _, ..] = ops else { return Exit::end_of_lap(ops) };
    if let Instruction::Call { to, first, count, slot } = op.instruction
        && context.calls_left > 0
        && let Some(Some(target)) = context.vm.targets.get(slot as usize)
        && target.admits(registers, first, count)
    {
        return run_callee(ops, registers, target.entry, first, to, context);
    }
    decline(ops, registers, context)
}

pub fn call_site(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    let [op, _, ..] = ops else { return Exit::end_of_lap(ops) };
    if let Instruction::CallSite { to, first, .. } = op.instruction
        && context.calls_left > 0
        && let Some(entry) = prepare(op, registers, context)
    {
        return run_callee(ops, registers, entry, first, to, context);
    }
    decline(ops, registers, context)
}

#[inline(always)]
fn run_callee(
    ops: &[Op],
    registers: &mut [Value],
    entry: Address,
    first: Register,
    to: Register,
    context: &mut Context,
) -> Exit {
    context.calls_left -= 1;
    let (rest, (below, frame)) = (&ops[1..], registers.split_at_mut(first as usize));
    let lap = &context.code[entry as usize..][..rest.len()];
    let exit = match context.globals {
        [] => from_top_level(lap, frame, context, below),
        _ => (lap[0].handler)(lap, frame, context),
    };
    if !exit.is_in_callee()
        && let Instruction::Return { value, count, keep } = context.code[exit.address()].instruction
    {
        leave_frame(registers, first as usize, value, count, keep, to as usize);
        return (rest[0].handler)(rest, registers, context);
    }
    push_frame(&ops[0], registers.len(), first, to, context, exit)
}

/// The top level's registers are the callee's globals.
#[inline(never)]
fn from_top_level(
    lap: &[Op],
    frame: &mut [Value],
    outer: &mut Context,
    globals: &mut [Value],
) -> Exit {
    let mut context = Context { globals, vm: outer.vm, ..*outer };
    let exit = (lap[0].handler)(lap, frame, &mut context);
    outer.calls_left = context.calls_left;
    exit
}

/// The innermost frame comes first, so whoever began the chain must turn the new ones round.
#[inline(never)]
fn push_frame(
    call: &Op,
    registers: usize,
    first: Register,
    result: Register,
    context: &mut Context,
    exit: Exit,
) -> Exit {
    let base = context.stack_size - registers;
    if !exit.is_in_callee() {
        context.vm.base = base + first as usize;
    }
    context.vm.frames.push(Frame { return_to: call.address + 1, base: base as u32, result });
    exit.in_callee()
}

/// Fills the first registers of a site's callee, and tells where it starts.
#[inline(never)]
fn prepare(op: &Op, registers: &mut [Value], context: &Context) -> Option<Address> {
    let Instruction::CallSite { first, count, site, .. } = op.instruction else { return None };
    let (program, site) = (context.program, &context.program.sites[site as usize]);
    let slot = match site.callee {
        Callee::Slot(slot) => slot,
        Callee::Method(selector) => registers[first as usize].method(selector)?,
        _ => return enter_closure(program, site, registers, first, count, op.address),
    };
    let target = context.vm.targets[slot as usize].as_ref()?;
    if site.names.is_empty() {
        return target.admits(registers, first, count).then_some(target.entry);
    }
    target.has_room(registers, first).then_some(())?;
    let places = places_of_names(program, site, target.function, count)?;
    let (frame, unnamed) = (&mut registers[first as usize..], count as usize - site.names.len());
    let mut named: [Value; MOST_ARRANGED] = Default::default();
    for (to, from) in named.iter_mut().zip(&mut frame[unnamed..count as usize]) {
        shift(to, from);
    }
    target.leave_out(frame, count);
    for (from, place) in named[..site.names.len()].iter_mut().zip(places) {
        shift(&mut frame[usize::from(place)], from);
    }
    Some(target.entry)
}

/// The parameter that each named argument is for.
fn places_of_names(
    program: &Program,
    site: &Site,
    function: u32,
    count: u32,
) -> Option<[u8; MOST_ARRANGED]> {
    if let Some((_, places)) = site.arranged.get().filter(|it| it.0 == function) {
        return Some(places);
    }
    let (signature, mut all) = (&*program.functions[function as usize].signature, Vec::new());
    bind(signature, count as usize, &site.names, 0, |_, place| all.push(place)).ok()?;
    let mut places = [0; MOST_ARRANGED];
    for (at, &place) in all[all.len() - site.names.len()..].iter().enumerate() {
        *places.get_mut(at)? = place.try_into().ok()?;
    }
    site.arranged.set(Some((function, places)));
    Some(places)
}

impl Target {
    /// Whether it can be called as things stand. The parameters that are left out are then unset.
    #[inline(always)]
    fn admits(&self, registers: &mut [Value], first: Register, count: u32) -> bool {
        self.has_room(registers, first)
            && (self.parameters == count
                || (self.required..self.parameters).contains(&count) && {
                    self.leave_out(&mut registers[first as usize..], count);
                    true
                })
    }

    #[inline(always)]
    fn has_room(&self, registers: &[Value], first: Register) -> bool {
        first as usize + self.size as usize + WINDOW <= registers.len()
    }

    #[inline(never)]
    fn leave_out(&self, frame: &mut [Value], count: u32) {
        let left_out = &mut frame[count as usize..self.parameters as usize];
        left_out.iter_mut().for_each(|it| store(it, Value::Unset));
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
    address: Address,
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
    if callee >= program.notes[address as usize].first_temporary {
        store(holder, Value::Unset);
    }
    Some(function.entry())
}

/// Moves the returned value to `result`, and lets go of the frame's registers but for those in `keep`.
#[inline(always)]
pub fn leave_frame(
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
