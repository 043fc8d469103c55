//! The lines that worked, which `:save` writes as a script.

use std::ops::Range;

use crate::cli::scripts::Loaded;
use crate::common::{Problem, Result, Source, SourceId, Sources};
use crate::compile::{Context, Mode, compile};
use crate::runtime::Vm;
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::{self, TokenKind};

#[derive(Default)]
pub struct Transcript(String);

impl Transcript {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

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

    /// The REPL lets a function mention a name that never comes to exist, but one such name would
    /// keep a whole script from starting. So each statement that does is turned into a comment.
    pub fn script(&self, vm: &mut Vm) -> Result<String> {
        let mut text = self.0.clone();
        while let Some(bytes) = first_refused(&text, vm) {
            vm.watch().check()?;
            let comment = text[bytes.clone()].replace('\n', "\n# ");
            let rest = text[bytes.end..].trim_start_matches([' ', ';']);
            let rest = rest.strip_prefix('\n').unwrap_or(rest);
            text = format!("{}# {comment}\n{rest}", &text[..bytes.start]);
        }
        Ok(syntax::format(&source(&text)).unwrap_or(text))
    }
}

/// The statement that keeps a script from compiling. A file that it uses may just be elsewhere.
fn first_refused(text: &str, vm: &mut Vm) -> Option<Range<usize>> {
    let source = vm.sources.add("", None, text);
    let problem = compile(vm, &mut Context::default(), &source, Mode::Script).err()?;
    let place = problem.span.filter(|place| place.source == source.id)?;
    let statements = syntax::parse(&source).ok()?.statements;
    let refused = statements.iter().find(|it| it.span.bytes().contains(&place.bytes().start))?;
    (!matches!(refused.kind, StatementKind::Use { .. })).then(|| refused.span.bytes())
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
