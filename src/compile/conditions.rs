//! Conditions, which become jumps.

use super::Compiler;
use super::builder::Label;
use super::operands::small_whole;
use crate::common::{Result, Span, deeper};
use crate::runtime::instruction::{Instruction, Test};
use crate::syntax::ast::{Comparison, Expr, ExprKind};

impl Compiler<'_> {
    /// Jumps to `target` if the condition is `when`, and otherwise goes on.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool, target: Label) -> Result<()> {
        self.branch(condition, when, target, None)
    }

    /// `subject` is the `x ==` of a comparison just before this condition, as in `x == a or b`.
    fn branch(
        &mut self,
        condition: &Expr,
        when: bool,
        target: Label,
        subject: Option<Span>,
    ) -> Result<()> {
        let mark = self.code.mark();
        match &condition.kind {
            ExprKind::Boolean(boolean) if *boolean == when => {
                self.code.jump(target, condition.span)
            }
            ExprKind::Boolean(_) => {}
            ExprKind::Not(inner) => deeper(|| self.jump_if(inner, !when, target))?,
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let (decided_by, after) =
                    (matches!(condition.kind, ExprKind::Or(..)), self.code.label());
                deeper(|| {
                    self.jump_if(left, decided_by, if decided_by == when { target } else { after })
                })?;
                self.perhaps(|compiler| {
                    deeper(|| compiler.branch(right, when, target, subject_of(left)))
                })?;
                self.code.place(after);
            }
            ExprKind::Compare { first, rest }
                if !self.in_query
                    && rest.iter().all(|(comparison, _)| is_of_order(*comparison)) =>
            {
                self.branch_on_chain(first, rest, when, target)?;
            }
            _ => {
                let register = self.operand(condition)?;
                self.code.emit_with(
                    Instruction::JumpIf { condition: register, when, target },
                    condition.span,
                    subject.as_slice(),
                );
            }
        }
        self.code.release(mark);
        Ok(())
    }

    fn branch_on_chain(
        &mut self,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        when: bool,
        target: Label,
    ) -> Result<()> {
        let (after, mut left_span) = (self.code.label(), first.span);
        let mut a = self.operand_before(first, &[&rest[0].1], None)?;
        let mut optional_from = None;
        for (index, (comparison, right)) in rest.iter().enumerate() {
            let following = rest.get(index + 1).map(|(_, following)| following);
            let (test, target) = match following {
                None => (Test::new(*comparison, when), target),
                Some(_) => (Test::new(*comparison, false), if when { after } else { target }),
            };
            let instruction = match small_whole(right).filter(|_| following.is_none()) {
                Some(b) => Instruction::JumpCompareWhole { a, b, test, target },
                None => {
                    let b = self.operand_before(right, following.as_slice(), None)?;
                    if following.is_some() {
                        self.code.hold();
                    }
                    Instruction::JumpCompare { a: std::mem::replace(&mut a, b), b, test, target }
                }
            };
            self.code
                .emit(instruction, std::mem::replace(&mut left_span, right.span).to(right.span));
            optional_from.get_or_insert(self.code.branch_start());
        }
        optional_from.map(|start| self.code.branch_end(start));
        self.code.place(after);
        Ok(())
    }
}

pub fn is_of_order(comparison: Comparison) -> bool {
    !matches!(comparison, Comparison::In | Comparison::NotIn)
}

fn subject_of(mut condition: &Expr) -> Option<Span> {
    loop {
        match &condition.kind {
            ExprKind::And(_, last) | ExprKind::Or(_, last) => condition = last,
            ExprKind::Compare { first, rest } => {
                return Some(Span { end: rest[0].1.span.start, ..first.span });
            }
            _ => return None,
        }
    }
}
