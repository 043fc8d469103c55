//! A lap in WebAssembly, where a call through a pointer is dear and never becomes a jump.
//!
//! One loop holds every first try, and picks it by its row in the table. Any other handler is
//! called, and comes back here with the address to go on from.

use super::machine::{Context, Exit, Flow, Machine, decline, proceed};
use super::{Op, calls, handlers};
use crate::runtime::Value;
use crate::runtime::instruction::Instruction;

#[inline(never)]
pub fn run(lap: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    let mut ops = lap;
    loop {
        let [op, following, ..] = ops else { return Exit::end_of_lap(ops) };
        let Some(mut machine) = Machine::for_first_try(registers, context, op, following) else {
            return decline(ops, registers, context);
        };
        let next = match handlers::first_try(op.row, &mut machine) {
            Some(Flow::Next) => {
                ops = &ops[1..];
                continue;
            }
            Some(Flow::Jump(target)) => target,
            action => {
                let exit = match (action, op.instruction) {
                    (None, Instruction::Call { .. }) => calls::call(ops, registers, context),
                    (action, _) => proceed(action, ops, registers, context, op.handler),
                };
                let Some(next) = exit.goes_on_at() else { return exit };
                next
            }
        };
        let Some(rest) = context.lap_at(next, ops.len() - 1) else { return Exit::before(next) };
        ops = rest;
    }
}
