//! Changing a variable's parts in place, and lending them to `changing` parameters.
//!
//! A path that goes through a shared record changes that record's field, and not the variable.

use std::mem;
use std::rc::Rc;

use crate::common::notation::Operator;
use crate::common::{Message, Result};
use crate::runtime::Vm;
use crate::runtime::instruction::Register;
use crate::runtime::program::{Loan, Path, PathStep, Program, Root};
use crate::runtime::value::Shared;
use crate::runtime::{Key, Value, faults};

pub(super) const NO_SHARING_IN_ODDS: Message = msg!(
    "A function inside `odds` cannot make or change a shared record, because that cannot be \
     copied for each way that the dice can fall. Use a plain `record` here."
);

/// What holds the value that a change is made in.
enum Home {
    /// By its place on the stack.
    Variable(usize),
    /// By its position.
    Field(Rc<Shared>, usize),
}

impl PartialEq for Home {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Variable(a), Self::Variable(b)) => a == b,
            (Self::Field(a, at), Self::Field(b, other_at)) => Rc::ptr_eq(a, b) && at == other_at,
            _ => false,
        }
    }
}

impl Vm {
    pub(super) fn index_of(&self, root: Root) -> usize {
        match root {
            Root::Register(register) => self.base + register as usize,
            Root::Global(global) => global as usize,
        }
    }

    /// The value of a variable, which must have one.
    pub(super) fn root(&self, root: Root) -> Result<&Value> {
        let value = &self.stack[self.index_of(root)];
        if value.is_set() { Ok(value) } else { Err(self.not_set(root, value)) }
    }

    /// The home of the part that `keys` lead to, and how many of them lead to that home.
    fn home(&self, root: Root, keys: &[Key]) -> Result<(Home, usize)> {
        let whole = &self.stack[self.index_of(root)];
        if let Some((record, position, depth)) = self.last_shared(whole, keys)? {
            self.refuse_in_odds(NO_SHARING_IN_ODDS)?;
            return Ok((Home::Field(record, position), depth));
        }
        if let Root::Global(_) = root {
            self.refuse_in_odds(msg!(
                "A function inside `odds` cannot change a top-level variable."
            ))?;
        }
        Ok((Home::Variable(self.index_of(root)), 0))
    }

    /// The last shared record on a path, the position of its field, and the keys up to there.
    fn last_shared(
        &self,
        whole: &Value,
        keys: &[Key],
    ) -> Result<Option<(Rc<Shared>, usize, usize)>> {
        let is_field = |key: &Key| matches!(key, Key::Field(_));
        let Some(last) = keys.iter().rposition(is_field).filter(|_| self.program.has_shared) else {
            return Ok(None);
        };
        let (mut part, mut found) = (whole.clone(), None);
        for (depth, key) in keys[..=last].iter().enumerate() {
            if let Value::Shared(record) = &part {
                found = Some((record.clone(), part.position_of_key(key)?, depth + 1));
            }
            if let (Value::Nothing, Key::Field(name)) = (&part, key) {
                return Err(faults::no_record(name));
            }
            if depth == last || !part.is_set() {
                break;
            }
            part = part.get_path(std::slice::from_ref(key))?;
        }
        Ok(found)
    }

    /// Whether a path goes through a shared record.
    pub(super) fn is_shared(&mut self, program: &Program, path: &Path) -> Result<bool> {
        let keys = self.keys(program, path, Self::copy_of);
        Ok(self.last_shared(&self.stack[self.index_of(path.root)], &keys)?.is_some())
    }

    pub(super) fn copy_of(&mut self, register: Register) -> Value {
        self.register(register).clone()
    }

    fn take_from(&mut self, home: &Home) -> Result<Value> {
        match home {
            Home::Variable(at) => Ok(mem::replace(&mut self.stack[*at], Value::Lent)),
            Home::Field(record, position) => record.lend(*position),
        }
    }

    fn put_in(&mut self, home: &Home, value: Value) {
        match home {
            Home::Variable(at) => self.stack[*at] = value,
            Home::Field(record, position) => record.put(*position, value),
        }
    }

    pub(super) fn keys(
        &mut self,
        program: &Program,
        path: &Path,
        read: fn(&mut Self, Register) -> Value,
    ) -> Vec<Key> {
        let key = |step: &PathStep| match *step {
            PathStep::Index(register) => Key::Index(read(self, register)),
            PathStep::Field(field) => Key::Field(program.constants[field.name as usize].clone()),
        };
        path.steps.iter().map(key).collect()
    }

    pub(super) fn set_path(
        &mut self,
        program: &Program,
        path: &Path,
        value: Register,
    ) -> Result<()> {
        let (keys, value) = (self.keys(program, path, Self::operand), self.operand(value));
        let (home, depth) = self.home(path.root, &keys)?;
        if !keys.is_empty() || matches!(self.stack[self.index_of(path.root)], Value::Lent) {
            self.root(path.root)?;
        }
        let mut whole = self.take_from(&home)?;
        let outcome = whole.set_path(&keys[depth..], value);
        self.put_in(&home, whole);
        outcome
    }

    pub(super) fn update_path(
        &mut self,
        program: &Program,
        path: &Path,
        operator: Operator,
        value: Register,
    ) -> Result<()> {
        let (keys, right) = (self.keys(program, path, Self::operand), self.operand(value));
        let (home, depth) = self.home(path.root, &keys)?;
        self.root(path.root)?;
        let mut whole = self.take_from(&home)?;
        let outcome = whole.change_path(&keys[depth..], |part| {
            self.update(operator, part, &right)
                .map_err(|problem| self.explain_operands(problem, operator, [part, &right]))
        });
        self.put_in(&home, whole);
        outcome
    }

    /// Runs `work` on a part, unless there is none or it lies in an object. It is told whether the
    /// part lies in a shared record.
    pub(super) fn with_part(
        &mut self,
        root: Root,
        keys: &[Key],
        work: impl FnOnce(&mut Value, bool) -> Result<()>,
    ) -> Result<()> {
        let Ok((home, depth)) = self.home(root, keys) else { return Ok(()) };
        let Ok(mut whole) = self.take_from(&home) else { return Ok(()) };
        let part = keys[depth..].iter().try_fold(&mut whole, |part, key| match (&*part, key) {
            (Value::Object(_), _) => None,
            // The error for a missing key is slow to make.
            (Value::Map(map), Key::Index(key) | Key::Field(key)) if !map.contains(key) => None,
            _ => part.part_mut(key).ok(),
        });
        let outcome = part.map_or(Ok(()), |part| work(part, matches!(home, Home::Field(..))));
        self.put_in(&home, whole);
        outcome
    }

    /// Lends all of the parts, or none.
    pub(super) fn lend_parts(&mut self, program: &Program, loans: &[Loan]) -> Result<()> {
        let mut routes: Vec<Route> = Vec::with_capacity(loans.len());
        for loan in loans {
            let keys = self.keys(program, &loan.path, Self::copy_of);
            let (home, depth) = self.home(loan.path.root, &keys)?;
            let whole = match &home {
                Home::Variable(_) => self.root(loan.path.root)?.clone(),
                Home::Field(record, position) => record.get(*position)?,
            };
            let route = Route::new(whole, home, keys, depth)?;
            if routes.iter().any(|earlier| earlier.overlaps(&route)) {
                return Err(problem!("The same value is given twice to be changed, so one change would undo the other.")
                    .hint(msg!("Give each `changing` parameter a variable, element or field of its own.")));
            }
            routes.push(route);
        }
        for (index, (loan, route)) in loans.iter().zip(&routes).enumerate() {
            let first = routes.iter().position(|it| it.home == route.home).unwrap_or(index);
            let whole = if first == index { self.take_from(&route.home)? } else { Value::Unset };
            let (record, position) = match &route.home {
                Home::Variable(_) => (Value::Unset, 0),
                Home::Field(record, position) => (Value::Shared(record.clone()), *position),
            };
            let receipt = Receipt { position, depth: route.depth, first };
            (loan.holder..)
                .zip([whole, record, Value::Whole(receipt.bits())])
                .for_each(|(at, it)| self.set(at, it));
            let whole = &mut self.stack[self.base + loans[first].holder as usize];
            let part = match &route.copy {
                Some(copy) => copy.clone(),
                None => {
                    whole.change_path(&route.keys[route.depth..], |part| Ok(mem::take(part)))?
                }
            };
            self.set(loan.argument, part);
        }
        Ok(())
    }

    /// Does nothing if they have been given back already.
    pub(in crate::runtime) fn give_back_parts(
        &mut self,
        program: &Program,
        loans: &[Loan],
    ) -> Result<()> {
        let mut outcome = Ok(());
        // The first loan from each home holds its value, so it goes last.
        for loan in loans.iter().rev() {
            // In `odds`, a register that only a failure would read may hold any leftover.
            let fits = |it: &Receipt| it.first < loans.len() && it.depth <= loan.path.steps.len();
            let Some(receipt) = Receipt::of(self.take(loan.holder + 2)).filter(fits) else {
                continue;
            };
            let (keys, part) =
                (self.keys(program, &loan.path, Self::operand), self.operand(loan.argument));
            let whole = &mut self.stack[self.base + loans[receipt.first].holder as usize];
            outcome = outcome.and(whole.set_path(&keys[receipt.depth..], part));
            let home = match self.take(loan.holder + 1) {
                Value::Shared(record) => Home::Field(record, receipt.position),
                _ => Home::Variable(self.index_of(loan.path.root)),
            };
            let whole = self.take(loan.holder);
            if whole.is_set() {
                self.put_in(&home, whole);
            }
        }
        outcome
    }
}

/// How to give a loan back. It waits in a register, as one number.
pub struct Receipt {
    /// Of the field, in a shared record.
    pub position: usize,
    /// How many keys lead to its home.
    pub depth: usize,
    /// The first loan from that home.
    pub first: usize,
}

impl Receipt {
    pub const fn bits(self) -> i64 {
        (self.position as i64) << 32 | (self.depth as i64) << 8 | self.first as i64
    }

    fn of(packed: Value) -> Option<Self> {
        let Value::Whole(bits) = packed else { return None };
        let [position, depth, first] = [bits >> 32, bits >> 8 & 0xFF_FFFF, bits & 0xFF];
        Some(Self { position: position as usize, depth: depth as usize, first: first as usize })
    }
}

/// A path that is known to lead somewhere.
struct Route {
    home: Home,
    keys: Vec<Key>,
    /// How many of the keys lead to the home.
    depth: usize,
    /// The others as positions, so that `xs[0]` and `xs[-3]` can be told to be one element.
    positions: Vec<Key>,
    /// The part itself, if it lies inside an object and so cannot be moved out.
    copy: Option<Value>,
}

impl Route {
    fn new(mut part: Value, home: Home, keys: Vec<Key>, depth: usize) -> Result<Self> {
        let (mut positions, mut copy) = (Vec::new(), None);
        for (at, key) in keys.iter().enumerate().skip(depth) {
            if let Value::Object(_) = part {
                positions.extend_from_slice(&keys[at..]);
                copy = Some(part.get_path(&keys[at..])?);
                break;
            }
            positions.push(Key::Index(part.position_of_key(key)?.into()));
            part = part.get_path(std::slice::from_ref(key))?;
        }
        Ok(Self { home, keys, depth, positions, copy })
    }

    fn overlaps(&self, other: &Route) -> bool {
        self.home == other.home && self.positions.iter().zip(&other.positions).all(|(a, b)| a == b)
    }
}
