//! What follows a dot: a method, a field, or a function that takes the value before it.

use super::Compiler;
use super::assignments::Place;
use super::calls::{Given, Source};
use super::names::Known;
use crate::common::{Result, Span};
use crate::resolve::walk::each_expression;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Callee, PathStep};
use crate::syntax::ast::{CallStyle, Expr, ExprKind, Name};

/// `receiver.name`, and perhaps more arguments.
pub struct Dotted<'e> {
    pub receiver: Given<'e>,
    pub name: &'e Name,
    /// `None` if there are no brackets or arguments, so that it may be a field.
    pub others: Option<&'e [Given<'e>]>,
    pub is_discarded: bool,
    pub span: Span,
}

impl Compiler<'_> {
    pub(super) fn dot(
        &mut self,
        target: &Expr,
        name: &Name,
        to: Register,
        span: Span,
    ) -> Result<()> {
        let receiver = Given::unnamed(Source::Expr(target), target.span);
        self.dotted(Dotted { receiver, name, others: None, is_discarded: false, span }, to)
    }

    /// Only the running program knows the receiver's kind, so each way to call has a branch.
    pub(super) fn dotted(&mut self, dotted: Dotted, to: Register) -> Result<()> {
        let Dotted { receiver, name, others, is_discarded, span } = dotted;
        let (variable, function) = self.callees(name, CallStyle::Command);
        let methods =
            Vec::from_iter((self.selectors(&name.text).iter()).map(|it| {
                (it.id, Known::Defined(Callee::Method(it.id), it.signatures[0].clone()))
            }));
        let callees = || methods.iter().map(|it| &it.1).chain(&function);
        let is_sure =
            methods.len() == 1 && callees().count() == 1 && variable.is_none() && others.is_some();

        let mut arguments = [&[receiver], others.unwrap_or_default()].concat();
        let (mut of, place) =
            self.receiver(&arguments, callees().any(|it| it.changing().contains(&0)), to)?;
        if !is_sure && callees().all(|it| it.changing().iter().all(|&at| at == 0)) {
            of = self.evaluate_nested(&mut arguments, of, place.as_ref())?;
        }
        // The copy that was looked at must go before the value is changed in place.
        let arguments_for = |compiler: &mut Self, callee: Option<&Known>| {
            let lent =
                place.as_ref().filter(|_| callee.is_some_and(|it| it.changing().contains(&0)));
            if lent.is_some() && compiler.code.is_temporary(of) {
                compiler.code.clear(of, 1, span);
            }
            let source = lent.map_or(Source::Register(of), Source::Place);
            [&[Given::unnamed(source, receiver.span)], &arguments[1..]].concat()
        };
        if let [(_, only)] = &methods[..]
            && is_sure
            && !only.is_changing()
        {
            let arguments = arguments_for(self, None);
            return self.known_call(only, &arguments, to, span);
        }

        let end = self.code.label();
        for (selector, method) in &methods {
            let target = self.code.label();
            self.code.emit(Instruction::JumpUnlessMethod { of, selector: *selector, target }, span);
            let arguments = arguments_for(self, Some(method));
            self.perhaps(|compiler| match is_sure {
                true => compiler.known_call(method, &arguments, to, span),
                false => compiler.fallback_call(method, &arguments, to, span),
            })?;
            self.code.jump(end, span);
            self.code.place(target);
        }
        let read_field = Instruction::Field { to, of, field: self.field(name), skip: 0 };
        let attempt = others.is_none().then(|| self.code.emit(read_field, span));
        let call_function = |compiler: &mut Self| {
            let arguments = arguments_for(compiler, function.as_ref());
            match (&function, methods.first()) {
                (Some(Known::Builtin(builtin)), _)
                    if is_discarded && compiler.push_in_place(builtin, &arguments, to, span)? => {}
                (Some(function), _) => compiler.fallback_call(function, &arguments, to, span)?,
                // These two fail, and say what is missing.
                (None, Some((_, method))) if others.is_some() => {
                    let first = compiler.arguments(&arguments[..1])?;
                    compiler.emit_call(method.callee(), &arguments[..1], first, to, span);
                }
                (None, _) => drop(compiler.code.emit(read_field, span)),
            }
            Ok(())
        };
        match &variable {
            Some(variable) => {
                let arguments = arguments_for(self, None);
                self.through_variable(name, variable, &arguments, to, span, call_function)?
            }
            None if function.is_some() || others.is_some() => drop(self.perhaps(call_function)?),
            None => {}
        }
        if let Some(attempt) = attempt {
            self.code.skip_to_here(attempt);
            self.code.let_go(of, to, span);
        }
        self.code.place(end);
        Ok(())
    }

    /// The register with the first argument's value, and its place if it `may_be_lent`.
    fn receiver(
        &mut self,
        arguments: &[Given],
        may_be_lent: bool,
        spare: Register,
    ) -> Result<(Register, Option<Place>)> {
        let receiver = match arguments[0].source {
            Source::Expr(receiver) => receiver,
            Source::Register(register) => return Ok((register, None)),
            Source::Place(_) => unreachable!("a place comes only from here"),
        };
        let Some(place) = may_be_lent.then(|| self.place(receiver, true)).transpose()?.flatten()
        else {
            let later = Vec::from_iter(arguments[1..].iter().filter_map(Given::expr));
            return Ok((self.operand_before(receiver, &later, Some(spare))?, None));
        };
        if place.path.steps.is_empty() {
            let spare = self.code.temporary();
            return Ok((self.read(place.path.root, spare, place.span), Some(place)));
        }
        // A dot on the way may be a call, as in `v.doubled.add(w)`, unless the value is lent.
        let to = self.code.temporary();
        let mark = self.code.mark();
        let mut of = self.read(place.path.root, to, place.span);
        if of != to && self.code.is_temporary(of) {
            self.code
                .emit(Instruction::Copy { to, from: std::mem::replace(&mut of, to) }, place.span);
        }
        for (step, part) in place.path.steps.iter().zip(receiver.steps()) {
            match (*step, &part.kind) {
                (_, ExprKind::Dot { target, name }) => {
                    let receiver = Given::unnamed(Source::Register(of), target.span);
                    let span = part.span;
                    self.dotted(
                        Dotted { receiver, name, others: None, is_discarded: false, span },
                        to,
                    )?;
                }
                (PathStep::Index(key), _) => {
                    self.code.hold();
                    self.code.emit(Instruction::Index { to, of, key }, part.span);
                }
                (PathStep::Field(_), _) => {}
            }
            self.code.release(mark);
            of = to;
        }
        Ok((to, Some(place)))
    }

    /// Each branch compiles the arguments anew, so calls within calls would double the code each
    /// time. Those are evaluated once. Gives the register that then has the receiver.
    fn evaluate_nested(
        &mut self,
        arguments: &mut [Given],
        mut of: Register,
        place: Option<&Place>,
    ) -> Result<Register> {
        /// `s.push s.pop()` would copy `s` if that were held meanwhile, so it is worth doubling.
        const FEW_CALLS: usize = 4;
        let variable = arguments[0].expr().and_then(Expr::root).zip(place);
        let (mut calls, mut changes) = (0, false);
        for argument in arguments[1..].iter().filter_map(Given::expr) {
            each_expression(argument, &mut |part| match part.kind {
                ExprKind::Call(_) => calls += 1,
                ExprKind::Lambda(_) => calls += FEW_CALLS + 1,
                _ => {}
            });
            changes |=
                variable.is_some_and(|(name, it)| self.may_change(argument, name, it.path.root));
        }
        if calls <= if changes { FEW_CALLS } else { 0 } {
            return Ok(of);
        }
        if changes && !self.code.is_temporary(of) {
            let variable = std::mem::replace(&mut of, self.code.temporary());
            self.code.transfer(of, variable, arguments[0].span);
        }
        for argument in &mut arguments[1..] {
            if let Source::Expr(expr) = argument.source {
                argument.source = Source::Register(self.in_a_row([expr])?.0);
            }
        }
        Ok(of)
    }
}
