//! The wording of warnings is in the snapshots. These tests are about when they come.

use super::{MOST_ON_A_RUN, for_lint, for_run};
use crate::compile::tests::Silent;
use crate::compile::{Context, Mode, compile};
use crate::runtime::Vm;

/// The code that each warning marks: on a run, and in the lint.
fn marked(text: &str, mode: Mode) -> [Vec<String>; 2] {
    let (mut vm, mut context) = (Vm::new(Box::new(Silent)), Context::default());
    let source = vm.sources.add("test.zel", None, text);
    let scope = compile(&mut vm, &mut context, &source, mode).expect(text).scope;
    let (names, sources) = (&context.names, &vm.sources);
    [for_run(&scope, names, sources, mode), for_lint(&scope, names, sources, &[])].map(|warnings| {
        warnings.iter().map(|warning| sources.text(warning.span.unwrap()).to_owned()).collect()
    })
}

#[test]
fn sound_programs_draw_no_warning() {
    let programs = [
        "x = 1; x + 1; sorted([x])",
        "repeat 2 { pen_up; ask \"Go?\"; race 5, 4 }",
        "xs = [1]; if true { xs.pop; pop(xs); xs.map(x => print(x)); map xs, print }",
        "function f(g) { g; g(); [1].map(g) }",
        "function f() { print 1; return 2 }; function g() { return f() }; repeat 2 { g; g() }",
        "function f() { global n; n = 1; return n }; repeat 2 { f }; print n",
        "function f(xs) { xs.push 1; return xs }",
        "function f(xs) { xs[0] = 1; return () => xs }",
        "function f(changing xs) { xs[0] = 1 }",
        "function f(xs) { while length(xs) > 0 { print xs[-1]; xs.pop() } }",
        "function f(seen) { for i in 1..3 { if i in seen { return i }; seen.add i + 1 } }",
        "function f(n) { while n > 0 { forward 1; n -= 1 } }",
        "function f(a, b) { repeat 3 { b += a; a = b - a }; return a }",
        "function f(xs, first) { xs.push 1; first = xs[0]; return first }",
        "function f(xs, ys) { ys.push 1; xs.push ys; print xs }",
        "for row in [[1]] { row[0] = 2; print row }",
        "for t in [turtle()] { t.forward 10; t.pen_up }",
        "c = \"5\"; print \"0\" <= c <= \"9\", \"A\" <= c < \"N\"",
        "color = \"red\"; color color",
        "width = 5; function f() { return width }",
        "a = ask \"?\"; a = number(a); print a == 5",
        "t = table([{random: 1, count: 1}]); t | where count == 1 and random == 1",
        "next = random; print next(); function f() { fail 'Later' }; print f()",
        "_spare = 1; for i in 1..2 { a, b = 1, 2; print a }",
        "while true { if true { break } }; print 1",
        "while true { f }; function f() { if true { return 1 }; print 2 }",
    ];
    for program in programs {
        assert_eq!(marked(program, Mode::Script)[1], [""; 0], "{program}");
    }
}

#[test]
fn only_the_lint_reports_unneeded_code() {
    let cases = [
        ("size = 1; size = 2", "size"),
        ("n = 0; n += 1", "n"),
        ("n = 0; function f() { n = 1 }; print n", "n"),
        ("function f() { return 1; print 2; print 3 }", "print 2"),
        ("repeat 2 { if true { break } else { continue }; print 1 }", "print 1"),
        ("while true { repeat 2 { break } }; print 1", "print 1"),
    ];
    for (program, expected) in cases {
        assert_eq!(marked(program, Mode::Script), [vec![], vec![expected]], "{program}");
    }
}

#[test]
fn a_later_entry_may_read_a_variable() {
    assert_eq!(marked("left = 3", Mode::Script)[0], ["left"]);
    assert_eq!(marked("left = 3", Mode::Repl)[0], [""; 0]);
}

#[test]
fn a_run_shows_only_the_first_warnings() {
    for count in [MOST_ON_A_RUN, MOST_ON_A_RUN + 1] {
        let found = marked(&"if true { 1 }\n".repeat(count), Mode::Script);
        assert_eq!(found.map(|warnings| warnings.len()), [MOST_ON_A_RUN, count]);
    }
}
