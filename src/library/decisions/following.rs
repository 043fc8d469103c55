//! A game under best play, where only chance is left.

use super::Solved;
use super::exploring::Question;
use crate::common::notation::Operator;
use crate::common::{Result, Watch};
use crate::domain::decisions::{END, Edge, NEVER};
use crate::domain::dice::{Face, Weights};
use crate::domain::odds::{self, Budget, Program, Step};
use crate::library::dice::Dice;
use crate::library::dice::throwing::roll;
use crate::runtime::{Value, Vm, operate_plain};

/// A node, and the sum of the payoffs so far if there have been any.
pub(super) type Position = (u32, Option<Value>);

impl Solved {
    pub fn odds(&self, watch: &Watch) -> Result<Weights<Value>> {
        odds::solve(&mut Followed { solved: self, watch }, Budget::new(watch), watch)
    }

    /// The result of one game.
    pub fn simulate(&self, vm: &mut Vm) -> Result<Value> {
        let (mut at, mut edge) = (Position::default(), self.game.graph.start);
        while let Some(dice) = self.go_to_throw(&mut at, edge, vm.watch())? {
            edge = self.game.graph.edges(at.0)[self.position_of(at.0, &roll(vm, dice)?)];
        }
        Ok(result(at))
    }

    pub(super) fn take(&self, (node, sum): &mut Position, edge: Edge, watch: &Watch) -> Result<()> {
        watch.check()?;
        *node = edge.to;
        if edge.payoff != 0 {
            let payoff = &self.game.payoffs[edge.payoff as usize];
            let added = sum.as_ref().map(|sum| operate_plain(Operator::Add, sum, payoff, watch));
            *sum = Some(added.unwrap_or_else(|| Ok(payoff.clone()))?);
        }
        Ok(())
    }

    /// Takes an edge, and then the best choices. Gives the dice that come next, unless the game is over.
    fn go_to_throw(
        &self,
        at: &mut Position,
        mut edge: Edge,
        watch: &Watch,
    ) -> Result<Option<&Dice>> {
        // To go on for longer is to go round for ever, which is a draw.
        for _ in 0..self.game.graph.nodes() {
            self.take(at, edge, watch)?;
            if at.0 == END || at.0 == NEVER {
                break;
            }
            match self.game.question(at.0) {
                Question::Throw(dice, weights) if weights.count() > 1 => return Ok(Some(dice)),
                _ => edge = self.game.graph.edges(at.0)[self.solution.choice(at.0).unwrap_or(0)],
            }
        }
        Ok(None)
    }

    /// Which of a node's edges a throw leads along.
    pub(super) fn position_of(&self, node: u32, throw: &Value) -> usize {
        let Question::Throw(_, weights) = self.game.question(node) else { return 0 };
        let faces = weights.entries();
        let first = faces.partition_point(|(face, _)| Face::order(face, throw).is_lt());
        (first..faces.len()).find(|&at| faces[at].0 == *throw).unwrap_or(0)
    }
}

pub(super) fn result((_, sum): Position) -> Value {
    sum.unwrap_or(Value::Whole(0))
}

struct Followed<'a> {
    solved: &'a Solved,
    watch: &'a Watch,
}

impl Program for Followed<'_> {
    type Face = Value;
    type State = Position;
    type Question = Dice;

    fn dice_of(dice: Dice) -> Dice {
        dice
    }

    fn resume(
        &mut self,
        from: Option<&Position>,
        answers: &[Value],
        at: &mut Position,
    ) -> Result<Step<Value>> {
        let graph = &self.solved.game.graph;
        *at = from.cloned().unwrap_or_default();
        let edge = from.zip(answers.first()).map_or(graph.start, |((node, _), throw)| {
            graph.edges(*node)[self.solved.position_of(*node, throw)]
        });
        Ok(match self.solved.go_to_throw(at, edge, self.watch)? {
            Some(dice) => Step::Reached(dice.clone()),
            None => Step::Returned(result(at.clone())),
        })
    }

    fn weigh(&self, _: &Position) -> usize {
        size_of::<Position>()
    }

    fn weigh_result(&self, result: &Value) -> usize {
        result.unshared_bytes()
    }

    fn variables(&self, _: &Position, _: &mut dyn FnMut(&str, u64)) {}
}
