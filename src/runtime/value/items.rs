//! Reading any collection as a sequence.

use std::borrow::Borrow;

use super::Value;
use crate::common::{Result, Watch};

/// The items of a list, range, set, text (its characters), map (its keys) or sequence-like object.
/// A range can be endless in practice, so a loop over these checks the [`Watch`].
#[derive(Clone)]
pub struct Items<'a> {
    source: &'a Value,
    next: u64,
    length: u64,
}

impl Value {
    /// How many items it has, up to `u64::MAX`; `None` if it is no collection.
    #[inline]
    pub fn length(&self) -> Option<u64> {
        let length = match self {
            Self::Text(text) => text.characters(),
            Self::List(list) => list.len(),
            Self::Set(set) => set.len(),
            Self::Map(map) => map.len(),
            Self::Range(range) => return Some(range.clamped_count()),
            Self::Object(object) => object.length()?,
            _ => return None,
        };
        Some(length as u64)
    }

    /// The item at a position below the [length](Self::length).
    pub fn item(&self, position: u64) -> Value {
        let at = position as usize;
        match self {
            Self::Text(text) => text.between(at, at + 1).into(),
            Self::List(list) => list[at].clone(),
            Self::Set(set) => set.get_index(at).map(|(member, _)| member.clone()).into(),
            Self::Map(map) => map.get_index(at).map(|(key, _)| key.clone()).into(),
            Self::Range(range) => range.item(position),
            Self::Object(object) => object.item(at),
            _ => Self::Nothing,
        }
    }

    pub fn items(&self) -> Option<Items<'_>> {
        Some(Items { source: self, next: 0, length: self.length()? })
    }

    /// Whether it is a list or a range, which serves wherever a list is read.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Range(_))
    }
}

impl<'a> Items<'a> {
    /// The collection itself.
    pub fn source(&self) -> &'a Value {
        self.source
    }

    pub fn remaining(&self) -> u64 {
        self.length - self.next
    }

    /// How many of them come before the first that equals `item`.
    #[inline]
    pub fn position_of(self, item: &Value) -> Result<Option<usize>> {
        fn among(
            all: impl Iterator<Item = impl Borrow<Value>>,
            item: &Value,
        ) -> Result<Option<usize>> {
            for (at, candidate) in all.enumerate() {
                if candidate.borrow().equals(item)? {
                    return Ok(Some(at));
                }
            }
            Ok(None)
        }
        match self.source {
            Value::List(list) => among(list[self.next as usize..].iter(), item),
            _ => among(self, item),
        }
    }

    /// All of them, or an error if they would not fit in memory.
    pub fn into_vec(self, watch: &Watch) -> Result<Vec<Value>> {
        watch.reserve(noun!("this list"), self.remaining(), size_of::<Value>())?;
        let (mut all, done) = (Vec::with_capacity(self.remaining() as usize), self.next as usize);
        match self.source {
            Value::List(list) => all.extend_from_slice(&list[done..]),
            Value::Set(set) => set.keys().skip(done).for_each(|it| it.push_to(&mut all)),
            Value::Map(map) => map.keys().skip(done).for_each(|it| it.push_to(&mut all)),
            _ => {
                for item in self {
                    watch.check()?;
                    all.push(item);
                }
            }
        }
        Ok(all)
    }
}

/// It gives no size hint, so that collecting a huge range cannot ask for all memory at once.
impl Iterator for Items<'_> {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        (self.next < self.length).then(|| {
            self.next += 1;
            self.source.item(self.next - 1)
        })
    }

    fn nth(&mut self, skipped: usize) -> Option<Value> {
        self.next += self.remaining().min(skipped as u64);
        self.next()
    }
}
