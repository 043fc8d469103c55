//! Calls of built-ins that are first tried on their arguments where they are.

use super::Compiler;
use super::assignments::Place;
use super::calls::{Given, Source};
use super::names::Known;
use crate::common::{Result, Span};
use crate::runtime::Builtin;
use crate::runtime::builtin::binding::Parameters;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Callee, Root};

impl Compiler<'_> {
    /// Tells whether the call can be direct, and so has been compiled. Its arguments fit.
    pub(super) fn direct_call(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Given],
        to: Register,
        span: Span,
    ) -> Result<bool> {
        let is_plain = arguments.len() <= 3 && arguments.iter().all(|it| it.name.is_none());
        if builtin.direct.is_none() || !is_plain || self.context.no_shortcuts {
            return Ok(false);
        }
        let (changing, others) = arguments.split_at(builtin.is_changing().into());
        let changed = match changing {
            [first] if let Some(own) = self.own_variable(first)? => Some(own),
            [] => None,
            _ => return Ok(false),
        };
        let exprs = Vec::from_iter(others.iter().filter_map(Given::expr));
        let in_a_row = builtin.rest().is_some() && others.len() > 1;
        let mut registers = match others {
            [Given { source: Source::Register(only), .. }] => vec![*only],
            _ if in_a_row || exprs.len() < others.len() => {
                Vec::from_iter(self.arguments(others)?..self.code.registers_in_use())
            }
            _ => self.operands(&exprs, changed.is_none().then_some(to))?,
        };
        let sources = registers.iter().map(|&register| Source::Register(register));
        let sources = changed.iter().map(|(_, place)| Source::Place(place)).chain(sources);
        let ready = Vec::from_iter(
            sources.zip(arguments).map(|(it, given)| Given::unnamed(it, given.span)),
        );
        let variable = changed.as_ref().map(|it| it.0);
        let is_apart = variable.is_none_or(|it| !registers.contains(&it));
        registers.splice(..0, variable);
        let attempt = self.attempt(&registers, variable, to).filter(|_| is_apart);
        let attempt = attempt.map(|instruction| self.code.emit(instruction, span));
        if changed.is_some() {
            self.changing_call(&Known::Builtin(builtin), &ready, to, span)?;
        } else {
            let first = self.arguments(&ready)?;
            self.emit_call(Callee::Builtin(builtin), &ready, first, to, span);
        }
        attempt.inspect(|&attempt| self.code.skip_to_here(attempt));
        Ok(true)
    }

    /// An argument that is a whole variable of this function, and may be changed.
    fn own_variable(&mut self, given: &Given) -> Result<Option<(Register, Place)>> {
        let place = match given.source {
            Source::Expr(expr) if expr.as_name().is_some() => self.place(expr, true)?,
            Source::Place(place) => Some(place.clone()),
            _ => None,
        };
        Ok(place.filter(|it| it.refusal.is_none() && it.path.steps.is_empty()).and_then(|place| {
            let Root::Register(register) = place.path.root else { return None };
            Some((register, place))
        }))
    }

    /// The real call's site must be the next to be added.
    fn attempt(
        &self,
        registers: &[Register],
        kept: Option<Register>,
        to: Register,
    ) -> Option<Instruction> {
        let (mut arguments, mut spent) =
            ([u16::try_from(*registers.first().unwrap_or(&to)).ok()?; 3], 0);
        for (at, &register) in registers.iter().enumerate() {
            arguments[at] = register.try_into().ok()?;
            let is_spent =
                self.code.is_temporary(register) && register != to && Some(register) != kept;
            spent |= u8::from(is_spent) << at;
        }
        let (count, site) = (registers.len() as u8, self.program.sites.len() as u32);
        Some(Instruction::Direct { to, arguments, count, spent, site, skip: 0 })
    }
}
