//! Statements.

use std::collections::HashSet;

use super::Compiler;
use crate::common::{Result, Span, deeper};
use crate::resolve::Definition;
use crate::resolve::Kind;
use crate::resolve::walk::blocks_of;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::Callee;
use crate::syntax::ast::{Block, Call, CallStyle, Expr, ExprKind, Statement, StatementKind};

impl Compiler<'_> {
    /// The statements of a file, which alone may show values and use other files.
    pub(super) fn top_level_statements(&mut self, shows_values: bool) -> Result<()> {
        let names = &mut self.unit.names;
        names
            .functions
            .extend(names.redefined.iter().map(|(name, all)| (name.clone(), all[0].clone())));
        for statement in &self.code.scope.clone().function.body.statements {
            match (&statement.kind, Definition::of(statement)) {
                (_, Some(definition)) => self.definition(&definition, true)?,
                (StatementKind::Use { .. }, _) => self.used_file(statement.span)?,
                _ => self.outermost_statement(statement, shows_values)?,
            }
        }
        Ok(())
    }

    /// A file's code stands where it is first used.
    fn used_file(&mut self, statement: Span) -> Result<()> {
        let Some(used) = self.unit.first_uses.remove(&statement) else { return Ok(()) };
        let mode = std::mem::replace(&mut self.mode, super::Mode::Quiet);
        let scope = std::mem::replace(&mut self.code.scope, self.files[&used.span()].clone());
        let user = std::mem::replace(&mut self.unit, used);
        deeper(|| self.top_level_statements(false))?;
        (self.unit, self.mode, self.code.scope) = (user, mode, scope);
        Ok(())
    }

    pub(super) fn block(&mut self, block: &Block) -> Result<()> {
        deeper(|| {
            block.statements.iter().enumerate().try_for_each(|(at, statement)| {
                self.let_go_of_old_result(&block.statements[at..]);
                self.statement(statement, false)
            })
        })
    }

    pub(super) fn trace(&mut self, event: Instruction, span: Span) {
        if self.traced {
            self.code.emit(event, span);
        }
    }

    pub(super) fn statement(&mut self, statement: &Statement, shows_value: bool) -> Result<()> {
        let (mark, span) = (self.code.mark(), statement.span);
        if !matches!(statement.kind, StatementKind::If { .. }) {
            let end = blocks_of(statement).first().map_or(span.end, |body| body.span.start);
            self.trace(Instruction::TraceStatement, Span { end, ..span });
        }
        match &statement.kind {
            StatementKind::Expression(expr) => self.expression_statement(expr, shows_value)?,
            StatementKind::Assign { targets, values } => self.assignment(targets, values, span)?,
            StatementKind::Update { target, operator, value } => {
                self.update(target, *operator, value, span)?
            }
            StatementKind::If { branches, otherwise } => {
                self.branches(branches, otherwise.as_ref())?
            }
            StatementKind::Repeat { body, .. }
            | StatementKind::While { body, .. }
            | StatementKind::For { body, .. } => self.any_loop(statement, body)?,
            StatementKind::Break => self.leave_round(true, span)?,
            StatementKind::Continue => self.leave_round(false, span)?,
            StatementKind::Return(result) => self.give_back(result.as_ref(), span)?,
            StatementKind::Function { .. } | StatementKind::Record { .. } => {
                Definition::of(statement)
                    .map_or(Ok(()), |definition| self.definition(&definition, false))?;
            }
            StatementKind::Check { condition, why } => {
                self.check(condition, why.as_ref(), false)?
            }
            StatementKind::Use { .. } => {
                let problem = problem!("`use` cannot be inside a block.")
                    .hint(msg!("Put it at the top of the script."));
                self.mistakes.note(problem.at(span))?;
                self.mistakes.lacks_a_file = true;
            }
            StatementKind::Global(_) => {}
            StatementKind::Task { name, points, body } => {
                self.task(name, points.as_ref(), body, span)?
            }
        }
        self.code.release(mark);
        Ok(())
    }

    fn expression_statement(&mut self, expr: &Expr, shows_value: bool) -> Result<()> {
        let span = expr.span;
        let bare_call;
        let call = match &expr.kind {
            ExprKind::Call(call) => Some(&**call),
            ExprKind::Name(name) => match self.variable(name) {
                Some(variable) if variable.changing_function.is_none() => {
                    return self.variable_statement(expr, shows_value);
                }
                None if self.function(&name.text).is_none() => None,
                _ => {
                    bare_call = Call {
                        callee: expr.clone(),
                        arguments: Vec::new(),
                        style: CallStyle::Brackets,
                    };
                    Some(&bare_call)
                }
            },
            _ => None,
        };
        match call {
            Some(call) if !shows_value => return self.call(call, None, span),
            _ => {}
        }
        let value = self.code.temporary();
        match call {
            Some(call) => self.call(call, Some(value), span)?,
            None => self.expression(expr, value)?,
        }
        self.finish_with(value, shows_value, span);
        Ok(())
    }

    /// A variable alone on a line is called if it holds a function.
    fn variable_statement(&mut self, variable: &Expr, shows_value: bool) -> Result<()> {
        let ((value, _), no_function, span) =
            (self.in_a_row([variable])?, self.code.label(), variable.span);
        self.code.emit(Instruction::JumpUnlessFunction { value, target: no_function }, span);
        self.emit_call(Callee::Value(value), &[], value + 1, value, span);
        self.code.place(no_function);
        self.finish_with(value, shows_value, span);
        Ok(())
    }

    fn finish_with(&mut self, value: Register, shows_value: bool, span: Span) {
        self.code.emit(
            if shows_value {
                Instruction::Show { value }
            } else {
                Instruction::Clear { first: value, count: 1 }
            },
            span,
        );
    }

    fn branches(&mut self, branches: &[(Expr, Block)], otherwise: Option<&Block>) -> Result<()> {
        let (end, start) = (self.code.label(), self.code.branch_start());
        let mut set_by_all: Option<HashSet<Register>> = None;
        let mut arrives_with = |block: Option<&Block>, assigned: Vec<Register>| {
            if !block.is_some_and(jumps_away) {
                set_by_all = Some(
                    assigned
                        .into_iter()
                        .filter(|variable| {
                            set_by_all.as_ref().is_none_or(|all| all.contains(variable))
                        })
                        .collect(),
                );
            }
        };
        for (index, (condition, block)) in branches.iter().enumerate() {
            let next = self.code.label();
            self.trace(Instruction::TraceStatement, condition.span);
            self.jump_if(condition, false, next)?;
            arrives_with(Some(block), self.perhaps(|compiler| compiler.block(block))?);
            if !jumps_away(block) && (otherwise.is_some() || index + 1 < branches.len()) {
                self.code.jump(end, block.span);
            }
            self.code.place(next);
        }
        arrives_with(
            otherwise,
            self.perhaps(|compiler| otherwise.map_or(Ok(()), |block| compiler.block(block)))?,
        );
        self.code.branch_end(start);
        self.code.place(end);
        set_by_all.into_iter().flatten().for_each(|variable| self.code.mark_assigned(variable));
        Ok(())
    }

    fn task(&mut self, name: &Expr, points: Option<&Expr>, body: &Block, span: Span) -> Result<()> {
        if self.code.scope.kind != Kind::TopLevel || self.in_task {
            self.mistakes
                .note(problem!("A `task` cannot be inside a function or another task.").at(span))?;
        }
        let ((first, _), target) =
            (self.in_a_row(std::iter::once(name).chain(points))?, self.code.label());
        if points.is_none() {
            let no_points = self.code.temporary();
            self.code.clear(no_points, 1, span);
        }
        self.code.emit(Instruction::Task { first, target }, Span { end: body.span.start, ..span });
        // A task runs to its own end, so `break` cannot reach a loop around it.
        let outer =
            (std::mem::take(&mut self.code.loops), std::mem::take(&mut self.code.preloaded));
        let in_task = std::mem::replace(&mut self.in_task, true);
        self.perhaps(|compiler| compiler.block(body))?;
        self.in_task = in_task;
        (self.code.loops, self.code.preloaded) = outer;
        self.code.emit(Instruction::Leave, span);
        self.code.place(target);
        Ok(())
    }
}

fn jumps_away(block: &Block) -> bool {
    block.statements.last().is_some_and(|last| {
        matches!(
            last.kind,
            StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue
        )
    })
}
