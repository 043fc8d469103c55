//! The solver against trying every strategy, on generated games.

use dashu_base::Abs;

use super::*;
use crate::common::{Random, Result, Watch};

const FIRST: u32 = NEVER + 1;
const GAMES: u64 = 1_000;

/// Few payoffs and free edges make many ties and loops.
fn generated(seed: u64, movers: &[Mover], pays_on_the_way: bool) -> Graph {
    let mut random = Random::new(seed);
    let mut below = |count: usize| (random.decimal() * count as f64) as u32;
    let third = |count: i32| RBig::from(count) / RBig::from(3);
    let mut graph = Graph { start: Edge { to: FIRST, payoff: 0 }, ..Graph::default() };
    graph.payoffs.extend([-6, -3, 1, 3].map(third));
    graph.chances.push(vec![third(1), third(2)]);
    let nodes = 2 + below(5) as usize;
    for _ in 0..nodes {
        let mover = movers[below(movers.len()) as usize];
        let count = if mover == CHANCE { 2 } else { 1 + below(3) };
        let edge = |_| match below(40) {
            0 => Edge { to: NEVER, payoff: 0 },
            1..12 => Edge { to: END, payoff: below(5) },
            12..20 if pays_on_the_way => Edge { to: FIRST + below(nodes), payoff: below(5) },
            _ => Edge { to: FIRST + below(nodes), payoff: 0 },
        };
        graph.add(mover, &Vec::from_iter((0..count).map(edge)));
    }
    graph
}

const CHANCE: Mover = Mover::Chance(0);
const MOST: Mover = Mover::Player(Side::Most);
const LEAST: Mover = Mover::Player(Side::Least);

/// Every way for one side to change its part of `choices`.
fn strategies(graph: &Graph, mover: Mover, choices: &[usize]) -> Vec<Vec<usize>> {
    let own = (FIRST..graph.nodes()).filter(|&node| graph.mover(node) == mover);
    own.fold(vec![choices.to_vec()], |all, node| {
        let with = |old: Vec<usize>| {
            (0..graph.edges(node).len()).map(move |choice| {
                let mut new = old.clone();
                new[node as usize] = choice;
                new
            })
        };
        all.into_iter().flat_map(with).collect()
    })
}

fn ways(graph: &Graph, choices: &[usize], node: u32) -> Vec<(Edge, RBig)> {
    let edges = graph.edges(node);
    match graph.mover(node) {
        Mover::Chance(_) => edges.iter().copied().zip(graph.chances[0].clone()).collect(),
        Mover::Player(_) => vec![(edges[choices[node as usize]], RBig::ONE)],
    }
}

fn reached(graph: &Graph, choices: &[usize], from: u32) -> Vec<u32> {
    let mut all = vec![from];
    for at in 0.. {
        let Some(&node) = all.get(at) else { break };
        for (edge, _) in ways(graph, choices, node) {
            all.extend((!all.contains(&edge.to)).then_some(edge.to));
        }
    }
    all
}

fn ends(graph: &Graph, choices: &[usize], from: u32) -> bool {
    reached(graph, choices, from).iter().all(|&it| reached(graph, choices, it).contains(&END))
}

/// The mean sum of the payoffs from a node until play comes to `stop`, or no longer can.
fn mean_until(graph: &Graph, choices: &[usize], from: u32, stop: u32) -> RBig {
    let size = graph.nodes() as usize;
    let mut rows = vec![vec![RBig::ZERO; size + 1]; size];
    for (node, row) in (0..).zip(&mut rows) {
        row[node as usize] = RBig::ONE;
        if reached(graph, choices, node).contains(&stop) {
            for (edge, chance) in ways(graph, choices, node) {
                row[size] += &chance * &graph.payoffs[edge.payoff as usize];
                row[edge.to as usize] -= if edge.to == stop { RBig::ZERO } else { chance };
            }
        }
    }
    for at in 0..size {
        let pivot: Vec<RBig> = rows[at].iter().map(|cell| cell / &rows[at][at]).collect();
        for row in &mut rows {
            let factor = row[at].clone();
            row.iter_mut().zip(&pivot).for_each(|(cell, above)| *cell -= &factor * above);
        }
        rows[at] = pivot;
    }
    rows[from as usize][size].clone()
}

fn mean(graph: &Graph, choices: &[usize]) -> RBig {
    mean_until(graph, choices, FIRST, END)
}

/// The value and the choices. With no work allowed for fractions, the bound must hold that value.
fn solved(graph: &Graph) -> Result<(RBig, Vec<usize>)> {
    let exact = solve(graph, 1 << 40, &Watch::default())?.unwrap();
    let value = exact.worth(graph.start).unwrap().unwrap();
    let rough = solve(graph, 0, &Watch::default()).unwrap().unwrap();
    let decimal = rough.worth(graph.start).unwrap().unwrap_or_else(|it| it.try_into().unwrap());
    assert!((decimal - &value).abs() <= rough.inaccuracy.try_into().unwrap());
    assert!(exact.inaccuracy == 0.0 && rough.inaccuracy < 1e-10);
    Ok((value, (0..graph.nodes()).map(|node| exact.choice(node).unwrap_or(0)).collect()))
}

#[test]
fn one_player_gets_the_best_of_the_plans_that_end() {
    let mut counts = [0; 3];
    for seed in 0..GAMES {
        let side = Side::BOTH[seed as usize % 2];
        let graph = &generated(seed, &[CHANCE, Mover::Player(side)], true);
        let plans = strategies(graph, Mover::Player(side), &[0; 8]);
        let can_end = |node: &u32| plans.iter().any(|plan| ends(graph, plan, *node));
        let gains_in_a_loop = |plan: &Vec<usize>| {
            reached(graph, plan, FIRST).into_iter().filter(|&node| node >= FIRST).any(|node| {
                let comes_back = |it: &u32| reached(graph, plan, *it).contains(&node);
                reached(graph, plan, node).iter().all(|it| comes_back(it) && can_end(it))
                    && side.prefers(&mean_until(graph, plan, node, node), &RBig::ZERO)
            })
        };
        let ending = plans.iter().filter(|plan| ends(graph, plan, FIRST));
        let means = ending.map(|plan| mean(graph, plan));
        let best = if side == Side::Most { means.max() } else { means.min() };
        match (solved(graph), best) {
            (result, _) if plans.iter().any(gains_in_a_loop) => {
                assert!(result.unwrap_err().to_string().contains("gains"), "{seed}");
                counts[0] += 1;
            }
            (result, None) => {
                assert!(result.unwrap_err().to_string().contains("may never end"), "{seed}");
                counts[1] += 1;
            }
            (result, Some(best)) => {
                let (value, plan) = result.unwrap();
                assert!(value == best && ends(graph, &plan, FIRST), "{seed}");
                assert_eq!(mean(graph, &plan), best, "{seed}");
                counts[2] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > GAMES / 30), "{counts:?}");
}

/// Gives how many games were solved, and how many of those go on for ever under best play.
fn neither_player_can_do_better(movers: &[Mover], pays_on_the_way: bool) -> (u64, u64) {
    let (mut solutions, mut draws) = (0, 0);
    for seed in 0..GAMES {
        let graph = &generated(seed, movers, pays_on_the_way);
        if graph.sides().len() < 2 || (pays_on_the_way && graph.is_duel()) {
            continue;
        }
        let Ok((value, plan)) = solved(graph) else {
            let firsts = strategies(graph, MOST, &[0; 8]);
            let mut all = firsts.iter().flat_map(|first| strategies(graph, LEAST, first));
            assert!(!graph.is_duel(), "{seed}");
            assert!(
                all.any(|plan| (FIRST..graph.nodes()).any(|it| !ends(graph, &plan, it))),
                "{seed}"
            );
            continue;
        };
        assert!(
            mean(graph, &plan) == value && (graph.is_duel() || ends(graph, &plan, FIRST)),
            "{seed}"
        );
        for side in Side::BOTH {
            for other in strategies(graph, Mover::Player(side), &plan) {
                let counts = !pays_on_the_way || ends(graph, &other, FIRST);
                assert!(!counts || !side.prefers(&mean(graph, &other), &value), "{seed}");
            }
        }
        solutions += 1;
        draws += u64::from(!ends(graph, &plan, FIRST));
    }
    (solutions, draws)
}

#[test]
fn without_chance_endless_play_is_a_draw() {
    let (solutions, draws) = neither_player_can_do_better(&[MOST, LEAST], false);
    assert!(solutions > GAMES / 2 && draws > GAMES / 20, "{solutions} {draws}");
}

#[test]
fn two_players_with_chance_answer_each_other_best() {
    for pays_on_the_way in [false, true] {
        let (solutions, _) = neither_player_can_do_better(&[CHANCE, MOST, LEAST], pays_on_the_way);
        assert!(solutions > GAMES / 10, "{solutions}");
    }
}
