//! Making new trees from old ones.

use std::rc::Rc;

use crate::common::{Span, deeper};
use crate::syntax::ast::{
    Argument, Block, Call, Clause, Expr, ExprKind, Function, Name, Parameter, Piece, Query,
    Statement, StatementKind,
};

pub fn name(text: Rc<str>, span: Span) -> Expr {
    Expr { kind: ExprKind::Name(Name { text, span }), span }
}

/// `(parameters) => result`
pub fn function(parameters: &[Rc<str>], result: Expr) -> Function {
    let span = result.span;
    let parameter = |text: &Rc<str>| Parameter {
        name: Name { text: text.clone(), span },
        default: None,
        changing: false,
    };
    let statement = Statement { kind: StatementKind::Return(Some(result)), span };
    Function {
        parameters: parameters.iter().map(parameter).collect(),
        body: Block { statements: vec![statement], span },
    }
}

/// A clone that is safe for a tree of any height.
pub fn copy(expr: &Expr) -> Expr {
    with_parts(expr, &mut copy)
}

/// The expression with each of its own parts changed. A callee, the body of a `=>` function and
/// the verb of an inner query stay as they are.
pub fn with_parts<'e>(expr: &'e Expr, change: &mut dyn FnMut(&'e Expr) -> Expr) -> Expr {
    use ExprKind as E;
    let mut new = |part: &'e Expr| deeper(|| change(part));
    let kind = match &expr.kind {
        E::Template(pieces) => {
            let piece = |piece: &'e Piece| match piece {
                Piece::Value(value, format, sizes) => Piece::Value(
                    new(value),
                    *format,
                    Box::new(sizes.each_ref().map(|it| it.as_ref().map(&mut new))),
                ),
                text => text.clone(),
            };
            E::Template(pieces.iter().map(piece).collect())
        }
        E::List(items) => E::List(items.iter().map(new).collect()),
        E::Set(members) => E::Set(members.iter().map(new).collect()),
        E::Map(entries) => {
            E::Map(entries.iter().map(|(key, value)| (new(key), new(value))).collect())
        }
        E::Comprehension { makes, entry, clauses } => {
            let clause = |clause: &'e Clause| match clause {
                Clause::For { variables, items } => {
                    Clause::For { variables: variables.clone(), items: new(items) }
                }
                Clause::If(condition) => Clause::If(new(condition)),
            };
            E::Comprehension {
                clauses: clauses.iter().map(clause).collect(),
                entry: entry.iter().map(new).collect(),
                makes: *makes,
            }
        }
        E::Range { start, end, inclusive, step } => E::Range {
            start: new(start).into(),
            end: new(end).into(),
            inclusive: *inclusive,
            step: step.as_deref().map(|step| new(step).into()),
        },
        E::Index { target, index } => {
            E::Index { target: new(target).into(), index: new(index).into() }
        }
        E::OpenSlice { target, start, end, inclusive } => E::OpenSlice {
            target: new(target).into(),
            start: start.as_deref().map(|start| new(start).into()),
            end: end.as_deref().map(|end| new(end).into()),
            inclusive: *inclusive,
        },
        E::Dot { target, name } => E::Dot { target: new(target).into(), name: name.clone() },
        E::Call(call) => {
            let argument = |Argument { name, value }: &'e Argument| Argument {
                name: name.clone(),
                value: new(value),
            };
            let arguments = call.arguments.iter().map(argument).collect();
            E::Call(
                Call { callee: deeper(|| copy(&call.callee)), arguments, style: call.style }.into(),
            )
        }
        E::Negate(operand) => E::Negate(new(operand).into()),
        E::Not(operand) => E::Not(new(operand).into()),
        E::Binary { operator, left, right } => {
            E::Binary { operator: *operator, left: new(left).into(), right: new(right).into() }
        }
        E::Compare { first, rest } => E::Compare {
            first: new(first).into(),
            rest: rest.iter().map(|(comparison, operand)| (*comparison, new(operand))).collect(),
        },
        E::And(left, right) => E::And(new(left).into(), new(right).into()),
        E::Or(left, right) => E::Or(new(left).into(), new(right).into()),
        E::Conditional { condition, then, otherwise } => E::Conditional {
            condition: new(condition).into(),
            then: new(then).into(),
            otherwise: new(otherwise).into(),
        },
        E::Query(query) => E::Query(
            Query { table: new(&query.table), word: query.word.clone(), verb: query.verb.clone() }
                .into(),
        ),
        leaf => leaf.clone(),
    };
    Expr { kind, span: expr.span }
}
