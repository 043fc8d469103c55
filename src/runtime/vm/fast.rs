//! The inner loop. It does only what cannot fail and needs no more than the registers.
//!
//! Values are read and written kind by kind here. Copying all 16 bytes of a value whose tag
//! and number were just stored apart would stall the processor.

use std::mem;
use std::rc::Rc;

use super::{Frame, MOST_CALLS, Vm};
use crate::common::notation::{Comparison, Operator};
use crate::runtime::instruction::{Instruction, Operand, Register, Test};
use crate::runtime::program::{PathStep, Program, Root};
use crate::runtime::value::access::position;
use crate::runtime::value::{List, Value, number};

/// Overwrites a register, without a call to drop its old value unless there is something to free.
#[inline(always)]
pub fn store(slot: &mut Value, make: impl FnOnce() -> Value) {
    if !slot.owns_nothing() {
        release(slot);
    }
    mem::forget(mem::replace(slot, make()));
}

#[inline(never)]
fn release(slot: &mut Value) {
    *slot = Value::Unset;
}

/// Stores a copy of `$from` in `$to`; `$shared` gives any value but a small number or a boolean.
macro_rules! transfer {
    ($to:expr, $from:expr, $shared:expr) => {
        match $from {
            Value::Whole(whole) => store($to, || Value::Whole(whole)),
            Value::Decimal(decimal) => store($to, || Value::Decimal(decimal)),
            Value::Boolean(boolean) => store($to, || Value::Boolean(boolean)),
            _ => {
                let value = $shared;
                store($to, || value)
            }
        }
    };
    ($to:expr, $from:expr) => {{
        let from: &Value = &$from;
        transfer!(
            $to,
            *from,
            match from {
                Value::List(list) => Value::List(list.clone()),
                _ => from.clone(),
            }
        )
    }};
}

impl Vm {
    /// Runs until an instruction needs [`Self::step`], and leaves `next` just after it.
    ///
    /// When `METERED`, it also stops where a jump lands once `jumps_left` is down to zero.
    pub(super) fn run_fast<const METERED: bool>(
        &mut self,
        program: &Program,
        jumps_left: &mut u32,
    ) {
        let Self { stack, frames, targets, watch, exploring, .. } = self;
        let (code, watch, stack) = (&program.code[..], &**watch, &mut stack[..]);
        let (mut next, mut base) = (self.next, self.base);
        'frame: loop {
            let (globals, registers) = stack.split_at_mut(base);

            macro_rules! r {
                ($register:expr) => {
                    registers[$register as usize]
                };
            }
            macro_rules! put {
                ($to:expr, $kind:ident($value:expr)) => {{
                    let value = $value;
                    store(&mut r!($to), || Value::$kind(value))
                }};
            }
            /// The value of an `Option`, or else leaves the instruction to the slow path.
            macro_rules! or_slow {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => break 'frame,
                    }
                };
            }
            macro_rules! jump_if {
                ($condition:expr, $target:expr) => {
                    if $condition {
                        if watch.is_raised() {
                            break 'frame;
                        }
                        next = $target as usize;
                        if METERED {
                            *jumps_left = jumps_left.saturating_sub(1);
                            if *jumps_left == 0 {
                                next += 1;
                                break 'frame;
                            }
                        }
                    }
                };
            }
            macro_rules! arithmetic {
                ($to:expr, $a:expr, $b:expr, $whole:path, $operator:tt) => {
                    match (&r!($a), &$b) {
                        (&Value::Whole(a), &Value::Whole(b)) => put!($to, Whole(or_slow!($whole(a, b)))),
                        (&Value::Decimal(a), &Value::Decimal(b)) => put!($to, Decimal(or_slow!(finite(a $operator b)))),
                        (&Value::Decimal(a), &Value::Whole(b)) => put!($to, Decimal(or_slow!(finite(a $operator b as f64)))),
                        (&Value::Whole(a), &Value::Decimal(b)) => put!($to, Decimal(or_slow!(finite(a as f64 $operator b)))),
                        _ => break 'frame,
                    }
                };
            }
            macro_rules! whole {
                ($register:expr) => {{
                    let Value::Whole(whole) = r!($register) else { break 'frame };
                    whole
                }};
            }

            loop {
                let instruction = &code[next];
                next += 1;
                match *instruction {
                    Instruction::Nothing { to } => store(&mut r!(to), || Value::Nothing),
                    Instruction::Boolean { to, value } => put!(to, Boolean(value)),
                    Instruction::Whole { to, value } => put!(to, Whole(value)),
                    Instruction::Constant { to, constant } => {
                        transfer!(&mut r!(to), program.constants[constant as usize])
                    }
                    Instruction::Copy { to, from } => transfer!(&mut r!(to), r!(from)),
                    Instruction::Move { to, from }
                    | Instruction::GiveBack { variable: to, argument: from } => {
                        transfer!(&mut r!(to), r!(from), mem::take(&mut r!(from)));
                    }
                    Instruction::Lend { argument, variable } => {
                        let value = mem::replace(&mut r!(variable), Value::Lent);
                        store(&mut r!(argument), || value);
                    }
                    Instruction::Clear { first, count } => {
                        registers[first as usize..][..count as usize]
                            .iter_mut()
                            .for_each(|slot| store(slot, || Value::Unset));
                    }
                    Instruction::RequireSet { variable } if r!(variable).is_set() => {}
                    Instruction::GetGlobal { to, global } if globals[global as usize].is_set() => {
                        transfer!(&mut r!(to), globals[global as usize]);
                    }

                    Instruction::Add { to, a, b } => arithmetic!(to, a, r!(b), i64::checked_add, +),
                    Instruction::Subtract { to, a, b } => {
                        arithmetic!(to, a, r!(b), i64::checked_sub, -)
                    }
                    Instruction::Multiply { to, a, b } => {
                        arithmetic!(to, a, r!(b), i64::checked_mul, *)
                    }
                    Instruction::AddWhole { to, a, b, .. } => {
                        arithmetic!(to, a, Value::Whole(b.into()), i64::checked_add, +)
                    }
                    Instruction::SubtractWhole { to, a, b } => {
                        arithmetic!(to, a, Value::Whole(b.into()), i64::checked_sub, -)
                    }
                    Instruction::MultiplyWhole { to, a, b, .. } => {
                        arithmetic!(to, a, Value::Whole(b.into()), i64::checked_mul, *)
                    }
                    Instruction::Divide { to, a, b } => match (&r!(a), &r!(b)) {
                        (&Value::Whole(a), &Value::Whole(b)) => {
                            let quotient = or_slow!(number::with_small(Operator::Divide, a, b));
                            transfer!(&mut r!(to), quotient);
                        }
                        (a, b) => put!(
                            to,
                            Decimal(or_slow!(finite(
                                or_slow!(number::exact_f64(a)) / or_slow!(number::exact_f64(b))
                            )))
                        ),
                    },
                    Instruction::FloorDivide { to, a, b } => {
                        put!(to, Whole(or_slow!(number::floor_divide(whole!(a), whole!(b)))))
                    }
                    Instruction::Remainder { to, a, b } => {
                        put!(to, Whole(or_slow!(number::remainder(whole!(a), whole!(b)))))
                    }
                    Instruction::FloorDivideWhole { to, a, b } => {
                        let a = whole!(a);
                        put!(
                            to,
                            Whole(if b & (b - 1) == 0 {
                                a >> b.trailing_zeros()
                            } else {
                                or_slow!(number::floor_divide(a, b.into()))
                            })
                        );
                    }
                    Instruction::RemainderWhole { to, a, b } => {
                        let a = whole!(a);
                        put!(
                            to,
                            Whole(if b & (b - 1) == 0 {
                                a & i64::from(b - 1)
                            } else {
                                or_slow!(number::remainder(a, b.into()))
                            })
                        );
                    }
                    Instruction::Power { to, a, b } => match (&r!(a), whole!(b)) {
                        (&Value::Whole(a), b) => put!(
                            to,
                            Whole(or_slow!(a.checked_pow(or_slow!(u32::try_from(b).ok()))))
                        ),
                        (&Value::Decimal(a), 2) => put!(to, Decimal(or_slow!(finite(a * a)))),
                        _ => break 'frame,
                    },
                    Instruction::Negate { to, from } => match r!(from) {
                        Value::Whole(whole) => put!(to, Whole(or_slow!(whole.checked_neg()))),
                        Value::Decimal(decimal) => put!(to, Decimal(-decimal)),
                        _ => break 'frame,
                    },
                    Instruction::Not { to, from } => match r!(from) {
                        Value::Boolean(boolean) => put!(to, Boolean(!boolean)),
                        _ => break 'frame,
                    },
                    Instruction::Compare { to, a, b, comparison }
                        if !matches!(comparison, Comparison::In | Comparison::NotIn) =>
                    {
                        put!(
                            to,
                            Boolean(or_slow!(tested(Test::new(comparison, true), &r!(a), &r!(b))))
                        );
                    }

                    Instruction::Jump { target } => jump_if!(true, target),
                    Instruction::JumpIf { condition, when, target } => match r!(condition) {
                        Value::Boolean(boolean) => jump_if!(boolean == when, target),
                        _ => break 'frame,
                    },
                    Instruction::JumpCompare { a, b, test, target } => {
                        jump_if!(or_slow!(tested(test, &r!(a), &r!(b))), target)
                    }
                    Instruction::JumpCompareWhole { a, b, test, target } => match r!(a) {
                        Value::Whole(a) => jump_if!(test.jumps(a, b.into()), target),
                        Value::Decimal(a) => jump_if!(test.jumps(a, b.into()), target),
                        _ => break 'frame,
                    },
                    Instruction::JumpIfSet { variable, target } => {
                        jump_if!(r!(variable).is_set(), target)
                    }
                    Instruction::JumpIfNothing { value, target } => {
                        jump_if!(r!(value).is_nothing(), target)
                    }
                    Instruction::JumpUnlessFunction { value, target } => {
                        jump_if!(!r!(value).is_function(), target)
                    }

                    Instruction::StartRange { state, inclusive } => {
                        match &mut registers[state as usize..][..3] {
                            [Value::Whole(start), Value::Whole(end), Value::Whole(1)]
                                if *end < i64::MAX =>
                            {
                                *end = (*end + i64::from(inclusive)).max(*start);
                            }
                            _ => break 'frame,
                        }
                    }
                    Instruction::NextItem { state, to, target } => {
                        match &mut registers[state as usize..][..3] {
                            [Value::Whole(counter), Value::Whole(end), Value::Whole(step)] => {
                                if counter != end {
                                    let item = mem::replace(counter, *counter + *step);
                                    put!(to, Whole(item));
                                    jump_if!(true, target);
                                }
                            }
                            [Value::List(list), Value::Whole(at), _] => {
                                if let Some(item) = list.get(*at as usize) {
                                    *at += 1;
                                    transfer!(&mut r!(to), *item);
                                    jump_if!(true, target);
                                }
                            }
                            _ => break 'frame,
                        }
                    }
                    Instruction::StartRepeat { counter }
                        if matches!(r!(counter), Value::Whole(0..)) => {}
                    Instruction::NextRepeat { counter, target } => {
                        if let Value::Whole(left @ 1..) = &mut r!(counter) {
                            *left -= 1;
                            jump_if!(true, target);
                        }
                    }

                    Instruction::MakeList { to, first, count } => {
                        let items = registers[first as usize..][..count as usize]
                            .iter_mut()
                            .map(mem::take)
                            .collect();
                        put!(to, List(Rc::new(List(items))));
                    }
                    Instruction::Index { to, of, key } => {
                        transfer!(&mut r!(to), *or_slow!(element(&r!(of), &r!(key))))
                    }
                    Instruction::IndexGlobal { to, global, key } => {
                        transfer!(
                            &mut r!(to),
                            *or_slow!(element(&globals[global as usize], &r!(key)))
                        );
                    }
                    Instruction::IndexTwice { to, of, key, inner_key } => {
                        let row = or_slow!(element(&r!(of), &r!(key)));
                        transfer!(&mut r!(to), *or_slow!(element(row, &r!(inner_key))));
                    }
                    Instruction::Field { to, of, field, skip } => match &r!(of) {
                        Value::Record(record) => {
                            transfer!(
                                &mut r!(to),
                                record.fields[or_slow!(record.quick_position(field))]
                            );
                            next += usize::from(skip);
                        }
                        Value::Map(_) | Value::Object(_) => break 'frame,
                        _ if skip == 0 => break 'frame,
                        _ => {}
                    },
                    Instruction::SetIndex { of, key, value } => {
                        let index = whole!(key);
                        let [list, from] = or_slow!(
                            registers.get_disjoint_mut([of as usize, value.register as usize]).ok()
                        );
                        let slot = or_slow!(element_mut(list, index));
                        transfer!(slot, *from, fetch(from, value));
                    }
                    Instruction::SetPath { path, value } => {
                        let (path, new) =
                            (&program.paths[path as usize], r!(value.register).clone());
                        let globals = if exploring.is_none() { &mut *globals } else { &mut [] };
                        let stored =
                            with_part(path.root, &path.steps, globals, registers, |part| {
                                *part = new;
                                Some(())
                            });
                        or_slow!(stored);
                        if value.temporary {
                            store(&mut r!(value.register), || Value::Unset);
                        }
                    }
                    Instruction::UpdatePath { path, operator, value } => {
                        let path = &program.paths[path as usize];
                        let globals = if exploring.is_none() { &mut *globals } else { &mut [] };
                        or_slow!(match r!(value) {
                            Value::Whole(b) =>
                                with_part(path.root, &path.steps, globals, registers, |part| {
                                    update_with_whole(part, operator, b)
                                }),
                            Value::Decimal(b) =>
                                with_part(path.root, &path.steps, globals, registers, |part| {
                                    update_with_decimal(part, operator, b)
                                }),
                            _ => None,
                        });
                    }
                    Instruction::Push { list, value, skip } => {
                        if let Ok([Value::List(list), from]) =
                            registers.get_disjoint_mut([list as usize, value.register as usize])
                            && (list.grows_cheaply() || skip == 0)
                        {
                            Rc::make_mut(list).push(fetch(from, value));
                            next += usize::from(skip);
                        }
                    }

                    Instruction::PushPath { path, value, skip } => {
                        let (path, item) =
                            (&program.paths[path as usize], r!(value.register).clone());
                        let globals = if exploring.is_none() { &mut *globals } else { &mut [] };
                        let pushed =
                            with_part(path.root, &path.steps, globals, registers, |part| {
                                let Value::List(list) = part else { return None };
                                Rc::get_mut(list)
                                    .filter(|list| list.grows_cheaply())
                                    .map(|list| list.push(item))
                            });
                        if pushed.is_some() {
                            if value.temporary {
                                store(&mut r!(value.register), || Value::Unset);
                            }
                            next += usize::from(skip);
                        }
                    }

                    Instruction::Shortcut { to, arguments, shortcut, skip } => {
                        if shortcut.apply(registers, arguments, to) {
                            next += usize::from(skip);
                        }
                    }
                    Instruction::Call { to, first, count, slot } => {
                        let target = or_slow!(targets[slot as usize]);
                        let has_room = first as usize + target.size as usize <= registers.len()
                            && frames.len() < MOST_CALLS;
                        if target.parameters != count || !has_room || watch.is_raised() {
                            break 'frame;
                        }
                        frames.push(Frame {
                            return_to: next as u32,
                            base: base as u32,
                            result: to,
                        });
                        (next, base) = (target.entry as usize, base + first as usize);
                        continue 'frame;
                    }
                    Instruction::Return { value, count, keep } => {
                        let frame = or_slow!(frames.pop());
                        let result = frame.base as usize + frame.result as usize;
                        let finish = |registers: &mut [Value]| {
                            release_frame(&mut registers[..count as usize], keep)
                        };
                        transfer!(
                            {
                                finish(registers);
                                &mut stack[result]
                            },
                            r!(value),
                            mem::take(&mut r!(value))
                        );
                        (next, base) = (frame.return_to as usize, frame.base as usize);
                        continue 'frame;
                    }
                    _ => break 'frame,
                }
            }
        }
        (self.next, self.base) = (next, base);
    }
}

#[inline(always)]
fn finite(decimal: f64) -> Option<f64> {
    decimal.is_finite().then_some(decimal)
}

#[inline(always)]
fn tested(test: Test, a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Whole(a), Value::Whole(b)) => Some(test.jumps(a, b)),
        _ => Some(test.jumps(number::exact_f64(a)?, number::exact_f64(b)?)),
    }
}

#[inline(always)]
fn fetch(from: &mut Value, operand: Operand) -> Value {
    if operand.temporary { mem::take(from) } else { from.clone() }
}

#[inline(always)]
fn release_frame(registers: &mut [Value], keep: u32) {
    for (register, slot) in registers.iter_mut().enumerate() {
        if !slot.owns_nothing() && keep.checked_shr(register as u32).unwrap_or(0) & 1 == 0 {
            release(slot);
        }
    }
}

#[inline(always)]
fn element<'a>(list: &'a Value, index: &Value) -> Option<&'a Value> {
    let (Value::List(list), &Value::Whole(index)) = (list, index) else { return None };
    list.get(position(index, list.len())?)
}

/// An element of a list that nothing else holds.
#[inline(always)]
fn element_mut(list: &mut Value, index: i64) -> Option<&mut Value> {
    let Value::List(list) = list else { return None };
    let list = Rc::get_mut(list)?;
    let at = position(index, list.len())?;
    list.get_mut(at)
}

/// Changes the part at the end of a path through lists and records that nothing else holds.
#[inline(always)]
fn with_part(
    root: Root,
    steps: &[PathStep],
    globals: &mut [Value],
    registers: &mut [Value],
    change: impl FnOnce(&mut Value) -> Option<()>,
) -> Option<()> {
    let (before, mut part, after) = match root {
        Root::Global(global) => {
            (&*registers, globals.get_mut(global as usize).filter(|value| value.is_set())?, &[][..])
        }
        Root::Register(root) => {
            let (before, rest) = registers.split_at_mut_checked(root as usize)?;
            let (root, after) = rest.split_first_mut()?;
            (&*before, root, &*after)
        }
    };
    let key = |register: Register| {
        before
            .get(register as usize)
            .or_else(|| after.get((register as usize).wrapping_sub(before.len() + 1)))
    };
    for step in steps {
        part = match (*step, part) {
            (PathStep::Index(register), Value::Map(map)) => {
                let key =
                    key(register).filter(|key| matches!(key, Value::Whole(_) | Value::Text(_)))?;
                Rc::get_mut(map)?.get_mut(key)?
            }
            (PathStep::Index(register), list) => {
                let &Value::Whole(index) = key(register)? else { return None };
                element_mut(list, index)?
            }
            (PathStep::Field(field), Value::Record(record)) => {
                let position = record.quick_position(field)?;
                Rc::get_mut(record)?.fields.get_mut(position)?
            }
            _ => return None,
        };
    }
    change(part)
}

#[inline(always)]
fn update_with_whole(part: &mut Value, operator: Operator, b: i64) -> Option<()> {
    let Value::Whole(a) = part else { return update_with_decimal(part, operator, b as f64) };
    let Value::Whole(result) = number::with_small(operator, *a, b)? else { return None };
    *a = result;
    Some(())
}

#[inline(always)]
fn update_with_decimal(part: &mut Value, operator: Operator, b: f64) -> Option<()> {
    let Value::Decimal(a) = part else { return None };
    *a = finite(match operator {
        Operator::Add => *a + b,
        Operator::Subtract => *a - b,
        Operator::Multiply => *a * b,
        Operator::Divide => *a / b,
        _ => return None,
    })?;
    Some(())
}
