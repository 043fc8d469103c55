//! The text of programs, and places in it.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::PathBuf;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct SourceId(pub u32);

/// A run of bytes in one source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: SourceId, bytes: Range<usize>) -> Self {
        Self { source, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Span) -> Span {
        Span {
            source: self.source,
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A script, or one entry in the REPL.
#[derive(Debug)]
pub struct Source {
    pub id: SourceId,
    /// What messages call it.
    pub name: String,
    /// The file that it came from, if any.
    pub path: Option<PathBuf>,
    /// Without a BOM, and with `\n` for every line end.
    pub text: String,
    line_starts: Vec<u32>,
    /// Once it has been parsed, where its top-level statements begin, up to the first mistake.
    pub statement_starts: OnceCell<Vec<u32>>,
}

impl Source {
    pub fn new(id: SourceId, name: &str, path: Option<PathBuf>, text: &str) -> Self {
        let text =
            text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
        let after_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).collect();
        Self {
            id,
            name: name.to_owned(),
            path,
            text,
            line_starts,
            statement_starts: OnceCell::new(),
        }
    }

    /// The line of a byte, from 1.
    pub fn line_of(&self, byte: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    /// The column of a byte, in characters from 1.
    pub fn column_of(&self, byte: u32) -> usize {
        let start = self.line_bytes(self.line_of(byte)).start;
        self.text.get(start..byte as usize).map_or(0, |before| before.chars().count()) + 1
    }

    /// Where a line (from 1) lies in the text, without its line end.
    pub fn line_bytes(&self, line: usize) -> Range<usize> {
        let end = self.line_starts.get(line).map_or(self.text.len(), |&next| next as usize - 1);
        self.line_starts[line - 1] as usize..end
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text[self.line_bytes(line)]
    }
}

/// Every source that an interpreter has read.
#[derive(Debug, Default)]
pub struct Sources(Vec<std::rc::Rc<Source>>);

impl Sources {
    pub fn add(&mut self, name: &str, path: Option<PathBuf>, text: &str) -> std::rc::Rc<Source> {
        let source = std::rc::Rc::new(Source::new(self.next_id(), name, path, text));
        self.0.push(source.clone());
        source
    }

    pub fn next_id(&self) -> SourceId {
        SourceId(self.0.len() as u32)
    }

    pub fn get(&self, id: SourceId) -> &Source {
        &self.0[id.0 as usize]
    }

    /// The files that the sources came from.
    pub fn paths(&self) -> impl Iterator<Item = &std::path::Path> {
        self.0.iter().filter_map(|source| source.path.as_deref())
    }

    pub fn text(&self, span: Span) -> &str {
        self.get(span.source).text.get(span.bytes()).unwrap_or_default()
    }

    /// `FILE:LINE:COLUMN`.
    pub fn place(&self, span: Span) -> String {
        let source = self.get(span.source);
        format!("{}:{}:{}", source.name, source.line_of(span.start), source.column_of(span.start))
    }
}
