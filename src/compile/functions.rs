//! Functions, records and `=>` functions.

use std::rc::Rc;

use super::Compiler;
use super::builder::{Builder, Kind};
use super::declarations::{Declarations, Definition, free_names, signature_of};
use super::scope::{Role, Variable};
use crate::common::{Result, Span};
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::Root;
use crate::runtime::value::Signature;
use crate::syntax::ast::{Block, Expr, ExprKind, Function, Statement, StatementKind};

/// A `Return` has one bit for each of these.
const CHANGING_POSITIONS: usize = u32::BITS as usize;

/// A variable that a function takes a copy of.
struct Capture {
    name: Rc<str>,
    variable: Variable,
    is_set: bool,
}

/// What there is to know about a function before its body is compiled.
struct Plan<'f> {
    function: &'f Function,
    signature: Rc<Signature>,
    kind: Kind,
    captures: Vec<Capture>,
    calls_itself: bool,
    record_kind: Option<u32>,
}

impl Compiler<'_> {
    pub(super) fn definition(&mut self, definition: &Definition, is_outermost: bool) -> Result<()> {
        let (name, span) = (&definition.name, definition.name.span);
        if self.code.kind != Kind::TopLevel {
            return self.inner_definition(definition);
        }
        let slot = self.unit.names.functions[&name.text].slot;
        let function =
            self.top_function(definition, self.unit.declared.record_kinds.get(&span).copied())?;
        // The first definition counts from the start; a later one takes over when it is reached.
        if self.defined_slots.insert(slot) {
            self.hoisted.push(Instruction::Define { slot, function });
        }
        self.code.emit(Instruction::Define { slot, function }, span);
        if let Some(&variable) = self.unit.names.variables.get(&name.text).filter(|_| is_outermost)
        {
            self.code.clear(variable, 1, span);
            self.code.mark_unassigned(variable);
            self.dormant[variable as usize] = true;
        }
        Ok(())
    }

    fn top_function(&mut self, definition: &Definition, record_kind: Option<u32>) -> Result<u32> {
        let (function, signature) = (&*definition.function, definition.signature(self.sources));
        self.function_body(Plan {
            function,
            signature,
            kind: Kind::Named,
            captures: Vec::new(),
            calls_itself: false,
            record_kind,
        })
    }

    /// In the REPL, compiles again the earlier functions that mention a name whose meaning is new.
    pub(super) fn recompile_outdated(&mut self) -> Result<()> {
        let changed = &self.unit.declared.changed;
        let is_outdated = |function: &&super::TopFunction| {
            let earlier = !function.imported
                && !function.definition.is_record
                && !self.defined_slots.contains(&function.slot);
            earlier
                && !changed.is_empty()
                && !free_names(&function.definition.function).is_disjoint(changed)
        };
        let outdated: Vec<_> =
            self.unit.names.functions.values().filter(is_outdated).cloned().collect();
        for old in outdated {
            match self.top_function(&old.definition, None) {
                Ok(function) => self.hoisted.push(Instruction::Define { slot: old.slot, function }),
                Err(problem) if !problem.is_mistake() => return Err(problem),
                // It compiled before, so it keeps the meaning that it had.
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn inner_definition(&mut self, definition: &Definition) -> Result<()> {
        let (name, signature) = (&definition.name, definition.signature(self.sources));
        let mut mentioned = free_names(&definition.function);
        let calls_itself = mentioned.swap_remove(&name.text);
        let mut captures = self.captures(mentioned);
        captures.retain(|capture| matches!(capture.variable.root, Root::Register(_)));
        let record_kind =
            definition.is_record.then(|| self.context.add_record_kind(self.program, &signature));
        let to = self.code.temporary();
        self.closure(
            Plan {
                function: &definition.function,
                signature,
                kind: Kind::Named,
                captures,
                calls_itself,
                record_kind,
            },
            to,
            name.span,
        )?;
        let variable = self.assigned_variable(name);
        self.set_variable(variable, to, name.span);
        Ok(())
    }

    pub(super) fn lambda(&mut self, function: &Function, to: Register, span: Span) -> Result<()> {
        let (signature, captures) =
            (Rc::new(signature_of(function, self.sources)), self.captures(free_names(function)));
        if !signature.changing.is_empty() {
            return Err(
                problem!("Only a function with a name can have a `changing` parameter.").at(span)
            );
        }
        self.closure(
            Plan {
                function,
                signature,
                kind: Kind::Lambda,
                captures,
                calls_itself: false,
                record_kind: None,
            },
            to,
            span,
        )
    }

    fn captures(&self, names: impl IntoIterator<Item = Rc<str>>) -> Vec<Capture> {
        let capture = |name: Rc<str>| {
            let variable = self.variable(&name)?;
            let is_set = matches!(variable.root, Root::Register(register) if self.code.is_assigned(register));
            Some(Capture { name, variable, is_set })
        };
        names.into_iter().filter_map(capture).collect()
    }

    fn closure(&mut self, plan: Plan, to: Register, span: Span) -> Result<()> {
        let count = plan.captures.len() as u32;
        let first = self.code.temporaries(count);
        for (copy, capture) in (first..).zip(&plan.captures) {
            let from = self.peek(capture.variable.root, copy, span);
            self.code.transfer(copy, from, span);
        }
        let function = self.function_body(plan)?;
        self.code.emit(Instruction::MakeClosure { to, first, count, function }, span);
        Ok(())
    }

    fn function_body(&mut self, plan: Plan) -> Result<u32> {
        let builder = self.builder_for(&plan)?;
        let outer = std::mem::replace(&mut self.code, builder);
        let compiled = self.function_code(&plan);
        let code = std::mem::replace(&mut self.code, outer);
        compiled.map(|()| {
            code.finish(self.program, plan.signature, Vec::new(), plan.function.body.span)
        })
    }

    /// Lays out the registers: parameters, copies, the function itself, and its own variables.
    fn builder_for(&self, plan: &Plan) -> Result<Builder> {
        let declarations = Declarations::of(&plan.function.body);
        let changing = |signature: Rc<Signature>| {
            Some(signature).filter(|signature| !signature.changing.is_empty())
        };
        let mut variables = indexmap::IndexMap::new();
        let mut declare = |name: &Rc<str>, role, changing_function| {
            let root = Root::Register(variables.len() as Register);
            variables.entry(name.clone()).or_insert(Variable { root, role, changing_function });
        };
        for (position, parameter) in plan.function.parameters.iter().enumerate() {
            let name = &parameter.name;
            if declarations.globals.contains(&name.text) {
                return Err(problem!(
                    "`{text}` is a parameter of this function, so it cannot also be `global`.",
                    text = name.text
                )
                .at(name.span));
            }
            if parameter.changing && position >= CHANGING_POSITIONS {
                return Err(problem!(
                    "A `changing` parameter must be among the first {changing_positions}.",
                    changing_positions = CHANGING_POSITIONS
                )
                .at(name.span));
            }
            declare(&name.text, Role::Parameter, None);
        }
        plan.captures.iter().for_each(|capture| {
            declare(&capture.name, Role::Copy, capture.variable.changing_function.clone())
        });
        if let Some(name) = plan.signature.name.as_ref().filter(|_| plan.calls_itself) {
            declare(name, Role::Copy, changing(plan.signature.clone()));
        }
        declarations.definitions.iter().for_each(|inner| {
            declare(&inner.name.text, Role::Own, changing(inner.signature(self.sources)))
        });
        declarations.own_variables().for_each(|name| declare(name, Role::Own, None));

        let first_copy = plan.function.parameters.len() as Register;
        let after_copies = first_copy + plan.captures.len() as Register;
        let (first_own, count) =
            (after_copies + u32::from(plan.calls_itself), variables.len() as u32);
        let mut builder = Builder::new(plan.kind, count);
        (builder.variables, builder.globals) = (variables, declarations.globals);
        builder.changing = plan.signature.changing.iter().map(|position| 1 << position).sum();
        builder.itself = plan.calls_itself.then_some(after_copies);
        // An observer looks at every variable.
        builder.to_clear = self.traced.then_some(first_own..count);
        let given = (0..)
            .zip(&plan.function.parameters)
            .filter(|(_, parameter)| parameter.default.is_none())
            .map(|(register, _)| register);
        let copied = (first_copy..)
            .zip(&plan.captures)
            .filter(|(_, capture)| capture.is_set)
            .map(|(register, _)| register);
        given
            .chain(copied)
            .chain(builder.itself)
            .for_each(|register| builder.mark_assigned(register));
        Ok(builder)
    }

    fn function_code(&mut self, plan: &Plan) -> Result<()> {
        let Function { parameters, body } = plan.function;
        for (variable, parameter) in (0..).zip(parameters) {
            let Some(default) = &parameter.default else { continue };
            let given = self.code.label();
            self.code.emit(Instruction::JumpIfSet { variable, target: given }, default.span);
            self.perhaps(|compiler| compiler.expression(default, variable))?;
            self.code.place(given);
            self.code.mark_assigned(variable);
        }
        if let Some(kind) = plan.record_kind {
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
        if self.code.kind == Kind::TopLevel {
            return Err(problem!("`return` works only inside a function.")
                .at(span)
                .hint(msg!("To write a value on the screen, use `print`.")));
        }
        let (count, keep) = (self.code.registers_in_use(), self.code.changing);
        let mut value = self.operand(result.unwrap_or(&Expr { kind: ExprKind::Nothing, span }))?;
        // Returning takes the value, but a changing parameter's must go back to its variable too.
        if keep.checked_shr(value).is_some_and(|bits| bits & 1 == 1) {
            let from = std::mem::replace(&mut value, self.code.temporary());
            self.code.transfer(value, from, span);
        }
        self.trace(Instruction::TraceReturn { value }, span);
        self.code.emit(Instruction::Return { value, count, keep }, span);
        Ok(())
    }
}

fn ends_in_return(body: &Block) -> bool {
    matches!(body.statements.last(), Some(Statement { kind: StatementKind::Return(_), .. }))
}
