//! Comparisons, and the jumps on them.

use super::machine::{Action, Machine, jump_if};
use crate::common::notation::Comparison;
use crate::runtime::instruction::{Address, Register, Test};
use crate::runtime::value::number;
use crate::runtime::{Value, holds};

impl Machine<'_, '_> {
    /// Whether a test on `orders` jumps. The second try knows all but objects, such as dice.
    #[inline(always)]
    pub fn tested(&mut self, orders: u8, test: Test, a: Register, b: Register) -> Option<bool> {
        let of_equality = matches!(orders, Test::EQUAL | Test::UNEQUAL);
        let on_equal = |is_equal: bool| is_equal == (orders == Test::EQUAL);
        let jumps = match (self.get(a)?, self.get(b)?) {
            (Value::Whole(a), Value::Whole(b)) => return Some(Test::jumps(orders, a, b)),
            (Value::Decimal(a), Value::Decimal(b)) => return Some(Test::jumps(orders, a, b)),
            (Value::Text(left), Value::Text(right)) if of_equality && self.first_try => {
                let is_equal = left.plainly_equals(right)?;
                self.spend_shared([a, b])?;
                return Some(on_equal(is_equal));
            }
            _ if self.first_try => return None,
            (Value::Text(a), Value::Text(b)) if of_equality => on_equal(a == b),
            (Value::Object(_), _) | (_, Value::Object(_)) => return None,
            (a, Value::Nothing) if of_equality => on_equal(a.is_nothing()),
            (a, b) => match (number::exact_f64(a), number::exact_f64(b)) {
                (Some(a), Some(b)) => Test::jumps(orders, a, b),
                _ => holds(test.comparison, a, b).ok()? == test.when,
            },
        };
        self.spend_register(a);
        self.spend_register(b);
        Some(jumps)
    }

    #[inline(always)]
    pub fn compare(
        &mut self,
        to: Register,
        a: Register,
        b: Register,
        comparison: Comparison,
    ) -> Action {
        let test = Test::new(comparison, true);
        self.can_put(to).then_some(())?;
        let holds = self.tested(test.orders, test, a, b)?;
        self.put(to, Value::Boolean(holds))
    }

    /// `item in collection`, or `not in` unless `wanted`.
    #[inline(always)]
    pub fn look_up(
        &mut self,
        to: Register,
        item: Register,
        collection: Register,
        wanted: bool,
    ) -> Action {
        self.second_try()?;
        let found = match (self.get(collection)?, self.get(item)?) {
            (Value::Set(set), key @ (Value::Whole(_) | Value::Text(_))) => set.contains(key),
            (Value::Map(map), key @ (Value::Whole(_) | Value::Text(_))) => map.contains(key),
            (Value::Object(_), _) | (_, Value::Object(_)) => return None,
            (collection, item) => collection.contains(item).ok()?,
        };
        self.spend_register(item);
        self.spend_register(collection);
        self.put(to, Value::Boolean(found == wanted))
    }

    #[inline(always)]
    pub fn jump_on(
        &mut self,
        orders: u8,
        test: Test,
        a: Register,
        b: Register,
        target: Address,
    ) -> Action {
        jump_if(self.tested(orders, test, a, b)?, target)
    }

    #[inline(always)]
    pub fn jump_on_whole(&self, orders: u8, a: Register, b: i32, target: Address) -> Action {
        match *self.get(a)? {
            Value::Whole(a) => jump_if(Test::jumps(orders, a, b.into()), target),
            Value::Decimal(a) => jump_if(Test::jumps(orders, a, b.into()), target),
            _ => None,
        }
    }
}
