//! Reading and writing the parts of a value: elements, slices and fields.

use std::rc::Rc;

use dashu_int::{IBig, UBig};

use super::{List, Map, Range, Value, copying};
use crate::common::Result;
use crate::runtime::faults;

/// One step into a value.
#[derive(Clone, PartialEq)]
pub enum Key {
    Index(Value),
    /// The name is held as text, ready to be a map's key.
    Field(Value),
}

/// The position that an index means among `length` items, counting back from the end if negative.
#[inline(always)]
pub fn position(index: i64, length: usize) -> Option<usize> {
    let from_start = if index < 0 { index.wrapping_add(length as i64) } else { index };
    usize::try_from(from_start).ok().filter(|&at| at < length)
}

/// [`position`] for any value as the index, with the error if there is none.
pub fn checked_position(target: &Value, index: &Value) -> Result<usize> {
    let length = target.length().and_then(|length| usize::try_from(length).ok());
    index
        .as_i64()
        .zip(length)
        .and_then(|(index, length)| position(index, length))
        .ok_or_else(|| faults::bad_index(target, index))
}

impl Value {
    /// `self[key]`.
    pub fn index(&self, key: &Value) -> Result<Value> {
        if let Self::Object(object) = self
            && let Some(part) = object.index(key)
        {
            return part;
        }
        match (self, key) {
            (Self::Map(map), _) => {
                key.check_key()?;
                map.get(key).cloned().ok_or_else(|| faults::missing_key(map, key))
            }
            _ if matches!(self, Self::Set(_)) || self.length().is_none() => {
                Err(faults::not_indexable(self))
            }
            (_, Self::Range(range)) => self.slice_by(range),
            (Self::Range(range), _) => {
                let count = IBig::from(range.count().clone());
                let from_start = key
                    .as_whole()
                    .map(|index| if index < IBig::ZERO { index + count } else { index });
                let found = from_start
                    .and_then(|index| UBig::try_from(index).ok())
                    .filter(|index| index < range.count());
                found.map(|index| range.item(index)).ok_or_else(|| faults::bad_index(self, key))
            }
            _ => Ok(self.item(checked_position(self, key)? as u64)),
        }
    }

    fn slice_by(&self, range: &Range) -> Result<Value> {
        let (start, end) = (Some(&range.start), Some(&range.end));
        let step = range.step.as_i64().ok_or_else(|| {
            wrong_kind!("A slice goes in whole steps, but this is {found}.", found = &range.step)
        })?;
        if step == 1 {
            return self.slice(start, end, range.inclusive);
        }
        // A backward slice covers the positions of the forward one between the same ends.
        let length = self.sliceable_length()?;
        let (first, last) = (slice_end(&range.start)?, slice_end(&range.end)?);
        let last = if range.inclusive { last } else { last - i128::from(step.signum()) };
        let covered =
            if step > 0 { span_of(first, last, length)? } else { span_of(last, first, length)? };
        let first = if first < 0 { first + length } else { first };
        let on_step = |at: &i128| (at - first) % i128::from(step) == 0;
        if covered.end - covered.start > u32::MAX.into() {
            bail!("This range is too long to be sliced in steps.");
        }
        let mut positions: Vec<u64> = covered.filter(on_step).map(|at| at as u64).collect();
        if step < 0 {
            positions.reverse();
        }
        let items = positions.into_iter().map(|at| self.item(at));
        Ok(match self {
            Self::Text(_) => items
                .filter_map(|letter| letter.as_text().map(str::to_owned))
                .collect::<String>()
                .into(),
            _ => items.collect(),
        })
    }

    /// The positions in a slice, where either end may be left out. It is clipped to the length.
    pub fn covered_by(
        &self,
        start: Option<&Value>,
        end: Option<&Value>,
        inclusive: bool,
    ) -> Result<std::ops::Range<i128>> {
        let length = self.sliceable_length()?;
        Ok(match (start.map(slice_end).transpose()?, end.map(slice_end).transpose()?) {
            (None, None) => 0..length,
            (Some(first), None) => span_of(first, if first < 0 { -1 } else { length }, length)?,
            (None, Some(end)) if end < 0 => {
                span_of(-length - 1, end - i128::from(!inclusive), length)?
            }
            (Some(0..), Some(0)) if !inclusive => 0..0,
            (first, Some(end)) => {
                span_of(first.unwrap_or(0), end - i128::from(!inclusive), length)?
            }
        })
    }

    /// `self[start..end]`.
    pub fn slice(
        &self,
        start: Option<&Value>,
        end: Option<&Value>,
        inclusive: bool,
    ) -> Result<Value> {
        let covered = self.covered_by(start, end, inclusive)?;
        let (start, end) = (covered.start as usize, covered.end as usize);
        Ok(match self {
            Self::Text(text) => Self::Text(Rc::new(text.part(start, end))),
            Self::List(list) => Self::List(Rc::new(List::new(list[start..end].to_vec()))),
            Self::Range(range) => Self::Range(Rc::new(range.part(
                (covered.start as u64).into(),
                ((covered.end - covered.start) as u64).into(),
            )?)),
            Self::Object(object)
                if let Some(part) = object.index(&Self::Range(Rc::new(Range::new(
                    start.into(),
                    end.into(),
                    false,
                    1.into(),
                )?))) =>
            {
                part?
            }
            _ => covered.map(|at| self.item(at as u64)).collect(),
        })
    }

    fn sliceable_length(&self) -> Result<i128> {
        match self.length() {
            Some(length) if !matches!(self, Self::Set(_) | Self::Map(_)) => Ok(length.into()),
            _ => Err(wrong_kind!(
                "Only a list, a range or text can be sliced, but this is {found}.",
                found = self
            )),
        }
    }

    /// `self.name`, unless that should be a call. On a map it never is.
    pub fn field(&self, name: &Value) -> Option<Result<Value>> {
        match self {
            Self::Map(map) => {
                Some(map.get(name).cloned().ok_or_else(|| faults::missing_key(map, name)))
            }
            Self::Record(record) => {
                Some(Ok(record.fields[record.kind.position_of(name.as_text()?)?].clone()))
            }
            Self::Shared(record) => Some(record.get(record.kind.position_of(name.as_text()?)?)),
            Self::Object(object) => object.field(name.as_text()?),
            _ => None,
        }
    }

    /// `self.name` where no function has that name.
    pub fn required_field(&self, name: &Value) -> Result<Value> {
        let loosely = || {
            if let Self::Object(object) = self { object.loose_field(name.as_text()?) } else { None }
        };
        self.field(name).or_else(loosely).unwrap_or_else(|| Err(faults::no_field(self, name)))
    }

    /// The names that can follow a dot, other than those of functions.
    pub fn field_names(&self) -> Vec<String> {
        match self {
            Self::Map(map) => map.keys().filter_map(Value::as_text).map(str::to_owned).collect(),
            _ if let Some(kind) = self.record_kind() => {
                kind.fields.iter().map(|name| name.to_string()).collect()
            }
            Self::Object(object) => object.field_names(),
            _ => Vec::new(),
        }
    }

    pub fn get_path(&self, path: &[Key]) -> Result<Value> {
        match (self, path) {
            (_, []) => Ok(self.clone()),
            (_, [Key::Index(key)]) => self.index(key),
            (Self::Object(object), [Key::Index(first), Key::Index(second), rest @ ..]) => {
                match object.index_twice(first, second) {
                    Some(part) => part?.get_path(rest),
                    None => self.index(first)?.get_path(&path[1..]),
                }
            }
            (_, [Key::Index(key), rest @ ..]) => {
                crate::common::deeper(|| self.index(key)?.get_path(rest))
            }
            (_, [Key::Field(name), rest @ ..]) => {
                crate::common::deeper(|| self.required_field(name)?.get_path(rest))
            }
        }
    }

    /// Runs `change` on the part at `path`, copying only what is shared on the way there.
    pub fn change_path<T>(
        &mut self,
        path: &[Key],
        change: impl FnOnce(&mut Value) -> Result<T>,
    ) -> Result<T> {
        let mut part = self;
        for (depth, key) in path.iter().enumerate() {
            if let Self::Object(_) = part {
                let mut inner = part.get_path(&path[depth..])?;
                let result = change(&mut inner)?;
                return part.set_path(&path[depth..], inner).map(|()| result);
            }
            part = part.part_mut(key)?;
        }
        change(part)
    }

    /// `self[a][b] = value`. Only the last step may add a key to a map.
    pub fn set_path(&mut self, path: &[Key], value: Value) -> Result<()> {
        let mut part = self;
        for (depth, key) in path.iter().enumerate() {
            match (&mut *part, key) {
                (Self::Object(object), _) => {
                    copying::count(object, object.items_to_copy());
                    return Rc::make_mut(object).set(&path[depth..], value);
                }
                (Self::Map(map), Key::Index(key) | Key::Field(key)) if depth + 1 == path.len() => {
                    key.check_key()?;
                    map.check_room_for(key)?;
                    Map::own(map).insert(key.clone(), value);
                    return Ok(());
                }
                _ => part = part.part_mut(key)?,
            }
        }
        *part = value;
        Ok(())
    }

    /// Where `key` leads in a list, map or record, as a position or a slot.
    pub fn position_of_key(&self, key: &Key) -> Result<usize> {
        match (self, key) {
            (Self::Map(map), Key::Index(key) | Key::Field(key)) => {
                key.check_key()?;
                map.slot_of(key).ok_or_else(|| faults::missing_key(map, key))
            }
            (_, Key::Field(name)) if let Some(kind) = self.record_kind() => name
                .as_text()
                .and_then(|name| kind.position_of(name))
                .ok_or_else(|| faults::no_field(self, name)),
            (_, Key::Field(name)) => Err(faults::no_field(self, name)),
            (Self::List(_), Key::Index(Self::Range(_))) => {
                Err(problem!("A slice is a new list, so it cannot be changed in place.")
                    .hint(msg!("Change the items one by one.")))
            }
            (Self::List(_), Key::Index(index)) => checked_position(self, index),
            _ => Err(faults::not_changeable(self)),
        }
    }

    pub fn part_mut(&mut self, key: &Key) -> Result<&mut Value> {
        let at = self.position_of_key(key)?;
        match self {
            Self::List(list) => Ok(&mut List::own(list)[at]),
            Self::Record(record) => Ok(&mut Rc::make_mut(record).fields[at]),
            Self::Map(map) => Ok(Map::own(map).in_slot(at)),
            other => Err(faults::not_changeable(other)),
        }
    }
}

fn slice_end(end: &Value) -> Result<i128> {
    let whole = end.as_whole().ok_or_else(|| {
        no_number!("The ends of a slice are whole numbers, but this is {found}.", found = end)
    })?;
    let far = i128::from(u64::MAX);
    Ok(i128::try_from(&whole)
        .unwrap_or(if whole < IBig::ZERO { -far } else { far })
        .clamp(-far, far))
}

/// The positions from `first` to `last`, both included, that exist.
fn span_of(first: i128, last: i128, length: i128) -> Result<std::ops::Range<i128>> {
    let shift = match (first, last) {
        (0, -1) => return Ok(0..0),
        (0.., 0..) => 0,
        (..0, ..0) => length,
        _ => {
            return Err(problem!(
                "The ends of a slice must both count from the start, or both from the end."
            )
            .hint(msg!("Leave an end out to go all the way: `xs[1..]`, `xs[..-2]`.")));
        }
    };
    let start = (first + shift).clamp(0, length);
    Ok(start..(last + shift + 1).clamp(start, length))
}
