//! Making dice, and refusing those that make no sense.

use std::rc::Rc;

use dashu_int::UBig;

use super::recipe::Recipe;
use super::{Dice, End, Face, Weights};
use crate::common::notation::{Comparison, Operator};
use crate::common::wording::with_thousands;
use crate::common::{Problem, Result, Watch};

/// A recipe with more parts than this is replaced by the list of its outcomes, so that dice built
/// up in a loop neither overflow the stack nor take for ever to throw.
pub const MOST_PARTS: u32 = 400;

/// Dice that might hold a mistake, such as a division by zero, are checked when they are made if
/// that takes no more steps than this. Larger ones fail when they are thrown or asked about.
const MOST_STEPS_TO_CHECK: u64 = 100_000;

impl<F: Face> Dice<F> {
    pub fn certain(face: F) -> Self {
        Self::new(Recipe::Certain(face))
    }

    /// A die with the faces from 1 to `faces`.
    pub fn fair(faces: UBig) -> Result<Self> {
        if faces.is_zero() {
            return Err(no_faces());
        }
        Ok(Self::new(Recipe::Fair(faces)))
    }

    /// A die with these faces, of which there may be none.
    pub fn listed(weights: Option<Weights<F>>) -> Result<Self> {
        Ok(Self::new(Recipe::Listed(Rc::new(weights.ok_or_else(no_faces)?))))
    }

    pub fn pool(&self, count: u64, watch: &Watch) -> Result<Self> {
        Self::made(Recipe::Sum { count, die: self.clone(), is_pool: true }, watch)
    }

    fn made(recipe: Recipe<F>, watch: &Watch) -> Result<Self> {
        let dice = Self::new(recipe);
        if dice.0.parts <= MOST_PARTS {
            return Ok(dice);
        }
        Ok(Self::new(Recipe::Listed(dice.weights(watch)?.clone())))
    }

    /// The pool that the built-in called `name` needs.
    pub fn pool_for(&self, name: &str) -> Result<(u64, &Self)> {
        self.as_pool().ok_or_else(|| {
            problem!(
                "`{name}` needs a pool of dice, but `{dice}` only knows its total.",
                name,
                dice = self
            )
            .hint(msg!(
                "A pool remembers its single dice. Write one as `4d6` or `dice(4, some_die)`."
            ))
        })
    }

    /// The sum of the `kept` highest or lowest dice of a pool.
    pub fn keep(&self, kept: u64, end: End, watch: &Watch) -> Result<Self> {
        let (count, die) = self.pool_for(end.name())?;
        if kept > count {
            let (kept, count) = (with_thousands(kept), with_thousands(count));
            bail!(
                "You cannot keep {kept} of the dice, because this pool has only {count}.",
                kept,
                count
            );
        }
        if kept == 0 {
            return Self::made(Recipe::Sum { count: 0, die: die.clone(), is_pool: false }, watch);
        }
        if !die.is_numeric() {
            let faces = die.weights(watch)?;
            if kept > 1 {
                bail!("The dice that are kept get added up, so their faces must be numbers.");
            }
            faces
                .entries()
                .windows(2)
                .try_for_each(|two| end.pick(&two[0].0, &two[1].0).map(drop))?;
        }
        Self::made(Recipe::Keep { count, die: die.clone(), kept, end }, watch)
    }

    pub fn explode(&self, watch: &Watch) -> Result<Self> {
        self.each_die(watch, |die| {
            if !die.is_numeric() {
                bail!("Only a die whose faces are numbers can explode, as its throws are added.");
            }
            let Some(top) = die.extreme(End::Highest, watch)? else {
                bail!("`{die}` has no top face, so it cannot explode.", die);
            };
            if die.extreme(End::Lowest, watch)?.as_ref() == Some(&top) {
                bail!("A die with only one face cannot explode: it would roll again for ever.");
            }
            if top.as_whole().is_none() {
                bail!(
                    "The top face of an exploding die must be a whole number, not {face}.",
                    face = top.written()
                );
            }
            Ok(Recipe::Explode { die: die.clone(), top })
        })
    }

    /// Each die that shows one of `faces` is thrown again, once.
    pub fn reroll(&self, faces: Vec<F>, watch: &Watch) -> Result<Self> {
        self.each_die(watch, |die| Ok(Recipe::Reroll { die: die.clone(), faces }))
    }

    fn each_die(
        &self,
        watch: &Watch,
        change: impl FnOnce(&Self) -> Result<Recipe<F>>,
    ) -> Result<Self> {
        match self.recipe() {
            Recipe::Sum { count, die, is_pool: true } => {
                Self::made(change(die)?, watch)?.pool(*count, watch)
            }
            _ => Self::made(change(self)?, watch),
        }
    }

    /// `results` holds what each outcome leads to, in the order of [`Self::weights`].
    pub fn mapped(&self, results: Vec<Self>, watch: &Watch) -> Result<Self> {
        Self::made(Recipe::Mapped { source: self.clone(), results }, watch)
    }

    /// How many of `count` throws give an outcome that is marked in `hits`.
    pub fn hits(&self, count: u64, hits: &[bool], watch: &Watch) -> Result<Self> {
        let scores = [0, 1].map(|score| Self::certain(F::from_small(score)));
        let scores = hits.iter().map(|&hit| scores[usize::from(hit)].clone()).collect();
        Self::made(Recipe::Sum { count, die: self.mapped(scores, watch)?, is_pool: false }, watch)
    }

    /// These dice, knowing that one of the outcomes marked in `kept` came up.
    pub fn given(&self, kept: &[bool], watch: &Watch) -> Result<Self> {
        let Some(left) = self.weights(watch)?.only(kept) else {
            bail!(
                "No outcome of `{dice}` meets this condition, so nothing is left to roll.",
                dice = self
            );
        };
        Self::made(Recipe::Given { source: self.clone(), left: Rc::new(left) }, watch)
    }

    pub fn operate(&self, operator: Operator, other: &Self, watch: &Watch) -> Result<Self> {
        let dice = Self::made(Recipe::Operation(self.clone(), operator, other.clone()), watch)?;
        if !dice.is_numeric() || operator == Operator::Power {
            return dice.checked(watch);
        }
        let divides = !matches!(operator, Operator::Add | Operator::Subtract | Operator::Multiply);
        if divides && other.effort() <= MOST_STEPS_TO_CHECK {
            let zero = F::from_small(0);
            if other.weights(watch)?.position(&zero).is_some() {
                return Err(match other.as_certain() {
                    Some(_) => problem!("Dice cannot be divided by zero."),
                    None => {
                        problem!(
                            "`{dice}` can come up 0, and nothing can be divided by zero.",
                            dice = other
                        )
                    }
                });
            }
        }
        Ok(dice)
    }

    /// The higher or lower of one throw of each.
    pub fn pick(&self, end: End, other: &Self, watch: &Watch) -> Result<Self> {
        let dice = Self::made(Recipe::Pick(self.clone(), end, other.clone()), watch)?;
        if dice.is_numeric() { Ok(dice) } else { dice.checked(watch) }
    }

    /// Whether all the comparisons hold, with each operand thrown once.
    pub fn chain(&self, links: Vec<(Comparison, Self)>, watch: &Watch) -> Result<Self> {
        let cannot_fail = self.is_numeric()
            && links.iter().all(|(comparison, dice)| {
                dice.is_numeric() && !matches!(comparison, Comparison::In | Comparison::NotIn)
            });
        let dice = Self::made(Recipe::Chain(self.clone(), links), watch)?;
        if cannot_fail { Ok(dice) } else { dice.checked(watch) }
    }

    pub fn negation(&self, watch: &Watch) -> Result<Self> {
        self.expect_condition("not", watch)?;
        let is_false = (Comparison::Equal, Self::certain(F::from_truth(false)));
        Self::made(Recipe::Chain(self.clone(), vec![is_false]), watch)
    }

    /// Fails unless every outcome is true or false.
    pub(super) fn expect_condition(&self, name: &str, watch: &Watch) -> Result<()> {
        let is_condition = matches!(self.recipe(), Recipe::Chain(..))
            || (!self.is_numeric()
                && self.weights(watch)?.faces().all(|face| face.as_truth().is_some()));
        if is_condition {
            return Ok(());
        }
        Err(problem!(
            "`{name}` needs dice that come up true or false, and `{dice}` does not.",
            name,
            dice = self
        )
        .hint(msg!("Compare the dice with something, as in `2d6 == 7` or `d20 >= 15`.")))
    }

    fn checked(self, watch: &Watch) -> Result<Self> {
        if self.effort() <= MOST_STEPS_TO_CHECK {
            self.law(watch)?;
        }
        Ok(self)
    }

    /// A generous guess at the steps that listing the outcomes takes.
    fn effort(&self) -> u64 {
        const EXPLOSIONS: u64 = 30;
        match self.recipe() {
            Recipe::Certain(_) => 1,
            Recipe::Fair(faces) => u64::try_from(faces).unwrap_or(u64::MAX),
            Recipe::Listed(weights) | Recipe::Given { left: weights, .. } => weights.count() as u64,
            Recipe::Mapped { results, .. } => results.len() as u64,
            Recipe::Sum { count, die, .. } | Recipe::Keep { count, die, .. } => {
                die.effort().saturating_mul(count.saturating_mul(*count))
            }
            Recipe::Explode { die, .. } => die.effort().saturating_mul(EXPLOSIONS),
            Recipe::Reroll { die, .. } => die.effort(),
            Recipe::Operation(a, _, b) | Recipe::Pick(a, _, b) => {
                a.effort().saturating_mul(b.effort())
            }
            Recipe::Chain(first, links) => links
                .iter()
                .map(|(_, dice)| dice.effort())
                .fold(first.effort(), u64::saturating_mul),
        }
    }
}

fn no_faces() -> Problem {
    problem!("A die needs at least one face.")
}
