use std::io::{self, Cursor};

use super::*;
use crate::common::{Diagnostic, Severity};
use crate::runtime::{OpenFile, Platform};

/// Has only the data of one lesson, and accepts no warning.
struct Desk(Vec<File>);

impl Platform for Desk {
    fn print(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        assert_eq!(diagnostic.severity(), Severity::Note, "{diagnostic}");
    }

    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        let found = self.0.iter().find(|(name, _)| Path::new(name) == path);
        let (_, bytes) = found.ok_or(io::ErrorKind::NotFound)?;
        Ok(OpenFile { reader: Box::new(Cursor::new(bytes.clone())), size: None })
    }
}

fn attempt(lesson: &Lesson, text: &str) -> std::result::Result<(), String> {
    let mut session = Session::new(Box::new(Desk(lesson.data().cloned().collect())));
    let outcome =
        lesson.attempt(&mut session, Script { name: &lesson.name, path: None, text }, None);
    outcome.map_err(|problem| session.diagnostic(&problem).to_string())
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
fn each_lesson_has_hints_and_fits_a_small_terminal() {
    for lesson in built_in() {
        let (hints, (_, text)) = (lesson.hints(), lesson.introduction());
        assert!(hints.len() >= 2 && !text.is_empty(), "{}", lesson.name);
        for line in text.lines().chain(hints.iter().flat_map(|hint| hint.lines())) {
            assert!(line.chars().count() <= 78, "{}: {line}", lesson.name);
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
    assert_eq!(attempt(&lesson, "x = 2"), Ok(()));
    assert!(attempt(&lesson, "x = max(1, 2)").unwrap_err().contains("`max` is not allowed"));
}
