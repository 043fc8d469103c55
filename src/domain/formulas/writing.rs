//! A guess as a pupil would write it.

use dashu_base::{Abs, Gcd};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Fit, Formula, Rule};
use crate::common::wording::with_commas;
use crate::common::{Message, Noun};

impl Formula {
    pub fn rule(&self) -> Message {
        match &self.fit.rule {
            Rule::Polynomials(rule) => self.by_remainder(&rule.0),
            Rule::Recurrence(rule) => Message::verbatim(self.recurrence(&rule.0)),
        }
    }

    /// The rule, and the evidence for it.
    pub fn report(&self) -> Message {
        let (variable, Fit { skipped, fitted, .. }) = (&self.variable, &self.fit);
        let start = &self.first + *skipped;
        let evidence = msg!(
            "This is a guess, not a proof. It was fitted to {count} value."
                | "This is a guess, not a proof. It was fitted to {count} values.",
            count = with_commas(fitted)
        );
        let tests = msg!(
            "It holds on {count} more, up to {variable} = {end}."
                | "It holds on {count} more, up to {variable} = {end}.",
            count = with_commas(self.values.len() - skipped - fitted),
            variable,
            end = &self.first + (self.values.len() - 1)
        );
        let exceptions = (*skipped > 0)
            .then(|| msg!("The rule begins only at {variable} = {start}.", variable, start));
        Message::joined([self.rule(), evidence, tests.then(exceptions)], "\n")
    }

    fn by_remainder(&self, polynomials: &[Vec<RBig>]) -> Message {
        let (variable, divisor) = (&self.variable, polynomials.len());
        let power = |degree| match degree {
            0 => String::new(),
            1 => variable.clone(),
            _ => format!("{variable}^{degree}"),
        };
        let mut cases = indexmap::IndexMap::<_, Vec<_>, foldhash::fast::FixedState>::default();
        for (remainder, coefficients) in polynomials.iter().enumerate() {
            let terms = coefficients.iter().enumerate().rev();
            let formula =
                sum(terms.map(|(degree, factor)| (factor.clone(), power(degree))).collect());
            cases.entry(formula).or_default().push(remainder);
        }
        cases.sort_by_key(|_, remainders| remainders.len());
        let case = |(at, (formula, remainders)): (usize, (&String, &Vec<usize>))| match (
            divisor,
            &remainders[..],
        ) {
            (1, _) => Message::verbatim(formula),
            (2, [0]) => msg!("{formula} when {variable} is even", formula, variable),
            (2, _) => msg!("{formula} when {variable} is odd", formula, variable),
            (_, [_, _, ..]) if at + 1 == cases.len() => msg!("{formula} otherwise", formula),
            (_, [0]) => msg!(
                "{formula} when {variable} is a multiple of {divisor}",
                formula,
                variable,
                divisor
            ),
            _ => msg!(
                "{formula} when {variable} % {divisor} is {remainders}",
                formula,
                variable,
                divisor,
                remainders = Noun::any_of(remainders)
            ),
        };
        Message::joined(cases.iter().enumerate().map(case), ", ")
    }

    fn recurrence(&self, factors: &[RBig]) -> String {
        let (n, values) = (&self.variable, &self.values[self.fit.skipped..]);
        let name = if n == "a" { "b" } else { "a" };
        let (mut factors, mut constant) = (factors.to_vec(), RBig::ZERO);
        // Factors that add up to 1 hide a shorter rule that adds a constant.
        if factors.iter().fold(RBig::ZERO, |sum, factor| sum + factor).is_one() {
            let mut sum = RBig::NEG_ONE;
            factors.pop();
            constant = values[factors.len()].clone();
            for (factor, value) in factors.iter_mut().rev().zip(values).rev() {
                sum += &*factor;
                *factor = sum.clone();
                constant -= &sum * value;
            }
        }
        let start =
            |(at, value)| format!(", {name}({}) = {value}", &self.first + self.fit.skipped + at);
        let starts: String = values[..factors.len()].iter().enumerate().map(start).collect();
        let terms = factors.into_iter().zip((1..).map(|back| format!("{name}({n} - {back})")));
        format!("{name}({n}) = {}{starts}", sum(terms.chain([(constant, String::new())]).collect()))
    }
}

/// Multiples of things, added up over one denominator: `(n^2 + 3 * n) / 2`.
fn sum(mut terms: Vec<(RBig, String)>) -> String {
    terms.retain(|(factor, _)| !factor.is_zero());
    // `10 - n` reads better than `-n + 10`.
    if matches!(&terms[..], [(a, _), (b, _)] if *a < RBig::ZERO && *b > RBig::ZERO) {
        terms.reverse();
    }
    let denominators = terms.iter().map(|(factor, _)| factor.denominator());
    let common = denominators.fold(UBig::ONE, |common, next| next / (&common).gcd(next) * common);
    let mut written = String::new();
    for (factor, thing) in &terms {
        written += match (written.is_empty(), *factor < RBig::ZERO) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        written += &match (factor * &common).abs() {
            size if thing.is_empty() => size.to_string(),
            size if size.is_one() => thing.clone(),
            size => format!("{size} * {thing}"),
        };
    }
    match terms.len() {
        0 => "0".to_owned(),
        _ if common.is_one() => written,
        1 => format!("{written} / {common}"),
        _ => format!("({written}) / {common}"),
    }
}
