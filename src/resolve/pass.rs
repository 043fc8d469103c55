//! The rules of scope, applied in the order in which code runs.

use std::rc::Rc;

use super::scope::Use;
use super::walk::{blocks_of, defaults_of, each_part, expressions_of};
use super::{Declarations, Definition, Kind, Meaning, Names, Namespace, Role, Scope, Variable};
use crate::common::{Sources, Span, deeper};
use crate::syntax::ast::{Block, Clause, Expr, ExprKind, Function, Name, Statement, StatementKind};

/// Resolves a file whose names have been declared.
///
/// A script is the same as typing its lines, so `pi` is the built-in until `pi = 3` has come.
/// `dormant` tells which globals have got no value so far, and `on_use` lets a used file set some.
pub fn file(
    tree: &Rc<Function>,
    names: &Namespace,
    sources: &Sources,
    dormant: &mut [bool],
    on_use: &mut dyn FnMut(Span, &mut [bool]),
) -> Rc<Scope> {
    let mut pass = Pass { names, sources, dormant, frames: Vec::new(), outside: None };
    pass.frames.push(Frame::new(Kind::TopLevel, tree, None));
    for statement in &tree.body.statements {
        pass.statement(statement, false);
        match &statement.kind {
            StatementKind::Use { .. } => on_use(statement.span, pass.dormant),
            StatementKind::Function { name, .. } | StatementKind::Record { name, .. } => {
                pass.set_dormant(&name.text, true)
            }
            _ => {}
        }
    }
    pass.close()
}

/// Resolves a top-level function of an earlier source, among the names of today.
pub fn top_function(definition: &Definition, names: &Namespace, sources: &Sources) -> Rc<Scope> {
    Pass { names, sources, dormant: &mut [], frames: Vec::new(), outside: None }
        .function(&definition.function, Some(definition))
}

/// Resolves a `=>` function that the compiler has made from code in `outside`.
pub fn made_up(
    function: &Rc<Function>,
    outside: &Scope,
    names: &Namespace,
    sources: &Sources,
) -> Rc<Scope> {
    Pass { names, sources, dormant: &mut [], frames: Vec::new(), outside: Some(outside) }
        .function(function, None)
}

/// The parameter through which a name reaches a query's formula. No program can spell the marked ones.
pub fn parameter_for(expr: &Expr) -> Option<Rc<str>> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name.text.clone()),
        ExprKind::Column(name) => Some(format!("`{}", name.text).into()),
        ExprKind::Variable(name) => Some(format!("${}", name.text).into()),
        _ => None,
    }
}

struct Pass<'a> {
    names: &'a Namespace,
    sources: &'a Sources,
    dormant: &'a mut [bool],
    /// The functions that are open, innermost last.
    frames: Vec<Frame>,
    outside: Option<&'a Scope>,
}

struct Frame {
    scope: Scope,
    /// The names after `global`.
    globals: Names,
    /// The variables of the comprehensions that are open, innermost last.
    items: Vec<Name>,
}

impl Frame {
    fn new(kind: Kind, function: &Rc<Function>, definition: Option<&Definition>) -> Self {
        let (variables, captures, items, inner, uses) = Default::default();
        let (function, definition) = (function.clone(), definition.cloned());
        let scope = Scope { kind, function, definition, variables, captures, items, inner, uses };
        Self { scope, globals: Names::default(), items: Vec::new() }
    }
}

impl Pass<'_> {
    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("code is in a function or a file")
    }

    /// A variable that is made in a function belongs to that whole function.
    fn function(&mut self, function: &Rc<Function>, definition: Option<&Definition>) -> Rc<Scope> {
        let kind = if definition.is_some() { Kind::Named } else { Kind::Lambda };
        let mut frame = Frame::new(kind, function, definition);
        let declared = Declarations::of(&function.body);
        let made = |name: &Name, role| (name.text.clone(), Variable::new(role, name.span));
        let parameters = function.parameters.iter().map(|it| made(&it.name, Role::Parameter));
        let inner = (declared.definitions.iter())
            .map(|it| (it.name.text.clone(), self.holding(it, Role::Local)));
        for (name, variable) in
            parameters.chain(inner).chain(declared.locals().map(|it| made(it, Role::Local)))
        {
            frame.scope.variables.entry(name).or_insert(variable);
        }
        frame.globals = declared.globals.into_keys().collect();
        self.frames.push(frame);
        function.parameters.iter().for_each(|parameter| self.set(&parameter.name));
        defaults_of(&function.parameters).for_each(|default| self.expression(default));
        self.block(&function.body, false);
        self.close()
    }

    fn close(&mut self) -> Rc<Scope> {
        let mut scope = self.frames.pop().expect("it was opened").scope;
        scope.variables.sort_by(|_, a, _, b| a.role.cmp(&b.role));
        scope.uses.sort_by_cached_key(|it| it.name.span.start);
        Rc::new(scope)
    }

    fn inner(&mut self, function: &Rc<Function>, definition: Option<&Definition>) {
        let scope = self.function(function, definition);
        self.frame().scope.inner.insert(function.body.span, scope);
    }

    /// The variable that holds an inner function.
    fn holding(&self, definition: &Definition, role: Role) -> Variable {
        let is_changing = definition.function.parameters.iter().any(|it| it.changing);
        let changing_function = is_changing.then(|| definition.signature(self.sources));
        Variable { role, defined: definition.name.span, changing_function }
    }

    fn block(&mut self, block: &Block, in_loop: bool) {
        deeper(|| block.statements.iter().for_each(|statement| self.statement(statement, in_loop)));
    }

    fn statement(&mut self, statement: &Statement, mut in_loop: bool) {
        use StatementKind as S;
        let is_top_level = self.frame().scope.kind == Kind::TopLevel;
        // What a loop's body sets in one round, it may read in the next.
        if let S::Repeat { body, .. } | S::While { body, .. } | S::For { body, .. } =
            &statement.kind
            && is_top_level
            && !std::mem::replace(&mut in_loop, true)
        {
            Declarations::of(body).assigned.keys().for_each(|name| self.set_dormant(name, false));
        }
        match &statement.kind {
            S::Assign { targets, values } => {
                values.iter().for_each(|value| self.expression(value));
                targets.iter().for_each(|target| match target.as_name() {
                    Some(name) => self.set(name),
                    None => self.expression(target),
                });
            }
            S::Update { target, value, .. } if let Some(name) = target.as_name() => {
                self.expression(value);
                self.mention(name, false);
            }
            S::For { variables, items, .. } => {
                self.expression(items);
                variables.iter().for_each(|name| self.set(name));
            }
            S::If { branches, otherwise } => {
                for (condition, block) in branches {
                    self.expression(condition);
                    self.block(block, in_loop);
                }
                return otherwise.iter().for_each(|block| self.block(block, in_loop));
            }
            S::Global(names) => names.iter().for_each(|name| drop(self.mention(name, false))),
            _ if let Some(definition) = Definition::of(statement) => {
                definition.with_methods().for_each(|it| self.inner(&it.function, Some(it)));
                if !is_top_level {
                    self.set(&definition.name);
                }
            }
            _ => expressions_of(statement).into_iter().for_each(|expr| self.expression(expr)),
        }
        blocks_of(statement).into_iter().for_each(|block| self.block(block, in_loop));
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Dot { name, .. } => drop(self.mention(name, true)),
            ExprKind::Column(name) | ExprKind::Variable(name) => {
                let marked =
                    Name { text: parameter_for(expr).unwrap_or_default(), span: expr.span };
                if self.mention(&marked, true).is_none() && marked.text.starts_with('$') {
                    self.mention(name, true);
                }
            }
            ExprKind::Lambda(function) => self.inner(function, None),
            ExprKind::Comprehension { entry, clauses, .. } => {
                let outer = self.frame().items.len();
                for clause in clauses {
                    let (Clause::For { items: part, .. } | Clause::If(part)) = clause;
                    deeper(|| self.expression(part));
                    if let Clause::For { variables, .. } = clause {
                        self.frame().items.extend_from_slice(variables);
                        self.frame().scope.items.extend_from_slice(variables);
                        variables.iter().for_each(|name| drop(self.mention(name, false)));
                    }
                }
                entry.iter().for_each(|part| deeper(|| self.expression(part)));
                return self.frame().items.truncate(outer);
            }
            _ => {}
        }
        deeper(|| each_part(expr, |part| self.expression(part)));
    }

    fn set(&mut self, name: &Name) {
        if self.frame().scope.kind == Kind::TopLevel {
            self.set_dormant(&name.text, false);
        }
        self.mention(name, false);
    }

    fn set_dormant(&mut self, name: &str, is_dormant: bool) {
        if let Some(&global) = self.names.variables.get(name) {
            self.dormant[global as usize] = is_dormant;
        }
    }

    fn mention(&mut self, name: &Name, is_read: bool) -> Option<Variable> {
        self.look_up(self.frames.len(), name, is_read)
    }

    /// Finds and notes a name's variable, as the first `open` frames see it.
    fn look_up(&mut self, open: usize, name: &Name, is_read: bool) -> Option<Variable> {
        let Some(at) = open.checked_sub(1) else { return self.outside?.variable(name).cloned() };
        let variable = deeper(|| self.search(at, name));
        let found = Use { name: name.clone(), variable: variable.clone(), is_read };
        self.frames[at].scope.uses.push(found);
        variable
    }

    fn search(&mut self, at: usize, name: &Name) -> Option<Variable> {
        let (Frame { scope, globals, items }, text) = (&self.frames[at], &*name.text);
        let own = |text: &str| scope.variables.get(text).filter(|it| it.role != Role::Captured);
        // A variable that is made inside a formula hides the `$` that the formula is given.
        let bare = text.strip_prefix('$').unwrap_or(text);
        if let Some(item) = items.iter().rfind(|item| *item.text == *bare) {
            return (bare == text).then(|| Variable::new(Role::Item, item.span));
        } else if own(bare).or_else(|| own(text)).is_some() {
            return own(text).cloned();
        }
        if scope.kind == Kind::TopLevel {
            let global = *self.names.variables.get(text)?;
            let is_hidden = self.dormant[global as usize]
                && !self.names.is_shared(text)
                && !matches!(self.names.meaning(text), Meaning::Unknown);
            return (!is_hidden).then(|| self.names.global(global, Role::TopLevel));
        } else if globals.contains(text) {
            return self.names.variable(text, Role::TopLevel);
        }
        let is_inner = at > 0 && self.frames[at - 1].scope.kind != Kind::TopLevel;
        let variable = match &scope.definition {
            Some(it) if is_inner && *it.name.text == *text => self.holding(it, Role::Itself),
            // A `=>` function copies every variable, and a named one only those of functions.
            _ => match (scope.kind, self.look_up(at, name, true)) {
                (kind, Some(it)) if kind == Kind::Lambda || !it.is_top_level() => {
                    Variable { role: Role::Captured, ..it }
                }
                (Kind::Lambda, _) => return None,
                _ if self.names.doubtful.contains(text) => {
                    return self.names.variable(text, Role::TopLevel);
                }
                _ => return self.names.variable(text, Role::ReadOnly),
            },
        };
        let scope = &mut self.frames[at].scope;
        let is_new = scope.variables.insert(name.text.clone(), variable.clone()).is_none();
        if is_new && variable.role == Role::Captured {
            scope.captures.push(name.clone());
        }
        Some(variable)
    }
}
