//! Operators by their precedence, and `=>` functions.

use std::rc::Rc;

use super::literals::{comparison, is_literal, operator};
use super::statements::check_parameters;
use super::{Builder, Cursor, Node, Role, Rule};
use crate::common::Fix;
use crate::syntax::ast::{
    Block, Expr, ExprKind, Function, Operator, Parameter, Statement, StatementKind,
};
use crate::syntax::fault::{Expected, Fault, Parsed, mistake};

/// How tightly an operator holds its operands, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Negation,
    Power,
}

impl<'a> Builder<'a> {
    /// A whole expression, pipes and all.
    pub(super) fn expression(&mut self, row: &mut Cursor<'a>) -> Parsed<Expr> {
        self.part(row.position(), |this| {
            let first = this.choice(row, Self::expression)?;
            this.stages(first, row)
        })
    }

    /// An expression that stops at a pipe, as the argument of a command does.
    pub(super) fn value(&mut self, row: &mut Cursor<'a>) -> Parsed<Expr> {
        self.part(row.position(), |this| this.choice(row, Self::value))
    }

    /// `a if c else b`, or a `=>` function whose result is read by `body`.
    fn choice(
        &mut self,
        row: &mut Cursor<'a>,
        body: fn(&mut Self, &mut Cursor<'a>) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        if row.rule_ahead(1) == Some(Rule::arrow) && (row.at(Rule::name) || row.at(Rule::round)) {
            return self.lambda(row, body);
        }
        let start = row.position();
        let then = self.operation(row, Level::Or)?;
        let condition =
            row.skip(Rule::kw_if).then(|| self.operation(row, Level::Or)).transpose()?;
        if let Some(arrow) = row.take_if(Rule::arrow) {
            return misplaced_arrow(&arrow);
        }
        let Some(condition) = condition else { return Ok(then) };
        row.expect(Rule::kw_else, Expected::Else)?;
        let otherwise = Box::new(self.value(row)?);
        let (condition, then) = (Box::new(condition), Box::new(then));
        self.parent(ExprKind::Conditional { condition, then, otherwise }, start..row.end)
    }

    fn lambda(
        &mut self,
        row: &mut Cursor<'a>,
        result: fn(&mut Self, &mut Cursor<'a>) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let head = row.take()?;
        let arrow = row.take()?;
        let parameters = self.lambda_parameters(&head, &arrow)?;
        let body = if row.at(Rule::block) {
            self.block(row)?
        } else {
            let value = result(self, row)?;
            let span = value.span;
            let kind = StatementKind::Return(Some(value));
            Block { statements: vec![Statement { kind, span }], span }
        };
        let function = Rc::new(Function { parameters, body });
        self.parent(ExprKind::Lambda(function), head.bytes().start..row.end)
    }

    fn lambda_parameters(&mut self, head: &Node<'a>, arrow: &Node) -> Parsed<Vec<Parameter>> {
        if head.rule() == Rule::name {
            return Ok(vec![Parameter { name: self.name(head), default: None, changing: false }]);
        }
        let parameters = self.items(head, |this, row| {
            let (name, default) = match row.take_if(Rule::alias) {
                Some(alias) => (this.name(&alias.children().take()?), Some(this.expression(row)?)),
                None => match this.expression(row)?.kind {
                    ExprKind::Name(name) => (name, None),
                    _ => return misplaced_arrow(arrow),
                },
            };
            Ok(Parameter { name, default, changing: false })
        })?;
        check_parameters(&parameters, true)?;
        Ok(parameters)
    }

    /// An operand with every operator after it that is at least as tight as `loosest`.
    pub(super) fn operation(&mut self, row: &mut Cursor<'a>, loosest: Level) -> Parsed<Expr> {
        self.part(row.position(), |this| {
            let mut left = this.prefixed(row, loosest)?;
            while let Some(level) = level_ahead(row).filter(|&level| level >= loosest) {
                let start = left.span.bytes().start;
                let kind = this.infix(Box::new(left), level, row)?;
                left = this.parent(kind, start..row.end)?;
            }
            Ok(left)
        })
    }

    fn prefixed(&mut self, row: &mut Cursor<'a>, loosest: Level) -> Parsed<Expr> {
        let start = row.position();
        let kind = if row.skip(Rule::minus) {
            // Otherwise `i--` would quietly subtract the negated next line.
            if self.text[..start].ends_with('-')
                && self.text[row.end..row.position()].contains('\n')
            {
                return Err(Fault::stuck(start, Expected::Value));
            }
            self.note(Role::Negation, start);
            ExprKind::Negate(Box::new(self.operation(row, Level::Negation)?))
        } else if let Some(word) = row.take_if(Rule::kw_not) {
            let operand = self.operation(row, Level::Not)?;
            if loosest > Level::Not {
                return mistake(
                    word.bytes(),
                    msg!("`not` needs brackets after a comparison sign."),
                )
                .fix(Fix::wrap(start..row.end, "(", ")"))
                .refuse();
            }
            ExprKind::Not(Box::new(operand))
        } else {
            return self.chain(row, usize::MAX);
        };
        self.parent(kind, start..row.end)
    }

    fn infix(&mut self, left: Box<Expr>, level: Level, row: &mut Cursor<'a>) -> Parsed<ExprKind> {
        if level == Level::Comparison {
            let mut rest = Vec::with_capacity(1);
            while let Some(sign) = row.take_if(Rule::comparison) {
                rest.push((comparison(sign.text()), self.operation(row, Level::Range)?));
            }
            return Ok(ExprKind::Compare { first: left, rest });
        }
        let sign = row.take()?;
        let right = Box::new(self.operation(row, level.of_right_side())?);
        if level <= Level::And {
            self.refuse_bare_value(&left, &sign, &right)?;
        }
        Ok(match level {
            Level::Or => ExprKind::Or(left, right),
            Level::And => ExprKind::And(left, right),
            Level::Range => {
                let step = row.skip(Rule::step).then(|| self.operation(row, Level::Sum));
                let step = step.transpose()?.map(Box::new);
                ExprKind::Range { start: left, end: right, inclusive: sign.text() == "..", step }
            }
            _ => ExprKind::Binary { operator: operator(sign.text()), left, right },
        })
    }

    /// `x == 1 or 2`, which would work whenever `x` is 1 and so hide its fault.
    fn refuse_bare_value(&self, left: &Expr, word: &Node, right: &Expr) -> Parsed<()> {
        let last = match &left.kind {
            ExprKind::Or(_, last) | ExprKind::And(_, last) => last,
            _ => left,
        };
        let ExprKind::Compare { first, rest } = &last.kind else { return Ok(()) };
        if !is_literal(right) || is_literal(first) {
            return Ok(());
        }
        let (sign, value) = (rest[0].0.symbol(), self.typed(right.span));
        let mut fix =
            Fix::insert(right.span.bytes().start, format!("{} {sign} ", self.typed(first.span)));
        // "Is not 1 or 2" rules out both, and "is 1 and 2" allows either.
        if matches!(sign, "!=" | "==") {
            fix = fix.and(Fix::replace(word.bytes(), if sign == "==" { "or" } else { "and" }));
        }
        let message = msg!(
            "Each side of `{keyword}` must be true or false by itself, and `{value}` is neither.",
            value,
            keyword = word.text()
        );
        mistake(right.span.bytes(), message).fix(fix).refuse()
    }
}

impl Level {
    fn of_right_side(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And | Self::Not => Self::Not,
            Self::Comparison => Self::Range,
            Self::Range => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product | Self::Negation | Self::Power => Self::Negation,
        }
    }
}

fn level_ahead(row: &Cursor) -> Option<Level> {
    let node = row.rest().first()?;
    Some(match node.rule() {
        Rule::kw_or => Level::Or,
        Rule::kw_and => Level::And,
        Rule::comparison => Level::Comparison,
        // Dots with nothing after them end a slice.
        Rule::dots if row.rest().len() > 1 => Level::Range,
        Rule::minus | Rule::sign => match operator(node.text()) {
            Operator::Add | Operator::Subtract => Level::Sum,
            Operator::Power => Level::Power,
            _ => Level::Product,
        },
        _ => return None,
    })
}

pub(super) fn misplaced_arrow<T>(arrow: &Node) -> Parsed<T> {
    mistake(
        arrow.bytes(),
        msg!("`=>` makes a function, as in `x => x + 1`. The sign for \"at least\" is `>=`."),
    )
    .fix(Fix::replace(arrow.bytes(), ">="))
    .refuse()
}
