//! `check` and `task`.

mod tested;

pub use tested::{Submission, Tested};

use super::Vm;
use crate::common::notation::Comparison;
use crate::common::{Message, Noun, Problem, Result, Severity, Span};
use crate::runtime::instruction::{Address, Instruction, Register};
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
    /// The latest `fail`, whose words are the program's own.
    pub worded: Option<Span>,
    /// Whether the condition of a top-level check is being worked out.
    pub(super) is_checking: bool,
    /// Why the last built-in that cared to say gave `false`.
    reason: Option<Box<dyn FnOnce() -> Message>>,
    /// The tasks that are running, outermost first. They are all at the top level.
    pub(super) open: Vec<OpenTask>,
}

pub(super) struct OpenTask {
    end: Address,
    /// `None` for a task with no name, which only keeps an error from ending the script.
    number: Option<usize>,
    failed_before: usize,
    bans_before: usize,
}

pub struct TaskResult {
    pub name: String,
    pub points: Option<f64>,
    /// `None` for a task that was skipped or has not ended.
    pub passed: Option<bool>,
}

impl Vm {
    /// Lets a built-in that gives `false` say why, should a `check` then fail.
    pub fn explain_false(&mut self, reason: impl FnOnce() -> Message + 'static) {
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
        let is_equation = self.is_equation();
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

    /// Whether the instruction before the check is the `==` that gave its condition.
    fn is_equation(&self) -> bool {
        let before = self.program.code[..self.next - 1].last();
        matches!(before, Some(Instruction::Compare { comparison: Comparison::Equal, .. }))
    }

    /// Runs the top level, where the end of a task or a mistake in one is not the end of the run.
    pub(super) fn run_with_tasks(&mut self) -> Result<()> {
        loop {
            let ran = self.run();
            if self.is_paused() {
                return ran;
            }
            let mut outcome = ran.map_err(|problem| self.unwind(problem, 0));
            loop {
                let Some(task) = self.checks.open.pop() else { return outcome };
                outcome = self.close_task(&task, outcome);
                if outcome.is_ok() {
                    self.next = task.end as usize;
                    break;
                }
            }
        }
    }

    pub(super) fn open_task(&mut self, first: Register, end: Address) -> Result<()> {
        let (name, points) = (self.take(first), Some(self.take(first + 1)).filter(Value::is_set));
        let number = name.is_set().then_some(self.checks.tasks.len());
        let is_skipped = match number {
            None => false,
            Some(_) if self.is_in_submission() => true,
            Some(number) => {
                self.list_task(&name, points)?;
                self.checks.only_task.is_some_and(|only| only != number)
            }
        };
        if is_skipped {
            self.next = end as usize;
        } else {
            let (failed_before, bans_before) = (self.checks.failed, self.tested.bans.len());
            self.checks.open.push(OpenTask { end, number, failed_before, bans_before });
        }
        Ok(())
    }

    fn list_task(&mut self, name: &Value, points: Option<Value>) -> Result<()> {
        let is_wrong = |points: &&Value| points.as_f64().is_none_or(|points| points < 0.0);
        if let Some(found) = points.as_ref().filter(is_wrong) {
            return Err(no_number!(
                "The points of a task are a number, 0 or more, but this is {found}.",
                found = found
            ));
        }
        let (name, points) = (name.to_text(&self.watch)?, points.and_then(|it| it.as_f64()));
        self.checks.tasks.push(TaskResult { name, points, passed: None });
        Ok(())
    }

    fn close_task(&mut self, task: &OpenTask, outcome: Result<()>) -> Result<()> {
        self.checks.is_checking = false;
        let Some(number) = task.number else {
            match outcome {
                Err(problem) if problem.is_mistake() && !self.checks.stops_at_first_failure => {
                    self.checks.stray_errors.push(problem);
                }
                outcome => outcome?,
            }
            return Ok(());
        };
        self.tested.bans.truncate(task.bans_before);
        match outcome {
            Err(problem) if problem.is_mistake() => self.fail_check(problem)?,
            outcome => outcome?,
        }
        self.checks.tasks[number].passed = Some(self.checks.failed == task.failed_before);
        Ok(())
    }
}

/// Two long texts are hard to compare by eye.
fn first_different_line(witnesses: &[Value]) -> Option<Message> {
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
        line.map_or(noun!("no such line"), |line| Noun::verbatim(Value::from(line).shortened(120)))
    });
    Some(msg!(
        "They first differ in line {line}: {left} against {right}.",
        line = index + 1,
        left,
        right
    ))
}
