//! Statements and blocks.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::commands::Place;
use super::literals::operator;
use super::{Builder, Cursor, Node, Role, Rule};
use crate::syntax::ast::{
    Block, CallStyle, Expr, ExprKind, Function, Name, Parameter, Statement, StatementKind,
};
use crate::syntax::fault::{Expected, Fault, Finding, Fix, Parsed};

impl<'a> Builder<'a> {
    pub(super) fn statement(&mut self, outer: &mut Cursor<'a>) -> Parsed<Statement> {
        let start = outer.position();
        self.note(Role::Statement, start);
        let statement = self.statement_alone(outer).and_then(|statement| {
            if outer.at(Rule::no_ending) {
                Err(outer.stuck(Expected::Ending))
            } else {
                Ok(statement)
            }
        });
        statement.map_err(|fault| Fault { statement: fault.statement.or(Some(start)), ..fault })
    }

    fn statement_alone(&mut self, outer: &mut Cursor<'a>) -> Parsed<Statement> {
        let node = outer.take()?;
        let row = &mut node.children();
        let kind = match node.rule() {
            Rule::simple => self.simple(row)?,
            Rule::kw_break | Rule::kw_continue => {
                row.end = node.bytes().end;
                match node.rule() {
                    Rule::kw_break => StatementKind::Break,
                    _ => StatementKind::Continue,
                }
            }
            rule => {
                row.take()?;
                self.after_keyword(rule, row)?
            }
        };
        row.finish()?;
        Ok(Statement { kind, span: self.span(node.bytes().start..row.end) })
    }

    fn after_keyword(&mut self, rule: Rule, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        Ok(match rule {
            Rule::if_statement => self.if_statement(row)?,
            Rule::repeat_loop => {
                StatementKind::Repeat { count: self.expression(row)?, body: self.block(row)? }
            }
            Rule::while_loop => {
                StatementKind::While { condition: self.condition(row)?, body: self.block(row)? }
            }
            Rule::for_loop => {
                let (variables, items) = self.loop_heading(row)?;
                StatementKind::For { variables, items, body: self.block(row)? }
            }
            Rule::function => {
                let name = self.name(&row.take()?);
                let parameters = self.parameters(&row.take()?, true)?;
                let function = Rc::new(Function { parameters, body: self.block(row)? });
                StatementKind::Function { name, function }
            }
            Rule::record => {
                let name = self.name(&row.take()?);
                StatementKind::Record { name, fields: self.parameters(&row.take()?, false)?.into() }
            }
            Rule::return_statement if row.rest().is_empty() => StatementKind::Return(None),
            Rule::return_statement => StatementKind::Return(Some(self.single_value(row)?)),
            Rule::check => StatementKind::Check(self.condition(row)?),
            Rule::use_statement => self.use_statement(row)?,
            Rule::global => StatementKind::Global(self.names(row)?),
            _ => self.task(row)?,
        })
    }

    pub(super) fn block(&mut self, row: &mut Cursor<'a>) -> Parsed<Block> {
        let node = row.expect(Rule::block, Expected::Block)?;
        self.note(Role::Block, node.bytes().start);
        let inner = &mut node.children();
        let mut statements = Vec::new();
        while !inner.rest().is_empty() {
            let at = inner.position();
            statements.push(self.part(at, |this| this.inside(false, |it| it.statement(inner)))?);
        }
        Ok(Block { statements, span: self.span(node.bytes()) })
    }

    fn if_statement(&mut self, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        let mut branches = Vec::new();
        let otherwise = loop {
            branches.push((self.condition(row)?, self.block(row)?));
            if !row.skip(Rule::kw_else) {
                break None;
            }
            if !row.skip(Rule::kw_if) {
                break Some(self.block(row)?);
            }
        };
        Ok(StatementKind::If { branches, otherwise })
    }

    /// An expression that must be true or false, where `x => 5` can only be a slip for `x >= 5`.
    pub(super) fn condition(&mut self, row: &mut Cursor<'a>) -> Parsed<Expr> {
        if row.rule_ahead(1) == Some(Rule::arrow) {
            return super::expressions::misplaced_arrow(&row.rest()[1]);
        }
        self.expression(row)
    }

    /// What follows `for`.
    pub(super) fn loop_heading(&mut self, row: &mut Cursor<'a>) -> Parsed<(Vec<Name>, Expr)> {
        let variables = self.names(row)?;
        row.expect(Rule::kw_in, Expected::In)?;
        distinct(variables.iter().filter(|name| &*name.text != "_"), "loop variable")?;
        Ok((variables, self.expression(row)?))
    }

    fn names(&mut self, row: &mut Cursor<'a>) -> Parsed<Vec<Name>> {
        self.separated(row, |this, row| Ok(this.name(&row.take()?)))
    }

    /// One item or more, with commas between them and perhaps one after.
    pub(super) fn separated<T>(
        &mut self,
        row: &mut Cursor<'a>,
        mut item: impl FnMut(&mut Self, &mut Cursor<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self, row)?];
        while row.skip(Rule::comma) && !row.rest().is_empty() {
            items.push(item(self, row)?);
        }
        Ok(items)
    }

    fn parameters(&mut self, list: &Node<'a>, may_change: bool) -> Parsed<Vec<Parameter>> {
        self.note(Role::Attached, list.bytes().start);
        let parameters = self.items(list, |this, row| {
            let row = &mut row.take()?.children();
            let mark = row.take_if(Rule::kw_changing);
            let name = this.name(&row.take()?);
            let default = row.skip(Rule::equals).then(|| this.expression(row)).transpose()?;
            row.finish()?;
            match (&mark, &default) {
                (Some(mark), _) if !may_change => Finding::new(
                    mark.bytes(),
                    "Only a function's parameter can be marked `changing`, not a record's field.",
                )
                .fix(Fix::remove(mark.bytes().start..name.span.bytes().start))
                .fail(),
                (Some(_), Some(default)) => Finding::new(
                    default.span.bytes(),
                    "A `changing` parameter stands for the caller's variable, so it cannot have a \
                     default value.",
                )
                .fix(Fix::remove(name.span.bytes().end..row.end))
                .fail(),
                _ => Ok(Parameter { name, default, changing: mark.is_some() }),
            }
        })?;
        check_parameters(&parameters, if may_change { "parameter" } else { "field" })?;
        Ok(parameters)
    }

    fn use_statement(&mut self, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        let path = self.operand(row)?;
        match path.kind {
            ExprKind::Text(path) => Ok(StatementKind::Use { path }),
            _ => Finding::new(
                path.span.bytes(),
                "`use` reads its file before the script runs, so the file's name cannot have a \
                 value inserted.",
            )
            .fail(),
        }
    }

    fn task(&mut self, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        let name = self.value(row)?;
        let mut points = None;
        if row.skip(Rule::comma) {
            let option = self.argument(row, Self::value)?;
            if option.name.as_ref().is_none_or(|name| &*name.text != "points") {
                let value = option.value.span.bytes();
                let start = option.name.map_or(value.start, |name| name.span.bytes().start);
                return Finding::new(start..value.end, "After its title, a task takes `points:`.")
                    .fix(Fix::replace(start..value.start, "points: "))
                    .fail();
            }
            points = Some(option.value);
        }
        Ok(StatementKind::Task { name, points, body: self.block(row)? })
    }

    /// An assignment, a command or an expression.
    fn simple(&mut self, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        let is_sign = |node: &Node| matches!(node.rule(), Rule::equals | Rule::update);
        if !row.rest().iter().any(is_sign) {
            return Ok(StatementKind::Expression(self.line(row, Place::Start)?));
        }
        let mut targets = self.separated(row, Self::expression)?;
        if !row.rest().first().is_some_and(is_sign) {
            return Err(row.stuck(Expected::Ending));
        }
        let sign = row.take()?;
        if let Some(target) = targets.iter().find(|target| target.root().is_none()) {
            let start = row.position();
            let value = self.line(row, Place::Right).ok().filter(|_| targets.len() == 1);
            return self.no_place(target, &sign, value, start..row.end).fail();
        }
        if sign.rule() == Rule::update {
            if targets.len() > 1 {
                let message = format!("`{}` changes one variable at a time.", sign.text());
                return Finding::new(sign.bytes(), message).hint("Use a line for each.").fail();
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
            let (places, given) = (targets.len(), values.len());
            return Finding::new(
                values[0].span.bytes().start..row.end,
                format!("There are {places} places on the left of `=`, but {given} values."),
            )
            .fail();
        }
        Ok(StatementKind::Assign { targets, values })
    }

    /// The right side of `return`, or of `=` with one target.
    fn single_value(&mut self, row: &mut Cursor<'a>) -> Parsed<Expr> {
        let value = self.line(row, Place::Right)?;
        let Some(comma) = row.take_if(Rule::comma).map(|comma| comma.bytes()) else {
            return Ok(value);
        };
        let more = self.separated(row, Self::expression)?;
        row.finish()?;
        let all = value.span.bytes().start..row.end;
        let as_list = Fix::wrap(all.clone(), "[", "]");
        let digit = |letter: char| letter.is_ascii_digit();
        if more.len() == 1
            && self.text[..comma.start].ends_with(digit)
            && self.text[comma.end..].starts_with(digit)
        {
            return Finding::new(comma.clone(), "Decimals are written with a point, not a comma.")
                .fix(Fix::replace(comma, "."))
                .fix(as_list.saying("For a list of two numbers, write"))
                .fail();
        }
        Finding::new(all, format!("There is room for one value here, not {}.", more.len() + 1))
            .fix(as_list.saying("To keep them together, make a list:"))
            .fail()
    }

    /// The complaint about assigning to something that cannot hold a value.
    fn no_place(
        &self,
        target: &Expr,
        sign: &Node,
        value: Option<Expr>,
        right: Range<usize>,
    ) -> Finding {
        let left = target.span.bytes();
        let (left_text, right_text) = (self.typed(target.span), &self.text[right.clone()]);
        let compare = Fix::replace(sign.bytes(), "==").saying("To compare the two sides, write");
        let plain = sign.rule() == Rule::equals;
        match &target.kind {
            ExprKind::Query(_) | ExprKind::And(..) | ExprKind::Or(..) if plain => {
                Finding::new(sign.bytes(), "One `=` sets a variable. To compare, use `==`.")
                    .fix(compare.saying("Write"))
            }
            ExprKind::Boolean(_) | ExprKind::Nothing => Finding::new(
                left,
                format!("`{left_text}` is a reserved word, so it cannot name a variable."),
            ),
            ExprKind::List(_) if plain => {
                Finding::new(left.clone(), "To set several variables, list them without brackets.")
                    .fix(
                        Fix::remove(left.start..left.start + 1)
                            .and(Fix::remove(left.end - 1..left.end)),
                    )
            }
            ExprKind::Variable(_) => {
                Finding::new(left.clone(), "A variable is set by its bare name, without `$`.")
                    .fix(Fix::remove(left.start..left.start + 1))
            }
            ExprKind::OpenSlice { .. } => {
                Finding::new(left, "A slice is a new list, so it cannot be assigned to.")
                    .hint("Set one item at a time, or join the parts that you want with `+`.")
            }
            _ if plain && value.as_ref().is_some_and(|value| value.root().is_some()) => {
                Finding::new(left.clone(), "The variable to be set goes on the left of `=`.")
                    .fix(Fix::replace(left.start..right.end, format!("{right_text} = {left_text}")))
                    .fix(compare)
            }
            ExprKind::Call(call) if plain && call.style == CallStyle::Brackets => {
                let define = format!("function {left_text} {{ return {right_text} }}");
                let mut finding = Finding::new(
                    left.clone(),
                    format!("`{left_text}` calls a function, so it cannot be given a value."),
                )
                .fix(
                    Fix::replace(left.start..right.end, define)
                        .saying("To define the function, write"),
                );
                if let ([index], ExprKind::Name(list)) = (&call.arguments[..], &call.callee.kind) {
                    let item = format!("{}[{}]", list.text, self.typed(index.value.span));
                    finding = finding
                        .fix(Fix::replace(left, item).saying("To set an item of a list, write"));
                }
                finding
            }
            _ => {
                let finding = Finding::new(
                    left.clone(),
                    format!(
                        "The left of `{}` must be a variable, an item or a field.",
                        sign.text()
                    ),
                );
                let is_word = |part: &str| {
                    part.starts_with(char::is_alphabetic) && part.chars().all(char::is_alphanumeric)
                };
                match left_text.split('-').all(is_word) {
                    true => finding.fix(
                        Fix::replace(left, left_text.replace('-', "_"))
                            .saying("A name cannot hold a dash. Write"),
                    ),
                    false if plain => finding.fix(compare),
                    false => finding,
                }
            }
        }
    }
}

pub(super) fn check_parameters(parameters: &[Parameter], noun: &str) -> Parsed<()> {
    distinct(parameters.iter().map(|parameter| &parameter.name), noun)?;
    match parameters.windows(2).find(|pair| pair[0].default.is_some() && pair[1].default.is_none())
    {
        Some([optional, needed]) => Finding::new(
            needed.name.span.bytes(),
            format!(
                "`{}` has no default value, so it must come before `{}`, which has one.",
                needed.name.text, optional.name.text
            ),
        )
        .fail(),
        _ => Ok(()),
    }
}

pub(super) fn distinct<'n>(names: impl Iterator<Item = &'n Name>, noun: &str) -> Parsed<()> {
    let mut seen = HashSet::new();
    for name in names {
        if !seen.insert(&name.text) {
            let message = format!("The {noun} `{}` is here twice.", name.text);
            return Finding::new(name.span.bytes(), message).fail();
        }
    }
    Ok(())
}
