//! The bytes of a file, handed out in blocks of whole rows.

use std::io::Read;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use memchr::{memchr2, memrchr2};

use super::cells::StandIn;
use super::quotes::STRAY_QUOTE;
use super::records::line_ends;
use super::{Options, foreign, quotes};
use crate::common::decoding::{Charset, evident_encoding, from_cp852};
use crate::common::wording::size_in_words;
use crate::common::{Problem, Result, Watch};

/// Long enough to be worth a thread, and short enough to stay in the cache.
pub const BLOCK: usize = 512 * 1024;

/// Hundreds of times the longest cell of a spreadsheet. It bounds a file with no line ends.
pub const LONGEST_ROW: usize = 16 * 1024 * 1024;

pub struct Input<'a> {
    source: &'a mut dyn Read,
    pub name: &'a str,
    watch: &'a Watch,
    /// Without one, bytes stay as they are until the cells show their encoding.
    decoder: Option<Decoder>,
    is_cp852: bool,
    pub stand_in: Option<StandIn>,
    /// What has been read and not yet handed out. It starts at the start of a row.
    pub pending: Vec<u8>,
    /// The line on which `pending` starts.
    pub line: u64,
    pub has_ended: bool,
}

pub struct Block {
    pub bytes: Vec<u8>,
    pub line: u64,
    pub lines: u64,
    pub has_breaks_in_cells: bool,
}

impl<'a> Input<'a> {
    /// Reads the first bytes, as they are.
    pub fn open(source: &'a mut dyn Read, name: &'a str, watch: &'a Watch) -> Result<Self> {
        let mut input = Self {
            source,
            name,
            watch,
            decoder: None,
            is_cp852: false,
            stand_in: None,
            pending: Vec::new(),
            line: 1,
            has_ended: false,
        };
        input.read_more().map(|()| input)
    }

    pub fn start_text(&mut self, options: &Options) -> Result<()> {
        foreign::check_bytes(&self.pending, self.name)?;
        let evident = evident_encoding(&self.pending).map(Charset::Standard);
        let bom = Encoding::for_bom(&self.pending).map_or(0, |(_, length)| length);
        self.pending.drain(..bom);
        match if bom > 0 { evident } else { options.encoding.or(evident) } {
            Some(Charset::Standard(known))
                if known != UTF_8 || options.encoding == Some(Charset::Standard(UTF_8)) =>
            {
                self.decoder = Some(known.new_decoder_without_bom_handling());
            }
            known => self.is_cp852 = known == Some(Charset::Cp852),
        }
        self.stand_in = options.ignores_quotes.then_some((STRAY_QUOTE, "\""));
        self.prepare_from(0)
    }

    fn read_more(&mut self) -> Result<()> {
        self.watch.check()?;
        let old = self.pending.len();
        self.pending.reserve(BLOCK);
        let read = self.source.take(BLOCK as u64).read_to_end(&mut self.pending);
        let read = read.map_err(|error| {
            problem!("`{file}` could not be read: {error}.", file = self.name, error)
        })?;
        self.has_ended = read < BLOCK;
        self.prepare_from(old)
    }

    fn prepare_from(&mut self, start: usize) -> Result<()> {
        if self.is_cp852 {
            let raw = self.pending.split_off(start);
            self.pending.extend(from_cp852(&raw).bytes());
        }
        self.decode_from(start)?;
        if let Some((STRAY_QUOTE, _)) = self.stand_in {
            let quotes = self.pending[start..].iter_mut().filter(|byte| **byte == b'"');
            quotes.for_each(|quote| *quote = STRAY_QUOTE);
        }
        Ok(())
    }

    fn decode_from(&mut self, start: usize) -> Result<()> {
        let Some(decoder) = &mut self.decoder else { return Ok(()) };
        let raw = self.pending.split_off(start);
        let room = decoder.max_utf8_buffer_length_without_replacement(raw.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        let encoding = decoder.encoding().name();
        let (result, _) =
            decoder.decode_to_string_without_replacement(&raw, &mut text, self.has_ended);
        self.pending.extend_from_slice(text.as_bytes());
        if result == DecoderResult::InputEmpty {
            return Ok(());
        }
        let line = self.line_at(self.pending.len());
        Err(problem!(
            "Line {line} of `{file}` is not valid text in the encoding {encoding}.",
            line,
            file = self.name,
            encoding
        )
        .hint(msg!("The file is in another encoding, or it is damaged.")))
    }

    /// Reads until `length` bytes are pending, or the file ends.
    pub fn fill(&mut self, length: usize) -> Result<()> {
        while self.pending.len() < length && !self.has_ended {
            self.read_more()?;
        }
        Ok(())
    }

    pub fn line_at(&self, offset: usize) -> u64 {
        self.line + line_ends(&self.pending[..offset])
    }

    pub fn skip(&mut self, length: usize) {
        self.line = self.line_at(length);
        self.pending.drain(..length);
    }

    /// Skips to the start of a line, or to the end of the file.
    pub fn skip_to_line(&mut self, line: u64) -> Result<()> {
        while self.line < line {
            let whole = self.whole_lines(BLOCK)?;
            if whole == 0 {
                break;
            }
            let mut ends = (1..=whole).filter(|&end| self.is_line_end(end));
            let wanted = usize::try_from(line - self.line - 1).unwrap_or(usize::MAX);
            self.skip(ends.nth(wanted).unwrap_or(whole));
        }
        Ok(())
    }

    fn is_line_end(&self, end: usize) -> bool {
        let last = self.pending[end - 1];
        last == b'\n' || (last == b'\r' && self.pending.get(end) != Some(&b'\n'))
    }

    /// The length of the whole lines that take up about `length` bytes, or of all that is left.
    pub fn whole_lines(&mut self, length: usize) -> Result<usize> {
        let mut from = length - 1;
        let end = loop {
            // One byte more shows whether a CR is half of a CRLF.
            self.fill(from + 2)?;
            let known = self.pending.len() - usize::from(!self.has_ended);
            let rest = self.pending.get(from..known).unwrap_or_default();
            match memchr2(b'\n', b'\r', rest).map(|at| from + at + 1) {
                Some(end) => break end + usize::from(!self.is_line_end(end)),
                None if self.has_ended || known > length + LONGEST_ROW => break known,
                None => from = known,
            }
        };
        let before = &self.pending[..end.min(length - 1)];
        let start = memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
        if end - start > LONGEST_ROW {
            let (line, limit) = (self.line_at(start), size_in_words(LONGEST_ROW as u64));
            return Err(problem!(
                "Line {line} of `{file}` is over {limit} long.",
                line,
                file = self.name,
                limit
            )
            .hint(msg!("A table has a line for each row, so this is probably not one.")));
        }
        Ok(end)
    }

    /// The next rows, with their quotes checked.
    pub fn next_block(&mut self, separator: u8) -> Result<Option<Block>> {
        let mut wanted = BLOCK;
        loop {
            let length = self.whole_lines(wanted)?;
            let is_last = self.has_ended && length == self.pending.len();
            let scan = quotes::scan(&mut self.pending[..length], separator);
            let end = match scan.unclosed {
                None if length == 0 => return Ok(None),
                None => length,
                Some(open) if open.is_certain || is_last || length - open.row > LONGEST_ROW => {
                    return Err(self.unclosed_quote(open.quote));
                }
                Some(open) if open.row > 0 => open.row,
                Some(_) => {
                    wanted = length + BLOCK;
                    continue;
                }
            };
            let (line, rest) = (self.line, self.pending[end..].to_vec());
            self.line = self.line_at(end);
            let mut bytes = std::mem::replace(&mut self.pending, rest);
            bytes.truncate(end);
            let lines = self.line - line + 1;
            return Ok(Some(Block {
                bytes,
                line,
                lines,
                has_breaks_in_cells: scan.has_breaks_in_cells,
            }));
        }
    }

    pub fn unclosed_quote(&self, offset: usize) -> Problem {
        let line = self.line_at(offset);
        problem!(
            "The quote that opens a cell on line {line} of `{file}` is never closed.",
            line,
            file = self.name
        )
        .hint(msg!(
            "End the cell with a quote. A quote inside such a cell is written twice: \
             \"a \"\"b\"\" c\"."
        ))
        .hint(msg!("If quotes in this file enclose nothing, give `quotes: false`."))
    }
}
