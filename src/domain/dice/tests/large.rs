//! Dice too large to list throw by throw.

use super::*;
use crate::common::Stop;
use crate::domain::dice::making::MOST_PARTS;
use crate::domain::dice::summary::MOST_ROWS;
use crate::domain::dice::weights::MOST_BITS;

fn choose(n: u64, k: u64) -> dashu_int::IBig {
    (0..k).fold(1.into(), |ways, at| ways * (n - at) / (at + 1))
}

/// De Moivre's formula for the throws of `count` dice that add up to `total`.
fn ways(count: u64, faces: u64, total: u64) -> dashu_int::IBig {
    let term = |k: u64| {
        choose(count, k) * choose(total - faces * k - 1, count - 1) * (1 - 2 * (k as i64 % 2))
    };
    (0..=(total - count) / faces).map(term).sum()
}

#[test]
fn long_sums_match_de_moivre() {
    for (count, faces, total) in [(200, 6, 700), (7, 300, 1_000), (30, 100, 1_234)] {
        let sum = compare(&pool(count, &d(faces)), Comparison::Equal, &number(total as i64));
        let all = UBig::from(faces).pow(count as usize);
        assert_eq!(exact_chance(&sum), RBig::from_parts(ways(count, faces, total), all));
    }
}

#[test]
fn the_highest_and_the_lowest_make_up_the_pool() {
    let watch = Watch::default();
    let mean =
        |kept, end| pool(40, &d(10)).keep(kept, end, &watch).unwrap().mean(&watch).unwrap().value;
    assert_eq!(mean(15, End::Highest) + mean(25, End::Lowest), ratio(220, 1));
}

#[test]
fn huge_dice_answer_without_a_list() {
    let watch = Watch::default();
    let (many, wide) = (pool(100_000, &d(6)), d(10u64.pow(18)));
    assert_eq!(many.variance(&watch).unwrap().value, ratio(3_500_000, 12));
    assert_eq!(
        exact_chance(&compare(&wide, Comparison::LessOrEqual, &number(10i64.pow(17)))),
        ratio(1, 10)
    );
    let mut hand = Hand { random: &mut Random::new(1), given: None, watch: &watch };
    let total = hand.throw(&operate(&many, Operator::Add, &number(1))).unwrap().as_small().unwrap();
    assert!((347_000..353_000).contains(&total));
    assert!(many.0.law.get().is_none() && wide.0.law.get().is_none());
    assert!(wide.weights(&watch).err().unwrap().message.for_person().contains("too big"));
}

#[test]
fn fractions_have_a_longest_length() {
    let watch = Watch::default();
    let best = |count| pool(count, &d(2)).keep(1, End::Highest, &watch).unwrap();
    assert_eq!(best(MOST_BITS - 1).weights(&watch).unwrap().entries()[0].1, UBig::ONE);
    assert!(
        best(MOST_BITS).weights(&watch).err().unwrap().message.for_person().contains("too long")
    );
}

#[test]
fn a_recipe_built_in_a_loop_stays_small() {
    let mut sum = listed(&[(0, 1), (1, 1)]);
    for added in 1..=MOST_PARTS {
        sum = operate(&sum, Operator::Add, &number(1));
        assert_eq!(sum.0.parts == 1, added % (MOST_PARTS / 2) == 0);
    }
    assert_eq!(
        sum.extreme(End::Lowest, &Watch::default()).unwrap(),
        Some(Sample::from_whole(MOST_PARTS))
    );
}

#[test]
fn long_tables_share_rows() {
    let rows = |faces: usize| d(faces as u64).summary(&Watch::default()).unwrap().rows;
    assert_eq!(rows(MOST_ROWS).len(), MOST_ROWS);
    let shared = rows(MOST_ROWS + 1);
    assert_eq!(
        (shared[0].value.as_str(), shared[0].fraction.clone()),
        ("1 to 5", Some(ratio(5, 121)))
    );
}

#[test]
fn shared_rows_end_on_round_numbers_and_lose_nothing() {
    let rows =
        operate(&d(1_000), Operator::Add, &number(7)).summary(&Watch::default()).unwrap().rows;
    let values: Vec<&str> = rows.iter().map(|row| row.value.as_str()).collect();
    assert_eq!([values[0], values[1], values[50]], ["8 to 20", "21 to 40", "1001 to 1007"]);
    assert_eq!(
        rows.into_iter().filter_map(|row| row.fraction).fold(RBig::ZERO, |a, b| a + b),
        RBig::ONE
    );
}

#[test]
fn endless_work_can_be_stopped() {
    let (watch, endless) = (Watch::default(), pool(u64::MAX, &d(6)));
    watch.raise(Stop::Interrupted);
    assert!(
        Hand { random: &mut Random::new(1), given: None, watch: &watch }.throw(&endless).is_err()
    );
    assert!(!pool(3_000, &d(6)).weights(&watch).err().unwrap().is_mistake());
}
