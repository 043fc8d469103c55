//! Loops over counters and lists.

use super::machine::{Action, Flow, Machine, copy, jump_if};
use crate::runtime::Value;
use crate::runtime::instruction::{Address, Instruction, Register};

impl Machine<'_, '_> {
    #[inline(always)]
    pub fn start_counting(&mut self, state: Register, inclusive: bool) -> Action {
        let [Value::Whole(start), Value::Whole(end), Value::Whole(step)] = self.run_of(state)?
        else {
            return None;
        };
        let distance = end
            .checked_sub(*start)?
            .checked_mul(step.signum())?
            .checked_sub((!inclusive).into())?;
        let count = match *step {
            0 => return None,
            _ if distance < 0 => 0,
            1 | -1 => distance.checked_add(1)?,
            _ => distance.checked_div(step.checked_abs()?)? + 1,
        };
        *end = start.checked_add(step.checked_mul(count)?)?;
        Some(Flow::Next)
    }

    #[inline(always)]
    pub fn start_items(&mut self, state: Register) -> Action {
        matches!(self.get(state)?, Value::List(_) | Value::Text(_)).then_some(())?;
        self.put(state + 1, Value::Whole(0))?;
        self.put(state + 2, Value::Boolean(false))
    }

    #[inline(always)]
    pub fn next_number(&mut self, state: Register, to: Register, target: Address) -> Action {
        let [Value::Whole(counter), Value::Whole(end), Value::Whole(step)] =
            *self.registers.get(self.at(state)..)?.first_chunk()?
        else {
            return None;
        };
        if counter == end {
            return Some(Flow::Next);
        }
        self.put(to, Value::Whole(counter))?;
        self.advance(state, counter + step, target)
    }

    #[inline(always)]
    pub fn next_item(&mut self, state: Register, to: Register, target: Address) -> Action {
        let at = match *self.registers.get(self.at(state)..)?.first_chunk()? {
            [Value::Whole(_), _, _] => return self.next_number(state, to, target),
            [Value::List(ref list), Value::Whole(at), _] => {
                let Some(item) = list.get(at as usize) else { return Some(Flow::Next) };
                copy!(self, to, item)?;
                at
            }
            _ if self.first_try => return None,
            [Value::Map(ref map), Value::Whole(at), Value::Boolean(true)] => {
                // `for key, value in m` needs no list of the two.
                let unpacking = self.context.code.get(target as usize)?.instruction;
                let Instruction::Unpack { first, count: 2, from } = unpacking else { return None };
                let (key, value) = map.get_index(at as usize).filter(|_| from == to)?;
                let (key, value) = (key.clone(), value.clone());
                self.put(first, key).and(self.put(first + 1, value))?;
                return self.put(state + 1, Value::Whole(at + 1)).and(Some(Flow::Jump(target + 1)));
            }
            [ref items, Value::Whole(at), _] => {
                if Some(at as u64) >= items.length() {
                    return Some(Flow::Next);
                }
                self.put(to, items.item(at as u64))?;
                at
            }
            _ => return None,
        };
        self.advance(state + 1, at + 1, target)
    }

    #[inline(always)]
    fn advance(&mut self, counter: Register, next: i64, target: Address) -> Action {
        if let Some(Value::Whole(counter)) = self.get_mut(counter) {
            *counter = next;
        }
        Some(Flow::Jump(target))
    }

    #[inline(always)]
    pub fn next_repeat(&mut self, counter: Register, target: Address) -> Action {
        let Value::Whole(left) = self.get_mut(counter)? else { return None };
        *left -= 1;
        jump_if(*left >= 0, target)
    }
}
