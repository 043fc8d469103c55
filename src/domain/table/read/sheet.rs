//! The cells of a sheet as text, with a line for each row.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use calamine::{Data, ExcelDateTime, ExcelDateTimeType};

use crate::common::{Message, Result, Watch};
use crate::domain::table::dates::clock;
use crate::domain::table::looks::{boolean, is_number};
use crate::domain::table::numbers::Mark;
use crate::domain::table::strings::Strings;
use crate::domain::table::{quoted, reserve_cells};

/// Stands in for a line break inside a cell, so that lines are numbered as the rows are.
pub const LINE_BREAK: u8 = 0x0b;

const SECONDS_IN_DAY: f64 = 86_400.0;

pub struct Sheet {
    mark: Mark,
    /// The row and column of each cell, its code in `texts`, and whether it is stored as text.
    cells: Vec<((u32, u32), u32, bool)>,
    texts: Strings,
    /// The columns that hold true numbers or booleans.
    with_data: BTreeSet<u32>,
    first_error: Option<Message>,
    first_formula: Option<Message>,
}

impl Sheet {
    pub fn new(mark: Mark) -> Self {
        let (cells, texts, with_data) = Default::default();
        Self { mark, cells, texts, with_data, first_error: None, first_formula: None }
    }

    pub fn add(&mut self, place: (u32, u32), data: &Data) {
        let line = u64::from(place.0) + 1;
        let text = match data {
            Data::String(text) => text.replace("\r\n", "\n"),
            Data::DateTime(time) => date_text(time),
            Data::DateTimeIso(text) => text.trim_end_matches("T00:00:00").to_owned(),
            Data::DurationIso(text) => seconds_in(text).map_or_else(|| text.clone(), clock),
            Data::Int(_) | Data::Float(_) | Data::Bool(_) => {
                self.with_data.insert(place.1);
                data.to_string().replace('.', self.mark.symbol().encode_utf8(&mut [0; 4]))
            }
            Data::Error(error) => {
                self.first_error.get_or_insert_with(|| {
                    let error = quoted(&error.to_string());
                    msg!("Errors such as {error} on line {line} were left empty.", error, line)
                });
                return;
            }
            Data::Empty => {
                self.first_formula.get_or_insert_with(|| {
                    msg!(
                        "Formulas with no saved result, as on line {line}, were left empty; open \
                         the workbook in a spreadsheet and save it again.",
                        line
                    )
                });
                return;
            }
        };
        if !text.trim().is_empty() {
            self.cells.push((place, self.texts.push(&text), matches!(data, Data::String(_))));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn notes(&self) -> impl Iterator<Item = Message> {
        self.first_error.iter().chain(&self.first_formula).cloned().chain(self.numbers_as_text())
    }

    /// Digits of one length are codes, and as text they are still in order.
    fn numbers_as_text(&self) -> Option<Message> {
        let mut lengths = BTreeMap::new();
        self.cells.iter().find_map(|&((row, column), code, is_text)| {
            let text = self.texts.get(code).trim();
            let is_kept = is_text && self.stays_text(text, &column) && is_number(text);
            (is_kept && *lengths.entry(column).or_insert(text.len()) != text.len()).then(|| {
                msg!(
                    "Cells such as {cell} on line {line} are stored as text, and stay so; `number` \
                     converts them.",
                    cell = quoted(text),
                    line = u64::from(row) + 1
                )
            })
        })
    }

    /// Empty columns are left out and empty rows are bare, so a lone cell far away costs little.
    pub fn into_text(mut self, watch: &Watch) -> Result<String> {
        self.cells.sort_by_key(|cell| cell.0);
        self.cells.dedup_by_key(|cell| cell.0);
        let columns = Vec::from_iter(BTreeSet::from_iter(self.cells.iter().map(|cell| cell.0.1)));
        let rows = || self.cells.chunk_by(|a, b| a.0.0 == b.0.0);
        reserve_cells(rows().count() as u64, columns.len(), watch)?;
        reserve_cells(self.cells.last().map_or(0, |last| last.0.0.into()), 1, watch)?;
        let (mut out, mut line) = (String::new(), 0);
        for row in rows() {
            watch.check()?;
            out.extend((line..row[0].0.0).map(|_| '\n'));
            line = row[0].0.0;
            let mut cells = row.iter().peekable();
            for column in &columns {
                if let Some(&(_, code, is_text)) = cells.next_if(|cell| cell.0.1 == *column) {
                    let text = self.texts.get(code);
                    let guard =
                        if is_text && self.stays_text(text.trim(), column) { "'" } else { "" };
                    let text = if guard.is_empty() { text } else { text.trim() };
                    let text = text
                        .replace('"', "\"\"")
                        .replace(['\n', '\r'], char::from(LINE_BREAK).encode_utf8(&mut [0; 4]));
                    out.extend(["\"", guard, &text, "\""]);
                }
                out.push('\t');
            }
            out.pop();
        }
        Ok(out)
    }

    /// Digits that are stored as text are codes, unless they stand among true numbers.
    fn stays_text(&self, text: &str, column: &u32) -> bool {
        (is_number(text) || boolean(text).is_some())
            && (!self.with_data.contains(column) || text.contains(self.mark.other().symbol()))
    }
}

fn date_text(time: &ExcelDateTime) -> String {
    /// The calendar repeats after 400 years.
    const DAYS_IN_2000_YEARS: f64 = 5.0 * 146_097.0;
    /// From about the year 1 to 9999.
    const DAYS: Range<f64> = -693_000.0..2_958_466.0;
    let days = time.as_f64();
    if time.is_duration() || (0.0..1.0).contains(&days) {
        return clock(days * SECONDS_IN_DAY);
    }
    if !DAYS.contains(&days) {
        return days.to_string();
    }
    // calamine knows no day before Excel's first, but LibreOffice writes them.
    let on = |days, is_1904| ExcelDateTime::new(days, ExcelDateTimeType::DateTime, is_1904);
    let (time, years_added) = match days {
        ..0.0 => (on(days + DAYS_IN_2000_YEARS, *time == on(days, true)), 2000),
        _ => (*time, 0),
    };
    let (year, month, day, hours, minutes, seconds, thousandths) = time.to_ymd_hms_milli();
    let minutes = f64::from(hours) * 60.0 + f64::from(minutes);
    let seconds = minutes * 60.0 + f64::from(seconds) + f64::from(thousandths) / 1000.0;
    let date = format!("{:04}-{month:02}-{day:02}", year - years_added);
    if seconds == 0.0 { date } else { format!("{date}T{}", clock(seconds)) }
}

/// Of a length of time such as `PT14H30M00S`.
fn seconds_in(duration: &str) -> Option<f64> {
    let (hours, rest) = duration.strip_prefix("PT")?.split_once('H')?;
    let (minutes, seconds) = rest.strip_suffix('S')?.split_once('M')?;
    [hours, minutes, seconds]
        .iter()
        .try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))
}
