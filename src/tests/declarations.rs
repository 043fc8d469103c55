//! Everything is documented, once, and the reference says the same.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::assert_no_faults;
use super::platform::Bench;
use crate::common::notation::RESERVED;
use crate::library::help::{self, Entry, Part, parts, reference};
use crate::library::{self, TOPICS};
use crate::runtime::Trait;
use crate::runtime::builtin::Kind;
use crate::syntax::vocabulary::VERBS;

#[test]
fn every_parameter_is_explained() {
    let faults = library::all().filter_map(|builtin| {
        let docs = Entry::named(builtin.name).unwrap().docs;
        let explained: HashSet<&str> = (parts(&docs).into_iter())
            .filter_map(
                |part| if let Part::Parameter { name, .. } = part { Some(name) } else { None },
            )
            .flat_map(|names| names.split(", "))
            .collect();
        let declared: HashSet<&str> =
            builtin.parameters.iter().map(|parameter| parameter.name).collect();
        (explained != declared)
            .then(|| format!("`{}` has {declared:?}, but explains {explained:?}", builtin.name))
    });
    assert_no_faults(faults);
}

#[test]
fn every_entry_has_a_summary_and_an_example() {
    let lacking = Entry::all()
        .filter(|entry| !entry.summary().ends_with('.') || !entry.docs.contains("```zelva"));
    assert_no_faults(lacking.map(|entry| entry.name.to_owned()));
}

#[test]
fn no_name_is_declared_twice() {
    let mut seen = HashSet::new();
    let names = Entry::all().flat_map(|entry| [entry.name].into_iter().chain(entry.aliases));
    assert_no_faults(names.filter(|name| !seen.insert(*name)).map(str::to_owned));
    assert_eq!(HashSet::<_>::from_iter(TOPICS.iter().map(|topic| topic.name)).len(), TOPICS.len());
}

/// Without the trait, `spread(atan(x))` would fail in `summarize`.
#[test]
fn what_takes_no_list_works_on_one_cell() {
    const GIVE_LISTS: [&str; 4] = ["split", "words", "lines", "find_all"];
    let mut bench = Bench::new(Default::default());
    let topics = TOPICS.iter().filter(|topic| ["numbers", "text"].contains(&topic.name));
    let lacking = (topics.flat_map(|topic| topic.builtins()))
        .filter(|it| it.gives_value && it.kind != Kind::Constant && !it.has(Trait::OfOneCell))
        .filter(|it| bench.attempt(&format!("{}([4, 6])", it.name)).0.is_err());
    assert_eq!(Vec::from_iter(lacking.map(|builtin| builtin.name)), GIVE_LISTS);
}

#[test]
fn every_keyword_and_verb_has_help() {
    let special = ["by", "per", "on", "descending", "changing", "record", "task"];
    for word in RESERVED.into_iter().chain(VERBS).chain(special) {
        assert!(Entry::named(word).is_some(), "{word}");
    }
}

#[test]
fn every_topic_has_a_page_with_an_example() {
    for topic in TOPICS {
        let page = help::text(Some(topic.name)).unwrap();
        assert!(page.starts_with(topic.name) && page.contains("Example:"), "{page}");
    }
}

#[test]
fn the_reference_is_up_to_date() {
    let (folder, pages) = (Path::new("docs/reference"), reference::pages());
    if std::env::var_os("ZELVA_REWRITE").is_some() {
        let _may_be_missing = fs::remove_dir_all(folder);
        fs::create_dir_all(folder).unwrap();
        pages.iter().for_each(|(file, text)| fs::write(folder.join(file), text).unwrap());
    }
    let advice = "run `ZELVA_REWRITE=1 cargo test --lib reference`";
    for (file, text) in &pages {
        let saved = fs::read_to_string(folder.join(file)).unwrap_or_default();
        assert!(saved == *text, "docs/reference/{file} is out of date: {advice}");
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), pages.len(), "a page is left over: {advice}");
}
