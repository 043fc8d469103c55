//! The state of a paused function: its frames, and the registers that it may still read.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::Floor;
use super::set_order::SetOrder;
use crate::common::Result;
use crate::runtime::Value;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::liveness::live_before;
use crate::runtime::program::Program;
use crate::runtime::vm::fast::{shift, store_copy};
use crate::runtime::vm::{Frame, Vm};

/// Equal snapshots have equal futures.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// Outermost first. The last one "returns to" the instruction that is to run next.
    pub(super) frames: Vec<Frame>,
    pub values: Vec<Value>,
    pub ignores_set_order: bool,
}

impl PartialEq for Snapshot {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Value, &Value)| Self::is_same(self.ignores_set_order, a, b);
        self.frames == other.frames && self.values.iter().zip(&other.values).all(is_same)
    }
}

impl Eq for Snapshot {}

impl Hash for Snapshot {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Words are mixed here, as a hasher that an object may get hold of must stay in memory.
        let mix =
            |all: u64, word: u64| (all.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let word = |value: &Value| match *value {
            Value::Whole(whole) => whole as u64,
            _ => Self::hash_of(self.ignores_set_order, value),
        };
        let places = self.frames.iter().map(|frame| u64::from(frame.return_to)).fold(0, mix);
        hasher.write_u64(self.values.iter().map(word).fold(places, mix));
    }
}

impl Snapshot {
    #[inline]
    pub fn is_same(ignores_set_order: bool, a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Set(_), Value::Set(_)) if ignores_set_order => a == b,
            _ => a.is_identical(b),
        }
    }

    #[inline]
    pub fn hash_value(ignores_set_order: bool, value: &Value, hasher: &mut impl Hasher) {
        match value {
            Value::Set(_) if ignores_set_order => value.hash(hasher),
            _ => value.hash_identity(hasher),
        }
    }

    #[inline(never)]
    fn hash_of(ignores_set_order: bool, value: &Value) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        Self::hash_value(ignores_set_order, value, &mut hasher);
        hasher.finish()
    }

    /// About how much memory a copy of it would keep in use.
    pub fn bytes(&self) -> usize {
        let own = size_of::<Self>() + size_of_val(&self.frames[..]) + size_of_val(&self.values[..]);
        own + self.values.iter().map(Value::unshared_bytes).sum::<usize>()
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// A quick first test of equality, which looks into no collection.
    pub(super) fn has_same_numbers(&self, other: &Self) -> bool {
        self.values.iter().zip(&other.values).all(|(a, b)| !a.owns_nothing() || a.is_identical(b))
    }
}

/// For each address, once it has been needed, the registers that are live before it.
#[derive(Default)]
pub(in crate::runtime) struct Liveness(Vec<Option<Box<[Register]>>>);

impl Liveness {
    #[inline]
    fn learn(&mut self, program: &Program, address: usize) {
        if self.0.get(address).is_none_or(Option::is_none) {
            self.analyse(program, address);
        }
    }

    #[cold]
    fn analyse(&mut self, program: &Program, address: usize) {
        let function = program.function_at(address);
        self.0.resize(program.code.len(), None);
        for (slot, live) in
            self.0[function.code.clone()].iter_mut().zip(live_before(program, function))
        {
            *slot = Some(live.into_iter().collect());
        }
    }

    /// Visits each live register of a snapshot's frames, with the number of its frame and the frame.
    #[inline(always)]
    pub(super) fn each(&self, frames: &[Frame], mut visit: impl FnMut(usize, &Frame, usize)) {
        // The first frame is the explorer's own, and has no registers.
        for (number, frame) in frames.iter().enumerate().skip(1) {
            let callee_base = frames.get(number + 1).map_or(u32::MAX, |callee| callee.base);
            for &register in self.0[frame.return_to as usize].as_deref().unwrap_or_default() {
                if register != frame.result && frame.base + register < callee_base {
                    visit(number, frame, register as usize);
                }
            }
        }
    }
}

impl Vm {
    /// Moves the frames and registers above `floor` into `snapshot`, just before the instruction at hand.
    #[inline]
    pub(super) fn capture(&mut self, floor: Floor, snapshot: &mut Snapshot) {
        let Snapshot { frames, values, ignores_set_order } = snapshot;
        let current = Frame {
            return_to: self.next as u32 - 1,
            base: self.base as u32,
            result: Register::MAX,
        };
        self.frames.push(current);
        frames.clear();
        for frame in &self.frames[floor.depth..] {
            frames.push(Frame { base: frame.base - floor.register as u32, ..*frame });
        }
        self.frames.truncate(floor.depth);

        frames[1..]
            .iter()
            .for_each(|frame| self.liveness.learn(&self.program, frame.return_to as usize));
        let (stack, mut count) = (&mut self.stack[floor.register..], 0);
        self.liveness.each(frames, |_, frame, register| {
            if count == values.len() {
                values.push(Value::Unset);
            }
            shift(&mut values[count], &mut stack[frame.base as usize + register]);
            count += 1;
        });
        values.truncate(count);
        if frames.len() > 2 {
            drop_finished_frames(&self.program, frames);
        }

        let order = &mut self.exploring.get_or_insert_default().set_order;
        if *order == SetOrder::NotAtStake
            && values.iter().any(|value| matches!(value, Value::Set(_)))
        {
            *order = SetOrder::Ignored;
        }
        *ignores_set_order = *order == SetOrder::Ignored;
    }

    #[inline]
    pub(super) fn restore(&mut self, snapshot: &Snapshot, floor: Floor) -> Result<()> {
        let Some((current, callers)) = snapshot.frames.split_last() else { return Ok(()) };
        let end =
            |frame: &Frame| frame.base + self.program.function_at(frame.return_to as usize).size;
        let size = snapshot.frames[1..].iter().map(end).max().unwrap_or(0);
        self.make_room(floor.register + size as usize)?;

        let (stack, mut values) = (&mut self.stack[floor.register..], snapshot.values.iter());
        self.liveness.each(&snapshot.frames, |_, frame, register| {
            store_copy(
                &mut stack[frame.base as usize + register],
                values.next().unwrap_or(&Value::Unset),
            );
        });
        for frame in callers {
            self.frames.push(Frame { base: frame.base + floor.register as u32, ..*frame });
        }
        (self.next, self.base) =
            (current.return_to as usize + 1, current.base as usize + floor.register);
        Ok(())
    }

    /// Calls `visit` with the name of each variable in a snapshot, and a hash of its value.
    pub fn variables_in(&self, snapshot: &Snapshot, visit: &mut dyn FnMut(&str, u64)) {
        let mut values = snapshot.values.iter();
        self.liveness.each(&snapshot.frames, |_, frame, register| {
            let names = &self.program.function_at(frame.return_to as usize).variables;
            if let Some((value, name)) = values.next().zip(names.get(register)) {
                visit(name, Snapshot::hash_of(snapshot.ignores_set_order, value));
            }
        });
    }
}

/// Leaves out the calls that will only hand on their callee's result, so that a game written as
/// `return game(…)` comes back to earlier states just as a loop does.
fn drop_finished_frames(program: &Program, frames: &mut Vec<Frame>) {
    let (mut kept, mut freed) = (1, 0);
    for number in 1..frames.len() {
        let frame = frames[number];
        match frames.get(number + 1) {
            Some(callee) if only_returns(program, frame) => freed += callee.base - frame.base,
            _ => {
                frames[kept] = Frame { base: frame.base - freed, ..frame };
                kept += 1;
            }
        }
    }
    frames.truncate(kept);
}

fn only_returns(program: &Program, frame: Frame) -> bool {
    let (mut address, mut result) = (frame.return_to as usize, frame.result);
    loop {
        match program.code[address] {
            Instruction::Return { value, keep, .. } => return value == result && keep == 0,
            Instruction::Jump { target } if target as usize > address => address = target as usize,
            Instruction::Move { to, from } | Instruction::Copy { to, from } if from == result => {
                (address, result) = (address + 1, to);
            }
            _ => return false,
        }
    }
}
