//! The note on a line that spends its time on copying.

use crate::program::zelva;

fn messages_of(script: &str) -> String {
    let outcome = zelva(&["-e", script]);
    assert_eq!(outcome.status, Some(0), "{}", outcome.errors);
    outcome.errors
}

#[test]
fn one_note_names_the_line_the_other_holder_and_the_way_out() {
    let cases = [
        ("g = [[0] * 9000]", "row = g[0]; g[0][i] = row[i] + 1", "do without `row`"),
        ("m = {k: [0] * 9000}", "xs = m.k; xs.push i; m.k = xs", "inside `m`"),
        (
            "s = [0] * 9000; function f(old, i) { global s; s[i] = old[0] }",
            "f(s, i)",
            "parameter `old`",
        ),
    ];
    for (start, step, way_out) in cases {
        let said = messages_of(&format!("{start}; for i in 1..2500 {{ {step} }}"));
        assert_eq!(said.matches("Line 1 is slow").count(), 1, "{said}");
        assert!(said.contains(way_out), "{said}");
    }
}

#[test]
fn a_copy_that_is_put_to_use_gets_no_note() {
    for work in ["t += count(ys, 1)", "for k in 1..1500 { t += ys[k] }"] {
        let script =
            format!("xs = [0] * 9000; t = 0; for i in 1..2500 {{ ys = xs; ys[i] = 1; {work} }}");
        assert_eq!(messages_of(&script), "");
    }
}

#[test]
fn a_time_limit_says_where_the_time_went() {
    let script = "xs = [0] * 9000; while true { old = xs; xs[0] = old[0] + 1 }";
    let said = zelva(&["--time-limit", "8", "-e", script]).errors;
    let (_, at_the_end) = said.split_once("ran out of time").expect(&said);
    assert!(at_the_end.contains("`old` holds them too"), "{said}");
}
