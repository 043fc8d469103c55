//! What one function, or the top level, does with its resolved names.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::changes::Treatment;
use crate::common::{Sources, Span};
use crate::compile::names::Known;
use crate::resolve::walk::{each_expression, each_statement, expressions_of};
use crate::resolve::{self, Definition, Meaning, Namespace, Scope};
use crate::runtime::{Builtin, Trait};
use crate::syntax::ast::{Block, Expr, ExprKind, Name, Parameter, Statement, StatementKind};

#[derive(Clone, Copy)]
pub struct File<'t> {
    pub scope: &'t Scope,
    pub names: &'t Namespace,
    pub sources: &'t Sources,
    /// The code that could not be parsed.
    pub unread: &'t [Span],
    /// The top-level names that its named functions use.
    pub free_names: &'t HashSet<Rc<str>>,
    /// What is known of the parameters of functions, by the function's name and their position.
    pub treatments: &'t RefCell<HashMap<(Span, usize), Treatment>>,
}

/// Where one value of a variable comes from.
pub enum Origin<'t> {
    Value(&'t Expr),
    ItemOf(&'t Expr),
    Unknown,
}

pub struct Body<'t> {
    pub scope: &'t Scope,
    pub parameters: &'t [Parameter],
    pub block: &'t Block,
    /// All of them, those in inner blocks too.
    pub statements: Vec<&'t Statement>,
    pub file: File<'t>,
    outer: Option<&'t Body<'t>>,
    /// What each variable is given, by its definition.
    values: HashMap<Span, Vec<Origin<'t>>>,
    /// Where each name is read, in order. Few checks need it, so it is found on demand.
    reads: OnceCell<HashMap<Rc<str>, Vec<u32>>>,
}

impl<'t> Body<'t> {
    pub fn of_file(file: File<'t>) -> Self {
        Self::new(file.scope, file, None)
    }

    pub fn enter(&'t self, scope: &'t Scope) -> Self {
        Self::new(scope, self.file, Some(self))
    }

    /// Asks about the body of a top-level function, which may be from another source.
    pub fn in_function<T>(&self, it: &Definition, ask: impl FnOnce(&Body) -> T) -> T {
        let File { scope, names, sources, .. } = self.file;
        let known: Option<Rc<Scope>> = scope.inner.get(&it.function.body.span).cloned();
        ask(&self.enter(&known.unwrap_or_else(|| resolve::top_function(it, names, sources))))
    }

    fn new(scope: &'t Scope, file: File<'t>, outer: Option<&'t Body<'t>>) -> Self {
        let (parameters, block) = (&scope.function.parameters[..], &scope.function.body);
        let (mut statements, mut values) = (Vec::new(), HashMap::<_, Vec<_>>::default());
        values.reserve(block.statements.len());
        let mut give = |name: &Name, value| {
            scope.variable(name).inspect(|it| {
                values.entry(it.defined).or_insert_with(|| Vec::with_capacity(1)).push(value)
            });
        };
        parameters.iter().for_each(|parameter| give(&parameter.name, Origin::Unknown));
        each_statement(block, &mut |statement| statements.push(statement));
        for statement in &statements {
            match &statement.kind {
                StatementKind::Assign { targets, values } => {
                    for (at, target) in targets.iter().enumerate() {
                        let value = values.get(at).filter(|_| targets.len() == values.len());
                        target
                            .as_name()
                            .inspect(|it| give(it, value.map_or(Origin::Unknown, Origin::Value)));
                    }
                }
                StatementKind::For { variables, items, .. } => {
                    variables.iter().for_each(|name| give(name, Origin::ItemOf(items)));
                }
                StatementKind::Function { name, .. } | StatementKind::Record { name, .. } => {
                    give(name, Origin::Unknown)
                }
                _ => {}
            }
        }
        Self { scope, parameters, block, statements, file, outer, values, reads: OnceCell::new() }
    }

    pub fn is_file(&self) -> bool {
        self.outer.is_none()
    }

    /// Whether a part of it could not be parsed, and so may do anything.
    pub fn has_gaps(&self) -> bool {
        let whole = self.block.span;
        self.file.unread.iter().any(|&gap| gap.source == whole.source && whole.to(gap) == whole)
    }

    /// Whether code with a mistake in it may have been meant to read or set this name.
    pub fn is_doubtful(&self, name: &str) -> bool {
        self.file.names.doubtful.contains(name)
    }

    /// Whether it is a placeholder, as in the skeleton of a homework.
    pub fn is_unfinished(&self) -> bool {
        let mut found = self.statements.is_empty() || self.has_gaps();
        self.each_expression(&mut |expr| {
            found |= self.builtin(expr).is_some_and(|it| it.has(Trait::Placeholder))
        });
        found
    }

    pub fn typed(&self, span: Span) -> &'t str {
        self.file.sources.text(span)
    }

    /// The source of something, if it is short enough to stand in a hint.
    pub fn quoted(&self, span: Span) -> Option<&'t str> {
        Some(self.typed(span)).filter(|text| text.len() <= 60 && !text.contains('\n'))
    }

    pub fn each_expression(&self, visit: &mut impl FnMut(&'t Expr)) {
        let outermost = self.statements.iter().flat_map(|statement| expressions_of(statement));
        outermost.for_each(|expr| each_expression(expr, visit));
    }

    fn outwards(&self) -> impl Iterator<Item = &Body<'t>> {
        std::iter::successors(Some(self), |body| body.outer)
    }

    /// The name may also stand in a function around this one.
    pub fn meaning(&self, name: &Name) -> Meaning<'t> {
        let variable = self
            .outwards()
            .find_map(|body| body.scope.use_of(name))
            .and_then(|it| it.variable.as_ref());
        variable.map_or_else(|| self.file.names.meaning(&name.text), Meaning::Variable)
    }

    pub fn is_variable(&self, name: &Name) -> bool {
        matches!(self.meaning(name), Meaning::Variable(_))
    }

    /// The function that a name is sure to mean.
    pub fn function(&self, name: &Name) -> Option<Known> {
        let is_sure = !self.file.names.redefined.contains_key(&name.text) && !self.is_method(name);
        Known::of(self.meaning(name)).filter(|_| is_sure)
    }

    /// Whether a name stands after a dot, and some record has a method that is so called.
    pub fn is_method(&self, name: &Name) -> bool {
        let before = || self.typed(Span { start: 0, end: name.span.start, ..name.span });
        self.file.names.methods(&name.text).next().is_some() && before().trim_end().ends_with('.')
    }

    /// Whether a place may lie in a shared record, by the names of the fields on the way.
    pub fn leads_into_a_thing(&self, place: &Expr) -> bool {
        let shared = || self.file.names.objects.values().filter(|it| it.is_shared);
        let has_field = |name: &Name| {
            shared().flat_map(|it| &it.function.parameters).any(|it| it.name.text == name.text)
        };
        place
            .steps()
            .iter()
            .any(|it| matches!(&it.kind, ExprKind::Dot { name, .. } if has_field(name)))
    }

    /// The built-in that an expression is sure to name.
    pub fn builtin(&self, expr: &Expr) -> Option<&'static Builtin> {
        if let Known::Builtin(builtin) = self.function(expr.as_name()?)? {
            Some(builtin)
        } else {
            None
        }
    }

    /// Whether a name is sure to mean a built-in with this trait.
    pub fn has(&self, name: &Name, wanted: Trait) -> bool {
        matches!(self.function(name), Some(Known::Builtin(builtin)) if builtin.has(wanted))
    }

    /// The name and the arguments of the built-in that an expression calls.
    pub fn built_in_call<'e>(&self, expr: &'e Expr) -> Option<(&'static str, Vec<&'e Expr>)> {
        let (name, arguments) = expr.as_call()?;
        if let Some(Known::Builtin(it)) = self.function(name) {
            Some((it.name, arguments))
        } else {
            None
        }
    }

    /// All that is ever put in a variable, if that can be told.
    pub fn origins(&self, name: &Name) -> Option<&[Origin<'t>]> {
        /// A variable that is set in more places is not worth following.
        const MOST_FOLLOWED: usize = 20;
        let Meaning::Variable(variable) = self.meaning(name) else { return None };
        let values = self.outwards().find_map(|body| body.values.get(&variable.defined))?;
        (values.len() <= MOST_FOLLOWED && !self.file.names.is_shared(&name.text)).then_some(values)
    }

    /// Whether the name is a variable, and all that is ever put in it passes `test`.
    pub fn always_holds(&self, name: &Name, test: impl Fn(&Expr) -> bool) -> bool {
        let passes = |origin: &Origin| matches!(origin, Origin::Value(value) if test(value));
        self.origins(name).is_some_and(|origins| origins.iter().all(passes))
    }

    /// Whether a variable of this name is within reach.
    pub fn sees(&self, name: &str) -> bool {
        let has = |scope: &Scope| {
            scope.variables.contains_key(name) || scope.items.iter().any(|it| *it.text == *name)
        };
        self.file.names.variables.contains_key(name) || self.outwards().any(|body| has(body.scope))
    }

    /// Whether code outside this body uses the variable.
    pub fn is_used_elsewhere(&self, name: &Name) -> bool {
        self.scope.variable(name).is_some_and(|it| it.is_top_level())
            && (!self.is_file()
                || self.file.names.is_shared(&name.text)
                || self.file.free_names.contains(&name.text))
    }

    pub fn is_recursive(&self, function: &Name) -> bool {
        let Meaning::Function(it) = self.meaning(function) else { return false };
        let scope = self.file.scope.inner.get(&it.definition.function.body.span);
        scope.is_none_or(|scope| top_level_names(scope).any(|name| *name == function.text))
    }

    /// Where a name is read, here or by a function inside. Setting it is no reading.
    pub fn reads(&self, name: &str) -> &[u32] {
        let find = || {
            let mut reads: HashMap<Rc<str>, Vec<u32>> = HashMap::default();
            for name in self.scope.uses.iter().filter(|it| it.is_read).map(|it| &it.name) {
                reads.entry(name.text.clone()).or_default().push(name.span.start);
            }
            reads
        };
        self.reads.get_or_init(find).get(name).map_or(&[], Vec::as_slice)
    }
}

/// The names that a function looks for at the top level.
pub fn top_level_names(scope: &Scope) -> impl Iterator<Item = &Rc<str>> {
    let uses = scope.uses.iter();
    uses.filter(|it| it.variable.as_ref().is_none_or(|it| it.is_top_level()))
        .map(|it| &it.name.text)
}
