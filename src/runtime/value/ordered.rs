//! The hash table of sets and maps. It keeps the order of its keys, and still removes one at once.
//!
//! An entry's *slot* counts the holes that removing has left before it. Its *position* does not.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::fast::FixedState;
use hashbrown::{HashTable, hash_table};

use super::Value;

pub type SetMembers = Ordered<()>;
pub type MapEntries = Ordered<Value>;

#[derive(Clone, Default)]
pub struct Ordered<V> {
    /// At most half are holes, and the last is none.
    entries: Vec<Entry<V>>,
    slots: HashTable<usize>,
    /// The slot of position 0.
    first: usize,
    /// The position that was last looked for among holes, and its slot.
    recent: Cell<(usize, usize)>,
    /// The slot of the key that was last found.
    found: Cell<usize>,
}

/// A hole's key is unset.
#[derive(Clone, Default)]
struct Entry<V> {
    hash: u64,
    key: Value,
    value: V,
}

#[inline(always)]
#[allow(clippy::manual_hash_one, reason = "that is not inlined")]
fn hash_of(key: &Value) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    Value::hash(key, &mut hasher);
    hasher.finish()
}

impl<V: Default> Ordered<V> {
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.capacity().min(self.len() + self.entries.capacity() - self.entries.len())
    }

    #[inline]
    pub fn slot_of(&self, key: &Value) -> Option<usize> {
        self.guessed_slot(key).or_else(|| {
            let slot = *self.slots.find(hash_of(key), |&slot| self.entries[slot].key == *key)?;
            self.found.set(slot);
            Some(slot)
        })
    }

    /// Keys often count up by one, and a key is often used twice running. Neither needs a hash.
    #[inline(always)]
    fn guessed_slot(&self, key: &Value) -> Option<usize> {
        let slot = match (key, &self.entries.first()?.key, &self.entries.last()?.key) {
            (Value::Whole(key), &Value::Whole(first), Value::Whole(last))
                if last.wrapping_sub(first) == self.entries.len() as i64 - 1 =>
            {
                key.wrapping_sub(first) as usize
            }
            _ => self.found.get(),
        };
        let is_there = match (key, &self.entries.get(slot)?.key) {
            (Value::Whole(key), Value::Whole(there)) => key == there,
            (Value::Text(key), Value::Text(there)) => Rc::ptr_eq(key, there) || ***key == ***there,
            _ => false,
        };
        is_there.then_some(slot)
    }

    #[inline]
    pub fn contains(&self, key: &Value) -> bool {
        self.slot_of(key).is_some()
    }

    /// The value of a key, which is added if it is new.
    #[inline]
    pub fn entry(&mut self, key: Value) -> &mut V {
        let (hash, entries) = (hash_of(&key), &self.entries);
        let found = self.slots.entry(hash, |&it| entries[it].key == key, |&it| entries[it].hash);
        let slot = match found {
            hash_table::Entry::Occupied(known) => *known.get(),
            hash_table::Entry::Vacant(new) => {
                new.insert(entries.len());
                self.entries.push(Entry { hash, key, value: V::default() });
                self.entries.len() - 1
            }
        };
        &mut self.entries[slot].value
    }

    /// The entry at a position. That is quick near either end, and near the one before.
    pub fn get_index(&self, position: usize) -> Option<(&Value, &V)> {
        (position < self.len()).then(|| {
            let entry = &self.entries[self.slot_at(position)];
            (&entry.key, &entry.value)
        })
    }

    pub fn slot_at(&self, position: usize) -> usize {
        if self.first + self.len() == self.entries.len() {
            return self.first + position;
        }
        let known = [(0, self.first), self.recent.get(), (self.len() - 1, self.entries.len() - 1)];
        let nearest = known.into_iter().min_by_key(|(at, _)| at.abs_diff(position));
        let (mut at, mut slot) = nearest.unwrap_or_default();
        while at != position {
            let step = if at < position { 1 } else { -1 };
            slot = slot.wrapping_add_signed(step);
            if self.entries[slot].key.is_set() {
                at = at.wrapping_add_signed(step);
            }
        }
        self.recent.set((at, slot));
        slot
    }

    pub fn key_in_slot(&self, slot: usize) -> &Value {
        &self.entries[slot].key
    }

    pub fn remove_slot(&mut self, slot: usize) -> (Value, V) {
        let Entry { hash, key, value } = std::mem::take(&mut self.entries[slot]);
        if let Ok(found) = self.slots.find_entry(hash, |&it| it == slot) {
            found.remove();
        }
        while self.entries.pop_if(|last| !last.key.is_set()).is_some() {}
        if self.entries.len() > 2 * self.len() || self.is_empty() {
            self.close_holes();
        }
        self.first += self.entries[self.first..].iter().take_while(|it| !it.key.is_set()).count();
        self.recent.take();
        (key, value)
    }

    fn close_holes(&mut self) {
        self.entries.retain(|entry| entry.key.is_set());
        (self.slots, self.first) = (HashTable::with_capacity(self.entries.len()), 0);
        for (slot, entry) in self.entries.iter().enumerate() {
            self.slots.insert_unique(entry.hash, slot, |&it| self.entries[it].hash);
        }
    }

    fn pairs(&self) -> impl DoubleEndedIterator<Item = (&Value, &V)> + Clone {
        let entries = self.entries[self.first..].iter();
        entries.filter(|entry| entry.key.is_set()).map(|entry| (&entry.key, &entry.value))
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &Value> + Clone {
        self.pairs().map(|(key, _)| key)
    }
}

impl SetMembers {
    pub fn insert(&mut self, member: Value) {
        self.entry(member);
    }
}

impl MapEntries {
    #[inline]
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.slot_of(key).map(|slot| &self.entries[slot].value)
    }

    #[inline]
    pub fn get_mut(&mut self, key: &Value) -> Option<&mut Value> {
        self.slot_of(key).map(|slot| &mut self.entries[slot].value)
    }

    #[inline]
    pub fn in_slot(&mut self, slot: usize) -> &mut Value {
        &mut self.entries[slot].value
    }

    #[inline]
    pub fn insert(&mut self, key: Value, value: Value) {
        *self.entry(key) = value;
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Value, &Value)> + Clone {
        self.pairs()
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Value> + Clone {
        self.pairs().map(|(_, value)| value)
    }
}

impl FromIterator<Value> for SetMembers {
    fn from_iter<I: IntoIterator<Item = Value>>(members: I) -> Self {
        members.into_iter().map(|member| (member, ())).collect()
    }
}

impl<V: Default> FromIterator<(Value, V)> for Ordered<V> {
    fn from_iter<I: IntoIterator<Item = (Value, V)>>(pairs: I) -> Self {
        let pairs = pairs.into_iter();
        let count = pairs.size_hint().0;
        let (entries, slots) = (Vec::with_capacity(count), HashTable::with_capacity(count));
        let mut all = Self { entries, slots, ..Self::default() };
        pairs.for_each(|(key, value)| *all.entry(key) = value);
        all
    }
}
