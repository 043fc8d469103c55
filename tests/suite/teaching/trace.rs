use crate::program::Folder;

const PROGRAM: &str = "\
function double(n) {
    twice = 2 * n
    return twice
}
total = 0
for i in 1..2 {
    if i == 2 { total += double(i) }
}
print total
pair = [total, {x: 7}]
";

fn run(option: &str, typed: &str) -> crate::program::Outcome {
    Folder::with(&[("a.zel", PROGRAM)]).run_with_input(&[option, "a.zel"], typed.as_bytes())
}

#[test]
fn a_trace_shows_lines_changes_and_calls() {
    let expected = "   5 | total = 0
     |   -> total = 0
   6 | for i in 1..2
     |   -> i = 1
   7 | if i == 2
   6 | for i in 1..2
     |   -> i = 2
   7 | if i == 2
   7 | total += double(i)
     |     double(n = 2)
   2 |     twice = 2 * n
     |       -> twice = 4
   3 |     return twice
     |     double returns 4
     |   -> total = 4
   6 | for i in 1..2
   9 | print total
  10 | pair = [total, {x: 7}]
     |   -> pair = [4, {x: 7}]
";
    let ran = run("--trace", "");
    assert_eq!((&*ran.output, &*ran.errors), ("4\n", expected));
}

#[test]
fn a_change_deep_in_a_long_list_is_shown_by_its_place() {
    let ran = crate::program::zelva(&["--trace", "-e", "xs = [0] * 500; xs[400] = 9"]);
    ran.says(0, "-> xs[400] = 9\n");
}

#[test]
fn stepping_waits_answers_and_obeys() {
    let stopped = run("--step", "total\n\ntotal\ntotal = 5\n:quit\n");
    stopped.says(130, "No variable called `total`").says(130, "\ntotal = 0\nHere you can look");
    assert_eq!(stopped.output, "");
    let inside = run("--step", &format!("{}n\n:vars\n:run\n", "\n".repeat(6)));
    inside.says(0, "\nn = 2\nn = 2\ntotal = 0\ni = 2\n");
    assert!(!inside.errors.contains("print total") && inside.output == "4\n");
    let over = run("--step", &":over\n".repeat(9));
    assert!(!over.says(0, "-> total = 4").errors.contains("twice"));
}
