//! Settling the decimal mark of a file, and the type of each column.

use std::cmp::Ordering;
use std::rc::Rc;

use super::cells::{BLANK, FIRST_TEXT, RawColumn};
use super::{Lines, Options};
use crate::common::Message;
use crate::common::wording::decimal_text;
use crate::domain::table::column::{NO_TEXT, NO_WHOLE};
use crate::domain::table::dates::Dates;
use crate::domain::table::guard::unguarded;
use crate::domain::table::looks::{boolean, is_missing, is_number};
use crate::domain::table::numbers::{Mark, Number};
use crate::domain::table::strings::Interner;
use crate::domain::table::{Cell, Column, ColumnBuilder, Datum, quoted};

pub struct Typing {
    pub mark: Mark,
    /// `None` for a column that the user keeps as text.
    censuses: Vec<Option<Census>>,
}

/// How many of a column's distinct cells are of each sort.
#[derive(Default)]
struct Census {
    has_plain_wholes: bool,
    /// Numbers with no point or comma.
    unmarked: usize,
    point_only: usize,
    comma_only: usize,
    /// Such as `1.234`.
    two_readings: usize,
    first_with_two_readings: Option<u32>,
    booleans: usize,
    texts: usize,
}

impl Census {
    fn of(column: &RawColumn) -> Self {
        let mut census = Self { has_plain_wholes: column.has_plain_wholes(), ..Self::default() };
        for (code, text) in (0..).zip(column.texts.iter()) {
            match (Mark::Point.reads(text), Mark::Comma.reads(text)) {
                (true, true) if text.contains(['.', ',']) => {
                    census.two_readings += 1;
                    census.first_with_two_readings.get_or_insert(code);
                }
                (true, true) => census.unmarked += 1,
                (true, false) => census.point_only += 1,
                (false, true) => census.comma_only += 1,
                _ if text.is_empty() || is_missing(text) => {}
                _ if boolean(text).is_some() => census.booleans += 1,
                _ => census.texts += 1,
            }
        }
        census
    }

    fn numbers(&self) -> usize {
        usize::from(self.has_plain_wholes)
            + self.unmarked
            + self.point_only
            + self.comma_only
            + self.two_readings
    }

    fn is_numeric(&self, mark: Mark) -> bool {
        let misfits = if mark == Mark::Point { self.comma_only } else { self.point_only };
        self.texts + self.booleans + misfits == 0
    }

    fn is_boolean(&self) -> bool {
        self.booleans > 0 && self.texts + self.numbers() == 0
    }

    /// Positive for the point, negative for the comma.
    fn vote(&self) -> i64 {
        if self.numbers() > self.texts { self.point_only.cmp(&self.comma_only) as i64 } else { 0 }
    }
}

impl Typing {
    pub fn new(
        columns: &[RawColumn],
        keep_text: &[bool],
        separator: u8,
        options: &Options,
        notes: &mut Vec<Message>,
    ) -> Self {
        let census = |(column, &keep): (_, &bool)| (!keep).then(|| Census::of(column));
        let censuses: Vec<Option<Census>> = columns.iter().zip(keep_text).map(census).collect();
        let votes: i64 = censuses.iter().flatten().map(Census::vote).sum();
        let customary = if separator == b';' { Mark::Comma } else { Mark::Point };
        let in_doubt = columns.iter().zip(&censuses).find_map(|(column, census)| {
            let census = census.as_ref().filter(|census| census.numbers() > census.texts)?;
            Some((column.texts.get(census.first_with_two_readings?), census))
        });
        let mark = options.decimal.unwrap_or_else(|| match (votes.cmp(&0), in_doubt) {
            (Ordering::Greater, _) => Mark::Point,
            (Ordering::Less, _) => Mark::Comma,
            (Ordering::Equal, None) => customary,
            (Ordering::Equal, Some((example, census))) => {
                let seen = if example.contains('.') { Mark::Point } else { Mark::Comma };
                // Decimals would not all have three digits if some have none.
                let marks_thousands = options.holds_counts
                    || (seen != customary && (separator == b',' || census.has_plain_wholes));
                let mark = if marks_thousands { seen.other() } else { seen };
                notes.push(two_readings(example, mark));
                mark
            }
        });
        Self { mark, censuses }
    }

    pub fn column<V: Datum>(&self, place: usize, raw: RawColumn) -> Column<V> {
        match &self.censuses[place] {
            Some(census) if census.is_numeric(self.mark) => numbers(raw, self.mark),
            Some(census) if census.is_boolean() => {
                let cell =
                    |&code: &u32| boolean(&raw.text(code)).map_or(Cell::Empty, Cell::Boolean);
                raw.codes.iter().map(cell).collect()
            }
            _ => texts(raw),
        }
    }

    /// Why a column that looks numeric is text, or how its doubtful dates will sort.
    pub fn caution(
        &self,
        place: usize,
        name: &str,
        raw: &RawColumn,
        lines: &Lines,
    ) -> Option<Message> {
        let census =
            self.censuses[place].as_ref().filter(|census| !census.is_numeric(self.mark))?;
        let column = quoted(name);
        let filled = raw.texts.iter().filter(|text| !text.is_empty());
        if census.numbers() == 0 {
            let example = quoted(filled.clone().next()?);
            if filled.clone().all(|text| is_missing(text) || is_amount(text)) {
                return Some(msg!(
                    "{column} is text, because its numbers have a unit or sign, as in {example}.",
                    column,
                    example
                ));
            }
            let is_doubtful = Dates::of(filled)?.is_doubtful;
            return is_doubtful.then(|| {
                msg!(
                    "Dates in {column}, such as {example}, will sort as day, month, year.",
                    column,
                    example
                )
            });
        }

        let is_numeric: Vec<bool> =
            raw.texts.iter().map(|text| is_number(text) || is_amount(text)).collect();
        let is_void: Vec<bool> =
            raw.texts.iter().map(|text| text.is_empty() || is_missing(text)).collect();
        let flag = |flags: &[bool], code: u32| flags[(code - FIRST_TEXT) as usize];
        let cells = || {
            raw.codes
                .iter()
                .enumerate()
                .filter(|&(_, &code)| code < FIRST_TEXT || (code != BLANK && !flag(&is_void, code)))
        };
        let numeric =
            cells().filter(|&(_, &code)| code < FIRST_TEXT || flag(&is_numeric, code)).count();
        if 2 * numeric < cells().count() {
            return None;
        }
        let (row, &code) =
            cells().find(|&(_, &code)| code >= FIRST_TEXT && !self.mark.reads(&raw.text(code)))?;
        let text = raw.text(code);
        let (cell, line) = (quoted(&text), lines.of_row(row));
        Some(if is_number(&text) {
            msg!(
                "{column} is text, because {cell} on line {line} has another decimal mark than \
                 the file; `decimal:` chooses the mark.",
                column,
                cell,
                line
            )
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
            msg!(
                "{column} is text, because {cell} on line {line} is a code, not a number.",
                column,
                cell,
                line
            )
        } else {
            msg!(
                "{column} is text, because {cell} on line {line} is not a number.",
                column,
                cell,
                line
            )
        })
    }
}

fn two_readings(example: &str, mark: Mark) -> Message {
    let value = |mark: Mark| match mark.parse(example) {
        Some(Number::Decimal(decimal)) => decimal_text(decimal),
        _ => example.replace(['.', ','], ""),
    };
    let (taken, other, symbol) = (value(mark), value(mark.other()), mark.other().symbol());
    msg!(
        "Read `{example}` as {taken}; if it means {other}, give `decimal: \"{symbol}\"`.",
        example,
        taken,
        other,
        symbol
    )
}

/// Such as `12 %`, `$5`, `30 Kč` or `(7)`.
fn is_amount(text: &str) -> bool {
    const LONGEST_UNIT: usize = 4;
    let without_unit = match text.rsplit_once([' ', '\u{a0}']) {
        Some((number, unit))
            if unit.chars().count() <= LONGEST_UNIT
                && !unit.contains(|c: char| c.is_ascii_digit()) =>
        {
            number
        }
        _ => text,
    };
    let bare =
        without_unit.trim_matches(['%', '$', '€', '£', '°', '(', ')', '-', ',', ' ', '\u{a0}']);
    bare.len() < text.len() && is_number(bare)
}

/// Converts each cell from the table for its code, reusing the memory of the codes where it can.
fn convert<T: Clone>(
    codes: Vec<u32>,
    known: &[T],
    blank: T,
    mut whole: impl FnMut(u32) -> T,
) -> Vec<T> {
    let convert = |code| match code {
        ..FIRST_TEXT => whole(code),
        _ => known.get((code - FIRST_TEXT) as usize).unwrap_or(&blank).clone(),
    };
    codes.into_iter().map(convert).collect()
}

fn numbers<V: Datum>(raw: RawColumn, mark: Mark) -> Column<V> {
    let mut known = ColumnBuilder::default();
    for text in raw.texts.iter() {
        match mark.parse(text) {
            None => known.push(Cell::Empty),
            Some(Number::Whole(whole)) => known.push(Cell::Whole(whole)),
            Some(Number::Decimal(decimal)) => known.push(Cell::Decimal(decimal)),
            Some(Number::Big(big)) => known.push(V::from_big(big).cell()),
        }
    }
    match known.finish() {
        Column::Wholes(known) => {
            Column::Wholes(convert(raw.codes, &known, NO_WHOLE, |whole| whole as i32))
        }
        Column::Numbers(known) => Column::Numbers(convert(raw.codes, &known, f64::NAN, f64::from)),
        known => {
            let whole = |whole: u32| V::from_cell(Cell::Whole(whole.into()));
            Column::Others(convert(raw.codes, &known.values(), V::from_cell(Cell::Empty), whole))
        }
    }
}

fn texts<V>(raw: RawColumn) -> Column<V> {
    let mut texts = Interner::<String>::default();
    let code = |text: &str| {
        if text.is_empty() { NO_TEXT } else { texts.code(unguarded(text).unwrap_or(text)) }
    };
    let known: Vec<u32> = raw.texts.iter().map(code).collect();
    let codes = convert(raw.codes, &known, NO_TEXT, |whole| texts.code(&whole.to_string()));
    Column::Texts { codes, texts: Rc::new(texts.strings) }
}
