//! Whether `odds` must keep apart sets that differ only in their order.
//!
//! A collector of ten coupons has a thousand sets, but ten million orders. Most programs only add
//! to a set and ask what is in it, so `odds` first ignores the order of the sets in variables. If
//! the program then does something that could show an order, it starts again and keeps them apart.

use crate::runtime::Vm;
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::program::{Callee, Program};
use crate::runtime::{Trait, Value};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum SetOrder {
    /// No snapshot has held a set yet.
    #[default]
    NotAtStake,
    Ignored,
    /// It was ignored, but it may matter.
    Needed,
    Kept,
}

impl Vm {
    /// Whether the instruction at hand could tell the order of a set. The fast paths, which
    /// never get here, only move sets about.
    pub(super) fn could_see_order(&self, program: &Program) -> bool {
        use Instruction::*;
        let any_in = |first: Register, count: u32| {
            (first..first + count).any(|at| self.register(at).may_hold_set())
        };
        match program.code[self.next - 1] {
            StartItems { state: whole, .. } | Unpack { from: whole, .. } => {
                matches!(self.register(whole), Value::Set(_))
            }
            Format { value, .. } => any_in(value, 1),
            MakeText { first, count, .. } => any_in(first, count),
            CallSite { first, count, site, .. } => {
                let builtin = match program.sites[site as usize].callee {
                    Callee::Builtin(builtin) => builtin,
                    Callee::Value(callee)
                        if let Value::Builtin(builtin) = self.register(callee) =>
                    {
                        builtin
                    }
                    _ => return false,
                };
                !builtin.has(Trait::BlindToOrder) && any_in(first, count)
            }
            GetGlobal { .. }
            | PeekGlobal { .. }
            | IndexGlobal { .. }
            | IndexGlobalTwice { .. }
            | SetPath { .. }
            | UpdatePath { .. }
            | PushPath { .. }
            | LendParts { .. }
            | GiveBackParts { .. }
            | GiveBackItem { .. }
            | JumpIfShared { .. }
            | Release { .. }
            | Call { .. }
            | GetFunction { .. }
            | MakeClosure { .. } => false,
            other => !other.is_self_contained(),
        }
    }
}
