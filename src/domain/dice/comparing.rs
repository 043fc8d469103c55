//! The chance that a chain of comparisons holds.

use std::rc::Rc;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::law::Window;
use super::weights::{Tally, make_room, report};
use super::{Dice, Face, Weights};
use crate::common::notation::Comparison;
use crate::common::{Result, Watch};

pub fn chain<F: Face>(
    first: &Dice<F>,
    links: &[(Comparison, Dice<F>)],
    watch: &Watch,
) -> Result<Weights<F>> {
    let operands: Vec<_> = [first].into_iter().chain(links.iter().map(|(_, dice)| dice)).collect();
    let weights = operand_weights(&operands, watch)?;
    let bits = weights.iter().map(|weights| weights.bits()).sum();
    make_room::<F>(1, bits, watch)?;

    // The outcomes of the latest operand, weighted by the ways in which all has held so far.
    let mut holding = Some(weights[0].clone());
    for ((comparison, _), next) in links.iter().zip(&weights[1..]) {
        let Some(left) = holding else { break };
        holding = link(&left, *comparison, next, watch)?.map(Rc::new);
    }
    let all: UBig = weights.iter().map(|weights| weights.total()).product();
    let held = holding.map_or(UBig::ZERO, |holding| holding.total().clone());
    let mut tally = Tally::new(bits, watch);
    tally.add(F::from_truth(false), &(all - &held))?;
    tally.add(F::from_truth(true), &held)?;
    Ok(tally.finish().reduced().with_error(weights.iter().map(|weights| weights.error()).sum()))
}

fn operand_weights<F: Face>(operands: &[&Dice<F>], watch: &Watch) -> Result<Vec<Rc<Weights<F>>>> {
    // Two endless dice compare as their difference does with zero.
    if let [a, b] = operands
        && [a, b].iter().all(|dice| dice.is_endless() && dice.is_numeric())
        && let difference = a.law(watch)?.minus(b.law(watch)?, watch)?
        && let Some(signs) =
            difference.within(&Window { low: RBig::NEG_ONE, high: RBig::ONE }, watch)?
    {
        return Ok(vec![signs.into(), Weights::certain(F::from_small(0)).into()]);
    }
    // Only one operand may have its outcomes lumped, since the others are its measure.
    let lumped = (operands.iter().position(|dice| dice.is_endless()))
        .or_else(|| operands.iter().position(|dice| dice.is_wide()));
    let weights = operands.iter().enumerate().map(|(at, dice)| {
        if lumped != Some(at) {
            return dice.weights(watch).cloned();
        }
        dice.weights_against(&[&operands[..at], &operands[at + 1..]].concat(), watch)
    });
    weights.collect()
}

/// The outcomes of `right`, each weighted by the outcomes of `left` that compare so with it.
fn link<F: Face>(
    left: &Weights<F>,
    comparison: Comparison,
    right: &Weights<F>,
    watch: &Watch,
) -> Result<Option<Weights<F>>> {
    make_room::<F>(right.count() as u64, left.bits() + right.bits(), watch)?;
    let is_ordered = right.count() > 1 && left.faces().chain(right.faces()).all(F::is_number);
    let mut entries = Vec::new();
    for (done, (face, weight)) in right.entries().iter().enumerate() {
        let ways = match is_ordered.then(|| by_halving(left, comparison, face)).flatten() {
            Some(ways) => watch.check().map(|()| ways)?,
            None => {
                report(done, right.count(), left.count(), watch)?;
                one_by_one(left, comparison, face)?
            }
        };
        if !ways.is_zero() {
            entries.push((face.clone(), ways * weight));
        }
    }
    Ok((!entries.is_empty()).then(|| Weights::from_sorted(entries)))
}

fn one_by_one<F: Face>(left: &Weights<F>, comparison: Comparison, right: &F) -> Result<UBig> {
    left.entries().iter().try_fold(UBig::ZERO, |ways, (face, weight)| {
        Ok(if face.compare(comparison, right)? { ways + weight } else { ways })
    })
}

/// [`one_by_one`] for numbers, which are in order.
fn by_halving<F: Face>(left: &Weights<F>, comparison: Comparison, right: &F) -> Option<UBig> {
    let weight_of = |how| {
        let holds = |(face, _): &(F, UBig)| face.compare(how, right).unwrap_or(false);
        &left.running_totals()[left.entries().partition_point(holds)]
    };
    let (less, at_most) = (weight_of(Comparison::Less), weight_of(Comparison::LessOrEqual));
    Some(match comparison {
        Comparison::Less => less.clone(),
        Comparison::LessOrEqual => at_most.clone(),
        Comparison::Greater => left.total() - at_most,
        Comparison::GreaterOrEqual => left.total() - less,
        Comparison::Equal => at_most.max(less) - less,
        Comparison::NotEqual => left.total() - (at_most.max(less) - less),
        Comparison::In | Comparison::NotIn => return None,
    })
}
