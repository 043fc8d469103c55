//! Compiled code and the tables that it refers to. It only grows, and never during a run.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::builtin::Parameter;
use super::builtin::binding::Parameters;
use super::instruction::{Address, Field, Instruction, Register};
use super::value::{Closure, Fields, RecordKind, Signature};
use super::vm::Op;
use super::{Builtin, Trait, Value};
use crate::common::notation::Comparison;
use crate::common::{Message, Problem, SourceId, Span};

/// Address 0 holds a `Leave`, to which the calls made by built-ins return.
pub const BACK_TO_BUILTIN: Address = 0;

#[derive(Clone)]
pub struct Program {
    pub code: Vec<Instruction>,
    /// The code as the VM runs it.
    pub(super) ops: Vec<Op>,
    /// One for each instruction.
    pub notes: Vec<Note>,
    pub functions: Vec<Function>,
    /// The name of each slot through which top-level functions are called.
    pub slots: Vec<Rc<str>>,
    /// The name of each top-level variable.
    pub globals: Vec<Rc<str>>,
    pub constants: Vec<Value>,
    pub record_kinds: Vec<Rc<RecordKind>>,
    /// Whether one of them is shared.
    pub has_shared: bool,
    pub sites: Vec<Site>,
    pub paths: Vec<Path>,
    pub loans: Vec<Vec<Loan>>,
    pub chains: Vec<Vec<Comparison>>,
    pub problems: Vec<Problem>,
    /// The built-ins that are named without being called, and where. `forbid` must follow them.
    pub builtins_as_values: Vec<(&'static str, SourceId)>,
}

impl Default for Program {
    fn default() -> Self {
        Self {
            code: vec![Instruction::Leave],
            ops: Vec::new(),
            notes: vec![Note::default()],
            functions: Vec::new(),
            slots: Vec::new(),
            globals: Vec::new(),
            constants: Vec::new(),
            record_kinds: Vec::new(),
            has_shared: false,
            sites: Vec::new(),
            paths: Vec::new(),
            loans: Vec::new(),
            chains: Vec::new(),
            problems: Vec::new(),
            builtins_as_values: Vec::new(),
        }
    }
}

impl Program {
    /// Whether it names a built-in that asks the host for something.
    pub fn may_wait(&self) -> bool {
        let waits = |builtin: &Builtin| builtin.has(Trait::Waits);
        self.sites.iter().any(|site| matches!(site.callee, Callee::Builtin(it) if waits(it)))
            || self.constants.iter().any(|value| matches!(value, Value::Builtin(it) if waits(it)))
    }

    pub fn closure(&self, function: u32, captured: Vec<Value>) -> Value {
        let signature = self.functions[function as usize].signature.clone();
        Value::Function(Rc::new(Closure { function, signature, captured: Fields(captured) }))
    }

    /// The `for changing` loops around the instruction before `next`, innermost first.
    pub fn changing_loops_before(
        &self,
        next: usize,
    ) -> impl Iterator<Item = (&Range<usize>, &[Loan])> {
        let loops = (next > 1).then(|| &self.function_at(next - 1).changing_loops);
        loops.into_iter().flatten().filter_map(move |code| match self.code[code.end - 1] {
            Instruction::GiveBackItem { loans } if code.contains(&(next - 1)) => {
                Some((code, &self.loans[loans as usize][..]))
            }
            _ => None,
        })
    }

    /// The top-level variables that an instruction in a function reads or changes.
    pub fn globals_of(&self, instruction: Instruction) -> Vec<u32> {
        use Instruction::*;
        let of =
            |path: &Path| if let Root::Global(global) = path.root { Some(global) } else { None };
        match instruction {
            GetGlobal { global, .. }
            | PeekGlobal { global, .. }
            | IndexGlobal { global, .. }
            | IndexGlobalTwice { global, .. } => vec![global],
            SetPath { path, .. }
            | UpdatePath { path, .. }
            | PushPath { path, .. }
            | Release { path, .. }
            | JumpIfShared { path, .. } => Vec::from_iter(of(&self.paths[path as usize])),
            LendParts { loans } | GiveBackParts { loans } | GiveBackItem { loans } => {
                self.loans[loans as usize].iter().filter_map(|it| of(&it.path)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The function that an instruction belongs to.
    pub fn function_at(&self, address: usize) -> &Function {
        &self.functions[self.notes[address].function as usize]
    }
}

/// What only the slow paths and the error messages need to know about an instruction.
#[derive(Clone, Default)]
pub struct Note {
    pub span: Span,
    /// The source of each operand or argument, where a message may point at one.
    pub operands: Box<[Span]>,
    pub function: u32,
    /// Registers from here up are temporaries.
    pub first_temporary: Register,
    /// Its first operand is a variable that will not be read again.
    pub is_last_use: bool,
}

/// A function, or the top level of a script.
#[derive(Clone)]
pub struct Function {
    pub signature: Rc<Signature>,
    pub code: Range<usize>,
    /// The number of registers.
    pub size: u32,
    /// Where an inner named function finds itself.
    pub itself: Option<Register>,
    /// The names of its first registers. Those of the top level are the program's globals.
    pub variables: Vec<Rc<str>>,
    /// For each `for changing`, innermost first, the code from after its `LendParts` to its last
    /// `GiveBackItem`.
    pub changing_loops: Vec<Range<usize>>,
}

impl Function {
    #[inline]
    pub fn entry(&self) -> Address {
        self.code.start as Address
    }
}

#[derive(Clone)]
pub struct Site {
    pub callee: Callee,
    /// The names of the last arguments.
    pub names: Vec<Rc<str>>,
    /// What was probably meant, should the callee hold no function.
    pub hint: Option<Message>,
    /// For a built-in that can take the arguments in the order given, how many parameters they must fill.
    pub must_fill: Option<usize>,
    /// The function that it called last, and the parameter of each named argument there.
    pub arranged: Cell<Option<(u32, [u8; MOST_ARRANGED])>>,
}

/// A call with more named arguments takes the general path.
pub const MOST_ARRANGED: usize = 4;

impl Site {
    pub fn new(callee: Callee, names: Vec<Rc<str>>, hint: Option<Message>) -> Self {
        let must_fill = match callee {
            Callee::Builtin(builtin)
                if names.is_empty() && builtin.rest().is_none_or(|rest| rest == 0) =>
            {
                Some(
                    builtin
                        .parameters
                        .iter()
                        .rposition(Parameter::is_required)
                        .map_or(0, |last| last + 1),
                )
            }
            _ => None,
        };
        Self { callee, names, hint, must_fill, arranged: Cell::default() }
    }
}

#[derive(Clone, Copy)]
pub enum Callee {
    Builtin(&'static Builtin),
    Slot(u32),
    /// The first argument's method with this selector.
    Method(u32),
    Value(Register),
}

/// A variable, or an element or field within it.
#[derive(Clone)]
pub struct Path {
    pub root: Root,
    pub steps: Vec<PathStep>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    Register(Register),
    /// A top-level variable, from inside a function.
    Global(u32),
}

#[derive(Clone, Copy)]
pub enum PathStep {
    Index(Register),
    Field(Field),
}

/// One `changing` argument.
#[derive(Clone)]
pub struct Loan {
    pub argument: Register,
    pub path: Path,
    /// The first of the registers that keep the rest of the variable out of reach during the call,
    /// and say where it belongs.
    pub holder: Register,
}

impl Loan {
    pub const HOLDERS: u32 = 3;
}
