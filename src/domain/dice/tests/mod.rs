mod endless;
mod generated;
mod large;

use dashu_int::UBig;
use dashu_ratio::RBig;
use proptest::test_runner::{Config, RngSeed};

use super::sample_face::{Sample, chances, ratio};
use super::{Dice, End, Face, Hand, Weights};
use crate::common::notation::{Comparison, Operator};
use crate::common::{Random, Watch};

type Any = Dice<Sample>;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

fn d(faces: u64) -> Any {
    Dice::fair(faces.into()).unwrap()
}

fn number(whole: i64) -> Any {
    Dice::certain(Sample::from_small(whole))
}

fn listed(faces: &[(i64, u8)]) -> Any {
    let faces = faces.iter().map(|&(face, weight)| (Sample::from_small(face), weight.into()));
    Dice::listed(Weights::of(faces, &Watch::default()).unwrap()).unwrap()
}

fn pool(count: u64, die: &Any) -> Any {
    die.pool(count, &Watch::default()).unwrap()
}

fn operate(a: &Any, operator: Operator, b: &Any) -> Any {
    a.operate(operator, b, &Watch::default()).unwrap()
}

fn compare(a: &Any, comparison: Comparison, b: &Any) -> Any {
    a.chain(vec![(comparison, b.clone())], &Watch::default()).unwrap()
}

fn exact_chance(condition: &Any) -> RBig {
    let chance = condition.chance(&Watch::default()).unwrap();
    assert!(chance.is_exact(), "{condition} is approximate");
    chance.value
}
