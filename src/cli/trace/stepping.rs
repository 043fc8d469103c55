//! Waiting before each line, and answering the learner's questions about values.

use crate::cli::host::{console, input};
use crate::cli::tell;
use crate::common::wording::visible;
use crate::common::{Message, Problem, Result, Sources, Stop, deeper};
use crate::runtime::{Value, Vm};
use crate::syntax::ast::{Expr, ExprKind, Statement, StatementKind};

const HELP: Message = msg!(
    "Each line is shown before it runs. Press Enter to run it, or type:
  a variable, such as total, xs[i] or p.x, to see its value
  :vars   to see all variables        :over   to run the line without entering its calls
  :run    to run to the end           :quit   to stop"
);

/// About a screenful.
const LONGEST_ANSWER: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Shows everything and never waits.
    Tracing,
    /// Stepping, with the help still to be shown.
    Starting,
    Stepping,
    /// Silent in calls deeper than this.
    Over(usize),
    /// Silent to the end.
    Running,
}

impl Pace {
    pub fn shows(self, depth: usize) -> bool {
        match self {
            Self::Over(deepest) => depth <= deepest,
            pace => pace != Self::Running,
        }
    }

    pub fn arrive(&mut self, depth: usize) {
        match *self {
            Self::Starting => tell(HELP),
            Self::Over(deepest) if depth <= deepest => {}
            _ => return,
        }
        *self = Self::Stepping;
    }

    /// The next entry in the REPL is stepped through again.
    pub fn end(&mut self) {
        if matches!(self, Self::Over(_) | Self::Running) {
            *self = Self::Stepping;
        }
    }

    pub fn pause(&mut self, vm: &mut Vm) -> Result<()> {
        while *self == Self::Stepping {
            let prompt = msg!("step").for_person() + "> ";
            let prompt = if console::OUTPUT.is_terminal { &prompt } else { "" };
            let Some(line) = input::read_line(prompt)? else {
                *self = Self::Tracing;
                break;
            };
            // The colon is needed only where a variable has the name of a command.
            let line = line.trim();
            match if variable(vm, line).is_some() { line } else { line.trim_start_matches(':') } {
                _ if variable(vm, line).is_some() => answer(vm, line),
                "" | "s" | "step" | "n" | "next" => break,
                "o" | "over" => *self = Self::Over(vm.depth()),
                "r" | "run" | "c" | "continue" => *self = Self::Running,
                "q" | "quit" => return Err(Stop::Interrupted.problem()),
                "v" | "vars" => list_variables(vm),
                "h" | "help" | "?" => tell(HELP),
                _ => answer(vm, line.strip_prefix("print ").unwrap_or(line)),
            }
        }
        Ok(())
    }
}

/// Those of the running function first.
fn in_scope(vm: &Vm) -> impl Iterator<Item = (&str, &Value)> {
    let own = vm.variables().filter(|_| vm.depth() > 0).map(|(name, value)| (&**name, value));
    own.chain(super::globals(vm))
}

fn variable<'a>(vm: &'a Vm, name: &str) -> Option<&'a Value> {
    in_scope(vm).find(|(known, _)| *known == name).map(|(_, value)| value)
}

fn list_variables(vm: &Vm) {
    let visible_ones = in_scope(vm)
        .filter(|&(name, it)| variable(vm, name).is_some_and(|first| std::ptr::eq(first, it)));
    let lines = Vec::from_iter(
        visible_ones.map(|(name, it)| format!("{name} = {}", it.shortened(super::LONGEST))),
    );
    console::say(&if lines.is_empty() {
        msg!("No variable has a value yet.").for_person()
    } else {
        visible(&lines.join("\n"))
    });
}

fn answer(vm: &Vm, question: &str) {
    let value =
        crate::syntax::parse(&Sources::default().add("", None, question)).and_then(|tree| {
            match &tree.statements[..] {
                [Statement { kind: StatementKind::Expression(expr), .. }] => look_up(vm, expr),
                _ => Err(only_looking()),
            }
        });
    console::say(&visible(&match value {
        Ok(value) => format!("{question} = {}", value.shortened(LONGEST_ANSWER)),
        Err(problem) => problem.to_string(),
    }));
}

/// Runs no code of the program's, so looking can change nothing.
fn look_up(vm: &Vm, expr: &Expr) -> Result<Value> {
    deeper(|| match &expr.kind {
        ExprKind::Name(name) => match variable(vm, &name.text) {
            Some(value) => Ok(value.clone()),
            None => bail!(
                "No variable called `{name}` has a value here. `:vars` lists those that do.",
                name = name.text
            ),
        },
        ExprKind::Whole(whole) => Ok(whole.clone().into()),
        ExprKind::Text(text) => Ok(text.as_str().into()),
        ExprKind::Negate(inner) => match &inner.kind {
            ExprKind::Whole(whole) => Ok((-whole).into()),
            _ => Err(only_looking()),
        },
        ExprKind::Index { target, index } => look_up(vm, target)?.index(&look_up(vm, index)?),
        ExprKind::Dot { target, name } => look_up(vm, target)?.required_field(&(*name.text).into()),
        _ => Err(only_looking()),
    })
}

fn only_looking() -> Problem {
    problem!("Here you can look at a variable or a part of one, such as `xs[i]` or `p.x`.")
        .hint(msg!("`:help` lists the commands."))
}
