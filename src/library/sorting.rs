//! Putting items in order.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::mem::discriminant;
use std::ops::Not;
use std::rc::Rc;

use super::collections::apply;
use super::statistics::ends_of;
use super::tables::ranking::warn_of_text;
use crate::common::collation::Alphabet;
use crate::common::sorting::{merge_sort, quick_sort};
use crate::common::{Noun, Problem, Result, Watch};
use crate::runtime::value::Range;
use crate::runtime::value::number::exact_f64;
use crate::runtime::{Callback, FromValue, Items, Number, Value, builtins};

builtins!(
    /// A list of the items in order, smallest first. Items that tie keep the order they had.
    ///
    /// Text is ordered as in a dictionary, and lists item by item.
    ///
    /// - xs: a list or any other collection
    /// - by: a function that gives, for each item, what to order it by
    /// - descending: `true` puts the greatest first
    /// - language: `"cs"` or `"sk"` for the Czech or Slovak alphabet, where `č` and `ch` are letters
    ///
    /// ```zelva
    /// print sorted([3, 1, 2])
    /// print sorted(["pear", "fig", "apple"], by: length, descending: true)
    /// print sorted(["chata", "cukr", "čaj", "hora"], language: "cs")
    /// ```
    /// ```output
    /// [1, 2, 3]
    /// ["apple", "pear", "fig"]
    /// ["cukr", "čaj", "hora", "chata"]
    /// ```
    #[with(is(OfCollections), is(NewVersion))]
    fn sorted(
        vm: &mut Vm,
        xs: Items,
        by: Option<Callback>,
        #[default(false)] descending: bool,
        language: Option<Alphabet>,
    ) -> Result<Value> {
        let source = xs.source();
        if let (Value::Range(range), None) = (source, by)
            && xs.remaining() > MOST_SPELT_OUT
        {
            let is_in_order = super::numbers::is_negative(Number(&range.step)) == descending;
            return if is_in_order { Ok(source.clone()) } else { reversed(vm, xs) };
        }
        let items = match source {
            Value::List(list) => Cow::Borrowed(&list[..]),
            _ => xs.into_vec(vm.watch())?.into(),
        };
        vm.watch().reserve(noun!("this sorting"), items.len() as u64, 3 * size_of::<Value>())?;
        let keys: Option<Vec<Value>> = by
            .map(|by| items.iter().map(|item| apply(vm, by, source, item)).collect())
            .transpose()?;
        let alphabet = language.unwrap_or(Alphabet::Common);
        warn_of_text(vm, source, keys.as_deref().unwrap_or(&items));
        let order = order_of(keys.as_deref().unwrap_or(&items), descending, alphabet, vm.watch())?;
        Ok(order.into_iter().map(|at| items[at].clone()).collect())
    }

    /// The items from last to first. Text gives text.
    ///
    /// - xs: a list, a range, text or any other collection
    ///
    /// ```zelva
    /// print reversed([1, 2, 3]), reversed("želva")
    /// ```
    /// ```output
    /// [3, 2, 1] avlež
    /// ```
    #[with(is(OfCollections), is(NewVersion))]
    fn reversed(vm: &mut Vm, xs: Items) -> Result<Value> {
        match xs.source() {
            Value::Text(text) => {
                vm.watch().reserve(noun!("this text"), text.len() as u64, 1)?;
                Ok(text.chars().rev().collect::<String>().into())
            }
            Value::Range(range) if xs.remaining() > MOST_SPELT_OUT => {
                let [first, last] = ends_of(range);
                Ok(Value::Range(Rc::new(Range::new(last, first, true, vm.negate(&range.step)?)?)))
            }
            _ => {
                let mut items = xs.into_vec(vm.watch())?;
                items.reverse();
                Ok(items.into())
            }
        }
    }
);

/// A short range is sorted or reversed into a list, which is what a learner expects to see
/// printed. A longer one stays a range, which takes no memory.
const MOST_SPELT_OUT: u64 = 10_000;

impl FromValue<'_> for Alphabet {
    const WANTED: Noun = noun!("\"cs\", \"sk\" or \"en\"");

    fn from_value(value: &Value) -> Option<Self> {
        match value.as_text()? {
            "cs" => Some(Self::Czech),
            "sk" => Some(Self::Slovak),
            "en" => Some(Self::Common),
            _ => None,
        }
    }

    fn objection(value: &Value) -> Option<Problem> {
        (value.as_text() == Some("cz"))
            .then(|| problem!("\"cz\" is the country. The Czech language is \"cs\"."))
    }
}

/// The positions of the values, from that of the smallest.
pub fn plain_order(values: &[Value], watch: &Watch) -> Result<Vec<usize>> {
    order_of(values, false, Alphabet::Common, watch)
}

fn order_of(
    keys: &[Value],
    descending: bool,
    alphabet: Alphabet,
    watch: &Watch,
) -> Result<Vec<usize>> {
    watch.reserve(noun!("this sorting"), keys.len() as u64, size_of::<(u128, usize)>())?;
    let compare = |a: usize, b: usize| {
        let order = match (&keys[a], &keys[b]) {
            (Value::Whole(a), Value::Whole(b)) => a.cmp(b),
            (Value::List(a), Value::List(b))
                if let ([Value::Whole(a), ..], [Value::Whole(b), ..]) = (&a[..], &b[..])
                    && a != b =>
            {
                a.cmp(b)
            }
            (a, b) => a.order_with(b, &|a, b| alphabet.compare(a, b))?,
        };
        Ok(if descending { order.reverse() } else { order })
    };
    let step = keys.len() / SAMPLES;
    let is_in_order =
        |sample: usize| compare((sample - 1) * step, sample * step).is_ok_and(Ordering::is_le);
    if step > 0 && (1..SAMPLES).all(is_in_order) {
        return merge_sort((0..keys.len()).collect(), watch, compare);
    }
    for rank in NUMBER_RANKS {
        if let Some(ranked) = ranked(keys, descending, watch, rank)? {
            return Ok(ranked.into_iter().map(|(_, at)| at).collect());
        }
    }
    // Text and lists are ranked by how they start, and only those that tie are compared.
    let of_text = |key: &Value| Some(alphabet.rough_rank(part_of(key, 0)?.as_text()?));
    let of_numbers = |key: &Value, parts: usize| {
        let rank = |at| Some((decimal_rank(part_of(key, at)?)? ^ i64::MIN) as u64 as u128);
        (0..parts).try_fold(0, |packed, at| Some(packed << 64 | rank(at)?))
    };
    let rank = |key: &Value, parts| if parts == 0 { of_text(key) } else { of_numbers(key, parts) };
    for parts in [0, 2, 1].into_iter().filter(|_| step > 0) {
        let is_alike = |key: &Value| discriminant(key) == discriminant(&keys[0]);
        let Some(ranked) =
            ranked(keys, descending, watch, |it| rank(it, parts).filter(|_| is_alike(it)))?
        else {
            continue;
        };
        let mut order = Vec::with_capacity(keys.len());
        for tie in ranked.chunk_by(|a, b| a.0 == b.0) {
            match tie {
                [(_, only)] => order.push(*only),
                _ => order.extend(merge_sort(tie.iter().map(|it| it.1).collect(), watch, compare)?),
            }
        }
        return Ok(order);
    }
    merge_sort((0..keys.len()).collect(), watch, compare)
}

/// If so many keys, evenly spread, are in order, then probably most are.
const SAMPLES: usize = 12;

const NUMBER_RANKS: [fn(&Value) -> Option<i64>; 2] = [Value::as_i64, decimal_rank];

/// The ranks and positions in order, if every key has a rank.
fn ranked<R: Ord + Not<Output = R>>(
    keys: &[Value],
    descending: bool,
    watch: &Watch,
    rank: impl Fn(&Value) -> Option<R>,
) -> Result<Option<Vec<(R, usize)>>> {
    let mut ranked = Vec::with_capacity(keys.len());
    for (at, key) in keys.iter().enumerate() {
        watch.check()?;
        let Some(rank) = rank(key) else { return Ok(None) };
        ranked.push((if descending { !rank } else { rank }, at));
    }
    quick_sort(&mut ranked, watch).map(|()| Some(ranked))
}

/// An item of a list. Anything else is its own first part.
fn part_of(key: &Value, at: usize) -> Option<&Value> {
    if let Value::List(parts) = key { parts.get(at) } else { Some(key).filter(|_| at == 0) }
}

/// The bits of decimals of one sign are in the order of their sizes.
fn decimal_rank(number: &Value) -> Option<i64> {
    let decimal = exact_f64(number)?;
    let size = decimal.abs().to_bits() as i64;
    Some(if decimal < 0.0 { -size } else { size })
}
