//! Going through the items of a collection.

use super::answer;
use crate::common::wording::with_thousands;
use crate::common::{Noun, Result};
use crate::runtime::{
    Callback, Given, Items, MapEntries, Question, Rest, Value, Vm, builtins, faults,
};

builtins!(
    /// A list of what a function gives for each item.
    ///
    /// A function of two parameters gets the halves of each pair, or each key and value of a map.
    /// The same holds wherever a built-in calls a function with each item.
    ///
    /// - xs: a list or any other collection, or dice
    /// - f: the function
    ///
    /// ```zelva
    /// print map([1, 2, 3], n => n * 10), map([[1, 2], [3, 4]], (a, b) => a + b)
    /// ```
    /// ```output
    /// [10, 20, 30] [3, 7]
    /// ```
    #[with(is(OfCollections), is(NewVersion), is(RunsLastArgument))]
    fn map(vm: &mut Vm, xs: &Value, f: Callback) -> Result<Value> {
        if let Some(answer) = answer(vm, xs, Question::Map(f.0)) {
            return answer;
        }
        let items = items_of("map", xs)?;
        vm.resumable(|vm, results: &mut Vec<Value>| {
            if results.is_empty() {
                *results = room_for(vm, items.remaining(), 0)?;
            }
            for item in items.skip(results.len()) {
                results.push(apply(vm, f, xs, &item)?);
            }
            Ok(std::mem::take(results).into())
        })
    }

    /// A list of the items that pass a test.
    ///
    /// - xs: a list or any other collection
    /// - f: a function that gives `true` for the items to keep
    ///
    /// ```zelva
    /// print filter(1..10, n => n % 3 == 0)
    /// ```
    /// ```output
    /// [3, 6, 9]
    /// ```
    #[with(is(OfCollections), is(NewVersion))]
    fn filter(vm: &mut Vm, xs: Items, f: Callback) -> Result<Vec<Value>> {
        let source = xs.source();
        vm.resumable(|vm, (done, kept): &mut (usize, Vec<Value>)| {
            for item in xs.skip(*done) {
                if passes(vm, "filter", Some(f), source, &item)? {
                    super::changing::grow(kept, vm.watch())?;
                    kept.push(item);
                }
                *done += 1;
            }
            Ok(std::mem::take(kept))
        })
    }

    /// How many items pass a test, or equal a value. In text it counts a piece of text.
    ///
    /// - xs: a list or any other collection, or a pool of dice
    /// - f: a function that gives `true` for the items to count, or the value to count; without it, all count but `false` and `nothing`
    ///
    /// ```zelva
    /// print count([1, 6, 6, 2], 6), count(1..100, n => n % 7 == 0), count("banana", "an")
    /// ```
    /// ```output
    /// 2 14 2
    /// ```
    fn count(vm: &mut Vm, xs: &Value, f: Given) -> Result<Value> {
        let Given(wanted) = f;
        if let Some(answer) = answer(vm, xs, Question::Count(wanted)) {
            return answer;
        }
        match (xs, wanted) {
            (Value::Range(range), None) => return Ok(range.count().clone().into()),
            (Value::Text(text), Some(Value::Text(part))) if !part.is_empty() => {
                return Ok(text.matches(&***part).count().into());
            }
            (Value::List(list), Some(value)) if !value.is_function() => {
                let add =
                    |count: u64, item: &Value| item.equals(value).map(|it| count + u64::from(it));
                return list.iter().try_fold(0, add).map(Value::from);
            }
            (Value::Range(_) | Value::Text(_), Some(value)) if !value.is_function() => {
                return Ok(u8::from(value.as_text().is_none() && xs.contains(value)?).into());
            }
            _ => {}
        }
        vm.resumable(|vm, (done, count): &mut (usize, u64)| {
            for item in items_of("count", xs)?.skip(*done) {
                vm.watch().check()?;
                *count += u64::from(match wanted {
                    None => !matches!(item, Value::Nothing | Value::Boolean(false)),
                    Some(f) if f.is_function() => {
                        passes(vm, "count", Some(Callback(f)), xs, &item)?
                    }
                    Some(value) => item.equals(value)?,
                });
                *done += 1;
            }
            Ok((*count).into())
        })
    }

    /// Whether at least one item passes a test. It stops at the first that does.
    ///
    /// - xs: a list or any other collection
    /// - f: the test; without it, the items themselves must be `true` or `false`
    ///
    /// ```zelva
    /// print any([1, 3, 4], n => n % 2 == 0), any([false, false])
    /// ```
    /// ```output
    /// true false
    /// ```
    fn any(vm: &mut Vm, xs: Items, f: Option<Callback>) -> Result<bool> {
        Ok(first_to_give(vm, "any", xs, f, true)?.is_some())
    }

    /// Whether every item passes a test. It stops at the first that does not.
    ///
    /// - xs: a list or any other collection
    /// - f: the test; without it, the items themselves must be `true` or `false`
    ///
    /// ```zelva
    /// print all([2, 4, 7], n => n % 2 == 0), all([n > 0 for n in 1..5])
    /// ```
    /// ```output
    /// false true
    /// ```
    fn all(vm: &mut Vm, xs: Items, f: Option<Callback>) -> Result<bool> {
        let Some((index, item)) = first_to_give(vm, "all", xs, f, false)? else { return Ok(true) };
        vm.explain_false(move || {
            msg!("The first item to fail is {item}, at index {index}.", item = item.brief(), index)
        });
        Ok(false)
    }

    /// `all` of a list that is built in a `check`.
    ///
    /// - names: the variables of its loops
    /// - failures: their values, for each item that was false
    #[with(hidden)]
    fn none_failed(vm: &mut Vm, names: Items, failures: Items) -> Result<bool> {
        let count = with_thousands(failures.remaining());
        let Some(first) = { failures }.next() else { return Ok(true) };
        let names: Vec<Value> = names.collect();
        vm.explain_false(move || {
            let values =
                names.iter().zip(first.items().into_iter().flatten()).map(|(name, value)| {
                    format!("{} = {}", name.as_text().unwrap_or_default(), value.brief())
                });
            msg!(
                "It fails in {count} case, when {values}."
                    | "It fails in {count} cases, first when {values}.",
                count,
                values = Noun::all_of(values)
            )
        });
        Ok(false)
    }

    /// Pairs up the items of several lists, for as long as the shortest lasts.
    ///
    /// - lists: the lists, or any other collections
    ///
    /// ```zelva
    /// print zip(["a", "b", "c"], [1, 2, 3])
    /// ```
    /// ```output
    /// [["a", 1], ["b", 2], ["c", 3]]
    /// ```
    fn zip(vm: &mut Vm, lists: Rest) -> Result<Vec<Value>> {
        let lengths = lists.0.iter().map(|xs| items_of("zip", xs).map(|items| items.remaining()));
        let Some(shortest) = lengths.collect::<Result<Vec<_>>>()?.into_iter().min() else {
            bail!("`zip` needs lists to pair up, as in `zip(names, ages)`.");
        };
        let mut rows = room_for(vm, shortest, lists.0.len())?;
        for at in 0..shortest {
            vm.watch().check()?;
            rows.push(lists.0.iter().map(|xs| xs.item(at)).collect());
        }
        Ok(rows)
    }

    /// Pairs each item with its index, for a loop that needs both.
    ///
    /// - xs: a list or any other collection
    /// - from: the number of the first item
    ///
    /// ```zelva
    /// for place, name in numbered(["Eva", "Jan"], from: 1) { print place, name }
    /// ```
    /// ```output
    /// 1 Eva
    /// 2 Jan
    /// ```
    fn numbered(vm: &mut Vm, xs: Items, #[default(0)] from: i64) -> Result<Vec<Value>> {
        let mut pairs = room_for(vm, xs.remaining(), 2)?;
        for (number, item) in (i128::from(from)..).zip(xs) {
            vm.watch().check()?;
            pairs.push([number.into(), item].into_iter().collect());
        }
        Ok(pairs)
    }

    /// A map from each item to the number of times it occurs, in order of first appearance.
    ///
    /// - xs: a list or any other collection
    ///
    /// ```zelva
    /// print tally("banana")
    /// ```
    /// ```output
    /// {b: 1, a: 3, n: 2}
    /// ```
    fn tally(vm: &mut Vm, xs: Items) -> Result<MapEntries> {
        const ENTRY_SIZE: usize = super::converting::MEMBER_SIZE + size_of::<Value>();
        if let Value::Range(_) = xs.source() {
            vm.watch().reserve(noun!("this map"), xs.remaining(), ENTRY_SIZE)?;
        }
        let mut counts = MapEntries::default();
        for item in xs {
            vm.watch().check()?;
            item.check_key()?;
            if counts.len() == counts.capacity() {
                vm.watch().reserve(noun!("this map"), counts.len() as u64, ENTRY_SIZE)?;
            }
            let count = counts.entry(item);
            *count = Value::Whole(count.as_i64().unwrap_or(0) + 1);
        }
        Ok(counts)
    }
);

pub fn items_of<'a>(name: &str, xs: &'a Value) -> Result<Items<'a>> {
    xs.items().ok_or_else(|| {
        wrong_kind!("`{name}` needs a list, but this is {found}.", found = xs, name).about("xs")
    })
}

/// An empty list with room for `count` items, each of which may be a new list of `width` items.
pub fn room_for(vm: &Vm, count: u64, width: usize) -> Result<Vec<Value>> {
    const LIST_SIZE: usize = 64;
    let each = size_of::<Value>() * (1 + width) + if width > 0 { LIST_SIZE } else { 0 };
    vm.watch().reserve(noun!("this list"), count, each)?;
    Ok(Vec::with_capacity(count as usize))
}

pub fn arguments_needed(f: Callback) -> usize {
    match f.0 {
        Value::Function(closure) => {
            closure.signature.defaults.iter().filter(|default| default.is_none()).count()
        }
        Value::Builtin(builtin) => builtin.required().count(),
        _ => 0,
    }
}

/// Calls `f` with an item of `source`, which is taken apart as `for a, b in …` would do it.
pub fn apply(vm: &mut Vm, f: Callback, source: &Value, item: &Value) -> Result<Value> {
    match (source, item) {
        (Value::Map(map), _) if arguments_needed(f) == 2 => {
            vm.call(f.0, &[item.clone(), map.get(item).cloned().into()])
        }
        (_, Value::List(parts)) if parts.len() > 1 && arguments_needed(f) == parts.len() => {
            vm.call(f.0, parts)
        }
        _ => vm.call(f.0, std::slice::from_ref(item)),
    }
}

fn passes(
    vm: &mut Vm,
    name: &str,
    test: Option<Callback>,
    source: &Value,
    item: &Value,
) -> Result<bool> {
    let Some(test) = test else {
        vm.watch().check()?;
        let Value::Boolean(passes) = item else {
            return Err(problem!(
                "`{name}` needs items that are true or false, but one is {found}.",
                name,
                found = item.described()
            )
            .hint(msg!("Give it a test for each item, as in `{name}(xs, x => x > 0)`.", name)));
        };
        return Ok(*passes);
    };
    match apply(vm, test, source, item)? {
        Value::Boolean(passes) => Ok(passes),
        other => Err(problem!("The function given to `{name}` must give true or false, but for {item} it gave {found}.", name, item = item.brief(), found = other.described())
        .maybe_hint(faults::advice(&other, false))
        .about("f")),
    }
}

fn first_to_give(
    vm: &mut Vm,
    name: &str,
    xs: Items,
    test: Option<Callback>,
    outcome: bool,
) -> Result<Option<(usize, Value)>> {
    let source = xs.source();
    vm.resumable(|vm, done: &mut usize| {
        for item in xs.skip(*done) {
            if passes(vm, name, test, source, &item)? == outcome {
                return Ok(Some((*done, item)));
            }
            *done += 1;
        }
        Ok(None)
    })
}
