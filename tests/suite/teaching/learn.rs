use std::io::{BufRead, BufReader};

use crate::program::Folder;

const FIRST: &str = "zelva-course/01_hello.zel";

fn own_course() -> Folder {
    Folder::with(&[
        ("mine/lessons/2_two/start.zel", "# Two\n#\n# Make it two.\nx = todo\n"),
        ("mine/lessons/2_two/checks.zel", "check x == 2"),
        ("mine/lessons/2_two/hints.txt", "Gently.\n\nPlainly."),
        ("mine/lessons/10_read/start.zel", "# Read\nx = todo\n"),
        ("mine/lessons/10_read/checks.zel", "check x == read_text(\"data.txt\")"),
        ("mine/lessons/10_read/data.txt", "abc"),
    ])
}

#[test]
fn progress_is_read_from_files_that_are_never_overwritten() {
    let folder = Folder::with(&[]);
    assert!(folder.run(&["learn"]).output.starts_with("Lesson 1 of"));
    folder.write(FIRST, "print \"Hello, world!\"");
    assert!(folder.run(&["learn"]).output.starts_with("Lesson 2 of"));
    assert_eq!(folder.read(FIRST), "print \"Hello, world!\"");
    assert!(folder.run(&["learn", "--list"]).output.starts_with("done   1  Say hello\n       2"));
}

#[test]
fn hints_come_one_at_a_time_and_every_reset_keeps_a_copy() {
    let folder = own_course();
    let shown = folder.run_with_input(&["learn", "mine"], b"h\n").output;
    assert!(shown.starts_with("Lesson 1 of 2: Two\n\nMake it two."), "{shown}");
    assert!(shown.contains("Gently.") && !shown.contains("Plainly."));
    assert!(
        folder.run_with_input(&["learn", "mine"], b"h\nh\nh\n99\n").output.contains("Plainly.")
    );
    for work in ["x = 5", "x = 6"] {
        folder.write("mine/2_two.zel", work);
        folder.run_with_input(&["learn", "mine"], b"r\nr\n");
    }
    assert_eq!(folder.read("mine/2_two.zel"), folder.read("mine/lessons/2_two/start.zel"));
    let copies = [1, 2].map(|number| folder.read(&format!("mine/2_two.old{number}.zel")));
    assert_eq!(copies, ["x = 5", "x = 6"]);
}

#[test]
fn saving_runs_the_lesson_again() {
    let folder = own_course();
    let mut child = folder.start(&["learn", "mine", "--time-limit", "0.5"]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut wait_for = |words: &str| assert!(lines.any(|line| line.contains(words)), "{words}");
    wait_for("Type a letter");
    folder.write("mine/2_two.zel", "while true { }");
    wait_for("ran out of time");
    folder.write("mine/2_two.zel", "x = 1 + 1");
    wait_for("Press Enter for the next");
    folder.write("mine/10_read.zel", "x = read_text(\"data.txt\")");
    wait_for("finished the whole course");
    drop(child.stdin.take());
    assert!(child.wait().unwrap().success());
}
