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

/// What follows the help.
fn stepped(program: &str, typed: &str) -> crate::program::Outcome {
    let folder = Folder::with(&[("a.zel", program)]);
    let mut ran = folder.run_with_input(&["--step", "a.zel"], typed.as_bytes());
    ran.errors = ran.errors.split_once("to stop\n").unwrap().1.to_owned();
    ran
}

#[test]
fn going_back_shows_old_values_and_runs_nothing_twice() {
    let program = "n = 1\nprint n\nn = 2\nprint n\n";
    let ran = stepped(program, ":back\n\n\n\n:back 2\nn\n\n\nn\n\n");
    let expected = "   1 | n = 1
This is the first step.
     |   -> n = 1
   2 | print n
   3 | n = 2
     |   -> n = 2
   4 | print n
     |   <- n = 1
   2 | print n
n = 1
   3 | n = 2
     |   -> n = 2
   4 | print n
n = 2
";
    assert_eq!((&*ran.output, &*ran.errors), ("1\n2\n", expected));
}

#[test]
fn shared_records_and_turtles_are_remembered_as_they_were() {
    let program = "shared record Node(value, next)\na = Node(1, nothing)\nall = [a]\n\
                   t = turtle()\na.next = a\na.value = 2\nt.forward 5\nprint 0\n";
    stepped(program, ":run 8\n:back\nall\nall[-1].next.value\n:back 2\nall\nt\n:quit\n")
        .says(130, "all = [Node(value: 2, next: Node(…))]\nall[-1].next.value = 2\n")
        .says(130, "all = [Node(value: 1, next: nothing)]\n")
        .says(130, "turtle at (0, 0), heading 0\n");
}

#[test]
fn an_error_inside_a_callback_can_be_stepped_back_from() {
    let program = "function f(x) {\n    y = x - 2\n    return 6 / y\n}\nprint map([5, 2], f)\n";
    stepped(program, ":run\ny\n:back 3\n:vars\n")
        .says(1, "press Enter to leave.\ny = 0\n")
        .says(1, "   3 |     return 6 / y\nx = 5\ny = 3\n");
}

#[test]
fn of_a_huge_list_the_ends_and_the_place_in_use_are_remembered() {
    let program = "xs = [0] * 1000000\ni = 654321\nxs[i] = 7\nxs[i] = 8\nprint 0\n";
    stepped(program, ":run 5\n:back\nxs[i]\nxs[-1]\nxs[5000]\n:quit\n")
        .says(130, "<- xs[654321] = 7\n")
        .says(130, "xs[i] = 7\nxs[-1] = 0\nNo such part is remembered");
}

#[test]
fn a_long_run_says_where_its_memory_ends() {
    let program = "xs = [0] * 1000\nfor i in 1..4000 { xs[0] = i }\nprint 0\n";
    stepped(program, ":run 3\n:back\ni\n:quit\n")
        .says(130, "The steps before this one are not remembered.\ni = 4000\n");
}
