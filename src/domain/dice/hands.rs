//! Several draws whose order does not matter, dealt a kind at a time, so that each hand comes up
//! in just one way.

use dashu_int::UBig;

use super::weights::{make_room, power};
use super::{Dice, Face, Weights};
use crate::common::{Result, Watch};

/// What a hand is drawn from.
pub struct Stock<'a> {
    /// For each kind, its weight on the die or its number of cards.
    pub kinds: Vec<&'a UBig>,
    pub puts_back: bool,
    pub error: f64,
}

impl Stock<'_> {
    /// The kind of each of `count` draws, in rising order. `choose` throws the dice that it is
    /// given a way to make.
    pub fn hand<F: Face>(
        &self,
        count: u64,
        watch: &Watch,
        mut choose: impl FnMut(&dyn Fn() -> Result<Dice<F>>) -> Result<F>,
    ) -> Result<Vec<usize>> {
        watch.reserve(noun!("this list"), count, size_of::<F>())?;
        let mut hand = Vec::new();
        while let left @ 1.. = count - hand.len() as u64 {
            let from = hand.last().map_or(0, |kind| kind + 1);
            let code = choose(&|| self.next_run(from, left, watch))?.as_small().unwrap_or(0) as u64;
            hand.extend((0..=code % left).map(|_| (code / left) as usize));
        }
        Ok(hand)
    }

    /// The first kind that `left` draws from the kinds after `from` hold, and how often, as the
    /// number `kind * left + times - 1`.
    fn next_run<F: Face>(&self, from: usize, left: u64, watch: &Watch) -> Result<Dice<F>> {
        make_room::<F>(left.saturating_mul((self.kinds.len() - from) as u64), left, watch)?;
        let (mut runs, mut later) = (Vec::new(), UBig::ZERO);
        for (kind, &weight) in self.kinds.iter().enumerate().skip(from).rev() {
            let mut places = UBig::ONE;
            for times in 1..=left {
                places = places * (left - times + 1) / times;
                let ways =
                    self.ways(weight, times, watch)? * self.ways(&later, left - times, watch)?;
                runs.push((F::from_whole(kind as u64 * left + times - 1), ways * &places));
            }
            later += weight;
        }
        let error = if from == 0 { self.error * left as f64 } else { 0.0 };
        Dice::listed(Weights::of(runs, watch)?.map(|runs| runs.with_error(error)))
    }

    /// The ways to make so many draws, one after another, from `things`.
    fn ways(&self, things: &UBig, draws: u64, watch: &Watch) -> Result<UBig> {
        watch.check()?;
        match self.puts_back {
            true => power(things, draws, watch),
            false if *things < UBig::from(draws) => Ok(UBig::ZERO),
            false => (0..draws).map(|drawn| watch.check().map(|()| things - drawn)).product(),
        }
    }
}
