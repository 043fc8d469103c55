//! Showing a table: first the cells to show, then their layout as lines of text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Datum, Table};
use crate::common::wording::with_commas;
use crate::common::{Result, Watch};

/// Cells as text, ready for a terminal or a web page.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    pub columns: Vec<GridColumn>,
    /// "3 rows, 2 columns", of the whole table.
    pub size: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct GridColumn {
    /// The header comes first.
    pub cells: Vec<String>,
    pub to_the_right: bool,
}

const LEFT_OUT: &str = "…";
const GUTTER: &str = "  ";

impl<V: Datum> Table<V> {
    /// The whole table if it fits in so many lines, and otherwise its first and last rows.
    pub fn preview(&self, lines: usize) -> Grid {
        // The header, its rule, the size and the next prompt.
        const OTHER_LINES: usize = 4;
        const FIRST_ROWS: usize = 10;
        const LAST_ROWS: usize = 5;
        if self.rows <= lines.saturating_sub(OTHER_LINES).max(FIRST_ROWS + 1 + LAST_ROWS) {
            return self.grid((0..self.rows).map(Some));
        }
        let last = (self.rows - LAST_ROWS..self.rows).map(Some);
        self.grid((0..FIRST_ROWS).map(Some).chain([None]).chain(last))
    }

    /// Every cell in full, as `print` gives it.
    pub fn to_text(&self, watch: &Watch) -> Result<String> {
        let widest = |(name, column): (&String, &std::rc::Rc<super::Column<V>>)| {
            let cells = column.cells().map(|cell| on_one_line(&cell.spelling()).width());
            watch.check().map(|()| cells.fold(on_one_line(name).width(), usize::max))
        };
        let widths: Vec<usize> =
            self.names.iter().zip(&self.columns).map(widest).collect::<Result<_>>()?;
        let line_length = widths.iter().map(|width| width + GUTTER.len()).sum();
        watch.reserve(noun!("the text of this table"), self.rows as u64, line_length)?;

        let sides: Vec<bool> = self.columns.iter().map(|column| column.is_numeric()).collect();
        let mut page = Page::new(widths.into_iter().zip(sides).collect());
        page.header(self.names.iter().map(|name| on_one_line(name)));
        for row in 0..self.rows {
            watch.check()?;
            page.line(self.columns.iter().map(|column| on_one_line(&column.cell(row).spelling())));
        }
        page.text.pop();
        Ok(page.text)
    }

    /// `None` stands for the rows that are left out.
    fn grid(&self, rows: impl Iterator<Item = Option<usize>> + Clone) -> Grid {
        let columns = self.names.iter().zip(&self.columns).map(|(name, column)| {
            let spell = |row| on_one_line(&column.cell(row).spelling());
            let cells = rows.clone().map(|row| row.map_or(LEFT_OUT.to_owned(), spell));
            GridColumn {
                cells: [on_one_line(name)].into_iter().chain(cells).collect(),
                to_the_right: column.is_numeric(),
            }
        });
        Grid { columns: columns.collect(), size: self.size() }
    }

    pub fn size(&self) -> String {
        let (rows, count) = (with_commas(self.rows), with_commas(self.columns.len()));
        let columns = noun!("{count} column" | "{count} columns", count);
        msg!("{rows} row, {columns}" | "{rows} rows, {columns}", rows, columns).for_output()
    }
}

impl GridColumn {
    fn width(&self) -> usize {
        self.cells.iter().map(|cell| cell.width()).max().unwrap_or(0)
    }
}

impl Grid {
    /// Lines of at most `room` places. Long text is cut first, then columns in the middle are
    /// left out. Numbers are never cut, as a part of one would mislead.
    pub fn fitted(&self, room: usize) -> String {
        const NARROWEST_TEXT: usize = 16;
        let Some(lines) = self.columns.first().map(|column| column.cells.len()) else {
            return self.size.clone();
        };
        let natural: Vec<usize> = self.columns.iter().map(GridColumn::width).collect();
        let widths_at = |cap: usize| {
            let capped = self.columns.iter().zip(&natural);
            capped.map(
                move |(column, &width)| if column.to_the_right { width } else { width.min(cap) },
            )
        };
        let fits = |cap| {
            widths_at(cap).map(|width| width + GUTTER.len()).sum::<usize>() <= room + GUTTER.len()
        };
        let cap = (NARROWEST_TEXT..=room).take_while(|&cap| fits(cap)).last();
        let mut shown: Vec<_> =
            self.columns.iter().zip(widths_at(cap.unwrap_or(NARROWEST_TEXT))).collect();

        let gap = GridColumn { cells: vec![LEFT_OUT.to_owned(); lines], to_the_right: false };
        let mut size = self.size.clone();
        if cap.is_none() {
            let hidden = hidden_columns(&shown.iter().map(|pair| pair.1).collect::<Vec<_>>(), room);
            if !hidden.is_empty() {
                let remark =
                    msg!("({columns} not shown)" | "({columns} not shown)", columns = hidden.len());
                size = format!("{size} {}", remark.for_output());
                shown.splice(hidden, [(&gap, 1)]);
            }
        }
        let mut page =
            Page::new(shown.iter().map(|(column, width)| (*width, column.to_the_right)).collect());
        let cells =
            |line: usize| shown.iter().map(move |(column, width)| cut(&column.cells[line], *width));
        page.header(cells(0));
        (1..lines).for_each(|line| page.line(cells(line)));
        page.text + &size
    }
}

/// Keeps two columns from the left for each one from the right, while they fit.
fn hidden_columns(widths: &[usize], room: usize) -> std::ops::Range<usize> {
    let mut hidden = 1..widths.len();
    let mut used = widths[0] + GUTTER.len() + LEFT_OUT.width();
    while !hidden.is_empty() {
        let from_the_right = (widths.len() - hidden.len()) % 3 == 2;
        used += GUTTER.len() + widths[if from_the_right { hidden.end - 1 } else { hidden.start }];
        match from_the_right {
            _ if used > room => break,
            true => hidden.end -= 1,
            false => hidden.start += 1,
        }
    }
    hidden
}

struct Page {
    /// The width of each column, and whether it keeps to the right.
    columns: Vec<(usize, bool)>,
    text: String,
}

impl Page {
    fn new(columns: Vec<(usize, bool)>) -> Self {
        Self { columns, text: String::new() }
    }

    fn header(&mut self, names: impl Iterator<Item = String>) {
        self.line(names);
        let rules: Vec<String> = self.columns.iter().map(|&(width, _)| "-".repeat(width)).collect();
        self.line(rules.into_iter());
    }

    fn line(&mut self, cells: impl Iterator<Item = String>) {
        for (cell, &(width, to_the_right)) in cells.zip(&self.columns) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            let (left, right) = if to_the_right { (&padding, &cell) } else { (&cell, &padding) };
            self.text.extend([left, right, GUTTER]);
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }
}

fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = LEFT_OUT.width();
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used <= width
    };
    text.chars().take_while(fits).collect::<String>() + LEFT_OUT
}

/// Spells out line breaks and other control characters, which would wreck the layout.
pub fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() { line.extend(letter.escape_default()) } else { line.push(letter) }
    }
    line
}
