//! Whether a line names the columns below it.

use foldhash::HashSet;

use super::lines_in_words;
use super::sample::{Line, Shape, usual_shape};
use crate::common::Message;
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

/// R writes a name before each row, and none above them. `bytes` hold the table's lines.
pub fn is_one_name_short(table: &[Line], separator: u8, bytes: &[u8]) -> bool {
    let [header, rows @ ..] = table else { return false };
    let width = header.width() + 1;
    let is_numbered = (1..).zip(rows).all(|(number, row)| row.cells[0] == u32::to_string(&number));
    // Unquoted decimal commas also make every row too wide.
    let has_split_numbers = || {
        let is_digits = |cell: &String| cell.bytes().all(|byte| byte.is_ascii_digit());
        (1..width).any(|at| {
            rows.iter()
                .all(|row| is_digits(&row.cells[at]) && row.cells[at - 1].parse::<i64>().is_ok())
        })
    };
    header.extent == header.width()
        && rows.iter().all(|row| row.width() == width)
        && rows.iter().any(|row| row.extent == width)
        && HashSet::from_iter(rows.iter().map(|row| &row.cells[0])).len() == rows.len()
        && (bytes[header.start] == b'"'
            || separator != b','
            || (is_numbered && rows.len() > 1)
            || !has_split_numbers())
}

/// Tells of first rows that are more like a second header, or like facts about the table.
pub fn doubt_of_first_rows(header: &Line, lines: &[Line]) -> Option<Message> {
    let (first, rows) = (lines.first()?, rows_of(&lines[lines.len() / 2..]));
    let usual: Vec<Shape> = (0..header.width()).map(|column| usual_shape(&rows, column)).collect();
    let has_labels = rows.iter().any(|row| row.has_colon());
    let is_label = |line: &Line| {
        line.shape(0) == Shape::Text
            && !line.cells[0].starts_with(|sign: char| sign.is_ascii_digit())
            && (usual[0].is_data() || (line.has_colon() && !has_labels))
    };
    let is_unlike_a_row = |line: &&Line| {
        let in_place =
            (0..usual.len()).filter(|&at| usual[at].is_data() && line.shape(at) == usual[at]);
        let has_words =
            (0..usual.len()).any(|at| usual[at].is_data() && line.shape(at) == Shape::Text);
        let is_fact = usual[0].is_data() || line.cells[0].ends_with(':');
        (is_label(line) && is_fact) || (in_place.count() == 0 && (has_words || is_label(line)))
    };
    let unlike = lines.iter().take(lines.len() - 1).take_while(is_unlike_a_row).count();

    let shares_a_name = first.cells.iter().zip(&header.cells).any(|(a, b)| a == b && !a.is_empty());
    let repeats_names = HashSet::from_iter(&header.cells).len() < header.width();
    let is_second_header = match judge(first, &lines[1..]) {
        _ if first.cells == header.cells || header.width() == 1 => return None,
        Verdict::Names(names) => {
            (names >= 2 && !first.has_data()) || shares_a_name || repeats_names
        }
        Verdict::Doubtful => shares_a_name,
        Verdict::Presumed => shares_a_name && repeats_names,
        Verdict::Data => false,
    };
    if is_second_header && unlike <= 1 {
        return Some(msg!(
            "Line {line} was read as a row; if it is a second header, give `header: {line}`.",
            line = first.number
        ));
    }
    let line = lines[unlike.checked_sub(1)?].number;
    // A title such as `Moon: A Story` may well lack its one number.
    let is_title = first.filled == 1 && header.width() == 2 && !usual[0].is_data();
    (unlike > 1 || (is_label(first) && !is_title)).then(|| {
        msg!(
            "Kept {lines} among the rows; if the data starts only below that, give \
             `header: {line}`, which takes the names from line {line}.",
            lines = lines_in_words(first.number..=line),
            line
        )
    })
}
