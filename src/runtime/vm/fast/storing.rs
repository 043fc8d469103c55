//! Overwriting, copying and moving values, with as few calls as can be.
//!
//! Values are read and written kind by kind. Copying all 16 bytes of a value whose tag and
//! number were just stored apart would stall the processor.

use std::mem::{self, ManuallyDrop};
use std::rc::Rc;

use crate::runtime::Value;

/// Overwrites a value, with no call unless the old one has something to free.
#[inline(always)]
pub fn store(slot: &mut Value, value: Value) {
    // Guarded like this, the new value need not be kept in memory in case freeing should panic.
    let value = ManuallyDrop::new(value);
    if !slot.owns_nothing() && !release_shared(slot) {
        release(slot);
    }
    mem::forget(mem::replace(slot, ManuallyDrop::into_inner(value)));
}

/// [`store`] of a copy.
#[inline(always)]
pub fn store_copy(slot: &mut Value, value: &Value) {
    match *value {
        Value::Whole(whole) => store(slot, Value::Whole(whole)),
        Value::Decimal(decimal) => store(slot, Value::Decimal(decimal)),
        Value::Text(ref text) => store(slot, Value::Text(text.clone())),
        Value::Object(ref object) => store(slot, Value::Object(object.clone())),
        _ => store(slot, value.clone()),
    }
}

/// Moves a value, and leaves its place unset.
#[inline(always)]
pub fn shift(to: &mut Value, from: &mut Value) {
    store(to, Value::Unset);
    move_over(to, from);
}

/// [`shift`], to a place that has nothing to free.
#[inline(always)]
pub fn move_over(to: &mut Value, from: &mut Value) {
    match *from {
        Value::Whole(whole) => mem::forget(mem::replace(to, Value::Whole(whole))),
        Value::Decimal(decimal) => mem::forget(mem::replace(to, Value::Decimal(decimal))),
        Value::Boolean(boolean) => mem::forget(mem::replace(to, Value::Boolean(boolean))),
        _ => mem::swap(to, from),
    }
    mem::forget(mem::take(from));
}

/// Lets go of a text or a list that something else holds too, which needs no call.
#[inline(always)]
pub fn release_shared(slot: &mut Value) -> bool {
    macro_rules! let_go {
        ($kind:ident) => {
            if let Value::$kind(shared) = slot
                && Rc::strong_count(shared) > 1
            {
                match mem::take(slot) {
                    Value::$kind(shared) => drop(shared),
                    other => mem::forget(other),
                }
                return true;
            }
        };
    }
    let_go!(Text);
    let_go!(List);
    false
}

#[inline(always)]
pub fn is_shared(value: &Value) -> bool {
    match value {
        Value::Text(text) => Rc::strong_count(text) > 1,
        Value::List(list) => Rc::strong_count(list) > 1,
        _ => false,
    }
}

#[inline(never)]
pub fn release(slot: &mut Value) {
    match mem::take(slot) {
        Value::List(list) => drop(list),
        Value::Text(text) => drop(text),
        Value::Map(map) => drop(map),
        Value::Record(record) => drop(record),
        Value::Object(object) => drop(object),
        other => drop(other),
    }
}
