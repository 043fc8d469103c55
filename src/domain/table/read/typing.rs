//! Settling the decimal mark of a file, and the type of each column.

use std::cmp::Ordering;
use std::rc::Rc;

use super::cautions::{self, Subject};
use super::cells::{FIRST_TEXT, RawColumn};
use super::{Lines, Options};
use crate::common::Message;
use crate::domain::table::column::{NO_TEXT, NO_WHOLE};
use crate::domain::table::guard::unguarded;
use crate::domain::table::looks::{boolean, is_missing};
use crate::domain::table::numbers::{Mark, Number};
use crate::domain::table::strings::Interner;
use crate::domain::table::{Cell, Column, ColumnBuilder, Datum};

pub struct Typing<'a> {
    lines: &'a Lines,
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
    missing: usize,
    booleans: usize,
    texts: usize,
}

impl Census {
    fn of(column: &RawColumn) -> Self {
        let mut census = Self { has_plain_wholes: column.has_plain_wholes(), ..Self::default() };
        for text in column.texts.iter() {
            match (Mark::Point.reads(text), Mark::Comma.reads(text)) {
                (true, true) if text.contains(['.', ',']) => census.two_readings += 1,
                (true, true) => census.unmarked += 1,
                (true, false) => census.point_only += 1,
                (false, true) => census.comma_only += 1,
                _ if text.is_empty() => {}
                _ if is_missing(text) => census.missing += 1,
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

impl<'a> Typing<'a> {
    pub fn new(
        columns: &[RawColumn],
        keep_text: &[bool],
        separator: u8,
        options: &Options,
        lines: &'a Lines,
        notes: &mut Vec<Message>,
    ) -> Self {
        let census = |(column, &keep): (_, &bool)| (!keep).then(|| Census::of(column));
        let censuses: Vec<Option<Census>> = columns.iter().zip(keep_text).map(census).collect();
        let votes: i64 = censuses.iter().flatten().map(Census::vote).sum();
        let customary = if separator == b';' { Mark::Comma } else { Mark::Point };
        let example = |count: fn(&Census) -> usize, test: fn(&str) -> bool| {
            columns.iter().zip(&censuses).find_map(|(column, census)| {
                let census =
                    census.as_ref().filter(|it| count(it) > 0 && it.numbers() > it.texts)?;
                let (row, cell) = column.first(test)?;
                Some((cell, lines.of_row(row), census))
            })
        };
        let mark = options.decimal.unwrap_or_else(|| match votes.cmp(&0) {
            Ordering::Greater => Mark::Point,
            Ordering::Less => {
                let has_comma = |text: &str| text.contains(',') && Mark::Comma.reads(text);
                let doubt = (separator == b',').then(|| example(|it| it.comma_only, has_comma));
                notes.extend(
                    doubt.flatten().map(|(cell, line, _)| cautions::decimal_comma(cell, line)),
                );
                Mark::Comma
            }
            Ordering::Equal => {
                let has_two = |text: &str| {
                    text.contains(['.', ',']) && Mark::Point.reads(text) && Mark::Comma.reads(text)
                };
                let Some((cell, line, census)) = example(|it| it.two_readings, has_two) else {
                    return customary;
                };
                let seen = if cell.contains('.') { Mark::Point } else { Mark::Comma };
                // Decimals would not all have three digits if some have none.
                let marks_thousands = options.holds_counts
                    || (seen != customary && (separator == b',' || census.has_plain_wholes));
                let mark = if marks_thousands { seen.other() } else { seen };
                notes.push(cautions::two_readings(cell, line, mark));
                mark
            }
        });
        Self { mark, censuses, lines }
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

    /// Tells of signs such as `-` that became empty cells.
    pub fn emptied(&self, columns: &[RawColumn], can_keep_text: bool) -> Option<Message> {
        let typed = columns.iter().zip(&self.censuses).filter(|(_, census)| {
            census
                .as_ref()
                .is_some_and(|it| it.missing > 0 && (it.is_numeric(self.mark) || it.is_boolean()))
        });
        cautions::emptied(typed.map(|(column, _)| column), self.lines, can_keep_text)
    }

    /// What the reading of a column lost, or why it is text.
    pub fn caution(&self, place: usize, name: &str, raw: &RawColumn) -> Option<Message> {
        let census = self.censuses[place].as_ref()?;
        let subject = Subject { name, raw, lines: self.lines, mark: self.mark };
        match census.numbers() {
            _ if census.is_numeric(self.mark) => subject.codes_read_as_numbers(),
            0 => subject.units_or_doubtful_dates(),
            _ => subject.misfit_among_numbers(),
        }
    }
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
