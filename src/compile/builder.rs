//! One function's code as it is being written: instructions, labels and registers.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::add;
use super::loops::{Literal, Loop};
use crate::common::Span;
use crate::resolve::Scope;
use crate::runtime::instruction::{Address, Instruction, Operand, Register};
use crate::runtime::program::{Function, Note, Program};
use crate::runtime::value::Signature;
use crate::syntax::ast::Name;

/// Until the function is finished, a jump's target is the number of a label.
pub type Label = Address;

/// The state of the registers, to go back to when a piece of code is done with its own.
#[derive(Clone, Copy)]
pub struct Mark {
    free: Register,
    first_temporary: Register,
}

pub struct Builder {
    /// Its variables are the first registers.
    pub scope: Rc<Scope>,
    /// The variables of the comprehensions that are open, innermost last.
    pub scoped: Vec<(Name, Register)>,
    pub itself: Option<Register>,
    /// A bit for each `changing` parameter.
    pub changing: u32,
    pub loops: Vec<Loop>,
    /// By the positions of their instructions.
    pub changing_loops: Vec<Range<usize>>,
    /// Literals that were loaded before the loop that is open.
    pub preloaded: Vec<(Literal, Register)>,
    /// Where to copy the value of each expression that a failed `check` reports.
    pub witnesses: HashMap<Span, Register>,
    /// Own variables that may be looked at before they are set, and so must start unset.
    pub to_clear: Option<Range<Register>>,
    /// The `Release` to emit just before each call that has one of these spans.
    pub before_calls: Vec<(Span, Instruction)>,
    code: Vec<Instruction>,
    notes: Vec<Note>,
    labels: Vec<Address>,
    free: Register,
    first_temporary: Register,
    size: u32,
    /// Whether each variable is sure to have a value here, and the order in which they got one.
    assigned: Vec<bool>,
    trail: Vec<Register>,
}

impl Builder {
    /// The first `variables` registers are not temporaries.
    pub fn new(scope: Rc<Scope>, variables: u32) -> Self {
        Self {
            scope,
            scoped: Vec::new(),
            itself: None,
            changing: 0,
            loops: Vec::new(),
            changing_loops: Vec::new(),
            preloaded: Vec::new(),
            witnesses: HashMap::new(),
            to_clear: None,
            before_calls: Vec::new(),
            code: Vec::new(),
            notes: Vec::new(),
            labels: Vec::new(),
            free: variables,
            first_temporary: variables,
            size: variables,
            assigned: vec![false; variables as usize],
            trail: Vec::new(),
        }
    }

    /// Gives the instruction's position, for [`Self::skip_to_here`].
    pub fn emit(&mut self, instruction: Instruction, span: Span) -> usize {
        self.emit_with(instruction, span, &[])
    }

    /// [`Self::emit`], with the source of each operand for error messages.
    pub fn emit_with(&mut self, instruction: Instruction, span: Span, operands: &[Span]) -> usize {
        self.notes.push(Note {
            span,
            operands: operands.into(),
            first_temporary: self.first_temporary,
            ..Note::default()
        });
        add(&mut self.code, instruction) as usize
    }

    /// Nothing may come between a loan and its call.
    pub fn prepare_call(&mut self, span: Span) {
        let lends = matches!(
            self.code.last(),
            Some(Instruction::Lend { .. } | Instruction::LendParts { .. })
        );
        if let Some(&(_, release)) = self.before_calls.iter().find(|it| it.0 == span && !lends) {
            self.emit(release, span);
        }
    }

    /// Makes the instruction at `position` skip everything after it so far.
    pub fn skip_to_here(&mut self, position: usize) {
        let count = self.code.len() - position - 1;
        if let Some(skip) = self.code[position].skip_mut() {
            *skip = u16::try_from(count)
                .expect("what is skipped is one call whose arguments are ready");
        }
    }

    pub fn label(&mut self) -> Label {
        add(&mut self.labels, 0)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.code.len() as Address;
    }

    pub fn jump(&mut self, target: Label, span: Span) {
        self.emit(Instruction::Jump { target }, span);
    }

    pub fn temporary(&mut self) -> Register {
        self.temporaries(1)
    }

    /// The first of `count` consecutive temporaries.
    pub fn temporaries(&mut self, count: u32) -> Register {
        self.free += count;
        self.size = self.size.max(self.free);
        self.free - count
    }

    /// Until the next [`Self::release`], every register in use can be read again and again.
    pub fn hold(&mut self) {
        self.first_temporary = self.free;
    }

    pub fn mark(&self) -> Mark {
        Mark { free: self.free, first_temporary: self.first_temporary }
    }

    pub fn release(&mut self, mark: Mark) {
        (self.free, self.first_temporary) = (mark.free, mark.first_temporary);
    }

    /// Ends a [hold](Self::hold) but keeps the registers.
    pub fn stop_holding(&mut self, mark: Mark) {
        self.first_temporary = mark.first_temporary;
    }

    pub fn registers_in_use(&self) -> u32 {
        self.free
    }

    pub fn is_temporary(&self, register: Register) -> bool {
        register >= self.first_temporary
    }

    pub fn as_operand(&self, register: Register) -> Operand {
        Operand { register, temporary: self.is_temporary(register) }
    }

    /// Moves from a temporary, and copies from a variable.
    pub fn transfer(&mut self, to: Register, from: Register, span: Span) {
        if to != from {
            self.emit(
                if self.is_temporary(from) {
                    Instruction::Move { to, from }
                } else {
                    Instruction::Copy { to, from }
                },
                span,
            );
        }
    }

    pub fn clear(&mut self, first: Register, count: u32, span: Span) {
        self.emit(Instruction::Clear { first, count }, span);
    }

    /// Lets go of a temporary that an instruction read from, unless its result took that place.
    pub fn let_go(&mut self, register: Register, result: Register, span: Span) {
        if register != result && self.is_temporary(register) {
            self.clear(register, 1, span);
        }
    }

    /// A comprehension's variables always are.
    pub fn is_assigned(&self, variable: Register) -> bool {
        self.assigned.get(variable as usize).is_none_or(|&assigned| assigned)
    }

    pub fn mark_assigned(&mut self, variable: Register) {
        if !self.is_assigned(variable) {
            self.assigned[variable as usize] = true;
            self.trail.push(variable);
        }
    }

    pub fn mark_unassigned(&mut self, variable: Register) {
        self.assigned.get_mut(variable as usize).map(std::mem::take);
    }

    /// The start of code that may not run.
    pub fn branch_start(&self) -> usize {
        self.trail.len()
    }

    /// Forgets which variables got values since `start`, and gives them.
    pub fn branch_end(&mut self, start: usize) -> Vec<Register> {
        let assigned = self.trail.split_off(start);
        assigned.iter().for_each(|&variable| self.mark_unassigned(variable));
        assigned
    }

    /// Adds the function to the program. `prologue` runs before its first instruction.
    pub fn finish(
        mut self,
        program: &mut Program,
        signature: Rc<Signature>,
        mut prologue: Vec<Instruction>,
        span: Span,
    ) -> u32 {
        prologue.extend(
            self.to_clear
                .take()
                .map(|own| Instruction::Clear { first: own.start, count: own.len() as u32 }),
        );
        let (start, number) = (program.code.len(), program.functions.len() as u32);
        let body = (start + prologue.len()) as Address;
        program.notes.extend(prologue.iter().map(|_| Note {
            span,
            function: number,
            ..Note::default()
        }));
        program.code.extend(prologue);
        for target in self.code.iter_mut().filter_map(Instruction::target_mut) {
            *target = body + self.labels[*target as usize];
        }
        self.notes.iter_mut().for_each(|note| note.function = number);
        append(&mut program.code, self.code);
        append(&mut program.notes, self.notes);
        let code = start..program.code.len();
        let variables = self.scope.variables.keys().cloned().collect();
        let placed = |it: &Range<usize>| it.start + body as usize..it.end + body as usize;
        let changing_loops = self.changing_loops.iter().map(placed).collect();
        add(
            &mut program.functions,
            Function {
                signature,
                code,
                size: self.size,
                itself: self.itself,
                variables,
                changing_loops,
            },
        )
    }
}

/// Keeps the memory of the longer one, so that a huge script is not held twice.
fn append<T>(all: &mut Vec<T>, mut more: Vec<T>) {
    if more.len() > all.len() {
        more.splice(..0, all.drain(..));
        *all = more;
    } else {
        all.extend(more);
    }
}
