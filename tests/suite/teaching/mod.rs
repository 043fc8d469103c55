//! The teaching tools, used as a learner and a teacher would.

mod class;
mod earning;
mod grade;
mod handing_in;
mod learn;
mod trace;

use crate::program::Folder;

#[test]
fn test_runs_every_script_afresh_and_sums_up() {
    let tasks =
        "task \"one\", points: 2 { check 1 / 0 == 1 }\ntask \"two\", points: 3 { check true }";
    let folder = Folder::with(&[
        ("t/a.zel", "x = 1\ncheck x == 1\nforward 10"),
        ("t/b.zel", "check x == 1"),
        ("t/deep/c.zel", tasks),
        ("t/notes.txt", "not a script"),
    ]);
    let ran = folder.run(&["test", "t"]);
    ran.says(1, "nothing called `x`");
    assert!(ran.output.contains("  FAILED one: 0 of 2 points\n  ok     two: 3 of 3 points\n"));
    let summary = "Checks: 2 passed, 1 failed. Files: 1 passed, 2 failed. Points: 3 of 5.\n";
    assert!(ran.output.ends_with(summary), "{ran:?}");
    assert_eq!(folder.run(&["test", "t/a.zel"]).status, Some(0));
    assert_eq!(folder.names(), ["t"]);
    folder.run(&["test", "t/missing.zel"]).says(2, "no file called");
}

#[test]
fn in_each_homework_the_solution_earns_all_and_the_start_nothing() {
    let folder = Folder::with(&[]);
    let listed = folder.run(&["homework"]).output;
    for (pack, points) in [("race", 20), ("turtles", 15), ("names", 10), ("pixels", 15)] {
        assert!(listed.contains(pack));
        assert_eq!(folder.run(&["homework", pack]).status, Some(0));
        let checks = format!("{pack}/checks.zel");
        let scripts = format!("{pack}/*.zel");
        folder.run(&["grade", &checks, &scripts, "--time-limit", "100"]).prints(&format!(
            "solution.zel  {points} of {points} points\nstart.zel     0 of {points} points\n\n\
            2 submissions, with {} of {points} points on average.\n\
            Add `-o results` for the feedback, a CSV file and a web page.\n",
            f64::from(points) / 2.0
        ));
    }
}
