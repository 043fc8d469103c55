//! Watching a program as it runs, for `--trace` and `--step`.

use std::rc::Rc;

use crate::common::Result;
use crate::runtime::Value;
use crate::runtime::Vm;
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

    /// A script, or an entry in the REPL, has ended, well or not.
    fn ended(&mut self, _vm: &mut Vm) -> Result<()> {
        Ok(())
    }
}

impl Vm {
    pub fn set_observer(&mut self, observer: Box<dyn Observer>) {
        self.observer = Some(observer);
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

    /// How many calls are in progress.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The function that is running; `None` at the top level.
    pub fn running_function(&self) -> Option<&Signature> {
        (self.depth() > 0).then(|| &*self.program.function_at(self.next - 1).signature)
    }

    /// The variables of the running function, or of the top level, that have values.
    pub fn variables(&self) -> impl Iterator<Item = (&Rc<str>, &Value)> {
        let names = if self.depth() == 0 {
            &self.program.globals
        } else {
            &self.program.function_at(self.next - 1).variables
        };
        names.iter().zip(&self.stack[self.base..]).filter(|(_, value)| value.is_set())
    }
}
