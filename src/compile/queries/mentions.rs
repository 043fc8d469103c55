//! The names in an expression that might be columns.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::common::{Span, deeper};
use crate::library::tables::query::plan::{Compared, Side};
use crate::resolve::walk::{each_statement, expressions_of, parts_of, parts_of_verb};
use crate::resolve::{Declarations, Role, Scope, parameter_for};
use crate::syntax::ast::{Expr, ExprKind, Name};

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

/// A formula, and the scope in which it stands.
struct Formula<'s>(Span, &'s Scope);

impl Formula<'_> {
    /// Whether a name means a variable of one of the formula's `=>` functions or comprehensions.
    fn makes(&self, expr: &Expr, name: &Name) -> bool {
        let Self(span, scope) = self;
        let parameter = Name { text: parameter_for(expr).unwrap_or_default(), span: expr.span };
        match scope.use_of(name).map(|it| it.variable.as_ref()) {
            Some(Some(it)) => it.role == Role::Item && span.to(it.defined) == *span,
            Some(None) => false,
            // A name that never reaches the scope is an inner function's, or stands for a lifted part.
            None => !name.text.starts_with('#') && scope.variable(&parameter).is_none(),
        }
    }
}

impl<'e> Mentions<'e> {
    pub fn of(expr: &'e Expr, scope: &Scope) -> Self {
        let mut mentions = Self::default();
        mentions.visit(expr, &Formula(expr.span, scope), false, false);
        mentions
    }

    fn visit(&mut self, expr: &'e Expr, formula: &Formula, is_inside: bool, is_optional: bool) {
        let mut visit = |part, is_inside, is_optional| {
            deeper(|| self.visit(part, formula, is_inside, is_optional))
        };
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Variable(name)
                if is_inside && formula.makes(expr, name) => {}
            ExprKind::Column(_) if is_optional => {}
            ExprKind::Name(name) | ExprKind::Column(name) | ExprKind::Variable(name) => {
                let mention = Mention { expr, name, is_inside, is_optional };
                self.names
                    .entry(parameter_for(expr).unwrap_or_default())
                    .or_insert(mention)
                    .is_optional &= is_optional;
            }
            ExprKind::Call(call) if matches!(call.callee.kind, ExprKind::Name(_)) => {
                call.arguments.iter().for_each(|it| visit(&it.value, is_inside, is_optional));
            }
            ExprKind::Lambda(function) => {
                let Declarations { assigned, definitions, .. } = Declarations::of(&function.body);
                let is_inside =
                    is_inside || function.parameters.len() + assigned.len() + definitions.len() > 0;
                each_statement(&function.body, &mut |statement| {
                    expressions_of(statement)
                        .into_iter()
                        .for_each(|part| visit(part, is_inside, is_optional));
                });
            }
            ExprKind::Comprehension { .. } => {
                for (index, part) in parts_of(expr).into_iter().enumerate() {
                    visit(part, is_inside || index > 0, is_optional);
                }
            }
            ExprKind::Query(query) => {
                visit(&query.table, is_inside, is_optional);
                parts_of_verb(&query.verb)
                    .into_iter()
                    .for_each(|part| visit(part, is_inside, true));
            }
            _ => parts_of(expr).into_iter().for_each(|part| visit(part, is_inside, is_optional)),
        }
        if let ExprKind::Compare { rest, .. } = &expr.kind
            && !is_inside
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
