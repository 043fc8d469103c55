//! Which registers only add to a function's result, so that `solve` and `expected` can take them
//! out of its state.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Snapshot;
use crate::runtime::Vm;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::liveness::Effect;
use crate::runtime::program::{Function, Program};

impl Vm {
    /// For each value of a snapshot: its name if it is a variable, and if it is a counter, how many
    /// times it is added to the result of the outermost call.
    pub fn slots_of(
        &mut self,
        Snapshot { frames, .. }: &Snapshot,
    ) -> Vec<(Option<Rc<str>>, Option<i64>)> {
        let (program, known) = (&self.program, &mut self.exploring.get_or_insert_default().weights);
        let mut weight = |address: usize, register: Register, scale: Option<i64>| {
            let function = program.function_at(address);
            let all = known
                .entry(function.code.start)
                .or_insert_with(|| weights_before(program, function));
            match all[address - function.code.start].of(register)? {
                0 => Some(0),
                weight => weight.checked_mul(scale?),
            }
        };
        // How many times the result of each frame is added to that of the outermost.
        let mut scales = vec![Some(1); 2];
        for (number, frame) in frames.iter().enumerate().skip(1) {
            scales.push(weight(frame.return_to as usize, frame.result, scales[number]));
        }
        let mut slots = Vec::new();
        self.liveness.each(frames, |number, frame, register| {
            let function = program.function_at(frame.return_to as usize);
            let name = function.variables.get(register).cloned();
            let may_count = name.is_none() || is_updated(program, function, register as Register);
            let weight = weight(frame.return_to as usize, register as Register, scales[number]);
            slots.push((name, weight.filter(|_| may_count)));
        });
        slots
    }
}

/// How the rest of a call depends on its registers.
#[derive(Clone, Default, PartialEq)]
pub struct Weights {
    /// False until a way to a `return` is known.
    returns: bool,
    /// Those that are left out have the weight 0.
    registers: BTreeMap<Register, Option<i64>>,
}

impl Weights {
    /// How many times the register is added to the result, whichever way the call goes on. `None`
    /// if it matters in any other way.
    fn of(&self, register: Register) -> Option<i64> {
        self.registers.get(&register).copied().unwrap_or(Some(0))
    }

    fn add(&mut self, register: Register, weight: Option<i64>) {
        match self.of(register).zip(weight).and_then(|(old, more)| old.checked_add(more)) {
            Some(0) => self.registers.remove(&register),
            sum => self.registers.insert(register, sum),
        };
    }

    /// What holds before a fork.
    fn either(self, other: Self) -> Self {
        let (mut both, other) = if self.returns { (self, other) } else { (other, self) };
        for register in Vec::from_iter(both.registers.keys().chain(other.registers.keys()).copied())
        {
            let weight = other.of(register);
            if weight.is_none() || (other.returns && weight != both.of(register)) {
                both.add(register, None);
            }
        }
        both
    }
}

/// For each instruction of a function, the weights just before it.
fn weights_before(program: &Program, function: &Function) -> Vec<Weights> {
    let start = function.code.start;
    let mut all = vec![Weights::default(); function.code.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for address in function.code.clone().rev() {
            let Effect { reads, exits } = Effect::of(program, address);
            let after = |next: usize| all.get(next - start).cloned().unwrap_or_default();
            let ways = exits.into_iter().map(|(next, written)| {
                let mut way = after(next);
                way.registers.retain(|register, _| !written.contains(register));
                way
            });
            let mut before = ways.reduce(Weights::either).unwrap_or_default();
            match (program.code[address], sum_of(program.code[address])) {
                (_, Some((to, terms))) => {
                    let weight = after(address + 1).of(to);
                    for (term, factor) in terms {
                        before.add(term, weight.and_then(|weight| weight.checked_mul(factor)));
                    }
                }
                (Instruction::Return { value, .. }, _) => {
                    before.returns = true;
                    reads.into_iter().for_each(|it| before.add(it, (it == value).then_some(1)));
                }
                (Instruction::RequireSet { .. } | Instruction::TraceReturn { .. }, _) => {}
                _ => reads.into_iter().for_each(|register| before.add(register, None)),
            }
            changed |= before != all[address - start];
            all[address - start] = before;
        }
    }
    all
}

/// Where an instruction puts a sum, and its terms with their factors.
fn sum_of(instruction: Instruction) -> Option<(Register, Vec<(Register, i64)>)> {
    use Instruction::*;
    Some(match instruction {
        Copy { to, from: a } | Move { to, from: a } => (to, vec![(a, 1)]),
        AddWhole { to, a, .. } | SubtractWhole { to, a, .. } => (to, vec![(a, 1)]),
        Negate { to, from } => (to, vec![(from, -1)]),
        MultiplyWhole { to, a, b, .. } => (to, vec![(a, b.into())]),
        Add { to, a, b } => (to, vec![(a, 1), (b, 1)]),
        Subtract { to, a, b } => (to, vec![(a, 1), (b, -1)]),
        _ => return None,
    })
}

/// Whether a variable that has a value is given another by a sum, as a counter is.
fn is_updated(program: &Program, function: &Function, variable: Register) -> bool {
    let sums = function.code.clone().filter_map(|address| sum_of(program.code[address]));
    let (mut is_set, mut is_read) = (false, false);
    for (to, terms) in sums {
        is_set |= to == variable;
        is_read |= terms.iter().any(|term| term.0 == variable);
    }
    is_set && is_read
}
