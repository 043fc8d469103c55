//! Opening a workbook within the limits, and choosing its sheet.

use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};

use calamine::{
    Data, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions, Xlsx,
};
use zip::ZipArchive;

use super::foreign::SAVE_AS_CSV;
use super::sheet::Sheet;
use super::{Options, biff};
use crate::common::{Message, Noun, Problem, Result, Watch};
use crate::domain::table::numbers::Mark;
use crate::domain::table::{all_quoted, find_name, quoted};

/// What calamine takes for each cell of an `.xls` or `.ods` sheet's rectangle, even an empty one.
const BYTES_OF_CELL: usize = 96;
const WORKBOOK: Noun = noun!("this workbook");
const FAR_CELL: Message = msg!(
    "Even one cell far from the table makes a sheet big. A copy saved as .xlsx needs less memory."
);

#[derive(Debug, Clone)]
pub enum SheetChoice {
    Named(String),
    /// From 1.
    Numbered(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Xlsx,
    Xls,
    Ods,
}

impl Format {
    /// By the first bytes of a file, since its ending may be wrong.
    pub fn of(start: &[u8], name: &str) -> Option<Self> {
        let holds = |text: &str| memchr::memmem::find(start, text.as_bytes()).is_some();
        let is_named = |ending| name.to_lowercase().ends_with(ending);
        match start {
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(Self::Xls),
            _ if !start.starts_with(b"PK\x03\x04") => None,
            _ if holds("mimetypeapplication/vnd.oasis.opendocument.spreadsheet")
                || is_named(".ods") =>
            {
                Some(Self::Ods)
            }
            _ if is_named(".zip") || holds("xl/workbook.bin") => None,
            _ => (holds("xl/work") || is_named(".xlsx")).then_some(Self::Xlsx),
        }
    }
}

/// The chosen sheet as text with tabs, and sentences on what was chosen or left empty.
pub fn sheet_as_text(
    format: Format,
    bytes: &[u8],
    name: &str,
    options: &Options,
    watch: &Watch,
) -> Result<(String, Vec<Message>)> {
    let for_text = [
        ("encoding", options.encoding.is_some()),
        ("separator", options.separator.is_some()),
        ("quotes", options.ignores_quotes),
    ];
    if let Some((option, _)) = for_text.into_iter().find(|(_, is_given)| *is_given) {
        return Err(problem!(
            "`{file}` is a workbook, which needs no `{option}:`.",
            file = name,
            option
        )
        .about(option));
    }
    let file = File { bytes: Cursor::new(bytes), name, watch };
    let mut book = file.open(format)?;
    let (chosen, mut notes) = match &options.sheet {
        Some(choice) => {
            (file.find(&book.sheet_names(), choice).map_err(|it| it.about("sheet"))?, Vec::new())
        }
        None => file.first_filled(&mut book)?,
    };
    let mut sheet = Sheet::new(options.decimal.unwrap_or(Mark::Point));
    file.for_cells(&mut book, &chosen, &mut |place, data| {
        sheet.add(place, data);
        true
    })?;
    notes.extend(sheet.notes());
    if sheet.is_empty() {
        bail!("The sheet {sheet} of `{file}` is empty.", sheet = quoted(&chosen), file = name);
    }
    Ok((sheet.into_text(watch)?, notes))
}

/// Reading fails once the run is stopped, which is the only way to interrupt calamine.
#[derive(Clone)]
struct File<'a> {
    bytes: Cursor<&'a [u8]>,
    name: &'a str,
    watch: &'a Watch,
}

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.watch.is_raised() {
            Err(io::ErrorKind::Other.into())
        } else {
            self.bytes.read(buffer)
        }
    }
}

impl Seek for File<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

impl File<'_> {
    fn unreadable(&self) -> Problem {
        self.watch.check().err().unwrap_or_else(|| {
            problem!(
                "`{file}` cannot be read as a workbook: it is damaged, locked with a password, or \
                 another kind of document.",
                file = self.name
            )
            .hint(SAVE_AS_CSV)
        })
    }

    fn open(&self, format: Format) -> Result<Sheets<Self>> {
        let too_big = |cells: usize| {
            let refusal = self.watch.reserve(WORKBOOK, cells as u64, BYTES_OF_CELL).err();
            refusal
                .unwrap_or(problem!("{what} has too many cells.", what = WORKBOOK))
                .hint(FAR_CELL)
        };
        if format == Format::Xls {
            biff::check(self.bytes.get_ref()).ok_or_else(|| self.unreadable())?;
            let mut options = XlsOptions::default();
            options.max_cells =
                usize::try_from(self.watch.memory_left()).unwrap_or(usize::MAX) / BYTES_OF_CELL;
            return Xls::new_with_options(self.clone(), options).map(Sheets::Xls).map_err(
                |error| match error {
                    XlsError::CellLimitExceeded { requested, .. } => too_big(requested),
                    _ => self.unreadable(),
                },
            );
        }
        self.check_unpacked_size(format)?;
        match format {
            Format::Ods => Ods::new(self.clone()).map(Sheets::Ods).map_err(|error| match error {
                OdsError::CellLimitExceeded { requested, .. } => too_big(requested),
                _ => self.unreadable(),
            }),
            _ => Xlsx::new(self.clone()).map(Sheets::Xlsx).map_err(|_| self.unreadable()),
        }
    }

    /// The sizes that an archive declares may be lies, so each part is also unpacked up to its own.
    fn check_unpacked_size(&self, format: Format) -> Result<()> {
        let mut archive = ZipArchive::new(self.clone()).map_err(|_| self.unreadable())?;
        let sizes: Vec<u64> = (0..archive.len())
            .map(|at| archive.by_index_raw(at).map_or(0, |part| part.size()))
            .collect();
        self.watch.reserve(
            WORKBOOK,
            sizes.iter().fold(0, |sum, size| size.saturating_add(sum)),
            1,
        )?;
        for (at, size) in sizes.into_iter().enumerate() {
            let mut part = archive.by_index(at).map_err(|_| self.unreadable())?.take(size + 1);
            let repeated = match format {
                Format::Ods => bytes_after_repeats(BufReader::new(&mut part)),
                _ => io::copy(&mut part, &mut io::sink()).map(|_| 0),
            };
            let repeated =
                repeated.ok().filter(|_| part.limit() > 0).ok_or_else(|| self.unreadable())?;
            self.watch.reserve(WORKBOOK, repeated, 1).map_err(|problem| problem.hint(FAR_CELL))?;
        }
        Ok(())
    }

    fn find(&self, names: &[String], choice: &SheetChoice) -> Result<String> {
        let (place, wanted) = match choice {
            SheetChoice::Named(name) => (find_name(names, name).ok().flatten(), quoted(name)),
            SheetChoice::Numbered(number) => (number.checked_sub(1), number.to_string()),
        };
        place.and_then(|place| names.get(place).cloned()).ok_or_else(|| {
            problem!("`{file}` has no sheet {sheet}.", file = self.name, sheet = wanted).hint(msg!(
                "It has {count} sheet: {sheets}." | "It has {count} sheets: {sheets}.",
                count = names.len(),
                sheets = all_quoted(names)
            ))
        })
    }

    /// Hidden sheets come last, and empty ones are not worth a word.
    fn first_filled(&self, book: &mut Sheets<Self>) -> Result<(String, Vec<Message>)> {
        let mut sheets = book.sheets_metadata().to_vec();
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        let mut filled = Vec::new();
        for sheet in sheets.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
            self.for_cells(book, &sheet.name, &mut |_, _| {
                filled.push(sheet.name.clone());
                false
            })?;
        }
        let Some((first, others)) = filled.split_first() else {
            bail!("`{file}` is empty, so there is no table to load.", file = self.name)
        };
        let note = (!others.is_empty()).then(|| {
            let others = Noun::any_of(others.iter().map(|name| format!("{name:?}")));
            msg!(
                "Read the sheet {sheet}; for another, give `sheet:` with {others}.",
                sheet = quoted(first),
                others
            )
        });
        Ok((first.clone(), Vec::from_iter(note)))
    }

    /// Visits the filled cells while `visit` gives true. An empty one is a formula with no result.
    fn for_cells(
        &self,
        book: &mut Sheets<Self>,
        sheet: &str,
        visit: &mut dyn FnMut((u32, u32), &Data) -> bool,
    ) -> Result<()> {
        let range = match book {
            Sheets::Xlsx(book) => {
                let mut cells =
                    book.worksheet_cells_reader(sheet).map_err(|_| self.unreadable())?;
                while let Some(cell) =
                    cells.next_cell_with_formula_metadata().map_err(|_| self.unreadable())?
                {
                    self.watch.check()?;
                    let data = Data::from(cell.value);
                    if (data != Data::Empty || cell.formula.is_some()) && !visit(cell.pos, &data) {
                        break;
                    }
                }
                return Ok(());
            }
            Sheets::Xls(book) => book.worksheet_range(sheet).ok(),
            Sheets::Ods(book) => book.worksheet_range(sheet).ok(),
            Sheets::Xlsb(_) => None,
        };
        let range = range.ok_or_else(|| self.unreadable())?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            self.watch.check()?;
            if !visit((top + row as u32, left + column as u32), data) {
                break;
            }
        }
        Ok(())
    }
}

/// A few bytes of an `.ods` file can repeat a cell a billion times, and calamine makes them all.
fn bytes_after_repeats(xml: impl BufRead) -> io::Result<u64> {
    let [mut bytes, mut rows, mut columns, mut width, mut area] = [0.0; 5];
    let (mut row_repeats, mut copies) = (1.0, 0.0);
    for tag in xml.split(b'<') {
        let tag = tag?;
        let tag = String::from_utf8_lossy(&tag);
        let repeats = |attribute| {
            let value =
                tag.split_once(attribute).and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
            value.and_then(|value| value.parse::<u64>().ok()).unwrap_or(1).max(1) as f64
        };
        match tag.split(|sign: char| sign.is_whitespace() || sign == '>' || sign == '/').next() {
            Some("table:table") => [rows, width, area] = [0.0; 3],
            Some("table:table-row") => {
                row_repeats = repeats("number-rows-repeated");
                (rows, columns, copies) = (rows + row_repeats, 0.0, 0.0);
            }
            Some("table:table-cell" | "table:covered-table-cell") => {
                let count = repeats("number-columns-repeated");
                (columns, copies) = (columns + count, 0.0);
                if tag.contains("office:") || tag.contains(":formula") {
                    (width, copies) = (f64::max(width, columns), count * row_repeats);
                    bytes += (rows * width - area) * BYTES_OF_CELL as f64;
                    area = rows * width;
                }
            }
            _ => {}
        }
        bytes += (copies - 1.0).max(0.0) * tag.len() as f64;
    }
    Ok(bytes as u64)
}
