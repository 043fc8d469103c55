//! From the rows of a group to one value.

use std::rc::Rc;

use super::formulas::{Meaning, Scope, Source};
use super::plan::{Aggregate, Formula, Input, Name};
use crate::common::{Result, Span};
use crate::domain::table::{
    Cell, ColumnBuilder, Datum, Groups, NO_ROW, SortKey, extreme_rows, quoted,
};
use crate::library;
use crate::library::tables::Column;
use crate::library::tables::ranking::warn_of_column;
use crate::runtime::{Value, Vm};

impl Scope<'_> {
    fn groups(&self, vm: &Vm) -> Result<Rc<Groups>> {
        let whole_table = || Groups::by::<Value>(&[], self.table.len(), vm.watch()).map(Rc::new);
        self.groups.clone().map_or_else(whole_table, Ok)
    }

    /// One output of `summarize`.
    pub fn group_column(&self, vm: &mut Vm, formula: &Formula) -> Result<Rc<Column>> {
        let groups = self.groups(vm)?;
        let mut listed = Vec::new();
        for input in &formula.inputs {
            listed.push(match input {
                Input::List { items, call } if self.varies_by_row(items) => {
                    Some((*call, self.column(vm, items)?))
                }
                _ => None,
            });
        }
        let mut sources = Vec::new();
        for (input, items) in formula.inputs.iter().zip(&listed) {
            sources.push(match (input, items) {
                (_, Some((call, items))) => {
                    Source::Varying(Rc::new(lists(items, *call, &listed, &groups)))
                }
                (Input::List { items, .. }, _) => {
                    match items.as_name().map(|name| self.meaning(name)).transpose()? {
                        Some(Meaning::Variable(value)) => Source::Constant(value.clone()),
                        _ => Source::Varying(self.group_column(vm, items)?),
                    }
                }
                (Input::Aggregate { aggregate, argument, span }, _) => {
                    let source = match self
                        .aggregate_of_variable(vm, *aggregate, argument.as_ref())
                        .transpose()
                    {
                        Some(value) => value.map(Source::Constant),
                        None => self
                            .aggregate(vm, *aggregate, argument.as_ref())
                            .map(|column| Source::Varying(Rc::new(column))),
                    };
                    source.map_err(|problem| problem.at(*span))?
                }
                (Input::Name(name), _) => self.group_source(name)?,
            });
        }
        self.collect(vm, formula, &sources, &self.summary, groups.len())
    }

    /// Outside an aggregate, a column must be one of the keys.
    fn group_source(&self, name: &Name) -> Result<Source> {
        let column = match self.meaning(name)? {
            Meaning::Variable(value) => return Ok(Source::Constant(value.clone())),
            Meaning::Summary(place) => &self.summary.names()[place],
            Meaning::Column(place) => &self.table.names()[place],
        };
        match self.summary.find_exactly(column) {
            Some(key) => Ok(Source::Varying(self.summary.columns()[key].clone())),
            None if name.is_optional => Ok(Source::Constant(Value::Unset)),
            None => Err(problem!(
                "A group has many rows, so {column} has no single value here.",
                column = quoted(column)
            )
            .hint(msg!(
                "Put it in an aggregate, such as `sum({name})` or `list({name})`, or after `per`.",
                name = name.text
            ))
            .at(name.span)),
        }
    }

    /// In `n > mean(n)` an aggregate is the same for all rows of a group, unless each cell is a list.
    pub fn aggregate_for_rows(
        &self,
        vm: &mut Vm,
        aggregate: Aggregate,
        argument: Option<&Formula>,
    ) -> Result<Source> {
        if let Some(value) = self.aggregate_of_variable(vm, aggregate, argument)? {
            return Ok(Source::Constant(value));
        }
        let Some(argument) = argument else {
            return Ok(self.spread(&self.aggregate(vm, aggregate, None)?));
        };
        let column = self.argument(vm, argument)?;
        if !column.cells().any(|cell| matches!(cell, Cell::Other(value) if !value.is_number())) {
            return Ok(self.spread(&self.aggregate_column(vm, aggregate, argument, &column)?));
        }
        let mut results = ColumnBuilder::default();
        for row in 0..column.len() {
            let result = match column.value(row) {
                Value::Nothing => Value::Nothing,
                items => call(vm, aggregate, items)
                    .map_err(|problem| self.failure(problem, argument, &self.table, row))?,
            };
            results.push(result.cell());
        }
        Ok(Source::Varying(Rc::new(results.finish())))
    }

    /// `mean(other.points)` has nothing to do with this table's rows.
    fn aggregate_of_variable(
        &self,
        vm: &mut Vm,
        aggregate: Aggregate,
        argument: Option<&Formula>,
    ) -> Result<Option<Value>> {
        let Some(argument) = argument else { return Ok(None) };
        let value = self
            .constant(vm, argument)?
            .filter(|value| !value.is_number() && value.as_text().is_none());
        value.map(|value| call(vm, aggregate, value)).transpose()
    }

    fn argument(&self, vm: &mut Vm, argument: &Formula) -> Result<Rc<Column>> {
        match self.named_column(vm, argument)? {
            Some(place) => Ok(self.table.columns()[place].clone()),
            None => self.column(vm, argument),
        }
    }

    fn aggregate(
        &self,
        vm: &mut Vm,
        aggregate: Aggregate,
        argument: Option<&Formula>,
    ) -> Result<Column> {
        let Some(argument) = argument else { return Ok(wholes(self.groups(vm)?.count(|_| true))) };
        let column = self.argument(vm, argument)?;
        self.aggregate_column(vm, aggregate, argument, &column)
    }

    /// Empty cells are skipped. A group that has no others has the sum 0, and no mean.
    fn aggregate_column(
        &self,
        vm: &mut Vm,
        aggregate: Aggregate,
        argument: &Formula,
        column: &Column,
    ) -> Result<Column> {
        let groups = self.groups(vm)?;
        match aggregate {
            Aggregate::Count => {
                return Ok(wholes(groups.count(|row| {
                    !matches!(column.cell(row), Cell::Empty | Cell::Boolean(false))
                })));
            }
            Aggregate::Min | Aggregate::Max => {
                warn_of_column(vm, argument.span, column);
                let key = SortKey { column, descending: aggregate == Aggregate::Max };
                let mut best = vec![NO_ROW; groups.len()];
                for row in extreme_rows(&key, 1, &groups, vm.watch())?.into_iter().rev() {
                    best[groups.of_row()[row as usize] as usize] = row;
                }
                return Ok(column.pick(&best));
            }
            Aggregate::Sum if let Some(sums) = groups.sum_wholes(column) => {
                return Ok(wholes(sums));
            }
            Aggregate::Sum | Aggregate::Statistic(_) => {}
        }
        if let Some(row) = column.first_misfit_among_numbers() {
            let (name, found) = (aggregate.name(), column.value(row));
            let advice = matches!(found, Value::Boolean(_))
                .then_some(msg!("To count the rows where it is true, use `count`."));
            let problem = problem!(
                "`{name}` needs numbers, but this is {found}.",
                name,
                found = found.described()
            )
            .maybe_hint(advice);
            return Err(self.failure(problem, argument, &self.table, row));
        }
        let (members, mut results) = (groups.members(), ColumnBuilder::default());
        for group in 0..groups.len() {
            let cells = members.of(group).iter().map(|&row| column.value(row as usize));
            let numbers: Vec<Value> = cells.filter(|value| !value.is_nothing()).collect();
            let has_no_answer = numbers.is_empty() && aggregate != Aggregate::Sum;
            let result =
                if has_no_answer { Value::Nothing } else { call(vm, aggregate, numbers.into())? };
            results.push(result.cell());
        }
        Ok(results.finish())
    }
}

fn wholes(numbers: Vec<impl Into<i64>>) -> Column {
    numbers.into_iter().map(|number| Cell::Whole(number.into())).collect()
}

fn call(vm: &mut Vm, aggregate: Aggregate, items: Value) -> Result<Value> {
    vm.call(&library::find(aggregate.name()).map_or(Value::Nothing, Value::Builtin), &[items])
}

/// Each group's cells as a list, without the rows that are empty in any list for the same call.
fn lists(
    items: &Column,
    call: Span,
    all: &[Option<(Span, Rc<Column>)>],
    groups: &Groups,
) -> Column {
    let partners: Vec<_> =
        all.iter().flatten().filter(|other| other.0 == call).map(|other| &other.1).collect();
    let is_filled = |&row: &usize| partners.iter().all(|column| !column.cell(row).is_empty());
    let (members, mut read) = (groups.members(), items.reader());
    let list = |group| {
        members.of(group).iter().map(|&row| row as usize).filter(is_filled).map(&mut read).collect()
    };
    Column::Others((0..groups.len()).map(list).collect())
}
