//! Expressions.

use super::loops::Literal;
use super::operands::small_whole;
use super::{Compiler, add};
use crate::common::{Result, Span, deeper};
use crate::library;
use crate::runtime::instruction::{Field, Instruction, Register};
use crate::runtime::program::Root;
use crate::syntax::ast::{Comparison, Expr, ExprKind, Format, Name, Operator, Piece};

impl Compiler<'_> {
    /// Evaluates an expression into `to`. That may be a variable which the expression reads,
    /// so it is written only by the last instruction.
    pub(super) fn expression(&mut self, expr: &Expr, to: Register) -> Result<()> {
        self.watch.check().map_err(|problem| problem.at(expr.span))?;
        let mark = self.code.mark();
        deeper(|| self.expression_of_any_kind(expr, to))?;
        self.code.release(mark);
        if let Some(&witness) = self.code.witnesses.get(&expr.span) {
            self.code.emit(Instruction::Copy { to: witness, from: to }, expr.span);
        }
        Ok(())
    }

    fn expression_of_any_kind(&mut self, expr: &Expr, to: Register) -> Result<()> {
        let span = expr.span;
        if let Some(literal) = Literal::of(expr) {
            self.constant(Ok(literal.value()), to, span);
            return Ok(());
        }
        if let Some(quicker) = self.glance(expr) {
            return self.expression(&quicker, to);
        }
        let instruction = match &expr.kind {
            ExprKind::Nothing | ExprKind::Boolean(_) | ExprKind::Decimal(_) | ExprKind::Text(_) => {
                Instruction::Nothing { to }
            }
            ExprKind::Whole(whole) => Instruction::Constant {
                to,
                constant: add(&mut self.program.constants, whole.clone().into()),
            },
            ExprKind::Dice { count, faces } => {
                self.constant(library::dice_literal(Some(count), faces), to, span);
                return Ok(());
            }
            ExprKind::Template(pieces) => self.template(pieces, to, span)?,
            ExprKind::Name(name) => return self.name(name, to),
            ExprKind::Column(name) | ExprKind::Variable(name) => {
                return self.marked_name(expr, name, to);
            }
            ExprKind::List(items) => self
                .in_a_row(items)
                .map(|(first, count)| Instruction::MakeList { to, first, count })?,
            ExprKind::Set(members) => self
                .in_a_row(members)
                .map(|(first, count)| Instruction::MakeSet { to, first, count })?,
            ExprKind::Map(entries) => {
                let (first, count) =
                    self.in_a_row(entries.iter().flat_map(|(key, value)| [key, value]))?;
                Instruction::MakeMap { to, first, count }
            }
            ExprKind::Comprehension { makes, entry, clauses } => {
                return self.comprehension(*makes, entry, clauses, to, span);
            }
            ExprKind::Range { start, end, inclusive, step } => Instruction::MakeRange {
                to,
                first: self.range_parts(start, end, step.as_deref())?,
                inclusive: *inclusive,
            },
            ExprKind::Index { target, index } => return self.index(target, index, to, span),
            ExprKind::OpenSlice { target, start, end, inclusive } => {
                return self.open_slice(
                    target,
                    [start.as_deref(), end.as_deref()],
                    *inclusive,
                    to,
                    span,
                );
            }
            ExprKind::Dot { target, name } => return self.dot(target, name, to, span),
            ExprKind::Call(call) => return self.call(call, Some(to), span),
            ExprKind::Negate(operand) => {
                Instruction::Negate { to, from: self.operand_before(operand, &[], Some(to))? }
            }
            ExprKind::Not(operand) => {
                Instruction::Not { to, from: self.operand_before(operand, &[], Some(to))? }
            }
            ExprKind::Binary { operator, left, right } => {
                return self.binary(*operator, left, right, to, span);
            }
            ExprKind::Compare { first, rest } if self.in_query => {
                return self.cell_comparison(first, rest, to, span);
            }
            ExprKind::Compare { first, rest } => return self.comparison(first, rest, to, span),
            ExprKind::And(..) | ExprKind::Or(..) => {
                let [yes, no] = [true, false].map(|boolean| Expr {
                    kind: ExprKind::Boolean(boolean),
                    span: Span { end: span.start, ..span },
                });
                return self.choice(expr, &yes, &no, to);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                return self.choice(condition, then, otherwise, to);
            }
            ExprKind::Lambda(function) => return self.lambda(function, to, span),
            ExprKind::Query(query) => return self.query(query, to, span),
        };
        self.code.emit(instruction, span);
        Ok(())
    }

    fn template(&mut self, pieces: &[Piece], to: Register, span: Span) -> Result<Instruction> {
        let first = self.code.registers_in_use();
        for piece in pieces {
            let register = self.code.temporary();
            match piece {
                Piece::Text(text) => self.constant(Ok(text.as_str().into()), register, span),
                Piece::Value(value, format, sizes) => {
                    self.expression(value, register)?;
                    let (mark, computed) =
                        (self.code.mark(), sizes.each_ref().map(Option::is_some));
                    self.in_a_row(sizes.iter().flatten())?;
                    if *format != Format::default() || computed.contains(&true) {
                        self.code.emit_with(
                            Instruction::Format { value: register, format: *format, computed },
                            value.span,
                            &sizes.each_ref().map(|size| size.as_ref().unwrap_or(value).span),
                        );
                    }
                    self.code.release(mark);
                }
            }
        }
        Ok(Instruction::MakeText { to, first, count: pieces.len() as u32 })
    }

    /// Puts the start, the end and the step in three temporaries, and gives the first.
    pub(super) fn range_parts(
        &mut self,
        start: &Expr,
        end: &Expr,
        step: Option<&Expr>,
    ) -> Result<Register> {
        let one = Expr {
            kind: ExprKind::Whole(1.into()),
            span: Span { start: end.span.end, ..end.span },
        };
        Ok(self.in_a_row([start, end, step.unwrap_or(&one)])?.0)
    }

    fn index(&mut self, target: &Expr, index: &Expr, to: Register, span: Span) -> Result<()> {
        let (whole, keys) = match &target.kind {
            // Indexes pair up from the left, so that `image[y][x][0]` never makes a row.
            ExprKind::Index { target: whole, index: outer }
                if indexes_in(whole).is_multiple_of(2) =>
            {
                (&**whole, vec![&**outer, index])
            }
            _ => (target, vec![index]),
        };
        if let ExprKind::Name(name) = &whole.kind
            && let Some(root @ Root::Global(global)) =
                self.variable(name).map(|variable| variable.root)
            && !keys.iter().any(|key| self.may_change(key, name, root))
        {
            let instruction = match self.operands(&keys, Some(to))?[..] {
                [key, inner_key] => Instruction::IndexGlobalTwice { to, global, key, inner_key },
                ref only => Instruction::IndexGlobal { to, global, key: only[0] },
            };
            self.code.emit(instruction, span);
            return Ok(());
        }
        let parts = self.operands(&[&[whole], &keys[..]].concat(), Some(to))?;
        let (of, key) = (parts[0], parts[1]);
        let instruction = match parts.get(2) {
            Some(&inner_key) => Instruction::IndexTwice { to, of, key, inner_key },
            None => Instruction::Index { to, of, key },
        };
        self.code.emit(instruction, span);
        self.code.let_go(of, to, span);
        Ok(())
    }

    fn open_slice(
        &mut self,
        target: &Expr,
        ends: [Option<&Expr>; 2],
        inclusive: bool,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let of =
            self.operand_before(target, &Vec::from_iter(ends.into_iter().flatten()), Some(to))?;
        let first = self.code.temporaries(2);
        for (register, end) in (first..).zip(ends) {
            match end {
                Some(end) => self.expression(end, register)?,
                None => self.code.clear(register, 1, span),
            }
        }
        self.code.emit(Instruction::OpenSlice { to, of, first, inclusive }, span);
        self.code.let_go(of, to, span);
        Ok(())
    }

    pub(super) fn field(&mut self, name: &Name) -> Field {
        let (kind, position) =
            self.context.fields.get(&name.text).copied().unwrap_or((u16::MAX, 0));
        Field { name: self.context.text_constant(self.program, &name.text), kind, position }
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let instruction = match immediate_of(operator, left, right) {
            Some((b, flipped)) => {
                let a = self.operand_before(if flipped { right } else { left }, &[], Some(to))?;
                match operator {
                    Operator::Add => Instruction::AddWhole { to, a, b, flipped },
                    Operator::Multiply => Instruction::MultiplyWhole { to, a, b, flipped },
                    Operator::Subtract => Instruction::SubtractWhole { to, a, b },
                    Operator::FloorDivide => Instruction::FloorDivideWhole { to, a, b },
                    _ => Instruction::RemainderWhole { to, a, b },
                }
            }
            None => {
                let parts = self.operands(&[left, right], Some(to))?;
                arithmetic(operator, to, parts[0], parts[1])
            }
        };
        self.code.emit_with(instruction, span, &[left.span, right.span]);
        Ok(())
    }

    /// A comparison as a value, which is dice if an operand is.
    pub(super) fn comparison(
        &mut self,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        to: Register,
        span: Span,
    ) -> Result<()> {
        if let [(comparison, right)] = rest {
            let parts = match right.kind {
                ExprKind::List(_) => {
                    let item = self.operand_before(first, &[right], Some(to))?;
                    let list = self.code.temporary();
                    self.expression_to_read(right, list).map(|()| vec![item, list])?
                }
                _ => self.operands(&[first, right], Some(to))?,
            };
            self.code.emit(
                Instruction::Compare { to, a: parts[0], b: parts[1], comparison: *comparison },
                span,
            );
            return Ok(());
        }
        let (falsified, end) = (self.code.label(), self.code.label());
        let (first, _) = self.in_a_row([first])?;
        let branch = self.code.branch_start();
        for (a, (index, (comparison, operand))) in (first..).zip(rest.iter().enumerate()) {
            self.in_a_row([operand])?;
            if index + 1 < rest.len() {
                self.code.emit(
                    Instruction::JumpIfFalsified { a, comparison: *comparison, target: falsified },
                    span,
                );
            }
        }
        self.code.branch_end(branch);
        let chain =
            add(&mut self.program.chains, rest.iter().map(|(comparison, _)| *comparison).collect());
        self.code.emit(Instruction::CompareChain { to, first, chain }, span);
        self.code.jump(end, span);
        self.code.place(falsified);
        self.code.clear(first, rest.len() as u32, span);
        self.code.emit(Instruction::Boolean { to, value: false }, span);
        self.code.place(end);
        Ok(())
    }

    fn choice(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: &Expr,
        to: Register,
    ) -> Result<()> {
        let (if_false, end) = (self.code.label(), self.code.label());
        self.jump_if(condition, false, if_false)?;
        self.perhaps(|compiler| compiler.expression(then, to))?;
        self.code.jump(end, condition.span);
        self.code.place(if_false);
        self.perhaps(|compiler| compiler.expression(otherwise, to))?;
        self.code.place(end);
        Ok(())
    }

    /// Compiles code that may not run, and gives the variables that it is sure to set if it does.
    pub(super) fn perhaps(
        &mut self,
        compile: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Vec<Register>> {
        let start = self.code.branch_start();
        compile(self)?;
        Ok(self.code.branch_end(start))
    }
}

/// The operand that can go inside the instruction, and whether it is the left one.
pub fn immediate_of(operator: Operator, left: &Expr, right: &Expr) -> Option<(i32, bool)> {
    match (operator, small_whole(left), small_whole(right)) {
        (Operator::Add | Operator::Multiply | Operator::Subtract, _, Some(whole))
        | (Operator::FloorDivide | Operator::Remainder, _, Some(whole @ 1..)) => {
            Some((whole, false))
        }
        (Operator::Add | Operator::Multiply, Some(whole), _) => Some((whole, true)),
        _ => None,
    }
}

pub fn arithmetic(operator: Operator, to: Register, a: Register, b: Register) -> Instruction {
    match operator {
        Operator::Add => Instruction::Add { to, a, b },
        Operator::Subtract => Instruction::Subtract { to, a, b },
        Operator::Multiply => Instruction::Multiply { to, a, b },
        Operator::Divide => Instruction::Divide { to, a, b },
        Operator::FloorDivide => Instruction::FloorDivide { to, a, b },
        Operator::Remainder => Instruction::Remainder { to, a, b },
        Operator::Power => Instruction::Power { to, a, b },
    }
}

/// How many indexes an expression ends with: two for `grid[row][column]`.
fn indexes_in(mut expression: &Expr) -> usize {
    let mut count = 0;
    while let ExprKind::Index { target, .. } = &expression.kind {
        (expression, count) = (target, count + 1);
    }
    count
}
