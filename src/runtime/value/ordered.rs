//! The hash table of sets and maps. It keeps the order of its keys, and still removes one at once.
//!
//! An entry's *slot* counts the holes that removing has left before it. Its *position* does not.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Value;
use crate::common::{Result, Watch};

pub type SetMembers = Ordered<()>;
pub type MapEntries = Ordered<Value>;

/// So few entries are quicker to go through than to make a table for.
const FEW: usize = 8;

#[derive(Clone, Default)]
pub struct Ordered<V> {
    /// At most half are holes, and the last is none.
    entries: Vec<Entry<V>>,
    /// Empty until there are more than [`FEW`] entries.
    slots: HashTable<usize>,
    len: usize,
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
    if let Value::Text(text) = key {
        return text.hashed();
    }
    let mut hasher = FixedState::default().build_hasher();
    Value::hash(key, &mut hasher);
    hasher.finish()
}

impl<V: Default> Ordered<V> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.capacity().max(FEW).min(self.len + self.entries.capacity() - self.entries.len())
    }

    #[inline(always)]
    pub fn slot_of(&self, key: &Value) -> Option<usize> {
        self.counted_slot(key).or_else(|| self.find(hash_of(key), key))
    }

    #[inline]
    fn find(&self, hash: u64, key: &Value) -> Option<usize> {
        let fits = |entry: &Entry<V>| entry.hash == hash && entry.key == *key;
        if self.slots.is_empty() {
            return self.entries.iter().position(fits);
        }
        // A key is often used twice running.
        if !self.entries.get(self.found.get()).is_some_and(fits) {
            self.found.set(*self.slots.find(hash, |&slot| fits(&self.entries[slot]))?);
        }
        Some(self.found.get())
    }

    /// Keys often count up by one, and then need no hash.
    #[inline(always)]
    fn counted_slot(&self, key: &Value) -> Option<usize> {
        let (&Value::Whole(key), &Value::Whole(first), &Value::Whole(last)) =
            (key, &self.entries.first()?.key, &self.entries.last()?.key)
        else {
            return None;
        };
        (last.wrapping_sub(first) == self.entries.len() as i64 - 1).then_some(())?;
        let slot = key.wrapping_sub(first) as usize;
        matches!(self.entries.get(slot)?.key, Value::Whole(there) if there == key).then_some(slot)
    }

    #[inline]
    pub fn contains(&self, key: &Value) -> bool {
        self.slot_of(key).is_some()
    }

    /// The value of a key, which is added if it is new.
    #[inline]
    pub fn entry(&mut self, key: Value) -> &mut V {
        let hash = hash_of(&key);
        let slot = self
            .find(hash, &key)
            .unwrap_or_else(|| self.add(Entry { hash, key, value: V::default() }));
        &mut self.entries[slot].value
    }

    /// Gives the slot of an entry whose key is new.
    #[inline(always)]
    fn add(&mut self, entry: Entry<V>) -> usize {
        let (slot, hash) = (self.entries.len(), entry.hash);
        self.entries.push(entry);
        self.len += 1;
        if !self.slots.is_empty() {
            self.slots.insert_unique(hash, slot, |&it| self.entries[it].hash);
        } else if slot >= FEW {
            self.make_table(2 * FEW);
        }
        slot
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
        self.len -= 1;
        while self.entries.pop_if(|last| !last.key.is_set()).is_some() {}
        if self.entries.len() > 2 * self.len() || self.is_empty() {
            self.close_holes();
        }
        self.first += self.entries[self.first..].iter().take_while(|it| !it.key.is_set()).count();
        self.recent.take();
        (key, value)
    }

    /// Makes room for so many keys in all.
    pub fn grow_to(&mut self, count: usize) {
        self.entries.reserve_exact(count.saturating_sub(self.len));
        if count > FEW {
            self.slots.reserve(count.saturating_sub(self.slots.len()), |&it| self.entries[it].hash);
        }
    }

    fn close_holes(&mut self) {
        self.entries.retain(|entry| entry.key.is_set());
        (self.slots, self.first, self.len) = (HashTable::new(), 0, self.entries.len());
        if self.len > FEW {
            self.make_table(self.len);
        }
    }

    fn make_table(&mut self, capacity: usize) {
        self.slots.reserve(capacity, |_| 0);
        for (slot, entry) in self.entries.iter().enumerate().filter(|it| it.1.key.is_set()) {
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

    pub fn insert_all(&mut self, other: &Self, watch: &Watch) -> Result<()> {
        self.grow_to(other.len);
        for entry in other.entries.iter().filter(|it| it.key.is_set()) {
            watch.check()?;
            if self.find(entry.hash, &entry.key).is_none() {
                self.add(entry.clone());
            }
        }
        Ok(())
    }

    /// The members that are `wanted`, with no need to hash or compare them again.
    pub fn filtered(&self, mut wanted: impl FnMut(&Value) -> Result<bool>) -> Result<Self> {
        let mut kept = Self::default();
        for entry in &self.entries {
            if entry.key.is_set() && wanted(&entry.key)? {
                kept.entries.push(entry.clone());
            }
        }
        kept.close_holes();
        Ok(kept)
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
        let mut all = Self::default();
        all.grow_to(pairs.size_hint().0);
        pairs.for_each(|(key, value)| *all.entry(key) = value);
        all
    }
}
