//! Kept values as text.

use super::kept::{Group, Kept, Sort};
use crate::common::deeper;
use crate::common::notation::is_plain_name;
use crate::common::wording::shortened;
use crate::runtime::Value;

impl Kept {
    /// As it would be typed, in at most `most` characters. Arrows are followed to `records`.
    pub fn text(&self, most: usize, records: &[(u32, Kept)]) -> String {
        let mut writer = Writer { text: String::new(), most, records, begun: Vec::new() };
        writer.write(self);
        shortened(&writer.text, most)
    }
}

struct Writer<'a> {
    text: String,
    most: usize,
    records: &'a [(u32, Kept)],
    begun: Vec<u32>,
}

impl Writer<'_> {
    fn write(&mut self, kept: &Kept) {
        match kept {
            _ if self.text.len() / 4 > self.most => {}
            Kept::Plain(value) => self.text += &value.shortened(self.most + 1),
            Kept::Written(text) => self.text += text,
            Kept::Lent => self.text += &msg!("(in use by `changing`)").for_person(),
            Kept::Group(group) => self.write_group(group),
            Kept::Arrow(number, kind) if self.records.is_empty() => {
                self.text += &format!("{kind} #{number}")
            }
            Kept::Arrow(number, kind) => match self.records.iter().find(|it| it.0 == *number) {
                Some((_, fields)) if !self.begun.contains(number) => {
                    self.begun.push(*number);
                    deeper(|| self.write(fields));
                    self.begun.pop();
                }
                _ => self.text += &format!("{kind}(…)"),
            },
        }
    }

    fn write_group(&mut self, group: &Group) {
        let (name, open, close) = match &group.sort {
            Sort::List => ("", '[', ']'),
            Sort::Set if group.length == 0 => ("set", '(', ')'),
            Sort::Set | Sort::Map => ("", '{', '}'),
            Sort::Record(name) => (&**name, '(', ')'),
        };
        self.text.extend(name.chars().chain([open]));
        for (at, (key, part)) in group.parts.iter().enumerate() {
            self.text += if at > 0 { ", " } else { "" };
            self.text += if group.has_gap_before(at) { "…, " } else { "" };
            if !matches!(group.sort, Sort::List | Sort::Set) {
                match key {
                    Kept::Plain(Value::Text(name)) if is_plain_name(name) => self.text += name,
                    _ => self.write(key),
                }
                self.text += ": ";
            }
            self.write(part);
        }
        if group.has_gap_before(group.parts.len()) {
            self.text += if group.parts.is_empty() { "…" } else { ", …" };
        }
        self.text.push(close);
    }
}
