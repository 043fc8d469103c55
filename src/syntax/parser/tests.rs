use super::{MOST_CHAINED, MOST_NESTING, parse};
use crate::common::SourceId;
use crate::common::notation::WIDEST_FORMAT;
use crate::syntax::ast::{Block, StatementKind};
use crate::syntax::outline::outline;

fn tree(text: &str) -> Option<Block> {
    parse(SourceId::default(), text).ok()
}

#[track_caller]
fn reads(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = tree(text).map(|tree| outline(&tree));
        assert_eq!(found.as_deref(), Some(*expected), "{text}");
    }
}

/// Each text means the same as the plainer one beside it.
#[track_caller]
fn alike(cases: &[(&str, &str)]) {
    for (text, plainer) in cases {
        reads(&[(text, &outline(&tree(plainer).expect(plainer)))]);
    }
}

#[test]
fn operators_bind_as_documented() {
    reads(&[
        ("1 + 2 * 3", "(+ 1 (* 2 3))"),
        ("-2^2", "(negate (^ 2 2))"),
        ("0 <= x < n", "(compare 0 [<= x < n])"),
        ("x not in 1..<9 by 2", "(compare x [not in (..< 1 9 2)])"),
    ]);
    alike(&[
        ("2^3^2", "2^(3^2)"),
        ("2^-1 * 3", "(2^(-1)) * 3"),
        ("7 - 2 - 1", "(7 - 2) - 1"),
        ("-7 // 2", "(-7) // 2"),
        ("a or not b == c and d", "a or ((not (b == c)) and d)"),
        ("1..n - 1 by -k + 1", "1..(n - 1) by (-k + 1)"),
        ("a if p else b if q else c", "a if p else (b if q else c)"),
        ("a if p else b | f", "(a if p else b) | f"),
        ("f = x => y => x | g", "f = (x => (y => (x | g)))"),
        ("-a.b[0]^2", "-(((a.b)[0])^2)"),
    ]);
}

#[test]
fn commands_take_their_arguments() {
    reads(&[
        ("circle 50, extent: 90", "(command circle [50 extent:90])"),
        ("print max 3, 8", "(command print [(command max [3 8])])"),
        ("turtles[0].forward 10", "(command forward [(index turtles 0) 10])"),
        ("g = subtraction {5}", "(= [g] [(command subtraction [(set [5])])])"),
        ("return roll d6", "(return (command roll [d6]))"),
        ("print not a", "(command print [(not a)])"),
        ("pen_up", "pen_up"),
        ("a.f(x).g", "(. (call f [a x]) g)"),
        ("(a.f)(x)", "(call (. a f) [x])"),
        ("record score", "(command record [score])"),
        ("task \"x\"", "(command task [\"x\"])"),
    ]);
}

#[test]
fn a_minus_or_a_bracket_begins_an_argument_only_at_the_start() {
    reads(&[
        ("goto -1, -2", "(command goto [(negate 1) (negate 2)])"),
        ("tom.left -5", "(command left [tom (negate 5)])"),
        ("print (1 + 2) * 3", "(command-from-bracket print [(* (+ 1 2) 3)])"),
        ("print [0]", "(command print [[0]])"),
        ("print xs [0]", "(command print [(command xs [[0]])])"),
        ("y = sum [1, 2]", "(= [y] [(command sum [[1 2]])])"),
        ("goto (10, 20)", "(call goto [10 20])"),
        ("sqrt (4)", "(call sqrt [4])"),
    ]);
    alike(&[
        ("x - 1", "(x) - 1"),
        ("x-1", "(x) - 1"),
        ("xs[0] -1", "xs[0] - 1"),
        ("y = x -50", "y = x - 50"),
        ("print x -50", "print x - 50"),
        ("y = sin (30) + 1", "y = sin(30) + 1"),
        ("y = xs [0]", "y = xs[0]"),
        ("max (1, 2) + 1", "max(1, 2) + 1"),
    ]);
}

#[test]
fn pipes_are_looser_than_commands() {
    reads(&[
        ("load \"a\" | take 5", "(pipe take [(command load [\"a\"]) 5])"),
        ("xs | map x => x | sum", "(pipe sum [(pipe map [xs (=> [x] {(return x)})])])"),
        ("x | f -1, b: 2", "(pipe f [x (negate 1) b:2])"),
        ("f(x | g(1), 2)", "(call f [(pipe g [x 1]) 2])"),
        ("for x in xs | reversed {}", "(for [x] (pipe reversed [xs]) {})"),
        ("if t | has 1 { s | has {1} }", "(if [(pipe has [t 1]) {(pipe has [s (set [1])])}] -)"),
    ]);
}

#[test]
fn verbs_have_syntax_of_their_own() {
    reads(&[
        ("t | where `a b` == $a", "(where t (compare `a b` [== $a]))"),
        ("t | select a, b = c", "(select t [a b:c])"),
        ("t | sort a descending, b", "(sort t [(descending a) b])"),
        ("t | top 3 by n per y", "(top t 3 by n per [y])"),
        ("t | bottom by n", "(bottom t - by n per [])"),
        ("t | distinct", "(distinct t [])"),
        ("t | summarize n = count() per a, b", "(summarize t [n:(call count [])] per [a b])"),
        ("t | combine u on a, keep: true", "(combine t u on [a] [keep:true])"),
        ("where, top, by = 1, 2, 3", "(= [where top by] [1 2 3])"),
    ]);
}

#[test]
fn literals_have_their_values() {
    reads(&[
        ("[1_000, 0.5, 1e-3, 3d6, d6, 4.twice]", "[1000 0.5 0.001 3d6 d6 (. 4 twice)]"),
        (r#"["a\n\{\d}", 'C:\new {x}']"#, r#"["a\n{\\d}" "C:\\new {x}"]"#),
        (r##""#{f("}")}""##, r##"(template ["#" (insert (call f ["}"]))])"##),
        ("{a: 1, (b): 2, -3: 4,}", "(map [\"a\":1 b:2 (negate 3):4])"),
        ("[{}, {1}]", "[(map []) (set [1])]"),
        ("[x for x in xs if p for y in x]", "(collect x [(for [x] xs) (if p) (for [y] x)])"),
        ("xs[1..][..<i][1..2]", "(index (slice (slice xs 1 .. -) - ..< i) (.. 1 2 -))"),
        ("(a, b = 1) => {}", "(=> [a b=1] {})"),
    ]);
}

#[test]
fn statements_have_their_parts() {
    reads(&[
        ("if a {} else if b {} else { break }", "(if [a {} b {}] {(break)})"),
        ("function f(changing a, changing = 1) {}", "(function f [(changing a) changing=1] {})"),
        ("record P(x, y = 0); use 'a'", "(record P [x y=0]); (use \"a\")"),
        ("task \"a\", points: 5 { check b }", "(task \"a\" 5 {(check b)})"),
        ("global a, b; n //= 2", "(global [a b]); (//= n 2)"),
    ]);
}

#[test]
fn a_statement_goes_on_where_it_must() {
    alike(&[
        ("x = (1\n + 2)", "x = 1 + 2"),
        ("x = 1 + # more\n\n 2", "x = 1 + 2"),
        ("goto 1,\n 2", "goto 1, 2"),
        ("t\n # why\n | f\n | g", "t | f | g"),
        ("a\n .b\n .c 1", "a.b.c 1"),
        ("if a\n{\n}\n\nelse\n{\n}", "if a {} else {}"),
        ("f(() => {\n a\n -b\n},\n)", "f(() => { a; -b })"),
        ("f(a)\n[b]\n(c)", "f(a); [b]; c"),
    ]);
}

#[test]
fn text_from_slides_reads_as_clean_text() {
    alike(&[
        ("print\u{a0}“a {f(„b“)}”, ‘c’", "print \"a {f(\"b\")}\", 'c'"),
        ("x –= 1e−3 − 2", "x -= 1e-3 - 2"),
        ("poc\u{30c}et", "počet"),
    ]);
}

#[test]
fn a_span_takes_in_brackets_but_no_trailing_space() {
    let text = "  (a + b) | f  # note\n";
    let statement = &tree(text).unwrap().statements[0];
    let StatementKind::Expression(value) = &statement.kind else { panic!("an expression") };
    assert_eq!([&text[statement.span.bytes()], &text[value.span.bytes()]], ["(a + b) | f"; 2]);
}

#[test]
fn nesting_has_a_limit() {
    for (open, close) in [("(", ")"), ("[", "]"), ("\"{", "}\""), ("function f() {", "}")] {
        let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        assert!(tree(&nested(MOST_NESTING)).is_some(), "{open}");
        assert!(tree(&nested(MOST_NESTING + 1)).is_none(), "{open}");
        assert!(tree(&nested(10_000)).is_none(), "{open}");
    }
}

#[test]
fn chains_have_a_limit() {
    for (before, after) in [("", "+1"), ("", "^1"), ("-", ""), ("", ".a"), ("f ", ""), ("x=>", "")]
    {
        let chain = |length| format!("{}1{}", before.repeat(length), after.repeat(length));
        assert!(tree(&chain(MOST_CHAINED)).is_some(), "{before}{after}");
        assert!(tree(&chain(MOST_CHAINED + 1)).is_none(), "{before}{after}");
    }
    let half = "+1".repeat(MOST_CHAINED / 2 + 1);
    assert!(tree(&format!("(1{half}){half}")).is_none());
}

#[test]
fn long_lists_and_else_chains_are_flat() {
    let many = MOST_CHAINED + 1;
    assert!(tree(&format!("[{}]", "-1, ".repeat(many))).is_some());
    assert!(tree(&format!("if a {{}}{}", " else if -a {}".repeat(many))).is_some());
}

/// Reading any level twice would take 2^60 steps.
#[test]
fn nothing_is_read_twice() {
    let openers = ["f(", "f -(", "[a | f 1, ", "f (() => {", "(1..2 by ", "(t | where ", "{a: "];
    for opener in openers {
        assert!(tree(&format!("{} ?", opener.repeat(60))).is_none(), "{opener}");
    }
}

#[test]
fn formats_have_a_limit() {
    assert!(tree(&format!("\"{{x:>{WIDEST_FORMAT}.{WIDEST_FORMAT}}}\"")).is_some());
    assert!(tree(&format!("\"{{x:.{}}}\"", WIDEST_FORMAT + 1)).is_none());
}
