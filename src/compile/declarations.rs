//! What a body of code declares, and which names it takes from outside.

use std::rc::Rc;

use indexmap::IndexSet;

use super::queries::parameter_for;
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
    /// Given a value by a plain assignment or a `for`.
    pub assigned: Names,
    /// Named after `global`.
    pub globals: Names,
    pub definitions: Vec<Definition>,
}

impl Declarations {
    pub fn of(body: &Block) -> Self {
        let mut found = Self::default();
        each_statement(body, &mut |statement| match &statement.kind {
            StatementKind::Assign { targets, .. } => {
                found.assigned.extend(targets.iter().filter_map(|target| match &target.kind {
                    ExprKind::Name(name) => Some(name.text.clone()),
                    _ => None,
                }))
            }
            StatementKind::For { variables, .. } => {
                found.assigned.extend(variables.iter().map(|name| name.text.clone()))
            }
            StatementKind::Global(names) => {
                found.globals.extend(names.iter().map(|name| name.text.clone()))
            }
            _ => found.definitions.extend(Definition::of(statement)),
        });
        found
    }

    /// The variables of a function with this body, other than its parameters.
    pub fn own_variables(&self) -> impl Iterator<Item = &Rc<str>> {
        let defined = self.definitions.iter().map(|definition| &definition.name.text);
        self.assigned.iter().filter(|name| !self.globals.contains(*name)).chain(defined)
    }
}

/// The functions that are written directly inside this one.
fn inner_functions(function: &Function, declarations: &Declarations) -> Vec<Rc<Function>> {
    let mut inner: Vec<_> =
        declarations.definitions.iter().map(|definition| definition.function.clone()).collect();
    each_expression_of(function, &mut |expr| {
        if let ExprKind::Lambda(lambda) = &expr.kind {
            inner.push(lambda.clone());
        }
    });
    inner
}

/// The names that a function, or one inside it, mentions but does not declare.
pub fn free_names(function: &Function) -> Names {
    let (declarations, mut names) = (Declarations::of(&function.body), Names::new());
    each_expression_of(function, &mut |expr| {
        if let ExprKind::Name(name) | ExprKind::Variable(name) | ExprKind::Dot { name, .. } =
            &expr.kind
        {
            names.insert(name.text.clone());
        }
        names.extend(parameter_for(expr));
    });
    for inner in inner_functions(function, &declarations) {
        names.extend(deeper(|| free_names(&inner)));
    }
    for declared in function
        .parameters
        .iter()
        .map(|parameter| &parameter.name.text)
        .chain(declarations.own_variables())
        .chain(&declarations.globals)
    {
        names.swap_remove(declared);
        names.swap_remove(&*format!("${declared}"));
    }
    names
}

/// The names after `global` in the functions inside this one, at any depth.
pub fn globals_declared_inside(function: &Function, found: &mut Names) {
    for inner in inner_functions(function, &Declarations::of(&function.body)) {
        found.extend(Declarations::of(&inner.body).globals);
        deeper(|| globals_declared_inside(&inner, found));
    }
}
