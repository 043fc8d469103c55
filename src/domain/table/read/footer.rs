//! Finding the notes below the data.

use super::input::Input;
use super::sample::{self, Line, Shape};
use super::survey::Survey;
use super::{lines_in_words, quotes};
use crate::common::Message;
use crate::common::spelling::skeleton;
use crate::domain::table::quoted;

/// Notes are looked for in this much of the end of a file.
pub const FOOTER_BYTES: usize = 32 * 1024;

/// Cuts notes and empty rows from the end of the file, all of which must be pending.
pub fn cut(input: &mut Input, survey: &Survey) -> Option<Message> {
    let start = start_of_tail(&input.pending, survey.separator);
    let lines =
        sample::lines(&input.pending[start..], survey.separator, input.line_at(start), usize::MAX);
    let rows =
        lines.iter().rposition(|line| is_surely_row(line, survey)).map_or(0, |last| last + 1);
    let rows = (rows..lines.len()).find(|&at| is_note(&lines[at], survey)).unwrap_or(lines.len());
    let (kept, notes) = lines.split_at(rows);
    input.pending.truncate(start + kept.last().map_or(0, |last| last.end));

    notes.first().zip(notes.last()).map(|(first, last)| {
        let text = quoted(first.cells.join(" ").trim());
        let lines = lines_in_words(first.number..=last.number);
        msg!("Skipped {lines} below the table, starting with {text}.", lines, text)
    })
}

/// The start of a row that lies about [`FOOTER_BYTES`] before the end.
fn start_of_tail(bytes: &[u8], separator: u8) -> usize {
    let before = &bytes[..bytes.len().saturating_sub(FOOTER_BYTES)];
    let mut end = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    end += usize::from(end > 0 && bytes[end - 1..].starts_with(b"\r\n"));
    quotes::scan(&mut bytes[..end].to_vec(), separator).unclosed.map_or(end, |open| open.row)
}

fn has_number_in_place(line: &Line, survey: &Survey) -> bool {
    survey
        .shapes
        .iter()
        .enumerate()
        .any(|(column, &usual)| usual.is_data() && line.shape(column) == usual)
}

fn is_row(line: &Line, survey: &Survey) -> bool {
    let is_full = line.filled >= survey.shapes.len().min(2) && line.width() == survey.shapes.len();
    has_number_in_place(line, survey) || is_full
}

/// A line with words where the numbers belong may be a part of a note that began above it.
fn is_surely_row(line: &Line, survey: &Survey) -> bool {
    let mut columns = survey.shapes.iter().enumerate();
    let has_misfit =
        columns.any(|(column, usual)| usual.is_data() && line.shape(column) == Shape::Text);
    is_row(line, survey)
        && (has_number_in_place(line, survey) || !has_misfit)
        && !is_note(line, survey)
}

/// Only for lines that no row follows.
fn is_note(line: &Line, survey: &Survey) -> bool {
    const OPENINGS: [&str; 15] = [
        "source",
        "sources",
        "note",
        "notes",
        "datasource",
        "zdroj",
        "zdroje",
        "zdrojdat",
        "pramen",
        "pozn",
        "poznamka",
        "poznamky",
        "vysvetlivky",
        "legend",
        "legenda",
    ];
    let first = &line.cells[0];
    let opening = first.split([':', '.']).next().map(skeleton).unwrap_or_default();
    let is_announced =
        OPENINGS.contains(&&*opening) && (first.contains(':') || !is_row(line, survey));
    let is_full_row =
        is_row(line, survey) && line.width() == survey.shapes.len() && line.filled > 1;
    let is_among_numbers = survey.shapes.first().is_some_and(|usual| usual.is_data());
    // With all its separators, it may be a row whose other cells are empty.
    let is_padded = line.width() == survey.shapes.len();
    if is_padded && !line.after_gap {
        let is_mark = |word: &str| {
            word.bytes().all(|byte| b"*#".contains(&byte))
                || (word.len() <= 3 && word.ends_with(')'))
        };
        let has_mark = first.starts_with('©')
            || first.starts_with("```")
            || first.split_once(' ').is_some_and(|(word, _)| is_mark(word));
        let opens_as_note =
            (is_announced && first.contains([':', '.'])) || (has_mark && !is_full_row);
        if !opens_as_note {
            return false;
        }
    }
    let mut named = survey.names.iter().zip(&line.shapes).filter(|(name, _)| !name.is_empty());
    if line.after_gap
        && line.filled == 1
        && line.shape(0) == Shape::Empty
        && survey.has_header
        && named.all(|(_, &shape)| shape == Shape::Empty)
    {
        return true;
    }
    if line.is_comment
        || (line.is_prose && (line.after_gap || line.has_colon() || line.words() > 2))
    {
        return !is_full_row || line.has_colon();
    }
    if is_announced {
        return line.filled <= 2 || !has_number_in_place(line, survey);
    }
    let is_marked = first.starts_with(['*', '©'])
        || first.split(' ').next().is_some_and(|word| word.ends_with(')'));
    let is_long = line.words() > if is_padded && !first.ends_with('.') { 6 } else { 3 };
    let is_sentence = line.has_colon() || is_marked || is_long;
    match (line.filled, line.shape(0)) {
        _ if survey.shapes.len() == 1 => {
            is_among_numbers
                && (line.has_colon() || (line.after_gap && is_sentence))
                && line.shape(0) == Shape::Text
        }
        (1, Shape::Text) => {
            is_sentence || is_among_numbers || (line.after_gap && (!is_padded || line.words() > 1))
        }
        _ => {
            line.after_gap
                && !has_number_in_place(line, survey)
                && (is_among_numbers
                    || (!is_full_row
                        && line
                            .cells
                            .iter()
                            .any(|cell| cell.split(' ').count() > 2 || cell.ends_with(':'))))
        }
    }
}
