//! Reading the rows, a block to a core.

use std::ops::{Range, RangeInclusive};
use std::sync::{Mutex, PoisonError};

use csv::ByteRecord;

use super::cells::{BLANK, Decoder, FIRST_TEXT, RawColumn};
use super::footer::{self, FOOTER_BYTES};
use super::input::{BLOCK, Block, Input};
use super::lines_in_words;
use super::records::{Records, line_ends};
use super::survey::Survey;
use crate::common::wording::with_thousands;
use crate::common::{Message, Noun, Problem, Result, Watch};
use crate::domain::table::reserve_cells;
use crate::domain::table::strings::{Interner, Strings};

/// Each worker keeps its own copy of every distinct cell, so more would cost more than they gain.
const MOST_WORKERS: usize = 4;

pub struct Body {
    pub columns: Vec<Collected>,
    pub lines: Lines,
    pub notes: Vec<Message>,
}

/// The line of the file on which each row starts.
#[derive(Debug, Default)]
pub struct Lines {
    /// The rows that do not follow the one before by exactly one line.
    jumps: Vec<(usize, u64)>,
}

impl Lines {
    pub fn of_row(&self, row: usize) -> u64 {
        let before = &self.jumps[..self.jumps.partition_point(|jump| jump.0 <= row)];
        before.last().map_or(0, |&(first, line)| line + (row - first) as u64)
    }
}

/// One column, as the workers left it.
pub struct Collected {
    codes: Vec<u32>,
    shares: Vec<Share>,
}

/// One worker's cells, and the rows whose codes refer to them.
struct Share {
    cells: Strings<Vec<u8>>,
    rows: Vec<Range<usize>>,
}

impl Collected {
    pub fn cells(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.shares.iter().flat_map(|share| share.cells.iter())
    }

    pub fn decode(mut self, decoder: &Decoder, watch: &Watch) -> Result<RawColumn> {
        let mut texts = Strings::default();
        for Share { cells, rows } in self.shares {
            let offset = texts.len() as u32;
            for cell in cells.iter() {
                watch.check()?;
                texts.push(&*decoder.text(cell));
            }
            for rows in rows.into_iter().filter(|_| offset > 0) {
                for code in &mut self.codes[rows] {
                    *code += if (FIRST_TEXT..BLANK).contains(code) { offset } else { 0 };
                }
            }
        }
        Ok(RawColumn { codes: self.codes, texts })
    }
}

pub fn read(input: &mut Input, survey: &Survey, watch: &Watch) -> Result<Body> {
    let width = survey.names.len();
    reserve_cells(0, width, watch)?;
    let mut workers: Vec<Mutex<Worker>> = Vec::new();
    let mut codes = vec![Vec::new(); width];
    let (mut rows, mut lines, mut oddities) = (0, Lines::default(), Oddities::default());
    let (mut seeks_footer, mut footer) = (!survey.is_plain, None);
    loop {
        let mut blocks = Vec::new();
        while blocks.len() < watch.threads().clamp(1, MOST_WORKERS) {
            input.fill(BLOCK + 2 * FOOTER_BYTES)?;
            if input.has_ended && std::mem::take(&mut seeks_footer) {
                footer = footer::cut(input, survey);
            }
            let Some(block) = input.next_block(survey.separator)? else { break };
            blocks.push(block);
        }
        if blocks.is_empty() {
            break;
        }
        reserve_cells(rows as u64, 0, watch)?;
        reserve_cells(blocks.iter().map(|block| block.lines).sum(), width, watch)?;
        workers.resize_with(workers.len().max(blocks.len()), || Mutex::new(Worker::new(width)));
        let name = input.name;
        let parts = watch.in_parallel(blocks.len(), |job| {
            workers[job].lock().unwrap_or_else(PoisonError::into_inner).read(
                &blocks[job],
                survey,
                name,
            )
        });
        for (part, worker) in parts.into_iter().zip(&mut workers) {
            let (part, worker) = (part?, worker.get_mut().unwrap_or_else(PoisonError::into_inner));
            for (all, (new, _)) in codes.iter_mut().zip(&mut worker.columns) {
                all.append(new);
            }
            worker.rows.push(rows..rows + part.rows);
            lines.jumps.extend(part.jumps.iter().map(|&(row, line)| (rows + row, line)));
            oddities.add(&part.oddities);
            rows += part.rows;
        }
        watch.progress(msg!("Reading rows"), rows as u64, None)?;
    }

    let mut columns: Vec<_> =
        codes.into_iter().map(|codes| Collected { codes, shares: Vec::new() }).collect();
    for worker in workers {
        let worker = worker.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (column, (_, cells)) in columns.iter_mut().zip(worker.columns) {
            column.shares.push(Share { cells: cells.strings, rows: worker.rows.clone() });
        }
    }
    Ok(Body { columns, lines, notes: oddities.notes().chain(footer).collect() })
}

struct Worker {
    /// The codes of the current block, and the cells of all blocks so far.
    columns: Vec<(Vec<u32>, Interner<Vec<u8>>)>,
    rows: Vec<Range<usize>>,
}

#[derive(Default)]
struct Part {
    rows: usize,
    jumps: Vec<(usize, u64)>,
    oddities: Oddities,
}

impl Worker {
    fn new(width: usize) -> Self {
        Self { columns: (0..width).map(|_| Default::default()).collect(), rows: Vec::new() }
    }

    fn read(&mut self, block: &Block, survey: &Survey, name: &str) -> Result<Part> {
        let mut records =
            Records::new(&block.bytes, survey.separator, block.line, block.has_breaks_in_cells);
        let (mut part, mut next_line) = (Part::default(), 0);
        while records.advance() {
            let Records { record, line, blank_lines, .. } = &records;
            part.oddities.empty_rows += blank_lines;
            let is_ordinary = record.len() == self.columns.len()
                && record.as_slice().first().is_some_and(|&first| first > b'#')
                && !survey.is_repeated_header(record);
            if !is_ordinary && !part.oddities.admit(record, *line, survey, name)? {
                continue;
            }
            if block.has_breaks_in_cells && part.oddities.swallowed.is_none() && !survey.is_plain {
                part.oddities.swallowed =
                    swallowed(&block.bytes[records.span.clone()], *line, survey);
            }
            if *line != next_line {
                part.jumps.push((part.rows, *line));
            }
            (part.rows, next_line) = (part.rows + 1, line + 1);
            for (cell, (codes, cells)) in record.iter().zip(&mut self.columns) {
                codes.push(code(cell, cells));
            }
            self.columns.iter_mut().skip(record.len()).for_each(|(codes, _)| codes.push(BLANK));
        }
        part.oddities.empty_rows += records.blank_lines;
        Ok(part)
    }
}

/// The lines of a record, if most of them would each do for a row: two stray quotes join them so.
fn swallowed(record: &[u8], first: u64, survey: &Survey) -> Option<RangeInclusive<u64>> {
    let (record, width) = (record.trim_ascii_end(), survey.names.len());
    memchr::memchr2(b'\n', b'\r', record).filter(|_| width > 1)?;
    let is_row = |line: &&[u8]| {
        let mut starts = line.split(|&byte| byte == survey.separator).skip(1);
        // A sentence has a space after each comma.
        starts.clone().count() + 1 == width && !starts.all(|cell| cell.starts_with(b" "))
    };
    let lines = || record.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
    (2 * lines().filter(is_row).count() > lines().count())
        .then(|| first..=first + line_ends(record))
}

#[inline]
fn code(cell: &[u8], cells: &mut Interner<Vec<u8>>) -> u32 {
    // Among so many measurements, looking for an equal one costs more than it saves.
    const MANY_DISTINCT: usize = 50_000;
    match cell {
        [] => BLANK,
        _ if let Some(whole) = plain_whole(cell) => whole,
        [b'-' | b'0'..=b'9', .., b'0'..=b'9'] if cells.strings.len() > MANY_DISTINCT => {
            FIRST_TEXT + cells.strings.push(cell)
        }
        _ => FIRST_TEXT + cells.code(cell),
    }
}

/// Up to nine digits that any reading takes for the same number, and that can be spelt again.
#[inline]
fn plain_whole(cell: &[u8]) -> Option<u32> {
    if cell.len() > 9 || matches!(cell, [b'0', _, ..]) {
        return None;
    }
    cell.iter().try_fold(0, |whole, &byte| {
        byte.is_ascii_digit().then(|| whole * 10 + u32::from(byte - b'0'))
    })
}

/// Lines among the data that are not ordinary rows.
#[derive(Default)]
struct Oddities {
    empty_rows: u64,
    comments: Tally,
    headers: Tally,
    short_rows: Tally,
    swallowed: Option<RangeInclusive<u64>>,
}

#[derive(Default, Clone, Copy)]
struct Tally {
    count: u64,
    first_line: Option<u64>,
}

impl Tally {
    fn add(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            first_line: self.first_line.or(other.first_line),
        };
    }

    fn lines(self) -> Option<Noun> {
        self.first_line.map(|line| match self.count - 1 {
            0 => noun!("line {line}", line),
            more => noun!(
                "line {line} and {count} more" | "line {line} and {count} more",
                count = with_thousands(more),
                line
            ),
        })
    }
}

impl Oddities {
    /// Whether the record is a row of the table.
    fn admit(
        &mut self,
        record: &ByteRecord,
        line: u64,
        survey: &Survey,
        name: &str,
    ) -> Result<bool> {
        let is_blank = |cell: &[u8]| cell.iter().all(|&byte| byte == b' ' || byte <= 0x1a);
        let (width, this) = (survey.names.len(), Tally { count: 1, first_line: Some(line) });
        if !survey.is_plain {
            let is_remark = record[0].starts_with(b"# ") && record.iter().skip(1).all(is_blank);
            if is_blank(record.as_slice()) {
                self.empty_rows += 1;
                return Ok(false);
            } else if width > 1 && (is_remark || record[0].starts_with(b"#") && record.len() == 1) {
                self.comments.add(this);
                return Ok(false);
            } else if survey.is_repeated_header(record) {
                self.headers.add(this);
                return Ok(false);
            }
        }
        if !record.iter().skip(width).all(is_blank) {
            return Err(too_many_cells(record.len(), line, survey, name));
        }
        if survey.names.iter().skip(record.len()).any(|name| !name.is_empty() || !survey.has_header)
        {
            self.short_rows.add(this);
        }
        Ok(true)
    }

    fn add(&mut self, other: &Self) {
        self.empty_rows += other.empty_rows;
        self.comments.add(other.comments);
        self.headers.add(other.headers);
        self.short_rows.add(other.short_rows);
        self.swallowed = self.swallowed.take().or(other.swallowed.clone());
    }

    fn notes(&self) -> impl Iterator<Item = Message> {
        let count = with_thousands(self.empty_rows);
        let notes = [
            (self.empty_rows > 0)
                .then(|| msg!("Skipped {count} empty row." | "Skipped {count} empty rows.", count)),
            self.comments.lines().map(|lines| msg!("Skipped a comment on {lines}.", lines)),
            self.headers.lines().map(|lines| msg!("Skipped a repeated header on {lines}.", lines)),
            self.short_rows.lines().map(|lines| {
                msg!("Cells are missing at the end of {lines}, and were left empty.", lines)
            }),
            self.swallowed.clone().map(|lines| {
                msg!(
                    "Quotes join {lines} into one row; if each line is a row, give `quotes: false`.",
                    lines = lines_in_words(lines)
                )
            }),
        ];
        notes.into_iter().flatten()
    }
}

fn too_many_cells(cells: usize, line: u64, survey: &Survey, name: &str) -> Problem {
    let separator = char::from(survey.separator).escape_default();
    problem!(
        "Line {line} of `{file}` has too many cells: {cells}, where the table has {count} column."
            | "Line {line} of `{file}` has too many cells: {cells}, where the table has {count} \
               columns.",
        count = survey.names.len(),
        line,
        file = name,
        cells
    )
    .hint(msg!(
        "A cell that holds the separator `{separator}` must be in double quotes.",
        separator
    ))
}
