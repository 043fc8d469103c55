//! What the first lines tell: the separator, the header, and where the data starts.

use std::ops::Range;

use csv::ByteRecord;

use super::header::{
    Verdict, continues_header, doubt_of_first_rows, is_one_name_short, judge, rows_of,
};
use super::input::Input;
use super::sample::{self, Line, Shape, commonest, usual_shape};
use super::sections::{main_section, sections};
use super::{Header, Options, foreign, lines_in_words, quotes};
use crate::common::{Message, Result};
use crate::domain::table::looks::is_number;
use crate::domain::table::numbers::Mark;
use crate::domain::table::quoted;

/// Far more than any title and notes, and still quick to examine once for each separator.
const SAMPLE_BYTES: usize = 128 * 1024;
const SAMPLE_LINES: usize = 2_000;

/// In order of preference, as the later ones are commoner inside cells.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];

/// For a single column: a byte that no text holds.
const NO_SEPARATOR: u8 = 0x1f;

pub struct Survey {
    pub separator: u8,
    pub has_header: bool,
    /// Not yet decoded. There is one for each column, even with no header.
    pub names: Vec<Vec<u8>>,
    /// What each column mostly holds.
    pub shapes: Vec<Shape>,
    /// The header, if no row could be mistaken for it.
    repeatable: Option<ByteRecord>,
    /// The bytes above the data.
    pub top: Vec<u8>,
    /// The file began with [`plain_table_line`].
    pub is_plain: bool,
    pub notes: Vec<Message>,
}

/// The first line of a saved table that guessing would misread. It is a part of the format,
/// and so the same in every language.
pub fn plain_table_line(separator: u8) -> String {
    let separators = match separator {
        b';' => "semicolons",
        b'\t' => "tabs",
        _ => "commas",
    };
    format!("# A header and then only rows follow. Cells are separated by {separators}.")
}

/// The first lines as one separator splits them.
struct Reading {
    separator: u8,
    lines: Vec<Line>,
    /// Empty if there is no table of several columns.
    table: Range<usize>,
    is_last_table: bool,
}

impl Survey {
    /// Leaves `input` at the first row of data.
    pub fn of(input: &mut Input, options: &Options) -> Result<Self> {
        let plain = [b',', b';', b'\t']
            .into_iter()
            .find(|&separator| input.pending.starts_with(plain_table_line(separator).as_bytes()));
        if let Some(separator) = plain {
            return Self::of_plain_table(input, separator);
        }
        foreign::check_text(&input.pending, input.name)?;
        if options.header == Header::Unknown && options.separator.is_none() {
            foreign::check_layout(&input.pending, input.name)?;
        }
        let declared = declared_separator(&input.pending);
        input.skip_to_line(match options.header {
            Header::OnLine(line) => line,
            _ => 1 + u64::from(declared.is_some()),
        })?;
        let length = input.whole_lines(SAMPLE_BYTES)?;
        let read_with = |separator| Reading::new(input, length, separator, options.header);
        let mut notes = Vec::new();
        let reading = match options.separator.or(declared).or(spaces_of_r(&input.pending)) {
            Some(separator) => read_with(separator),
            None => {
                let present = SEPARATORS
                    .into_iter()
                    .filter(|separator| input.pending[..length].contains(separator));
                let best = present.rev().map(read_with).max_by_key(Reading::score);
                Reading::or_one_column(best, || read_with(NO_SEPARATOR), &mut notes)
            }
        };
        reading.settle(input, options.header, notes)
    }

    /// Files that were joined end to end repeat their header. Among text it could be a row.
    #[inline]
    pub fn is_repeated_header(&self, record: &ByteRecord) -> bool {
        self.repeatable.as_ref().is_some_and(|header| header.as_slice() == record.as_slice())
    }

    fn of_plain_table(input: &mut Input, separator: u8) -> Result<Self> {
        input.skip_to_line(2)?;
        let length = input.whole_lines(super::input::LONGEST_ROW)?;
        let header = sample::lines(&input.pending[..length], separator, input.line, 1).pop();
        input.skip(header.as_ref().map_or(0, |header| header.end));
        let names =
            header.map_or(Vec::new(), |header| header.record.iter().map(<[u8]>::to_vec).collect());
        let top = names.join(&b' ');
        Ok(Self {
            separator,
            has_header: true,
            names,
            shapes: Vec::new(),
            repeatable: None,
            top,
            is_plain: true,
            notes: Vec::new(),
        })
    }
}

pub fn can_separate(sign: u8) -> bool {
    (sign.is_ascii_punctuation() && sign != b'"') || sign == b'\t' || sign == b' '
}

/// Excel's `sep=;` line.
fn declared_separator(start: &[u8]) -> Option<u8> {
    match start.strip_prefix(b"\"").unwrap_or(start) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ..]
            if can_separate(*separator) =>
        {
            Some(*separator)
        }
        _ => None,
    }
}

/// Unless told otherwise, R quotes every name and puts a space between cells.
fn spaces_of_r(start: &[u8]) -> Option<u8> {
    let line = start.split(|byte| b"\r\n".contains(byte)).next()?;
    let between: Vec<&[u8]> = line.split(|&byte| byte == b'"').step_by(2).collect();
    matches!(&between[..], [[], gaps @ .., []] if !gaps.is_empty() && gaps.iter().all(|gap| gap == b" "))
        .then_some(b' ')
}

impl Reading {
    fn new(input: &Input, length: usize, separator: u8, header: Header) -> Self {
        let mut lines =
            sample::lines(&input.pending[..length], separator, input.line, SAMPLE_LINES);
        let is_whole_file =
            input.has_ended && length == input.pending.len() && lines.len() < SAMPLE_LINES;
        if let (Header::OnLine(_), Some(first)) = (header, lines.first_mut()) {
            (first.is_comment, first.is_prose) = (false, false);
        }
        let all = sections(&lines);
        let table = match header {
            Header::OnLine(_) if lines.first().is_none_or(|first| first.width() == 1) => None,
            Header::OnLine(_) => {
                // Another table can start only after a gap: what follows the header at once is rows.
                let is_next =
                    |at: &usize| *at > 1 && (lines[*at].after_gap || lines[at - 1].after_gap);
                let next = all.iter().map(|section| section.start).find(is_next);
                Some(0..next.filter(|_| is_whole_file).unwrap_or(lines.len()))
            }
            _ if is_whole_file => main_section(&lines, &all),
            _ => all.last().cloned(),
        };
        let is_last_table = table.as_ref().is_none_or(|table| table.end == lines.len());
        Self { separator, lines, table: table.unwrap_or(0..0), is_last_table }
    }

    /// Rewards rows that are as wide as the first, and in which no number is stuck to its neighbour.
    fn score(&self) -> usize {
        let rows = &self.lines[self.table.clone()];
        let is_stuck = |cell: &String| {
            let stuck = |pair: &[u8]| SEPARATORS.contains(&pair[0]) && pair[1].is_ascii_digit();
            cell.as_bytes().windows(2).any(stuck) && !is_number(cell)
        };
        let points = |row: &Line| {
            1 + usize::from(row.width() == rows[0].width())
                + usize::from(!row.cells.iter().any(is_stuck))
        };
        let split = rows.iter().filter(|row| row.width() > 1 && !row.is_comment && !row.is_prose);
        split.map(points).sum::<usize>() + usize::from(self.splits_every_line())
    }

    fn splits_every_line(&self) -> bool {
        self.lines.iter().all(|line| line.is_comment || line.width() > 1)
    }

    fn or_one_column(
        best: Option<Self>,
        unsplit: impl Fn() -> Self,
        notes: &mut Vec<Message>,
    ) -> Self {
        let Some(best) = best else { return unsplit() };
        if best.table.is_empty() {
            return if best.splits_every_line() { best } else { unsplit() };
        }
        let (above, rows) = (&best.lines[..best.table.start], &best.lines[best.table.clone()]);
        let whole = |lines: &[Line]| {
            lines.iter().filter(|line| line.width() == 1 && !line.is_comment).count()
        };
        let split = rows.iter().filter(|row| row.width() > 1).count();
        let is_lone_row = split == 1 && !rows[0].after_gap;
        let are_decimals = best.separator == b','
            && rows.iter().all(|row| {
                Mark::Comma.reads(&row.cells.join(",")) || row.shapes == [Shape::Missing]
            })
            && whole(rows)
                + above.last().map_or(0, |line| usize::from(line.width() == 1 && !line.is_comment))
                > 0;
        if !(are_decimals || (whole(above) > 0 && (is_lone_row || whole(rows) > split))) {
            return best;
        }
        let separator = char::from(best.separator).escape_default();
        notes.push(msg!(
            "Read it as one column; to split it, give `separator: \"{separator}\"`.",
            separator
        ));
        unsplit()
    }

    /// Where a single column starts: after any comments, and a title that is set off from it.
    fn start_of_column(&self) -> usize {
        let is_title = |at: usize| match &self.lines[at..] {
            [line, ..] if line.is_comment => true,
            [line, next, after @ ..] => {
                let heads_numbers =
                    next.shape(0) == Shape::Text && after.first().is_some_and(Line::has_data);
                line.words() > 1
                    && next.shape(0) == Shape::Text
                    && (next.after_gap || heads_numbers)
            }
            _ => false,
        };
        (0..self.lines.len()).find(|&at| !is_title(at)).unwrap_or(self.lines.len())
    }

    /// The first line of the table, and whether it is a header.
    fn head(&self, header: Header, notes: &mut Vec<Message>) -> (usize, bool) {
        let first = self.table.start;
        if header != Header::Unknown {
            return (first, header != Header::Absent);
        }
        let line = &self.lines[first];
        // A header may be a comment, have spaces after its commas, or name only one column of two.
        let could_head = |above: &&Line| {
            !line.after_gap
                && above.width() == line.width()
                && !above.has_colon()
                && (above.extent > 1 || above.width() == 2)
        };
        let above = self.lines[..first].last().filter(could_head);
        let is_terse = |above: &Line| {
            above.is_prose
                && above
                    .cells
                    .iter()
                    .all(|cell| !cell.contains(|c: char| c == ' ' || c.is_ascii_digit()))
        };
        match judge(line, &self.lines[first + 1..self.table.end]) {
            Verdict::Presumed if above.is_some_and(is_terse) => (first - 1, true),
            Verdict::Names(_) | Verdict::Presumed => (first, true),
            Verdict::Doubtful => {
                notes.push(msg!(
                    "Took line {line} for the header; if it is data, give `header: false`.",
                    line = line.number
                ));
                (first, true)
            }
            Verdict::Data if above.is_some() => (first - 1, true),
            Verdict::Data => {
                notes.push(msg!(
                    "Found no header, so the columns are `column1`, `column2` and so on; if \
                     line {line} is one, give `header: {line}`.",
                    line = line.number
                ));
                (first, false)
            }
        }
    }

    fn settle(
        mut self,
        input: &mut Input,
        header: Header,
        mut notes: Vec<Message>,
    ) -> Result<Survey> {
        if self.table.is_empty() {
            let start = if let Header::OnLine(_) = header { 0 } else { self.start_of_column() };
            self.table = start..self.lines.len();
        }
        match header {
            Header::OnLine(number)
                if self.lines.first().is_none_or(|line| line.number != number) =>
            {
                return Err(problem!(
                    "`{file}` has nothing on line {line}.",
                    file = input.name,
                    line = number
                )
                .about("header"));
            }
            _ if self.lines.is_empty() => {
                bail!("`{file}` is empty, so there is no table to load.", file = input.name)
            }
            _ if self.table.is_empty() => bail!(
                "`{file}` holds only comments, so there is no table to load.",
                file = input.name
            ),
            _ => {}
        }
        let is_short = header != Header::Absent
            && is_one_name_short(&self.lines[self.table.clone()], self.separator, &input.pending);
        let (head, has_header) =
            self.head(if is_short { Header::Present } else { header }, &mut notes);
        if head > 0 {
            let lines = lines_in_words(self.lines[0].number..=self.lines[head].number - 1);
            let note = match self.lines[..head].iter().any(Line::is_tabular) {
                true => msg!(
                    "Skipped {lines} above the table; if the table starts elsewhere, give its \
                     line as `header:`.",
                    lines
                ),
                false => msg!("Skipped {lines} above the table.", lines),
            };
            notes.insert(0, note);
        }
        let (names, first_row) = if is_short {
            notes.push(msg!(
                "The header on line {line} is one name short, as R writes it, so the first column \
                 became `column1`; if the names belong elsewhere, give `header: false`.",
                line = self.lines[head].number
            ));
            let names = [&b"column1"[..]].into_iter().chain(&self.lines[head].record);
            (names.map(<[u8]>::to_vec).collect(), head + 1)
        } else if has_header {
            self.names(head, header == Header::Unknown, &mut notes)
        } else {
            let widths = self.lines[self.table.clone()]
                .iter()
                .filter(|line| line.is_tabular())
                .map(Line::width);
            let width = commonest(widths).unwrap_or(0).max(self.lines[head].extent);
            (vec![Vec::new(); width], head)
        };
        let rows = rows_of(&self.lines[first_row..self.table.end]);
        if has_header && header == Header::Unknown {
            notes.extend(doubt_of_first_rows(
                &self.lines[head],
                &self.lines[first_row..self.table.end],
            ));
        }
        let shapes = (0..names.len()).map(|column| usual_shape(&rows, column)).collect();
        let verdict = judge(&self.lines[head], &self.lines[first_row..self.table.end]);
        let repeatable = (has_header && matches!(verdict, Verdict::Names(_)))
            .then(|| self.lines[head].record.clone());

        if !self.is_last_table {
            let next = &self.lines[self.table.end];
            input.pending.truncate(next.start);
            notes.push(msg!(
                "Skipped another block from line {line} on; `header: {line}` reads it.",
                line = next.number
            ));
        }
        let data = if has_header { self.lines[first_row - 1].end } else { self.lines[head].start };
        let header_start = self.lines[head].start;
        if let Some(open) =
            quotes::scan(&mut input.pending[header_start..data], self.separator).unclosed
        {
            return Err(input.unclosed_quote(header_start + open.quote));
        }
        let top = input.pending[..data].to_vec();
        input.skip(data);
        Ok(Survey {
            separator: self.separator,
            has_header,
            names,
            shapes,
            repeatable,
            top,
            is_plain: false,
            notes,
        })
    }

    /// The names, and the first line after them. Merged cells spread a header over several lines.
    fn names(
        &self,
        head: usize,
        look_around: bool,
        notes: &mut Vec<Message>,
    ) -> (Vec<Vec<u8>>, usize) {
        let line = &self.lines[head];
        let mut names: Vec<Vec<u8>> =
            line.record.iter().map(|cell| cell.trim_ascii().to_vec()).collect();
        if line.is_comment || (line.cells[0].starts_with("# ") && line.words() == 2) {
            names[0].retain(|&byte| byte != b'#');
        }
        let above = self.lines[..head]
            .last()
            .filter(|above| above.is_tabular() && above.width() == line.width());
        if let Some(above) = above.filter(|_| look_around && !line.after_gap) {
            let unnamed = names.iter_mut().zip(&above.record).filter(|(name, _)| name.is_empty());
            unnamed.for_each(|(name, group)| *name = group.to_vec());
        }
        let mut next = head + 1;
        while let [under, below @ ..] = &self.lines[next..self.table.end]
            && under.extent <= names.len()
            && continues_header(under, below)
        {
            let is_filled = |column: usize| under.shape(column) != Shape::Empty;
            if (0..names.len()).any(|column| names[column].is_empty() && is_filled(column)) {
                (0..under.extent)
                    .filter(|&at| is_filled(at))
                    .for_each(|at| names[at] = under.record[at].to_vec());
                notes.push(msg!("Took line {line} for a part of the header; `header: {line}` takes the names from it alone.", line = under.number));
            } else {
                let example =
                    under.cells[..under.extent].last().map_or(String::new(), |cell| quoted(cell));
                notes.push(msg!(
                    "Skipped line {line} under the header, which holds labels such as {example}; \
                     `header: {line}` takes the names from it.",
                    line = under.number,
                    example
                ));
            }
            next += 1;
        }
        (names, next)
    }
}
