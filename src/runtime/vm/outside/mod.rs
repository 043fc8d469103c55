//! A program's output, its notes and its questions.

mod files;
mod live;
mod observing;
mod pausing;

use std::collections::VecDeque;

pub use observing::{Observer, Spot};
pub(super) use pausing::Pausing;
pub use pausing::{Answer, Request};

use super::Vm;
use crate::common::wording::{decimal_text, to_digits, with_thousands};
use crate::common::{Diagnostic, Language, Message, Problem, Result, Severity, Span, Speech};
use crate::runtime::{Platform, Screen, Value};

/// What stands in for the screen and the keyboard during `output_of`.
pub(super) struct Captured {
    output: String,
    answers: VecDeque<String>,
    keys: Option<live::GivenKeys>,
}

impl Vm {
    /// Gives what a function prints, with `answers` for its questions, and perhaps `keys` and `throws`.
    pub fn output_of(
        &mut self,
        function: &Value,
        answers: VecDeque<String>,
        keys: Option<Vec<Option<String>>>,
        throws: Option<Vec<Value>>,
    ) -> Result<String> {
        self.resumable(|vm, stand_ins: &mut Option<(_, _)>| {
            let has_throws = throws.is_some();
            let (captured, throws) = stand_ins.get_or_insert_with(|| {
                let keys = keys.map(live::GivenKeys::new);
                (
                    Some(Captured { output: String::new(), answers, keys }),
                    throws.map(VecDeque::from),
                )
            });
            let mut swap = |vm: &mut Self| {
                std::mem::swap(&mut vm.captured, captured);
                vm.use_language();
                if has_throws {
                    std::mem::swap(&mut vm.given_throws, throws);
                }
            };
            swap(vm);
            let outcome = vm.call(function, &[]);
            swap(vm);
            outcome.map(|_| captured.take().map(|it| it.output).unwrap_or_default())
        })
    }

    /// From now on, the words in what the program prints, returns and saves are in this language.
    pub fn speak(&mut self, language: Language) {
        self.speech = Speech::of(language);
        self.use_language();
    }

    pub(super) fn use_language(&self) {
        let Speech { shown, checked } = self.speech;
        if self.captured.is_some() { checked } else { shown }.use_for_output();
    }

    /// The platform, for something that `odds` could not undo.
    pub fn outside(&mut self, refusal: Message) -> Result<&mut dyn Platform> {
        self.refuse_in_odds(refusal)?;
        Ok(&mut *self.platform)
    }

    fn is_silent(&self) -> bool {
        self.is_exploring() || self.is_catching_up()
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        if self.is_silent() {
            return Ok(());
        }
        if let Some(Captured { output, .. }) = &mut self.captured {
            self.watch.reserve(noun!("the output"), (output.len() + text.len()) as u64, 1)?;
            output.push_str(text);
            return Ok(());
        }
        self.platform.print(text)?;
        if let Some(submission) = self.tested.loading() {
            submission.output.push_str(text);
        }
        Ok(())
    }

    /// Prints `prompt` and reads a line. `None` when there is no more input.
    pub fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        let Some(Captured { answers, .. }) =
            self.captured.as_mut().filter(|_| self.exploring.is_none())
        else {
            self.refuse_in_odds(msg!("A function inside `odds` cannot ask questions."))?;
            let answer = self.ask_host(Request::Line { prompt: prompt.to_owned() })?;
            return Ok(if let Answer::Line(line) = answer { line } else { None });
        };
        answers.pop_front().map(Some).ok_or_else(|| {
            problem!("The program asks more questions than `output_of` was given answers for.")
                .in_a_lesson(msg!("Your program asks too often. Keep each answer in a variable."))
        })
    }

    pub fn report(&mut self, severity: Severity, problem: &Problem) {
        // A lesson's checks are never shown, and their warnings are not for the learner.
        let is_hidden =
            |span: Span| self.checks.is_lesson && !self.tested.is_submission(span.source);
        let mut places = problem.span.into_iter().chain(problem.labels.iter().map(|it| it.0));
        if !self.is_silent() && !places.any(is_hidden) {
            self.platform.report(&Diagnostic::new(severity, problem, &self.sources));
        }
    }

    /// Tells the user something that is not part of the program's output.
    pub fn note_that(&mut self, message: Message) {
        self.report(Severity::Note, &Problem::new(message));
    }

    /// A value as `print` writes it: text bare, and an object in full.
    pub fn printed(&mut self, value: &Value) -> Result<String> {
        if let Value::Object(object) = value {
            object.full(self, None)
        } else {
            self.text_of(value)
        }
    }

    /// Tells the platform of the objects among values that were printed for it.
    pub fn mention_printed(&mut self, values: &[Value]) -> Result<()> {
        if self.captured.is_some() || self.is_silent() {
            return Ok(());
        }
        let mut objects = values.iter().filter(|value| matches!(value, Value::Object(_)));
        objects.try_for_each(|object| self.platform.printed(object))
    }

    /// Shows a value as the top level does.
    pub fn show(&mut self, value: &Value) -> Result<()> {
        /// Tables and dice are shortened even when the output goes to a file; `print` gives it all.
        const PAGE: Screen = Screen { columns: 100, rows: 60 };
        if value.is_nothing() || self.is_exploring() {
            return Ok(());
        }
        let screen = self.platform.screen().filter(|_| self.captured.is_none());
        let text = match (value, screen) {
            (Value::Object(object), screen) => object.full(self, Some(screen.unwrap_or(PAGE)))?,
            (_, Some(screen)) => fitted(self, value, screen)?,
            (_, None) => self.source_of(value)?,
        };
        let text = text + &decimal_beside(value).unwrap_or_default();
        if self.captured.is_some() || self.is_silent() {
            self.print(&(text + "\n"))
        } else {
            self.platform.show(value, &text)
        }
    }
}

/// At most a third of the screen, and then how long the whole is.
fn fitted(vm: &mut Vm, value: &Value, screen: Screen) -> Result<String> {
    let most = screen.columns.max(20) * (screen.rows / 3).max(2);
    let text = vm.source_within(value, Some(most))?;
    if !text.ends_with('…') || text.chars().count() < most {
        return Ok(text);
    }
    let remark = match value.length().map(with_thousands) {
        Some(count) if value.as_text().is_some() => msg!(
            "({count} character; `print` shows it all)"
                | "({count} characters; `print` shows it all)",
            count
        ),
        Some(count) => msg!(
            "({count} item; `print` shows it all)" | "({count} items; `print` shows it all)",
            count
        ),
        None => msg!("(`print` shows it all)"),
    };
    Ok(format!("{text}\n{}", remark.for_person()))
}

fn decimal_beside(value: &Value) -> Option<String> {
    let Value::Fraction(_) = value else { return None };
    let exact = value.as_f64().filter(|decimal| decimal.is_normal())?;
    // Six digits, or more where that would lose all those after the point.
    let digits = 6.max(libm::log10(exact.abs()) as usize + 3).min(17);
    let rounded = to_digits(exact, digits);
    let is_exact = Value::Decimal(rounded).as_written() == value.as_exact();
    Some(format!(" {} {}", if is_exact { '=' } else { '≈' }, decimal_text(rounded)))
}
