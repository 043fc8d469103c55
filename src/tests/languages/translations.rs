//! Each translation is whole and fresh, and keeps the arguments and the code of the English.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use rspolib::POEntry;

use super::template::{TOUR, assert_is_fresh, written};
use super::{assert_no_faults, pieces};
use crate::common::Language;
use crate::course::translating;

fn translations() -> impl Iterator<Item = Language> {
    Language::all().into_iter().skip(1)
}

fn entries_of(po: &str) -> BTreeMap<(Option<String>, String, Option<String>), POEntry> {
    let key = |it: &POEntry| (it.msgctxt.clone(), it.msgid.clone(), it.msgid_plural.clone());
    let entries = rspolib::pofile(po).unwrap().entries;
    entries.into_iter().map(|entry| (key(&entry), entry)).collect()
}

/// The name and the form in a placeholder such as `{found.gen}`.
fn placeholder(piece: &str) -> Option<(&str, &str)> {
    let inside = piece.strip_prefix('{')?.strip_suffix('}')?;
    Some(inside.split_once('.').unwrap_or((inside, "")))
}

/// All that a translation must keep.
fn code_in(text: &str, context: Option<&str>) -> BTreeSet<String> {
    if context == Some("search") {
        return text.split(':').take(1).map(str::to_owned).collect();
    }
    let (mut code, mut prose) = (BTreeSet::new(), String::new());
    for line in text.lines() {
        // An indented line of a lesson is a sample, perhaps with a gloss after a gap.
        let sample = line.strip_prefix("    ").filter(|_| context == Some("text"));
        let (sample, words) = match sample {
            Some(gloss) if gloss.starts_with("             ") => ("", gloss),
            Some(sample) => sample.trim().split_once("  ").unwrap_or((sample.trim(), "")),
            None => ("", line),
        };
        code.extend((!sample.is_empty()).then(|| sample.to_owned()));
        prose.extend([words.trim(), " "]);
    }
    for (piece, _) in pieces(&prose).filter(|(_, is_prose)| !is_prose) {
        let name = placeholder(piece).filter(|_| context != Some("text"));
        code.insert(name.map_or(piece.to_owned(), |(name, _)| format!("{{{name}}}")));
    }
    code
}

/// A noun's forms, each after its name. The first has none.
fn forms_of(noun: &str) -> impl Iterator<Item = (&str, &str)> {
    let named = noun.split(" | ").skip(1).map(|it| it.split_once(": ").unwrap_or(("?", it)));
    noun.split(" | ").take(1).map(|first| ("", first)).chain(named)
}

fn faults_of(language: Language) -> Vec<String> {
    let file = format!("src/locales/po/{}.po", language.code());
    let (wanted, given) = (entries_of(&written()), entries_of(&fs::read_to_string(&file).unwrap()));
    let said = |entry: &POEntry| {
        Vec::from_iter(
            entry.msgstr.iter().chain(&entry.msgstr_plural).filter(|it| !it.is_empty()).cloned(),
        )
    };
    let nouns = Vec::from_iter(
        given.values().filter(|it| it.msgctxt.as_deref() == Some("noun")).flat_map(said),
    );
    let cases = BTreeSet::from_iter(nouns.iter().flat_map(|noun| forms_of(noun).map(|it| it.0)));
    let mut faults = Vec::new();
    let mut fault = |what: &str, text: &str| faults.push(format!("{file}: {what}: {text:?}"));
    given.keys().filter(|it| !wanted.contains_key(it)).for_each(|it| fault("stale", &it.1));
    for key @ (context, english, plural) in wanted.keys() {
        let entry = given.get(key).filter(|it| !it.obsolete && !it.flags.contains(&"fuzzy".into()));
        let is_whole = |it: &&POEntry| said(it).len() == it.msgstr_plural.len().max(1);
        let Some(entry) = entry.filter(is_whole) else {
            fault("missing", english);
            continue;
        };
        let context = context.as_deref();
        let originals =
            Vec::from_iter([english].into_iter().chain(plural).map(|it| code_in(it, context)));
        for text in said(entry) {
            let forms = if context == Some("noun") {
                forms_of(&text).collect()
            } else {
                vec![("", &*text)]
            };
            if forms.iter().any(|(_, form)| !originals.contains(&code_in(form, context))) {
                fault("other arguments or code", &text);
            }
            if forms.len() > 1 && BTreeSet::from_iter(forms.iter().map(|it| it.0)) != cases {
                fault("other forms than the rest of the nouns", &text);
            }
            let mut asked = pieces(&text).filter_map(|(piece, _)| placeholder(piece));
            if context != Some("text") && asked.any(|(_, case)| !cases.contains(case)) {
                fault("a form that no noun has", &text);
            }
        }
    }
    faults
}

#[test]
fn every_translation_fits_the_english() {
    assert_no_faults(translations().flat_map(faults_of));
}

#[test]
fn changed_code_and_arguments_are_noticed() {
    let same = |a, b, context| code_in(a, context) == code_in(b, context);
    assert!(same("`f` needs {what}.", "`f` chce {what.acc}.", None));
    assert!(!same("`f` needs {what}.", "`g` chce {what}.", None));
    assert!(!same("`f` needs {what}.", "`f` chce {co}.", None));
    assert!(same("    left 90   turns", "    left 90   zatočí", Some("text")));
    assert!(!same("    left 90   turns", "    vlevo 90   zatočí", Some("text")));
}

#[test]
fn the_translated_tours_are_up_to_date() {
    let tour = fs::read_to_string(TOUR).unwrap();
    for language in translations() {
        let translated = translating::file(TOUR, &tour, &mut |text| language.text(text));
        assert_is_fresh(&TOUR.replace(".md", &format!(".{}.md", language.code())), &translated);
    }
}
