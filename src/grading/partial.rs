//! Running what is sound in a submission that cannot start.
//!
//! Each top-level statement that does not compile is blanked out of a copy of the text, so that
//! all else keeps its place. An unknown name fails where it is reached.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::{Loading, compile_submission};
use crate::common::{Problem, Result, Severity, Source};
use crate::session::{Prepared, Script, Session};
use crate::syntax::{self, TokenKind};
use crate::{compile, library};

/// Each round reads the whole text. A file with more mistakes than this is hardly a program.
const MOST_ROUNDS: usize = 40;

/// The definitions that were left out, each with the line where it starts.
#[derive(Clone, Default)]
pub(super) struct Broken(HashMap<String, usize>);

impl Broken {
    pub fn problem(&self, name: &str) -> Option<Problem> {
        Some(problem!(
            "`{name}`, which starts in line {line}, cannot run until its mistake is mended.",
            name,
            line = self.0.get(name)?
        ))
    }
}

/// Reports all the mistakes of a submission, and compiles the rest of it.
pub(super) fn compile_rest(
    session: &mut Session,
    script: &Script,
    how: Loading,
) -> Result<Prepared> {
    let whole = session.vm.sources.add(script.name, script.path.clone(), script.text);
    let (mut mistakes, _) = compile::lint(&mut session.vm, &session.context, &whole);
    mistakes.sort_by_key(|it| it.span.map(|span| span.start));
    mistakes.iter().for_each(|mistake| session.vm.report(Severity::Error, mistake));
    let (mut text, mut broken) = (script.text.to_owned(), Broken::default());
    for _ in 0..MOST_ROUNDS {
        // A broken `max` of its own must not uncover the built-in.
        let hidden = library::all().map(|it| it.name).filter(|it| broken.0.contains_key(*it));
        session.context.names.withheld = hidden.collect();
        *session.vm.state::<Broken>() = broken.clone();
        let (known, id) = (broken.clone(), session.vm.sources.next_id());
        let lacking = move |name: &str| {
            known.problem(name).unwrap_or(problem!("There is nothing called `{name}` here.", name))
        };
        let how = Loading { lacking: Some(Rc::new(lacking)), ..how.clone() };
        let problem =
            match compile_submission(session, Script { text: &text, ..script.clone() }, how) {
                Err(problem) if problem.is_mistake() => problem,
                compiled => return compiled,
            };
        let Some(at) = problem.span.filter(|span| span.source == id) else { return Err(problem) };
        let source = session.vm.sources.get(id);
        text.clone_from(&source.text);
        for part in faulty_parts(source, at.bytes()) {
            let code = &source.text[part.clone()];
            let line = source.line_of(part.start as u32);
            broken.0.extend(name_defined_by(code).map(|name| (name.to_owned(), line)));
            let blank = code.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
            text.replace_range(part, &String::from_iter(blank));
        }
    }
    bail!("There are too many mistakes to run any part of this program.")
}

/// The top-level statements with a syntax error, or else the one with the `mistake`.
fn faulty_parts(source: &Source, mistake: Range<usize>) -> Vec<Range<usize>> {
    let parsed = syntax::parse_all(source, &|_| false);
    let pointed_at = parsed.problems.iter().filter_map(|it| it.span);
    let marks = pointed_at.chain(parsed.unread.iter().copied()).map(|span| span.bytes());
    let marks = Vec::from_iter(marks.chain([mistake.clone()]));
    let statements = parsed.tree.statements.iter().map(|it| it.span);
    let mut spans = Vec::from_iter(statements.chain(parsed.unread).map(|span| span.bytes()));
    spans.sort_by_key(|span| span.start);
    let mut parts: Vec<Range<usize>> = Vec::new();
    for span in spans {
        match parts.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => parts.push(span),
        }
    }
    parts.retain(|part| marks.iter().any(|it| (part.start..=part.end).contains(&it.start)));
    parts
        .iter_mut()
        .for_each(|part| part.end = part.start + own_length(&source.text[part.clone()]));
    if parts.is_empty() {
        parts.push(source.line_bytes(source.line_of(mistake.start as u32)));
    }
    parts
}

/// A block that is never closed takes in the rest of the file. It really ends where the indenting does.
fn own_length(code: &str) -> usize {
    let (mut length, mut was_indented) = (0, false);
    for line in code.split_inclusive('\n') {
        let is_flush = line.starts_with(char::is_alphabetic) && !line.starts_with("else");
        if length > 0 && is_flush && (was_indented || line.starts_with("function ")) {
            break;
        }
        was_indented |= line.starts_with([' ', '\t']) && !line.trim().is_empty();
        length += line.len();
    }
    length
}

/// The `f` of `function f…`, `record f…` or `f = …`, and of a heading such as `def f(x):`.
fn name_defined_by(code: &str) -> Option<&str> {
    let heading = code.lines().next()?.trim_end();
    let [first, second, ..] = &syntax::tokens(heading)[..] else { return None };
    let name = match (&code[first.bytes.clone()], &code[second.bytes.clone()]) {
        (_, "=") => first,
        ("function" | "record", _) => second,
        _ if first.kind == TokenKind::Name && heading.ends_with(['{', ':']) => second,
        _ => return None,
    };
    (name.kind == TokenKind::Name).then(|| &code[name.bytes.clone()])
}
