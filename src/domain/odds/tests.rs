use dashu_ratio::RBig;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::common::{Stop, Watch};
use crate::domain::dice::Weights;
use crate::domain::dice::sample_face::{Sample, chances, ratio};

/// A game whose state is `[at, turns]`. The rule gives the next state, or the result as `Err`.
struct Game<R> {
    start: [i64; 2],
    die: Dice<Sample>,
    rule: R,
}

type Move = std::result::Result<[i64; 2], i64>;

fn game<R: Fn([i64; 2], i64) -> Move>(start: i64, faces: u8, rule: R) -> Game<R> {
    Game { start: [start, 0], die: Dice::fair(faces.into()).unwrap(), rule }
}

impl<R: Fn([i64; 2], i64) -> Move> Program for Game<R> {
    type Face = Sample;
    type State = [i64; 2];
    type Question = Dice<Self::Face>;

    fn dice_of(dice: Self::Question) -> Self::Question {
        dice
    }

    fn resume(
        &mut self,
        from: Option<&[i64; 2]>,
        answers: &[Sample],
        reached: &mut [i64; 2],
    ) -> Result<Step<Sample>> {
        match from
            .map_or(Ok(self.start), |state| (self.rule)(*state, answers[0].as_small().unwrap()))
        {
            Ok(state) => *reached = state,
            Err(result) => return Ok(Step::Returned(Sample::from_small(result))),
        }
        Ok(Step::Reached(self.die.clone()))
    }

    fn weigh(&self, _: &[i64; 2]) -> usize {
        16
    }

    fn weigh_result(&self, _: &Sample) -> usize {
        16
    }

    fn variables(&self, [at, turns]: &[i64; 2], visit: &mut dyn FnMut(&str, u64)) {
        visit("at", *at as u64);
        visit("turns", *turns as u64);
    }
}

const SMALL: Budget =
    Budget { states: 100, likely_states: 2_000, work: Budget::WORK, bytes: 1 << 20 };

fn solved(mut game: impl Program<Face = Sample>, budget: Budget) -> Result<Weights<Sample>> {
    solve(&mut game, budget, &Watch::default())
}

fn mean(weights: &Weights<Sample>) -> f64 {
    let terms =
        chances(weights).into_iter().map(|(face, chance)| face.as_exact().unwrap() * chance);
    terms.map(|term| term.to_f64().value()).sum()
}

/// Wins with two faces of three.
fn ruin(goal: i64) -> impl Program<Face = Sample> {
    game(1, 3, move |[coins, _], face| match coins + if face > 1 { 1 } else { -1 } {
        coins if coins == 0 || coins == goal => Err(coins.signum()),
        coins => Ok([coins, 0]),
    })
}

#[test]
fn a_long_loop_is_exact_even_past_the_budget_of_states() {
    let weights = solved(ruin(300), SMALL).unwrap();
    assert_eq!(weights.error(), 0.0);
    assert_eq!(chances(&weights)[1].1, ratio(1, 2) / (RBig::ONE - ratio(1, 2).pow(300)));
}

#[test]
fn fractions_that_take_too_much_work_give_way_to_decimals() {
    let weights = solved(ruin(300), Budget { work: 0, ..SMALL }).unwrap();
    assert!(weights.error() > 0.0 && (mean(&weights) - 0.5).abs() < 1e-14);
}

#[test]
fn unlikely_states_are_explored_only_within_the_budget() {
    let until_six =
        |most| {
            game(0, 6, move |[_, turns], face| {
                if face == 6 || turns + 1 == most { Err(turns + 1) } else { Ok([0, turns + 1]) }
            })
        };
    let budget = Budget { states: 300, ..SMALL };
    assert_eq!(solved(until_six(300), budget).unwrap().error(), 0.0);
    let cut = solved(until_six(301), budget).unwrap();
    assert!(cut.error() == 1e-15 && (mean(&cut) - 6.0).abs() < 1e-12);
}

#[test]
fn unlikely_states_are_skipped_in_a_large_game() {
    let sixes = || {
        game(0, 6, |[sixes, turns], face| {
            if turns == 200 { Err(sixes) } else { Ok([sixes + i64::from(face == 6), turns + 1]) }
        })
    };
    let roomy = Budget { bytes: 1 << 24, ..SMALL };
    assert_eq!(solved(sixes(), Budget { likely_states: 30_000, ..roomy }).unwrap().error(), 0.0);
    let skipped = solved(sixes(), roomy).unwrap();
    assert!(skipped.count() < 150 && (mean(&skipped) - 200.0 / 6.0).abs() < 1e-12);
}

#[test]
fn the_unlikely_end_of_a_finite_game_is_not_cut_off() {
    // The last of its states to be found have a chance far below the cut.
    let sum = game(
        0,
        50,
        |[sum, turns], face| if turns == 15 { Err(sum) } else { Ok([sum + face, turns + 1]) },
    );
    let weights = solved(sum, Budget { likely_states: 10_000, bytes: 1 << 24, ..SMALL }).unwrap();
    assert_eq!(chances(&weights).pop(), Some((Sample::from_small(750), ratio(1, 50).pow(15))));
}

#[test]
fn endless_states_in_one_loop_are_approximated() {
    // A walk that drifts towards 0 gets there, and its last step is a 2 or a 3 with equal chance.
    let walk = game(5, 3, |[at, _], face| match at + if face == 1 { 1 } else { -1 } {
        0 => Err(face),
        at => Ok([at, 0]),
    });
    assert!((mean(&solved(walk, SMALL).unwrap()) - 2.5).abs() < 1e-14);
}

#[test]
fn a_tangled_loop_is_drained() {
    // Every state ends with the same chances, however the states lead to each other.
    let tangle =
        game(
            0,
            8,
            |[at, _], face| {
                if face > 5 { Err(face) } else { Ok([(at * 7 + face * face) % 503, 0]) }
            },
        );
    let weights = solved(tangle, Budget { work: 0, ..SMALL }).unwrap();
    assert!(weights.error() > 0.0 && (mean(&weights) - 7.0).abs() < 1e-13);
}

#[test]
fn too_many_states_name_their_variable() {
    let counting = game(0, 2, |[_, turns], face| Ok([face, turns + 1]));
    let problem = solved(counting, SMALL).err().unwrap().to_string();
    assert!(
        problem.contains("outgrew 1 MB")
            && problem.contains("`turns`")
            && problem.contains("by then is 1."),
        "{problem}"
    );
}

#[test]
fn solving_can_be_stopped() {
    let watch = Watch::default();
    watch.raise(Stop::Interrupted);
    assert!(!solve(&mut ruin(10), SMALL, &watch).err().unwrap().is_mistake());
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    /// Targets from 7 up are results. The chain is also simply run for a long time.
    #[test]
    fn any_chain_matches_running_it(targets in prop::array::uniform7(prop::array::uniform2(0..9usize))) {
        let mut mass = [0.0; 9];
        mass[0] = 1.0;
        for (at, next) in targets.iter().enumerate().cycle().take(20_000) {
            let half = std::mem::take(&mut mass[at]) / 2.0;
            next.iter().for_each(|&to| mass[to] += half);
        }
        let chain = game(0, 2, |[at, _], face| match targets[at as usize][face as usize - 1] as i64 {
            result @ 7.. => Err(result),
            at => Ok([at, 0]),
        });
        match solved(chain, SMALL) {
            Ok(weights) => for (face, chance) in chances(&weights) {
                prop_assert!((chance.to_f64().value() - mass[face.as_small().unwrap() as usize]).abs() < 1e-9);
            },
            Err(problem) => {
                let message = problem.message.for_person();
                let said = message.split(" does not is ").nth(1).unwrap().split([' ', '.']).next().unwrap();
                let never = said.parse::<RBig>().unwrap().to_f64().value();
                prop_assert!((never + mass[7] + mass[8] - 1.0).abs() < 1e-9);
            }
        }
    }
}
