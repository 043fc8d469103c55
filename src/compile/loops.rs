//! Loops and comprehensions. The test of a loop comes last, so each round takes one jump.

use std::rc::Rc;

use super::Compiler;
use super::builder::Label;
use super::expressions::immediate_of;
use super::operands::small_whole;
use crate::common::{Result, Span, deeper};
use crate::resolve::walk::{blocks_of, each_expression, each_statement, expressions_of, parts_of};
use crate::runtime::Value;
use crate::runtime::instruction::{Instruction, Operand, Register};
use crate::runtime::program::Root;
use crate::syntax::ast::{Block, Clause, Collection, Expr, ExprKind, Statement, StatementKind};

/// Each costs one instruction whenever the loop starts, and saves one in every round.
const MOST_PRELOADED: usize = 24;

#[derive(Clone, Copy)]
pub struct Loop {
    next_round: Label,
    end: Label,
    /// The item that `for changing` has lent.
    pub loans: Option<u32>,
}

struct Started {
    /// The first of the loop's three registers, which are held until it ends.
    state: Register,
    /// Whether it goes through a range that is written out.
    counts: bool,
}

#[derive(Clone, PartialEq)]
pub enum Literal {
    Nothing,
    Boolean(bool),
    Whole(i64),
    Decimal(f64),
    Text(Rc<str>),
}

impl Literal {
    pub fn of(expr: &Expr) -> Option<Self> {
        Some(match &expr.kind {
            ExprKind::Nothing => Self::Nothing,
            ExprKind::Boolean(boolean) => Self::Boolean(*boolean),
            ExprKind::Whole(whole) => Self::Whole(whole.try_into().ok()?),
            ExprKind::Decimal(decimal) => Self::Decimal(*decimal),
            ExprKind::Text(text) => Self::Text(text.as_str().into()),
            ExprKind::Negate(operand) => match &operand.kind {
                ExprKind::Whole(whole) => Self::Whole((-whole).try_into().ok()?),
                ExprKind::Decimal(decimal) => Self::Decimal(0.0 - decimal),
                _ => return None,
            },
            _ => return None,
        })
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Nothing => Value::Nothing,
            Self::Boolean(boolean) => (*boolean).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Decimal(decimal) => (*decimal).into(),
            Self::Text(text) => (&**text).into(),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn any_loop(&mut self, statement: &Statement, body: &Block) -> Result<()> {
        let outermost = self.code.loops.is_empty();
        if outermost {
            self.preload_literals(statement);
        }
        let head = Span { end: body.span.start, ..statement.span };
        let run_body = |compiler: &mut Self| compiler.block(body);
        match &statement.kind {
            StatementKind::Repeat { count, .. } => {
                self.announce("repeat", head);
                let (counter, _) = self.in_a_row([count])?;
                self.code.hold();
                self.code.emit(Instruction::StartRepeat { counter }, count.span);
                self.rounds(head, run_body, |compiler, target| {
                    compiler.code.emit(Instruction::NextRepeat { counter, target }, head);
                    Ok(())
                })?;
            }
            StatementKind::For { changing: true, variables, items, .. } => {
                self.changing_loop(&variables[0], items, head, body)?
            }
            StatementKind::For { variables, items, .. } => {
                self.announce("for", head);
                let roots: Vec<Root> =
                    variables.iter().map(|name| self.assigned_variable(name)).collect();
                let started = self.start_items(items, variables.len())?;
                self.each_item(started, &roots, head, run_body)?;
            }
            StatementKind::While { condition, .. } => {
                self.announce("while", head);
                let compile_body = |compiler: &mut Self| {
                    compiler.block(body).or_else(|later| {
                        // The condition is compiled last, but its errors come first in the text.
                        let anywhere = compiler.code.label();
                        compiler.jump_if(condition, true, anywhere).and(Err(later))
                    })
                };
                self.rounds(head, compile_body, |compiler, target| {
                    compiler.jump_if(condition, true, target)
                })?;
            }
            _ => {}
        }
        if outermost {
            self.code.preloaded.clear();
        }
        Ok(())
    }

    pub(super) fn rounds(
        &mut self,
        head: Span,
        body: impl FnOnce(&mut Self) -> Result<()>,
        test: impl FnOnce(&mut Self, Label) -> Result<()>,
    ) -> Result<()> {
        let [start, next_round, first_test, end] = [(); 4].map(|()| self.code.label());
        self.code.jump(first_test, head);
        self.code.place(start);
        self.code.loops.push(Loop { next_round, end, loans: None });
        self.perhaps(body)?;
        self.code.place(next_round);
        if self.code.scoped.is_empty() {
            self.trace(Instruction::TraceStatement, head);
        }
        self.code.place(first_test);
        test(self, start)?;
        self.code.loops.pop();
        self.code.place(end);
        Ok(())
    }

    fn start_items(&mut self, items: &Expr, variables: usize) -> Result<Started> {
        let (state, instruction) = match &items.kind {
            ExprKind::Range { start, end, inclusive, step } => {
                let state = self.range_parts(start, end, step.as_deref())?;
                (state, Instruction::StartRange { state, inclusive: *inclusive })
            }
            _ => {
                let state = self.code.temporary();
                self.expression_to_read(self.in_turn(items).as_ref().unwrap_or(items), state)?;
                self.code.temporaries(2);
                (state, Instruction::StartItems { state, pairs: variables > 1 })
            }
        };
        self.code.emit(instruction, items.span);
        self.code.hold();
        Ok(Started { state, counts: matches!(instruction, Instruction::StartRange { .. }) })
    }

    fn each_item(
        &mut self,
        Started { state, counts }: Started,
        variables: &[Root],
        head: Span,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mark = self.code.mark();
        let to = if let [Root::Register(only)] = variables { *only } else { self.code.temporary() };
        let each_round = |compiler: &mut Self| {
            let count = variables.len() as u32;
            let first = if count == 1 { to } else { compiler.code.temporaries(count) };
            if count > 1 {
                compiler.code.emit(Instruction::Unpack { first, count, from: to }, head);
            }
            (first..)
                .zip(variables)
                .for_each(|(value, variable)| compiler.set_variable(*variable, value, head));
            compiler.code.release(mark);
            body(compiler)
        };
        self.rounds(head, each_round, |compiler, target| {
            compiler.code.emit(Instruction::NextItem { state, to, target, counts }, head);
            Ok(())
        })?;
        self.code.clear(state, 1, head);
        Ok(())
    }

    /// `break` or `continue`.
    pub(super) fn leave_round(&mut self, leaves_loop: bool, span: Span) -> Result<()> {
        let Some(&Loop { next_round, end, .. }) = self.code.loops.last() else {
            return self.mistakes.note(
                problem!(
                    "`{keyword}` works only inside a loop: `repeat`, `for` or `while`.",
                    keyword = if leaves_loop { "break" } else { "continue" }
                )
                .at(span),
            );
        };
        self.give_back_items(1, span);
        self.code.jump(if leaves_loop { end } else { next_round }, span);
        Ok(())
    }

    pub(super) fn comprehension(
        &mut self,
        makes: Collection,
        entry: &[Expr],
        clauses: &[Clause],
        to: Register,
        span: Span,
    ) -> Result<()> {
        self.announce("for", span);
        let (list, mark) =
            (if self.code.is_temporary(to) { to } else { self.code.temporary() }, self.code.mark());
        let empty = match makes {
            Collection::List => Instruction::MakeList { to: list, first: list, count: 0 },
            Collection::Set => Instruction::MakeSet { to: list, first: list, count: 0 },
            Collection::Map => Instruction::MakeMap { to: list, first: list, count: 0 },
        };
        self.code.emit(empty, span);
        self.code.hold();
        self.clauses(entry, clauses, list, span)?;
        self.code.release(mark);
        self.code.transfer(to, list, span);
        Ok(())
    }

    fn clauses(
        &mut self,
        entry: &[Expr],
        clauses: &[Clause],
        list: Register,
        span: Span,
    ) -> Result<()> {
        let mark = self.code.mark();
        match clauses.split_first() {
            None => {
                let (first, count) = self.in_a_row(entry)?;
                let value = Operand { register: first + count - 1, temporary: true };
                let add = match entry {
                    [_] => Instruction::Push { list, value, skip: 0 },
                    _ => Instruction::SetIndex { of: list, key: first, value },
                };
                self.code.emit(add, span);
            }
            Some((Clause::If(condition), rest)) => {
                let skipped = self.code.label();
                self.jump_if(condition, false, skipped)?;
                deeper(|| self.clauses(entry, rest, list, span))?;
                self.code.place(skipped);
            }
            Some((Clause::For { variables, items }, rest)) => {
                let started = self.start_items(items, variables.len())?;
                let (count, outer) = (variables.len() as u32, self.code.scoped.len());
                let first = self.code.temporaries(count);
                self.code.hold();
                self.code.scoped.extend(variables.iter().cloned().zip(first..));
                let roots: Vec<Root> = (first..first + count).map(Root::Register).collect();
                self.each_item(started, &roots, variables[0].span.to(items.span), |compiler| {
                    deeper(|| compiler.clauses(entry, rest, list, span))
                })?;
                self.code.clear(first, count, span);
                self.code.scoped.truncate(outer);
            }
        }
        self.code.release(mark);
        Ok(())
    }

    /// Loads the literals that the loop's instructions would otherwise load in every round.
    fn preload_literals(&mut self, whole_loop: &Statement) {
        let mut wanted = Vec::new();
        let mut look_at = |statement: &'_ Statement| {
            let mut want =
                |expr: &Expr| {
                    wanted.extend(Literal::of(expr).filter(|literal| {
                        wanted.len() < MOST_PRELOADED && !wanted.contains(literal)
                    }))
                };
            match &statement.kind {
                StatementKind::Assign { targets, values }
                    if targets.len() == 1 && !matches!(targets[0].kind, ExprKind::Name(_)) =>
                {
                    want(&values[0])
                }
                StatementKind::Update { target, operator, value }
                    if !matches!(target.kind, ExprKind::Name(_))
                        || immediate_of(*operator, target, value).is_none() =>
                {
                    want(value)
                }
                _ => {}
            }
            for expr in expressions_of(statement) {
                each_expression(expr, &mut |part| {
                    register_operands(part).into_iter().for_each(&mut want)
                });
            }
        };
        if let StatementKind::While { .. } = whole_loop.kind {
            look_at(whole_loop);
        }
        blocks_of(whole_loop).into_iter().for_each(|body| each_statement(body, &mut look_at));
        for literal in wanted {
            let register = self.code.temporary();
            self.constant(Ok(literal.value()), register, whole_loop.span);
            self.code.preloaded.push((literal, register));
        }
        self.code.hold();
    }
}

/// The operands that an expression's instruction reads from registers.
fn register_operands(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Binary { operator, left, right }
            if immediate_of(*operator, left, right).is_none() =>
        {
            vec![left, right]
        }
        ExprKind::Compare { rest, .. } => {
            let mut operands = parts_of(expr);
            operands.pop_if(|_| rest.last().is_some_and(|(_, last)| small_whole(last).is_some()));
            operands
        }
        ExprKind::Index { index, .. } => vec![index],
        _ => Vec::new(),
    }
}
