//! What dice need to know about the values on their faces.

use std::cmp::Ordering;
use std::hash::Hash;

use dashu_int::IBig;
use dashu_ratio::RBig;

use crate::common::notation::{Comparison, Operator};
use crate::common::{Result, Watch};

/// A value that a die can show. Equal faces are one outcome.
pub trait Face: Clone + Eq + Hash {
    fn from_small(whole: i64) -> Self;

    fn from_exact(number: RBig) -> Self;

    fn from_truth(truth: bool) -> Self;

    /// The face as a machine word, if it is a whole number that fits. Fast paths start here.
    fn as_small(&self) -> Option<i64>;

    /// The exact value of a number of any kind.
    fn as_exact(&self) -> Option<RBig>;

    fn as_truth(&self) -> Option<bool>;

    /// Whether the face is a rounded number, so that a mean of such faces is rounded too.
    fn is_decimal(&self) -> bool;

    /// The least and greatest number that equals this face or is in it.
    fn span(&self) -> Option<(RBig, RBig)>;

    /// The order in which outcomes are listed: total, and by size among numbers. Faces that
    /// have no natural order may tie.
    fn order(&self, other: &Self) -> Ordering;

    fn operate(&self, operator: Operator, other: &Self, watch: &Watch) -> Result<Self>;

    fn compare(&self, comparison: Comparison, other: &Self) -> Result<bool>;

    /// The face as it would be typed.
    fn written(&self) -> String;

    fn from_whole(whole: impl Into<IBig>) -> Self {
        Self::from_exact(whole.into().into())
    }

    fn as_whole(&self) -> Option<IBig> {
        self.as_exact().filter(RBig::is_int).map(|number| number.into_parts().0)
    }

    fn is_number(&self) -> bool {
        self.as_small().is_some() || self.as_exact().is_some()
    }

    #[inline]
    fn plus(&self, other: &Self, watch: &Watch) -> Result<Self> {
        match self.as_small().zip(other.as_small()).and_then(|(a, b)| a.checked_add(b)) {
            Some(sum) => Ok(Self::from_small(sum)),
            None => self.operate(Operator::Add, other, watch),
        }
    }

    fn times(&self, factor: impl Into<IBig>, watch: &Watch) -> Result<Self> {
        self.operate(Operator::Multiply, &Self::from_whole(factor), watch)
    }
}
