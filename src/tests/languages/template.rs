//! The gettext template, from which every translation starts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

use include_dir::Dir;
use regex::Regex;

use super::assert_no_faults;
use super::source::{SOURCE, Template, string_of};
use crate::course::{SCRIPTS, examples::name_of, translating};
use crate::library::{TOPICS, help};

const TEMPLATE_FILE: &str = "src/locales/zelva.pot";
pub const TOUR: &str = "docs/tour.md";
const PAGE: &str = "src/web/page";

/// Each template comes after the place that uses it.
#[derive(Default)]
struct Found(Vec<(String, Template)>);

impl Found {
    fn add(&mut self, place: &str, context: &'static str, text: &str) -> String {
        let template = Template { text: text.to_owned(), context: Some(context), plural: None };
        self.0.push((place.to_owned(), template));
        text.to_owned()
    }

    fn in_help(&mut self) {
        for topic in TOPICS.iter() {
            let of_entries = topic.entries().map(|entry| (entry.name, entry.docs.into_owned()));
            let introduction = topic.introduction().map(|docs| (topic.name, docs.to_owned()));
            for (name, docs) in introduction.into_iter().chain(of_entries) {
                help::parts_with(&docs, &mut |text| {
                    self.add(&format!("help:{name}"), "text", text)
                });
            }
        }
        for line in help::search_lines() {
            self.add("src/library/help/search_words.txt", "search", &line);
        }
        crate::cli::commands_with(&mut |text| self.add("src/cli/arguments.rs", "text", text));
    }

    fn in_scripts(&mut self, folder: &Dir) {
        for file in folder.files() {
            let (place, text) = (file.path().display(), file.contents_utf8().unwrap_or_default());
            let place = format!("scripts/{place}").replace('\\', "/");
            translating::file(name_of(file.path()), text, &mut |it| self.add(&place, "text", it));
        }
        folder
            .dirs()
            .filter(|it| !it.path().ends_with("benchmarks"))
            .for_each(|it| self.in_scripts(it));
    }

    fn in_page(&mut self) {
        let literal = r#"("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"#;
        let said = Regex::new(&format!(r"\bsay(?:Counted\(\s*{literal},|\()\s*{literal}")).unwrap();
        for path in glob::glob(&format!("{PAGE}/src/**/*.[tj]s")).unwrap().flatten() {
            for call in said.captures_iter(&fs::read_to_string(&path).unwrap()) {
                let mut forms = call.iter().skip(1).flatten().map(|it| it.as_str());
                let mut next = || {
                    forms.next().and_then(|it| string_of(&format!("\"{}\"", &it[1..it.len() - 1])))
                };
                let template =
                    Template { text: next().unwrap(), context: Some("page"), plural: next() };
                self.0.push((path.display().to_string().replace('\\', "/"), template));
            }
        }
        let place = format!("{PAGE}/static/index.html");
        let fixed = Regex::new(
            r#">([^<]+)<|(?:title|aria-label|placeholder|"description" content)="([^"]+)""#,
        );
        for found in fixed.unwrap().captures_iter(&fs::read_to_string(&place).unwrap()) {
            let words =
                found.iter().skip(1).flatten().flat_map(|it| it.as_str().split_whitespace());
            let text = Vec::from_iter(words).join(" ");
            if text.chars().filter(char::is_ascii_alphabetic).count() > 1 {
                self.add(&place, "page", &text);
            }
        }
    }
}

/// Each template once, in the order in which they are first used, with the places that use it.
fn entries() -> Vec<(Template, BTreeSet<String>)> {
    let mut found = Found(SOURCE.templates.clone());
    found.0.sort();
    found.in_help();
    found.in_page();
    found.in_scripts(&SCRIPTS);
    let tour = fs::read_to_string(Path::new(TOUR)).unwrap();
    translating::file(TOUR, &tour, &mut |text| found.add(TOUR, "text", text));
    let (mut entries, mut positions) = (Vec::new(), BTreeMap::new());
    for (place, template) in found.0 {
        let at = *positions.entry(template.clone()).or_insert_with(|| {
            entries.push((template, BTreeSet::new()));
            entries.len() - 1
        });
        entries[at].1.insert(place);
    }
    entries
}

pub fn written() -> String {
    let mut po = String::from(
        r#"# What Zelva says. See docs/translating.md.
msgid ""
msgstr ""
"Project-Id-Version: zelva\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"
"#,
    );
    for (Template { text, context, plural }, places) in entries() {
        po += &format!("\n#: {}\n", Vec::from_iter(places).join(" "));
        po.extend(context.map(|context| line("msgctxt", context)));
        po += &line("msgid", &text);
        po += &match plural {
            Some(plural) => line("msgid_plural", &plural) + "msgstr[0] \"\"\nmsgstr[1] \"\"\n",
            None => line("msgstr", ""),
        };
    }
    po
}

fn line(keyword: &str, text: &str) -> String {
    let escapes = [("\\", r"\\"), ("\"", r#"\""#), ("\n", r"\n"), ("\r", r"\r"), ("\t", r"\t")];
    let text = escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    format!("{keyword} \"{text}\"\n")
}

pub fn assert_is_fresh(file: &str, text: &str) {
    if env::var_os("ZELVA_REWRITE").is_some() {
        fs::write(file, text).unwrap();
    }
    assert!(
        fs::read_to_string(file).unwrap_or_default().lines().eq(text.lines()),
        "{file} is out of date: run `ZELVA_REWRITE=1 cargo test --lib languages`"
    );
}

#[test]
fn the_template_is_up_to_date() {
    assert_is_fresh(TEMPLATE_FILE, &written());
}

/// Gettext finds an entry by its singular alone.
#[test]
fn no_singular_has_two_plurals() {
    let mut seen = BTreeSet::new();
    let clashes =
        entries().into_iter().filter(|(it, _)| !seen.insert((it.text.clone(), it.context)));
    assert_no_faults(clashes.map(|(it, places)| format!("{places:?}: {:?}", it.text)));
}
