//! Reading the CSV files that people really have.
//!
//! The first lines show the separator and the header, and the last ones where the data ends.
//! The rest streams past in blocks, on several cores, and is kept as codes of distinct cells.
//! Encoding, decimal mark and column types are settled last, when every cell is known.

mod body;
mod cells;
mod footer;
mod foreign;
mod header;
mod input;
mod quotes;
mod records;
mod sample;
mod sections;
mod survey;
#[cfg(test)]
mod tests;
mod typing;

use std::io::Read;
use std::ops::RangeInclusive;
use std::rc::Rc;

use encoding_rs::Encoding;

pub use body::Lines;
pub use survey::{can_separate, plain_table_line};

use super::numbers::Mark;
use super::{Datum, Table, all_quoted, distinct_names, find_name, no_such_column, quoted};
use crate::common::{Message, Noun, Result, Watch};
use cells::{Decoder, RawColumn};
use input::Input;
use survey::Survey;

/// What the user says about a file. The reader works out the rest.
#[derive(Debug, Default)]
pub struct Options {
    pub encoding: Option<&'static Encoding>,
    pub separator: Option<u8>,
    pub header: Header,
    pub decimal: Option<Mark>,
    pub text: KeepText,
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

#[derive(Debug, Default)]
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
}

/// `name` is for messages.
pub fn read<V: Datum>(
    source: &mut dyn Read,
    name: &str,
    options: &Options,
    watch: &Watch,
) -> Result<Loaded<V>> {
    let mut input = Input::open(source, name, options.encoding, watch)?;
    let mut survey = Survey::of(&mut input, options)?;
    let body = body::read(&mut input, &survey, watch)?;
    let mut notes = std::mem::take(&mut survey.notes);
    notes.extend(body.notes);

    let cells = body.columns.iter().flat_map(body::Collected::cells);
    let decoder = Decoder::for_cells(cells.chain([&survey.top[..]]), &mut notes);
    let mut columns = Vec::new();
    for (raw_name, column) in survey.names.iter().zip(body.columns) {
        columns.push((decoder.name(raw_name), column.decode(&decoder, watch)?));
    }
    let (names, columns) = name_columns(columns, survey.has_header, &mut notes);

    let keep_text = options.text.for_columns(&names)?;
    let typed = typing::Typing::new(&columns, &keep_text, survey.separator, options, &mut notes);
    let mut cautions = Vec::new();
    let mut finished = Vec::new();
    for (place, (name, raw)) in names.into_iter().zip(columns).enumerate() {
        watch.check()?;
        cautions.extend(typed.caution(place, &name, &raw, &body.lines));
        finished.push((name, Rc::new(typed.column(place, raw))));
    }
    shorten(&mut cautions);
    cautions.extend(body.total);
    Ok(Loaded {
        table: Table::new(finished)?,
        notes,
        cautions,
        lines: body.lines,
        mark: typed.mark,
    })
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

/// The encoding with this name, however it is punctuated.
pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    let plain = name.to_lowercase().replace([' ', '_'], "-");
    let code_page = format!("cp{}", plain.trim_start_matches(|c: char| !c.is_ascii_digit()));
    [plain.clone(), plain.replace('-', ""), plain.replace("utf", "utf-"), code_page]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or_else(|| {
            problem!("There is no encoding {name}.", name = quoted(name)).hint(msg!(
                "The usual ones are \"utf-8\", \"utf-16\", \"windows-1250\", \"iso-8859-2\" and \
                 \"windows-1252\"."
            ))
        })
}

fn lines_in_words(lines: RangeInclusive<u64>) -> Noun {
    match lines.into_inner() {
        (first, last) if first == last => noun!("line {line}", line = first),
        (first, last) => noun!("lines {first} to {last}", first, last),
    }
}
