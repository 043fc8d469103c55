//! Drawing several things at once, in as few ways as `odds` needs to tell apart.

use std::collections::HashMap;

use dashu_int::UBig;
use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::Dice;
use super::throwing::hand;
use crate::common::Result;
use crate::domain::dice::{Stock, Weights};
use crate::library::collections::room_for;
use crate::library::sorting::plain_order;
use crate::runtime::{Value, Vm};

/// `count` of the `size` items, by chance or as the given throws say.
pub fn drawn(vm: &mut Vm, items: &Value, size: &UBig, count: u64) -> Result<Vec<Value>> {
    let mut drawn = room_for(vm, count, 4)?;
    // A shuffle that stops early, and notes only what it moves, so that a range can be huge.
    let mut moved: HashMap<UBig, UBig> = HashMap::new();
    for done in 0..count {
        vm.watch().check()?;
        let left = size - done;
        let take = |place: UBig| {
            let last = &left - UBig::ONE;
            let last = moved.get(&last).cloned().unwrap_or(last);
            item_at(items, moved.insert(place.clone(), last).unwrap_or(place))
        };
        let is_left = |throw: &Value| match drawn.iter().filter(|it| *it == throw).count() {
            0 => items.contains(throw).unwrap_or(false),
            _ if matches!(items, Value::Range(_)) => false,
            gone => items.items().into_iter().flatten().filter(|it| it == throw).count() > gone,
        };
        let item = hand(vm).one_of(&left, take, is_left)?;
        drawn.push(item);
    }
    Ok(drawn)
}

pub fn item_at(items: &Value, position: UBig) -> Value {
    match items {
        Value::Range(range) => range.item(position),
        _ => items.item(position.try_into().unwrap_or_default()),
    }
}

/// Inside `odds`: `count` of the items. Equal items are one outcome.
pub fn chosen(vm: &mut Vm, items: Vec<Value>, count: u64, in_order: bool) -> Result<Vec<Value>> {
    let mut kinds: IndexMap<_, (Value, UBig), FixedState> = IndexMap::default();
    for (place, item) in items.into_iter().enumerate() {
        vm.watch().check()?;
        let key = item.check_key().map(|()| item.clone()).map_err(|_| place);
        kinds.entry(key).or_insert((item, UBig::ZERO)).1 += UBig::ONE;
    }
    let mut kinds: Vec<_> = kinds.into_values().collect();
    if !in_order {
        return chosen_hand(vm, &kinds, count, false, 0.0);
    }
    let watch = &vm.watch().clone();
    let draw = |_| {
        let left = (0..).map(Value::Whole).zip(kinds.iter().map(|(_, left)| left.clone()));
        let kind = choose(vm, || Dice::listed(Weights::of(left, watch)?))?;
        let (item, left) = &mut kinds[kind.as_i64().unwrap_or(0) as usize];
        *left -= UBig::ONE;
        Ok(item.clone())
    };
    (0..count).map(draw).collect()
}

/// Inside `odds`: `count` draws from things with weights, where no two orders are told apart.
pub fn chosen_hand(
    vm: &mut Vm,
    things: &[(Value, UBig)],
    count: u64,
    puts_back: bool,
    error: f64,
) -> Result<Vec<Value>> {
    let stock =
        Stock { kinds: things.iter().map(|(_, weight)| weight).collect(), puts_back, error };
    let hand = stock.hand(count, &vm.watch().clone(), |dice| choose(vm, dice))?;
    Ok(hand.into_iter().map(|kind| things[kind].0.clone()).collect())
}

/// [`Vm::choose`], for dice whose making can fail.
fn choose(vm: &mut Vm, dice: impl FnOnce() -> Result<Dice>) -> Result<Value> {
    let mut failure = None;
    let chosen = vm.choose(|| dice().map_err(|it| failure = Some(it)).ok().map(Value::from).into());
    failure.map_or(chosen, Err)
}

pub fn sorted_if(vm: &Vm, is_wanted: bool, mut items: Vec<Value>) -> Result<Vec<Value>> {
    if !is_wanted {
        return Ok(items);
    }
    let order = plain_order(&items, vm.watch())?;
    Ok(order.into_iter().map(|at| std::mem::take(&mut items[at])).collect())
}
