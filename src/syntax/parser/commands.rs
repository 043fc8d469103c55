//! Calls: with brackets, as commands, after a dot and after a pipe.

use std::ops::Range;

use super::queries::end_pipe_at_label;
use super::statements::distinct;
use super::{Builder, Cursor, Node, Role, Rule};
use crate::common::Fix;
use crate::syntax::ast::{Argument, Call, CallStyle, Expr, ExprKind};
use crate::syntax::fault::{Parsed, mistake};

/// Where a command stands. It decides whether a minus or a bracket can begin its argument.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// At the start of a statement.
    Start,
    /// After `=` or `return`.
    Right,
    /// As the only argument of another command.
    Argument,
}

impl<'a> Builder<'a> {
    /// A command with the pipes after it, or an expression.
    pub(super) fn line(&mut self, row: &mut Cursor<'a>, place: Place) -> Parsed<Expr> {
        let Some(head) = command_head(row.rest(), place) else { return self.expression(row) };
        self.part(row.position(), |this| {
            let command = this.command(row, head)?;
            let printed = printed_by(&command).filter(|_| row.at(Rule::stage));
            let (start, pipe) = (command.span.bytes().start, row.position());
            let piped = this.stages(command, row)?;
            let Some(printed) = printed else { return Ok(piped) };
            let message = msg!(
                "This prints first and pipes afterwards, but `print` gives nothing to pass on."
            );
            mistake(pipe..pipe + 1, message)
                .fix(Fix::remove(start..printed).and(Fix::insert(row.end, " | print")))
                .refuse()
        })
    }

    /// A command whose head is the next `head` nodes.
    fn command(&mut self, row: &mut Cursor<'a>, head: usize) -> Parsed<Expr> {
        let from_bracket = row.rule_ahead(head) == Some(Rule::round)
            && row.rule_ahead(head + 1) != Some(Rule::arrow);
        let style = if from_bracket { CallStyle::CommandFromBracket } else { CallStyle::Command };
        let head = self.chain(row, head)?;
        let arguments = self.command_arguments(row)?;
        self.call(head, true, arguments, style, row.end)
    }

    pub(super) fn keyword_help(&mut self, row: &mut Cursor<'a>) -> Parsed<Expr> {
        let (help, keyword) = (row.take()?, row.take()?);
        let head = self.leaf(ExprKind::Name(self.name(&help)), help.bytes());
        let value = self.leaf(ExprKind::Text(keyword.text().to_owned()), keyword.bytes());
        self.call(head, false, vec![Argument { name: None, value }], CallStyle::Command, row.end)
    }

    fn command_arguments(&mut self, row: &mut Cursor<'a>) -> Parsed<Vec<Argument>> {
        if let Some(head) = command_head(row.rest(), Place::Argument) {
            let value = self.part(row.position(), |this| this.command(row, head))?;
            return Ok(vec![Argument { name: None, value }]);
        }
        let arguments = self.separated(row, |this, row| this.argument(row, Self::value))?;
        check_arguments(&arguments)?;
        Ok(arguments)
    }

    pub(super) fn bracketed_arguments(&mut self, round: &Node<'a>) -> Parsed<Vec<Argument>> {
        let arguments = self.items(round, |this, row| {
            let is_open = !end_pipe_at_label(row);
            this.inside(is_open, |this| this.argument(row, Self::expression))
        })?;
        check_arguments(&arguments)?;
        Ok(arguments)
    }

    pub(super) fn argument(
        &mut self,
        row: &mut Cursor<'a>,
        value: fn(&mut Self, &mut Cursor<'a>) -> Parsed<Expr>,
    ) -> Parsed<Argument> {
        if let Some(alias) = row.take_if(Rule::alias) {
            let parts = &mut alias.children();
            let (name, equals) = (parts.take()?.bytes(), parts.take()?.bytes());
            let mut problem =
                mistake(equals.clone(), msg!("An argument is named with a colon, not with `=`."))
                    .fix(Fix::replace(name.end..row.position(), ": "));
            if name.end < equals.start {
                problem = problem.fix(
                    Fix::replace(equals, "==")
                        .saying(|code| msg!("To compare the two, write `{code}`", code)),
                );
            }
            return problem.refuse();
        }
        let name = row.take_if(Rule::label).map(|label| label.children().take()).transpose()?;
        Ok(Argument { name: name.map(|name| self.name(&name)), value: value(self, row)? })
    }

    /// Calls `head`. If it is `dotted` and ends in `.f`, what is before the dot goes first.
    pub(super) fn call(
        &mut self,
        head: Expr,
        dotted: bool,
        mut arguments: Vec<Argument>,
        style: CallStyle,
        end: usize,
    ) -> Parsed<Expr> {
        let start = head.span.bytes().start;
        let callee = match head.kind {
            ExprKind::Dot { target, name } if dotted => {
                arguments.insert(0, Argument { name: None, value: *target });
                Expr { span: name.span, kind: ExprKind::Name(name) }
            }
            _ => head,
        };
        self.parent(ExprKind::Call(Box::new(Call { callee, arguments, style })), start..end)
    }

    /// Sends `value` through each `| stage` that follows.
    pub(super) fn stages(&mut self, mut value: Expr, row: &mut Cursor<'a>) -> Parsed<Expr> {
        while let Some(stage) = row.take_if(Rule::stage) {
            let start = value.span.bytes().start;
            let inner = &mut stage.children();
            let kind = self.stage(value, inner)?;
            inner.finish()?;
            row.end = inner.end;
            if self.in_list && !stage.holds(Rule::bracket_stage) {
                refuse_comma(&stage, row, start..row.end)?;
            }
            value = self.parent(kind, start..row.end)?;
        }
        Ok(value)
    }

    fn stage(&mut self, value: Expr, row: &mut Cursor<'a>) -> Parsed<ExprKind> {
        let (callee, mut arguments) = if let Some(stage) = row.take_if(Rule::bracket_stage) {
            let parts = &mut stage.children();
            let callee = self.operand(parts)?;
            self.note(Role::Attached, parts.position());
            (callee, self.bracketed_arguments(&parts.take()?)?)
        } else if row.at(Rule::name) || row.at(Rule::round) {
            let callee = self.operand(row)?;
            let arguments = match row.rest() {
                [] => Vec::new(),
                [only] if only.rule() == Rule::round => self.bracketed_arguments(&row.take()?)?,
                _ => self.command_arguments(row)?,
            };
            (callee, arguments)
        } else {
            return self.query(value, row);
        };
        arguments.insert(0, Argument { name: None, value });
        Ok(ExprKind::Call(Box::new(Call { callee, arguments, style: CallStyle::Pipe })))
    }
}

/// How many of these nodes are the head of a command, if they begin with one.
fn command_head(nodes: &[Node], place: Place) -> Option<usize> {
    if !nodes.first().is_some_and(|first| is_operand(first.rule())) {
        return None;
    }
    for (at, pair) in nodes.windows(2).enumerate() {
        let ends_in_name = matches!(pair[0].rule(), Rule::name | Rule::dot);
        if ends_in_name && begins_argument(&pair[0], &nodes[at + 1..], place) {
            return Some(at + 1);
        }
        if !matches!(pair[1].rule(), Rule::dot | Rule::round | Rule::square) {
            break;
        }
    }
    None
}

fn begins_argument(head: &Node, nodes: &[Node], place: Place) -> bool {
    let (first, after) = (&nodes[0], nodes.get(1));
    let spaced = head.bytes().end < first.bytes().start;
    match first.rule() {
        Rule::minus => {
            let tight = after.is_some_and(|after| after.bytes().start == first.bytes().end);
            place == Place::Start && spaced && tight
        }
        Rule::round => match after.map(Node::rule) {
            Some(Rule::arrow) => true,
            None | Some(Rule::stage) => false,
            Some(_) => place == Place::Start && spaced && holds_one_value(first),
        },
        Rule::square => spaced && (place != Place::Right || !holds_one_value(first)),
        rule => is_operand(rule) || matches!(rule, Rule::kw_not | Rule::label),
    }
}

fn holds_one_value(brackets: &Node) -> bool {
    let inside = brackets.children();
    let makes_list = |node: &Node| {
        matches!(node.rule(), Rule::comma | Rule::label | Rule::alias | Rule::for_clause)
    };
    !inside.rest().is_empty() && !inside.rest().iter().any(makes_list)
}

fn is_operand(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, name | number | dice | text | raw_text | column | variable)
        || matches!(rule, round | square | curly | kw_true | kw_false | kw_nothing)
}

/// Where the argument begins, if this is `print` with one.
fn printed_by(command: &Expr) -> Option<usize> {
    let ExprKind::Call(call) = &command.kind else { return None };
    let is_print = matches!(&call.callee.kind, ExprKind::Name(name) if &*name.text == "print");
    let first = call.arguments.first()?.value.span.bytes().start;
    (is_print && first > call.callee.span.bytes().start).then_some(first)
}

/// In `f(xs | take 5, 3)` the 3 could belong to either call.
fn refuse_comma(stage: &Node, after: &Cursor, pipe: Range<usize>) -> Parsed<()> {
    let inner = stage.children();
    let own = inner.rest().iter().position(|node| node.rule() == Rule::comma);
    let comma = match (own, after.rest()) {
        (Some(at), _) => inner.rest()[at].bytes(),
        (None, [comma, _, ..]) if comma.rule() == Rule::comma => comma.bytes(),
        _ => return Ok(()),
    };
    let mut problem = mistake(
        comma.clone(),
        msg!(
            "This comma could belong to the pipe or to the brackets around it. Put the pipe in \
         brackets of its own."
        ),
    );
    if own.is_some() {
        let whole = Fix::wrap(pipe.clone(), "(", ")");
        problem = problem
            .fix(whole.saying(|code| msg!("If it belongs to the pipe, write `{code}`", code)));
    }
    let short = Fix::wrap(pipe.start..comma.start, "(", ")");
    problem
        .fix(short.saying(|code| msg!("If the pipe ends at the comma, write `{code}`", code)))
        .refuse()
}

pub(super) fn check_arguments(arguments: &[Argument]) -> Parsed<()> {
    distinct(arguments.iter().filter_map(|argument| argument.name.as_ref()), |name| {
        msg!("The argument `{name}` is here twice.", name)
    })?;
    for pair in arguments.windows(2) {
        if let (Some(name), None) = (&pair[0].name, &pair[1].name) {
            let message = msg!(
                "This argument has no name, so it must come before the named one, `{name}:`.",
                name = name.text
            );
            return mistake(pair[1].value.span.bytes(), message).refuse();
        }
    }
    Ok(())
}
