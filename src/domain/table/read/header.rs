//! Whether a line names the columns below it.

use super::sample::{Line, Shape, usual_shape};
use crate::domain::table::looks::year;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// It has this many names above columns of numbers or dates, and nothing against it.
    Names(usize),
    /// There is nothing but text, so it is a header only by custom.
    Presumed,
    /// Some of it is like names, and some like the rows below.
    Doubtful,
    Data,
}

/// Enough to see what a column holds.
pub const ROWS_COMPARED: usize = 50;

pub fn judge(line: &Line, below: &[Line]) -> Verdict {
    let rows = rows_of(below);
    let (mut names, mut numbers, mut figures) = (0, Vec::new(), 0);
    for column in 0..line.extent {
        match (line.shape(column), usual_shape(&rows, column)) {
            (Shape::Text, Shape::Number | Shape::Figures) => names += 1,
            (Shape::Figures, Shape::Number) if line.cells[column].parse::<u128>().is_err() => {
                names += 1
            }
            (Shape::Number, usual) if usual != Shape::Text => numbers.push(column),
            (Shape::Figures, usual) if usual != Shape::Text => figures += 1,
            _ => {}
        }
    }
    match (names, judge_numbers(line, &numbers, &rows)) {
        (0, _) if figures > 0 => Verdict::Data,
        (0, None) if repeats_below(line, &rows) => Verdict::Data,
        (0, None) => Verdict::Presumed,
        (0, Some(verdict)) => verdict,
        (_, None) if figures == 0 => Verdict::Names(names),
        (_, Some(Verdict::Names(years))) => Verdict::Names(names + years),
        _ => Verdict::Doubtful,
    }
}

/// The first lines that could be rows.
pub fn rows_of(lines: &[Line]) -> Vec<&Line> {
    lines.iter().take(ROWS_COMPARED).filter(|line| !line.is_comment && !line.is_prose).collect()
}

/// Numbers name columns when they are years, or a count from an empty corner.
fn judge_numbers(line: &Line, columns: &[usize], rows: &[&Line]) -> Option<Verdict> {
    if columns.is_empty() {
        return None;
    }
    let whole = |column: usize| line.cells[column].parse::<u32>().ok().map(i64::from);
    let years: Vec<(usize, i64)> =
        columns.iter().filter_map(|&at| Some((at, year(&line.cells[at])?))).collect();
    let are_plain = years.iter().all(|&(at, _)| whole(at).is_some());
    // The Czech ministry has 0 for "earlier" and 3000 for "in all".
    let is_beside_years = |at: &&usize| {
        matches!(&*line.cells[**at].replace(|c: char| !c.is_ascii_digit(), ""), "0" | "3000")
    };
    let others = columns.len() - years.len() - columns.iter().filter(is_beside_years).count();
    let steps: Vec<i64> = years.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
    let is_even = steps.iter().all(|&step| step == steps[0] && matches!(step.abs(), 1 | 5 | 10));

    let below = || {
        rows.iter().flat_map(|row| {
            years
                .iter()
                .filter(|&&(at, _)| row.shape(at) == Shape::Number)
                .map(|&(at, _)| &row.cells[at])
        })
    };
    let (numbers_below, years_below) =
        (below().count(), below().filter_map(|cell| year(cell)).count());
    let counts_from_corner = line.shape(0) == Shape::Empty
        && columns.len() >= 2
        && columns
            .windows(2)
            .all(|pair| whole(pair[0]).is_some_and(|first| whole(pair[1]) == Some(first + 1)));

    Some(match years.len() {
        count @ 2.. if is_even && others <= count && 5 * years_below <= 4 * numbers_below => {
            Verdict::Names(count)
        }
        count @ 4.. if are_plain && others == 0 && 2 * years_below <= numbers_below => {
            Verdict::Names(count)
        }
        1.. if are_plain && others == 0 && years_below == 0 && !rows.is_empty() => {
            Verdict::Doubtful
        }
        _ if counts_from_corner => Verdict::Doubtful,
        _ => Verdict::Data,
    })
}

/// A name does not turn up again and again in its own column.
fn repeats_below(line: &Line, rows: &[&Line]) -> bool {
    (0..line.extent).filter(|&column| line.shape(column) == Shape::Text).any(|column| {
        let repeats = |row: &&&Line| {
            row.cells != line.cells && row.cells.get(column) == line.cells.get(column)
        };
        rows.iter().filter(repeats).count() >= 2
    })
}

/// Whether a line under the header holds units or finer names: words above the numbers, and
/// nothing where a row would have its text.
pub fn continues_header(line: &Line, below: &[Line]) -> bool {
    let rows = rows_of(below);
    let is_bracketed = |column: usize| line.cells[column].starts_with(['(', '[']);
    let leaves_text_alone = (0..line.extent).all(|column| {
        usual_shape(&rows, column) != Shape::Text
            || matches!(line.shape(column), Shape::Empty | Shape::Missing)
            || is_bracketed(column)
    });
    let is_set_off = |names| names >= 2 || line.shape(0) == Shape::Empty || is_bracketed(0);
    line.width() > 1
        && !rows.is_empty()
        && (!line.has_data() || line.shape(0) == Shape::Empty)
        && leaves_text_alone
        && matches!(judge(line, below), Verdict::Names(names) if is_set_off(names))
}
