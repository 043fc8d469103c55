//! What a handler works with, and how it passes on to the next.

use std::mem::{self, ManuallyDrop};

use super::Op;
use super::storing::{is_shared, release, release_shared, store};
use crate::runtime::instruction::{Address, Operand, Register};
use crate::runtime::program::Program;
use crate::runtime::{Value, Vm};

/// Runs the first of some instructions, and then as many more as there are. It is given the frame's registers.
pub type Handler = fn(&[Op], &mut [Value], &mut Context) -> Exit;

/// Whether handlers call one another. If not, each returns to the loop that called it.
pub const CHAINS: bool = !cfg!(target_arch = "wasm32");

/// A first try sees this many registers, and names them by a byte, so it needs no bounds checks.
pub const WINDOW: usize = 1 << u8::BITS;

pub struct Context<'a> {
    pub code: &'a [Op],
    pub program: &'a Program,
    /// Everything below the frame. At the top level that is nothing, as the globals are its registers.
    pub globals: &'a mut [Value],
    /// Without its stack, and without the frames of the calls that this chain has made.
    pub vm: &'a mut Vm,
    pub stack_size: usize,
    pub calls_left: u32,
    /// Of a function that has just returned.
    pub result: ManuallyDrop<Value>,
    pub may_change_globals: bool,
    /// False where throws are given, or explored.
    pub rolls_freely: bool,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn lap_at(&self, address: Address, length: usize) -> Option<&'a [Op]> {
        self.code.get(address as usize..address as usize + length)
    }
}

/// The instruction at which a chain of handlers ended; it has not been run.
/// This is one number, as a call that returns a pair does not become a jump.
#[derive(Clone, Copy, PartialEq)]
pub struct Exit(u64);

impl Exit {
    /// The function in which the chain began has returned.
    pub const RETURNED: Self = Self(u64::MAX);

    #[inline(always)]
    fn new(address: Address, declined: bool) -> Self {
        Self(u64::from(address) << 2 | u64::from(declined))
    }

    #[inline(always)]
    pub fn before(address: Address) -> Self {
        Self::new(address, false)
    }

    #[inline(always)]
    pub fn end_of_lap(ops: &[Op]) -> Self {
        Self::before(ops.first().map_or(0, |op| op.address))
    }

    /// Its address, if that lies in the running function and a handler may run it.
    #[cfg(target_arch = "wasm32")]
    #[inline(always)]
    pub fn goes_on_at(self) -> Option<Address> {
        (!self.declined() && !self.is_in_callee()).then_some(self.address() as Address)
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        (self.0 >> 2) as usize
    }

    /// False if only the lap is over.
    #[inline(always)]
    pub fn declined(self) -> bool {
        self.0 & 1 == 1
    }

    /// Whether it lies in a function that the chain has called.
    #[inline(always)]
    pub fn is_in_callee(self) -> bool {
        self.0 & 2 == 2
    }

    #[inline(always)]
    pub fn in_callee(self) -> Self {
        Self(self.0 | 2)
    }
}

pub enum Flow {
    Next,
    /// Goes on past so many instructions.
    Skip(u32),
    Jump(Address),
    Return,
}

/// An action gives `None`, before it has changed anything, for a case that it does not handle.
pub type Action = Option<Flow>;

pub struct Machine<'a, 'c> {
    pub registers: &'a mut [Value],
    pub context: &'a mut Context<'c>,
    pub op: &'a Op,
    pub following: &'a Op,
    /// Each action is compiled twice. The first try neither allocates nor frees, so it calls
    /// nothing and needs no stack frame.
    pub first_try: bool,
}

/// Runs a lap, or what is left of one, in a function that is entered or resumed.
#[inline(always)]
pub fn begin(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    cfg_select! {
        target_arch = "wasm32" => { super::looping::run(ops, registers, context) }
        _ => { pass_to(ops, registers, context) }
    }
}

/// How a handler ends, given the instructions that are still to run.
#[inline(always)]
pub fn pass_to(rest: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
    if CHAINS { (rest[0].handler)(rest, registers, context) } else { Exit::end_of_lap(rest) }
}

/// Passes on from the first of at least two instructions. `otherwise` is for an action that declined.
#[inline(always)]
pub fn proceed(
    action: Action,
    ops: &[Op],
    registers: &mut [Value],
    context: &mut Context,
    otherwise: Handler,
) -> Exit {
    match action {
        Some(Flow::Next) => pass_to(&ops[1..], registers, context),
        Some(Flow::Skip(count)) => match ops.get(1 + count as usize..) {
            Some(rest @ [_, ..]) => pass_to(rest, registers, context),
            _ => Exit::before(ops[0].address + 1 + count),
        },
        Some(Flow::Jump(target)) => match context.lap_at(target, ops.len() - 1) {
            Some(rest @ [_, ..]) => pass_to(rest, registers, context),
            _ => Exit::before(target),
        },
        Some(Flow::Return) => Exit::RETURNED,
        None => otherwise(ops, registers, context),
    }
}

pub fn decline(ops: &[Op], _: &mut [Value], _: &mut Context) -> Exit {
    Exit::new(ops.first().map_or(0, |op| op.address), true)
}

/// Puts a copy of the value behind the reference `$from` in the register `$to`.
macro_rules! copy {
    ($machine:ident, $to:expr, $from:expr) => {
        match $from {
            &Value::Whole(whole) => $machine.put($to, Value::Whole(whole)),
            &Value::Decimal(decimal) => $machine.put($to, Value::Decimal(decimal)),
            &Value::Boolean(boolean) => $machine.put($to, Value::Boolean(boolean)),
            Value::List(list) if $machine.can_replace($to) => {
                $machine.replace($to, Value::List(list.clone()))
            }
            Value::Text(text) if $machine.can_replace($to) => {
                $machine.replace($to, Value::Text(text.clone()))
            }
            _ if $machine.first_try => None,
            Value::Record(record) => $machine.put($to, Value::Record(record.clone())),
            Value::Object(object) => $machine.put($to, Value::Object(object.clone())),
            other => $machine.put($to, other.clone()),
        }
    };
}

pub(super) use copy;

impl<'a, 'c> Machine<'a, 'c> {
    #[inline(always)]
    pub fn for_first_try(
        registers: &'a mut [Value],
        context: &'a mut Context<'c>,
        op: &'a Op,
        following: &'a Op,
    ) -> Option<Self> {
        Some(Self {
            registers: registers.get_mut(..WINDOW)?,
            context,
            op,
            following,
            first_try: true,
        })
    }

    #[inline(always)]
    pub fn at(&self, register: Register) -> usize {
        if self.first_try { register as u8 as usize } else { register as usize }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, register: Register) -> Option<&mut Value> {
        self.registers.get_mut(self.at(register))
    }

    #[inline(always)]
    pub fn get(&self, register: Register) -> Option<&Value> {
        self.registers.get(self.at(register))
    }

    #[inline(always)]
    pub fn whole(&self, register: Register) -> Option<i64> {
        if let Value::Whole(whole) = *self.get(register)? { Some(whole) } else { None }
    }

    #[inline(always)]
    pub fn global(&self, global: u32) -> Option<&Value> {
        self.context.globals.get(global as usize)
    }

    #[inline(always)]
    pub fn run_of<const N: usize>(&mut self, first: Register) -> Option<&mut [Value; N]> {
        self.registers.get_mut(first as usize..)?.first_chunk_mut()
    }

    /// Declines on the first try, for an action that allocates or frees.
    #[inline(always)]
    pub fn second_try(&self) -> Option<()> {
        (!self.first_try).then_some(())
    }

    #[inline(always)]
    pub fn can_put(&self, to: Register) -> bool {
        !self.first_try || self.get(to).is_some_and(Value::owns_nothing)
    }

    #[inline(always)]
    pub fn put(&mut self, to: Register, value: Value) -> Action {
        let (value, first_try) = (ManuallyDrop::new(value), self.first_try);
        let slot = self.get_mut(to)?;
        if !first_try {
            store(slot, ManuallyDrop::into_inner(value));
        } else if slot.owns_nothing() {
            mem::forget(mem::replace(slot, ManuallyDrop::into_inner(value)));
        } else {
            return None;
        }
        Some(Flow::Next)
    }

    #[inline(always)]
    pub fn can_replace(&self, to: Register) -> bool {
        self.can_put(to) || self.get(to).is_some_and(is_shared)
    }

    /// [`Self::put`], which even on the first try replaces a text or a list that has other holders.
    #[inline(always)]
    pub fn replace(&mut self, to: Register, value: Value) -> Action {
        let value = ManuallyDrop::new(value);
        if self.first_try {
            release_shared(self.get_mut(to)?);
        }
        self.put(to, ManuallyDrop::into_inner(value))
    }

    /// Moves a value, and leaves `left` in its place.
    #[inline(always)]
    pub fn shift(&mut self, to: Register, from: Register, left: Value) -> Action {
        let left = ManuallyDrop::new(left);
        let (to, from) = (self.at(to), self.at(from));
        if !self.registers.get(to)?.owns_nothing() {
            self.second_try()?;
            release(&mut self.registers[to]);
        }
        let value = ManuallyDrop::new(mem::replace(
            self.registers.get_mut(from)?,
            ManuallyDrop::into_inner(left),
        ));
        mem::forget(mem::replace(self.registers.get_mut(to)?, ManuallyDrop::into_inner(value)));
        Some(Flow::Next)
    }

    /// A number or a boolean may as well stay where it was.
    #[inline(always)]
    pub fn move_plain(&mut self, to: Register, from: Register) -> Action {
        match *self.get(from)? {
            Value::Whole(whole) => self.put(to, Value::Whole(whole)),
            Value::Decimal(decimal) => self.put(to, Value::Decimal(decimal)),
            _ => self.shift(to, from, Value::Unset),
        }
    }

    /// Lets go of an operand that has been used, if it is a temporary.
    #[inline(always)]
    pub fn spend(&mut self, operand: Operand) {
        if let Some(slot) =
            self.registers.get_mut(operand.register as usize).filter(|_| operand.temporary)
        {
            store(slot, Value::Unset);
        }
    }

    /// [`Self::spend`] for a register that may or may not be a temporary.
    #[inline(always)]
    pub fn spend_register(&mut self, register: Register) {
        if self.get(register).is_some_and(|value| !value.owns_nothing()) {
            let note = &self.context.program.notes[self.op.address as usize];
            self.spend(Operand { register, temporary: register >= note.first_temporary });
        }
    }

    /// [`Self::spend_register`] for a first try. It declines if that would free anything.
    #[inline(always)]
    pub fn spend_shared(&mut self, [a, b]: [Register; 2]) -> Option<()> {
        let first_temporary =
            self.context.program.notes.get(self.op.address as usize)?.first_temporary;
        if b >= first_temporary {
            (a < first_temporary && release_shared(self.get_mut(b)?)).then_some(())
        } else {
            (a < first_temporary || release_shared(self.get_mut(a)?)).then_some(())
        }
    }

    /// Goes on past the next `count` instructions.
    #[inline(always)]
    pub fn skip(&self, count: u32) -> Action {
        Some(Flow::Jump(self.op.address + 1 + count))
    }
}

#[inline(always)]
pub fn jump_if(condition: bool, target: Address) -> Action {
    Some(if condition { Flow::Jump(target) } else { Flow::Next })
}
