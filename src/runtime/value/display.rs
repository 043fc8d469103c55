//! Values as text.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Value, number};
use crate::common::notation::{Align, Format};
use crate::common::wording::{decimal_text, shortened};
use crate::common::{Noun, Result, Watch, deeper};

/// Collects text, and fails once it has had enough.
struct Limited<F> {
    text: String,
    goes_on: F,
}

impl<F: FnMut(usize) -> bool> Write for Limited<F> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.text.push_str(piece);
        if (self.goes_on)(self.text.len()) { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Value {
    /// As it would be typed, with text in quotes. An object gives its one brief line.
    pub fn to_source(&self, watch: &Watch) -> Result<String> {
        let mut outcome = Ok(());
        let mut next_check = 1 << 16;
        let goes_on = |length| {
            if length > next_check {
                next_check = length + (1 << 16);
                outcome = watch
                    .check()
                    .and_then(|()| watch.reserve(noun!("this text"), length as u64, 1));
            }
            outcome.is_ok()
        };
        let mut out = Limited { text: String::new(), goes_on };
        let _cut_short = write_value(&mut out, self);
        let text = out.text;
        outcome.map(|()| text)
    }

    /// As `print` writes it: text bare, but quoted inside a list.
    pub fn to_text(&self, watch: &Watch) -> Result<String> {
        self.as_text().map_or_else(|| self.to_source(watch), |text| Ok(text.to_owned()))
    }

    /// [`Self::to_source`], cut to `most` characters.
    pub fn shortened(&self, most: usize) -> String {
        let mut out = Limited { text: String::new(), goes_on: |length| length / 4 <= most };
        let _cut_short = write_value(&mut out, self);
        shortened(&out.text, most)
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
            Self::Record(_) => noun!("the record {value}", value),
            Self::Object(object) if !object.is_unrolled() => {
                noun!("a {kind}", kind = object.noun())
            }
            _ => noun!("the {kind} {value}", kind = self.noun(), value),
        }
    }

    /// What messages call its kind, with no article.
    pub fn noun(&self) -> Noun {
        match self {
            Self::Unset | Self::Lent | Self::Nothing | Self::Record(_) => {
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

fn write_value(out: &mut dyn Write, value: &Value) -> fmt::Result {
    match value {
        Value::Unset | Value::Lent | Value::Nothing => out.write_str("nothing"),
        Value::Boolean(boolean) => write!(out, "{boolean}"),
        Value::Whole(whole) => write!(out, "{whole}"),
        Value::Big(whole) => write!(out, "{whole}"),
        Value::Fraction(fraction) => write!(out, "{fraction}"),
        Value::Decimal(decimal) => out.write_str(&decimal_text(*decimal)),
        Value::Text(text) => write_quoted(out, text),
        Value::List(list) => write_all(out, "[", list.iter(), write_value, "]"),
        Value::Set(set) if set.is_empty() => out.write_str("set()"),
        Value::Set(set) => write_all(out, "{", set.iter(), write_value, "}"),
        Value::Map(map) => write_all(out, "{", map.iter(), write_entry, "}"),
        Value::Record(record) => {
            let write_field = |out: &mut dyn Write, (name, value): (&std::rc::Rc<str>, &Value)| {
                write!(out, "{name}: ")?;
                write_value(out, value)
            };
            write_all(
                out,
                &format!("{}(", record.kind.name),
                record.kind.fields.iter().zip(record.fields.iter()),
                write_field,
                ")",
            )
        }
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

fn write_all<T>(
    out: &mut dyn Write,
    open: &str,
    parts: impl Iterator<Item = T>,
    write_part: impl Fn(&mut dyn Write, T) -> fmt::Result,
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

fn write_entry(out: &mut dyn Write, (key, value): (&Value, &Value)) -> fmt::Result {
    match key.as_text() {
        Some(name) if crate::common::notation::is_plain_name(name) => out.write_str(name)?,
        _ => write_value(out, key)?,
    }
    out.write_str(": ")?;
    write_value(out, value)
}

fn write_quoted(out: &mut dyn Write, text: &str) -> fmt::Result {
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
