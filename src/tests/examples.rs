//! Runs the examples in the help, the manual and the README.
//!
//! A `zelva` block must run without an error or a warning, and print what the `output` block
//! straight after it says. A `zelva,no_run` block must only parse.

use std::fs;
use std::path::{Path, PathBuf};

use super::platform::Bench;
use super::{assert_no_faults, is_chosen};
use crate::common::{Source, SourceId};
use crate::library::TOPICS;
use crate::library::help::{Part, parts};

/// The blocks of one page share their variables and files.
fn faults_in(name: &str, markdown: &str) -> Vec<String> {
    let (mut bench, mut faults) = (Bench::new(Default::default()), Vec::new());
    let parts = parts(markdown);
    for (index, part) in parts.iter().enumerate() {
        let Part::Code { language, lines } = part else { continue };
        let code = lines.join("\n");
        let mut fault = |what: String| faults.push(format!("{name}:\n{code}\n--- {what}\n"));
        match *language {
            "zelva" => {
                let outcome = bench.run(&code);
                if !outcome.complaints.is_empty() {
                    fault(outcome.complaints);
                } else if let Some(Part::Code { language: "output", lines }) = parts.get(index + 1)
                    && outcome
                        .output
                        .lines()
                        .map(str::trim_end)
                        .ne(lines.iter().map(|line| line.trim_end()))
                {
                    fault(format!(
                        "printed:\n{}--- and not:\n{}",
                        outcome.output,
                        lines.join("\n")
                    ));
                }
            }
            "zelva,no_run" => {
                if let Err(problem) =
                    crate::syntax::parse(&Source::new(SourceId::default(), name, None, &code))
                {
                    fault(problem.to_string());
                }
            }
            "output"
                if !matches!(
                    parts[..index].last(),
                    Some(Part::Code { language: "zelva" | "zelva,no_run", .. })
                ) =>
            {
                fault("this output follows no example".to_owned());
            }
            _ => {}
        }
    }
    faults
}

#[test]
fn in_the_help() {
    let mut faults = Vec::new();
    for topic in TOPICS {
        let entries = topic.entries().map(|entry| (entry.name, entry.docs));
        for (name, docs) in entries.chain(topic.introduction().map(|docs| ("", docs.into()))) {
            let name = format!("help {}/{name}", topic.name);
            if is_chosen(&name) {
                faults.extend(faults_in(&name, &docs));
            }
        }
    }
    assert_no_faults(faults);
}

/// The reference is left out, as it repeats the help.
fn pages_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| !path.ends_with("reference"))
        .flat_map(|path| if path.is_dir() { pages_below(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

#[test]
fn in_the_manual() {
    let mut pages = pages_below(Path::new("docs"));
    assert!(pages.len() > 3);
    pages.extend(Some(PathBuf::from("README.md")).filter(|readme| readme.exists()));
    let faults = pages
        .iter()
        .filter(|page| is_chosen(&page.to_string_lossy()))
        .flat_map(|page| faults_in(&page.to_string_lossy(), &fs::read_to_string(page).unwrap()));
    assert_no_faults(faults);
}

#[test]
fn a_wrong_example_is_noticed() {
    let page = |code, output| format!("```zelva\n{code}\n```\n```output\n{output}\n```\n");
    assert!(faults_in("page", &page("print 1 + 1", "2")).is_empty());
    for (code, output) in [("print 1 + 1", "3"), ("print 1 / 0", ""), ("check 1 > 2", "")] {
        assert_eq!(faults_in("page", &page(code, output)).len(), 1, "{code}");
    }
}
