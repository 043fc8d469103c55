//! Measuring a collection, and finding things in it.

use crate::common::notation::Comparison;
use crate::runtime::value::Ordered;
use crate::runtime::{Items, Value, builtins, faults};

builtins!(
    /// How many items a collection has, or how many characters a text has.
    ///
    /// - xs: a list, range, set, map, table or text
    ///
    /// ```zelva
    /// print length([4, 5, 6]), length("želva")
    /// ```
    /// ```output
    /// 3 5
    /// ```
    #[with(is(Calculates), is(BlindToOrder), is(Measures))]
    fn length(_: &mut Vm, xs: &Value) -> Result<Value> {
        match (xs, xs.length()) {
            (Value::Range(range), _) => Ok(range.count().clone().into()),
            (_, Some(length)) => Ok(length.into()),
            _ => {
                let digits =
                    xs.as_whole().map(|_| msg!("To count its digits, write `length(text(…))`."));
                Err(wrong_kind!(
                    "`length` needs a list, a map or text, but this is {found}.",
                    found = xs
                )
                .maybe_hint(digits)
                .about("xs"))
            }
        }
    }

    /// The first item. For a list it is the same as `xs[0]`.
    ///
    /// - xs: a list or any other collection, which must not be empty
    ///
    /// ```zelva
    /// print first([4, 5, 6])
    /// ```
    /// ```output
    /// 4
    /// ```
    #[with(is(Calculates))]
    fn first(_: &mut Vm, xs: Items) -> Result<Value> {
        if xs.remaining() == 0 {
            let kind = xs.source().noun();
            return Err(
                problem!("This {kind} is empty, so it has no first item.", kind).about("xs")
            );
        }
        Ok(xs.source().item(0))
    }

    /// The last item. For a list it is the same as `xs[-1]`.
    ///
    /// - xs: a list or any other collection, which must not be empty
    ///
    /// ```zelva
    /// print last([4, 5, 6])
    /// ```
    /// ```output
    /// 6
    /// ```
    #[with(is(Calculates))]
    fn last(_: &mut Vm, xs: Items) -> Result<Value> {
        if xs.remaining() == 0 {
            let kind = xs.source().noun();
            return Err(problem!("This {kind} is empty, so it has no last item.", kind).about("xs"));
        }
        match xs.source() {
            range @ Value::Range(_) => range.index(&Value::Whole(-1)),
            other => Ok(other.item(xs.remaining() - 1)),
        }
    }

    /// Whether a collection holds an item, a map a key, or text a piece of text: `item in xs`.
    ///
    /// - xs: where to look
    /// - item: what to look for; in text, also a `regex`
    ///
    /// ```zelva
    /// print contains([1, 2, 3], 2), "turtle".contains("urt")
    /// ```
    /// ```output
    /// true true
    /// ```
    #[with(is(Calculates))]
    fn contains(_: &mut Vm, xs: Items, item: &Value) -> Result<bool> {
        if item.is_unrolled() {
            return Err(problem!(
                "Dice cannot be looked for: {dice} has not been rolled.",
                dice = item.brief()
            )
            .maybe_hint(faults::advice(item, false)));
        }
        xs.source().contains(item)
    }

    /// The index at which an item first occurs, counting from 0, or `nothing` if it does not.
    ///
    /// - xs: a list, a range or text
    /// - item: what to look for; in text, a piece of any length
    ///
    /// ```zelva
    /// print index_of(["a", "b", "c"], "c"), index_of("turtle", "tl"), index_of([1, 2], 9)
    /// ```
    /// ```output
    /// 2 3 nothing
    /// ```
    #[with(is(Calculates))]
    pub fn index_of(_: &mut Vm, xs: Items, item: &Value) -> Result<Value> {
        match (xs.source(), item) {
            (Value::Text(text), Value::Text(part)) => {
                Ok(text.find(&***part).map(|byte| text[..byte].chars().count()).into())
            }
            (Value::Text(_), _) => Err(wrong_kind!(
                "Only text can be looked for in text, but this is {found}.",
                found = item
            )
            .about("item")),
            (Value::Range(range), _) => Ok(range.position_of(item).into()),
            _ => Ok(xs.position_of(item)?.into()),
        }
    }

    /// The value for a key, or a default where `m[key]` would be an error.
    ///
    /// - m: a map; or a list or text, whose keys are its indexes
    /// - key: what to look up
    /// - default: what to give if the key is missing
    ///
    /// ```zelva
    /// ages = {Eva: 19}
    /// print get(ages, "Eva", 0), get(ages, "Jan", 0)
    /// ```
    /// ```output
    /// 19 0
    /// ```
    #[with(is(Calculates), is(BlindToOrder))]
    fn get(_: &mut Vm, m: &Value, key: &Value, default: Option<&Value>) -> Result<Value> {
        let found = match m {
            Value::Map(map) => key.check_key().map(|()| map.get(key).cloned())?,
            Value::Record(_) | Value::Shared(_) => m.field(key).transpose()?,
            _ if m.length().is_none() || matches!(m, Value::Set(_)) => {
                return Err(wrong_kind!(
                    "`get` needs a map or a list, but this is {found}.",
                    found = m
                )
                .about("m"));
            }
            _ if key.as_whole().is_none() => return Err(faults::bad_index(m, key).about("key")),
            _ => m.index(key).ok(),
        };
        Ok(found.or_else(|| default.cloned()).into())
    }

    /// A list of the keys of a map, in the order in which they were added.
    ///
    /// - m: a map, or a record
    ///
    /// ```zelva
    /// print keys({Eva: 19, Jan: 20})
    /// ```
    /// ```output
    /// ["Eva", "Jan"]
    /// ```
    #[with(is(OfCollections))]
    fn keys(vm: &mut Vm, m: &Value) -> Result<Value> {
        match m {
            Value::Map(_) => super::converting::list(vm, m.items()),
            Value::Record(_) | Value::Shared(_) => Ok(m.field_names().into()),
            _ => Err(wrong_kind!("`keys` needs a map, but this is {found}.", found = m).about("m")),
        }
    }

    /// A list of the values of a map, in the order of its keys.
    ///
    /// - m: a map, or a record
    ///
    /// ```zelva
    /// print values({Eva: 19, Jan: 20})
    /// ```
    /// ```output
    /// [19, 20]
    /// ```
    #[with(is(OfCollections))]
    fn values(vm: &mut Vm, m: &Value) -> Result<Value> {
        match m {
            Value::Map(map) => {
                vm.watch().reserve(noun!("this list"), map.len() as u64, size_of::<Value>())?;
                let mut values = Vec::with_capacity(map.len());
                map.values().for_each(|it| it.push_to(&mut values));
                Ok(values.into())
            }
            _ if let Some(fields) = m.field_values()? => Ok(fields.into()),
            _ => {
                Err(wrong_kind!("`values` needs a map, but this is {found}.", found = m).about("m"))
            }
        }
    }

    /// `key in keys(m)`.
    ///
    /// - key: what to look for
    /// - m: a map, or a record
    #[with(hidden, is(Calculates), is(BlindToOrder))]
    fn in_keys(vm: &mut Vm, key: &Value, m: &Value) -> Result<Value> {
        match exact_look_up(m, key) {
            Some(found) => Ok(found.into()),
            None => {
                keys(vm, m).and_then(|keys| vm.compare(&[key.clone(), keys], &[Comparison::In]))
            }
        }
    }

    /// `contains(keys(m), item)`.
    ///
    /// - m: a map, or a record
    /// - item: what to look for
    #[with(hidden, is(Calculates), is(BlindToOrder))]
    fn keys_contain(vm: &mut Vm, m: &Value, item: &Value) -> Result<bool> {
        match exact_look_up(m, item) {
            Some(found) => Ok(found),
            None => keys(vm, m)?.items().map_or(Ok(false), |keys| contains(vm, keys, item)),
        }
    }

    /// `length(keys(m))`.
    ///
    /// - m: a map, or a record
    #[with(hidden, is(Calculates), is(BlindToOrder))]
    fn count_keys(vm: &mut Vm, m: &Value) -> Result<Option<u64>> {
        Ok(if let Value::Map(_) = m { m.length() } else { keys(vm, m)?.length() })
    }

    /// `length(values(m))`.
    ///
    /// - m: a map, or a record
    #[with(hidden, is(Calculates), is(BlindToOrder))]
    fn count_values(vm: &mut Vm, m: &Value) -> Result<Option<u64>> {
        Ok(if let Value::Map(_) = m { m.length() } else { values(vm, m)?.length() })
    }

    /// A long set or map cut down to its first and last entry. Anything else stays as it is.
    ///
    /// - xs: any value
    #[with(hidden)]
    fn ends(_: &mut Vm, xs: &Value) -> Result<Value> {
        fn of<V: Clone + Default>(all: &Ordered<V>) -> Ordered<V> {
            let ends = [0, all.len() - 1].into_iter().filter_map(|at| all.get_index(at));
            ends.map(|(key, value)| (key.clone(), value.clone())).collect()
        }
        const FEW: usize = 16;
        Ok(match xs {
            Value::Set(set) if set.len() > FEW => of(set).into(),
            Value::Map(map) if map.len() > FEW => of(map).into(),
            _ => xs.clone(),
        })
    }
);

/// Whether a map has a key, if its list of keys would say the same. A list rounds a fraction to
/// compare it with a decimal.
fn exact_look_up(m: &Value, key: &Value) -> Option<bool> {
    let Value::Map(map) = m else { return None };
    let parts = match key {
        Value::List(parts) => &parts[..],
        Value::Record(record) => &record.fields[..],
        _ => std::slice::from_ref(key),
    };
    let is_exact = |it: &Value| matches!(it, Value::Whole(_) | Value::Text(_) | Value::Boolean(_));
    parts.iter().all(is_exact).then(|| map.contains(key))
}
