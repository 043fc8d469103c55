//! Sets, and the ways to pick items.

use std::rc::Rc;

use dashu_int::UBig;

use super::collections::items_of;
use super::converting::{MEMBER_SIZE, to_set};
use crate::common::sorting::quick_sort;
use crate::common::{Result, Watch};
use crate::runtime::builtin::{Argument, Place, Role};
use crate::runtime::value::Set;
use crate::runtime::{Items, SetMembers, Value, builtins};

builtins!(
    /// A list of the items without repeats, in order of first appearance.
    ///
    /// - xs: a list or any other collection
    ///
    /// ```zelva
    /// print unique([3, 1, 3, 2, 1])
    /// ```
    /// ```output
    /// [3, 1, 2]
    /// ```
    fn unique(vm: &mut Vm, xs: Items) -> Result<Value> {
        Ok(to_set(xs, vm.watch())?.keys().cloned().collect())
    }

    /// The set of the items that are in either of two collections.
    ///
    /// - a: a set or any other collection
    /// - b: another
    ///
    /// ```zelva
    /// print union({1, 2}, {2, 3})
    /// ```
    /// ```output
    /// {1, 2, 3}
    /// ```
    fn union(vm: &mut Vm, a: Reused, b: Items) -> Result<Value> {
        let mut set = a.into_set(vm.watch())?;
        let more = as_set(b, vm.watch())?;
        let added =
            if set.len() + more.len() > set.capacity() { set.len().max(more.len()) } else { 0 };
        vm.watch().reserve(noun!("this set"), added as u64, MEMBER_SIZE)?;
        Rc::make_mut(&mut set).insert_all(&more, vm.watch())?;
        Ok(Value::Set(set))
    }

    /// The set of the items that are in both of two collections.
    ///
    /// - a: a set or any other collection
    /// - b: another
    ///
    /// ```zelva
    /// print intersection({1, 2}, {2, 3})
    /// ```
    /// ```output
    /// {2}
    /// ```
    fn intersection(vm: &mut Vm, a: Items, b: Items) -> Result<SetMembers> {
        let a = as_set(a, vm.watch())?;
        let Some(few) = fewer_than(&a, &b, vm.watch())? else {
            return members_by_presence(&a, b, true, vm.watch());
        };
        let mut slots = Vec::from_iter(few.keys().filter_map(|item| a.slot_of(item)));
        quick_sort(&mut slots, vm.watch())?;
        Ok(slots.into_iter().map(|slot| a.key_in_slot(slot).clone()).collect())
    }

    /// The set of the items that are in the first collection but not in the second.
    ///
    /// - a: a set or any other collection
    /// - b: the items to leave out
    ///
    /// ```zelva
    /// print difference({1, 2}, {2, 3})
    /// ```
    /// ```output
    /// {1}
    /// ```
    fn difference(vm: &mut Vm, a: Reused, b: Items) -> Result<Value> {
        let mut set = a.into_set(vm.watch())?;
        let Some(few) = fewer_than(&set, &b, vm.watch())? else {
            return members_by_presence(&set, b, false, vm.watch()).map(Value::from);
        };
        let members = Rc::make_mut(&mut set);
        for item in few.keys() {
            vm.watch().check()?;
            members.slot_of(item).map(|slot| members.remove_slot(slot));
        }
        Ok(Value::Set(set))
    }

    /// A list of all the sets that can be picked from some items.
    ///
    /// - xs: a list or any other collection; an item that is repeated counts once
    /// - size: how many items each set has; without it, all sizes from the smallest up
    ///
    /// ```zelva
    /// print subsets(1..3, 2)
    /// ```
    /// ```output
    /// [{1, 2}, {1, 3}, {2, 3}]
    /// ```
    fn subsets(vm: &mut Vm, xs: Items, size: Option<usize>) -> Result<Vec<Value>> {
        const SET_SIZE: usize = 160;
        let members = Vec::from_iter(to_set(xs, vm.watch())?.keys().cloned());
        let n = members.len();
        let (sizes, count, typical_size) = match size {
            Some(size) if size > n => return Ok(Vec::new()),
            // With 64 or more both taken and left, the count is past any memory already.
            Some(size) => (
                size..=size,
                super::whole_numbers::choose(vm, n.into(), size.min(n - size).min(64).into())?,
                size,
            ),
            None => (0..=n, UBig::ONE << n.min(64), n / 2),
        };
        let each = typical_size.saturating_mul(MEMBER_SIZE).saturating_add(SET_SIZE);
        vm.watch().reserve(
            noun!("this list of subsets"),
            count.try_into().unwrap_or(u64::MAX),
            each,
        )?;
        let mut all = Vec::new();
        for size in sizes {
            let mut picked: Vec<usize> = (0..size).collect();
            loop {
                vm.watch().check()?;
                all.push(
                    picked.iter().map(|&at| members[at].clone()).collect::<SetMembers>().into(),
                );
                let Some(moving) = (0..size).rfind(|&place| picked[place] < n - size + place)
                else {
                    break;
                };
                let next = picked[moving] + 1;
                picked[moving..].iter_mut().zip(next..).for_each(|(slot, at)| *slot = at);
            }
        }
        Ok(all)
    }
);

/// A collection that becomes the result, so that `s = union(s, {x})` copies nothing.
struct Reused<'a>(&'a mut Value);

impl<'a> Argument<'a> for Reused<'a> {
    const ROLE: Role = Role::Plain;

    fn take(slot: &'a mut Value, rest: &'a [Value], place: Place) -> Result<Self> {
        <Items as Argument>::take(slot, rest, place)?;
        Ok(Self(slot))
    }
}

impl Reused<'_> {
    fn into_set(self, watch: &Watch) -> Result<Rc<Set>> {
        let set = as_set(items_of("set", self.0)?, watch)?;
        *self.0 = Value::Nothing;
        Ok(set)
    }
}

fn as_set(xs: Items, watch: &Watch) -> Result<Rc<Set>> {
    if let Value::Set(set) = xs.source() {
        Ok(set.clone())
    } else {
        to_set(xs, watch).map(|it| Rc::new(Set(it)))
    }
}

/// The members of `b`, if it is quicker to go through them than through `a`.
fn fewer_than(a: &Set, b: &Items, watch: &Watch) -> Result<Option<Rc<Set>>> {
    let is_few = b.remaining() < a.len() as u64 / 2 && !matches!(b.source(), Value::Range(_));
    is_few.then(|| as_set(b.clone(), watch)).transpose()
}

/// The members of `a` that are in `b`, or those that are not.
fn members_by_presence(a: &Set, b: Items, present: bool, watch: &Watch) -> Result<SetMembers> {
    let others = match b.source() {
        quick @ (Value::Set(_) | Value::Map(_) | Value::Range(_)) => quick.clone(),
        _ => to_set(b, watch)?.into(),
    };
    a.filtered(|item| {
        watch.check()?;
        Ok(match &others {
            Value::Set(set) => set.contains(item),
            _ => others.contains(item)?,
        } == present)
    })
}
