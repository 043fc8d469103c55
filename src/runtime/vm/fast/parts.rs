//! Elements of lists, entries of maps and fields of records.

use std::mem;
use std::rc::Rc;

use super::arithmetic::Small;
use super::machine::{Action, Flow, Machine, copy};
use super::storing::store;
use crate::common::notation::Operator;
use crate::runtime::Value;
use crate::runtime::instruction::{Field, Instruction, Operand, Register};
use crate::runtime::program::{PathStep, Root};
use crate::runtime::value::access::position;
use crate::runtime::value::{List, Record, copying};

#[inline(always)]
pub fn element<'a>(list: &'a Value, index: &Value) -> Option<&'a Value> {
    let (Value::List(list), &Value::Whole(index)) = (list, index) else { return None };
    let list: &[Value] = list;
    list.get(from_start(index, list.len())?)
}

/// May lie past the end.
#[inline(always)]
fn from_start(index: i64, length: usize) -> Option<usize> {
    if index >= 0 {
        return usize::try_from(index).ok();
    }
    std::hint::cold_path();
    position(index, length)
}

/// An element of a list that nothing else holds.
#[inline(always)]
fn element_mut(list: &mut Rc<List>, index: i64) -> Option<&mut Value> {
    let list: &mut [Value] = Rc::get_mut(list)?;
    let at = from_start(index, list.len())?;
    list.get_mut(at)
}

/// A key that needs no checking. A temporary text stays in its register, which at worst costs one short copy.
#[inline(always)]
pub fn simple_key(key: &Value) -> Option<&Value> {
    const SHORT_KEY: usize = 1 << 10;
    match key {
        Value::Whole(_) => Some(key),
        Value::Text(text) if text.len() < SHORT_KEY => Some(key),
        _ => None,
    }
}

#[inline(always)]
pub fn field_of(record: &Value, field: Field, first_try: bool) -> Option<&Value> {
    let Value::Record(record) = record else { return None };
    record.fields.get(position_in(record, field, first_try)?)
}

#[inline(always)]
fn position_in(record: &Record, field: Field, first_try: bool) -> Option<usize> {
    if first_try { record.guessed_position(field) } else { record.quick_position(field) }
}

/// `$to = $of[$key]`, for references `$of` and `$key`.
macro_rules! index {
    ($machine:ident, $to:expr, $of:expr, $key:expr) => {
        match ($of, $key) {
            (list @ Value::List(_), index) => copy!($machine, $to, element(list, index)?),
            _ if $machine.first_try => None,
            (Value::Map(map), key) => copy!($machine, $to, map.get(simple_key(key)?)?),
            (Value::Text(text), &Value::Whole(index)) => {
                let at = position(index, text.characters())?;
                $machine.put($to, text.between(at, at + 1).into())
            }
            _ => None,
        }
    };
}

impl Machine<'_, '_> {
    /// As common as indexing, so its first try makes no call. What it declines gets the real one.
    #[inline(always)]
    pub fn length(&mut self, to: Register, of: Register, temporary: bool, skip: u16) -> Action {
        let length = match self.get(of)? {
            Value::List(list) => list.len(),
            Value::Text(text) => text.characters(),
            _ if self.first_try => return None,
            Value::Set(set) => set.len(),
            Value::Map(map) => map.len(),
            _ => return Some(Flow::Next),
        };
        if temporary {
            self.second_try()?;
            self.spend(Operand { register: of, temporary });
        }
        self.put(to, Value::Whole(length as i64))?;
        Some(Flow::Skip(skip.into()))
    }

    #[inline(always)]
    pub fn unpack_pair(&mut self, first: Register, from: Register) -> Action {
        self.second_try()?;
        let Value::List(list) = self.get(from)? else { return None };
        let [a, b] = <&[Value; 2]>::try_from(&list[..]).ok()?.clone();
        self.spend_register(from);
        self.put(first, a).and(self.put(first + 1, b))
    }

    #[inline(always)]
    pub fn root(&self, root: Root) -> Option<&Value> {
        match root {
            Root::Register(register) => self.get(register),
            Root::Global(global) => self.global(global),
        }
    }

    #[inline(always)]
    pub fn index(&mut self, to: Register, of: Root, key: Register) -> Action {
        let is_simple = matches!(self.get(key)?, Value::Whole(_) | Value::Text(_));
        if self.first_try || is_simple {
            return index!(self, to, self.root(of)?, self.get(key)?);
        }
        let whole = self.root(of).filter(|it| !matches!(it, Value::Object(_)))?;
        let part = whole.index(self.get(key)?).ok()?;
        self.spend_register(key);
        self.put(to, part)
    }

    #[inline(always)]
    pub fn index_twice(
        &mut self,
        to: Register,
        of: Root,
        key: Register,
        inner_key: Register,
    ) -> Action {
        index!(self, to, element(self.root(of)?, self.get(key)?)?, self.get(inner_key)?)
    }

    #[inline(always)]
    pub fn index_before_field(&mut self, to: Register, of: Root, key: Register) -> Action {
        match self.index_then_field(of, key) {
            None if !self.first_try => self.index(to, of, key),
            action => action,
        }
    }

    /// `list[key].field`, together with the following instruction, so that the record is never held.
    #[inline(always)]
    fn index_then_field(&mut self, of: Root, key: Register) -> Action {
        let Instruction::Field { to, field, skip, .. } = self.following.instruction else {
            return None;
        };
        copy!(
            self,
            to,
            field_of(element(self.root(of)?, self.get(key)?)?, field, self.first_try)?
        )?;
        self.skip(1 + u32::from(skip))
    }

    #[inline(always)]
    pub fn field(&mut self, to: Register, of: Register, field: Field, skip: u16) -> Action {
        match self.get(of)? {
            record @ Value::Record(_) => copy!(self, to, field_of(record, field, self.first_try)?),
            Value::Map(_) | Value::Object(_) if self.first_try => None,
            Value::Map(map) => {
                copy!(self, to, map.get(self.context.program.constants.get(field.name as usize)?)?)
            }
            Value::Object(_) | Value::Shared(_) => None,
            _ => return (skip > 0).then_some(Flow::Next),
        }?;
        if skip == 0 { Some(Flow::Next) } else { self.skip(skip.into()) }
    }

    #[inline(always)]
    pub fn set_index(&mut self, of: Register, key: Register, value: Operand) -> Action {
        if self.first_try {
            let index = self.whole(key)?;
            return self.set_plain(
                value.register,
                #[inline(always)]
                |machine| {
                    let Value::List(list) = machine.get_mut(of)? else {
                        return None;
                    };
                    element_mut(list, index)
                },
            );
        }
        let new = self.get(value.register)?.clone();
        match self.registers.get_disjoint_mut([of as usize, key as usize]).ok()? {
            [Value::Map(map), key] => {
                let (map, key) = (Rc::get_mut(map)?, simple_key(key)?);
                match map.get_mut(key) {
                    Some(slot) => store(slot, new),
                    None => {
                        map.check_room_for(key).ok()?;
                        map.insert(key.clone(), new);
                    }
                }
            }
            [Value::List(list), Value::Whole(index)] => store(element_mut(list, *index)?, new),
            _ => return None,
        }
        self.spend(value);
        Some(Flow::Next)
    }

    /// Stores a number or a boolean over a part that has nothing to free.
    #[inline(always)]
    fn set_plain(
        &mut self,
        value: Register,
        part: impl FnOnce(&mut Self) -> Option<&mut Value>,
    ) -> Action {
        match *self.get(value)? {
            Value::Whole(whole) => {
                store(part(self).filter(|part| part.owns_nothing())?, Value::Whole(whole))
            }
            Value::Decimal(decimal) => {
                store(part(self).filter(|part| part.owns_nothing())?, Value::Decimal(decimal))
            }
            Value::Boolean(boolean) => {
                store(part(self).filter(|part| part.owns_nothing())?, Value::Boolean(boolean))
            }
            _ => return None,
        }
        Some(Flow::Next)
    }

    #[inline(always)]
    pub fn set_path(&mut self, path: u32, value: Operand) -> Action {
        if self.first_try {
            return self.set_plain(
                value.register,
                #[inline(always)]
                |machine| machine.part(path),
            );
        }
        let new = self.get(value.register)?.clone();
        store(self.part(path)?, new);
        self.spend(value);
        Some(Flow::Next)
    }

    #[inline(always)]
    pub fn update_path(&mut self, path: u32, operator: Operator, value: Register) -> Action {
        let change = Small::of(self.get(value)?)?;
        updated(self.part(path)?, operator, change)
    }

    #[inline(always)]
    pub fn release_part(&mut self, path: u32, is_seen: bool) -> Action {
        let (is_kept, first_try) = (is_seen && !self.context.vm.ends_on_error(), self.first_try);
        let part = self.part(path)?;
        if !is_kept && !part.owns_nothing() {
            (!first_try).then(|| store(part, Value::Nothing))?;
        }
        Some(Flow::Next)
    }

    /// Goes on to the real call if the part is no list of its own.
    #[inline(always)]
    pub fn push(
        &mut self,
        value: Operand,
        skip: u16,
        list: impl FnOnce(&mut Self) -> Option<&mut Value>,
    ) -> Action {
        self.second_try()?;
        let item = self.get(value.register)?.clone();
        // A comprehension has no real call to fall back on.
        let Some(Value::List(list)) = list(self) else { return (skip > 0).then_some(Flow::Next) };
        if skip > 0 && (!list.grows_cheaply() || copying::is_costly(list, list.len())) {
            return Some(Flow::Next);
        }
        Rc::make_mut(list).push(item);
        self.spend(value);
        self.skip(skip.into())
    }

    /// The part at the end of a path. A record with other holders is copied, on the second try.
    #[inline(always)]
    pub fn part(&mut self, path: u32) -> Option<&mut Value> {
        let path = self.context.program.paths.get(path as usize)?;
        self.part_of(path.root, &path.steps)
    }

    #[inline(always)]
    pub fn part_of(&mut self, root: Root, steps: &[PathStep]) -> Option<&mut Value> {
        let (constants, first_try) = (&self.context.program.constants, self.first_try);
        let (before, whole, after) = match root {
            Root::Global(_) if !self.context.may_change_globals => return None,
            Root::Global(global) => (
                &*self.registers,
                self.context.globals.get_mut(global as usize).filter(|value| value.is_set())?,
                &[][..],
            ),
            Root::Register(root) => {
                let (before, rest) = self.registers.split_at_mut_checked(root as usize)?;
                let (root, after) = rest.split_first_mut()?;
                (&*before, root, &*after)
            }
        };
        let key = |register: Register| match (register as usize).checked_sub(before.len() + 1) {
            Some(at) => after.get(at),
            None => before.get(register as usize),
        };
        let mut part = whole;
        for step in steps {
            part = step_into(part, *step, key, constants, first_try)?;
        }
        Some(part)
    }
}

#[inline(always)]
pub fn step_into<'v, 'k>(
    whole: &'v mut Value,
    step: PathStep,
    key: impl Fn(Register) -> Option<&'k Value>,
    constants: &'k [Value],
    first_try: bool,
) -> Option<&'v mut Value> {
    match (step, whole) {
        (PathStep::Index(register), Value::List(list)) => {
            let &Value::Whole(index) = key(register)? else { return None };
            element_mut(list, index)
        }
        (PathStep::Field(field), Value::Record(record)) => {
            let position = position_in(record, field, first_try)?;
            if first_try { Rc::get_mut(record)? } else { Rc::make_mut(record) }
                .fields
                .get_mut(position)
        }
        (step, Value::Map(map)) => {
            let map = Rc::get_mut(map).filter(|_| !first_try)?;
            map.get_mut(match step {
                PathStep::Index(register) => simple_key(key(register)?)?,
                PathStep::Field(field) => constants.get(field.name as usize)?,
            })
        }
        _ => None,
    }
}

#[inline(always)]
pub fn updated(part: &mut Value, operator: Operator, change: Small) -> Action {
    match Small::of(part)?.apply(operator, change)? {
        Small::Whole(whole) => mem::forget(mem::replace(part, Value::Whole(whole))),
        Small::Decimal(decimal) => mem::forget(mem::replace(part, Value::Decimal(decimal))),
    }
    Some(Flow::Next)
}
