//! Generated dice against a plain listing of every throw.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

type Listing = BTreeMap<Sample, RBig>;

/// Dice, and their chances as found by brute force.
#[derive(Clone)]
struct Case(Any, Listing);

impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.0)
    }
}

/// The chances of `result` over every way to throw all of `dice`.
fn every_throw(dice: &[&Listing], result: impl Fn(&[Sample]) -> Sample) -> Listing {
    let mut throws = vec![(Vec::new(), RBig::ONE)];
    for die in dice {
        let longer = |(throw, chance): &(Vec<Sample>, RBig)| -> Vec<_> {
            die.iter()
                .map(|(face, p)| ([&throw[..], std::slice::from_ref(face)].concat(), chance * p))
                .collect()
        };
        throws = throws.iter().flat_map(longer).collect();
    }
    let mut listing = Listing::new();
    throws
        .into_iter()
        .for_each(|(throw, chance)| *listing.entry(result(&throw)).or_default() += chance);
    listing
}

fn total(faces: &[Sample]) -> Sample {
    Sample::Number(faces.iter().fold(RBig::ZERO, |sum, face| sum + face.as_exact().unwrap()))
}

fn is_odd(face: &Sample) -> bool {
    face.as_small().is_some_and(|whole| whole % 2 != 0)
}

fn single_die() -> impl Strategy<Value = Case> {
    let fair = (1..6u64).prop_map(|faces| {
        Case(
            d(faces),
            (1..=faces).map(|face| (Sample::from_whole(face), ratio(1, faces))).collect(),
        )
    });
    let face = prop_oneof![4 => (-4..7i64).prop_map(|n| ratio(n, 1)), 1 => (-9..900i64).prop_map(|n| ratio(n, 2))];
    let weighted = prop::collection::btree_map(face, 1..4u64, 1..5).prop_map(|faces| {
        let all = faces.values().sum();
        let faces = || faces.iter().map(|(face, weight)| (Sample::Number(face.clone()), *weight));
        let weights =
            Weights::of(faces().map(|(face, weight)| (face, weight.into())), &Watch::default());
        let listing = faces().map(|(face, weight)| (face, ratio(weight as i64, all))).collect();
        Case(Dice::listed(weights.unwrap()).unwrap(), listing)
    });
    (prop_oneof![fair, weighted], any::<bool>()).prop_map(|(Case(die, listing), rerolls)| {
        let again = [1, 2].map(Sample::from_small);
        let kept = |throws: &[Sample]| throws[usize::from(again.contains(&throws[0]))].clone();
        match rerolls {
            true => Case(
                die.reroll(again.to_vec(), &Watch::default()).unwrap(),
                every_throw(&[&listing; 2], kept),
            ),
            false => Case(die, listing),
        }
    })
}

fn from_pool() -> impl Strategy<Value = Case> {
    (single_die(), 0..5usize, 0..5usize, 0..4).prop_map(
        |(Case(die, listing), count, kept, kind)| {
            let (watch, kept, throws) = (Watch::default(), kept.min(count), vec![&listing; count]);
            let sorted = |throw: &[Sample]| {
                let mut throw = throw.to_vec();
                throw.sort();
                throw
            };
            let keep = |end| pool(count as u64, &die).keep(kept as u64, end, &watch).unwrap();
            match kind {
                0 => Case(pool(count as u64, &die), every_throw(&throws, total)),
                1 => Case(
                    keep(End::Lowest),
                    every_throw(&throws, |throw| total(&sorted(throw)[..kept])),
                ),
                2 => Case(
                    keep(End::Highest),
                    every_throw(&throws, |throw| total(&sorted(throw)[count - kept..])),
                ),
                _ => {
                    let hits: Vec<bool> = listing.keys().map(is_odd).collect();
                    let odd = |throw: &[Sample]| {
                        Sample::from_whole(throw.iter().filter(|face| is_odd(face)).count())
                    };
                    Case(die.hits(count as u64, &hits, &watch).unwrap(), every_throw(&throws, odd))
                }
            }
        },
    )
}

fn numeric() -> impl Strategy<Value = Case> {
    use Operator::*;
    let constant =
        (-3..6i64).prop_map(|n| Case(number(n), [(Sample::from_small(n), RBig::ONE)].into()));
    prop_oneof![constant, single_die(), from_pool()].prop_recursive(2, 3, 2, |inner| {
        let operator = select(&[Add, Subtract, Multiply, Divide, FloorDivide, Remainder][..]);
        (inner.clone(), operator, inner, 0..8).prop_map(|(a, operator, b, kind)| {
            let watch = Watch::default();
            let both = [&a.1, &b.1];
            let odd: Vec<bool> = a.1.keys().map(is_odd).collect();
            match (kind, a.0.operate(operator, &b.0, &watch)) {
                (0, _) => Case(
                    a.0.pick(End::Highest, &b.0, &watch).unwrap(),
                    every_throw(&both, |t| t[0].clone().max(t[1].clone())),
                ),
                (1, _) if odd.contains(&true) => {
                    let left = || a.1.iter().filter(|(face, _)| is_odd(face));
                    let all = left().fold(RBig::ZERO, |sum, (_, chance)| sum + chance);
                    Case(
                        a.0.given(&odd, &watch).unwrap(),
                        left().map(|(face, p)| (face.clone(), p / &all)).collect(),
                    )
                }
                (2, _) => {
                    let results =
                        odd.iter().map(|&odd| if odd { b.0.clone() } else { number(0) }).collect();
                    let result =
                        |t: &[Sample]| if is_odd(&t[0]) { t[1].clone() } else { total(&[]) };
                    Case(a.0.mapped(results, &watch).unwrap(), every_throw(&both, result))
                }
                (_, Ok(dice)) => Case(
                    dice,
                    every_throw(&both, |t| t[0].operate(operator, &t[1], &watch).unwrap()),
                ),
                (_, Err(_)) => {
                    assert!(b.1.contains_key(&total(&[])), "only a zero divisor may be refused");
                    a
                }
            }
        })
    })
}

fn comparison() -> impl Strategy<Value = Comparison> {
    use Comparison::*;
    select(&[Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual][..])
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn chances_and_statistics_match_the_listing(Case(dice, listing) in numeric()) {
        let watch = Watch::default();
        prop_assert_eq!(chances(dice.weights(&watch).unwrap()), Vec::from_iter(listing.clone()));

        let average = |of: &dyn Fn(RBig) -> RBig| {
            listing.iter().fold(RBig::ZERO, |sum, (face, chance)| sum + of(face.as_exact().unwrap()) * chance)
        };
        let mean = average(&|face| face);
        prop_assert_eq!(dice.variance(&watch).unwrap().value, average(&|face| (face - &mean).sqr()));
        prop_assert_eq!(dice.mean(&watch).unwrap().value, mean);
        prop_assert_eq!(dice.extreme(End::Lowest, &watch).unwrap(), listing.keys().next().cloned());
        prop_assert_eq!(dice.extreme(End::Highest, &watch).unwrap(), listing.keys().last().cloned());

        let median = dice.median(&watch).unwrap();
        for side in [listing.range(..=&median), listing.range(&median..)] {
            prop_assert!(side.fold(RBig::ZERO, |sum, (_, chance)| sum + chance) >= ratio(1, 2));
        }
    }

    #[test]
    fn chains_throw_each_operand_once(
        a in single_die(), first in comparison(), b in from_pool(), second in comparison(), c in single_die(),
    ) {
        let chain = a.0.chain(vec![(first, b.0), (second, c.0)], &Watch::default()).unwrap();
        let holds = |t: &[Sample]| t[0].compare(first, &t[1]).unwrap() && t[1].compare(second, &t[2]).unwrap();
        let listing = every_throw(&[&a.1, &b.1, &c.1], |throw| Sample::Truth(holds(throw)));
        prop_assert_eq!(chances(chain.weights(&Watch::default()).unwrap()), Vec::from_iter(listing));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// By the Dvoretzky–Kiefer–Wolfowitz bound, a fair sample fails this once in 100,000 times.
    #[test]
    fn seeded_throws_fit_the_chances(Case(dice, listing) in numeric()) {
        const THROWS: usize = 1_000;
        let mut hand = Hand { random: &mut Random::new(1), given: None, watch: &Watch::default() };
        let mut throws: Vec<_> = (0..THROWS).map(|_| hand.throw(&dice).unwrap()).collect();
        throws.sort();
        prop_assert!(throws.iter().all(|throw| listing.contains_key(throw)));
        let mut expected = 0.0;
        for (face, chance) in &listing {
            expected += chance.to_f64().value();
            let seen = throws.partition_point(|throw| throw <= face) as f64 / THROWS as f64;
            prop_assert!((seen - expected).abs() < 0.079, "at {face:?}: {seen} for {expected}");
        }
    }
}
