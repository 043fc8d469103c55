//! Chance without dice.

use dashu_int::{IBig, UBig};

use super::Dice;
use super::drawing::{chosen, drawn, item_at, sorted_if};
use super::throwing::hand;
use crate::common::wording::with_thousands;
use crate::common::{Problem, Random, Result};
use crate::runtime::{Items, Rest, Value, Vm, builtins};

builtins!(
    /// Fixes all the rolls that follow. A seed gives the same rolls on every computer, in every
    /// version of Zelva.
    ///
    /// - n: any whole number
    ///
    /// ```zelva
    /// seed 42
    /// print rolls(d6, 5)
    /// ```
    /// ```output
    /// [5, 2, 6, 5, 5]
    /// ```
    fn seed(vm: &mut Vm, n: IBig) -> Result<()> {
        vm.refuse_in_odds(msg!("A function inside `odds` cannot use `seed`."))?;
        vm.random = Random::new(u64::try_from(n & IBig::from(u64::MAX)).unwrap_or_default());
        Ok(())
    }

    /// One item picked at random, or a decimal from 0 up to, but never, 1.
    ///
    /// - items: a list, range, set or text to pick from; leave it out for a decimal
    ///
    /// ```zelva
    /// seed 42
    /// print random(1..6), random(["rock", "paper", "scissors"]), random() < 1
    /// ```
    /// ```output
    /// 5 rock true
    /// ```
    #[with(is(ActsLast), is(Maker), is(BlindToOrder))]
    fn random(vm: &mut Vm, items: Rest) -> Result<Value> {
        let items = match items.0 {
            [] => {
                vm.refuse_in_odds(msg!(
                    "A function inside `odds` cannot use `random()`, which has no list of outcomes."
                ))?;
                return Ok(vm.random.decimal().into());
            }
            [items] => items,
            several => return Err(not_one_collection(several)),
        };
        let count = count_to_pick_from(items).map_err(|problem| problem.about("items"))?;
        let item = |position| item_at(items, position);
        if vm.is_exploring() {
            return chosen_position(vm, count).map(|position| item(position.into()));
        }
        hand(vm).one_of(&count, item, |throw| items.contains(throw).unwrap_or(false))
    }

    /// A list of some items, drawn at random one after another without putting any back.
    ///
    /// - xs: a list, range, set or text
    /// - n: how many to draw
    /// - sorted: `true` gives them from the smallest, which leaves `odds` far fewer ways to follow
    ///
    /// ```zelva
    /// socks = ["red", "red", "blue", "blue"]
    /// print chance(odds(() => sample(socks, 2) == ["red", "red"]))
    /// ```
    /// ```output
    /// 1/6
    /// ```
    #[with(is(Maker), is(BlindToOrder))]
    fn sample(
        vm: &mut Vm,
        xs: Items,
        n: u64,
        #[default(false)] sorted: bool,
    ) -> Result<Vec<Value>> {
        let size = match xs.source() {
            Value::Range(range) => range.count().clone(),
            _ => xs.remaining().into(),
        };
        if size < n.into() {
            return Err(problem!(
                "`sample` cannot draw {count} item from only {size}, as it puts none back."
                    | "`sample` cannot draw {count} items from only {size}, as it puts none back.",
                count = with_thousands(n),
                size = with_thousands(size)
            )
            .about("n"));
        }
        let items = match vm.is_exploring() {
            true => xs.into_vec(vm.watch()).and_then(|items| chosen(vm, items, n, !sorted))?,
            false => drawn(vm, xs.source(), &size, n)?,
        };
        sorted_if(vm, sorted, items)
    }

    /// A list of the same items in a random order.
    ///
    /// - items: a list, range, set or text
    ///
    /// ```zelva
    /// seed 42
    /// print shuffled(0..7)
    /// ```
    /// ```output
    /// [7, 0, 1, 4, 3, 5, 2, 6]
    /// ```
    #[with(is(NewVersion))]
    fn shuffled(vm: &mut Vm, items: Items) -> Result<Vec<Value>> {
        if vm.purpose() == Some("solve") {
            return Err(problem!(
                "`shuffled` cannot be used inside `solve`: a player sees every variable, and so would know the whole order."
            )
            .hint(msg!("Draw each card only when it is turned over, with `random(cards)` or `sample(cards, 2)`.")));
        }
        let mut items = items.into_vec(vm.watch())?;
        if vm.is_exploring() {
            for last in (1..items.len()).rev() {
                items.swap(last, chosen_position(vm, (last + 1).into())?);
            }
        } else {
            vm.random.shuffle(&mut items);
        }
        Ok(items)
    }
);

fn count_to_pick_from(items: &Value) -> Result<UBig> {
    match (items, items.length()) {
        (_, Some(0)) => Err(problem!(
            "There is nothing to pick from: {found} is empty.",
            found = items.described()
        )),
        (Value::Range(range), _) => Ok(range.count().clone()),
        (_, Some(length)) => Ok(length.into()),
        (Value::Whole(most @ 1..), _) => Err(problem!(
            "`random` picks from a list or a range, not from a number."
        )
        .hint(msg!("For a whole number from 1 to {most}, write `random(1..{most})`.", most))),
        _ => Err(wrong_kind!(
            "`random` picks from a list or a range, but this is {found}.",
            found = items
        )),
    }
}

fn not_one_collection(values: &[Value]) -> Problem {
    let items = match values {
        [Value::Whole(low), Value::Whole(high)] if low < high => format!("{low}..{high}"),
        _ => Value::from(values.to_vec()).brief(),
    };
    problem!("`random` picks from one list or range.")
        .hint(msg!("Give it just one, as in `random({items})`.", items))
}

/// Inside `odds`: a position below `count`, which is positive.
fn chosen_position(vm: &mut Vm, count: UBig) -> Result<usize> {
    let die = Dice::fair(count)?;
    Ok(vm.choose(|| die.into())?.as_i64().map_or(0, |face| face as usize - 1))
}
