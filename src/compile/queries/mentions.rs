//! The names in an expression that might be columns.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::common::deeper;
use crate::compile::declarations::Declarations;
use crate::compile::walk::{each_statement, expressions_of, parts_of, parts_of_verb};
use crate::library::tables::query::plan::{Compared, Side};
use crate::syntax::ast::{Clause, Expr, ExprKind, Name};

/// The parameter through which a name reaches a formula. No program can spell the marked ones.
pub fn parameter_for(expr: &Expr) -> Option<Rc<str>> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name.text.clone()),
        ExprKind::Column(name) => Some(format!("`{}", name.text).into()),
        ExprKind::Variable(name) => Some(format!("${}", name.text).into()),
        _ => None,
    }
}

pub struct Mention<'e> {
    pub expr: &'e Expr,
    pub name: &'e Name,
    /// It stands in a `=>` function or a comprehension.
    pub is_inside: bool,
    /// It stands only in an inner query, whose table may be the one that has it.
    pub is_optional: bool,
}

#[derive(Default)]
pub struct Mentions<'e> {
    /// By their parameters.
    pub names: IndexMap<Rc<str>, Mention<'e>>,
    pub comparisons: Vec<Compared>,
}

impl<'e> Mentions<'e> {
    pub fn of(expr: &'e Expr) -> Self {
        let mut mentions = Self::default();
        mentions.visit(expr, &[], false);
        mentions
    }

    /// `bound` are the variables of the `=>` functions and comprehensions around `expr`.
    fn visit(&mut self, expr: &'e Expr, bound: &[Rc<str>], is_optional: bool) {
        let mut visit =
            |part, bound: &[Rc<str>], is_optional| deeper(|| self.visit(part, bound, is_optional));
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Variable(name) if bound.contains(&name.text) => {}
            ExprKind::Column(_) if is_optional => {}
            ExprKind::Name(name) | ExprKind::Column(name) | ExprKind::Variable(name) => {
                let mention = Mention { expr, name, is_inside: !bound.is_empty(), is_optional };
                self.names
                    .entry(parameter_for(expr).unwrap_or_default())
                    .or_insert(mention)
                    .is_optional &= is_optional;
            }
            ExprKind::Call(call) if matches!(call.callee.kind, ExprKind::Name(_)) => {
                call.arguments
                    .iter()
                    .for_each(|argument| visit(&argument.value, bound, is_optional));
            }
            ExprKind::Lambda(function) => {
                let parameters = function.parameters.iter().map(|parameter| &parameter.name.text);
                let declarations = Declarations::of(&function.body);
                let bound: Vec<_> = bound
                    .iter()
                    .chain(parameters)
                    .chain(declarations.own_variables())
                    .cloned()
                    .collect();
                each_statement(&function.body, &mut |statement| {
                    expressions_of(statement)
                        .into_iter()
                        .for_each(|part| visit(part, &bound, is_optional));
                });
            }
            ExprKind::Comprehension { item, clauses } => {
                let mut bound = bound.to_vec();
                for clause in clauses {
                    let (Clause::For { items: part, .. } | Clause::If(part)) = clause;
                    visit(part, &bound, is_optional);
                    if let Clause::For { variables, .. } = clause {
                        bound.extend(variables.iter().map(|variable| variable.text.clone()));
                    }
                }
                visit(item, &bound, is_optional);
            }
            ExprKind::Query(query) => {
                visit(&query.table, bound, is_optional);
                parts_of_verb(&query.verb).into_iter().for_each(|part| visit(part, bound, true));
            }
            _ => parts_of(expr).into_iter().for_each(|part| visit(part, bound, is_optional)),
        }
        if let ExprKind::Compare { rest, .. } = &expr.kind
            && bound.is_empty()
            && !is_optional
        {
            for (pair, (comparison, _)) in parts_of(expr).windows(2).zip(rest) {
                let side = |operand: &Expr| match operand.kind {
                    ExprKind::Text(_) => Side::Text,
                    ExprKind::Whole(_) | ExprKind::Decimal(_) | ExprKind::Range { .. } => {
                        Side::Numbers
                    }
                    _ => parameter_for(operand)
                        .and_then(|name| self.names.get_index_of(&name))
                        .map_or(Side::Unknown, Side::Input),
                };
                self.comparisons.push(Compared {
                    sides: [pair[0], pair[1]].map(side),
                    comparison: *comparison,
                    span: pair[0].span.to(pair[1].span),
                });
            }
        }
    }
}
