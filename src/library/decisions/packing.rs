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

/// Finds things that are kept elsewhere by their hashes, in eight bytes each.
#[derive(Default)]
pub struct Positions(HashTable<(u32, u32)>);

impl Positions {
    #[inline]
    pub fn find(&self, hash: u32, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        self.0.find(widened(hash), |entry| entry.0 == hash && is_it(entry.1)).map(|entry| entry.1)
    }

    pub fn add(&mut self, hash: u32, position: u32) {
        self.0.insert_unique(widened(hash), (hash, position), |entry| widened(entry.0));
    }
}

fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// A *key* is the position of a snapshot's frames, and then a code for each of its values. Equal
/// snapshots have equal keys.
#[derive(Default)]
pub struct Packer {
    /// Snapshots without their values.
    shapes: IndexMap<Snapshot, Vec<Slot>, FixedState>,
    /// An even code is twice a position here. An odd one holds a small whole number.
    values: Vec<Value>,
    positions: Positions,
    /// For each slot, the code that it had last. Most keep their values, which then need no hash.
    latest: Vec<Vec<u32>>,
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
            self.latest.push(vec![0; slots.len()]);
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
        for (slot, value) in snapshot.values.iter().enumerate() {
            let code = self.code(value, self.latest[shape][slot]);
            self.latest[shape][slot] = code;
            key.push(code);
        }
        Ok(reward)
    }

    /// Values that no program could tell apart have the same code. `likely` is tried first.
    #[inline]
    pub fn code(&mut self, value: &Value, likely: u32) -> u32 {
        match *value {
            Value::Whole(small @ -0x4000_0000..0x4000_0000) => (small as u32) << 1 | 1,
            _ if self.is_at(likely >> 1, value) => likely & !1,
            _ => self.hashed_code(value),
        }
    }

    fn hashed_code(&mut self, value: &Value) -> u32 {
        let mut hasher = FixedState::default().build_hasher();
        Snapshot::hash_value(self.ignores_set_order, value, &mut hasher);
        let hash = hasher.finish() as u32;
        if let Some(position) = self.positions.find(hash, |it| self.is_at(it, value)) {
            return position << 1;
        }
        let position = self.values.len() as u32;
        self.bytes += (value.unshared_bytes() + 2 * size_of::<Value>()) as u64;
        self.values.push(value.clone());
        self.positions.add(hash, position);
        position << 1
    }

    #[inline]
    fn is_at(&self, position: u32, value: &Value) -> bool {
        let known = self.values.get(position as usize);
        known.is_some_and(|known| Snapshot::is_same(self.ignores_set_order, known, value))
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
