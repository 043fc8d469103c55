//! `zelva grade`: every task against every submission.

mod marks;
mod page;
pub mod worker;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::arguments::RunOptions;
use super::host::files::{self, folder_of};
use super::host::supervisor::{Limits, supervised};
use super::host::{console, machine, system_failure};
use super::{Status, scripts};
use crate::common::wording::visible;
use crate::common::{Diagnostic, Message, Result, Severity};
use crate::grading::Outcome;
use crate::grading::Task;
use marks::{Marked, Marks};
use worker::Job;

const MARKS_FILE: &str = "marks.csv";
const PAGE_FILE: &str = "index.html";

/// The status is fine whatever the marks are.
pub fn run(
    checks: &Path,
    paths: &[PathBuf],
    results: Option<&Path>,
    options: &RunOptions,
) -> Result<Status> {
    scripts::read(checks)?;
    let paths = submissions(checks, paths)?;
    if let Some(results) = results {
        fs::create_dir_all(results).map_err(|error| {
            let folder = results.display();
            system_failure(msg!("The folder \"{folder}\" cannot be made.", folder), &error)
        })?;
    }
    let job = Job::new(checks, &paths, options);
    // The limits in the options are for each run, not for the whole.
    let unlimited = Limits { time: None, memory: i64::MAX, is_strict: false };
    let done = supervised(unlimited, || {
        let Some(marks) = mark(&job, &paths)? else { return Ok(Status::Failed) };
        let written = results.map_or(Ok(()), |results| write(&marks, results, &paths));
        console::print(&match (&marks.submissions[..], results) {
            ([only], _) => marks.feedback(only),
            (_, Some(_)) => marks.overview(),
            (_, None) => {
                let advice = msg!("Add `-o results` for the feedback, a CSV file and a web page.");
                marks.overview() + &advice.for_person() + "\n"
            }
        })?;
        written?;
        if let Some(results) = results {
            let [table, page] = [MARKS_FILE, PAGE_FILE].map(|name| results.join(name));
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

/// The files to mark, each once.
fn submissions(checks: &Path, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = scripts::existing_below(paths)?;
    let identity =
        |path: &Path| fs::canonicalize(folder_of(path)).ok().map(|it| it.join(name_of(path)));
    let mut seen = HashSet::from([identity(checks)]);
    paths.retain(|path| seen.insert(identity(path)));
    if paths.is_empty() {
        bail!("There is nothing to mark but the checks themselves.");
    }
    Ok(paths)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// `None` if the checks themselves are wrong, which has then been reported.
fn mark(job: &Job, paths: &[PathBuf]) -> Result<Option<Marks>> {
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
    let for_each_task =
        |job: Job| (0..tasks.len()).map(move |task| Job { task: Some(task), ..job.clone() });
    let surveys: Vec<Job> =
        paths.iter().map(|path| Job { submission: Some(path.into()), ..job.clone() }).collect();
    let top_levels = run_all(&surveys, msg!("Loading"))?;
    let startable =
        surveys.into_iter().zip(&top_levels).filter(|(_, top)| !top.verdict.is_refusal());
    let theirs = startable.map(|(job, top)| Job { cut: top.cut, ..job });
    let jobs: Vec<Job> = [job.clone()].into_iter().chain(theirs).flat_map(for_each_task).collect();
    let mut outcomes = run_all(&jobs, msg!("Marking"))?.into_iter();
    tasks
        .iter()
        .zip(outcomes.by_ref())
        .filter(|(_, empty)| empty.has_passed())
        .for_each(|(task, _)| warn_of_free(task));

    let names: HashSet<String> = paths.iter().map(|path| name_of(path)).collect();
    let marked = paths.iter().zip(top_levels).map(|(path, top_level)| {
        let tried = if top_level.verdict.is_refusal() { 0 } else { tasks.len() };
        let mut results: Vec<Outcome> = outcomes.by_ref().take(tried).collect();
        results.resize_with(tasks.len(), Outcome::default);
        let name =
            if names.len() == paths.len() { name_of(path) } else { path.display().to_string() };
        Marked { name: visible(&name).replace(['\n', '\t'], " "), top_level, results }
    });
    let submissions = marked.collect();
    Ok(Some(Marks { title: name_of(job.checks()), tasks, submissions }))
}

fn warn_of_free(task: &Task) {
    let problem = problem!("Even an empty file passes the task \"{name}\".", name = task.name).hint(msg!("The checks cannot see a function of the submission that has the name of a built-in, or of one of their own."));
    console::report(&Diagnostic::plain(Severity::Warning, &problem));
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

fn write(marks: &Marks, folder: &Path, submissions: &[PathBuf]) -> Result<()> {
    let save = |name: &str, text: &str| {
        let path = folder.join(name);
        files::replace(&path, &mut |file| file.write_all(text.as_bytes())).map_err(|error| {
            system_failure(msg!("\"{path}\" cannot be written.", path = path.display()), &error)
                .hint(msg!("If it is open in another program, such as Excel, close it there."))
        })
    };
    // Some file systems ignore case, and a submission in this folder may itself end in .txt.
    let mut taken: HashSet<String> =
        submissions.iter().map(|it| name_of(it).to_lowercase()).collect();
    for submission in &marks.submissions {
        let stem = Path::new(&submission.name).with_extension("").display().to_string();
        let stem = stem.replace(['/', '\\', ':'], "-");
        let stem = stem.trim_start_matches(['.', '-']);
        let numbered = (2..).map(|number| format!("{stem}-{number}.txt"));
        let mut names = [format!("{stem}.txt")].into_iter().chain(numbered);
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        save(&name, &marks.feedback(submission))?;
    }
    save(PAGE_FILE, &page::of(marks))?;
    save(MARKS_FILE, &marks.csv())
}
