//! Searching for a run that visits exactly the drawn cells: depth first, with restarts.
//!
//! A cell's direction and the next cell's distance share bits, so each move narrows the moves
//! of both neighbours. Running counts show at once when some cell can no longer be entered or left.

use super::{Direction, Pattern};
use crate::common::{Random, Result, Watch};

/// One of the 32 ways to leave a cell. A set of moves is a `u32` with their bits set.
#[derive(Debug, Clone, Copy)]
pub struct Move(u8);

impl Move {
    pub fn direction(self) -> Direction {
        Direction(self.0 % 8)
    }

    pub fn distance(self) -> u8 {
        self.0 / 8 + 1
    }

    fn bit(self) -> u32 {
        1 << self.0
    }

    /// The moves that the cell numbered one higher can make if this cell makes this one.
    fn allows_after(self) -> u32 {
        match self.direction().bits() {
            0..4 => ONE_CELL,
            4..6 => ODD_DISTANCE,
            _ => !ODD_DISTANCE,
        }
    }

    /// The same for the cell numbered one lower.
    fn allows_before(self) -> u32 {
        let directions: u32 = match self.distance() {
            1 => 0b0011_1111,
            3 => 0b0011_0000,
            _ => 0b1100_0000,
        };
        directions * 0x0101_0101
    }
}

const ONE_CELL: u32 = 0x0000_00ff;
const ODD_DISTANCE: u32 = 0x00ff_00ff;

fn moves_in(mut set: u32) -> impl Iterator<Item = Move> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Move(set.trailing_zeros() as u8))?;
        set &= set - 1;
        Some(lowest)
    })
}

pub enum Outcome {
    Found(Vec<Option<Move>>),
    /// `missed` are the cells that the longest attempt did not reach.
    Impossible {
        missed: Vec<usize>,
    },
    GaveUp {
        missed: Vec<usize>,
    },
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Choices {
    /// The moves that agree with those of the cell's neighbours.
    allowed: u32,
    /// The moves that land on a drawn cell which is not yet visited.
    onward: u32,
}

impl Choices {
    fn live(self) -> u32 {
        self.allowed & self.onward
    }
}

/// A visited cell, with the moves that are left to try from it, best last.
struct Visit {
    cell: usize,
    untried: Vec<Move>,
    taken: Option<Move>,
    changes_before: usize,
}

pub struct Search<'a> {
    drawn: &'a [bool],
    drawn_count: usize,
    offsets: [i64; 32],
    /// For each cell, the moves that would end the run if it came last.
    endings: Vec<u32>,
    choices: Vec<Choices>,
    ways_in: Vec<u8>,
    is_visited: Vec<bool>,
    /// How many unvisited cells have no way in, how many drawn ones no way on, and how many could end the run.
    cut_off: usize,
    stuck: usize,
    able_to_end: usize,
    /// The earlier choices of cells, for undoing.
    changes: Vec<(usize, Choices)>,
    path: Vec<Visit>,
    longest_path: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(pattern: &'a Pattern, may_loop: bool) -> Self {
        let drawn = &pattern.drawn[..];
        let drawn_count = drawn.iter().filter(|&&is_drawn| is_drawn).count();
        let offset =
            |step: Move| step.direction().offset(pattern.columns) * i64::from(step.distance());
        let mut search = Self {
            drawn,
            drawn_count,
            offsets: std::array::from_fn(|index| offset(Move(index as u8))),
            endings: vec![0; drawn.len()],
            choices: vec![Choices::default(); drawn.len()],
            ways_in: vec![0; drawn.len()],
            is_visited: vec![false; drawn.len()],
            cut_off: drawn_count - 1,
            stuck: drawn_count,
            able_to_end: 0,
            changes: Vec::new(),
            path: Vec::new(),
            longest_path: Vec::new(),
        };
        search.is_visited[0] = true;
        for cell in (0..drawn.len()).filter(|&cell| drawn[cell]) {
            let mut onward = 0;
            for step in moves_in(u32::MAX) {
                let target = search.drawn_at(cell as i64 + search.offset(step));
                if target.is_some_and(|target| target != cell && target != 0) {
                    onward |= step.bit();
                }
                let is_outside =
                    !(0..drawn.len() as i64).contains(&(cell as i64 + search.offset(step)));
                if is_outside || (may_loop && target.is_some()) {
                    search.endings[cell] |= step.bit();
                }
            }
            search.set(
                cell,
                Choices { allowed: if cell == 0 { ONE_CELL } else { u32::MAX }, onward },
            );
        }
        search
    }

    /// The drawn cells to which no chain of jumps leads, even if neighbours need not agree.
    pub fn unreachable_cells(&self) -> Vec<usize> {
        let mut is_reached = self.is_visited.clone();
        let mut waiting = vec![0];
        while let Some(cell) = waiting.pop() {
            for target in moves_in(self.choices[cell].live()).map(|step| self.target(cell, step)) {
                if !std::mem::replace(&mut is_reached[target], true) {
                    waiting.push(target);
                }
            }
        }
        self.drawn_except(&is_reached)
    }

    /// Most attempts are short, as a bad early move is rarely mended, and a few are ever longer.
    pub fn run(&mut self, most_tries: u64, random: &mut Random, watch: &Watch) -> Result<Outcome> {
        let mut spent = 0;
        for attempt in 1u64.. {
            if spent >= most_tries {
                break;
            }
            watch.progress(msg!("Searching for a program"), spent, Some(most_tries))?;
            let tries =
                ((4 * self.drawn_count as u64) << attempt.trailing_zeros()).min(most_tries - spent);
            if let Some(outcome) = self.attempt(tries, random, watch)? {
                return Ok(outcome);
            }
            spent += tries;
            while !self.path.is_empty() {
                self.retreat();
            }
        }
        Ok(Outcome::GaveUp { missed: self.missed() })
    }

    fn attempt(
        &mut self,
        tries: u64,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<Outcome>> {
        self.enter(0, 0, random);
        for _ in 0..tries {
            watch.check()?;
            let is_complete = self.path.len() == self.drawn_count;
            let Some(visit) = self.path.last_mut() else {
                return Ok(Some(Outcome::Impossible { missed: self.missed() }));
            };
            visit.taken = visit.untried.pop();
            match (visit.cell, visit.taken) {
                (_, None) => self.retreat(),
                (_, Some(_)) if is_complete => {
                    let mut moves = vec![None; self.drawn.len()];
                    self.path.iter().for_each(|visit| moves[visit.cell] = visit.taken);
                    return Ok(Some(Outcome::Found(moves)));
                }
                (cell, Some(step)) => self.advance(cell, step, random),
            }
        }
        Ok(None)
    }

    fn advance(&mut self, cell: usize, step: Move, random: &mut Random) {
        let (target, changes_before) = (self.target(cell, step), self.changes.len());
        self.is_visited[target] = true;
        self.narrow(cell, 0, 0);
        if let Some(lower) = self.drawn_at(cell as i64 - 1) {
            self.narrow(lower, step.allows_before(), u32::MAX);
        }
        if let Some(higher) = self.drawn_at(cell as i64 + 1) {
            self.narrow(higher, step.allows_after(), u32::MAX);
        }
        for way_in in moves_in(u32::MAX) {
            if let Some(source) = self.drawn_at(target as i64 - self.offset(way_in)) {
                self.narrow(source, u32::MAX, !way_in.bit());
            }
        }
        self.enter(target, changes_before, random);
    }

    fn enter(&mut self, cell: usize, changes_before: usize, random: &mut Random) {
        let length = self.path.len() + 1;
        // Cells that were left count as stuck, and so may the one that will come last.
        let is_hopeless = self.cut_off > 0 || self.stuck > length || self.able_to_end == 0;
        let choices = self.choices[cell];
        let untried = match () {
            _ if is_hopeless => Vec::new(),
            _ if length == self.drawn_count => {
                moves_in(choices.allowed & self.endings[cell]).collect()
            }
            _ => self.ranked(cell, random),
        };
        self.path.push(Visit { cell, untried, taken: None, changes_before });
        if length > self.longest_path.len() {
            self.longest_path.clear();
            self.longest_path.extend(self.path.iter().map(|visit| visit.cell));
        }
    }

    /// Cells with few other ways in or out should be visited while they still can be.
    fn ranked(&self, cell: usize, random: &mut Random) -> Vec<Move> {
        let mut moves: Vec<_> = moves_in(self.choices[cell].live()).collect();
        moves.sort_by_cached_key(|&step| {
            let target = self.target(cell, step);
            let ways = 2 * u64::from(self.ways_in[target])
                + u64::from(self.choices[target].live().count_ones());
            std::cmp::Reverse(4 * ways + random.below(12))
        });
        moves
    }

    fn retreat(&mut self) {
        let Some(visit) = self.path.pop() else { return };
        while self.changes.len() > visit.changes_before
            && let Some((cell, choices)) = self.changes.pop()
        {
            self.set(cell, choices);
        }
        self.is_visited[visit.cell] = visit.cell == 0;
    }

    fn narrow(&mut self, cell: usize, allowed: u32, onward: u32) {
        let old = self.choices[cell];
        let new = Choices { allowed: old.allowed & allowed, onward: old.onward & onward };
        if new != old {
            self.changes.push((cell, old));
            self.set(cell, new);
        }
    }

    /// Changes a cell's choices, and keeps all the counts true.
    fn set(&mut self, cell: usize, new: Choices) {
        let old = std::mem::replace(&mut self.choices[cell], new);
        for step in moves_in(old.live() ^ new.live()) {
            let target = self.target(cell, step);
            let before = self.ways_in[target];
            self.ways_in[target] =
                if new.live() & step.bit() == 0 { before - 1 } else { before + 1 };
            if !self.is_visited[target] {
                recount(&mut self.cut_off, before == 0, self.ways_in[target] == 0);
            }
        }
        recount(&mut self.stuck, old.live() == 0, new.live() == 0);
        let can_end = |choices: Choices| choices.allowed & self.endings[cell] != 0;
        recount(&mut self.able_to_end, can_end(old), can_end(new));
    }

    fn offset(&self, step: Move) -> i64 {
        self.offsets[usize::from(step.0)]
    }

    fn target(&self, cell: usize, step: Move) -> usize {
        (cell as i64 + self.offset(step)) as usize
    }

    fn drawn_at(&self, number: i64) -> Option<usize> {
        usize::try_from(number).ok().filter(|&cell| self.drawn.get(cell) == Some(&true))
    }

    fn missed(&self) -> Vec<usize> {
        let mut is_reached = vec![false; self.drawn.len()];
        self.longest_path.iter().for_each(|&cell| is_reached[cell] = true);
        self.drawn_except(&is_reached)
    }

    fn drawn_except(&self, is_reached: &[bool]) -> Vec<usize> {
        (0..self.drawn.len()).filter(|&cell| self.drawn[cell] && !is_reached[cell]).collect()
    }
}

fn recount(count: &mut usize, counted_before: bool, counts_now: bool) {
    *count = *count + usize::from(counts_now) - usize::from(counted_before);
}
