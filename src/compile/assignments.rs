//! Assignments, and the places that they change.

use super::expressions::arithmetic;
use super::names::Known;
use super::{Compiler, add};
use crate::common::{Problem, Result, Span};
use crate::resolve::Meaning;
use crate::resolve::walk::each_expression;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Path, PathStep, Root};
use crate::syntax::ast::{Expr, ExprKind, Name, Operator};

/// A variable, element or field whose keys have been evaluated.
#[derive(Clone)]
pub struct Place {
    pub path: Path,
    /// Why it cannot be changed, if it cannot.
    pub refusal: Option<Problem>,
    pub span: Span,
}

impl Compiler<'_> {
    pub(super) fn assignment(
        &mut self,
        targets: &[Expr],
        values: &[Expr],
        span: Span,
    ) -> Result<()> {
        if let ([target], [value]) = (targets, values) {
            return self.assign(target, value, span);
        }
        let count = targets.len() as u32;
        let (mut first, _) = self.in_a_row(values)?;
        if let [value] = values {
            let from = std::mem::replace(&mut first, self.code.temporaries(count));
            self.code.emit(Instruction::Unpack { first, count, from }, value.span);
        }
        (first..).zip(targets).try_for_each(|(value, target)| self.store(target, value))
    }

    fn assign(&mut self, target: &Expr, value: &Expr, span: Span) -> Result<()> {
        if self.assign_from_itself(target, value, span)? {
            return Ok(());
        }
        let ExprKind::Name(name) = &target.kind else {
            let value = self.operand_before(value, &[target], None)?;
            return self.store(target, value);
        };
        if let Some((old, more)) = appended_to(value)
            && old.as_name().is_some_and(|it| it.text == name.text && self.variable(it).is_some())
        {
            return self.update(target, Operator::Add, &more, span);
        }
        match self.assigned_variable(name) {
            Root::Register(variable) => {
                self.expression(value, variable).map(|()| self.code.mark_assigned(variable))
            }
            global => self.operand(value).map(|value| self.set_variable(global, value, span)),
        }
    }

    pub(super) fn set_variable(&mut self, variable: Root, value: Register, span: Span) {
        match variable {
            Root::Register(register) => {
                self.code.transfer(register, value, span);
                self.code.mark_assigned(register);
            }
            Root::Global(_) => {
                self.set_path(Path { root: variable, steps: Vec::new() }, value, span)
            }
        }
    }

    fn store(&mut self, target: &Expr, value: Register) -> Result<()> {
        if let ExprKind::Name(name) = &target.kind {
            let variable = self.assigned_variable(name);
            self.set_variable(variable, value, target.span);
        } else if let Some(path) = self.changeable_path(target)? {
            self.set_path(path, value, target.span);
        }
        Ok(())
    }

    pub(super) fn set_path(&mut self, path: Path, value: Register, span: Span) {
        let value = self.code.as_operand(value);
        let instruction = match (path.root, &path.steps[..]) {
            (Root::Register(of), &[PathStep::Index(key)]) => {
                Instruction::SetIndex { of, key, value }
            }
            _ => Instruction::SetPath { path: add(&mut self.program.paths, path), value },
        };
        self.code.emit(instruction, span);
    }

    /// `target += value` and its kin.
    pub(super) fn update(
        &mut self,
        target: &Expr,
        operator: Operator,
        value: &Expr,
        span: Span,
    ) -> Result<()> {
        let sides = [target.span, value.span];
        let ExprKind::Name(name) = &target.kind else {
            let (path, value) = match self.place_before(target, value)? {
                Some(place) => {
                    let old = self.code.temporary();
                    self.read_place(&place, old);
                    let value = self.operand(value)?;
                    // As for a variable below, the old value goes back first. The keys are held.
                    let (mark, path) =
                        (self.code.mark(), add(&mut self.program.paths, place.path.clone()));
                    self.code.hold();
                    self.code.emit(
                        Instruction::SetPath { path, value: self.code.as_operand(old) },
                        span,
                    );
                    self.code.stop_holding(mark);
                    self.code.clear(old, 1, span);
                    (Some(place.path), value)
                }
                None => {
                    let value = self.operand_before(value, &[target], None)?;
                    (self.changeable_path(target)?, value)
                }
            };
            if let Some(path) = path.map(|path| add(&mut self.program.paths, path)) {
                self.code.emit_with(
                    Instruction::UpdatePath { path, operator, value },
                    span,
                    &sides,
                );
            }
            return Ok(());
        };
        let Some(path) = self.changeable_path(target)? else { return Ok(()) };
        let old = match (path.root, self.may_change(value, name, path.root)) {
            (Root::Register(variable), false) => {
                return self.binary(operator, target, value, variable, span);
            }
            (_, may_change) => may_change.then(|| self.in_a_row([target])).transpose()?,
        };
        let value = self.operand(value)?;
        // The old value goes back first, so that it has one holder again and can grow in place.
        if let Some((old, _)) = old {
            self.set_variable(path.root, old, span);
        }
        let instruction = match path.root {
            Root::Register(variable) => arithmetic(operator, variable, variable, value),
            Root::Global(_) => Instruction::UpdatePath {
                path: add(&mut self.program.paths, path),
                operator,
                value,
            },
        };
        self.code.emit_with(instruction, span, &sides);
        Ok(())
    }

    /// Evaluates the keys of a part now, if `later` could change its variable: `xs[-1] += xs.pop()`.
    /// Keys that could roll dice wait until after `later`, or a seed would lose its rolls.
    fn place_before(&mut self, part: &Expr, later: &Expr) -> Result<Option<Place>> {
        let variable = part.root().and_then(|name| Some((name, self.variable(name)?)));
        let is_at_stake = variable.is_some_and(|(name, variable)| {
            let may_be_shared = self.program.has_shared
                && part.steps().iter().any(|it| matches!(it.kind, ExprKind::Dot { .. }));
            (may_be_shared || self.may_change(later, name, variable.root))
                && variable.refusal(&name.text).is_none()
        });
        if !is_at_stake || self.only_calculates(later) || !self.only_calculates(part) {
            return Ok(None);
        }
        self.place(part, true)
    }

    /// Whether an expression calls nothing but built-ins that only work out their result.
    fn only_calculates(&self, expr: &Expr) -> bool {
        let calculates = |name: &Name| match self.function(&name.text) {
            Some(Known::Builtin(builtin)) => builtin.only_calculates(),
            _ => false,
        };
        let mut holds = true;
        each_expression(expr, &mut |part| {
            holds &= match &part.kind {
                ExprKind::Call(call) => call.callee.as_name().is_some_and(calculates),
                ExprKind::Dot { name, .. } => {
                    calculates(name) || self.function(&name.text).is_none()
                }
                ExprKind::Query(_) => false,
                _ => true,
            }
        });
        holds
    }

    /// `None` if the code will have failed by now.
    fn changeable_path(&mut self, target: &Expr) -> Result<Option<Path>> {
        let Some(place) = self.place(target, false)? else {
            let Some(name) = target.root() else {
                return self.mistakes.note(in_result().at(target.span)).map(|()| None);
            };
            if matches!(self.meaning(name), Meaning::Unknown) {
                return self.unknown_name(name, None).map(|()| None);
            }
            let problem =
                problem!("There is no variable called `{name}` to change.", name = name.text);
            self.fail_here(
                problem.hint(msg!(
                    "Give it a first value before this line, as in `{name} = 0`.",
                    name = name.text
                )),
                name.span,
            );
            return Ok(None);
        };
        Ok(self.permit(&place).then_some(place.path))
    }

    /// Evaluates the keys of a place; into temporaries of their own, if they must outlast a call.
    /// `None` if the expression does not start from a variable.
    pub(super) fn place(&mut self, expr: &Expr, outlasts_call: bool) -> Result<Option<Place>> {
        let (root, refusal) = match (expr.root(), expr.call_at_root()) {
            (Some(name), _) if let Some(variable) = self.variable(name) => {
                if let Root::Register(register) = variable.root {
                    self.read(variable.root, register, name.span);
                }
                (variable.root, variable.refusal(&name.text))
            }
            (_, Some(call)) if self.program.has_shared => {
                (Root::Register(self.in_a_row([call])?.0), Some(in_result()))
            }
            _ => return Ok(None),
        };
        let parts = expr.steps();
        let mut keys: Vec<&Expr> = parts
            .iter()
            .filter_map(|part| {
                if let ExprKind::Index { index, .. } = &part.kind { Some(&**index) } else { None }
            })
            .collect();
        let mut steps = Vec::new();
        for part in parts {
            match &part.kind {
                ExprKind::Dot { name, .. } => steps.push(PathStep::Field(self.field(name))),
                ExprKind::Index { .. } => {
                    let key = keys.remove(0);
                    steps.push(PathStep::Index(if outlasts_call {
                        self.in_a_row([key])?.0
                    } else {
                        self.operand_before(key, &keys, None)?
                    }));
                }
                _ => {}
            }
        }
        Ok(Some(Place { path: Path { root, steps }, refusal, span: expr.span }))
    }
}

fn in_result() -> Problem {
    problem!("The result of a call is a copy, so changing a part of it would change nothing.").hint(
        msg!(
            "Put the result in a variable first. Only a `shared record` can be changed without one."
        ),
    )
}

/// For `s = s + a`, the second `s` and the `a`. For `s = s + a + ", "`, the `a + ", "`: a literal shows that this
/// joins text or lists, so it can be regrouped, and `s` need not be copied.
pub fn appended_to(value: &Expr) -> Option<(&Expr, Expr)> {
    let (mut first, mut added) = (value, Vec::new());
    while let ExprKind::Binary { operator: Operator::Add, left, right } = &first.kind {
        added.push(&**right);
        first = left;
    }
    let joins = |part: &&Expr| {
        matches!(part.kind, ExprKind::Text(_) | ExprKind::Template(_) | ExprKind::List(_))
    };
    if first.root().is_none() || added.len() > 1 && !added.iter().any(joins) {
        return None;
    }
    crate::common::deeper(|| {
        added.into_iter().rev().cloned().reduce(|left, right| {
            let span = left.span.to(right.span);
            Expr {
                kind: ExprKind::Binary {
                    operator: Operator::Add,
                    left: Box::new(left),
                    right: Box::new(right),
                },
                span,
            }
        })
    })
    .map(|more| (first, more))
}
