//! Errors for names that mean nothing, with what was probably meant.

mod elsewhere;
mod glossaries;
mod habits;
mod likeness;
mod line;
mod unquoted;

use self::line::Line;
use super::builder::Kind;
use super::{Compiler, Mode, Namespace};
use crate::common::Result;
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
        let mut problem =
            problem!("There is nothing called `{text}` here.", text = name.text).at(name.span);
        if let Some(hint) = likeness::same_letters(&name.text, own.iter().copied()) {
            problem = problem.hint(hint);
        } else if let Some((span, hint)) = elsewhere::find(name, &self.unit) {
            problem = problem.label(span, "it is made here").hint(hint);
        } else {
            problem.hints = hints(&line).into_iter().map(Into::into).collect();
        }
        if self.mode != Mode::Repl || self.code.kind == Kind::TopLevel {
            return Err(problem);
        }
        self.fail_here(problem, name.span);
        Ok(())
    }
}

fn hints(line: &Line) -> Vec<String> {
    let as_text = unquoted::as_text(line);
    let sure = || as_text.as_ref().filter(|it| it.is_sure && line.nearest_own().is_none());
    let certain = habits::hint(line)
        .or_else(|| sure().map(|as_text| as_text.hint.clone()))
        .or_else(|| likeness::respelling(line.name));
    let as_text = as_text.map(|as_text| as_text.hint);
    let hints = match certain {
        Some(hint) => [Some(hint), None],
        None if line.is_function() => [Some(function_hint(line)), as_text],
        None if line.is_capitalised() && line.nearest_own().is_none() && as_text.is_some() => {
            [as_text, None]
        }
        None => [Some(variable_hint(line)), as_text],
    };
    hints.into_iter().flatten().collect()
}

fn function_hint(line: &Line) -> String {
    let name = line.name;
    likeness::translation(name)
        .or_else(|| likeness::misspelling(name, line.own))
        .or_else(|| unquoted::as_comment(line))
        .unwrap_or_else(|| {
            format!(
                "`help` lists the built-in commands. To make your own, write `function {name}(…) \
                 {{ … }}`."
            )
        })
}

fn variable_hint(line: &Line) -> String {
    let name = line.name;
    match (line.nearest_own(), line.word(1)) {
        (Some(meant), _) => format!("Did you mean `{meant}`?"),
        (_, "==") if line.begins_statement() => {
            format!("`==` compares. One `=` makes a variable: `{name} = …`.")
        }
        _ if line.is_updated() => {
            format!("Give it a first value before this line, as in `{name} = 0`.")
        }
        _ => likeness::of_value(name).unwrap_or_else(|| {
            format!("A variable must get a value before it is used, as in `{name} = …`.")
        }),
    }
}

fn own_names(names: &Namespace) -> impl Iterator<Item = &str> {
    names.variables.keys().chain(names.functions.keys()).map(|name| &**name)
}

/// For the names that turn out to be unknown only as the program runs, such as `xs.lenght`.
pub fn hints_for(name: &str, names: &Namespace) -> Vec<String> {
    let functions: Vec<&str> = names.functions.keys().map(|name| &**name).collect();
    Vec::from_iter(
        likeness::respelling(name)
            .or_else(|| likeness::translation(name))
            .or_else(|| likeness::misspelling(name, &functions)),
    )
}
