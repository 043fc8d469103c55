//! Calls that change their caller's variables.

use super::assignments::Place;
use super::calls::{Given, Source, names_of};
use super::names::Known;
use super::{Compiler, add};
use crate::common::{Result, Span};
use crate::runtime::Builtin;
use crate::runtime::builtin::binding::{Parameters, bind};
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Loan, Path, PathStep, Root};
use crate::syntax::ast::ExprKind;

impl Compiler<'_> {
    /// The arguments are known to fit the function.
    pub(super) fn changing_call(
        &mut self,
        function: &Known,
        arguments: &[Given],
        to: Register,
        span: Span,
    ) -> Result<()> {
        let (passed, positions, changing) = layout(function, arguments, span)?;
        let callee: &dyn Parameters = match function {
            Known::Builtin(builtin) => *builtin,
            Known::Defined(_, signature) => &**signature,
        };
        // The callee's frame covers all above its arguments, so keys and holders must lie below them.
        let is_lent = |index: usize| changing.contains(&positions[index]);
        let is_plain = |given: &Given| matches!(given.source, Source::Expr(expr) if matches!(expr.kind, ExprKind::Name(_)));
        let has_keys =
            (0..arguments.len()).any(|index| is_lent(index) && !is_plain(&arguments[index]));
        let result = if self.code.is_temporary(to) { to } else { self.code.temporary() };
        let holders = self.code.temporaries(Loan::HOLDERS * changing.len() as u32);
        let early_first = (!has_keys).then(|| self.code.temporaries(passed.len() as u32));
        let (mut lent, mut waiting) = (Vec::new(), Vec::new());
        for (index, argument) in arguments.iter().enumerate() {
            let position = positions[index] as u32;
            if !is_lent(index) {
                let register =
                    early_first.map_or_else(|| self.code.temporary(), |first| first + position);
                self.argument(argument, register)?;
                waiting.push((position, register));
                continue;
            }
            match self.lent_path(argument, callee, positions[index])? {
                Some(path) => lent.push((position, path)),
                None => return Ok(()),
            }
        }
        let first = early_first.unwrap_or_else(|| self.code.temporaries(passed.len() as u32));
        waiting
            .into_iter()
            .for_each(|(position, register)| self.code.transfer(first + position, register, span));
        for left_out in (0..passed.len()).filter(|position| !positions.contains(position)) {
            self.code.clear(first + left_out as u32, 1, span);
        }
        self.lend_and_call(&lent, first, holders, span, |compiler| {
            compiler.emit_call(function.callee(), &passed, first, result, span)
        });
        self.code.transfer(to, result, span);
        Ok(())
    }

    /// `None` if the code will have failed by now.
    fn lent_path(
        &mut self,
        argument: &Given,
        callee: &dyn Parameters,
        position: usize,
    ) -> Result<Option<Path>> {
        let place = match argument.source {
            Source::Place(place) => Some(place.clone()),
            Source::Expr(expr) => self.place(expr, true)?,
            Source::Register(_) => None,
        };
        if let Some(place) = place {
            return Ok(self.permit(&place).then_some(place.path));
        }
        let unused = self.code.temporary();
        self.argument(argument, unused)?;
        let problem = problem!("{function} changes its `{parameter}`, so that must be a variable, an element or a field.", function = callee.title(), parameter = callee.name(position))
            .hint(msg!("Put the value in a variable first."));
        self.fail_here(problem, argument.span);
        Ok(None)
    }

    /// Fails where a place may not be changed, and tells whether the code can get past that.
    pub(super) fn permit(&mut self, place: &Place) -> bool {
        let Some(refusal) = place.refusal.clone() else { return true };
        if !place.path.steps.iter().any(|step| matches!(step, PathStep::Field(_))) {
            self.fail_here(refusal, place.span);
            return false;
        }
        let (path, target) = (add(&mut self.program.paths, place.path.clone()), self.code.label());
        self.code.emit(Instruction::JumpIfShared { path, target }, place.span);
        let foreseen = self.foreseen.len();
        self.fail_here(refusal, place.span);
        if self.may_be_shared(&place.path) {
            self.foreseen.truncate(foreseen);
        }
        self.code.place(target);
        true
    }

    pub(super) fn may_be_shared(&self, path: &Path) -> bool {
        let shared = &self.context.shared_fields;
        path.steps
            .iter()
            .any(|step| matches!(step, PathStep::Field(it) if shared.contains(&it.name)))
    }

    fn lend_and_call(
        &mut self,
        lent: &[(u32, Path)],
        first: Register,
        holders: Register,
        span: Span,
        call: impl FnOnce(&mut Self),
    ) {
        let (mut variables, mut parts) = (Vec::new(), Vec::new());
        for (position, path) in lent {
            let is_alone = lent.iter().filter(|(_, other)| other.root == path.root).count() == 1;
            let holder = holders + Loan::HOLDERS * parts.len() as u32;
            match path.root {
                Root::Register(variable) if path.steps.is_empty() && is_alone => {
                    variables.push((first + position, variable))
                }
                _ => parts.push(Loan { argument: first + position, path: path.clone(), holder }),
            }
        }
        // Only this can fail, so it comes before anything else has been lent.
        let loans = (!parts.is_empty()).then(|| add(&mut self.program.loans, parts));
        loans.map(|loans| self.code.emit(Instruction::LendParts { loans }, span));
        for &(argument, variable) in &variables {
            self.code.emit(Instruction::Lend { argument, variable }, span);
        }
        call(self);
        for &(argument, variable) in &variables {
            self.code.emit(Instruction::GiveBack { argument, variable }, span);
        }
        loans.map(|loans| self.code.emit(Instruction::GiveBackParts { loans }, span));
    }

    /// Compiles the statement `xs.push(v)` with a fast path, and tells whether this was one.
    pub(super) fn push_in_place(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Given],
        to: Register,
        span: Span,
    ) -> Result<bool> {
        let [list @ Given { name: None, .. }, item @ Given { name: None, .. }] = *arguments else {
            return Ok(false);
        };
        if !builtin.has(crate::runtime::Trait::Pushes) || self.context.no_shortcuts {
            return Ok(false);
        }
        let place = match list.source {
            Source::Expr(list) => self.place(list, true)?,
            Source::Place(place) => Some(place.clone()),
            Source::Register(_) => None,
        };
        let Some(mut place) = place else { return Ok(false) };
        let register = match item.source {
            Source::Register(register) => register,
            _ => self.operand(item.expr().expect("only the list is a place"))?,
        };
        if !self.permit(&place) {
            return Ok(true);
        }
        place.refusal = None;
        let value = self.code.as_operand(register);
        let push = match place.path.root {
            Root::Register(list) if place.path.steps.is_empty() => {
                Instruction::Push { list, value, skip: 0 }
            }
            _ => Instruction::PushPath {
                path: add(&mut self.program.paths, place.path.clone()),
                value,
                skip: 0,
            },
        };
        let attempt = self.code.emit(push, span);
        let ready = [
            Given::unnamed(Source::Place(&place), list.span),
            Given::unnamed(Source::Register(register), item.span),
        ];
        self.known_call(&Known::Builtin(builtin), &ready, to, span)?;
        self.code.skip_to_here(attempt);
        Ok(true)
    }
}

/// The arguments as the call passes them, where each given one goes among them, and which are lent.
///
/// What is lent must come back from a known register. So a defined function gets every argument
/// in its parameter's place, and a built-in gets its changing one first.
fn layout<'e>(
    function: &Known,
    arguments: &[Given<'e>],
    span: Span,
) -> Result<(Vec<Given<'e>>, Vec<usize>, Vec<usize>)> {
    let (names, mut positions) = (names_of(arguments), vec![0; arguments.len()]);
    let note_position = |argument: usize, position| positions[argument] = position;
    match function {
        Known::Defined(_, signature) => {
            bind(&**signature, arguments.len(), &names, 0, note_position)?;
            let passed =
                vec![Given::unnamed(Source::Register(0), span); signature.parameters.len()];
            Ok((passed, positions, signature.changing.clone()))
        }
        Known::Builtin(builtin) => {
            bind(*builtin, arguments.len(), &names, 0, note_position)?;
            let (lent, mut passed) = (
                positions.iter().position(|&position| position == 0).unwrap_or(0),
                arguments.to_vec(),
            );
            passed[..=lent].rotate_right(1);
            passed[0].name = None;
            let moved = (0..arguments.len())
                .map(|index| if index == lent { 0 } else { index + usize::from(index < lent) });
            Ok((passed, moved.collect(), vec![0]))
        }
    }
}
