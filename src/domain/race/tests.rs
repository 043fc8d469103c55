use dashu_ratio::RBig;

use super::*;
use crate::common::{Machine, Random};

fn race(cells: u64, faces: u64) -> Race {
    Race::new(&cells.into(), &faces.into()).unwrap()
}

/// The mean from one equation for each cell, in the middle of a turn, by Gauss and Jordan.
fn by_equations(n: usize, k: usize) -> RBig {
    let mut rows = vec![vec![RBig::ZERO; n + 1]; n];
    for (cell, row) in rows.iter_mut().enumerate() {
        row[cell] = k.into();
        row[n] = (k - 1).into();
        for face in (1..=k).filter(|face| *face == k || (cell + face) % n != n - 1) {
            row[(cell + face) % n] -= RBig::ONE;
        }
    }
    for column in 0..n {
        let pivot = rows[column].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(at, _)| *at != column) {
            let factor = &row[column] / &pivot[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, other)| *entry -= &factor * other);
        }
    }
    &rows[0][n] / &rows[0][0]
}

#[test]
fn the_exact_mean_solves_the_full_equations() {
    let watch = Watch::default();
    for (n, k) in (3..12).flat_map(|n| (4..26).map(move |k| (n, k))) {
        let (race, mean) = (race(n as u64, k as u64), by_equations(n, k));
        assert_eq!(race.expected(&watch).unwrap(), mean, "{race:?}");
        assert!(
            (race.expected_by_waves(&watch).unwrap() - mean.to_f64().value()).abs() < 1e-12,
            "{race:?}"
        );
    }
}

#[test]
fn both_methods_agree_on_large_races() {
    let watch = Watch::default();
    for race in [race(2_001, 10), race(70, 40), race(9, LARGEST)] {
        let exact = race.expected(&watch).unwrap().to_f64().value();
        assert!((race.expected_decimal(&watch).unwrap() / exact - 1.0).abs() < 1e-12, "{race:?}");
    }
}

#[test]
fn passing_the_goal_in_mid_turn_does_not_end_the_game() {
    let (race, mut turn, mut throws) = (race(5, 4), Turn::default(), [4, 1, 4, 4, 1].into_iter());
    let mut told = Vec::new();
    while !race.is_won(&turn) {
        race.take_turn(&mut turn, || Ok(throws.next().unwrap())).unwrap();
        told.push(turn.in_words().for_output());
    }
    assert_eq!(told, ["Turn 1: rolled 4, 1, now on 0", "Turn 2: rolled 4, 4, 1, now on 4"]);
}

/// Takes the jobs backwards, as threads might.
struct Backwards;

impl Machine for Backwards {
    fn run_all(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..jobs).rev().for_each(job);
    }
}

#[test]
fn a_seed_fixes_the_games_in_any_order_of_work() {
    for watch in [Watch::default(), Watch::new(Backwards)] {
        let samples = simulate(&[race(20, 6)], 2_500, &mut Random::new(7), &watch).unwrap();
        // From a separate program that follows the documented order of draws.
        assert_eq!(samples[0].average(), 49_264.0 / 2_500.0);
    }
}

#[test]
fn margins_cover_the_exact_mean_nineteen_times_in_twenty() {
    let watch = Watch::default();
    let races: Vec<_> = (0..400).map(|at| race(3 + at % 5, 4 + at % 7)).collect();
    let samples = simulate(&races, 300, &mut Random::new(1), &watch).unwrap();
    let covers = |(race, sample): &(&Race, &Sample)| {
        (sample.average() - race.expected_decimal(&watch).unwrap()).abs() < sample.margin().unwrap()
    };
    assert!((365..=392).contains(&races.iter().zip(&samples).filter(covers).count()));
}

#[test]
fn sizes_have_both_limits() {
    let refusal =
        |n: u64, k: u64| Race::new(&n.into(), &k.into()).err().map(|problem| problem.to_string());
    assert_eq!(refusal(3, 4).or(refusal(LARGEST, LARGEST)), None);
    assert_eq!(refusal(2, 4).unwrap(), "The board must have at least 3 cells, not 2.");
    assert_eq!(refusal(3, 3).unwrap(), "The die must have at least 4 faces, not 3.");
    assert!(refusal(LARGEST + 1, 4).unwrap().starts_with("That is too many cells"));
}
