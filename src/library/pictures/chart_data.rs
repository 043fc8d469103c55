//! Finding a chart's numbers in a table, a list, a map, dice or a function.

use crate::common::{Problem, Result};
use crate::domain::chart::{Chart, Key, Kind};
use crate::library::dice::Dice;
use crate::library::tables::{TableValue, make_table};
use crate::runtime::{FromValue, Items, Value, Vm};

/// Dice with more outcomes lose the ends whose chances are below [`FAINTEST`] of the greatest,
/// as those would be under a pixel high, and would squeeze the rest.
const MOST_UNTRIMMED: usize = 50;
const FAINTEST: f64 = 1e-3;

/// The arguments that say what to chart.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub kind: Kind,
    pub data: Option<&'a Value>,
    pub x: Option<&'a Value>,
    pub y: Option<&'a Value>,
    pub series: Option<&'a str>,
}

impl Request<'_> {
    pub fn gather(self, vm: &mut Vm) -> Result<Chart> {
        let mut gatherer = Gatherer { vm, kind: self.kind, chart: Chart::default() };
        match (self.data, self.x, self.y, self.series) {
            (Some(data), ..) if let Some(table) = data.as_object::<TableValue>() => {
                gatherer.table(table, self)?
            }
            (Some(data @ Value::List(list)), ..)
                if matches!(
                    list.first(),
                    Some(Value::Map(_) | Value::Record(_) | Value::Shared(_))
                ) =>
            {
                gatherer.rows(data, self)?;
            }
            (Some(data @ Value::Map(_)), x, y, _) if x.or(y).is_some() => {
                gatherer.rows(data, self)?
            }
            (Some(function), Some(xs), None, None) if function.is_function() => {
                gatherer.function(function, xs)?
            }
            (Some(function), None, ..) if function.is_function() => {
                return Err(problem!("A chart of a function needs the values to call it on.")
                    .hint(msg!("Add `x: 0..100`.")));
            }
            (Some(data), None, None, None)
            | (None, Some(data), None, None)
            | (None, None, Some(data), None) => {
                gatherer.any(data)?;
            }
            (None, Some(xs), Some(ys), None) => gatherer.two_lists(xs, ys)?,
            (None, ..) => {
                return Err(problem!("A chart needs data: a table, a list, a map or dice."));
            }
            (Some(data), ..) => {
                return Err(wrong_kind!(
                    "Only a table has columns to choose from, but this is {found}.",
                    found = data
                )
                .hint(msg!("For two lists, name them both: `x: years, y: counts`.")));
            }
        }
        Ok(gatherer.chart)
    }
}

pub struct Gatherer<'a> {
    pub vm: &'a mut Vm,
    pub kind: Kind,
    pub chart: Chart,
}

impl Gatherer<'_> {
    pub fn is_histogram(&self) -> bool {
        matches!(self.kind, Kind::Histogram { .. })
    }

    /// A list of rows or a map of columns, which is charted as the table that it would make.
    fn rows(&mut self, data: &Value, request: Request) -> Result<()> {
        let rows = self.items(data, |found| {
            wrong_kind!("A table is made from a list or a map, but this is {found}.", found = found)
        })?;
        let table = make_table(self.vm, rows)?;
        self.table(&table, request)
    }

    /// One series, or several: a map of collections, or a list of dice.
    fn any(&mut self, data: &Value) -> Result<()> {
        let is_series = |value: &Value| {
            value.is_list() || matches!(value, Value::Map(_)) || value.is_unrolled()
        };
        match data {
            Value::Map(map) if map.values().all(is_series) => {
                map.iter().try_for_each(|(name, series)| {
                    let name = name.to_text(self.vm.watch())?;
                    self.series(&name, series)
                })
            }
            Value::List(list) if list.iter().all(Value::is_unrolled) => {
                list.iter().try_for_each(|dice| self.series(&dice.brief(), dice))
            }
            _ => self.series("", data),
        }
    }

    fn series(&mut self, name: &str, data: &Value) -> Result<()> {
        if let Some(dice) = data.as_object() {
            self.chart.title = name.is_empty().then(|| data.brief());
            return self.dice(name, dice);
        }
        if let Value::Map(map) = data {
            return map.iter().try_for_each(|(key, value)| self.add(name, key, value));
        }
        let items = self.items(data, |found| {
            wrong_kind!(
                "A chart is made from a table, a list, a map or dice, but this is {found}.",
                found = found
            )
        })?;
        for (index, item) in items.enumerate() {
            match item {
                _ if item.is_list() && item.length() == Some(2) => {
                    self.add(name, &item.item(0), &item.item(1))?
                }
                _ if self.is_histogram() => self.count(name, &item)?,
                Value::Text(_) | Value::Boolean(_) if self.kind == Kind::Bar => {
                    self.count(name, &item)?
                }
                _ => self.add(name, &index.into(), &item)?,
            }
        }
        Ok(())
    }

    fn dice(&mut self, name: &str, dice: &Dice) -> Result<()> {
        self.chart.shows_chances = true;
        self.chart.y_label = Some(msg!("chance").for_output());
        let weights = dice.weights(self.vm.watch())?;
        let entries = weights.entries();
        let chances: Vec<_> =
            entries.iter().map(|(_, weight)| weights.decimal_chance(weight)).collect();
        let is_trimmed = entries.len() > MOST_UNTRIMMED && weights.last().is_number();
        let faintest =
            if is_trimmed { chances.iter().copied().fold(0.0, f64::max) * FAINTEST } else { 0.0 };
        let first = chances.iter().position(|&chance| chance >= faintest).unwrap_or_default();
        let last = chances.iter().rposition(|&chance| chance >= faintest).unwrap_or_default();
        (first..=last).try_for_each(|at| self.add(name, &entries[at].0, &chances[at].into()))
    }

    fn two_lists(&mut self, xs: &Value, ys: &Value) -> Result<()> {
        let misfit = |found: &Value| {
            wrong_kind!(
                "Without a table, `x` and `y` are lists, but this is {found}.",
                found = found
            )
        };
        let (xs, ys) = (self.items(xs, misfit)?, self.items(ys, misfit)?);
        if xs.remaining() != ys.remaining() {
            return Err(problem!(
                "`x` and `y` must be equally long, but their lengths are {x_length} and {y_length}.",
                x_length = xs.remaining(),
                y_length = ys.remaining()
            ));
        }
        xs.zip(ys).try_for_each(|(x, y)| self.add("", &x, &y))
    }

    fn function(&mut self, function: &Value, xs: &Value) -> Result<()> {
        let misfit = |found: &Value| {
            wrong_kind!(
                "For a function, `x` is a list or a range, but this is {found}.",
                found = found
            )
        };
        for x in self.items(xs, misfit)? {
            let y = self.vm.call(function, std::slice::from_ref(&x))?;
            self.add("", &x, &y)?;
        }
        Ok(())
    }

    fn items<'v>(&self, list: &'v Value, misfit: fn(&Value) -> Problem) -> Result<Items<'v>> {
        let items =
            list.items().filter(|_| list.as_text().is_none()).ok_or_else(|| misfit(list))?;
        self.vm.watch().reserve(noun!("this chart"), items.remaining(), Chart::BYTES_PER_VALUE)?;
        Ok(items)
    }

    pub fn count(&mut self, series: &str, key: &Value) -> Result<()> {
        self.chart.y_label.get_or_insert_with(|| msg!("count").for_output());
        self.add(series, key, &1.into())
    }

    /// An empty cell on either side leaves the value out.
    pub fn add(&mut self, series: &str, key: &Value, value: &Value) -> Result<()> {
        self.vm.watch().check()?;
        if key.is_nothing() || value.is_nothing() {
            return Ok(());
        }
        let y = f64::from_value(value).ok_or_else(|| {
            f64::objection(value).unwrap_or_else(|| {
                no_number!("A chart shows numbers, but this is {found}.", found = value)
            })
        })?;
        let key = f64::from_value(key)
            .map_or_else(|| key.to_text(self.vm.watch()).map(Key::Name), |x| Ok(Key::Number(x)))?;
        self.chart.add(series, key, y)
    }
}
