//! Visiting the parts of a tree.

use std::iter::once;

use crate::common::deeper;
use crate::syntax::ast::{
    Block, Clause, Expr, ExprKind, Function, Output, Parameter, Piece, Statement, StatementKind,
    Verb,
};

/// The blocks directly inside a statement. A function's body is not one of them.
pub fn blocks_of(statement: &Statement) -> Vec<&Block> {
    match &statement.kind {
        StatementKind::If { branches, otherwise } => {
            branches.iter().map(|(_, block)| block).chain(otherwise).collect()
        }
        StatementKind::Repeat { body, .. }
        | StatementKind::While { body, .. }
        | StatementKind::For { body, .. }
        | StatementKind::Task { body, .. } => vec![body],
        _ => Vec::new(),
    }
}

/// The expressions directly inside a statement, targets included.
pub fn expressions_of(statement: &Statement) -> Vec<&Expr> {
    match &statement.kind {
        StatementKind::Expression(value)
        | StatementKind::Return(Some(value))
        | StatementKind::Repeat { count: value, .. }
        | StatementKind::While { condition: value, .. }
        | StatementKind::For { items: value, .. } => vec![value],
        StatementKind::Assign { targets, values } => values.iter().chain(targets).collect(),
        StatementKind::Update { target, value, .. } => vec![value, target],
        StatementKind::If { branches, .. } => {
            branches.iter().map(|(condition, _)| condition).collect()
        }
        StatementKind::Task { name: first, points: second, .. }
        | StatementKind::Check { condition: first, why: second } => {
            once(first).chain(second).collect()
        }
        _ => Vec::new(),
    }
}

/// The expressions directly inside an expression. A `=>` function's body is not one of them.
pub fn parts_of(expr: &Expr) -> Vec<&Expr> {
    let mut parts = Vec::new();
    each_part(expr, |part| parts.push(part));
    parts
}

/// Visits the [`parts_of`] an expression.
pub fn each_part<'t>(expr: &'t Expr, mut visit: impl FnMut(&'t Expr)) {
    use ExprKind::*;
    match &expr.kind {
        Nothing | Boolean(_) | Whole(_) | Decimal(_) | Dice { .. } | Text(_) => {}
        Name(_) | Column(_) | Variable(_) | Lambda(_) => {}
        Template(pieces) => {
            for piece in pieces {
                if let Piece::Value(value, _, sizes) = piece {
                    once(value).chain(sizes.iter().flatten()).for_each(&mut visit);
                }
            }
        }
        List(items) | Set(items) => items.iter().for_each(visit),
        Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).for_each(visit),
        Comprehension { entry, clauses, .. } => clauses
            .iter()
            .map(|(Clause::For { items: part, .. } | Clause::If(part))| part)
            .chain(entry)
            .for_each(visit),
        Range { start, end, step, .. } => {
            [start, end].into_iter().chain(step).for_each(|part| visit(part))
        }
        OpenSlice { target, start, end, .. } => {
            once(target).chain(start).chain(end).for_each(|part| visit(part))
        }
        Dot { target: part, .. } | Negate(part) | Not(part) => visit(part),
        Index { target: a, index: b } | Binary { left: a, right: b, .. } | And(a, b) | Or(a, b) => {
            [a, b].into_iter().for_each(|part| visit(part))
        }
        Call(call) => {
            once(&call.callee).chain(call.arguments.iter().map(|it| &it.value)).for_each(visit)
        }
        Compare { first, rest } => {
            once(&**first).chain(rest.iter().map(|it| &it.1)).for_each(visit)
        }
        Conditional { condition, then, otherwise } => {
            [condition, then, otherwise].into_iter().for_each(|part| visit(part))
        }
        Query(query) => once(&query.table).chain(parts_of_verb(&query.verb)).for_each(visit),
    }
}

pub fn parts_of_verb(verb: &Verb) -> Vec<&Expr> {
    fn values(outputs: &[Output]) -> impl Iterator<Item = &Expr> {
        outputs.iter().map(|output| &output.value)
    }
    match verb {
        Verb::Where(condition) => vec![condition],
        Verb::Select(outputs) | Verb::Derive(outputs) | Verb::Distinct(outputs) => {
            values(outputs).collect()
        }
        Verb::Sort(keys) => keys.iter().map(|key| &key.value).collect(),
        Verb::Extreme { count, by, per, .. } => {
            count.iter().chain([by]).chain(values(per)).collect()
        }
        Verb::Summarize { outputs, per } => values(outputs).chain(values(per)).collect(),
        Verb::Combine { other, on, options } => {
            once(other).chain(on).chain(options.iter().map(|option| &option.value)).collect()
        }
    }
}

/// Visits the statements of a block and of the blocks inside it, but not those of functions.
pub fn each_statement<'t>(block: &'t Block, visit: &mut impl FnMut(&'t Statement)) {
    for statement in &block.statements {
        visit(statement);
        blocks_of(statement).into_iter().for_each(|inner| deeper(|| each_statement(inner, visit)));
    }
}

/// Visits an expression and all those inside it, outermost first, but not those in `=>` functions.
pub fn each_expression<'t>(expr: &'t Expr, visit: &mut impl FnMut(&'t Expr)) {
    visit(expr);
    deeper(|| each_part(expr, |part| each_expression(part, visit)));
}

/// [`each_expression`] for everything that a function's own code evaluates.
pub fn each_expression_of<'t>(function: &'t Function, visit: &mut impl FnMut(&'t Expr)) {
    defaults_of(&function.parameters).for_each(|default| each_expression(default, visit));
    each_statement(&function.body, &mut |statement| {
        expressions_of(statement).into_iter().for_each(|expr| each_expression(expr, visit));
    });
}

pub fn defaults_of(parameters: &[Parameter]) -> impl Iterator<Item = &Expr> {
    parameters.iter().filter_map(|parameter| parameter.default.as_ref())
}
