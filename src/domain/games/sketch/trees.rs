//! A garden, with each branch marked by the outcome of the garden that cutting it leaves.

use super::{Remark, Sketch, WINNING, WINNING_PEN};
use crate::common::Result;
use crate::domain::games::garden::MOST_DRAWN;
use crate::domain::games::{Foreign, Garden, Position};
use crate::domain::picture::{Color, Pen, Point, Style, TextStyle};

const LEAF_WIDTH: f64 = 60.0;
const BRANCH_HEIGHT: f64 = 70.0;
const MARK_SIDE: f64 = 22.0;
const BARK: Color = Color::hex(0x6b5340);
const GRASS: Color = Color::hex(0x4c9a52);

impl<V: Foreign> Sketch<'_, '_, V> {
    pub(super) fn trees(&mut self, garden: &Garden) -> Result<Remark> {
        let depths = garden.depths();
        if depths.len() > MOST_DRAWN {
            bail!(
                "A picture can show a garden of at most {most} branch."
                    | "A picture can show a garden of at most {most} branches.",
                most = MOST_DRAWN
            );
        }
        let height = depths.iter().max().map_or(0, |depth| depth + 1);
        let ground = -f64::from(height) * BRANCH_HEIGHT - 10.0;
        // A branch ends above the middle of the leaves that it bears.
        let is_leaf = |&branch: &usize| garden.end_of(branch) == branch + 1;
        let leaves_before = |branch: usize| (0..branch).filter(is_leaf).count() as f64;
        let tip = |branch: usize| {
            let middle = (leaves_before(branch) + leaves_before(garden.end_of(branch))) / 2.0;
            Point::new(middle * LEAF_WIDTH, ground + f64::from(depths[branch] + 1) * BRANCH_HEIGHT)
        };
        let tips: Vec<_> = (0..depths.len()).map(tip).collect();
        let mut marks = Vec::new();
        for (branch, parent) in garden.parents().into_iter().enumerate() {
            let foot = parent.map_or(Point::new(tips[branch].x, ground), |parent| tips[parent]);
            let wins = self.wins(&Position::Garden(garden.cut(branch)))?;
            self.picture.line(foot, tips[branch], Pen::new(if wins { BARK } else { WINNING }, 5.0));
            marks.push((foot + (tips[branch] - foot) * 0.5, wins));
        }
        for ((tip, (mark, wins)), number) in tips.into_iter().zip(marks).zip(1..) {
            self.picture.circle(
                tip,
                11.0,
                Style::filled(Color::WHITE).with_edge(Pen::new(BARK, 1.5)),
            );
            self.picture.text(tip, &number.to_string(), TextStyle::new(11.0));
            self.tile(mark, MARK_SIDE, wins);
            if !wins {
                self.square(mark, MARK_SIDE, Style::outlined(WINNING_PEN));
            }
        }
        let width = leaves_before(depths.len()).max(1.0) * LEAF_WIDTH;
        self.picture.line((0.0, ground), (width, ground), Pen::new(GRASS, 6.0));
        Ok(Some(msg!(
            "A branch has its number at its top. Its square is the mark of the garden left when it is cut."
        )))
    }
}
