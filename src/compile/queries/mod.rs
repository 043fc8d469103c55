//! The verbs that ask questions of tables.
//!
//! A query becomes one call of a hidden built-in, with the table, a plan, and the values that
//! the plan refers to. Each expression in it becomes a `=>` function with a parameter for every
//! name that might be a column, so a row costs one call and no map.

mod empty_cells;
mod lifting;
mod mentions;
mod rebuilding;

use std::rc::Rc;

use super::Compiler;
use super::calls::{Given, Source};
use crate::common::{Result, Span, deeper};
use crate::library;
use crate::library::tables::query::plan::{self, Formula, Input, Operand, Plan, Slot, Spelling};
use crate::resolve::{Meaning, parameter_for};
use crate::runtime::instruction::Register;
use crate::runtime::program::Callee;
use crate::syntax::ast::{Argument, Expr, ExprKind, Name, Output, Query, Verb};
use lifting::{Level, Lifted, Lifter};
use mentions::{Mention, Mentions};

impl Compiler<'_> {
    pub(super) fn query(&mut self, query: &Query, to: Register, span: Span) -> Result<()> {
        self.announce(&query.word.text, query.word.span);
        let (first, _) = self.in_a_row([&query.table])?;
        let plan_register = self.code.temporary();
        let outside = std::mem::replace(&mut self.in_query, true);
        let verb = Planner { first_slot: plan_register + 1, compiler: self }.verb(&query.verb);
        self.in_query = outside;
        self.constant(
            Ok(Plan { word: query.word.text.clone(), verb: verb? }.into()),
            plan_register,
            span,
        );

        let given = |register| Given::unnamed(Source::Register(register), query.table.span);
        let arguments: Vec<Given> = (first..self.code.registers_in_use()).map(given).collect();
        let run = library::hidden("query").expect("the library has it");
        self.emit_call(
            Callee::Builtin(run),
            &arguments,
            first,
            to,
            Span { start: query.word.span.start, ..span },
        );
        Ok(())
    }

    /// `$year` or `` `Country Name` ``.
    pub(super) fn marked_name(&mut self, expr: &Expr, name: &Name, to: Register) -> Result<()> {
        let parameter = Name { text: parameter_for(expr).unwrap_or_default(), span: expr.span };
        let problem = match &expr.kind {
            _ if self.variable(&parameter).is_some() => return self.name(&parameter, to),
            ExprKind::Variable(_) if self.in_query => {
                if !matches!(self.meaning(name), Meaning::Unknown) || self.can_wait_for_names() {
                    return self.name(name, to);
                }
                problem!("There is no variable called `{name}` here.", name = name.text)
                    .hint(msg!("`$` always means a variable. For the column, leave it out."))
            }
            _ => problem!(
                "{name} has a meaning only in a question about a table, after a verb such as `where`.",
                name = self.source_of(expr.span)
            )
            .hint(msg!("Text goes in double quotes, as in \"Hi {{name}}\", and a variable is its bare name.")),
        };
        self.mistakes.note(problem.at(expr.span))
    }
}

struct Planner<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    first_slot: Register,
}

impl Planner<'_, '_> {
    fn verb(&mut self, verb: &Verb) -> Result<plan::Verb> {
        Ok(match verb {
            Verb::Where(condition) => plan::Verb::Where(self.formula(condition, Level::Row)?),
            Verb::Select(outputs) => plan::Verb::Select(self.outputs(outputs, Level::Row)?),
            Verb::Derive(outputs) => plan::Verb::Derive(self.outputs(outputs, Level::Row)?),
            Verb::Distinct(outputs) => plan::Verb::Distinct(self.outputs(outputs, Level::Row)?),
            Verb::Sort(keys) => {
                let keys = keys
                    .iter()
                    .map(|key| Ok((self.formula(&key.value, Level::Row)?, key.descending)));
                plan::Verb::Sort(keys.collect::<Result<_>>()?)
            }
            Verb::Extreme { top, count, by, per } => plan::Verb::Extreme {
                top: *top,
                count: count.as_ref().map(|count| self.operand(count)).transpose()?,
                by: self.formula(by, Level::Row)?,
                per: self.outputs(per, Level::Row)?,
            },
            Verb::Summarize { outputs, per } => plan::Verb::Summarize {
                outputs: self.outputs(outputs, Level::Group)?,
                per: self.outputs(per, Level::Row)?,
            },
            Verb::Combine { other, on, options } => plan::Verb::Combine {
                other: self.operand(other)?,
                on: on.iter().map(|key| self.formula(key, Level::Row)).collect::<Result<_>>()?,
                keep: self.keep_option(options)?.map(|keep| self.operand(keep)).transpose()?,
            },
        })
    }

    /// Fills the next slot.
    fn slot(&mut self, fill: impl FnOnce(&mut Compiler, Register) -> Result<()>) -> Result<Slot> {
        let to = self.compiler.code.temporary();
        let mark = self.compiler.code.mark();
        fill(self.compiler, to)?;
        self.compiler.code.release(mark);
        Ok((to - self.first_slot) as Slot)
    }

    fn operand(&mut self, expr: &Expr) -> Result<Operand> {
        Ok(Operand {
            slot: self.slot(|compiler, to| compiler.expression(expr, to))?,
            span: expr.span,
        })
    }

    fn outputs(&mut self, outputs: &[Output], level: Level) -> Result<Vec<plan::Output>> {
        let planned = |Output { name, value }: &Output| {
            let name = name.as_ref().map(|name| name.text.clone());
            Ok(plan::Output { name, formula: self.formula(value, level)? })
        };
        outputs.iter().map(planned).collect()
    }

    fn formula(&mut self, expr: &Expr, level: Level) -> Result<Formula> {
        let (body, lifted) = Lifter::lift(expr, level, &self.compiler.unit.names);
        let Mentions { names, comparisons } = Mentions::of(&body, &self.compiler.code.scope);
        let mut inputs = Vec::new();
        for (parameter, mention) in &names {
            inputs.push(deeper(|| match lifted.get(parameter) {
                Some(lifted) => self.lifted(lifted),
                // In `map(xs, x => x - mean(price))` too, a group's column is a list.
                None if level == Level::Group && mention.is_inside && !mention.is_optional => {
                    self.lifted(&Lifted::List { items: mention.expr, call: mention.expr.span })
                }
                None => self.name(mention).map(Input::Name),
            })?);
        }
        let function = match parameter_for(&body) {
            Some(_) => None,
            None => {
                let parameters: Vec<Rc<str>> = names.keys().cloned().collect();
                let function = rebuilding::function(
                    &parameters,
                    empty_cells::guarded(&body, &parameters, &self.compiler.code.scope),
                );
                Some(self.slot(|compiler, to| compiler.lambda(&function.into(), to, expr.span))?)
            }
        };
        let text = self.compiler.source_of(expr.span).into();
        Ok(Formula { function, inputs, comparisons, span: expr.span, text })
    }

    fn lifted(&mut self, lifted: &Lifted) -> Result<Input> {
        Ok(match *lifted {
            Lifted::List { items, call } => {
                Input::List { items: self.formula(items, Level::Row)?, call }
            }
            Lifted::Aggregate { aggregate, argument, span } => {
                let argument =
                    argument.map(|argument| self.formula(argument, Level::Row)).transpose()?;
                Input::Aggregate { aggregate, argument, span }
            }
        })
    }

    fn name(&mut self, &Mention { expr, name, is_optional, .. }: &Mention) -> Result<plan::Name> {
        let (spelling, variable) = match expr.kind {
            ExprKind::Column(_) => (Spelling::Backquoted, None),
            ExprKind::Variable(_) => (Spelling::Dollar, Some(self.operand(expr)?.slot)),
            _ => (Spelling::Bare, self.meaning_outside(name)?),
        };
        Ok(plan::Name { text: name.text.clone(), span: expr.span, spelling, is_optional, variable })
    }

    /// What a name means if it is no column. As it may well be one, this never fails.
    fn meaning_outside(&mut self, name: &Name) -> Result<Option<Slot>> {
        let span = name.span;
        let is_value = match self.compiler.meaning(name) {
            Meaning::Variable(variable) => variable.changing_function.is_none(),
            Meaning::Function(function) => function.signature.changing.is_empty(),
            Meaning::Builtin(builtin) => !builtin.is_changing(),
            Meaning::Die(faces) => library::dice_literal(None, &faces).is_ok(),
            Meaning::Unknown => false,
        };
        let fill = |compiler: &mut Compiler, to| {
            let Some(variable) = compiler.variable(name) else { return compiler.name(name, to) };
            let from = compiler.peek(variable.root, to, span);
            compiler.code.transfer(to, from, span);
            Ok(())
        };
        is_value.then(|| self.slot(fill)).transpose()
    }

    fn keep_option<'e>(&mut self, options: &'e [Argument]) -> Result<Option<&'e Expr>> {
        let is_keep =
            |option: &&Argument| option.name.as_ref().is_some_and(|name| &*name.text == "keep");
        if let Some(other) = options.iter().find(|option| !is_keep(option)) {
            let span = other.name.as_ref().map_or(other.value.span, |name| name.span);
            let problem = problem!("The only option of `combine` is `keep: true`.");
            self.compiler.mistakes.note(problem.at(span))?;
        }
        Ok(options.first().map(|keep| &keep.value))
    }
}
