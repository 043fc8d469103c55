//! What a name means at this point of the program.

use std::rc::Rc;

use dashu_int::UBig;

use super::builder::Kind;
use super::declarations::Declarations;
use super::{Compiler, add};
use crate::common::{Problem, Result, Span};
use crate::library;
use crate::runtime::Builtin;
use crate::runtime::builtin::Kind as BuiltinKind;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Callee, Root};
use crate::runtime::value::Signature;
use crate::syntax::ast::{Block, Name};

#[derive(Clone)]
pub struct Variable {
    pub root: Root,
    pub role: Role,
    /// Set if it holds an inner function that has `changing` parameters.
    pub changing_function: Option<Rc<Signature>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Own,
    Parameter,
    /// Taken from outside when the function was made.
    Copy,
    /// A top-level variable, in a function that has no `global` for it.
    ReadOnly,
}

impl Variable {
    pub fn new(root: Root, role: Role) -> Self {
        Self { root, role, changing_function: None }
    }

    /// Why it cannot be changed, if it cannot.
    pub fn refusal(&self, name: &str) -> Option<Problem> {
        match self.role {
            Role::Own | Role::Parameter => None,
            Role::Copy => Some(
                problem!("This function has only a copy of `{name}`, taken when it was made, so it cannot change it.", name)
                    .hint(msg!("Return the new value instead, or write a named function with a `changing` parameter.")),
            ),
            Role::ReadOnly => Some(
                problem!("`{name}` is a top-level variable. A function can read it, but must ask before changing it.", name)
                    .hint(msg!("Write `global {name}` as the first line of the function.", name)),
            ),
        }
    }
}

/// A function that the compiler can see.
#[derive(Clone)]
pub enum Known {
    Builtin(&'static Builtin),
    Defined(Callee, Rc<Signature>),
}

impl Known {
    pub fn callee(&self) -> Callee {
        match self {
            Self::Builtin(builtin) => Callee::Builtin(builtin),
            Self::Defined(callee, _) => *callee,
        }
    }

    pub fn is_changing(&self) -> bool {
        match self {
            Self::Builtin(builtin) => builtin.is_changing(),
            Self::Defined(_, signature) => !signature.changing.is_empty(),
        }
    }

    pub fn gives_value(&self) -> bool {
        match self {
            Self::Builtin(builtin) => builtin.gives_value,
            Self::Defined(_, signature) => signature.gives_value,
        }
    }
}

impl Compiler<'_> {
    pub(super) fn variable(&self, name: &str) -> Option<Variable> {
        if let Some((_, register)) =
            self.code.scoped.iter().rev().find(|(scoped, _)| **scoped == *name)
        {
            return Some(Variable::new(Root::Register(*register), Role::Parameter));
        }
        if let Some(variable) = self.code.variables.get(name) {
            return Some(variable.clone());
        }
        let global = *self.unit.names.variables.get(name)?;
        match self.code.kind {
            Kind::TopLevel if self.is_dormant(global) && self.has_other_meaning(name) => None,
            Kind::TopLevel => Some(Variable::new(Root::Register(global), Role::Own)),
            _ if self.code.globals.contains(name) => {
                Some(Variable::new(Root::Global(global), Role::Own))
            }
            Kind::Named => Some(Variable::new(Root::Global(global), Role::ReadOnly)),
            Kind::Lambda => None,
        }
    }

    /// A script is the same as typing its lines, so `pi` is the built-in until `pi = 3` has come.
    fn is_dormant(&self, global: u32) -> bool {
        self.dormant[global as usize] && !self.unit.names.changed_by_functions.contains(&global)
    }

    /// What a loop's body sets in one round, it may read in the next.
    pub(super) fn wake_variables_of(&mut self, body: &Block) {
        if self.code.kind == Kind::TopLevel {
            for name in &Declarations::of(body).assigned {
                self.dormant[self.unit.names.variables[name] as usize] = false;
            }
        }
    }

    /// The variable that a plain assignment to `name` sets.
    pub(super) fn assigned_variable(&mut self, name: &Name) -> Root {
        if self.code.kind != Kind::TopLevel {
            return self.variable(&name.text).expect("every assigned name was declared").root;
        }
        Root::Register(self.unit.names.variables[&name.text])
    }

    pub(super) fn mark_assigned(&mut self, variable: Register) {
        self.code.mark_assigned(variable);
        if let Some(dormant) =
            self.dormant.get_mut(variable as usize).filter(|_| self.code.kind == Kind::TopLevel)
        {
            *dormant = false;
        }
    }

    pub(super) fn has_other_meaning(&self, name: &str) -> bool {
        self.unit.names.functions.contains_key(name)
            || self.unit.names.builtin(name).is_some()
            || die_faces(name).is_some()
    }

    /// The top-level function or built-in of this name, whether or not a variable hides it.
    pub(super) fn function(&self, name: &str) -> Option<Known> {
        match self.unit.names.functions.get(name) {
            Some(function) => {
                Some(Known::Defined(Callee::Slot(function.slot), function.signature.clone()))
            }
            // No program can spell a name with `#`, but the compiler can.
            None if let Some(hidden) = name.strip_prefix('#') => {
                library::hidden(hidden).map(Known::Builtin)
            }
            None => self
                .unit
                .names
                .builtin(name)
                .filter(|builtin| builtin.kind != BuiltinKind::Constant)
                .map(Known::Builtin),
        }
    }

    /// Evaluates a name.
    pub(super) fn name(&mut self, name: &Name, to: Register) -> Result<()> {
        let span = name.span;
        let only_by_name = || {
            problem!(
                "`{text}` changes its argument, so it can only be called by its name. It cannot be used as a value.",
                text = name.text
            )
        };
        if let Some(variable) = self.variable(&name.text) {
            if variable.changing_function.is_some() {
                self.fail_here(only_by_name(), span);
            }
            let from = self.read(variable.root, to, span);
            self.code.transfer(to, from, span);
            return Ok(());
        }
        match (
            self.function(&name.text),
            self.unit.names.builtin(&name.text),
            die_faces(&name.text),
        ) {
            (Some(function), ..) if function.is_changing() => self.fail_here(only_by_name(), span),
            (Some(Known::Defined(Callee::Slot(slot), _)), ..) => {
                self.code.emit(Instruction::GetFunction { to, slot }, span);
            }
            (Some(todo @ Known::Builtin(Builtin { name: "todo", .. })), ..) => {
                self.known_call(&todo, &[], to, span)?
            }
            (Some(Known::Builtin(builtin)), ..) => {
                self.program.builtins_as_values.push((builtin.name, span.source));
                self.constant(Ok(crate::runtime::Value::Builtin(builtin)), to, span)
            }
            (_, Some(constant), _) => self.known_call(&Known::Builtin(constant), &[], to, span)?,
            (.., Some(faces)) => self.constant(library::dice_literal(None, &faces), to, span),
            _ => self.unknown_name(name, None)?,
        }
        Ok(())
    }

    /// The register that holds a variable, which must be set. A global is fetched into `spare`.
    pub(super) fn read(&mut self, root: Root, spare: Register, span: Span) -> Register {
        match root {
            Root::Global(global) => {
                self.code.emit(Instruction::GetGlobal { to: spare, global }, span);
                spare
            }
            Root::Register(variable) => {
                if !self.code.is_assigned(variable) {
                    self.expose_unset(variable);
                    self.code.emit(Instruction::RequireSet { variable }, span);
                    self.code.mark_assigned(variable);
                }
                variable
            }
        }
    }

    /// [`Self::read`] for a variable that may have no value.
    pub(super) fn peek(&mut self, root: Root, spare: Register, span: Span) -> Register {
        match root {
            Root::Global(global) => {
                self.code.emit(Instruction::PeekGlobal { to: spare, global }, span);
                spare
            }
            Root::Register(variable) => {
                self.expose_unset(variable);
                variable
            }
        }
    }

    /// A new frame holds leftovers, so a variable that may be seen unset is cleared on entry.
    fn expose_unset(&mut self, register: Register) {
        let is_own = self
            .code
            .variables
            .get_index(register as usize)
            .is_some_and(|(_, variable)| variable.role == Role::Own);
        if is_own && !self.code.is_assigned(register) {
            let known = self.code.to_clear.take().unwrap_or(register..register);
            self.code.to_clear = Some(known.start.min(register)..known.end.max(register + 1));
        }
    }

    /// In the REPL, the slot for a function that a `=>` function calls before it is defined.
    pub(super) fn awaited_function(&mut self, name: &Rc<str>) -> Callee {
        Callee::Slot(
            *self
                .unit
                .names
                .awaited
                .entry(name.clone())
                .or_insert_with(|| add(&mut self.program.slots, name.clone())),
        )
    }
}

/// The 20 of `d20`.
pub fn die_faces(name: &str) -> Option<UBig> {
    name.strip_prefix('d')
        .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()))?
        .parse()
        .ok()
}
