//! What one function, or the top level, does with its names.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::common::{Sources, Span};
use crate::compile::Namespace;
use crate::compile::declarations::{Declarations, Definition, free_names, globals_declared_inside};
use crate::compile::scope::Known;
use crate::compile::walk::{each_expression, each_statement, expressions_of};
use crate::library;
use crate::runtime::program::Callee;
use crate::syntax::ast::{
    Block, Clause, Expr, ExprKind, Function, Name, Parameter, Statement, StatementKind,
};

pub struct Scope<'t> {
    pub parameters: &'t [Parameter],
    pub body: &'t Block,
    /// All of them, those in inner blocks too.
    pub statements: Vec<&'t Statement>,
    /// The functions that are written directly inside it.
    pub inner: Vec<Rc<Function>>,
    pub names: &'t Namespace,
    sources: &'t Sources,
    outer: Option<&'t Scope<'t>>,
    /// What each of its variables is given. `None` is a value that the text does not show.
    values: HashMap<&'t str, Vec<Option<&'t Expr>>>,
    /// Where each name is read, in order. Few checks need it, so it is found on demand.
    reads: OnceCell<HashMap<Rc<str>, Vec<u32>>>,
}

impl<'t> Scope<'t> {
    pub fn of_file(body: &'t Block, names: &'t Namespace, sources: &'t Sources) -> Self {
        Self::new(&[], body, names, sources, None)
    }

    pub fn enter(&'t self, function: &'t Function) -> Self {
        Self::new(&function.parameters, &function.body, self.names, self.sources, Some(self))
    }

    fn new(
        parameters: &'t [Parameter],
        body: &'t Block,
        names: &'t Namespace,
        sources: &'t Sources,
        outer: Option<&'t Scope<'t>>,
    ) -> Self {
        let (mut statements, mut inner) = (Vec::new(), Vec::new());
        let mut values: HashMap<_, Vec<_>> = HashMap::new();
        let mut give = |name: &'t Name, value| values.entry(&*name.text).or_default().push(value);
        parameters.iter().for_each(|parameter| give(&parameter.name, None));
        each_statement(body, &mut |statement| statements.push(statement));
        for statement in &statements {
            inner.extend(Definition::of(statement).map(|definition| definition.function));
            match &statement.kind {
                StatementKind::Assign { targets, values } => {
                    let only = values.first().filter(|_| targets.len() == 1);
                    targets.iter().filter_map(Expr::as_name).for_each(|name| give(name, only));
                }
                StatementKind::For { variables: names, .. } | StatementKind::Global(names) => {
                    names.iter().for_each(|name| give(name, None));
                }
                StatementKind::Function { name, .. } | StatementKind::Record { name, .. }
                    if outer.is_some() =>
                {
                    give(name, None);
                }
                _ => {}
            }
            each_expression_in(statement, &mut |expr| match &expr.kind {
                ExprKind::Lambda(lambda) => inner.push(lambda.clone()),
                ExprKind::Comprehension { clauses, .. } => {
                    for clause in clauses {
                        if let Clause::For { variables, .. } = clause {
                            variables.iter().for_each(|name| give(name, None));
                        }
                    }
                }
                _ => {}
            });
        }
        let reads = OnceCell::new();
        Self { parameters, body, statements, inner, names, sources, outer, values, reads }
    }

    pub fn is_file(&self) -> bool {
        self.outer.is_none()
    }

    pub fn typed(&self, span: Span) -> &'t str {
        self.sources.text(span)
    }

    /// The source of something, if it is short enough to stand in a hint.
    pub fn quoted(&self, span: Span) -> Option<&'t str> {
        Some(self.typed(span)).filter(|text| text.len() <= 60 && !text.contains('\n'))
    }

    pub fn each_expression(&self, visit: &mut impl FnMut(&'t Expr)) {
        self.statements.iter().for_each(|statement| each_expression_in(statement, visit));
    }

    fn values_of(&self, name: &str) -> Option<&[Option<&'t Expr>]> {
        let mut scopes = std::iter::successors(Some(self), |scope| scope.outer);
        scopes.find_map(|scope| scope.values.get(name)).map(Vec::as_slice)
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.values_of(name).is_some() || self.names.variables.contains_key(name)
    }

    /// Whether the name is a variable, and all that is ever put in it passes `test`.
    pub fn always_holds(&self, name: &str, test: impl Fn(&Expr) -> bool) -> bool {
        /// A variable that is set in more places is not worth following.
        const MOST_FOLLOWED: usize = 20;
        let shared = self
            .names
            .variables
            .get(name)
            .is_some_and(|global| self.names.changed_by_functions.contains(global));
        let values = self.values_of(name).filter(|values| values.len() <= MOST_FOLLOWED && !shared);
        values.is_some_and(|values| values.iter().all(|value| value.is_some_and(&test)))
    }

    /// The function that a name is sure to mean.
    pub fn function(&self, name: &str) -> Option<Known> {
        match self.names.functions.get(name) {
            _ if self.is_variable(name) => None,
            Some(own) => Some(Known::Defined(Callee::Slot(own.slot), own.signature.clone())),
            None => library::find(name).map(Known::Builtin),
        }
    }

    /// Where a name is read, here or by a function inside. Setting it is no reading.
    pub fn reads(&self, name: &str) -> &[u32] {
        self.reads.get_or_init(|| self.find_reads()).get(name).map_or(&[], Vec::as_slice)
    }

    fn find_reads(&self) -> HashMap<Rc<str>, Vec<u32>> {
        let mut reads: HashMap<Rc<str>, Vec<u32>> = HashMap::new();
        for statement in &self.statements {
            let set: &[Expr] = match &statement.kind {
                StatementKind::Assign { targets, .. } => targets,
                StatementKind::Update { target, .. } => std::slice::from_ref(target),
                _ => &[],
            };
            let is_set = |name: &Name| {
                let target = set.get(set.partition_point(|it| it.span.end < name.span.end));
                target.and_then(Expr::as_name).is_some_and(|it| it.span == name.span)
            };
            each_expression_in(statement, &mut |expr| {
                if let ExprKind::Name(name) | ExprKind::Variable(name) | ExprKind::Dot { name, .. } =
                    &expr.kind
                    && !is_set(name)
                {
                    reads.entry(name.text.clone()).or_default().push(name.span.start);
                }
            });
        }
        for function in &self.inner {
            let mut names = free_names(function);
            names.extend(Declarations::of(&function.body).globals);
            globals_declared_inside(function, &mut names);
            names
                .into_iter()
                .for_each(|name| reads.entry(name).or_default().push(function.body.span.start));
        }
        reads.values_mut().for_each(|places| places.sort_unstable());
        reads
    }
}

fn each_expression_in<'t>(statement: &'t Statement, visit: &mut impl FnMut(&'t Expr)) {
    expressions_of(statement).into_iter().for_each(|expr| each_expression(expr, visit));
}
