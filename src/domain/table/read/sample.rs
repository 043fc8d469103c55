//! The lines from which the reader guesses, and what each looks like.

use csv::ByteRecord;

use super::cells::Decoder;
use super::quotes::mended;
use super::records::Records;
use crate::domain::table::MOST_COLUMNS;
use crate::domain::table::looks::{boolean, is_missing, is_number};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Empty,
    Missing,
    Number,
    /// A date, time, code or boolean: no number, but no name either.
    Figures,
    Text,
}

impl Shape {
    fn of(text: &str) -> Self {
        let is_figures =
            || text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic);
        match text {
            "" => Self::Empty,
            _ if is_missing(text) => Self::Missing,
            _ if is_number(text) => Self::Number,
            _ if is_figures() || boolean(text).is_some() => Self::Figures,
            _ => Self::Text,
        }
    }

    pub fn is_data(self) -> bool {
        matches!(self, Self::Number | Self::Figures)
    }
}

/// A record with something in it.
pub struct Line {
    pub number: u64,
    pub start: usize,
    pub end: usize,
    pub record: ByteRecord,
    pub cells: Vec<String>,
    pub shapes: Vec<Shape>,
    /// How many cells are not empty.
    pub filled: usize,
    /// How many cells there are up to the last filled one.
    pub extent: usize,
    pub after_gap: bool,
    pub is_comment: bool,
    /// It has a space after each comma, as sentences do and the other lines do not.
    pub is_prose: bool,
}

impl Line {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn shape(&self, column: usize) -> Shape {
        self.shapes.get(column).copied().unwrap_or(Shape::Empty)
    }

    /// Whether it could be a row of a table with several columns.
    pub fn is_tabular(&self) -> bool {
        self.filled >= 2 && !self.is_comment && !self.is_prose
    }

    pub fn has_data(&self) -> bool {
        self.shapes.iter().any(|shape| shape.is_data())
    }

    /// Like `Source:` or `Exported: 2024`.
    pub fn has_colon(&self) -> bool {
        self.cells[0].ends_with(':') || self.cells[0].contains(": ")
    }

    pub fn words(&self) -> usize {
        self.cells[0].split_whitespace().count()
    }

    fn is_spaced(&self) -> bool {
        self.filled >= 2
            && self.record.iter().skip(1).all(|cell| cell.first().is_none_or(|&byte| byte == b' '))
    }
}

/// At most `most` lines of `bytes`, which start on line `first`.
pub fn lines(bytes: &[u8], separator: u8, first: u64, most: usize) -> Vec<Line> {
    let decoder = Decoder::for_cells([bytes].into_iter(), None);
    let bytes = mended(bytes, separator);
    let mut records = Records::new(&bytes, separator, first, true);
    let (mut lines, mut after_gap) = (Vec::new(), false);
    while lines.len() < most && records.advance() {
        let cells: Vec<String> = records
            .record
            .iter()
            .take(MOST_COLUMNS + 1)
            .map(|cell| decoder.text(cell).into_owned())
            .collect();
        let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else {
            after_gap = true;
            continue;
        };
        lines.push(Line {
            number: records.line,
            start: records.span.start,
            end: records.span.end,
            record: records.record.clone(),
            shapes: cells.iter().map(|cell| Shape::of(cell)).collect(),
            filled: cells.iter().filter(|cell| !cell.is_empty()).count(),
            extent: last + 1,
            cells,
            after_gap: std::mem::take(&mut after_gap) || records.blank_lines > 0,
            is_comment: false,
            is_prose: false,
        });
    }
    compare_with_the_rest(&mut lines, separator);
    lines
}

/// `#ff0000`, a space after a comma and a blank line mean nothing where they are the rule.
fn compare_with_the_rest(lines: &mut [Line], separator: u8) {
    let is_marked = |line: &Line| line.cells[0].starts_with('#');
    let is_plain = |line: &&Line| line.filled >= 2 && !line.cells[0].starts_with("# ");
    let width = commonest(lines.iter().filter(is_plain).map(Line::width)).unwrap_or(1);
    let rows = || lines.iter().filter(is_plain).filter(|line| line.width() == width);
    let spaces_are_rare =
        separator == b',' && 2 * rows().filter(|line| line.is_spaced()).count() <= rows().count();
    let is_double_spaced = lines.len() > 3 && lines[1..].iter().all(|line| line.after_gap);
    let marks_are_rare = 2 * lines.iter().filter(|line| is_marked(line)).count() <= lines.len();
    for line in lines {
        let first = &line.cells[0];
        let is_unlike_a_row =
            line.width() != width || line.has_colon() || (line.filled == 1 && marks_are_rare);
        line.is_comment = first.starts_with("```")
            || (is_marked(line)
                && (is_unlike_a_row || (first.starts_with("# ") && line.filled == 1)));

        line.is_prose = spaces_are_rare && line.is_spaced();
        line.after_gap &= !is_double_spaced;
    }
}

/// Of equally common numbers, the smallest.
pub fn commonest(numbers: impl Iterator<Item = usize>) -> Option<usize> {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map(|run| run[0])
}

/// The shape of most filled cells of a column.
pub fn usual_shape(rows: &[&Line], column: usize) -> Shape {
    let count = |shape| rows.iter().filter(|row| row.shape(column) == shape).count();
    match (count(Shape::Number), count(Shape::Figures), count(Shape::Text)) {
        (0, 0, 0) => Shape::Empty,
        (numbers, figures, texts) if texts > numbers + figures => Shape::Text,
        (numbers, figures, _) if figures > numbers => Shape::Figures,
        _ => Shape::Number,
    }
}
