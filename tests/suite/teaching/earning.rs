//! Correct work earns its points, and no other.

use super::grade::{assert_score, feedback};
use crate::program::{Folder, Outcome};

fn grade(checks: &str, submission: &str, options: &[&str]) -> Outcome {
    let folder = Folder::with(&[("checks.zel", checks), ("a.zel", submission)]);
    folder.run(&[&["grade", "checks.zel", "a.zel"], options].concat())
}

#[test]
fn only_the_listed_names_come_from_the_submission() {
    let checks = "submitted \"gcd\"\nsubmitted \"width\"\ntask \"a\" { check gcd(4, 6) == width }";
    assert_score(checks, "function gcd(a, b) { return 7 }\nwidth = 7", "1 of 1");
    assert_score(checks, "width = 2", "0 of 1");
    let checks = "submitted \"f\"\ntask \"a\" { check f() == product([2, 3]) }\ntask \"b\" { g() }";
    let submission = "f = () => 6\ng = () => 1\nproduct = xs => 0";
    assert_score(checks, submission, "1 of 2");
    grade(checks, submission, &[]).says(0, "do not list it").says(0, "its own `product`");
}

#[test]
fn without_the_line_a_later_built_in_is_the_students() {
    let checks = "task \"a\" { check same_text(\"a\", \"a\") and sample([7], 1) == [7] }";
    assert_score(checks, "sample = (xs, n) => xs\nsame_text = (a, b) => false", "1 of 1");
    assert_score(checks, "sample = (xs, n) => []", "0 of 1");
    grade(checks, "", &[]).says(0, "no submission has one");
    assert_score(&format!("submitted\n{checks}"), "sample = (xs, n) => []", "1 of 1");
}

#[test]
fn the_line_is_found_by_what_it_means() {
    let task = "task \"a\" { check f() }";
    for no_line in
        ["# submitted \"g\"", "x = 'submitted \"g\"'", "function submitted(x) { }\nsubmitted \"g\""]
    {
        assert_score(&format!("{no_line}\n{task}"), "f = () => true", "1 of 1");
    }
    grade(&format!("n = \"f\"\nsubmitted n\n{task}"), "", &[]).says(1, "written out");
    grade(&format!("submitted \"f\"\nf = 1\n{task}"), "", &[]).says(1, "define it too");
}

#[test]
fn the_teacher_hears_of_a_name_that_a_built_in_hides() {
    let checks = "task \"a\" { check f() == count([1], x => true) }";
    grade(checks, "function count() { }", &[]).says(0, "submitted \"count\"");
    assert_eq!(grade(checks, "count = 0\nfunction max() { }", &[]).errors, "");
}

#[test]
fn files_are_saved_for_one_task_and_never_over_the_checks_data() {
    let checks = "task \"a\" { put(); check read_text(\"./b.txt\") == \"b\" }
        task \"b\", points: 2 { check fails(() => read_text(\"b.txt\")) }
        task \"c\", points: 4 { check load_image(\"top.png\").width > 0 }
        task \"d\", points: 8 { check read_text(\"data.txt\") == \"data\" }";
    let submission = "function put() { save \"b\", \"b.txt\" }\ncircle 9\nsave \"top.png\"\nsave \"\", \"data.txt\"";
    let folder = Folder::with(&[("c.zel", checks), ("a.zel", submission), ("data.txt", "data")]);
    let ran = folder.run(&["grade", "c.zel", "a.zel"]);
    assert!(ran.output.starts_with("a.zel: 15 of 15"), "{ran:?}");
    assert_eq!((folder.names().len(), &*folder.read("data.txt")), (3, "data"));
}

#[test]
fn a_saved_file_exists_and_can_be_added_to() {
    let checks = "task \"a\" { check not file_exists(\"log.txt\"); log 1; log 2
        check file_exists(\"log.txt\") and read_text(\"log.txt\") == \"1\\n2\\n\" }";
    let submission = "function log(n) { save \"{n}\\n\", \"log.txt\", append: true }";
    assert_score(&format!("submitted \"log\"\n{checks}"), submission, "1 of 1");
}

#[test]
fn with_partial_a_mistake_costs_the_tasks_that_reach_it() {
    let checks = "submitted \"max\", \"twice\", \"both\"
        task \"max\" { check max(1, 2) == 2 }
        task \"twice\", points: 2 { check twice(2) == 4 }
        task \"both\", points: 4 { check both() == 4 }
        task \"refusal\", points: 8 { check fails(() => both()) }";
    for broken in [
        "function max(a, b) {\n    if a = b { return a }\n    return b\n}",
        "function max(a b) {\n    return b\n}",
        "function max(a, b) {\n    if a > b {\n        return a\n    return b\n}",
        "function max(a, b) {\n    return b\n",
        "function max(a, b):\n    return b",
        "function max(a, b) {\n    print \"žluťoučký\n    return b\n}",
        "function max(a, b) {\n    return (b\n}",
        "function max(a, b) { return bb }",
        "function max(a, b) { break }",
        "funkce max(a, b) {\n    return b\n}",
        "max = (a, b) => b +* 1",
    ] {
        let submission = format!(
            "function both() {{ return twice(max(1, 2)) }}\n{broken}\nfactor = 2\nfunction twice(n) {{ return factor * n }}"
        );
        let (with, without) =
            (grade(checks, &submission, &["--partial"]), grade(checks, &submission, &[]));
        assert!(with.output.starts_with("a.zel: 2 of 15"), "{broken}\n{}", with.output);
        assert!(without.output.starts_with("a.zel: 0 of 15"), "{without:?}");
        assert!(without.output.contains("1 submission that cannot start would gain"));
    }
    assert!(!grade(checks, "function {", &[]).output.contains("--partial"));
}

#[test]
fn same_text_marks_the_first_difference() {
    let checks = "task \"a\" { check same_text(program_output(), \"ab\\nčd e\") }";
    assert_score(checks, "print \"ab \\r\\nčd e\\t\\n \\n\"", "1 of 1");
    for (printed, words) in
        [("ab", "no line 2"), ("\\nab\\nčd e", "line 1"), ("ab\\nčd e\\nf", "no line 3")]
    {
        assert!(feedback(checks, &format!("print \"{printed}\"")).contains(words));
    }
    let told = feedback(checks, "print \"ab\\nčd  e\"");
    let lines = Vec::from_iter(told.lines().skip_while(|it| !it.contains("differ in line 2")));
    let column = |line: &str, sign| line.chars().position(|it| it == sign);
    assert_eq!(column(lines[2], 'e'), column(lines[3], '^'), "{told}");
}

#[test]
fn loops_and_verbs_can_be_forbidden() {
    for (word, code) in [
        ("for", "for x in [1] { }"),
        ("for", "xs = [x for x in 1..2]"),
        ("while", "while false { }"),
        ("repeat", "repeat 0 { }"),
        ("where", "t = table({v: [1]}) | where v > 0"),
        ("bottom", "t = table({v: [1]}) | bottom 1 by v"),
        ("sorted", "t = table({v: [1]}) | sort v"),
    ] {
        let checks = format!(
            "task \"a\" {{ forbid \"{word}\"; {code}; f() }}\ntask \"b\", points: 2 {{ f() }}"
        );
        assert_score(&checks, &format!("function f() {{ {code} }}"), "2 of 3");
        assert_score(&checks, &format!("function f() {{ }}\n{code}"), "3 of 3");
    }
    let checks = "forbid \"for\"\ntask \"a\" { check total == 3 }";
    assert_score(checks, "total = 0\nfor n in 1..2 { total += n }", "0 of 1");
}
