//! Values and messages as events for the page.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::protocol::{self, Column, Content, Csv, Event, Fix, Label, Message, Range};
use crate::common::{Diagnostic, Result, Severity, SourceId, Span, Watch};
use crate::domain::picture::{Motion, Picture, View};
use crate::domain::table::write::write;
use crate::library::showing::Shown;
use crate::library::tables::TableValue;
use crate::runtime::Screen;

/// The room that the command line gives a value when its output goes to a file.
pub const SCREEN: Screen = Screen { columns: 100, rows: 60 };

/// About 100,000 lines. A browser draws an SVG on the page's own thread, so more become a PNG.
const MOST_BYTES_AS_SVG: u64 = 3 << 20;

/// A table's download is made whenever it is shown, so a larger one is left to `save`.
const MOST_CELLS_TO_DOWNLOAD: usize = 200_000;

/// `None` for a value that is best shown as its `text`.
pub fn value(shown: Shown, text: &str, watch: &Watch) -> Result<Option<Event>> {
    let text = text.to_owned();
    Ok(Some(match shown {
        Shown::Text => return Ok(None),
        Shown::Picture(shown) => Event::Picture(picture(&shown.picture, text, watch)?),
        Shown::PixelRun(shown) => Event::Picture(protocol::Picture {
            caption: Some(shown.run.summary().for_output()),
            ..picture(shown.output(), text, watch)?
        }),
        Shown::Table(shown) => Event::Table(table(shown, text, watch)?),
        Shown::Dice(dice) => {
            let summary = dice.summary(watch)?;
            let column = |cells| Column { cells, to_the_right: true };
            Event::Dice(protocol::Dice {
                text,
                columns: summary.columns().into_iter().map(column).collect(),
                bars: summary.bars().collect(),
                remarks: summary.remarks(),
            })
        }
    }))
}

pub fn picture(picture: &Picture, text: String, watch: &Watch) -> Result<protocol::Picture> {
    let content = if picture.as_bitmap().is_some() || picture.bytes() > MOST_BYTES_AS_SVG {
        Content::Png { base64: BASE64_STANDARD.encode(picture.to_png(watch)?) }
    } else {
        Content::Svg { text: picture.to_svg(Motion::Still, watch)? }
    };
    Ok(protocol::Picture { text, width: View::of(picture).width, caption: None, content })
}

/// `None` if the table is too large, or has a cell with no spelling in CSV.
pub fn csv(table: &TableValue, watch: &Watch) -> Result<Option<Csv>> {
    if table.len().saturating_mul(table.names().len()) > MOST_CELLS_TO_DOWNLOAD {
        return Ok(None);
    }
    let file = |separator: u8, excel: bool| -> Result<String> {
        Ok(String::from_utf8_lossy(&write(table, separator, excel, watch)?.bytes).into_owned())
    };
    match file(b',', false).and_then(|plain| Ok(Csv { plain, excel: file(b';', true)? })) {
        Err(problem) if !problem.is_mistake() => Err(problem),
        both => Ok(both.ok()),
    }
}

fn table(table: &TableValue, text: String, watch: &Watch) -> Result<protocol::Table> {
    let csv = csv(table, watch)?;
    let grid = table.preview(SCREEN.rows);
    let columns = grid.columns.into_iter();
    let columns = columns.map(|it| Column { cells: it.cells, to_the_right: it.to_the_right });
    Ok(protocol::Table { text, columns: columns.collect(), size: grid.size, csv })
}

/// The text in the editor, whose lines end in `\n`, and the source that it has become.
pub struct Program {
    pub source: SourceId,
    pub text: String,
}

impl Program {
    pub fn range_of(&self, span: Span) -> Option<Range> {
        // A source does not count a byte order mark.
        let mark =
            self.text.strip_prefix('\u{feff}').map_or(0, |rest| self.text.len() - rest.len());
        let units = |byte: u32| Some(self.text.get(..mark + byte as usize)?.encode_utf16().count());
        let span = Some(span).filter(|span| span.source == self.source)?;
        Some(Range { from: units(span.start)?, to: units(span.end)? })
    }
}

pub fn message(diagnostic: &Diagnostic, program: Option<&Program>) -> Message {
    let labels = diagnostic.labels.iter().map(|label| {
        let (line, marked) = (&label.source_line, &label.marked);
        Label {
            range: program.and_then(|program| program.range_of(label.span)),
            file: label.file.clone(),
            line: label.line,
            column: label.column,
            before: line[..marked.start].into(),
            marked: line[marked.clone()].into(),
            after: line[marked.end..].into(),
            text: label.text.clone(),
        }
    });
    let fixes = (diagnostic.fixes.iter()).filter_map(|fix| {
        Some(Fix { range: program?.range_of(fix.span)?, text: fix.text.clone() })
    });
    Message {
        severity: match diagnostic.severity() {
            Severity::Error => protocol::Severity::Error,
            Severity::Warning => protocol::Severity::Warning,
            Severity::Note => protocol::Severity::Note,
        },
        message: diagnostic.message().into(),
        labels: labels.collect(),
        hints: diagnostic.hints.clone(),
        fixes: fixes.collect(),
        calls: diagnostic.calls.clone(),
        text: diagnostic.to_string(),
    }
}

#[test]
fn ranges_and_fixes_are_whole_and_in_the_units_of_javascript() {
    use crate::common::{Edit, Sources};
    // The turtle is 4 bytes and 2 units, and the mark is 3 bytes and 1 unit.
    for (text, shift) in [("🐢 [1,\nž]", 0), ("\u{feff}🐢 [1,\nž]", 1)] {
        let mut sources = Sources::default();
        let [source, other] = ["a", "b"].map(|name| sources.add(name, None, text).id);
        let mut problem = problem!("Wrong.").at(Span::new(source, 5..12));
        problem.labels.push((Span::new(other, 0..4), msg!("here")));
        problem.fixes.push(Edit { span: Span::new(source, 9..11), text: "z".into() });
        let diagnostic = Diagnostic::new(Severity::Error, &problem, &sources);
        let shown = message(&diagnostic, Some(&Program { source, text: text.into() }));
        let units = |range: &Range| range.from - shift..range.to - shift;
        let ranges = shown.labels.iter().map(|label| label.range.as_ref().map(units));
        assert_eq!(Vec::from_iter(ranges), [Some(3..9), None]);
        assert_eq!(units(&shown.fixes[0].range), 7..8);
    }
}
