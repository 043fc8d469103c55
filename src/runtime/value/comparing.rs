//! Equality, order and hashing.
//!
//! Rust's `==` on values is the equality of keys, which is exact. The language's `==` is
//! [`Value::equals`]: it rounds a fraction that meets a decimal, and refuses dice.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::{Object, Value, number};
use crate::common::{Result, collation, deeper};
use crate::runtime::{faults, running};

/// Putting longer texts in order takes long enough to look whether the run must stop.
const LONG_TEXT: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Equality {
    OfKeys,
    OfOperator,
}

impl Value {
    /// The language's `==`.
    #[inline(always)]
    pub fn equals(&self, other: &Value) -> Result<bool> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Ok(a == b),
            (Self::Text(a), Self::Text(b)) if a.len() < LONG_TEXT => Ok(a == b),
            _ => self.equals_any(other),
        }
    }

    fn equals_any(&self, other: &Value) -> Result<bool> {
        // Whoever compares many values needs no checks of its own.
        if !self.owns_nothing() {
            running::check()?;
        }
        equal(self, other, Equality::OfOperator)
    }

    /// The language's `<`.
    pub fn order(&self, other: &Value) -> Result<Ordering> {
        self.order_with(other, &collation::compare)
    }

    /// [`Self::order`] with another order of text.
    pub fn order_with(
        &self,
        other: &Value,
        of_text: &dyn Fn(&str, &str) -> Ordering,
    ) -> Result<Ordering> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Ok(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) if a.len() < LONG_TEXT => Ok(of_text(a, b)),
            (Self::Text(a), Self::Text(b)) => running::check().map(|()| of_text(a, b)),
            (Self::Boolean(a), Self::Boolean(b)) => Ok(a.cmp(b)),
            (Self::List(a), Self::List(b)) => {
                for pair in a.iter().zip(b.iter()) {
                    let order = match pair {
                        (Self::Whole(a), Self::Whole(b)) => a.cmp(b),
                        (a @ (Self::Text(_) | Self::Decimal(_)), b) => a.order_with(b, of_text)?,
                        (a, b) => inside(|| a.order_with(b, of_text))?,
                    };
                    if order.is_ne() {
                        return Ok(order);
                    }
                }
                Ok(a.len().cmp(&b.len()))
            }
            _ if self.is_list() && other.is_list() => inside(|| {
                for (a, b) in paired_items(self, other) {
                    running::check()?;
                    match a.order_with(&b, of_text)? {
                        Ordering::Equal => {}
                        unequal => return Ok(unequal),
                    }
                }
                Ok(self.length().cmp(&other.length()))
            }),
            _ => number::order(self, other).ok_or_else(|| faults::no_order(self, other)),
        }
    }

    /// Fails unless this can be a map's key or a set's member.
    #[inline(always)]
    pub fn check_key(&self) -> Result<()> {
        if let Self::Whole(_) | Self::Text(_) = self { Ok(()) } else { self.check_parts(true) }
    }

    /// Fails unless this is a key that can never change, as an outcome or a position must be.
    #[inline]
    pub fn check_state(&self) -> Result<()> {
        self.check_parts(false)
    }

    #[inline]
    fn check_parts(&self, may_share: bool) -> Result<()> {
        match self {
            Self::List(list) => check_all(list.iter(), may_share),
            Self::Record(record) => check_all(record.fields.iter(), may_share),
            Self::Map(map) if may_share => check_all(map.values(), may_share),
            Self::Map(_) | Self::Set(_) if !may_share => check_all(self.parts(), may_share),
            Self::Shared(_) if !may_share => Err(faults::no_state(self)),
            Self::Function(_) | Self::Builtin(_) | Self::Object(_) => Err(faults::no_key(self)),
            _ => Ok(()),
        }
    }

    /// The language's `item in self`.
    pub fn contains(&self, item: &Value) -> Result<bool> {
        match (self, item) {
            (Self::Text(text), Self::Text(part)) => Ok(text.contains(&***part)),
            (Self::Text(text), Self::Object(it)) if let Some(occurs) = it.occurs_in(text) => {
                Ok(occurs)
            }
            (Self::Text(_), _) => Err(wrong_kind!(
                "Only text can be looked for in text, but this is {found}.",
                found = item
            )),
            (Self::Set(set), _) => item.check_key().map(|()| set.contains(item)),
            (Self::Map(map), _) => item.check_key().map(|()| map.contains(item)),
            (Self::Range(range), _) => Ok(range.position_of(item).is_some()),
            _ => {
                let items = self.items().ok_or_else(|| {
                    wrong_kind!(
                        "`in` looks in a list, set, map, range or text, but this is {found}.",
                        found = self
                    )
                })?;
                Ok(items.position_of(item)?.is_some())
            }
        }
    }
}

/// Goes one level into a value. Shared parts can make a small value endless to walk.
fn inside<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    running::check()?;
    deeper(work)
}

fn check_all<'a>(mut parts: impl Iterator<Item = &'a Value>, may_share: bool) -> Result<()> {
    parts.try_for_each(|part| {
        if let Value::Whole(_) = part { Ok(()) } else { inside(|| part.check_parts(may_share)) }
    })
}

fn paired_items<'a>(a: &'a Value, b: &'a Value) -> impl Iterator<Item = (Value, Value)> + 'a {
    a.items().into_iter().flatten().zip(b.items().into_iter().flatten())
}

fn all_equal(a: &[Value], b: &[Value], equality: Equality) -> Result<bool> {
    if a.len() != b.len() {
        return Ok(false);
    }
    for pair in a.iter().zip(b) {
        let same = match pair {
            (Value::Whole(a), Value::Whole(b)) => a == b,
            (a, b) => inside(|| equal(a, b, equality))?,
        };
        if !same {
            return Ok(false);
        }
    }
    Ok(true)
}

fn equal(left: &Value, right: &Value, equality: Equality) -> Result<bool> {
    use Value::*;
    let of_keys = equality == Equality::OfKeys;
    Ok(match (left, right) {
        (Whole(a), Whole(b)) => a == b,
        (Text(a), Text(b)) => a == b,
        (Boolean(a), Boolean(b)) => a == b,
        (Nothing, Nothing) | (Unset, Unset) | (Lent, Lent) => true,
        (List(a), List(b)) => (of_keys && Rc::ptr_eq(a, b)) || all_equal(a, b, equality)?,
        (Range(a), Range(b)) => {
            a.count() == b.count() && paired_items(left, right).take(2).all(|(a, b)| a == b)
        }
        (List(list), range @ Range(_)) | (range @ Range(_), List(list)) => {
            range.length() == Some(list.len() as u64)
                && all_equal(list, &Vec::from_iter(range.items().into_iter().flatten()), equality)?
        }
        (Set(a), Set(b)) => inside(|| Ok(a.len() == b.len() && a.keys().all(|it| b.contains(it))))?,
        (Map(a), Map(b)) => {
            a.len() == b.len()
                && inside(|| {
                    for (key, value) in a.iter() {
                        if !b.get(key).map_or(Ok(false), |other| equal(value, other, equality))? {
                            return Ok(false);
                        }
                    }
                    Ok(true)
                })?
        }
        (Record(a), Record(b)) => {
            a.kind.name == b.kind.name
                && a.kind.fields == b.kind.fields
                && all_equal(&a.fields, &b.fields, equality)?
        }
        (Shared(a), Shared(b)) => Rc::ptr_eq(a, b),
        (Builtin(a), Builtin(b)) => a.name == b.name,
        (Function(a), Function(b)) => {
            a.function == b.function && all_equal(&a.captured, &b.captured, Equality::OfKeys)?
        }
        (dice, _) | (_, dice) if !of_keys && dice.is_unrolled() => {
            return Err(problem!(
                "Lists and maps that hold dice cannot be compared: {dice} has not been rolled.",
                dice = dice.brief()
            )
            .hint(faults::ROLL_FIRST));
        }
        (Object(a), Object(b)) if Rc::ptr_eq(a, b) => true,
        (Object(object), other) | (other, Object(object)) => inside(|| Ok(object.equals(other)))?,
        _ if of_keys => number::exact_order(left, right) == Some(Ordering::Equal),
        _ => number::order(left, right) == Some(Ordering::Equal),
    })
}

/// A comparison that is cut short by Ctrl-C counts as unequal; the run then stops at its next check.
impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Value) -> bool {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            _ => equal(self, other, Equality::OfKeys).unwrap_or(false),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        /// Only so many parts are hashed, as a range or shared parts could go on for ever.
        const MOST_PARTS: usize = 1 << 16;
        match self {
            Self::Whole(whole) => hasher.write_i64(*whole),
            Self::Text(text) => hasher.write_u64(text.hashed()),
            _ => hash_within(self, hasher, &mut { MOST_PARTS }, 0),
        }
    }
}

fn hash_within(value: &Value, hasher: &mut impl Hasher, parts_left: &mut usize, depth: u32) {
    /// Keeps the recursion shallow enough for any stack.
    const MOST_DEPTH: u32 = 48;
    if *parts_left == 0 || depth > MOST_DEPTH {
        return;
    }
    *parts_left -= 1;
    let mut in_order = |parts: &mut dyn Iterator<Item = Value>| {
        for part in parts.take(*parts_left) {
            hash_within(&part, hasher, parts_left, depth + 1);
        }
    };
    match value {
        Value::Whole(_) | Value::Text(_) => value.hash(hasher),
        Value::Boolean(boolean) => boolean.hash(hasher),
        Value::Decimal(_) | Value::Big(_) | Value::Fraction(_) => match value.as_i64() {
            Some(whole) => hasher.write_i64(whole),
            None => {
                hasher.write_u64(value.as_f64().unwrap_or_default().to_bits() ^ low_bits(value))
            }
        },
        Value::List(list) => {
            for part in list.iter().take(*parts_left) {
                hash_within(part, hasher, parts_left, depth + 1);
            }
            hasher.write_u64(list.len() as u64);
        }
        Value::Range(range) => {
            in_order(&mut value.items().into_iter().flatten());
            hasher.write_u64(range.clamped_count());
        }
        Value::Record(record) => in_order(&mut record.fields.iter().cloned()),
        Value::Function(closure) => in_order(&mut closure.captured.iter().cloned()),
        Value::Set(set) => hasher.write_u64(hash_unordered(
            set.keys().map(|member| [member]),
            set.len(),
            parts_left,
            depth,
        )),
        Value::Map(map) => hasher.write_u64(hash_unordered(
            map.iter().map(|(key, value)| [key, value]),
            map.len(),
            parts_left,
            depth,
        )),
        Value::Shared(record) => Rc::as_ptr(record).hash(hasher),
        Value::Object(object) => Object::hash(&***object, hasher),
        Value::Unset | Value::Lent | Value::Nothing | Value::Builtin(_) => {}
    }
}

/// Tells apart big numbers that round to one decimal. It is 0 for any number that is a decimal.
fn low_bits(number: &Value) -> u64 {
    match number {
        Value::Big(whole) if whole.to_f64().error_ref().is_some() => {
            FixedState::default().hash_one(whole)
        }
        _ => 0,
    }
}

/// Each entry gets an equal share of the parts, so that their order makes no difference.
fn hash_unordered<'a, const N: usize>(
    entries: impl Iterator<Item = [&'a Value; N]>,
    count: usize,
    parts_left: &mut usize,
    depth: u32,
) -> u64 {
    let share = *parts_left / count.max(1);
    entries.take(if share == 0 { 0 } else { usize::MAX }).fold(count as u64, |sum, entry| {
        let (mut hasher, mut left) = (FixedState::default().build_hasher(), share);
        entry.into_iter().for_each(|part| hash_within(part, &mut hasher, &mut left, depth + 1));
        *parts_left -= share - left;
        sum.wrapping_add(hasher.finish())
    })
}
