//! Watching a program as it runs, to trace it or step through it.

use std::rc::Rc;

use crate::common::{Problem, Result, Span};
use crate::runtime::Value;
use crate::runtime::Vm;
use crate::runtime::instruction::Instruction;
use crate::runtime::value::Signature;

/// Told of each step of code that was compiled after it was set. [`Vm::span`] says where.
pub trait Observer {
    /// A statement is about to run, or a loop's first line is about to run again. If this
    /// pauses the run, as with a request for the next step, it is told again on resuming.
    fn statement(&mut self, vm: &mut Vm) -> Result<()>;

    /// A function has been entered, and its parameters have their values.
    fn entered(&mut self, _vm: &mut Vm) -> Result<()> {
        Ok(())
    }

    fn returning(&mut self, _vm: &mut Vm, _value: &Value) -> Result<()> {
        Ok(())
    }

    /// A mistake has come up, and no call has been left yet. It must not pause the run.
    fn failing(&mut self, _vm: &mut Vm, _problem: &Problem) -> Result<()> {
        Ok(())
    }

    /// A script, or an entry in the REPL, has ended.
    fn ended(&mut self, _vm: &mut Vm, _went_well: bool) -> Result<()> {
        Ok(())
    }
}

/// Where a call or the top level has got to. It serves for as long as that is in progress.
#[derive(Clone, Copy)]
pub struct Spot {
    pub depth: usize,
    pub span: Span,
    address: usize,
    base: usize,
    globals: usize,
}

impl Vm {
    pub fn set_observer(&mut self, observer: Box<dyn Observer>) {
        self.observer = Some(observer);
    }

    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn drop_observer(&mut self) {
        self.observer = None;
    }

    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    pub(in crate::runtime) fn observe(
        &mut self,
        tell: impl FnOnce(&mut dyn Observer, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some(mut observer) = self.observer.take_if(|_| self.exploring.is_none()) else {
            return Ok(());
        };
        let outcome = tell(&mut *observer, self);
        self.observer = Some(observer);
        outcome
    }

    /// Tells the observer of a mistake where it is made, and not again in each caller.
    #[cold]
    pub(in crate::runtime) fn observe_failure(&mut self, problem: &Problem) {
        if problem.is_mistake() && problem.calls.is_empty() {
            let _the_first_error_matters =
                self.observe(|observer, vm| observer.failing(vm, problem));
        }
    }

    /// The statements that an observer is told of.
    pub fn statements(&self) -> impl Iterator<Item = Span> {
        let code = self.program.code.iter().zip(&self.program.notes);
        code.filter(|(it, _)| matches!(it, Instruction::TraceStatement)).map(|(_, note)| note.span)
    }

    pub fn spot(&self) -> Spot {
        let (address, base, globals) = (self.next - 1, self.base, self.globals);
        Spot { depth: self.depth(), span: self.span(), address, base, globals }
    }

    /// How many calls are in progress.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// `None` for the top level.
    pub fn function_at(&self, spot: Spot) -> Option<&Signature> {
        (spot.depth > 0).then(|| &*self.program.function_at(spot.address).signature)
    }

    /// The variables that have values, or have lent them.
    pub fn variables_at(&self, spot: Spot) -> impl Iterator<Item = (&Rc<str>, &Value)> {
        let names = match spot.depth {
            0 => &self.program.globals[..spot.globals],
            _ => &self.program.function_at(spot.address).variables,
        };
        let values = self.stack.iter().skip(spot.base);
        names.iter().zip(values).filter(|(_, value)| !matches!(value, Value::Unset))
    }

    /// The variables of the running function, or of the top level, that have values.
    pub fn variables(&self) -> impl Iterator<Item = (&Rc<str>, &Value)> {
        self.variables_at(self.spot()).filter(|(_, value)| value.is_set())
    }
}
