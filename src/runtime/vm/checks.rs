//! `check`, `task` and `forbid`.

use super::Vm;
use crate::common::{Problem, Result, Severity, SourceId, problem};
use crate::runtime::instruction::{Address, Register};
use crate::runtime::{Builtin, Value, faults};

#[derive(Default)]
pub struct Checks {
    pub passed: usize,
    /// False checks, and tasks that ended in an error.
    pub failed: usize,
    pub tasks: Vec<TaskResult>,
    /// If set, only the task with this number (from 0) runs; the others are listed and skipped.
    pub only_task: Option<usize>,
    /// The names of built-ins that must not be called, each with the one source that still may.
    pub forbidden: Vec<(&'static str, Option<SourceId>)>,
    /// Why the last built-in that cared to say gave `false`.
    reason: Option<Box<dyn FnOnce() -> String>>,
}

pub struct TaskResult {
    pub name: String,
    pub points: Option<Value>,
    /// `None` for a task that was skipped or has not ended.
    pub passed: Option<bool>,
}

impl Vm {
    /// Lets a built-in that gives `false` say why, should a `check` then fail.
    pub fn explain_false(&mut self, reason: impl FnOnce() -> String + 'static) {
        self.checks.reason = Some(Box::new(reason));
    }

    pub(super) fn start_check(&mut self, first: Register, count: u32) {
        self.checks.reason = None;
        self.registers(first, count).fill(Value::Unset);
    }

    pub(super) fn check(&mut self, condition: Register, first: Register, count: u32) -> Result<()> {
        let (condition, witnesses) = (self.operand(condition), self.take_all(first, count));
        let Value::Boolean(holds) = condition else {
            return Err(faults::not_a_condition(&condition));
        };
        let reason = self.checks.reason.take();
        if holds {
            self.checks.passed += 1;
            return Ok(());
        }
        self.refuse_in_odds("fail a `check`")?;
        let mut problem = problem!("This check failed.").at(self.span());
        for (span, value) in
            self.note().operands.iter().zip(&witnesses).filter(|(_, value)| value.is_set())
        {
            let (source, value) = (
                crate::common::wording::shortened(self.sources.text(*span), 60),
                value.shortened(300),
            );
            if source != value {
                problem.message.push_str(&format!("\n`{}` is {value}", source.replace('\n', " ")));
            }
        }
        self.fail_check(&problem.maybe_hint(reason.map(|reason| reason())));
        Ok(())
    }

    fn fail_check(&mut self, problem: &Problem) {
        self.checks.failed += 1;
        self.report(Severity::Error, problem);
    }

    pub(super) fn task(&mut self, first: Register, end: Address) -> Result<()> {
        let (name, points) = (self.take(first), Some(self.take(first + 1)).filter(Value::is_set));
        if let Some(points) =
            points.as_ref().filter(|points| points.as_f64().is_none_or(|points| points < 0.0))
        {
            return Err(faults::wrong_kind("The points of a task are a number, 0 or more", points));
        }
        let (number, failed_before, depth) =
            (self.checks.tasks.len(), self.checks.failed, self.frames.len());
        self.checks.tasks.push(TaskResult {
            name: name.to_text(&self.watch)?,
            points,
            passed: None,
        });
        if self.checks.only_task.is_none_or(|only| only == number) {
            let forbidden_before = self.checks.forbidden.len();
            match self.run().map_err(|problem| self.unwind(problem, depth)) {
                Err(problem) if problem.is_mistake() => self.fail_check(&problem),
                outcome => outcome?,
            }
            self.checks.forbidden.truncate(forbidden_before);
            self.checks.tasks[number].passed = Some(self.checks.failed == failed_before);
        }
        self.next = end as usize;
        Ok(())
    }

    #[inline]
    pub(super) fn check_allowed(&self, builtin: &Builtin) -> Result<()> {
        let applies = |(name, exempt): &(&str, Option<SourceId>)| {
            *name == builtin.name && *exempt != Some(self.span().source)
        };
        if self.checks.forbidden.iter().any(applies) {
            return Err(problem!("`{}` is not allowed in this exercise.", builtin.name)
                .hint("The task is to write that part yourself."));
        }
        Ok(())
    }
}
