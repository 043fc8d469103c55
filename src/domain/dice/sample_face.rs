//! The simplest face that tests can use.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use super::{Face, Weights};
use crate::common::notation::{Comparison, Operator};
use crate::common::{Result, Watch};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sample {
    Truth(bool),
    Number(RBig),
}

pub fn ratio(above: i64, below: u64) -> RBig {
    RBig::from_parts(above.into(), below.into())
}

pub fn chances(weights: &Weights<Sample>) -> Vec<(Sample, RBig)> {
    weights.entries().iter().map(|(face, weight)| (face.clone(), weights.chance(weight))).collect()
}

impl Face for Sample {
    fn from_small(whole: i64) -> Self {
        Self::Number(whole.into())
    }

    fn from_exact(number: RBig) -> Self {
        Self::Number(number)
    }

    fn from_truth(truth: bool) -> Self {
        Self::Truth(truth)
    }

    fn as_small(&self) -> Option<i64> {
        match self {
            Self::Number(number) if number.is_int() => number.numerator().try_into().ok(),
            _ => None,
        }
    }

    fn as_exact(&self) -> Option<RBig> {
        if let Self::Number(number) = self { Some(number.clone()) } else { None }
    }

    fn as_truth(&self) -> Option<bool> {
        if let Self::Truth(truth) = self { Some(*truth) } else { None }
    }

    fn is_decimal(&self) -> bool {
        false
    }

    fn span(&self) -> Option<(RBig, RBig)> {
        self.as_exact().zip(self.as_exact())
    }

    fn order(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    fn operate(&self, operator: Operator, other: &Self, _: &Watch) -> Result<Self> {
        let (Self::Number(a), Self::Number(b)) = (self, other) else { bail!("Not numbers.") };
        Ok(Self::Number(match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            _ if b.is_zero() => bail!("Division by zero."),
            Operator::Divide => a / b,
            Operator::FloorDivide => (a / b).floor().into(),
            Operator::Remainder => a - b * RBig::from((a / b).floor()),
            Operator::Power => bail!("No powers."),
        }))
    }

    fn compare(&self, comparison: Comparison, other: &Self) -> Result<bool> {
        Ok(match comparison {
            Comparison::Equal | Comparison::In => self == other,
            Comparison::NotEqual | Comparison::NotIn => self != other,
            Comparison::Less => self < other,
            Comparison::LessOrEqual => self <= other,
            Comparison::Greater => self > other,
            Comparison::GreaterOrEqual => self >= other,
        })
    }

    fn written(&self) -> String {
        match self {
            Self::Truth(truth) => truth.to_string(),
            Self::Number(number) => number.to_string(),
        }
    }
}
