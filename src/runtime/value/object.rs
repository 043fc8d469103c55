//! How a topic adds a kind of value without touching the VM.

use std::any::Any;
use std::hash::Hasher;
use std::path::Path;

use super::Value;
use super::access::Key;
use crate::common::notation::{Comparison, Operator};
use crate::common::{Noun, Result};
use crate::runtime::Vm;

/// The room that a shown value has, in characters.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
}

/// A Core built-in that an object may answer in its own way, rather than as a list of its items.
pub enum Question<'a> {
    Mean,
    Variance,
    Deviation,
    Median,
    Min,
    Max,
    Map(&'a Value),
    Count(Option<&'a Value>),
}

/// The options of `save`. An object refuses those that mean nothing for it.
#[derive(Debug, Clone, Copy, Default)]
pub struct SaveOptions {
    pub animate: bool,
    /// How long an animation takes.
    pub seconds: Option<f64>,
    pub excel: bool,
    /// Never set for an object.
    pub append: bool,
}

/// A topic's kind of value. A hook that gives `None` leaves the error to its caller.
///
/// It is cloned when a shared one is written to; a turtle shares its state between clones.
pub trait Object: Any + Duplicate {
    /// The name that `type` gives.
    fn kind(&self) -> &'static str;

    /// What messages call it, with no article.
    fn noun(&self) -> Noun;

    /// One short line, for use inside lists, text and messages.
    fn brief(&self) -> String;

    /// The whole of it, as `print` writes it, or as much as fits when it is shown on a screen.
    fn full(&self, _vm: &mut Vm, _screen: Option<Screen>) -> Result<String> {
        Ok(self.brief())
    }

    /// Equality with another value of any kind. An object always equals itself.
    fn equals(&self, _other: &Value) -> bool {
        false
    }

    /// Must agree with [`Self::equals`]. Only `odds` hashes objects, when they are in live variables.
    fn hash(&self, _hasher: &mut dyn Hasher) {}

    /// True for dice: they cannot be a condition or a key, and their operators give dice.
    fn is_unrolled(&self) -> bool {
        false
    }

    /// `left operator right`, where this object is one of the two.
    fn operate(
        &self,
        _vm: &mut Vm,
        _operator: Operator,
        _left: &Value,
        _right: &Value,
    ) -> Option<Result<Value>> {
        None
    }

    /// A chain of comparisons that holds this unrolled object; there is one more operand than comparisons.
    fn compare(
        &self,
        _vm: &mut Vm,
        _operands: &[Value],
        _comparisons: &[Comparison],
    ) -> Option<Result<Value>> {
        None
    }

    fn negate(&self, _vm: &mut Vm) -> Option<Result<Value>> {
        None
    }

    fn not(&self, _vm: &mut Vm) -> Option<Result<Value>> {
        None
    }

    /// `object in text`.
    fn occurs_in(&self, _text: &str) -> Option<bool> {
        None
    }

    fn answer(&self, _vm: &mut Vm, _question: Question) -> Option<Result<Value>> {
        None
    }

    /// `object.name`, tried before any function of that name.
    fn field(&self, _name: &str) -> Option<Result<Value>> {
        None
    }

    /// `object.name` when there is neither such a field nor such a function.
    fn loose_field(&self, _name: &str) -> Option<Result<Value>> {
        None
    }

    /// The names of its fields, for completion and suggestions.
    fn field_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// With [`Self::item`], this makes it a sequence: `length`, `for`, `object[i]`, and use as a list.
    fn length(&self) -> Option<usize> {
        None
    }

    /// How many pixels or cells are copied, if it is changed while it has another holder.
    fn items_to_copy(&self) -> usize {
        0
    }

    /// The item at a position below the length.
    fn item(&self, _position: usize) -> Value {
        Value::Nothing
    }

    /// `object[key]`, tried before it is read as a sequence.
    fn index(&self, _key: &Value) -> Option<Result<Value>> {
        None
    }

    /// `object[first][second]`, for an object that can skip making the row.
    fn index_twice(&self, _first: &Value, _second: &Value) -> Option<Result<Value>> {
        None
    }

    /// `object[a][b] = value` and `object.name = value`; `path` is never empty.
    fn set(&mut self, _path: &[Key], _value: Value) -> Result<()> {
        bail!("The parts of a {kind} cannot be changed with `=`.", kind = self.noun())
    }

    fn save(&self, _vm: &mut Vm, _path: &Path, _options: SaveOptions) -> Option<Result<()>> {
        None
    }
}

pub trait Duplicate {
    fn duplicate(&self) -> Box<dyn Object>;
}

impl<T: Object + Clone> Duplicate for T {
    fn duplicate(&self) -> Box<dyn Object> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Object> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}
