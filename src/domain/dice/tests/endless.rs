//! Exploding dice against dice that explode only so many times.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::domain::dice::law::{MOST_EXPLOSIONS, MOST_OPPOSED};

fn exploding(faces: u64) -> Any {
    d(faces).explode(&Watch::default()).unwrap()
}

/// A die that explodes until less than 1e-13 of the chance is left, listed without any tail.
fn nearly_exploding(faces: u64) -> Any {
    let depth = (13.0 / (faces as f64).log10()).ceil() as u64;
    let outcomes = (1..faces * depth).filter(|total| total % faces != 0);
    let weight = |total: u64| UBig::from(faces).pow((depth - total / faces) as usize);
    let weights = Weights::of(
        outcomes.map(|total| (Sample::from_whole(total), weight(total))),
        &Watch::default(),
    );
    Dice::listed(weights.unwrap()).unwrap()
}

/// The same recipe, made of truly and of nearly exploding dice.
#[derive(Clone)]
struct Twins([Any; 2]);

impl std::fmt::Debug for Twins {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.0[0])
    }
}

impl Twins {
    fn map(&self, change: impl Fn(&Any) -> Any) -> Self {
        Self(self.0.each_ref().map(change))
    }

    fn with(&self, other: &Self, join: impl Fn(&Any, &Any) -> Any) -> Self {
        Self([0, 1].map(|at| join(&self.0[at], &other.0[at])))
    }

    fn assert_exact_and_alike(&self) {
        let [exact, near] = self.0.each_ref().map(exact_chance);
        let gap = (exact - near).to_f64().value();
        assert!(gap.abs() < 1e-11, "{self:?} is off by {gap}");
    }
}

fn die() -> impl Strategy<Value = Twins> {
    select(&[3u64, 4, 6][..]).prop_map(|faces| Twins([exploding(faces), nearly_exploding(faces)]))
}

fn closed_form() -> impl Strategy<Value = Twins> {
    use Operator::*;
    let operand = select(&[-3i64, -1, 2, 5][..]);
    let operator = select(&[Add, Subtract, Multiply, FloorDivide, Remainder][..]);
    (die(), 1..3u64, operator, operand).prop_map(|(die, count, operator, operand)| {
        die.map(|die| operate(&pool(count, die), operator, &number(operand)))
    })
}

fn comparison() -> impl Strategy<Value = Comparison> {
    select(&[Comparison::Equal, Comparison::Less, Comparison::GreaterOrEqual][..])
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn closed_forms_stay_exact(a in closed_form(), how in comparison(), b in closed_form(), limit in -20..30i64) {
        a.map(|a| compare(a, how, &number(limit))).assert_exact_and_alike();
        a.map(|a| compare(&d(12), how, a)).assert_exact_and_alike();
        a.with(&b, |a, b| compare(a, how, b)).assert_exact_and_alike();
        let difference = a.with(&b, |a, b| operate(a, Operator::Subtract, b));
        difference.map(|dice| compare(dice, how, &number(limit))).assert_exact_and_alike();

        let [exact, near] = a.0.each_ref().map(|dice| dice.variance(&Watch::default()).unwrap());
        prop_assert!(exact.is_exact() && (exact.decimal() - near.decimal()).abs() < 1e-6);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_best_of_exploding_dice_compares_exactly(
        a in die(), b in die(), end in select(&[End::Highest, End::Lowest][..]), how in comparison(), limit in 0..25i64,
    ) {
        let watch = Watch::default();
        let kept = a.map(|die| operate(&pool(3, die).keep(2, end, &watch).unwrap(), Operator::Subtract, &d(2)));
        let picked = a.with(&b, |a, b| operate(&number(2), Operator::Add, &a.pick(end, b, &watch).unwrap()));
        let capped = a.map(|die| die.pick(end, &number(9), &watch).unwrap());
        for dice in [kept, picked, capped] {
            dice.map(|dice| compare(dice, how, &number(limit))).assert_exact_and_alike();
        }
    }
}

#[test]
fn known_values() {
    let (watch, six) = (Watch::default(), exploding(6));
    assert_eq!(six.mean(&watch).unwrap().value, ratio(21, 5));
    assert_eq!(six.extreme(End::Highest, &watch).unwrap(), None);
    let last_digit = operate(&six, Operator::Remainder, &number(10));
    assert_eq!(
        exact_chance(&compare(&last_digit, Comparison::Equal, &number(0))),
        ratio(222, 7775)
    );
    // A tie needs the same number of sixes and the same last face: 5 · (1/36 + 1/36² + …).
    assert_eq!(exact_chance(&compare(&six, Comparison::Equal, &six)), ratio(1, 7));
    assert_eq!(
        exact_chance(&compare(&six, Comparison::Greater, &number(60_000))),
        ratio(1, 6).pow(10_000)
    );
}

#[test]
fn a_cut_tail_says_so() {
    let product = operate(&exploding(6), Operator::Multiply, &d(2));
    let chance =
        compare(&product, Comparison::Equal, &number(2)).chance(&Watch::default()).unwrap();
    assert!(0.0 < chance.error && chance.error < 1e-15);
    assert_eq!(chance.decimal(), 1.0 / 6.0);
}

#[test]
fn closed_forms_give_way_to_a_cut_past_their_limits() {
    let is_exact = |dice: Any| dice.weights(&Watch::default()).unwrap().error() == 0.0;
    let remainder =
        |divisor: u64| operate(&exploding(2), Operator::Remainder, &number(divisor as i64));
    assert!(is_exact(remainder(2 * MOST_EXPLOSIONS)));
    assert!(!is_exact(remainder(2 * MOST_EXPLOSIONS + 2)));

    let duel = |dice: u64| compare(&pool(dice - 1, &exploding(2)), Comparison::Less, &exploding(2));
    assert!(is_exact(duel(MOST_OPPOSED)));
    assert!(!is_exact(duel(MOST_OPPOSED + 1)));
}
