//! Numbers, text, names and signs: what the characters stand for.

use std::rc::Rc;

use dashu_int::UBig;
use unicode_normalization::UnicodeNormalization;

use super::{Builder, Node, Rule};
use crate::common::Fix;
use crate::syntax::ast::{Align, Comparison, Expr, ExprKind, Format, Name, Operator, Piece};
use crate::syntax::fault::{Expected, Fault, Parsed, mistake};

/// The greatest width, or number of digits, in `{x:8.2}`. No screen or page has use for more.
pub const WIDEST_FORMAT: u16 = 1_000;

impl<'a> Builder<'a> {
    pub(super) fn literal(&self, node: &Node<'a>) -> Parsed<ExprKind> {
        Ok(match node.rule() {
            Rule::name => ExprKind::Name(self.name(node)),
            Rule::number => number(node)?,
            Rule::dice => {
                let (count, faces) = node.text().split_once('d').unwrap_or_default();
                ExprKind::Dice { count: whole(count), faces: whole(faces) }
            }
            Rule::kw_true => ExprKind::Boolean(true),
            Rule::kw_false => ExprKind::Boolean(false),
            Rule::kw_nothing => ExprKind::Nothing,
            Rule::raw_text => ExprKind::Text(unquoted(node)?.to_owned()),
            Rule::column => ExprKind::Column(self.column(node)?),
            Rule::variable => ExprKind::Variable(self.name(&node.children().take()?)),
            _ => return Err(Fault::stuck(node.bytes().start, Expected::Value)),
        })
    }

    pub(super) fn column(&self, node: &Node) -> Parsed<Name> {
        Ok(Name { text: normalized(unquoted(node)?), span: self.span(node.bytes()) })
    }

    pub(super) fn text(&mut self, node: &Node<'a>) -> Parsed<ExprKind> {
        let row = &mut node.children();
        let mut pieces = Vec::new();
        while !row.rest().is_empty() {
            let piece = row.take()?;
            pieces.push(match piece.rule() {
                Rule::insertion => self.inside(false, |this| this.insertion(&piece))?,
                rule => Piece::Text(unescaped(piece.text(), rule == Rule::curly_characters)),
            });
        }
        Ok(match pieces.as_mut_slice() {
            [] => ExprKind::Text(String::new()),
            [Piece::Text(only)] => ExprKind::Text(std::mem::take(only)),
            _ => ExprKind::Template(pieces),
        })
    }

    fn insertion(&mut self, node: &Node<'a>) -> Parsed<Piece> {
        let row = &mut node.children();
        let value = self.expression(row)?;
        let layout = row.take_if(Rule::format);
        row.finish()?;
        if let Some(line_end) = node.text().find('\n') {
            return Err(Fault::stuck(node.bytes().start + line_end, Expected::Quote));
        }
        Ok(Piece::Value(value, layout.map_or(Ok(Format::default()), |layout| format(&layout))?))
    }
}

/// Whether this is a number or a text, written out.
pub(super) fn is_literal(value: &Expr) -> bool {
    use ExprKind::{Decimal, Template, Text, Whole};
    matches!(value.kind, Whole(_) | Decimal(_) | Text(_) | Template(_))
}

pub(super) fn normalized(name: &str) -> Rc<str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

pub(super) fn operator(sign: &str) -> Operator {
    match sign {
        "+" => Operator::Add,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "//" => Operator::FloorDivide,
        "%" => Operator::Remainder,
        "^" => Operator::Power,
        _ => Operator::Subtract,
    }
}

pub(super) fn comparison(sign: &str) -> Comparison {
    match sign {
        "==" => Comparison::Equal,
        "!=" => Comparison::NotEqual,
        "<" => Comparison::Less,
        "<=" => Comparison::LessOrEqual,
        ">" => Comparison::Greater,
        ">=" => Comparison::GreaterOrEqual,
        "in" => Comparison::In,
        _ => Comparison::NotIn,
    }
}

fn whole(digits: &str) -> UBig {
    digits.parse().expect("the grammar lets only digits and underscores through")
}

fn number(node: &Node) -> Parsed<ExprKind> {
    let typed = node.text();
    if !typed.contains(['.', 'e', 'E']) {
        return Ok(ExprKind::Whole(whole(typed).into()));
    }
    match typed.replace('_', "").replace(['−', '–'], "-").parse::<f64>() {
        Ok(decimal) if decimal.is_finite() => Ok(ExprKind::Decimal(decimal)),
        _ => {
            mistake(node.bytes(), msg!("This is too large for a decimal, which ends near 1.8e308."))
                .hint(msg!("Whole numbers have no limit: `10^400` is fine."))
                .refuse()
        }
    }
}

fn unquoted<'a>(node: &Node<'a>) -> Parsed<&'a str> {
    node.children().finish()?;
    let mut letters = node.text().chars();
    letters.next();
    letters.next_back();
    Ok(letters.as_str())
}

fn unescaped(typed: &str, curly: bool) -> String {
    let mut text = String::with_capacity(typed.len());
    let mut letters = typed.chars();
    while let Some(letter) = letters.next() {
        if letter != '\\' {
            text.push(letter);
            continue;
        }
        match letters.next() {
            Some('n') => text.push('\n'),
            Some('r') => text.push('\r'),
            Some('t') => text.push('\t'),
            Some('“' | '”' | '„') if curly => text.push('"'),
            Some(itself @ ('"' | '\\' | '{' | '}')) => text.push(itself),
            other => text.extend(std::iter::once('\\').chain(other)),
        }
    }
    text
}

/// Reads `:>8.2`.
fn format(node: &Node) -> Parsed<Format> {
    let typed = node.text()[1..].trim();
    let align = match typed.chars().next() {
        Some('<') => Some(Align::Left),
        Some('^') => Some(Align::Centre),
        Some('>') => Some(Align::Right),
        _ => None,
    };
    let numbers = &typed[usize::from(align.is_some())..];
    let (width, digits) = match numbers.split_once('.') {
        Some((width, digits)) => (width, Some(digits)),
        None => (numbers, None),
    };
    let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let bytes = node.bytes();
    if !all_digits(width) || digits.is_some_and(|digits| digits.is_empty() || !all_digits(digits)) {
        let problem = mistake(bytes.clone(), msg!("`:{typed}` is not a format.", typed));
        let bare = typed.trim_end_matches(['f', 'd', 's']);
        let problem = match bare.len() < typed.len() {
            true if bare.is_empty() => problem.fix(Fix::remove(bytes)),
            true => problem.fix(Fix::replace(bytes, format!(":{bare}"))),
            false => problem
                .hint(msg!("For a brace that is just text, write `\\{{`, or use single quotes.")),
        };
        return problem
            .hint(msg!(
                "`{{x:.2}}` gives two decimal places, and `{{x:>8}}` or `{{x:<8}}` a width \
                 of eight."
            ))
            .refuse();
    }
    let size = |digits: &str| match digits.parse() {
        Ok(size) if size <= WIDEST_FORMAT => Ok(size),
        _ if digits.is_empty() => Ok(0),
        _ => mistake(
            bytes.clone(),
            msg!("A format's numbers go up to {most}.", most = WIDEST_FORMAT),
        )
        .refuse(),
    };
    let zeros = width.len() > 1 && width.starts_with('0');
    Ok(Format { align, zeros, width: size(width)?, digits: digits.map(size).transpose()? })
}
