//! The most popular names, the biggest changes, and people by their initial.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use crate::common::{Message, Noun, Problem, Result, Watch};
use crate::domain::table::{Cell, Column, Datum, Table, quoted};

/// A table of `name`, `year` and `count`, arranged by year.
pub struct Names<'a> {
    years: BTreeMap<i64, Vec<(&'a str, i64)>>,
}

impl<'a> Names<'a> {
    pub fn new<V: Datum>(table: &'a Table<V>, watch: &Watch) -> Result<Self> {
        let column = |name| {
            let place = table
                .require(name)
                .map_err(|problem| problem.hint(msg!("`load_names` makes a table that fits.")))?;
            Ok(&table.columns()[place])
        };
        let (names, years, counts): (_, _, &Rc<Column<V>>) =
            (column("name")?, column("year")?, column("count")?);
        let mut by_year = BTreeMap::<i64, Vec<_>>::new();
        for row in 0..table.len() {
            watch.check()?;
            match (names.cell(row), years.cell(row), counts.cell(row)) {
                (Cell::Text(name), Cell::Whole(year), Cell::Whole(count @ 0..)) => {
                    by_year.entry(year).or_default().push((name, count));
                }
                (_, _, Cell::Empty) => {}
                _ => bail!(
                    "Row {row} of this table does not hold a name, a year and a number of people.",
                    row
                ),
            }
        }
        Ok(Self { years: by_year })
    }

    pub fn years(&self) -> Vec<i64> {
        self.years.keys().copied().collect()
    }

    /// Whether a year lies between the first and the last.
    pub fn spans(&self, year: i64) -> bool {
        self.years.range(..=year).next().and(self.years.range(year..).next()).is_some()
    }

    /// `year`, `name` and `count` of the first `top` names of each year, ties kept. Years that
    /// are missing between the first and the last are passed over.
    pub fn most_popular<V: Datum>(&self, mut years: Vec<i64>, top: usize) -> Result<Table<V>> {
        years.sort_unstable();
        years.dedup();

        let has_any = years.iter().any(|year| self.years.contains_key(year));
        if let Some(&outside) = years.iter().find(|&&year| !self.spans(year) || !has_any) {
            return Err(self.no_such_year(outside));
        }
        let mut rows = Vec::new();
        for year in years.into_iter().filter(|year| self.years.contains_key(year)) {
            let mut names: Vec<_> = self.of_year(year)?.into_iter().collect();
            names.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let Some(&(_, cut)) = names[..top.min(names.len())].last() else { continue };
            let best = names.into_iter().take_while(|&(_, count)| count >= cut);
            rows.extend(
                best.map(|(name, count)| [Cell::Whole(year), Cell::Text(name), Cell::Whole(count)]),
            );
        }
        table(["year", "name", "count"], &rows)
    }

    /// `name`, `before`, `after` and `change` of the names that rose, or fell, the most.
    pub fn biggest_change<V: Datum>(&self, year: i64, rising: bool) -> Result<Table<V>> {
        let after = self.of_year(year)?;
        let before = self.of_year(year.saturating_sub(1)).map_err(|_| {
            let fault = msg!("There is no year before {year} to compare it with.", year);
            Problem::new(fault.then(self.extent()))
        })?;
        let count = |year: &Totals, name| year.get(name).copied().unwrap_or(0);
        let names = after.keys().chain(before.keys().filter(|name| !after.contains_key(*name)));
        let changes = names.map(|&name| (name, count(&before, name), count(&after, name)));
        let gain = |&(_, before, after): &(&str, i64, i64)| {
            if rising { after - before } else { before - after }
        };
        let best = changes.clone().map(|change| gain(&change)).max();
        let rows: Vec<_> = changes
            .filter(|change| Some(gain(change)) == best)
            .map(|(name, before, after)| {
                [
                    Cell::Text(name),
                    Cell::Whole(before),
                    Cell::Whole(after),
                    Cell::Whole(after - before),
                ]
            })
            .collect();
        table(["name", "before", "after", "change"], &rows)
    }

    /// Case is ignored; accents are not.
    pub fn count_initial(&self, initial: &str, year: i64) -> Result<i128> {
        let folded = |text: &str| text.to_lowercase().nfc().collect::<String>();
        let initial = folded(initial.trim());
        if !initial.starts_with(char::is_alphabetic) {
            return Err(problem!("The initial must be a letter, such as \"A\".").about("letter"));
        }
        let names = self.of_year(year)?.into_iter();
        Ok(names
            .filter(|(name, _)| folded(name).starts_with(&initial))
            .map(|(_, count)| i128::from(count))
            .sum())
    }

    fn of_year(&self, year: i64) -> Result<Totals<'a>> {
        let mut totals = Totals::default();
        for &(name, count) in self.years.get(&year).ok_or_else(|| self.no_such_year(year))? {
            let total: &mut i64 = totals.entry(name).or_default();
            *total = total
                .checked_add(count)
                .ok_or_else(|| problem!("The count of {name} is too big.", name = quoted(name)))?;
        }
        Ok(totals)
    }

    fn no_such_year(&self, year: i64) -> Problem {
        Problem::new(msg!("The table has no names for the year {year}.", year).then(self.extent()))
    }

    fn extent(&self) -> Message {
        let years = self.years();
        let runs = years.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => noun!("{first} to {last}", first, last),
            _ => Noun::verbatim(run[0]),
        });
        match years.len() {
            0 => msg!("It is empty."),
            1 => msg!("Its only year is {year}.", year = years[0]),
            _ => msg!("Its years are {years}.", years = Noun::all_of(runs)),
        }
    }
}

type Totals<'a> = IndexMap<&'a str, i64, foldhash::fast::RandomState>;

fn table<V: Datum, const N: usize>(names: [&str; N], rows: &[[Cell<V>; N]]) -> Result<Table<V>> {
    let column = |place: usize| Rc::new(rows.iter().map(|row| row[place]).collect());
    Table::new((0..N).map(|place| (names[place].to_owned(), column(place))))
}
