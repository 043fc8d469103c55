//! Sums of independent throws. With whole faces, these are products of polynomials.

use dashu_int::{IBig, UBig, Word};

use super::weights::{bits_of_power, make_room, power, report};
use super::{Face, Weights};
use crate::common::{Result, Watch};

/// Up to this many terms, multiplying term by term beats packing them into one long number.
const FEW_TERMS: usize = 24;

/// The longest number, in words, that is multiplied in one go. Ctrl-C waits for such a product.
const WORDS_AT_ONCE: usize = 1 << 18;

/// Whole faces as the powers of a polynomial, counted from the least face.
struct Polynomial<'a> {
    least: i64,
    length: usize,
    terms: Vec<(usize, &'a UBig)>,
}

impl<'a> Polynomial<'a> {
    fn of<F: Face>(weights: &'a Weights<F>) -> Option<Self> {
        let least = weights.first().as_small()?;
        let exponent = |face: &F| u32::try_from(face.as_small()?.checked_sub(least)?).ok();
        let length = (exponent(weights.last())? as usize).checked_add(1)?;
        let terms = weights.entries().iter();
        let terms = terms.map(|(face, weight)| Some((exponent(face)? as usize, weight)));
        Some(Self { least, length, terms: terms.collect::<Option<_>>()? })
    }

    /// Runs of `run` coefficients, each packed into one number with `width` words apiece.
    fn packed(&self, run: usize, width: usize) -> Vec<(usize, UBig)> {
        let pack = |terms: &[(usize, &UBig)]| {
            let start = terms[0].0;
            let mut words = vec![0; (terms[terms.len() - 1].0 - start + 1) * width];
            for (exponent, weight) in terms {
                let weight = weight.as_words();
                words[(exponent - start) * width..][..weight.len()].copy_from_slice(weight);
            }
            (start, UBig::from_words(&words))
        };
        self.terms.chunk_by(|a, b| a.0 / run == b.0 / run).map(pack).collect()
    }
}

impl<F: Face> Weights<F> {
    /// The sum of one throw of each. The totals multiply.
    pub(super) fn plus(&self, other: &Self, watch: &Watch) -> Result<Self> {
        let by_pairs = || self.pair(other, watch, |a, b| a.plus(b, watch));
        let (Some(a), Some(b)) = (Polynomial::of(self), Polynomial::of(other)) else {
            return by_pairs();
        };
        let (short, long) = if a.terms.len() <= b.terms.len() { (a, b) } else { (b, a) };
        let length = short.length as u64 + long.length as u64 - 1;
        let pairs = short.terms.len() as u64 * long.terms.len() as u64;
        if length / 8 > pairs {
            return by_pairs();
        }

        let bits = self.bits() + other.bits();
        make_room::<F>(length, bits, watch)?;
        let mut sums = vec![UBig::ZERO; length as usize];
        if pairs <= length * FEW_TERMS as u64 {
            multiply_by_terms(&short, &long, &mut sums, watch)?;
        } else {
            multiply_packed(&short, &long, bits, &mut sums, watch)?;
        }
        let least = i128::from(short.least) + i128::from(long.least);
        Ok(from_coefficients(least, sums).with_error(self.error() + other.error()))
    }

    /// The sum of `count` throws.
    pub(super) fn repeated(&self, count: u64, watch: &Watch) -> Result<Self> {
        match count {
            0 => return Ok(Self::certain(F::from_small(0))),
            1 => return Ok(self.clone()),
            _ => {}
        }
        if self.count() == 1 && self.first().is_number() {
            return Ok(Self::certain(self.first().times(count, watch)?).with_error(self.error()));
        }
        let bits = bits_of_power(self.total(), count);
        make_room::<F>(count.saturating_mul(self.count() as u64 - 1), bits, watch)?;

        // Other faces are added from the left, as a throw adds them: decimals round differently
        // in any other order.
        let Some(die) = Polynomial::of(self) else {
            return (1..count).try_fold(self.clone(), |sum, _| sum.plus(self, watch));
        };
        if die.terms.len() <= FEW_TERMS && die.length <= 4 * FEW_TERMS {
            make_room::<F>(count * die.length as u64, bits, watch)?;
            let least = i128::from(die.least) * i128::from(count);
            let sum = from_coefficients(least, raise(&die, count, watch)?);
            return Ok(sum.with_error(self.error() * count as f64));
        }
        let half = self.repeated(count / 2, watch)?;
        let even = half.plus(&half, watch)?;
        if count.is_multiple_of(2) { Ok(even) } else { even.plus(self, watch) }
    }
}

fn from_coefficients<F: Face>(least: i128, coefficients: Vec<UBig>) -> Weights<F> {
    let face = |whole| i64::try_from(whole).map_or_else(|_| F::from_whole(whole), F::from_small);
    let entries = (least..).zip(coefficients).filter(|(_, weight)| !weight.is_zero());
    Weights::from_sorted(entries.map(|(whole, weight)| (face(whole), weight)).collect())
}

fn multiply_by_terms(
    short: &Polynomial,
    long: &Polynomial,
    sums: &mut [UBig],
    watch: &Watch,
) -> Result<()> {
    for (done, &(start, weight)) in long.terms.iter().enumerate() {
        report(done, long.terms.len(), short.terms.len(), watch)?;
        for &(offset, factor) in &short.terms {
            if factor.is_one() {
                sums[start + offset] += weight;
            } else {
                sums[start + offset] += weight * factor;
            }
        }
    }
    Ok(())
}

/// Kronecker's substitution: with room enough between the coefficients, the product of two
/// packed numbers holds the coefficients of the product.
fn multiply_packed(
    a: &Polynomial,
    b: &Polynomial,
    bits: u64,
    sums: &mut [UBig],
    watch: &Watch,
) -> Result<()> {
    let width = bits.div_ceil(Word::BITS.into()) as usize;
    let run = WORDS_AT_ONCE / width;
    let (a, b) = (a.packed(run, width), b.packed(run, width));
    for (done, (a_start, a_run)) in a.iter().enumerate() {
        for (b_start, b_run) in &b {
            report(done, a.len(), a_run.as_words().len(), watch)?;
            let product = a_run * b_run;
            let coefficients = product.as_words().chunks(width);
            for (sum, words) in sums[a_start + b_start..].iter_mut().zip(coefficients) {
                *sum += UBig::from_words(words);
            }
        }
    }
    Ok(())
}

/// The coefficients of `q = p ^ n`. Each follows from the few before it, because `p·q' = n·p'·q`
/// (J. C. P. Miller's recurrence).
fn raise(p: &Polynomial, n: u64, watch: &Watch) -> Result<Vec<UBig>> {
    let length = (p.length - 1) * n as usize + 1;
    let constant = p.terms[0].1;
    let mut q = Vec::with_capacity(length);
    q.push(power(constant, n, watch)?);
    for k in 1..length {
        report(k, length, 8 * p.terms.len(), watch)?;
        let mut sum = IBig::ZERO;
        for &(j, weight) in p.terms[1..].iter().take_while(|(j, _)| *j <= k) {
            sum += IBig::from((n as i64 + 1) * j as i64 - k as i64) * weight * &q[k - j];
        }
        q.push(sum.into_parts().1 / (constant * UBig::from(k)));
    }
    Ok(q)
}
