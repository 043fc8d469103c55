//! The engine's side of the page's stepper.

use wasm_bindgen::prelude::wasm_bindgen;

use super::engine::Engine;
use super::protocol::{Step, StepKind, to_json};
use crate::common::wording::shortened;
use crate::common::{Problem, Result};
use crate::runtime::{Observer, Request, Value, Vm};
use crate::stepping::{Event, Happening, Move, SharedStepper, View, Way};

/// The most characters of a line from a used file.
const LONGEST_CODE: usize = 100;

#[wasm_bindgen(js_namespace = zelvaStepper)]
extern "C" {
    /// Says that the output so far came before this step.
    fn mark(number: f64);
}

struct Halter {
    stepper: SharedStepper,
    /// Whether the step that it is told of is one at which the run has halted before.
    is_waiting: bool,
}

impl Halter {
    fn step(&mut self, vm: &mut Vm, event: Event) -> Result<()> {
        self.is_waiting = self.is_waiting || self.pass(vm, event);
        if self.is_waiting {
            vm.ask_host(Request::Step)?;
        }
        self.is_waiting = false;
        Ok(())
    }

    fn pass(&self, vm: &Vm, event: Event) -> bool {
        let waits = self.stepper.borrow_mut().pass(vm, event);
        self.mark_output();
        waits
    }

    fn mark_output(&self) {
        if let Some(moment) = self.stepper.borrow().latest() {
            mark(moment.number as f64);
        }
    }
}

impl Observer for Halter {
    fn statement(&mut self, vm: &mut Vm) -> Result<()> {
        self.step(vm, Event::Line)
    }

    fn entered(&mut self, vm: &mut Vm) -> Result<()> {
        self.stepper.borrow_mut().enter(vm);
        Ok(())
    }

    fn returning(&mut self, vm: &mut Vm, value: &Value) -> Result<()> {
        self.step(vm, Event::Return(value))
    }

    fn failing(&mut self, vm: &mut Vm, problem: &Problem) -> Result<()> {
        self.pass(vm, Event::Failure(problem));
        Ok(())
    }

    fn ended(&mut self, vm: &mut Vm, went_well: bool) -> Result<()> {
        self.stepper.borrow_mut().end(vm, went_well);
        self.mark_output();
        Ok(())
    }
}

#[wasm_bindgen]
impl Engine {
    /// It must be turned on before the program is compiled.
    pub fn set_stepping(&mut self, is_on: bool) {
        let stepper = self.stepper();
        stepper.take();
        match is_on {
            true => self.session.vm.set_observer(Box::new(Halter { stepper, is_waiting: false })),
            false => self.session.vm.drop_observer(),
        }
    }

    /// Moves `over`, `out`, by a `run`, or else to the step with this number. Tells whether the run
    /// must go on for that.
    pub fn go(&mut self, kind: &str, number: f64, breakpoints: &[usize]) -> bool {
        let stepper = self.stepper();
        let stepper = &mut *stepper.borrow_mut();
        if let Some(program) = self.program.get() {
            stepper.set_breakpoints(&self.session.vm, program.source, breakpoints);
        }
        Way::Onward
            == stepper.go(match kind {
                "over" => Move::Over,
                "out" => Move::Out,
                "run" => Move::Run,
                "pause" => Move::To(stepper.count() + 1),
                _ => Move::To(number as u64),
            })
    }

    /// The step that is shown, unless the program did not start.
    pub fn step(&mut self) -> Option<String> {
        let stepper = self.stepper();
        let (stepper, sources) = (stepper.borrow(), &self.session.vm.sources);
        let moment = stepper.shown()?;
        let source = sources.get(moment.span.source);
        let (line, is_end) =
            (source.line_of(moment.span.start), moment.happening == Happening::End);
        let range = self.program.get()?.range_of(moment.span).filter(|_| !is_end);
        let is_elsewhere = range.is_none() && !is_end;
        Some(to_json(&Step {
            number: moment.number as f64,
            earliest: stepper.earliest() as f64,
            count: stepper.count() as f64,
            has_ended: stepper.has_ended(),
            kind: match moment.happening {
                Happening::Line => StepKind::Line,
                Happening::Return(_) => StepKind::Return,
                Happening::Failure => StepKind::Failure,
                Happening::End => StepKind::End,
            },
            line,
            range,
            elsewhere: is_elsewhere
                .then(|| (source.name.clone(), shortened(source.line(line).trim(), LONGEST_CODE))),
            view: View::of(moment, stepper.before().map(|it| &**it), sources),
        }))
    }

    /// Whether the program got as far as running.
    pub fn has_run(&self) -> bool {
        self.session.runs > 0
    }
}

impl Engine {
    fn stepper(&mut self) -> SharedStepper {
        self.session.vm.state::<SharedStepper>().clone()
    }
}
