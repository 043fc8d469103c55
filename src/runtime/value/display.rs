//! Values as text.

use std::fmt::{self, Write};
use std::rc::Rc;

use foldhash::HashSet;
use unicode_width::UnicodeWidthStr;

use super::{RecordKind, Shared, Value, number};
use crate::common::notation::{Align, Format};
use crate::common::wording::{decimal_text, shortened};
use crate::common::{Noun, Problem, Result, Watch, deeper};

/// Gives the text of a record by running its method in this slot.
type OwnText<'a> = &'a mut dyn FnMut(&Value, u32) -> Result<String>;

/// Collects text, and fails once it has had enough.
#[derive(Default)]
struct Writer<'a> {
    text: String,
    /// In characters.
    most: Option<usize>,
    watch: Option<&'a Watch>,
    checked_at: usize,
    own_text: Option<OwnText<'a>>,
    problem: Option<Problem>,
    /// The shared records that are being written, and those within them that lead back to one.
    begun: HashSet<*const Shared>,
    /// How many times one of those has come up again.
    repeats: usize,
}

impl Write for Writer<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.text.push_str(piece);
        let length = self.text.len();
        if let Some(watch) = self.watch.filter(|_| length > self.checked_at + (1 << 16)) {
            self.checked_at = length;
            self.pass(
                watch.check().and_then(|()| watch.reserve(noun!("this text"), length as u64, 1)),
            )?;
        }
        if self.most.is_some_and(|most| length / 4 > most) { Err(fmt::Error) } else { Ok(()) }
    }
}

impl Writer<'_> {
    fn pass<T>(&mut self, outcome: Result<T>) -> std::result::Result<T, fmt::Error> {
        outcome.map_err(|problem| {
            self.problem = Some(problem);
            fmt::Error
        })
    }

    fn whole(mut self, value: &Value) -> Result<String> {
        let _cut_short = write_value(&mut self, value);
        match (self.problem, self.most) {
            (Some(problem), _) => Err(problem),
            (None, Some(most)) => Ok(shortened(&self.text, most)),
            (None, None) => Ok(self.text),
        }
    }
}

impl Value {
    /// As it would be typed, with text in quotes. An object gives its one brief line.
    pub fn to_source(&self, watch: &Watch) -> Result<String> {
        Writer { watch: Some(watch), ..Writer::default() }.whole(self)
    }

    /// [`Self::to_source`] for the VM, which can run the method `text`.
    pub fn written<'a>(
        &self,
        watch: &'a Watch,
        most: Option<usize>,
        own_text: OwnText<'a>,
    ) -> Result<String> {
        Writer { watch: Some(watch), most, own_text: Some(own_text), ..Writer::default() }
            .whole(self)
    }

    /// As `print` writes it: text bare, but quoted inside a list.
    pub fn to_text(&self, watch: &Watch) -> Result<String> {
        self.as_text().map_or_else(|| self.to_source(watch), |text| Ok(text.to_owned()))
    }

    /// [`Self::to_source`], cut to `most` characters.
    pub fn shortened(&self, most: usize) -> String {
        Writer { most: Some(most), ..Writer::default() }.whole(self).unwrap_or_default()
    }

    /// Short enough for a message.
    pub fn brief(&self) -> String {
        self.shortened(60)
    }

    /// For a message: `the text "hi"`, `the list [1, 2]`, `nothing`.
    pub fn described(&self) -> Noun {
        let value = self.brief();
        match self {
            Self::Unset | Self::Lent | Self::Nothing | Self::Boolean(_) => {
                Noun::verbatim(format!("`{value}`"))
            }
            Self::Builtin(builtin) => noun!("the function `{name}`", name = builtin.name),
            Self::Function(closure) => match &closure.signature.name {
                Some(name) => noun!("the function `{name}`", name),
                None => noun!("a function"),
            },
            Self::Record(_) | Self::Shared(_) => noun!("the record {value}", value),
            Self::Object(object) if !object.is_unrolled() => {
                noun!("a {kind}", kind = object.noun())
            }
            _ => noun!("the {kind} {value}", kind = self.noun(), value),
        }
    }

    /// What messages call its kind, with no article.
    pub fn noun(&self) -> Noun {
        match self {
            Self::Unset | Self::Lent | Self::Nothing | Self::Record(_) | Self::Shared(_) => {
                Noun::verbatim(self.kind())
            }
            Self::Boolean(_) => noun!("boolean"),
            Self::Whole(_) | Self::Decimal(_) | Self::Big(_) | Self::Fraction(_) => noun!("number"),
            Self::Text(_) => noun!("text"),
            Self::List(_) => noun!("list"),
            Self::Set(_) => noun!("set"),
            Self::Map(_) => noun!("map"),
            Self::Range(_) => noun!("range"),
            Self::Function(_) | Self::Builtin(_) => noun!("function"),
            Self::Object(object) => object.noun(),
        }
    }

    /// As `{value:format}` inserts it.
    pub fn formatted(&self, format: Format, watch: &Watch) -> Result<String> {
        let mut text = match format.digits {
            None => self.to_text(watch)?,
            Some(digits) => number::with_digits(self, digits.into()).ok_or_else(|| {
                no_number!(
                    "`:.{digits}` sets the digits of a number, but this is {found}.",
                    found = self,
                    digits
                )
            })?,
        };
        let Some(spare) =
            (format.width > 0).then(|| usize::from(format.width).saturating_sub(text.width()))
        else {
            return Ok(text);
        };
        if format.zeros && self.is_number() {
            text.insert_str(usize::from(text.starts_with('-')), &"0".repeat(spare));
            return Ok(text);
        }
        let before =
            match format.align.unwrap_or(if self.is_number() { Align::Right } else { Align::Left })
            {
                Align::Left => 0,
                Align::Centre => spare / 2,
                Align::Right => spare,
            };
        Ok(format!("{}{text}{}", " ".repeat(before), " ".repeat(spare - before)))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shortened(1000))
    }
}

fn write_value(out: &mut Writer, value: &Value) -> fmt::Result {
    match value {
        Value::Unset | Value::Nothing => out.write_str("nothing"),
        Value::Lent => out.write_str("…"),
        Value::Boolean(boolean) => write!(out, "{boolean}"),
        Value::Whole(whole) => write!(out, "{whole}"),
        Value::Big(whole) => write!(out, "{whole}"),
        Value::Fraction(fraction) => write!(out, "{fraction}"),
        Value::Decimal(decimal) => out.write_str(&decimal_text(*decimal)),
        Value::Text(text) => write_quoted(out, text),
        Value::List(list) => write_all(out, "[", list.iter(), write_value, "]"),
        Value::Set(set) if set.is_empty() => out.write_str("set()"),
        Value::Set(set) => write_all(out, "{", set.keys(), write_value, "}"),
        Value::Map(map) => write_all(out, "{", map.iter(), write_entry, "}"),
        _ if let Some(slot) = value.record_kind().and_then(|kind| kind.text)
            && let Some(own_text) = &mut out.own_text =>
        {
            let text = own_text(value, slot);
            out.pass(text).and_then(|text| out.write_str(&text))
        }
        Value::Record(record) => write_record(out, &record.kind, &record.fields),
        Value::Shared(record) => write_shared(out, record),
        Value::Range(range) => {
            write_value(out, &range.start)?;
            out.write_str(if range.inclusive { ".." } else { "..<" })?;
            write_value(out, &range.end)?;
            if range.step.as_i64() == Some(1) {
                return Ok(());
            }
            out.write_str(" by ")?;
            write_value(out, &range.step)
        }
        Value::Builtin(builtin) => write!(out, "function {}", builtin.usage()),
        Value::Function(closure) if closure.signature.name.is_none() => {
            out.write_str(&closure.signature.usage())
        }
        Value::Function(closure) => write!(out, "function {}", closure.signature.usage()),
        Value::Object(object) => deeper(|| out.write_str(&object.brief())),
    }
}

fn write_record(out: &mut Writer, kind: &RecordKind, fields: &[Value]) -> fmt::Result {
    let write_field = |out: &mut Writer, (name, value): (&Rc<str>, &Value)| {
        write!(out, "{name}: ")?;
        write_value(out, value)
    };
    write_all(out, &format!("{}(", kind.name), kind.fields.iter().zip(fields), write_field, ")")
}

/// A record in a cycle is written once, so the text grows no faster than the web of records.
fn write_shared(out: &mut Writer, record: &Rc<Shared>) -> fmt::Result {
    let (is_outermost, repeats) = (out.begun.is_empty(), out.repeats);
    if !out.begun.insert(Rc::as_ptr(record)) {
        out.repeats += 1;
        return write!(out, "{}(…)", record.kind.name);
    }
    // A method `text` of one of the fields may change them.
    let fields = record.fields.borrow().clone();
    write_record(out, &record.kind, &fields)?;
    if is_outermost {
        out.begun = HashSet::default();
    } else if out.repeats == repeats {
        out.begun.remove(&Rc::as_ptr(record));
    }
    Ok(())
}

fn write_all<T>(
    out: &mut Writer,
    open: &str,
    parts: impl Iterator<Item = T>,
    write_part: impl Fn(&mut Writer, T) -> fmt::Result,
    close: &str,
) -> fmt::Result {
    out.write_str(open)?;
    deeper(|| {
        parts.enumerate().try_for_each(|(index, part)| {
            out.write_str(if index == 0 { "" } else { ", " })?;
            write_part(out, part)
        })
    })?;
    out.write_str(close)
}

fn write_entry(out: &mut Writer, (key, value): (&Value, &Value)) -> fmt::Result {
    match key.as_text() {
        Some(name) if crate::common::notation::is_plain_name(name) => out.write_str(name)?,
        _ => write_value(out, key)?,
    }
    out.write_str(": ")?;
    write_value(out, value)
}

fn write_quoted(out: &mut Writer, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '\n' => out.write_str("\\n"),
            '\r' => out.write_str("\\r"),
            '\t' => out.write_str("\\t"),
            '"' | '\\' | '{' => write!(out, "\\{character}"),
            _ => out.write_char(character),
        }?;
    }
    out.write_char('"')
}
