//! The few cells that keep a column from being ranked as numbers or dates.

use super::dates::Dates;
use super::looks::{is_amount, is_missing, is_number};
use super::numbers::Mark;
use super::{Cell, Column, Datum, quoted};
use crate::common::Problem;

/// Enough to see what a column mostly holds.
const CELLS_EXAMINED: usize = 200;

pub fn in_column<V: Datum>(column: &Column<V>) -> Option<Problem> {
    let Column::Texts { texts, .. } = column else { return None };
    let used = column.cells().filter_map(|cell| match cell {
        Cell::Text(text) => Some(text),
        _ => None,
    });
    // A column stays text when the rows that made it so are filtered out.
    let all = used.clone().chain(texts.iter());
    let sample = sample_of(used)?;
    among_numbers(&sample, all.clone())
        .or_else(|| among_dates(Dates::of_most(&sample)?, all).filter(|_| column.dates().is_none()))
}

/// Unlike a table, a list never follows the calendar.
pub fn in_list<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Option<Problem> {
    let sample = sample_of(texts.clone())?;
    among_numbers(&sample, texts.clone()).or_else(|| {
        let dates = Dates::of_most(&sample)?;
        among_dates(dates, texts).or((!dates.sort_as_text()).then(|| {
            problem!(
                "Dates such as {example} are text, and here they are ranked letter by letter.",
                example = quoted(sample[0])
            )
            .hint(msg!("In a table, `sort`, `top` and `bottom` follow the calendar."))
        }))
    })
}

/// The first cells that say something, unless most of them have no digit.
fn sample_of<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Vec<&'a str>> {
    let filled = texts.filter(|text| !text.is_empty() && !is_missing(text));
    let sample: Vec<&str> = filled.take(CELLS_EXAMINED).collect();
    let with_digits = sample.iter().filter(|text| text.bytes().any(|byte| byte.is_ascii_digit()));
    (2 * with_digits.count() > sample.len()).then_some(sample)
}

fn among_numbers<'a>(
    sample: &[&str],
    all: impl Iterator<Item = &'a str> + Clone,
) -> Option<Problem> {
    let numbers = sample.iter().filter(|text| is_number(text)).count();
    let amounts = sample.iter().filter(|text| is_amount(text)).count();
    if 2 * (numbers + amounts) <= sample.len() {
        return None;
    }
    // Codes of one length, and single signs, are meant to be in the order of text.
    let is_code = |text: &str| {
        text.len() == sample[0].len()
            && (numbers == 0 || text.len() == 1 || text.bytes().all(|byte| byte.is_ascii_digit()))
    };
    if all.clone().all(is_code) {
        return None;
    }
    let first_misfit = |mark: Mark| all.clone().find(|text| !text.is_empty() && !mark.reads(text));
    let misfits = [first_misfit(Mark::Point)?, first_misfit(Mark::Comma)?];
    let misfit = misfits.into_iter().min_by_key(|text| is_number(text))?;
    Some(
        problem!(
            "A cell such as {cell} makes all of these text, so they are ranked letter by letter, \
             with 9 above 10.",
            cell = quoted(misfit)
        )
        .hint(msg!("Mend or leave out such cells, and turn the rest into numbers with `number`.")),
    )
}

fn among_dates<'a>(dates: Dates, mut all: impl Iterator<Item = &'a str>) -> Option<Problem> {
    let misfit = all.find(|text| dates.rank(text).is_none())?;
    Some(
        problem!(
            "{cell} is not a date like the others, so they are all ranked letter by letter, not \
             by the calendar.",
            cell = quoted(misfit)
        )
        .hint(msg!("Mend such cells, or leave them out first.")),
    )
}
