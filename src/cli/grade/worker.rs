//! One run of one submission, in a process of its own.
//!
//! A process is the unit that limits apply to, and whatever happens to it harms no other run.
//! Its standard output carries only the [`Outcome`]; what the program prints never gets there.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;
use std::{env, fs};

use clap::Args;

use super::outcome::{Outcome, Verdict};
use super::{MARKS_FILE, PAGE_FILE, page};
use crate::cli::Status;
use crate::cli::arguments::RunOptions;
use crate::cli::host::booth::{Booth, Transcript, excerpt};
use crate::cli::host::files::folder_of;
use crate::cli::host::memory::MEGABYTE;
use crate::cli::host::supervisor::{Limits, supervised};
use crate::cli::host::{console, system_problem};
use crate::cli::scripts::{self, Loaded};
use crate::common::wording::counted;
use crate::common::{Diagnostic, Problem, Random, Result, Severity};
use crate::grading::{self, Loading, Task};
use crate::library::pictures::Studio;
use crate::session::Session;

/// Enough for a simulation written by a beginner, on a slow computer.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// A laptop must hold this once for each of its cores.
const USUAL_MEGABYTES: u32 = 512;
/// Enough to see what a program was doing.
const OUTPUT_LINES_KEPT: usize = 20;

#[derive(Args, Clone, Default)]
pub struct Job {
    #[arg(long)]
    pub checks: PathBuf,
    /// Left out, it is an empty one.
    #[arg(long)]
    pub submission: Option<PathBuf>,
    /// Left out, only the submission's top level runs; or, without one, the tasks are listed.
    #[arg(long)]
    pub task: Option<usize>,
    /// See [`Loading::cut`].
    #[arg(long)]
    pub cut: Option<u32>,
    /// The submissions that cannot be told by the ending of their names.
    #[arg(long)]
    pub private: Vec<PathBuf>,
}

pub fn limits(options: &RunOptions) -> Limits {
    let memory = i64::from(options.memory_limit.unwrap_or(USUAL_MEGABYTES)) * MEGABYTE;
    Limits { time: options.time_limit.or(Some(USUAL_TIME)), memory, is_strict: true }
}

impl Job {
    /// Has another process do the job. An error is the computer's fault, never the submission's.
    pub fn delegate(&self, options: &RunOptions) -> Result<Outcome> {
        let number = |number: Option<String>| number.map(OsString::from);
        let arguments = [
            ("checks", Some(self.checks.clone().into())),
            ("submission", self.submission.clone().map(Into::into)),
            ("task", number(self.task.map(|it| it.to_string()))),
            ("cut", number(self.cut.map(|it| it.to_string()))),
            ("seed", number(options.seed.map(|it| it.to_string()))),
            ("time-limit", number(options.time_limit.map(|it| it.as_secs_f64().to_string()))),
            ("memory-limit", number(options.memory_limit.map(|it| it.to_string()))),
        ];
        let private = self.private.iter().map(|path| ("private", Some(path.into())));
        let arguments = arguments.into_iter().chain(private).filter_map(|(name, value)| {
            Some(OsString::from_iter([OsString::from(format!("--{name}=")), value?]))
        });
        let ended = env::current_exe()
            .and_then(|zelva| {
                Command::new(zelva).arg("grade-one").args(arguments).stdin(Stdio::null()).output()
            })
            .map_err(|error| system_problem("A process for grading cannot be started", &error))?;
        let told = ended.status.success().then(|| Outcome::read(&ended.stdout)).flatten();
        Ok(told.unwrap_or_else(|| {
            let last_words = excerpt(&String::from_utf8_lossy(&ended.stderr), OUTPUT_LINES_KEPT);
            let silence = "error: The program crashed.\n".to_owned();
            let messages = if last_words.is_empty() { silence } else { last_words };
            Outcome { messages, cut: Some(0), ..Outcome::default() }
        }))
    }

    /// Does the job in this process.
    pub fn work(&self, options: &RunOptions) -> Result<Status> {
        let checks = scripts::read(&self.checks)?;
        let outcome = match self.submission.as_deref().map(scripts::read).transpose() {
            Ok(submission) => {
                let submission = submission.unwrap_or_else(|| Loaded::typed("", String::new()));
                self.outcome(&checks, &submission, options)
            }
            Err(problem) => Outcome {
                verdict: Verdict::Unreadable,
                messages: format!("{}\n", Diagnostic::plain(Severity::Error, &problem)),
                ..Outcome::default()
            },
        };
        console::print(&outcome.written())?;
        Ok(Status::Fine)
    }

    fn outcome(&self, checks: &Loaded, submission: &Loaded, options: &RunOptions) -> Outcome {
        let mut forbidden = Vec::new();
        loop {
            let mut run = Run::new(self, options);
            let how = Loading { is_watched: false, cut: self.cut, forbidden: &forbidden };
            let loaded = run.load(submission, how, options.seed);
            if loaded.verdict.is_refusal() || self.task.is_none() && self.submission.is_some() {
                return loaded;
            }
            let mut outcome = run.check(checks, self.task);
            if !forbidden.is_empty() && outcome.verdict != Verdict::Passed {
                outcome.messages.insert_str(0, &loaded.messages);
            }
            // The top level ran before `forbid` did. What it got that way must earn nothing.
            match run.session.vm.tested.submission {
                Some(it)
                    if !it.forbidden_too_late.is_empty() && outcome.verdict == Verdict::Passed =>
                {
                    forbidden.extend(it.forbidden_too_late);
                }
                _ => return outcome,
            }
        }
    }
}

struct Run {
    session: Session,
    transcript: Rc<std::cell::RefCell<Transcript>>,
    limits: Limits,
}

impl Run {
    fn new(job: &Job, options: &RunOptions) -> Self {
        let private: Vec<_> = job.private.iter().flat_map(fs::canonicalize).collect();
        let booth = Booth::new(folder_of(&job.checks), move |file| {
            private.iter().any(|it| it == file) || is_result(file)
        });
        let transcript = booth.transcript.clone();
        Self { session: Session::new(Box::new(booth)), transcript, limits: limits(options) }
    }

    fn load(&mut self, submission: &Loaded, how: Loading, seed: Option<u64>) -> Outcome {
        let (session, mut outcome) = (&mut self.session, Outcome::default());
        session.vm.random = Random::new(seed.unwrap_or(grading::SEED));
        let ran = supervised(self.limits, || {
            outcome.verdict = Verdict::Unstartable;
            let top_level = grading::compile_submission(session, submission.script(), how)?;
            outcome.verdict = Verdict::Failed;
            grading::run_submission(session, top_level)
        });
        match &ran {
            Ok(()) => outcome.verdict = Verdict::Passed,
            Err(_) if outcome.verdict == Verdict::Unstartable && has_syntax_error(submission) => {
                outcome.verdict = Verdict::SyntaxError;
            }
            Err(problem) if problem.is_mistake() => {}
            Err(problem) => outcome.cut = Some(grading::place_in_top_level(session, problem)),
        }
        let drawing = session.vm.state::<Studio>().drawing_of_submission();
        self.complete(outcome, ran.err(), drawing)
    }

    /// Runs one task, or lists them all.
    fn check(&mut self, checks: &Loaded, task: Option<usize>) -> Outcome {
        let (session, mut outcome) = (&mut self.session, Outcome::default());
        session.vm.checks.only_task = Some(task.unwrap_or(usize::MAX));
        let ran = supervised(self.limits, || grading::run_checks(session, checks.script()));
        let drawing = session.vm.state::<Studio>().drawing_for_checks();
        let results = &mut session.vm.checks;
        outcome.tasks = results.tasks.iter().map(Task::from).collect();
        let stray = results.stray_errors.first().cloned();
        let (has_passed, problem) = match task {
            Some(task) => {
                let passed = results.tasks.get(task).and_then(|result| result.passed);
                let unreached =
                    || passed.is_none().then(|| problem!("The checks never got to this task."));
                (passed == Some(true), ran.err().or(stray).or_else(unreached))
            }
            // The submission is empty, so it is no fault of the checks that they miss its functions.
            None => {
                let problem = ran.err().or(stray.filter(|problem| !problem.is_unwritten));
                (problem.is_none(), problem)
            }
        };
        outcome.verdict = if has_passed { Verdict::Passed } else { Verdict::Failed };
        self.complete(outcome, problem.filter(|_| !has_passed), drawing)
    }

    /// Adds what the run has said and drawn.
    fn complete(
        &mut self,
        mut outcome: Outcome,
        problem: Option<Problem>,
        drawing: Option<Rc<crate::domain::picture::Picture>>,
    ) -> Outcome {
        let Transcript { output, mut messages, messages_left_out, last_picture } =
            self.transcript.take();
        messages.retain(|message| message.severity() != Severity::Note);
        messages.extend(problem.map(|problem| self.session.diagnostic(&problem)));
        outcome.messages = messages.iter().map(|message| format!("{message}\n")).collect();
        if messages_left_out > 0 {
            outcome.messages += &format!("… and {}\n", counted(messages_left_out, "more message"));
        }
        outcome.output = excerpt(&output, OUTPUT_LINES_KEPT);
        if let Some(picture) = drawing.or(last_picture.map(|shown| shown.picture)) {
            // A drawing must not cost the marks, so the process outlives even this limit.
            let limits = Limits { is_strict: false, ..self.limits };
            let watch = self.session.vm.watch();
            outcome.drawing =
                supervised(limits, || page::address_of(&picture, watch)).unwrap_or_default();
        }
        outcome
    }
}

fn has_syntax_error(script: &Loaded) -> bool {
    crate::syntax::parse(&crate::common::Sources::default().add("", None, &script.text)).is_err()
}

/// Feedback from an earlier run gives away what the checks expect.
fn is_result(file: &Path) -> bool {
    let is_written_here = file.extension().is_some_and(|ending| ending == "txt")
        || [MARKS_FILE, PAGE_FILE].iter().any(|name| file.ends_with(name));
    is_written_here && [MARKS_FILE, PAGE_FILE].iter().all(|name| file.with_file_name(name).exists())
}
