//! Reading a table from a file.

use super::{ColumnNames, Table};
use crate::common::{Message, Noun, Result};
use crate::domain::table::numbers::Mark;
use crate::domain::table::read::{self, Header, KeepText, Loaded, Options, encoding_named};
use crate::runtime::{FromValue, Value, Vm, builtins};

builtins!(
    /// Reads a table from a CSV file. It finds the encoding, the separator, the header, the
    /// decimal mark and the type of each column, and says in a note what it skipped.
    ///
    /// - file: the file's name
    /// - encoding: such as "utf-8" or "windows-1250"
    /// - separator: what stands between cells, such as ";" or "\t"
    /// - header: the number of the line with the columns' names, or `false` if there is none
    /// - decimal: the decimal mark, "." or ","
    /// - text: `true`, or a list of the columns to keep as text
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
    ) -> Result<Table> {
        let options = Options {
            text: text.unwrap_or_default(),
            ..options(encoding, separator, header, decimal)?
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
) -> Result<Options> {
    Ok(Options {
        encoding: encoding
            .map(encoding_named)
            .transpose()
            .map_err(|problem| problem.about("encoding"))?,
        separator: separator.map(|separator| separator.0),
        header: header.unwrap_or_default(),
        decimal,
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
