//! The meaning of the generated programs, written as directly as possible.

use std::collections::HashMap;
use std::fmt;

#[derive(Clone, PartialEq, PartialOrd)]
pub enum Value {
    Number(i128),
    List(Vec<Value>),
}

pub enum Stop {
    Error,
    Break,
    Continue,
    Return(Value),
    /// Past what this evaluator can hold, so the program proves nothing.
    TooBig,
}

pub type Outcome<T> = Result<T, Stop>;
pub type Variables = HashMap<&'static str, Value>;

/// The variables that every generated function declares `global`. Its others are its own.
pub const SHARED: [&str; 3] = ["total", "ys", "grid"];

#[derive(Default)]
pub struct State {
    pub globals: Variables,
    pub frames: Vec<Variables>,
    pub output: String,
}

/// A variable and the indexes that lead into it.
#[derive(Clone)]
pub struct Place(pub &'static str, pub Vec<Value>);

impl State {
    pub fn home_of(&mut self, name: &str) -> &mut Variables {
        self.frames.last_mut().filter(|_| !SHARED.contains(&name)).unwrap_or(&mut self.globals)
    }

    pub fn at(&mut self, Place(name, indexes): &Place) -> Outcome<&mut Value> {
        indexes
            .iter()
            .try_fold(self.home_of(name).get_mut(name).ok_or(Stop::Error)?, Value::element)
    }

    pub fn set(&mut self, place: &Place, value: Value) -> Outcome<()> {
        if place.1.is_empty() {
            self.home_of(place.0).insert(place.0, value);
        } else {
            *self.at(place)? = value;
        }
        Ok(())
    }

    /// Calls a function whose parameters are `changing xs, a`. The lent variable is away meanwhile.
    pub fn call(
        &mut self,
        body: &dyn Fn(&mut State) -> Outcome<()>,
        lent: &Place,
        a: Value,
    ) -> Outcome<Value> {
        let xs = self.at(lent)?.clone();
        let whole = self.home_of(lent.0).remove(lent.0).ok_or(Stop::Error)?;
        self.frames.push(HashMap::from([("xs", xs), ("a", a)]));
        let outcome = body(self);
        let xs = self.frames.pop().and_then(|mut frame| frame.remove("xs")).ok_or(Stop::Error)?;
        if self.home_of(lent.0).insert(lent.0, whole).is_some() {
            return Err(Stop::Error);
        }
        self.set(lent, xs)?;
        match outcome {
            Err(Stop::Return(result)) => Ok(result),
            other => Err(other.err().unwrap_or(Stop::Error)),
        }
    }
}

impl Value {
    pub fn number(&self) -> i128 {
        let Self::Number(number) = self else { panic!("the generator mixed up its kinds") };
        *number
    }

    pub fn items(&mut self) -> &mut Vec<Value> {
        let Self::List(items) = self else { panic!("the generator mixed up its kinds") };
        items
    }

    pub fn element(&mut self, index: &Value) -> Outcome<&mut Value> {
        let (items, index) = (self.items(), index.number());
        let from_start = if index < 0 { index + items.len() as i128 } else { index };
        usize::try_from(from_start).ok().and_then(|at| items.get_mut(at)).ok_or(Stop::Error)
    }
}

pub fn operate(operator: &str, left: Value, right: Value) -> Outcome<Value> {
    let (a, b) = match (left, right) {
        (Value::List(a), Value::List(b)) if a.len() + b.len() < 200 => {
            return Ok(Value::List([a, b].concat()));
        }
        (Value::Number(a), Value::Number(b)) => (a, b),
        _ => return Err(Stop::TooBig),
    };
    let floor = || if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) };
    let result = match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "min" => Some(a.min(b)),
        "max" => Some(a.max(b)),
        _ if b == 0 => return Err(Stop::Error),
        "//" => Some(floor()),
        _ => Some(a - floor() * b),
    };
    result.filter(|result| result.unsigned_abs() < 1 << 120).map(Value::Number).ok_or(Stop::TooBig)
}

pub fn compare(comparison: &str, a: &Value, b: &Value) -> bool {
    match comparison {
        "==" => a == b,
        "!=" => a != b,
        "<" => a < b,
        "<=" => a <= b,
        ">" => a > b,
        _ => a >= b,
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
