//! Walking along a row of the grammar's pairs.

use std::ops::Range;
use std::rc::Rc;

use pest::iterators::{Pair, Pairs};

use super::{Rule, too_deep};
use crate::syntax::fault::{Expected, Fault, Parsed};

/// A pair that knows its place in the whole text. Its parts are asked for often, so it keeps them.
#[derive(Clone)]
pub struct Node<'a> {
    rule: Rule,
    text: &'a str,
    bytes: Range<usize>,
    children: Option<Rc<[Node<'a>]>>,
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
    fn new(pair: Pair<'a, Rule>, frame: Frame) -> Self {
        let (rule, span) = (pair.as_rule(), pair.as_span());
        let (bytes, inner) =
            (frame.place(span.start())..frame.place(span.end()), pair.into_inner());
        let children = (!inner.is_empty()).then(|| nodes_of(inner, frame));
        Self { rule, text: span.as_str(), bytes, children }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    pub fn children(&self) -> Cursor<'a> {
        Cursor { nodes: self.children.clone().unwrap_or_default(), next: 0, end: self.bytes.start }
    }

    /// Whether one of the node's own children is of this rule.
    pub fn holds(&self, rule: Rule) -> bool {
        self.children.as_deref().unwrap_or_default().iter().any(|child| child.rule == rule)
    }
}

fn nodes_of<'a>(mut pairs: Pairs<'a, Rule>, frame: Frame) -> Rc<[Node<'a>]> {
    // Only from a range is it collected in place.
    (0..pairs.len()).map(|_| Node::new(pairs.next().expect("they were counted"), frame)).collect()
}

pub struct Cursor<'a> {
    nodes: Rc<[Node<'a>]>,
    next: usize,
    /// Where the last thing read ends. Unlike the end of a pair, it takes in no trailing space.
    pub end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(pairs: Pairs<'a, Rule>, frame: Frame) -> Self {
        Self { nodes: nodes_of(pairs, frame), next: 0, end: frame.place(0) }
    }

    pub fn rest(&self) -> &[Node<'a>] {
        &self.nodes[self.next..]
    }

    /// Leaves the node that is `steps` ahead with `length` children. The others follow it in the row.
    pub fn shorten(&mut self, steps: usize, length: usize) {
        let (at, mut nodes) = (self.next + steps, self.nodes.to_vec());
        let children = nodes[at].children.take().unwrap_or_default();
        nodes[at].children = Some(children[..length].into());
        nodes.splice(at + 1..at + 1, children[length..].iter().cloned());
        self.nodes = nodes.into();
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
