//! Roots, logarithms, primes and counting, for numbers of any size.

use std::ops::Range;

use dashu_base::{BitTest, SquareRoot};
use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;

use crate::common::{Result, Watch};

/// The square root, if it is a whole number.
pub fn exact_root(square: &UBig) -> Option<UBig> {
    Some(square.sqrt()).filter(|root| root.sqr() == *square)
}

/// The decimal nearest to the root of a fraction that has no exact one; infinite if it is too big.
pub fn inexact_root(numerator: &UBig, denominator: &UBig) -> f64 {
    // Scaled by 4^shift, the root has some 70 bits: enough to be rounded once and rightly.
    let shift = 70 - (numerator.bit_len() as i32 - denominator.bit_len() as i32) / 2;
    let scaled = match 2 * shift.unsigned_abs() as usize {
        bits if shift >= 0 => (numerator << bits) / denominator,
        bits => (numerator >> bits) / denominator,
    };
    let root = scaled.sqrt() | UBig::ONE;
    libm::scalbn(root.to_f64().value(), -shift)
}

/// The natural logarithm of a fraction that may lie beyond the range of decimals.
pub fn logarithm(numerator: &UBig, denominator: &UBig) -> f64 {
    let leading = |whole: &UBig| {
        let dropped = whole.bit_len().saturating_sub(64);
        ((whole >> dropped).to_f64().value(), dropped as f64)
    };
    let ((above, up), (below, down)) = (leading(numerator), leading(denominator));
    libm::log(above / below) + (up - down) * std::f64::consts::LN_2
}

/// The product of `offset + i` for every `i` in `terms`, split evenly, which big numbers favour.
pub fn rising_product(offset: &UBig, terms: Range<u64>, watch: &Watch) -> Result<UBig> {
    const FEW: u64 = 16;
    watch.check()?;
    if terms.end - terms.start <= FEW {
        return Ok(terms.map(|term| offset + term).product());
    }
    let middle = terms.start.midpoint(terms.end);
    let lower = rising_product(offset, terms.start..middle, watch)?;
    Ok(lower * rising_product(offset, middle..terms.end, watch)?)
}

/// The binomial coefficient, for `k` up to `n`.
pub fn binomial(n: &UBig, k: u64, watch: &Watch) -> Result<UBig> {
    /// Terms are taken in batches, so that no single division is too long to wait for.
    const BATCH: u64 = 8192;
    let (offset, mut result) = (n - k, UBig::ONE);
    for first in (1..=k).step_by(BATCH as usize) {
        let terms = first..(first + BATCH).min(k + 1);
        result *= rising_product(&offset, terms.clone(), watch)?;
        result /= rising_product(&UBig::ZERO, terms, watch)?;
    }
    Ok(result)
}

/// Below 10^24 the Miller-Rabin test with the first 13 primes is known to make no mistake.
pub const MOST_PRIME_DIGITS: usize = 24;

/// `None` for a number that has no small factor and too many digits.
pub fn is_prime(n: &UBig) -> Option<bool> {
    const WITNESSES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    if let Some(&factor) = WITNESSES.iter().find(|&&prime| n % prime == 0) {
        return Some(*n == UBig::from(factor));
    }
    if *n < UBig::from(43u16 * 43) {
        return Some(!n.is_one());
    }
    if *n >= UBig::from(10u128.pow(MOST_PRIME_DIGITS as u32)) {
        return None;
    }
    let even = n - UBig::ONE;
    let halvings = even.trailing_zeros()?;
    let (odd, ring) = (&even >> halvings, ConstDivisor::new(n.clone()));
    Some(WITNESSES.into_iter().all(|witness| {
        let power = ring.reduce(witness).pow(&odd);
        power.residue().is_one()
            || std::iter::successors(Some(power), |power| Some(power.sqr()))
                .take(halvings)
                .any(|power| power.residue() == even)
    }))
}
