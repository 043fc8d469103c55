//! The lines that worked, which `:save` writes as a script.

use crate::cli::scripts::Loaded;
use crate::common::{Problem, Source, SourceId, Sources};
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::{self, TokenKind};

#[derive(Default)]
pub struct Transcript(String);

impl Transcript {
    /// Adds an entry that has run. If it failed, later entries may still rest on the statements
    /// before the failure, and on its functions and records, which exist from its start.
    pub fn add(&mut self, entry: &Loaded, failure: Option<&Problem>, sources: &Sources) {
        let source = source(&entry.text);
        let Ok(tree) = syntax::parse(&source) else { return };
        let failed_at = failure.map_or(u32::MAX, |problem| {
            let mut places = problem.calls.iter().rev().map(|call| call.from).chain(problem.span);
            places
                .find(|place| sources.get(place.source).name == entry.name)
                .map_or(0, |it| it.start)
        });
        let worked: Vec<&str> = (tree.statements.iter())
            .filter(|statement| statement.span.end <= failed_at || is_definition(statement))
            .map(|statement| &source.text[statement.span.bytes()])
            .filter(|statement| !asks_for_help(statement))
            .collect();
        // An entry that is kept whole keeps its comments and blank lines too.
        let whole = [source.text.trim()];
        for text in if worked.len() == tree.statements.len() { &whole[..] } else { &worked } {
            self.0 += text;
            self.0.push('\n');
        }
    }

    pub fn script(&self) -> String {
        syntax::format(&source(&self.0)).unwrap_or_else(|_| self.0.clone())
    }
}

fn is_definition(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Function { .. } | StatementKind::Record { .. })
}

fn source(text: &str) -> Source {
    Source::new(SourceId::default(), "", None, text)
}

fn asks_for_help(statement: &str) -> bool {
    statement.starts_with("help")
        && match &syntax::tokens(statement)[..] {
            [first, rest @ ..] if first.bytes.len() == "help".len() => {
                rest.first().is_none_or(|next| next.kind != TokenKind::Sign)
            }
            _ => false,
        }
}
