//! An amount of chance: a decimal, or an exact fraction that counts what it costs.

use dashu_base::{DivRem, Gcd};
use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::domain::dice::{Face, Weights};

/// Arithmetic done so far, in units of roughly a nanosecond. It is counted and not timed, so that
/// whether a result is exact does not depend on the machine.
pub type Work = u64;

/// The default is zero. No amount is negative, and nothing is ever subtracted, so decimals lose
/// no digits.
pub trait Mass: Clone + Default {
    fn one() -> Self;

    fn of<F: Face>(weights: &Weights<F>, weight: &UBig) -> Self;

    fn is_zero(&self) -> bool;

    fn add(&mut self, other: Self, work: &mut Work);

    fn times(&self, other: &Self) -> Self;

    /// `None` if a decimal cannot hold it.
    fn inverse(&self) -> Option<Self>;

    /// Makes the amount as short as it can be. In a loop it would otherwise grow without measure.
    fn tidy(&mut self, _work: &mut Work) {}

    /// The amount as a decimal, if it is one anyway.
    fn as_decimal(&self) -> Option<f64>;
}

impl Mass for f64 {
    fn one() -> Self {
        1.0
    }

    fn of<F: Face>(weights: &Weights<F>, weight: &UBig) -> Self {
        weights.decimal_chance(weight)
    }

    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    #[inline]
    fn add(&mut self, other: Self, _: &mut Work) {
        *self += other;
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn inverse(&self) -> Option<Self> {
        // Far enough from overflow to be multiplied by the number of nodes.
        (*self > 1e-250).then(|| self.recip())
    }

    fn as_decimal(&self) -> Option<f64> {
        Some(*self)
    }
}

/// A fraction that is not kept in lowest terms: outside loops, the denominators that meet are
/// nearly always equal or multiples of each other, and looking for divisors would cost far more
/// than the sums.
#[derive(Clone)]
pub struct Fraction {
    above: UBig,
    below: UBig,
}

impl Default for Fraction {
    fn default() -> Self {
        Self { above: UBig::ZERO, below: UBig::ONE }
    }
}

impl Fraction {
    pub fn into_exact(self) -> RBig {
        RBig::from_parts(self.above.into(), self.below)
    }

    fn words(&self) -> Work {
        self.below.as_words().len().max(self.above.as_words().len()) as Work
    }

    fn cost_of_divisor(&self) -> Work {
        self.words() * (250 + 2 * self.words())
    }
}

impl Mass for Fraction {
    fn one() -> Self {
        Self { above: UBig::ONE, below: UBig::ONE }
    }

    fn of<F: Face>(weights: &Weights<F>, weight: &UBig) -> Self {
        Self { above: weight.clone(), below: weights.total().clone() }
    }

    fn is_zero(&self) -> bool {
        self.above.is_zero()
    }

    fn add(&mut self, mut other: Self, work: &mut Work) {
        if self.below < other.below || self.is_zero() {
            std::mem::swap(self, &mut other);
        }
        *work += 4 * self.words();
        if self.below == other.below || other.is_zero() {
            self.above += other.above;
            return;
        }
        *work += 2 * other.words() * (self.words().abs_diff(other.words()) + 2);
        let (factor, remainder) = (&self.below).div_rem(&other.below);
        if remainder.is_zero() {
            self.above += other.above * factor;
            return;
        }
        *work += other.cost_of_divisor();
        let shared = (&other.below).gcd(remainder);
        let factor = other.below / &shared;
        self.above = &self.above * &factor + other.above * (&self.below / shared);
        self.below *= factor;
    }

    fn times(&self, other: &Self) -> Self {
        Self { above: &self.above * &other.above, below: &self.below * &other.below }
    }

    fn inverse(&self) -> Option<Self> {
        (!self.is_zero()).then(|| Self { above: self.below.clone(), below: self.above.clone() })
    }

    fn tidy(&mut self, work: &mut Work) {
        *work += self.cost_of_divisor();
        let shared = (&self.above).gcd(&self.below);
        self.above /= &shared;
        self.below /= shared;
    }

    fn as_decimal(&self) -> Option<f64> {
        None
    }
}
