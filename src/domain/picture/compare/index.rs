//! Finding the things near a place without looking at them all: a tree of boxes within boxes.

use crate::common::{Result, Watch};
use crate::domain::picture::Bounds;

const LEAF_SIZE: usize = 8;

pub struct Index<Thing> {
    things: Vec<Thing>,
    /// Box 1 holds all the things, and boxes `2n` and `2n + 1` hold the halves of those in box `n`.
    boxes: Vec<Bounds>,
}

impl<Thing> Index<Thing> {
    pub fn new(
        things: Vec<Thing>,
        bounds_of: impl Fn(&Thing) -> Bounds,
        watch: &Watch,
    ) -> Result<Self> {
        watch.reserve(
            noun!("this comparison"),
            things.len() as u64,
            2 * size_of::<(Bounds, Thing)>(),
        )?;
        let mut boxes =
            vec![Bounds::EMPTY; 2 * things.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        let mut boxed: Vec<_> =
            things.into_iter().map(|thing| (bounds_of(&thing), thing)).collect();
        arrange(&mut boxed, 1, &mut boxes, watch)?;
        Ok(Self { things: boxed.into_iter().map(|(_, thing)| thing).collect(), boxes })
    }

    /// Whether `test` holds for a thing. It is asked about all that may touch `place`, until it does.
    pub fn any_near(&self, place: Bounds, test: &mut impl FnMut(&Thing) -> bool) -> bool {
        self.search(1, &self.things, place, test)
    }

    fn search(
        &self,
        node: usize,
        things: &[Thing],
        place: Bounds,
        test: &mut impl FnMut(&Thing) -> bool,
    ) -> bool {
        if !self.boxes[node].meets(place) {
            return false;
        }
        if things.len() <= LEAF_SIZE {
            return things.iter().any(test);
        }
        let (low, high) = things.split_at(things.len() / 2);
        self.search(2 * node, low, place, test) || self.search(2 * node + 1, high, place, test)
    }
}

fn arrange<Thing>(
    things: &mut [(Bounds, Thing)],
    node: usize,
    boxes: &mut [Bounds],
    watch: &Watch,
) -> Result<()> {
    watch.check()?;
    boxes[node] = things.iter().fold(Bounds::EMPTY, |all, (bounds, _)| all.join(*bounds));
    if things.len() <= LEAF_SIZE {
        return Ok(());
    }
    let is_wide = boxes[node].size().x > boxes[node].size().y;
    let along = |bounds: &Bounds| if is_wide { bounds.centre().x } else { bounds.centre().y };
    let middle = things.len() / 2;
    things.select_nth_unstable_by(middle, |(a, _), (b, _)| along(a).total_cmp(&along(b)));
    let (low, high) = things.split_at_mut(middle);
    arrange(low, 2 * node, boxes, watch)?;
    arrange(high, 2 * node + 1, boxes, watch)
}
