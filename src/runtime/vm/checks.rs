//! `check` and `task`.

use super::Vm;
use crate::common::{Message, Problem, Result, Severity};
use crate::runtime::instruction::{Address, Register};
use crate::runtime::{Value, faults};

#[derive(Default)]
pub struct Checks {
    pub passed: usize,
    /// False checks, and tasks that ended in an error.
    pub failed: usize,
    pub tasks: Vec<TaskResult>,
    /// If set, only the task with this number (from 0) runs; the others are listed and skipped.
    pub only_task: Option<usize>,
    /// Makes a false check an error like any other, which not even a task outlives.
    pub stops_at_first_failure: bool,
    /// In grading, the errors of top-level statements outside any task.
    pub stray_errors: Vec<Problem>,
    /// Whether the condition of a top-level check is being worked out.
    pub(super) is_checking: bool,
    /// Why the last built-in that cared to say gave `false`.
    reason: Option<Box<dyn FnOnce() -> String>>,
}

pub struct TaskResult {
    pub name: String,
    pub points: Option<f64>,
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
        self.checks.is_checking |= self.frames.is_empty();
        self.registers(first, count).fill(Value::Unset);
    }

    pub(super) fn check(&mut self, condition: Register, first: Register, count: u32) -> Result<()> {
        let (condition, witnesses) = (self.operand(condition), self.take_all(first, count));
        let Value::Boolean(holds) = condition else {
            return Err(faults::not_a_condition(&condition));
        };
        let reason = self.checks.reason.take();
        self.checks.is_checking &= !self.frames.is_empty();
        if self.is_in_submission() {
            return Ok(());
        }
        if holds {
            self.checks.passed += 1;
            return Ok(());
        }
        self.refuse_in_odds(msg!("A function inside `odds` cannot fail a `check`."))?;
        let mut problem = problem!("This check failed.").at(self.span());
        // Two pictures are told apart by the reason, not by their sizes.
        let is_telling = |value: &Value| {
            value.is_set() && !(reason.is_some() && matches!(value, Value::Object(_)))
        };
        for (span, value) in
            self.note().operands.iter().zip(&witnesses).filter(|(_, it)| is_telling(it))
        {
            let (source, value) = (
                crate::common::wording::shortened(self.sources.text(*span), 60),
                value.shortened(300),
            );
            if source != value && self.sources.text(*span) != value {
                let line = msg!("`{code}` is {value}", code = source.replace('\n', " "), value);
                problem.message = Message::joined([problem.message.clone(), line], "\n");
            }
        }
        let is_equation = self.sources.text(self.span()).contains("==");
        let difference = || first_different_line(&witnesses).filter(|_| is_equation);
        self.fail_check(problem.maybe_hint(reason.map(|reason| reason()).or_else(difference)))
    }

    fn fail_check(&mut self, problem: Problem) -> Result<()> {
        if self.checks.stops_at_first_failure {
            return Err(problem);
        }
        self.checks.failed += 1;
        self.report(Severity::Error, &problem);
        Ok(())
    }

    /// A task with no name only keeps an error from ending the script.
    pub(super) fn task(&mut self, first: Register, end: Address) -> Result<()> {
        let (name, points) = (self.take(first), Some(self.take(first + 1)).filter(Value::is_set));
        if !name.is_set() {
            match self.run_block() {
                Err(problem) if problem.is_mistake() && !self.checks.stops_at_first_failure => {
                    self.checks.stray_errors.push(problem);
                }
                outcome => outcome?,
            }
        } else if !self.is_in_submission() {
            self.named_task(&name, points)?;
        }
        self.next = end as usize;
        Ok(())
    }

    fn named_task(&mut self, name: &Value, points: Option<Value>) -> Result<()> {
        let is_wrong = |points: &&Value| points.as_f64().is_none_or(|points| points < 0.0);
        if let Some(points) = points.as_ref().filter(is_wrong) {
            return Err(no_number!(
                "The points of a task are a number, 0 or more, but this is {found}.",
                found = points
            ));
        }
        let (name, number) = (name.to_text(&self.watch)?, self.checks.tasks.len());
        let points = points.and_then(|points| points.as_f64());
        self.checks.tasks.push(TaskResult { name, points, passed: None });
        if self.checks.only_task.is_some_and(|only| only != number) {
            return Ok(());
        }
        let (failed_before, bans_before) = (self.checks.failed, self.tested.bans.len());
        let outcome = self.run_block();
        self.tested.bans.truncate(bans_before);
        match outcome {
            Err(problem) if problem.is_mistake() => self.fail_check(problem)?,
            outcome => outcome?,
        }
        self.checks.tasks[number].passed = Some(self.checks.failed == failed_before);
        Ok(())
    }

    fn run_block(&mut self) -> Result<()> {
        let depth = self.frames.len();
        let outcome = self.run().map_err(|problem| self.unwind(problem, depth));
        self.checks.is_checking = false;
        outcome
    }
}

/// Two long texts are hard to compare by eye.
fn first_different_line(witnesses: &[Value]) -> Option<String> {
    let [left, right] = witnesses else { return None };
    let (left, right) = (left.as_text()?, right.as_text()?);
    if [left, right].iter().all(|text| text.lines().nth(1).is_none()) {
        return None;
    }
    let (mut left, mut right) = (left.lines(), right.lines());
    let pairs = std::iter::repeat_with(|| (left.next(), right.next()));
    let (index, (left, right)) =
        pairs.take_while(|pair| *pair != (None, None)).enumerate().find(|(_, (a, b))| a != b)?;
    let [left, right] = [left, right].map(|line| {
        line.map_or("no such line".to_owned(), |line| Value::from(line).shortened(120))
    });
    Some(format!("They first differ in line {}: {left} against {right}.", index + 1))
}
