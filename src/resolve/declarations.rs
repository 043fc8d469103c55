//! What a body of code declares.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::walk::{each_expression_of, each_statement};
use crate::common::{Sources, deeper};
use crate::runtime::value::Signature;
use crate::syntax::ast::{Block, ExprKind, Function, Name, Parameter, Statement, StatementKind};

pub type Names = IndexSet<Rc<str>>;

/// A function or a record, which is a function that makes one.
#[derive(Clone)]
pub struct Definition {
    pub name: Name,
    pub function: Rc<Function>,
    pub is_record: bool,
}

impl Definition {
    pub fn of(statement: &Statement) -> Option<Self> {
        let (name, function, is_record) = match &statement.kind {
            StatementKind::Function { name, function } => (name, function.clone(), false),
            StatementKind::Record { name, fields } => {
                let body = Block { statements: Vec::new(), span: statement.span };
                (name, Rc::new(Function { parameters: fields.to_vec(), body }), true)
            }
            _ => return None,
        };
        Some(Self { name: name.clone(), function, is_record })
    }

    pub fn signature(&self, sources: &Sources) -> Rc<Signature> {
        let signature = signature_of(&self.function, sources);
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
    let mut inner = Vec::from_iter(own.definitions.iter().map(|it| &it.function));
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
