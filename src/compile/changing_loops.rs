//! `for changing item in items`, which lends each item to the loop's variable in turn.

use super::{Compiler, add};
use crate::common::{Result, Span};
use crate::resolve::Declarations;
use crate::resolve::walk::{each_expression, each_statement, expressions_of};
use crate::runtime::faults::looped_over;
use crate::runtime::instruction::Instruction;
use crate::runtime::program::{Loan, Path, PathStep, Root};
use crate::syntax::ast::{Block, Expr, Name};

impl Compiler<'_> {
    pub(super) fn changing_loop(
        &mut self,
        variable: &Name,
        items: &Expr,
        head: Span,
        body: &Block,
    ) -> Result<()> {
        let Root::Register(item) = self.assigned_variable(variable) else {
            let problem = problem!("The variable of `for changing` cannot be `global`.");
            return self.mistakes.note(problem.at(variable.span));
        };
        let place = self.place(items, true)?;
        let state = self.code.temporaries(3);
        let mut path = match place {
            Some(place) => {
                self.permit(&place);
                self.read_place(&place, state);
                self.refuse_other_uses(items, &place.path, variable, body);
                place.path
            }
            None => {
                self.expression(items, state)?;
                let problem = problem!("`for changing` changes a list in its place, so that must be a variable, an element or a field.")
                    .hint(msg!("Put the value in a variable first."));
                self.fail_here(problem, items.span);
                Path { root: Root::Register(state), steps: Vec::new() }
            }
        };
        self.code.emit(Instruction::StartIndexes { state }, items.span);
        let (key, holder) = (self.code.temporary(), self.code.temporaries(Loan::HOLDERS));
        self.code.hold();
        path.steps.push(PathStep::Index(key));
        let root = path.root;
        let loans = add(&mut self.program.loans, vec![Loan { argument: item, path, holder }]);

        let each_round = |compiler: &mut Self| {
            let lent = compiler.code.emit(Instruction::LendParts { loans }, head);
            if let Root::Register(list) = root {
                compiler.code.mark_unassigned(list);
            }
            compiler.code.mark_assigned(item);
            compiler.code.loops.last_mut().expect("this is its body").loans = Some(loans);
            compiler.block(body)?;
            let back = compiler.code.emit(Instruction::GiveBackItem { loans }, head);
            compiler.code.changing_loops.push(lent + 1..back + 1);
            Ok(())
        };
        self.rounds(head, each_round, |compiler, target| {
            compiler
                .code
                .emit(Instruction::NextItem { state, to: key, target, counts: true }, head);
            Ok(())
        })
    }

    /// Reading the list's variable fails as the program runs, but setting it would pass unseen.
    fn refuse_other_uses(&mut self, items: &Expr, path: &Path, variable: &Name, body: &Block) {
        let Some(Name { text: list, .. }) = items.root() else { return };
        let assigned = Declarations::of(body).assigned;
        if let Some(set) = assigned.get(list).or(Some(variable).filter(|it| it.text == *list)) {
            return self.fail_here(looped_over(list), set.span);
        }
        let mut read = None;
        each_statement(body, &mut |statement| {
            for expr in expressions_of(statement) {
                each_expression(expr, &mut |part| {
                    let is_list = |it: &&Name| {
                        it.text == *list && self.variable(it).is_some_and(|it| it.root == path.root)
                    };
                    read = read.or(part.as_name().filter(is_list));
                });
            }
        });
        if let Some(read) = read.filter(|_| !self.may_be_shared(path)) {
            self.foresee(looped_over(list).at(read.span));
        }
    }

    /// Ends the rounds of the innermost `count` loops, before a jump out of them.
    pub(super) fn give_back_items(&mut self, count: usize, span: Span) {
        let open = self.code.loops.iter().rev().take(count);
        for loans in Vec::from_iter(open.filter_map(|it| it.loans)) {
            self.code.emit(Instruction::GiveBackItem { loans }, span);
        }
    }
}
