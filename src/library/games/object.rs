//! Games and proofs as values.

use std::cell::RefCell;
use std::rc::Rc;

use super::positions;
use crate::common::notation::Operator;
use crate::common::{Noun, Result};
use crate::domain::games::{Game, HeapRules, Proof, Rules, Solver};
use crate::runtime::{Inputs, Object, Screen, Value, Vm, Wanted};

/// A game, with what it has worked out so far. Copies share that.
#[derive(Clone)]
pub struct GameValue(Rc<RefCell<Known>>);

struct Known {
    game: Game<Value>,
    /// What the user's functions could see when the game's memory was filled.
    inputs: Option<Inputs>,
}

impl From<Game<Value>> for GameValue {
    fn from(game: Game<Value>) -> Self {
        Self(Rc::new(RefCell::new(Known { game, inputs: None })))
    }
}

impl From<Rules<Value>> for GameValue {
    fn from(rules: Rules<Value>) -> Self {
        Game::new(rules).into()
    }
}

impl GameValue {
    pub fn game(&self) -> Game<Value> {
        self.0.borrow().game.clone()
    }

    /// Runs `work` with a solver that can call the user's functions.
    pub fn solve<T>(
        &self,
        vm: &mut Vm,
        work: impl FnOnce(&mut Solver<Value>, &Game<Value>) -> Result<T>,
    ) -> Result<T> {
        self.solve_sharing(&RefCell::new(vm), work)
    }

    /// [`Self::solve`], for work that also needs the VM between the solver's calls.
    pub fn solve_sharing<T>(
        &self,
        vm: &RefCell<&mut Vm>,
        work: impl FnOnce(&mut Solver<Value>, &Game<Value>) -> Result<T>,
    ) -> Result<T> {
        // Answers hold only while the variables and functions behind the rules stay the same.
        let inputs = self.0.borrow_mut().inputs.take();
        let inputs = inputs.filter(|inputs| vm.borrow().still_has(inputs));
        let game = if inputs.is_some() { self.game() } else { self.game().afresh() };

        let watch = vm.borrow().watch().clone();
        let mut ask = |function: &Value, position: &Value| {
            let listed = vm.borrow_mut().call(function, std::slice::from_ref(position))?;
            positions::listed_by_function(&listed, position, &watch)
        };
        let result = work(&mut Solver::new(&watch, &mut ask), &game);

        let vm = vm.borrow();
        let inputs = inputs.filter(|inputs| vm.still_has(inputs));
        let inputs = inputs.or_else(|| vm.inputs_of(game.functions()));
        self.0.replace(Known { game, inputs });
        result
    }
}

impl Wanted for GameValue {
    const WANTED: Noun = noun!("a game");
}

impl Object for GameValue {
    fn kind(&self) -> &'static str {
        "game"
    }

    fn noun(&self) -> Noun {
        noun!("game")
    }

    fn brief(&self) -> String {
        self.game().to_string()
    }

    fn full(&self, vm: &mut Vm, _: Option<Screen>) -> Result<String> {
        let game = self.game();
        let details = match game.rules() {
            Rules::Heaps(HeapRules::Subtraction(rules)) => {
                rules.report(game.is_misere(), vm.watch())?
            }
            _ => msg!("A position is {form}.", form = positions::form(&game)).for_output(),
        };
        Ok(format!("{game}\n{}\n{details}", game.description().for_output()))
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object::<Self>().is_some_and(|other| self.game() == other.game())
    }

    fn operate(
        &self,
        _: &mut Vm,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Option<Result<Value>> {
        let (left, right) = (left.as_object::<Self>()?, right.as_object::<Self>()?);
        (operator == Operator::Add)
            .then(|| left.game().plus(&right.game()).map(|sum| Self::from(sum).into()))
    }
}

impl Proof {
    fn fields(&self) -> [(&'static str, u64); 3] {
        [("window", self.window), ("first", self.cycle.start), ("again", self.cycle.end())]
    }
}

impl Object for Proof {
    fn kind(&self) -> &'static str {
        "proof"
    }

    fn noun(&self) -> Noun {
        noun!("proof")
    }

    fn brief(&self) -> String {
        let fields = self.fields().map(|(name, number)| format!("{name}: {number}"));
        format!("proof({})", fields.join(", "))
    }

    fn full(&self, _: &mut Vm, _: Option<Screen>) -> Result<String> {
        Ok(self.report())
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object() == Some(self)
    }

    fn field(&self, name: &str) -> Option<Result<Value>> {
        let (_, number) = self.fields().into_iter().find(|&(field, _)| field == name)?;
        Some(Ok(number.into()))
    }

    fn field_names(&self) -> Vec<String> {
        self.fields().map(|(name, _)| name.to_owned()).into()
    }
}
