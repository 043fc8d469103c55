//! Dice as a kind of value: their operators, and their answers to the Core built-ins.

use std::hash::{Hash, Hasher};

use super::asking::{amount, mark_if_approximate};
use super::{Dice, End, face};
use crate::common::notation::{Comparison, Operator};
use crate::common::{Noun, Problem, Result};
use crate::domain::dice::Amount;
use crate::runtime::{FromValue, Object, Question, Screen, Value, Vm, faults};

impl Object for Dice {
    fn kind(&self) -> &'static str {
        "dice"
    }

    fn noun(&self) -> Noun {
        noun!("dice")
    }

    fn brief(&self) -> String {
        self.to_string()
    }

    fn full(&self, vm: &mut Vm, _: Option<Screen>) -> Result<String> {
        Ok(self.summary(vm.watch())?.to_string())
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object() == Some(self)
    }

    fn hash(&self, mut hasher: &mut dyn Hasher) {
        Hash::hash(self, &mut hasher);
    }

    fn is_unrolled(&self) -> bool {
        true
    }

    fn operate(
        &self,
        vm: &mut Vm,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Option<Result<Value>> {
        let is_fit = |side: &Value| {
            side.is_unrolled() || side.is_number() || side.is_list() || side.as_text().is_some()
        };
        (is_fit(left) && is_fit(right)).then(|| {
            Ok(Self::operate(&operand(left)?, operator, &operand(right)?, vm.watch())?.into())
        })
    }

    fn compare(
        &self,
        vm: &mut Vm,
        operands: &[Value],
        comparisons: &[Comparison],
    ) -> Option<Result<Value>> {
        let chain = || {
            let links = comparisons
                .iter()
                .zip(&operands[1..])
                .map(|(how, value)| Ok((*how, operand(value)?)));
            Ok(operand(&operands[0])?.chain(links.collect::<Result<_>>()?, vm.watch())?.into())
        };
        Some(chain())
    }

    fn negate(&self, vm: &mut Vm) -> Option<Result<Value>> {
        let minus_one = Self::certain(Value::Whole(-1));
        self.is_numeric()
            .then(|| Ok(Self::operate(&minus_one, Operator::Multiply, self, vm.watch())?.into()))
    }

    fn not(&self, vm: &mut Vm) -> Option<Result<Value>> {
        Some(self.negation(vm.watch()).map(Value::from))
    }

    fn answer(&self, vm: &mut Vm, question: Question) -> Option<Result<Value>> {
        Some(answer(self, vm, question))
    }
}

impl<'a> FromValue<'a> for &'a Dice {
    const WANTED: Noun = noun!("dice");

    #[inline]
    fn from_value(value: &'a Value) -> Option<Self> {
        value.as_object()
    }

    fn objection(value: &Value) -> Option<Problem> {
        let hint = match value {
            Value::Whole(faces @ 2..) => {
                msg!(
                    "A die with {faces} face is `d{faces}`, or `die({faces})`."
                        | "A die with {faces} faces is `d{faces}`, or `die({faces})`.",
                    faces
                )
            }
            Value::List(items) if items.iter().any(Value::is_unrolled) => {
                msg!("Unlike dice are put together as numbers are: `d6 + d8`, or `max(d6, d8)`.")
            }
            Value::List(_) | Value::Range(_) | Value::Set(_) | Value::Map(_) => {
                msg!("`die(…)` makes a die with these faces, and `random(…)` picks one of them.")
            }
            Value::Function(_) => msg!("`odds(…)` makes dice of a function that rolls."),
            _ => msg!("Dice are written like `d6` or `3d6`, without quotes."),
        };
        Some(
            problem!("Dice are needed here, but this is {found}.", found = value.described())
                .hint(hint),
        )
    }
}

/// Dice as they are, and any other value as dice that always show it.
fn operand(value: &Value) -> Result<Dice> {
    match value.as_object::<Dice>() {
        Some(dice) => Ok(dice.clone()),
        None => face::checked(value.clone(), noun!("a value that is combined with dice"))
            .map(Dice::certain),
    }
}

/// `min` or `max` of several values, of which some are dice.
pub fn pick(vm: &mut Vm, end: End, values: &[Value]) -> Result<Value> {
    let Some((first, others)) = values.split_first() else {
        bail!("There are no dice to pick from.")
    };
    let pick = |best: Dice, value| best.pick(end, &operand(value)?, vm.watch());
    others.iter().try_fold(operand(first)?, pick).map(Value::from)
}

fn answer(dice: &Dice, vm: &mut Vm, question: Question) -> Result<Value> {
    let watch = &vm.watch().clone();
    match question {
        Question::Mean => amount(vm, dice.mean(watch)?),
        Question::Variance => amount(vm, dice.variance(watch)?),
        Question::Deviation => {
            let variance @ Amount { error, .. } = dice.variance(watch)?;
            mark_if_approximate(vm, error);
            Value::decimal(libm::sqrt(variance.decimal()))
        }
        Question::Median => {
            dice.median(watch).inspect(|_| mark_if_approximate(vm, dice.known_error()))
        }
        Question::Min => extreme(dice, vm, End::Lowest),
        Question::Max => extreme(dice, vm, End::Highest),
        Question::Map(function) => {
            let result = |face: &Value| operand(&vm.call(function, std::slice::from_ref(face))?);
            let results = dice.weights(watch)?.faces().map(result).collect::<Result<_>>()?;
            Ok(dice.mapped(results, watch)?.into())
        }
        Question::Count(Some(condition)) => {
            let (count, die) = dice.pool_for("count")?;
            Ok(die.hits(count, &marks(vm, die, condition)?, watch)?.into())
        }
        Question::Count(None) => Err(problem!("`count` needs to know which dice to count.")
            .hint(msg!("Give it a condition, as in `count(10d6, x => x >= 5)`."))),
    }
}

fn extreme(dice: &Dice, vm: &mut Vm, end: End) -> Result<Value> {
    let face = dice.extreme(end, vm.watch())?;
    mark_if_approximate(vm, dice.known_error());
    face.ok_or_else(|| match end {
        End::Highest if !dice.is_endless() => problem!(
            "The highest outcome of these dice cannot be told: their rarest outcomes had to be cut \
             off, and may go on rising for ever."
        ),
        End::Lowest if !dice.is_endless() => problem!(
            "The lowest outcome of these dice cannot be told: their rarest outcomes had to be cut \
             off, and may go on falling for ever."
        ),
        End::Highest => problem!(
            "`{dice}` has no highest outcome: a die in it can explode again and again.",
            dice
        ),
        End::Lowest => problem!(
            "`{dice}` has no lowest outcome: a die in it can explode again and again.",
            dice
        ),
    })
}

/// For each outcome, whether it meets `condition`: a function, or a value to be equal to.
pub fn marks(vm: &mut Vm, dice: &Dice, condition: &Value) -> Result<Vec<bool>> {
    let weights = dice.weights(vm.watch())?;
    let mark = |face: &Value| {
        if !condition.is_function() {
            return face.equals(condition);
        }
        match vm.call(condition, std::slice::from_ref(face))? {
            Value::Boolean(holds) => Ok(holds),
            other => Err(faults::not_a_condition(&other)),
        }
    };
    weights.faces().map(mark).collect()
}
