//! The answers to an editor's questions about one script.

use serde_json::{Value as Json, json};

use super::documents::{Document, range};
use crate::assist::{self, Mention};
use crate::cli::host::files::{folder_of, names_in};
use crate::common::{Diagnostic, Result, Severity, Span};
use crate::library::help::Entry;
use crate::resolve::Scope;
use crate::syntax::{self, TokenKind};

/// The protocol's numbers for kinds of symbols.
const FUNCTION: u8 = 12;
const VARIABLE: u8 = 13;
const RECORD: u8 = 23;

impl Document {
    /// The mistakes and warnings that lie in this script, each with its place.
    fn findings(&mut self) -> Vec<(Span, Diagnostic)> {
        let own = self.session.vm.sources.next_id();
        let found = self.with_script(|session, script| session.lint(script)).into_iter();
        // One in a used file is marked in the first line, with a link to its place.
        let place =
            |it: &Diagnostic| it.labels.first().map(|it| it.span).filter(|it| it.source == own);
        found.map(|it| (place(&it).unwrap_or(Span::new(own, 0..0)), it)).collect()
    }

    fn diagnostic(&self, span: Span, found: &Diagnostic) -> Json {
        let words = [found.message()].into_iter().chain(found.hints.iter().map(String::as_str));
        let others = found.labels.iter().filter(|label| label.span != span).map(|label| {
            let words = if label.text.is_empty() { found.message() } else { &label.text };
            json!({ "location": self.location(label.span), "message": words })
        });
        json!({
            "range": self.range(span),
            "severity": if found.severity() == Severity::Error { 1 } else { 2 },
            "source": "zelva",
            "message": Vec::from_iter(words).join("\n"),
            "relatedInformation": Vec::from_iter(others),
        })
    }

    pub fn diagnostics(mut self) -> Vec<Json> {
        self.findings().iter().map(|(span, it)| self.diagnostic(*span, it)).collect()
    }

    pub fn quick_fixes(mut self, asked: &Json) -> Result<Json> {
        let line = |byte: usize| self.source.line_of(byte as u32);
        let [first, last] = ["start", "end"].map(|end| line(self.byte(&asked["range"][end])));
        let mut actions = Vec::new();
        for (span, found) in self.findings() {
            let is_here = (first..=last).contains(&self.source.line_of(span.start));
            let fixes = found.fixes.iter().zip(&found.hints);
            for (fix, hint) in fixes.filter(|(fix, _)| is_here && fix.span.source == span.source) {
                let edit = json!({ "range": self.range(fix.span), "newText": fix.text });
                actions.push(json!({
                    "title": hint,
                    "kind": "quickfix",
                    "diagnostics": [self.diagnostic(span, &found)],
                    "edit": { "changes": { &self.address: [edit] } },
                }));
            }
        }
        Ok(actions.into())
    }

    /// The text before the cursor. The session then knows the names from later lines and used files.
    fn learn_names(&mut self, asked: &Json) -> Result<String> {
        let (names, known) = (self.navigation()?.names, &mut self.session.context.names);
        known.import(&names, |name, _| !names.doubtful.contains(name));
        known.doubtful.clear();
        Ok(self.source.text[..self.byte(&asked["position"])].to_owned())
    }

    pub fn completions(mut self, asked: &Json) -> Result<Json> {
        let before = self.learn_names(asked)?;
        let home = self.source.path.as_deref().map(folder_of);
        // Only below its own folder, as an unfinished path could name another computer.
        let list = |folder: &str| {
            let home = home.filter(|_| !folder.starts_with(['/', '\\']));
            home.map(|it| names_in(&it.join(folder))).unwrap_or_default()
        };
        let found = assist::complete(&self.session, &before, &list);
        let (replaced, typed) =
            (range(&self.source, found.start..before.len()), &before[found.start..]);
        let item = |choice: &String| {
            json!({
                "label": choice,
                "detail": Entry::named(choice).map(|entry| entry.summary()),
                // Case and accents have been overlooked already.
                "filterText": typed,
                "textEdit": { "range": replaced, "newText": choice },
            })
        };
        Ok(json!({ "isIncomplete": true, "items": Vec::from_iter(found.choices.iter().map(item)) }))
    }

    pub fn signature(mut self, asked: &Json) -> Result<Json> {
        let before = self.learn_names(asked)?;
        let hint = assist::usage_hint(&self.session, &before);
        Ok(hint.map(|label| json!({ "signatures": [{ "label": label }] })).into())
    }

    pub fn help(mut self, asked: &Json) -> Result<Json> {
        let (navigation, byte) = (self.navigation()?, self.byte(&asked["position"]));
        let code = |text: &str| format!("```zelva\n{text}\n```\n");
        let of_entry = |entry: Entry| code(&entry.usage) + &entry.markdown();
        let text = match navigation.at(byte).map(|(_, mention)| mention) {
            Some(Mention::Builtin(builtin)) => Some(of_entry(Entry::of(builtin))),
            Some(Mention::Function(name, signature)) => {
                Some(code(&(self.comment_above(*name) + &signature.usage())))
            }
            Some(_) => None,
            None => {
                let mut tokens = syntax::tokens(&self.source.text).into_iter();
                let word = tokens.find(|it| it.bytes.contains(&byte) && it.kind != TokenKind::Text);
                word.and_then(|it| Entry::named(&self.source.text[it.bytes])).map(of_entry)
            }
        };
        Ok(text.map(|it| json!({ "contents": { "kind": "markdown", "value": it } })).into())
    }

    fn comment_above(&self, name: Span) -> String {
        let source = self.session.vm.sources.get(name.source);
        let above = (1..source.line_of(name.start)).rev().map(|line| source.line(line).trim());
        above
            .take_while(|line| line.starts_with('#'))
            .fold(String::new(), |rest, line| format!("{line}\n{rest}"))
    }

    pub fn definition(mut self, asked: &Json) -> Result<Json> {
        let navigation = self.navigation()?;
        let found =
            navigation.at(self.byte(&asked["position"])).and_then(|(_, it)| it.definition());
        Ok(found.map(|span| self.location(span)).into())
    }

    pub fn outline(mut self, _: &Json) -> Result<Json> {
        let navigation = self.navigation()?;
        let names = navigation.names.defined.values().filter(|it| it.source == navigation.source);
        let variables = names.map(|&name| (name, self.symbol(VARIABLE, name, name, Vec::new())));
        let mut symbols = Vec::from_iter(variables.chain(self.definitions_in(&navigation.scope)));
        symbols.sort_by_key(|(name, _)| name.start);
        Ok(symbols.into_iter().map(|(_, symbol)| symbol).collect())
    }

    fn definitions_in(&self, scope: &Scope) -> Vec<(Span, Json)> {
        let symbols = scope.inner.values().filter_map(|inner| {
            let definition = inner.definition.as_ref()?;
            let (name, kind) =
                (definition.name.span, if definition.is_record { RECORD } else { FUNCTION });
            let children = self.definitions_in(inner).into_iter().map(|(_, it)| it).collect();
            Some((name, self.symbol(kind, name, name.to(inner.function.body.span), children)))
        });
        symbols.collect()
    }

    fn symbol(&self, kind: u8, name: Span, whole: Span, children: Vec<Json>) -> Json {
        json!({
            "name": self.session.vm.sources.text(name),
            "kind": kind,
            "range": self.range(whole),
            "selectionRange": self.range(name),
            "children": children,
        })
    }

    /// A script with a syntax mistake stays as it is, and has its mark already.
    pub fn formatted(self, _: &Json) -> Result<Json> {
        let whole = range(&self.source, 0..self.source.text.len());
        let text = syntax::format(&self.source).ok().filter(|text| *text != self.source.text);
        Ok(text.into_iter().map(|text| json!({ "range": whole, "newText": text })).collect())
    }
}
