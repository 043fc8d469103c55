//! Working out a formula for every row, or for every group.

use std::rc::Rc;

use super::plan::{Formula, Input, Name, Spelling};
use crate::common::{Problem, Result};
use crate::domain::table::{ColumnBuilder, Datum, Groups};
use crate::library::tables::{Column, Table};
use crate::runtime::{MapEntries, Value, Vm};

/// What the names in a formula can mean.
pub struct Scope<'a> {
    pub table: Table,
    pub slots: &'a [Value],
    /// What aggregates are taken over; the whole table if there are none.
    pub groups: Option<Rc<Groups>>,
    /// In `summarize`, the keys and the outputs so far, with a row for each group.
    pub summary: Table,
}

/// Where one input's values come from.
#[derive(Clone)]
pub enum Source {
    Varying(Rc<Column>),
    Constant(Value),
}

const UNSET: &Value = &Value::Unset;

pub enum Meaning<'a> {
    Column(usize),
    Summary(usize),
    Variable(&'a Value),
}

impl Formula {
    pub fn as_name(&self) -> Option<&Name> {
        match (self.function, &self.inputs[..]) {
            (None, [Input::Name(name)]) => Some(name),
            _ => None,
        }
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        self.inputs
            .iter()
            .filter_map(|input| if let Input::Name(name) = input { Some(name) } else { None })
    }
}

impl<'a> Scope<'a> {
    pub fn new(table: &Table, slots: &'a [Value]) -> Self {
        Self { table: table.clone(), slots, groups: None, summary: Table::default() }
    }

    pub fn meaning(&self, name: &Name) -> Result<Meaning<'a>> {
        let variable = name.variable.map(|slot| &self.slots[slot]).filter(|value| value.is_set());
        let variable = variable.or(name.is_optional.then_some(UNSET)).map(Meaning::Variable);
        if name.spelling == Spelling::Dollar {
            return variable.ok_or_else(|| self.unknown(name));
        }
        let exactly = self.table.find_exactly(&name.text).map(Meaning::Column);
        if let Some(meaning) =
            exactly.or_else(|| self.summary.find_exactly(&name.text).map(Meaning::Summary))
        {
            return Ok(meaning);
        }
        let loosely = self.table.find(&name.text).map_err(|problem| problem.at(name.span))?;

        let meaning =
            loosely.filter(|_| name.spelling == Spelling::Bare).map(Meaning::Column).or(variable);
        meaning.ok_or_else(|| self.unknown(name))
    }

    /// The name may be a cell's text without its quotes.
    fn unknown(&self, name: &Name) -> Problem {
        let holds_it = |column: &Rc<Column>| matches!(&**column, Column::Texts { texts, .. } if texts.iter().any(|text| *text == *name.text));
        let advice = self
            .table
            .columns()
            .iter()
            .any(holds_it)
            .then(|| msg!("Text needs quotes: \"{text}\"", text = name.text));
        self.table.no_such_column(&name.text).maybe_hint(advice).at(name.span)
    }

    /// Whether any of its own names, outside aggregates, is a column of the table.
    pub fn varies_by_row(&self, formula: &Formula) -> bool {
        formula.names().any(|name| matches!(self.meaning(name), Ok(Meaning::Column(_))))
    }

    /// The column that a formula stands for: by its bare name, or by text that holds the name.
    pub fn named_column(&self, vm: &mut Vm, formula: &Formula) -> Result<Option<usize>> {
        let is_one_value = formula.as_name().is_some() || formula.text.starts_with(['"', '\'']);
        let value = match formula.as_name().map(|name| self.meaning(name)).transpose()? {
            Some(Meaning::Column(place)) => return Ok(Some(place)),
            _ if is_one_value => self.constant(vm, formula)?,
            _ => None,
        };
        let name = value.as_ref().and_then(Value::as_text);
        name.map(|name| self.table.require(name).map_err(|problem| problem.at(formula.span)))
            .transpose()
    }

    /// The formula's value, if it uses nothing but variables.
    pub fn constant(&self, vm: &mut Vm, formula: &Formula) -> Result<Option<Value>> {
        let mut arguments = Vec::new();
        for input in &formula.inputs {
            match input {
                Input::Name(name) if let Meaning::Variable(value) = self.meaning(name)? => {
                    arguments.push(value.clone())
                }
                _ => return Ok(None),
            }
        }
        self.apply(vm, formula, &arguments).map(Some)
    }

    pub fn column(&self, vm: &mut Vm, formula: &Formula) -> Result<Rc<Column>> {
        let sources = self.row_sources(vm, formula)?;
        self.collect(vm, formula, &sources, &self.table, self.table.len())
    }

    pub fn for_each_row(
        &self,
        vm: &mut Vm,
        formula: &Formula,
        each: impl FnMut(usize, Value) -> Result<()>,
    ) -> Result<()> {
        let sources = self.row_sources(vm, formula)?;
        self.run(vm, formula, &sources, &self.table, self.table.len(), each)
    }

    fn row_sources(&self, vm: &mut Vm, formula: &Formula) -> Result<Vec<Source>> {
        self.check_comparisons(vm, formula)?;
        let source = |input: &Input| match input {
            Input::Name(name) => Ok(match self.meaning(name)? {
                Meaning::Column(place) => Source::Varying(self.table.columns()[place].clone()),
                Meaning::Summary(place) => self.spread(&self.summary.columns()[place]),
                Meaning::Variable(value) => Source::Constant(value.clone()),
            }),
            Input::Aggregate { aggregate, argument, span } => self
                .aggregate_for_rows(vm, *aggregate, argument.as_ref())
                .map_err(|problem| problem.at(*span)),
            Input::List { items, .. } => self.column(vm, items).map(Source::Varying),
        };
        formula.inputs.iter().map(source).collect()
    }

    /// Gives each row the value of its group.
    pub fn spread(&self, of_groups: &Column) -> Source {
        match &self.groups {
            Some(groups) => Source::Varying(Rc::new(of_groups.pick(groups.of_row()))),
            None => Source::Constant(of_groups.value(0)),
        }
    }

    /// The formula's values for the first `count` rows of `sources`, which belong to `shown`.
    pub fn collect(
        &self,
        vm: &mut Vm,
        formula: &Formula,
        sources: &[Source],
        shown: &Table,
        count: usize,
    ) -> Result<Rc<Column>> {
        if let (None, [Source::Varying(column)]) = (formula.function, sources) {
            return Ok(column.clone());
        }
        let mut column = ColumnBuilder::default();
        self.run(vm, formula, sources, shown, count, |_, value| {
            column.push(value.cell());
            Ok(())
        })?;
        Ok(Rc::new(column.finish()))
    }

    fn run(
        &self,
        vm: &mut Vm,
        formula: &Formula,
        sources: &[Source],
        shown: &Table,
        count: usize,
        mut each: impl FnMut(usize, Value) -> Result<()>,
    ) -> Result<()> {
        let (mut arguments, mut readers) = (vec![Value::Nothing; sources.len()], Vec::new());
        for (place, source) in sources.iter().enumerate() {
            match source {
                Source::Varying(column) => readers.push((place, column.reader())),
                Source::Constant(value) => arguments[place] = value.clone(),
            }
        }
        for row in 0..count {
            for (place, read) in &mut readers {
                arguments[*place] = read(row);
            }
            let value = self.apply(vm, formula, &arguments);
            value
                .and_then(|value| each(row, value))
                .map_err(|problem| self.failure(problem, formula, shown, row))?;
        }
        Ok(())
    }

    #[inline]
    fn apply(&self, vm: &mut Vm, formula: &Formula, arguments: &[Value]) -> Result<Value> {
        let Some(function) = formula.function else {
            return match (formula.as_name(), &arguments[0]) {
                (Some(name), Value::Builtin(_)) => Err(self.unknown(name)),
                (_, value) => Ok(value.clone()),
            };
        };
        vm.call(&self.slots[function], arguments).map_err(|mut problem| {
            // The user wrote no function here, so its call is not worth telling.
            problem.calls.retain(|call| call.from != vm.span());
            problem
        })
    }

    /// Adds the row, or the group, on which a formula failed.
    #[cold]
    pub fn failure(
        &self,
        problem: Problem,
        formula: &Formula,
        shown: &Table,
        row: usize,
    ) -> Problem {
        const LONGEST_ROW: usize = 120;
        if !problem.is_mistake() {
            return problem;
        }
        // In `count > 0`, a column was meant and the built-in of that name was found.
        let is_misplaced = |name: &&Name| {
            problem.misplaced.contains(&&*name.text)
                && matches!(self.meaning(name), Ok(Meaning::Variable(Value::Builtin(_))))
        };
        if let Some(name) = formula.names().find(is_misplaced) {
            return self.unknown(name);
        }
        // The columns that the formula uses come first, as a long row is cut short.
        let used = formula.names().filter_map(|name| shown.find(&name.text).ok()?);
        let cell = |place: usize| {
            (shown.names()[place].as_str().into(), shown.columns()[place].value(row))
        };
        let cells =
            Value::from(used.chain(0..shown.names().len()).map(cell).collect::<MapEntries>())
                .shortened(LONGEST_ROW);
        let place = match shown.names() {
            _ if std::ptr::eq(shown, &self.table) => Some(msg!(
                "This happened in row {row} of the table (the first is row 0): {cells}",
                row,
                cells
            )),
            [] => None,
            _ => Some(msg!("This happened in the group {cells}", cells)),
        };
        problem.maybe_hint(place).at(formula.span)
    }
}
