//! The orders in which some items can stand.

use std::hash::Hasher;

use super::collections::room_for;
use crate::common::Noun;
use crate::runtime::{Items, Object, Value, builtins};

builtins!(
    /// A list of all the orders in which some items can stand.
    ///
    /// - xs: a list or any other collection; items that are equal still count as different
    ///
    /// ```zelva
    /// print permutations("abc").map(join)
    /// ```
    /// ```output
    /// ["abc", "acb", "bac", "bca", "cab", "cba"]
    /// ```
    fn permutations(vm: &mut Vm, xs: Items) -> Result<Vec<Value>> {
        let items = xs.into_vec(vm.watch())?;
        let count = (1..=items.len() as u64).try_fold(1, u64::checked_mul).unwrap_or(u64::MAX);
        let mut all = room_for(vm, count, items.len())?;
        let orders = Orders::of(items);
        for position in 0..count as usize {
            vm.watch().check()?;
            all.push(orders.item(position));
        }
        Ok(all)
    }

    /// `permutations(xs)` for a loop, which needs only one order at a time.
    ///
    /// - xs: a list or any other collection
    #[with(hidden, named("permutations"))]
    fn permutations_in_turn(vm: &mut Vm, xs: Items) -> Result<Value> {
        /// More have billions of orders, which a browser cannot even count. They are refused as too big.
        const MOST_ITEMS: u64 = 12;
        if xs.remaining() > MOST_ITEMS {
            return permutations(vm, xs).map(Value::from);
        }
        Ok(Value::from_object(Orders::of(xs.into_vec(vm.watch())?)))
    }
);

#[derive(Clone)]
struct Orders {
    items: Vec<Value>,
    /// For each place, how many orders agree up to it and in it.
    shares: Vec<usize>,
}

impl Orders {
    fn of(items: Vec<Value>) -> Self {
        Self { shares: (0..items.len()).rev().map(|after| (1..=after).product()).collect(), items }
    }
}

impl Object for Orders {
    fn kind(&self) -> &'static str {
        "list"
    }

    fn noun(&self) -> Noun {
        noun!("list")
    }

    fn brief(&self) -> String {
        "permutations(…)".to_owned()
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object::<Self>().is_some_and(|other| {
            self.items.len() == other.items.len()
                && self.items.iter().zip(&other.items).all(|(a, b)| a.is_identical(b))
        })
    }

    fn hash(&self, mut hasher: &mut dyn Hasher) {
        self.items.iter().for_each(|item| item.hash_identity(&mut hasher));
    }

    fn length(&self) -> Option<usize> {
        Some(self.shares.first().map_or(1, |share| share * self.items.len()))
    }

    fn item(&self, mut position: usize) -> Value {
        let mut order = Vec::with_capacity(self.items.len());
        let mut unused = u32::MAX;
        for share in &self.shares {
            let at =
                (0..position / share).fold(unused, |bits, _| bits & (bits - 1)).trailing_zeros();
            self.items[at as usize].push_to(&mut order);
            unused &= !(1 << at);
            position %= share;
        }
        order.into()
    }
}
