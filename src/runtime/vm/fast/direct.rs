//! Calling a built-in on its arguments where they are, without leaving the chain of handlers.
//!
//! [`builtins!`](crate::runtime::builtins) makes a handler of each built-in's typed function. If
//! that fails in any way, the real call follows, and raises the error at its place.

use std::mem;

use super::Op;
use super::machine::{Context, Exit, Flow, decline, proceed};
use super::storing::{shift, store};
use crate::runtime::builtin::InPlace;
use crate::runtime::instruction::Instruction;
use crate::runtime::program::Callee;
use crate::runtime::{Trait, Value, Vm};

/// The body of a built-in's handler. `CHANGES` says that its first argument is changing.
#[inline(always)]
pub fn call_directly<const CHANGES: bool>(
    ops: &[Op],
    registers: &mut [Value],
    context: &mut Context,
    function: impl FnOnce(&mut Vm, InPlace) -> Option<Value>,
) -> Exit {
    let [op, _, ..] = ops else { return Exit::end_of_lap(ops) };
    let flow = match (attempt::<CHANGES>(op, registers, context, function), op.instruction) {
        (Some(()), Instruction::Direct { skip, .. }) => Flow::Skip(skip.into()),
        _ => Flow::Next,
    };
    proceed(Some(flow), ops, registers, context, decline)
}

// Its stack frame must be gone before the next handler is called.
#[cfg_attr(not(target_arch = "wasm32"), inline(never))]
fn attempt<const CHANGES: bool>(
    op: &Op,
    registers: &mut [Value],
    context: &mut Context,
    function: impl FnOnce(&mut Vm, InPlace) -> Option<Value>,
) -> Option<()> {
    let Instruction::Direct { to, arguments, count, mut spent, .. } = op.instruction else {
        return None;
    };
    if !context.rolls_freely && !is_harmless(op, registers, context) {
        return None;
    }
    context.vm.next = op.address as usize + 1;
    let first = usize::from(arguments[0]);
    if CHANGES && registers.get(first)?.is_costly_to_change() {
        return None;
    }
    let mut changing = mem::ManuallyDrop::new(Value::Unset);
    if CHANGES {
        mem::swap(&mut *changing, registers.get_mut(first)?);
    }
    let given = InPlace::new(registers, arguments, count, CHANGES.then_some(&mut changing));
    let result = function(context.vm, given);
    if CHANGES {
        mem::swap(&mut *changing, &mut registers[first]);
    }
    let mut result = mem::ManuallyDrop::new(result?);
    for register in arguments {
        if spent == 0 {
            break;
        }
        if spent & 1 == 1 {
            store(registers.get_mut(usize::from(register))?, Value::Unset);
        }
        spent >>= 1;
    }
    shift(registers.get_mut(to as usize)?, &mut result);
    Some(())
}

/// Whether a call neither rolls, nor changes anything, nor could see the order of a set.
#[inline(never)]
fn is_harmless(op: &Op, registers: &[Value], context: &Context) -> bool {
    let Instruction::Direct { arguments, site, .. } = op.instruction else { return false };
    let Callee::Builtin(builtin) = context.program.sites[site as usize].callee else {
        return false;
    };
    let is_plain = |&register: &u16| registers[usize::from(register)].owns_nothing();
    builtin.only_calculates()
        && (builtin.has(Trait::BlindToOrder) || arguments.iter().all(is_plain))
}
