//! Operands, what brackets hold, and the calls, indexes and dots after an operand.

use super::expressions::Level;
use super::literals::is_literal;
use super::{Builder, Cursor, Node, Role, Rule};
use crate::common::{Fix, Problem};
use crate::syntax::ast::{CallStyle, Clause, Collection, Expr, ExprKind};
use crate::syntax::fault::{Expected, Fault, Parsed, mistake};
use crate::syntax::mistakes::{comma_mistake, unclear_product};

impl<'a> Builder<'a> {
    /// An operand and what follows it directly, taking at most `length` nodes.
    pub(super) fn chain(&mut self, row: &mut Cursor<'a>, length: usize) -> Parsed<Expr> {
        let start = row.position();
        let mut chain = self.operand(row)?;
        let mut after_dot = false;
        for _ in 1..length {
            if !matches!(row.rule_ahead(0), Some(Rule::dot | Rule::round | Rule::square)) {
                break;
            }
            let link = row.take()?;
            self.note(Role::Attached, link.bytes().start);
            chain = match link.rule() {
                // A full stop after a number or a text does not make the next line go on with it.
                Rule::dot if link.text().contains('\n') && is_literal(&chain) => {
                    return Err(Fault::stuck(link.bytes().start + 1, Expected::Field));
                }
                Rule::dot => {
                    let name = self.name(&link.children().take()?);
                    self.parent(ExprKind::Dot { target: Box::new(chain), name }, start..row.end)?
                }
                Rule::round => {
                    let arguments = self.bracketed_arguments(&link)?;
                    self.refuse_product(&chain, &link)?;
                    self.call(chain, after_dot, arguments, CallStyle::Brackets, row.end)?
                }
                _ => {
                    let kind = self.inside(false, |this| this.index(Box::new(chain), &link))?;
                    self.parent(kind, start..row.end)?
                }
            };
            after_dot = link.rule() == Rule::dot;
        }
        Ok(chain)
    }

    /// `2(x + 1)` and `(a + b)(a - b)` can never be calls.
    fn refuse_product(&self, callee: &Expr, round: &Node) -> Parsed<()> {
        use ExprKind::{Binary, Decimal, Negate, Whole};
        if !matches!(callee.kind, Whole(_) | Decimal(_) | Binary { .. } | Negate(_)) {
            return Ok(());
        }
        let between = callee.span.bytes().end..round.bytes().start;
        let both = callee.span.bytes().start..round.bytes().end;
        let unclear = unclear_product(&self.text[..both.start], self.typed(callee.span), "(…)");
        let mut problem = mistake(both, msg!("Multiplication needs its sign, `*`."));
        problem = match unclear {
            Some(hint) => problem.hint(hint),
            None => problem.fix(Fix::replace(between.clone(), " * ")),
        };
        if !between.is_empty() {
            problem = problem.fix(
                Fix::replace(between, ", ")
                    .saying(|code| msg!("For two values, write `{code}`", code)),
            );
        }
        problem.refuse()
    }

    pub(super) fn operand(&mut self, row: &mut Cursor<'a>) -> Parsed<Expr> {
        let node = row.take()?;
        let kind = match node.rule() {
            Rule::round => return self.group(&node),
            Rule::square => self.list(&node)?,
            Rule::curly => self.set_or_map(&node)?,
            Rule::text => self.text(&node)?,
            _ => return Ok(self.leaf(self.literal(&node)?, node.bytes())),
        };
        self.parent(kind, node.bytes())
    }

    /// The items between brackets, which may be none.
    pub(super) fn items<T>(
        &mut self,
        brackets: &Node<'a>,
        item: impl FnMut(&mut Self, &mut Cursor<'a>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let row = &mut brackets.children();
        if row.rest().is_empty() {
            return Ok(Vec::new());
        }
        let items = self.inside(true, |this| this.separated(row, item))?;
        row.finish()?;
        Ok(items)
    }

    fn group(&mut self, round: &Node<'a>) -> Parsed<Expr> {
        let (bytes, row) = (round.bytes(), &mut round.children());
        if let Some(alias) = row.take_if(Rule::alias) {
            return Err(Fault::stuck(alias.bytes().end - 1, Expected::Closer));
        }
        let as_list = |open, close| {
            Fix::replace(bytes.start..bytes.start + 1, open)
                .and(Fix::replace(bytes.end - 1..bytes.end, close))
        };
        if row.rest().is_empty() {
            return mistake(bytes.clone(), msg!("These brackets hold no value."))
                .hint(msg!("An empty list is `[]`."))
                .refuse();
        }
        let inner = self.inside(false, |this| this.expression(row))?;
        if let Some(comma) = row.take_if(Rule::comma) {
            if row.rest().is_empty() {
                return Ok(self.leaf(inner.kind, bytes));
            }
            self.separated(row, |this, row| this.argument(row, Self::expression))?;
            row.finish()?;
            let list = as_list("[", "]");
            if let Some(problem) = comma_mistake(self.text, comma.bytes().start) {
                let list = list.saying(|code| msg!("For a list of numbers, write `{code}`", code));
                return problem.fix(list).refuse();
            }
            let message = msg!(
                "Round brackets hold one value. Several values make a list, in square brackets."
            );
            return mistake(bytes, message).fix(list).refuse();
        }
        row.finish()?;
        Ok(self.leaf(inner.kind, bytes))
    }

    fn list(&mut self, square: &Node<'a>) -> Parsed<ExprKind> {
        if !square.holds(Rule::for_clause) {
            return Ok(ExprKind::List(self.items(square, Self::expression)?));
        }
        self.comprehension(square, Collection::List)
    }

    fn comprehension(&mut self, brackets: &Node<'a>, makes: Collection) -> Parsed<ExprKind> {
        self.inside(false, |this| {
            let row = &mut brackets.children();
            let mut entry = vec![this.expression(row)?];
            entry.extend(row.skip(Rule::colon).then(|| this.expression(row)).transpose()?);
            let mut clauses = Vec::new();
            while row.at(Rule::for_clause) || row.at(Rule::if_clause) {
                let clause = &mut row.take()?.children();
                clauses.push(match clause.take()?.rule() {
                    Rule::kw_if => Clause::If(this.expression(clause)?),
                    _ => {
                        let (variables, items) = this.loop_heading(clause)?;
                        Clause::For { variables, items }
                    }
                });
                clause.finish()?;
                // Each clause is a loop or a test around those after it.
                this.height += 1;
            }
            row.finish()?;
            Ok(ExprKind::Comprehension { makes, entry: entry.into(), clauses: clauses.into() })
        })
    }

    fn index(&mut self, target: Box<Expr>, square: &Node<'a>) -> Parsed<ExprKind> {
        let row = &mut square.children();
        if row.rest().is_empty() || square.holds(Rule::comma) || square.holds(Rule::for_clause) {
            self.list(square)?;
            return not_an_index(&target, square).refuse();
        }
        let first = (!row.at(Rule::dots)).then(|| self.expression(row)).transpose()?.map(Box::new);
        let kind = match (first, row.take_if(Rule::dots)) {
            (Some(index), None) => ExprKind::Index { target, index },
            (start, dots) => {
                let end = (!row.rest().is_empty()).then(|| self.operation(row, Level::Sum));
                let end = end.transpose()?.map(Box::new);
                let inclusive = end.is_none() || dots.is_some_and(|dots| dots.text() == "..");
                ExprKind::OpenSlice { target, start, end, inclusive }
            }
        };
        row.finish()?;
        Ok(kind)
    }

    fn set_or_map(&mut self, curly: &Node<'a>) -> Parsed<ExprKind> {
        if curly.holds(Rule::for_clause) {
            let makes = if curly.holds(Rule::colon) { Collection::Map } else { Collection::Set };
            return self.comprehension(curly, makes);
        }
        let entries = self.items(curly, |this, row| {
            let first = this.expression(row)?;
            Ok((first, row.skip(Rule::colon).then(|| this.expression(row)).transpose()?))
        })?;
        if !entries.is_empty() && entries.iter().all(|(_, value)| value.is_none()) {
            return Ok(ExprKind::Set(entries.into_iter().map(|(member, _)| member).collect()));
        }
        let pairs = entries.into_iter().map(|(mut key, value)| {
            let Some(value) = value else {
                let message =
                    msg!("Every entry of a map is `key: value`, but this one has no colon.");
                return mistake(key.span.bytes(), message).refuse();
            };
            // In `{(key): 1}` the span of the expression is wider than that of the name.
            if let ExprKind::Name(name) = &key.kind
                && name.span == key.span
            {
                key.kind = ExprKind::Text(name.text.to_string());
            }
            Ok((key, value))
        });
        Ok(ExprKind::Map(pairs.collect::<Parsed<_>>()?))
    }
}

fn not_an_index(target: &Expr, square: &Node) -> Problem {
    let (bytes, inside) = (square.bytes(), square.children());
    let before = target.span.bytes().end..bytes.start;
    let problem =
        mistake(bytes.clone(), msg!("Square brackets after a value pick one item, by one index."));
    let as_argument = Fix::replace(before.clone(), "(")
        .and(Fix::insert(bytes.end, ")"))
        .saying(|code| msg!("To give this list to a function, write `{code}`", code));
    match (&target.kind, inside.rest()) {
        (ExprKind::Name(_) | ExprKind::Dot { .. }, [_, comma, index]) if before.is_empty() => {
            problem
                .fix(
                    Fix::replace(comma.bytes().start..index.bytes().start, "][")
                        .saying(|code| msg!("For an item of an item, write `{code}`", code)),
                )
                .fix(as_argument)
        }
        (ExprKind::Name(_) | ExprKind::Dot { .. }, _) => problem.fix(as_argument),
        _ => mistake(bytes, msg!("A comma is missing before this list."))
            .fix(Fix::insert(before.start, ",")),
    }
}
