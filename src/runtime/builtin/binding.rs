//! Matching the arguments of a call with parameters, for built-ins and users' functions alike.

use std::rc::Rc;

use super::{Builtin, Role};
use crate::common::spelling::closest;
use crate::common::{Noun, Problem, Result};
use crate::runtime::value::{Signature, Value};

/// Something that can be called.
pub trait Parameters {
    fn title(&self) -> Noun;
    fn usage(&self) -> String;
    fn count(&self) -> usize;
    fn name(&self, position: usize) -> &str;
    fn is_required(&self, position: usize) -> bool;

    /// The parameter that takes all further unnamed arguments.
    fn rest(&self) -> Option<usize> {
        None
    }
}

impl Parameters for Builtin {
    fn title(&self) -> Noun {
        Noun::verbatim(format!("`{}`", self.name))
    }

    fn usage(&self) -> String {
        self.usage()
    }

    fn count(&self) -> usize {
        self.parameters.len()
    }

    fn name(&self, position: usize) -> &str {
        self.parameters[position].name
    }

    fn is_required(&self, position: usize) -> bool {
        self.parameters[position].is_required()
    }

    fn rest(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.role == Role::Rest)
    }
}

impl Parameters for Signature {
    fn title(&self) -> Noun {
        self.title()
    }

    fn usage(&self) -> String {
        self.usage()
    }

    fn count(&self) -> usize {
        self.parameters.len()
    }

    fn name(&self, position: usize) -> &str {
        &self.parameters[position]
    }

    fn is_required(&self, position: usize) -> bool {
        self.defaults[position].is_none()
    }
}

impl Builtin {
    /// 1 if the call leaves out the leading parameter, otherwise 0.
    #[inline]
    pub fn skipped(&self, unnamed: &[Value], names: &[Rc<str>]) -> usize {
        let [leading, others @ ..] = self.parameters else { return 0 };
        if leading.role != Role::Leading {
            return 0;
        }
        let Some(first) = unnamed.first().filter(|first| (leading.accepts)(first)) else {
            // After `tom = turtle` without brackets, the fault in `tom.forward 10` is `tom`.
            let was_meant_to_lead =
                unnamed.len() > self.required().count() && unnamed[0].is_function();
            return usize::from(!was_meant_to_lead);
        };
        // In `turn_to tom`, the one turtle is the target, though it could have led.
        let still_needed = others
            .iter()
            .filter(|other| other.is_required() && !names.iter().any(|name| **name == *other.name));
        let serves_next = unnamed.len() <= still_needed.count()
            && others.first().is_some_and(|next| (next.accepts)(first));
        usize::from(serves_next || names.iter().any(|name| **name == *leading.name))
    }
}

/// Calls `place(argument, slot)` for each of `given` arguments, of which the last have `names`.
/// Slots past the parameters are for a rest parameter. The first `skipped` parameters take no unnamed argument.
#[inline]
pub fn bind(
    callee: &impl Parameters,
    given: usize,
    names: &[Rc<str>],
    skipped: usize,
    mut place: impl FnMut(usize, usize),
) -> Result<()> {
    let unnamed = given - names.len();
    let rest = callee.rest();
    let filled = (skipped + unnamed).min(rest.unwrap_or(callee.count()));
    if rest.is_none() && skipped + unnamed > filled {
        return Err(too_many(callee, unnamed, skipped));
    }
    for argument in 0..unnamed {
        let position = skipped + argument;
        place(
            argument,
            if position < filled { position } else { callee.count() + position - filled },
        );
    }
    for (index, name) in names.iter().enumerate() {
        let position = (0..callee.count()).find(|&position| callee.name(position) == &**name);
        match position.ok_or_else(|| unknown_name(callee, name))? {
            position
                if (skipped..filled).contains(&position)
                    || (Some(position) == rest && skipped + unnamed > filled) =>
            {
                return Err(with_usage(
                    problem!(
                        "{function} got its `{name}` twice: once by its place, and once by name.",
                        function = callee.title(),
                        name
                    ),
                    callee,
                ));
            }
            position => place(unnamed + index, position),
        }
    }
    let is_missing = |&position: &usize| {
        callee.is_required(position) && !names.iter().any(|name| &**name == callee.name(position))
    };
    let mut missing = (filled..callee.count()).filter(is_missing).peekable();
    if missing.peek().is_some() {
        let missing = Noun::all_of(missing.map(|position| format!("`{}`", callee.name(position))));
        let function = callee.title();
        let problem = match given {
            0 => problem!("{function} needs a value for {missing}.", function, missing),
            _ => problem!("{function} also needs a value for {missing}.", function, missing),
        };
        return Err(with_usage(problem, callee));
    }
    Ok(())
}

#[cold]
fn with_usage(problem: Problem, callee: &dyn Parameters) -> Problem {
    problem.hint(msg!("It is used like this: {usage}", usage = callee.usage()))
}

#[cold]
fn too_many(callee: &dyn Parameters, given: usize, skipped: usize) -> Problem {
    let (count, function) = (callee.count() - skipped, callee.title());
    let problem = match count {
        0 => problem!("{function} takes no arguments, but it was given {given}.", function, given),
        _ if callee.is_required(callee.count() - 1) => problem!(
            "{function} takes {count} argument, but it was given {given}."
                | "{function} takes {count} arguments, but it was given {given}.",
            count,
            function,
            given
        ),
        _ => problem!(
            "{function} takes at most {count} argument, but it was given {given}."
                | "{function} takes at most {count} arguments, but it was given {given}.",
            count,
            function,
            given
        ),
    };
    with_usage(problem, callee)
}

#[cold]
fn unknown_name(callee: &dyn Parameters, name: &str) -> Problem {
    let meant = closest(name, (0..callee.count()).map(|position| callee.name(position)));
    let problem =
        problem!("{function} has no parameter called `{name}`.", function = callee.title(), name);
    with_usage(
        problem.maybe_hint(meant.map(|meant| msg!("Did you mean `{meant}:`?", meant))),
        callee,
    )
}
