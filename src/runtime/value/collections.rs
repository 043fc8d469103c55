//! Sets, maps and records, and how to free containers however deeply they nest.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::{MapEntries, SetMembers, Value};
use crate::common::Result;
use crate::runtime::instruction::Field;
use crate::runtime::running;

macro_rules! container {
    ($name:ident, $contents:ty) => {
        #[derive(Clone, Default)]
        pub struct $name(pub $contents);

        impl Deref for $name {
            type Target = $contents;

            #[inline(always)]
            fn deref(&self) -> &$contents {
                &self.0
            }
        }

        impl DerefMut for $name {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut $contents {
                &mut self.0
            }
        }

        impl Drop for $name {
            fn drop(&mut self) {
                if !self.0.is_empty() {
                    free(std::mem::take(&mut self.0));
                }
            }
        }
    };
}

container!(Fields, Vec<Value>);
container!(Set, SetMembers);
container!(Map, MapEntries);

#[derive(Clone)]
pub struct Record {
    pub kind: Rc<RecordKind>,
    /// A copy of the kind's number, which saves a load on every field access.
    pub kind_id: u32,
    pub fields: Fields,
}

#[derive(Default)]
pub struct RecordKind {
    pub name: Rc<str>,
    pub fields: Vec<Rc<str>>,
    /// The constants that hold those names; empty for a built-in's record.
    pub keys: Vec<u32>,
    pub is_shared: bool,
    pub methods: Vec<Method>,
    /// The slot of the method `text`.
    pub text: Option<u32>,
}

pub struct Method {
    pub name: Rc<str>,
    /// Methods of one name that are called alike share this: the slot of the first of them.
    pub selector: u32,
    pub slot: u32,
}

/// A container with fewer items may double without asking whether there is memory for it.
pub(super) const FEW_ITEMS: usize = 4096;

impl Map {
    /// Fails if a new key would make the map double, and that would not fit in memory.
    #[inline]
    pub fn check_room_for(&self, key: &Value) -> Result<()> {
        const ENTRY: usize = 2 * size_of::<Value>() + 3 * size_of::<usize>();
        if self.len() < self.capacity() || self.len() < FEW_ITEMS || self.contains(key) {
            return Ok(());
        }
        running::watch().reserve(noun!("this map"), self.len() as u64, ENTRY)
    }
}

impl Record {
    /// Where a field is, if the compiler guessed this kind of record.
    #[inline(always)]
    pub fn guessed_position(&self, field: Field) -> Option<usize> {
        (self.kind_id == u32::from(field.kind)).then_some(field.position.into())
    }

    /// Where a field is, found without comparing text.
    #[inline(always)]
    pub fn quick_position(&self, field: Field) -> Option<usize> {
        self.guessed_position(field)
            .or_else(|| self.kind.keys.iter().position(|&key| key == field.name))
    }
}

impl RecordKind {
    pub fn position_of(&self, field: &str) -> Option<usize> {
        self.fields.iter().position(|name| **name == *field)
    }
}

impl Value {
    /// The slot of one of its record's methods.
    #[inline(always)]
    pub fn method(&self, selector: u32) -> Option<u32> {
        let mut methods = self.record_kind()?.methods.iter();
        methods.find(|method| method.selector == selector).map(|method| method.slot)
    }

    /// A record made by a built-in, such as the result of `proof`.
    pub fn record<const N: usize>(name: &str, fields: [(&str, Value); N]) -> Self {
        let (names, values): (Vec<_>, Vec<_>) =
            fields.into_iter().map(|(name, value)| (Rc::from(name), value)).unzip();
        let kind = Rc::new(RecordKind { name: name.into(), fields: names, ..Default::default() });
        Self::Record(Rc::new(Record { kind, kind_id: u32::MAX, fields: Fields(values) }))
    }
}

/// Drops a container's contents. Past a safe depth they are put off until the outermost drop.
#[inline]
pub(super) fn free<T: Any>(contents: T) {
    const SAFE_DEPTH: u32 = 64;
    thread_local! {
        static DEPTH: Cell<u32> = const { Cell::new(0) };
        static ANY_PUT_OFF: Cell<bool> = const { Cell::new(false) };
        static PUT_OFF: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
    }
    let depth = DEPTH.get();
    if depth == SAFE_DEPTH {
        PUT_OFF.with_borrow_mut(|put_off| put_off.push(Box::new(contents)));
        return ANY_PUT_OFF.set(true);
    }
    DEPTH.set(depth + 1);
    drop(contents);
    if depth == 0 && ANY_PUT_OFF.get() {
        while let Some(next) = PUT_OFF.with_borrow_mut(Vec::pop) {
            drop(next);
        }
        ANY_PUT_OFF.set(false);
    }
    DEPTH.set(depth);
}
