//! Assignments that make a place's new value out of its old one, as `a.b = f(a.b)` does.
//!
//! The place lets go of its value just before the call, so that the function is the only holder.
//! For a plain variable, `last_uses` does that.

use super::names::Known;
use super::{Compiler, add};
use crate::common::{Result, Span};
use crate::resolve::Kind;
use crate::resolve::walk::{each_expression, parts_of};
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Path, Root};
use crate::syntax::ast::{Expr, ExprKind, Name, Operator, Statement, StatementKind};

impl Compiler<'_> {
    /// Tells whether this is such an assignment, and so has been compiled.
    pub(super) fn assign_from_itself(
        &mut self,
        target: &Expr,
        value: &Expr,
        span: Span,
    ) -> Result<bool> {
        let Some((name, variable)) = target.root().and_then(|it| Some((it, self.variable(it)?)))
        else {
            return Ok(false);
        };
        let is_lent = matches!(variable.root, Root::Register(it) if self.is_lent(it));
        let is_whole = target.whole().is_none();
        let is_own = matches!(variable.root, Root::Register(_)) && !is_lent;
        if is_whole && is_own
            || variable.refusal(&name.text).is_some()
            || !self.is_steady(target, value)
        {
            return Ok(false);
        }
        let calls = match &value.kind {
            ExprKind::Conditional { then, otherwise, .. } => vec![&**then, otherwise],
            _ => vec![value],
        };
        let calls =
            Vec::from_iter(calls.into_iter().filter_map(|it| self.last_call(target, name, it)));
        let is_got = |it: &Expr| {
            let map = it
                .as_call()
                .filter(|(name, _)| &*name.text == "get")
                .and_then(|it| it.1.first().copied());
            map.zip(target.whole()).is_some_and(|(a, b)| self.is_same(a, b))
        };
        let grown =
            start_of(value).filter(|it| !is_whole && (self.is_same(it, target) || is_got(it)));
        if calls.is_empty() && grown.is_none() {
            return Ok(false);
        }
        let Some(place) = self.place(target, false)? else { return Ok(false) };
        let is_seen = !is_own || self.code.scope.kind == Kind::TopLevel;
        if !self.traced && (self.context.is_last_run || !is_seen) {
            let release = Instruction::Release {
                path: add(&mut self.program.paths, place.path.clone()),
                is_seen,
            };
            self.code.before_calls = calls.iter().map(|call| (call.span, release)).collect();
        }
        let regrouped = super::assignments::appended_to(value).filter(|_| grown.is_some());
        let result = self.code.temporary();
        let compiled = match regrouped {
            Some((old, more)) => self.binary(Operator::Add, old, &more, result, value.span),
            None => self.expression(value, result),
        };
        self.code.before_calls.clear();
        compiled?;
        match is_whole {
            true => self.set_variable(place.path.root, result, span),
            false => self.set_path(place.path, result, target.span),
        }
        Ok(true)
    }

    /// Before `r = f(m)`, where `m = r[0]` follows: the last round's `r` would be a second holder of `m`.
    pub(super) fn let_go_of_old_result(&mut self, statements: &[Statement]) -> Option<()> {
        /// The parts of a result are taken out soon after the call.
        const NEAR: usize = 6;
        let (target, value) = sides_of(statements.first()?).filter(|_| !self.traced)?;
        let (result, ExprKind::Call(call)) = (target.as_name()?, &value.kind) else { return None };
        let takes_back = |(place, part): (&Expr, &Expr)| {
            part.whole().is_some_and(|whole| self.is_same(whole, target))
                && call.arguments.iter().any(|it| self.is_same(&it.value, place))
        };
        statements.iter().skip(1).take(NEAR).filter_map(sides_of).any(takes_back).then_some(())?;
        let (callee, variable) = (call.callee.as_name()?, self.variable(result)?);
        let Root::Register(register) = variable.root else { return None };
        let is_one_call = call.after_dot().is_none()
            && self.variable(callee).is_none()
            && matches!(self.function(&callee.text), Some(Known::Defined(..)));
        let is_own = !self.is_lent(register) && variable.refusal(&result.text).is_none();
        (is_one_call && is_own && !mentions(value, result)).then_some(())?;
        let release = if self.code.scope.kind == Kind::TopLevel {
            let path = self
                .context
                .is_last_run
                .then(|| Path { root: variable.root, steps: Vec::new() })?;
            Instruction::Release { path: add(&mut self.program.paths, path), is_seen: true }
        } else {
            Instruction::Clear { first: register, count: 1 }
        };
        self.code.emit(release, target.span);
        Some(())
    }

    /// Whether a variable goes back to its owner even after an error.
    fn is_lent(&self, variable: Register) -> bool {
        let mut loans = self.code.loops.iter().filter_map(|it| it.loans);
        self.code.changing.checked_shr(variable).is_some_and(|bits| bits & 1 == 1)
            || loans.any(|it| self.program.loans[it as usize][0].argument == variable)
    }

    fn is_same(&self, a: &Expr, b: &Expr) -> bool {
        a.root().is_some() && self.source_of(a.span) == self.source_of(b.span)
    }

    /// Whether a place is the same before and after `value` is worked out.
    fn is_steady(&self, place: &Expr, value: &Expr) -> bool {
        let mut holds = true;
        for step in place.steps() {
            let ExprKind::Index { index, .. } = &step.kind else { continue };
            each_expression(index, &mut |part| {
                holds &= match &part.kind {
                    ExprKind::Name(name) => {
                        self.variable(name).is_some_and(|it| !self.may_change(value, name, it.root))
                    }
                    ExprKind::Dot { name, .. } => {
                        !self.program.has_shared
                            && self.variable(name).is_none()
                            && self.function(&name.text).is_none()
                            && self.selectors(&name.text).is_empty()
                    }
                    ExprKind::Whole(_)
                    | ExprKind::Text(_)
                    | ExprKind::List(_)
                    | ExprKind::Negate(_)
                    | ExprKind::Binary { .. }
                    | ExprKind::Index { .. } => true,
                    _ => false,
                }
            });
        }
        holds
    }

    /// The innermost call in `value` that has every mention of the variable, if the place is one
    /// of its arguments. Whatever runs after it does not name the variable.
    fn last_call<'e>(
        &self,
        place: &Expr,
        variable: &Name,
        mut value: &'e Expr,
    ) -> Option<&'e Expr> {
        /// A longer chain of calls is not worth searching.
        const DEEPEST: usize = 8;
        for _ in 0..DEEPEST {
            let parts = parts_of(value);
            match &value.kind {
                ExprKind::Dot { name, .. } if name.text == variable.text => return None,
                ExprKind::Call(_) | ExprKind::Dot { .. }
                    if parts.iter().any(|it| self.is_same(it, place)) =>
                {
                    return Some(value);
                }
                ExprKind::Call(_) | ExprKind::Dot { .. } | ExprKind::Binary { .. } => {}
                _ => return None,
            }
            let [only] = Vec::from_iter(parts.into_iter().filter(|it| mentions(it, variable)))[..]
            else {
                return None;
            };
            value = only;
        }
        None
    }
}

fn mentions(expr: &Expr, variable: &Name) -> bool {
    let mut found = false;
    each_expression(expr, &mut |part| {
        found |= match &part.kind {
            ExprKind::Name(name) | ExprKind::Dot { name, .. } => name.text == variable.text,
            ExprKind::Lambda(_) | ExprKind::Query(_) => true,
            _ => false,
        }
    });
    found
}

/// The target and the value of a plain assignment.
fn sides_of(statement: &Statement) -> Option<(&Expr, &Expr)> {
    let StatementKind::Assign { targets, values } = &statement.kind else { return None };
    let ([target], [value]) = (&targets[..], &values[..]) else { return None };
    Some((target, value))
}

/// The `a` of `a + b + c`, `"{a}b"` or `a[1..]`.
fn start_of(value: &Expr) -> Option<&Expr> {
    let is_sum =
        |expr: &Expr| matches!(expr.kind, ExprKind::Binary { operator: Operator::Add, .. });
    if !is_sum(value) && !matches!(value.kind, ExprKind::Template(_) | ExprKind::OpenSlice { .. }) {
        return None;
    }
    let mut start = *parts_of(value).first()?;
    while is_sum(value) && is_sum(start) {
        start = parts_of(start)[0];
    }
    Some(start)
}
