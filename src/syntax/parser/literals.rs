//! Numbers, text, names and signs: what the characters stand for.

use std::rc::Rc;

use dashu_int::UBig;
use unicode_normalization::UnicodeNormalization;

use super::{Builder, Node, Rule};
use crate::common::Fix;
use crate::common::notation::WIDEST_FORMAT;
use crate::syntax::ast::{Align, Comparison, Expr, ExprKind, Format, Name, Operator, Piece};
use crate::syntax::fault::{Expected, Fault, Parsed, mistake};
use crate::syntax::scanner::margin_of;

impl<'a> Builder<'a> {
    pub(super) fn literal(&self, node: &Node<'a>) -> Parsed<ExprKind> {
        Ok(match node.rule() {
            Rule::name => ExprKind::Name(self.name(node)),
            Rule::number => number(node)?,
            Rule::dice => {
                let (count, faces) = node.text().split_once('d').unwrap_or_default();
                ExprKind::Dice { count: whole(count).into(), faces: whole(faces) }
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
        let margin = margin_of(node.text());
        let mut pieces = Vec::new();
        while !row.rest().is_empty() {
            let piece = row.take()?;
            pieces.push(match piece.rule() {
                Rule::insertion => self.inside(false, |this| this.insertion(&piece))?,
                Rule::long_characters => {
                    let ends = [pieces.is_empty(), row.rest().is_empty()];
                    Piece::Text(unescaped(&without_margin(&piece, margin, ends)?, false))
                }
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
        let sizes = layout.as_ref().map_or(Ok(Vec::new()), |layout| self.sizes(layout))?;
        if let Some(line_end) = node.text().find('\n') {
            return Err(Fault::stuck(node.bytes().start + line_end, Expected::Quote));
        }
        let (format, computed) = layout.map_or(Ok(Default::default()), |layout| format(&layout))?;
        let mut sizes = sizes.into_iter();
        Ok(Piece::Value(value, format, Box::new(computed.map(|it| it.then(|| sizes.next())?))))
    }

    fn sizes(&mut self, format: &Node<'a>) -> Parsed<Vec<Expr>> {
        let size = |size: &Node<'a>| {
            let row = &mut size.children();
            let value = self.expression(row)?;
            row.finish().map(|()| value)
        };
        format.children().rest().iter().map(size).collect()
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
                .hint(msg!("Whole numbers go much further: `10^400` is fine."))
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

/// A piece of a text in `"""`, which may be its first and its last, without the layout.
fn without_margin(piece: &Node, margin: Option<&str>, [first, last]: [bool; 2]) -> Parsed<String> {
    let all: Vec<&str> = piece.text().split('\n').collect();
    let (mut lines, mut at) = (Vec::new(), piece.bytes().start);
    for (index, &line) in all.iter().enumerate() {
        let is_final = index + 1 == all.len();
        let is_blank = line.trim().is_empty() && !is_final;
        match line.strip_prefix(margin.unwrap_or_default()) {
            _ if index == 0 && first && is_blank => {}
            _ if index == 0 => lines.push(line),
            _ if is_final && last && margin.is_some() => {}
            Some(rest) => lines.push(rest),
            None if is_blank => lines.push(""),
            None => {
                let indentation = at..at + line.len() - line.trim_start().len();
                return mistake(
                    at..at + line.len(),
                    msg!("Each line of this text must begin with the same spaces as its closing `\"\"\"`."),
                )
                .fix(Fix::replace(indentation, margin.unwrap_or_default()).saying(|_| {
                    msg!("Move this line to the right, or the closing quotes to the left.")
                }))
                .refuse();
            }
        }
        at += line.len() + 1;
    }
    Ok(lines.join("\n"))
}

/// Reads `:>8.2`, and tells whether the width and the digits are computed.
fn format(node: &Node) -> Parsed<(Format, [bool; 2])> {
    const COMPUTED: &str = "}";
    let typed = node.text()[1..].trim();
    let sizes = node.children();
    let shape = sizes
        .rest()
        .iter()
        .fold(typed.to_owned(), |it, size| it.replacen(size.text(), COMPUTED, 1));
    let align = match typed.chars().next() {
        Some('<') => Some(Align::Left),
        Some('^') => Some(Align::Centre),
        Some('>') => Some(Align::Right),
        _ => None,
    };
    let numbers = &shape[usize::from(align.is_some())..];
    let (width, digits) = match numbers.split_once('.') {
        Some((width, digits)) => (width, Some(digits)),
        None => (numbers, None),
    };
    let zeros = width.len() > 1 && width.starts_with('0');
    let computed = [&width[usize::from(zeros)..] == COMPUTED, digits == Some(COMPUTED)];
    let (width, digits) = (if computed[0] { "" } else { width }, digits.filter(|_| !computed[1]));
    let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let bytes = node.bytes();
    if !all_digits(width) || digits.is_some_and(|digits| digits.is_empty() || !all_digits(digits)) {
        let problem = mistake(bytes.clone(), msg!("`:{typed}` is not a format.", typed));
        let bare = typed.trim_end_matches(['f', 'd', 's']);
        let problem = match bare.len() < typed.len() && !bare.ends_with(char::is_alphabetic) {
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
    Ok((
        Format { align, zeros, width: size(width)?, digits: digits.map(size).transpose()? },
        computed,
    ))
}
