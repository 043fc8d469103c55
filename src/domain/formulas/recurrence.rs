//! Rules such as "each value is the sum of the two before it".

use dashu_base::BitTest;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Fit, Rule, affordable};
use crate::common::{Result, Watch};

/// The most earlier values in a rule, together with its exceptions.
const LONGEST: usize = 24;

/// The factors of the values before, from the nearest. The last is not zero.
#[derive(Debug, Clone, PartialEq)]
pub struct Recurrence(pub Vec<RBig>);

impl Recurrence {
    /// The value so many `steps` after the first of `values`, in a number of rounds that grows
    /// with the digits of `steps`: `x ^ steps` is reduced by the rule, as if `x ^ k` were value `k`.
    pub fn at(&self, values: &[RBig], steps: &UBig, watch: &Watch) -> Result<RBig> {
        let mut power = vec![RBig::ONE];
        for bit in (0..steps.bit_len()).rev() {
            let shift = usize::from(steps.bit(bit));
            let mut next = vec![RBig::ZERO; 2 * power.len() - 1 + shift];
            for (at, factor) in power.iter().enumerate() {
                add_multiple(&mut next[at + shift..], factor, &power, watch)?;
            }
            while next.len() > self.0.len() {
                let top = next.pop().unwrap_or_default();
                add_multiple(next.iter_mut().rev(), &top, &self.0, watch)?;
            }
            power = next.into_iter().map(affordable).collect::<Result<_>>()?;
        }
        Ok(weighted_sum(&power, values))
    }
}

/// The shortest recurrence, by the method of Berlekamp and Massey.
pub fn fit(values: &[RBig], watch: &Watch) -> Result<Option<Fit>> {
    // `weights` make 0 of any `length + 1` neighbours so far. `spare` made 1 of those that last
    // made the rule longer, and is shifted to keep pointing at them.
    let (mut weights, mut spare, mut length) = (vec![RBig::ONE], vec![RBig::ONE], 0);
    for at in 0..values.len() {
        watch.check()?;
        spare.insert(0, RBig::ZERO);
        let miss = weighted_sum(&weights, values[..=at].iter().rev());
        if miss.is_zero() {
            // Any later miss would make the rule too long.
            spare.truncate(2 * LONGEST);
            continue;
        }
        let old = weights.clone();
        weights.resize(weights.len().max(spare.len()), RBig::ZERO);
        add_multiple(&mut weights, &-&miss, &spare, watch)?;
        if 2 * length <= at {
            length = at + 1 - length;
            spare = old.into_iter().map(|weight| weight / &miss).collect();
        }
        if length > LONGEST {
            return Ok(None);
        }
    }
    let order = weights.iter().rposition(|weight| !weight.is_zero()).unwrap_or(0);
    let rule = Rule::Recurrence(Recurrence(weights[1..=order].iter().map(|it| -it).collect()));
    let fit = Fit { rule, skipped: length - order, fitted: 2 * order };
    Ok((order > 0 && fit.is_borne_out(values.len(), order + 1)).then_some(fit))
}

fn weighted_sum<'a>(weights: &[RBig], values: impl IntoIterator<Item = &'a RBig>) -> RBig {
    weights.iter().zip(values).fold(RBig::ZERO, |sum, (weight, value)| sum + weight * value)
}

fn add_multiple<'a>(
    sums: impl IntoIterator<Item = &'a mut RBig>,
    factor: &RBig,
    terms: &[RBig],
    watch: &Watch,
) -> Result<()> {
    sums.into_iter().zip(terms).try_for_each(|(sum, term)| {
        *sum += factor * term;
        watch.check()
    })
}
