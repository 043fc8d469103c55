//! Functions, records and `=>` functions.

use std::rc::Rc;

use super::Compiler;
use super::builder::Builder;
use crate::common::{Result, Span};
use crate::resolve::{self, Declarations, Definition, Kind, Names, Role, Scope, signature_of};
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::Root;
use crate::syntax::ast::{Block, Expr, ExprKind, Function, Name, Statement, StatementKind};

/// A `Return` has one bit for each of these.
const CHANGING_POSITIONS: usize = u32::BITS as usize;

impl Compiler<'_> {
    pub(super) fn definition(&mut self, definition: &Definition, is_outermost: bool) -> Result<()> {
        let (name, span) = (&definition.name, definition.name.span);
        let scope = self.code.scope.inner[&definition.function.body.span].clone();
        self.check_methods(definition)?;
        if self.code.scope.kind != Kind::TopLevel {
            if definition.is_record {
                self.context.add_record_kind(self.program, definition, self.sources);
            }
            let to = self.code.temporary();
            self.closure(&scope, to, span)?;
            self.set_variable(self.assigned_variable(name), to, span);
            return Ok(());
        }
        let slot = self.put_in_force(name)?;
        let function = self.function_body(&scope, &[])?;
        for (slot, method) in self.methods_of(definition) {
            let scope = self.code.scope.inner[&method.function.body.span].clone();
            let function = self.function_body(&scope, &[])?;
            self.hoisted.push(Instruction::Define { slot, function });
        }
        // The first definition counts from the start; a later one takes over when it is reached.
        if self.defined_slots.insert(slot) {
            self.hoisted.push(Instruction::Define { slot, function });
        }
        self.code.emit(Instruction::Define { slot, function }, span);
        if let Some(&variable) = self.unit.names.variables.get(&name.text).filter(|_| is_outermost)
        {
            self.code.clear(variable, 1, span);
            self.code.mark_unassigned(variable);
        }
        Ok(())
    }

    /// Makes the code from here on mean the definition at `name`, and gives its slot.
    fn put_in_force(&mut self, name: &Name) -> Result<u32> {
        let names = &mut self.unit.names;
        let before = names.functions[&name.text].slot;
        let mut versions = names.redefined.get(&name.text).into_iter().flatten();
        let Some(version) = versions.find(|it| it.definition.name.span == name.span).cloned()
        else {
            return Ok(before);
        };
        let slot = version.slot;
        names.functions.insert(name.text.clone(), version);
        if slot != before {
            for update in self.recompiled(&Names::from_iter([name.text.clone()]), name.span)? {
                self.code.emit(update, name.span);
            }
        }
        Ok(slot)
    }

    /// Compiles again the functions and methods before `here` that mention a name whose meaning is
    /// new, and gives the instructions that put them in force.
    pub(super) fn recompiled(&mut self, changed: &Names, here: Span) -> Result<Vec<Instruction>> {
        let names = &self.unit.names;
        let earlier = names.functions.values().filter(|it| {
            let at = it.definition.name.span;
            !changed.is_empty()
                && !it.imported
                && (at.source != here.source || at.start < here.start)
        });
        let outdated: Vec<_> = earlier
            .flat_map(|it| {
                self.methods_of(&it.definition)
                    .into_iter()
                    .chain([(it.slot, it.definition.clone())])
            })
            .map(|(slot, definition)| {
                (slot, resolve::top_function(&definition, names, self.sources))
            })
            .filter(|(_, scope)| scope.uses.iter().any(|it| changed.contains(&it.name.text)))
            .collect();
        let mut updates = Vec::new();
        for (slot, scope) in outdated {
            match self.function_body(&scope, &[]) {
                Ok(function) => updates.push(Instruction::Define { slot, function }),
                Err(problem) if !problem.is_mistake() => return Err(problem),
                // It compiled before, so it keeps the meaning that it had.
                Err(_) => {}
            }
        }
        Ok(updates)
    }

    pub(super) fn lambda(
        &mut self,
        function: &Rc<Function>,
        to: Register,
        span: Span,
    ) -> Result<()> {
        if function.parameters.iter().any(|parameter| parameter.changing) {
            let problem = problem!("Only a function with a name can have a `changing` parameter.");
            self.mistakes.note(problem.at(span))?;
        }
        let outside = &self.code.scope;
        let scope = match outside.inner.get(&function.body.span) {
            Some(written) if Rc::ptr_eq(&written.function, function) => written.clone(),
            _ => resolve::made_up(function, outside, &self.unit.names, self.sources),
        };
        self.closure(&scope, to, span)
    }

    fn closure(&mut self, scope: &Rc<Scope>, to: Register, span: Span) -> Result<()> {
        let count = scope.captures.len() as u32;
        let (first, mut are_set) = (self.code.temporaries(count), Vec::new());
        for (copy, name) in (first..).zip(&scope.captures) {
            let root = self.variable(name).expect("what is captured is a variable").root;
            are_set.push(matches!(root, Root::Register(it) if self.code.is_assigned(it)));
            let from = self.peek(root, copy, span);
            self.code.transfer(copy, from, span);
        }
        let function = self.function_body(scope, &are_set)?;
        self.code.emit(Instruction::MakeClosure { to, first, count, function }, span);
        Ok(())
    }

    /// `are_set` tells which of its copies are sure to have values.
    fn function_body(&mut self, scope: &Rc<Scope>, are_set: &[bool]) -> Result<u32> {
        let function = &*scope.function;
        self.check_parameters(function)?;
        let signature = match &scope.definition {
            Some(definition) => definition.signature(self.sources),
            None => Rc::new(signature_of(function, self.sources)),
        };
        let count = scope.variables.len() as u32;
        let first = |role| scope.variables.partition_point(|_, it| it.role < role) as Register;
        let mut builder = Builder::new(scope.clone(), count);
        builder.changing =
            signature.changing.iter().filter_map(|&it| 1_u32.checked_shl(it as u32)).sum();
        builder.itself = (first(Role::Itself)..first(Role::Local)).next();
        // An observer looks at every variable.
        builder.to_clear = self.traced.then_some(first(Role::Local)..count);
        let are_given = function.parameters.iter().map(|parameter| parameter.default.is_none());
        let set = (0..).zip(are_given.chain(are_set.iter().copied())).filter(|it| it.1);
        set.map(|it| it.0).chain(builder.itself).for_each(|it| builder.mark_assigned(it));

        let record_kind = scope
            .definition
            .as_ref()
            .and_then(|it| self.context.record_kinds.get(&it.name.span).copied());
        let outer = std::mem::replace(&mut self.code, builder);
        let compiled = self.function_code(function, record_kind);
        let code = std::mem::replace(&mut self.code, outer);
        compiled.map(|()| code.finish(self.program, signature, Vec::new(), function.body.span))
    }

    fn check_parameters(&mut self, function: &Function) -> Result<()> {
        let globals = Declarations::of(&function.body).globals;
        for (position, parameter) in function.parameters.iter().enumerate() {
            let name = &parameter.name.text;
            let problem = if globals.contains_key(name) {
                problem!(
                    "`{name}` is a parameter of this function, so it cannot also be `global`.",
                    name
                )
            } else if parameter.changing && position >= CHANGING_POSITIONS {
                problem!(
                    "A `changing` parameter must be among the first {limit}.",
                    limit = CHANGING_POSITIONS
                )
            } else {
                continue;
            };
            self.mistakes.note(problem.at(parameter.name.span))?;
        }
        Ok(())
    }

    fn function_code(&mut self, function: &Function, record_kind: Option<u32>) -> Result<()> {
        let Function { parameters, body } = function;
        for (variable, parameter) in (0..).zip(parameters) {
            let Some(default) = &parameter.default else { continue };
            let given = self.code.label();
            self.code.emit(Instruction::JumpIfSet { variable, target: given }, default.span);
            self.perhaps(|compiler| compiler.expression(default, variable))?;
            self.code.place(given);
            self.code.mark_assigned(variable);
        }
        if let Some(kind) = record_kind {
            let to = self.code.temporary();
            self.code.emit(Instruction::MakeRecord { to, kind }, body.span);
            self.code.emit(Instruction::Return { value: to, count: to, keep: 0 }, body.span);
            return Ok(());
        }
        self.trace(Instruction::TraceEntry, body.span);
        self.block(body)?;
        if ends_in_return(body) {
            Ok(())
        } else {
            self.give_back(None, Span { start: body.span.end.saturating_sub(1), ..body.span })
        }
    }

    /// `return`.
    pub(super) fn give_back(&mut self, result: Option<&Expr>, span: Span) -> Result<()> {
        if self.code.scope.kind == Kind::TopLevel {
            let problem = problem!("`return` works only inside a function.")
                .hint(msg!("To write a value on the screen, use `print`."));
            self.mistakes.note(problem.at(span))?;
        }
        let (count, keep) = (self.code.registers_in_use(), self.code.changing);
        let mut value = self.operand(result.unwrap_or(&Expr { kind: ExprKind::Nothing, span }))?;
        // Returning takes the value, but a changing parameter's must go back to its variable too.
        if keep.checked_shr(value).is_some_and(|bits| bits & 1 == 1) {
            let from = std::mem::replace(&mut value, self.code.temporary());
            self.code.transfer(value, from, span);
        }
        self.give_back_items(usize::MAX, span);
        self.trace(Instruction::TraceReturn { value }, span);
        self.code.emit(Instruction::Return { value, count, keep }, span);
        Ok(())
    }
}

fn ends_in_return(body: &Block) -> bool {
    matches!(body.statements.last(), Some(Statement { kind: StatementKind::Return(_), .. }))
}
