//! Making a result out of its operand, where nothing needs the operand afterwards.

use std::rc::Rc;

use crate::common::notation::Operator;
use crate::common::{Result, Watch};
use crate::runtime::instruction::{Instruction, Register};
use crate::runtime::operators::{append_to, operate_plain};
use crate::runtime::program::{Program, Root};
use crate::runtime::{Key, Value, Vm};

/// Shorter text is quicker to copy than to reuse.
const LONG_TEXT: usize = 256;

impl Vm {
    /// `a + b`, for two lists or two texts.
    pub(super) fn join(
        &mut self,
        program: &Program,
        to: Register,
        a: Register,
        b: Register,
    ) -> Result<()> {
        let (right, left) = (self.operand(b), self.last_use(a));
        match (&left, &right) {
            (Value::List(few), Value::List(many)) if few.len() < many.len() / 8 => {
                self.remake(program, to, right, |right, watch| {
                    if let Value::List(many) = right
                        && let Some(many) = Rc::get_mut(many)
                    {
                        watch.reserve(noun!("this list"), many.len() as u64, size_of::<Value>())?;
                        few.iter().rev().for_each(|item| many.insert(0, item.clone()));
                    } else {
                        *right = operate_plain(Operator::Add, &left, right, watch)?;
                    }
                    Ok(())
                })
            }
            _ => self.remake(program, to, left, |left, watch| append_to(left, &right, watch)),
        }
    }

    pub(super) fn make_text(
        &mut self,
        program: &Program,
        to: Register,
        first: Register,
        count: u32,
    ) -> Result<()> {
        let grows = self.register(first).as_text().is_some_and(|it| it.len() >= LONG_TEXT);
        let mut text = String::new();
        for register in first + u32::from(grows)..first + count {
            // The pieces stay meanwhile, in case a method `text` pauses.
            match self.register(register) {
                Value::Text(piece) => {
                    self.watch.reserve(noun!("this text"), piece.len() as u64, 1)?;
                    text.push_str(piece);
                }
                other => text.push_str(&self.source_of(&other.clone())?),
            }
        }
        let start = self.take(first);
        self.registers(first, count).fill(Value::Unset);
        if grows {
            return self
                .remake(program, to, start, |start, watch| append_to(start, &text.into(), watch));
        }
        self.set(to, text.into());
        Ok(())
    }

    pub(super) fn open_slice(
        &mut self,
        program: &Program,
        [to, of, first]: [Register; 3],
        inclusive: bool,
    ) -> Result<()> {
        let ends = [self.take(first), self.take(first + 1)];
        let [start, end] = ends.each_ref().map(|end| Some(end).filter(|end| end.is_set()));
        let whole = self.last_use(of);
        let kept = whole.covered_by(start, end, inclusive)?;
        self.remake(program, to, whole, |whole, _| {
            if let Value::List(list) = whole
                && let Some(list) = Rc::get_mut(list)
            {
                list.keep(kept.start as usize..kept.end as usize);
            } else {
                *whole = whole.slice(start, end, inclusive)?;
            }
            Ok(())
        })
    }

    /// [`Self::operand`], which also takes from a variable that will not be read again.
    fn last_use(&mut self, register: Register) -> Value {
        if self.note().is_last_use { self.take(register) } else { self.operand(register) }
    }

    /// Changes `value` into the result. If that is about to replace the same value, as in
    /// `a.b = a.b + [x]`, the change is made there. One that fails must change nothing.
    fn remake(
        &mut self,
        program: &Program,
        to: Register,
        mut value: Value,
        change: impl FnOnce(&mut Value, &Watch) -> Result<()>,
    ) -> Result<()> {
        let (root, keys) = match program.code[self.next] {
            Instruction::SetIndex { of, key, value } if value.temporary && value.register == to => {
                (Root::Register(of), vec![Key::Index(self.copy_of(key))])
            }
            Instruction::SetPath { path, value } if value.temporary && value.register == to => {
                let path = &program.paths[path as usize];
                (path.root, self.keys(program, path, Self::copy_of))
            }
            _ => (Root::Register(to), Vec::new()),
        };
        let (mut change, watch) = (Some(change), self.watch.clone());
        self.with_part(root, &keys, |old, _| {
            if let Some(change) =
                change.take_if(|_| value.address().is_some() && old.address() == value.address())
            {
                value = Value::Unset;
                change(old, &watch)?;
                value = old.clone();
            }
            Ok(())
        })?;
        change.map_or(Ok(()), |change| change(&mut value, &watch))?;
        self.set(to, value);
        Ok(())
    }

    pub(super) fn release(&mut self, program: &Program, path: u32, is_seen: bool) -> Result<()> {
        if is_seen && !self.ends_on_error() {
            return Ok(());
        }
        let path = &program.paths[path as usize];
        let keys = self.keys(program, path, Self::copy_of);
        self.with_part(path.root, &keys, |part, is_shared| {
            if !is_shared {
                *part = Value::Nothing;
            }
            Ok(())
        })
    }

    /// Whether neither a task nor a built-in, such as `fails`, could go on after an error.
    #[inline(always)]
    pub(in crate::runtime) fn ends_on_error(&self) -> bool {
        self.nesting == 0 && self.checks.open.is_empty() && self.exploring.is_none()
    }
}
