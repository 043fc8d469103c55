//! What an empty cell does in a verb: it matches no comparison but `== nothing`, it is false as
//! a condition, and whatever cannot be worked out from it is empty too.

use std::rc::Rc;

use super::mentions::Mentions;
use super::rebuilding::{copy, function, name, with_parts};
use crate::common::{Result, Span};
use crate::compile::loops::Literal;
use crate::compile::{Compiler, add};
use crate::resolve::walk::each_expression;
use crate::resolve::{Scope, parameter_for};
use crate::runtime::instruction::{Instruction, Register};
use crate::syntax::ast::{Argument, Call, CallStyle, Comparison, Expr, ExprKind};

/// The expression with a guard around each calculation, so that in `a + 1 > 5 or b > 5` an
/// empty `a` spoils only the first half.
pub fn guarded(expr: &Expr, parameters: &[Rc<str>], scope: &Scope) -> Expr {
    guard(expr, false, parameters, scope)
}

fn guard(expr: &Expr, is_condition: bool, parameters: &[Rc<str>], scope: &Scope) -> Expr {
    match &expr.kind {
        ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Not(_) => {
            with_parts(expr, &mut |part| guard(part, true, parameters, scope))
        }
        ExprKind::Compare { .. } | ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Template(_) => {
            with_parts(expr, &mut |part| guard(part, false, parameters, scope))
        }
        ExprKind::Conditional { condition, .. } => with_parts(expr, &mut |part| {
            guard(part, is_condition || std::ptr::eq(part, &**condition), parameters, scope)
        }),
        ExprKind::Lambda(_) => copy(expr),
        _ if parameter_for(expr).is_some() && !is_condition => copy(expr),
        _ => guard_calculation(expr, is_condition, parameters, scope),
    }
}

/// `attempt(() => expr, fallback) if a == nothing or b == nothing else expr`: full rows pay
/// only for the test.
fn guard_calculation(
    expr: &Expr,
    is_condition: bool,
    parameters: &[Rc<str>],
    scope: &Scope,
) -> Expr {
    let span = expr.span;
    let node = |kind| Expr { kind, span };
    // An inner query has guards of its own, and copies of copies would grow without end.
    let mut has_query = false;
    each_expression(expr, &mut |part| has_query |= matches!(part.kind, ExprKind::Query(_)));
    let inputs =
        Mentions::of(expr, scope).names.into_keys().filter(|input| parameters.contains(input));
    let is_empty = |input| {
        let rest = vec![(Comparison::Equal, node(ExprKind::Nothing))];
        node(ExprKind::Compare { first: name(input, span).into(), rest })
    };
    let any_is_empty = inputs.map(is_empty).reduce(|a, b| node(ExprKind::Or(a.into(), b.into())));
    let Some(condition) = any_is_empty.filter(|_| !has_query) else { return copy(expr) };

    let fallback = if is_condition { ExprKind::Boolean(false) } else { ExprKind::Nothing };
    let arguments = [ExprKind::Lambda(function(&[], copy(expr)).into()), fallback];
    let arguments = arguments.map(|kind| Argument { name: None, value: node(kind) }).into();
    let attempt =
        Call { callee: name("#attempt".into(), span), arguments, style: CallStyle::Brackets };
    node(ExprKind::Conditional {
        condition: condition.into(),
        then: node(ExprKind::Call(attempt.into())).into(),
        otherwise: copy(expr).into(),
    })
}

impl Compiler<'_> {
    /// A comparison in a verb.
    pub(in crate::compile) fn cell_comparison(
        &mut self,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        to: Register,
        span: Span,
    ) -> Result<()> {
        let is_nothing = |operand: &Expr| matches!(operand.kind, ExprKind::Nothing);
        let asked = match rest {
            [(comparison @ (Comparison::Equal | Comparison::NotEqual), second)]
                if is_nothing(first) || is_nothing(second) =>
            {
                Some((
                    if is_nothing(first) { second } else { first },
                    *comparison == Comparison::Equal,
                ))
            }
            _ => None,
        };
        let operands: Vec<&Expr> = match asked {
            Some((operand, _)) => vec![operand],
            None => [first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect(),
        };
        let (empty, end) = (self.code.label(), self.code.label());
        let (first, count) = self.in_a_row(operands.iter().copied())?;
        for (value, operand) in (first..).zip(operands) {
            if is_nothing(operand) || Literal::of(operand).is_none() {
                self.code.emit(Instruction::JumpIfNothing { value, target: empty }, span);
            }
        }
        let filled = match (asked, rest) {
            (Some((_, wants_empty)), _) => {
                self.code.clear(first, count, span);
                Instruction::Boolean { to, value: !wants_empty }
            }
            (None, &[(comparison, _)]) => {
                Instruction::Compare { to, a: first, b: first + 1, comparison }
            }
            (None, _) => {
                let chain = add(&mut self.program.chains, rest.iter().map(|link| link.0).collect());
                Instruction::CompareChain { to, first, chain }
            }
        };
        self.code.emit(filled, span);
        self.code.jump(end, span);
        self.code.place(empty);
        self.code.clear(first, count, span);
        self.code.emit(
            Instruction::Boolean { to, value: asked.is_some_and(|(_, wants_empty)| wants_empty) },
            span,
        );
        self.code.place(end);
        Ok(())
    }
}
