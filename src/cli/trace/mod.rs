//! `--trace` and `--step`: each line as it runs, what it changed, and the calls that it made.

mod changes;
mod stepping;

use super::host::console;
use super::repl::colors::{FAINT, styled};
use crate::common::wording::{shortened, visible};
use crate::common::{Result, Span};
use crate::runtime::{Observer, Value, Vm};
use changes::Variables;
use stepping::Pace;

/// Deeper calls are not indented any further, as they would leave the screen.
const MOST_INDENTS: usize = 20;
/// The most characters of one value or line of source.
const LONGEST: usize = 100;

pub struct Tracer {
    pace: Pace,
    /// The top level, and then each call in progress.
    scopes: Vec<Variables>,
    /// The file of the latest line.
    source: Option<crate::common::SourceId>,
}

impl Tracer {
    pub fn new(is_stepping: bool) -> Self {
        let pace = if is_stepping { Pace::Starting } else { Pace::Tracing };
        Self { pace, scopes: Vec::new(), source: None }
    }

    fn write(&self, line: Option<usize>, depth: usize, text: &str) {
        if !self.pace.shows(depth) {
            return;
        }
        let number = line.map(|line| line.to_string()).unwrap_or_default();
        let text =
            format!("{number:>4} | {}{}", "    ".repeat(depth.min(MOST_INDENTS)), visible(text));
        // Faint, so that the program's own output stands out.
        let is_faint = line.is_none() && console::ERRORS.is_colored;
        console::say(&if is_faint { styled(FAINT, &text) } else { text });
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
            self.write(None, depth, &format!("  -> {}", changes.join(", ")));
        }
    }

    fn write_line(&mut self, vm: &Vm, span: Span) {
        let source = vm.sources.get(span.source);
        let is_other_file = self.source.replace(source.id).is_some_and(|it| it != source.id);
        if is_other_file && source.path.is_some() {
            self.write(None, vm.depth(), &msg!("in {file}:", file = source.name).for_person());
        }
        let line = source.line_of(span.start);
        let (before, text) =
            source.line(line).split_at(span.start as usize - source.line_bytes(line).start);
        let statement = &text[..text.len().min(span.bytes().len())];
        // The span of a condition leaves out its keyword.
        let keyword = ["else if", "if"].into_iter().find(|it| before.trim_end().ends_with(it));
        let keyword = keyword.map(|it| format!("{it} ")).unwrap_or_default();
        let more = if vm.sources.text(span).trim_end().contains('\n') { " …" } else { "" };
        self.write(
            Some(line),
            vm.depth(),
            &(keyword + &shortened(statement.trim_end(), LONGEST) + more),
        );
    }
}

fn globals(vm: &Vm) -> impl Iterator<Item = (&str, &Value)> {
    (0..).zip(&vm.program().globals).filter_map(|(place, name)| Some((&**name, vm.global(place)?)))
}

fn name_of_running(vm: &Vm) -> &str {
    vm.running_function().and_then(|it| it.name.as_deref()).unwrap_or("=>")
}

impl Observer for Tracer {
    fn statement(&mut self, vm: &mut Vm) -> Result<()> {
        if self.pace == Pace::Running {
            return Ok(());
        }
        self.write_changes(vm);
        self.pace.arrive(vm.depth());
        self.write_line(vm, vm.span());
        self.pace.pause(vm)
    }

    fn entered(&mut self, vm: &mut Vm) -> Result<()> {
        if self.pace == Pace::Running {
            return Ok(());
        }
        self.scopes.resize_with(vm.depth(), Variables::default);
        let mut scope = Variables::default();
        let mut given = scope.update(vm.variables().map(|(name, value)| (&**name, value)));
        given.truncate(vm.running_function().map_or(0, |it| it.parameters.len()));
        self.scopes.push(scope);
        self.write(None, vm.depth(), &format!("{}({})", name_of_running(vm), given.join(", ")));
        Ok(())
    }

    fn returning(&mut self, vm: &mut Vm, value: &Value) -> Result<()> {
        if self.pace == Pace::Running {
            return Ok(());
        }
        self.write_changes(vm);
        let function = name_of_running(vm);
        let ending = match value {
            Value::Nothing => msg!("{function} ends", function),
            _ => msg!("{function} returns {value}", function, value = value.shortened(LONGEST)),
        };
        self.write(None, vm.depth(), &ending.for_person());
        Ok(())
    }

    fn ended(&mut self, vm: &mut Vm) -> Result<()> {
        if !vm.watch().is_raised() {
            self.write_changes(vm);
        }
        self.pace.end();
        Ok(())
    }
}
