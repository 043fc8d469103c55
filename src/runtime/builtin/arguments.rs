//! Turning a built-in's arguments into the Rust types that it declares.

use std::ops::{Deref, DerefMut};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Builtin, Role};
use crate::common::{Noun, Problem, Result};
use crate::runtime::faults;
use crate::runtime::value::{Items, MapEntries, Object, Value};

/// A type that a parameter can have.
pub trait FromValue<'a>: Sized {
    /// Ends the sentence "`forward` needs … as `distance`": "a number".
    const WANTED: Noun;
    /// Whether text such as "5" should be told that it is no number.
    const TAKES_NUMBERS: bool = false;
    const TAKES_ONLY_FUNCTIONS: bool = false;

    fn from_value(value: &'a Value) -> Option<Self>;

    /// A better error than the usual one, for a value that is nearly right: a misspelt colour.
    fn objection(_value: &Value) -> Option<Problem> {
        None
    }
}

/// The arguments of a call, in the order of the parameters, with `Unset` for those left out.
pub struct Arguments<'a> {
    builtin: &'static Builtin,
    position: usize,
    slots: &'a mut [Value],
    rest: &'a [Value],
}

impl<'a> Arguments<'a> {
    /// `arranged` has a slot for each parameter, and then the arguments for a [`Rest`].
    pub fn new(builtin: &'static Builtin, arranged: &'a mut [Value]) -> Self {
        let (slots, rest) = arranged.split_at_mut(builtin.parameters.len());
        Self { builtin, position: 0, slots, rest }
    }

    #[inline]
    pub fn default_to(&mut self, default: impl FnOnce() -> Value) {
        if let Some(slot @ Value::Unset) = self.slots.first_mut() {
            *slot = default();
        }
    }

    #[inline]
    pub fn next<T: Argument<'a>>(&mut self) -> Result<T> {
        let place = Place { builtin: self.builtin, position: self.position };
        self.position += 1;
        let slot = self.slots.split_off_first_mut().expect("there is a slot for each parameter");
        T::take(slot, self.rest, place)
    }
}

/// The unnamed arguments of a direct call, in the registers where they happen to be.
pub struct InPlace<'a> {
    registers: &'a [Value],
    places: [u16; 3],
    count: usize,
    taken: usize,
    changing: Option<&'a mut Value>,
}

impl<'a> InPlace<'a> {
    /// Those for a [`Rest`] must be in consecutive registers.
    #[inline(always)]
    pub fn new(
        registers: &'a [Value],
        places: [u16; 3],
        count: u8,
        changing: Option<&'a mut Value>,
    ) -> Self {
        Self { registers, places, count: count.into(), taken: 0, changing }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<&'a Value> {
        let place = self.places.get(self.taken).filter(|_| self.taken < self.count)?;
        self.taken += 1;
        self.registers.get(usize::from(*place))
    }
}

/// Which parameter of which built-in is being filled.
#[derive(Clone, Copy)]
pub struct Place {
    builtin: &'static Builtin,
    position: usize,
}

impl Place {
    #[inline]
    fn convert<'a, T: FromValue<'a>>(self, value: &'a Value) -> Result<T> {
        T::from_value(value).ok_or_else(|| {
            self.refusal(
                T::WANTED,
                T::TAKES_NUMBERS,
                T::TAKES_ONLY_FUNCTIONS,
                value,
                T::objection(value),
            )
        })
    }

    #[cold]
    fn refusal(
        self,
        wanted: Noun,
        number_wanted: bool,
        is_function: bool,
        found: &Value,
        objection: Option<Problem>,
    ) -> Problem {
        let (name, parameter) = (self.builtin.name, self.builtin.parameters[self.position].name);
        let usual = || {
            problem!(
                "`{name}` needs {wanted} as `{parameter}`, but this is {found}.",
                name,
                wanted,
                parameter,
                found = found.described()
            )
            .maybe_hint(faults::advice(found, number_wanted).filter(|_| !is_function))
            .hint(msg!("It is used like this: {usage}", usage = self.builtin.usage()))
        };
        objection.unwrap_or_else(usual).blaming(found).about(parameter)
    }
}

/// What a parameter can be: any [`FromValue`], an `Option` of one, [`Leading`], [`Rest`] or [`Changing`].
pub trait Argument<'a>: Sized {
    const ROLE: Role;

    fn accepts(_value: &'a Value) -> bool {
        true
    }

    fn take(slot: &'a mut Value, rest: &'a [Value], place: Place) -> Result<Self>;

    /// For a direct call. `next` has just been taken from `given`, or is the default.
    fn in_place<'g: 'a>(_next: Option<&'a Value>, _given: &mut InPlace<'g>) -> Option<Self> {
        None
    }
}

impl<'a, T: FromValue<'a>> Argument<'a> for T {
    const ROLE: Role = Role::Plain;

    fn accepts(value: &'a Value) -> bool {
        T::from_value(value).is_some()
    }

    #[inline]
    fn take(slot: &'a mut Value, _: &'a [Value], place: Place) -> Result<Self> {
        place.convert(slot)
    }

    #[inline(always)]
    fn in_place<'g: 'a>(next: Option<&'a Value>, _: &mut InPlace<'g>) -> Option<Self> {
        T::from_value(next?)
    }
}

impl<'a, T: FromValue<'a>> Argument<'a> for Option<T> {
    const ROLE: Role = Role::Optional;

    fn take(slot: &'a mut Value, _: &'a [Value], place: Place) -> Result<Self> {
        if slot.is_set() && !slot.is_nothing() { place.convert(slot).map(Some) } else { Ok(None) }
    }

    #[inline(always)]
    fn in_place<'g: 'a>(next: Option<&'a Value>, _: &mut InPlace<'g>) -> Option<Self> {
        next.filter(|it| !it.is_nothing()).map_or(Some(None), |it| T::from_value(it).map(Some))
    }
}

/// A parameter that may be left out, and for which `nothing` is a value like any other.
pub struct Given<'a>(pub Option<&'a Value>);

impl<'a> Argument<'a> for Given<'a> {
    const ROLE: Role = Role::Optional;

    fn take(slot: &'a mut Value, _: &'a [Value], _: Place) -> Result<Self> {
        Ok(Self(slot.is_set().then_some(slot)))
    }

    #[inline(always)]
    fn in_place<'g: 'a>(next: Option<&'a Value>, _: &mut InPlace<'g>) -> Option<Self> {
        Some(Self(next))
    }
}

/// A first parameter that may be left out: the turtle in `tom.forward 10` and `forward 10`.
pub struct Leading<T>(pub Option<T>);

impl<'a, T: FromValue<'a>> Argument<'a> for Leading<T> {
    const ROLE: Role = Role::Leading;

    fn accepts(value: &'a Value) -> bool {
        T::from_value(value).is_some()
    }

    #[inline]
    fn take(slot: &'a mut Value, _: &'a [Value], place: Place) -> Result<Self> {
        Ok(Self(if slot.is_set() { Some(place.convert(slot)?) } else { None }))
    }
}

/// All further arguments that have no name. Parameters after it are given by name.
pub struct Rest<'a>(pub &'a [Value]);

impl<'a> Argument<'a> for Rest<'a> {
    const ROLE: Role = Role::Rest;

    fn take(slot: &'a mut Value, rest: &'a [Value], _: Place) -> Result<Self> {
        Ok(Self(if slot.is_set() { std::slice::from_ref(slot) } else { rest }))
    }

    #[inline(always)]
    fn in_place<'g: 'a>(next: Option<&'a Value>, given: &mut InPlace<'g>) -> Option<Self> {
        let Some(before) = next.map(|_| given.taken - 1) else { return Some(Self(&[])) };
        given.taken = given.count;
        let from_first = given.registers.get(usize::from(given.places[before])..)?;
        from_first.get(..given.count - before).map(Self)
    }
}

/// The caller's own variable, element or field. It must be the first parameter.
pub struct Changing<'a>(pub &'a mut Value);

impl<'a> Argument<'a> for Changing<'a> {
    const ROLE: Role = Role::Changing;

    fn take(slot: &'a mut Value, _: &'a [Value], _: Place) -> Result<Self> {
        Ok(Self(slot))
    }

    #[inline(always)]
    fn in_place<'g: 'a>(_: Option<&'a Value>, given: &mut InPlace<'g>) -> Option<Self> {
        given.changing.take().map(Self)
    }
}

impl Deref for Changing<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.0
    }
}

impl DerefMut for Changing<'_> {
    fn deref_mut(&mut self) -> &mut Value {
        self.0
    }
}

/// A number of any kind, left as it is.
#[derive(Clone, Copy)]
pub struct Number<'a>(pub &'a Value);

/// A function to pass to [`Vm::call`](crate::runtime::Vm::call).
#[derive(Clone, Copy)]
pub struct Callback<'a>(pub &'a Value);

fn too_big(value: &Value) -> Problem {
    problem!("The number {value} is too big to be used here.", value = value.brief())
}

macro_rules! from_value {
    ($($type:ty, $wanted:expr, $($flag:ident,)? |$value:ident| $convert:expr $(, too big if $too_big:expr)?;)*) => {$(
        impl<'a> FromValue<'a> for $type {
            const WANTED: Noun = $wanted;
$(const $flag: bool = true;)?

            #[inline]
            fn from_value($value: &'a Value) -> Option<Self> {
                $convert
            }

            $(fn objection($value: &Value) -> Option<Problem> {
                $too_big.then(|| too_big($value))
            })?
        }
    )*};
}

from_value! {
    &'a Value, noun!("a value"), |value| Some(value);
    bool, noun!("`true` or `false`"), |value| if let Value::Boolean(boolean) = value { Some(*boolean) } else { None };
    &'a str, noun!("text"), |value| value.as_text();
    Number<'a>, noun!("a number"), TAKES_NUMBERS, |value| value.is_number().then_some(Number(value));
    f64, noun!("a number"), TAKES_NUMBERS, |value| value.as_f64().filter(|decimal| decimal.is_finite()), too big if value.is_number();
    RBig, noun!("a number"), TAKES_NUMBERS, |value| value.as_written();
    IBig, noun!("a whole number"), TAKES_NUMBERS, |value| value.as_whole();
    UBig, noun!("a whole number, 0 or more,"), TAKES_NUMBERS, |value| value.as_whole()?.try_into().ok();
    i64, noun!("a whole number"), TAKES_NUMBERS, |value| value.as_i64(), too big if value.as_whole().is_some();
    u64, noun!("a whole number, 0 or more,"), TAKES_NUMBERS, |value| value.as_i64()?.try_into().ok(), too big if UBig::from_value(value).is_some();
    usize, noun!("a whole number, 0 or more,"), TAKES_NUMBERS, |value| value.as_i64()?.try_into().ok(), too big if UBig::from_value(value).is_some();
    Items<'a>, noun!("a list"), |value| value.items();
    &'a MapEntries, noun!("a map"), |value| if let Value::Map(map) = value { Some(&map.0) } else { None };
    Callback<'a>, noun!("a function"), TAKES_ONLY_FUNCTIONS, |value| value.is_function().then_some(Callback(value));
}

/// Lets `&T` be a parameter's type, for an [`Object`] `T`.
pub trait Wanted: Object {
    /// "a turtle".
    const WANTED: Noun;
}

impl<'a, T: Wanted> FromValue<'a> for &'a T {
    const WANTED: Noun = T::WANTED;

    #[inline]
    fn from_value(value: &'a Value) -> Option<Self> {
        value.as_object()
    }
}
