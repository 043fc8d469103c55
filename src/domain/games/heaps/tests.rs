//! Periods and the inverse question against long tables worked out from the definitions.

use proptest::collection::btree_set;
use proptest::prelude::*;

use super::subtraction::LARGEST_AMOUNT;
use super::*;
use crate::domain::games::search::mex;
use crate::domain::games::tests::{seeded, taking};

fn table(amounts: &[u32], measure: Measure, misere: bool, heaps: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..heaps {
        let left = amounts.iter().filter_map(|&amount| heap.checked_sub(amount as usize));
        let after: Vec<_> = left.map(|left| values[left]).collect();
        values.push(if after.is_empty() { misere.into() } else { mex(&after) });
    }
    measured(values, measure)
}

fn octal_table(digits: &[u8], heaps: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..heaps {
        let mut after = Vec::new();
        for (amount, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - amount;
            after.extend((digit & 1 != 0 && rest == 0).then_some(0));
            after.extend((digit & 2 != 0 && rest > 0).then(|| values[rest]));
            if digit & 4 != 0 {
                after.extend((1..=rest / 2).map(|part| values[part] ^ values[rest - part]));
            }
        }
        values.push(mex(&after));
    }
    values
}

fn measured(values: Vec<u32>, measure: Measure) -> Vec<u32> {
    let most = if measure == Measure::Outcome { 1 } else { u32::MAX };
    values.into_iter().map(|value| value.min(most)).collect()
}

/// The shortest period of the last two thirds of a table, and how far back it holds.
fn apparent_cycle(values: &[u32]) -> Option<Cycle> {
    let (count, third) = (values.len(), values.len() / 3);
    let period = (1..third).find(|&p| values[third..count - p] == values[third + p..])?;
    let start = (0..third).rev().find(|&n| values[n] != values[n + period]).map_or(0, |n| n + 1);
    Some(Cycle { start: start as u64, period: period as u64 })
}

fn proved(start: u64, period: u64) -> Repeat {
    Repeat::Proved(Cycle { start, period })
}

fn any_measure() -> impl Strategy<Value = Measure> {
    prop_oneof![Just(Measure::Outcome), Just(Measure::Grundy)]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn subtraction_periods_match_a_long_table(
        amounts in prop_oneof![btree_set(1..16u32, 1..6), btree_set(120..136u32, 1..3)],
        measure in any_measure(),
        misere: bool,
    ) {
        let (rules, watch) = (taking(amounts.clone()), Watch::default());
        let values = table(&Vec::from_iter(amounts), measure, misere, 1_500);
        let cycle = apparent_cycle(&values).unwrap();
        for heap in [7u32, 0, 1_499, 400, 401] {
            let value = rules.value(measure, misere, &UBig::from(heap), &watch).unwrap();
            prop_assert_eq!(value, values[heap as usize]);
        }
        prop_assert_eq!(rules.repeat(measure, misere, None, &watch).unwrap(), Repeat::Proved(cycle));
        let far = UBig::from(cycle.period) * UBig::from(10u8).pow(30) + 1_000u32;
        prop_assert_eq!(rules.value(measure, misere, &far, &watch).unwrap(), values[1_000]);
    }

    #[test]
    fn octal_values_and_periods_match_a_table(code in "[04]\\.[0-7]{0,3}[1-7]", measure in any_measure()) {
        let (rules, watch) = (Octal::new(&code).unwrap(), Watch::default());
        let digits: Vec<_> = code.bytes().filter(u8::is_ascii_digit).map(|d| d - b'0').collect();
        let values = octal_table(&digits, 300);
        if let Repeat::Proved(cycle) = rules.repeat(measure, Some(100), &watch).unwrap() {
            prop_assert_eq!(apparent_cycle(&measured(values.clone(), measure)), Some(cycle));
        }
        for (heap, &value) in values.iter().enumerate() {
            prop_assert_eq!(rules.value(&heap.into(), &watch).unwrap(), value);
        }
    }
}

#[test]
fn rare_values_do_not_change_an_octal_game() {
    let watch = Watch::default();
    for (code, digits) in [("0.16", &[0, 1, 6][..]), ("0.56", &[0, 5, 6]), ("0.106", &[0, 1, 0, 6])]
    {
        let rules = Octal::new(code).unwrap();
        for (heap, &value) in octal_table(digits, 2_000).iter().enumerate() {
            assert_eq!(rules.value(&heap.into(), &watch).unwrap(), value, "{code} at {heap}");
        }
    }
}

#[test]
fn kayles_and_dawsons_kayles_have_their_known_periods() {
    let repeat = |code| Octal::new(code)?.repeat(Measure::Grundy, None, &Watch::default());
    assert_eq!(repeat("0.77").unwrap(), proved(71, 12));
    assert_eq!(repeat("0.07").unwrap(), proved(53, 34));
}

#[test]
fn an_early_pattern_is_not_taken_for_the_period() {
    let repeat = taking([1, 20]).repeat(Measure::Outcome, false, None, &Watch::default());
    assert_eq!(repeat.unwrap(), proved(0, 21));
}

#[test]
fn a_search_stops_at_its_budget_and_can_go_on() {
    let (rules, watch) = (taking([1, 8, 31, 38, 39]), Watch::default());
    let repeat = |budget| rules.repeat(Measure::Outcome, false, Some(budget), &watch).unwrap();
    // The window saved at heap 16,383 is the first that has time to come again.
    assert_eq!(repeat(16_383 + 11_756), Repeat::Undecided(16_383 + 11_756));
    assert_eq!(repeat(16_383 + 11_757), proved(0, 11_757));
    let kayles = Octal::new("0.77").unwrap();
    let repeat = |budget| kayles.repeat(Measure::Grundy, Some(budget), &watch).unwrap();
    assert_eq!(repeat(2 * 71 + 2 * 12 + 1), Repeat::Undecided(167));
    assert_eq!(repeat(2 * 71 + 2 * 12 + 2), proved(71, 12));
}

#[test]
fn a_long_run_of_amounts_costs_no_more_than_one() {
    let repeat = taking(1..=50_000).repeat(Measure::Grundy, false, None, &Watch::default());
    assert_eq!(repeat.unwrap(), proved(0, 50_001));
}

#[test]
fn amounts_codes_and_blocks_have_limits() {
    assert_eq!(taking([LARGEST_AMOUNT]).largest(), LARGEST_AMOUNT);
    assert!(Subtraction::new([Ok((LARGEST_AMOUNT + 1).into())]).is_err());
    assert!(Octal::new(&format!("0.{}", "3".repeat(1_000))).is_ok());
    assert!(Octal::new(&format!("0.{}", "3".repeat(1_001))).is_err());
    let block = "1".repeat(LARGEST_AMOUNT as usize);
    assert!(set_for(&block, &Watch::default()).is_ok());
    assert!(set_for(&(block + "1"), &Watch::default()).is_err());
}

#[test]
fn set_for_agrees_with_trying_every_set() {
    const LONGEST: usize = 7;
    let outcomes = |amounts: &[u32]| -> String {
        table(amounts, Measure::Outcome, false, 6 * LONGEST).iter().map(u32::to_string).collect()
    };
    // Amounts beyond the block's length are tried too, to show that they add nothing.
    let sets = (1..1u32 << 10).map(|bits| (1..=10).filter(move |n| bits >> (n - 1) & 1 == 1));
    let possible: Vec<_> = sets.map(|set| outcomes(&set.collect::<Vec<_>>())).collect();
    for (length, bits) in (1..=LONGEST).flat_map(|n| (0..1u32 << n).map(move |bits| (n, bits))) {
        let block = format!("{bits:0length$b}");
        let wanted: String = block.chars().cycle().take(6 * LONGEST).collect();
        match set_for(&block, &Watch::default()).unwrap() {
            Inverse::Impossible(_) => assert!(!possible.contains(&wanted), "{block}"),
            Inverse::Set(amounts) => {
                assert_eq!(outcomes(&amounts), wanted);
                for left_out in 0..amounts.len() {
                    let fewer = [&amounts[..left_out], &amounts[left_out + 1..]].concat();
                    assert_ne!(outcomes(&fewer), wanted, "{block}");
                }
            }
        }
    }
}
