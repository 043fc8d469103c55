//! `check` and `assert`, which report the values in a condition that is false.

use std::collections::HashSet;

use super::Compiler;
use super::calls::{Given, Source};
use super::loops::Literal;
use super::names::Variable;
use crate::common::{Result, Span, deeper};
use crate::resolve::Meaning;
use crate::resolve::walk::parts_of;
use crate::runtime::Builtin;
use crate::runtime::instruction::{Instruction, Register};
use crate::syntax::ast::{Argument, Call, Clause, Collection, Comparison, Expr, ExprKind, Name};

const NONE_FAILED: &str = "#none_failed";

impl Compiler<'_> {
    /// Tells whether this is a plain call of `assert`, and so has been compiled.
    pub(super) fn assertion(
        &mut self,
        builtin: &Builtin,
        arguments: &[Given],
        to: Register,
    ) -> Result<bool> {
        let expr = |at: usize| match arguments.get(at)? {
            Given { source: Source::Expr(expr), name, .. } if at > 0 || name.is_none() => {
                Some(*expr)
            }
            _ => None,
        };
        let ("assert", Some(condition)) = (builtin.name, expr(0)) else { return Ok(false) };
        self.check(condition, expr(1), true)?;
        self.code.emit(Instruction::Nothing { to }, condition.span);
        Ok(true)
    }

    pub(super) fn check(
        &mut self,
        condition: &Expr,
        why: Option<&Expr>,
        stops: bool,
    ) -> Result<()> {
        let named = self.with_named_cases(condition);
        let condition = named.as_ref().unwrap_or(condition);
        let (span, mut reported) = (condition.span, reported_parts(condition));
        let is_equation = reported.len() == 2
            && matches!(&condition.kind, ExprKind::Compare { rest, .. } if matches!(rest[..], [(Comparison::Equal, _)]));
        let variables = self.variables_in(condition);
        let count = (reported.len() + variables.len() + 1) as u32;
        let (first, result) = (self.code.temporaries(count), self.code.temporary());
        self.code.emit(Instruction::StartCheck { first, count }, span);
        let witnesses = reported.iter().copied().zip(first..).collect();
        let outer = std::mem::replace(&mut self.code.witnesses, witnesses);
        self.code.hold();
        self.expression(condition, result)?;
        self.code.witnesses = outer;

        // The variables and the words cost nothing unless the condition is false.
        let holds = self.code.label();
        self.code.emit(Instruction::JumpIf { condition: result, when: true, target: holds }, span);
        for (mention, variable) in variables {
            let to = first + reported.len() as u32;
            let from = self.peek(variable.root, to, mention);
            self.code.transfer(to, from, mention);
            reported.push(mention);
        }
        if let Some(why) = why {
            self.perhaps(|compiler| compiler.expression(why, first + count - 1))?;
        }
        self.code.place(holds);
        let check = Instruction::Check { condition: result, first, count, stops, is_equation };
        self.code.emit_with(check, span, &reported);
        Ok(())
    }

    /// The condition with each `all([test for n in …])` that it needs turned into
    /// `#none_failed(["n"], [[n] for n in … if not test])`.
    fn with_named_cases(&self, condition: &Expr) -> Option<Expr> {
        let kind = match &condition.kind {
            ExprKind::Call(call) => ExprKind::Call(self.call_of_cases(call)?.into()),
            ExprKind::And(left, right) => {
                let named = |side: &Expr| deeper(|| self.with_named_cases(side));
                match (named(left), named(right)) {
                    (None, None) => return None,
                    (a, b) => ExprKind::And(
                        a.map_or_else(|| left.clone(), Into::into),
                        b.map_or_else(|| right.clone(), Into::into),
                    ),
                }
            }
            _ => return None,
        };
        Some(Expr { kind, span: condition.span })
    }

    fn call_of_cases(&self, call: &Call) -> Option<Call> {
        let (callee, [only]) = (call.callee.as_name()?, &call.arguments[..]) else { return None };
        let ExprKind::Comprehension { makes: Collection::List, entry, clauses } = &only.value.kind
        else {
            return None;
        };
        if !matches!(self.meaning(callee), Meaning::Builtin(builtin) if builtin.name == "all") {
            return None;
        }
        let variables = clauses.iter().flat_map(|clause| match clause {
            Clause::For { variables, .. } => &variables[..],
            Clause::If(_) => &[],
        });
        let made = |kind| Expr { kind, span: only.value.span };
        let list = |of: fn(&Name) -> ExprKind| {
            made(ExprKind::List(variables.clone().map(|name| made(of(name))).collect()))
        };
        let fails =
            Clause::If(Expr { kind: ExprKind::Not(entry[0].clone().into()), span: entry[0].span });
        let failures = made(ExprKind::Comprehension {
            makes: Collection::List,
            entry: [list(|name| ExprKind::Name(name.clone()))].into(),
            clauses: clauses.iter().cloned().chain([fails]).collect(),
        });
        let names = list(|name| ExprKind::Text(name.text.to_string()));
        Some(Call {
            callee: made(ExprKind::Name(Name { text: NONE_FAILED.into(), span: callee.span })),
            arguments: [names, failures].map(|value| Argument { name: None, value }).into(),
            style: call.style,
        })
    }

    /// The first mention of each variable.
    fn variables_in(&self, condition: &Expr) -> Vec<(Span, Variable)> {
        let (mut waiting, mut names) = (vec![condition], Vec::new());
        while let Some(part) = waiting.pop() {
            match &part.kind {
                ExprKind::Name(name) if part.span != condition.span => names.push(name),
                ExprKind::Lambda(function) => {
                    let scope = self.code.scope.inner.get(&function.body.span);
                    names.extend(scope.iter().flat_map(|scope| &scope.captures));
                }
                // A name in a verb may be a column, and a call passes over a variable.
                ExprKind::Query(query) => waiting.push(&query.table),
                ExprKind::Call(call) if call.callee.as_name().is_some() => {
                    waiting.extend(call.arguments.iter().rev().map(|it| &it.value))
                }
                _ => waiting.extend(parts_of(part).into_iter().rev()),
            }
        }
        let mut seen = HashSet::new();
        let variables = names.into_iter().filter_map(|name| Some((name, self.variable(name)?)));
        variables
            .filter(|(name, _)| seen.insert(&name.text))
            .map(|(name, it)| (name.span, it))
            .collect()
    }
}

/// The sides of the comparisons and the arguments of the calls that a check is made of.
fn reported_parts(condition: &Expr) -> Vec<Span> {
    let (mut waiting, mut reported) = (vec![condition], Vec::new());
    while let Some(part) = waiting.pop() {
        match &part.kind {
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                waiting.extend([&**right, left])
            }
            ExprKind::Not(inner) => waiting.push(inner),
            ExprKind::Compare { .. } => reported.extend(parts_of(part)),
            ExprKind::Call(call)
                if call.callee.as_name().is_some_and(|it| &*it.text == NONE_FAILED) => {}
            ExprKind::Call(call) => {
                reported.extend(call.arguments.iter().map(|argument| &argument.value))
            }
            _ if part.span != condition.span => reported.push(part),
            _ => {}
        }
    }
    reported.retain(|part| match &part.kind {
        // Several lines are compared one by one.
        ExprKind::Text(text) => text.contains('\n'),
        ExprKind::Lambda(_) => false,
        _ => Literal::of(part).is_none(),
    });
    reported.into_iter().map(|part| part.span).collect()
}
