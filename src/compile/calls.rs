//! Calls, in brackets, as commands, after a dot and after a pipe.

use super::assignments::Place;
use super::dots::Dotted;
use super::loops::Literal;
use super::names::{Known, Variable};
use super::{Compiler, Mode, add};
use crate::common::{Problem, Result, Span};
use crate::library;
use crate::resolve::walk::each_expression;
use crate::resolve::{Kind, Meaning};
use crate::runtime::builtin::Kind as BuiltinKind;
use crate::runtime::builtin::binding::bind;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Callee, PathStep, Site};
use crate::runtime::{Builtin, Trait};
use crate::syntax::ast::{Argument, Call, CallStyle, Expr, ExprKind, Name};

/// An argument on its way into a call.
#[derive(Clone, Copy)]
pub struct Given<'e> {
    pub name: Option<&'e Name>,
    pub source: Source<'e>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Source<'e> {
    Expr(&'e Expr),
    /// Already evaluated.
    Register(Register),
    Place(&'e Place),
}

impl<'e> Given<'e> {
    pub fn unnamed(source: Source<'e>, span: Span) -> Self {
        Self { name: None, source, span }
    }

    pub fn expr(&self) -> Option<&'e Expr> {
        if let Source::Expr(expr) = self.source { Some(expr) } else { None }
    }

    pub fn of(argument: &'e Argument) -> Self {
        Self {
            name: argument.name.as_ref(),
            source: Source::Expr(&argument.value),
            span: argument.value.span,
        }
    }
}

pub fn names_of(arguments: &[Given]) -> Vec<std::rc::Rc<str>> {
    arguments.iter().filter_map(|argument| Some(argument.name?.text.clone())).collect()
}

/// Whether the first argument is a number written out, which the first parameter does not take.
fn cannot_lead(builtin: &Builtin, arguments: &[Given]) -> bool {
    let (Some(first), Some(Source::Expr(given))) =
        (builtin.parameters.first(), arguments.first().map(|it| it.source))
    else {
        return false;
    };
    matches!(Literal::of(given), Some(Literal::Whole(whole)) if !(first.accepts)(&whole.into()))
}

/// Whether this is a name that the later arguments have too.
fn is_read_again(argument: &Expr, later: &[&Expr]) -> bool {
    let (Some(name), mut found) = (argument.as_name(), false) else { return false };
    for expr in later {
        each_expression(expr, &mut |part| {
            found |= part.as_name().is_some_and(|it| it.text == name.text)
        });
    }
    found
}

/// Why the arguments do not fit the function, if they do not.
pub fn mismatch(function: &Known, arguments: &[Given]) -> Option<Problem> {
    let names = names_of(arguments);
    match function {
        Known::Defined(_, signature) => {
            bind(&**signature, arguments.len(), &names, 0, |_, _| {}).err()
        }
        // Whether a leading parameter is filled is known only as the program runs.
        Known::Builtin(builtin) => {
            let [with, without] = [0, builtin.skipped(&[], &names)]
                .map(|skipped| bind(*builtin, arguments.len(), &names, skipped, |_, _| {}));
            if cannot_lead(builtin, arguments) { without } else { with.or(without) }.err()
        }
    }
}

impl Compiler<'_> {
    /// Without a `to`, the result is thrown away.
    pub(super) fn call(&mut self, call: &Call, to: Option<Register>, span: Span) -> Result<()> {
        let result = to.unwrap_or_else(|| self.code.temporary());
        if let Some(name) = call.after_dot().filter(|it| !self.selectors(&it.text).is_empty()) {
            return self.method_call(call, name, result, to.is_none(), span);
        }
        self.refuse_module(call)?;
        let topic = self.help_topic(call).or_else(|| self.postponed_todo(call));
        let arguments: Vec<Given> = match &topic {
            Some(topic) => vec![Given::unnamed(Source::Expr(topic), topic.span)],
            None => call.arguments.iter().map(Given::of).collect(),
        };
        let name = if let ExprKind::Name(name) = &call.callee.kind { Some(name) } else { None };
        let (variable, function) = name.map_or((None, None), |name| self.callees(name, call.style));
        if call.style == CallStyle::CommandFromBracket
            && function.as_ref().is_some_and(Known::gives_value)
        {
            self.mistakes.note(self.two_readings(call, span))?;
        }
        let is_command =
            variable.is_none() && function.as_ref().is_some_and(|function| !function.gives_value());
        match (name, variable, function) {
            (_, None, Some(Known::Builtin(builtin)))
                if to.is_none() && self.push_in_place(builtin, &arguments, result, span)? => {}
            (_, None, Some(function)) => self.known_call(&function, &arguments, result, span)?,
            (Some(name), Some(variable), Some(function)) => {
                self.variable_or_function(name, &variable, &function, &arguments, result, span)?
            }
            (Some(name), None, None) if matches!(self.meaning(name), Meaning::Unknown) => {
                if self.mode != Mode::Repl || self.code.scope.kind != Kind::Lambda {
                    self.unknown_name(name, Some(call))?;
                    // The arguments never run, but may have mistakes of their own.
                    return if self.mistakes.goes_on {
                        self.arguments(&arguments).map(drop)
                    } else {
                        Ok(())
                    };
                }
                let (callee, first) =
                    (self.awaited_function(&name.text), self.arguments(&arguments)?);
                self.emit_call(callee, &arguments, first, result, span);
            }
            _ => {
                let later: Vec<&Expr> =
                    call.arguments.iter().map(|argument| &argument.value).collect();
                let callee = self.operand_before(&call.callee, &later, None)?;
                let (first, hint) = (self.arguments(&arguments)?, self.meant_instead_of(call));
                let site = add(
                    &mut self.program.sites,
                    Site::new(Callee::Value(callee), names_of(&arguments), hint),
                );
                self.code.prepare_call(span);
                let sources: Vec<Span> = arguments
                    .iter()
                    .map(|argument| argument.span)
                    .chain([call.callee.span])
                    .collect();
                self.code.emit_with(
                    Instruction::CallSite {
                        to: result,
                        first,
                        count: arguments.len() as u32,
                        site,
                    },
                    span,
                    &sources,
                );
            }
        }
        if to.is_none() && !is_command {
            self.code.clear(result, 1, span);
        }
        Ok(())
    }

    fn method_call(
        &mut self,
        call: &Call,
        name: &Name,
        to: Register,
        is_discarded: bool,
        span: Span,
    ) -> Result<()> {
        let gives_value = self.selectors(&name.text).iter().all(|it| it.signatures[0].gives_value);
        if call.style == CallStyle::CommandFromBracket && gives_value {
            self.mistakes.note(self.two_readings(call, span))?;
        }
        let arguments = Vec::from_iter(call.arguments.iter().map(Given::of));
        let (receiver, others) = (arguments[0], Some(&arguments[1..]));
        self.dotted(Dotted { receiver, name, others, is_discarded, span }, to)?;
        if is_discarded {
            self.code.clear(to, 1, span);
        }
        Ok(())
    }

    /// Where only the running program knows which definition is called, one that fits is enough.
    fn fitting(&self, function: &Known, arguments: &[Given]) -> Option<Known> {
        let Known::Defined(callee, signature) = function else { return None };
        let name = signature.name.as_ref()?;
        let signatures: Vec<_> = match *callee {
            Callee::Method(id) => {
                self.selectors(name).iter().find(|it| it.id == id)?.signatures.clone()
            }
            Callee::Slot(slot) => {
                let all = self.unit.names.redefined.get(name)?;
                let is_sure =
                    self.code.scope.kind == Kind::TopLevel && all.iter().all(|it| it.is_outermost);
                all.iter()
                    .filter(|it| !is_sure && it.slot == slot)
                    .map(|it| it.signature.clone())
                    .collect()
            }
            _ => return None,
        };
        signatures
            .into_iter()
            .map(|it| Known::Defined(*callee, it))
            .find(|it| mismatch(it, arguments).is_none())
    }

    /// The variable that a call tries first, and the function for when that holds none.
    pub(super) fn callees(
        &mut self,
        name: &Name,
        style: CallStyle,
    ) -> (Option<Variable>, Option<Known>) {
        if let Some(verb) = library::find(&name.text)
            .filter(|builtin| style == CallStyle::Pipe && builtin.kind == BuiltinKind::Verb)
        {
            return (None, Some(Known::Builtin(verb)));
        }
        match self.variable(name) {
            Some(Variable { root, changing_function: Some(signature), .. }) => (
                None,
                Some(Known::Defined(Callee::Value(self.read(root, 0, name.span)), signature)),
            ),
            variable => (variable, self.function(&name.text)),
        }
    }

    pub(super) fn known_call(
        &mut self,
        function: &Known,
        arguments: &[Given],
        to: Register,
        span: Span,
    ) -> Result<()> {
        let (mark, fitting) = (self.code.mark(), self.fitting(function, arguments));
        let function = fitting.as_ref().unwrap_or(function);
        match (mismatch(function, arguments), function) {
            (Some(problem), _) => {
                self.arguments(arguments)?;
                let hint = matches!(function.callee(), Callee::Method(_))
                    .then_some(msg!("The record before the dot counts as the first argument."));
                let problem = self.explain_mismatch(problem, function, arguments);
                self.fail_here(problem.maybe_hint(hint), span);
            }
            (_, Known::Builtin(builtin)) if self.direct_call(builtin, arguments, to, span)? => {}
            _ if function.is_changing() => self.changing_call(function, arguments, to, span)?,
            (_, Known::Builtin(builtin)) if self.assertion(builtin, arguments, to)? => {}
            _ => {
                let first = self.arguments(arguments)?;
                self.emit_call(function.callee(), arguments, first, to, span);
            }
        }
        self.code.release(mark);
        Ok(())
    }

    /// Evaluates arguments into consecutive temporaries, and gives the first.
    pub(super) fn arguments(&mut self, arguments: &[Given]) -> Result<Register> {
        let first = self.code.registers_in_use();
        const FEW: usize = 8;
        // In `f(xs, length(xs))` the list is fetched last, as that may then be its last use.
        let mut waiting = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let to = self.code.temporary();
            let later =
                Vec::from_iter(arguments[index + 1..].iter().take(FEW).filter_map(Given::expr));
            match argument.expr().filter(|it| arguments.len() <= FEW && is_read_again(it, &later)) {
                Some(expr) => {
                    waiting.push((to, self.operand_before(expr, &later, Some(to))?, argument.span))
                }
                None => self.argument(argument, to)?,
            }
        }
        waiting.into_iter().for_each(|(to, from, span)| self.code.transfer(to, from, span));
        Ok(first)
    }

    pub(super) fn argument(&mut self, argument: &Given, to: Register) -> Result<()> {
        match argument.source {
            Source::Expr(expr) => return self.expression_to_read(expr, to),
            Source::Register(from) => self.code.transfer(to, from, argument.span),
            Source::Place(place) => self.read_place(place, to),
        }
        Ok(())
    }

    /// Reads a place, and leaves its keys for another use.
    pub(super) fn read_place(&mut self, place: &Place, to: Register) {
        let (mark, span) = (self.code.mark(), place.span);
        let mut of = self.read(place.path.root, to, span);
        self.code.hold();
        for step in &place.path.steps {
            let instruction = match *step {
                PathStep::Index(key) => Instruction::Index { to, of, key },
                PathStep::Field(field) => Instruction::Field { to, of, field, skip: 0 },
            };
            self.code.emit(instruction, span);
            of = to;
        }
        self.code.transfer(to, of, span);
        self.code.stop_holding(mark);
    }

    pub(super) fn emit_call(
        &mut self,
        callee: Callee,
        arguments: &[Given],
        first: Register,
        to: Register,
        span: Span,
    ) {
        self.code.prepare_call(span);
        let (names, count) = (names_of(arguments), arguments.len() as u32);
        let instruction = match callee {
            Callee::Slot(slot) if names.is_empty() => Instruction::Call { to, first, count, slot },
            _ => Instruction::CallSite {
                to,
                first,
                count,
                site: add(&mut self.program.sites, Site::new(callee, names, None)),
            },
        };
        self.code.emit_with(
            instruction,
            span,
            &Vec::from_iter(arguments.iter().map(|argument| argument.span)),
        );
    }

    /// A call skips a variable that holds no function.
    fn variable_or_function(
        &mut self,
        name: &Name,
        variable: &Variable,
        function: &Known,
        arguments: &[Given],
        to: Register,
        span: Span,
    ) -> Result<()> {
        // Arguments are compiled once where possible, as nested calls would double the code each time.
        let mut arguments = arguments.to_vec();
        for argument in arguments.iter_mut().filter(|_| !function.is_changing()) {
            if let Source::Expr(expr) = argument.source {
                argument.source = Source::Register(self.in_a_row([expr])?.0);
            }
        }
        self.through_variable(name, variable, &arguments, to, span, |compiler| {
            compiler.fallback_call(function, &arguments, to, span)
        })
    }

    /// Calls the variable if it holds a function, and does `otherwise` if not.
    pub(super) fn through_variable(
        &mut self,
        name: &Name,
        variable: &Variable,
        arguments: &[Given],
        to: Register,
        span: Span,
        otherwise: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (no_function, end, spare) =
            (self.code.label(), self.code.label(), self.code.temporary());
        let value = self.peek(variable.root, spare, name.span);
        self.code.emit(Instruction::JumpUnlessFunction { value, target: no_function }, name.span);
        let mark = self.code.mark();
        self.perhaps(|compiler| {
            compiler
                .arguments(arguments)
                .map(|first| compiler.emit_call(Callee::Value(value), arguments, first, to, span))
        })?;
        self.code.release(mark);
        self.code.jump(end, span);
        self.code.place(no_function);
        if value == spare {
            self.code.clear(spare, 1, span);
        }
        self.perhaps(otherwise)?;
        self.code.place(end);
        Ok(())
    }

    /// The name may turn out to mean a field or a variable, so a call that would fail is no sure mistake.
    pub(super) fn fallback_call(
        &mut self,
        function: &Known,
        arguments: &[Given],
        to: Register,
        span: Span,
    ) -> Result<()> {
        let foreseen = self.foreseen.len();
        self.known_call(function, arguments, to, span)?;
        self.foreseen.truncate(foreseen);
        Ok(())
    }

    /// `help games` and `help king` name a topic, rather than pass a value.
    fn help_topic(&self, call: &Call) -> Option<Expr> {
        let (ExprKind::Name(callee), [Argument { name: None, value }]) =
            (&call.callee.kind, &call.arguments[..])
        else {
            return None;
        };
        let is_help = matches!(self.function(&callee.text), Some(Known::Builtin(builtin)) if builtin.has(Trait::TakesBareWord));
        let words = is_help.then(|| self.bare_words(value))??;
        Some(Expr { kind: ExprKind::Text(words), span: value.span })
    }

    /// Names in a row that the program has not defined, as in `help random number`.
    fn bare_words(&self, value: &Expr) -> Option<String> {
        match &value.kind {
            ExprKind::Name(word) => {
                let is_own =
                    matches!(self.meaning(word), Meaning::Variable(_) | Meaning::Function(_));
                (!is_own).then(|| word.text.to_string())
            }
            ExprKind::Call(call) if call.style == CallStyle::Command => {
                let [Argument { name: None, value }] = &call.arguments[..] else { return None };
                Some([self.bare_words(&call.callee)?, self.bare_words(value)?].join(" "))
            }
            _ => None,
        }
    }
}
