//! `--trace` and `--step`: each line as it runs, what it changed, and the calls that it made.

mod changes;
mod looking;
mod stepping;

use super::host::console;
use super::repl::colors::{FAINT, styled};
use super::tell;
use crate::common::wording::{shortened, visible};
use crate::common::{Problem, Result, SourceId, Span};
use crate::runtime::{Observer, Value, Vm};
use crate::stepping::{Event, SharedStepper};
use changes::Variables;
pub use stepping::look_back;
use stepping::{HELP, converse};

/// Deeper calls are not indented any further, as they would leave the screen.
const MOST_INDENTS: usize = 20;
/// The most characters of one value or line of source.
const LONGEST: usize = 100;

#[derive(Default)]
pub struct Tracer {
    /// `None` shows everything and never waits.
    stepper: Option<SharedStepper>,
    /// Whether the run that the stepper knows has ended.
    has_ended: bool,
    /// The top level, and then each call in progress.
    scopes: Vec<Variables>,
    /// The file of the latest line.
    source: Option<SourceId>,
}

impl Tracer {
    pub fn new(vm: &mut Vm, is_stepping: bool) -> Self {
        let stepper = is_stepping.then(|| vm.state::<SharedStepper>().clone());
        Self { stepper, ..Self::default() }
    }

    /// Tells the stepper of a step, and whether to wait there.
    fn pass(&self, vm: &Vm, event: Event) -> bool {
        self.stepper.as_ref().is_some_and(|it| it.borrow_mut().pass(vm, event))
    }

    /// Whether the learner has asked to pass this by in silence.
    fn skips(&mut self, vm: &Vm) -> bool {
        let skips = self.stepper.as_ref().is_some_and(|it| it.borrow().skips(vm.depth()));
        if skips {
            self.scopes.truncate(vm.depth().max(1));
        }
        skips
    }

    fn write_changes(&mut self, vm: &Vm) {
        let depth = vm.depth();
        self.scopes.resize_with(depth + 1, Variables::default);
        let mut changes = self.scopes[0].update(globals(vm));
        if depth > 0 {
            changes
                .extend(self.scopes[depth].update(vm.variables().map(|(name, it)| (&**name, it))));
        }
        if !changes.is_empty() {
            write(None, depth, &format!("  -> {}", changes.join(", ")));
        }
    }

    fn write_line(&mut self, vm: &Vm) {
        let source = vm.sources.get(vm.span().source);
        let is_other_file = self.source.replace(source.id).is_some_and(|it| it != source.id);
        if is_other_file && source.path.is_some() {
            write(None, vm.depth(), &msg!("in {file}:", file = source.name).for_person());
        }
        let (line, text) = statement_text(vm, vm.span());
        write(Some(line), vm.depth(), &text);
    }
}

fn write(line: Option<usize>, depth: usize, text: &str) {
    let number = line.map(|line| line.to_string()).unwrap_or_default();
    let text = format!("{number:>4} | {}{}", "    ".repeat(depth.min(MOST_INDENTS)), visible(text));
    // Faint, so that the program's own output stands out.
    let is_faint = line.is_none() && console::ERRORS.is_colored;
    console::say(&if is_faint { styled(FAINT, &text) } else { text });
}

/// The number of a statement's first line, and what it has there.
fn statement_text(vm: &Vm, span: Span) -> (usize, String) {
    let source = vm.sources.get(span.source);
    let line = source.line_of(span.start);
    let (before, text) =
        source.line(line).split_at(span.start as usize - source.line_bytes(line).start);
    let statement = &text[..text.len().min(span.bytes().len())];
    // The span of a condition leaves out its keyword.
    let keyword = ["else if", "if"].into_iter().find(|it| before.trim_end().ends_with(it));
    let keyword = keyword.map(|it| format!("{it} ")).unwrap_or_default();
    let more = if vm.sources.text(span).trim_end().contains('\n') { " …" } else { "" };
    (line, keyword + &shortened(statement.trim_end(), LONGEST) + more)
}

fn globals(vm: &Vm) -> impl Iterator<Item = (&str, &Value)> {
    (0..).zip(&vm.program().globals).filter_map(|(place, name)| Some((&**name, vm.global(place)?)))
}

fn name_of_running(vm: &Vm) -> &str {
    vm.function_at(vm.spot()).and_then(|it| it.name.as_deref()).unwrap_or("=>")
}

impl Observer for Tracer {
    fn statement(&mut self, vm: &mut Vm) -> Result<()> {
        if let Some(stepper) = &self.stepper {
            if self.source.is_none() {
                tell(HELP);
            }
            // Each entry in the REPL is stepped through afresh.
            if std::mem::take(&mut self.has_ended) {
                stepper.take();
            }
        }
        let waits = self.pass(vm, Event::Line);
        if self.skips(vm) {
            return Ok(());
        }
        self.write_changes(vm);
        self.write_line(vm);
        if let Some(stepper) = self.stepper.clone().filter(|_| waits)
            && !converse(&mut stepper.borrow_mut(), vm)?
        {
            stepper.take();
            self.stepper = None;
        }
        Ok(())
    }

    fn entered(&mut self, vm: &mut Vm) -> Result<()> {
        if let Some(stepper) = &self.stepper {
            stepper.borrow_mut().enter(vm);
        }
        if self.skips(vm) {
            return Ok(());
        }
        self.scopes.resize_with(vm.depth(), Variables::default);
        let mut scope = Variables::default();
        let mut given = scope.update(vm.variables().map(|(name, value)| (&**name, value)));
        given.truncate(vm.function_at(vm.spot()).map_or(0, |it| it.parameters.len()));
        self.scopes.push(scope);
        write(None, vm.depth(), &format!("{}({})", name_of_running(vm), given.join(", ")));
        Ok(())
    }

    fn returning(&mut self, vm: &mut Vm, value: &Value) -> Result<()> {
        if self.skips(vm) {
            return Ok(());
        }
        self.write_changes(vm);
        let function = name_of_running(vm);
        let ending = match value {
            Value::Nothing => msg!("{function} ends", function),
            _ => msg!("{function} returns {value}", function, value = value.shortened(LONGEST)),
        };
        write(None, vm.depth(), &ending.for_person());
        Ok(())
    }

    fn failing(&mut self, vm: &mut Vm, problem: &Problem) -> Result<()> {
        self.pass(vm, Event::Failure(problem));
        Ok(())
    }

    fn ended(&mut self, vm: &mut Vm, went_well: bool) -> Result<()> {
        if !vm.watch().is_raised() && !self.skips(vm) {
            self.write_changes(vm);
        }
        self.has_ended = true;
        if let Some(stepper) = &self.stepper {
            stepper.borrow_mut().end(vm, went_well);
        }
        Ok(())
    }
}
