use std::io::{self, Cursor};

use super::*;
use crate::common::{Diagnostic, Severity};
use crate::runtime::{OpenFile, Platform};

/// Has only the data of one lesson, and may accept no warning.
struct Desk(Vec<File>, bool);

impl Platform for Desk {
    fn print(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        assert!(self.1 || diagnostic.severity() == Severity::Note, "{diagnostic}");
        assert!(!diagnostic.to_string().contains(CHECKS), "{diagnostic}");
    }

    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        let found = self.0.iter().find(|(name, _)| Path::new(name) == path);
        let (_, bytes) = found.ok_or(io::ErrorKind::NotFound)?;
        Ok(OpenFile { reader: Box::new(Cursor::new(bytes.clone())), size: None })
    }
}

pub(super) fn attempt(lesson: &Lesson, text: &str) -> std::result::Result<(), Box<Diagnostic>> {
    // That lesson is about the very mistake that a warning points out.
    let may_warn = lesson.name == "26_changing" && Some(text) != lesson.solution().as_deref();
    let mut session = Session::new(Box::new(Desk(lesson.data().cloned().collect(), may_warn)));
    let outcome =
        lesson.attempt(&mut session, Script { name: &lesson.name, path: None, text }, None);
    outcome.map_err(|problem| session.diagnostic(&problem).into())
}

#[test]
fn each_start_fails_and_each_solution_passes() {
    let lessons = built_in();
    assert!(lessons.len() >= 30);
    assert!(lessons.is_sorted_by_key(|lesson| &lesson.name));
    for lesson in &lessons {
        assert!(attempt(lesson, &lesson.start()).is_err(), "{}", lesson.name);
        assert!(attempt(lesson, "").is_err(), "{}", lesson.name);
        if let Err(error) = attempt(lesson, &lesson.solution().unwrap()) {
            panic!("{}\n{error}", lesson.name);
        }
    }
}

#[test]
fn each_lesson_works_in_each_language_and_suits_any_screen() {
    for language in crate::common::Language::all().into_iter().skip(1) {
        for english in built_in() {
            let told = |(name, bytes): &File| match english.told(name, language) {
                Some(text) if !english.data().any(|it| it.0 == *name) => {
                    (name.clone(), text.into_bytes().into())
                }
                _ => (name.clone(), bytes.clone()),
            };
            let lesson = Lesson {
                name: english.name.clone(),
                files: english.files.iter().map(told).collect(),
            };
            let place = format!("{} in {}", lesson.name, language.code());
            assert_eq!(
                attempt(&lesson, &lesson.solution().unwrap()).map_err(|it| it.to_string()),
                Ok(()),
                "{place}"
            );
            assert!(attempt(&lesson, &lesson.start()).is_err(), "{place}");
            assert_ne!(lesson.introduction().1, english.introduction().1, "{place}");
            let prose = [lesson.introduction().1, lesson.hints().join("\n")].join("\n");
            assert!(prose.lines().all(|line| line.chars().count() <= 80), "{place}");
        }
    }
}

#[test]
fn each_lesson_has_hints_and_suits_any_screen() {
    for lesson in built_in() {
        let (hints, (_, text)) = (lesson.hints(), lesson.introduction());
        assert!(hints.len() >= 2 && !text.is_empty(), "{}", lesson.name);
        for line in text.lines().chain(hints.iter().flat_map(|hint| hint.lines())) {
            assert!(line.chars().count() <= 78, "{}: {line}", lesson.name);
            let of_one_host = ["terminal", "save ", "this file", "`zelva ", "web page", "press "];
            assert!(!of_one_host.iter().any(|it| line.to_lowercase().contains(it)), "{line}");
        }
    }
}

#[test]
fn a_lesson_saved_on_windows_reads_the_same() {
    let file = |name: &str, text: &'static [u8]| (name.to_owned(), text.into());
    let start = file(START, b"\xef\xbb\xbf# Title\r\n#\r\n# Do it.\r\nx = todo\r\n# Not this.\r\n");
    let checks = file(CHECKS, b"forbid \"max\"\r\ncheck x == 2\r\n");
    let hints = file(HINTS, b"One\r\ntwo\r\n \r\n\r\nThree\r\n");
    assert!(Lesson::new("a".into(), vec![start.clone()]).is_err());
    let lesson = Lesson::new("a".into(), vec![start, checks, hints]).unwrap();
    assert_eq!(lesson.introduction(), ("Title".into(), "Do it.".into()));
    assert_eq!(lesson.hints(), ["One\ntwo", "Three"]);
    assert!(attempt(&lesson, "x = 2").is_ok());
    assert!(
        attempt(&lesson, "x = max(1, 2)").unwrap_err().message().contains("`max` is not allowed")
    );
}

fn own_lesson(checks: &str) -> Lesson {
    let file = |name: &str, text: &str| (name.to_owned(), text.as_bytes().to_vec().into());
    Lesson::new("own".into(), vec![file(START, ""), file(CHECKS, checks)]).unwrap()
}

#[test]
fn no_route_shows_a_teachers_checks() {
    let work = "x = 3\nfunction f(n) { return 6 / n }\nfunction g() { print 1 }\nprint x";
    for (checks, words) in [
        ("secret = 2\ncheck x == secret * 21", "`x` is 3, which is not right."),
        ("x = \"secret\"\ncheck x == 1", "does not yet do"),
        ("check f(2) == 2 * length(\"secret\")", "`f(2)` gives 3, but it should give 12."),
        ("for secret in [1] { check 5 == f(secret) }", "`f(1)` gives 6, but it should give 5."),
        ("check f(length(\"secret\")) > 1", "`f(…)` gives 1, which is not right."),
        ("check g() == \"secret\"", "`g()` gives nothing, which is not right."),
        ("check program_output() == \"secret\"", "does not print what"),
        ("check x + 1 == length(\"secret\")", "does not yet do"),
        ("secret = 4\ncheck x == secret, \"Too few.\"", "Too few."),
        ("function secret() { fail \"No.\" }\nsecret()", "No."),
        ("task \"secret\" { check f(0) == 1 }", "when the lesson tried `f(0)`"),
        ("function secret() { return f(0) }\nprint secret()", "divided by zero"),
        ("print f(1, \"secret\")", "`f` takes 1 argument"),
        ("secret = g()\nprint secret + 1", "cannot work with"),
        ("print x + \"secret\"", "cannot work with"),
        ("secret = 1\nsecret(2)", "cannot work with"),
        ("check secret ==", "not your fault"),
    ] {
        let told = attempt(&own_lesson(checks), work).unwrap_err().to_string();
        assert!(told.contains(words), "{checks}\n{told}");
        assert!(!told.contains("secret") && !told.contains(CHECKS), "{checks}\n{told}");
    }
}

#[test]
fn after_a_lesson_only_her_own_names_are_left() {
    let mut session = Session::new(Box::new(Desk(Vec::new(), false)));
    let work = Script { name: "work", path: None, text: "x = 1" };
    assert!(own_lesson("secret = 2\ncheck x == secret").attempt(&mut session, work, None).is_err());
    assert_eq!(Vec::from_iter(session.variables().map(|(name, _)| name)), ["x"]);
}

#[test]
fn a_wrong_drawing_gets_its_likely_cause_whichever_picture_comes_first() {
    let flag = "forward 90; left 90; forward 30; circle 10";
    for pictures in ["yours, drawing()", "drawing(), yours"] {
        let lesson =
            own_lesson(&format!("yours = drawing()\n{flag}\ncheck same_picture({pictures})"));
        for (work, cause) in [
            ("forward 90; right 90; forward 30; circle -10", "mirrored"),
            ("back 90; left 90; forward 30; circle -10", "mirrored"),
            (&format!("left 17; {flag}"), "turned"),
            (&format!("jump 5, 8; {flag}"), "moved"),
            ("forward 9; left 90; forward 3; circle 1", "too small"),
            (&format!("color \"red\"; {flag}"), "red in place of black"),
            (&format!("width 4; {flag}"), "too thick"),
            ("forward 90", "lines are missing"),
            (&format!("{flag}; forward 5"), "lines too many"),
            (&format!("{flag}; dot 5"), "a dot, a text or a fill"),
            ("", "draws nothing"),
        ] {
            let told = attempt(&lesson, work).unwrap_err();
            assert!(told.message().contains(cause), "{work}: {told}");
        }
    }
}
