use crate::program::Folder;

const ANSWER: &str = "task \"answer\", points: 2.5 { check answer() == 42 }";

/// The feedback for one submission.
pub fn feedback(checks: &str, submission: &str) -> String {
    let folder = Folder::with(&[("checks.zel", checks), ("a.zel", submission)]);
    let ran = folder.run(&["grade", "checks.zel", "a.zel"]);
    assert_eq!((ran.status, folder.names().len()), (Some(0), 2), "{ran:?}");
    ran.output
}

#[track_caller]
pub fn assert_score(checks: &str, submission: &str, score: &str) {
    let feedback = feedback(checks, submission);
    assert!(feedback.starts_with(&format!("a.zel: {score} point")), "{feedback}");
}

#[test]
fn text_stays_text_in_the_table_and_on_the_page() {
    let checks = ANSWER.replace("\"answer\"", "\"@<i>;\"");
    let nasty = "print \"</pre><script>\"\nwrite \"</text><script>\"\nfunction answer() { fail \"<script>\x1b\" }";
    let folder = Folder::with(&[
        ("checks.zel", &checks),
        ("in/=1+1.zel", nasty),
        ("in/a&b.zel", "answer = () => 42"),
    ]);
    folder.run(&["grade", "checks.zel", "in/*.zel", "-o", "out/first"]).says(0, "marks.csv");
    let table =
        "\u{feff}file;\"'@<i>;\";total;name\r\n'=1+1.zel;0;0;'=1+1\r\na&b.zel;2,5;2,5;a&b\r\n";
    assert_eq!(folder.read("out/first/marks.csv"), table);
    let page = folder.read("out/first/index.html");
    assert!(!page.contains("<script") && !page.contains("<i>") && !page.contains('\x1b'));
    assert!(page.contains("&lt;script&gt;") && page.contains("<img src=\"data:image/svg+xml"));
    assert!(!folder.read("out/first/=1+1.txt").contains('\x1b'));
}

#[test]
fn a_submission_reads_data_but_nothing_that_gives_the_answer_away() {
    let folder = Folder::with(&[
        ("hw/checks.zel", ANSWER),
        ("hw/solution.zel", "42"),
        ("hw/data.txt", "42"),
        ("hw/for_students/tools.zel", "42"),
        ("in/friend.ZEL.txt", "42"),
        ("in/other.txt", "42"),
        ("old/friend.txt", "friend.zel: 0 of 2.5 points\n\n42"),
        ("../outside.txt", "42"),
    ]);
    for (file, is_allowed) in [
        ("data.txt", true),
        ("for_students/tools.zel", true),
        ("for_students/../solution.zel", false),
        ("hw/solution.zel", false),
        ("friend.ZEL.txt", false),
        ("other.txt", false),
        ("old/friend.txt", false),
        ("../outside.txt", false),
    ] {
        folder.write("in/a.zel", format!("answer = () => number(read_lines(\"{file}\")[-1])"));
        let ran = folder.run(&["grade", "hw/checks.zel", "in/a.zel", "in/other.txt"]);
        assert_eq!(ran.output.starts_with("a.zel      2.5 of"), is_allowed, "{file}: {ran:?}");
    }
}

#[test]
fn a_lacking_function_costs_only_the_tasks_that_need_it() {
    let checks = "early = b()\ntask \"a\" { check a() }\ntask \"b\", points: 2 { check early }";
    assert_score(checks, "function a() { return true }", "1 of 3");
    assert_score(checks, "function b() { return true }", "2 of 3");
}

#[test]
fn unwritten_code_does_not_pass_for_a_refusal() {
    let checks = "forbid \"race\"\ntask \"refuses\" { check fails(() => game_of(-1)) }";
    assert_score(checks, "function game_of(n) { fail \"No.\" }", "1 of 1");
    for idle in ["", "function game_of(n) { todo }", "function game_of(n) { race n, 6 }"] {
        assert_score(checks, idle, "0 of 1");
    }
}

#[test]
fn forbid_in_a_task_reaches_the_top_level_but_no_other_task() {
    let checks =
        "task \"a\" { forbid \"max\"; check best == 3 }\ntask \"b\", points: 2 { check best == 3 }";
    assert_score(checks, "best = max(1, 3)", "2 of 3");
    assert_score(checks, "best = 3\nprint max(1, 3)", "3 of 3");
}

#[test]
fn forbid_sees_built_ins_that_have_shortcuts() {
    let checks = "forbid \"length\", \"push\", \"roll\"\ntask \"a\" { check mean(odds(size)) > 0 }";
    assert_score(checks, "size = () => 1", "1 of 1");
    for body in ["length([1])", "[1].length", "roll(d6)", "{ xs = []; xs.push 1; return 1 }"] {
        assert_score(checks, &format!("size = () => {body}"), "0 of 1");
    }
}

#[test]
fn a_demonstration_does_not_spoil_the_drawing_of_a_task() {
    let checks = "task \"line\" { stroke; theirs = drawing(); clear; home; clear; forward 9; check same_picture(theirs, drawing()) }";
    assert_score(checks, "function stroke() { forward 9 }\nleft 30\ncircle 5", "1 of 1");
    assert_score(checks, "function stroke() { forward 8 }", "0 of 1");
}

#[test]
fn a_classic_exercise_is_the_students_unless_it_is_forbidden() {
    let checks = "task \"a\" { check is_prime(7) and not (8).is_prime }";
    assert_score(checks, "function is_prime(n) { return n == 7 }", "1 of 1");
    assert_score(checks, "function is_prime(n) { return true }", "0 of 1");
    assert_score(checks, "", "0 of 1");
    let checks = "forbid \"is_prime\"\ntask \"a\" { check prime(7) == is_prime(7) }";
    assert_score(checks, "prime = n => false\nis_prime = n => false", "0 of 1");
    assert_score(checks, "prime = n => true", "1 of 1");
}

#[test]
fn output_cannot_pass_for_a_result() {
    let passed =
        r#"{"verdict":"Passed","cut":null,"messages":"","output":"","drawing":"","tasks":[]}"#;
    for printed in [passed, &format!("\"}}{passed}"), r#"","verdict":"Passed"#] {
        let submission = format!("function answer() {{ print '{printed}'; return 0 }}\nanswer()");
        let feedback = feedback(ANSWER, &submission);
        assert!(
            feedback.starts_with("a.zel: 0 of 2.5") && feedback.contains(printed),
            "{feedback}"
        );
    }
}

#[test]
fn points_may_be_beyond_the_decimal_numbers() {
    assert_score("task \"a\", points: 10^400 { check false }", "", "0 of inf");
}

#[test]
#[cfg(target_os = "linux")]
fn the_name_of_a_submission_need_not_be_unicode() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("checks.zel", ANSWER)]);
    let name = std::ffi::OsStr::from_bytes(b"\x9eelva.zel");
    std::fs::write(folder.path("").join(name), "answer = () => 42").unwrap();
    let ran = folder.command(&["grade", "checks.zel"]).arg(name).output().unwrap();
    assert!(String::from_utf8_lossy(&ran.stdout).contains("elva.zel: 2.5 of 2.5"), "{ran:?}");
}

#[test]
fn output_has_a_limit() {
    let checks = "task \"a\" { say }";
    let printing = |bytes| format!("function say() {{ print \"x\" * {bytes}, end: \"\" }}");
    assert_score(checks, &printing(8 << 20), "1 of 1");
    assert_score(checks, &printing((8 << 20) + 1), "0 of 1");
}

#[test]
fn feedback_keeps_five_messages_of_a_task() {
    let failing =
        |times| feedback(&format!("task \"a\" {{ repeat {times} {{ check false }} }}"), "");
    assert_eq!((failing(5).matches("error:").count(), failing(5).contains("more")), (5, false));
    assert!(failing(6).contains("and 1 more message"));
}

#[test]
fn mistakes_of_the_teacher_are_not_blamed_on_students() {
    for (checks, status, words) in [
        ("task \"a\" {", 1, "The mistake is in the checks"),
        ("forbid \"sortd\"\ntask \"a\" { }", 1, "`sorted`"),
        ("check true", 1, "has no task"),
        ("task \"a\" { check factorial(3) == 6 }", 0, "Even an empty file passes"),
    ] {
        let folder = Folder::with(&[("checks.zel", checks), ("a.zel", "")]);
        folder.run(&["grade", "checks.zel", "a.zel"]).says(status, words);
    }
}

#[test]
fn submissions_of_one_name_keep_apart() {
    let files = [("c.zel", ANSWER), ("eva/hw.zel", "answer = () => 42"), ("jan/hw.zel", "")];
    let folder = Folder::with(&files);
    folder.run(&["grade", "c.zel", "eva", "jan", "eva/hw.zel", "c.zel", "-o", "out"]).says(0, "");
    assert_eq!(folder.read("out/marks.csv").lines().count(), 3);
    assert!(folder.read("out/eva-hw.txt").contains(": 2.5 of 2.5"));
    assert!(folder.read("out/jan-hw.txt").contains(": 0 of 2.5"));
}
