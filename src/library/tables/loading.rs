//! Reading a table from a file.

use super::{ColumnNames, Table};
use crate::common::decoding::Charset;
use crate::common::{Message, Noun, Result};
use crate::domain::table::DateOrder;
use crate::domain::table::numbers::Mark;
use crate::domain::table::read::{self, Header, KeepText, Loaded, Options, SheetChoice};
use crate::runtime::{FromValue, Value, Vm, builtins};

builtins!(
    /// Reads a table from a CSV file or a workbook. It finds the encoding, the separator, the
    /// header, the decimal mark and each column's type, and says in a note what it skipped or guessed.
    ///
    /// - file: the file's name
    /// - encoding: such as "utf-8", "windows-1250" or "cp852"
    /// - separator: what stands between cells, such as ";" or "\t"
    /// - header: the number of the line with the columns' names, or `false` if there is none
    /// - decimal: the decimal mark, "." or ","
    /// - text: `true`, or a list of the columns to keep as text
    /// - sheet: the name of a workbook's sheet, or its number from 1
    /// - dates: "dmy" if dates have the day first, or "mdy" if the month; they become like 2024-01-31
    /// - quotes: `false` if a quote is a sign like any other, and encloses nothing
    ///
    /// ```zelva
    /// save "name;height\nEva;1,65\nJan;1,8", "pupils.csv"
    /// load "pupils.csv"
    /// ```
    /// ```output
    /// name  height
    /// ----  ------
    /// Eva     1.65
    /// Jan      1.8
    /// 2 rows, 2 columns
    /// ```
    fn load(
        vm: &mut Vm,
        file: &str,
        encoding: Option<&str>,
        separator: Option<Separator>,
        header: Option<Header>,
        decimal: Option<Mark>,
        text: Option<KeepText>,
        sheet: Option<SheetChoice>,
        dates: Option<DateOrder>,
        #[default(true)] quotes: bool,
    ) -> Result<Table> {
        let options = Options {
            text: text.unwrap_or_default(),
            dates,
            ..options(encoding, separator, header, decimal, sheet, quotes)?
        };
        let Loaded { table, notes, cautions, .. } = read_file(vm, file, &options)?;
        tell(vm, file, [notes, cautions].concat());
        Ok(table)
    }
);

pub fn options(
    encoding: Option<&str>,
    separator: Option<Separator>,
    header: Option<Header>,
    decimal: Option<Mark>,
    sheet: Option<SheetChoice>,
    quotes: bool,
) -> Result<Options> {
    Ok(Options {
        encoding: encoding.map(Charset::named).transpose()?,
        separator: separator.map(|separator| separator.0),
        header: header.unwrap_or_default(),
        decimal,
        sheet,
        ignores_quotes: !quotes,
        ..Options::default()
    })
}

pub fn read_file(vm: &mut Vm, name: &str, options: &Options) -> Result<Loaded<Value>> {
    let mut file = vm.open_file(name).map_err(|problem| problem.about("file"))?;
    read::read(&mut file.reader, name, options, vm.watch()).map_err(|problem| problem.about("file"))
}

/// Everything about one file goes into one note.
pub fn tell(vm: &mut Vm, file: &str, sentences: Vec<Message>) {
    if !sentences.is_empty() {
        vm.note_that(msg!("In \"{file}\":", file).then(Message::joined(sentences, " ")));
    }
}

pub struct Separator(u8);

impl FromValue<'_> for Separator {
    const WANTED: Noun = noun!(r#"one sign, such as ";" or "\t","#);

    fn from_value(value: &Value) -> Option<Self> {
        match value.as_text()?.as_bytes() {
            b"\\t" | b"tab" => Some(Self(b'\t')),
            &[sign] if read::can_separate(sign) => Some(Self(sign)),
            _ => None,
        }
    }
}

impl FromValue<'_> for Header {
    const WANTED: Noun = noun!("the number of a line, from 1, or `false`");
    const TAKES_NUMBERS: bool = true;

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Boolean(true) => Some(Self::Present),
            Value::Boolean(false) => Some(Self::Absent),
            _ => u64::from_value(value).filter(|&line| line > 0).map(Self::OnLine),
        }
    }
}

impl FromValue<'_> for Mark {
    const WANTED: Noun = noun!(r#""." or ",""#);

    fn from_value(value: &Value) -> Option<Self> {
        match value.as_text()? {
            "." => Some(Self::Point),
            "," => Some(Self::Comma),
            _ => None,
        }
    }
}

impl FromValue<'_> for SheetChoice {
    const WANTED: Noun = noun!("the name of a sheet, or its number from 1");

    fn from_value(value: &Value) -> Option<Self> {
        let named = value.as_text().map(|name| Self::Named(name.to_owned()));
        named.or(usize::from_value(value).filter(|&number| number > 0).map(Self::Numbered))
    }
}

impl FromValue<'_> for DateOrder {
    const WANTED: Noun = noun!(r#""dmy" or "mdy""#);

    fn from_value(value: &Value) -> Option<Self> {
        match value.as_text()? {
            "dmy" => Some(Self::DayMonthYear),
            "mdy" => Some(Self::MonthDayYear),
            _ => None,
        }
    }
}

impl FromValue<'_> for KeepText {
    const WANTED: Noun = noun!("`true` or a list of columns' names");

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Boolean(true) => Some(Self::All),
            Value::Boolean(false) => Some(Self::None),
            _ => Some(Self::Columns(
                ColumnNames::from_value(value)?.0.into_iter().map(|name| name.0).collect(),
            )),
        }
    }
}
