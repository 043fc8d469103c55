//! A task and its points.

use serde::{Deserialize, Deserializer, Serialize};

use crate::common::Noun;
use crate::common::wording::{decimal_text, to_places};
use crate::runtime::TaskResult;

#[derive(Serialize, Deserialize)]
pub struct Task {
    pub name: String,
    #[serde(deserialize_with = "or_infinite")]
    pub points: f64,
}

/// JSON has no number for `points: 10^400`, and writes `null`.
fn or_infinite<'de, D: Deserializer<'de>>(points: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(points)?.unwrap_or(f64::INFINITY))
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

    pub fn score(&self, has_passed: bool) -> Noun {
        score_text(self.earned(has_passed), self.points)
    }
}

/// "3 of 5 points".
pub fn score_text(earned: f64, possible: f64) -> Noun {
    let (earned, possible) = (points_text(earned), points_text(possible));
    noun!("{earned} of {possible} point" | "{earned} of {possible} points", possible, earned)
}

/// Rounded, so that 0.1 and 0.2 points make 0.3.
pub fn points_text(points: f64) -> String {
    decimal_text(to_places(points, 6))
}
