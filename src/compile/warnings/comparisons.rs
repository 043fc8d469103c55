//! Comparisons that do not test what they seem to.

use super::body::Body;
use super::calls::not_called;
use crate::common::Problem;
use crate::common::notation::Comparison;
use crate::resolve::Meaning;
use crate::syntax::ast::{Expr, ExprKind};

pub fn suspect(expr: &Expr, body: &Body) -> Option<Problem> {
    // In a query, the name of a built-in may well be a column.
    let is_own = |side: &Expr| {
        side.as_name().is_some_and(|name| matches!(body.meaning(name), Meaning::Function(_)))
    };
    match &expr.kind {
        ExprKind::And(left, right) => {
            letter_range(expr, [sides(left), sides(right)].concat(), body)
        }
        ExprKind::Compare { .. } => letter_range(expr, sides(expr), body).or_else(|| {
            let mut equalities = sides(expr)
                .into_iter()
                .filter(|(_, sign, _)| matches!(sign, Comparison::Equal | Comparison::NotEqual));
            equalities.find_map(|(left, _, right)| {
                [(left, right), (right, left)].into_iter().find_map(|(one, other)| {
                    answer_as_number(one, other, body).or_else(|| {
                        not_called(one, body).filter(|_| is_literal(other) && is_own(one))
                    })
                })
            })
        }),
        _ => None,
    }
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

/// The name and first argument of the built-in that an expression calls.
fn built_in_call<'e>(expr: &'e Expr, body: &Body) -> Option<(&'static str, Option<&'e Expr>)> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    Some((body.builtin(&call.callee)?.name, call.arguments.first().map(|argument| &argument.value)))
}

/// `ask(…) == 5`, which is never true.
fn answer_as_number(answer: &Expr, other: &Expr, body: &Body) -> Option<Problem> {
    let is_answer = |value: &Expr| matches!(built_in_call(value, body), Some(("ask", _)));
    let is_number = |value: &Expr| match built_in_call(value, body) {
        Some(("random" | "roll", Some(from))) => {
            matches!(from.kind, ExprKind::Range { .. } | ExprKind::Dice { .. })
                || from.as_name().is_some_and(|name| matches!(body.meaning(name), Meaning::Die(_)))
        }
        _ => matches!(value.kind, ExprKind::Whole(_) | ExprKind::Decimal(_)),
    };
    let holds = |side: &Expr, test: &dyn Fn(&Expr) -> bool| {
        test(side) || side.as_name().is_some_and(|name| body.always_holds(name, test))
    };
    (holds(answer, &is_answer) && holds(other, &is_number)).then(|| {
        problem!("`ask` gives text, and text is never equal to a number: \"5\" is not 5.")
            .at(answer.span.to(other.span))
            .hint(msg!("To ask for a number, use `ask_number`."))
    })
}
