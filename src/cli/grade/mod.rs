//! `zelva grade`: every task against every submission.

mod archive;
mod collecting;
mod marks;
mod page;
mod pupils;
mod results;
pub mod worker;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::arguments::RunOptions;
use super::host::supervisor::{Limits, supervised};
use super::host::{console, machine, system_failure};
use super::{Status, patterns, scripts};
use crate::common::{Diagnostic, Message, Problem, Result, Severity};
use crate::grading::{Doubt, Outcome, Verdict};
use collecting::Collection;
use marks::{Marked, Marks};
use pupils::{Class, Submission};
use worker::Job;

/// The status is fine whatever the marks are.
pub fn run(
    checks: &Path,
    paths: &[PathBuf],
    results: Option<&Path>,
    is_partial: bool,
    options: &RunOptions,
) -> Result<Status> {
    scripts::read(checks)?;
    let Collection { found, private, .. } = Collection::of(checks, paths, results)?;
    let class = Class::of(&found)?;
    if let Some(results) = results {
        fs::create_dir_all(results).map_err(|error| {
            let folder = results.display();
            system_failure(msg!("The folder \"{folder}\" cannot be made.", folder), &error)
        })?;
    }
    let job = Job { is_partial, ..Job::new(checks, &private, options) };
    // The limits in the options are for each run, not for the whole.
    let unlimited = Limits { time: None, memory: i64::MAX, is_strict: false };
    let done = supervised(unlimited, || {
        let Some(marks) = mark(&job, class)? else { return Ok(Status::Failed) };
        let written = results.map(|folder| results::write(&marks, folder));
        console::print(&match (&marks.submissions[..], results) {
            ([only], _) => marks.feedback(only) + &marks.advice(),
            (_, Some(_)) => marks.overview(),
            (_, None) => {
                let advice = msg!("Add `-o results` for the feedback, a CSV file and a web page.");
                marks.overview() + &advice.for_person() + "\n"
            }
        })?;
        marks.skipped.iter().cloned().for_each(console::note);
        if let Some([table, page]) = written.transpose()? {
            let (table, page) = (table.display(), page.display());
            console::note(msg!(
                "The marks are in {table} and {page}, with the feedback beside them.",
                table,
                page
            ));
        }
        Ok(Status::Fine)
    });
    Ok(done.unwrap_or_else(|problem| {
        match Status::after(&problem) {
            Status::Interrupted => {
                console::note(msg!("Grading was stopped, so no marks were written."))
            }
            Status::Failed => console::complain(&problem),
            _ => {}
        }
        Status::after(&problem)
    }))
}

/// `None` if the checks themselves are wrong, which has then been reported.
fn mark(job: &Job, class: Class) -> Result<Option<Marks>> {
    let listing = run_all(std::slice::from_ref(job), msg!("Reading the checks"))?.remove(0);
    if !listing.has_passed() {
        console::say(listing.messages.trim_end());
        console::note(msg!("The mistake is in the checks, so nothing was marked."));
        return Ok(None);
    }
    let tasks = listing.tasks;
    if tasks.is_empty() {
        return Err(problem!(
            "\"{checks}\" has no task, so there are no points to give.",
            checks = job.checks().display()
        )
        .hint(msg!("The checks come first: zelva grade checks.zel submission.zel"))
        .hint(msg!(
            "Group them like this: task \"doubling\", points: 2 {{ check double(4) == 8 }}"
        )));
    }
    let of_empty = (0..tasks.len()).map(|task| Job { task: Some(task), ..job.clone() });
    let of_empty = run_all(&Vec::from_iter(of_empty), msg!("Reading the checks"))?;
    for (task, _) in tasks.iter().zip(of_empty).filter(|(_, empty)| empty.has_passed()) {
        warn(&problem!("Even an empty file passes the task \"{name}\".", name = task.name).hint(msg!("The checks' own names always win, and so do built-ins that are not listed after `submitted`.")));
    }
    let submissions = try_all(job, &Vec::from_iter(&class.submissions), tasks.len())?;
    warn_of_doubts(&submissions);
    let is_held_up = |it: &Marked| {
        matches!(it.top_level.verdict, Verdict::SyntaxError | Verdict::Unstartable)
            && !job.is_partial
    };
    let held_up = class.submissions.iter().zip(&submissions).filter(|it| is_held_up(it.1));
    let lenient = Job { is_partial: true, ..job.clone() };
    let again = try_all(&lenient, &Vec::from_iter(held_up.map(|it| it.0)), tasks.len())?;
    let (title, skipped) = (patterns::name_of(job.checks()), class.skipped);
    let marks = Marks { title, tasks, submissions, skipped, would_gain: 0 };
    let would_gain = again.iter().filter(|it| marks.points(it).any(|points| points > 0.0)).count();
    Ok(Some(Marks { would_gain, ..marks }))
}

/// Runs the top level of each submission, and then every task against those that can start.
fn try_all(job: &Job, submissions: &[&Submission], tasks: usize) -> Result<Vec<Marked>> {
    let job_of = |it: &Submission| Job { submission: it.work.clone().ok(), ..job.clone() };
    let surveys = submissions.iter().filter(|it| it.work.is_ok()).map(|it| job_of(it));
    let mut top_levels = run_all(&Vec::from_iter(surveys), msg!("Loading"))?.into_iter();
    let (mut marked, mut jobs) = (Vec::new(), Vec::new());
    for &submission @ Submission { file, pupil, title, work } in submissions {
        let top_level = match work {
            Ok(_) => top_levels.next().unwrap_or_default(),
            Err((verdict, problem)) => worker::refusal(*verdict, problem),
        };
        if !top_level.verdict.is_refusal() {
            let job = Job { cut: top_level.cut, ..job_of(submission) };
            jobs.extend((0..tasks).map(|task| Job { task: Some(task), ..job.clone() }));
        }
        let [file, pupil, title] = [file, pupil, title].map(String::clone);
        marked.push(Marked { file, pupil, title, top_level, results: Vec::new() });
    }
    let mut outcomes = run_all(&jobs, msg!("Marking"))?.into_iter();
    for Marked { top_level, results, .. } in &mut marked {
        results.extend(outcomes.by_ref().take(if top_level.verdict.is_refusal() {
            0
        } else {
            tasks
        }));
        results.resize_with(tasks, Outcome::default);
    }
    Ok(marked)
}

fn warn_of_doubts(submissions: &[Marked]) {
    let mut counts = BTreeMap::new();
    for submission in submissions {
        let doubts = BTreeSet::from_iter(submission.results.iter().flat_map(|it| &it.doubts));
        doubts.into_iter().for_each(|doubt| *counts.entry(doubt).or_insert(0) += 1);
    }
    let tried = submissions.iter().filter(|it| !it.top_level.verdict.is_refusal()).count();
    for ((doubt, name), count) in counts {
        if *doubt != Doubt::Withheld || count == tried {
            warn(&doubt.warning(name));
        }
    }
}

fn warn(problem: &Problem) {
    console::report(&Diagnostic::plain(Severity::Warning, problem));
}

/// On all cores.
fn run_all(jobs: &[Job], work: Message) -> Result<Vec<Outcome>> {
    let (watch, started) = (machine::watch(), AtomicU64::new(0));
    let outcomes = watch.in_parallel(jobs.len(), |index| {
        watch.progress(
            work.clone(),
            started.fetch_add(1, Ordering::Relaxed),
            Some(jobs.len() as u64),
        )?;
        jobs[index].delegate()
    });
    watch.check()?;
    outcomes.into_iter().collect()
}
