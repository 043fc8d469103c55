//! What can run after a statement, and what it then does with a variable.

use std::ops::Range;

use foldhash::HashMap;

use super::body::Body;
use super::changes::{Change, changes_in};
use crate::common::deeper;
use crate::resolve::walk::{blocks_of, expressions_of};
use crate::syntax::ast::{Block, Statement, StatementKind};

/// A statement with its surroundings.
pub struct Step<'t> {
    pub statement: &'t Statement,
    pub changes: Vec<Change<'t>>,
    block: &'t Block,
    parent: Option<usize>,
    /// The one variable that it and all inside it change, if they do nothing else.
    serves: Option<&'t str>,
}

/// What a variable is read for, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Purpose {
    /// To change that very variable.
    Itself,
    /// To decide on nothing but such changes.
    Guard,
    Test,
    Show,
    Keep,
}

pub struct Flow<'t> {
    /// In the order of the text.
    pub steps: Vec<Step<'t>>,
}

impl<'t> Flow<'t> {
    pub fn of(body: &Body<'t>) -> Self {
        let mut flow = Self { steps: Vec::new() };
        flow.add(body.block, None, body);
        flow
    }

    fn add(&mut self, block: &'t Block, parent: Option<usize>, body: &Body) {
        for statement in &block.statements {
            let (at, changes) = (self.steps.len(), changes_in(statement, body));
            let blocks = blocks_of(statement);
            let own = Vec::from_iter(changes.iter().map(|it| Some(&*it.variable.text)));
            let is_command = matches!(statement.kind, StatementKind::Expression(_));
            let is_by_the_way = !is_command && changes.iter().any(|it| it.has_other_use);
            self.steps.push(Step { statement, changes, block, parent, serves: None });
            blocks.iter().for_each(|inner| deeper(|| self.add(inner, Some(at), body)));
            let inner = self.steps[at + 1..].iter().map(|step| step.serves);
            let served = own.into_iter().chain(inner).reduce(|a, b| a.filter(|_| a == b));
            self.steps[at].serves = served.flatten().filter(|_| !is_by_the_way);
        }
    }

    /// A step, and then those around it.
    pub fn outwards<'f>(&'f self, step: &'f Step<'t>) -> impl Iterator<Item = &'f Step<'t>> {
        std::iter::successors(Some(step), |step| Some(&self.steps[step.parent?]))
    }

    /// The steps in the blocks of a step.
    pub fn inside(&self, outer: &Step) -> impl Iterator<Item = &Step<'t>> {
        let span = outer.statement.span;
        let first = self.steps.partition_point(|step| step.statement.span.start <= span.start);
        self.steps[first..].iter().take_while(move |step| step.statement.span.start < span.end)
    }

    /// The innermost step that holds a byte.
    pub fn step_at(&self, byte: u32) -> Option<&Step<'t>> {
        let next = self.steps.partition_point(|step| step.statement.span.start <= byte);
        self.outwards(self.steps[..next].last()?).find(|step| byte < step.statement.span.end)
    }

    /// The code that may run after a step, up to the end of one round of the loop `within`.
    pub fn after(&self, step: &Step<'t>, within: Option<&Statement>) -> Vec<Range<u32>> {
        let (mut ranges, mut breaks) = (Vec::new(), false);
        for (height, Step { statement, block, .. }) in self.outwards(step).enumerate() {
            if within.is_some_and(|it| std::ptr::eq(it, *statement)) {
                break;
            }
            if height > 0 && is_loop(statement) && !std::mem::take(&mut breaks) {
                ranges.push(match &statement.kind {
                    StatementKind::While { .. } => statement.span.start..statement.span.end,
                    _ => blocks_of(statement)[0].span.start..statement.span.end,
                });
            }
            if !breaks {
                ranges.push(statement.span.end..block.span.end);
                // Further up, a `continue` or a `break` on the way may have passed these by.
                match block.statements.last().map(|last| &last.kind).filter(|_| height == 0) {
                    Some(StatementKind::Return(_)) => break,
                    last => breaks = matches!(last, Some(StatementKind::Break)),
                }
            }
        }
        ranges
    }

    pub fn reads(&self, name: &str, body: &Body) -> Reads {
        let mut reads = Reads::default();
        for &read in body.reads(name) {
            let purpose = self.step_at(read).map_or(Purpose::Keep, |step| step.purpose(name));
            reads.0.entry(purpose).or_default().push(read);
        }
        reads
    }
}

impl Step<'_> {
    /// Whether it sets or changes this variable.
    pub fn sets(&self, name: &str) -> bool {
        self.binds(name) || self.changes.iter().any(|it| *it.variable.text == *name)
    }

    /// Whether it is a `for` loop with this variable.
    pub fn binds(&self, name: &str) -> bool {
        matches!(&self.statement.kind, StatementKind::For { variables, .. } if variables.iter().any(|it| *it.text == *name))
    }

    fn purpose(&self, name: &str) -> Purpose {
        let statement = self.statement;
        let is_heading = !blocks_of(statement).is_empty();
        let is_printed = |it: &Change| {
            let call = expressions_of(statement).first().and_then(|it| it.as_call());
            !call.is_some_and(|(_, arguments)| {
                arguments.iter().any(|given| given.span == it.place.span)
            })
        };
        match statement.kind {
            _ if is_heading && self.serves == Some(name) => Purpose::Guard,
            StatementKind::If { .. } | StatementKind::While { .. } => Purpose::Test,
            StatementKind::Expression(_) if self.changes.iter().all(is_printed) => Purpose::Show,
            _ if self.serves == Some(name) => Purpose::Itself,
            _ => Purpose::Keep,
        }
    }
}

/// The places where one variable is read, in order.
#[derive(Default)]
pub struct Reads(HashMap<Purpose, Vec<u32>>);

impl Reads {
    /// The first in these ranges with this purpose or a more telling one.
    pub fn first(&self, ranges: &[Range<u32>], least: Purpose) -> Option<u32> {
        let telling = self.0.iter().filter(|(purpose, _)| **purpose >= least);
        let firsts = telling.flat_map(|(_, reads)| {
            ranges.iter().filter_map(|range| {
                reads
                    .get(reads.partition_point(|&it| it < range.start))
                    .filter(|it| **it < range.end)
            })
        });
        firsts.min().copied()
    }
}

pub fn is_loop(statement: &Statement) -> bool {
    use StatementKind::{For, Repeat, While};
    matches!(statement.kind, For { .. } | Repeat { .. } | While { .. })
}
