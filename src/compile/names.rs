//! The registers and instructions for resolved names.

use std::rc::Rc;

use super::{Compiler, add};
use crate::common::{Problem, Result, Span};
use crate::library;
use crate::resolve::{Kind, Meaning, Role};
use crate::runtime::Builtin;
use crate::runtime::builtin::Kind as BuiltinKind;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Callee, Root};
use crate::runtime::value::Signature;
use crate::syntax::ast::Name;

/// A resolved variable, with the place that holds it.
pub struct Variable {
    pub root: Root,
    role: Role,
    pub changing_function: Option<Rc<Signature>>,
}

impl Variable {
    /// Why it cannot be changed, if it cannot.
    pub fn refusal(&self, name: &str) -> Option<Problem> {
        match self.role {
            Role::Parameter | Role::Local | Role::Item | Role::TopLevel => None,
            Role::Captured | Role::Itself => Some(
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
    pub fn of(meaning: Meaning) -> Option<Self> {
        match meaning {
            Meaning::Function(it) => {
                Some(Self::Defined(Callee::Slot(it.slot), it.signature.clone()))
            }
            Meaning::Builtin(builtin) => Some(Self::Builtin(builtin)),
            _ => None,
        }
    }

    pub fn callee(&self) -> Callee {
        match self {
            Self::Builtin(builtin) => Callee::Builtin(builtin),
            Self::Defined(callee, _) => *callee,
        }
    }

    /// The positions of its `changing` parameters.
    pub fn changing(&self) -> &[usize] {
        match self {
            Self::Builtin(builtin) if builtin.is_changing() => &[0],
            Self::Builtin(_) => &[],
            Self::Defined(_, signature) => &signature.changing,
        }
    }

    pub fn is_changing(&self) -> bool {
        !self.changing().is_empty()
    }

    pub fn gives_value(&self) -> bool {
        match self {
            Self::Builtin(builtin) => builtin.gives_value,
            Self::Defined(_, signature) => signature.gives_value,
        }
    }
}

impl Compiler<'_> {
    pub(super) fn meaning(&self, name: &Name) -> Meaning<'_> {
        self.code.scope.meaning(name, &self.unit.names)
    }

    pub(super) fn variable(&self, name: &Name) -> Option<Variable> {
        let scope = &self.code.scope;
        let found = scope.variable(name)?;
        let global = || self.unit.names.variables[&name.text];
        let root = match found.role {
            _ if found.is_top_level() && scope.kind == Kind::TopLevel => Root::Register(global()),
            _ if found.is_top_level() => Root::Global(global()),
            Role::Item => {
                Root::Register(self.code.scoped.iter().rfind(|it| it.0.span == found.defined)?.1)
            }
            _ => Root::Register(scope.variables.get_index_of(&name.text)? as Register),
        };
        Some(Variable {
            root,
            role: found.role,
            changing_function: found.changing_function.clone(),
        })
    }

    /// The variable that a plain assignment to `name` sets.
    pub(super) fn assigned_variable(&self, name: &Name) -> Root {
        self.variable(name).expect("every assigned name was declared").root
    }

    /// The top-level function or built-in of this name, whether or not a variable hides it.
    pub(super) fn function(&self, name: &str) -> Option<Known> {
        // No program can spell a name with `#`, but the compiler can.
        if let Some(hidden) = name.strip_prefix('#') {
            return library::hidden(hidden).map(Known::Builtin);
        }
        Known::of(self.unit.names.meaning(name))
            .filter(|it| !matches!(it, Known::Builtin(Builtin { kind: BuiltinKind::Constant, .. })))
    }

    /// Evaluates a name.
    pub(super) fn name(&mut self, name: &Name, to: Register) -> Result<()> {
        let span = name.span;
        let only_by_name = || {
            problem!(
                "`{function}` changes its argument, so it can only be called by its name. It cannot be used as a value.",
                function = name.text
            )
        };
        if let Some(variable) = self.variable(name) {
            if variable.changing_function.is_some() {
                self.fail_here(only_by_name(), span);
            }
            let from = self.read(variable.root, to, span);
            self.code.transfer(to, from, span);
            return Ok(());
        }
        match self.meaning(name) {
            Meaning::Function(function) if function.signature.changing.is_empty() => {
                let slot = function.slot;
                self.code.emit(Instruction::GetFunction { to, slot }, span);
            }
            Meaning::Builtin(it) if it.kind == BuiltinKind::Constant || it.name == "todo" => {
                self.known_call(&Known::Builtin(it), &[], to, span)?
            }
            Meaning::Builtin(builtin) if !builtin.is_changing() => {
                self.program.builtins_as_values.push((builtin.name, span.source));
                self.constant(Ok(crate::runtime::Value::Builtin(builtin)), to, span)
            }
            Meaning::Function(_) | Meaning::Builtin(_) => self.fail_here(only_by_name(), span),
            Meaning::Die(faces) => self.constant(library::dice_literal(None, &faces), to, span),
            Meaning::Variable(_) | Meaning::Unknown => self.unknown_name(name, None)?,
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
            .scope
            .variables
            .get_index(register as usize)
            .is_some_and(|(_, variable)| variable.role == Role::Local);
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
