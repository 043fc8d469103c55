//! `check`, `assert` and `task`.

mod tested;

use std::collections::HashSet;

pub use tested::{Submission, Tested};

use super::Vm;
use crate::common::wording::shortened;
use crate::common::{Message, Noun, Problem, Result, Severity, Span};
use crate::runtime::Value;
use crate::runtime::instruction::{Address, Register};

#[derive(Default)]
pub struct Checks {
    pub passed: usize,
    /// False checks, and tasks that ended in an error.
    pub failed: usize,
    pub tasks: Vec<TaskResult>,
    /// If set, only the task with this number (from 0) runs; the others are listed and skipped.
    pub only_task: Option<usize>,
    /// Makes a false check an error like any other, which not even a task outlives, and keeps
    /// the checks' warnings from the learner.
    pub is_lesson: bool,
    /// In grading, the errors of top-level statements outside any task.
    pub stray_errors: Vec<Problem>,
    /// The latest `fail`, `check` or `assert` whose words are the program's own.
    pub worded: Option<Span>,
    pub last_failed: Option<FailedCheck>,
    /// Whether the condition of a top-level check is being worked out.
    pub(super) is_checking: bool,
    /// Why the last built-in that cared to say gave `false`.
    reason: Option<Box<dyn FnOnce() -> Message>>,
    /// The tasks that are running, outermost first. They are all at the top level.
    pub(super) open: Vec<OpenTask>,
}

/// The facts of a false `check` or `assert`, from which a lesson makes its own sentence.
pub struct FailedCheck {
    pub span: Span,
    /// Of the parts of its condition.
    pub values: Vec<(Span, Value)>,
    pub why: Option<Message>,
    /// From [`Vm::explain_false`].
    pub reason: Option<Message>,
}

pub(super) struct OpenTask {
    pub end: Address,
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

    pub(super) fn check(
        &mut self,
        condition: Register,
        mut values: Vec<Value>,
        stops: bool,
        is_equation: bool,
    ) -> Result<()> {
        let holds = matches!(self.operand(condition), Value::Boolean(true));
        let reason = self.checks.reason.take();
        self.checks.is_checking &= !self.frames.is_empty();
        let is_counted = !stops && !self.is_in_submission();
        if holds || !stops && !is_counted {
            self.checks.passed += usize::from(is_counted);
            return Ok(());
        }
        if !stops {
            self.refuse_in_odds(msg!("A function inside `odds` cannot fail a `check`."))?;
        }
        let why = values.pop().filter(Value::is_set);
        let mut lines = vec![self.headline(why.as_ref(), stops)?];
        // Two pictures are told apart by the reason, not by their sizes.
        let is_telling = |value: &Value| match value {
            Value::Object(_) => reason.is_none(),
            _ => value.is_set(),
        };
        let mut seen = HashSet::new();
        for (span, value) in
            self.note().operands.iter().zip(&values).filter(|(_, it)| is_telling(it))
        {
            let typed = self.sources.text(*span);
            let (code, value) = (shortened(typed, 60).replace('\n', " "), value.shortened(300));
            if typed != value && !typed.starts_with("\"\"\"") && seen.insert((typed, value.clone()))
            {
                lines.push(msg!("`{code}` is {value}", code, value));
            }
        }
        let difference = || first_different_line(&values).filter(|_| is_equation);
        let (span, reason) = (self.span(), reason.map(|reason| reason()));
        let why = why.map(|_| lines[0].clone());
        let problem = Problem::new(Message::joined(lines, "\n")).at(span);
        let problem = problem.maybe_hint(reason.clone().or_else(difference));
        if self.checks.is_lesson {
            let values = self.note().operands.iter().copied().zip(values).collect();
            self.checks.last_failed = Some(FailedCheck { span, values, why, reason });
        }
        if stops { Err(problem) } else { self.fail_check(problem) }
    }

    /// What a false `check` or `assert` says first.
    pub fn headline(&mut self, why: Option<&Value>, stops: bool) -> Result<Message> {
        Ok(match why {
            Some(why) => {
                self.checks.worded = Some(self.span());
                Message::verbatim(why.to_text(&self.watch)?)
            }
            None if stops => msg!("This `assert` failed."),
            None => msg!("This check failed."),
        })
    }

    fn fail_check(&mut self, problem: Problem) -> Result<()> {
        if self.checks.is_lesson {
            return Err(problem);
        }
        self.checks.failed += 1;
        self.report(Severity::Error, &problem);
        Ok(())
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
                Err(problem) if problem.is_mistake() && !self.checks.is_lesson => {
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
    let [left, right, ..] = witnesses else { return None };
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
