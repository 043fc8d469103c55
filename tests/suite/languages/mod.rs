//! The real program in other languages.

mod made_up;

use std::process::Stdio;

use crate::program::{Folder, Outcome};

const LOCALE_VARIABLES: [&str; 5] = ["ZELVA_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"];

fn run(folder: &Folder, setting: (&str, &str), arguments: &[&str]) -> Outcome {
    let mut zelva = folder.command(arguments);
    for variable in LOCALE_VARIABLES {
        zelva.env_remove(variable);
    }
    zelva.env(setting.0, setting.1).stdin(Stdio::null());
    Outcome::of(zelva.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

fn in_language(code: &str, arguments: &[&str]) -> Outcome {
    run(&Folder::with(&[]), ("ZELVA_LANGUAGE", code), arguments)
}

#[test]
fn the_option_comes_before_the_variable_and_anything_else_is_english() {
    let said =
        |code, option: &[&str]| in_language(code, &[option, &["-e", "1 / 0"]].concat()).errors;
    assert!(said("cs", &[]).contains("dělit"));
    assert!(said("cs", &["--language", "sk"]).contains("deliť"));
    assert!(said("cs", &["--language=en"]).starts_with("error"));
    assert!(said("de", &[]).starts_with("error"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_system_has_the_last_word() {
    let said = run(&Folder::with(&[]), ("LANG", "sk_SK.UTF-8"), &["-e", "1 / 0"]).errors;
    assert!(said.contains("deliť"), "{said}");
}

#[test]
fn what_a_script_prints_does_not_depend_on_the_computer() {
    for program in made_up::TALKERS.iter().chain(&["help forward\nhelp"]) {
        let folder = Folder::with(&[("data.csv", made_up::DATA)]);
        let printed =
            |code| run(&folder, ("ZELVA_LANGUAGE", code), &["--seed", "1", "-e", program]).output;
        assert_eq!(printed("cs"), printed("en"), "{program}");
    }
}

#[test]
fn a_script_or_the_option_can_ask_for_a_language() {
    let race = ["--seed", "1", "-e", "race 10, 6"];
    let told = in_language("en", &[&["--language", "cs"][..], &race].concat()).output;
    assert!(told.contains("Tah 1"), "{told}");
    assert_eq!(
        in_language("sk", &["--seed", "1", "-e", "language \"cs\"\nrace 10, 6"]).output,
        told
    );
    assert_eq!(in_language("en", &["-e", "language \"cs\"\nprint type([])"]).output, "list\n");
    assert!(in_language("en", &["-e", "language \"xx\""]).errors.contains("does not speak"));
}

#[test]
fn thousands_and_placeholders_are_written_as_the_language_writes_them() {
    let said = |code| in_language(code, &["-e", "function f() { f() }; f()"]).errors;
    assert!(said("en").contains("250,000") && said("cs").contains("250\u{a0}000"));
    assert!(
        in_language("cs", &["lint", "--help"]).output.contains("zelva lint [VOLBY] <SOUBOR>...")
    );
    assert!(in_language("sk", &["lint"]).errors.contains("`<SÚBOR>...`"));
}

#[test]
fn help_is_translated_and_found_by_czech_and_slovak_words() {
    for (code, word, options) in [("cs", "odmocnina", "Volby"), ("sk", "odmocniť", "Voľby")] {
        assert!(in_language(code, &["help", word]).output.contains("sqrt"), "{word}");
        assert!(in_language(code, &["--help"]).output.contains(options));
    }
}

#[test]
fn a_learner_switches_language_and_keeps_her_progress() {
    let folder = Folder::with(&[]);
    let list = |code| run(&folder, ("ZELVA_LANGUAGE", code), &["learn", "--list"]).output;
    list("en");
    let (first, second) = ("zelva-course/01_hello.zel", "zelva-course/02_calculating.zel");
    let (solution, english) =
        (folder.read("zelva-course/lessons/01_hello/solution.zel"), folder.read(second));
    folder.write(first, &solution);
    assert!(list("cs").to_lowercase().starts_with("hotovo"));
    assert_ne!(folder.read(second), english);
    assert!(list("en").starts_with("done"));
    assert_eq!((folder.read(first), folder.read(second)), (solution, english));
}
