//! Finding which variables a line has changed.

use std::collections::HashMap;

use super::LONGEST;
use crate::runtime::Value;

/// The values that were last seen, by name. Two used files can each have a variable of one name.
#[derive(Default)]
pub struct Variables(HashMap<(String, usize), Seen>);

struct Seen {
    value: Value,
    /// A turtle changes under all its names at once, which only its text can tell.
    text: String,
}

impl Variables {
    /// Gives `name = value` for each variable that is not as it was.
    pub fn update<'a>(&mut self, now: impl Iterator<Item = (&'a str, &'a Value)>) -> Vec<String> {
        let (mut changes, mut namesakes) = (Vec::new(), HashMap::new());
        for (name, value) in now {
            let namesake = namesakes.entry(name).and_modify(|count| *count += 1).or_insert(0);
            let seen = Seen { value: value.clone(), text: value.shortened(LONGEST) };
            let key = (name.to_owned(), *namesake);
            changes.extend(match self.0.get(&key) {
                Some(before) if before.text == seen.text => {
                    hidden_change(name, &before.value, value)
                }
                _ => Some(format!("{name} = {}", seen.text)),
            });
            self.0.insert(key, seen);
        }
        changes
    }
}

/// A change beyond the part of a long value that is shown.
fn hidden_change(name: &str, before: &Value, after: &Value) -> Option<String> {
    let differ = |a: &Value, b: &Value| a.equals(b).is_ok_and(|is_equal| !is_equal);
    let part = match (before, after) {
        (Value::List(a), Value::List(b)) if std::rc::Rc::ptr_eq(a, b) => return None,
        (Value::Map(a), Value::Map(b)) if std::rc::Rc::ptr_eq(a, b) => return None,
        _ if after.is_function() || !differ(before, after) => return None,
        (Value::List(old), Value::List(new)) if old.len() <= new.len() => {
            let is_new =
                |&(at, item): &(usize, &Value)| old.get(at).is_none_or(|it| differ(it, item));
            only(new.iter().enumerate().filter(is_new)).map(|(at, item)| (at.to_string(), item))
        }
        (Value::Map(old), Value::Map(new)) if old.len() <= new.len() => {
            let changed =
                new.iter().filter(|&(key, item)| old.get(key).is_none_or(|it| differ(it, item)));
            only(changed).map(|(key, item)| (key.brief(), item))
        }
        _ => None,
    };
    Some(match part {
        Some((key, item)) => format!("{name}[{key}] = {}", item.shortened(LONGEST)),
        None => format!("{name} = {}", after.shortened(LONGEST)),
    })
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
