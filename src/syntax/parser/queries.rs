//! The query verbs that have syntax of their own.

use super::commands::check_arguments;
use super::statements::distinct;
use super::{Builder, Cursor, Node, Rule};
use crate::syntax::ast::{Expr, ExprKind, Output, Query, SortKey, Verb};
use crate::syntax::fault::{Expected, Parsed, mistake};
use crate::syntax::vocabulary::VERBS;

/// Tells whether the next argument of a call is a pipe that ends at a named argument which its verb
/// cannot take. If the grammar gave that argument to the verb, it goes back to the call.
pub(super) fn end_pipe_at_label(row: &mut Cursor) -> bool {
    let end = row.rest().iter().position(|it| it.rule() == Rule::comma).unwrap_or(row.rest().len());
    for at in 0..end {
        let Some(own) = labels_of(&row.rest()[at]) else { continue };
        let is_foreign = |pair: &[Node]| {
            [pair[0].rule(), pair[1].rule()] == [Rule::comma, Rule::label]
                && pair[1].children().take().is_ok_and(|name| !own.contains(&name.text()))
        };
        if let Some(comma) = row.rest()[at].children().rest().windows(2).position(is_foreign) {
            row.shorten(at, comma);
            return true;
        } else if row.rest().get(at + 1..at + 3).is_some_and(is_foreign) {
            return true;
        }
    }
    false
}

/// The named arguments that a stage takes, if it is a verb.
fn labels_of(node: &Node) -> Option<&'static [&'static str]> {
    let word = (node.rule() == Rule::stage).then(|| node.children().take().ok())??;
    Some(match word.text() {
        "combine" => &["keep"],
        "take" => &["count"],
        "pivot" | "unpivot" => &["keep", "names", "values"],
        word => return VERBS.contains(&word).then_some(&[]),
    })
}

impl<'a> Builder<'a> {
    pub(super) fn query(&mut self, table: Expr, row: &mut Cursor<'a>) -> Parsed<ExprKind> {
        let word = row.take()?;
        let verb = match word.rule() {
            Rule::kw_where => Verb::Where(self.value(row)?),
            Rule::kw_select => Verb::Select(self.outputs(row)?),
            Rule::kw_derive => Verb::Derive(self.outputs(row)?),
            Rule::kw_distinct if row.rest().is_empty() => Verb::Distinct(Vec::new()),
            Rule::kw_distinct => Verb::Distinct(self.outputs(row)?),
            Rule::kw_sort => Verb::Sort(self.separated(row, |this, row| {
                Ok(SortKey { value: this.value(row)?, descending: row.skip(Rule::kw_descending) })
            })?),
            Rule::kw_summarize => {
                Verb::Summarize { outputs: self.outputs(row)?, per: self.groups(row)? }
            }
            Rule::kw_combine => self.combine(row)?,
            rule => {
                let count = (!row.at(Rule::kw_by)).then(|| self.value(row)).transpose()?;
                row.expect(Rule::kw_by, Expected::By)?;
                let (by, per) = (self.value(row)?, self.groups(row)?);
                Verb::Extreme { top: rule == Rule::kw_top, count, by, per }
            }
        };
        Ok(ExprKind::Query(Box::new(Query { table, word: self.name(&word), verb })))
    }

    fn outputs(&mut self, row: &mut Cursor<'a>) -> Parsed<Vec<Output>> {
        let outputs = self.separated(row, |this, row| {
            let name = match row.take_if(Rule::alias).map(|it| it.children().take()).transpose()? {
                Some(name) if name.rule() == Rule::column => Some(this.column(&name)?),
                name => name.map(|name| this.name(&name)),
            };
            Ok(Output { name, value: this.value(row)? })
        })?;
        distinct(outputs.iter().filter_map(|output| output.name.as_ref()), |name| {
            msg!("The new column `{name}` is here twice.", name)
        })?;
        Ok(outputs)
    }

    fn groups(&mut self, row: &mut Cursor<'a>) -> Parsed<Vec<Output>> {
        if row.skip(Rule::kw_per) { self.outputs(row) } else { Ok(Vec::new()) }
    }

    fn combine(&mut self, row: &mut Cursor<'a>) -> Parsed<Verb> {
        let other = self.value(row)?;
        row.expect(Rule::kw_on, Expected::On)?;
        let mut columns = self.separated(row, |this, row| this.argument(row, Self::value))?;
        check_arguments(&columns)?;
        let options = columns.split_off(columns.partition_point(|column| column.name.is_none()));
        let on: Vec<Expr> = columns.into_iter().map(|column| column.value).collect();
        let is_column = |expr: &&Expr| matches!(expr.kind, ExprKind::Name(_) | ExprKind::Column(_));
        let wrong = match options.first() {
            Some(option) if on.is_empty() => Some(&option.value),
            _ => on.iter().find(|column| !is_column(column)),
        };
        match wrong {
            None => Ok(Verb::Combine { other, on, options }),
            Some(wrong) => mistake(
                wrong.span.bytes(),
                msg!(
                    "After `on` comes the name of a column that both tables have, without quotes."
                ),
            )
            .hint(msg!("For example: `people | combine towns on town`"))
            .refuse(),
        }
    }
}
