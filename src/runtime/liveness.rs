//! Which registers may still be read, so that `odds` can merge states that differ only in dead ones.

use std::collections::BTreeSet;

use super::instruction::{Instruction, Register};
use super::program::{Callee, Function, Loan, Path, PathStep, Program, Root};

type Registers = BTreeSet<Register>;

/// For each instruction of a function, the registers that are live just before it.
pub fn live_before(program: &Program, function: &Function) -> Vec<Registers> {
    let start = function.code.start;
    let mut live = vec![Registers::new(); function.code.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for address in function.code.clone().rev() {
            let effect = Effect::of(program, address);
            let mut before: Registers = effect.reads.into_iter().collect();
            for (next, written) in effect.exits {
                let after = live.get(next - start).into_iter().flatten();
                before.extend(after.filter(|register| !written.contains(register)));
            }
            if before != live[address - start] {
                live[address - start] = before;
                changed = true;
            }
        }
    }
    live
}

pub struct Effect {
    pub reads: Vec<Register>,
    /// Each address that may come next, with the registers that are overwritten on the way there.
    pub exits: Vec<(usize, std::ops::Range<Register>)>,
}

impl Effect {
    pub fn of(program: &Program, address: usize) -> Self {
        use Instruction::*;
        let one = |register: Register| register..register + 1;
        let run = |first: Register, count: u32| (first..first + count).collect::<Vec<_>>();
        let next = address + 1;
        let mut instruction = program.code[address];
        let (reads, written) = match instruction {
            Leave | Fail { .. } => return Self { reads: Vec::new(), exits: Vec::new() },
            Return { value, keep, .. } => {
                let kept = (0..u32::BITS).filter(|register| keep >> register & 1 == 1);
                return Self { reads: kept.chain([value]).collect(), exits: Vec::new() };
            }
            Jump { target } => {
                return Self { reads: Vec::new(), exits: vec![(target as usize, 0..0)] };
            }
            NextItem { state, to, target, .. } => {
                return Self {
                    reads: run(state, 3),
                    exits: vec![(target as usize, one(to)), (next, 0..0)],
                };
            }
            Field { to, of, skip, .. } if skip > 0 => {
                return Self {
                    reads: vec![of],
                    exits: vec![(next + usize::from(skip), one(to)), (next, 0..0)],
                };
            }
            // The instructions that it skips read and write the same registers.
            Direct { .. } | PushPath { .. } => (vec![], 0..0),
            Nothing { to }
            | Boolean { to, .. }
            | Whole { to, .. }
            | Constant { to, .. }
            | GetGlobal { to, .. }
            | PeekGlobal { to, .. }
            | GetFunction { to, .. } => (vec![], one(to)),
            Copy { to, from }
            | Move { to, from }
            | Negate { to, from }
            | Not { to, from }
            | Field { to, of: from, .. }
            | IndexGlobal { to, key: from, .. }
            | Lend { argument: to, variable: from }
            | GiveBack { variable: to, argument: from } => (vec![from], one(to)),
            Clear { first, count } | StartCheck { first, count } => (vec![], first..first + count),
            Add { to, a, b }
            | Subtract { to, a, b }
            | Multiply { to, a, b }
            | Divide { to, a, b }
            | FloorDivide { to, a, b }
            | Remainder { to, a, b }
            | Power { to, a, b }
            | Compare { to, a, b, .. }
            | Index { to, of: a, key: b } => (vec![a, b], one(to)),
            AddWhole { to, a, .. }
            | SubtractWhole { to, a, .. }
            | MultiplyWhole { to, a, .. }
            | FloorDivideWhole { to, a, .. }
            | RemainderWhole { to, a, .. } => (vec![a], one(to)),
            CompareChain { to, first, chain } => {
                (run(first, program.chains[chain as usize].len() as u32 + 1), one(to))
            }
            RequireSet { variable: value }
            | JumpIf { condition: value, .. }
            | JumpCompareWhole { a: value, .. }
            | JumpIfSet { variable: value, .. }
            | JumpIfNothing { value, .. }
            | JumpUnlessFunction { value, .. }
            | JumpUnlessMethod { of: value, .. }
            | StartRepeat { counter: value }
            | NextRepeat { counter: value, .. }
            | Show { value }
            | TraceReturn { value } => (vec![value], 0..0),
            Format { value, computed: [width, digits], .. } => {
                (run(value, 1 + u32::from(width) + u32::from(digits)), 0..0)
            }
            JumpCompare { a, b, .. } => (vec![a, b], 0..0),
            JumpIfFalsified { a: first, .. } | Task { first, .. } => (run(first, 2), 0..0),
            StartRange { state, .. } => (run(state, 3), 0..0),
            StartItems { state, .. } | StartIndexes { state } => (vec![state], state..state + 3),
            MakeList { to, first, count }
            | MakeSet { to, first, count }
            | MakeMap { to, first, count }
            | MakeText { to, first, count }
            | MakeClosure { to, first, count, .. }
            | Call { to, first, count, .. } => (run(first, count), one(to)),
            MakeRange { to, first, .. } => (run(first, 3), one(to)),
            MakeRecord { to, kind } => {
                (run(0, program.record_kinds[kind as usize].fields.len() as u32), one(to))
            }
            Unpack { first, count, from } => (vec![from], first..first + count),
            IndexGlobalTwice { to, key, inner_key, .. } => (vec![key, inner_key], one(to)),
            IndexTwice { to, of, key, inner_key } => (vec![of, key, inner_key], one(to)),
            OpenSlice { to, of, first, .. } => (vec![of, first, first + 1], one(to)),
            SetIndex { of, key, value } => (vec![of, key, value.register], 0..0),
            Push { list, value, .. } => (vec![list, value.register], 0..0),
            SetPath { path, value } => {
                (reads_of(&program.paths[path as usize]).chain([value.register]).collect(), 0..0)
            }
            JumpIfShared { path, .. } | Release { path, .. } => {
                (reads_of(&program.paths[path as usize]).collect(), 0..0)
            }
            UpdatePath { path, value, .. } => {
                (reads_of(&program.paths[path as usize]).chain([value]).collect(), 0..0)
            }
            CallSite { to, first, count, site } => {
                let callee = if let Callee::Value(callee) = program.sites[site as usize].callee {
                    Some(callee)
                } else {
                    None
                };
                ((first..first + count).chain(callee).collect(), one(to))
            }
            LendParts { loans } => {
                let loans = &program.loans[loans as usize];
                let holders = loans[0].holder..loans[loans.len() - 1].holder + Loan::HOLDERS;
                (loans.iter().flat_map(|loan| reads_of(&loan.path)).collect(), holders)
            }
            GiveBackParts { loans } | GiveBackItem { loans } => {
                let loans = program.loans[loans as usize].iter();
                (
                    loans
                        .flat_map(|loan| {
                            reads_of(&loan.path)
                                .chain([loan.argument])
                                .chain(run(loan.holder, Loan::HOLDERS))
                        })
                        .collect(),
                    0..0,
                )
            }
            Check { condition, first, count, .. } => {
                ((first..first + count).chain([condition]).collect(), 0..0)
            }
            Define { .. } | TraceStatement | TraceEntry => (vec![], 0..0),
        };
        let skipped_to = instruction
            .skip_mut()
            .filter(|_| matches!(program.code[address], Push { .. }))
            .map(|skip| next + usize::from(*skip));
        let jumped_to = instruction.target_mut().map(|target| *target as usize).or(skipped_to);
        Self {
            reads,
            exits: [(next, written)]
                .into_iter()
                .chain(jumped_to.map(|target| (target, 0..0)))
                .collect(),
        }
    }
}

fn reads_of(path: &Path) -> impl Iterator<Item = Register> {
    let root = if let Root::Register(root) = path.root { Some(root) } else { None };
    path.steps
        .iter()
        .filter_map(|step| if let PathStep::Index(key) = step { Some(*key) } else { None })
        .chain(root)
}
