//! A task and its points.

use crate::common::wording::{counted, decimal_text, to_places};
use crate::runtime::TaskResult;

pub struct Task {
    pub name: String,
    pub points: f64,
}

impl From<&TaskResult> for Task {
    /// A task that names no points is worth one.
    fn from(result: &TaskResult) -> Self {
        Self { name: result.name.clone(), points: result.points.unwrap_or(1.0) }
    }
}

impl Task {
    pub fn earned(&self, has_passed: bool) -> f64 {
        if has_passed { self.points } else { 0.0 }
    }

    pub fn score(&self, has_passed: bool) -> String {
        score_text(self.earned(has_passed), self.points)
    }
}

/// "3 of 5 points".
pub fn score_text(earned: f64, possible: f64) -> String {
    format!("{} of {}", points_text(earned), counted(points_text(possible), "point"))
}

/// Rounded, so that 0.1 and 0.2 points make 0.3.
pub fn points_text(points: f64) -> String {
    decimal_text(to_places(points, 6))
}
