//! The names of one function, or of a file's top level, with their definitions.

use std::rc::Rc;

use dashu_int::UBig;

use super::{Definition, IndexMap, Namespace, TopFunction};
use crate::common::Span;
use crate::runtime::Builtin;
use crate::runtime::value::Signature;
use crate::syntax::ast::{Function, Name};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    TopLevel,
    /// A named function or a record, at the top level or inside another.
    Named,
    Lambda,
}

pub enum Meaning<'a> {
    /// A call skips a variable that holds no function, for the [`Namespace::meaning`].
    Variable(&'a Variable),
    /// A top-level function or record.
    Function(&'a TopFunction),
    Builtin(&'static Builtin),
    Die(UBig),
    /// In a query it may be a column, and after a dot a field.
    Unknown,
}

#[derive(Clone)]
pub struct Variable {
    pub role: Role,
    /// The name that first makes it. A copy has that of its original.
    pub defined: Span,
    /// Set if it holds an inner function that has `changing` parameters.
    pub changing_function: Option<Rc<Signature>>,
}

/// The first four are in the order in which a function's frame holds them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Parameter,
    /// Copied from outside when the function was made.
    Captured,
    /// An inner function's own name.
    Itself,
    Local,
    /// A variable of a comprehension.
    Item,
    /// A top-level variable, at the top level or after `global`.
    TopLevel,
    /// A top-level variable, in a function that has no `global` for it.
    ReadOnly,
}

/// One place where a name stands.
pub struct Use {
    pub name: Name,
    pub variable: Option<Variable>,
    /// False where it is only made or set.
    pub is_read: bool,
}

pub struct Scope {
    pub kind: Kind,
    /// A file is a function with no parameters.
    pub function: Rc<Function>,
    pub definition: Option<Definition>,
    /// Those in its frame, in the order of their roles.
    pub variables: IndexMap<Rc<str>, Variable>,
    /// The first mention of each captured variable.
    pub captures: Vec<Name>,
    /// The variables of its comprehensions.
    pub items: Vec<Name>,
    /// The functions that are written directly inside it, by their bodies.
    pub inner: IndexMap<Span, Rc<Scope>>,
    /// Its names, and those that inner functions look for here, in the order of the text.
    pub uses: Vec<Use>,
}

impl Variable {
    pub(super) fn new(role: Role, defined: Span) -> Self {
        Self { role, defined, changing_function: None }
    }

    pub fn is_top_level(&self) -> bool {
        matches!(self.role, Role::TopLevel | Role::ReadOnly)
    }
}

impl Scope {
    pub fn use_of(&self, name: &Name) -> Option<&Use> {
        let end = self.uses.partition_point(|it| it.name.span.start <= name.span.start);
        // The names that the compiler makes up share their places.
        (self.uses[..end].iter().rev())
            .take_while(|it| it.name.span.start == name.span.start)
            .find(|it| it.name.span == name.span && it.name.text == name.text)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.uses.iter().any(|it| *it.name.text == *name)
    }

    pub fn variable(&self, name: &Name) -> Option<&Variable> {
        self.use_of(name)?.variable.as_ref()
    }

    pub fn meaning<'a>(&'a self, name: &Name, names: &'a Namespace) -> Meaning<'a> {
        self.variable(name).map_or_else(|| names.meaning(&name.text), Meaning::Variable)
    }

    /// This scope and all those inside it, in the order of the text.
    pub fn all(&self) -> impl Iterator<Item = &Scope> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let scope = waiting.pop()?;
            waiting.extend(scope.inner.values().rev().map(|inner| &**inner));
            Some(scope)
        })
    }

    /// The variables that a byte can see in the functions around it.
    pub fn locals_at(&self, byte: usize) -> impl Iterator<Item = &Rc<str>> {
        let around = self.all().filter(move |it| it.function.body.span.bytes().contains(&byte));
        around.flat_map(|scope| scope.variables.keys())
    }
}
