//! Random numbers that a seed fixes for every platform and release.
//!
//! Ranges and shuffles are drawn here from raw words, as `rand`'s own samplers may change.

use dashu_base::BitTest;
use dashu_int::UBig;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Debug, Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        // SplitMix64 spreads the seed over the state, as the generator's authors advise.
        let mut counter = seed;
        let mut state = [0; 32];
        for word in state.chunks_exact_mut(8) {
            counter = counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (counter ^ (counter >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            word.copy_from_slice(&(mixed ^ (mixed >> 31)).to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `limit`, which must be positive, without bias (Lemire's method).
    #[inline]
    pub fn below(&mut self, limit: u64) -> u64 {
        ((u128::from(self.fair_word(limit)) * u128::from(limit)) >> 64) as u64
    }

    /// A word that, read as a fraction of 2^64, falls evenly into `parts` equal parts.
    #[inline]
    pub fn fair_word(&mut self, parts: u64) -> u64 {
        loop {
            let word = self.word();
            let low = word.wrapping_mul(parts);
            if low >= parts || low >= parts.wrapping_neg() % parts {
                return word;
            }
        }
    }

    /// [`Self::below`] for a limit of any size; the two agree where both apply.
    pub fn below_big(&mut self, limit: &UBig) -> UBig {
        if let Ok(small) = u64::try_from(limit) {
            return self.below(small).into();
        }
        let bits = limit.bit_len();
        loop {
            let bytes: Vec<u8> =
                (0..bits.div_ceil(64)).flat_map(|_| self.word().to_le_bytes()).collect();
            let drawn = UBig::from_le_bytes(&bytes) >> (bytes.len() * 8 - bits);
            if drawn < *limit {
                return drawn;
            }
        }
    }

    /// A decimal from 0 up to, but never, 1.
    pub fn decimal(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// An independent generator for one job, so that results do not depend on threads.
    pub fn split(&mut self) -> Self {
        Self::new(self.word())
    }
}

/// The values come from a separate program, written from the published algorithms. A seeded
/// script keeps its rolls in every release, so they must never be changed.
#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn words_are_pinned() {
        for (seed, words) in [
            (0, [5987356902031041503, 7051070477665621255, 6633766593972829180]),
            (42, [15021278609987233951, 5881210131331364753, 18149643915985481100]),
            (u64::MAX, [6254647548650071986, 16610832622747802512, 16422857234328439435]),
        ] {
            let mut random = Random::new(seed);
            assert_eq!(from_fn(|_| random.word()), words);
        }
    }

    #[test]
    fn ranges_are_pinned() {
        let mut random = Random::new(42);
        assert_eq!(from_fn(|_| random.below(6)), [4, 1, 5, 4, 4, 3, 0, 3, 1, 5]);

        // Nearly half of all words are turned down for this limit.
        let mut random = Random::new(42);
        let drawn = from_fn(|_| random.below((1 << 63) + 1));
        assert_eq!(drawn, [2940605065665682376, 9074821957992740550, 6466834469879552732]);

        let mut random = Random::new(42);
        let drawn = from_fn(|_| random.below_big(&UBig::from(10u8).pow(30)).to_string());
        assert_eq!(drawn, ["404153682799553224906872509684", "888794961816901633445131177904"]);
        assert_eq!(Random::new(42).below_big(&6u8.into()), 4u8.into());
    }

    #[test]
    fn decimals_shuffles_and_splits_are_pinned() {
        let mut random = Random::new(42);
        assert_eq!(from_fn(|_| random.decimal()), [0.8143051451229099, 0.3188210400616611]);

        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        Random::new(42).shuffle(&mut items);
        assert_eq!(items, [7, 0, 1, 4, 3, 5, 2, 6]);

        assert_eq!(Random::new(42).split().word(), 5745406364259058299);
    }
}
