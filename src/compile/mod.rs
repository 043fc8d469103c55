//! From a tree to register bytecode: what each name means, and the instructions for it.

mod assignments;
mod builder;
mod call_habits;
mod calls;
mod changing;
mod conditions;
mod declarations;
mod expressions;
mod functions;
mod grading;
mod loops;
mod modules;
mod namespace;
mod operands;
mod queries;
mod scope;
mod statements;
mod unknown_names;
pub mod walk;
pub mod warnings;

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::Arc;

pub use grading::Part;
pub use namespace::{Namespace, TopFunction};
pub use unknown_names::hints_for;

use crate::common::{Problem, Result, Source, Sources, Span, Watch};
use crate::runtime::Vm;
use crate::runtime::instruction::Instruction;
use crate::runtime::program::Program;
use crate::syntax::ast::Block;
use builder::{Builder, Kind};
use modules::Unit;

/// What the compiler remembers from one script, or one entry in the REPL, to the next.
#[derive(Clone, Default)]
pub struct Context {
    pub names: Namespace,
    /// The files that have been used, by their identity.
    pub modules: HashMap<std::path::PathBuf, Rc<Namespace>>,
    /// Set once a program mentions `forbid`, which must see every call of a built-in.
    pub no_shortcuts: bool,
    pub part: Part,
    /// The constant that holds each text.
    texts: HashMap<Rc<str>, u32>,
    /// For each field's name, the latest kind of record that has it, and its position there.
    fields: HashMap<Rc<str>, (u16, u16)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Script,
    /// Functions may mention names that are not defined yet.
    Repl,
    /// A script whose values are not shown.
    Quiet,
}

pub struct Compiled {
    /// For [`Vm::run_top_level`].
    pub top_level: u32,
    /// Errors that the program will meet if it gets to them.
    pub foreseen: Vec<Problem>,
    /// For [`warnings`].
    pub tree: Rc<Block>,
}

/// Compiles a source and the files that it uses. On an error, `context` is as it was.
pub fn compile(
    vm: &mut Vm,
    context: &mut Context,
    source: &Rc<Source>,
    mode: Mode,
) -> Result<Compiled> {
    let (mut changed, globals_before) = (context.clone(), vm.program().globals.len());
    let names = std::mem::take(&mut changed.names);
    let compiled = modules::load(vm, &mut changed, source, names).and_then(|unit| {
        let mut program = std::mem::take(vm.program_mut());
        let compiler = Compiler::new(vm, &mut program, &mut changed, mode);
        // The program must go back even after a fault of ours, or a REPL would lose everything.
        let compiled = catch_unwind(AssertUnwindSafe(|| compiler.top_level(unit)));
        *vm.program_mut() = program;
        compiled.unwrap_or_else(|panic| resume_unwind(panic))
    });
    match compiled {
        Ok(_) => *context = changed,
        Err(_) => vm.program_mut().globals.truncate(globals_before),
    }
    compiled
}

struct Compiler<'a> {
    program: &'a mut Program,
    context: &'a mut Context,
    sources: &'a Sources,
    watch: Arc<Watch>,
    mode: Mode,
    traced: bool,
    /// The file that is being compiled.
    unit: Unit,
    /// The function that is being compiled.
    code: Builder,
    /// The top-level variables that have no value, and that no code so far has given one.
    dormant: Vec<bool>,
    /// The definitions that take effect before the first statement runs.
    hoisted: Vec<Instruction>,
    /// The slots that have got a definition from this source.
    defined_slots: HashSet<u32>,
    in_task: bool,
    /// Inside a verb, where `$name` has a meaning and empty cells match no comparison.
    in_query: bool,
    foreseen: Vec<Problem>,
}

impl<'a> Compiler<'a> {
    fn new(vm: &'a Vm, program: &'a mut Program, context: &'a mut Context, mode: Mode) -> Self {
        let globals = program.globals.len() as u32;
        let dormant: Vec<bool> = (0..globals).map(|global| vm.global(global).is_none()).collect();
        let mut code = Builder::new(Kind::TopLevel, globals);
        (0..globals)
            .filter(|&global| !dormant[global as usize])
            .for_each(|global| code.mark_assigned(global));
        let (sources, watch, traced) = (&vm.sources, vm.watch().clone(), vm.is_observed());
        Self {
            program,
            context,
            sources,
            watch,
            mode,
            traced,
            unit: Unit::default(),
            code,
            dormant,
            hoisted: Vec::new(),
            defined_slots: HashSet::new(),
            in_task: false,
            in_query: false,
            foreseen: Vec::new(),
        }
    }

    fn top_level(mut self, unit: Unit) -> Result<Compiled> {
        self.unit = unit;
        let tree = self.unit.tree.clone();
        self.top_level_statements(&tree, self.mode != Mode::Quiet)?;
        if self.mode == Mode::Repl {
            self.recompile_outdated()?;
        }
        self.code.emit(Instruction::Leave, tree.span);
        self.context.names = self.unit.names;
        let top_level = self.code.finish(
            self.program,
            Rc::default(),
            self.hoisted,
            Span { end: 0, start: 0, ..tree.span },
        );
        Ok(Compiled { top_level, foreseen: self.foreseen, tree })
    }

    /// Emits an error that is raised only if the program gets here, so that `fails` can see it.
    fn fail_here(&mut self, problem: Problem, span: Span) {
        let problem = problem.at(span);
        self.code.emit(
            Instruction::Fail { problem: add(&mut self.program.problems, problem.clone()) },
            span,
        );
        self.foresee(problem);
    }

    /// A `=>` function may be meant to fail, as in `fails(() => …)`.
    fn foresee(&mut self, problem: Problem) {
        if self.code.kind != Kind::Lambda {
            self.foreseen.push(problem);
        }
    }

    fn source_of(&self, span: Span) -> &'a str {
        self.sources.text(span)
    }
}

impl Context {
    fn text_constant(&mut self, program: &mut Program, text: &str) -> u32 {
        if let Some(&constant) = self.texts.get(text) {
            return constant;
        }
        *self.texts.entry(text.into()).or_insert(add(&mut program.constants, text.into()))
    }
}

/// Adds to one of the program's tables, and gives the place.
fn add<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
