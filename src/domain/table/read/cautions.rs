//! Telling what the reading of cells lost, or had to guess.

use foldhash::HashSet;

use super::Lines;
use super::cells::{BLANK, FIRST_TEXT, RawColumn};
use crate::common::Message;
use crate::common::wording::decimal_text;
use crate::domain::table::dates::Dates;
use crate::domain::table::looks::{is_amount, is_missing, is_number};
use crate::domain::table::numbers::{Mark, Number};
use crate::domain::table::quoted;

pub fn two_readings(example: &str, line: u64, mark: Mark) -> Message {
    let value = |mark: Mark| match mark.parse(example) {
        Some(Number::Decimal(decimal)) => decimal_text(decimal),
        _ => example.replace(['.', ','], ""),
    };
    let (taken, other, symbol) = (value(mark), value(mark.other()), mark.other().symbol());
    msg!(
        "Read `{example}` on line {line} as {taken}; if it means {other}, give \
         `decimal: \"{symbol}\"`.",
        example,
        line,
        taken,
        other,
        symbol
    )
}

pub fn decimal_comma(cell: &str, line: u64) -> Message {
    msg!(
        "Read {cell} on line {line} as one number with a decimal comma; if it is not one, give \
         `decimal: \".\"` or name its column in `text:`.",
        cell = quoted(cell),
        line
    )
}

/// A dash is the one to quote, as it may have meant zero.
pub fn emptied<'a>(
    columns: impl Iterator<Item = &'a RawColumn> + Clone,
    lines: &Lines,
    can_keep_text: bool,
) -> Option<Message> {
    let first =
        |test: fn(&str) -> bool| columns.clone().filter_map(|column| column.first(test)).min();
    let dash = first(|text| ["-", "–", "—", "−"].contains(&text));
    let (row, cell) = dash.or_else(|| first(is_missing))?;
    let (cell, line) = (quoted(cell), lines.of_row(row));
    let fact = match dash {
        Some(_) => msg!(
            "Cells such as {cell} on line {line} were left empty, though a dash can mean zero.",
            cell,
            line
        ),
        None => msg!("Cells such as {cell} on line {line} were left empty.", cell, line),
    };
    Some(if can_keep_text {
        fact.then(msg!("`text:` keeps a column as it was typed."))
    } else {
        fact
    })
}

/// A column that there may be something to tell of.
pub struct Subject<'a> {
    pub name: &'a str,
    pub raw: &'a RawColumn,
    pub lines: &'a Lines,
    pub mark: Mark,
}

impl Subject<'_> {
    pub fn codes_read_as_numbers(&self) -> Option<Message> {
        /// More different cells than this are measurements.
        const MOST_CODES: usize = 20_000;
        /// As many as a telephone number has, with the code of its country.
        const PHONE_DIGITS: usize = 10;
        let (texts, mark) = (|| self.raw.texts.iter().take(MOST_CODES), self.mark.symbol());
        let has_exponent = |text: &str| text.contains(['e', 'E']);
        let is_scientific =
            |text: &str| text.contains(mark) || (has_exponent(text) && text.contains(['-', '+']));
        let is_science = texts().any(|text| !is_missing(text) && is_scientific(text));
        let shortest: HashSet<&str> = texts().filter(|text| text.contains(mark)).collect();
        let is_code = |text: &str| {
            let is_phone = text.starts_with('+')
                && !text.contains(['.', ','])
                && text.bytes().filter(u8::is_ascii_digit).count() >= PHONE_DIGITS;
            let has_twin = text.ends_with('0')
                && !has_exponent(text)
                && shortest.contains(text.trim_end_matches('0'));
            is_phone || has_twin || (!is_science && has_exponent(text))
        };
        let code = texts().find(|text| is_code(text))?;
        let (row, _) = self.raw.first(|text| text == code)?;
        let number = match self.mark.parse(code)? {
            Number::Whole(whole) => whole.to_string(),
            Number::Big(big) => big.to_string(),
            Number::Decimal(decimal) => decimal_text(decimal),
        };
        Some(msg!(
            "Read {cell} on line {line} as the number {number}; if it is a code, give \
             `text: [{column}]`.",
            cell = quoted(code),
            line = self.lines.of_row(row),
            number,
            column = format!("{:?}", self.name)
        ))
    }

    pub fn units_or_doubtful_dates(&self) -> Option<Message> {
        let filled = self.raw.texts.iter().filter(|text| !text.is_empty() && !is_missing(text));
        let column = quoted(self.name);
        if filled.clone().all(is_amount) {
            return Some(msg!(
                "{column} is text, because its numbers have a unit or sign, as in {example}.",
                column,
                example = quoted(filled.clone().next()?)
            ));
        }
        Dates::of(filled).filter(|dates| dates.is_doubtful)?;
        let (row, example) = self.raw.first(|text| !text.is_empty() && !is_missing(text))?;
        Some(msg!(
            "Dates in {column}, such as {example} on line {line}, will sort as day, month, year; \
             give `dates: \"mdy\"` if the month is first, or `dates: \"dmy\"` if the day is.",
            column,
            example = quoted(example),
            line = self.lines.of_row(row)
        ))
    }

    pub fn misfit_among_numbers(&self) -> Option<Message> {
        let raw = self.raw;
        let is_void = |text: &str| text.is_empty() || is_missing(text);
        let vote =
            |text| if is_number(text) || is_amount(text) { 1 } else { -i64::from(!is_void(text)) };
        let votes: Vec<i64> = raw.texts.iter().map(vote).collect();
        let vote = |&code: &u32| match code {
            ..FIRST_TEXT => 1,
            BLANK => 0,
            _ => votes[(code - FIRST_TEXT) as usize],
        };
        if raw.codes.iter().map(vote).sum::<i64>() < 0 {
            return None;
        }
        let (row, text) = raw.first(|text| !is_void(text) && !self.mark.reads(text))?;
        let (column, cell, line) = (quoted(self.name), quoted(text), self.lines.of_row(row));
        Some(if is_number(text) {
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
