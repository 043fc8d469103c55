//! One run of one submission, in a process of its own.
//!
//! A process is the unit that limits apply to, and whatever happens to it harms no other run.
//! It reads a [`Job`] and writes an [`Outcome`], both as JSON. What the program prints is only a
//! string inside that, so it cannot pass for a result.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::rc::Rc;
use std::time::Duration;
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::page;
use super::results::is_result;
use crate::cli::Status;
use crate::cli::arguments::RunOptions;
use crate::cli::host::booth::{Booth, Saved, Transcript, excerpt};
use crate::cli::host::files::folder_of;
use crate::cli::host::memory::MEGABYTE;
use crate::cli::host::supervisor::{Limits, supervised};
use crate::cli::host::{console, system_failure};
use crate::cli::scripts::{self, Loaded};
use crate::common::{Diagnostic, Problem, Result, Severity};
use crate::grading::{self, Marking, Outcome, Room, Verdict};
use crate::session::Session;

/// Enough for a simulation written by a beginner, on a slow computer.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// A laptop must hold this once for each of its cores.
const USUAL_MEGABYTES: u32 = 512;
/// Enough to see what a program was doing.
const OUTPUT_LINES_KEPT: usize = 20;

/// A [`Marking`] with its limits. Its paths are `OsString`s, as serde refuses a `PathBuf` that is not Unicode.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub checks: OsString,
    pub submission: Option<Work>,
    pub task: Option<usize>,
    pub cut: Option<u32>,
    pub is_partial: bool,
    /// The submissions that cannot be told by the ending of their names.
    pub private: Vec<OsString>,
    pub seed: u64,
    pub time: Duration,
    pub megabytes: u32,
}

/// Where the text of a submission is.
#[derive(Clone, Serialize, Deserialize)]
pub enum Work {
    File(OsString),
    Packed { name: String, text: String },
}

impl Work {
    fn read(&self) -> Result<Loaded> {
        match self {
            Self::File(path) => scripts::read(path.as_ref()),
            Self::Packed { name, text } => Ok(Loaded::typed(name, text.clone())),
        }
    }
}

/// Does the job that is on standard input.
pub fn work() -> Result<Status> {
    let garbled = |error: serde_json::Error| {
        problem!("The job cannot be passed between processes: {error}.", error)
    };
    let job: Job = serde_json::from_reader(io::stdin().lock()).map_err(garbled)?;
    let checks = scripts::read(job.checks())?;
    let outcome = match job.submission.as_ref().map(Work::read).transpose() {
        Ok(submission) => {
            let (checks, submission) = (checks.script(), submission.as_ref().map(Loaded::script));
            let Job { task, cut, is_partial, seed, .. } = job;
            Marking { checks, submission, task, cut, is_partial, seed }.outcome(|| Run::new(&job))
        }
        Err(problem) => refusal(Verdict::Unreadable, &problem),
    };
    console::print(&serde_json::to_string(&outcome).map_err(garbled)?)?;
    Ok(Status::Fine)
}

pub fn refusal(verdict: Verdict, problem: &Problem) -> Outcome {
    Outcome { verdict, messages: told(problem), ..Outcome::default() }
}

fn told(problem: &Problem) -> String {
    format!("{}\n", Diagnostic::plain(Severity::Error, problem))
}

impl Job {
    /// The job of listing the tasks, from which the others are made.
    pub fn new(checks: &Path, private: &[PathBuf], options: &RunOptions) -> Self {
        Self {
            checks: checks.into(),
            submission: None,
            task: None,
            cut: None,
            is_partial: false,
            private: private.iter().map(Into::into).collect(),
            seed: options.seed.unwrap_or(grading::SEED),
            time: options.time_limit.unwrap_or(USUAL_TIME),
            megabytes: options.memory_limit.unwrap_or(USUAL_MEGABYTES),
        }
    }

    pub fn checks(&self) -> &Path {
        self.checks.as_ref()
    }

    /// Has another process do the job. An error is the computer's fault, never the submission's.
    pub fn delegate(&self) -> Result<Outcome> {
        let ended = self.run_worker().map_err(|error| {
            system_failure(msg!("A process for grading cannot be started."), &error)
        })?;
        let outcome = serde_json::from_slice(&ended.stdout).ok().filter(|_| ended.status.success());
        Ok(outcome.unwrap_or_else(|| {
            let mut messages = excerpt(&String::from_utf8_lossy(&ended.stderr), OUTPUT_LINES_KEPT);
            if messages.is_empty() {
                messages = told(&problem!("The program crashed."));
            }
            Outcome { messages, cut: Some(0), ..Outcome::default() }
        }))
    }

    fn run_worker(&self) -> io::Result<Output> {
        let job = serde_json::to_vec(self)?;
        let mut worker = Command::new(env::current_exe()?)
            .arg("grade-one")
            // Unlike the option, this changes nothing that a submission prints.
            .env(crate::cli::language::VARIABLE, crate::common::Language::of_person().code())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let sent = worker.stdin.take().map_or(Ok(()), |mut input| input.write_all(&job));
        let ended = worker.wait_with_output();
        sent.and(ended)
    }
}

struct Run {
    session: Session,
    transcript: Rc<std::cell::RefCell<Transcript>>,
    saved: Saved,
    limits: Limits,
}

impl Run {
    fn new(job: &Job) -> Self {
        let private: Vec<_> = job.private.iter().flat_map(fs::canonicalize).collect();
        let booth = Booth::new(folder_of(job.checks()), move |file| {
            private.iter().any(|it| it == file) || is_result(file)
        });
        let (transcript, saved) = (booth.transcript.clone(), booth.saved.clone());
        let memory = i64::from(job.megabytes) * MEGABYTE;
        let limits = Limits { time: Some(job.time), memory, is_strict: true };
        Self { session: Session::new(Box::new(booth)), transcript, saved, limits }
    }
}

impl Room for Run {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn limited(&mut self, work: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        supervised(self.limits, || work(&mut self.session))
    }

    fn begin_checks(&mut self) {
        self.saved.borrow_mut().retain(|_, file| !file.hides_a_real_one);
    }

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
            let count = messages_left_out;
            let more = msg!("… and {count} more message" | "… and {count} more messages", count);
            outcome.messages += &(more.for_person() + "\n");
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
