//! Right and wrong answers to every lesson, from `tests/lessons/NAME.txt`:
//!
//! ```text
//! function double(n) {        an optional frame, with `___` where each answer goes
//!     ___
//! }
//! right: return n + n         further lines of an answer follow it
//! wrong: return n
//! > `double(2)` gives 2, but it should give 4.
//! ```
//!
//! The lines with `>` are the words that a wrong answer gets. `ZELVA_REWRITE=1` writes them anew,
//! to be read.

use std::{env, fs};

use super::tests::attempt;
use super::{Lesson, built_in};

/// The file as it should be, and the answers that were judged otherwise than it says.
fn judged(lesson: &Lesson, file: &str, faults: &mut Vec<String>) -> String {
    let lines = Vec::from_iter(file.lines().filter(|line| !line.starts_with("> ")));
    let is_answer = |line: &str| line.starts_with("right: ") || line.starts_with("wrong: ");
    let parts = lines.chunk_by(|_, next| !is_answer(next)).map(|lines| lines.join("\n"));
    let (mut frame, mut rewritten) = ("___".to_owned(), String::new());
    for part in parts {
        rewritten += &format!("{part}\n");
        let Some((kind, code)) = part.split_once(": ").filter(|_| is_answer(&part)) else {
            frame = part;
            continue;
        };
        match (kind, attempt(lesson, &frame.replace("___", code))) {
            ("right", Ok(())) => {}
            ("wrong", Err(told)) if !told.to_string().contains(super::CHECKS) => {
                let words =
                    told.message().lines().chain(told.hints.iter().flat_map(|it| it.lines()));
                rewritten.extend(words.map(|line| format!("> {line}\n")));
            }
            (_, Ok(())) => faults.push(format!("{}: passes\n{part}", lesson.name)),
            (_, Err(told)) => faults.push(format!("{}: {part}\n{told}", lesson.name)),
        }
    }
    rewritten
}

#[test]
fn right_answers_pass_and_wrong_ones_get_their_words() {
    let mut faults = Vec::new();
    for lesson in built_in() {
        let path = format!("{}/tests/lessons/{}.txt", env!("CARGO_MANIFEST_DIR"), lesson.name);
        let file = fs::read_to_string(&path).expect(&path).replace("\r\n", "\n");
        let count = |kind| file.lines().filter(|line| line.starts_with(kind)).count();
        assert!(count("right: ") >= 2 && count("wrong: ") >= 3, "{path} needs more answers");
        let rewritten = judged(&lesson, &file, &mut faults);
        if env::var_os("ZELVA_REWRITE").is_some() {
            fs::write(&path, rewritten).unwrap();
        } else if rewritten != file {
            faults.push(format!("{path} now reads:\n{rewritten}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
