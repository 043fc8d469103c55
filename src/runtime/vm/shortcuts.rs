//! The common cases of the few built-ins that sit in inner loops. Anything else takes the real call.

use super::fast::store;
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
    /// The shortcut for a call of a built-in with so many unnamed arguments.
    pub fn of(builtin: &str, arguments: usize) -> Option<Self> {
        Some(match (builtin, arguments) {
            ("length", 1) => Self::Length,
            ("get", 3) => Self::Get,
            ("sqrt", 1) => Self::Sqrt,
            ("abs", 1) => Self::Abs,
            ("floor", 1) => Self::Floor,
            ("min", 2) => Self::Min,
            ("max", 2) => Self::Max,
            _ => return None,
        })
    }

    /// Whether it can succeed on arguments that own something, which must then be let go of.
    pub fn reads_collections(self) -> bool {
        matches!(self, Self::Length | Self::Get)
    }

    /// Stores the result in `to`, and tells whether there was one.
    #[inline(always)]
    pub(super) fn apply(
        self,
        registers: &mut [Value],
        [a, b, c]: [Register; 3],
        to: Register,
    ) -> bool {
        let argument = |register: Register| &registers[register as usize];
        macro_rules! give {
            ($kind:ident($value:expr)) => {{
                let value = $value;
                store(&mut registers[to as usize], || Value::$kind(value))
            }};
        }
        match (self, argument(a), argument(b)) {
            (Self::Length, Value::List(list), _) => give!(Whole(list.len() as i64)),
            (Self::Length, Value::Text(text), _) => give!(Whole(text.characters() as i64)),
            (Self::Get, Value::Map(map), key @ (Value::Whole(_) | Value::Text(_))) => {
                let found = map.get(key).unwrap_or(argument(c)).clone();
                store(&mut registers[to as usize], || found);
            }
            (Self::Sqrt, &Value::Decimal(x), _) if x >= 0.0 => give!(Decimal(x.sqrt())),
            (Self::Abs, &Value::Whole(x), _) if x > i64::MIN => give!(Whole(x.abs())),
            (Self::Abs, &Value::Decimal(x), _) => give!(Decimal(x.abs())),
            (Self::Floor, &Value::Decimal(x), _) if x.abs() < 1e18 => {
                give!(Whole(x as i64 - i64::from((x as i64) as f64 > x)))
            }
            (Self::Min, &Value::Whole(x), &Value::Whole(y)) => give!(Whole(x.min(y))),
            (Self::Max, &Value::Whole(x), &Value::Whole(y)) => give!(Whole(x.max(y))),
            (Self::Min, &Value::Decimal(x), &Value::Decimal(y)) => give!(Decimal(x.min(y))),
            (Self::Max, &Value::Decimal(x), &Value::Decimal(y)) => give!(Decimal(x.max(y))),
            _ => return false,
        }
        true
    }
}
