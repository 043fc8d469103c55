//! Compiling a submission, and then the checks that judge it.

use std::rc::Rc;

use super::scope::die_faces;
use super::walk::each_expression;
use super::{Compiler, Namespace, TopFunction};
use crate::common::Result;
use crate::library;
use crate::runtime::instruction::Instruction;
use crate::runtime::{Builtin, Trait};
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

impl Namespace {
    /// The built-in that a name can mean in this file.
    pub(super) fn builtin(&self, name: &str) -> Option<&'static Builtin> {
        library::find(name).filter(|builtin| !self.exercises.contains(&builtin.name))
    }

    /// Adds those names of a submission that have no meaning yet, so that it can replace nothing.
    pub(super) fn adopt(&mut self, submission: &Namespace, checks: &str) {
        let bans =
            Vec::from_iter(checks.lines().filter_map(|line| Some(line.split_once("forbid")?.1)));
        let is_forbidden =
            |name| bans.iter().any(|ban| ban.split(['"', '\'']).any(|it| it == name));
        self.exercises = library::all()
            .filter(|it| it.has(Trait::Exercise))
            .map(|it| it.name)
            .filter(|&name| !is_forbidden(name))
            .collect();
        let own = self.clone();
        let is_free = |name: &str| {
            !own.functions.contains_key(name)
                && own.builtin(name).is_none()
                && die_faces(name).is_none()
        };
        for (name, function) in submission.functions.iter().filter(|(name, _)| is_free(name)) {
            self.functions.insert(name.clone(), TopFunction { imported: true, ..function.clone() });
        }
        for (name, &global) in submission.variables.iter().filter(|(name, _)| is_free(name)) {
            self.variables.entry(name.clone()).or_insert(global);
        }
        self.changed_by_functions.extend(&submission.changed_by_functions);
    }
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
        let problem =
            problem!("The program has no function or variable called `{text}`.", text = name.text)
                .maybe_hint(
                    similar.map(|it| format!("It has `{it}`, but the name must be exact.")),
                );
        self.fail_here(problem.of_unwritten_code(), name.span);
        true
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

/// `todo` fails wherever it stands for a value, so `fails(todo)` becomes `fails(() => todo)`.
pub(super) fn postponed_todo(call: &Call) -> Option<Expr> {
    let (ExprKind::Name(callee), [only]) = (&call.callee.kind, &call.arguments[..]) else {
        return None;
    };
    let (is_todo, span) =
        (matches!(&only.value.kind, ExprKind::Name(it) if &*it.text == "todo"), only.value.span);
    (is_todo && &*callee.text == "fails").then(|| {
        let kind = StatementKind::Expression(only.value.clone());
        let body = Block { statements: vec![Statement { kind, span }], span };
        Expr { kind: ExprKind::Lambda(Rc::new(Function { parameters: Vec::new(), body })), span }
    })
}
