//! Guessing the rule behind a row of numbers.
//!
//! Any numbers fit some rule, so a rule counts only if it also holds on values that played no part
//! in fitting it: the more freedom it had, the more of those it needs.

mod polynomials;
mod recurrence;
mod writing;

use dashu_int::IBig;
use dashu_ratio::RBig;

use crate::common::{Result, Watch};
use polynomials::Polynomials;
use recurrence::Recurrence;

/// The fewest further values that must bear out a rule.
const FEWEST_TESTS: usize = 3;

/// The most bits in a value that a rule works out, about 315,000 digits. Reducing a longer
/// fraction could not be interrupted.
const MOST_BITS: usize = 1 << 20;

#[derive(Debug, Clone, PartialEq)]
pub struct Formula {
    variable: String,
    /// The number of the first value.
    first: IBig,
    values: Vec<RBig>,
    fit: Fit,
}

#[derive(Debug, Clone, PartialEq)]
struct Fit {
    rule: Rule,
    /// How many first values are exceptions.
    skipped: usize,
    /// How many values it takes to fix the rule.
    fitted: usize,
}

#[derive(Debug, Clone, PartialEq)]
enum Rule {
    Polynomials(Polynomials),
    Recurrence(Recurrence),
}

impl Fit {
    /// Whether enough of `count` values are left to test it: `tests`, and two for each exception.
    fn is_borne_out(&self, count: usize, tests: usize) -> bool {
        count >= self.fitted + tests.max(FEWEST_TESTS) + 3 * self.skipped
    }
}

impl Formula {
    /// The rule of `values`, which belong to `first` and the whole numbers after it.
    pub fn guess(
        variable: &str,
        first: IBig,
        values: Vec<RBig>,
        watch: &Watch,
    ) -> Result<Option<Self>> {
        let fit = match polynomials::fit(&first, &values, watch)? {
            None => recurrence::fit(&values, watch)?,
            found => found,
        };
        Ok(fit.map(|fit| Self { variable: variable.to_owned(), first, values, fit }))
    }

    pub fn at(&self, n: &IBig, watch: &Watch) -> Result<RBig> {
        let (place, Fit { rule, skipped, .. }) = (n - &self.first, &self.fit);
        if let Some(known) = usize::try_from(&place).ok().and_then(|at| self.values.get(at)) {
            return Ok(known.clone());
        }
        match rule {
            Rule::Polynomials(rule) if place > IBig::ZERO || *skipped == 0 => rule.at(n),
            Rule::Recurrence(rule) if place > IBig::ZERO => {
                rule.at(&self.values[*skipped..], &(place - *skipped).into_parts().1, watch)
            }
            _ => bail!(
                "This guess says nothing about the numbers before {first}.",
                first = self.first
            ),
        }
    }
}

fn affordable(number: RBig) -> Result<RBig> {
    use dashu_base::BitTest;
    if number.numerator().bit_len() + number.denominator().bit_len() > MOST_BITS {
        bail!("The value of the guess there has too many digits to work out.");
    }
    Ok(number)
}
