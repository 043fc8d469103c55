//! Compiling a submission, and then the checks that judge it.

use std::rc::Rc;

use super::Compiler;
use super::calls::{Given, Source};
use super::modules::{Files, Unit};
use crate::common::{Problem, Result, Span};
use crate::library;
use crate::resolve::walk::each_expression;
use crate::resolve::{Meaning, Namespace, Scope};
use crate::runtime::instruction::Instruction;
use crate::runtime::program::Callee;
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
        /// With this, an unknown name does not keep it from starting.
        lacking: Option<Lacking>,
    },
    Checks(Rc<dyn Handover>),
}

/// The error for a name that means nothing.
pub type Lacking = Rc<dyn Fn(&str) -> Problem>;

/// What checks get from the submission.
pub trait Handover {
    /// Adds to the checks' own names. `files` are the checks and all that they use.
    fn adopt(&self, own: &mut Namespace, checks: &Scope, files: &[&Scope]) -> Result<()>;

    /// The error for a name that still means nothing.
    fn lacking(&self, name: &str) -> Problem;
}

fn is_builtin(meaning: Meaning, name: &str) -> bool {
    matches!(meaning, Meaning::Builtin(builtin) if builtin.name == name)
}

/// Whether a file, or one that it uses, can reach the built-in `forbid`.
pub(super) fn can_forbid(unit: &Unit, files: &Files) -> bool {
    // A variable of that name does not keep a call from it.
    let mentions = |scope: &Scope| scope.mentions("forbid");
    is_builtin(unit.names.meaning("forbid"), "forbid") && files[&unit.span()].all().any(mentions)
        || unit.first_uses.values().any(|used| can_forbid(used, files))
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

    /// In grading, an unknown name may fail only when it is reached.
    pub(super) fn lacking_name(&mut self, name: &Name) -> bool {
        let problem = match &self.context.part {
            Part::Checks(submission) => submission.lacking(&name.text),
            Part::Submission { lacking: Some(lacking), .. } => lacking(&name.text),
            _ => return false,
        };
        self.fail_here(problem.of_unwritten_code(), name.span);
        true
    }

    /// Lets `forbid` see a loop or a verb, which is no call.
    pub(super) fn announce(&mut self, word: &str, span: Span) {
        if let Some(builtin) = library::hidden("announce").filter(|_| self.context.no_shortcuts) {
            let (mark, register) = (self.code.mark(), self.code.temporary());
            self.constant(Ok(word.into()), register, span);
            let given = [Given::unnamed(Source::Register(register), span)];
            self.emit_call(Callee::Builtin(builtin), &given, register, register, span);
            self.code.release(mark);
        }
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
