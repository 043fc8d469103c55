//! Making lists, maps, texts, ranges and `=>` functions out of temporaries.

use std::mem;
use std::rc::Rc;

use compact_str::{CompactString, ToCompactString};

use super::machine::{Action, Machine};
use super::parts::simple_key;
use super::storing::store;
use crate::runtime::Value;
use crate::runtime::instruction::Register;
use crate::runtime::value::{List, MapEntries, Range, Text};

impl Machine<'_, '_> {
    #[inline(always)]
    pub fn make_list(&mut self, to: Register, first: Register, count: u32) -> Action {
        let items = self.take_all(first, count)?;
        self.put(to, Value::List(Rc::new(List::new(items))))
    }

    #[inline(always)]
    pub fn make_map(&mut self, to: Register, first: Register, count: u32) -> Action {
        self.second_try()?;
        let parts = self.registers.get_mut(first as usize..)?.get_mut(..count as usize)?;
        let pairs = parts.as_chunks_mut().0;
        pairs.iter().all(|[key, _]| simple_key(key).is_some()).then_some(())?;
        let pairs = pairs.iter_mut().map(|[key, value]| (mem::take(key), mem::take(value)));
        let map = MapEntries::from_iter(pairs);
        self.put(to, map.into())
    }

    #[inline(always)]
    pub fn make_closure(
        &mut self,
        to: Register,
        first: Register,
        count: u32,
        function: u32,
    ) -> Action {
        let captured = self.take_all(first, count)?;
        self.put(to, self.context.program.closure(function, captured))
    }

    #[inline(always)]
    fn take_all(&mut self, first: Register, count: u32) -> Option<Vec<Value>> {
        self.second_try()?;
        let registers = self.registers.get_mut(first as usize..)?.get_mut(..count as usize)?;
        Some(registers.iter_mut().map(mem::take).collect())
    }

    /// `random(1..n)` in a loop makes the same range again and again, so the last one is kept.
    #[inline(always)]
    pub fn make_range(&mut self, to: Register, first: Register, inclusive: bool) -> Action {
        self.second_try()?;
        let [Value::Whole(start), Value::Whole(end), Value::Whole(step)] = *self.run_of(first)?
        else {
            return None;
        };
        let (parts, recent) = ((start, end, step, inclusive), &mut self.context.vm.recent_range);
        if recent.as_ref().is_none_or(|it| it.0 != parts) {
            let range = Range::new(start.into(), end.into(), inclusive, step.into()).ok()?;
            *recent = Some((parts, Rc::new(range)));
        }
        let range = recent.as_ref()?.1.clone();
        self.put(to, Value::Range(range))
    }

    /// Of short texts and whole numbers.
    #[inline(always)]
    pub fn make_text(&mut self, to: Register, first: Register, count: u32) -> Action {
        const SHORT_PIECE: usize = 256;
        self.second_try()?;
        let pieces = self.registers.get_mut(first as usize..)?.get_mut(..count as usize)?;
        let mut text = CompactString::default();
        for piece in &*pieces {
            match piece {
                Value::Text(piece) if piece.len() < SHORT_PIECE => text.push_str(piece),
                Value::Whole(whole) => text.push_str(&whole.to_compact_string()),
                _ => return None,
            }
        }
        pieces.iter_mut().for_each(|piece| store(piece, Value::Unset));
        self.put(to, Value::Text(Rc::new(Text::new(text))))
    }
}
