//! The program under test: which code it is, and what it may not do.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use crate::common::{Result, SourceId};
use crate::runtime::Vm;
use crate::runtime::instruction::Instruction;
use crate::runtime::program::Callee;
use crate::runtime::{Builtin, faults};

/// The only folder whose scripts a submission may use.
const FOLDER_FOR_STUDENTS: &str = "for_students";

#[derive(Default)]
pub struct Tested {
    /// Without a submission, these are the program under test.
    pub used_files: Vec<SourceId>,
    pub submission: Option<Submission>,
    pub(super) bans: Vec<Ban>,
}

/// A stranger's program, which is loaded before the checks that judge it.
pub struct Submission {
    /// The numbers of its sources.
    pub sources: Range<u32>,
    /// Whether its top level is running.
    pub is_loading: bool,
    /// What its top level printed.
    pub output: String,
    called_while_loading: HashSet<&'static str>,
    forbidden_too_late: Vec<&'static str>,
}

impl Submission {
    pub fn new(first_source: SourceId) -> Self {
        Self {
            sources: first_source.0..u32::MAX,
            is_loading: true,
            output: String::new(),
            called_while_loading: HashSet::new(),
            forbidden_too_late: Vec::new(),
        }
    }
}

pub(super) struct Ban {
    builtin: &'static str,
    /// Set when the checks and the program are one, and cannot be told apart by their files.
    is_for_everyone: bool,
}

impl Tested {
    pub fn is_submission(&self, source: SourceId) -> bool {
        self.submission.as_ref().is_some_and(|it| it.sources.contains(&source.0))
    }

    /// The built-ins that a submission's top level used before the checks forbade them.
    pub fn forbidden_too_late(&self) -> &[&'static str] {
        self.submission.as_ref().map_or(&[], |it| &it.forbidden_too_late)
    }

    fn includes(&self, source: SourceId) -> bool {
        match self.submission {
            Some(_) => self.is_submission(source),
            None => self.used_files.contains(&source),
        }
    }

    pub(in crate::runtime) fn loading(&mut self) -> Option<&mut Submission> {
        self.submission.as_mut().filter(|it| it.is_loading)
    }

    pub fn forbid_to_submission(&mut self, builtin: &'static str) {
        self.bans.push(Ban { builtin, is_for_everyone: false });
    }

    pub(in crate::runtime) fn forbids(&self, builtin: &str) -> bool {
        self.bans.iter().any(|ban| ban.builtin == builtin)
    }
}

impl Vm {
    /// Whether the code that is running belongs to a submission.
    pub fn is_in_submission(&self) -> bool {
        self.tested.is_submission(self.span().source)
    }

    /// Whether it belongs to the checks of a submission.
    pub fn is_in_checks(&self) -> bool {
        self.tested.submission.is_some() && !self.is_in_submission()
    }

    /// Holds until the task ends, or for good outside a task.
    pub fn forbid(&mut self, builtin: &'static str) {
        let (source, tested) = (self.span().source, &mut self.tested);
        if tested.is_submission(source) {
            return;
        }
        let Some(submission) = &mut tested.submission else {
            let is_for_everyone = tested.used_files.is_empty() || tested.includes(source);
            return tested.bans.push(Ban { builtin, is_for_everyone });
        };
        if submission.called_while_loading.remove(builtin) {
            submission.forbidden_too_late.push(builtin);
        }
        tested.forbid_to_submission(builtin);
    }

    #[inline]
    pub(in crate::runtime) fn check_allowed(&mut self, builtin: &'static Builtin) -> Result<()> {
        if self.tested.bans.is_empty() && self.tested.submission.is_none() {
            return Ok(());
        }
        self.check_bans(builtin.name)
    }

    /// Fails if the running code may not use this built-in, verb or loop.
    #[inline(never)]
    pub fn check_bans(&mut self, builtin: &'static str) -> Result<()> {
        let applies = |ban: &Ban| match ban.is_for_everyone {
            _ if ban.builtin != builtin => false,
            true => !(self.checks.is_checking && self.depth() == 0),
            false => self.is_called_for_tested(builtin),
        };
        if self.tested.bans.iter().any(applies) {
            return Err(faults::forbidden(builtin));
        }
        if let Some(submission) = self.tested.loading() {
            submission.called_while_loading.insert(builtin);
        }
        Ok(())
    }

    /// After `my_sort = sorted`, it is the checks that make the call, but not by their own choice.
    fn is_called_for_tested(&self, builtin: &str) -> bool {
        let is_by_name = || match self.program.code[self.next - 1] {
            Instruction::CallSite { site, .. } => {
                let callee = self.program.sites[site as usize].callee;
                matches!(callee, Callee::Builtin(named) if named.name == builtin)
            }
            _ => false,
        };
        let was_taken = |&(name, by): &(&str, _)| name == builtin && self.tested.includes(by);
        self.tested.includes(self.span().source)
            || !is_by_name() && self.program.builtins_as_values.iter().any(was_taken)
    }

    /// Other scripts are the checks, a solution or a classmate's work.
    pub(in crate::runtime) fn refuse_script(
        &mut self,
        path: &Path,
        reader: SourceId,
    ) -> Result<()> {
        if !self.tested.is_submission(reader) {
            return Ok(());
        }
        let real = self.platform.identity_of(path);
        let name = real.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_given = real.parent().is_some_and(|folder| folder.ends_with(FOLDER_FOR_STUDENTS));
        if name.contains(".zel") && !is_given {
            return Err(problem!("A program that is being checked cannot read other scripts.")
                .hint(msg!("Put all of your code into the one file that you hand in.")));
        }
        Ok(())
    }
}
