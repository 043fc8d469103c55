//! Errors for names that mean nothing, with what was probably meant.

mod elsewhere;
mod glossaries;
mod likeness;
mod line;

use self::line::Line;
use super::builder::Kind;
use super::{Compiler, Mode, Namespace};
use crate::common::{Result, problem};
use crate::syntax::ast::{Call, Name};

impl Compiler<'_> {
    /// Fails; but in a function in the REPL, where the name may yet be defined, only when it is reached.
    pub(super) fn unknown_name(&mut self, name: &Name, call: Option<&Call>) -> Result<()> {
        if self.lacking_name(name) {
            return Ok(());
        }
        let scoped = self.code.scoped.iter().map(|(name, _)| name);
        let locals = scoped.chain(self.code.variables.keys()).map(|name| &**name);
        let own: Vec<&str> = locals.chain(own_names(&self.unit.names)).collect();
        let line = Line::around(name, call, self.sources.get(name.span.source), &own);
        let mut problem = problem!("There is nothing called `{}` here.", name.text).at(name.span);
        if let Some(hint) = line.own_but_for_case() {
            problem = problem.hint(hint);
        } else if let Some((span, hint)) = elsewhere::find(name, &self.unit) {
            problem = problem.label(span, "it is made here").hint(hint);
        } else {
            problem.hints = line.hints();
        }
        if self.mode != Mode::Repl || self.code.kind == Kind::TopLevel {
            return Err(problem);
        }
        self.fail_here(problem, name.span);
        Ok(())
    }
}

fn own_names(names: &Namespace) -> impl Iterator<Item = &str> {
    names.variables.keys().chain(names.functions.keys()).map(|name| &**name)
}

/// For the names that turn out to be unknown only as the program runs, such as `xs.lenght`.
pub fn hints_for(name: &str, names: &Namespace) -> Vec<String> {
    let functions: Vec<&str> = names.functions.keys().map(|name| &**name).collect();
    Vec::from_iter(likeness::translation(name).or_else(|| likeness::misspelling(name, &functions)))
}
