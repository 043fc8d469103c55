//! The rows of a block, each with its true line. The `csv` crate counts only LF.

use std::ops::Range;

use csv::{ByteRecord, Reader, ReaderBuilder};
use memchr::memchr_iter;

pub struct Records<'a> {
    bytes: &'a [u8],
    reader: Reader<&'a [u8]>,
    has_breaks_in_cells: bool,
    next_line: u64,
    pub record: ByteRecord,
    /// The line on which `record` starts.
    pub line: u64,
    /// The blank lines just before it; at the end, those after the last record.
    pub blank_lines: u64,
    /// Its bytes, with its line end.
    pub span: Range<usize>,
}

impl<'a> Records<'a> {
    pub fn new(bytes: &'a [u8], separator: u8, line: u64, has_breaks_in_cells: bool) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(bytes);
        let record = ByteRecord::new();
        Self {
            bytes,
            reader,
            has_breaks_in_cells,
            next_line: line,
            record,
            line,
            blank_lines: 0,
            span: 0..0,
        }
    }

    /// Moves to the next record, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let rest = &self.bytes[self.span.end..];
        let blank = rest.iter().take_while(|&&byte| byte == b'\n' || byte == b'\r').count();
        self.blank_lines = if blank == 0 { 0 } else { line_ends(&rest[..blank]) };
        // Reading bytes from memory, in rows of any length, cannot fail.
        if !self.reader.read_byte_record(&mut self.record).unwrap_or(false) {
            return false;
        }
        let end = self.reader.position().byte() as usize;
        let is_inside_crlf = self.bytes.get(end - 1..=end) == Some(b"\r\n");
        self.span = self.span.end + blank..end + usize::from(is_inside_crlf);
        self.line = self.next_line + self.blank_lines;
        self.next_line = self.line + 1;
        if self.has_breaks_in_cells {
            self.next_line += self.record.iter().map(line_ends).sum::<u64>();
        }
        true
    }
}

/// Counts LF, CRLF and CR alike.
pub fn line_ends(bytes: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}
