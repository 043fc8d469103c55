//! Small whole numbers and decimals, and joining short texts.

use std::rc::Rc;

use super::machine::{Action, Flow, Machine};
use crate::common::notation::Operator;
use crate::runtime::Value;
use crate::runtime::instruction::{Operand, Register};
use crate::runtime::value::number;

/// Below this many bytes, text is joined without asking whether there is memory for it.
const SHORT_TEXT: usize = 1 << 16;

/// A number that needs no memory of its own.
#[derive(Clone, Copy)]
pub enum Small {
    Whole(i64),
    Decimal(f64),
}

impl Small {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Whole(whole) => Some(Self::Whole(whole)),
            Value::Decimal(decimal) => Some(Self::Decimal(decimal)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn apply(self, operator: Operator, other: Self) -> Option<Self> {
        let (a, b) = match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => {
                return Self::of(&std::mem::ManuallyDrop::new(number::with_small(operator, a, b)?));
            }
            (Self::Decimal(a), Self::Decimal(b)) => (a, b),
            (Self::Decimal(a), Self::Whole(b)) => (a, b as f64),
            (Self::Whole(a), Self::Decimal(b)) => (a as f64, b),
        };
        let result = match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide => a / b,
            Operator::Power if b == 2.0 => a * a,
            _ => return None,
        };
        // The cheapest test for a finite number.
        (!(result * 0.0).is_nan()).then_some(Self::Decimal(result))
    }
}

impl Machine<'_, '_> {
    #[inline(always)]
    pub fn small(&self, register: Register) -> Option<Small> {
        Small::of(self.get(register)?)
    }

    #[inline(always)]
    pub fn result(&self, operator: Operator, a: Register, b: Register) -> Option<Small> {
        match (self.get(a)?, self.get(b)?) {
            (&Value::Whole(a), &Value::Whole(b)) => {
                Small::Whole(a).apply(operator, Small::Whole(b))
            }
            (&Value::Decimal(a), &Value::Decimal(b)) => {
                Small::Decimal(a).apply(operator, Small::Decimal(b))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn put_small(&mut self, to: Register, number: Small) -> Action {
        match number {
            Small::Whole(whole) => self.put(to, Value::Whole(whole)),
            Small::Decimal(decimal) => self.put(to, Value::Decimal(decimal)),
        }
    }

    #[inline(always)]
    pub fn calculate(
        &mut self,
        operator: Operator,
        to: Register,
        a: Register,
        b: Register,
    ) -> Action {
        if !self.first_try && self.small_result(operator, a, b).is_none() {
            let result = self.of_any_numbers(operator, a, self.get(b)?)?;
            self.spend_register(a);
            self.spend_register(b);
            return self.put(to, result);
        }
        // Spelt out, so that each pair of kinds gets a straight path of its own.
        match (self.get(a)?, self.get(b)?) {
            (&Value::Whole(a), &Value::Whole(b)) => {
                self.put_small(to, Small::Whole(a).apply(operator, Small::Whole(b))?)
            }
            (&Value::Decimal(a), &Value::Decimal(b)) => {
                self.put_small(to, Small::Decimal(a).apply(operator, Small::Decimal(b))?)
            }
            (&Value::Decimal(a), &Value::Whole(b)) => {
                self.put_small(to, Small::Decimal(a).apply(operator, Small::Whole(b))?)
            }
            (&Value::Whole(a), &Value::Decimal(b)) => {
                self.put_small(to, Small::Whole(a).apply(operator, Small::Decimal(b))?)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn calculate_with(
        &mut self,
        operator: Operator,
        to: Register,
        a: Register,
        b: i32,
    ) -> Action {
        match self.small(a).and_then(|a| a.apply(operator, Small::Whole(b.into()))) {
            Some(result) => self.put_small(to, result),
            None if self.first_try => None,
            None => {
                let result = self.of_any_numbers(operator, a, &b.into())?;
                self.spend_register(a);
                self.put(to, result)
            }
        }
    }

    #[inline(always)]
    fn small_result(&self, operator: Operator, a: Register, b: Register) -> Option<Small> {
        self.small(a)?.apply(operator, self.small(b)?)
    }

    /// Big numbers can take long, so the run may have to stop before each operation.
    #[inline(always)]
    fn of_any_numbers(&self, operator: Operator, a: Register, b: &Value) -> Option<Value> {
        (!self.context.vm.watch.is_raised()).then_some(())?;
        number::calculate(operator, self.get(a)?, b)?.ok()
    }

    #[inline(always)]
    pub fn add(&mut self, to: Register, a: Register, b: Register) -> Action {
        match self.get(a)? {
            Value::Text(_) if !self.first_try => self.join(to, a, b),
            _ => self.calculate(Operator::Add, to, a, b),
        }
    }

    #[inline(always)]
    fn join(&mut self, to: Register, a: Register, b: Register) -> Action {
        let first_temporary =
            self.context.program.notes.get(self.op.address as usize)?.first_temporary;
        let [Value::Text(text), Value::Text(more)] =
            self.registers.get_disjoint_mut([a as usize, b as usize]).ok()?
        else {
            return None;
        };
        let length = text.len() + more.len();
        if to == a
            && length < text.capacity().max(SHORT_TEXT)
            && let Some(text) = Rc::get_mut(text)
        {
            text.append(more);
        } else if length < SHORT_TEXT {
            let joined = Rc::new(text.joined(more));
            self.spend(Operand { register: a, temporary: a >= first_temporary });
            self.put(to, Value::Text(joined))?;
        } else {
            return None;
        }
        self.spend(Operand { register: b, temporary: b >= first_temporary && b != to });
        Some(Flow::Next)
    }
}
