//! Waiting before each line, and obeying the learner's commands.

use super::looking::Scope;
use super::{statement_text, write};
use crate::cli::host::{console, input};
use crate::cli::tell;
use crate::common::wording::with_thousands;
use crate::common::{Message, Result, Stop};
use crate::runtime::Vm;
use crate::stepping::{Moment, Move, SharedStepper, Stepper, View, Way};

pub const HELP: Message = msg!(
    "Each line is shown before it runs. Press Enter to run it, or type:
  a variable, such as total, xs[i] or p.x, to see its value
  :vars   to see all variables        :over   to run the line without entering its calls
  :back   to look one step back       :out    to run to the end of this call
  :run    to run to the end           :run 7  to run to line 7
  :quit   to stop"
);

/// Lets the learner look back from the error that has ended a script.
pub fn look_back(vm: &mut Vm) {
    let mut stepper = vm.state::<SharedStepper>().take();
    if stepper.latest().is_some_and(|moment| moment.has_failed()) {
        tell(msg!("Type `:back` to see how it came to this, or press Enter to leave."));
        let _it_ends_either_way = converse(&mut stepper, vm);
    }
}

/// Takes commands until the run must go on. Gives `false` when there is no more input.
pub fn converse(stepper: &mut Stepper, vm: &Vm) -> Result<bool> {
    stepper.go(Move::To(stepper.count()));
    while let Some(moment) = stepper.shown().cloned() {
        let (number, behind) = (moment.number, stepper.count() - moment.number);
        let prompt = match behind {
            0 => msg!("step"),
            _ => msg!("{count} step back" | "{count} steps back", count = with_thousands(behind)),
        };
        let prompt = prompt.for_person() + "> ";
        let prompt = if console::OUTPUT.is_terminal { &prompt } else { "" };
        let Some(line) = input::read_line(prompt)? else { return Ok(false) };
        let is_live = behind == 0 && !moment.has_failed();
        let (line, scope) =
            (line.trim(), if is_live { Scope::Now(vm) } else { Scope::Then(&moment) });
        // The colon is needed only where a variable has the name of a command.
        let command = line.trim_start_matches(':');
        let (command, count) =
            match command.split_once(' ').map(|(a, b)| (a, b.trim().parse::<u32>())) {
                Some((command, Ok(count))) => (command, Some(count)),
                _ => (command, None),
            };
        let wanted = match (command, count) {
            _ if scope.has(line) => None,
            ("" | "s" | "step" | "n" | "next", None) => Some(Move::To(number + 1)),
            ("o" | "over", None) => Some(Move::Over),
            ("out", None) => Some(Move::Out),
            ("r" | "run" | "c" | "continue", _) => Some(Move::Run),
            ("b" | "back", _) if number == stepper.earliest() => {
                tell(match number {
                    1 => msg!("This is the first step."),
                    _ => msg!("The steps before this one are not remembered."),
                });
                continue;
            }
            ("b" | "back", _) => {
                let wanted = number.saturating_sub(count.unwrap_or(1).into());
                Some(Move::To(wanted.max(stepper.earliest())))
            }
            ("q" | "quit", None) => return Err(Stop::Interrupted.problem()),
            ("v" | "vars", None) => {
                scope.list_variables();
                continue;
            }
            _ if line.starts_with(':') || matches!(command, "h" | "help" | "?") => {
                tell(HELP);
                continue;
            }
            _ => None,
        };
        let Some(wanted) = wanted else {
            scope.answer(line.strip_prefix("print ").unwrap_or(line));
            continue;
        };
        let lines = count.filter(|_| matches!(wanted, Move::Run)).map(|line| line as usize);
        stepper.set_breakpoints(vm, moment.span.source, lines.as_slice());
        if stepper.go(wanted) == Way::Onward {
            break;
        }
        match stepper.shown() {
            Some(now) if now.number != number || count == Some(0) => retell(now, &moment, vm),
            // There is nothing after the error.
            _ => break,
        }
    }
    Ok(true)
}

/// Shows a remembered step, and how its values differ from those of the step that was `left`.
fn retell(now: &Moment, left: &Moment, vm: &Vm) {
    let View { changes, .. } = View::of(now, Some(left), &vm.sources);
    if !changes.is_empty() {
        let arrow = if now.number < left.number { "<-" } else { "->" };
        write(None, now.depth, &format!("  {arrow} {}", changes.join(", ")));
    }
    let (line, text) = statement_text(vm, now.span);
    write(Some(line), now.depth, &text);
    if now.has_failed() {
        write(None, now.depth, &msg!("This is what failed.").for_person());
    }
}
