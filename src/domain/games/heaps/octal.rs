//! Octal games: the digit in place `k` of a code says what taking `k` from a heap may leave.

use std::cell::RefCell;
use std::fmt::{self, Display};

use dashu_int::UBig;

use super::octal_values::OctalValues;
use super::{Leftover, Measure, Repeat};
use crate::common::wording::shortened;
use crate::common::{Message, Noun, Result, Watch};
use crate::domain::games::position::clamped;

/// The bits of a digit.
pub const LEAVES_NOTHING: u8 = 1;
pub const LEAVES_ONE_HEAP: u8 = 2;
pub const LEAVES_TWO_HEAPS: u8 = 4;

/// Each digit adds to the work for every heap, and the games that are studied have a handful.
const MOST_DIGITS: usize = 1_000;

/// Up to this heap every split is tried, which is instant. Beyond it, the period stands in.
const LARGEST_FULLY_SPLIT: u64 = 1_000_000;

pub struct Octal {
    /// From the digit before the point on, without zeros at the end.
    digits: Vec<u8>,
    values: RefCell<OctalValues>,
}

impl Octal {
    pub fn new(code: &str) -> Result<Self> {
        let is_octal = |digits: &str| digits.bytes().all(|digit| matches!(digit, b'0'..=b'7'));
        let (whole, places) = match code.trim().split_once('.') {
            Some((whole @ ("" | "0" | "4"), places)) if is_octal(places) => (whole, places),
            _ => {
                return Err(problem!(
                    "\"{code}\" is not an octal code.",
                    code = shortened(code, 40)
                )
                .hint(msg!("A code is 0 or 4, a point, and digits from 0 to 7, as in \"0.77\".")));
            }
        };
        let places = places.trim_end_matches('0');
        if places.len() > MOST_DIGITS {
            bail!(
                "An octal code can have at most {most} digit after its point."
                    | "An octal code can have at most {most} digits after its point.",
                most = MOST_DIGITS
            );
        }
        let first = if whole == "4" { LEAVES_TWO_HEAPS } else { 0 };
        let digits: Vec<u8> = [first].into_iter().chain(places.bytes().map(|d| d - b'0')).collect();
        if digits == [0] {
            bail!("This octal code allows no move: it needs a digit that is not 0.");
        }
        Ok(Self { values: RefCell::new(OctalValues::new(&digits)), digits })
    }

    /// For each amount that fits: what remains, whether it may stay whole, and its splits.
    fn takes(&self, heap: &UBig) -> impl Iterator<Item = (UBig, bool, u64)> {
        let fitting = (0..=clamped(heap)).zip(&self.digits);
        fitting.map(move |(amount, &digit)| {
            let rest = heap - amount;
            let needed = if rest.is_zero() { LEAVES_NOTHING } else { LEAVES_ONE_HEAP };
            let splits = if digit & LEAVES_TWO_HEAPS == 0 { 0 } else { clamped(&rest) / 2 };
            (rest, digit & needed != 0, splits)
        })
    }

    pub(super) fn move_count(&self, heap: &UBig) -> u64 {
        let counts = self.takes(heap).map(|(_, whole, splits)| splits + u64::from(whole));
        counts.fold(0, u64::saturating_add)
    }

    /// The moves, but of the splits only those whose smaller heap is at most `largest_part`.
    pub(super) fn moves(&self, heap: &UBig, largest_part: u64) -> impl Iterator<Item = Leftover> {
        self.takes(heap).flat_map(move |(rest, whole, splits)| {
            let whole = whole.then(|| Leftover::One(rest.clone()));
            let parts = 1..=splits.min(largest_part);
            whole.into_iter().chain(parts.map(move |n| Leftover::Two([n.into(), &rest - n])))
        })
    }

    pub(super) fn value(&self, heap: &UBig, watch: &Watch) -> Result<u32> {
        self.values.borrow_mut().value(heap, watch)
    }

    /// A split of a huge heap has the same value when a period moves from one part to the other,
    /// so of such a family only the first member is given.
    pub(super) fn moves_worth(
        &self,
        heap: &UBig,
        target: &UBig,
        watch: &Watch,
    ) -> Result<(Vec<Leftover>, bool)> {
        self.value(heap, watch)?;
        let size = clamped(heap);
        let long_enough = |end: u64| size > LARGEST_FULLY_SPLIT.max(4 * end + MOST_DIGITS as u64);
        let cycle = self.values.borrow().cycle().filter(|cycle| long_enough(cycle.end() + 1));
        // No split has a part of 0, so the family of that residue starts one period later.
        let periodic = cycle.map(|cycle| cycle.start.max(1)..cycle.start.max(1) + cycle.period);
        let (mut found, mut complete) = (Vec::new(), true);
        for leftover in self.moves(heap, periodic.as_ref().map_or(u64::MAX, |parts| parts.end - 1))
        {
            watch.check()?;
            let value = match &leftover {
                Leftover::One(heap) => self.value(heap, watch)?,
                Leftover::Two([a, b]) => self.value(a, watch)? ^ self.value(b, watch)?,
            };
            if u64::from(value) == clamped(target) {
                if let (Leftover::Two([part, _]), Some(parts)) = (&leftover, &periodic) {
                    complete &= !parts.contains(&clamped(part));
                }
                found.push(leftover);
            }
        }
        Ok((found, complete))
    }

    pub(super) fn repeat(
        &self,
        measure: Measure,
        budget: Option<u64>,
        watch: &Watch,
    ) -> Result<Repeat> {
        self.values.borrow_mut().repeat(measure, budget, watch)
    }

    pub(super) fn move_in_words(&self) -> Message {
        let allowed = self.digits.iter().enumerate().filter(|&(_, &digit)| digit != 0);
        let ways = allowed.enumerate().map(|(index, (amount, &digit))| {
            let heaps = match digit {
                1 => noun!("0 heaps"),
                2 => noun!("1 heap"),
                3 => noun!("0 or 1 heaps"),
                4 => noun!("2 heaps"),
                5 => noun!("0 or 2 heaps"),
                6 => noun!("1 or 2 heaps"),
                _ => noun!("0, 1 or 2 heaps"),
            };
            match index {
                0 => msg!("take {amount} and leave {heaps}", amount, heaps),
                _ => msg!("or take {amount} and leave {heaps}", amount, heaps),
            }
        });
        // A code has any number of digits, so these clauses stand as a list.
        msg!("A move: in one heap, {ways}.", ways = Noun(Message::joined(ways, "; ").0))
    }
}

impl PartialEq for Octal {
    fn eq(&self, other: &Self) -> bool {
        self.digits == other.digits
    }
}

impl Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places: String = self.digits[1..].iter().map(u8::to_string).collect();
        write!(f, "octal(\"{}.{places:0<1}\")", self.digits[0])
    }
}
