//! A picture that stays below all that is printed, with the cursor under it.

use unicode_width::UnicodeWidthStr;

/// Between these a terminal hides its cursor and, if it can, shows nothing half drawn.
const BEGIN: &str = "\x1b[?2026h\x1b[?25l";
const END: &str = "\x1b[?25h\x1b[?2026l";

pub struct Frame {
    /// Whole lines, none of which wraps.
    pub text: String,
    /// Until it is, it is ordinary output, and the next text goes below it.
    pub is_live: bool,
    /// Where printing goes on, if the line above the picture is unfinished.
    column: Option<usize>,
}

impl Frame {
    /// `open_line` is what stands before the cursor on a screen of so many `columns`.
    pub fn below(open_line: &str, columns: usize, text: String, is_live: bool) -> Self {
        let column = (!open_line.is_empty()).then(|| open_line.width() % columns.max(1));
        Self { text, is_live, column }
    }

    /// What takes the cursor back to where printing goes on.
    fn way_back(&self) -> String {
        let rows = self.text.lines().count() + usize::from(self.column.is_some());
        format!("\x1b[{rows}A\x1b[{}G", self.column.unwrap_or(0) + 1)
    }

    pub fn erasure(&self) -> String {
        self.way_back() + "\x1b[J"
    }

    /// What puts `printed` and this picture in place of the `old` one. With nothing printed it
    /// only overwrites, which cannot flicker.
    pub fn replacing(&self, old: Option<&Self>, printed: &[u8]) -> Vec<u8> {
        let back = old.map(if printed.is_empty() { Self::way_back } else { Self::erasure });
        let (start, back) =
            (if self.column.is_some() { "\n" } else { "" }, back.unwrap_or_default());
        if !self.is_live {
            return [printed, start.as_bytes(), self.text.as_bytes()].concat();
        }
        let picture = format!("{start}{}\x1b[J", self.text.replace('\n', "\x1b[K\n"));
        [BEGIN.as_bytes(), back.as_bytes(), printed, picture.as_bytes(), END.as_bytes()].concat()
    }
}
