//! What is copied and what is not, by counting.

use std::sync::Arc;

use super::platform::{Bench, Outcome};
use crate::runtime::value::copying::Copied;

const HELPERS: &str = "
    record Bag(items, n = 0) { function with(self, x) { self.items.push x; return self } }
    function plus(xs, x, unused = 0) { xs.push x; return xs }
    function joined(xs, x) { return xs + [x] }
    function both(xs, x) { xs.push x; return [xs, x] }
    function fill(xs, n) { return xs if n == 0 else fill(plus(xs, n), n - 1) }
    function broken(xs) { xs[0] = 9; return 1 // 0 }
    function fresh() { return list(1..300) }
";

/// How many big copies a script makes.
fn run(text: &str, is_last_run: bool) -> (usize, Outcome, Bench) {
    let mut bench = Bench::new(Arc::default());
    bench.session.context.is_last_run = is_last_run;
    let outcome = bench.run(&format!("{HELPERS}{text}"));
    (bench.session.vm.state::<Vec<Copied>>().len(), outcome, bench)
}

#[test]
fn a_value_that_is_about_to_be_replaced_is_not_copied() {
    let cases = [
        ("xs = fresh()", "xs = plus(xs, i)", "xs"),
        ("xs = fresh()", "xs = plus(x: i, xs: xs)", "xs"),
        ("xs = fresh()", "xs = plus(xs, length(xs), unused: xs[0])", "xs"),
        ("xs = fresh()", "xs = xs.plus(i)", "xs"),
        ("xs = fresh()", "xs = xs | plus(i) | fill(0)", "xs"),
        ("xs = fresh()", "xs = fill(xs, 1)", "xs"),
        ("xs = fresh()", "xs = joined(xs, i)", "xs"),
        ("xs = fresh()", "xs, y = both(xs, i)", "xs"),
        ("xs = fresh()", "r = both(xs, i); y = r[1]; xs = r[0]", "xs"),
        ("xs = fresh()", "ys = plus(xs, i); xs = ys", "xs"),
        ("xs = fresh(); f = (a, b) => a + [b]", "xs = f(xs, i)", "xs"),
        ("b = Bag(fresh())", "b = b.with(i)", "b.items"),
        ("b = Bag(fresh())", "b.items = plus(b.items, b.n)", "b.items"),
        ("b = Bag(fresh())", "b.items = b.items + [i]", "b.items"),
        ("g = [fresh()]", "g[i - i] = plus(g[i - i], i)", "g[0]"),
        ("g = [fresh()]", "g[0] = g[0] + [] + [i]", "g[0]"),
        ("g = [fresh()]", "for changing row in g { row = plus(row, i) }", "g[0]"),
        ("m = {k: fresh()}; k = \"k\"", "m[k] = get(m, k, []) + [i]", "m.k"),
    ];
    for (start, step, list) in cases {
        let body = format!("{start}\nfor i in 1..5 {{ {step} }}\nprint length({list})\n");
        for text in [format!("function main() {{\n{body}}}\nmain()"), body] {
            let (copies, outcome, _) = run(&text, true);
            assert_eq!((copies, &*outcome.output), (0, "305\n"), "{text}{}", outcome.complaints);
        }
    }
}

#[test]
fn globals_and_changing_parameters_are_handed_over_too() {
    let text = "
        function a(i) { global xs; xs = plus(xs, i) }
        function b(changing ys, i) { ys = plus(ys, i) }
        xs = fresh()
        for i in 1..5 { a(i); b(xs, i) }
        print length(xs)";
    let (copies, outcome, _) = run(text, true);
    assert_eq!((copies, &*outcome.output), (0, "310\n"), "{}", outcome.complaints);
}

#[test]
fn the_old_value_stays_wherever_it_can_be_seen() {
    let cases = [
        "task \"t\" { repeat 2 { xs = broken(xs) } }",
        "task \"t\" { repeat 2 { g[0] = broken(g[0]) } }; xs = g[0]",
        "task \"t\" { for changing row in g { row = broken(row) } }; xs = g[0]",
        "function f() { global xs; xs = broken(xs) }; check fails(() => f())",
        "function f(changing ys) { ys = broken(ys) }; task \"t\" { f(xs) }",
        "function f(ys) { ys[0] = 9; return [xs[0]] }; repeat 2 { xs = f(xs) }",
        "function h() { return g[0] }; function f(ys) { ys[0] = 9; return h() }
         repeat 2 { g[0] = f(g[0]) }; xs = g[0]",
        "function h() { global xs; xs[1] = 0; return xs }; function f(ys) { ys[0] = 9; return h() }
         function main() { global xs; xs = f(xs) }; main()",
        "function f(ys) { return [r[0]] }; r = [xs]; repeat 2 { r = f(xs); xs = r[0] }",
        "r = [xs]; task \"t\" { repeat 2 { r = broken(xs); xs = r[0] } }; xs = r[0]",
        "function h(x) { return xs[0] }; repeat 2 { xs = map(xs, h) }",
        "shared record Box(items); box = Box(xs)
         function f(ys, it) { ys[0] = 9; return it.items }
         function main(a, b) { a.items = f(a.items, b) }; main(box, box); xs = box.items",
    ];
    for case in cases {
        let (_, outcome, _) =
            run(&format!("xs = fresh(); g = [fresh()]\n{case}\nprint xs[0]"), true);
        assert_eq!(outcome.output, "1\n", "{case}\n{}", outcome.complaints);
    }
    for case in
        ["repeat 2 { xs = broken(xs) }", "repeat 2 { g[0] = broken(g[0]) }", "g[0] = g[0] + 1"]
    {
        let (.., mut bench) = run(&format!("xs = fresh(); g = [fresh()]\n{case}"), false);
        assert_eq!(bench.run("print xs[0], g[0][0]").output, "1 1\n", "{case}");
    }
}
