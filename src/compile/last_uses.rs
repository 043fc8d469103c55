//! Moving a variable's value where it is read for the last time, so that in `xs = f(xs)` the
//! function can change the list without copying it.
//!
//! A function's own variables end with it, even on an error. Those of the top level are left
//! alone, unless the script is the last to run and no function could read them meanwhile.

use foldhash::{HashMap, HashSet};

use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::liveness::Effect;
use crate::runtime::program::{Callee, Function, Program, Root};

/// For the functions from `first` on, of which the last is the top level.
pub fn move_last_uses(program: &mut Program, first: usize, is_last_run: bool) {
    let code = program.code.len() - program.functions[first].code.start;
    let mut search = Search::new(program, first, 200_000 + 4 * code);
    let top_level = program.functions.len() - 1;
    let mut changes = Vec::new();
    for number in first..top_level + usize::from(is_last_run) {
        changes.extend(search.changes(&program.functions[number], number == top_level));
    }
    for address in changes {
        match &mut program.code[address] {
            copy @ &mut Instruction::Copy { to, from } => *copy = Instruction::Move { to, from },
            release @ Instruction::Release { .. } => {
                *release = Instruction::Clear { first: 0, count: 0 }
            }
            _ => program.notes[address].is_last_use = true,
        }
    }
}

struct Search<'p> {
    program: &'p Program,
    /// It keeps the compiler quick on a huge script. Without steps, everything may be read.
    steps_left: usize,
    functions_in: HashMap<u32, Vec<u32>>,
    /// The functions that can be called without their names.
    nameless: Vec<u32>,
    /// The top-level variables that a call of each slot can reach; under `None`, any call.
    reached: HashMap<Option<u32>, HashSet<u32>>,
}

impl<'p> Search<'p> {
    fn new(program: &'p Program, first: usize, steps_left: usize) -> Self {
        let (mut functions_in, mut nameless) = (HashMap::<_, Vec<_>>::default(), Vec::new());
        let methods = program.record_kinds.iter().flat_map(|kind| &kind.methods);
        let mut slots = HashSet::from_iter(methods.map(|method| method.slot));
        for instruction in &program.code[program.functions[first].code.start..] {
            match *instruction {
                Instruction::Define { slot, function } => {
                    functions_in.entry(slot).or_default().push(function)
                }
                Instruction::MakeClosure { function, .. } => nameless.push(function),
                Instruction::GetFunction { slot, .. } => slots.extend([slot]),
                _ => {}
            }
        }
        nameless.extend(slots.iter().filter_map(|slot| functions_in.get(slot)).flatten());
        Self { program, steps_left, functions_in, nameless, reached: HashMap::default() }
    }

    /// The addresses of the last uses, and of each `Release` that a function could notice.
    fn changes(&mut self, function: &Function, is_top_level: bool) -> Vec<usize> {
        let program = self.program;
        let variables = if is_top_level { &program.globals } else { &function.variables }.len();
        // These go back to their owners after an error.
        let mut lent = HashSet::from_iter(function.signature.changing.iter().map(|&it| it as u32));
        let mut tasks = Vec::new();
        for address in function.code.clone() {
            match program.code[address] {
                Instruction::GiveBackItem { loans } => {
                    lent.extend([program.loans[loans as usize][0].argument])
                }
                Instruction::Task { target, .. } => tasks.push(address..target as usize),
                _ => {}
            }
        }
        let (mut changes, mut loop_start) = (Vec::new(), usize::MAX);
        for address in function.code.clone().rev() {
            let mut instruction = program.code[address];
            loop_start =
                loop_start.min(instruction.target_mut().map_or(usize::MAX, |it| *it as usize));
            let (to, variable) = match instruction {
                Instruction::Release { path, .. } => {
                    let root = program.paths[path as usize].root;
                    changes.extend(self.is_noticed(address, root, is_top_level).then_some(address));
                    continue;
                }
                Instruction::Copy { to, from } | Instruction::OpenSlice { to, of: from, .. } => {
                    (to, from)
                }
                Instruction::Add { to, a, b } if a != b => (to, a),
                _ => continue,
            };
            let is_repeated = !is_top_level || loop_start <= address;
            if is_repeated
                && to != variable
                && (variable as usize) < variables
                && !lent.contains(&variable)
            {
                let task = tasks[..tasks.partition_point(|it| it.start < address)].last();
                let after_error = task.map(|it| it.end).filter(|&end| end > address);
                let starts = [address + 1].into_iter().chain(after_error).collect();
                changes.extend((!self.is_read(starts, variable, is_top_level)).then_some(address));
            }
        }
        changes
    }

    /// Whether a variable may be read from these addresses on, before it is set.
    fn is_read(&mut self, mut waiting: Vec<usize>, variable: Register, is_global: bool) -> bool {
        let mut seen = HashSet::default();
        while let Some(address) = waiting.pop() {
            let Effect { reads, exits } = Effect::of(self.program, address);
            self.steps_left = self.steps_left.saturating_sub(1);
            if self.steps_left == 0
                || reads.contains(&variable)
                || is_global && self.reaches(address, variable)
            {
                return true;
            }
            let open = exits.into_iter().filter(|(_, written)| !written.contains(&variable));
            waiting.extend(open.map(|(next, _)| next).filter(|&next| seen.insert(next)));
        }
        false
    }

    /// Whether a function could read a variable between a `Release` and the assignment after it.
    fn is_noticed(&mut self, release: usize, root: Root, is_top_level: bool) -> bool {
        let global = match root {
            Root::Register(_) if !is_top_level => return false,
            Root::Register(global) | Root::Global(global) => global,
        };
        let program = self.program;
        let sets = |address: usize| match program.code[address] {
            Instruction::SetPath { path, .. } => program.paths[path as usize].root == root,
            Instruction::SetIndex { of, .. }
            | Instruction::Move { to: of, .. }
            | Instruction::Call { to: of, .. }
            | Instruction::CallSite { to: of, .. } => Root::Register(of) == root,
            _ => false,
        };
        let last = program.function_at(release).code.end - 1;
        let end = (release..last).find(|&address| sets(address)).unwrap_or(last);
        (release..=end).any(|address| self.reaches(address, global))
    }

    /// Whether a function that runs during an instruction could use a top-level variable.
    fn reaches(&mut self, address: usize, global: u32) -> bool {
        let slot = self.slot_called_by(self.program.code[address]);
        [None, slot].into_iter().any(|slot| {
            if !self.reached.contains_key(&slot) {
                let globals = self.globals_behind(slot);
                self.reached.insert(slot, globals);
            }
            self.steps_left == 0 || self.reached[&slot].contains(&global)
        })
    }

    fn slot_called_by(&self, instruction: Instruction) -> Option<u32> {
        match instruction {
            Instruction::Call { slot, .. } => Some(slot),
            Instruction::CallSite { site, .. }
                if let Callee::Slot(slot) = self.program.sites[site as usize].callee =>
            {
                Some(slot)
            }
            _ => None,
        }
    }

    fn globals_behind(&mut self, slot: Option<u32>) -> HashSet<u32> {
        let functions_in = |slot| self.functions_in.get(&slot).into_iter().flatten().copied();
        let mut waiting =
            slot.map_or_else(|| self.nameless.clone(), |it| functions_in(it).collect());
        let (mut globals, mut seen) = (HashSet::default(), HashSet::default());
        while let Some(function) = waiting.pop().filter(|_| self.steps_left > 0) {
            let code = &self.program.code[self.program.functions[function as usize].code.clone()];
            self.steps_left = self.steps_left.saturating_sub(code.len());
            for &instruction in code {
                globals.extend(self.program.globals_of(instruction));
                let slot = self.slot_called_by(instruction).filter(|&slot| seen.insert(slot));
                waiting.extend(slot.into_iter().flat_map(functions_in));
            }
        }
        globals
    }
}
