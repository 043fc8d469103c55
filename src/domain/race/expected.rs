//! The exact mean length of a race, with `n` cells and `k` faces.
//!
//! Let `h(i)` be the mean number of turns from `i` cells before the goal, counted round the
//! board. Looking one throw ahead, and taking out the endless run of top faces, gives
//!
//! `k·h(i) − h(i−1) − … − h(i−b) = c − n·k·[i = 0] + n·[i = b]`, where `b = k mod n`
//!
//! and `c` is the same for every cell. So the last `b` values and `c` fix all the others, and going
//! once round the board leaves a system of only `b + 1` equations.

use std::collections::VecDeque;
use std::f64::consts::PI;

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::Race;
use crate::common::{Message, Result, Watch};

const WORKING: Message = msg!("Working out the exact mean");

impl Race {
    pub fn expected(self, watch: &Watch) -> Result<RBig> {
        let (n, k, b) = (self.cells, self.faces, self.faces % self.cells);
        if b == 0 {
            return Ok(RBig::from(n) * RBig::from(k - 1) / RBig::from(k));
        }
        // No number is much longer than k^n.
        let bytes_each = n.saturating_mul(u64::from(k.ilog2()) + 1) / 8 + 32;
        let bytes = bytes_each.saturating_mul((b + 2).saturating_mul(b + 2));
        watch.reserve(noun!("the exact mean of this race"), bytes, 1)?;

        // The unknowns are c, h(n−b), …, h(n−1), and a last column holds what is known.
        let b = b as usize;
        let mut equations = vec![Vec::new(); b + 1];
        for column in 0..b + 2 {
            for (equation, entry) in equations.iter_mut().zip(self.column(column, b, watch)?) {
                equation.push(entry);
            }
        }
        last_unknown(equations, watch)
    }

    /// What one unknown adds to `h(0)`, and to the mismatch of each value after a whole round.
    fn column(self, column: usize, b: usize, watch: &Watch) -> Result<Vec<IBig>> {
        let (n, k) = (IBig::from(self.cells), IBig::from(self.faces));
        let first: VecDeque<IBig> =
            (1..=b).map(|unknown| u8::from(unknown == column).into()).collect();
        let (mut window, mut sum) = (first.clone(), first.iter().sum::<IBig>());
        let mut at_goal = IBig::ZERO;
        for i in (0..self.cells).rev() {
            if i % 1024 == 1023 {
                let done = column as u64 * self.cells + self.cells - i;
                watch.progress(WORKING, done, Some((b as u64 + 2) * self.cells))?;
            }
            at_goal = window.pop_back().unwrap_or_default();
            sum -= &at_goal;
            let mut next = &k * &at_goal - &sum;
            match column {
                0 => next -= IBig::ONE,
                _ if column <= b => {}
                _ if i == 0 => next += &n * &k,
                _ if i == b as u64 => next -= &n,
                _ => {}
            }
            sum += &next;
            window.push_front(next);
        }
        Ok([at_goal]
            .into_iter()
            .chain(window.iter().zip(first).map(|(now, first)| now - first))
            .collect())
    }

    /// The mean as a decimal: the fraction, rounded, wherever that takes only milliseconds.
    pub fn expected_decimal(self, watch: &Watch) -> Result<f64> {
        const MOST_CELLS: u64 = 2_000;
        const MOST_UNKNOWNS: u64 = 32;
        if self.cells <= MOST_CELLS && self.faces % self.cells <= MOST_UNKNOWNS {
            return Ok(self.expected(watch)?.to_f64().value());
        }
        self.expected_by_waves(watch)
    }

    /// The board is a ring, so its equations fall apart into one for each `n`-th root of unity `w`.
    /// The mean is the sum of `(1 − w)·(k − w^k) / (k − w − … − w^k)` over all but `w = 1`.
    pub(super) fn expected_by_waves(self, watch: &Watch) -> Result<f64> {
        let (n, k) = (self.cells, self.faces as f64);
        let b = u128::from(self.faces % n);
        // The angle of `halves` half steps round the board, reduced before it is rounded.
        let angle = |halves: u128| PI * (halves % (2 * u128::from(n))) as f64 / n as f64;
        let mut mean = 0.0;
        for wave in 1..=u128::from(n / 2) {
            watch.check()?;
            let (sine, cosine) = libm::sincos(angle(wave));
            let (top_sine, top_cosine) = libm::sincos(angle(2 * wave * b));
            let (a, c) = ((2.0 * sine * sine, -2.0 * sine * cosine), (k - top_cosine, -top_sine));
            let above = (a.0 * c.0 - a.1 * c.1, a.0 * c.1 + a.1 * c.0);
            let length = libm::sin(angle(wave * b)) / sine;
            let (middle_sine, middle_cosine) = libm::sincos(angle(wave * (b + 1)));
            let below = (k - length * middle_cosine, -length * middle_sine);
            let term =
                (above.0 * below.0 + above.1 * below.1) / (below.0 * below.0 + below.1 * below.1);
            // Each wave stands for its mirror image too, unless it is its own.
            mean += if 2 * wave == u128::from(n) { term } else { 2.0 * term };
        }
        Ok(mean)
    }
}

/// Solves equations whose terms add up to zero, by Bareiss's elimination, which needs no fractions.
fn last_unknown(mut equations: Vec<Vec<IBig>>, watch: &Watch) -> Result<RBig> {
    let size = equations.len();
    let mut previous = IBig::ONE;
    for column in 0..size - 1 {
        watch.progress(WORKING, column as u64, Some(size as u64))?;
        let at = equations.iter().position(|equation| !equation[column].is_zero());
        let mut pivot = equations.remove(at.expect("a race has exactly one mean"));
        for equation in &mut equations {
            let factor = std::mem::take(&mut equation[column]);
            for (entry, other) in equation.iter_mut().zip(&pivot).skip(column + 1) {
                watch.check()?;
                *entry = (&*entry * &pivot[column] - &factor * other) / &previous;
            }
        }
        previous = pivot.swap_remove(column);
    }
    Ok(RBig::from_parts_signed(-&equations[0][size], equations[0][size - 1].clone()))
}
