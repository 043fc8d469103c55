//! The bytecode: one table of instructions, each explained.
//!
//! A frame's registers are its parameters, its captured copies, its variables and then its
//! temporaries. The top level's variables are the registers of the bottom frame.
//!
//! A temporary is read once, and reading it lets go of its value. Otherwise a forgotten
//! temporary would count as a second holder of a list, and the next write would copy the list.

use crate::common::notation::{Comparison, Format, Operator};

pub type Register = u32;
pub type Address = u32;

#[derive(Debug, Clone, Copy)]
#[rustfmt::skip]
pub enum Instruction {
    /// Ends a run: the top level's, a task's, or a call made by a built-in.
    Leave,
    /// Raises an error that the compiler foresaw, if the program gets this far.
    Fail { problem: u32 },

    // Moving values.
    Nothing { to: Register },
    Boolean { to: Register, value: bool },
    Whole { to: Register, value: i32 },
    Constant { to: Register, constant: u32 },
    Copy { to: Register, from: Register },
    /// Leaves `from` empty.
    Move { to: Register, from: Register },
    /// Unsets `count` registers.
    Clear { first: Register, count: u32 },
    /// Fails unless the variable has a value. Emitted only where the compiler cannot tell.
    RequireSet { variable: Register },
    /// Reads a top-level variable from inside a function.
    GetGlobal { to: Register, global: u32 },
    /// The same, but a variable with no value is no error.
    PeekGlobal { to: Register, global: u32 },

    // Arithmetic. When `to` is `a`, `Add` grows text or a list in place.
    Add { to: Register, a: Register, b: Register },
    Subtract { to: Register, a: Register, b: Register },
    Multiply { to: Register, a: Register, b: Register },
    Divide { to: Register, a: Register, b: Register },
    FloorDivide { to: Register, a: Register, b: Register },
    Remainder { to: Register, a: Register, b: Register },
    Power { to: Register, a: Register, b: Register },
    /// With a whole number written in the program, on the left if `flipped`.
    AddWhole { to: Register, a: Register, b: i32, flipped: bool },
    SubtractWhole { to: Register, a: Register, b: i32 },
    MultiplyWhole { to: Register, a: Register, b: i32, flipped: bool },
    /// `b` is positive in these two.
    FloorDivideWhole { to: Register, a: Register, b: i32 },
    RemainderWhole { to: Register, a: Register, b: i32 },
    Negate { to: Register, from: Register },
    Not { to: Register, from: Register },
    Compare { to: Register, a: Register, b: Register, comparison: Comparison },
    /// A whole chain such as `a < b < c`, over consecutive registers.
    CompareChain { to: Register, first: Register, chain: u32 },

    // Jumps. Each one taken checks whether the run must stop.
    Jump { target: Address },
    /// Jumps if the condition, which must be a boolean, is `when`.
    JumpIf { condition: Register, when: bool, target: Address },
    JumpCompare { a: Register, b: Register, test: Test, target: Address },
    JumpCompareWhole { a: Register, b: i32, test: Test, target: Address },
    /// Cuts a chain short where a link between `a` and the next register is plainly false.
    JumpIfFalsified { a: Register, comparison: Comparison, target: Address },
    /// Skips the default of a parameter that was given.
    JumpIfSet { variable: Register, target: Address },
    JumpIfNothing { value: Register, target: Address },
    JumpUnlessFunction { value: Register, target: Address },
    JumpUnlessMethod { of: Register, selector: u32, target: Address },
    /// Jumps if the path goes through a shared record, which any function may change.
    JumpIfShared { path: u32, target: Address },

    // Loops. A `for` keeps three registers: the next number, the number that ends the loop and
    // the step; or a collection, the next position, and whether a map gives pairs.
    /// Starts a loop from a start, an end and a step, without making the range.
    StartRange { state: Register, inclusive: bool },
    StartItems { state: Register, pairs: bool },
    /// Starts a loop over the indexes of a list, for `for changing`.
    StartIndexes { state: Register },
    /// Puts the next item in `to` and jumps, unless there is none. `counts` only picks a handler.
    NextItem { state: Register, to: Register, target: Address, counts: bool },
    StartRepeat { counter: Register },
    NextRepeat { counter: Register, target: Address },

    // Making values from `count` consecutive temporaries.
    MakeList { to: Register, first: Register, count: u32 },
    MakeSet { to: Register, first: Register, count: u32 },
    /// Keys and values alternate.
    MakeMap { to: Register, first: Register, count: u32 },
    MakeText { to: Register, first: Register, count: u32 },
    MakeClosure { to: Register, first: Register, count: u32, function: u32 },
    /// From a start, an end and a step.
    MakeRange { to: Register, first: Register, inclusive: bool },
    /// The body of a record's constructor: its parameters become the fields.
    MakeRecord { to: Register, kind: u32 },
    /// The width and the digits, where they are `computed`, are in the registers after `value`.
    Format { value: Register, format: Format, computed: [bool; 2] },
    /// Spreads a list over `count` registers.
    Unpack { first: Register, count: u32, from: Register },

    // Parts of values. The compiler clears a temporary `of` afterwards, unless it is `to`.
    Index { to: Register, of: Register, key: Register },
    IndexGlobal { to: Register, global: u32, key: Register },
    IndexTwice { to: Register, of: Register, key: Register, inner_key: Register },
    IndexGlobalTwice { to: Register, global: u32, key: Register, inner_key: Register },
    /// The ends are in `first` and the register after it; one that is left out is unset.
    OpenSlice { to: Register, of: Register, first: Register, inclusive: bool },
    /// Reads `of.name` and skips the `skip` instructions that would call `name(of)` instead.
    /// With none to skip, a missing field is an error.
    Field { to: Register, of: Register, field: Field, skip: u16 },
    SetIndex { of: Register, key: Register, value: Operand },
    SetPath { path: u32, value: Operand },
    /// Lets go of the value that the coming call will replace, so that the callee is its only
    /// holder. One that `is_seen` after an error stays, unless an error would end the script.
    Release { path: u32, is_seen: bool },
    UpdatePath { path: u32, operator: Operator, value: Register },
    /// Adds to a list and skips `skip` instructions, which deal with anything but a list.
    /// With none to skip, it adds to the list or set of a comprehension.
    Push { list: Register, value: Operand, skip: u16 },
    PushPath { path: u32, value: Operand, skip: u16 },

    // Calls. The arguments are consecutive temporaries, and become the callee's first registers.
    /// Calls a top-level function with unnamed arguments.
    Call { to: Register, first: Register, count: u32, slot: u32 },
    /// Any other call.
    CallSite { to: Register, first: Register, count: u32, site: u32 },
    /// Tries the built-in of `site` on `count` arguments where they are, and if that works skips
    /// the real call. The mask `spent` tells which of them are temporaries.
    Direct { to: Register, arguments: [u16; 3], count: u8, spent: u8, site: u32, skip: u16 },
    /// Lets go of the first `count` registers, but for the `changing` parameters in the mask `keep`.
    Return { value: Register, count: u32, keep: u32 },
    /// Puts a function in the slot through which its callers find it.
    Define { slot: u32, function: u32 },
    GetFunction { to: Register, slot: u32 },

    // `changing` arguments are moved to the callee and back, so nothing is copied.
    // The two that give back come straight after the call, and run even if it fails.
    Lend { argument: Register, variable: Register },
    GiveBack { argument: Register, variable: Register },
    /// The same for elements, fields and, inside a function, top-level variables.
    LendParts { loans: u32 },
    GiveBackParts { loans: u32 },
    /// Ends a round of `for changing`. After an error, [`Function::changing_loops`] stands in.
    ///
    /// [`Function::changing_loops`]: super::program::Function::changing_loops
    GiveBackItem { loans: u32 },

    // Statements that talk to the user.
    Show { value: Register },
    /// Unsets the registers that will hold the values which a failed check reports.
    StartCheck { first: Register, count: u32 },
    /// The last register holds the program's own words. An `assert` is a check that `stops`.
    Check { condition: Register, first: Register, count: u32, stops: bool, is_equation: bool },
    /// Runs the code up to the next `Leave` as a task. Its name and points are in two registers.
    Task { first: Register, target: Address },
    /// These three tell the observer, and are emitted only when there is one.
    TraceStatement,
    TraceEntry,
    TraceReturn { value: Register },
}

/// A register, and whether it is a temporary whose value may be taken rather than copied.
#[derive(Debug, Clone, Copy)]
pub struct Operand {
    pub register: Register,
    pub temporary: bool,
}

/// A field's name, with the compiler's guess of where it is.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    /// A constant.
    pub name: u32,
    /// In records of this kind, the field is at `position`.
    pub kind: u16,
    pub position: u16,
}

/// A comparison, and the outcome on which to jump.
#[derive(Debug, Clone, Copy)]
pub struct Test {
    pub comparison: Comparison,
    pub when: bool,
    /// Bits 0, 1 and 2 say whether to jump when `a` is less than, equal to and greater than `b`.
    pub orders: u8,
}

impl Test {
    pub const LESS: u8 = 0b001;
    pub const AT_MOST: u8 = 0b011;
    pub const EQUAL: u8 = 0b010;
    pub const UNEQUAL: u8 = 0b101;
    pub const AT_LEAST: u8 = 0b110;
    pub const GREATER: u8 = 0b100;

    /// For any comparison but `in` and `not in`.
    #[inline(always)]
    pub fn new(comparison: Comparison, when: bool) -> Self {
        let holds = match comparison {
            Comparison::Less => Self::LESS,
            Comparison::LessOrEqual => Self::AT_MOST,
            Comparison::Equal | Comparison::In => Self::EQUAL,
            Comparison::NotEqual | Comparison::NotIn => Self::UNEQUAL,
            Comparison::GreaterOrEqual => Self::AT_LEAST,
            Comparison::Greater => Self::GREATER,
        };
        Self { comparison, when, orders: if when { holds } else { !holds & 0b111 } }
    }

    #[inline(always)]
    pub fn jumps<T: PartialOrd>(orders: u8, a: T, b: T) -> bool {
        match orders {
            Self::LESS => a < b,
            Self::AT_MOST => a <= b,
            Self::EQUAL => a == b,
            Self::UNEQUAL => a != b,
            Self::AT_LEAST => a >= b,
            _ => a > b,
        }
    }
}

impl Instruction {
    /// The address that it may jump to.
    pub fn target_mut(&mut self) -> Option<&mut Address> {
        use Instruction::*;
        match self {
            Jump { target }
            | JumpIf { target, .. }
            | JumpCompare { target, .. }
            | JumpCompareWhole { target, .. }
            | JumpIfFalsified { target, .. }
            | JumpIfSet { target, .. }
            | JumpIfNothing { target, .. }
            | JumpUnlessFunction { target, .. }
            | JumpUnlessMethod { target, .. }
            | JumpIfShared { target, .. }
            | NextItem { target, .. }
            | NextRepeat { target, .. }
            | Task { target, .. } => Some(target),
            _ => None,
        }
    }

    /// A run must not stop at one of these, or what was lent would be lost.
    #[inline(always)]
    pub fn moves_loan(self) -> bool {
        matches!(
            self,
            Self::Lend { .. }
                | Self::GiveBack { .. }
                | Self::GiveBackParts { .. }
                | Self::GiveBackItem { .. }
        )
    }

    /// Whether it is known to read no top-level name, to call nothing, and to be blind to the order
    /// of a set. Analyses assume the worst of any other that they do not know.
    #[rustfmt::skip]
    pub fn is_self_contained(self) -> bool {
        use Instruction::*;
        matches!(self,
            Leave | Fail { .. } | Nothing { .. } | Boolean { .. } | Whole { .. } | Constant { .. }
            | Copy { .. } | Move { .. } | Clear { .. } | RequireSet { .. } | Add { .. }
            | Subtract { .. } | Multiply { .. } | Divide { .. } | FloorDivide { .. }
            | Remainder { .. } | Power { .. } | AddWhole { .. } | SubtractWhole { .. }
            | MultiplyWhole { .. } | FloorDivideWhole { .. } | RemainderWhole { .. } | Negate { .. }
            | Not { .. } | Compare { .. } | CompareChain { .. } | Jump { .. } | JumpIf { .. }
            | JumpCompare { .. } | JumpCompareWhole { .. } | JumpIfFalsified { .. }
            | JumpIfSet { .. } | JumpIfNothing { .. } | JumpUnlessFunction { .. }
            | JumpUnlessMethod { .. } | StartIndexes { .. }
            | StartRange { .. } | NextItem { .. } | StartRepeat { .. } | NextRepeat { .. }
            | MakeList { .. } | MakeSet { .. } | MakeMap { .. } | MakeRange { .. }
            | MakeRecord { .. } | Index { .. } | IndexTwice { .. } | OpenSlice { .. } | Field { .. }
            | SetIndex { .. } | Push { .. } | Direct { .. } | Return { .. } | Lend { .. }
            | GiveBack { .. } | Show { .. } | StartCheck { .. } | Check { .. } | TraceStatement
            | TraceEntry | TraceReturn { .. })
    }

    /// How many instructions it skips when it succeeds.
    pub fn skip_mut(&mut self) -> Option<&mut u16> {
        match self {
            Self::Field { skip, .. }
            | Self::Push { skip, .. }
            | Self::PushPath { skip, .. }
            | Self::Direct { skip, .. } => Some(skip),
            _ => None,
        }
    }
}
