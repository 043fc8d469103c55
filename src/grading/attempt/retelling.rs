//! Telling a learner what went wrong in a lesson's checks, without showing them.
//!
//! Of the checks, only this is ever quoted: a name of hers, the inputs that her function was given,
//! and what it should have made of them.

use crate::common::notation::Comparison;
use crate::common::wording::shortened;
use crate::common::{Message, Problem, Sources, Span};
use crate::library::showing::comparison;
use crate::resolve::Namespace;
use crate::resolve::walk::{each_expression, parts_of};
use crate::runtime::{FailedCheck, Value};
use crate::session::Session;
use crate::syntax::ast::{Expr, ExprKind, StatementKind};

/// The characters of a value that a sentence can hold.
const LONGEST_VALUE: usize = 120;

pub fn retold(session: &mut Session, hers: &Namespace, mut problem: Problem) -> Problem {
    let is_compared = comparison(&mut session.vm).is_some();
    let failed = session.vm.checks.last_failed.take().filter(|it| Some(it.span) == problem.span);
    let (vm, calls) = (&session.vm, std::mem::take(&mut problem.calls));
    let is_hers = |span: Span| vm.tested.is_submission(span.source);
    let own_calls = calls.iter().take_while(|call| is_hers(call.from)).count();
    let piece = |span, is_top_level| Piece::at(span, session, hers, is_top_level);
    problem.labels.retain(|(span, _)| is_hers(*span));
    problem.fixes.retain(|edit| is_hers(edit.span));

    if let Some(message) = problem.for_learner.take() {
        (problem.message, problem.hints) = (message, Vec::new());
    }

    let Some(span) = problem.span.filter(|&span| !is_hers(span)) else {
        let trial =
            calls.get(own_calls).and_then(|it| piece(it.from, own_calls + 1 == calls.len()));
        let trial = trial.and_then(|piece| piece.call_of_hers(&piece.expr));
        problem.calls = calls[..own_calls].to_vec();
        return problem.maybe_hint(
            trial.map(|call| msg!("This happened when the lesson tried `{call}`.", call)),
        );
    };
    let piece = piece(span, calls.is_empty());
    problem.span = problem.labels.first().map(|(span, _)| *span);
    match failed {
        Some(FailedCheck { why, reason: Some(cause), .. }) if is_compared => {
            Problem::new(Message::joined(why.into_iter().chain([cause]), " "))
        }
        Some(FailedCheck { why: Some(why), .. }) => Problem::new(why),
        Some(failed) => piece.and_then(|piece| piece.verdict(&failed)).unwrap_or_else(|| {
            problem!("Your program does not yet do what the lesson asks for.")
                .maybe_hint(failed.reason)
        }),
        None if vm.checks.worded == Some(span) || problem.is_unwritten || !problem.is_mistake() => {
            problem
        }
        None if session.runs < 2 => problem!(
            "This lesson has a mistake in its checks, which is not your fault. Tell your teacher."
        ),
        None if problem.span.is_some() || piece.is_some_and(|it| it.is_about_hers()) => {
            // A hint would be advice on how to write the checks.
            problem.hints =
                vec![msg!("Keep the names and the parameters that the lesson asks for.")];
            problem.labels.clear();
            problem
        }
        None => problem!("Your program gives something that the lesson cannot work with.")
            .hint(msg!("Read again what kind of value is asked for, and whether to `return` it.")),
    }
}

/// An expression of the checks, parsed by itself.
struct Piece<'a> {
    expr: Expr,
    span: Span,
    session: &'a Session,
    hers: &'a Namespace,
    /// Elsewhere a name may be a local variable, whose value is gone.
    is_top_level: bool,
}

impl<'a> Piece<'a> {
    fn at(
        span: Span,
        session: &'a Session,
        hers: &'a Namespace,
        is_top_level: bool,
    ) -> Option<Self> {
        let source = Sources::default().add("", None, session.vm.sources.text(span));
        let statement = crate::syntax::parse(&source).ok()?.statements.pop()?;
        let StatementKind::Expression(expr) = statement.kind else { return None };
        Some(Self { expr, span, session, hers, is_top_level })
    }

    fn span_of(&self, part: &Expr) -> Span {
        let Span { start, .. } = self.span;
        Span { start: start + part.span.start, end: start + part.span.end, ..self.span }
    }

    fn text_of(&self, part: &Expr) -> String {
        shortened(self.session.vm.sources.text(self.span_of(part)), LONGEST_VALUE)
    }

    fn is_her_function(&self, part: &Expr) -> bool {
        let slot = |names: &Namespace| Some(names.functions.get(&part.as_name()?.text)?.slot);
        slot(self.hers).is_some_and(|hers| slot(&self.session.context.names) == Some(hers))
    }

    /// Such as `total`, or `pets.name`.
    fn is_her_variable(&self, part: &Expr) -> bool {
        if let ExprKind::Dot { target, .. } = &part.kind {
            return self.is_her_variable(target);
        }
        let place = |names: &Namespace| names.variables.get(&part.as_name()?.text).copied();
        let is_same = |hers| place(&self.session.context.names) == Some(hers);
        self.is_top_level && place(self.hers).is_some_and(is_same)
    }

    fn is_about_hers(&self) -> bool {
        self.is_her_variable(&self.expr) || self.call_of_hers(&self.expr).is_some()
    }

    /// Whether it is a value written out, which shows no way of working anything out.
    fn is_written_out(&self, part: &Expr) -> bool {
        use ExprKind::{
            Boolean, Call, Decimal, List, Map, Name, Negate, Nothing, Set, Text, Whole,
        };
        let mut is_plain = true;
        each_expression(part, &mut |part| {
            is_plain &= match &part.kind {
                Nothing | Boolean(_) | Whole(_) | Decimal(_) | Text(_) => true,
                List(_) | Set(_) | Map(_) | Negate(_) | Call(_) => true,
                Name(_) => self.is_her_function(part),
                _ => false,
            };
        });
        is_plain
    }

    /// A call of her function, with the values of its arguments.
    fn call_of_hers(&self, part: &Expr) -> Option<String> {
        let ExprKind::Call(call) = &part.kind else { return None };
        let input = |value: &Expr| match value.as_name() {
            _ if self.is_written_out(value) => Some(self.text_of(value)),
            Some(name) if self.is_top_level => {
                let &global = self.session.context.names.variables.get(&name.text)?;
                match self.session.vm.global(global)? {
                    Value::Object(_) => {
                        self.hers.variables.get(&name.text).map(|_| name.text.to_string())
                    }
                    value => Some(value.shortened(LONGEST_VALUE)),
                }
            }
            _ => None,
        };
        let inputs = call.arguments.iter().map(|argument| {
            let label = argument.name.as_ref().map(|name| format!("{}: ", name.text));
            label.unwrap_or_default() + &input(&argument.value).unwrap_or_else(|| "…".into())
        });
        let name = self.is_her_function(&call.callee).then(|| self.text_of(&call.callee))?;
        Some(format!("{name}({})", Vec::from_iter(inputs).join(", ")))
    }

    /// What a false condition says about her program.
    fn verdict(&self, failed: &FailedCheck) -> Option<Problem> {
        if let Some(call) = self.call_of_hers(&self.expr) {
            return Some(problem!("`{call}` gives false, but it should give true.", call));
        }
        let (sides, is_equation) = match &self.expr.kind {
            ExprKind::Compare { rest, .. } => {
                (parts_of(&self.expr), matches!(rest[..], [(Comparison::Equal, _)]))
            }
            ExprKind::Call(call) => {
                let is_near = call.callee.as_name().is_some_and(|name| &*name.text == "near");
                (call.arguments.iter().map(|it| &it.value).take(2).collect(), is_near)
            }
            ExprKind::Not(inner) => {
                let call = self.call_of_hers(inner)?;
                return Some(problem!("`{call}` gives true, but it should give false.", call));
            }
            _ => return None,
        };
        let value_of = |part: &Expr| {
            failed
                .values
                .iter()
                .find(|(span, _)| *span == self.span_of(part))
                .map(|(_, value)| value)
        };
        let output = self.session.vm.tested.submission.as_ref()?.output.trim();
        sides.iter().enumerate().find_map(|(index, side)| {
            let found = value_of(side)?;
            let value = found.shortened(LONGEST_VALUE);
            if self.is_her_variable(side) {
                return Some(problem!(
                    "`{name}` is {value}, which is not right.",
                    name = self.text_of(side),
                    value
                ));
            }
            let Some(call) = self.call_of_hers(side) else {
                return found
                    .as_text()
                    .filter(|text| !output.is_empty() && text.trim() == output)
                    .map(|_| {
                        problem!("Your program does not print what the lesson asks for.")
                            .maybe_hint(failed.reason.clone())
                    });
            };
            // With no input, the wanted value is not an example but the whole answer.
            let is_example = matches!(&side.kind, ExprKind::Call(it) if !it.arguments.is_empty());
            let other = (is_equation && is_example).then(|| sides.get(1 - index)).flatten();
            let wanted = other.and_then(|other| match value_of(other) {
                Some(wanted) => Some(wanted.shortened(LONGEST_VALUE)),
                None => self.is_written_out(other).then(|| self.text_of(other)),
            });
            let problem = match wanted {
                Some(wanted) => problem!(
                    "`{call}` gives {value}, but it should give {wanted}.",
                    call,
                    value,
                    wanted
                ),
                None => problem!("`{call}` gives {value}, which is not right.", call, value),
            };
            Some(problem.maybe_hint(found.is_nothing().then_some(msg!(
                "A function hands its answer back with `return`. `print` only shows it."
            ))))
        })
    }
}
