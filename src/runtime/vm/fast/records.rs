//! Making records, finding methods, and the fields of shared records.
//!
//! Only a program that has a shared record gets the handlers for them.

use std::mem::{self, ManuallyDrop};
use std::rc::Rc;

use super::machine::{Action, Flow, Machine, copy, jump_if};
use super::parts::{element, field_of, step_into, updated};
use super::storing::store;
use crate::common::notation::Operator;
use crate::runtime::Value;
use crate::runtime::instruction::{Address, Field, Operand, Register, Test};
use crate::runtime::program::PathStep;
use crate::runtime::value::{Fields, Shared, cycles};

#[inline(always)]
fn position_in(record: &Shared, field: Field) -> Option<usize> {
    match record.kind_id == u32::from(field.kind) {
        true => Some(field.position.into()),
        false => record.kind.keys.iter().position(|&key| key == field.name),
    }
}

impl Machine<'_, '_> {
    #[inline(always)]
    pub fn make_record(&mut self, to: Register, kind_id: u32) -> Action {
        self.second_try()?;
        let kind = self.context.program.record_kinds.get(kind_id as usize)?;
        if kind.is_shared && !self.context.may_change_globals {
            return None;
        }
        let fields = self.registers.get_mut(..kind.fields.len())?.iter_mut().map(mem::take);
        let record = Value::new_record(kind.clone(), kind_id, Fields(fields.collect()));
        self.put(to, record)
    }

    /// Whether [`Self::put_link`] will succeed.
    #[inline(always)]
    fn can_link(&self, to: Register) -> bool {
        self.can_put(to) || matches!(self.get(to), Some(Value::Shared(_)))
    }

    /// [`Self::put`], which replaces a shared record even on the first try, as a walk does.
    #[inline(always)]
    fn put_link(&mut self, to: Register, value: Value) -> Action {
        #[cold]
        #[inline(never)]
        fn free(_last: Rc<Shared>) {}

        let value = ManuallyDrop::new(value);
        if let slot @ Value::Shared(_) = self.get_mut(to)? {
            match mem::replace(slot, ManuallyDrop::into_inner(value)) {
                Value::Shared(old) => match Rc::strong_count(&old) {
                    1 => free(old),
                    _ => drop(old),
                },
                other => mem::forget(other),
            }
            return Some(Flow::Next);
        }
        self.put(to, ManuallyDrop::into_inner(value))
    }

    #[inline(always)]
    pub fn copy_link(&mut self, to: Register, from: Register) -> Action {
        match self.get(from)? {
            Value::Nothing => self.put_link(to, Value::Nothing),
            Value::Shared(record) if self.can_link(to) => {
                self.put_link(to, Value::Shared(record.clone()))
            }
            other => copy!(self, to, other),
        }
    }

    #[inline(always)]
    pub fn shared_field(&mut self, to: Register, of: Register, field: Field, skip: u16) -> Action {
        let Value::Shared(record) = self.get(of)? else { return self.field(to, of, field, skip) };
        self.can_link(to).then_some(())?;
        let fields = record.fields.try_borrow().ok()?;
        macro_rules! give {
            ($value:expr) => {{
                let value = $value;
                drop(fields);
                self.put_link(to, value)?
            }};
        }
        match fields.get(position_in(record, field)?)? {
            &Value::Whole(whole) => give!(Value::Whole(whole)),
            &Value::Decimal(decimal) => give!(Value::Decimal(decimal)),
            Value::Nothing => give!(Value::Nothing),
            Value::Shared(next) => give!(Value::Shared(next.clone())),
            other if self.first_try || !other.is_set() => return None,
            other => give!(other.clone()),
        };
        if skip == 0 { Some(Flow::Next) } else { self.skip(skip.into()) }
    }

    /// `==` or `!=`, where the sides may be shared records or `nothing`.
    #[inline(always)]
    pub fn jump_on_link(
        &mut self,
        orders: u8,
        test: Test,
        a: Register,
        b: Register,
        target: Address,
    ) -> Action {
        let same = match (self.get(a)?, self.get(b)?) {
            (Value::Nothing, Value::Nothing) => return jump_if(orders == Test::EQUAL, target),
            (Value::Shared(a), Value::Shared(b)) => Rc::ptr_eq(a, b),
            (Value::Shared(_), Value::Nothing) | (Value::Nothing, Value::Shared(_)) => false,
            _ => return self.jump_on(orders, test, a, b, target),
        };
        let note = self.context.program.notes.get(self.op.address as usize)?;
        for register in [a, b] {
            if register >= note.first_temporary && !self.get(register)?.owns_nothing() {
                self.second_try()?;
                store(self.get_mut(register)?, Value::Unset);
            }
        }
        jump_if(same == (orders == Test::EQUAL), target)
    }

    #[inline(always)]
    pub fn jump_if_shared(&self, path: u32, target: Address) -> Action {
        self.second_try()?;
        self.change_shared(path, false, |_| Some(Flow::Jump(target)))
    }

    #[inline(always)]
    pub fn set_shared(&mut self, path: u32, value: Operand) -> Action {
        self.second_try()?;
        let new = self.get(value.register)?;
        let set = |part: &mut Value| {
            store(part, new.clone());
            Some(())
        };
        if self.change_shared(path, !new.owns_nothing(), set).is_none() {
            return self.set_path(path, value);
        }
        self.spend(value);
        Some(Flow::Next)
    }

    #[inline(always)]
    pub fn update_shared(&mut self, path: u32, operator: Operator, value: Register) -> Action {
        self.second_try()?;
        let change = self.small(value)?;
        self.change_shared(path, false, |part| updated(part, operator, change))
            .or_else(|| self.update_path(path, operator, value))
    }

    #[inline(always)]
    pub fn push_shared(&mut self, path: u32, value: Operand, skip: u16) -> Action {
        self.second_try()?;
        let item = self.get(value.register)?;
        let push = |part: &mut Value| {
            let Value::List(list) = part else { return None };
            Rc::get_mut(list).filter(|it| it.grows_cheaply()).map(|it| it.push(item.clone()))
        };
        if self.change_shared(path, !item.owns_nothing(), push).is_none() {
            return self.push(value, skip, |machine| machine.part(path));
        }
        self.spend(value);
        self.skip(skip.into())
    }

    /// Changes the part at the end of a path that goes through a shared record.
    #[inline(always)]
    fn change_shared<T>(
        &self,
        path: u32,
        may_link: bool,
        change: impl FnOnce(&mut Value) -> Option<T>,
    ) -> Option<T> {
        let program = Some(self.context.program).filter(|_| self.context.may_change_globals)?;
        let path = program.paths.get(path as usize)?;
        let (mut outer, mut steps) = (self.root(path.root)?, path.steps.iter());
        let mut record = loop {
            outer = match outer {
                Value::Shared(record) => break record.clone(),
                _ => match *steps.next()? {
                    PathStep::Index(key) => element(outer, self.get(key)?)?,
                    PathStep::Field(field) => field_of(outer, field, false)?,
                },
            };
        };
        loop {
            let &PathStep::Field(field) = steps.next()? else { return None };
            let mut fields = record.fields.try_borrow_mut().ok()?;
            let mut part = fields.get_mut(position_in(&record, field)?).filter(|it| it.is_set())?;
            let next = loop {
                match (&*part, steps.as_slice()) {
                    (_, []) => {
                        if may_link {
                            cycles::suspect(&record);
                        }
                        return change(part);
                    }
                    (Value::Shared(next), _) => break next.clone(),
                    _ => {
                        let key = |register| self.get(register);
                        part = step_into(part, *steps.next()?, key, &program.constants, false)?
                    }
                }
            };
            drop(fields);
            record = next;
        }
    }
}
