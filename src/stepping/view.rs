//! A moment as a person sees it, with what has changed since another one.

use serde::Serialize;

use super::kept::{Kept, Sort};
use super::moment::{Happening, Moment};
use crate::common::Sources;

/// The characters of a value that can be opened, and of one that cannot.
const SUMMARY: usize = 60;
const LONGEST: usize = 1000;
/// More changes within one value are told as one.
const MOST_CHANGED_PARTS: usize = 3;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The innermost first, and the top level last.
    pub calls: Vec<ShownCall>,
    /// How many calls belong before the last one.
    pub calls_left_out: usize,
    pub returned: Option<Shown>,
    pub records: Vec<ShownRecord>,
    /// As assignments.
    pub changes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownCall {
    pub function: Option<String>,
    pub line: Option<usize>,
    pub variables: Vec<Shown>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownRecord {
    pub number: u32,
    pub fields: Shown,
}

/// A variable, or a part of a value.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    pub label: String,
    pub text: String,
    pub is_changed: bool,
    /// The number of the shared record that it is.
    pub arrow: Option<u32>,
    pub is_sequence: bool,
    pub parts: Vec<Shown>,
    pub parts_left_out: usize,
}

#[derive(Clone, Copy)]
enum Before<'a> {
    Unknown,
    Absent,
    Was(&'a Kept),
}

impl<'a> Before<'a> {
    /// For something that was `found` or not, in a search that `is_sure` or may have missed it.
    fn of(found: Option<&'a Kept>, is_sure: bool) -> Self {
        found.map_or(if is_sure { Self::Absent } else { Self::Unknown }, Self::Was)
    }
}

impl View {
    pub fn of(now: &Moment, before: Option<&Moment>, sources: &Sources) -> Self {
        let mut changes = Vec::new();
        let calls = Vec::from_iter(now.calls.iter().map(|call| {
            let earlier = before.and_then(|it| it.calls.iter().find(|it| it.number == call.number));
            let is_new = before.is_some_and(|it| it.calls.iter().all(|it| it.number < call.number));
            let variables = call.variables.iter().enumerate().map(|(at, (name, kept))| {
                // Two used files can each have a variable of one name.
                let namesakes = call.variables[..at].iter().filter(|it| it.0 == *name).count();
                let found = earlier
                    .and_then(|it| it.variables.iter().filter(|it| it.0 == *name).nth(namesakes));
                let before = Before::of(found.map(|it| &it.1), is_new || earlier.is_some());
                shown(name.to_string(), name, kept, before, &mut changes)
            });
            ShownCall {
                function: call.function.as_deref().map(String::from),
                line: call.span.map(|span| sources.get(span.source).line_of(span.start)),
                variables: variables.collect(),
            }
        }));
        let records = Vec::from_iter(now.records.iter().map(|&(number, ref fields)| {
            let found = before.and_then(|it| it.records.iter().find(|it| it.0 == number));
            let is_new = before.is_some_and(|it| it.records_known < number);
            let name = format!("#{number}");
            let label = match fields {
                Kept::Group(group) if let Sort::Record(kind) = &group.sort => {
                    format!("{kind} {name}")
                }
                _ => name.clone(),
            };
            let before = Before::of(found.map(|it| &it.1), is_new);
            ShownRecord { number, fields: shown(label, &name, fields, before, &mut changes) }
        }));
        let returned = match &now.happening {
            Happening::Return(value) => {
                Some(shown(String::new(), "", value, Before::Unknown, &mut changes))
            }
            _ => None,
        };
        Self { calls, calls_left_out: now.calls_left_out, returned, records, changes }
    }
}

/// `path` is the code that leads to the value.
fn shown(
    label: String,
    path: &str,
    kept: &Kept,
    before: Before,
    changes: &mut Vec<String>,
) -> Shown {
    let (summary, told) = (kept.text(SUMMARY, &[]), changes.len());
    let mut shown = Shown {
        label,
        text: summary.clone(),
        is_changed: false,
        arrow: None,
        is_sequence: false,
        parts: Vec::new(),
        parts_left_out: 0,
    };
    shown.is_changed = match before {
        _ if *kept == Kept::Lent => false,
        Before::Was(old) => old != kept,
        Before::Absent => true,
        Before::Unknown => false,
    };
    let mut is_told_by_parts = false;
    match kept {
        Kept::Group(group) => {
            let old = match before {
                Before::Was(Kept::Group(old)) if old.sort == group.sort => Some(old),
                _ => None,
            };
            shown.parts = Vec::from_iter(group.parts.iter().map(|(key, part)| {
                let before = old.map_or(Before::Unknown, |old| {
                    let is_added = group.sort != Sort::Map
                        && matches!(key, Kept::Plain(at) if at.as_i64() >= Some(old.length as i64));
                    Before::of(old.get(key), is_added || old.parts.len() == old.length)
                });
                let key = key.text(SUMMARY, &[]);
                let (label, path) = match group.sort {
                    Sort::Set => (String::new(), String::new()),
                    Sort::Record(_) => (key.clone(), format!("{path}.{key}")),
                    _ => (key.clone(), format!("{path}[{key}]")),
                };
                self::shown(label, &path, part, before, changes)
            }));
            shown.is_sequence = matches!(group.sort, Sort::List | Sort::Set);
            shown.parts_left_out = group.length - group.parts.len();
            if let Some(old) = old {
                // Which parts are kept may differ, though the value does not.
                let changed = changes.len() - told;
                shown.is_changed = changed > 0 || old.length != group.length;
                is_told_by_parts = (1..=MOST_CHANGED_PARTS).contains(&changed)
                    && old.length <= group.length
                    && group.sort != Sort::Set
                    && (summary.contains('…') || matches!(group.sort, Sort::Record(_)));
            }
        }
        Kept::Arrow(number, _) => shown.arrow = Some(*number),
        _ => shown.text = kept.text(LONGEST, &[]),
    }
    if shown.is_changed && !is_told_by_parts {
        changes.truncate(told);
        changes.push(format!("{path} = {summary}"));
    }
    shown
}
