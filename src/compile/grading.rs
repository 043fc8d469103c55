//! Compiling a submission, and then the checks that judge it.

use std::rc::Rc;

use super::Compiler;
use super::modules::{Files, Unit};
use crate::common::Result;
use crate::library;
use crate::resolve::walk::{each_expression, each_expression_of};
use crate::resolve::{Meaning, Namespace, Scope};
use crate::runtime::Trait;
use crate::runtime::instruction::Instruction;
use crate::syntax::ast::{Block, Call, Expr, ExprKind, Function, Name, Statement, StatementKind};

/// The part that the next script plays in grading.
#[derive(Clone, Default)]
pub enum Part {
    #[default]
    None,
    Submission {
        /// Whether an error at the top level ends only its own statement.
        goes_on: bool,
        /// Top-level statements from this byte on are left out, but for definitions and constants.
        cut: Option<u32>,
    },
    /// With the names of the submission.
    Checks(Rc<Namespace>),
}

fn is_builtin(meaning: Meaning, name: &str) -> bool {
    matches!(meaning, Meaning::Builtin(builtin) if builtin.name == name)
}

/// Whether a file, or one that it uses, can reach the built-in `forbid`.
pub(super) fn can_forbid(unit: &Unit, files: &Files) -> bool {
    // A variable of that name does not keep a call from it.
    let mentions = |scope: &Scope| scope.uses.keys().any(|(_, name)| &**name == "forbid");
    is_builtin(unit.names.meaning("forbid"), "forbid") && files[&unit.span()].all().any(mentions)
        || unit.first_uses.values().any(|used| can_forbid(used, files))
}

/// The built-ins whose names are written out in calls of `forbid`.
fn forbidden(checks: &Scope, names: &Namespace) -> Vec<&'static str> {
    let mut found = Vec::new();
    for scope in checks.all() {
        each_expression_of(&scope.function, &mut |expr| {
            let callee = match &expr.kind {
                ExprKind::Call(call) => call.callee.as_name(),
                ExprKind::Dot { name, .. } => Some(name),
                _ => None,
            };
            if callee.is_some_and(|name| is_builtin(scope.meaning(name, names), "forbid")) {
                each_expression(expr, &mut |part| {
                    if let ExprKind::Text(name) = &part.kind {
                        found.extend(library::find(name).map(|builtin| builtin.name));
                    }
                });
            }
        });
    }
    found
}

/// Gives checks those names of a submission that have no meaning yet, so that it can replace nothing.
pub(super) fn adopt(names: &mut Namespace, submission: &Namespace, checks: &Scope) {
    let forbidden = forbidden(checks, names);
    let exercises = library::all().filter(|it| it.has(Trait::Exercise)).map(|it| it.name);
    names.exercises = exercises.filter(|name| !forbidden.contains(name)).collect();
    let own = names.clone();
    names.import(submission, |name, is_variable| {
        matches!(own.meaning(name), Meaning::Unknown)
            && !(is_variable && own.variables.contains_key(name))
    });
}

impl Compiler<'_> {
    /// A statement at the top level of a file, which is neither a definition nor a `use`.
    pub(super) fn outermost_statement(&mut self, statement: &Statement, shows: bool) -> Result<()> {
        let span = statement.span;
        match self.context.part {
            Part::Submission { cut: Some(cut), .. }
                if self.unit.is_main && span.end > cut && !sets_constant(statement) =>
            {
                Ok(())
            }
            Part::Submission { goes_on: true, .. } | Part::Checks(_) => {
                // A task with no name: an error inside it is noted, and the script goes on.
                let (mark, target) = (self.code.mark(), self.code.label());
                let first = self.code.temporaries(2);
                self.code.clear(first, 2, span);
                self.code.emit(Instruction::Task { first, target }, span);
                self.perhaps(|compiler| compiler.statement(statement, shows))?;
                self.code.emit(Instruction::Leave, span);
                self.code.place(target);
                self.code.release(mark);
                Ok(())
            }
            _ => self.statement(statement, shows),
        }
    }

    /// In checks, an unknown name is one that the submission lacks, and fails only when reached.
    pub(super) fn lacking_name(&mut self, name: &Name) -> bool {
        let Part::Checks(submission) = &self.context.part else { return false };
        let theirs = submission.functions.keys().chain(submission.variables.keys());
        let similar = crate::common::spelling::closest(&name.text, theirs.map(|name| &**name));
        let hint =
            similar.map(|similar| msg!("It has `{similar}`, but the name must be exact.", similar));
        let problem =
            problem!("The program has no function or variable called `{name}`.", name = name.text);
        self.fail_here(problem.maybe_hint(hint).of_unwritten_code(), name.span);
        true
    }

    /// `todo` fails wherever it stands for a value, so `fails(todo)` becomes `fails(() => todo)`.
    pub(super) fn postponed_todo(&self, call: &Call) -> Option<Expr> {
        let [only] = &call.arguments[..] else { return None };
        let is =
            |expr: &Expr, name| expr.as_name().is_some_and(|it| is_builtin(self.meaning(it), name));
        (is(&only.value, "todo") && is(&call.callee, "fails")).then(|| {
            let (kind, span) = (StatementKind::Expression(only.value.clone()), only.value.span);
            let body = Block { statements: vec![Statement { kind, span }], span };
            Expr {
                kind: ExprKind::Lambda(Rc::new(Function { parameters: Vec::new(), body })),
                span,
            }
        })
    }
}

/// Whether it is an assignment that runs no loop and calls nothing.
fn sets_constant(statement: &Statement) -> bool {
    let StatementKind::Assign { values, .. } = &statement.kind else { return false };
    let mut is_plain = true;
    for value in values {
        each_expression(value, &mut |part| {
            is_plain &= !matches!(
                part.kind,
                ExprKind::Call(_)
                    | ExprKind::Dot { .. }
                    | ExprKind::Comprehension { .. }
                    | ExprKind::Query(_)
            );
        });
    }
    is_plain
}
