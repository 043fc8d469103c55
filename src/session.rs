//! One interpreter: scripts and REPL entries that share their variables.

use std::path::PathBuf;

use crate::common::{Cause, Diagnostic, Problem, Result, Severity};
pub use crate::compile::Mode;
use crate::compile::{self, Compiled, Context, warnings};
use crate::runtime::faults::doubts::Doubt;
use crate::runtime::value::Signature;
use crate::runtime::{Answer, Platform, Value, Vm};

#[derive(Clone)]
pub struct Script<'a> {
    /// What messages call it.
    pub name: &'a str,
    /// Its file, beside which other files are looked for.
    pub path: Option<PathBuf>,
    pub text: &'a str,
}

/// A script that is compiled, and must be the next to run.
pub struct Prepared {
    top_level: u32,
    used_before: Vec<PathBuf>,
}

pub struct Session {
    pub vm: Vm,
    pub context: Context,
    /// How many scripts have got as far as running.
    pub runs: usize,
    /// The files that had been used when the latest of them began.
    used_before: Vec<PathBuf>,
}

impl Session {
    pub fn new(platform: Box<dyn Platform>) -> Self {
        Self {
            vm: Vm::new(platform),
            context: Context::default(),
            runs: 0,
            used_before: Vec::new(),
        }
    }

    /// Warnings and failed checks go to the platform, and the checks are counted in `vm.checks`.
    pub fn run(&mut self, script: Script, mode: Mode) -> Result<()> {
        let prepared = self.prepare(script, mode)?;
        self.run_prepared(prepared)
    }

    /// The first half of [`Self::run`]: it finds the errors that keep a script from starting.
    pub fn prepare(&mut self, script: Script, mode: Mode) -> Result<Prepared> {
        let used_before: Vec<PathBuf> = self.context.modules.keys().cloned().collect();
        let source = self.vm.sources.add(script.name, script.path, script.text);
        let Compiled { top_level, scope, .. } =
            compile::compile(&mut self.vm, &mut self.context, &source, mode)?;
        let (warnings, doubts) =
            warnings::for_run(&scope, &self.context.names, &self.vm.sources, mode);
        self.vm.state::<Vec<Doubt>>().extend(doubts);
        for warning in warnings {
            self.vm.report(Severity::Warning, &warning);
        }
        Ok(Prepared { top_level, used_before })
    }

    pub fn run_prepared(&mut self, Prepared { top_level, used_before }: Prepared) -> Result<()> {
        self.runs += 1;
        self.used_before = used_before;
        self.vm.run_top_level(top_level).map_err(|problem| self.after_failure(problem))
    }

    /// Goes on with a run that has paused with a [request](Vm::request).
    pub fn resume(&mut self, answer: Answer) -> Result<()> {
        self.vm.resume_with(answer).map_err(|problem| self.after_failure(problem))
    }

    fn after_failure(&mut self, mut problem: Problem) -> Problem {
        if problem.cause != Cause::Paused {
            // A file that may not have run to its end can be mended and used again.
            self.context.modules.retain(|file, _| self.used_before.contains(file));
        }
        if let Some(name) = problem.unknown_name.take() {
            problem.hints.extend(compile::hints_for(&name, &self.context.names));
        }
        problem
    }

    /// What is wrong with a script, as far as can be told without running it.
    pub fn lint(&mut self, script: Script) -> Vec<Diagnostic> {
        let source = self.vm.sources.add(script.name, script.path, script.text);
        let (errors, warnings) = compile::lint(&mut self.vm, &self.context, &source);
        let warnings =
            warnings.iter().map(|it| Diagnostic::new(Severity::Warning, it, &self.vm.sources));
        let mut found = Vec::from_iter(errors.iter().map(|it| self.diagnostic(it)).chain(warnings));
        found.sort_by_key(Diagnostic::position);
        found
    }

    pub fn diagnostic(&self, problem: &Problem) -> Diagnostic {
        Diagnostic::new(Severity::Error, problem, &self.vm.sources)
    }

    /// The top-level variables that have values, oldest first.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.context
            .names
            .variables
            .iter()
            .filter_map(|(name, &global)| Some((&**name, self.vm.global(global)?)))
    }

    /// The top-level functions and records, oldest first.
    pub fn functions(&self) -> impl Iterator<Item = (&str, &Signature)> {
        self.context.names.functions.iter().map(|(name, function)| (&**name, &*function.signature))
    }

    /// Whether a top-level variable, function or record has this name.
    pub fn defines(&self, name: &str) -> bool {
        self.lookup(name).is_some() || self.context.names.functions.contains_key(name)
    }

    /// The value of a top-level variable.
    pub fn lookup(&self, name: &str) -> Option<&Value> {
        self.vm.global(*self.context.names.variables.get(name)?)
    }
}
