//! What a function's results depend on besides its arguments, for built-ins that remember them.

use foldhash::HashSet;

use crate::runtime::Value;
use crate::runtime::Vm;
use crate::runtime::instruction::Instruction;
use crate::runtime::program::Callee;

/// The top-level variables and functions that some functions can reach, as they were at one time.
#[derive(Default)]
pub struct Inputs {
    globals: Vec<(u32, Option<Value>)>,
    slots: Vec<(u32, Option<u32>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reached {
    Function(u32),
    Global(u32),
    Slot(u32),
}

impl Vm {
    /// `None` if the functions can reach a value that hides code or state, such as a turtle.
    pub fn inputs_of(&self, functions: Vec<Value>) -> Option<Inputs> {
        let (mut inputs, mut values, mut waiting) = (Inputs::default(), functions, Vec::new());
        let (mut seen, mut seen_closures) = (HashSet::default(), HashSet::default());
        // Any value may be a record, so any method may run.
        let methods = self.program.record_kinds.iter().flat_map(|kind| &kind.methods);
        waiting.extend(methods.map(|method| Reached::Slot(method.slot)));
        loop {
            while let Some(value) = values.pop() {
                match &value {
                    Value::Function(closure) if seen_closures.insert(&raw const **closure) => {
                        waiting.push(Reached::Function(closure.function));
                        values.extend(closure.captured.iter().cloned());
                    }
                    Value::Function(_) | Value::Builtin(_) => {}
                    _ => value.check_state().ok()?,
                }
            }
            match waiting.pop() {
                None => return Some(inputs),
                Some(reached) if !seen.insert(reached) => {}
                Some(Reached::Function(function)) => {
                    let code = self.program.functions[function as usize].code.clone();
                    for instruction in &self.program.code[code] {
                        self.reach(*instruction, &mut waiting)?;
                    }
                }
                Some(Reached::Global(global)) => {
                    values.extend(self.global(global).cloned());
                    inputs.globals.push((global, self.global(global).cloned()));
                }
                Some(Reached::Slot(slot)) => {
                    waiting.extend(self.defined(slot).map(Reached::Function));
                    inputs.slots.push((slot, self.defined(slot)));
                }
            }
        }
    }

    pub fn still_has(&self, inputs: &Inputs) -> bool {
        inputs.slots.iter().all(|&(slot, function)| self.defined(slot) == function)
            && inputs.globals.iter().all(|(global, value)| self.global(*global) == value.as_ref())
    }

    fn defined(&self, slot: u32) -> Option<u32> {
        self.targets[slot as usize].map(|target| target.function)
    }

    /// Adds what an instruction reaches. `None` if that is not known.
    fn reach(&self, instruction: Instruction, reached: &mut Vec<Reached>) -> Option<()> {
        use Instruction::*;
        let program = &self.program;
        reached.extend(program.globals_of(instruction).into_iter().map(Reached::Global));
        match instruction {
            Call { slot, .. } | GetFunction { slot, .. } => reached.push(Reached::Slot(slot)),
            CallSite { site, .. } => {
                if let Callee::Slot(slot) = program.sites[site as usize].callee {
                    reached.push(Reached::Slot(slot));
                }
            }
            MakeClosure { function, .. } => reached.push(Reached::Function(function)),
            GetGlobal { .. } | PeekGlobal { .. } | IndexGlobal { .. } | IndexGlobalTwice { .. } => {
            }
            SetPath { .. } | UpdatePath { .. } | PushPath { .. } | Release { .. } => {}
            JumpIfShared { .. } | LendParts { .. } | GiveBackParts { .. } | GiveBackItem { .. } => {
            }
            StartItems { .. } | Unpack { .. } | Format { .. } | MakeText { .. } => {}
            other => other.is_self_contained().then_some(())?,
        }
        Some(())
    }
}
