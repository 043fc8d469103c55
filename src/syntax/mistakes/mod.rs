//! Putting syntax errors into words.

use super::fault::{Fault, FaultKind};
use crate::common::{Problem, Source, Span};

pub fn explain(source: &Source, fault: Fault) -> Problem {
    let message = match *fault.kind {
        FaultKind::Known(finding) => finding.message,
        FaultKind::Stuck(expected) => format!("This makes no sense here ({expected:?} expected)."),
    };
    Problem::new(message).at(Span::new(source.id, fault.at))
}
