//! Starting and advancing loops, and unpacking their items.

use crate::common::Result;
use crate::runtime::Value;
use crate::runtime::Vm;
use crate::runtime::instruction::{Address, Register};

impl Vm {
    pub(super) fn start_items(&mut self, state: Register, items: Value, pairs: bool) -> Result<()> {
        if items.length().is_none() {
            let problem = wrong_kind!(
                "`for` goes through a list, a range, a set, a map or text, but this is {found}.",
                found = &items
            );
            let count_up = items.as_whole().map(|_| {
                msg!(
                    "To count, give a range: `1..{end}`, or `0..<{end}` for indexes.",
                    end = self.sources.text(self.span())
                )
            });
            return Err(problem.maybe_hint(count_up));
        }
        let counter = if let Value::Range(range) = &items { range.small() } else { None };
        let values = match counter {
            Some((start, step, count)) => [start, start + step * count, step].map(Value::Whole),
            None => [items, Value::Whole(0), pairs.into()],
        };
        (state..).zip(values).for_each(|(register, value)| self.set(register, value));
        Ok(())
    }

    pub(super) fn start_indexes(&mut self, state: Register) -> Result<()> {
        let items = self.take(state);
        let Value::List(list) = &items else {
            let hint = match items {
                Value::Map(_) => {
                    Some(msg!("To change a map's values, write `for key in m {{ m[key] = … }}`."))
                }
                _ => items.length().map(|_| msg!("`list(…)` makes a list of its items.")),
            };
            let problem = wrong_kind!(
                "`for changing` changes the items of a list, but this is {found}.",
                found = &items
            );
            return Err(problem.maybe_hint(hint));
        };
        (state..).zip([0, list.len(), 1]).for_each(|(register, it)| self.set(register, it.into()));
        Ok(())
    }

    pub(super) fn next_item(&mut self, state: Register, to: Register, target: Address) {
        if let [Value::Whole(counter), Value::Whole(end), Value::Whole(step)] =
            *self.registers(state, 3)
            && counter != end
        {
            self.set(to, counter.into());
            self.set(state, (counter + step).into());
            return self.jump_if(true, target);
        }
        let [items, Value::Whole(at), Value::Boolean(pairs)] = self.registers(state, 3) else {
            return;
        };
        if Some(*at as u64) >= items.length() {
            return;
        }
        let item = match items {
            Value::Map(map) if *pairs => map
                .get_index(*at as usize)
                .map(|(key, value)| vec![key.clone(), value.clone()])
                .into(),
            _ => items.item(*at as u64),
        };
        *at += 1;
        self.set(to, item);
        self.next = target as usize;
    }

    pub(super) fn start_repeat(&mut self, counter: Register) -> Result<()> {
        let count = self.register(counter);
        let Some(whole) = count.as_whole() else {
            let problem = no_number!(
                "`repeat` needs a whole number of times, but this is {found}.",
                found = count
            );
            return Err(problem.maybe_hint(
                count.is_number().then(|| msg!("`round(…)` gives the nearest whole number.")),
            ));
        };
        if whole < 0.into() {
            bail!(
                "`repeat` cannot do something {number} times: the count must be 0 or more.",
                number = count.brief()
            );
        }
        self.set(counter, Value::Whole(whole.try_into().unwrap_or(i64::MAX)));
        Ok(())
    }

    pub(super) fn unpack(&mut self, first: Register, count: u32, from: Register) -> Result<()> {
        let whole = self.operand(from);
        let fields = whole.field_values()?.map(Value::from);
        let parts = fields.as_ref().unwrap_or(&whole);
        let Some(items) = parts.items().filter(|_| !matches!(parts, Value::Map(_))) else {
            let problem = problem!(
                "There are {count} names here, so this needs a list of {count} items, but this is {found}."
                    | "There are {count} names here, so this needs a list of {count} items, but this is {found}.",
                count,
                found = whole.described()
            );
            return Err(problem.maybe_hint(crate::runtime::faults::advice(&whole, false)));
        };
        if items.remaining() != u64::from(count) {
            bail!(
                "There are {count} names here, so this needs a list of {count} items, but {found} has {items}."
                    | "There are {count} names here, so this needs a list of {count} items, but {found} has {items}.",
                count,
                found = whole.described(),
                items = noun!("{count} item" | "{count} items", count = items.remaining())
            );
        }
        (first..).zip(items).for_each(|(register, item)| self.set(register, item));
        Ok(())
    }
}
