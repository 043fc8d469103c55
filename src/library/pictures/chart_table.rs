//! Choosing a table's columns for a chart.

use super::chart_data::{Gatherer, Request};
use crate::common::{Problem, Result};
use crate::domain::chart::{Chart, Kind};
use crate::library::tables::Table;
use crate::runtime::Value;

/// The places of the charted columns. With no `ys`, rows are counted.
struct Choice {
    x: usize,
    ys: Vec<usize>,
    series: Option<usize>,
}

impl Gatherer<'_> {
    pub fn table(&mut self, table: &Table, request: Request) -> Result<()> {
        self.vm.watch().reserve(noun!("this chart"), table.len() as u64, Chart::BYTES_PER_VALUE)?;
        let Choice { x, ys, series } = self.choose(table, request)?;
        let (names, cells) = (table.names(), |place: usize| table.columns()[place].values());
        let (keys, groups) = (cells(x), series.map(cells));
        let mut rows: Vec<_> = (0..keys.len()).collect();
        if let Some(dates) = table.columns()[x].dates() {
            rows.sort_by_cached_key(|&row| dates.rank(keys[row].as_text()?));
        }
        let watch = self.vm.watch().clone();
        let group_of =
            |row: usize| groups.as_ref().map(|groups| groups[row].to_text(&watch)).transpose();
        if ys.is_empty() {
            for &row in &rows {
                self.count(&group_of(row)?.unwrap_or_default(), &keys[row])?;
            }
        }
        for &y in &ys {
            let values = cells(y);
            for &row in &rows {
                let name: Vec<_> = group_of(row)?
                    .into_iter()
                    .chain((ys.len() > 1).then(|| names[y].clone()))
                    .collect();
                self.add(&name.join(", "), &keys[row], &values[row])
                    .map_err(|problem| in_cell(problem, &names[y], row))?;
            }
        }
        self.chart.x_label = Some(names[x].clone());
        if let [only] = ys[..] {
            self.chart.y_label = Some(names[only].clone());
        }
        self.chart.sort();
        Ok(())
    }

    /// The columns that are not named are the first suitable ones from the left.
    fn choose(&self, table: &Table, request: Request) -> Result<Choice> {
        let series =
            request.series.map(|name| place_of(table, &name.into(), "series")).transpose()?;
        let x = request.x.map(|name| place_of(table, name, "x")).transpose()?;
        let mut ys = match request.y {
            Some(Value::List(names)) => {
                names.iter().map(|name| place_of(table, name, "y")).collect::<Result<_>>()?
            }
            Some(name) => vec![place_of(table, name, "y")?],
            None => Vec::new(),
        };
        let is_numeric = |place: &usize| {
            table.columns()[*place]
                .values()
                .iter()
                .all(|cell| cell.is_number() || cell.is_nothing())
        };
        let mut unused = (0..table.names().len())
            .filter(|place| ![x, series].contains(&Some(*place)) && !ys.contains(place));
        let takes_names = matches!(self.kind, Kind::Bar | Kind::Line);
        let x = x.or_else(|| unused.find(|place| takes_names || is_numeric(place)));
        if ys.is_empty() && !self.is_histogram() {
            let y = unused.find(is_numeric);
            ys.extend(y);
        }
        match x {
            Some(x) if !ys.is_empty() || self.is_histogram() || self.kind == Kind::Bar => {
                Ok(Choice { x, ys, series })
            }
            _ => Err(problem!("This table has too few columns of numbers for such a chart.")
                .hint(msg!("Name the columns with `x:` and `y:`, or chart one column as a list."))),
        }
    }
}

fn place_of(table: &Table, name: &Value, parameter: &'static str) -> Result<usize> {
    let place = match name {
        Value::Text(name) => table.require(name),
        Value::Whole(year) => table.require(&year.to_string()),
        _ => Err(wrong_kind!(
            "A column is named in quotes, as in \"year\", but this is {found}.",
            found = name
        )),
    };
    place.map_err(|problem| problem.about(parameter))
}

fn in_cell(problem: Problem, column: &str, row: usize) -> Problem {
    let place = problem
        .is_mistake()
        .then(|| msg!("It is in row {row} of the column `{column}`.", row, column));
    problem.maybe_hint(place)
}
