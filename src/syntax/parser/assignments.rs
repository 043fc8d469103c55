//! Statements that begin with no keyword: assignments, and the mistakes in their two sides.

use std::ops::Range;

use super::commands::Place;
use super::literals::operator;
use super::{Builder, Cursor, Node, Rule};
use crate::common::{Fix, Problem};
use crate::syntax::ast::{CallStyle, Expr, ExprKind, StatementKind};
use crate::syntax::fault::{Expected, Fault, Parsed, mistake};
use crate::syntax::mistakes::comma_mistake;

impl<'a> Builder<'a> {
    /// An assignment, a command or an expression.
    pub(super) fn simple(&mut self, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        let is_sign = |node: &Node| matches!(node.rule(), Rule::equals | Rule::update);
        if !row.rest().iter().any(is_sign) {
            return Ok(StatementKind::Expression(self.line(row, Place::Start)?));
        }
        let mut targets = self.separated(row, Self::expression)?;
        if !row.rest().first().is_some_and(is_sign) {
            return Err(row.stuck(Expected::Ending));
        }
        let sign = row.take()?;
        if let Some(target) =
            targets.iter().find(|it| it.root().is_none() && it.call_at_root().is_none())
        {
            if matches!(&target.kind, ExprKind::Call(call) if call.style == CallStyle::Pipe) {
                return Err(Fault::stuck(sign.bytes().start, Expected::Ending));
            }
            let start = row.position();
            let value = self.line(row, Place::Right).ok().filter(|_| targets.len() == 1);
            return self.no_place(target, &sign, value, start..row.end.max(start)).refuse();
        }
        if sign.rule() == Rule::update {
            if targets.len() > 1 {
                let message = msg!("`{sign}` changes one variable at a time.", sign = sign.text());
                return mistake(sign.bytes(), message).hint(msg!("Use a line for each.")).refuse();
            }
            let value = self.expression(row)?;
            let operator = operator(sign.text().trim_end_matches('='));
            return Ok(StatementKind::Update { target: targets.remove(0), operator, value });
        }
        let values = match targets.len() {
            1 => vec![self.single_value(row)?],
            _ => self.separated(row, Self::expression)?,
        };
        row.finish()?;
        if values.len() != 1 && values.len() != targets.len() {
            let given = noun!("{count} value" | "{count} values", count = values.len());
            return mistake(
                values[0].span.bytes().start..row.end,
                msg!(
                    "There is {count} place on the left of `=`, but {given}."
                        | "There are {count} places on the left of `=`, but {given}.",
                    count = targets.len(),
                    given
                ),
            )
            .refuse();
        }
        Ok(StatementKind::Assign { targets, values })
    }

    /// The right side of `return`, or of `=` with one target.
    pub(super) fn single_value(&mut self, row: &mut Cursor<'a>) -> Parsed<Expr> {
        let value = self.line(row, Place::Right)?;
        let Some(comma) = row.take_if(Rule::comma).map(|comma| comma.bytes()) else {
            return Ok(value);
        };
        let more = self.separated(row, Self::expression)?;
        row.finish()?;
        let all = value.span.bytes().start..row.end;
        let as_list = Fix::wrap(all.clone(), "[", "]");
        if let Some(problem) = comma_mistake(self.text, comma.start) {
            let as_pair =
                as_list.saying(|code| msg!("For a list of two numbers, write `{code}`", code));
            return if more.len() == 1 { problem.fix(as_pair) } else { problem }.refuse();
        }
        mistake(all, msg!("There is room for one value here, not {count}.", count = more.len() + 1))
            .fix(as_list.saying(|code| msg!("To keep them together, make a list: `{code}`", code)))
            .refuse()
    }

    /// The complaint about assigning to something that cannot hold a value.
    fn no_place(
        &self,
        target: &Expr,
        sign: &Node,
        value: Option<Expr>,
        right: Range<usize>,
    ) -> Problem {
        let left = target.span.bytes();
        let (left_text, right_text) = (self.typed(target.span), &self.text[right.clone()]);
        let compare = Fix::replace(sign.bytes(), "==")
            .saying(|code| msg!("To compare the two sides, write `{code}`", code));
        let plain = sign.rule() == Rule::equals;
        match &target.kind {
            ExprKind::Query(_) | ExprKind::And(..) | ExprKind::Or(..) if plain => {
                mistake(sign.bytes(), msg!("One `=` sets a variable. To compare, use `==`."))
                    .fix(Fix::replace(sign.bytes(), "=="))
            }
            ExprKind::Boolean(_) | ExprKind::Nothing => mistake(
                left,
                msg!(
                    "`{target}` is a reserved word, so it cannot name a variable.",
                    target = left_text
                ),
            ),
            ExprKind::List(_) if plain => {
                mistake(left.clone(), msg!("To set several variables, list them without brackets."))
                    .fix(
                        Fix::remove(left.start..left.start + 1)
                            .and(Fix::remove(left.end - 1..left.end)),
                    )
            }
            ExprKind::Variable(_) => {
                mistake(left.clone(), msg!("A variable is set by its bare name, without `$`."))
                    .fix(Fix::remove(left.start..left.start + 1))
            }
            ExprKind::OpenSlice { .. } => {
                mistake(left, msg!("A slice is a new list, so it cannot be assigned to."))
                    .hint(msg!("Set one item at a time, or join the parts that you want with `+`."))
            }
            _ if plain && value.as_ref().is_some_and(|value| value.root().is_some()) => {
                mistake(left.clone(), msg!("The variable to be set goes on the left of `=`."))
                    .fix(Fix::replace(left.start..right.end, format!("{right_text} = {left_text}")))
                    .fix(compare)
            }
            ExprKind::Call(call) if plain && call.style == CallStyle::Brackets => {
                let define = format!("function {left_text} {{ return {right_text} }}");
                let mut problem = mistake(
                    left.clone(),
                    msg!(
                        "`{target}` calls a function, so it cannot be given a value.",
                        target = left_text
                    ),
                )
                .fix(
                    Fix::replace(left.start..right.end, define)
                        .saying(|code| msg!("To define the function, write `{code}`", code)),
                );
                if let ([index], ExprKind::Name(list)) = (&call.arguments[..], &call.callee.kind) {
                    let item = format!("{}[{}]", list.text, self.typed(index.value.span));
                    problem = problem.fix(
                        Fix::replace(left, item)
                            .saying(|code| msg!("To set an item of a list, write `{code}`", code)),
                    );
                }
                problem
            }
            _ => {
                let problem = mistake(
                    left.clone(),
                    msg!(
                        "The left of `{sign}` must be a variable, an item or a field.",
                        sign = sign.text()
                    ),
                );
                let is_word = |part: &str| {
                    part.starts_with(char::is_alphabetic) && part.chars().all(char::is_alphanumeric)
                };
                match left_text.split('-').all(is_word) {
                    true => problem
                        .fix(Fix::replace(left, left_text.replace('-', "_")).saying(|code| {
                            msg!("A name cannot hold a dash. Write `{code}`", code)
                        })),
                    false if plain => problem.fix(compare),
                    false => problem,
                }
            }
        }
    }
}
