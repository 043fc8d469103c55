//! The values of the language, and everything that can be done with them without a VM.
//!
//! Containers are shared by reference count and copied only when a shared one is written to.

pub mod access;
mod collections;
mod comparing;
pub mod copying;
pub mod cycles;
mod display;
mod function;
mod identity;
mod items;
mod list;
pub mod number;
mod object;
mod ordered;
mod range;
mod shared;
mod text;

use std::any::Any;
use std::rc::Rc;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

pub use collections::{Fields, Map, Method, Record, RecordKind, Set};
pub use function::{Closure, Signature};
pub use items::Items;
pub use list::List;
pub use object::{Object, Question, SaveOptions, Screen};
pub use ordered::{MapEntries, Ordered, SetMembers};
pub use range::Range;
pub use shared::Shared;
pub use text::Text;

use super::Builtin;
use crate::common::Result;

/// Any value, in 16 bytes. The kinds that own nothing come first, so one comparison tells
/// whether overwriting a register has anything to free.
///
/// With a tag as wide as the rest, a value moves as two whole words, which the processor can
/// read back at once.
#[derive(Default)]
#[repr(u64)]
pub enum Value {
    /// A variable or parameter that has no value yet. Programs never get hold of it.
    #[default]
    Unset,
    /// What a variable holds while a `changing` parameter has its value.
    Lent,
    Nothing,
    Boolean(bool),
    Whole(i64),
    /// Always finite.
    Decimal(f64),
    Builtin(&'static Builtin),
    /// A whole number that does not fit in `Whole`.
    Big(Rc<IBig>),
    /// Never a whole number.
    Fraction(Rc<RBig>),
    Text(Rc<Text>),
    List(Rc<List>),
    Set(Rc<Set>),
    Map(Rc<Map>),
    Record(Rc<Record>),
    Range(Rc<Range>),
    Function(Rc<Closure>),
    /// Dice, a game, a table, a turtle, a picture: whatever a topic adds.
    Object(Rc<Box<dyn Object>>),
    Shared(Rc<Shared>),
}

/// The commonest kinds are copied with no call.
impl Clone for Value {
    #[inline]
    fn clone(&self) -> Self {
        match self {
            Self::Whole(whole) => Self::Whole(*whole),
            Self::List(list) => Self::List(list.clone()),
            _ => self.clone_any(),
        }
    }
}

impl Value {
    fn clone_any(&self) -> Self {
        macro_rules! of_kinds {
            ($($empty:ident)*; $($kind:ident)*) => {
                match self {
                    $(Self::$empty => Self::$empty,)*
                    $(Self::$kind(it) => Self::$kind(Clone::clone(it)),)*
                }
            };
        }
        of_kinds!(Unset Lent Nothing; Boolean Whole Decimal Builtin Big Fraction Text List Set Map
            Record Range Function Object Shared)
    }

    /// Adds a copy to a list. A number goes there kind by kind, which spares the processor a stall.
    #[inline(always)]
    pub fn push_to(&self, list: &mut Vec<Value>) {
        match *self {
            Self::Whole(whole) => list.extend(std::iter::once_with(|| Self::Whole(whole))),
            _ => list.push(self.clone_any()),
        }
    }

    pub fn from_object(object: impl Object) -> Self {
        Self::Object(Rc::new(Box::new(object)))
    }

    /// A decimal, or an error if the calculation left the range of decimals.
    pub fn decimal(decimal: f64) -> Result<Self> {
        if decimal.is_finite() {
            Ok(Self::Decimal(decimal))
        } else {
            Err(number::decimal_too_big())
        }
    }

    #[inline(always)]
    pub fn owns_nothing(&self) -> bool {
        use Value::*;
        matches!(self, Unset | Lent | Nothing | Boolean(_) | Whole(_) | Decimal(_) | Builtin(_))
    }

    #[inline(always)]
    pub fn is_set(&self) -> bool {
        !matches!(self, Self::Unset | Self::Lent)
    }

    #[inline]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    #[inline]
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Decimal(_) | Self::Big(_) | Self::Fraction(_))
    }

    #[inline]
    pub fn is_function(&self) -> bool {
        matches!(self, Self::Function(_) | Self::Builtin(_))
    }

    /// Whether this is dice, which must be rolled before anything can depend on them.
    pub fn is_unrolled(&self) -> bool {
        matches!(self, Self::Object(object) if object.is_unrolled())
    }

    #[inline]
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The topic's own type behind this value, if it is a `T`.
    pub fn as_object<T: Object>(&self) -> Option<&T> {
        if let Self::Object(object) = self { (&***object as &dyn Any).downcast_ref() } else { None }
    }

    /// The name that `type` gives.
    pub fn kind(&self) -> &str {
        match self {
            Self::Unset | Self::Lent | Self::Nothing => "nothing",
            Self::Boolean(_) => "boolean",
            Self::Whole(_) | Self::Decimal(_) | Self::Big(_) | Self::Fraction(_) => "number",
            Self::Text(_) => "text",
            Self::List(_) => "list",
            Self::Set(_) => "set",
            Self::Map(_) => "map",
            Self::Record(record) => &record.kind.name,
            Self::Shared(record) => &record.kind.name,
            Self::Range(_) => "range",
            Self::Function(_) | Self::Builtin(_) => "function",
            Self::Object(object) => object.kind(),
        }
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl From<bool> for Value {
    fn from(boolean: bool) -> Self {
        Self::Boolean(boolean)
    }
}

macro_rules! from_whole_numbers {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Value {
            #[inline]
            fn from(whole: $whole) -> Self {
                i64::try_from(i128::from(whole)).map_or_else(|_| Self::Big(Rc::new(whole.into())), Self::Whole)
            }
        }
    )*};
}

from_whole_numbers!(u8, i32, u32, i64, u64, i128);

impl From<usize> for Value {
    #[inline]
    fn from(whole: usize) -> Self {
        (whole as u64).into()
    }
}

/// For decimals that are known to be finite; otherwise use [`Value::decimal`].
impl From<f64> for Value {
    fn from(decimal: f64) -> Self {
        debug_assert!(decimal.is_finite());
        Self::Decimal(decimal)
    }
}

impl From<IBig> for Value {
    fn from(whole: IBig) -> Self {
        i64::try_from(&whole).map_or_else(|_| Self::Big(Rc::new(whole)), Self::Whole)
    }
}

impl From<UBig> for Value {
    fn from(whole: UBig) -> Self {
        IBig::from(whole).into()
    }
}

impl From<RBig> for Value {
    fn from(fraction: RBig) -> Self {
        if fraction.is_int() {
            fraction.into_parts().0.into()
        } else {
            Self::Fraction(Rc::new(fraction))
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        if text.len() <= 2 { (*text).into() } else { Self::Text(Rc::new(Text::new(text))) }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        match text.as_bytes() {
            &[byte] => char::from(byte).into(),
            [0xC0..=0xDF, _] if let Some(letter) = text.chars().next() => letter.into(),
            _ => Self::Text(Rc::new(Text::new(text))),
        }
    }
}

impl From<char> for Value {
    fn from(character: char) -> Self {
        Self::Text(Text::of_character(character))
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Nothing, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

/// Collects into a list.
impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(Rc::new(List::new(items.into_iter().map(Into::into).collect())))
    }
}

impl From<SetMembers> for Value {
    fn from(members: SetMembers) -> Self {
        Self::Set(Rc::new(Set(members)))
    }
}

impl From<MapEntries> for Value {
    fn from(entries: MapEntries) -> Self {
        Self::Map(Rc::new(Map(entries)))
    }
}

impl<T: Object> From<T> for Value {
    fn from(object: T) -> Self {
        Self::from_object(object)
    }
}
