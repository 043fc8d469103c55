//! `zelva lint` shows every independent mistake, and none that only follows from another.

use crate::program::Folder;

/// The line of each error, and `w` with the line of each warning.
fn marks(script: &str) -> String {
    let folder = Folder::with(&[("a.zel", script), ("broken.zel", "size = = 1\nwidth2 = 2")]);
    let errors = folder.run(&["lint", "a.zel"]).errors;
    let (mut marks, mut kind) = (Vec::new(), "");
    for line in errors.lines() {
        if let Some((_, place)) = line.split_once("--> ") {
            marks.push(format!("{kind}{}", place.rsplit(':').nth(1).unwrap()));
        } else if line.starts_with(char::is_alphabetic) {
            kind = if line.starts_with("warning") { "w" } else { "" };
        }
    }
    marks.join(" ")
}

fn assert_marks(cases: &[(&str, &str)]) {
    let found = Vec::from_iter(cases.iter().map(|&(script, _)| marks(script)));
    let wrong = Vec::from_iter(cases.iter().zip(found).filter(|(case, found)| case.1 != found));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn independent_mistakes_are_all_shown() {
    assert_marks(&[
        ("prnit 1\nforwrd 2\nlfet 3", "1 2 3"),
        ("prnit 1\nprnit 2", "1 2"),
        ("prnit lenght([])", "1 1"),
        ("prnit 1\nx = = 2\nforwrd 3\nprint (4 +)", "1 2 3 4"),
        ("break\nreturn 1\nsqrt(1, 2)\nif true { use 'x' }", "1 2 3 4"),
        ("function f() { print a }\nfunction g() { print a }", "1 2"),
        ("while nope { lfet 1 }\nfunction f(a) { global a; forwrd 1 }", "1 1 2 2"),
        ("function f(a b) {\n  prnit a\n}\nlfet f(1, 2)", "1 2 4"),
        ("prnit 1\nif true { 1 + 1 }\nspare = 1", "1 w2 w3"),
        ("print (1 +)\nfor i in [1..3] { print i }", "1 w2"),
    ]);
}

#[test]
fn one_mistake_is_shown_once() {
    assert_marks(&[
        ("totl = 0\nprint total\nprint total + 1", "2"),
        ("print hello, world", "1"),
        ("x = 3\nprint 2x", "2"),
        ("for i in 1..3 {\n  print i\nend", "1"),
        ("square 1\nfunction f() { square 2 }", "1"),
        ("function f() { size = 5 }\nprint size", "2"),
        ("size = = 5\nprint size", "1"),
        ("size = 5\nprint \"{size}\" +* 1", "2"),
        ("function circle(a b c) { }\ncircle 1, 2, 3, 4, 5", "1"),
        ("function f() {\n  return 1 +* 2\n}\nprint f()", "2"),
        ("n = 0\nfunction f() {\n  global n,, m\n  n += 1\n}", "3"),
        ("for i in 1.. {\n  print i\n  break\n}", "1"),
        ("use 'absent.zel'\nprint size\nprnit 1", "1 3"),
        ("use 'broken.zel'\nprint size, width2", "1"),
        ("t = table([{a: 1}])\nt | derive b = lenght(a)", "2"),
    ]);
}

#[test]
fn a_run_shows_only_the_first() {
    let ran = Folder::with(&[("a.zel", "prnit 1\nforwrd 2")]).run(&["a.zel"]);
    assert!(!ran.says(1, "`prnit`").errors.contains("forwrd"));
}
