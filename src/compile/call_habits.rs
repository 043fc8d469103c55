//! Calls that are read otherwise than they were meant.

use super::Compiler;
use super::calls::Given;
use super::scope::Known;
use crate::common::{Problem, Result, Span};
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
                "Something is missing between `{head}` and `{argument}`: a comma, or a sign such \
                 as `=` or `*`."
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
        let line = self.rewritten(prefix, "");
        Err(problem!(
            "`{text}` is built in, and needs no `{text2}.` before it.",
            text = member.text,
            text2 = module.text
        )
        .at(prefix)
        .maybe_hint(line.map(|line| format!("Write `{line}`"))))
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
        let hint = match arguments {
            [_, _, ..] if has_spare && arguments.iter().all(|it| it.name.is_none()) => {
                self.as_one_value(function, arguments).or_else(|| self.decimal_comma(arguments))
            }
            [.., last] => self.comma_before_minus(last.span),
            [] => None,
        };
        problem.hints.splice(..0, hint.map(Into::into));
        problem
    }

    fn rewritten(&self, span: Span, text: &str) -> Option<String> {
        repaired_line(self.sources.get(span.source), span.bytes(), text)
    }

    /// `roll(2, 6)`, `color 255, 0, 0`, `sum(1, 2, 3)`
    fn as_one_value(&self, function: &Known, arguments: &[Given]) -> Option<String> {
        let Known::Builtin(builtin) = function else { return None };
        let all = arguments.first()?.span.to(arguments.last()?.span);
        let typed: Vec<&str> = arguments.iter().map(|it| self.source_of(it.span)).collect();
        let (what, value) = match (builtin.name, &typed[..]) {
            ("roll", [count, faces]) => ("dice", format!("dice({count}, {faces})")),
            ("color" | "background" | "begin_fill", [_, _, _]) => {
                ("a colour", format!("rgb({})", typed.join(", ")))
            }
            ("subtraction", _) => ("a set", format!("{{{}}}", typed.join(", "))),
            (
                "sum" | "mean" | "median" | "random" | "shuffled" | "reversed" | "set" | "list"
                | "die",
                _,
            ) => ("a list", format!("[{}]", typed.join(", "))),
            _ => return None,
        };
        Some(format!("Give it {what}: `{}`", self.rewritten(all, &value)?))
    }

    /// `forward 2,5`
    fn decimal_comma(&self, arguments: &[Given]) -> Option<String> {
        let is_whole = |argument: &Given| self.source_of(argument.span).parse::<i64>().is_ok();
        let touch = |pair: &&[Given]| pair[0].span.end + 1 == pair[1].span.start;
        let mut pairs = arguments.windows(2).filter(touch).filter(|pair| pair.iter().all(is_whole));
        // `1,2,3` is not one decimal.
        let pair = pairs.next().filter(|_| pairs.next().is_none())?;
        let comma = Span { start: pair[0].span.end, end: pair[1].span.start, ..pair[0].span };
        Some(format!("A decimal has a point, not a comma. Write `{}`", self.rewritten(comma, ".")?))
    }

    /// `move_to 10 -20`
    fn comma_before_minus(&self, argument: Span) -> Option<String> {
        let typed = self.source_of(argument);
        let at =
            argument.start + typed.find(" -").filter(|&at| !typed[at..].starts_with(" - "))? as u32;
        let fixed = self.rewritten(Span { start: at, end: at, ..argument }, ",")?;
        Some(format!("If a comma is missing, write `{fixed}`"))
    }
}
