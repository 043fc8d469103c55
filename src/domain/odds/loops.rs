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

impl<M: Mass> Station<M> {
    /// The visits that one arrival makes before it goes elsewhere.
    fn stays(&self, work: &mut Work) -> Option<M> {
        let mut leaving = self.exit.clone();
        self.onward.values().for_each(|chance| leaving.add(chance.clone(), work));
        leaving.inverse()
    }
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
        watch.progress(
            msg!("Solving a loop"),
            taken_out.len() as u64,
            Some(stations.len() as u64),
        )?;
        let Some(stays) = stations[at].stays(work) else { return Ok(None) };
        let Station { arriving, exit, onward } = take(&mut stations[at]);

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

/// [`visits`] in decimals, for a loop too tangled to solve: the chance is sent round and round,
/// until too little is left to show.
pub fn visits_by_rounds<M: Mass>(stations: Vec<Station<M>>, watch: &Watch) -> Result<Vec<M>> {
    const HALVINGS: u64 = 60;
    let work = &mut 0;
    let mut inside: Vec<M> = stations.iter().map(|station| station.arriving.clone()).collect();
    let ways = |station: Station<M>| {
        (station.stays(work).unwrap_or_default(), Vec::from_iter(station.onward))
    };
    let ways: Vec<_> = stations.into_iter().map(ways).collect();
    let left = |inside: &[M]| inside.iter().filter_map(M::as_decimal).sum::<f64>();

    let mut visits = vec![M::default(); ways.len()];
    for halving in 0..HALVINGS {
        // Late rounds are summed apart, as they would vanish one by one beside the early ones.
        let mut latest = vec![M::default(); ways.len()];
        let half = left(&inside) / 2.0;
        while left(&inside) > half.max(1e-280) {
            watch.progress(msg!("Going round a loop"), halving, Some(HALVINGS))?;
            for (at, (stays, onward)) in ways.iter().enumerate() {
                let visit = take(&mut inside[at]).times(stays);
                onward.iter().for_each(|(to, chance)| inside[*to].add(visit.times(chance), work));
                latest[at].add(visit, work);
            }
        }
        visits.iter_mut().zip(latest).for_each(|(visits, latest)| visits.add(latest, work));
    }
    Ok(visits)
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
