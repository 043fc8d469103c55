//! Putting the prose of a file into another language, a piece at a time. The code stays as it is.
//!
//! The pieces that these functions ask for are also what the translators' template lists.

use crate::common::{Sources, Span};
use crate::resolve::walk::{each_expression, each_statement, expressions_of, parts_of};
use crate::syntax::{self, ast};

pub type Translate<'a> = &'a mut dyn FnMut(&str) -> String;

/// Any of the files in `scripts`, by its name.
pub fn file(name: &str, text: &str, translate: Translate) -> String {
    match name.rsplit_once('.').map(|(_, ending)| ending) {
        _ if name == super::CHECKS => words_of_checks(text, translate),
        _ if name == super::HINTS => paragraphs(text, translate),
        Some("md") => paragraphs(text, translate),
        Some("zel") => comments(text, translate),
        _ => text.to_owned(),
    }
}

/// All that lies between empty lines, outside fenced code.
fn paragraphs(text: &str, translate: Translate) -> String {
    let mut is_in_code = false;
    let paragraph = |paragraph: &str| {
        let is_code = is_in_code || paragraph.starts_with("```");
        is_in_code ^= paragraph.lines().filter(|it| it.starts_with("```")).count() % 2 == 1;
        let words = paragraph.trim_end();
        if is_code || words.is_empty() {
            return paragraph.to_owned();
        }
        translate(words) + &paragraph[words.len()..]
    };
    Vec::from_iter(text.split("\n\n").map(paragraph)).join("\n\n")
}

/// A run of comment lines is one piece, and so is a comment after code.
fn comments(script: &str, translate: Translate) -> String {
    fn margin<'a>(line: &&'a str) -> Option<&'a str> {
        line.split_once('#').map(|(margin, _)| margin).filter(|it| it.trim().is_empty())
    }
    let lines = Vec::from_iter(script.split('\n'));
    let runs = lines.chunk_by(|a, b| margin(a).is_some() && margin(a) == margin(b));
    let run = |run: &[&str]| match (margin(&run[0]), run[0].split_once(" # ")) {
        (Some(margin), _) => {
            let words = run.iter().map(|line| &line[margin.len() + 1..]);
            let words =
                Vec::from_iter(words.map(|it| it.strip_prefix(' ').unwrap_or(it))).join("\n");
            let translated = translate(&words);
            let commented = |line| format!("{margin}# {line}").trim_end().to_owned();
            match translated == words {
                true => run.join("\n"),
                false => Vec::from_iter(translated.lines().map(commented)).join("\n"),
            }
        }
        (None, Some((code, words))) if code.matches('"').count().is_multiple_of(2) => {
            format!("{code} # {}", translate(words))
        }
        _ => run[0].to_owned(),
    };
    Vec::from_iter(runs.map(run)).join("\n")
}

/// The names of tasks, and the sentences that tell why a check failed.
fn words_of_checks(script: &str, translate: Translate) -> String {
    use ast::StatementKind::*;
    let source = Sources::default().add("", None, script);
    let Ok(tree) = syntax::parse(&source) else { return script.to_owned() };
    let written = |span: Span| &source.text[span.bytes()];
    let is_sentence = |expr: &&ast::Expr| written(expr.span).ends_with(".\"");
    let (mut blocks, mut said) = (vec![&tree], Vec::new());
    while let Some(block) = blocks.pop() {
        each_statement(block, &mut |statement| {
            match &statement.kind {
                Check { why: Some(words), .. } | Task { name: words, .. } => said.push(words),
                Expression(call) if written(call.span).starts_with("fail ") => said.push(call),
                Return(value) => said.extend(value.iter().filter(is_sentence)),
                Assign { values, .. } => said.extend(values.iter().filter(is_sentence)),
                Function { function, .. } => blocks.push(&function.body),
                _ => {}
            }
            for expr in expressions_of(statement) {
                each_expression(expr, &mut |part| {
                    if let ast::ExprKind::Lambda(function) = &part.kind {
                        blocks.push(&function.body);
                    }
                });
            }
        });
    }
    let mut texts = Vec::new();
    while let Some(expr) = said.pop() {
        match expr.kind {
            ast::ExprKind::Text(_) | ast::ExprKind::Template(_) => texts.push(expr.span.bytes()),
            _ => said.extend(parts_of(expr)),
        }
    }
    texts.sort_by_key(|text| text.start);
    let (mut translated, mut done) = (String::new(), 0);
    for text in texts.into_iter().filter(|it| source.text[it.clone()].contains(char::is_alphabetic))
    {
        let Some(words) = source.text.get(text.start + 1..text.end - 1) else { continue };
        translated += &source.text[done..=text.start];
        translated += &translate(words);
        done = text.end - 1;
    }
    translated + &source.text[done..]
}

#[test]
fn only_prose_is_translated() {
    let loud = |name: &str, text: &str| file(name, text, &mut str::to_uppercase);
    assert_eq!(
        loud("a.zel", "# one\n#\n#   two\nx = \"a # b\"\n  # in\ny = 1  # why\n"),
        "# ONE\n#\n#   TWO\nx = \"a # b\"\n  # IN\ny = 1  # WHY\n"
    );
    assert_eq!(
        loud("a.md", "# hi\n\n```\na\n\nb\n```\n\nso\nit is\n"),
        "# HI\n\n```\na\n\nb\n```\n\nSO\nIT IS\n"
    );
    assert_eq!(
        loud("checks.zel", "task \"t\" {\ncheck x == \"a.\", \"no\"\nf(() => { fail \"so\" })\n}"),
        "task \"T\" {\ncheck x == \"a.\", \"NO\"\nf(() => { fail \"SO\" })\n}"
    );
}
