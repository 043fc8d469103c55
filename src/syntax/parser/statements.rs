//! Statements and blocks.

use std::rc::Rc;

use foldhash::HashSet;

use super::{Builder, Cursor, Node, Role, Rule};
use crate::common::{Fix, Message};
use crate::syntax::ast::{
    Block, Expr, ExprKind, Function, Name, Parameter, Statement, StatementKind,
};
use crate::syntax::fault::{Expected, Fault, Parsed, mistake};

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
            Rule::keyword_help => StatementKind::Expression(self.keyword_help(row)?),
            Rule::kw_break | Rule::kw_continue => {
                row.end = node.bytes().end;
                match node.rule() {
                    Rule::kw_break => StatementKind::Break,
                    _ => StatementKind::Continue,
                }
            }
            Rule::record => self.record(row)?,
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
                let changing = row.skip(Rule::kw_changing);
                let (variables, items) = self.loop_heading(row)?;
                if let Some(second) = variables.get(1).filter(|_| changing) {
                    return mistake(second.span.bytes(), msg!("`for changing` takes one variable, which stands for each item of a list."))
                        .hint(msg!("Reach the item's parts through it, as in `pair[0]` or `point.x`."))
                        .refuse();
                }
                StatementKind::For { changing, variables, items, body: self.block(row)? }
            }
            Rule::function => {
                let name = self.name(&row.take()?);
                let parameters = self.parameters(&row.take()?, true)?;
                let function = Rc::new(Function { parameters, body: self.block(row)? });
                StatementKind::Function { name, function }
            }
            Rule::return_statement if row.rest().is_empty() => StatementKind::Return(None),
            Rule::return_statement => StatementKind::Return(Some(self.single_value(row)?)),
            Rule::check => StatementKind::Check {
                condition: self.condition(row)?,
                why: row.skip(Rule::comma).then(|| self.expression(row)).transpose()?,
            },
            Rule::use_statement => self.use_statement(row)?,
            Rule::global => StatementKind::Global(self.names(row)?),
            _ => self.task(row)?,
        })
    }

    pub(super) fn block(&mut self, row: &mut Cursor<'a>) -> Parsed<Block> {
        let node = row.expect(Rule::block, Expected::Block)?;
        self.note(Role::Block, node.bytes().start);
        let inner = &mut node.children();
        let mut statements = Vec::with_capacity(inner.rest().len());
        while !inner.rest().is_empty() {
            let at = inner.position();
            statements.push(self.part(at, |this| this.inside(false, |it| it.statement(inner)))?);
        }
        Ok(Block { statements, span: self.span(node.bytes()) })
    }

    fn record(&mut self, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        let shared = row.skip(Rule::kw_shared);
        row.take()?;
        let name = self.name(&row.take()?);
        let fields = self.parameters(&row.take()?, false)?.into();
        let gap = row.end..row.position();
        let methods = row.at(Rule::block).then(|| self.block(row)).transpose()?;
        if methods.is_some() && self.text[gap.clone()].contains('\n') {
            return mistake(
                gap.end..gap.end + 1,
                msg!("The `{{` before a record's methods must be on the same line as its fields."),
            )
            .hint(msg!("Move it up, to just after the `)`."))
            .refuse();
        }
        let is_no_method = |it: &&Statement| !matches!(it.kind, StatementKind::Function { .. });
        if let Some(other) = methods.iter().flat_map(|it| &it.statements).find(is_no_method) {
            return mistake(other.span.bytes(), msg!("Only functions can be in a record's block."))
                .hint(msg!("Its fields go in the round brackets after its name, as in `record Stack(items = [])`."))
                .refuse();
        }
        Ok(StatementKind::Record { name, fields, shared, methods })
    }

    fn if_statement(&mut self, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        let mut branches = Vec::with_capacity(1);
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
        distinct(variables.iter().filter(|name| &*name.text != "_"), |name| {
            msg!("The loop variable `{name}` is here twice.", name)
        })?;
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
                (Some(mark), _) if !may_change => mistake(
                    mark.bytes(),
                    msg!(
                        "Only a function's parameter can be marked `changing`, not a \
                         record's field."
                    ),
                )
                .fix(Fix::remove(mark.bytes().start..name.span.bytes().start))
                .refuse(),
                (Some(_), Some(default)) => mistake(
                    default.span.bytes(),
                    msg!(
                        "A `changing` parameter stands for the caller's variable, so it \
                         cannot have a default value."
                    ),
                )
                .fix(Fix::remove(name.span.bytes().end..row.end))
                .refuse(),
                _ => Ok(Parameter { name, default, changing: mark.is_some() }),
            }
        })?;
        check_parameters(&parameters, may_change)?;
        Ok(parameters)
    }

    fn use_statement(&mut self, row: &mut Cursor<'a>) -> Parsed<StatementKind> {
        let path = self.operand(row)?;
        match path.kind {
            ExprKind::Text(path) => Ok(StatementKind::Use { path }),
            _ => mistake(
                path.span.bytes(),
                msg!(
                    "`use` reads its file before the script runs, so the file's name cannot have a \
                 value inserted."
                ),
            )
            .refuse(),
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
                return mistake(start..value.end, msg!("After its title, a task takes `points:`."))
                    .fix(Fix::replace(start..value.start, "points: "))
                    .refuse();
            }
            points = Some(option.value);
        }
        Ok(StatementKind::Task { name, points, body: self.block(row)? })
    }
}

pub(super) fn check_parameters(parameters: &[Parameter], of_function: bool) -> Parsed<()> {
    distinct(parameters.iter().map(|parameter| &parameter.name), |name| match of_function {
        true => msg!("The parameter `{name}` is here twice.", name),
        false => msg!("The field `{name}` is here twice.", name),
    })?;
    match parameters.windows(2).find(|pair| pair[0].default.is_some() && pair[1].default.is_none())
    {
        Some([optional, needed]) => mistake(
            needed.name.span.bytes(),
            msg!(
                "`{needed}` has no default value, so it must come before `{optional}`, which \
                 has one.",
                needed = needed.name.text,
                optional = optional.name.text
            ),
        )
        .refuse(),
        _ => Ok(()),
    }
}

pub(super) fn distinct<'n>(
    names: impl Iterator<Item = &'n Name>,
    twice: impl Fn(&str) -> Message,
) -> Parsed<()> {
    let mut seen = HashSet::default();
    for name in names {
        if !seen.insert(&name.text) {
            return mistake(name.span.bytes(), twice(&name.text)).refuse();
        }
    }
    Ok(())
}
