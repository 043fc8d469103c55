//! The built-ins that change their first argument. One that fails changes nothing.

use std::rc::Rc;

use super::converting::add_member;
use crate::common::{Problem, Result, Watch};
use crate::runtime::value::access::checked_position;
use crate::runtime::value::{List, Map, Set};
use crate::runtime::{Changing, Given, Value, builtins, faults};

builtins!(
    /// Puts an item at the end of a list.
    ///
    /// - xs: the variable that holds the list
    /// - item: what to put there
    ///
    /// ```zelva
    /// xs = [1, 2]
    /// xs.push 3
    /// print xs
    /// ```
    /// ```output
    /// [1, 2, 3]
    /// ```
    #[with(is(BlindToOrder), is(Pushes))]
    fn push(vm: &mut Vm, xs: Changing, item: &Value) -> Result<()> {
        let Value::List(list) = xs.0 else { return Err(cannot_change("push", &xs)) };
        with_room(list, vm.watch())?.push(item.clone());
        Ok(())
    }

    /// Takes the last item out of a list or a set, and gives it.
    ///
    /// - xs: the variable that holds the list, set or map
    /// - index: which item of a list to take instead; for a map, the key whose value to take
    ///
    /// ```zelva
    /// xs = ["a", "b", "c"]
    /// print xs.pop(), xs.pop(0), xs
    /// ```
    /// ```output
    /// c a ["b"]
    /// ```
    #[with(is(ActsLast))]
    fn pop(vm: &mut Vm, xs: Changing, index: Given) -> Result<Value> {
        let Changing(xs) = xs;
        let at = match (&*xs, index.0) {
            (Value::List(list), None) if list.is_empty() => {
                return Err(
                    problem!("This list is empty, so there is nothing to `pop`.").about("xs")
                );
            }
            (Value::Set(set), None) if set.is_empty() => {
                return Err(
                    problem!("This set is empty, so there is nothing to `pop`.").about("xs")
                );
            }
            (Value::List(list), None) => list.len() - 1,
            (Value::Set(set), None) => set.slot_at(set.len() - 1),
            (Value::List(_), Some(index)) => {
                checked_position(xs, index).map_err(|problem| problem.about("index"))?
            }
            (Value::Map(_), Some(key)) => {
                position_of(xs, key).map_err(|problem| problem.about("index"))?
            }
            (Value::Map(_), None) => {
                return Err(problem!("To `pop` from a map, give the key as well: `m.pop(key)`."));
            }
            (Value::Set(_), Some(_)) => {
                return Err(problem!("A set has no indexes.")
                    .hint(msg!("`remove` takes a given item out of a set."))
                    .about("index"));
            }
            _ => return Err(cannot_change("pop", xs)),
        };
        take_out(xs, at, vm.watch())
    }

    /// Puts an item into a list, and moves the later items along.
    ///
    /// - xs: the variable that holds the list
    /// - index: the item goes before the one at this index; the length of the list means its end
    /// - item: what to put there
    ///
    /// ```zelva
    /// xs = ["a", "c"]
    /// xs.insert 1, "b"
    /// print xs
    /// ```
    /// ```output
    /// ["a", "b", "c"]
    /// ```
    #[with(is(ActsLast))]
    fn insert(vm: &mut Vm, xs: Changing, index: i64, item: &Value) -> Result<()> {
        let Value::List(list) = xs.0 else { return Err(cannot_change("insert", &xs)) };
        let length = list.len() as i64;
        if !(-length..=length).contains(&index) {
            return Err(problem!(
                "This list has {count} item, so a new one can go at an index from 0 to {count}, \
                 but not at {index}."
                    | "This list has {count} items, so a new one can go at an index from 0 to \
                       {count}, but not at {index}.",
                count = length,
                index
            )
            .about("index"));
        }
        with_room(list, vm.watch())?
            .insert((index + if index < 0 { length } else { 0 }) as usize, item.clone());
        Ok(())
    }

    /// Takes an item out of a list or a set, or a key out of a map. It is an error if it is not there.
    ///
    /// - xs: the variable that holds the list, set or map
    /// - item: the item itself, not its index; of equal items in a list, only the first goes
    ///
    /// ```zelva
    /// xs = [10, 20, 10]
    /// xs.remove 10
    /// print xs
    /// ```
    /// ```output
    /// [20, 10]
    /// ```
    #[with(is(ActsLast), is(BlindToOrder))]
    fn remove(vm: &mut Vm, xs: Changing, item: &Value) -> Result<()> {
        if !matches!(*xs, Value::List(_) | Value::Set(_) | Value::Map(_)) {
            return Err(cannot_change("remove", &xs));
        }
        let at = position_of(&xs, item).map_err(|problem| problem.about("item"))?;
        take_out(xs.0, at, vm.watch()).map(drop)
    }

    /// Puts an item into a set, unless it is there already.
    ///
    /// - xs: the variable that holds the set
    /// - item: what to put there
    ///
    /// ```zelva
    /// seen = set()
    /// for n in [2, 7, 2] { seen.add n }
    /// print seen
    /// ```
    /// ```output
    /// {2, 7}
    /// ```
    #[with(is(ActsLast), is(BlindToOrder))]
    fn add(vm: &mut Vm, xs: Changing, item: &Value) -> Result<()> {
        let Value::Set(set) = xs.0 else { return Err(cannot_change("add", &xs)) };
        add_member(&mut Set::own(set).0, item.clone(), vm.watch())
            .map_err(|problem| problem.about("item"))
    }
);

/// Fails if there is no memory for one more item. A full list doubles its room.
pub fn grow(list: &mut Vec<Value>, watch: &Watch) -> Result<()> {
    if list.len() == list.capacity() {
        watch.reserve(noun!("this list"), list.len() as u64, size_of::<Value>())?;
        list.reserve(1);
    }
    Ok(())
}

/// The items, copied first if something else holds them too.
fn own<'a>(list: &'a mut Rc<List>, watch: &Watch) -> Result<&'a mut List> {
    if Rc::strong_count(list) > 1 {
        watch.reserve(noun!("this list"), list.len() as u64, size_of::<Value>())?;
    }
    Ok(List::own(list))
}

/// [`own`], if there is memory for one more item.
fn with_room<'a>(list: &'a mut Rc<List>, watch: &Watch) -> Result<&'a mut List> {
    let list = own(list, watch)?;
    if !list.grows_cheaply() {
        watch.reserve(noun!("this list"), list.len() as u64, size_of::<Value>())?;
    }
    Ok(list)
}

fn position_of(xs: &Value, item: &Value) -> Result<usize> {
    let found = match xs {
        Value::Map(map) => {
            item.check_key()?;
            return map.slot_of(item).ok_or_else(|| faults::missing_key(map, item));
        }
        Value::Set(set) => item.check_key().map(|()| set.slot_of(item))?,
        _ => xs.items().map_or(Ok(None), |items| items.position_of(item))?,
    };
    found.ok_or_else(|| {
        let by_index = (xs.is_list() && checked_position(xs, item).is_ok()).then(|| {
            msg!(
                "To take out the item at index {index}, use `pop({index})` instead.",
                index = item.brief()
            )
        });
        let item = item.brief();
        match xs {
            Value::Set(_) => {
                problem!("There is no {item} in this set, so it cannot be removed.", item)
            }
            _ => problem!("There is no {item} in this list, so it cannot be removed.", item),
        }
        .maybe_hint(by_index)
    })
}

/// Removes what is at a position or slot that exists. A map gives the value.
fn take_out(xs: &mut Value, at: usize, watch: &Watch) -> Result<Value> {
    Ok(match xs {
        Value::List(list) => own(list, watch)?.remove(at),
        Value::Set(set) => Set::own(set).remove_slot(at).0,
        Value::Map(map) => Map::own(map).remove_slot(at).1,
        _ => Value::Nothing,
    })
}

#[cold]
fn cannot_change(name: &str, found: &Value) -> Problem {
    let hint = match (name, found) {
        (_, Value::Range(_)) if name != "add" => return faults::not_changeable(found).about("xs"),
        ("add", Value::List(_)) => Some(msg!("`push` puts an item at the end of a list.")),
        ("add", Value::Map(map)) if map.is_empty() => {
            Some(msg!("`{{}}` is an empty map. The empty set is `set()`."))
        }
        (_, Value::Set(_)) => Some(msg!("`add` puts an item into a set.")),
        (_, Value::Map(_)) => Some(msg!("To put something into a map, write `m[key] = value`.")),
        ("push" | "add", Value::Text(_)) => {
            Some(msg!("To make text longer, write `s += \"more\"`."))
        }
        ("remove", Value::Text(_)) => {
            Some(msg!("To leave something out of text, write `s = replace(s, \"x\", \"\")`."))
        }
        _ => None,
    };
    let problem = match name {
        "push" | "insert" => {
            wrong_kind!("`{name}` changes a list, but this is {found}.", found = found, name)
        }
        "add" => wrong_kind!("`add` changes a set, but this is {found}.", found = found),
        _ => wrong_kind!(
            "`{name}` changes a list, a set or a map, but this is {found}.",
            found = found,
            name
        ),
    };
    problem.maybe_hint(hint).about("xs")
}
