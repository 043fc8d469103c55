//! A tree as text, without its places: two programs mean the same if their outlines are equal.

use super::ast::{
    Argument, Block, CallStyle, Clause, Collection, Expr, ExprKind, Format, Name, Output,
    Parameter, Piece, Statement, StatementKind, Verb,
};
use crate::common::deeper;

pub fn outline(block: &Block) -> String {
    block.statements.iter().map(statement).collect::<Vec<_>>().join("; ")
}

/// `(label part part …)`
macro_rules! node {
    ($label:expr $(, $part:expr)*) => {
        format!("({})", [$label.to_string() $(, $part.to_string())*].join(" "))
    };
}

fn each<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(" "))
}

fn optional<T>(item: Option<&T>, show: impl Fn(&T) -> String) -> String {
    item.map_or_else(|| "-".to_owned(), show)
}

fn block(block: &Block) -> String {
    format!("{{{}}}", deeper(|| outline(block)))
}

fn name(name: &Name) -> String {
    name.text.to_string()
}

fn statement(statement: &Statement) -> String {
    use StatementKind::*;
    match &statement.kind {
        Expression(value) => expr(value),
        Assign { targets, values } => node!("=", each(targets, expr), each(values, expr)),
        Update { target, operator, value } => {
            node!(format!("{}=", operator.symbol()), expr(target), expr(value))
        }
        If { branches, otherwise } => node!(
            "if",
            each(branches, |(condition, body)| format!("{} {}", expr(condition), block(body))),
            optional(otherwise.as_ref(), block)
        ),
        Repeat { count, body } => node!("repeat", expr(count), block(body)),
        While { condition, body } => node!("while", expr(condition), block(body)),
        For { changing, variables, items, body } => {
            node!(
                if *changing { "for-changing" } else { "for" },
                each(variables, name),
                expr(items),
                block(body)
            )
        }
        Break => node!("break"),
        Continue => node!("continue"),
        Return(value) => node!("return", optional(value.as_ref(), expr)),
        Function { name, function } => {
            let parameters = each(&function.parameters, parameter);
            node!("function", name.text, parameters, block(&function.body))
        }
        Record { name, fields, shared, methods } => {
            let (word, fields) =
                (if *shared { "shared-record" } else { "record" }, each(fields, parameter));
            match methods {
                Some(methods) => node!(word, name.text, fields, block(methods)),
                None => node!(word, name.text, fields),
            }
        }
        Check { condition, why: None } => node!("check", expr(condition)),
        Check { condition, why: Some(why) } => node!("check", expr(condition), expr(why)),
        Use { path } => node!("use", format!("{path:?}")),
        Global(names) => node!("global", each(names, name)),
        Task { name, points, body } => {
            node!("task", expr(name), optional(points.as_ref(), expr), block(body))
        }
    }
}

fn parameter(parameter: &Parameter) -> String {
    match &parameter.default {
        Some(default) => format!("{}={}", parameter.name.text, expr(default)),
        None if parameter.changing => node!("changing", parameter.name.text),
        None => name(&parameter.name),
    }
}

fn expr(value: &Expr) -> String {
    use ExprKind::*;
    let dots = |inclusive: &bool| if *inclusive { ".." } else { "..<" };
    deeper(|| match &value.kind {
        Nothing => "nothing".to_owned(),
        Boolean(truth) => truth.to_string(),
        Whole(number) => number.to_string(),
        Decimal(number) => format!("{number:?}"),
        Dice { count, faces } => format!("{count}d{faces}"),
        Text(text) => format!("{text:?}"),
        Template(pieces) => node!("template", each(pieces, piece)),
        Name(word) => name(word),
        Column(word) => format!("`{}`", word.text),
        Variable(word) => format!("${}", word.text),
        List(items) => each(items, expr),
        Set(members) => node!("set", each(members, expr)),
        Map(entries) => {
            node!("map", each(entries, |(key, value)| format!("{}:{}", expr(key), expr(value))))
        }
        Comprehension { makes: Collection::List, entry, clauses } => {
            node!("collect", expr(&entry[0]), each(clauses, clause))
        }
        Comprehension { entry, clauses, .. } => {
            node!("gather", each(entry, expr), each(clauses, clause))
        }
        Range { start, end, inclusive, step } => {
            node!(dots(inclusive), expr(start), expr(end), optional(step.as_deref(), expr))
        }
        Index { target, index } => node!("index", expr(target), expr(index)),
        OpenSlice { target, start, end, inclusive } => {
            let (start, end) = (optional(start.as_deref(), expr), optional(end.as_deref(), expr));
            node!("slice", expr(target), start, dots(inclusive), end)
        }
        Dot { target, name } => node!(".", expr(target), name.text),
        Call(call) => {
            let style = match call.style {
                CallStyle::Brackets => "call",
                CallStyle::Command => "command",
                CallStyle::CommandFromBracket => "command-from-bracket",
                CallStyle::Pipe => "pipe",
            };
            node!(style, expr(&call.callee), each(&call.arguments, argument))
        }
        Negate(operand) => node!("negate", expr(operand)),
        Not(operand) => node!("not", expr(operand)),
        Binary { operator, left, right } => node!(operator.symbol(), expr(left), expr(right)),
        Compare { first, rest } => node!(
            "compare",
            expr(first),
            each(rest, |(sign, side)| format!("{} {}", sign.symbol(), expr(side)))
        ),
        And(left, right) => node!("and", expr(left), expr(right)),
        Or(left, right) => node!("or", expr(left), expr(right)),
        Conditional { condition, then, otherwise } => {
            node!("choose", expr(condition), expr(then), expr(otherwise))
        }
        Lambda(function) => {
            node!("=>", each(&function.parameters, parameter), block(&function.body))
        }
        Query(query) => node!(query.word.text, expr(&query.table), verb(&query.verb)),
    })
}

fn piece(piece: &Piece) -> String {
    match piece {
        Piece::Text(text) => format!("{text:?}"),
        Piece::Value(value, format, sizes) => match &**sizes {
            [None, None] if *format == Format::default() => node!("insert", expr(value)),
            [None, None] => node!("insert", expr(value), format!("{format:?}")),
            [width, digits] => node!(
                "insert",
                expr(value),
                format!("{format:?}:{:?}", [width, digits].map(|size| size.as_ref().map(expr)))
            ),
        },
    }
}

fn clause(clause: &Clause) -> String {
    match clause {
        Clause::For { variables, items } => node!("for", each(variables, name), expr(items)),
        Clause::If(condition) => node!("if", expr(condition)),
    }
}

fn named(label: &Option<Name>, value: &Expr) -> String {
    label.as_ref().map_or(String::new(), |label| format!("{}:", label.text)) + &expr(value)
}

fn argument(argument: &Argument) -> String {
    named(&argument.name, &argument.value)
}

fn verb(verb: &Verb) -> String {
    let outputs = |outputs: &[Output]| each(outputs, |output| named(&output.name, &output.value));
    match verb {
        Verb::Where(condition) => expr(condition),
        Verb::Select(columns) | Verb::Derive(columns) | Verb::Distinct(columns) => outputs(columns),
        Verb::Sort(keys) => each(keys, |key| match key.descending {
            true => node!("descending", expr(&key.value)),
            false => expr(&key.value),
        }),
        Verb::Extreme { count, by, per, .. } => {
            format!("{} by {} per {}", optional(count.as_ref(), expr), expr(by), outputs(per))
        }
        Verb::Summarize { outputs: totals, per } => {
            format!("{} per {}", outputs(totals), outputs(per))
        }
        Verb::Combine { other, on, options } => {
            format!("{} on {} {}", expr(other), each(on, expr), each(options, argument))
        }
    }
}
