//! The table that gives each instruction its handler. A guard picks a handler that is made for one case.

use super::Op;
use super::arithmetic::Small;
use super::machine::{
    Action, CHAINS, Context, Exit, Flow, Handler, Machine, copy, decline, jump_if, proceed,
};
use crate::common::notation::{Comparison, Operator};
use crate::runtime::Value;
use crate::runtime::instruction::Instruction::{self, *};
use crate::runtime::instruction::{Register, Test};
use crate::runtime::program::Root;

/// What the choice of a handler depends on, besides the instruction.
#[derive(Clone, Copy)]
pub struct Setting {
    pub following: Instruction,
    pub first_temporary: Register,
    /// Whether all of the function's registers are within a first try's reach.
    pub in_window: bool,
    pub has_shared: bool,
}

impl Setting {
    fn is_read_by_field(&self, register: Register) -> bool {
        register >= self.first_temporary
            && matches!(self.following, Field { of, .. } if of == register)
    }
}

fn is_power_of_two(number: i32) -> bool {
    number.unsigned_abs().is_power_of_two()
}

macro_rules! handlers {
    ($setting:ident, $machine:ident, $($pattern:pat $(if $guard:expr)? => $action:expr,)*) => {
        #[allow(unused_variables)]
        #[inline(always)]
        pub fn choose(instruction: Instruction, $setting: Setting) -> Handler {
            match instruction {
                $($pattern $(if $guard)? => {
                    #[inline(always)]
                    fn act($machine: &mut Machine) -> Action {
                        let $pattern = $machine.op.instruction else { return None };
                        $action
                    }
                    // Its stack frame must be gone before the next handler is called.
                    #[cfg_attr(not(target_arch = "wasm32"), inline(never))]
                    fn act_in_full([op, following]: &[Op; 2], registers: &mut [Value], context: &mut Context) -> Action {
                        act(&mut Machine { registers, context, op, following, first_try: false })
                    }
                    fn first_try(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
                        let [op, following, ..] = ops else { return Exit::end_of_lap(ops) };
                        let Some(mut machine) = Machine::for_first_try(registers, context, op, following) else {
                            return second_try(ops, registers, context);
                        };
                        proceed(act(&mut machine), ops, registers, context, second_try)
                    }
                    #[inline(never)]
                    fn second_try(ops: &[Op], registers: &mut [Value], context: &mut Context) -> Exit {
                        let Some(pair) = ops.first_chunk() else { return Exit::end_of_lap(ops) };
                        proceed(act_in_full(pair, registers, context), ops, registers, context, decline)
                    }
                    if CHAINS && $setting.in_window { first_try } else { second_try }
                })*
                _ => decline,
            }
        }

        /// The row of the table that [`choose`] takes, counted from 1.
        #[cfg(target_arch = "wasm32")]
        #[allow(unused_variables)]
        pub fn row_of(instruction: Instruction, $setting: Setting) -> Option<u8> {
            let fits = [$(matches!(instruction, $pattern $(if $guard)?)),*];
            (1..).zip(fits).find_map(|(row, fits)| fits.then_some(row))
        }

        /// The optimiser makes one jump table of these comparisons.
        #[cfg(target_arch = "wasm32")]
        #[allow(unused_variables)]
        #[inline(always)]
        pub fn first_try(row: u8, $machine: &mut Machine) -> Action {
            let mut this_row = 0;
            $(
                this_row += 1;
                if row == this_row {
                    let $pattern = $machine.op.instruction else { return None };
                    return $action;
                }
            )*
            None
        }
    };
}

handlers! { setting, m,
    Copy { to, from } if setting.has_shared => m.copy_link(to, from),
    JumpCompare { a, b, test, target } if setting.has_shared && test.orders == Test::EQUAL => m.jump_on_link(Test::EQUAL, test, a, b, target),
    JumpCompare { a, b, test, target } if setting.has_shared && test.orders == Test::UNEQUAL => m.jump_on_link(Test::UNEQUAL, test, a, b, target),
    Field { to, of, field, skip } if setting.has_shared => m.shared_field(to, of, field, skip),
    SetPath { path, value } if setting.has_shared => m.set_shared(path, value),
    UpdatePath { path, operator, value } if setting.has_shared => m.update_shared(path, operator, value),
    PushPath { path, value, skip } if setting.has_shared => m.push_shared(path, value, skip),

    Nothing { to } => m.put(to, Value::Nothing),
    Boolean { to, value } => m.put(to, Value::Boolean(value)),
    Whole { to, value } => m.put(to, Value::Whole(value.into())),
    Constant { to, constant } => copy!(m, to, m.context.program.constants.get(constant as usize)?),
    Copy { to, from } => copy!(m, to, m.get(from)?),
    Move { to, from } => m.move_plain(to, from),
    Lend { argument, variable } => m.shift(argument, variable, Value::Lent),
    GiveBack { argument, variable } => m.shift(variable, argument, Value::Unset),
    LendParts { loans } => m.lend_part(loans),
    GiveBackParts { loans } => m.give_back_part(loans),
    GiveBackItem { loans } => m.give_back_part(loans),
    Clear { first, count } if count == 1 => m.put(first, Value::Unset),
    Clear { first, count } => {
        for to in first..first + count {
            m.put(to, Value::Unset)?;
        }
        Some(Flow::Next)
    },
    RequireSet { variable } => m.get(variable)?.is_set().then_some(Flow::Next),
    GetGlobal { to, global } => copy!(m, to, m.global(global).filter(|value| value.is_set())?),
    PeekGlobal { to, global } => copy!(m, to, m.global(global)?),

    Add { to, a, b } => m.add(to, a, b),
    Subtract { to, a, b } => m.calculate(Operator::Subtract, to, a, b),
    Multiply { to, a, b } => m.calculate(Operator::Multiply, to, a, b),
    Divide { to, a, b } => m.calculate(Operator::Divide, to, a, b),
    FloorDivide { to, a, b } => m.calculate(Operator::FloorDivide, to, a, b),
    Remainder { to, a, b } => m.calculate(Operator::Remainder, to, a, b),
    Power { to, a, b } => m.calculate(Operator::Power, to, a, b),
    AddWhole { to, a, b, .. } => m.calculate_with(Operator::Add, to, a, b),
    SubtractWhole { to, a, b } => m.calculate_with(Operator::Subtract, to, a, b),
    MultiplyWhole { to, a, b, .. } => m.calculate_with(Operator::Multiply, to, a, b),
    FloorDivideWhole { to, a, b } if is_power_of_two(b) => m.put(to, Value::Whole(m.whole(a)? >> (b.trailing_zeros() % 32))),
    FloorDivideWhole { to, a, b } => m.calculate_with(Operator::FloorDivide, to, a, b),
    RemainderWhole { to, a, b } if is_power_of_two(b) => m.put(to, Value::Whole(m.whole(a)? & i64::from(b - 1))),
    RemainderWhole { to, a, b } => m.calculate_with(Operator::Remainder, to, a, b),
    Negate { to, from } => m.put_small(to, m.small(from)?.apply(Operator::Multiply, Small::Whole(-1))?),
    Not { to, from } => if let Value::Boolean(boolean) = *m.get(from)? { m.put(to, Value::Boolean(!boolean)) } else { None },
    Compare { to, a, b, comparison } if matches!(comparison, Comparison::In | Comparison::NotIn) => m.look_up(to, a, b, comparison == Comparison::In),
    Compare { to, a, b, comparison } => m.compare(to, a, b, comparison),

    Jump { target } => Some(Flow::Jump(target)),
    JumpIf { condition, when, target } => if let Value::Boolean(boolean) = *m.get(condition)? { jump_if(boolean == when, target) } else { None },
    JumpCompare { a, b, test, target } if test.orders == Test::LESS => m.jump_on(Test::LESS, test, a, b, target),
    JumpCompare { a, b, test, target } if test.orders == Test::AT_MOST => m.jump_on(Test::AT_MOST, test, a, b, target),
    JumpCompare { a, b, test, target } if test.orders == Test::EQUAL => m.jump_on(Test::EQUAL, test, a, b, target),
    JumpCompare { a, b, test, target } if test.orders == Test::UNEQUAL => m.jump_on(Test::UNEQUAL, test, a, b, target),
    JumpCompare { a, b, test, target } if test.orders == Test::AT_LEAST => m.jump_on(Test::AT_LEAST, test, a, b, target),
    JumpCompare { a, b, test, target } => m.jump_on(Test::GREATER, test, a, b, target),
    JumpCompareWhole { a, b, test, target } if test.orders == Test::LESS => m.jump_on_whole(Test::LESS, a, b, target),
    JumpCompareWhole { a, b, test, target } if test.orders == Test::AT_MOST => m.jump_on_whole(Test::AT_MOST, a, b, target),
    JumpCompareWhole { a, b, test, target } if test.orders == Test::EQUAL => m.jump_on_whole(Test::EQUAL, a, b, target),
    JumpCompareWhole { a, b, test, target } if test.orders == Test::UNEQUAL => m.jump_on_whole(Test::UNEQUAL, a, b, target),
    JumpCompareWhole { a, b, test, target } if test.orders == Test::AT_LEAST => m.jump_on_whole(Test::AT_LEAST, a, b, target),
    JumpCompareWhole { a, b, target, .. } => m.jump_on_whole(Test::GREATER, a, b, target),
    JumpIfSet { variable, target } => jump_if(m.get(variable)?.is_set(), target),
    JumpIfNothing { value, target } => jump_if(m.get(value)?.is_nothing(), target),
    JumpUnlessFunction { value, target } => jump_if(!m.get(value)?.is_function(), target),
    JumpUnlessMethod { of, selector, target } => jump_if(m.get(of)?.method(selector).is_none(), target),
    JumpIfShared { path, target } => m.jump_if_shared(path, target),

    StartRange { state, inclusive } => m.start_counting(state, inclusive),
    StartItems { state, .. } => m.start_items(state),
    NextItem { state, to, target, counts } if counts => m.next_number(state, to, target),
    NextItem { state, to, target, .. } => m.next_item(state, to, target),
    StartRepeat { counter } => (m.whole(counter)? >= 0).then_some(Flow::Next),
    NextRepeat { counter, target } => m.next_repeat(counter, target),

    MakeList { to, first, count } => m.make_list(to, first, count),
    MakeMap { to, first, count } => m.make_map(to, first, count),
    MakeText { to, first, count } => m.make_text(to, first, count),
    MakeRange { to, first, inclusive } => m.make_range(to, first, inclusive),
    MakeClosure { to, first, count, function } => m.make_closure(to, first, count, function),
    MakeRecord { to, kind } => m.make_record(to, kind),
    Unpack { first, count, from } if count == 2 => m.unpack_pair(first, from),
    Index { to, of, key } if setting.is_read_by_field(to) && to != of => m.index_before_field(to, Root::Register(of), key),
    Index { to, of, key } => m.index(to, Root::Register(of), key),
    IndexGlobal { to, global, key } if setting.is_read_by_field(to) => m.index_before_field(to, Root::Global(global), key),
    IndexGlobal { to, global, key } => m.index(to, Root::Global(global), key),
    IndexGlobalTwice { to, global, key, inner_key } => m.index_twice(to, Root::Global(global), key, inner_key),
    IndexTwice { to, of, key, inner_key } => m.index_twice(to, Root::Register(of), key, inner_key),
    Field { to, of, field, skip } => m.field(to, of, field, skip),
    SetIndex { of, key, value } => m.set_index(of, key, value),
    SetPath { path, value } => m.set_path(path, value),
    UpdatePath { path, operator, value } if operator == Operator::Add => m.update_path(path, Operator::Add, value),
    UpdatePath { path, operator, value } if operator == Operator::Subtract => m.update_path(path, Operator::Subtract, value),
    UpdatePath { path, operator, value } => m.update_path(path, operator, value),
    Release { path, is_seen } => m.release_part(path, is_seen),
    Push { list, value, skip } => m.push(value, skip, |m| m.registers.get_mut(list as usize)),
    PushPath { path, value, skip } => m.push(value, skip, |m| m.part(path)),

    Return { value, count, keep } if keep == 0 => m.give_back(value, count, 0),
    Return { value, count, keep } => m.give_back(value, count, keep),
    Direct { to, arguments, skip, spent, .. } => m.length(to, arguments[0].into(), spent > 0, skip),
}
