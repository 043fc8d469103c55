//! Finding a record's methods, and printing with the one called `text`.

use std::rc::Rc;

use crate::common::spelling::closest;
use crate::common::{Problem, Result};
use crate::runtime::{Value, Vm, faults};

impl Vm {
    /// The slot of the method that a call has come to.
    pub(super) fn method_of(&self, receiver: &Value, selector: u32) -> Result<u32> {
        receiver.method(selector).ok_or_else(|| self.no_method(receiver, selector))
    }

    #[cold]
    fn no_method(&self, receiver: &Value, selector: u32) -> Problem {
        let name = &self.program.slots[selector as usize];
        let Some(kind) = receiver.record_kind() else {
            let problem = problem!(
                "`{name}` is a method of a record, but this is {found}.",
                name,
                found = receiver.described()
            );
            let hint = match receiver {
                Value::Nothing => Some(faults::NO_RECORD_THERE),
                _ => faults::advice(receiver, false),
            };
            return problem.maybe_hint(hint);
        };
        let hint = match closest(name, kind.methods.iter().map(|method| &*method.name)) {
            _ if kind.position_of(name).is_some() => {
                Some(msg!("It is a field, so read it without brackets: `.{name}`.", name))
            }
            meant => meant.map(|meant| msg!("Did you mean `{meant}`?", meant)),
        };
        problem!("This {kind} has no method `{name}`.", kind = receiver.noun(), name)
            .maybe_hint(hint)
    }

    /// As it would be typed, but a record that has a method `text` as that says.
    pub fn source_of(&mut self, value: &Value) -> Result<String> {
        self.source_within(value, None)
    }

    /// [`Self::source_of`], perhaps cut to `most` characters.
    pub fn source_within(&mut self, value: &Value, most: Option<usize>) -> Result<String> {
        value.written(&self.watch.clone(), most, &mut |record, slot| self.own_text(record, slot))
    }

    /// [`Self::source_of`], with text bare.
    pub fn text_of(&mut self, value: &Value) -> Result<String> {
        value.as_text().map_or_else(|| self.source_of(value), |text| Ok(text.to_owned()))
    }

    fn own_text(&mut self, record: &Value, slot: u32) -> Result<String> {
        let method = self.program.closure(self.function_in(slot)?, Vec::new());
        let address = match record {
            Value::Record(it) => Rc::as_ptr(it).addr(),
            Value::Shared(it) => Rc::as_ptr(it).addr(),
            _ => 0,
        };
        if !self.being_printed.insert(address) {
            let Value::Record(_) = record else { return Ok(format!("{}(…)", record.kind())) };
            return Err(problem!(
                "The method `text` asks for its own record's text, so it would never end."
            )
            .hint(msg!("Make the text from the record's fields instead.")));
        }
        let text = self.call(&method, std::slice::from_ref(record));
        self.being_printed.remove(&address);
        match text? {
            Value::Text(text) => Ok(text.to_string()),
            other => Err(problem!(
                "The method `text` of `{record}` must return text, but it gave {found}.",
                record = record.kind(),
                found = other.described()
            )
            .hint(msg!("End it with a line such as `return \"…\"`."))),
        }
    }
}
