//! The common cases of the few built-ins that sit in inner loops. Anything else takes the real call.

use super::arithmetic::Small;
use super::machine::{Action, Flow, Machine, copy};
use super::parts::simple_key;
use crate::runtime::Value;
use crate::runtime::instruction::Register;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    Length,
    Get,
    Sqrt,
    Abs,
    Floor,
    Min,
    Max,
}

impl Shortcut {
    /// How many unnamed arguments a call must have to take the shortcut.
    pub fn arguments(self) -> usize {
        match self {
            Self::Length | Self::Sqrt | Self::Abs | Self::Floor => 1,
            Self::Min | Self::Max => 2,
            Self::Get => 3,
        }
    }

    /// Whether it can succeed on arguments that own something, which must then be let go of.
    pub fn reads_collections(self) -> bool {
        matches!(self, Self::Length | Self::Get)
    }
}

impl Machine<'_, '_> {
    #[inline(always)]
    pub fn try_shortcut(
        &mut self,
        shortcut: Shortcut,
        arguments: [Register; 3],
        to: Register,
        skip: u16,
    ) -> Action {
        match self.shortcut(shortcut, arguments, to) {
            Some(_) => self.skip(skip.into()),
            None => self.second_try().map(|()| Flow::Next),
        }
    }

    #[inline(always)]
    fn shortcut(&mut self, shortcut: Shortcut, [a, b, c]: [Register; 3], to: Register) -> Action {
        use Small::{Decimal, Whole};
        /// Beyond this, a decimal may not fit in a small whole number.
        const SMALL: f64 = 1e18;
        let result = match (shortcut, self.get(a)?, self.get(b)?) {
            (Shortcut::Get, Value::Map(map), key) if !self.first_try => {
                let Some((entry, _, found)) = map.get_full(simple_key(key)?) else {
                    return copy!(self, to, self.get(c)?);
                };
                copy!(self, to, found)?;
                self.context.recent_entry = entry;
                return Some(Flow::Next);
            }
            (Shortcut::Length, Value::List(list), _) => Whole(list.len() as i64),
            (Shortcut::Length, Value::Text(text), _) => Whole(text.characters() as i64),
            (Shortcut::Sqrt, &Value::Decimal(x), _) if x >= 0.0 => Decimal(x.sqrt()),
            (Shortcut::Abs, &Value::Whole(x), _) => Whole(x.checked_abs()?),
            (Shortcut::Abs, &Value::Decimal(x), _) => Decimal(x.abs()),
            (Shortcut::Floor, &Value::Whole(x), _) => Whole(x),
            (Shortcut::Floor, &Value::Decimal(x), _) if x.abs() < SMALL => {
                Whole(x as i64 - i64::from((x as i64) as f64 > x))
            }
            (Shortcut::Min, &Value::Whole(x), &Value::Whole(y)) => Whole(x.min(y)),
            (Shortcut::Max, &Value::Whole(x), &Value::Whole(y)) => Whole(x.max(y)),
            (Shortcut::Min, &Value::Decimal(x), &Value::Decimal(y)) => Decimal(x.min(y)),
            (Shortcut::Max, &Value::Decimal(x), &Value::Decimal(y)) => Decimal(x.max(y)),
            _ => return None,
        };
        self.put_small(to, result)
    }
}
