//! Errors for names that mean nothing, with what was probably meant.

mod elsewhere;
mod glossaries;
mod habits;
mod likeness;
mod line;
mod unquoted;

use std::rc::Rc;

use self::likeness::Hint;
use self::line::Line;
use super::calls::{Given, mismatch};
use super::{Compiler, Mode, Namespace, Part};
use crate::common::{Edit, Message, Problem, Result};
use crate::resolve::{self, Kind, Meaning};
use crate::syntax::TokenKind;
use crate::syntax::ast::{Call, Name};

/// Finding a hint reads the whole script again, so mistakes beyond these get none.
const MOST_EXPLAINED: usize = 50;

impl Compiler<'_> {
    /// Whether an unknown name fails only when it is reached: in checks, where the submission
    /// lacks it, and in a function in the REPL, where it may yet be defined.
    pub(super) fn can_wait_for_names(&self) -> bool {
        matches!(self.context.part, Part::Checks(_))
            || self.mode == Mode::Repl && self.code.scope.kind != Kind::TopLevel
    }

    pub(super) fn unknown_name(&mut self, name: &Name, call: Option<&Call>) -> Result<()> {
        if self.lacking_name(name) {
            return Ok(());
        }
        let line = self.line_of(name.span);
        // A name that was never made is one mistake, however often it is used.
        let missing =
            (name.text.clone(), call.is_none().then_some(self.code.scope.function.body.span));
        if self.mistakes.misread_lines.contains(&line) || self.mistakes.missing.contains(&missing) {
            return Ok(());
        }
        let mut problem =
            problem!("There is nothing called `{name}` here.", name = name.text).at(name.span);
        let is_explained = self.mistakes.found.len() < MOST_EXPLAINED;
        let meant = is_explained.then(|| self.explain(&mut problem, name, call)).flatten();
        if self.can_wait_for_names() {
            self.fail_here(problem, name.span);
            return Ok(());
        }
        let is_slip = meant.as_ref().is_some_and(|meant| crate::library::find(meant).is_some());
        if meant.is_none() {
            self.mistakes.misread_lines.insert(line);
        }
        if !is_slip {
            self.mistakes.missing.insert(missing);
            self.unit.names.doubtful.extend(meant.into_iter().chain([name.text.clone()]));
        }
        if self.mistakes.lacks_a_file && !is_slip { Ok(()) } else { self.mistakes.note(problem) }
    }

    /// Adds hints, and gives the name that was probably meant.
    fn explain(&self, problem: &mut Problem, name: &Name, call: Option<&Call>) -> Option<Rc<str>> {
        let (names, scope) = (&self.unit.names, &self.code.scope);
        let scoped = self.code.scoped.iter().map(|(name, _)| &name.text);
        let locals = scoped.chain(scope.variables.keys()).map(|name| &**name);
        let own: Vec<&str> = locals.chain(names.own_names()).collect();
        let elsewhere = || {
            let earlier = names.functions.values().map(|it| &it.definition);
            let earlier = earlier.filter(|it| it.name.span.source != self.unit.span().source);
            let earlier = earlier.map(|it| resolve::top_function(it, names, self.sources));
            let mut scopes = std::iter::once(self.files[&self.unit.span()].clone()).chain(earlier);
            scopes.find_map(|scope| elsewhere::find(&name.text, &scope))
        };
        let hints = if let Some(hint) = self.member_hint(name, call) {
            vec![hint.into()]
        } else if let Some(hint) = likeness::same_letters(&name.text, own.iter().copied()) {
            vec![hint]
        } else if let Some((span, hint)) = elsewhere() {
            problem.labels.push((span, msg!("it is made here")));
            vec![hint.into()]
        } else {
            hints(&Line::around(name, call, self.sources.get(name.span.source), &own))
        };
        problem.hints.extend(hints.iter().map(|hint| hint.message.clone()));
        let meant = hints.into_iter().next()?.meant?;
        let fits = match call {
            Some(call) => self.function(&meant).is_some_and(|function| {
                mismatch(&function, &Vec::from_iter(call.arguments.iter().map(Given::of))).is_none()
            }),
            None => own.contains(&&*meant) || !matches!(names.meaning(&meant), Meaning::Unknown),
        };
        problem.fixes.extend(fits.then(|| Edit { span: name.span, text: meant.to_string() }));
        Some(meant)
    }
}

fn hints(line: &Line) -> Vec<Hint> {
    let as_text = unquoted::as_text(line);
    let sure = || as_text.as_ref().filter(|it| it.is_sure && line.nearest_own().is_none());
    let certain = (habits::hint(line).or_else(|| sure().map(|as_text| as_text.hint.clone())))
        .map(Hint::from)
        .or_else(|| likeness::respelling(line.name));
    let as_text = as_text.map(|as_text| as_text.hint.into());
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

fn function_hint(line: &Line) -> Hint {
    let name = line.name;
    let general = || {
        msg!(
            "`help` lists the built-in commands. To make your own, write `function {name}(…) \
             {{ … }}`.",
            name
        )
    };
    likeness::translation(name)
        .or_else(|| likeness::misspelling(name, line.own))
        .unwrap_or_else(|| unquoted::as_comment(line).unwrap_or_else(general).into())
}

fn variable_hint(line: &Line) -> Hint {
    let name = line.name;
    match (line.nearest_own(), line.word(1)) {
        (Some(meant), _) => Hint::did_you_mean(meant),
        (_, "==") if line.begins_statement() => {
            msg!("`==` compares. One `=` makes a variable: `{name} = …`.", name).into()
        }
        (_, sign) if line.is_updated() => {
            let value = match (sign, line.word(2)) {
                ("*=", _) => "1",
                (_, "[") => "[]",
                _ if line.is(2, TokenKind::Text) => "\"\"",
                ("+=" | "-=", _) => "0",
                _ => "…",
            };
            msg!("Give it a first value before this line, as in `{name} = {value}`.", name, value)
                .into()
        }
        _ => likeness::of_value(name).unwrap_or_else(|| {
            msg!("A variable must get a value before it is used, as in `{name} = …`.", name).into()
        }),
    }
}

/// For the names that turn out to be unknown only as the program runs, such as `xs.lenght`.
pub fn hints_for(name: &str, names: &Namespace) -> Vec<Message> {
    let functions: Vec<&str> = names.functions.keys().map(|name| &**name).collect();
    let hint = likeness::respelling(name)
        .or_else(|| likeness::translation(name))
        .or_else(|| likeness::misspelling(name, &functions));
    Vec::from_iter(hint.map(|hint| hint.message))
}
