//! Values as they were. A copy holds no container of the program's, so it cannot change, and makes
//! no write slower. Of a large value it has only some parts.

use std::rc::{Rc, Weak};

use dashu_base::BitTest;
use foldhash::HashMap;

use crate::common::wording::{shortened, with_thousands};
use crate::runtime::Value;
use crate::runtime::value::{RecordKind, Shared};

/// The most parts of one variable or shared record.
const MOST_PARTS: usize = 1000;
/// When a moment has this many, each further value gets only a few.
const ENOUGH_PARTS: usize = 4000;
const FEW_PARTS: usize = 12;
const MOST_DEPTH: usize = 20;
/// In characters, or digits.
const LONGEST: usize = 1000;
/// A longer text counts as one more part for each so many bytes.
const BYTES_PER_PART: usize = 32;

#[derive(Clone, PartialEq)]
pub enum Kept {
    /// A value that has no parts, and is small.
    Plain(Value),
    /// Any other without parts, as it is written; or the name of a field.
    Written(Rc<str>),
    /// A `changing` parameter or loop had it.
    Lent,
    Group(Box<Group>),
    /// A shared record, by its number and the name of its kind.
    Arrow(u32, Rc<str>),
}

#[derive(Clone, PartialEq)]
pub struct Group {
    pub sort: Sort,
    pub length: usize,
    /// Each under its position, key or field.
    pub parts: Vec<(Kept, Kept)>,
}

#[derive(Clone, PartialEq)]
pub enum Sort {
    List,
    Set,
    Map,
    Record(Rc<str>),
}

/// Gives each shared record a number, which it keeps for the whole run.
#[derive(Default)]
pub struct Numbers {
    /// The weak hold keeps a new record from getting the address of an old one.
    known: HashMap<*const Shared, (Weak<Shared>, u32)>,
    pub given: u32,
}

impl Numbers {
    fn of(&mut self, record: &Rc<Shared>) -> u32 {
        if self.known.len() == self.known.capacity() {
            self.known.retain(|_, (record, _)| record.strong_count() > 0);
            self.known.reserve(self.known.len() + 1);
        }
        let entry = self.known.entry(Rc::as_ptr(record)).or_insert_with(|| {
            self.given += 1;
            (Rc::downgrade(record), self.given)
        });
        entry.1
    }
}

/// Copies the values of one moment.
pub struct Copier<'a> {
    pub numbers: &'a mut Numbers,
    /// Positions and keys that the program is likely to use next, so that they are not left out.
    pub likely: Vec<&'a Value>,
    /// The shared records that arrows have led to, perhaps more than once.
    pub met: Vec<(u32, Rc<Shared>)>,
    pub parts: usize,
}

impl Copier<'_> {
    pub fn value(&mut self, value: &Value) -> Kept {
        self.copy(value, self.allowance(), 0)
    }

    pub fn fields(&mut self, record: &Shared) -> Kept {
        self.record(&record.kind, &record.fields.borrow(), self.allowance(), 0)
    }

    fn allowance(&self) -> usize {
        if self.parts < ENOUGH_PARTS { MOST_PARTS } else { FEW_PARTS }
    }

    fn copy(&mut self, value: &Value, room: usize, depth: usize) -> Kept {
        self.parts += 1;
        let room = if depth < MOST_DEPTH { room } else { 0 };
        match value {
            Value::Lent => Kept::Lent,
            _ if value.owns_nothing() => Kept::Plain(value.clone()),
            Value::List(list) => {
                let likely = self.likely.iter().filter_map(|it| usize::try_from(it.as_i64()?).ok());
                let chosen =
                    chosen(list.len(), room, likely).map(|at| (Err(position(at)), &list[at]));
                self.group(Sort::List, list.len(), chosen.collect(), room, depth)
            }
            Value::Set(set) => {
                let member = |at| Some((Err(position(at)), set.get_index(at)?.0));
                let chosen = chosen(set.len(), room, []).filter_map(member);
                self.group(Sort::Set, set.len(), chosen.collect(), room, depth)
            }
            Value::Map(map) => {
                let entries = chosen(map.len(), room, []).filter_map(|at| map.get_index(at));
                let mut entries = Vec::from_iter(entries);
                for &key in self.likely.iter().take(if map.len() > room { room / 2 } else { 0 }) {
                    let is_new = entries.iter().all(|entry| entry.0 != key);
                    entries.extend(map.get(key).filter(|_| is_new).map(|item| (key, item)));
                }
                let chosen = entries.into_iter().map(|(key, item)| (Ok(key), item)).collect();
                self.group(Sort::Map, map.len(), chosen, room, depth)
            }
            Value::Record(record) => self.record(&record.kind, &record.fields, room, depth),
            Value::Shared(record) => {
                let number = self.numbers.of(record);
                self.met.push((number, record.clone()));
                Kept::Arrow(number, record.kind.name.clone())
            }
            _ => self.whole(value, room),
        }
    }

    /// A value that is not opened.
    fn whole(&mut self, value: &Value, room: usize) -> Kept {
        let longest = (BYTES_PER_PART * (room + 1)).min(LONGEST);
        let digits = |bits: usize| (bits as f64 * std::f64::consts::LOG10_2) as usize + 1;
        let (size, written) = match value {
            Value::Text(text) if text.characters() > longest => (
                longest,
                Some(
                    Value::from(shortened(text.between(0, longest + 1), longest))
                        .shortened(LONGEST),
                ),
            ),
            Value::Text(text) => (text.len(), None),
            Value::Big(whole) => huge(digits(whole.bit_len())),
            Value::Fraction(it) => {
                huge(digits(it.numerator().bit_len() + it.denominator().bit_len()))
            }
            // Writing it takes as long as copying some parts.
            _ => (10 * BYTES_PER_PART, Some(value.shortened(LONGEST))),
        };
        self.parts += size / BYTES_PER_PART;
        written.map_or_else(|| Kept::Plain(value.clone()), |text| Kept::Written(text.into()))
    }

    fn record(&mut self, kind: &RecordKind, fields: &[Value], room: usize, depth: usize) -> Kept {
        let names = kind.fields.iter().map(|name| Err(Kept::Written(name.clone())));
        let chosen = names.zip(fields).take(room).collect();
        self.group(Sort::Record(kind.name.clone()), fields.len(), chosen, room, depth)
    }

    /// The parts that have parts of their own share what is left of the room. A key is a value of
    /// the program's, or else is ready made.
    fn group(
        &mut self,
        sort: Sort,
        length: usize,
        chosen: Vec<(Result<&Value, Kept>, &Value)>,
        room: usize,
        depth: usize,
    ) -> Kept {
        let large = chosen.iter().filter(|(_, item)| !item.owns_nothing()).count();
        let share = room.saturating_sub(chosen.len()) / large.max(1);
        let parts = chosen.into_iter().map(|(key, item)| {
            let key = key.map_or_else(|made| made, |key| self.copy(key, FEW_PARTS, MOST_DEPTH - 2));
            (key, self.copy(item, share, depth + 1))
        });
        Kept::Group(Box::new(Group { sort, length, parts: parts.collect() }))
    }
}

fn position(at: usize) -> Kept {
    Kept::Plain(at.into())
}

/// Writing out a huge number would take longer than the program took to find it.
fn huge(digits: usize) -> (usize, Option<String>) {
    let words =
        || msg!("(about {count} digit)" | "(about {count} digits)", count = with_thousands(digits));
    (digits.min(LONGEST), (digits > LONGEST).then(|| words().for_person()))
}

/// The positions to copy, in order: all if there is room, or else the first, last and likely ones.
fn chosen(
    length: usize,
    room: usize,
    likely: impl IntoIterator<Item = usize>,
) -> std::vec::IntoIter<usize> {
    if length <= room {
        return Vec::from_iter(0..length).into_iter();
    }
    let likely = likely.into_iter().filter(|&at| at < length).take(room / 2);
    let (first, last) = (room.min(100) / 2, room.min(100) / 10);
    let mut some = Vec::from_iter((0..first).chain(length - last..length).chain(likely));
    some.sort_unstable();
    some.dedup();
    some.into_iter()
}

impl Group {
    pub fn get(&self, key: &Kept) -> Option<&Kept> {
        self.parts.iter().find(|(other, _)| other == key).map(|(_, part)| part)
    }

    /// Whether parts were left out just before the one at `at`, which may be one past the last.
    pub fn has_gap_before(&self, at: usize) -> bool {
        let position = |at: usize| match self.parts.get(at) {
            Some((Kept::Plain(key), _)) => key.as_i64().unwrap_or_default() as usize,
            _ => self.length,
        };
        match self.sort {
            _ if self.parts.len() == self.length => false,
            Sort::List | Sort::Set => {
                position(at) > at.checked_sub(1).map_or(0, |it| position(it) + 1)
            }
            _ => at == self.parts.len(),
        }
    }
}
