//! Taking the aggregates out of an expression, so that each is worked out once for a group.

use std::collections::HashMap;
use std::rc::Rc;

use super::rebuilding::{copy, name, with_parts};
use crate::common::Span;
use crate::library;
use crate::library::tables::query::plan::Aggregate;
use crate::resolve::walk::{each_expression, parts_of};
use crate::resolve::{Namespace, parameter_for};
use crate::runtime::Trait;
use crate::syntax::ast::{Clause, Comparison, Expr, ExprKind};

/// What an expression is worked out for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Row,
    Group,
}

pub enum Lifted<'e> {
    Aggregate {
        aggregate: Aggregate,
        argument: Option<&'e Expr>,
        span: Span,
    },
    /// In `summarize`, what any other function gets: the group's values as a list.
    List {
        items: &'e Expr,
        call: Span,
    },
}

pub struct Lifter<'e, 'n> {
    level: Level,
    names: &'n Namespace,
    lifted: HashMap<Rc<str>, Lifted<'e>>,
}

impl<'e, 'n> Lifter<'e, 'n> {
    /// The expression with a made-up name in place of each lifted part, and those parts.
    pub fn lift(
        expr: &'e Expr,
        level: Level,
        names: &'n Namespace,
    ) -> (Expr, HashMap<Rc<str>, Lifted<'e>>) {
        let mut lifter = Self { level, names, lifted: HashMap::new() };
        (lifter.rewrite(expr), lifter.lifted)
    }

    fn rewrite(&mut self, expr: &'e Expr) -> Expr {
        if let Some(aggregate) = self.aggregate(expr) {
            return self.stand_in(aggregate, expr.span);
        }
        let (lists, first_part) =
            (self.parts_that_are_lists(expr), parts_of(expr).first().copied());
        with_parts(expr, &mut |part| match &expr.kind {
            // The rest of a comprehension may use its variables.
            ExprKind::Comprehension { .. }
                if !first_part.is_some_and(|first| std::ptr::eq(first, part)) =>
            {
                copy(part)
            }
            _ if lists.iter().any(|list| std::ptr::eq(*list, part))
                && self.is_row_wise(part)
                && has_names(part) =>
            {
                self.stand_in(Lifted::List { items: part, call: expr.span }, part.span)
            }
            _ => self.rewrite(part),
        })
    }

    fn stand_in(&mut self, lifted: Lifted<'e>, span: Span) -> Expr {
        let text: Rc<str> = format!("#{}", self.lifted.len()).into();
        self.lifted.insert(text.clone(), lifted);
        name(text, span)
    }

    /// The name of the built-in that this calls, in brackets or after a dot, and its arguments.
    fn builtin_call(&self, expr: &'e Expr) -> Option<(&'e str, Vec<&'e Expr>)> {
        let (name, arguments) = match &expr.kind {
            ExprKind::Dot { target, name } => (name, vec![&**target]),
            ExprKind::Call(call) if let ExprKind::Name(name) = &call.callee.kind => {
                (name, call.arguments.iter().map(|argument| &argument.value).collect())
            }
            _ => return None,
        };
        (!self.names.functions.contains_key(&name.text)).then_some((&name.text, arguments))
    }

    fn aggregate(&self, expr: &'e Expr) -> Option<Lifted<'e>> {
        let (name, arguments) = self.builtin_call(expr)?;
        let aggregate = Aggregate::named(name)?;
        let argument = match (&arguments[..], self.level) {
            ([], _) if aggregate == Aggregate::Count => None,
            (&[argument], Level::Group) if !self.is_collection(argument) => Some(argument),
            // Outside a summary, `t.count` is more likely a column, and `row.max` a key.
            (_, Level::Row) if matches!(expr.kind, ExprKind::Dot { .. }) => return None,
            (&[argument], Level::Row) if self.is_row_wise(argument) || is_field(argument) => {
                Some(argument)
            }
            _ => return None,
        };
        Some(Lifted::Aggregate { aggregate, argument, span: expr.span })
    }

    fn is_collection(&self, mut expr: &'e Expr) -> bool {
        loop {
            match &expr.kind {
                ExprKind::Comprehension { .. } | ExprKind::List(_) => return true,
                ExprKind::OpenSlice { target, .. } => expr = target,
                ExprKind::Index { target, index }
                    if matches!(index.kind, ExprKind::Range { .. }) =>
                {
                    expr = target
                }
                _ => {
                    return self.calls_builtin(expr, Trait::OfCollections);
                }
            }
        }
    }

    fn is_of_one_cell(&self, expr: &'e Expr) -> bool {
        // These take one list, or else several numbers.
        let of_several =
            matches!(self.builtin_call(expr), Some(("gcd" | "lcm" | "xor", it)) if it.len() > 1);
        of_several || self.calls_builtin(expr, Trait::OfOneCell)
    }

    fn calls_builtin(&self, expr: &'e Expr, with: Trait) -> bool {
        self.builtin_call(expr).is_some_and(|(name, _)| library::has(name, with))
    }

    /// Whether it makes one cell from the cells of one row.
    fn is_row_wise(&self, expr: &'e Expr) -> bool {
        use ExprKind as E;
        let mut is_row_wise = !matches!(expr.kind, E::List(_) | E::Set(_) | E::Range { .. });
        each_expression(expr, &mut |part| {
            is_row_wise &= match part.kind {
                E::Call(_) | E::Dot { .. } => self.is_of_one_cell(part),
                E::Index { .. }
                | E::OpenSlice { .. }
                | E::Comprehension { .. }
                | E::Lambda(_)
                | E::Query(_) => false,
                _ => true,
            }
        });
        is_row_wise
    }

    fn parts_that_are_lists(&self, expr: &'e Expr) -> Vec<&'e Expr> {
        match &expr.kind {
            _ if self.level == Level::Row || self.is_of_one_cell(expr) => Vec::new(),
            ExprKind::Call(_) | ExprKind::Dot { .. } => parts_of(expr),
            ExprKind::Index { target, .. } | ExprKind::OpenSlice { target, .. } => vec![target],
            ExprKind::Comprehension { clauses, .. }
                if let Some(Clause::For { items, .. }) = clauses.first() =>
            {
                vec![items]
            }
            ExprKind::Compare { rest, .. } => {
                let searched = rest.iter().filter(|(comparison, _)| {
                    matches!(comparison, Comparison::In | Comparison::NotIn)
                });
                searched.map(|(_, operand)| operand).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// `t.points`
fn is_field(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Dot { target, .. } if parameter_for(target).is_some())
}

fn has_names(expr: &Expr) -> bool {
    let mut found = false;
    each_expression(expr, &mut |part| {
        found |= matches!(part.kind, ExprKind::Name(_) | ExprKind::Column(_))
    });
    found
}
