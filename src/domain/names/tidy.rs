//! From either layout of a file of names to one table of `name`, `year` and `count`.

use std::ops::RangeInclusive;
use std::rc::Rc;

use foldhash::HashMap;

use crate::common::spelling::skeleton;
use crate::common::wording::with_thousands;
use crate::common::{Message, Noun, Problem, Result, Watch};
use crate::domain::table::looks::{is_missing, is_total, year};
use crate::domain::table::numbers::Number;
use crate::domain::table::read::Loaded;
use crate::domain::table::{Cell, Column, Datum, Groups, Row, Table, all_quoted, quoted};

/// Wide enough for any register of births.
const YEARS: RangeInclusive<i64> = 1500..=2200;

const NAME_HEADERS: [&str; 8] =
    ["name", "jmeno", "meno", "firstname", "givenname", "forename", "krestnijmeno", "names"];
const YEAR_HEADERS: [&str; 7] =
    ["year", "rok", "rocnik", "roknarozeni", "roknarodenia", "birthyear", "yearofbirth"];
const COUNT_HEADERS: [&str; 9] =
    ["count", "n", "pocet", "cetnost", "number", "births", "frequency", "occurrences", "total"];
const PLACEHOLDERS: [&str; 3] = ["nezjisteno", "neuvedeno", "neurceno"];

enum Layout {
    /// Each year, with its column.
    Wide(Vec<(i64, usize)>),
    Long {
        year: usize,
        count: usize,
    },
}

/// The tidy table, and sentences on what was guessed or left out.
pub fn tidy<V: Datum>(
    file: &Loaded<V>,
    name: &str,
    watch: &Watch,
) -> Result<(Table<V>, Vec<Message>)> {
    let table = &file.table;
    let (names, layout) = recognise(table, watch)?.ok_or_else(|| not_names(table, name))?;
    let header = &table.names()[names];
    let guess = (!NAME_HEADERS.contains(&&*skeleton(header)))
        .then(|| msg!("Took the names from the column {column}.", column = quoted(header)));
    let names = &*table.columns()[names];
    let people = Groups::by(&[names], table.len(), watch)?;
    let mut left_out = Vec::new();
    let is_person: Vec<bool> = people
        .first_rows()
        .iter()
        .map(|&row| is_person(names.cell(row as usize), &mut left_out))
        .collect();

    let source = Source { file, name };
    let mut counts = Counts::default();
    let mut nameless = 0;
    for (row, &person) in people.of_row().iter().enumerate() {
        watch.check()?;
        nameless += usize::from(names.cell(row).is_empty());
        let first_row = people.first_rows()[person as usize];
        match &layout {
            _ if !is_person[person as usize] => {}
            Layout::Wide(years) => {
                for &(year, column) in years {
                    // Most cells are 0, and a loop that does little waits for many at once.
                    if !matches!(&*table.columns()[column], Column::Wholes(cells) if cells[row] == 0)
                    {
                        counts.add(first_row, year, source.count(row, column)?);
                    }
                }
            }
            Layout::Long { year, count } => {
                counts.add(first_row, source.year(row, *year)?, source.count(row, *count)?)
            }
        }
    }

    if nameless > 0 {
        let count = with_thousands(nameless);
        left_out.push(noun!("{count} row with no name" | "{count} rows with no name", count));
    }
    if let Layout::Wide(years) = &layout {
        let is_other = |&place: &usize| {
            !std::ptr::eq(&*table.columns()[place], names)
                && years.iter().all(|year| year.1 != place)
        };
        let others: Vec<_> =
            (0..table.names().len()).filter(is_other).map(|place| &table.names()[place]).collect();
        match &others[..] {
            [] => {}
            [only] => left_out
                .push(noun!("the column {column}, which is not a year", column = quoted(only))),
            _ => left_out.push(noun!(
                "the columns {columns}, which are not years",
                columns = all_quoted(others)
            )),
        }
    }
    let note =
        (!left_out.is_empty()).then(|| msg!("Left out {parts}.", parts = Noun::all_of(left_out)));
    let total =
        people.of_row().last().filter(|&&last| file.ends_in_total && is_person[last as usize]);
    let total = total.map(|_| {
        msg!(
            "The last row seems to sum up the others; if it is a total, leave it out with \
             `| where name != {label}`.",
            label = format!("{:?}", names.cell(table.len() - 1).spelling())
        )
    });
    Ok((counts.into_table(names)?, guess.into_iter().chain(note).chain(total).collect()))
}

fn is_person<V: Datum>(name: Cell<V>, left_out: &mut Vec<Noun>) -> bool {
    let Cell::Text(name) = name else { return false };
    if is_total(name) {
        left_out.push(noun!("the total {label}", label = quoted(name)));
    } else if name.starts_with(['N', 'n']) && PLACEHOLDERS.contains(&&*skeleton(name)) {
        left_out.push(Noun::verbatim(quoted(name)));
    } else {
        return true;
    }
    false
}

/// The column of names and the layout: by the headers, or else by what the columns hold.
fn recognise<V: Datum>(table: &Table<V>, watch: &Watch) -> Result<Option<(usize, Layout)>> {
    let places = || 0..table.names().len();
    let headed = |headers: &[&str]| {
        headers
            .iter()
            .find_map(|header| places().find(|&place| skeleton(&table.names()[place]) == *header))
    };
    let mut texts = Vec::new();
    for (place, column) in
        table.columns().iter().enumerate().filter(|(_, column)| !column.is_numeric())
    {
        texts.push((Groups::by(&[column], table.len(), watch)?.len(), place));
    }
    let most_varied = texts.iter().rev().max_by_key(|text| text.0).map(|text| text.1);
    let Some(names) = headed(&NAME_HEADERS).or(most_varied) else { return Ok(None) };

    let years: Vec<_> =
        places().filter_map(|place| Some((year_in(&table.names()[place])?, place))).collect();
    if !years.is_empty() && headed(&YEAR_HEADERS).is_none() {
        return Ok(Some((names, Layout::Wide(years))));
    }
    let only = |test: &dyn Fn(usize, i64) -> bool| {
        let fits = |&place: &usize| {
            let cells = || table.columns()[place].filled_cells();
            cells().next().is_some()
                && cells().all(|cell| matches!(cell, Cell::Whole(whole) if test(place, whole)))
        };
        <[usize; 1]>::try_from(places().filter(fits).collect::<Vec<_>>()).ok().map(|[place]| place)
    };
    let year = headed(&YEAR_HEADERS).or_else(|| only(&|_, whole| YEARS.contains(&whole)));
    let count = headed(&COUNT_HEADERS).or_else(|| only(&|place, _| Some(place) != year));
    Ok(year
        .zip(count)
        .filter(|(year, count)| year != count)
        .map(|(year, count)| (names, Layout::Long { year, count })))
}

/// Other programs put a letter before a year, and a repeated one has an ending.
fn year_in(header: &str) -> Option<i64> {
    year(header.trim_start_matches(['X', 'Y']).split('_').next()?)
}

fn not_names<V: Datum>(table: &Table<V>, name: &str) -> Problem {
    problem!("`{file}` does not look like a file of first names.", file = name)
        .hint(msg!(
            "It needs a column of names, and either a column for each year or the columns \
             `year` and `count`."
        ))
        .hint(msg!("Its columns are {columns}.", columns = all_quoted(table.names())))
}

struct Source<'a, V> {
    file: &'a Loaded<V>,
    name: &'a str,
}

impl<V: Datum> Source<'_, V> {
    #[inline]
    fn count(&self, row: usize, column: usize) -> Result<i64> {
        match self.cell(row, column) {
            Cell::Empty => Ok(0),
            Cell::Whole(count) if u32::try_from(count).is_ok() => Ok(count),
            _ => Err(self.misfit(row, column, noun!("a number of people"))),
        }
    }

    fn year(&self, row: usize, column: usize) -> Result<i64> {
        match self.cell(row, column) {
            Cell::Whole(year) if YEARS.contains(&year) => Ok(year),
            _ => Err(self.misfit(row, column, noun!("a year"))),
        }
    }

    /// One odd cell, perhaps in a row that is left out, makes its whole column text.
    #[inline]
    fn cell(&self, row: usize, column: usize) -> Cell<'_, V> {
        match self.file.table.columns()[column].cell(row) {
            Cell::Text(text) if let Some(Number::Whole(whole)) = self.file.mark.parse(text) => {
                Cell::Whole(whole)
            }
            Cell::Text(text) if is_missing(text) => Cell::Empty,
            cell => cell,
        }
    }

    #[cold]
    fn misfit(&self, row: usize, column: usize, wanted: Noun) -> Problem {
        let table = &self.file.table;
        let (file, line) = (self.name, self.file.lines.of_row(row));
        let (cell, column) = (table.columns()[column].cell(row), quoted(&table.names()[column]));
        match cell {
            Cell::Empty => problem!(
                "Line {line} of `{file}` has nothing in the column {column}, where {wanted} \
                 should be.",
                line,
                file,
                column,
                wanted
            ),
            _ => problem!(
                "Line {line} of `{file}` has {cell} in the column {column}, where {wanted} \
                 should be.",
                line,
                file,
                cell = quoted(&cell.spelling()),
                column,
                wanted
            ),
        }
    }
}

/// People by name and year, in order of first appearance. A name is known by its first row.
#[derive(Default)]
struct Counts {
    places: HashMap<(Row, i16), u32>,
    names: Vec<Row>,
    years: Vec<i32>,
    counts: Vec<i64>,
}

impl Counts {
    #[inline]
    fn add(&mut self, name: Row, year: i64, count: i64) {
        if count == 0 {
            return;
        }
        let place =
            *self.places.entry((name, year as i16)).or_insert(self.names.len() as u32) as usize;
        if place == self.names.len() {
            self.names.push(name);
            self.years.push(year as i32);
            self.counts.push(0);
        }
        self.counts[place] += count;
    }

    fn into_table<V: Datum>(self, names: &Column<V>) -> Result<Table<V>> {
        let counts = self.counts.into_iter().map(Cell::Whole).collect();
        let columns = [
            ("name", names.pick(&self.names)),
            ("year", Column::Wholes(self.years)),
            ("count", counts),
        ];
        Table::new(columns.map(|(name, column)| (name.to_owned(), Rc::new(column))))
    }
}
