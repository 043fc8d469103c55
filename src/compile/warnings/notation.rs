//! Numbers and text that are read otherwise than they are on paper.

use super::body::{Body, Origin};
use crate::common::notation::Operator;
use crate::common::{Fix, Problem, Span, deeper};
use crate::syntax::ast::{Expr, ExprKind, Statement, StatementKind};
use crate::syntax::{self, comma_in_number};

pub fn suspect(expr: &Expr, body: &Body) -> Option<Problem> {
    let (name, items) = match (&expr.kind, body.built_in_call(expr)) {
        (ExprKind::Text(text), _) => return single_quotes(text, expr.span, body),
        (ExprKind::Binary { .. }, _) => {
            return per_cent(expr, body).or_else(|| to_degrees(expr, body));
        }
        (ExprKind::List(items), _) => ("", items.iter().collect()),
        (_, call) => call?,
    };
    (decimal_comma(name, &items, body).or_else(|| missing_comma(name, &items, body)))
        .or_else(|| radians(name, items.last()?, body))
}

fn between<'t>(left: &Expr, right: &Expr, body: &Body<'t>) -> &'t str {
    body.typed(Span {
        start: left.span.end.min(right.span.start),
        end: right.span.start,
        ..left.span
    })
}

fn offering(problem: Problem, span: Span, fixes: &[Fix], body: &Body) -> Problem {
    syntax::offering(problem.at(span), body.file.sources.get(span.source), fixes)
}

/// `print 3,14 * r`, `round(2,5)` and `[1,5, 2,5]`
fn decimal_comma(callee: &str, items: &[&Expr], body: &Body) -> Option<Problem> {
    let touches = |pair: &&[&Expr]| between(pair[0], pair[1], body) == ",";
    let is_spaced = items.windows(2).any(|pair| between(pair[0], pair[1], body).starts_with(", "));
    let is_zero = |it: &[&Expr]| body.typed(it[1].span) == "0";
    let is_sum = |it: &&Expr| matches!(it.kind, ExprKind::Binary { .. });
    let pairs = || items.windows(2).filter(touches);
    let is_likely = match callee {
        "print" | "round" => true,
        "" | "max" | "min" => {
            is_spaced && !pairs().any(is_zero) || items.len() == 2 && items.iter().any(is_sum)
        }
        _ => false,
    };
    // A long row of numbers is read once, not once for each comma.
    let (pair, fixes) = pairs().take(if is_likely { 5 } else { 0 }).find_map(|pair| {
        let text = &body.file.sources.get(pair[0].span.source).text;
        let fixes = comma_in_number(text, pair[0].span.bytes().end);
        (!fixes.is_empty()).then_some((pair, fixes))
    })?;
    let comma = Span { start: pair[0].span.end, end: pair[1].span.start, ..pair[0].span };
    let problem = problem!("This comma separates two values, and is no part of a number.");
    Some(
        offering(problem, comma, &fixes, body)
            .hint(msg!("If you mean two values, put a space after it.")),
    )
}

/// `goto 50 -70` and `[1 -2]`
fn missing_comma(callee: &str, items: &[&Expr], body: &Body) -> Option<Problem> {
    let takes_place = matches!(callee, "goto" | "jump" | "turn_to");
    let is_turtle = |it: &Expr| it.root().is_some() && between(it, items[1], body).starts_with('.');
    let lacks_one = takes_place && (items.len() == 1 || items.len() == 2 && is_turtle(items[0]));
    items.iter().find_map(|item| {
        let ExprKind::Binary { operator: Operator::Subtract, left, right } = &item.kind else {
            return None;
        };
        let looks_negative = matches!(callee, "" | "max" | "min")
            && between(left, right, body) == " -"
            && number(left).and(number(right)).is_some();
        let gap = left.span.bytes().end..right.span.bytes().start;
        let fix =
            Fix::replace(gap, ", -").saying(|code| msg!("For two values, write `{code}`", code));
        let problem = problem!("This is a subtraction, so it is one number and not two.");
        (lacks_one || looks_negative).then(|| offering(problem, item.span, &[fix], body))
    })
}

/// The value of a number that is written out.
pub fn number(expr: &Expr) -> Option<f64> {
    match &expr.kind {
        // Larger ones would be rounded.
        ExprKind::Whole(whole) => i32::try_from(whole).ok().map(f64::from),
        ExprKind::Decimal(decimal) => Some(*decimal),
        ExprKind::Negate(inner) if !matches!(inner.kind, ExprKind::Negate(_)) => {
            number(inner).map(|it| -it)
        }
        _ => None,
    }
}

/// `15% - 3`, and `15%` at the end of a line, which takes the next line for its divisor.
fn per_cent(expr: &Expr, body: &Body) -> Option<Problem> {
    let ExprKind::Binary { operator: Operator::Remainder, left, right } = &expr.kind else {
        return None;
    };
    let sign = between(left, right, body);
    let is_unit = body.typed(left.span).ends_with(|it: char| it.is_ascii_digit())
        && sign.starts_with('%')
        && (sign.contains('\n') || body.typed(right.span).starts_with("- "));
    let problem = problem!("`%` gives the remainder of a division. It does not mean per cent.");
    is_unit.then(|| problem.at(expr.span).hint(msg!("For per cent, divide: `15 / 100`.")))
}

/// `x =- 1`
pub fn swapped_signs(statement: &Statement, body: &Body) -> Option<Problem> {
    let StatementKind::Assign { targets, values } = &statement.kind else { return None };
    let ([target], [value]) = (&targets[..], &values[..]) else { return None };
    let at = value.span.bytes().start;
    (between(target, value, body) == " =" && body.typed(value.span).starts_with("- ")).then(|| {
        let fix = Fix::replace(at - 1..at + 1, "-=")
            .saying(|code| msg!("To subtract, write `{code}`", code));
        offering(
            problem!("`=-` sets the variable to a negative value."),
            statement.span,
            &[fix],
            body,
        )
    })
}

/// `cos(pi / 2)`
fn radians(callee: &str, angle: &Expr, body: &Body) -> Option<Problem> {
    let takes_angle = matches!(callee, "sin" | "cos" | "tan" | "left" | "right" | "face");
    (takes_angle && has_factor(angle, body, 3, &|it| is_pi(it, body))).then(|| {
        problem!(
            "`{function}` takes degrees, but this angle seems to be in radians.",
            function = callee
        )
        .at(angle.span)
        .hint(msg!("A full turn is 360 and not `2 * pi`, so write 180 in place of `pi`."))
    })
}

/// `atan(x) * 180 / pi`
fn to_degrees(expr: &Expr, body: &Body) -> Option<Problem> {
    let ExprKind::Binary { operator: Operator::Divide, left, right } = &expr.kind else {
        return None;
    };
    let is_angle =
        |it: &Expr| matches!(body.built_in_call(it), Some(("asin" | "acos" | "atan" | "atan2", _)));
    let converts = is_pi(right, body)
        && has_factor(left, body, 0, &|it| number(it) == Some(180.0))
        && has_factor(left, body, 3, &is_angle);
    converts.then(|| {
        problem!("This angle is in degrees already.")
            .at(expr.span)
            .hint(msg!("Leave out `* 180 / pi`."))
    })
}

fn is_pi(expr: &Expr, body: &Body) -> bool {
    let is_typed =
        || ["3.14", "6.28", "1.57"].iter().any(|it| body.typed(expr.span).starts_with(it));
    body.builtin(expr).is_some_and(|it| it.name == "pi")
        || matches!(expr.kind, ExprKind::Decimal(_)) && is_typed()
}

/// Whether it is a multiple of something that passes `test`, looking through `depth` variables.
fn has_factor(expr: &Expr, body: &Body, depth: usize, test: &dyn Fn(&Expr) -> bool) -> bool {
    let has = |part: &Expr| deeper(|| has_factor(part, body, depth, test));
    test(expr)
        || match &expr.kind {
            // `x * pi * 180 / y` is on its way to degrees.
            ExprKind::Binary { operator: Operator::Multiply, left, right } => {
                let is_turn = |it: &Expr| depth > 0 && matches!(number(it), Some(180.0 | 360.0));
                [(left, right), (right, left)].iter().any(|(it, other)| {
                    has(it) && !(is_turn(other) && has_factor(it, body, 0, &|it| is_pi(it, body)))
                })
            }
            ExprKind::Binary { operator: Operator::Divide, left, right } => {
                has(left) && !deeper(|| has_factor(right, body, 0, test))
            }
            ExprKind::Binary { operator: Operator::Add | Operator::Subtract, left, right } => {
                has(left) || has(right)
            }
            ExprKind::Negate(part) | ExprKind::Range { end: part, .. } => has(part),
            ExprKind::Name(name) if depth > 0 => {
                matches!(body.origins(name), Some([Origin::Value(value) | Origin::ItemOf(value)])
                if has_factor(value, body, depth - 1, test))
            }
            _ => false,
        }
}

/// `'{x}'`. A backslash shows that the quotes were chosen to keep everything as it is.
fn single_quotes(text: &str, span: Span, body: &Body) -> Option<Problem> {
    if !body.typed(span).starts_with(['\'', '‘', '‚']) || !text.contains('{') || text.contains('\\')
    {
        return None;
    }
    let source = body.file.sources.get(span.source);
    let inserts = |rest: &str| {
        let Some((inside, _)) = rest.split_once('}') else { return false };
        let name = inside.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or("");
        let is_style = inside.contains([';', ',']) || inside.contains(": ");
        // What is put in by `replace` has to stay as it is until then.
        !is_style
            && body.sees(name)
            && !(source.text.contains("replace")
                && source.text.contains(&format!("'{{{inside}}}'")))
    };
    let mut pieces = text.split('{');
    let escaped = |piece: &str| piece.replace('"', "\\\"");
    let (mut double, mut any) = (escaped(pieces.next()?), false);
    for piece in pieces {
        let is_insertion = inserts(piece);
        any |= is_insertion;
        double += if is_insertion { "{" } else { "\\{" };
        double += &escaped(piece);
    }
    let fix = Fix::replace(span.bytes(), format!("\"{double}\""))
        .saying(|code| msg!("To insert the value, use double quotes: `{code}`", code));
    any.then(|| offering(problem!("In single quotes, braces insert nothing."), span, &[fix], body))
}
