//! Finding the table among the other blocks of a file.

use std::ops::Range;

use super::header::{ROWS_COMPARED, Verdict, continues_header, judge};
use super::sample::Line;

/// The lines from each table's first line to the next table's.
pub fn sections(lines: &[Line]) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut reach = 0;
    for (at, line) in lines.iter().enumerate() {
        let starts_anew = |current: &Range<usize>| {
            starts_table(&lines[current.clone()], reach, line, &lines[at + 1..])
        };
        if line.is_tabular() && found.last().is_none_or(starts_anew) {
            found.push(at..at);
            reach = 0;
        }
        if let Some(current) = found.last_mut() {
            current.end = at + 1;
            reach = if line.is_tabular() { reach.max(line.extent) } else { reach };
        }
    }
    found
}

/// The section that the file is about: the largest, counting named numbers for more.
pub fn main_section(lines: &[Line], sections: &[Range<usize>]) -> Option<Range<usize>> {
    const WEIGHT_OF_NAMED_NUMBERS: usize = 4;
    let worth = |section: &&Range<usize>| {
        let lines = &lines[(*section).clone()];
        let cells: usize =
            lines.iter().filter(|line| line.is_tabular()).map(|line| line.filled).sum();
        let has_named_numbers =
            matches!(judge(&lines[0], &lines[1..]), Verdict::Names(_)) && !lines[0].has_colon();
        cells * if has_named_numbers { WEIGHT_OF_NAMED_NUMBERS } else { 1 }
    };
    sections.iter().max_by_key(worth).cloned()
}

/// Whether `line` is the start of another table rather than a row of the `current` one, whose
/// longest row has `reach` cells. In doubt it is a row: that ends in a message, never in a loss.
fn starts_table(current: &[Line], reach: usize, line: &Line, rest: &[Line]) -> bool {
    let (head, previous) = (&current[0], &current[current.len() - 1]);
    let is_titled = !previous.is_tabular() && (previous.after_gap || line.after_gap);
    let is_apart = line.after_gap || is_titled;
    let is_wider = line.extent > reach;
    if !(is_apart || is_wider || current.len() == 1) || line.cells == head.cells {
        return false;
    }
    let together =
        rest.iter().skip(1).take(ROWS_COMPARED).take_while(|next| !next.after_gap).count();
    let below = &rest[..rest.len().min(1 + together)];
    if below
        .first()
        .is_none_or(|next| next.width().abs_diff(line.width()) > 1 || next.extent > line.width())
    {
        return false;
    }
    let is_real_table =
        || matches!(judge(head, &current[1..]), Verdict::Names(_)) && !head.has_colon();
    let looks_like_preamble = head.has_colon() || head.has_data() || line.extent >= reach + 2;
    let is_other_shape = line.width() != head.width() || is_wider;

    match judge(line, below) {
        Verdict::Names(_) if current.len() == 1 && !is_apart => {
            (line.filled > head.filled || head.has_colon()) && !continues_header(line, below)
                || (is_wider && line.width() > head.width())
        }
        Verdict::Names(_) if current.len() == 1 => line.filled >= head.filled || is_other_shape,
        Verdict::Names(_) if !is_apart => below[0].width() >= line.extent,
        Verdict::Names(names) => {
            names >= 2 || is_titled || line.extent != head.extent || !is_real_table()
        }
        Verdict::Presumed if is_apart => {
            (is_wider && (current.len() == 1 || is_real_table() || looks_like_preamble))
                || (is_other_shape && is_titled)
                || current.iter().take(ROWS_COMPARED).all(Line::has_colon)
        }
        Verdict::Presumed => {
            is_wider && looks_like_preamble && !is_real_table() && below[0].width() == line.width()
        }
        Verdict::Doubtful | Verdict::Data => {
            let is_preamble =
                head.has_colon() || (is_apart && (current.len() > 1 || head.has_data()));
            is_wider && is_preamble && !is_real_table() && below[0].width() == line.width()
        }
    }
}
