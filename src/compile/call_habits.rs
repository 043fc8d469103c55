//! Calls that are read otherwise than they were meant.

use super::Compiler;
use super::calls::Given;
use super::names::Known;
use crate::common::{Message, Problem, Result, Span};
use crate::resolve::Meaning;
use crate::syntax::ast::{Call, CallStyle};
use crate::syntax::{comma_in_number, offering, repaired_line};

impl Compiler<'_> {
    /// For `x -1` and `xs [0]`, which are read as commands.
    pub(super) fn meant_instead_of(&self, call: &Call) -> Option<Message> {
        let first = call
            .arguments
            .first()
            .filter(|_| matches!(call.style, CallStyle::Command | CallStyle::CommandFromBracket))?;
        let (head, argument) = (self.source_of(call.callee.span), self.source_of(first.value.span));
        Some(match argument.strip_prefix('-') {
            Some(amount) => {
                msg!(
                    "To subtract, put a space on both sides of the minus: `{head} - {amount}`.",
                    head,
                    amount
                )
            }
            None if argument.starts_with('[') => {
                msg!("To pick a part, leave out the space: `{head}{argument}`.", head, argument)
            }
            None => msg!(
                "Something is missing between `{head}` and `{argument}`: a comma, or a sign such \
                 as `=` or `*`.",
                head,
                argument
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
            .hint(msg!(
                "Write `{head}{rest}` to use only the bracket, or `{head}({rest})` to use all of \
                 it.",
                head,
                rest
            ))
    }

    /// Python's `turtle.forward(100)` and `random.choice(xs)`, where the first word is a built-in.
    pub(super) fn refuse_module(&mut self, call: &Call) -> Result<()> {
        let module = call.arguments.first().and_then(|first| first.value.as_name());
        let (Some(module), Some(member)) = (module, call.callee.as_name()) else { return Ok(()) };
        if !matches!(self.meaning(module), Meaning::Builtin(it) if matches!(it.name, "turtle" | "random"))
            || call.style == CallStyle::Pipe
            || module.span.start > member.span.start
            || self.variable(member).is_some()
            || !matches!(self.function(&member.text), Some(Known::Builtin(_)))
        {
            return Ok(());
        }
        let prefix = Span { end: member.span.start, ..module.span };
        let line = self.rewritten(prefix, "");
        self.mistakes.misread_lines.insert(self.line_of(prefix));
        self.mistakes.note(
            problem!(
                "`{function}` is built in, and needs no `{module}.` before it.",
                function = member.text,
                module = module.text
            )
            .at(prefix)
            .maybe_hint(line.map(|fixed| msg!("Write `{fixed}`", fixed))),
        )
    }

    /// Adds to a wrong count of arguments the slip that lies behind it.
    pub(super) fn explain_mismatch(
        &self,
        mut problem: Problem,
        function: &Known,
        arguments: &[Given],
    ) -> Problem {
        let has_spare = match function {
            Known::Builtin(builtin) => builtin.required().count() <= 1,
            Known::Defined(_, signature) => signature.parameters.len() < arguments.len(),
        };
        match arguments {
            [_, _, ..] if has_spare && arguments.iter().all(|it| it.name.is_none()) => {
                problem.hints.splice(..0, self.as_one_value(function, arguments));
                return self.with_decimal_comma(problem, arguments);
            }
            [.., last] => problem.hints.splice(..0, self.comma_before_minus(last.span)),
            [] => return problem,
        };
        problem
    }

    fn rewritten(&self, span: Span, text: &str) -> Option<String> {
        repaired_line(self.sources.get(span.source), span.bytes(), text)
    }

    /// `roll(2, 6)`, `color 255, 0, 0`, `sum(1, 2, 3)`
    fn as_one_value(&self, function: &Known, arguments: &[Given]) -> Option<Message> {
        let Known::Builtin(builtin) = function else { return None };
        let all = arguments.first()?.span.to(arguments.last()?.span);
        let typed: Vec<&str> = arguments.iter().map(|it| self.source_of(it.span)).collect();
        let (items, with) = (typed.join(", "), |value: String| self.rewritten(all, &value));
        Some(match (builtin.name, &typed[..]) {
            ("roll", [count, _]) if count.parse::<u64>().is_ok() => {
                msg!("Give it dice: `{fixed}`", fixed = with(format!("dice({items})"))?)
            }
            ("color" | "background" | "begin_fill", [_, _, _]) if items.contains('.') => {
                msg!("Give it a colour, whose parts go from 0 to 255: `rgb(255, 128, 0)`.")
            }
            ("color" | "background" | "begin_fill", [_, _, _]) => {
                msg!("Give it a colour: `{fixed}`", fixed = with(format!("rgb({items})"))?)
            }
            ("subtraction", _) => {
                msg!("Give it a set: `{fixed}`", fixed = with(format!("{{{items}}}"))?)
            }
            (
                "sum" | "mean" | "median" | "random" | "shuffled" | "reversed" | "set" | "list"
                | "die",
                _,
            ) => msg!("Give it a list: `{fixed}`", fixed = with(format!("[{items}]"))?),
            _ => return None,
        })
    }

    /// `forward 2,5`
    fn with_decimal_comma(&self, problem: Problem, arguments: &[Given]) -> Problem {
        let source = self.sources.get(arguments[0].span.source);
        let commas = arguments.windows(2).filter(|pair| pair[0].span.end + 1 == pair[1].span.start);
        let mut fixes = commas.map(|pair| comma_in_number(&source.text, pair[0].span.bytes().end));
        let mut fixes = fixes.find(|fixes| !fixes.is_empty()).unwrap_or_default();
        if let [only] = &mut fixes[..]
            && only.advice.is_none()
        {
            *only = only
                .clone()
                .saying(|fixed| msg!("A decimal has a point, not a comma. Write `{fixed}`", fixed));
        }
        offering(problem, source, &fixes)
    }

    /// `move_to 10 -20`
    fn comma_before_minus(&self, argument: Span) -> Option<Message> {
        let typed = self.source_of(argument);
        let at =
            argument.start + typed.find(" -").filter(|&at| !typed[at..].starts_with(" - "))? as u32;
        let fixed = self.rewritten(Span { start: at, end: at, ..argument }, ",")?;
        Some(msg!("If a comma is missing, write `{fixed}`", fixed))
    }
}
