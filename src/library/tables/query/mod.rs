//! Running the verbs that have syntax of their own.

mod aggregates;
mod comparisons;
mod formulas;
pub mod plan;

use std::rc::Rc;

use super::ranking::warn_of_column;
use super::{Column, Table, TableValue};
use crate::common::{Message, Problem, Result, Watch};
use crate::domain::table::{Cell, Groups, Row, SortKey, extreme_rows, quoted, sorted_rows};
use crate::runtime::{FromValue, Rest, Value, Vm, builtins, faults};
use formulas::Scope;
use plan::{Formula, Operand, Output, Plan, Verb};

builtins!(
    /// Runs one verb of a query.
    #[with(hidden)]
    fn query(vm: &mut Vm, table: &Value, plan: &Plan, slots: Rest) -> Result<Table> {
        let table = table
            .as_object::<TableValue>()
            .ok_or_else(|| not_a_table(plan, table).about("table"))?;
        Query { scope: Scope::new(table, slots.0), plan }.run(vm)
    }

    /// The result of a calculation that has an empty cell in it, or `fallback` if there is none.
    #[with(hidden)]
    fn attempt(vm: &mut Vm, calculation: &Value, fallback: &Value) -> Result<Value> {
        match vm.call(calculation, &[]) {
            Ok(Value::Nothing) => Ok(fallback.clone()),
            Err(problem) if problem.is_mistake() => Ok(fallback.clone()),
            outcome => outcome,
        }
    }
);

type Named = Vec<(String, Rc<Column>)>;

struct Query<'a> {
    scope: Scope<'a>,
    plan: &'a Plan,
}

impl Query<'_> {
    fn run(mut self, vm: &mut Vm) -> Result<Table> {
        let watch = &vm.watch().clone();
        let table = self.scope.table.clone();
        match &self.plan.verb {
            Verb::Where(condition) => table.pick(&self.matching_rows(vm, condition)?, watch),
            Verb::Select(outputs) => Table::new(self.outputs(vm, outputs)?),
            Verb::Derive(outputs) => {
                for output in outputs {
                    let (name, column) = self.output(vm, output)?;
                    self.scope.table.put(&name, column);
                }
                Ok(self.scope.table)
            }
            Verb::Sort(keys) => {
                let columns =
                    keys.iter().map(|(key, _)| self.key(vm, key)).collect::<Result<Vec<_>>>()?;
                let keys: Vec<_> = columns
                    .iter()
                    .zip(keys)
                    .map(|(column, &(_, descending))| SortKey { column, descending })
                    .collect();
                table.pick(&sorted_rows(&keys, table.len(), watch)?, watch)
            }
            Verb::Distinct(outputs) => {
                let chosen = if outputs.is_empty() {
                    table
                } else {
                    Table::new(self.outputs(vm, outputs)?)?
                };
                let groups = group_by(&chosen.named_columns().collect(), chosen.len(), watch)?;
                chosen.pick(&groups.first_rows()[..groups.len().min(chosen.len())], watch)
            }
            Verb::Extreme { top, count, by, per } => {
                let count = count.map_or(Ok(1), |count| {
                    self.operand(count, |verb, found| {
                        no_number!(
                            "`{verb}` needs a whole number, 0 or more, for how many rows to \
                             keep, but this is {found}.",
                            found = found,
                            verb
                        )
                    })
                })?;
                let groups = Rc::new(group_by(&self.outputs(vm, per)?, table.len(), watch)?);
                self.scope.groups = Some(groups.clone());
                let key = SortKey { column: &*self.key(vm, by)?, descending: *top };
                table.pick(&extreme_rows(&key, count, &groups, watch)?, watch)
            }
            Verb::Summarize { outputs, per } => self.summarize(vm, outputs, per),
            Verb::Combine { other, on, keep } => {
                let other: &TableValue = self.operand(*other, |verb, found| {
                    wrong_kind!(
                        "`{verb}` needs a second table, but this is {found}.",
                        found = found,
                        verb
                    )
                })?;
                let keep = keep.map_or(Ok(false), |keep| {
                    self.operand(keep, |verb, found| {
                        wrong_kind!(
                            "`{verb}` needs `true` or `false` as `keep`, but this is {found}.",
                            found = found,
                            verb
                        )
                    })
                })?;
                let on = on.iter().map(|key| self.shared_column(other, key));
                table.combine(other, &on.collect::<Result<Vec<_>>>()?, keep, watch)
            }
        }
    }

    fn operand<'a, T: FromValue<'a>>(
        &'a self,
        operand: Operand,
        refusal: fn(&str, &Value) -> Problem,
    ) -> Result<T> {
        let value = &self.scope.slots[operand.slot];
        T::from_value(value).ok_or_else(|| refusal(&self.plan.word, value).at(operand.span))
    }

    fn matching_rows(&self, vm: &mut Vm, condition: &Formula) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        self.scope.for_each_row(vm, condition, |row, value| match value {
            Value::Boolean(true) => {
                rows.push(row as Row);
                Ok(())
            }
            Value::Boolean(false) | Value::Nothing => Ok(()),
            _ => Err(faults::not_a_condition(&value)),
        })?;
        Ok(rows)
    }

    /// Each output can use those before it, unless a column has the same name.
    fn outputs(&mut self, vm: &mut Vm, outputs: &[Output]) -> Result<Named> {
        let original = self.scope.table.clone();
        let mut made = Vec::new();
        for output in outputs {
            let (name, column) = self.output(vm, output)?;
            if self.scope.table.find_exactly(&name).is_none() {
                self.scope.table.put(&name, column.clone());
            }
            made.push((name, column));
        }
        self.scope.table = original;
        Ok(made)
    }

    fn output(
        &self,
        vm: &mut Vm,
        Output { name, formula }: &Output,
    ) -> Result<(String, Rc<Column>)> {
        if let Some(name) = name {
            return Ok((name.to_string(), self.scope.column(vm, formula)?));
        }
        Ok(match self.scope.named_column(vm, formula)? {
            Some(place) => {
                (self.scope.table.names()[place].clone(), self.scope.table.columns()[place].clone())
            }
            None => (formula.text.to_string(), self.scope.column(vm, formula)?),
        })
    }

    fn key(&self, vm: &mut Vm, formula: &Formula) -> Result<Rc<Column>> {
        let (_, column) = self.output(vm, &Output { name: None, formula: formula.clone() })?;
        warn_of_column(vm, formula.span, &column);
        Ok(column)
    }

    fn summarize(mut self, vm: &mut Vm, outputs: &[Output], per: &[Output]) -> Result<Table> {
        let keys = self.outputs(vm, per)?;
        let groups = Rc::new(group_by(&keys, self.scope.table.len(), vm.watch())?);
        let picked =
            keys.into_iter().map(|(name, key)| (name, Rc::new(key.pick(groups.first_rows()))));
        self.scope.summary = Table::new(picked)?;
        self.scope.groups = Some(groups);
        for Output { name, formula } in outputs {
            let name = name.as_ref().unwrap_or(&formula.text);
            if self.scope.summary.find_exactly(name).is_some() {
                return Err(problem!(
                    "The summary would have two columns named {name}.",
                    name = quoted(name)
                )
                .at(formula.span));
            }
            let column = self.scope.group_column(vm, formula)?;
            self.scope.summary.put(name, column);
        }
        Ok(self.scope.summary)
    }

    /// The places of one column in this table and in the other.
    fn shared_column(&self, other: &Table, key: &Formula) -> Result<(usize, usize)> {
        let name = key.as_name().map_or(&key.text, |name| &name.text);
        let place = |table: &Table, hint: Message| {
            table.require(name).map_err(|problem| problem.hint(hint).at(key.span))
        };
        let in_first = msg!("`combine` needs it in both tables, and the first lacks it.");
        let in_second = msg!("`combine` needs it in both tables, and the second lacks it.");
        Ok((place(&self.scope.table, in_first)?, place(other, in_second)?))
    }
}

fn group_by(keys: &Named, rows: usize, watch: &Watch) -> Result<Groups> {
    let columns: Vec<&Column> = keys.iter().map(|(_, column)| &**column).collect();
    for cell in columns
        .iter()
        .filter(|column| matches!(column, Column::Others(_)))
        .flat_map(|column| column.cells())
    {
        if let Cell::Other(value) = cell {
            value.check_key()?;
        }
    }
    Groups::by(&columns, rows, watch)
}

fn not_a_table(plan: &Plan, found: &Value) -> Problem {
    let advice = match (&plan.verb, found) {
        (_, Value::Text(_)) => Some(msg!("To read a table from a file, use `load`.")),
        (_, Value::List(rows))
            if matches!(
                rows.first(),
                Some(Value::Map(_) | Value::Record(_) | Value::Shared(_))
            ) =>
        {
            Some(msg!("Make it a table first: rows | table | …"))
        }
        (Verb::Where(_), _) if found.is_list() => {
            Some(msg!("For a list, use `filter`: xs | filter x => x > 0"))
        }
        (Verb::Sort(_), _) if found.is_list() => {
            Some(msg!("For a list, use `sorted`: xs | sorted"))
        }
        (Verb::Distinct(_), _) if found.is_list() => Some(msg!("For a list, use `set`: xs | set")),
        _ => None,
    };
    wrong_kind!("`{verb}` works on a table, but this is {found}.", found = found, verb = plan.word)
        .maybe_hint(advice)
}
