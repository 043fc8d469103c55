//! Runs the grammar, and builds the tree from the flat rows that it gives.

mod assignments;
mod brackets;
mod commands;
mod cursor;
mod expressions;
mod literals;
mod queries;
mod statements;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

use pest::Parser;

use self::cursor::{Cursor, Frame, Node};
use super::ast::{Block, Expr, ExprKind, Name, Statement};
use super::fault::{Fault, Parsed, mistake};
use crate::common::wording::with_thousands;
use crate::common::{Source, SourceId, Span, deeper};

/// Brackets and blocks inside one another. No program that people write comes near it, and the
/// grammar's recursion then fits a small stack. The grammar's `too_deep` holds the same number.
pub const MOST_NESTING: usize = 200;

/// Operations that each work on the result of another, as in `1 + 1 + …`. It bounds the height
/// of the tree, so that dropping or cloning one cannot overflow the stack.
pub const MOST_CHAINED: usize = 3_000;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/zelva.pest"]
struct Grammar;

/// What a token is for, where the token alone does not show it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// The first of a statement.
    Statement,
    /// The brace that opens a block.
    Block,
    /// A bracket that belongs to what is before it: a call, an index or parameters.
    Attached,
    Negation,
}

pub fn parse(source: SourceId, text: &str) -> Parsed<Block> {
    Builder::new(source, text).program(0..text.len())
}

/// The top-level statements before the first fault, and that fault.
pub fn parse_until_fault(source: &Source) -> (Block, Option<Fault>) {
    let (text, mut statements) = (&source.text, Vec::new());
    let fault = Builder::new(source.id, text).read(text, &[], 0..text.len(), &mut statements).err();
    source.statement_starts.get_or_init(|| statements.iter().map(|it| it.span.start).collect());
    (Block { statements, span: Span::new(source.id, 0..text.len()) }, fault)
}

/// The tree, and the roles of the tokens by where they begin.
pub fn parse_with_roles(source: SourceId, text: &str) -> Parsed<(Block, HashSet<(usize, Role)>)> {
    let mut builder = Builder { roles: Some(HashSet::new()), ..Builder::new(source, text) };
    Ok((builder.program(0..text.len())?, builder.roles.unwrap_or_default()))
}

/// The first fault in the statements that begin within `bytes`.
pub fn first_fault(text: &str, bytes: Range<usize>) -> Option<Fault> {
    Builder::new(SourceId::default(), text).program(bytes).err()
}

/// Parses a changed copy of a source from `start` on. `origins` gives the tree its true spans.
pub fn parse_copy(
    source: &Source,
    copy: &str,
    origins: &[u32],
    start: usize,
) -> Parsed<Vec<Statement>> {
    let (mut builder, mut statements) = (Builder::new(source.id, &source.text), Vec::new());
    builder.read(copy, origins, start..copy.len(), &mut statements).map(|()| statements)
}

struct Builder<'a> {
    source: SourceId,
    text: &'a str,
    /// Whether a comma here would separate the items of a bracketed list.
    in_list: bool,
    /// How many expressions are being built around this one.
    depth: usize,
    /// The height of the tallest part of this expression so far.
    height: usize,
    roles: Option<HashSet<(usize, Role)>>,
}

impl<'a> Builder<'a> {
    fn new(source: SourceId, text: &'a str) -> Self {
        Self { source, text, in_list: false, depth: 0, height: 0, roles: None }
    }

    fn program(&mut self, bytes: Range<usize>) -> Parsed<Block> {
        let mut statements = Vec::new();
        self.read(self.text, &[], bytes.clone(), &mut statements)?;
        Ok(Block { statements, span: self.span(bytes) })
    }

    fn read(
        &mut self,
        text: &'a str,
        origins: &'a [u32],
        bytes: Range<usize>,
        statements: &mut Vec<Statement>,
    ) -> Parsed<()> {
        // Enough for `MOST_NESTING` levels of the grammar, whose frames are large until optimised.
        const STACK: usize = if cfg!(debug_assertions) { 32 << 20 } else { 2 << 20 };
        stacker::maybe_grow(STACK, STACK, || {
            let (mut previous, mut start) = (bytes.start, bytes.start);
            loop {
                let offset = start;
                let pairs = Grammar::parse(Rule::next_statements, &text[offset..])
                    .map_err(|_| too_deep(offset))?;
                let row = &mut Cursor::new(pairs.clone(), Frame { offset, origins });
                for next in pairs.map(|pair| pair.as_span()) {
                    if row.at(Rule::EOI) || offset + next.start() > bytes.end {
                        return Ok(());
                    }
                    let statement = self.statement(row);
                    statements.push(statement.map_err(|it| Fault { context: previous, ..it })?);
                    (previous, start) = (offset + next.start(), offset + next.end());
                }
            }
        })
    }

    fn note(&mut self, role: Role, at: usize) {
        if let Some(roles) = &mut self.roles {
            roles.insert((at, role));
        }
    }

    fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.source, bytes)
    }

    fn typed(&self, span: Span) -> &'a str {
        &self.text[span.bytes()]
    }

    fn name(&self, node: &Node) -> Name {
        Name { text: literals::normalized(node.text()), span: self.span(node.bytes()) }
    }

    fn leaf(&self, kind: ExprKind, bytes: Range<usize>) -> Expr {
        Expr { kind, span: self.span(bytes) }
    }

    /// An expression that holds those just built, and so is one taller.
    fn parent(&mut self, kind: ExprKind, bytes: Range<usize>) -> Parsed<Expr> {
        self.height += 1;
        if self.height > MOST_CHAINED {
            return too_long(bytes.start);
        }
        Ok(self.leaf(kind, bytes))
    }

    /// Builds one part of an expression, measuring its height apart from its siblings'.
    fn part<T>(&mut self, at: usize, build: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        // A level of the tree takes up to three parts: a value, its operators and an operand.
        if self.depth > 3 * MOST_CHAINED {
            return too_long(at);
        }
        let tallest_sibling = std::mem::take(&mut self.height);
        self.depth += 1;
        let built = deeper(|| build(self));
        self.depth -= 1;
        self.height = self.height.max(tallest_sibling);
        built
    }

    fn inside<T>(&mut self, list: bool, build: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.in_list, list);
        let built = build(self);
        self.in_list = outer;
        built
    }
}

fn too_deep(at: usize) -> Fault {
    mistake(
        at..at,
        msg!("Brackets and blocks are nested more than {depth} deep.", depth = MOST_NESTING),
    )
    .hint(msg!("Give the inner part a name of its own, as a variable or a function."))
    .into()
}

fn too_long<T>(at: usize) -> Parsed<T> {
    mistake(
        at..at,
        msg!(
            "This expression chains more than {count} operation."
                | "This expression chains more than {count} operations.",
            count = with_thousands(MOST_CHAINED)
        ),
    )
    .hint(msg!("Split it into several statements, or put the values in a list and loop over it."))
    .refuse()
}
