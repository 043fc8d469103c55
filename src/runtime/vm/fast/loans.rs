//! Lending one element or field to a `changing` parameter, where no shared record is on the way.

use std::mem;

use super::machine::{Action, Flow, Machine};
use super::storing::{shift, store};
use crate::runtime::Value;
use crate::runtime::program::{Loan, PathStep, Root};
use crate::runtime::vm::general::Receipt;

const RECEIPT: i64 = Receipt { position: 0, depth: 0, first: 0 }.bits();

impl Machine<'_, '_> {
    #[inline(always)]
    pub fn lend_part(&mut self, loans: u32) -> Action {
        self.second_try()?;
        let [Loan { argument, path, holder }] = &self.context.program.loans[loans as usize][..]
        else {
            return None;
        };
        let mut part = mem::take(self.part_of(path.root, &path.steps).filter(|it| it.is_set())?);
        shift(self.get_mut(*argument)?, &mut part);
        let mut whole = mem::replace(self.variable(path.root)?, Value::Lent);
        let [held, record, receipt] = self.run_of(*holder)?;
        shift(held, &mut whole);
        store(record, Value::Unset);
        store(receipt, Value::Whole(RECEIPT));
        Some(Flow::Next)
    }

    #[inline(always)]
    pub fn give_back_part(&mut self, loans: u32) -> Action {
        self.second_try()?;
        let [Loan { argument, path, holder }] = &self.context.program.loans[loans as usize][..]
        else {
            return None;
        };
        let [_, Value::Unset, Value::Whole(RECEIPT)] = self.run_of(*holder)? else { return None };
        let part = self.get(*argument)?.clone();
        store(self.part_of(Root::Register(*holder), &path.steps)?, part);
        self.spend_register(*argument);
        let mut whole = mem::take(self.get_mut(*holder)?);
        shift(self.variable(path.root)?, &mut whole);
        for step in &path.steps {
            if let PathStep::Index(key) = *step {
                self.spend_register(key);
            }
        }
        self.put(holder + 2, Value::Unset)
    }

    #[inline(always)]
    fn variable(&mut self, root: Root) -> Option<&mut Value> {
        match root {
            Root::Register(register) => self.get_mut(register),
            Root::Global(global) => self.context.globals.get_mut(global as usize),
        }
    }
}
