//! `zelva test`: running scripts for their checks.

use std::path::PathBuf;

use super::arguments::RunOptions;
use super::host::console;
use super::run::Runner;
use super::{Status, scripts};
use crate::common::wording::visible;
use crate::common::{Message, Result};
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
        runner.session.context.is_last_run = true;
        let status =
            runner.status_of(|session| session.run(scripts::read(path)?.script(), Mode::Quiet));
        if status == Status::Interrupted {
            return Ok(status);
        }
        let checks = &runner.session.vm.checks;
        let is_fine = status == Status::Fine && checks.failed == 0;
        let details = [
            Some(msg!("{count} check passed" | "{count} checks passed", count = checks.passed)),
            (checks.failed > 0)
                .then(|| msg!("{count} failed" | "{count} failed", count = checks.failed)),
            (status != Status::Fine).then_some(msg!("ended in an error")),
        ];
        let details = Message::joined(details.into_iter().flatten(), ", ").for_person();
        let mut report = format!("{} {}: {details}\n", verdict(is_fine), path.display());
        for result in &checks.tasks {
            let (task, has_passed) = (Task::from(result), result.passed == Some(true));
            report += &format!("  {} {}", verdict(has_passed), task.name);
            if result.points.is_some() {
                report += &format!(": {}", task.score(has_passed).alone().for_person());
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
    console::print(&format!("\n{}\n", summary(paths.len(), &totals).for_person()))?;
    Ok(if totals.failed_files > 0 { Status::Failed } else { Status::Fine })
}

/// Both are of one width, so that what follows lines up.
pub fn verdict(has_passed: bool) -> String {
    let [passed, failed] = [msg!("ok"), msg!("FAILED")].map(|word| word.for_person());
    let width = passed.chars().count().max(failed.chars().count());
    format!("{:width$}", if has_passed { passed } else { failed })
}

fn summary(files: usize, totals: &Totals) -> Message {
    let &Totals { failed_files, passed_checks, failed_checks, earned, possible } = totals;
    let points = (possible > 0.0).then(|| {
        let (earned, possible) = (points_text(earned), points_text(possible));
        msg!("Points: {earned} of {possible}.", earned, possible)
    });
    let (passed, failed) = (files - failed_files, failed_files);
    msg!(
        "Checks: {passed} passed, {failed} failed.",
        passed = passed_checks,
        failed = failed_checks
    )
    .then(msg!("Files: {passed} passed, {failed} failed.", passed, failed))
    .then(points)
}
