//! A message for the user, complete in itself, and how it looks as text.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Problem, Sources, Span};

/// How much a [`Diagnostic`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The program is wrong, or a check failed.
    Error,
    /// The program runs, but probably not as it was meant to.
    Warning,
    /// Something worth knowing, such as the rows that `load` skipped.
    Note,
}

/// An error, a warning or a note. Displaying it gives the whole message, with its source lines.
#[derive(Debug, Clone)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    pub(crate) hints: Vec<String>,
    /// The first is the place of the fault.
    pub(crate) labels: Vec<Label>,
    pub(crate) calls: Vec<String>,
}

/// A marked place, with a copy of its source line.
#[derive(Debug, Clone)]
pub struct Label {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub source_line: String,
    /// The marked bytes of `source_line`.
    pub marked: Range<usize>,
    pub text: String,
}

impl Label {
    fn new(span: Span, text: &str, sources: &Sources) -> Self {
        let source = sources.get(span.source);
        let line = source.line_of(span.start);
        let bytes = source.line_bytes(line);
        let within = |byte: u32| (byte as usize).clamp(bytes.start, bytes.end) - bytes.start;
        Self {
            file: source.name.clone(),
            line,
            column: source.column_of(span.start),
            source_line: source.line(line).to_owned(),
            marked: within(span.start)..within(span.end),
            text: text.to_owned(),
        }
    }
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, problem: &Problem, sources: &Sources) -> Self {
        let main = problem.span.map(|span| Label::new(span, "", sources));
        let others = problem.labels.iter().map(|(span, text)| Label::new(*span, text, sources));
        let calls = problem.calls.iter().map(|call| {
            let times =
                if call.times > 1 { format!(" ({} times)", call.times) } else { String::new() };
            format!("in {}, called at {}{times}", call.function, sources.place(call.from))
        });
        Self {
            severity,
            message: problem.message.clone(),
            hints: problem.hints.clone(),
            labels: main.into_iter().chain(others).collect(),
            calls: calls.collect(),
        }
    }

    /// A message that has no place in a program.
    pub(crate) fn plain(severity: Severity, problem: &Problem) -> Self {
        Self {
            severity,
            message: problem.message.clone(),
            hints: problem.hints.clone(),
            labels: Vec::new(),
            calls: Vec::new(),
        }
    }

    /// Whether this is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The main sentence, without its place or hints.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line and column that it points at, both from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.labels.first().map(|label| (label.line, label.column))
    }

    pub(crate) fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        for (index, label) in self.labels.iter().enumerate() {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let mark = kind
                .span(label.marked.clone())
                .label((!label.text.is_empty()).then_some(&label.text));
            group = group.element(
                Snippet::source(&label.source_line)
                    .line_start(label.line)
                    .path(&label.file)
                    .annotation(mark),
            );
        }
        let group = group
            .elements(self.hints.iter().map(|hint| Level::HELP.with_name("hint").message(hint)))
            .elements(self.calls.iter().map(|call| Level::NOTE.no_name().message(call)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}
