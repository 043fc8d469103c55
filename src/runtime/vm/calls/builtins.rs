//! Calling built-ins.

use std::mem;
use std::rc::Rc;

use crate::common::{Problem, Result};
use crate::runtime::Value;
use crate::runtime::Vm;
use crate::runtime::builtin::binding::bind;
use crate::runtime::builtin::{Arguments, Builtin, Role};
use crate::runtime::instruction::Register;
use crate::runtime::program::{Callee, Site};
use crate::runtime::vm::fast::{shift, store};

impl Vm {
    /// [`Self::call_builtin`] for the usual call, whose arguments need no sorting. `None` for any other.
    #[inline]
    pub(in crate::runtime) fn call_in_order(
        &mut self,
        site: &Site,
        to: Register,
        first: Register,
        count: u32,
    ) -> Option<Result<()>> {
        let Callee::Builtin(builtin) = site.callee else { return None };
        self.check_allowed(builtin).ok()?;
        let given = self.base + first as usize..self.base + (first + count) as usize;
        let skipped = builtin.skipped(&self.stack[given.clone()], &[]);
        let parameters = builtin.parameters.len();
        let is_rest = builtin.parameters.first().is_some_and(|first| first.role == Role::Rest);
        let (filled, start) =
            if is_rest { (0, parameters) } else { (skipped + given.len(), skipped) };
        if !(site.must_fill?..=parameters).contains(&filled) {
            return None;
        }
        let length = parameters.max(start + given.len());
        let mut arranged = self.spare_lists.pop().unwrap_or_default();
        if arranged.len() < length {
            arranged.resize(length, Value::Unset);
        }
        let slots = &mut arranged[..length];
        for (slot, register) in (start..).zip(given.clone()) {
            shift(&mut slots[slot], &mut self.stack[register]);
        }
        let outer = mem::replace(&mut self.top, given.end);
        let outcome = (builtin.run)(self, Arguments::new(builtin, slots));
        self.top = outer;
        let kept = if outcome.is_err() { given.len() } else { usize::from(builtin.is_changing()) };
        for index in 0..kept {
            shift(&mut self.stack[given.start + index], &mut slots[start + index]);
        }
        slots.iter_mut().for_each(|slot| store(slot, Value::Unset));
        self.spare_lists.push(arranged);
        Some(match outcome {
            Ok(mut result) => {
                shift(&mut self.stack[self.base + to as usize], &mut result);
                mem::forget(result);
                Ok(())
            }
            Err(problem) => {
                Err(self.blame_argument(problem, builtin, count as usize, &[], skipped))
            }
        })
    }

    /// If the call fails its arguments stay in place: `odds` repeats it, and a lent one is given back.
    pub(in crate::runtime) fn call_builtin(
        &mut self,
        builtin: &'static Builtin,
        names: &[Rc<str>],
        to: Register,
        first: Register,
        count: u32,
    ) -> Result<()> {
        let mut given = self.spare_list();
        given.extend(self.registers(first, count).iter_mut().map(mem::take));
        let outer = mem::replace(&mut self.top, self.base + (first + count) as usize);
        let outcome = self.run_builtin(builtin, &mut given, names, true);
        self.top = outer;
        let kept = if outcome.is_err() { given.len() } else { usize::from(builtin.is_changing()) };
        self.registers(first, kept as u32).swap_with_slice(&mut given[..kept]);
        self.recycle(given);
        self.set(to, outcome?);
        Ok(())
    }

    /// Leaves `given` as it was, but for the changes made to a changing first argument.
    pub(in crate::runtime) fn run_builtin(
        &mut self,
        builtin: &'static Builtin,
        given: &mut [Value],
        names: &[Rc<str>],
        from_code: bool,
    ) -> Result<Value> {
        self.check_allowed(builtin)?;
        let skipped = builtin.skipped(&given[..given.len() - names.len()], names);
        let mut arranged = self.spare_list();
        arranged.resize(builtin.parameters.len(), Value::Unset);
        let bound = bind(builtin, given.len(), names, skipped, |argument, slot| {
            match arranged.get_mut(slot) {
                Some(slot) => *slot = given[argument].clone(),
                None => arranged.push(given[argument].clone()),
            }
        });
        let outcome = bound.and_then(|()| {
            if !builtin.is_changing() {
                return (builtin.run)(self, Arguments::new(builtin, &mut arranged));
            }
            given[0] = Value::Unset;
            let outcome = (builtin.run)(self, Arguments::new(builtin, &mut arranged));
            given[0] = mem::take(&mut arranged[0]);
            outcome
        });
        self.recycle(arranged);
        outcome.map_err(|mut problem| {
            problem.parameter = problem.parameter.filter(|_| from_code);
            self.blame_argument(problem, builtin, given.len(), names, skipped)
        })
    }

    /// Places a problem at the argument that it is about, if it is about one.
    #[cold]
    fn blame_argument(
        &self,
        mut problem: Problem,
        builtin: &Builtin,
        given: usize,
        names: &[Rc<str>],
        skipped: usize,
    ) -> Problem {
        let (blamed, mut span) = (problem.parameter.take(), None);
        let _already_known = bind(builtin, given, names, skipped, |argument, slot| {
            if builtin.parameters.get(slot).is_some_and(|parameter| Some(parameter.name) == blamed)
            {
                span = self.note().operands.get(argument).copied();
            }
        });
        problem.span = problem.span.or(span);
        problem
    }
}
