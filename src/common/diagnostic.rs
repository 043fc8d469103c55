//! A message for the user, complete in itself, and how it looks as text.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::wording::{shortened, visible, with_thousands, wrapped};
use super::{Edit, Problem, Sources, Span};

/// The characters of a source line that a message shows. A generated line may have millions.
const LONGEST_LINE: usize = 120;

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
    pub(crate) fixes: Box<[Edit]>,
}

/// A marked place, with a copy of its source line that is safe to show.
#[derive(Debug, Clone)]
pub struct Label {
    pub span: Span,
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub source_line: String,
    /// The marked bytes of `source_line`.
    pub marked: Range<usize>,
    pub text: String,
}

impl Label {
    fn new(span: Span, text: String, sources: &Sources) -> Self {
        let source = sources.get(span.source);
        let line = source.line_of(span.start);
        let bytes = source.line_bytes(line);
        let within = |byte: u32| (byte as usize).clamp(bytes.start, bytes.end) - bytes.start;
        let (source_line, marked) =
            excerpt(source.line(line), within(span.start)..within(span.end));
        Self {
            span,
            file: source.name.clone(),
            line,
            column: source.column_of(span.start),
            source_line,
            marked,
            text,
        }
    }
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, problem: &Problem, sources: &Sources) -> Self {
        let main = problem.span.map(|span| Label::new(span, String::new(), sources));
        let others =
            problem.labels.iter().map(|(span, text)| Label::new(*span, text.for_person(), sources));
        let calls = problem.calls.iter().map(|call| {
            let (times, function, place) =
                (with_thousands(call.times), call.function.clone(), sources.place(call.from));
            msg!(
                "in {function}, called at {place}"
                    | "in {function}, called at {place} ({times} times)",
                times,
                function,
                place
            )
            .for_person()
        });
        Self {
            labels: main.into_iter().chain(others).collect(),
            calls: calls.collect(),
            fixes: problem.fixes[..].into(),
            ..Self::plain(severity, problem)
        }
    }

    /// A message that has no place in a program.
    pub(crate) fn plain(severity: Severity, problem: &Problem) -> Self {
        Self {
            severity,
            message: problem.message.for_person(),
            hints: problem.hints.iter().map(|hint| hint.for_person()).collect(),
            labels: Vec::new(),
            calls: Vec::new(),
            fixes: Box::default(),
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
        self.render_to_fit(colour, None)
    }

    /// With `columns`, sentences are wrapped and source lines trimmed to that width.
    pub(crate) fn render_to_fit(&self, colour: bool, columns: Option<usize>) -> String {
        /// The most that stands before a sentence, as in `1234 = hint: `.
        const MARGIN: usize = 13;
        /// Any narrower, and the marked code itself would not fit.
        const NARROWEST: usize = 30;
        let columns = columns.map(|columns| columns.max(NARROWEST));
        let fitted =
            |text: &str| wrapped(&visible(text), columns.map_or(usize::MAX, |it| it - MARGIN));
        let level = match self.severity {
            Severity::Error => Level::ERROR.with_name(msg!("error").for_person()),
            Severity::Warning => Level::WARNING.with_name(msg!("warning").for_person()),
            Severity::Note => Level::NOTE.with_name(msg!("note").for_person()),
        };
        let mut group = Group::with_title(level.primary_title(fitted(&self.message)));
        let mut kind = AnnotationKind::Primary;
        for labels in self
            .labels
            .chunk_by(|a, b| (&a.file, a.line, &a.source_line) == (&b.file, b.line, &b.source_line))
        {
            let marks = labels.iter().map(|label| {
                let text = (!label.text.is_empty()).then(|| visible(&label.text));
                std::mem::replace(&mut kind, AnnotationKind::Context)
                    .span(label.marked.clone())
                    .label(text)
            });
            let Label { file, line, source_line, .. } = &labels[0];
            group = group.element(
                Snippet::source(source_line)
                    .line_start(*line)
                    .path(visible(file))
                    .annotations(marks),
            );
        }
        let group = group
            .elements(
                self.hints.iter().map(|hint| {
                    Level::HELP.with_name(msg!("hint").for_person()).message(fitted(hint))
                }),
            )
            .elements(self.calls.iter().map(|call| Level::NOTE.no_name().message(fitted(call))));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let text = renderer.term_width(columns.unwrap_or(4 * LONGEST_LINE)).render(&[group]);
        match self.labels.first() {
            // The renderer counts columns in the excerpt, which may not begin where the line does.
            Some(Label { line, column, source_line, marked, .. })
                if source_line.starts_with('…') =>
            {
                let counted = source_line[..marked.start].chars().count() + 1;
                text.replacen(&format!(":{line}:{counted}"), &format!(":{line}:{column}"), 1)
            }
            _ => text,
        }
    }
}

/// The part of a line around its marked bytes, and where they are in that part.
fn excerpt(line: &str, marked: Range<usize>) -> (String, Range<usize>) {
    let count = |text: &str| text.chars().take(LONGEST_LINE + 1).count();
    let (before, inside, after) =
        (&line[..marked.start], &line[marked.clone()], &line[marked.end..]);
    let before = match before.char_indices().nth_back(LONGEST_LINE / 3) {
        Some((cut, _)) if count(line) > LONGEST_LINE && cut > 0 => format!("…{}", &before[cut..]),
        _ => before.to_owned(),
    };
    let room = LONGEST_LINE - count(&before);
    let after =
        if count(inside) > room { String::new() } else { shortened(after, room - count(inside)) };
    let (before, inside) = (visible(&before), visible(&shortened(inside, room)));
    let marked = before.len()..before.len() + inside.len();
    (before + &inside + &visible(&after), marked)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;

    fn diagnostic(problem: Problem, text: &str, marked: Range<usize>) -> Diagnostic {
        let mut sources = Sources::default();
        let source = sources.add("a.zel", None, text);
        Diagnostic::new(Severity::Error, &problem.at(Span::new(source.id, marked)), &sources)
    }

    #[test]
    fn a_long_line_is_clipped_around_the_mark_and_keeps_its_column() {
        let text = format!("{}here{}", "č".repeat(5_000), "x".repeat(5_000));
        let shown = diagnostic(problem!("Wrong."), &text, 10_000..10_004).to_string();
        let lines: Vec<&str> = shown.lines().collect();
        let column = |line: &str, mark| line[..line.find(mark).unwrap()].chars().count();
        assert!(lines[1].ends_with("a.zel:1:5001"), "{shown}");
        assert!(lines[3].chars().count() <= LONGEST_LINE + 4, "{shown}");
        assert_eq!(column(lines[3], "here"), column(lines[4], "^^^^"));
    }

    #[test]
    fn a_line_at_the_limit_is_whole() {
        let fits = "x".repeat(LONGEST_LINE);
        for marked in [0..1, 0..LONGEST_LINE, LONGEST_LINE..LONGEST_LINE] {
            assert_eq!(excerpt(&fits, marked.clone()).0, fits);
            assert!(excerpt(&format!("{fits}x"), marked).0.contains('…'));
        }
    }

    #[test]
    fn nothing_can_command_the_terminal() {
        let problem = problem!("A \x1b[2J.").hint(msg!("B \x1b[2J \u{202e}."));
        let shown = diagnostic(problem, "C \x1b[2J\x07", 0..1).to_string();
        assert!(!shown.contains(['\x1b', '\x07', '\u{202e}']), "{shown}");
    }

    #[test]
    fn sentences_wrap_but_code_does_not() {
        assert_eq!(
            wrapped("one two three `a b c d e f` four", 9),
            "one two\nthree\n`a b c d e f`\nfour"
        );
        let words = crate::common::Message::verbatim("word ".repeat(30));
        let problem = Problem::new(words.clone()).hint(words);
        let shown = diagnostic(problem, &"x".repeat(100), 50..51).render_to_fit(false, Some(40));
        assert!(shown.lines().all(|line| line.trim_end().width() <= 40), "{shown}");
    }
}
