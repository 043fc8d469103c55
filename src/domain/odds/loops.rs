//! How often each node of a loop is visited, on average: an absorbing Markov chain.
//!
//! Nodes are taken out one by one, each replaced by direct ways from its predecessors to its
//! successors. The node that adds the fewest ways goes first, which keeps the chain sparse.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::mem::take;

use super::mass::{Mass, Work};
use crate::common::{Result, Watch};

/// What it costs to look up one way and change it.
const WORK_OF_STEP: Work = 100;

#[derive(Default, Clone)]
pub struct Station<M> {
    /// The chance that arrives from outside the loop.
    pub arriving: M,
    /// The chance of leaving the loop in one step.
    pub exit: M,
    /// The chance of going to each other station. That of staying is what is left over.
    pub onward: BTreeMap<usize, M>,
}

/// The visits to a station that was taken out, in terms of the visits to those that were left.
struct Visits<M> {
    station: usize,
    direct: M,
    through: Vec<(usize, M)>,
}

/// The visits to each station. `None` if that takes `work` past `most_work`.
pub fn visits<M: Mass>(
    mut stations: Vec<Station<M>>,
    work: &mut Work,
    most_work: Work,
    watch: &Watch,
) -> Result<Option<Vec<M>>> {
    let mut sources = vec![BTreeSet::new(); stations.len()];
    for (from, station) in stations.iter().enumerate() {
        for &to in station.onward.keys() {
            sources[to].insert(from);
        }
    }
    let ways_added = |at: usize, stations: &[Station<M>], sources: &[BTreeSet<usize>]| {
        Reverse((stations[at].onward.len() as u64 * sources[at].len() as u64, at))
    };
    let mut queue: BinaryHeap<_> =
        (0..stations.len()).map(|at| ways_added(at, &stations, &sources)).collect();
    let mut is_out = vec![false; stations.len()];
    let mut taken_out = Vec::new();
    while let Some(entry @ Reverse((_, at))) = queue.pop() {
        if is_out[at] || entry != ways_added(at, &stations, &sources) {
            continue;
        }
        watch.progress("Solving a loop", taken_out.len() as u64, Some(stations.len() as u64))?;
        let Station { arriving, exit, onward } = take(&mut stations[at]);
        let mut leaving = exit.clone();
        onward.values().for_each(|chance| leaving.add(chance.clone(), work));
        let Some(stays) = leaving.inverse() else { return Ok(None) };

        let direct = product(&arriving, &stays, work);
        for (&to, chance) in &onward {
            sources[to].remove(&at);
            add_product(&mut stations[to].arriving, &direct, chance, work);
        }
        let mut through = Vec::new();
        for from in take(&mut sources[at]) {
            watch.check()?;
            let station = &mut stations[from];
            let share = product(&station.onward.remove(&at).unwrap_or_default(), &stays, work);
            add_product(&mut station.exit, &share, &exit, work);
            for (&to, chance) in onward.iter().filter(|(to, _)| **to != from) {
                add_product(station.onward.entry(to).or_default(), &share, chance, work);
                sources[to].insert(from);
            }
            through.push((from, share));
            if *work > most_work {
                return Ok(None);
            }
        }
        let neighbours = onward.keys().chain(through.iter().map(|(from, _)| from));
        queue.extend(neighbours.map(|&other| ways_added(other, &stations, &sources)));
        is_out[at] = true;
        taken_out.push(Visits { station: at, direct, through });
    }

    let mut visits = vec![M::default(); stations.len()];
    for Visits { station, mut direct, through } in taken_out.into_iter().rev() {
        watch.check()?;
        through
            .iter()
            .for_each(|(from, share)| add_product(&mut direct, &visits[*from], share, work));
        if *work > most_work || direct.as_decimal().is_some_and(|visits| !visits.is_finite()) {
            return Ok(None);
        }
        visits[station] = direct;
    }
    Ok(Some(visits))
}

fn product<M: Mass>(a: &M, b: &M, work: &mut Work) -> M {
    let mut product = M::default();
    add_product(&mut product, a, b, work);
    product
}

fn add_product<M: Mass>(sum: &mut M, a: &M, b: &M, work: &mut Work) {
    *work += WORK_OF_STEP;
    if !a.is_zero() && !b.is_zero() {
        sum.add(a.times(b), work);
        sum.tidy(work);
    }
}
