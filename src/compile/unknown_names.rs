//! Errors for names that mean nothing, with what was probably meant.

use super::builder::Kind;
use super::declarations::Declarations;
use super::{Compiler, Mode, Namespace};
use crate::common::spelling::did_you_mean;
use crate::common::{Result, problem};
use crate::library;
use crate::syntax::ast::{Call, Name};

impl Compiler<'_> {
    /// Fails; but in a function in the REPL, where the name may yet be defined, only when it is reached.
    pub(super) fn unknown_name(&mut self, name: &Name, _call: Option<&Call>) -> Result<()> {
        let owns = |function: &&super::TopFunction| {
            let function = &function.definition.function;
            Declarations::of(&function.body).assigned.contains(&name.text)
                || function.parameters.iter().any(|parameter| parameter.name.text == name.text)
        };
        let mut problem = problem!("There is nothing called `{}` here.", name.text).at(name.span);
        let locals = self
            .code
            .variables
            .keys()
            .chain(self.code.scoped.iter().map(|(name, _)| name))
            .map(|name| &**name);
        problem.hints = match self.unit.names.functions.values().find(owns) {
            Some(owner) => {
                vec![format!("`{}` exists only inside {}.", name.text, owner.signature.title())]
            }
            None => did_you_mean(&name.text, locals)
                .map_or_else(|| hints_for(&name.text, &self.unit.names), |hint| vec![hint]),
        };
        if self.mode != Mode::Repl || self.code.kind == Kind::TopLevel {
            return Err(problem);
        }
        self.fail_here(problem, name.span);
        Ok(())
    }
}

/// Also used for the names that turn out to be unknown only as the program runs, such as `xs.lenght`.
pub fn hints_for(name: &str, names: &Namespace) -> Vec<String> {
    let own = names.variables.keys().chain(names.functions.keys()).map(|name| &**name);
    did_you_mean(name, own.chain(library::all().map(|builtin| builtin.name))).into_iter().collect()
}
