//! Whether a program could tell two values apart, which `odds` must know before it merges states.
//!
//! This is stricter than equality: `{1, 2}` and `{2, 1}` are equal, but loop differently, and `2`
//! and `2.0` are equal, but grow differently.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::rc::Rc;

use dashu_base::BitTest;

use super::Value;
use crate::common::deeper;
use crate::runtime::running;

impl Value {
    /// A comparison that is cut short by Ctrl-C says no; the run then stops at its next check.
    #[inline]
    pub fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a == b,
            (Self::Text(a), Self::Text(b)) if Rc::ptr_eq(a, b) => true,
            (Self::Object(a), Self::Object(b)) if Rc::ptr_eq(a, b) => true,
            _ => self.has_identical_parts(other),
        }
    }

    fn has_identical_parts(&self, other: &Self) -> bool {
        let is_alike = match (self, other) {
            (Self::List(a), Self::List(b)) if Rc::ptr_eq(a, b) => return true,
            (Self::Set(a), Self::Set(b)) if Rc::ptr_eq(a, b) => return true,
            (Self::Map(a), Self::Map(b)) if Rc::ptr_eq(a, b) => return true,
            (Self::List(_), Self::List(_))
            | (Self::Set(_), Self::Set(_))
            | (Self::Map(_), Self::Map(_)) => self.length() == other.length(),
            (Self::Record(a), Self::Record(b)) => a.kind_id == b.kind_id,
            (Self::Function(a), Self::Function(b)) => a.function == b.function,
            (Self::Range(a), Self::Range(b)) => a.inclusive == b.inclusive,
            _ => return discriminant(self) == discriminant(other) && self == other,
        };
        let is_identical = |(a, b): (&Self, &Self)| match a.owns_nothing() {
            true => a.is_identical(b),
            false => running::check().is_ok() && deeper(|| a.is_identical(b)),
        };
        is_alike && self.parts().zip(other.parts()).all(is_identical)
    }

    /// A hash that agrees with [`Self::is_identical`].
    #[inline]
    pub fn hash_identity(&self, hasher: &mut impl Hasher) {
        match self {
            Self::Whole(whole) => hasher.write_i64(*whole),
            Self::Object(object) => super::Object::hash(&***object, hasher),
            _ => self.hash_parts(hasher, &mut { MOST_PARTS }, 0),
        }
    }

    fn hash_parts(&self, hasher: &mut impl Hasher, parts_left: &mut usize, depth: u32) {
        match self {
            Self::List(_)
            | Self::Set(_)
            | Self::Map(_)
            | Self::Record(_)
            | Self::Function(_)
            | Self::Range(_) => {
                hasher.write_u64(self.length().unwrap_or(0));
                for part in self.parts() {
                    if *parts_left == 0 || depth == MOST_DEPTH {
                        break;
                    }
                    *parts_left -= 1;
                    part.hash_parts(hasher, parts_left, depth + 1);
                }
            }
            _ => self.hash(hasher),
        }
    }

    /// False only if it is certain that there is no set in this value.
    pub fn may_hold_set(&self) -> bool {
        self.finds_set(&mut { MOST_PARTS }, 0)
    }

    fn finds_set(&self, parts_left: &mut usize, depth: u32) -> bool {
        *parts_left -= 1;
        matches!(self, Self::Set(_) | Self::Shared(_))
            || *parts_left == 0
            || depth == MOST_DEPTH
            || self.parts().any(|part| part.finds_set(parts_left, depth + 1))
    }

    /// About how much memory only this value keeps in use.
    pub fn unshared_bytes(&self) -> usize {
        self.bytes_below(0)
    }

    fn bytes_below(&self, depth: u32) -> usize {
        /// The counts and the header of a shared value, and what the allocator adds.
        const BOX: usize = 64;
        /// An entry of a set or a map has a hash and a place in a table as well.
        const ENTRY: usize = 24;
        let (holders, bytes) = match self {
            Self::Big(whole) => (Rc::strong_count(whole), whole.bit_len() / 8),
            Self::Fraction(exact) => (
                Rc::strong_count(exact),
                (exact.numerator().bit_len() + exact.denominator().bit_len()) / 8,
            ),
            Self::Text(text) => (Rc::strong_count(text), text.len()),
            Self::List(list) => {
                (Rc::strong_count(list), size_of::<Self>() * (list.capacity() - list.len()))
            }
            Self::Set(set) => (Rc::strong_count(set), BOX + ENTRY * set.len()),
            Self::Map(map) => (Rc::strong_count(map), BOX + ENTRY * map.len()),
            Self::Record(record) => (Rc::strong_count(record), 0),
            Self::Range(range) => (Rc::strong_count(range), BOX),
            Self::Function(closure) => (Rc::strong_count(closure), 0),
            Self::Object(object) => (Rc::strong_count(object), 3 * BOX),
            _ => return 0,
        };
        if holders > 1 || depth == MOST_DEPTH {
            return 0;
        }
        BOX + bytes
            + self
                .parts()
                .map(|part| size_of::<Self>() + part.bytes_below(depth + 1))
                .sum::<usize>()
    }

    /// The values directly inside this one, in order. A shared record only points at its own.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Self> {
        let (mut row, mut set, mut map, mut range) = (&[][..], None, None, None);
        match self {
            Self::List(list) => row = list,
            Self::Record(record) => row = &record.fields,
            Self::Function(closure) => row = &closure.captured,
            Self::Set(members) => set = Some(members.keys()),
            Self::Map(entries) => map = Some(entries.iter().flat_map(|(key, value)| [key, value])),
            Self::Range(bounds) => range = Some([&bounds.start, &bounds.end, &bounds.step]),
            _ => {}
        }
        let (set, map, range) =
            (set.into_iter().flatten(), map.into_iter().flatten(), range.into_iter().flatten());
        row.iter().chain(set).chain(map).chain(range)
    }
}

/// Shared parts can make a small value endless to walk, so no more than these are looked at.
const MOST_PARTS: usize = 1 << 16;

/// No walk but a comparison goes deeper than this, which suits any stack.
const MOST_DEPTH: u32 = 48;
