//! Rules such as "n + 1 when n is even, 2 when n is odd".

use dashu_base::RemEuclid;
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::{Fit, Rule, affordable};
use crate::common::{Result, Watch};

const MOST_CLASSES: usize = 1_000;
const HIGHEST_DEGREE: usize = 12;

/// The further values that must bear out the polynomial of each class.
const TESTS_OF_CLASS: usize = 2;

/// For each remainder of `n`, the coefficients of a polynomial in `n`, from the constant up.
#[derive(Debug, Clone, PartialEq)]
pub struct Polynomials(pub Vec<Vec<RBig>>);

impl Polynomials {
    pub fn at(&self, n: &IBig) -> Result<RBig> {
        let mut coefficients = self.0[remainder(n, self.0.len())].iter().rev();
        coefficients.try_fold(RBig::ZERO, |sum, coefficient| affordable(sum * n + coefficient))
    }
}

/// The rule with the fewest classes.
pub fn fit(first: &IBig, values: &[RBig], watch: &Watch) -> Result<Option<Fit>> {
    for classes in 1..=MOST_CLASSES.min(values.len() / (1 + TESTS_OF_CLASS)) {
        let fit = fit_classes(first, values, classes, watch)?;
        if fit.as_ref().is_some_and(|fit| fit.is_borne_out(values.len(), classes * TESTS_OF_CLASS))
        {
            return Ok(fit);
        }
    }
    Ok(None)
}

fn fit_classes(
    first: &IBig,
    values: &[RBig],
    classes: usize,
    watch: &Watch,
) -> Result<Option<Fit>> {
    let (mut polynomials, mut skipped) = (vec![Vec::new(); classes], 0);
    for last in values.len() - classes..values.len() {
        // A rule may begin late, so each class is read from its end.
        let value = |back: usize| &values[last - back * classes];
        let count = last / classes + 1;
        let Some((degree, run)) = longest_run(value, count, watch)? else { return Ok(None) };
        if run < count {
            skipped = skipped.max(last - run * classes + 1);
        }
        let point = |back: usize| ((first + (last - back * classes)).into(), value(back).clone());
        polynomials[remainder(&(first + last), classes)] =
            through((0..=degree).map(point).collect());
    }
    let fitted = polynomials.iter().map(Vec::len).sum();
    Ok(Some(Fit { rule: Rule::Polynomials(Polynomials(polynomials)), skipped, fitted }))
}

/// The lowest degree of a polynomial that goes through the most first values, and how many.
fn longest_run<'a>(
    value: impl Fn(usize) -> &'a RBig,
    count: usize,
    watch: &Watch,
) -> Result<Option<(usize, usize)>> {
    let mut best = None;
    // The weights that give the next differences, which are 0 for a polynomial of this degree.
    let mut weights = vec![1i64];
    for degree in 0..=HIGHEST_DEGREE {
        weights.push(0);
        (1..weights.len()).rev().for_each(|at| weights[at] -= weights[at - 1]);
        let mut run = degree + 1;
        let difference = |run: usize| {
            let terms = weights.iter().enumerate();
            terms.fold(RBig::ZERO, |sum, (at, &weight)| sum + value(run - at) * IBig::from(weight))
        };
        while run < count && difference(run).is_zero() {
            watch.check()?;
            run += 1;
        }
        if run > degree + TESTS_OF_CLASS && best.is_none_or(|(_, longest)| run > longest) {
            best = Some((degree, run));
        }
        if run >= count {
            break;
        }
    }
    watch.check().map(|()| best)
}

/// The polynomial through some points, by Newton's divided differences.
fn through(mut points: Vec<(RBig, RBig)>) -> Vec<RBig> {
    for gap in 1..points.len() {
        for at in (gap..points.len()).rev() {
            let (x, y) = &points[at];
            points[at].1 = (y - &points[at - 1].1) / (x - &points[at - gap].0);
        }
    }
    let mut coefficients = Vec::new();
    for (x, difference) in points.into_iter().rev() {
        coefficients.insert(0, difference);
        for at in 1..coefficients.len() {
            let product = &x * &coefficients[at];
            coefficients[at - 1] -= product;
        }
    }
    coefficients
}

fn remainder(n: &IBig, divisor: usize) -> usize {
    n.rem_euclid(IBig::from(divisor)).try_into().unwrap_or_default()
}
