//! The general form of every instruction. With the fast paths off, it runs a program by itself.

mod explaining;
mod loops;
mod paths;
mod reusing;

pub(super) use paths::Receipt;

use std::rc::Rc;

use super::{Target, Vm};
use crate::common::Result;
use crate::common::notation::{Comparison, Operator};
use crate::common::notation::{Format, WIDEST_FORMAT};
use crate::runtime::instruction::{Address, Instruction, Register};
use crate::runtime::operators::can_join;
use crate::runtime::program::{Callee, Program, Root};
use crate::runtime::value::{Fields, MapEntries, Range, SetMembers};
use crate::runtime::{Key, Value, faults, holds};

impl Vm {
    /// Runs the instruction before `next`.
    pub(super) fn step(&mut self, program: &Program) -> Result<()> {
        use Instruction as I;
        match program.code[self.next - 1] {
            I::Fail { problem } => return Err(program.problems[problem as usize].clone()),
            I::Nothing { to } => self.set(to, Value::Nothing),
            I::Boolean { to, value } => self.set(to, value.into()),
            I::Whole { to, value } => self.set(to, value.into()),
            I::Constant { to, constant } => {
                self.set(to, program.constants[constant as usize].clone())
            }
            I::Copy { to, from } => self.set(to, self.register(from).clone()),
            I::Move { to, from } | I::GiveBack { variable: to, argument: from } => {
                let value = self.take(from);
                self.set(to, value);
            }
            I::Lend { argument, variable } => {
                let value = std::mem::replace(&mut self.registers(variable, 1)[0], Value::Lent);
                self.set(argument, value);
            }
            I::Clear { first, count } => self.registers(first, count).fill(Value::Unset),
            I::PeekGlobal { to, global } => self.set(to, self.stack[global as usize].clone()),
            I::RequireSet { variable } => drop(self.root(Root::Register(variable))?),
            I::GetGlobal { to, global } => {
                let value = self.root(Root::Global(global))?.clone();
                self.set(to, value);
            }

            I::Add { to, a, b } if can_join(self.register(a), self.register(b)) => {
                self.join(program, to, a, b)?
            }
            I::Add { to, a, b } => self.arithmetic(Operator::Add, to, a, b)?,
            I::Subtract { to, a, b } => self.arithmetic(Operator::Subtract, to, a, b)?,
            I::Multiply { to, a, b } => self.arithmetic(Operator::Multiply, to, a, b)?,
            I::Divide { to, a, b } => self.arithmetic(Operator::Divide, to, a, b)?,
            I::FloorDivide { to, a, b } => self.arithmetic(Operator::FloorDivide, to, a, b)?,
            I::Remainder { to, a, b } => self.arithmetic(Operator::Remainder, to, a, b)?,
            I::Power { to, a, b } => self.arithmetic(Operator::Power, to, a, b)?,
            I::AddWhole { to, a, b, flipped } => {
                self.with_whole(Operator::Add, to, a, b, flipped)?
            }
            I::SubtractWhole { to, a, b } => {
                self.with_whole(Operator::Subtract, to, a, b, false)?
            }
            I::MultiplyWhole { to, a, b, flipped } => {
                self.with_whole(Operator::Multiply, to, a, b, flipped)?
            }
            I::FloorDivideWhole { to, a, b } => {
                self.with_whole(Operator::FloorDivide, to, a, b, false)?
            }
            I::RemainderWhole { to, a, b } => {
                self.with_whole(Operator::Remainder, to, a, b, false)?
            }
            I::Negate { to, from } => self.compute(to, [from], |vm, [value]| vm.negate(value))?,
            I::Not { to, from } => self.compute(to, [from], |vm, [value]| {
                vm.not(value).map_err(|problem| vm.explain_condition(problem, value))
            })?,
            I::Compare { to, a, b, comparison } => {
                self.compute(to, [a, b], |vm, operands| vm.compare(operands, &[comparison]))?
            }
            I::CompareChain { to, first, chain } => {
                let chain = &program.chains[chain as usize];
                let operands = self.take_all(first, chain.len() as u32 + 1);
                let result = self.compare(&operands, chain)?;
                self.set(to, result);
            }

            I::Jump { target } => self.jump_if(true, target),
            I::JumpIf { condition, when, target } => match self.register(condition) {
                Value::Boolean(holds) => self.jump_if(*holds == when, target),
                found => return Err(self.explain_condition(faults::not_a_condition(found), found)),
            },
            I::JumpIfSet { variable, target } => {
                self.jump_if(self.register(variable).is_set(), target)
            }
            I::JumpIfNothing { value, target } => {
                self.jump_if(self.register(value).is_nothing(), target)
            }
            I::JumpUnlessFunction { value, target } => {
                self.jump_if(!self.register(value).is_function(), target)
            }
            I::JumpUnlessMethod { of, selector, target } => {
                self.jump_if(self.register(of).method(selector).is_none(), target)
            }
            I::JumpIfShared { path, target } => {
                let is_shared = self.is_shared(program, &program.paths[path as usize])?;
                self.jump_if(is_shared, target)
            }
            I::JumpCompare { a, b, test, target } => {
                let operands = [self.operand(a), self.operand(b)];
                self.branch(&operands, test.comparison, test.when, target)?;
            }
            I::JumpCompareWhole { a, b, test, target } => {
                let operands = [self.operand(a), b.into()];
                self.branch(&operands, test.comparison, test.when, target)?;
            }
            I::JumpIfFalsified { a, comparison, target } => {
                let (left, right) = (self.register(a), self.register(a + 1));
                if !left.is_unrolled() && !right.is_unrolled() && !holds(comparison, left, right)? {
                    self.next = target as usize;
                }
            }

            I::StartRange { state, inclusive } => {
                let range = self.make_range(state, inclusive)?;
                self.start_items(state, range, false)?;
            }
            I::StartItems { state, pairs } => {
                let items = self.take(state);
                self.start_items(state, items, pairs)?;
            }
            I::StartIndexes { state } => self.start_indexes(state)?,
            I::NextItem { state, to, target, .. } => self.next_item(state, to, target),
            I::StartRepeat { counter } => self.start_repeat(counter)?,
            I::NextRepeat { counter, target } => {
                let left = self.register(counter).as_i64().unwrap_or(0) - 1;
                self.set(counter, left.into());
                self.jump_if(left >= 0, target);
            }
            I::Unpack { first, count, from } => self.unpack(first, count, from)?,

            I::MakeList { to, first, count } => {
                let items = self.take_all(first, count);
                self.set(to, items.into());
            }
            I::MakeSet { to, first, count } => {
                let members = self
                    .take_all(first, count)
                    .into_iter()
                    .map(|member| member.check_key().map(|()| member));
                self.set(to, members.collect::<Result<SetMembers>>()?.into());
            }
            I::MakeMap { to, first, count } => {
                let (mut parts, mut entries) =
                    (self.take_all(first, count).into_iter(), MapEntries::default());
                entries.grow_to(count as usize / 2);
                while let Some((key, value)) = parts.next().zip(parts.next()) {
                    key.check_key()?;
                    entries.insert(key, value);
                }
                self.set(to, entries.into());
            }
            I::MakeText { to, first, count } => {
                self.making_room(|vm| vm.make_text(program, to, first, count))?
            }
            I::MakeClosure { to, first, count, function } => {
                let closure = program.closure(function, self.take_all(first, count));
                self.set(to, closure);
            }
            I::MakeRange { to, first, inclusive } => {
                let range = self.make_range(first, inclusive)?;
                self.set(to, range);
            }
            I::MakeRecord { to, kind: kind_id } => {
                let kind = program.record_kinds[kind_id as usize].clone();
                if kind.is_shared {
                    self.refuse_in_odds(paths::NO_SHARING_IN_ODDS)?;
                }
                let fields = Fields(self.take_all(0, kind.fields.len() as u32));
                self.set(to, Value::new_record(kind, kind_id, fields));
            }
            I::Format { value, format, computed } => {
                let mut shown = self.register(value).clone();
                if format.digits.is_none() && !computed[1] && !shown.is_number() {
                    shown = self.making_room(|vm| vm.text_of(&shown))?.into();
                }
                let format = self.with_sizes(format, computed, value + 1)?;
                self.set(value, shown.formatted(format, &self.watch)?.into())
            }

            I::Index { to, of, key } => self.index(to, Root::Register(of), [key])?,
            I::IndexGlobal { to, global, key } => self.index(to, Root::Global(global), [key])?,
            I::IndexTwice { to, of, key, inner_key } => {
                self.index(to, Root::Register(of), [key, inner_key])?
            }
            I::IndexGlobalTwice { to, global, key, inner_key } => {
                self.index(to, Root::Global(global), [key, inner_key])?
            }
            I::OpenSlice { to, of, first, inclusive } => {
                self.open_slice(program, [to, of, first], inclusive)?
            }
            I::Field { to, of, field, skip } => {
                let (target, name) = (self.register(of), &program.constants[field.name as usize]);
                if skip == 0 && program.has_shared && target.is_nothing() {
                    return Err(faults::no_record(name));
                }
                if let Some(part) =
                    if skip == 0 { Some(target.required_field(name)) } else { target.field(name) }
                {
                    self.set(to, part?);
                    self.next += usize::from(skip);
                }
            }
            I::SetIndex { of, key, value } => {
                let (key, value) = (Key::Index(self.operand(key)), self.operand(value.register));
                self.stack[self.base + of as usize].set_path(&[key], value)?;
            }
            I::SetPath { path, value } => {
                self.set_path(program, &program.paths[path as usize], value.register)?
            }
            I::Release { path, is_seen } => self.release(program, path, is_seen)?,
            I::UpdatePath { path, operator, value } => {
                self.update_path(program, &program.paths[path as usize], operator, value)?
            }
            // A comprehension has no real call to fall back on.
            I::Push { list, value, skip: 0 } => {
                let item = self.operand(value.register);
                match &mut self.registers(list, 1)[0] {
                    Value::List(list) => Rc::make_mut(list).push(item),
                    Value::Set(set) => {
                        item.check_key()?;
                        Rc::make_mut(set).0.insert(item);
                    }
                    _ => {}
                }
            }
            I::LendParts { loans } => self.lend_parts(program, &program.loans[loans as usize])?,
            I::GiveBackParts { loans } | I::GiveBackItem { loans } => {
                self.give_back_parts(program, &program.loans[loans as usize])?
            }

            I::Call { to, first, count, slot } => {
                self.call_from_code(program, Callee::Slot(slot), &[], to, first, count)?
            }
            I::CallSite { to, first, count, site } => {
                let site = &program.sites[site as usize];
                self.call_from_code(program, site.callee, &site.names, to, first, count)?;
            }
            I::Return { value, count, keep } => {
                if let Some(frame) = self.frames.pop() {
                    let result = self.take(value);
                    for register in
                        (0..count).filter(|&it| keep.checked_shr(it).unwrap_or(0) & 1 == 0)
                    {
                        self.take(register);
                    }
                    (self.next, self.base) = (frame.return_to as usize, frame.base as usize);
                    self.set(frame.result, result);
                }
            }
            I::Define { slot, function } => {
                let defined = &program.functions[function as usize];
                let parameters = defined.signature.parameters.len() as u32;
                self.targets[slot as usize] = Some(Target {
                    function,
                    entry: defined.entry(),
                    size: defined.size,
                    parameters,
                    required: defined.signature.defaults.iter().filter(|it| it.is_none()).count()
                        as u32,
                });
            }
            I::GetFunction { to, slot } => {
                self.set(to, program.closure(self.function_in(slot)?, Vec::new()))
            }

            I::Show { value } => {
                // It stays in its register meanwhile, in case showing it pauses.
                let shown = self.register(value).clone();
                self.making_room(|vm| vm.show(&shown))?;
                self.operand(value);
            }
            I::StartCheck { first, count } => self.start_check(first, count),
            I::Check { condition, first, count, stops, is_equation } => {
                let values = self.take_all(first, count);
                self.check(condition, values, stops, is_equation)?
            }
            I::Task { first, target } => self.open_task(first, target)?,
            I::TraceStatement => self.observe(|observer, vm| observer.statement(vm))?,
            I::TraceEntry => self.observe(|observer, vm| observer.entered(vm))?,
            I::TraceReturn { value } => {
                let value = self.register(value).clone();
                self.observe(|observer, vm| observer.returning(vm, &value))?;
            }
            // The instructions that these three would skip do the same.
            I::Push { .. } | I::PushPath { .. } | I::Direct { .. } | I::Leave => {}
        }
        Ok(())
    }

    fn with_sizes(
        &mut self,
        mut format: Format,
        computed: [bool; 2],
        first: Register,
    ) -> Result<Format> {
        for (register, which) in (first..).zip((0..2).filter(|&which| computed[which])) {
            let given = self.take(register);
            let allowed =
                |size: &f64| size.fract() == 0.0 && (0.0..=WIDEST_FORMAT.into()).contains(size);
            let Some(size) = given.as_f64().filter(allowed) else {
                let problem = no_number!(
                    "A size in a format is a whole number from 0 to {most}, but this is {found}.",
                    found = &given,
                    most = WIDEST_FORMAT
                );
                return Err(problem.at(self.note().operands[which]));
            };
            match which {
                0 => format.width = size as u16,
                _ => format.digits = Some(size as u16),
            }
        }
        Ok(format)
    }

    fn jump_if(&mut self, jumps: bool, target: Address) {
        if jumps {
            self.next = target as usize;
        }
    }

    /// Runs work that may call back into the program, above the registers of this frame.
    fn making_room<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let above = self.frame_end();
        let outer = std::mem::replace(&mut self.top, above);
        let result = work(self);
        self.top = outer;
        result
    }

    fn compute<const N: usize>(
        &mut self,
        to: Register,
        operands: [Register; N],
        work: impl FnOnce(&mut Self, &[Value; N]) -> Result<Value>,
    ) -> Result<()> {
        let operands = operands.map(|register| self.operand(register));
        let result = self.making_room(|vm| work(vm, &operands))?;
        self.set(to, result);
        Ok(())
    }

    fn index<const N: usize>(&mut self, to: Register, of: Root, keys: [Register; N]) -> Result<()> {
        let path = keys.map(|key| Key::Index(self.operand(key)));
        let target = self.root(of)?;
        let part = target.get_path(&path).map_err(|it| self.explain_key(it, target, &path[0]))?;
        self.set(to, part);
        Ok(())
    }

    fn arithmetic(
        &mut self,
        operator: Operator,
        to: Register,
        a: Register,
        b: Register,
    ) -> Result<()> {
        self.compute(to, [a, b], |vm, [left, right]| {
            vm.operate(operator, left, right)
                .map_err(|problem| vm.explain_operands(problem, operator, [left, right]))
        })
    }

    fn with_whole(
        &mut self,
        operator: Operator,
        to: Register,
        a: Register,
        b: i32,
        flipped: bool,
    ) -> Result<()> {
        self.compute(to, [a], |vm, [a]| {
            let b = &b.into();
            let [left, right] = if flipped { [b, a] } else { [a, b] };
            vm.operate(operator, left, right)
                .map_err(|problem| vm.explain_operands(problem, operator, [left, right]))
        })
    }

    fn branch(
        &mut self,
        [left, right]: &[Value; 2],
        comparison: Comparison,
        when: bool,
        target: Address,
    ) -> Result<()> {
        if let Some(dice) = [left, right].into_iter().find(|operand| operand.is_unrolled()) {
            return Err(faults::not_a_condition(dice));
        }
        self.jump_if(holds(comparison, left, right)? == when, target);
        Ok(())
    }

    fn make_range(&mut self, first: Register, inclusive: bool) -> Result<Value> {
        let [start, end, step] = [first, first + 1, first + 2].map(|register| self.take(register));
        Ok(Value::Range(Rc::new(Range::new(start, end, inclusive, step)?)))
    }
}
