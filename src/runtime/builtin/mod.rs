//! Built-in functions. Each is declared once, with [`builtins!`]; help, completion,
//! argument errors and the reference all come from that declaration.

mod arguments;
pub mod binding;

pub use arguments::{
    Argument, Arguments, Callback, Changing, FromValue, Given, InPlace, Leading, Number, Place,
    Rest, Wanted,
};

use super::vm::Handler;
pub use super::vm::call_directly;
use super::{Value, Vm};
use crate::common::Result;

pub struct Builtin {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The doc comment, in Markdown, with a space before each line.
    pub docs: &'static str,
    pub parameters: &'static [Parameter],
    pub kind: Kind,
    /// A bit for each of its [`Trait`]s.
    pub traits: u32,
    /// Calls it without leaving the fast paths, if its traits allow that.
    pub direct: Option<Handler>,
    /// False for a command such as `forward`.
    pub gives_value: bool,
    pub run: for<'a> fn(&mut Vm, Arguments<'a>) -> Result<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Function,
    /// Its name stands for its result: `pi`, `king`.
    Constant,
    /// After `|` it wins over a function of the user's: `take`.
    Verb,
    /// Only the compiler can name it.
    Hidden,
}

/// What the compiler, the warnings and the VM need to know of a built-in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    /// It takes no list, so in `spread(abs(x))` it works row by row, as operators do.
    OfOneCell,
    /// It only works out its result, as one that is [`Self::OfOneCell`] does too.
    Calculates,
    /// It gives a length, which has a handler of its own.
    Measures,
    /// It rolls, or changes its first argument, but only once nothing else can fail or call back.
    ActsLast,
    /// It takes and gives a collection, so in `sum(sorted(x)[..2])` it gets the whole group.
    OfCollections,
    /// It gives a value, but may well be called for what else it does.
    HasEffects,
    /// It does whatever the function in its last argument does.
    RunsLastArgument,
    /// Its result is a new version of its argument, which beginners expect to change.
    NewVersion,
    /// It is kept for its result, and hardly ever as a function.
    Maker,
    /// It stands for code that is still to be written.
    Placeholder,
    /// Its result, or the chances of its results, are the same for any order of a set.
    BlindToOrder,
    /// It asks the host for something, so a run may pause in it. It must say so.
    Waits,
    /// It adds to the end of a list, which has instructions of its own.
    Pushes,
    /// It throws its one argument, which `odds` can do with no call.
    Rolls,
    /// A name that is given to it need not mean anything: `help turtles`.
    TakesBareWord,
}

pub struct Parameter {
    pub name: &'static str,
    pub role: Role,
    /// The default, as it is written in Rust and in Zelva alike.
    pub default: Option<&'static str>,
    pub accepts: fn(&Value) -> bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// May be left out, or be `nothing`.
    Optional,
    /// A first parameter that may be left out though others follow: the turtle of `forward`.
    Leading,
    /// Takes all further arguments that have no name.
    Rest,
    /// A first parameter that changes the caller's variable.
    Changing,
}

impl Parameter {
    pub fn is_required(&self) -> bool {
        matches!(self.role, Role::Plain | Role::Changing) && self.default.is_none()
    }
}

impl Builtin {
    pub fn required(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.is_required())
    }

    pub const fn has(&self, wanted: Trait) -> bool {
        self.traits & 1 << wanted as u32 != 0
    }

    pub const fn only_calculates(&self) -> bool {
        self.has(Trait::Calculates) || self.has(Trait::OfOneCell)
    }

    pub fn is_changing(&self) -> bool {
        self.parameters.first().is_some_and(|first| first.role == Role::Changing)
    }

    /// `circle(radius, extent: 360)`. A leading parameter is left to the docs.
    pub fn usage(&self) -> String {
        if self.kind == Kind::Constant {
            return self.name.to_owned();
        }
        let parameters =
            self.parameters.iter().filter_map(|Parameter { name, role, default, .. }| {
                match (role, default) {
                    (Role::Leading, _) => None,
                    (_, Some(default)) => Some(format!("{name}: {default}")),
                    (Role::Optional, _) => Some(format!("{name}: nothing")),
                    (Role::Rest, _) => Some(format!("{name}…")),
                    _ => Some((*name).to_owned()),
                }
            });
        format!("{}({})", self.name, parameters.collect::<Vec<_>>().join(", "))
    }

    // The options of `#[with(…)]`.

    pub const fn alias(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// For a name that Rust reserves, or that the module uses for something else.
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const fn is(self, added: Trait) -> Self {
        Self { traits: self.traits | 1 << added as u32, ..self }
    }

    pub const fn constant(self) -> Self {
        Self { kind: Kind::Constant, ..self }
    }

    pub const fn verb(self) -> Self {
        Self { kind: Kind::Verb, ..self }
    }

    pub const fn hidden(self) -> Self {
        Self { kind: Kind::Hidden, ..self }
    }

    /// A direct call that fails is made again, which only some built-ins can bear.
    pub const fn direct_if_repeatable(self, handler: Handler) -> Self {
        let is_repeatable = self.only_calculates() || self.has(Trait::ActsLast);
        Self { direct: if is_repeatable { Some(handler) } else { None }, ..self }
    }
}

/// Declares a module's built-ins, as ordinary functions and as its `BUILTINS` table.
///
/// The parameters' types say what they accept (see [`Argument`]), and their names are the
/// language's. `#[default(…)]` gives a default, and `#[with(…)]` calls [`Builtin`]'s options.
/// The docs are a summary, a `- name: meaning` line for each parameter, and an example.
macro_rules! builtins {
    ($(
        $(#[doc = $doc:literal])+
        $(#[with($($option:ident $(($argument:expr))?),+)])?
        $visibility:vis fn $name:ident(
            $vm:tt: &mut Vm $(, $(#[default($default:expr)])? $parameter:ident: $type:ty)* $(,)?
        ) -> Result<$result:ty> $body:block
    )*) => {
        $(
            // The language gives a built-in its options as named parameters.
            #[allow(clippy::too_many_arguments)]
            #[inline]
            $visibility fn $name($vm: &mut $crate::runtime::Vm $(, $parameter: $type)*) -> $crate::common::Result<$result> $body
        )*

        pub static BUILTINS: &[$crate::runtime::Builtin] = &[$(
            $crate::runtime::Builtin {
                name: stringify!($name),
                aliases: &[],
                docs: concat!($($doc, "\n"),+),
                parameters: &[$($crate::runtime::builtin::Parameter {
                    name: stringify!($parameter),
                    role: <$type as $crate::runtime::builtin::Argument>::ROLE,
                    default: [$(Some(stringify!($default)),)? None][0],
                    accepts: |value| <$type as $crate::runtime::builtin::Argument>::accepts(value),
                }),*],
                kind: $crate::runtime::builtin::Kind::Function,
                traits: 0,
                direct: None,
                gives_value: size_of::<$result>() > 0,
                run: |vm, #[allow(unused)] mut arguments| {
                    $name(vm $(, {
                        $(arguments.default_to(|| $default.into());)?
                        arguments.next::<$type>()?
                    })*).map(Into::into)
                },
            }$($(.$option($({
                #[allow(unused_imports)]
                use $crate::runtime::Trait::*;
                $argument
            })?))+)?.direct_if_repeatable(|ops, registers, context| {
                #[allow(unused_imports)]
                use $crate::runtime::builtin::{Argument, Role, call_directly};
                const CHANGES: bool = false $(|| matches!(<$type as Argument>::ROLE, Role::Changing))*;
                call_directly::<CHANGES>(ops, registers, context, |vm, #[allow(unused)] mut given| {
                    let function = $name;
                    $(
                        let next = given.next();
                        $(
                            let default = next.is_none().then(|| $default.into());
                            let next = next.or(default.as_ref());
                        )?
                        let $parameter = <$type as Argument>::in_place(next, &mut given)?;
                    )*
                    function(vm $(, $parameter)*).ok().map(Into::into)
                })
            })
        ),*];
    };
}

pub(crate) use builtins;
