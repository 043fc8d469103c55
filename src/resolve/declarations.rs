//! What a body of code declares.

use std::rc::Rc;

use indexmap::IndexSet;

use super::IndexMap;
use super::walk::{each_expression_of, each_statement};
use crate::common::{Sources, Span, deeper};
use crate::runtime::value::Signature;
use crate::syntax::ast::{Block, ExprKind, Function, Name, Parameter, Statement, StatementKind};

pub type Names = IndexSet<Rc<str>, foldhash::fast::RandomState>;

/// A function or a record, which is a function that makes one.
#[derive(Clone)]
pub struct Definition {
    pub name: Name,
    pub function: Rc<Function>,
    pub is_record: bool,
    /// Whether it is a shared record, or a method of one.
    pub is_shared: bool,
    pub methods: Rc<[Definition]>,
}

impl Definition {
    pub fn of(statement: &Statement) -> Option<Self> {
        let (name, function, is_record, is_shared, block) = match &statement.kind {
            StatementKind::Function { name, function } => {
                (name, function.clone(), false, false, &None)
            }
            StatementKind::Record { name, fields, shared, methods } => {
                let end = methods.as_ref().map_or(statement.span.end, |it| it.span.start);
                let body = Block { statements: Vec::new(), span: Span { end, ..statement.span } };
                (
                    name,
                    Rc::new(Function { parameters: fields.to_vec(), body }),
                    true,
                    *shared,
                    methods,
                )
            }
            _ => return None,
        };
        let methods = block.iter().flat_map(|it| &it.statements).filter_map(Self::of);
        let methods = methods.map(|method| Self { is_shared, ..method }).collect();
        Some(Self { name: name.clone(), function, is_record, is_shared, methods })
    }

    pub fn with_methods(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.methods.iter())
    }

    pub fn signature(&self, sources: &Sources) -> Rc<Signature> {
        let mut signature = signature_of(&self.function, sources);
        // A shared record need not be lent to be changed, only to be replaced.
        let is_replaced = |name| Declarations::of(&self.function.body).assigned.contains_key(name);
        signature
            .changing
            .retain(|&at| at > 0 || !self.is_shared || is_replaced(&signature.parameters[0]));
        Rc::new(Signature {
            name: Some(self.name.text.clone()),
            gives_value: signature.gives_value || self.is_record,
            ..signature
        })
    }
}

/// The signature of a function that has no name.
pub fn signature_of(function: &Function, sources: &Sources) -> Signature {
    let mut gives_value = false;
    each_statement(&function.body, &mut |statement| {
        gives_value |= matches!(statement.kind, StatementKind::Return(Some(_)))
    });
    let parameters = || function.parameters.iter();
    let default = |parameter: &Parameter| {
        parameter.default.as_ref().map(|default| sources.text(default.span).into())
    };
    Signature {
        name: None,
        parameters: parameters().map(|parameter| parameter.name.text.clone()).collect(),
        defaults: parameters().map(default).collect(),
        changing: parameters()
            .enumerate()
            .filter(|(_, parameter)| parameter.changing)
            .map(|(position, _)| position)
            .collect(),
        gives_value,
    }
}

#[derive(Default)]
pub struct Declarations {
    /// Given a value by a plain assignment or a `for`, each with the first place where it is.
    pub assigned: IndexMap<Rc<str>, Name>,
    /// Named after `global`.
    pub globals: IndexMap<Rc<str>, Name>,
    pub definitions: Vec<Definition>,
}

impl Declarations {
    pub fn of(body: &Block) -> Self {
        let mut found = Self::default();
        each_statement(body, &mut |statement| {
            let (kind, names): (_, Vec<&Name>) = match &statement.kind {
                StatementKind::Assign { targets, .. } => {
                    (&mut found.assigned, targets.iter().filter_map(|it| it.as_name()).collect())
                }
                StatementKind::For { variables, .. } => {
                    (&mut found.assigned, variables.iter().collect())
                }
                StatementKind::Global(names) => (&mut found.globals, names.iter().collect()),
                _ => return found.definitions.extend(Definition::of(statement)),
            };
            for name in names {
                kind.entry(name.text.clone()).or_insert_with(|| name.clone());
            }
        });
        found
    }

    /// The variables that a function with this body makes by giving them values.
    pub(super) fn locals(&self) -> impl Iterator<Item = &Name> {
        self.assigned.values().filter(|name| !self.globals.contains_key(&name.text))
    }
}

/// The names after `global` in the functions inside this one, at any depth.
pub fn globals_declared_inside(function: &Function, own: &Declarations, found: &mut Vec<Name>) {
    let mut inner = Vec::from_iter(
        own.definitions.iter().flat_map(Definition::with_methods).map(|it| &it.function),
    );
    each_expression_of(function, &mut |expr| {
        if let ExprKind::Lambda(lambda) = &expr.kind {
            inner.push(lambda);
        }
    });
    for function in inner {
        let declarations = Declarations::of(&function.body);
        found.extend(declarations.globals.values().cloned());
        deeper(|| globals_declared_inside(function, &declarations, found));
    }
}
