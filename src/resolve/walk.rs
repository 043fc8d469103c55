//! Visiting the parts of a tree.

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
            std::iter::once(first).chain(second).collect()
        }
        _ => Vec::new(),
    }
}

/// The expressions directly inside an expression. A `=>` function's body is not one of them.
pub fn parts_of(expr: &Expr) -> Vec<&Expr> {
    use ExprKind::*;
    match &expr.kind {
        Nothing
        | Boolean(_)
        | Whole(_)
        | Decimal(_)
        | Dice { .. }
        | Text(_)
        | Name(_)
        | Column(_)
        | Variable(_)
        | Lambda(_) => Vec::new(),
        Template(pieces) => pieces
            .iter()
            .flat_map(|piece| match piece {
                Piece::Value(value, _, sizes) => {
                    [Some(value), sizes[0].as_ref(), sizes[1].as_ref()]
                }
                Piece::Text(_) => [None; 3],
            })
            .flatten()
            .collect(),
        List(items) | Set(items) => items.iter().collect(),
        Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
        Comprehension { entry, clauses, .. } => clauses
            .iter()
            .map(|(Clause::For { items: part, .. } | Clause::If(part))| part)
            .chain(entry)
            .collect(),
        Range { start, end, step, .. } => {
            [start, end].into_iter().chain(step).map(|part| &**part).collect()
        }
        OpenSlice { target, start, end, .. } => {
            std::iter::once(target).chain(start).chain(end).map(|part| &**part).collect()
        }
        Dot { target: part, .. } | Negate(part) | Not(part) => vec![part],
        Index { target: a, index: b } | Binary { left: a, right: b, .. } | And(a, b) | Or(a, b) => {
            vec![a, b]
        }
        Call(call) => std::iter::once(&call.callee)
            .chain(call.arguments.iter().map(|argument| &argument.value))
            .collect(),
        Compare { first, rest } => {
            std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand)).collect()
        }
        Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
        Query(query) => std::iter::once(&query.table).chain(parts_of_verb(&query.verb)).collect(),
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
        Verb::Combine { other, on, options } => std::iter::once(other)
            .chain(on)
            .chain(options.iter().map(|option| &option.value))
            .collect(),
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
    let mut waiting = vec![expr];
    while let Some(expr) = waiting.pop() {
        visit(expr);
        waiting.extend(parts_of(expr).into_iter().rev());
    }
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
