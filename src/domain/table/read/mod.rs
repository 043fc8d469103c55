//! Reading the CSV files and workbooks that people really have.
//!
//! The first lines show the separator and the header, and the last ones where the data ends.
//! The rest streams past in blocks, on several cores, and is kept as codes of distinct cells.
//! Encoding, decimal mark and column types are settled last, when every cell is known.
//! A sheet of a workbook is written out as text, and then read in the same way.

mod biff;
mod body;
mod cautions;
mod cells;
mod footer;
mod foreign;
mod header;
mod input;
mod quotes;
mod records;
mod sample;
mod sections;
mod sheet;
mod survey;
#[cfg(test)]
mod tests;
mod total;
mod typing;
mod workbook;

use std::io::Read;
use std::ops::RangeInclusive;
use std::rc::Rc;

pub use body::Lines;
pub use survey::{can_separate, plain_table_line};
pub use workbook::SheetChoice;

use super::numbers::Mark;
use super::{DateOrder, Datum, Table, all_quoted, distinct_names, find_name, no_such_column};
use crate::common::decoding::Charset;
use crate::common::{Message, Noun, Result, Watch};
use cells::{Decoder, RawColumn};
use input::Input;
use survey::Survey;
use typing::Typing;

/// What the user says about a file. The reader works out the rest.
#[derive(Debug, Default, Clone)]
pub struct Options {
    pub encoding: Option<Charset>,
    pub separator: Option<u8>,
    pub header: Header,
    pub decimal: Option<Mark>,
    pub text: KeepText,
    /// Dates in this order are rewritten with the year first.
    pub dates: Option<DateOrder>,
    /// A quote is a sign like any other.
    pub ignores_quotes: bool,
    pub sheet: Option<SheetChoice>,
    /// The numbers count things, so `1.234` is likelier to be a thousand than a decimal.
    pub holds_counts: bool,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Header {
    #[default]
    Unknown,
    Present,
    Absent,
    OnLine(u64),
}

#[derive(Debug, Default, Clone)]
pub enum KeepText {
    #[default]
    None,
    All,
    Columns(Vec<String>),
}

#[derive(Debug)]
pub struct Loaded<V> {
    pub table: Table<V>,
    /// Sentences on what was skipped or guessed.
    pub notes: Vec<Message>,
    /// Sentences on cells that were read faithfully but may surprise.
    pub cautions: Vec<Message>,
    pub lines: Lines,
    pub mark: Mark,
    pub ends_in_total: bool,
}

/// `name` is for messages.
pub fn read<V: Datum>(
    source: &mut dyn Read,
    name: &str,
    options: &Options,
    watch: &Watch,
) -> Result<Loaded<V>> {
    let mut input = Input::open(source, name, watch)?;
    let Some(format) = workbook::Format::of(&input.pending, name) else {
        if options.sheet.is_some() {
            return Err(problem!("`{file}` is not a workbook, so it has no sheets.", file = name)
                .about("sheet"));
        }
        input.start_text(options)?;
        return read_text(input, options, Vec::new(), watch);
    };
    input.fill(usize::MAX)?;
    let (text, notes) = workbook::sheet_as_text(format, &input.pending, name, options, watch)?;
    drop(input);
    let decimal = options.decimal.or(Some(Mark::Point));
    let options = Options { separator: Some(b'\t'), decimal, ..options.clone() };
    let mut source = text.as_bytes();
    let mut input = Input::open(&mut source, name, watch)?;
    input.stand_in = Some((sheet::LINE_BREAK, "\n"));
    read_text(input, &options, notes, watch)
}

fn read_text<V: Datum>(
    mut input: Input,
    options: &Options,
    mut notes: Vec<Message>,
    watch: &Watch,
) -> Result<Loaded<V>> {
    let mut survey = Survey::of(&mut input, options)?;
    let body = body::read(&mut input, &survey, watch)?;
    notes.append(&mut survey.notes);
    notes.extend(body.notes);

    let cells = body.columns.iter().flat_map(body::Collected::cells);
    let mut decoder =
        Decoder::for_cells([&survey.top[..]].into_iter().chain(cells), input.stand_in);
    notes.extend(decoder.guess.note.take());
    let mut columns = Vec::new();
    for (raw_name, column) in survey.names.iter().zip(body.columns) {
        columns.push((decoder.name(raw_name), column.decode(&decoder, watch)?));
    }
    let (names, columns) = name_columns(columns, survey.has_header, &mut notes);

    let (lines, keep_text) = (body.lines, options.text.for_columns(&names)?);
    let typed = Typing::new(&columns, &keep_text, survey.separator, options, &lines, &mut notes);
    notes.extend(typed.emptied(&columns, !options.holds_counts));
    let (mut cautions, mut finished, mut has_dates) = (Vec::new(), Vec::new(), false);
    for (place, (name, mut raw)) in names.into_iter().zip(columns).enumerate() {
        watch.check()?;
        has_dates |=
            options.dates.is_some_and(|order| !keep_text[place] && raw.rewrite_dates(order));
        cautions.extend(typed.caution(place, &name, &raw));
        finished.push((name, Rc::new(typed.column(place, raw))));
    }
    shorten(&mut cautions);
    if options.dates.is_some() && !has_dates {
        cautions.push(msg!("No column holds only dates in the order that `dates:` gives."));
    }
    let (table, mark) = (Table::new(finished)?, typed.mark);
    let ends_in_total = total::ends_in_total(&table);
    cautions.extend(ends_in_total.then(|| {
        msg!(
            "The last row, on line {line}, seems to sum up the others; if it is a total, leave it \
             out with `| take {rows}`.",
            line = lines.of_row(table.len() - 1),
            rows = table.len() - 1
        )
    }));
    Ok(Loaded { table, notes, cautions, lines, mark, ends_in_total })
}

/// Drops the blank margins that stray separators leave, and gives each column a name of its own.
fn name_columns(
    mut columns: Vec<(Option<String>, RawColumn)>,
    has_header: bool,
    notes: &mut Vec<Message>,
) -> (Vec<String>, Vec<RawColumn>) {
    let is_used =
        |(name, column): &(Option<String>, RawColumn)| name.is_some() || !column.is_blank();
    columns.truncate(columns.iter().rposition(is_used).map_or(0, |last| last + 1));
    columns.drain(..columns.iter().position(is_used).unwrap_or(0));

    let (given, columns): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let name = |(number, name): (usize, &Option<String>)| {
        name.clone().unwrap_or(format!("column{number}"))
    };
    let names = distinct_names((1..).zip(&given).map(name).collect());
    let made_up = names.iter().zip(&given).filter(|(name, given)| given.as_ref() != Some(name));
    let made_up = Vec::from_iter(made_up.map(|(name, _)| name));
    if has_header && !made_up.is_empty() {
        let names = all_quoted(made_up);
        notes.push(msg!("The header has empty or repeated names, which became {names}.", names));
    }
    (names, columns)
}

/// A wide file may have the same fault in every column.
fn shorten(cautions: &mut Vec<Message>) {
    const MOST_CAUTIONS: usize = 3;
    if cautions.len() > MOST_CAUTIONS + 1 {
        let count = cautions.split_off(MOST_CAUTIONS).len();
        cautions.push(msg!(
            "{count} more column is like these; `describe` shows each one's kind."
                | "{count} more columns are like these; `describe` shows each one's kind.",
            count
        ));
    }
}

impl KeepText {
    fn for_columns(&self, names: &[String]) -> Result<Vec<bool>> {
        let mut keep = vec![matches!(self, Self::All); names.len()];
        if let Self::Columns(wanted) = self {
            for name in wanted {
                let place = find_name(names, name)?;
                keep[place.ok_or_else(|| no_such_column(names, name).about("text"))?] = true;
            }
        }
        Ok(keep)
    }
}

fn lines_in_words(lines: RangeInclusive<u64>) -> Noun {
    match lines.into_inner() {
        (first, last) if first == last => noun!("line {line}", line = first),
        (first, last) => noun!("lines {first} to {last}", first, last),
    }
}
