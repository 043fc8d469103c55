//! Telling the user of a line that spends the program's time on copying.
//!
//! A line that has copied a great deal is put on trial: for its next few copies, the program runs
//! one instruction at a time, to count what else it does. Only if that is little is there a note.

use foldhash::HashMap;

use super::Vm;
use crate::common::wording::with_thousands;
use crate::common::{Cause, Message, Problem, Result, Severity, Stop};
use crate::runtime::Value;
use crate::runtime::instruction::Instruction;
use crate::runtime::liveness::Effect;
use crate::runtime::program::{Callee, Program, Root};
use crate::runtime::value::copying::{self, Copied};

/// Copying so many items takes about a twentieth of a second.
const A_GREAT_DEAL: u64 = 20_000_000;
const COPIES_ON_TRIAL: u32 = 32;
/// A line is cleared if the program does one thing for every so many items that it copies.
const ITEMS_PER_STEP: usize = 8;

#[derive(Default)]
pub(super) struct Copying {
    /// The items that each instruction has copied since its last trial.
    items: HashMap<usize, u64>,
    trial: Option<Trial>,
    /// The line that was found guilty, and the way out.
    verdict: Option<[Message; 2]>,
}

struct Trial {
    address: usize,
    copies_left: u32,
    steps_left: usize,
}

impl Vm {
    #[inline]
    pub(super) fn counts_steps(&self) -> bool {
        self.copying.trial.is_some() && self.exploring.is_none()
    }

    /// Before the instruction at hand runs. Going through a list counts as a step for each item.
    #[cold]
    pub(super) fn count_step(&mut self, program: &Program) {
        let goes_through = |value: &&Value| match program.code[self.next - 1] {
            Instruction::CallSite { site, .. } => {
                matches!(program.sites[site as usize].callee, Callee::Builtin(it)
                    if !it.is_changing() && !matches!(it.name, "length" | "get" | "first" | "last"))
            }
            Instruction::Compare { .. } | Instruction::JumpCompare { .. } => value.is_list(),
            _ => false,
        };
        let operands = Effect::of(program, self.next - 1).reads;
        let operands = operands.iter().map(|&it| self.register(it)).filter(goes_through);
        let steps = operands.filter_map(Value::length).fold(1, u64::saturating_add);
        self.copying.trial = self.copying.trial.take().and_then(|trial| {
            let steps_left = trial.steps_left.checked_sub(steps.try_into().ok()?)?;
            Some(Trial { steps_left, ..trial })
        });
    }

    /// After the instruction at `address` has run.
    #[inline]
    pub(super) fn count_copy(&mut self, program: &Program, address: usize) {
        if let Some(copied) = copying::take_latest() {
            self.charge(program, address, copied);
        }
    }

    #[cold]
    fn charge(&mut self, program: &Program, address: usize, copied: Copied) {
        #[cfg(test)]
        (*self.state::<Vec<Copied>>()).push(copied);
        let is_change = match program.code[address] {
            // Any other sum asks for a new list.
            Instruction::Add { to, a, .. } => to == a && a < self.note().first_temporary,
            Instruction::CallSite { site, .. } => {
                matches!(program.sites[site as usize].callee, Callee::Builtin(it) if it.is_changing())
            }
            Instruction::SetIndex { .. }
            | Instruction::SetPath { .. }
            | Instruction::UpdatePath { .. } => true,
            other => matches!(other, Instruction::LendParts { .. } | Instruction::Release { .. }),
        };
        let Copying { items, trial, verdict: None } = &mut self.copying else { return };
        let (total, steps) = (items.entry(address).or_default(), copied.items / ITEMS_PER_STEP);
        *total += if is_change { copied.items as u64 } else { 0 };
        match trial {
            None if *total >= A_GREAT_DEAL => {
                *total = 0;
                *trial =
                    Some(Trial { address, copies_left: COPIES_ON_TRIAL, steps_left: 4 * steps });
            }
            Some(it) if it.address == address && it.copies_left == 0 => self.tell_of(copied),
            Some(it) if it.address == address => {
                it.copies_left -= 1;
                it.steps_left += steps;
            }
            _ => {}
        }
    }

    fn tell_of(&mut self, copied: Copied) {
        let (span, (holder, way_out)) = (self.span(), self.other_holder(copied.original));
        let line = self.sources.get(span.source).line_of(span.start);
        let copies = msg!(
            "Line {line} is slow: to make one change, it copies {count} item, again and again."
                | "Line {line} is slow: to make one change, it copies {count} items, again and again.",
            count = with_thousands(copied.items),
            line
        )
        .then(Some(holder));
        self.report(Severity::Note, &Problem::new(copies.clone()).hint(way_out.clone()).at(span));
        (self.copying.trial, self.copying.verdict) = (None, Some([copies, way_out]));
    }

    /// What else holds the value at an address, and what to do about that.
    fn other_holder(&self, original: usize) -> (Message, Message) {
        /// Looking through a deep recursion would take too long.
        const MOST_FRAMES: usize = 20;
        let callers = self.frames.iter().rev().map(|it| (it.return_to as usize, it.base as usize));
        let frames = [(self.next, self.base)].into_iter().chain(callers).filter(|it| it.0 > 1);
        let functions = frames.filter(|it| it.1 > 0).take(MOST_FRAMES).map(|(next, base)| {
            let function = self.program.function_at(next - 1);
            (&function.variables, function.signature.parameters.len(), base)
        });
        let mut variables = Vec::new();
        for (names, parameters, base) in functions.chain([(&self.program.globals, 0, 0)]) {
            let named = names.iter().zip(&self.stack[base..]).enumerate();
            variables.extend(named.map(|(at, (name, value))| (name, value, at < parameters, base)));
        }
        let whole = variables.iter().find(|it| it.1.address() == Some(original));
        let Some(&(name, _, is_parameter, base)) =
            whole.or_else(|| variables.iter().find(|it| it.1.holds(original)))
        else {
            return (
                msg!(
                    "That is because a `for` loop or an unfinished calculation needs them as they were."
                ),
                msg!("Make the change after that has ended, or go through the indexes instead."),
            );
        };
        let holder = match whole {
            Some(_) => {
                msg!("That is because `{name}` holds them too, and must stay as it is.", name)
            }
            None => msg!(
                "That is because they are also inside `{name}`, which must stay as it is.",
                name
            ),
        };
        let way_out = match whole {
            _ if base != self.base && self.changes_parameter() => msg!(
                "If `{name}` may be changed, write `changing` before the function's parameter, and nothing is copied.",
                name
            ),
            Some(_) if is_parameter && !self.changes_parameter() => msg!(
                "If the function does not need the old items, leave out the parameter `{name}`, and read them where they are changed.",
                name
            ),
            Some(_) => msg!(
                "If the old items are not needed, do without `{name}`, and read them where they are changed.",
                name
            ),
            None => msg!(
                "If `{name}` should get the change, make it right there, as in `{name}[key].push item` or `{name}.field[index] = item`, with no variable in between.",
                name
            ),
        };
        (holder, way_out)
    }

    /// Whether the instruction at hand changes a parameter of its function, or a part of one.
    fn changes_parameter(&self) -> bool {
        use Instruction::*;
        let program = &self.program;
        let root = match (program.code[self.next - 1], program.code[self.next]) {
            (SetIndex { of, .. } | Add { to: of, .. }, _) | (_, GiveBack { variable: of, .. }) => {
                Root::Register(of)
            }
            (SetPath { path, .. } | UpdatePath { path, .. } | Release { path, .. }, _) => {
                program.paths[path as usize].root
            }
            (LendParts { loans }, _) | (_, GiveBackParts { loans }) => {
                program.loans[loans as usize][0].path.root
            }
            _ => return false,
        };
        let parameters = program.function_at(self.next - 1).signature.parameters.len();
        matches!(root, Root::Register(it) if (it as usize) < parameters)
    }

    /// Ends a run. One that ran out of time is told again where that went.
    pub(super) fn blame_copying<T>(&mut self, outcome: Result<T>) -> Result<T> {
        let verdict = std::mem::take(&mut self.copying).verdict;
        outcome.map_err(|mut problem| {
            if let (Cause::Stopped(Stop::OutOfTime), Some(hints)) = (problem.cause, verdict) {
                problem.hints.splice(..0, hints);
            }
            problem
        })
    }
}
