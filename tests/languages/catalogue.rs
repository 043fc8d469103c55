//! The gettext template, from which every translation starts.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use crate::assert_no_faults;
use crate::source::{SOURCE, Template};

const TEMPLATE_FILE: &str = "src/locales/zelva.pot";

/// Each template once, with the files that use it.
fn entries() -> BTreeMap<&'static Template, BTreeSet<&'static str>> {
    let mut entries = BTreeMap::<_, BTreeSet<_>>::new();
    for (file, template) in &SOURCE.templates {
        entries.entry(template).or_default().insert(&**file);
    }
    entries
}

/// A PO file. `translate` gets the English, and the number of the form if it has plural forms.
pub fn written(
    plural_forms: &str,
    forms: usize,
    translate: impl Fn(&str, Option<usize>) -> String,
) -> String {
    let mut po = format!(
        r#"# The messages of Zelva. See docs/translating.md.
msgid ""
msgstr ""
"Project-Id-Version: zelva\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: {plural_forms}\n"
"#
    );
    // A translator meets the messages of one file together.
    let mut entries = Vec::from_iter(entries());
    entries.sort_by_key(|(_, files)| files.first().copied());
    for (Template { text, is_noun, plural }, files) in entries {
        po += &format!("\n#: {}\n", Vec::from_iter(files).join(" "));
        if *is_noun {
            po += &line("msgctxt", "noun");
        }
        po += &line("msgid", text);
        let Some(plural) = plural else {
            po += &line("msgstr", &translate(text, None));
            continue;
        };
        po += &line("msgid_plural", plural);
        for form in 0..forms {
            let english = if form == 0 { text } else { plural };
            po += &line(&format!("msgstr[{form}]"), &translate(english, Some(form)));
        }
    }
    po
}

fn line(keyword: &str, text: &str) -> String {
    let escapes = [("\\", r"\\"), ("\"", r#"\""#), ("\n", r"\n"), ("\r", r"\r"), ("\t", r"\t")];
    let text = escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    format!("{keyword} \"{text}\"\n")
}

#[test]
fn the_template_is_up_to_date() {
    let template = written("nplurals=INTEGER; plural=EXPRESSION;", 2, |_, _| String::new());
    if env::var_os("ZELVA_REWRITE").is_some() {
        fs::write(TEMPLATE_FILE, &template).unwrap();
    }
    assert!(
        fs::read_to_string(TEMPLATE_FILE).unwrap().lines().eq(template.lines()),
        "{TEMPLATE_FILE} is out of date: run `ZELVA_REWRITE=1 cargo test --test languages`"
    );
}

/// Gettext finds an entry by its singular alone.
#[test]
fn no_singular_has_two_plurals() {
    let entries = Vec::from_iter(entries());
    let clashes = entries
        .array_windows()
        .filter(|[(a, _), (b, _)]| (&a.text, a.is_noun) == (&b.text, b.is_noun));
    assert_no_faults(
        clashes.map(|[(a, here), (_, there)]| format!("{here:?}, {there:?}: {:?}", a.text)),
    );
}
