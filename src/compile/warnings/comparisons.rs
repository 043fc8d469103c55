//! Comparisons that do not test what they seem to.

use super::body::{Body, Origin};
use super::calls::not_called;
use super::notation::number;
use crate::common::Problem;
use crate::common::notation::{Comparison, Operator};
use crate::resolve::Meaning;
use crate::syntax::ast::{Expr, ExprKind};

pub fn letters(expr: &Expr, body: &Body) -> Option<Problem> {
    match &expr.kind {
        ExprKind::And(left, right) => {
            letter_range(expr, [sides(left), sides(right)].concat(), body)
        }
        _ => letter_range(expr, sides(expr), body),
    }
}

/// Equalities that can never hold.
pub fn of_unlike_values(expr: &Expr, body: &Body) -> Option<Problem> {
    // In a query, the name of a built-in may well be a column.
    let is_own = |side: &Expr| {
        side.as_name().is_some_and(|name| matches!(body.meaning(name), Meaning::Function(_)))
    };
    let never_equal = |one: &Expr, other: &Expr| {
        let problem = unlike_kinds(one, other, body).or_else(|| impossible(one, other, body));
        let problem = problem.map(|it| it.at(one.span.to(other.span)));
        problem.or_else(|| not_called(one, body).filter(|_| is_literal(other) && is_own(one)))
    };
    sides(expr).into_iter().find_map(|(left, sign, right)| match (sign, &right.kind) {
        (Comparison::Equal | Comparison::NotEqual, _) => {
            never_equal(left, right).or_else(|| never_equal(right, left))
        }
        (Comparison::In | Comparison::NotIn, ExprKind::List(items) | ExprKind::Set(items)) => {
            items.iter().map(|item| never_equal(left, item)).collect::<Option<Vec<_>>>()?.pop()
        }
        (Comparison::In | Comparison::NotIn, ExprKind::Range { end, .. }) => {
            unlike_kinds(left, end, body).map(|it| it.at(expr.span))
        }
        _ => None,
    })
}

type Sides<'t> = (&'t Expr, Comparison, &'t Expr);

/// Each comparison in a chain of them.
fn sides(expr: &Expr) -> Vec<Sides<'_>> {
    let ExprKind::Compare { first, rest } = &expr.kind else { return Vec::new() };
    let lefts = std::iter::once(&**first).chain(rest.iter().map(|(_, side)| side));
    lefts.zip(rest).map(|(left, (sign, right))| (left, *sign, right)).collect()
}

fn is_literal(value: &Expr) -> bool {
    use ExprKind::{Boolean, Decimal, Text, Whole};
    matches!(value.kind, Whole(_) | Decimal(_) | Text(_) | Boolean(_))
}

/// `"A" <= letter <= "Z"`, also when it is turned round or joined by `and`.
fn letter_range(whole: &Expr, sides: Vec<Sides>, body: &Body) -> Option<Problem> {
    let rising = sides.into_iter().filter_map(|(left, sign, right)| match sign {
        Comparison::Less | Comparison::LessOrEqual => Some((left, right)),
        Comparison::Greater | Comparison::GreaterOrEqual => Some((right, left)),
        _ => None,
    });
    let rising: Vec<_> = rising.collect();
    let is = |side: &Expr, letters: &[&str]| match &side.kind {
        ExprKind::Text(text) => letters.contains(&text.as_str()),
        _ => false,
    };
    let (first, letter) = rising.iter().find(|(low, _)| is(low, &["A", "a"]))?;
    rising.iter().find(|(_, high)| is(high, &["Z", "z", "Ž", "ž"]))?;
    let (test, low, high) =
        if is(first, &["A"]) { ("is_upper", 'A', 'Z') } else { ("is_lower", 'a', 'z') };
    let letter = body.quoted(letter.span).unwrap_or("letter");
    let problem = problem!(
        "Text is compared as in a dictionary, where both \"b\" and \"B\" lie between \"{low}\" \
         and \"{high}\".",
        low,
        high
    );
    Some(problem.at(whole.span).hint(msg!(
        "To test the case, write `{test}({letter})`. For English letters only, compare codes: \
         `code(\"{low}\") <= code({letter}) <= code(\"{high}\")`.",
        test,
        letter,
        low,
        high
    )))
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Answer,
    Text,
    Number,
    Boolean,
    Several,
}

/// The kind that a value is sure to have.
fn kind_of(value: &Expr, body: &Body) -> Option<Kind> {
    let is_numbers = |from: &Expr| {
        matches!(from.kind, ExprKind::Range { .. } | ExprKind::Dice { .. })
            || from.as_name().is_some_and(|name| matches!(body.meaning(name), Meaning::Die(_)))
    };
    let own = |value: &Expr| match (&value.kind, body.built_in_call(value)) {
        (ExprKind::Whole(_) | ExprKind::Decimal(_), _) => Some(Kind::Number),
        (ExprKind::Text(_), _) => Some(Kind::Text),
        (ExprKind::Boolean(_), _) => Some(Kind::Boolean),
        (ExprKind::Range { .. } | ExprKind::List(_), _) => Some(Kind::Several),
        (ExprKind::Call(_), Some(("ask", _))) => Some(Kind::Answer),
        (ExprKind::Call(_), Some(("ask_number", _))) => Some(Kind::Number),
        (_, Some(("random" | "roll", from))) if from.len() == 1 && is_numbers(from[0]) => {
            Some(Kind::Number)
        }
        _ => None,
    };
    let Some(name) = value.as_name() else { return own(value) };
    let Origin::Value(first) = body.origins(name)?.first()? else { return None };
    own(first).filter(|&kind| body.always_holds(name, |it| own(it) == Some(kind)))
}

/// `ask(…) == 5`, `roll(d6) == "6"` and `n == 1..5`
fn unlike_kinds(one: &Expr, other: &Expr, body: &Body) -> Option<Problem> {
    let is_shown = is_literal(one) && is_literal(other);
    Some(match (kind_of(one, body).filter(|_| !is_shown)?, kind_of(other, body)?) {
        (Kind::Answer, Kind::Number) => {
            problem!("`ask` gives text, and text is never equal to a number: \"5\" is not 5.")
                .hint(msg!("To ask for a number, use `ask_number`."))
        }
        (Kind::Number, Kind::Text) => problem!("A number is never equal to text: 5 is not \"5\"."),
        (Kind::Answer | Kind::Text, Kind::Boolean) => {
            problem!("Text is never equal to `true` or `false`: \"true\" is not true.")
        }
        (Kind::Answer | Kind::Text | Kind::Number, Kind::Several) => {
            problem!("One value is never equal to a list or a range.")
                .hint(msg!("To ask whether it is among them, use `in`."))
        }
        _ => return None,
    })
}

/// `lower(answer) == "Yes"`, `type(x) == "int"` and `n / 2 == 0`
fn impossible(one: &Expr, other: &Expr, body: &Body) -> Option<Problem> {
    if let ExprKind::Binary { operator: Operator::Divide, right, .. } = &one.kind {
        return (number(right).is_some() && number(other) == Some(0.0)).then(|| {
            problem!("A division gives 0 only when 0 is divided.")
                .hint(msg!("To ask whether it divides evenly, use the remainder: `n % 2 == 0`."))
        });
    }
    let (ExprKind::Call(_), ExprKind::Text(text)) = (&one.kind, &other.kind) else { return None };
    let function = body.built_in_call(one)?.0;
    let meant = match (function, text.as_str()) {
        ("lower", _) => text.to_lowercase(),
        ("upper", _) => text.to_uppercase(),
        ("type", "int" | "integer" | "float" | "decimal") => "number".to_owned(),
        ("type", "str" | "string") => "text".to_owned(),
        ("type", "bool") => "boolean".to_owned(),
        ("type", "dict") => "map".to_owned(),
        _ => return None,
    };
    (meant != *text && !body.file.names.functions.contains_key(text.as_str())).then(|| {
        problem!(
            "`{function}` never gives \"{text}\", but it can give \"{meant}\".",
            function,
            text,
            meant
        )
    })
}
