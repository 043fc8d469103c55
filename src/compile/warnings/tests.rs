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
    [for_run(&scope, names, sources, mode).0, for_lint(&scope, names, sources, &[])].map(
        |warnings| {
            warnings.iter().map(|warning| sources.text(warning.span.unwrap()).to_owned()).collect()
        },
    )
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
fn code_that_is_meant_draws_no_warning_on_a_run() {
    let programs = [
        "function drain(changing q) { while length(q) > 0 { print q.pop() } }; for q in [[1]] { drain q }",
        "rows = [[1]]; for row in rows { row.push 0; print row }; print rows",
        "rows = [[1]]; out = []; repeat 2 { for row in rows { row.push 0; out.push row } }; print out",
        "rows = [[1]]; for row in rows { row.push 0; print row; row.pop() }",
        "grid = [[0]]; row = grid[0]; row[0] = 1; grid[0] = row; print grid",
        "a = [1]; b = a; b.push 2; print a, b",
        "function show() { print b }; a = [1]; b = a; b.push 2; show; print a",
        "function f(xs) { ys = xs; top = ys.pop(); return top + length(xs) }",
        "function f(head) { done = nothing; at = head; while at != nothing { rest = at.next; at.next = done; done = at; at = rest }; return done }",
        "function last_of(xs) { return xs.pop() }; a = [1]; print last_of(a), a",
        "function go(path, n) { path.push n; if n == 0 { print path } else { go path, n - 1; go path, n - 1 } }; p = []; go p, 1; go p, 2",
        "function count_down(n) { while n > 0 { print n; n -= 1 } }; k = 2; count_down k; print k",
        "function f(xs) { xs = sorted(xs); xs.push 1; print xs }; a = [1]; f a; print a",
        "function f(n) { for i in 1..n { print i }; for i in -n..0 { print i } }",
        "low = -2; xs = [1]; for i in low..0 { print i, xs[1..0] }",
        "for x in [1] { n = 0; n += x; print n }; print n",
        "print sin(90) * pi, cos(2 * 180 / pi); r = 5; forward 2 * pi * r; right 360 / (2 * pi * r)",
        "print 1,2,3; print max(3,5), [1,2], [0,0, 10,10]; x = 1; print x -1",
        r#"print '{nobody}', replace('Hi {x}', '{x}', "you"); x = 1; color = 2; print 'a {color: red}', x, color"#,
        "function f() { return 1 }; print f(); function f() { return 2 }",
        "x = 1; print x < 1 or x > 5, x > 1 and x < 2; if x > 3 { print 1 } else if x > 1 { print 2 }",
        "x = 5; x=-1; print x, 7%2",
        "rows = [[1]]; for changing row in rows { row.push 0 }",
        "shared record N(next); function f(at) { while at.next != nothing { at = at.next }; at.next = 1 }",
        "shared record W(x) { function step(changing self) { self.x += 1 } }; for w in [W(0)] { w.step }",
        "shared record W(x); function step(w) { w.x += 1 }; w = W(0); step w; print w",
        "function step(t) { t.forward 1 }; ts = [turtle()]; for t in ts { t.step }; print ts",
        "n = 1; while n < 5 { todo }",
        r#"m = 1; print '{m, n}', '{m}\n'"#,
        r#"year = 1; print(table({year: ["1"]}) | where year == "1")"#,
    ];
    for program in programs {
        assert_eq!(marked(program, Mode::Script)[0], [""; 0], "{program}");
    }
}

#[test]
fn a_lost_change_is_marked_at_its_copy() {
    let cases = [
        (
            "record W(x) { function step(changing self) { self.x += 1 } }; for w in [W(0)] { w.step }",
            "w",
        ),
        (
            "record W(x) { function step(self) { self.x += 1; print self.x } }; w = W(0); w.step; print w",
            "self",
        ),
        (
            "grid = [[1]]; for row in grid { for changing cell in row { cell = 0 } }; print grid",
            "row",
        ),
        (
            "record W(x = 0); function step(changing w) { w.x += 1 }; ws = [W()]; for w in ws { w.step; w.step }",
            "w",
        ),
        (
            "record W(x = 0); function step(changing w) { w.x += 1; dot 3 }; ws = [W()]; for w in ws { step w }; print ws",
            "w",
        ),
        (
            "record W(x = 0); function step(changing w) { w.x += 1 }; ws = [W()]; repeat 2 { for w in ws { w.step; goto w.x, 0 } }",
            "w",
        ),
        (
            "record W(x = 0); function step(by, changing w) { w.x += by }; for w in [W()] { step(1, w: w) }",
            "w",
        ),
        ("balls = [{x: 1}]; for b in balls { b.x += 1; if b.x > 5 { b.x = 0 } }", "b"),
        ("hands = [[1]]; for hand in hands { print hand.pop() }; print hands", "hand"),
        ("m = {a: [1]}; for key, xs in m { xs.push 2 }", "xs"),
        ("grid = [[0]]; row = grid[0]; row[0] = 1; print grid", "row"),
        ("a = [1]; b = a; b.push 2; print a", "b"),
        ("function f(changing m) { xs = get(m, 1, []); xs.push 2 }", "xs"),
        (
            "function f(changing tree, v) { at = tree; while true { if at.left == nothing { at.left = v; return }; at = at.left } }",
            "at",
        ),
        (
            "function f(changing head) { at = head; while at != nothing { at.value *= 2; at = at.next } }",
            "at",
        ),
        (
            "function f(changing head) { last = nothing; at = head; while at.value != 1 { last = at; at = at.next }; last.next = at.next }",
            "last",
        ),
        (
            "function f(changing trie, word) { at = trie; for c in word { if c not in at { at[c] = {} }; at = at[c] } }",
            "at",
        ),
        ("function f(at, v) { while at.next != nothing { at = at.next }; at.next = v }", "at"),
        (
            "function pay(account) { account.sum += 1; print account.sum }; a = {sum: 1}; pay a; print a",
            "account",
        ),
        (
            "function move(ball) { ball.x += 1; goto ball.x, 0 }; b = {x: 1}; repeat 3 { move b }",
            "ball",
        ),
        ("function grow(xs) { xs += [1]; print length(xs) }; a = []; grow a; print a", "xs"),
        (
            "function mark(s) { s.add 1; print s }; function start(t) { print 1; mark t }; a = set(); start a; print a",
            "t",
        ),
        ("score = 0; function win() { score = 1 }; win; print score", "score"),
    ];
    for (program, copy) in cases {
        assert_eq!(marked(program, Mode::Script)[0], [copy], "{program}");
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
