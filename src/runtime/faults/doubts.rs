//! Warnings that wait to see what a person answers.

use crate::common::{Problem, Severity, Span};
use crate::runtime::Vm;

/// A warning that holds only if these calls of `ask` are all answered with numbers.
pub struct Doubt {
    pub questions: Vec<Span>,
    pub warning: Problem,
}

/// Drops the doubts that the running question clears, and reports the first that it confirms.
pub fn settle(vm: &mut Vm, is_number: bool) {
    let (question, doubts) = (vm.span(), vm.state::<Vec<Doubt>>());
    doubts.retain(|doubt| is_number || !doubt.questions.contains(&question));
    doubts.iter_mut().for_each(|doubt| doubt.questions.retain(|it| *it != question));
    let confirmed = Vec::from_iter(doubts.extract_if(.., |doubt| doubt.questions.is_empty()));
    confirmed.first().inspect(|doubt| vm.report(Severity::Warning, &doubt.warning));
}
