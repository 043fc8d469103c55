//! A list, which is quick to change at either end.

use std::ops::{Deref, DerefMut};

use super::Value;
use super::collections::{FEW_ITEMS, free};

/// Moving so few items along is quicker than keeping a gap.
const SHORT: usize = 32;

pub struct List(Store);

/// No bigger than a `Vec`.
enum Store {
    Plain(Vec<Value>),
    /// The items start at that position, after a gap of unset values.
    Queue(Box<(Vec<Value>, usize)>),
}

impl List {
    #[inline(always)]
    pub fn new(items: Vec<Value>) -> Self {
        Self(Store::Plain(items))
    }

    /// The items with the gap before them, and the length of that.
    #[inline(always)]
    fn with_gap(&mut self) -> (&mut Vec<Value>, usize) {
        match &mut self.0 {
            Store::Plain(items) => (items, 0),
            Store::Queue(queue) => (&mut queue.0, queue.1),
        }
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        match &self.0 {
            Store::Plain(items) => items.capacity(),
            Store::Queue(queue) => queue.0.capacity() - queue.1,
        }
    }

    /// Whether one more item needs no memory worth asking for.
    #[inline(always)]
    pub fn grows_cheaply(&self) -> bool {
        self.len() < self.capacity() || self.len() < FEW_ITEMS
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) {
        self.with_gap().0.push(item);
    }

    pub fn extend_from_slice(&mut self, items: &[Value]) {
        self.with_gap().0.extend_from_slice(items);
    }

    /// Moves the items on the shorter side.
    pub fn insert(&mut self, at: usize, item: Value) {
        let length = self.len();
        let (items, mut gap) = self.with_gap();
        if length < SHORT || at > length / 2 {
            return items.insert(gap + at, item);
        }
        if gap == 0 {
            gap = length / 2;
            items.splice(..0, std::iter::repeat_n(Value::Unset, gap));
        }
        items[gap - 1] = item;
        items[gap - 1..gap + at].rotate_left(1);
        self.set_gap(gap - 1);
    }

    /// Moves the items on the shorter side.
    #[inline]
    pub fn remove(&mut self, at: usize) -> Value {
        let length = self.len();
        let (items, gap) = self.with_gap();
        if length < SHORT || at > length / 2 {
            return items.remove(gap + at);
        }
        items[gap..=gap + at].rotate_right(1);
        let item = std::mem::take(&mut items[gap]);
        self.set_gap(gap + 1);
        item
    }

    /// Keeps only the items at these positions.
    pub fn keep(&mut self, kept: std::ops::Range<usize>) {
        let (items, gap) = self.with_gap();
        items.truncate(gap + kept.end);
        items[gap..gap + kept.start].fill(Value::Unset);
        self.set_gap(gap + kept.start);
        let items = self.with_gap().0;
        if items.len() < items.capacity() / 4 {
            items.shrink_to(2 * items.len());
        }
    }

    /// A gap that has outgrown the items is closed.
    fn set_gap(&mut self, mut gap: usize) {
        let items = self.with_gap().0;
        if gap > items.len() - gap {
            items.drain(..std::mem::take(&mut gap));
        }
        match &mut self.0 {
            Store::Queue(queue) if gap == 0 => self.0 = Store::Plain(std::mem::take(&mut queue.0)),
            Store::Queue(queue) => queue.1 = gap,
            Store::Plain(_) if gap == 0 => {}
            Store::Plain(items) => self.0 = Store::Queue(Box::new((std::mem::take(items), gap))),
        }
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match &self.0 {
            Store::Plain(items) => items,
            Store::Queue(queue) => {
                std::hint::cold_path();
                queue.0.get(queue.1..).unwrap_or_default()
            }
        }
    }
}

impl DerefMut for List {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        match &mut self.0 {
            Store::Plain(items) => items,
            Store::Queue(queue) => {
                std::hint::cold_path();
                queue.0.get_mut(queue.1..).unwrap_or_default()
            }
        }
    }
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self::new(self.to_vec())
    }
}

impl Drop for List {
    fn drop(&mut self) {
        let items = self.with_gap().0;
        if items.iter().all(Value::owns_nothing) {
            items.drain(..).for_each(std::mem::forget);
        } else {
            free(std::mem::take(items));
        }
    }
}
