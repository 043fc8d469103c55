//! Changing a variable's parts in place, and lending them to `changing` parameters.

use std::mem;

use crate::common::Result;
use crate::common::notation::Operator;
use crate::runtime::Vm;
use crate::runtime::instruction::Register;
use crate::runtime::program::{Loan, Path, PathStep, Program, Root};
use crate::runtime::{Key, Value};

impl Vm {
    fn index_of(&self, root: Root) -> usize {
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

    fn check_changeable(&self, root: Root) -> Result<()> {
        match root {
            Root::Global(_) => self.refuse_in_odds(msg!(
                "A function inside `odds` cannot change a top-level variable."
            )),
            Root::Register(_) => Ok(()),
        }
    }

    fn keys(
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
        self.check_changeable(path.root)?;
        let (keys, value, root) = (
            self.keys(program, path, Self::operand),
            self.operand(value),
            self.index_of(path.root),
        );
        if !keys.is_empty() || matches!(self.stack[root], Value::Lent) {
            self.root(path.root)?;
        }
        self.stack[root].set_path(&keys, value)
    }

    pub(super) fn update_path(
        &mut self,
        program: &Program,
        path: &Path,
        operator: Operator,
        value: Register,
    ) -> Result<()> {
        self.check_changeable(path.root)?;
        self.root(path.root)?;
        let (keys, right, root) = (
            self.keys(program, path, Self::operand),
            self.operand(value),
            self.index_of(path.root),
        );
        let mut whole = mem::replace(&mut self.stack[root], Value::Lent);
        let outcome = whole.change_path(&keys, |part| {
            self.update(operator, part, &right)
                .map_err(|problem| self.explain_operands(problem, operator, [part, &right]))
        });
        self.stack[root] = whole;
        outcome
    }

    /// Lends all of the parts, or none.
    pub(super) fn lend_parts(&mut self, program: &Program, loans: &[Loan]) -> Result<()> {
        let mut routes: Vec<Route> = Vec::with_capacity(loans.len());
        for loan in loans {
            self.check_changeable(loan.path.root)?;
            let keys = self.keys(program, &loan.path, |vm, register| vm.register(register).clone());
            let route = Route::new(self.root(loan.path.root)?, keys)?;
            if loans.iter().zip(&routes).any(|(other, earlier)| {
                other.path.root == loan.path.root && earlier.overlaps(&route)
            }) {
                return Err(problem!("The same value is given twice to be changed, so one change would undo the other.")
                    .hint(msg!("Give each `changing` parameter a variable, element or field of its own.")));
            }
            routes.push(route);
        }
        for (loan, route) in loans.iter().zip(routes) {
            let root = self.index_of(loan.path.root);
            if self.stack[root].is_set() {
                let whole = mem::replace(&mut self.stack[root], Value::Lent);
                self.set(loan.holder, whole);
            }
            let whole = &mut self.stack[self.base + loan.holder as usize];
            let part = match route.copy {
                Some(copy) => copy,
                None => whole.change_path(&route.keys, |part| Ok(mem::take(part)))?,
            };
            self.set(loan.argument, part);
        }
        Ok(())
    }

    pub(in crate::runtime) fn give_back_parts(
        &mut self,
        program: &Program,
        loans: &[Loan],
    ) -> Result<()> {
        let mut outcome = Ok(());
        for loan in loans {
            let (keys, part) =
                (self.keys(program, &loan.path, Self::operand), self.take(loan.argument));
            outcome =
                outcome.and(self.stack[self.base + loan.holder as usize].set_path(&keys, part));
        }
        for loan in loans {
            let (root, whole) = (self.index_of(loan.path.root), self.take(loan.holder));
            if whole.is_set() {
                self.stack[root] = whole;
            }
        }
        outcome
    }
}

/// A path that is known to lead somewhere.
struct Route {
    keys: Vec<Key>,
    /// The keys as positions, so that `xs[0]` and `xs[-3]` can be told to be one element.
    positions: Vec<Key>,
    /// The part itself, if it lies inside an object and so cannot be moved out.
    copy: Option<Value>,
}

impl Route {
    fn new(whole: &Value, keys: Vec<Key>) -> Result<Self> {
        let (mut part, mut positions) = (whole.clone(), Vec::new());
        for (depth, key) in keys.iter().enumerate() {
            if let Value::Object(_) = part {
                positions.extend_from_slice(&keys[depth..]);
                return Ok(Self { copy: Some(part.get_path(&keys[depth..])?), keys, positions });
            }
            positions.push(Key::Index(part.position_of_key(key)?.into()));
            part = part.get_path(std::slice::from_ref(key))?;
        }
        Ok(Self { keys, positions, copy: None })
    }

    fn overlaps(&self, other: &Route) -> bool {
        self.positions.iter().zip(&other.positions).all(|(a, b)| a == b)
    }
}
