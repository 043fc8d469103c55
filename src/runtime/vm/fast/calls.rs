//! Calls and returns within a chain of handlers.
//!
//! The callee's chain is called natively, on the rest of the caller's lap. If it comes to its
//! `Return`, the caller's chain goes on, and no frame was ever pushed. If it ends anywhere else,
//! each caller pushes its frame on the way out.

use super::machine::{
    Action, CHAINS, Context, Exit, Flow, Machine, WINDOW, begin, decline, pass_to,
};
use super::storing::{move_over, shift, store, store_copy};
use super::{Frame, Op, Target};
use crate::runtime::Value;
use crate::runtime::builtin::binding::bind;
use crate::runtime::instruction::{Address, Instruction, Register};
use crate::runtime::program::{Callee, MOST_ARRANGED, Program, Site};

/// How much of a lap is left for a callee. A browser's stack is small, so there a call uses more.
#[inline(always)]
fn for_callee(left: usize) -> usize {
    if CHAINS { left } else { left.saturating_sub(8).max(1) }
}

/// The usual call: of a top-level function, with every argument in its place.
#[inline(always)]
pub fn call(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    #[inline(never)]
    fn at_top_level(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
        usual_call::<true>(ops, registers, context)
    }
    match context.globals {
        [] => at_top_level(ops, registers, context),
        _ => usual_call::<false>(ops, registers, context),
    }
}

#[inline(always)]
fn usual_call<const AT_TOP_LEVEL: bool>(
    ops: &[Op],
    registers: &mut [Value],
    context: &mut Context,
) -> Exit {
    let [op, rest @ ..] = ops else { return Exit::end_of_lap(ops) };
    if let Instruction::Call { first, count, slot, .. } = op.instruction
        && context.calls_left > 0
        && let Some(Some(target)) = context.vm.targets.get(slot as usize)
        && target.parameters == count
        && let Some((own, frame)) = registers.split_at_mut_checked(first as usize)
        && target.fits_in(frame)
        && let Some(lap @ [_, ..]) = context.lap_at(target.entry, for_callee(rest.len()))
    {
        context.calls_left -= 1;
        let exit = match AT_TOP_LEVEL {
            true => from_top_level(lap, frame, context, own),
            false => begin(lap, frame, context),
        };
        return come_back(ops, registers, context, exit);
    }
    any_call(ops, registers, context)
}

#[inline(never)]
pub fn any_call(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    let [op, _, ..] = ops else { return Exit::end_of_lap(ops) };
    if context.calls_left > 0
        && let Some((entry, first)) = prepare(op, registers, context)
    {
        context.calls_left -= 1;
        let (globals, frame) = registers.split_at_mut(first as usize);
        let lap = &context.code[entry as usize..][..for_callee(ops.len() - 1)];
        let exit = match context.globals {
            [] => from_top_level(lap, frame, context, globals),
            _ => begin(lap, frame, context),
        };
        return come_back(ops, registers, context, exit);
    }
    decline(ops, registers, context)
}

/// Inlined, its last call would not become a jump.
#[cfg_attr(not(target_arch = "wasm32"), inline(never))]
#[cfg_attr(target_arch = "wasm32", inline(always))]
fn come_back(ops: &[Op], registers: &mut [Value], context: &mut Context, exit: Exit) -> Exit {
    if exit != Exit::RETURNED {
        return push_frame(ops, registers, context, exit);
    }
    let [op, _, ..] = ops else { return Exit::end_of_lap(ops) };
    if let Instruction::Call { to, .. } | Instruction::CallSite { to, .. } = op.instruction
        && let Some(result) = registers.get_mut(to as usize)
    {
        if !result.owns_nothing() {
            return come_back_over(ops, registers, context, to);
        }
        move_over(result, &mut context.result);
    }
    pass_to(&ops[1..], registers, context)
}

/// Frees what the result will replace.
#[inline(never)]
fn come_back_over(
    ops: &[Op],
    registers: &mut [Value],
    context: &mut Context,
    to: Register,
) -> Exit {
    store(&mut registers[to as usize], Value::Unset);
    come_back(ops, registers, context, Exit::RETURNED)
}

/// The top level's registers are the callee's globals.
#[inline(never)]
fn from_top_level(
    lap: &[Op],
    frame: &mut [Value],
    outer: &mut Context,
    globals: &mut [Value],
) -> Exit {
    let mut context = Context { globals, vm: outer.vm, result: Default::default(), ..*outer };
    let exit = begin(lap, frame, &mut context);
    outer.calls_left = context.calls_left;
    move_over(&mut outer.result, &mut context.result);
    exit
}

/// The innermost frame comes first, so whoever began the chain must turn the new ones round.
#[inline(never)]
fn push_frame(ops: &[Op], registers: &mut [Value], context: &mut Context, exit: Exit) -> Exit {
    let (Instruction::Call { to, first, .. } | Instruction::CallSite { to, first, .. }) =
        ops[0].instruction
    else {
        return exit;
    };
    let base = context.stack_size - registers.len();
    if !exit.is_in_callee() {
        context.vm.base = base + first as usize;
    }
    context.vm.frames.push(Frame { return_to: ops[0].address + 1, base: base as u32, result: to });
    exit.in_callee()
}

/// Fills the first registers of the callee, and tells where its code and its frame start.
#[inline(never)]
fn prepare(op: &Op, registers: &mut [Value], context: &Context) -> Option<(Address, Register)> {
    match op.instruction {
        Instruction::Call { first, count, slot, .. } => {
            let target = context.vm.targets[slot as usize].as_ref()?;
            target.admits(&mut registers[first as usize..], count).then_some((target.entry, first))
        }
        Instruction::CallSite { first, count, site, .. } => {
            let site = &context.program.sites[site as usize];
            Some((prepare_site(site, op.address, registers, first, count, context)?, first))
        }
        _ => None,
    }
}

#[inline(always)]
fn prepare_site(
    site: &Site,
    address: Address,
    registers: &mut [Value],
    first: Register,
    count: u32,
    context: &Context,
) -> Option<Address> {
    let program = context.program;
    let slot = match site.callee {
        Callee::Slot(slot) => slot,
        Callee::Method(selector) => registers[first as usize].method(selector)?,
        _ => return enter_closure(program, site, registers, first, count, address),
    };
    let frame = &mut registers[first as usize..];
    let target = context.vm.targets[slot as usize].as_ref()?;
    if site.names.is_empty() {
        return target.admits(frame, count).then_some(target.entry);
    }
    arrange(program, site, target, frame, count)
}

/// Moves the named arguments to their places, and tells where the function starts.
#[inline(never)]
fn arrange(
    program: &Program,
    site: &Site,
    target: &Target,
    frame: &mut [Value],
    count: u32,
) -> Option<Address> {
    target.fits_in(frame).then_some(())?;
    let places = places_of_names(program, site, target.function, count)?;
    let unnamed = count as usize - site.names.len();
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
    fn admits(&self, frame: &mut [Value], count: u32) -> bool {
        self.fits_in(frame)
            && (self.parameters == count
                || (self.required..self.parameters).contains(&count) && {
                    self.leave_out(frame, count);
                    true
                })
    }

    #[inline(always)]
    fn fits_in(&self, frame: &[Value]) -> bool {
        self.size as usize + WINDOW <= frame.len()
    }

    #[inline(never)]
    fn leave_out(&self, frame: &mut [Value], count: u32) {
        let left_out = &mut frame[count as usize..self.parameters as usize];
        left_out.iter_mut().for_each(|it| store(it, Value::Unset));
    }
}

/// Gives a `=>` function its copies after the arguments, and tells where it starts.
#[inline(never)]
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
        .for_each(|(slot, copy)| store_copy(slot, copy));
    if let Some(itself) = function.itself {
        store(&mut frame[itself as usize], holder.clone());
    }
    if callee >= program.notes[address as usize].first_temporary {
        store(holder, Value::Unset);
    }
    Some(function.entry())
}

impl Machine<'_, '_> {
    /// Leaves the result in the context, and lets go of the frame but for the registers in `keep`.
    #[inline(always)]
    pub fn give_back(&mut self, value: Register, count: u32, keep: u32) -> Action {
        let is_freed = |register: u32, slot: &Value| {
            !slot.owns_nothing() && keep.checked_shr(register).unwrap_or(0) & 1 == 0
        };
        let frame = self.registers.get(..count as usize)?;
        if self.first_try && (0..).zip(frame).any(|(register, slot)| is_freed(register, slot)) {
            return None;
        }
        let value = self.at(value);
        move_over(&mut self.context.result, self.registers.get_mut(value)?);
        if !self.first_try {
            let frame = (0..).zip(&mut self.registers[..count as usize]);
            frame.filter(|it| is_freed(it.0, it.1)).for_each(|it| store(it.1, Value::Unset));
        }
        Some(Flow::Return)
    }
}
