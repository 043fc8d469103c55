//! Values as the faces of dice.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use crate::common::notation::{Comparison, Operator};
use crate::common::{Noun, Result, Watch, collation, deeper};
use crate::domain::dice::Face;
use crate::runtime::value::number;
use crate::runtime::{Value, holds, operate_plain};

impl Face for Value {
    #[inline]
    fn from_small(whole: i64) -> Self {
        Self::Whole(whole)
    }

    fn from_exact(number: RBig) -> Self {
        number.into()
    }

    fn from_truth(truth: bool) -> Self {
        truth.into()
    }

    #[inline]
    fn as_small(&self) -> Option<i64> {
        if let Self::Whole(whole) = self { Some(*whole) } else { None }
    }

    fn as_exact(&self) -> Option<RBig> {
        self.as_exact()
    }

    fn as_truth(&self) -> Option<bool> {
        if let Self::Boolean(truth) = self { Some(*truth) } else { None }
    }

    fn is_number(&self) -> bool {
        self.is_number()
    }

    fn is_decimal(&self) -> bool {
        matches!(self, Self::Decimal(_))
    }

    fn span(&self) -> Option<(RBig, RBig)> {
        let numbers: Vec<RBig> = match self {
            Self::Range(range) => {
                [&range.start, &range.end].into_iter().filter_map(Self::as_exact).collect()
            }
            _ => match self.items() {
                Some(items) => items.filter_map(|item| item.as_exact()).collect(),
                None => self.as_exact().into_iter().collect(),
            },
        };
        numbers.iter().min().cloned().zip(numbers.iter().max().cloned())
    }

    fn order(&self, other: &Self) -> Ordering {
        /// A range can be too long to go through, so longer lists are told apart by length alone.
        const MOST_ITEMS: usize = 1 << 16;
        let in_turn = |a: &mut dyn Iterator<Item = Self>, b: &mut dyn Iterator<Item = Self>| {
            let mut orders = a.zip(b).take(MOST_ITEMS).map(|(a, b)| deeper(|| Face::order(&a, &b)));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        };
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(b),
            (Self::Boolean(a), Self::Boolean(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => collation::compare(a, b),
            (Self::Record(a), Self::Record(b)) => (a.kind.name.cmp(&b.kind.name))
                .then_with(|| in_turn(&mut a.fields.iter().cloned(), &mut b.fields.iter().cloned()))
                .then(a.fields.len().cmp(&b.fields.len())),
            _ if self.is_list() && other.is_list() => in_turn(
                &mut self.items().into_iter().flatten(),
                &mut other.items().into_iter().flatten(),
            )
            .then(self.length().cmp(&other.length())),
            _ => number::exact_order(self, other).unwrap_or_else(|| rank(self).cmp(&rank(other))),
        }
    }

    fn operate(&self, operator: Operator, other: &Self, watch: &Watch) -> Result<Self> {
        operate_plain(operator, self, other, watch)
    }

    fn compare(&self, comparison: Comparison, other: &Self) -> Result<bool> {
        holds(comparison, self, other)
    }

    fn written(&self) -> String {
        self.brief()
    }
}

/// Where a kind of value is listed among other kinds.
fn rank(value: &Value) -> u8 {
    match value {
        Value::Nothing => 0,
        Value::Boolean(_) => 1,
        _ if value.is_number() => 2,
        Value::Text(_) => 3,
        _ if value.is_list() => 4,
        Value::Record(_) => 5,
        _ => 6,
    }
}

/// Lets a value be an outcome. `what` is such as "a face of a die".
#[inline]
pub fn checked(value: Value, what: Noun) -> Result<Value> {
    match value.check_state() {
        Ok(()) => Ok(value),
        Err(problem) if !problem.is_mistake() || value.check_key().is_ok() => Err(problem),
        Err(_) => Err(wrong_kind!(
            "{what} must be made of numbers, text, booleans and collections of them, but this is \
             {found}.",
            found = &value,
            what
        )),
    }
}
