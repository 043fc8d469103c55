//! Any game as positions and arrows, from the start on the left to the ends on the right.

use foldhash::HashMap;

use super::strip::MOST_TILES;
use super::{FAINT, FAINT_PEN, Remark, Sketch, WINNING};
use crate::common::Result;
use crate::common::wording::shortened;
use crate::domain::games::{Foreign, Position, Rules};
use crate::domain::picture::{Color, Pen, Point, Style, TextStyle};

/// More arrows or columns than this are a tangle, and the positions alone say more.
const MOST_ARROWS: usize = 150;
const MOST_COLUMNS: u32 = 12;

/// The moves shown when there is room only for those from the start.
const MOST_FIRST_MOVES: usize = 20;

const LONGEST_LABEL: usize = 40;
const BOX_HEIGHT: f64 = 28.0;
const COLUMN_GAP: f64 = 56.0;

/// A position, with the most moves that can still be made from it.
type Node<V> = (Position<V>, u32);

/// A place in a column: a position, or the lane of an arrow that passes by.
struct Slot {
    column: usize,
    is_lane: bool,
    neighbours: Vec<usize>,
    y: f64,
}

impl<V: Foreign> Sketch<'_, '_, V> {
    /// All that follows from `roots` with its arrows; failing that without them; failing that, the
    /// first moves.
    pub(super) fn diagram(&mut self, roots: &[Position<V>]) -> Result<Remark> {
        let game = self.game;
        let nodes = self.solver.in_a_moment(|solver| solver.backwards(game, roots))?;
        let Some(nodes) = nodes.filter(|nodes| nodes.len() <= MOST_TILES) else {
            return self.first_moves();
        };
        let index: HashMap<_, _> = nodes.iter().map(|(position, _)| position).zip(0..).collect();
        let mut arrows = Vec::new();
        for (from, (position, height)) in nodes.iter().enumerate() {
            let moves = self.solver.moves(game, position)?;
            let targets = moves.iter().filter_map(|to| index.get(to).copied());
            // A function that rolls dice can give other moves this time.
            arrows.extend(targets.filter(|&to: &usize| nodes[to].1 < *height).map(|to| [from, to]));
        }
        // A graph is its arrows, however long it is.
        let is_narrow = matches!(game.rules(), Rules::Graph(_))
            || nodes.iter().all(|&(_, height)| height < MOST_COLUMNS);
        if is_narrow && arrows.len() <= MOST_ARROWS {
            return self.boxes_and_arrows(&nodes, &arrows).map(|()| None);
        }
        let tiles: Vec<_> = nodes.into_iter().map(|(node, _)| (label(&node), node)).collect();
        self.labelled_strip(&tiles)?;
        Ok(Some(msg!("The positions are in order from the end of the game, without arrows.")))
    }

    fn first_moves(&mut self) -> Result<Remark> {
        let (game, start) = (self.game, self.start);
        let mut shown: Vec<_> = self.winning.iter().take(MOST_FIRST_MOVES).cloned().collect();
        let moves = self.solver.in_a_moment(|solver| solver.moves(game, start))?;
        let others = moves.into_iter().flatten().filter(|to| !self.winning.contains(to));
        shown.extend(others.take(MOST_FIRST_MOVES - shown.len()));
        let arrows: Vec<_> = (0..shown.len()).map(|to| [shown.len(), to]).collect();
        let nodes: Vec<_> =
            shown.into_iter().map(|to| (to, 0)).chain([(start.clone(), 1)]).collect();
        self.boxes_and_arrows(&nodes, &arrows)?;
        Ok(Some(msg!(
            "The game is large: at most {most} first move is shown."
                | "The game is large: at most {most} first moves are shown.",
            most = MOST_FIRST_MOVES
        )))
    }

    fn boxes_and_arrows(&mut self, nodes: &[Node<V>], arrows: &[[usize; 2]]) -> Result<()> {
        let style = TextStyle::new(14.0);
        let labels: Vec<_> = nodes.iter().map(|(position, _)| label(position)).collect();
        let widest = labels.iter().map(|label| style.width_of(label)).fold(12.0, f64::max);
        let width = widest + 16.0 + BOX_HEIGHT;
        let outcomes = nodes.iter().map(|(position, _)| self.wins(position));
        let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
        let (slots, routes) = lay_out(nodes, arrows);
        let left = |slot: usize| {
            Point::new(slots[slot].column as f64 * (width + COLUMN_GAP), slots[slot].y)
        };
        let across = Point::new(width, 0.0);

        // Winning moves go last, to lie on top.
        let mut routes: Vec<_> = routes.iter().zip(arrows).collect();
        routes.sort_by_key(|(_, [_, to])| !outcomes[*to]);
        for (route, &[from, to]) in routes {
            let pen = match (outcomes[to], nodes[from].0 == *self.start) {
                (true, _) => Pen::new(FAINT, 1.3),
                (false, is_first) => Pen::new(WINNING, if is_first { 3.0 } else { 1.6 }),
            };
            let lanes = route.iter().flat_map(|&lane| [left(lane), left(lane) + across]);
            let way: Vec<_> = [left(from) + across].into_iter().chain(lanes).collect();
            self.picture.polyline(&way, pen);
            // Arrows from above end higher, so that their heads stay apart.
            let last = way[way.len() - 1];
            let lean = ((last.y - left(to).y) / 8.0).clamp(-10.0, 10.0);
            self.picture.arrow(last, left(to) + Point::new(-2.0, lean), 0.0, pen);
        }
        for (node, (position, _)) in nodes.iter().enumerate() {
            let half = Point::new(0.0, BOX_HEIGHT / 2.0);
            let (low, high) = (left(node) - half, left(node) + across + half);
            self.picture.rectangle(low, high, Style::filled(Color::WHITE).with_edge(FAINT_PEN));
            let middle = left(node) + Point::new((width - BOX_HEIGHT) / 2.0, 0.0);
            self.picture.text(middle, &labels[node], style);
            self.tile(middle + across * 0.5, BOX_HEIGHT, outcomes[node]);
            if let Some(pen) = self.frame_of(position) {
                self.picture.rectangle(low, high, Style::outlined(pen));
            }
        }
        Ok(())
    }
}

fn label<V: Foreign>(position: &Position<V>) -> String {
    let written = position.to_string();
    let bare = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    shortened(bare.unwrap_or(&written), LONGEST_LABEL)
}

/// The slots, those of the nodes first, and the lanes that each arrow goes through.
fn lay_out<V>(nodes: &[Node<V>], arrows: &[[usize; 2]]) -> (Vec<Slot>, Vec<Vec<usize>>) {
    let last_column = nodes.iter().map(|&(_, height)| height).max().unwrap_or(0) as usize;
    let slot = |column, is_lane| Slot { column, is_lane, neighbours: Vec::new(), y: 0.0 };
    let mut slots: Vec<_> = nodes.iter().map(|n| slot(last_column - n.1 as usize, false)).collect();
    let mut routes = Vec::new();
    for &[from, to] in arrows {
        let (first_lane, passed) = (slots.len(), slots[from].column + 1..slots[to].column);
        slots.extend(passed.map(|column| slot(column, true)));
        let lanes: Vec<_> = (first_lane..slots.len()).collect();
        for pair in [&[from], lanes.as_slice(), &[to]].concat().windows(2) {
            slots[pair[0]].neighbours.push(pair[1]);
            slots[pair[1]].neighbours.push(pair[0]);
        }
        routes.push(lanes);
    }
    // Each slot moves level with its neighbours on one side, which undoes most crossings.
    const SWEEPS: usize = 4;
    for _ in 0..SWEEPS {
        for column in 0..=last_column {
            stack(&mut slots, column, column.wrapping_sub(1));
        }
        for column in (0..last_column).rev() {
            stack(&mut slots, column, column + 1);
        }
    }
    let top = slots.iter().map(|slot| slot.y).fold(0.0, f64::max) + BOX_HEIGHT;
    slots.iter_mut().for_each(|slot| slot.y -= top);
    (slots, routes)
}

/// Orders one column by its neighbours in the column `beside`, and centres it.
fn stack(slots: &mut [Slot], column: usize, beside: usize) {
    let wanted = |slot: &Slot| {
        let neighbours = slot.neighbours.iter().map(|&index| &slots[index]);
        let levels: Vec<_> = neighbours.filter(|n| n.column == beside).map(|n| n.y).collect();
        if levels.is_empty() { slot.y } else { levels.iter().sum::<f64>() / levels.len() as f64 }
    };
    let in_column = slots.iter().enumerate().filter(|(_, slot)| slot.column == column);
    let mut order: Vec<_> = in_column.map(|(index, slot)| (wanted(slot), index)).collect();
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    let room = |slot: &Slot| if slot.is_lane { 14.0 } else { BOX_HEIGHT + 18.0 };
    let mut top = order.iter().map(|&(_, index)| room(&slots[index])).sum::<f64>() / 2.0;
    for (_, index) in order {
        slots[index].y = top - room(&slots[index]) / 2.0;
        top -= room(&slots[index]);
    }
}
