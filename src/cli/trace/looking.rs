//! Answering the learner's questions about values. No code of the program's runs for that.

use crate::cli::host::console;
use crate::common::wording::visible;
use crate::common::{Problem, Result, Sources, deeper};
use crate::runtime::{Value, Vm};
use crate::stepping::{Kept, Moment};
use crate::syntax::ast::{Expr, ExprKind, Statement, StatementKind};

/// About a screenful.
const LONGEST_ANSWER: usize = 2_000;

#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Now(&'a Vm),
    Then(&'a Moment),
}

enum Found<'a> {
    Live(Value),
    Kept(&'a Kept, &'a Moment),
}

impl<'a> Scope<'a> {
    pub fn has(self, name: &str) -> bool {
        self.variables().iter().any(|(known, _)| *known == name)
    }

    pub fn list_variables(self) {
        let lines = Vec::from_iter(
            self.variables()
                .iter()
                .map(|(name, it)| format!("{name} = {}", it.text(super::LONGEST))),
        );
        console::say(&if lines.is_empty() {
            msg!("No variable has a value yet.").for_person()
        } else {
            visible(&lines.join("\n"))
        });
    }

    pub fn answer(self, question: &str) {
        let found =
            crate::syntax::parse(&Sources::default().add("", None, question)).and_then(|tree| {
                match &tree.statements[..] {
                    [Statement { kind: StatementKind::Expression(expr), .. }] => self.look_up(expr),
                    _ => Err(only_looking()),
                }
            });
        console::say(&visible(&match found {
            Ok(found) => format!("{question} = {}", found.text(LONGEST_ANSWER)),
            Err(problem) => problem.to_string(),
        }));
    }

    /// Those of the running function, and then the top-level ones that they do not hide.
    fn variables(self) -> Vec<(&'a str, Found<'a>)> {
        let mut all: Vec<_> = match self {
            Self::Now(vm) => {
                let own = vm.variables().filter(|_| vm.depth() > 0).map(|(name, it)| (&**name, it));
                own.chain(super::globals(vm))
                    .map(|(name, it)| (name, Found::Live(it.clone())))
                    .collect()
            }
            Self::Then(moment) => {
                let calls = moment.calls.first().into_iter().chain(moment.calls.last());
                let variables = calls.flat_map(|call| &call.variables);
                variables.map(|(name, it)| (&**name, Found::Kept(it, moment))).collect()
            }
        };
        let mut seen = std::collections::HashSet::new();
        all.retain(|(name, _)| seen.insert(*name));
        all
    }

    fn look_up(self, expr: &Expr) -> Result<Found<'a>> {
        deeper(|| match &expr.kind {
            ExprKind::Name(name) => {
                match self.variables().into_iter().find(|it| *it.0 == *name.text) {
                    Some((_, found)) => Ok(found),
                    None => bail!(
                        "No variable called `{name}` has a value here. `:vars` lists those that do.",
                        name = name.text
                    ),
                }
            }
            ExprKind::Whole(whole) => Ok(Found::Live(whole.clone().into())),
            ExprKind::Text(text) => Ok(Found::Live(text.as_str().into())),
            ExprKind::Negate(inner) => match &inner.kind {
                ExprKind::Whole(whole) => Ok(Found::Live((-whole).into())),
                _ => Err(only_looking()),
            },
            ExprKind::Index { target, index } => {
                let (target, index) = (self.look_up(target)?, self.look_up(index)?.value()?);
                target.part(&index, |whole| whole.index(&index))
            }
            ExprKind::Dot { target, name } => {
                let name = Value::from(&*name.text);
                self.look_up(target)?.part(&name, |whole| whole.required_field(&name))
            }
            _ => Err(only_looking()),
        })
    }
}

impl Found<'_> {
    fn text(&self, most: usize) -> String {
        match self {
            Self::Live(value) => value.shortened(most),
            Self::Kept(kept, moment) => kept.text(most, &moment.records),
        }
    }

    fn value(&self) -> Result<Value> {
        match self {
            Self::Live(value) | Self::Kept(Kept::Plain(value), _) => Ok(value.clone()),
            Self::Kept(..) => Err(not_remembered()),
        }
    }

    fn part(self, key: &Value, of_value: impl FnOnce(&Value) -> Result<Value>) -> Result<Self> {
        match self {
            Self::Kept(kept, moment) if !matches!(kept, Kept::Plain(_)) => {
                Ok(Self::Kept(moment.part(kept, key).ok_or_else(not_remembered)?, moment))
            }
            _ => of_value(&self.value()?).map(Self::Live),
        }
    }
}

fn not_remembered() -> Problem {
    problem!("No such part is remembered from this step.")
        .hint(msg!("Type the variable's name alone to see what is remembered."))
}

fn only_looking() -> Problem {
    problem!("Here you can look at a variable or a part of one, such as `xs[i]` or `p.x`.")
        .hint(msg!("`:help` lists the commands."))
}
