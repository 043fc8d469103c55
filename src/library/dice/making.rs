//! Making dice, and making new dice of them.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Dice, End, face, object};
use crate::common::wording::with_thousands;
use crate::common::{Message, Noun, Problem, Result, Watch};
use crate::domain::dice::Weights;
use crate::runtime::{Callback, FromValue, Value, builtins};

/// The arguments of `highest` and `lowest`, which are easily taken for `max` and `min`.
struct Pool<'a>(&'a Dice);
struct Keep(u64);

const NO_POOL: Message = msg!(
    "`highest` and `lowest` take one pool, such as `4d6`. For unlike dice or plain numbers, use \
     `max(…)` or `min(…)`, as in `max(d6, d8)`."
);

impl<'a> FromValue<'a> for Pool<'a> {
    const WANTED: Noun = <&Dice>::WANTED;

    fn from_value(value: &'a Value) -> Option<Self> {
        value.as_object().map(Self)
    }

    fn objection(value: &Value) -> Option<Problem> {
        let mut problem = <&Dice>::objection(value)?;
        problem.hints = vec![NO_POOL];
        Some(problem)
    }
}

impl FromValue<'_> for Keep {
    const WANTED: Noun = u64::WANTED;
    const TAKES_NUMBERS: bool = true;

    fn from_value(value: &Value) -> Option<Self> {
        u64::from_value(value).map(Self)
    }

    fn objection(value: &Value) -> Option<Problem> {
        let problem = problem!("The number of dice to keep cannot be dice itself.").hint(NO_POOL);
        value.is_unrolled().then_some(problem).or_else(|| u64::objection(value))
    }
}

builtins!(
    /// Makes one die. `die(6)` is `d6`.
    ///
    /// - k: the number of faces; or a list of the faces; or a map from each face to its weight
    ///
    /// ```zelva
    /// coin = die({"heads": 2, "tails": 1})
    /// print chance(coin == "heads"), mean(die([1, 1, 4]))
    /// ```
    /// ```output
    /// 2/3 2
    /// ```
    fn die(vm: &mut Vm, k: &Value) -> Result<Dice> {
        die_of(k, vm.watch()).map_err(|problem| problem.about("k"))
    }

    /// Makes a pool of equal dice. `dice(3, 6)` is `3d6`.
    ///
    /// - n: how many dice
    /// - k: one die, or anything that `die` takes
    ///
    /// ```zelva
    /// print max(dice(4, die([-1, 0, 1])))
    /// ```
    /// ```output
    /// 4
    /// ```
    fn dice(vm: &mut Vm, n: IBig, k: &Value) -> Result<Dice> {
        let count = count_of_dice(&n).map_err(|problem| problem.about("n"))?;
        die(vm, k)?.pool(count, vm.watch())
    }

    /// The sum of the highest dice of a pool.
    ///
    /// - pool: dice such as `4d6`
    /// - keep: how many dice to add up
    ///
    /// ```zelva
    /// print chance(highest(4d6, 3) == 18)
    /// ```
    /// ```output
    /// 7/432
    /// ```
    fn highest(vm: &mut Vm, pool: Pool, #[default(1)] keep: Keep) -> Result<Dice> {
        pool.0.keep(keep.0, End::Highest, vm.watch())
    }

    /// The sum of the lowest dice of a pool.
    ///
    /// - pool: dice such as `2d20`
    /// - keep: how many dice to add up
    ///
    /// ```zelva
    /// print chance(lowest(2d20) > 10)
    /// ```
    /// ```output
    /// 1/4
    /// ```
    fn lowest(vm: &mut Vm, pool: Pool, #[default(1)] keep: Keep) -> Result<Dice> {
        pool.0.keep(keep.0, End::Lowest, vm.watch())
    }

    /// Dice that roll again, and add, for as long as their top face comes up.
    ///
    /// - dice: one die, or a pool in which each die explodes
    ///
    /// ```zelva
    /// print mean(explode(d6)), chance(explode(d6) > 12)
    /// ```
    /// ```output
    /// 21/5 1/36
    /// ```
    fn explode(vm: &mut Vm, dice: &Dice) -> Result<Dice> {
        dice.explode(vm.watch())
    }

    /// Dice that are thrown a second time if they show certain faces. The second throw stands.
    ///
    /// - dice: one die, or a pool in which each die may be thrown again
    /// - faces: a face, a list of faces, or a function that is true for those faces
    ///
    /// ```zelva
    /// print chance(reroll(d6, [1, 2]) == 1)
    /// ```
    /// ```output
    /// 1/18
    /// ```
    fn reroll(vm: &mut Vm, dice: &Dice, faces: &Value) -> Result<Dice> {
        let watch = &vm.watch().clone();
        let faces = match faces.items() {
            Some(items) if faces.as_text().is_none() => items.into_vec(watch)?,
            _ if faces.is_function() => {
                let die = dice.as_pool().map_or(dice, |(_, die)| die);
                let marked = die.weights(watch)?.faces().zip(object::marks(vm, die, faces)?);
                marked.filter(|(_, again)| *again).map(|(face, _)| face.clone()).collect()
            }
            _ => vec![faces.clone()],
        };
        let faces = faces.into_iter().map(|face| face::checked(face, A_FACE));
        dice.reroll(faces.collect::<Result<_>>()?, watch)
    }

    /// The same dice, once it is known that their outcome meets a condition.
    ///
    /// - dice: any dice
    /// - condition: a function that gives true for the outcomes that are still possible
    ///
    /// ```zelva
    /// print chance(given(2d6, x => x > 6) == 7)
    /// ```
    /// ```output
    /// 2/7
    /// ```
    fn given(vm: &mut Vm, dice: &Dice, condition: Callback) -> Result<Dice> {
        dice.given(&object::marks(vm, dice, condition.0)?, vm.watch())
    }
);

const A_FACE: Noun = noun!("a face of a die");

pub fn count_of_dice(count: &IBig) -> Result<u64> {
    match u64::try_from(count) {
        Ok(count) => Ok(count),
        Err(_) if *count < IBig::ZERO => {
            bail!("The number of dice must be 0 or more, not {count}.", count)
        }
        Err(_) => {
            bail!(
                "That is too many dice: a pool holds at most {most}.",
                most = with_thousands(u64::MAX)
            )
        }
    }
}

fn die_of(faces: &Value, watch: &Watch) -> Result<Dice> {
    if let Some(count) = faces.as_whole() {
        return Dice::fair(UBig::try_from(count).unwrap_or_default());
    }
    if let Some(die) = faces.as_object::<Dice>() {
        return Ok(die.clone());
    }
    match (faces, faces.items()) {
        (Value::Range(range), _) if range.start == Value::Whole(1) && range.step == range.start => {
            Dice::fair(range.count().clone())
        }
        (Value::Map(map), _) => {
            let weighted =
                map.iter().map(|(face, weight)| Ok((face.clone(), weight_of(face, weight)?)));
            Dice::listed(Weights::of_fractions(weighted.collect::<Result<_>>()?, watch)?)
        }
        (Value::List(_) | Value::Range(_) | Value::Set(_), Some(items)) => {
            let faces = items
                .into_vec(watch)?
                .into_iter()
                .map(|face| Ok((face::checked(face, A_FACE)?, UBig::ONE)));
            Dice::listed(Weights::of(faces.collect::<Result<Vec<_>>>()?, watch)?)
        }
        _ => Err(no_number!(
            "A die is made from a whole number of faces, a list of faces or a map of weights, but this is {found}.",
            found = faces
        )),
    }
}

fn weight_of(face: &Value, weight: &Value) -> Result<RBig> {
    weight.as_written().filter(|weight| *weight >= RBig::ZERO).ok_or_else(|| {
        no_number!(
            "The weight of the face {face} must be a number, 0 or more, but this is {found}.",
            found = weight,
            face = face.brief()
        )
    })
}
