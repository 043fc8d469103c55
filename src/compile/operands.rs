//! Getting values into registers with as few moves as the order of evaluation allows.

use super::loops::Literal;
use super::{Compiler, add};
use crate::common::{Result, Span, deeper};
use crate::resolve::Kind;
use crate::resolve::walk::each_expression;
use crate::runtime::Value;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::Root;
use crate::syntax::ast::{Expr, ExprKind, Name};

impl Compiler<'_> {
    /// A register that holds the value: a variable's own, or a new temporary.
    pub(super) fn operand(&mut self, expr: &Expr) -> Result<Register> {
        self.operand_before(expr, &[], None)
    }

    /// [`Self::operand`] for a value that must outlast the evaluation of `later`.
    /// If `spare` is a temporary, it is used instead of a new one.
    pub(super) fn operand_before(
        &mut self,
        expr: &Expr,
        later: &[&Expr],
        spare: Option<Register>,
    ) -> Result<Register> {
        if let Some(literal) = Literal::of(expr)
            && let Some((_, register)) =
                self.code.preloaded.iter().find(|(loaded, _)| *loaded == literal)
        {
            return Ok(*register);
        }
        if let ExprKind::Name(name) = &expr.kind
            && let Some(variable) =
                self.variable(name).filter(|variable| variable.changing_function.is_none())
            && let Root::Register(register) = variable.root
            && !self.code.witnesses.contains_key(&expr.span)
            && !later.iter().any(|later| self.may_change(later, name, variable.root))
        {
            return Ok(self.read(variable.root, register, name.span));
        }
        let to = spare
            .filter(|&spare| self.code.is_temporary(spare))
            .unwrap_or_else(|| self.code.temporary());
        self.expression(expr, to).map(|()| to)
    }

    /// Evaluates the expressions in order. The first may use `spare`.
    pub(super) fn operands(
        &mut self,
        exprs: &[&Expr],
        mut spare: Option<Register>,
    ) -> Result<Vec<Register>> {
        (0..exprs.len())
            .map(|index| self.operand_before(exprs[index], &exprs[index + 1..], spare.take()))
            .collect()
    }

    /// Evaluates the expressions into consecutive temporaries, and gives the first and the count.
    pub(super) fn in_a_row<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) -> Result<(Register, u32)> {
        let first = self.code.registers_in_use();
        for expr in exprs {
            let to = self.code.temporary();
            self.expression(expr, to)?;
        }
        Ok((first, self.code.registers_in_use() - first))
    }

    /// Whether evaluating `expr` could change a variable, as in `score + win()` or `xs[xs.pop()]`.
    pub(super) fn may_change(&self, expr: &Expr, variable: &Name, root: Root) -> bool {
        let shared = match root {
            Root::Global(global) => self.unit.names.changed_by_functions.contains(&global),
            Root::Register(global) => {
                self.code.scope.kind == Kind::TopLevel
                    && self.unit.names.changed_by_functions.contains(&global)
            }
        };
        let is_lent =
            |argument: &Expr| argument.root().is_some_and(|root| root.text == variable.text);
        let mut found = false;
        each_expression(expr, &mut |part| {
            found |= match &part.kind {
                ExprKind::Call(call) => {
                    let changes = |callee: &Expr| matches!(&callee.kind, ExprKind::Name(name) if self.is_changing(name));
                    shared
                        || (call.arguments.iter().any(|argument| is_lent(&argument.value))
                            && changes(&call.callee))
                }
                ExprKind::Dot { target, name } => {
                    shared || (is_lent(target) && self.is_changing(name))
                }
                ExprKind::Query(_) => shared,
                _ => false,
            }
        });
        found
    }

    fn is_changing(&self, function: &Name) -> bool {
        self.code
            .scope
            .variable(function)
            .is_some_and(|variable| variable.changing_function.is_some())
            || self.function(&function.text).is_some_and(|function| function.is_changing())
            || self.selectors(&function.text).iter().any(|it| !it.signatures[0].changing.is_empty())
    }

    /// For a value that will probably only be read, so that a list of literals can be made once.
    pub(super) fn expression_to_read(&mut self, expr: &Expr, to: Register) -> Result<()> {
        match written_out(expr).filter(|_| !self.code.witnesses.contains_key(&expr.span)) {
            Some(list @ Value::List(_)) => self.constant(Ok(list), to, expr.span),
            _ => self.expression(expr, to)?,
        }
        Ok(())
    }

    /// Loads a value that is made while compiling, or fails there if it could not be made.
    pub(super) fn constant(&mut self, value: Result<Value>, to: Register, span: Span) {
        let instruction = match value {
            Err(problem) => return self.fail_here(problem, span),
            Ok(Value::Whole(whole)) if let Ok(value) = whole.try_into() => {
                Instruction::Whole { to, value }
            }
            Ok(Value::Boolean(value)) => Instruction::Boolean { to, value },
            Ok(Value::Nothing) => Instruction::Nothing { to },
            Ok(Value::Text(text)) => Instruction::Constant {
                to,
                constant: self.context.text_constant(self.program, &text),
            },
            Ok(value) => {
                Instruction::Constant { to, constant: add(&mut self.program.constants, value) }
            }
        };
        self.code.emit(instruction, span);
    }
}

/// The value of a literal, or of a short list of them to any depth.
fn written_out(expr: &Expr) -> Option<Value> {
    /// A function that changes its copy of a longer one would be told that it copies.
    const MOST_ITEMS: usize = 32;
    match &expr.kind {
        ExprKind::List(items) if (1..=MOST_ITEMS).contains(&items.len()) => {
            deeper(|| items.iter().map(written_out).collect())
        }
        _ => Literal::of(expr).map(|literal| literal.value()),
    }
}

/// A whole number in the program that fits inside an instruction.
pub fn small_whole(expr: &Expr) -> Option<i32> {
    match Literal::of(expr)? {
        Literal::Whole(whole) => whole.try_into().ok(),
        _ => None,
    }
}
