//! Best play as a value of the language.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};

use super::exploring::{Explored, Question, explore};
use crate::common::wording::{decimal_text, to_digits, with_commas};
use crate::common::{Message, Noun, Problem, Result};
use crate::domain::decisions::{self, Edge, Side, Solution};
use crate::domain::dice::error_bound;
use crate::domain::odds::Budget;
use crate::domain::table::{ColumnBuilder, Datum, all_quoted, reserve_cells};
use crate::library::tables::Table;
use crate::runtime::{FromValue, Object, Screen, Value, Vm, running};

#[derive(Clone)]
pub struct Solved {
    pub(super) function: Value,
    pub(super) game: Rc<Explored>,
    pub(super) solution: Rc<Solution>,
    choices: Rc<OnceCell<Value>>,
}

/// A parameter that takes best play as well as a `T`.
pub enum OrSolved<'a, T> {
    Solved(&'a Solved),
    Other(T),
}

impl<'a, T: FromValue<'a>> FromValue<'a> for OrSolved<'a, T> {
    const WANTED: Noun = T::WANTED;

    fn from_value(value: &'a Value) -> Option<Self> {
        value.as_object().map(Self::Solved).or_else(|| T::from_value(value).map(Self::Other))
    }

    fn objection(value: &Value) -> Option<Problem> {
        T::objection(value)
    }
}

/// A variable's name, and how many outer calls have one of that name too.
type Seen<'a> = (&'a str, usize);

impl Solved {
    /// `side` is that of player 1.
    pub(super) fn new(
        vm: &mut Vm,
        function: &Value,
        purpose: &'static str,
        side: Side,
    ) -> Result<Self> {
        let mut keeps_counters = false;
        loop {
            let game = vm.explore(purpose, |vm| explore(vm, function, side, keeps_counters))?;
            if let Some(solution) = decisions::solve(&game.graph, Budget::WORK, vm.watch())? {
                let (game, solution) = (Rc::new(game), Rc::new(solution));
                return Ok(Self {
                    function: function.clone(),
                    game,
                    solution,
                    choices: Rc::default(),
                });
            }
            keeps_counters = true;
        }
    }

    pub fn value(&self) -> Value {
        self.worth(self.game.graph.start)
    }

    pub fn inaccuracy(&self) -> f64 {
        self.solution.inaccuracy
    }

    /// `nothing` if the game may then never end.
    pub(super) fn worth(&self, edge: Edge) -> Value {
        match self.solution.worth(edge) {
            Some(Ok(exact)) if self.game.has_decimals => {
                Value::decimal(exact.to_f64().value()).unwrap_or_else(|_| exact.into())
            }
            Some(Ok(exact)) => exact.into(),
            Some(Err(decimal)) => Value::decimal(decimal).unwrap_or(Value::Nothing),
            None => Value::Nothing,
        }
    }

    /// Calls `visit` with each variable that is seen at a decision.
    fn each_seen<'a>(&'a self, node: u32, mut visit: impl FnMut(Seen<'a>, Value)) {
        let Explored { packer, .. } = &*self.game;
        let key = self.game.key(node, &mut Vec::new());
        let mut outer = Vec::with_capacity(key.len());
        for (name, code) in packer.variables(key) {
            let (value, namesakes) =
                (packer.value(code), outer.iter().filter(|it| **it == name).count());
            outer.extend(value.is_set().then_some(name));
            if value.is_set() && !value.is_function() {
                visit((name, namesakes), value);
            }
        }
    }

    /// An empty column for each variable that is seen at any decision.
    fn columns(&self) -> Result<IndexMap<Seen<'_>, ColumnBuilder<Value>, FixedState>> {
        let (mut columns, watch) = (IndexMap::default(), running::watch());
        for node in self.game.decisions() {
            watch.check()?;
            self.each_seen(node, |seen, _| _ = columns.entry(seen).or_default());
        }
        Ok(columns)
    }

    fn choices(&self) -> Result<Value> {
        const OWN: [&str; 3] = ["line", "best_choice", "best_value"];
        if let Some(known) = self.choices.get() {
            return Ok(known.clone());
        }
        let (mut seen, watch) = (self.columns()?, running::watch());
        reserve_cells(self.game.decisions().count() as u64, seen.len() + OWN.len(), &watch)?;
        let mut own: [ColumnBuilder<Value>; 3] = Default::default();
        let mut row = vec![Value::Nothing; seen.len()];
        for node in self.game.decisions() {
            watch.check()?;
            self.each_seen(node, |name, value| row[seen.get_index_of(&name).unwrap_or(0)] = value);
            for (column, cell) in seen.values_mut().zip(&mut row) {
                column.push(std::mem::replace(cell, Value::Nothing).cell());
            }
            let question @ Question::Choice { line, .. } = self.game.question(node) else {
                continue;
            };
            let choice = self.solution.choice(node);
            let worth = choice.map(|choice| self.worth(self.game.graph.edges(node)[choice]));
            let cells = [line.clone(), choice.map(|it| question.answer(it)).into(), worth.into()];
            own.iter_mut().zip(&cells).for_each(|(column, cell)| column.push(cell.cell()));
        }
        // Ours are named first, so that a variable called `line` is the one to give way.
        let mut names: IndexSet<String, FixedState> = OWN.map(str::to_owned).into_iter().collect();
        for (name, _) in seen.keys() {
            let numbered = (2..).map(|number| format!("{name}_{number}"));
            let mut tried = std::iter::once((*name).to_owned()).chain(numbered);
            names.extend(tried.find(|name| !names.contains(name)));
        }
        let mut names = Vec::from_iter(names);
        names.rotate_left(OWN.len());
        let columns = seen.into_values().chain(own).map(|column| Rc::new(column.finish()));
        let table = Table::new(names.into_iter().zip(columns))?;
        Ok(self.choices.get_or_init(|| table.into()).clone())
    }
}

/// A value as the top level shows it, or only as a decimal if that would be long.
pub(super) fn readable(value: &Value) -> String {
    const LONGEST: usize = 40;
    let text = value.shortened(LONGEST + 1);
    let Some(decimal) = value.as_f64().filter(|_| matches!(value, Value::Fraction(_))) else {
        return value.brief();
    };
    let rounded = to_digits(decimal, 6);
    match Value::decimal(rounded).is_ok_and(|it| it.as_written() == value.as_exact()) {
        _ if text.chars().count() > LONGEST => format!("≈ {}", decimal_text(decimal)),
        true => format!("{text} = {}", decimal_text(rounded)),
        false => format!("{text} ≈ {}", decimal_text(rounded)),
    }
}

impl Object for Solved {
    fn kind(&self) -> &'static str {
        "strategy"
    }

    fn noun(&self) -> Noun {
        noun!("strategy")
    }

    fn brief(&self) -> String {
        format!("solve({})", self.function.brief())
    }

    fn full(&self, _: &mut Vm, _: Option<Screen>) -> Result<String> {
        let value = readable(&self.value());
        let mut lines = vec![match self.inaccuracy() {
            0.0 => msg!("With best play, the mean result is {value}.", value),
            bound => msg!(
                "With best play, the mean result is {value}, give or take {bound}.",
                value,
                bound = error_bound(bound)
            ),
        }];
        let seen = self.columns()?;
        let names = all_quoted(seen.keys().filter(|seen| seen.1 == 0).map(|seen| seen.0));
        match self.game.decisions().count() {
            0 => lines.push(msg!("No decision can arise in this game.")),
            count => lines.extend([
                msg!(
                    "{count} decision can arise, and `.choices` lists it."
                        | "{count} decisions can arise, and `.choices` lists them.",
                    count = with_commas(count)
                ),
                match seen.is_empty() {
                    true => msg!("The player who decides sees no variable."),
                    false => msg!("The player who decides sees {names}.", names),
                },
            ]),
        }
        Ok(Message::joined(lines, "\n").for_output())
    }

    fn field(&self, name: &str) -> Option<Result<Value>> {
        Some(match name {
            "value" => Ok(self.value()),
            "inaccuracy" => Ok(self.inaccuracy().into()),
            "choices" => self.choices(),
            _ => return None,
        })
    }

    fn field_names(&self) -> Vec<String> {
        ["value", "inaccuracy", "choices"].map(str::to_owned).into()
    }
}
