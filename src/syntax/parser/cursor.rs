//! Walking along a row of the grammar's pairs.

use std::ops::Range;

use pest::iterators::{Pair, Pairs};

use super::{Rule, too_deep};
use crate::syntax::fault::{Expected, Fault, Parsed};

/// A pair that knows its place in the whole text.
#[derive(Clone)]
pub struct Node<'a> {
    pair: Pair<'a, Rule>,
    frame: Frame<'a>,
    /// How many of the pair's children are its own.
    length: usize,
}

/// How the places in what the grammar was given turn into places in the source.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub offset: usize,
    /// Empty, unless the grammar reads a changed copy. Then it has the place of each byte.
    pub origins: &'a [u32],
}

impl Frame<'_> {
    fn place(self, at: usize) -> usize {
        self.origins.get(self.offset + at).map_or(self.offset + at, |&origin| origin as usize)
    }
}

impl<'a> Node<'a> {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn text(&self) -> &'a str {
        self.pair.as_str()
    }

    pub fn bytes(&self) -> Range<usize> {
        let span = self.pair.as_span();
        self.frame.place(span.start())..self.frame.place(span.end())
    }

    /// Its bytes in the text that the grammar reads.
    pub fn bytes_read(&self) -> Range<usize> {
        let span = self.pair.as_span();
        self.frame.offset + span.start()..self.frame.offset + span.end()
    }

    pub fn children(&self) -> Cursor<'a> {
        let mut children = Cursor::new(self.pair.clone().into_inner(), self.frame);
        children.nodes.truncate(self.length);
        children.end = self.bytes().start;
        children
    }

    /// Whether one of the node's own children is of this rule.
    pub fn holds(&self, rule: Rule) -> bool {
        self.pair.clone().into_inner().any(|child| child.as_rule() == rule)
    }
}

pub struct Cursor<'a> {
    nodes: Vec<Node<'a>>,
    next: usize,
    /// Where the last thing read ends. Unlike the end of a pair, it takes in no trailing space.
    pub end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(pairs: Pairs<'a, Rule>, frame: Frame<'a>) -> Self {
        Self {
            nodes: pairs.map(|pair| Node { pair, frame, length: usize::MAX }).collect(),
            next: 0,
            end: frame.place(0),
        }
    }

    pub fn rest(&self) -> &[Node<'a>] {
        &self.nodes[self.next..]
    }

    /// Leaves the node that is `steps` ahead with `length` children. The others follow it in the row.
    pub fn shorten(&mut self, steps: usize, length: usize) {
        let at = self.next + steps;
        let freed = self.nodes[at].children().nodes.split_off(length);
        self.nodes[at].length = length;
        self.nodes.splice(at + 1..at + 1, freed);
    }

    pub fn rule_ahead(&self, steps: usize) -> Option<Rule> {
        self.rest().get(steps).map(Node::rule)
    }

    pub fn at(&self, rule: Rule) -> bool {
        self.rule_ahead(0) == Some(rule)
    }

    /// Where the next node begins.
    pub fn position(&self) -> usize {
        self.rest().first().map_or(self.end, |node| node.bytes().start)
    }

    /// The next node, unless the row has ended or the grammar met a mistake there.
    pub fn take(&mut self) -> Parsed<Node<'a>> {
        match self.rest().first() {
            Some(node) if !is_mistake(node.rule()) => {
                let node = node.clone();
                self.next += 1;
                self.end = node.bytes().end;
                Ok(node)
            }
            _ => Err(self.stuck(Expected::Value)),
        }
    }

    pub fn take_if(&mut self, rule: Rule) -> Option<Node<'a>> {
        if self.at(rule) { self.take().ok() } else { None }
    }

    pub fn skip(&mut self, rule: Rule) -> bool {
        self.take_if(rule).is_some()
    }

    pub fn expect(&mut self, rule: Rule, expected: Expected) -> Parsed<Node<'a>> {
        self.take_if(rule).ok_or_else(|| self.stuck(expected))
    }

    pub fn finish(&self) -> Parsed<()> {
        if self.rest().is_empty() { Ok(()) } else { Err(self.stuck(Expected::Ending)) }
    }

    /// A fault at the next node. Where the grammar saw the mistake, it says what was expected.
    pub fn stuck(&self, expected: Expected) -> Fault {
        match self.rule_ahead(0) {
            Some(Rule::too_deep) => too_deep(self.position()),
            rule => Fault::stuck(self.position(), rule.and_then(expectation).unwrap_or(expected)),
        }
    }
}

pub fn is_mistake(rule: Rule) -> bool {
    rule == Rule::too_deep || expectation(rule).is_some()
}

fn expectation(rule: Rule) -> Option<Expected> {
    Some(match rule {
        Rule::no_statement => Expected::Statement,
        Rule::no_ending => Expected::Ending,
        Rule::no_value => Expected::Value,
        Rule::no_closer => Expected::Closer,
        Rule::no_quote => Expected::Quote,
        Rule::no_block => Expected::Block,
        Rule::no_name => Expected::Name,
        Rule::no_field => Expected::Field,
        Rule::no_parameters => Expected::Parameters,
        Rule::no_path => Expected::Path,
        Rule::no_stage => Expected::Stage,
        Rule::no_in => Expected::In,
        Rule::no_else => Expected::Else,
        Rule::no_by => Expected::By,
        Rule::no_on => Expected::On,
        _ => return None,
    })
}
