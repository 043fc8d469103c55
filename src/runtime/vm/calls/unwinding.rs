//! Leaving frames after an error: giving it a place and a chain of calls, and returning what was lent.

use crate::common::{Call, Cause, Problem};
use crate::runtime::Value;
use crate::runtime::Vm;
use crate::runtime::instruction::Instruction;
use crate::runtime::program::BACK_TO_BUILTIN;

/// A longer chain of different calls would bury the message.
const MOST_CALLS_SHOWN: usize = 12;

impl Vm {
    /// Pops frames until `depth` are left, and goes back to the frame that was then running.
    pub(in crate::runtime) fn unwind(&mut self, problem: Problem, depth: usize) -> Problem {
        self.unwind_to_builtin(problem, depth, self.next)
    }

    /// The same, where the outermost of those frames was called by the built-in before `after_builtin`.
    pub(in crate::runtime) fn unwind_to_builtin(
        &mut self,
        problem: Problem,
        depth: usize,
        after_builtin: usize,
    ) -> Problem {
        let mut problem = self.missing_field(&problem).unwrap_or(problem).at(self.span());
        let highest = self.frame_end();
        let mut lowest = highest;
        loop {
            self.give_back_after_call();
            self.give_back_items(problem.is_mistake());
            let Some(frame) = (self.frames.len() > depth).then(|| self.frames.pop()).flatten()
            else {
                break;
            };
            if problem.cause != Cause::Paused {
                let after_call = if frame.return_to == BACK_TO_BUILTIN {
                    after_builtin
                } else {
                    frame.return_to as usize
                };
                self.add_call(&mut problem, after_call);
            }
            lowest = self.base;
            (self.next, self.base) = (frame.return_to as usize, frame.base as usize);
        }
        self.stack[lowest..highest.max(lowest)].fill(Value::Unset);
        problem
    }

    fn add_call(&self, problem: &mut Problem, after_call: usize) {
        let from = self.program.notes[after_call.saturating_sub(1)].span;
        if let Some(earlier) = problem.calls.iter_mut().find(|call| call.from == from) {
            earlier.times += 1;
        } else if problem.calls.len() < MOST_CALLS_SHOWN {
            problem.calls.push(Call {
                function: self.program.function_at(self.next - 1).signature.title(),
                from,
                times: 1,
            });
        }
    }

    /// Ends the `for changing` loops of this frame, but for those that go on after a failed task.
    fn give_back_items(&mut self, ends_only_task: bool) {
        let (program, after) = (self.program.clone(), self.next);
        let task_end = self.checks.open.last().map(|task| task.end as usize);
        for (code, loans) in program.changing_loops_before(after) {
            if !(ends_only_task && task_end.is_some_and(|end| code.contains(&end))) {
                self.next = code.end;
                let _the_first_error_matters = self.give_back_parts(&program, loans);
            }
        }
        self.next = after;
    }

    fn give_back_after_call(&mut self) {
        let (program, after_call) = (self.program.clone(), self.next);
        for instruction in &program.code[after_call..] {
            self.next += 1;
            match *instruction {
                Instruction::GiveBack { argument, variable } => {
                    let value = self.take(argument);
                    self.set(variable, value);
                }
                Instruction::GiveBackParts { loans } => {
                    let _the_first_error_matters =
                        self.give_back_parts(&program, &program.loans[loans as usize]);
                }
                _ => break,
            }
        }
        self.next = after_call;
    }
}
