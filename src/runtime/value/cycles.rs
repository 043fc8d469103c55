//! Freeing shared records that are held only by one another.
//!
//! A new value can hold only older ones, so every cycle goes through a shared record that was
//! changed after it was made. Those are the suspects. Among all that they reach, a value with more
//! holders than are found there is held from outside, and what no such value reaches is rubbish.
//! An object, such as a table, is not looked into: what it holds counts as held from outside.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use foldhash::HashMap;

use super::{Shared, Value};
use crate::runtime::running;

/// A search waits until memory has grown by about as much as the last one had to look through.
const BYTES_PER_PART: u64 = 32;
const LEAST_GROWTH: u64 = 1 << 20;

/// Where the host does not count memory, this stands in for a suspect and what it holds.
const BYTES_PER_SUSPECT: u64 = 64;

thread_local! {
    static SUSPECTS: RefCell<Vec<Weak<Shared>>> = const { RefCell::new(Vec::new()) };
    /// The most memory that has been left since the last search, and the growth that starts one.
    static PACE: Cell<(u64, u64)> = const { Cell::new((0, LEAST_GROWTH)) };
}

/// To be called when something that holds other values is put into the record, at any depth.
#[inline]
pub fn suspect(record: &Rc<Shared>) {
    if !record.is_suspect.replace(true) {
        SUSPECTS.with_borrow_mut(|suspects| suspects.push(Rc::downgrade(record)));
    }
}

pub fn free_if_due() {
    let suspects = SUSPECTS.with_borrow(Vec::len) as u64;
    if suspects == 0 {
        return;
    }
    let (left, (most_left, growth)) = (running::memory_left(), PACE.get());
    let grown = most_left.saturating_sub(left);
    if grown < growth.min(most_left / 2).max(LEAST_GROWTH) && suspects * BYTES_PER_SUSPECT < growth
    {
        return PACE.set((most_left.max(left), growth));
    }
    let kept = free_cycles();
    PACE.set((running::memory_left(), LEAST_GROWTH + kept));
}

/// Gives about the size of what it looked through and kept.
#[cold]
fn free_cycles() -> u64 {
    let mut search = Search::default();
    for suspect in SUSPECTS.take().iter().filter_map(Weak::upgrade) {
        search.place_of(&Value::Shared(suspect));
    }
    let (suspects, mut next) = (search.found.len(), 0);
    while next < search.found.len() {
        search.each_held_by(next, |search, held| search.inner_holders[held] += 1);
        next += 1;
    }

    // The search itself is one more holder.
    let is_held = |(value, inner)| holders(value).is_some_and(|(_, all)| all - 1 > inner);
    let inner_holders = search.inner_holders.iter().copied();
    let mut is_kept = Vec::from_iter(search.found.iter().zip(inner_holders).map(is_held));
    let mut waiting = Vec::from_iter((0..is_kept.len()).filter(|&place| is_kept[place]));
    search.parts = 0;
    while let Some(place) = waiting.pop() {
        search.each_held_by(place, |_, held| {
            if !std::mem::replace(&mut is_kept[held], true) {
                waiting.push(held);
            }
        });
    }

    let mut kept_suspects = Vec::new();
    for (place, value) in search.found.into_iter().enumerate() {
        let Value::Shared(record) = value else { continue };
        record.place.set(None);
        if !is_kept[place] {
            record.fields.take();
        } else if place < suspects {
            kept_suspects.push(Rc::downgrade(&record));
        }
    }
    let size = search.parts * BYTES_PER_PART + 2 * BYTES_PER_SUSPECT * kept_suspects.len() as u64;
    SUSPECTS.set(kept_suspects);
    size
}

#[derive(Default)]
struct Search {
    /// The shared records, and the other containers that have several holders.
    found: Vec<Value>,
    /// For each of them, how many of its holders are among them.
    inner_holders: Vec<usize>,
    /// The places of those that have no room for their own.
    places: HashMap<*const (), usize>,
    /// Containers with one holder, which count as a part of it.
    waiting: Vec<Value>,
    parts: u64,
}

impl Search {
    fn place_of(&mut self, value: &Value) -> usize {
        let new = self.found.len();
        let place = match (value, holders(value)) {
            (Value::Shared(record), _) => {
                record.place.set(record.place.get().or(Some(new as u32)));
                record.place.get().map_or(new, |place| place as usize)
            }
            (_, Some((address, _))) => *self.places.entry(address).or_insert(new),
            (_, None) => new,
        };
        if place == new {
            self.found.push(value.clone());
            self.inner_holders.push(0);
        }
        place
    }

    fn each_held_by(&mut self, place: usize, mut visit: impl FnMut(&mut Self, usize)) {
        let mut next = Some(self.found[place].clone());
        while let Some(whole) = next {
            let look_at = |part: &Value| {
                self.parts += 1;
                match holders(part) {
                    None => {}
                    Some((_, 1)) if !matches!(part, Value::Shared(_)) => {
                        self.waiting.push(part.clone())
                    }
                    Some(_) => {
                        let held = self.place_of(part);
                        visit(self, held);
                    }
                }
            };
            match &whole {
                Value::Shared(record) => record.fields.borrow().iter().for_each(look_at),
                other => other.parts().for_each(look_at),
            }
            next = self.waiting.pop();
        }
    }
}

/// The address of a value that can hold a shared record, and how many hold it.
#[inline]
fn holders(value: &Value) -> Option<(*const (), usize)> {
    fn of<T>(held: &Rc<T>) -> Option<(*const (), usize)> {
        Some((Rc::as_ptr(held).cast(), Rc::strong_count(held)))
    }
    match value {
        Value::Shared(record) => of(record),
        Value::Record(record) => of(record),
        Value::List(list) => of(list),
        Value::Set(set) => of(set),
        Value::Map(map) => of(map),
        Value::Function(closure) => of(closure),
        _ => None,
    }
}
