//! Run-time errors whose wording draws on the program's own text.

use crate::common::Problem;
use crate::common::notation::Operator;
use crate::runtime::instruction::Instruction;
use crate::runtime::program::Root;
use crate::runtime::{Key, Value, Vm, faults};

impl Vm {
    /// The source of one of the running instruction's operands, if it is short enough to quote.
    fn operand_source(&self, index: usize) -> Option<&str> {
        let text = self.sources.text(*self.note().operands.get(index)?);
        (text.len() <= 80 && !text.contains('\n')).then_some(text)
    }

    /// Improves the error of an operator with what its operands look like in the program.
    pub(super) fn explain_operands(
        &self,
        mut problem: Problem,
        operator: Operator,
        operands: [&Value; 2],
    ) -> Problem {
        let sources = [0, 1].map(|index| self.operand_source(index));
        if let Some(index) = operands.iter().position(|operand| operand.is_nothing())
            && sources[index].is_some_and(|source| source != "nothing")
        {
            return problem.label(self.note().operands[index], msg!("this gave nothing"));
        }
        let joins_text =
            operator == Operator::Add && operands.iter().any(|operand| operand.as_text().is_some());
        // A variable that holds "30" was meant to be added, not to be joined.
        let is_sum = |index: usize| {
            operands[index].as_text().is_some_and(|text| text.trim().parse::<f64>().is_ok())
                && sources[index].is_some_and(|source| !source.starts_with(['"', '\'']))
        };
        if joins_text
            && problem.is_mistake()
            && !(0..2).any(is_sum)
            && !operands.iter().all(|operand| operand.as_text().is_some() || operand.is_function())
        {
            let pieces: Option<String> =
                sources.into_iter().map(|source| source.and_then(as_piece_of_text)).collect();
            problem.hints.push(match pieces {
                Some(example) => msg!("To put a value into text, write it in braces inside the quotes: \"{example}\".", example),
                None => msg!("To put a value into text, write it in braces inside the quotes: \"Age: {{age}}\"."),
            });
        }
        problem
    }

    /// `x == 1 or 2` has the `x == 1` as its operand, and the `x ==` that `2` lacks as another.
    pub(super) fn explain_condition(&self, mut problem: Problem, found: &Value) -> Problem {
        if let Some(subject) = self.operand_source(0).filter(|_| !found.is_unrolled()) {
            let whole = format!("{subject}{}", self.sources.text(self.span()));
            problem.hints = vec![msg!(
                "Each side of `and` and `or` is a whole condition. Did you mean `{whole}`?",
                whole
            )];
        }
        problem
    }

    /// `{name: 5}` has the key "name", whatever the variable `name` holds.
    pub(super) fn explain_key(&self, mut problem: Problem, target: &Value, key: &Key) -> Problem {
        let (Value::Map(map), Key::Index(key)) = (target, key) else { return problem };
        let program = &self.program;
        let is_meant = |name: &&str| {
            let global = program.globals.iter().position(|it| **it == **name);
            let is_local =
                || program.functions.iter().flat_map(|it| &it.variables).any(|it| **it == **name);
            global.is_some_and(|at| self.global(at as u32) == Some(key))
                || map.len() == 1 && (global.is_some() || is_local())
        };
        // Keys that were typed are among the first few.
        let name = map.keys().take(20).filter_map(Value::as_text).find(is_meant);
        if let Some(name) = name.filter(|_| key.check_key().is_ok() && !map.contains(key)) {
            problem.hints = vec![msg!(
                "Before a colon or after a dot, `{name}` is just the text \"{name}\". For the value of the variable, write `{{({name}): …}}` or `m[{name}]`.",
                name
            )];
        }
        problem
    }

    /// Where `box.width` finds no field it calls `width`, whose complaint would be a riddle.
    pub(in crate::runtime) fn missing_field(&self, problem: &Problem) -> Option<Problem> {
        /// The most instructions that such a call takes.
        const LONGEST: usize = 20;
        let (program, failed) = (&self.program, self.next.checked_sub(1)?);
        let receiver = match (program.code.get(failed.checked_sub(1)?)?, program.code.get(failed)?)
        {
            _ if !problem.is_mistake() || problem.is_unwritten || !problem.calls.is_empty() => {
                return None;
            }
            (_, &Instruction::CallSite { first, count: 1, .. }) => first,
            (
                &(Instruction::Move { to, .. } | Instruction::Copy { to, .. }),
                Instruction::Fail { .. },
            ) => to,
            _ => return None,
        };
        let name = (failed.saturating_sub(LONGEST)..failed).rev().find_map(|at| {
            match program.code[at] {
                Instruction::Field { field, skip: 1.., .. }
                    if program.notes[at].span == self.span() =>
                {
                    Some(&program.constants[field.name as usize])
                }
                _ => None,
            }
        })?;
        let receiver = self.register(receiver);
        matches!(receiver, Value::Record(_) | Value::Shared(_) | Value::Nothing).then(|| {
            let mut problem = faults::no_field(receiver, name);
            problem.unknown_name = None;
            problem
        })
    }

    pub(super) fn not_set(&self, root: Root, found: &Value) -> Problem {
        let names = &self.program.function_at(self.next - 1).variables;
        let name = match root {
            Root::Register(register) if self.base > 0 => names.get(register as usize),
            Root::Register(global) | Root::Global(global) => {
                self.program.globals.get(global as usize)
            }
        };
        let name = name.map_or("…", |name| name);
        if let Value::Lent = found {
            let callers = self.frames.iter().map(|it| (it.return_to as usize, it.base as usize));
            let is_looped_over = callers.chain([(self.next, self.base)]).any(|(next, base)| {
                self.program.changing_loops_before(next).any(|(_, loans)| {
                    self.index_of(root)
                        == match loans[0].path.root {
                            Root::Register(register) => base + register as usize,
                            Root::Global(global) => global as usize,
                        }
                })
            });
            if is_looped_over {
                return crate::runtime::faults::looped_over(name);
            }
            return problem!("`{name}` cannot be used here, because it was given to a `changing` parameter and that call has not ended.", name)
                .hint(msg!("Use the parameter instead, or pass what you need as another argument."));
        }
        let problem = problem!("`{name}` has no value yet.", name);
        let shadows = self.base > 0
            && matches!(root, Root::Register(_))
            && self.program.globals.iter().any(|global| **global == *name);
        if shadows && self.program.function_at(self.next - 1).signature.name.is_some() {
            return problem.hint(msg!("This function sets `{name}`, so it has its own `{name}`. To use the top-level one, start the function with `global {name}`.", name));
        }
        problem.hint(msg!("A line such as `{name} = …` must run before this one.", name))
    }

    pub(in crate::runtime) fn not_a_function(&self, found: &Value) -> Problem {
        let callee = self.note().operands.last().map_or("…", |span| self.sources.text(*span));
        if !found.is_set() {
            return problem!("`{callee}` has no value yet, so it cannot be called.", callee);
        }
        let hint = match self.program.code[self.next - 1] {
            Instruction::CallSite { site, .. } => self.program.sites[site as usize].hint.clone(),
            _ => None,
        };
        let by_kind = || match found {
            _ if found.is_number() => {
                Some(msg!("To multiply, write the sign: `{callee} * (…)`.", callee))
            }
            _ if found.length().is_some() => {
                Some(msg!("To pick a part, use square brackets: `{callee}[…]`.", callee))
            }
            _ => None,
        };
        problem!(
            "`{callee}` is {found}, not a function, so it cannot be called.",
            callee,
            found = found.described()
        )
        .maybe_hint(hint.or_else(by_kind))
    }
}

/// What stands for an operand between the quotes of a text, if that is sure to parse.
fn as_piece_of_text(source: &str) -> Option<String> {
    match source.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) => (!inside.contains('"')).then(|| inside.to_owned()),
        None => {
            (!source.contains(['"', '\'', '{', ':', '“', '„'])).then(|| format!("{{{source}}}"))
        }
    }
}
