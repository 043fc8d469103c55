//! Many games, on all cores.
//!
//! The games are dealt into batches of a fixed size, and each batch gets its own generator before
//! any is played. So a seed gives the same results with any number of threads.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Race;
use crate::common::{Random, Result, Watch};

/// Changing this would change the results of seeded scripts.
const GAMES_IN_BATCH: u64 = 1_000;

/// With no more parts than this, a word is seldom turned down. Seeded results depend on it too.
const MOST_PARTS_OF_WORD: u64 = 1 << 56;

/// Enough to keep every core busy, and few enough to take no memory to speak of.
const BATCHES_AT_ONCE: usize = 1_024;

/// What is known of the lengths of some games.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sample {
    games: u64,
    turns: u128,
    squares: u128,
}

impl Sample {
    pub fn average(&self) -> f64 {
        self.turns as f64 / self.games as f64
    }

    /// Half the width of the 95 % confidence interval of the average. One game gives none.
    pub fn margin(&self) -> Option<f64> {
        const NORMAL_QUANTILE: f64 = 1.959_963_984_540_054;
        let games = self.games as f64;
        let spread = (self.squares as f64 - self.turns as f64 * self.average()).max(0.0);
        (self.games > 1).then(|| NORMAL_QUANTILE * libm::sqrt(spread / (games - 1.0) / games))
    }

    #[inline]
    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.turns += other.turns;
        self.squares += other.squares;
    }
}

/// Plays `games` games of each race.
pub fn simulate(
    races: &[Race],
    games: u64,
    random: &mut Random,
    watch: &Watch,
) -> Result<Vec<Sample>> {
    let batches_each = games.div_ceil(GAMES_IN_BATCH);
    let all_batches = batches_each.saturating_mul(races.len() as u64);
    let sizes = |race| {
        (0..batches_each)
            .map(move |batch| (race, GAMES_IN_BATCH.min(games - batch * GAMES_IN_BATCH)))
    };
    let mut batches =
        (0..races.len()).flat_map(sizes).map(|(race, size)| (race, size, random.split()));

    let mut samples = vec![Sample::default(); races.len()];
    let played = AtomicU64::new(0);
    loop {
        let wave: Vec<_> = batches.by_ref().take(BATCHES_AT_ONCE).collect();
        if wave.is_empty() {
            return Ok(samples);
        }
        let results = watch.in_parallel(wave.len(), |batch| {
            let done = played.fetch_add(1, Ordering::Relaxed);
            watch.progress(msg!("Playing the race"), done, Some(all_batches))?;
            let (race, size, random) = wave[batch].clone();
            races[race].play_many(size, random, watch)
        });
        for ((race, ..), result) in wave.iter().zip(results) {
            samples[*race].add(result?);
        }
    }
}

impl Race {
    /// One or more whole games, with nothing to tell and no branch that depends on a single throw.
    ///
    /// The throws are the digits of random fractions, written in base `faces`, so that one random
    /// word serves for many.
    fn play_many(self, games: u64, mut random: Random, watch: &Watch) -> Result<Sample> {
        let Self { cells, faces } = self;
        let digits = MOST_PARTS_OF_WORD.ilog(faces).max(1);
        let parts = faces.pow(digits);
        let (mut sample, mut cell, mut turns) = (Sample::default(), 0, 0u64);
        loop {
            watch.check()?;
            let mut fraction = random.fair_word(parts);
            for _ in 0..digits {
                let shifted = u128::from(fraction) * u128::from(faces);
                fraction = shifted as u64;
                let face = (shifted >> 64) as u64 + 1;
                cell += if faces <= cells { face } else { face % cells };
                cell = cell.min(cell.wrapping_sub(cells));
                turns += u64::from(face != faces);
                // One test for both conditions: a branch on the top face alone is mispredicted.
                if cell + (u64::from(face == faces) << 63) == cells - 1 {
                    let squares = u128::from(turns).pow(2);
                    sample.add(Sample { games: 1, turns: turns.into(), squares });
                    if sample.games == games {
                        return Ok(sample);
                    }
                    (cell, turns) = (0, 0);
                }
            }
        }
    }
}
