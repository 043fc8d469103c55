//! Snapshots as a few small numbers each, without their counters, for games of millions of states.

use std::hash::{BuildHasher, Hasher};
use std::rc::Rc;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use indexmap::IndexMap;

use crate::common::Result;
use crate::common::notation::Operator;
use crate::runtime::{Snapshot, Value, Vm, operate_plain};

/// The name of a value in a snapshot, and for a counter its weight in the result.
type Slot = (Option<Rc<str>>, Option<i64>);

/// A *key* is the position of a snapshot's frames, and then a code for each of its values. Equal
/// snapshots have equal keys.
#[derive(Default)]
pub struct Packer {
    /// Snapshots without their values.
    shapes: IndexMap<Snapshot, Vec<Slot>, FixedState>,
    /// An even code is twice a position here. An odd one holds a small whole number.
    values: Vec<Value>,
    positions: HashTable<(u32, u32)>,
    ignores_set_order: bool,
    /// Whether counters stay in the state.
    pub keeps_counters: bool,
    /// About how much memory it keeps in use.
    pub bytes: u64,
}

impl Packer {
    /// Sets a snapshot's counters to 0, and gives what they would have added to the result.
    #[inline]
    pub fn pack(
        &mut self,
        vm: &mut Vm,
        snapshot: &mut Snapshot,
        key: &mut Vec<u32>,
    ) -> Result<Value> {
        let values = std::mem::take(&mut snapshot.values);
        let shape = self.shapes.get_index_of(snapshot).unwrap_or_else(|| {
            let mut slots = vm.slots_of(snapshot);
            slots.iter_mut().for_each(|slot| slot.1 = slot.1.filter(|_| !self.keeps_counters));
            self.bytes += (snapshot.bytes() + size_of_val(&slots[..])) as u64;
            self.shapes.insert_full(snapshot.clone(), slots).0
        });
        snapshot.values = values;
        let mut reward = Value::Whole(0);
        for (slot, value) in self.shapes[shape].iter().zip(&mut snapshot.values) {
            if let Some(weight) = slot.1.filter(|_| value.is_number()) {
                let count = std::mem::replace(value, Value::Whole(0));
                if weight != 0 {
                    let term =
                        operate_plain(Operator::Multiply, &count, &weight.into(), vm.watch())?;
                    reward = operate_plain(Operator::Add, &reward, &term, vm.watch())?;
                }
            }
        }
        self.ignores_set_order = snapshot.ignores_set_order;
        key.push(shape as u32);
        key.extend(snapshot.values.iter().map(|value| self.code(value)));
        Ok(reward)
    }

    /// Values that no program could tell apart have the same code.
    #[inline]
    pub fn code(&mut self, value: &Value) -> u32 {
        if let Value::Whole(small @ -0x4000_0000..0x4000_0000) = *value {
            return (small as u32) << 1 | 1;
        }
        let mut hasher = FixedState::default().build_hasher();
        Snapshot::hash_value(self.ignores_set_order, value, &mut hasher);
        let hash = hasher.finish() as u32;
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(known, position): &(u32, u32)| {
            known == hash
                && Snapshot::is_same(self.ignores_set_order, &self.values[position as usize], value)
        };
        if let Some((_, position)) = self.positions.find(widened(hash), is_same) {
            return position << 1;
        }
        let position = self.values.len() as u32;
        self.bytes += (value.unshared_bytes() + 2 * size_of::<Value>()) as u64;
        self.values.push(value.clone());
        self.positions.insert_unique(widened(hash), (hash, position), |entry| widened(entry.0));
        position << 1
    }

    #[inline]
    pub fn value(&self, code: u32) -> Value {
        match code & 1 {
            1 => Value::Whole((code as i32 >> 1).into()),
            _ => self.values[code as usize >> 1].clone(),
        }
    }

    pub fn unpack(&self, key: &[u32], snapshot: &mut Snapshot) {
        if let Some((shape, _)) = self.shapes.get_index(key[0] as usize) {
            snapshot.clone_from(shape);
        }
        snapshot.values.extend(key[1..].iter().map(|&code| self.value(code)));
        snapshot.ignores_set_order = self.ignores_set_order;
    }

    /// The name and the code of each variable in a key, outermost first. A counter is none.
    pub fn variables<'a>(&'a self, key: &'a [u32]) -> impl Iterator<Item = (&'a str, u32)> {
        self.shapes[key[0] as usize].iter().zip(&key[1..]).filter_map(|(slot, &code)| {
            let is_counter = slot.1.is_some() && self.value(code).is_number();
            Some((slot.0.as_deref().filter(|_| !is_counter)?, code))
        })
    }

    /// Whether a snapshot is the one that a key was made of, but for its counters.
    pub fn fits(&self, key: &[u32], snapshot: &Snapshot) -> bool {
        let Some((shape, slots)) = self.shapes.get_index(key[0] as usize) else { return false };
        let fits = |((slot, &code), value): ((&Slot, &u32), &Value)| {
            slot.1.is_some() || Snapshot::is_same(true, &self.value(code), value)
        };
        shape == snapshot && slots.iter().zip(&key[1..]).zip(&snapshot.values).all(fits)
    }
}
