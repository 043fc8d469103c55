//! Calls that are read otherwise than they were meant.

use super::Compiler;
use super::calls::Given;
use crate::common::{Problem, Result, Span, problem};
use crate::syntax::ast::{Call, CallStyle};
use crate::syntax::repaired_line;

impl Compiler<'_> {
    /// For `x -1` and `xs [0]`, which are read as commands.
    pub(super) fn meant_instead_of(&self, call: &Call) -> Option<String> {
        let first = call
            .arguments
            .first()
            .filter(|_| matches!(call.style, CallStyle::Command | CallStyle::CommandFromBracket))?;
        let (head, argument) = (self.source_of(call.callee.span), self.source_of(first.value.span));
        Some(match argument.strip_prefix('-') {
            Some(amount) => {
                format!("To subtract, put a space on both sides of the minus: `{head} - {amount}`.")
            }
            None if argument.starts_with('[') => {
                format!("To pick a part, leave out the space: `{head}{argument}`.")
            }
            None => format!(
                "Something is missing between `{head}` and `{argument}`: a comma, or a sign such as `=` or `*`."
            ),
        })
    }

    /// For `sqrt (4) + 5`.
    pub(super) fn two_readings(&self, call: &Call, span: Span) -> Problem {
        let argument = call.arguments.last().map_or(span, |argument| argument.value.span);
        let (head, rest) = (
            self.source_of(Span { end: argument.start, ..span }).trim_end(),
            self.source_of(Span { start: argument.start, ..span }),
        );
        problem!("This can be read in two ways, because of the space before the bracket.")
            .at(span)
            .hint(format!("Write `{head}{rest}` to use only the bracket, or `{head}({rest})` to use all of it."))
    }

    /// Python's `turtle.forward(100)` and `random.choice(xs)`, where the first word is a built-in.
    pub(super) fn refuse_module(&self, call: &Call) -> Result<()> {
        let module = call.arguments.first().and_then(|first| first.value.as_name());
        let (Some(module), Some(member)) = (module, call.callee.as_name()) else { return Ok(()) };
        let is_built_in =
            |name| self.variable(name).is_none() && !self.unit.names.functions.contains_key(name);
        if !matches!(&*module.text, "turtle" | "random")
            || call.style == CallStyle::Pipe
            || module.span.start > member.span.start
            || !is_built_in(&module.text)
            || !is_built_in(&member.text)
            || self.function(&member.text).is_none()
        {
            return Ok(());
        }
        let prefix = Span { end: member.span.start, ..module.span };
        let line = repaired_line(self.sources.get(prefix.source), prefix.bytes(), "");
        Err(problem!("`{}` is built in, and needs no `{}.` before it.", member.text, module.text)
            .at(prefix)
            .maybe_hint(line.map(|line| format!("Write `{line}`"))))
    }

    /// Adds to a wrong count of arguments the slip behind it: `forward 2,5` or `goto 10 -20`.
    pub(super) fn explain_mismatch(&self, mut problem: Problem, arguments: &[Given]) -> Problem {
        let Some(last) = arguments.last() else { return problem };
        let source = self.sources.get(last.span.source);
        let is_digits = |argument: &Given| {
            self.source_of(argument.span)
                .trim_start_matches('-')
                .bytes()
                .all(|it| it.is_ascii_digit())
        };
        let hint = if problem.message.contains(" takes ") {
            let mut splits = arguments.windows(2).filter(|pair| {
                pair[0].span.end + 1 == pair[1].span.start && pair.iter().all(is_digits)
            });
            // `color 255,0,0` is not one decimal.
            let split = splits.next().filter(|_| splits.next().is_none());
            let comma = split.map(|pair| pair[0].span.end as usize..pair[1].span.start as usize);
            comma
                .and_then(|comma| repaired_line(source, comma, "."))
                .map(|line| format!("A decimal has a point, not a comma. Write `{line}`"))
        } else {
            let typed = self.source_of(last.span);
            let minus = typed
                .find(" -")
                .filter(|&at| !typed[at..].starts_with(" - "))
                .map(|at| last.span.start as usize + at);
            minus
                .and_then(|at| repaired_line(source, at..at, ","))
                .map(|line| format!("If a comma is missing, write `{line}`"))
        };
        problem.hints.splice(..0, hint);
        problem
    }
}
