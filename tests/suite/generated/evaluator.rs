//! The meaning of the generated programs, written as directly as possible.

use std::collections::HashMap;
use std::fmt;

#[derive(Clone, PartialEq, PartialOrd)]
pub enum Value {
    Number(i128),
    List(Vec<Value>),
    Record(Vec<Value>),
    /// Its place in the heap.
    Shared(usize),
    /// What a shared record's field holds while it is lent.
    Away,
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
pub type Body = dyn Fn(&mut State) -> Outcome<()>;
pub type Variables = HashMap<&'static str, Value>;

/// The variables that every generated function declares `global`. Its others are its own.
pub const SHARED: [&str; 6] = ["total", "ys", "grid", "bag", "things", "zs"];

/// Those that hold shared records, which a function can change with no `global`.
const NODES: [&str; 2] = ["p", "q"];

#[derive(Default)]
pub struct State {
    pub globals: Variables,
    pub frames: Vec<Variables>,
    /// The fields of each shared record. Nothing is ever freed.
    pub heap: Vec<Vec<Value>>,
    pub output: String,
}

/// A variable and the indexes that lead into it. A field is known by its position.
#[derive(Clone)]
pub struct Place(pub &'static str, pub Vec<Value>);

impl State {
    pub fn home_of(&mut self, name: &str) -> &mut Variables {
        self.frames
            .last_mut()
            .filter(|_| !SHARED.contains(&name) && !NODES.contains(&name))
            .unwrap_or(&mut self.globals)
    }

    /// The last shared record on the way, and the indexes that lead on from it.
    fn owner<'p>(
        &mut self,
        Place(name, indexes): &'p Place,
    ) -> Outcome<Option<(usize, &'p [Value])>> {
        let (mut part, mut owner) =
            (self.home_of(name).get(name).ok_or(Stop::Error)?.clone(), None);
        for (at, index) in indexes.iter().enumerate() {
            if let Value::Shared(record) = part {
                (part, owner) =
                    (Value::Record(self.heap[record].clone()), Some((record, &indexes[at..])));
            }
            part = Some(part.element(index)?.clone())
                .filter(|it| *it != Value::Away)
                .ok_or(Stop::Error)?;
        }
        Ok(owner)
    }

    pub fn at(&mut self, place: &Place) -> Outcome<&mut Value> {
        let (whole, indexes) = match self.owner(place)? {
            Some((record, path)) => (&mut self.heap[record][path[0].number() as usize], &path[1..]),
            None => (self.home_of(place.0).get_mut(place.0).ok_or(Stop::Error)?, &place.1[..]),
        };
        indexes.iter().try_fold(whole, Value::element)
    }

    pub fn set(&mut self, place: &Place, value: Value) -> Outcome<()> {
        if place.1.is_empty() {
            self.home_of(place.0).insert(place.0, value);
        } else {
            *self.at(place)? = value;
        }
        Ok(())
    }

    /// Lets `work` replace a part. Its variable, or its shared record's field, is away meanwhile.
    pub fn lend<T>(
        &mut self,
        lent: &Place,
        work: impl FnOnce(&mut State, Value) -> Outcome<(Value, Outcome<T>)>,
    ) -> Outcome<T> {
        let part = self.at(lent)?.clone();
        let Some((record, path)) = self.owner(lent)? else {
            let whole = self.home_of(lent.0).remove(lent.0).ok_or(Stop::Error)?;
            let (part, outcome) = work(self, part)?;
            if self.home_of(lent.0).insert(lent.0, whole).is_some() {
                return Err(Stop::Error);
            }
            return self.set(lent, part).and(outcome);
        };
        let field = path[0].number() as usize;
        let mut whole = std::mem::replace(&mut self.heap[record][field], Value::Away);
        let (part, outcome) = work(self, part)?;
        *path[1..].iter().try_fold(&mut whole, Value::element)? = part;
        self.heap[record][field] = whole;
        outcome
    }

    /// Calls a function whose parameters are `changing first, a`.
    pub fn call(
        &mut self,
        body: &Body,
        first: &'static str,
        lent: &Place,
        a: Value,
    ) -> Outcome<Value> {
        self.lend(lent, |state, value| {
            let (value, result) = state.run(body, first, value, a);
            Ok((value.ok_or(Stop::Error)?, result))
        })
    }

    /// Gives what the first parameter holds at the end, and the result.
    pub fn run(
        &mut self,
        body: &Body,
        first: &'static str,
        value: Value,
        a: Value,
    ) -> (Option<Value>, Outcome<Value>) {
        self.frames.push(HashMap::from([(first, value), ("a", a)]));
        let result = match body(self) {
            Err(Stop::Return(result)) => Ok(result),
            other => Err(other.err().unwrap_or(Stop::Error)),
        };
        (self.frames.pop().and_then(|mut frame| frame.remove(first)), result)
    }
}

impl Value {
    pub fn number(&self) -> i128 {
        let Self::Number(number) = self else { panic!("the generator mixed up its kinds") };
        *number
    }

    pub fn items(&mut self) -> &mut Vec<Value> {
        let (Self::List(items) | Self::Record(items)) = self else {
            panic!("the generator mixed up its kinds")
        };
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
            Self::Record(fields) => write!(f, "<{}>", fields[0]),
            Self::Shared(_) | Self::Away => panic!("the generator prints no shared record"),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
