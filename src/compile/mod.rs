//! From a tree to register bytecode, with the mistakes and warnings that are found on the way.

mod assignments;
mod builder;
mod call_habits;
mod calls;
mod changing;
mod changing_loops;
mod checks;
mod conditions;
mod direct;
mod dots;
mod expressions;
mod functions;
mod glances;
mod grading;
mod handing_over;
mod last_uses;
mod loops;
mod mistakes;
mod modules;
mod names;
mod operands;
mod queries;
mod records;

mod statements;
#[cfg(test)]
pub mod tests;
mod unknown_names;
pub mod warnings;

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::Arc;

pub use crate::resolve::Namespace;
pub use grading::{Handover, Lacking, Part};
#[cfg(not(target_arch = "wasm32"))]
pub use modules::resolved;
pub use unknown_names::hints_for;

use crate::common::{Problem, Result, Source, SourceId, Sources, Span, Watch};
use crate::resolve::{Kind, Scope};
use crate::runtime::instruction::Instruction;
use crate::runtime::program::Program;
use crate::runtime::{Value, Vm};
use builder::Builder;
use mistakes::Mistakes;
use modules::{Files, Unit};

/// What the compiler remembers from one script, or one entry in the REPL, to the next.
#[derive(Clone, Default)]
pub struct Context {
    pub names: Namespace,
    /// The files that have been used, by their identity.
    pub modules: HashMap<std::path::PathBuf, Rc<Namespace>>,
    /// Set once a program names the built-in `forbid`, which must see every call of a built-in.
    pub no_shortcuts: bool,
    /// Set where nothing can look at the variables once the next script has ended.
    pub is_last_run: bool,
    pub part: Part,
    /// The constant that holds each text.
    texts: HashMap<Rc<str>, u32>,
    /// For each field's name, the latest kind of record that has it, and its position there.
    fields: HashMap<Rc<str>, (u16, u16)>,
    /// The constants that name a field of some shared record.
    shared_fields: HashSet<u32>,
    /// The kind of each record, by the place of its name.
    record_kinds: HashMap<Span, u32>,
    methods: HashMap<Rc<str>, Vec<records::Selector>>,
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
    pub scope: Rc<Scope>,
}

/// Compiles a source and the files that it uses. On an error, `context` is as it was.
pub fn compile(
    vm: &mut Vm,
    context: &mut Context,
    source: &Rc<Source>,
    mode: Mode,
) -> Result<Compiled> {
    let (mut changed, globals_before) = (context.clone(), vm.program().globals.len());
    let compiled = translate(vm, &mut changed, source, mode, &mut Mistakes::default());
    match compiled {
        Ok(_) => *context = changed,
        Err(_) => vm.program_mut().globals.truncate(globals_before),
    }
    compiled
}

/// Every independent error in a source, and the warnings that hold whatever mends those.
pub fn lint(vm: &mut Vm, context: &Context, source: &Source) -> (Vec<Problem>, Vec<Problem>) {
    let (mut context, globals_before) = (context.clone(), vm.program().globals.len());
    let mut mistakes = Mistakes { goes_on: true, ..Mistakes::default() };
    let compiled = translate(vm, &mut context, source, Mode::Script, &mut mistakes);
    vm.program_mut().globals.truncate(globals_before);
    let (mut errors, sources) = (mistakes.found, &vm.sources);
    let Compiled { mut foreseen, scope, .. } = match compiled {
        Ok(compiled) => compiled,
        Err(stop) => return ([errors, vec![stop]].concat(), Vec::new()),
    };
    let mut warnings = warnings::for_lint(&scope, &context.names, sources, &mistakes.unread);
    let line =
        |it: &Problem| it.span.map(|at| (at.source, sources.get(at.source).line_of(at.start)));
    let faulty: HashSet<_> = errors.iter().map(line).collect();
    warnings.retain(|it| !faulty.contains(&line(it)));
    foreseen.retain(|it| line(it).is_none_or(|line| !mistakes.misread_lines.contains(&line)));
    // Some code is compiled twice.
    let mut seen = HashSet::new();
    errors.extend(foreseen);
    errors.retain(|it| seen.insert(it.span));
    (errors, warnings)
}

fn translate(
    vm: &mut Vm,
    context: &mut Context,
    source: &Source,
    mode: Mode,
    mistakes: &mut Mistakes,
) -> Result<Compiled> {
    let (unit, files) = modules::load(vm, context, source, mistakes)?;
    let mut program = std::mem::take(vm.program_mut());
    let globals = program.globals.len() as u32;
    let mut code = Builder::new(files[&unit.span()].clone(), globals);
    (0..globals).filter(|&it| vm.global(it).is_some()).for_each(|it| code.mark_assigned(it));
    let compiler = Compiler {
        program: &mut program,
        context,
        sources: &vm.sources,
        watch: vm.watch().clone(),
        mode,
        traced: vm.is_observed(),
        unit,
        code,
        files,
        mistakes,
        hoisted: Vec::new(),
        defined_slots: HashSet::new(),
        in_task: false,
        in_query: false,
        foreseen: Vec::new(),
    };
    // The program must go back even after a fault of ours, or a REPL would lose everything.
    let compiled = catch_unwind(AssertUnwindSafe(|| compiler.top_level()));
    *vm.program_mut() = program;
    compiled.unwrap_or_else(|panic| resume_unwind(panic))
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
    files: Files,
    mistakes: &'a mut Mistakes,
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
    fn top_level(mut self) -> Result<Compiled> {
        let (scope, span) = (self.code.scope.clone(), self.unit.span());
        let first_function = self.program.functions.len();
        self.top_level_statements(self.mode != Mode::Quiet)?;
        if self.mode == Mode::Repl {
            let updates = self.recompiled(
                &self.unit.changed.iter().cloned().collect(),
                Span { start: 0, ..span },
            )?;
            self.hoisted.extend(updates);
        }
        self.code.emit(Instruction::Leave, span);
        self.context.names = self.unit.names;
        let start = Span { end: 0, start: 0, ..span };
        let top_level = self.code.finish(self.program, Rc::default(), self.hoisted, start);
        // An observer looks at every variable.
        if !self.traced && !self.mistakes.goes_on {
            last_uses::move_last_uses(self.program, first_function, self.context.is_last_run);
        }
        Ok(Compiled { top_level, foreseen: self.foreseen, scope })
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
        if self.code.scope.kind != Kind::Lambda {
            self.foreseen.push(problem);
        }
    }

    fn line_of(&self, span: Span) -> (SourceId, usize) {
        (span.source, self.sources.get(span.source).line_of(span.start))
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
        let value = Value::from(text);
        if let Value::Text(text) = &value {
            text.learn_hash();
        }
        *self.texts.entry(text.into()).or_insert(add(&mut program.constants, value))
    }
}

/// Adds to one of the program's tables, and gives the place.
fn add<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
