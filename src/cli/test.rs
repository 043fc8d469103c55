//! `zelva test`: running scripts for their checks.

use std::path::PathBuf;

use super::arguments::RunOptions;
use super::host::console;
use super::run::Runner;
use super::{Status, scripts};
use crate::common::Result;
use crate::common::wording::{counted, visible};
use crate::grading::{Task, points_text};
use crate::session::Mode;

#[derive(Default)]
struct Totals {
    failed_files: usize,
    passed_checks: usize,
    failed_checks: usize,
    earned: f64,
    possible: f64,
}

/// Each script starts afresh, and one that goes wrong does not keep the others from their turn.
pub fn run(paths: &[PathBuf], options: &RunOptions) -> Result<Status> {
    let paths = scripts::existing_below(paths)?;
    let mut totals = Totals::default();
    for path in &paths {
        let mut runner = Runner::new(options, Some(path), &[]);
        let status =
            runner.status_of(|session| session.run(scripts::read(path)?.script(), Mode::Quiet));
        if status == Status::Interrupted {
            return Ok(status);
        }
        let checks = &runner.session.vm.checks;
        let is_fine = status == Status::Fine && checks.failed == 0;
        let mut details = vec![format!("{} passed", counted(checks.passed, "check"))];
        details.extend((checks.failed > 0).then(|| format!("{} failed", checks.failed)));
        details.extend((status != Status::Fine).then(|| "ended in an error".to_owned()));
        let mut report =
            format!("{} {}: {}\n", verdict(is_fine), path.display(), details.join(", "));
        for result in &checks.tasks {
            let (task, has_passed) = (Task::from(result), result.passed == Some(true));
            report += &format!("  {} {}", verdict(has_passed), task.name);
            if result.points.is_some() {
                report += &format!(": {}", task.score(has_passed));
                totals.possible += task.points;
                totals.earned += task.earned(has_passed);
            }
            report.push('\n');
        }
        console::start_line();
        console::print(&visible(&report))?;
        totals.failed_files += usize::from(!is_fine);
        totals.passed_checks += checks.passed;
        totals.failed_checks += checks.failed;
    }
    console::print(&summary(paths.len(), &totals))?;
    Ok(if totals.failed_files > 0 { Status::Failed } else { Status::Fine })
}

pub fn verdict(has_passed: bool) -> &'static str {
    if has_passed { "ok    " } else { "FAILED" }
}

fn summary(files: usize, totals: &Totals) -> String {
    let &Totals { failed_files, passed_checks, failed_checks, earned, possible } = totals;
    let mut text = format!(
        "\nChecks: {passed_checks} passed, {failed_checks} failed. Files: {} passed, {failed_files} failed.",
        files - failed_files
    );
    if possible > 0.0 {
        text += &format!(" Points: {} of {}.", points_text(earned), points_text(possible));
    }
    text + "\n"
}
