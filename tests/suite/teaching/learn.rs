use std::io::{BufRead, BufReader};

use base64::prelude::{BASE64_STANDARD, Engine};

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

#[test]
fn a_wrong_drawing_is_shown_beside_the_wanted_one() {
    let folder = Folder::with(&[]);
    folder.run(&["learn"]);
    folder.write("zelva-course/05_repeat.zel", "repeat 4 { forward 100; right 90 }");
    let shown = folder.run_with_input(&["learn"], b"5\n").output;
    assert!(shown.lines().any(|it| it.contains("Yours") && it.contains("Wanted")), "{shown}");
    assert!(shown.contains("mirrored") && !shown.contains("checks.zel"), "{shown}");
}

#[test]
fn the_page_of_marks_shows_it_too() {
    let checks =
        "task \"line\" {\nyours = drawing()\nforward 50\ncheck same_picture(yours, drawing())\n}";
    let folder = Folder::with(&[
        ("checks.zel", checks),
        ("eva.zel", "forward 5"),
        ("jan.zel", "forward 50"),
    ]);
    folder.run(&["grade", "checks.zel", "eva.zel", "jan.zel", "-o", "out"]);
    let page = folder.read("out/index.html");
    let images = page.split("svg+xml;base64,").skip(1).map(|rest| rest.split('"').next().unwrap());
    let images = images.map(|it| String::from_utf8(BASE64_STANDARD.decode(it).unwrap()).unwrap());
    assert_eq!(images.filter(|svg| svg.contains("Wanted")).count(), 1, "{page}");
    assert!(page.contains("it is too small"), "{page}");
}

/// Lesson 9, as the first release wrote it.
const RELEASED: [(&str, &str); 2] = [
    (
        "old/lessons/09_inserting/start.zel",
        r#"# Values inside text
#
# Inside quotes, curly brackets put a value into the text:
#     legs = 4
#     print "A turtle has {legs} legs, and two have {2 * legs}."
#
# Your turn: use both variables to print
#     Eva will be 16 next year.

name = "Eva"
age = 15
print "name will be age next year."
"#,
    ),
    (
        "old/lessons/09_inserting/checks.zel",
        r#"printed = trim(program_output())
check printed == "{name} will be {age + 1} next year."
"#,
    ),
];

#[test]
fn a_folder_of_the_first_release_keeps_its_progress_and_gets_better_words() {
    let folder = Folder::with(&RELEASED);
    let told = |name_and_age: &str, age: &str| {
        let work =
            format!("name, age = {name_and_age}\nprint name, \"will be\", {age}, \"next year.\"");
        folder.write("old/09_inserting.zel", &work);
        let shown = folder.run(&["learn", "old"]).output;
        assert_eq!(folder.read("old/09_inserting.zel"), work);
        shown
    };
    assert!(told("\"Bob\", 3", "age + 1").contains("Well done"));
    assert!(told("\"Eva\", 16", "age").contains("Well done"));
    assert!(told("\"Eva\", 15", "age").contains("should print `Eva will be 16"));
    RELEASED.iter().for_each(|(file, text)| assert_eq!(folder.read(file), *text));
    // A teacher's change is respected.
    folder.write(RELEASED[1].0, "check age == 99");
    assert!(told("\"Eva\", 16", "age").contains("`age` is 16, which is not right."));
}
