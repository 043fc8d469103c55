use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::MOST_EXPLAINED;
use crate::common::{Source, SourceId};
use crate::syntax::ast::StatementKind;
use crate::syntax::outline::outline;
use crate::syntax::parser::{Role, parse_with_roles};
use crate::syntax::{Parsed, parse, parse_all};

fn source(text: &str) -> Source {
    Source::new(SourceId::default(), "test.zel", None, text)
}

/// What was read, and the lines of the marks.
fn read(text: &str) -> (Parsed, Vec<usize>) {
    let source = source(text);
    let parsed = parse_all(&source, &|_| false);
    let lines = parsed.problems.iter().map(|it| source.line_of(it.span.unwrap().start)).collect();
    (parsed, lines)
}

#[test]
fn each_mistake_gets_one_mark_and_the_rest_is_read() {
    let cases: &[(&str, &[usize], &str)] = &[
        ("a 1 2\nb\nc = = 1\nd", &[1, 3], "b; d"),
        ("f(1 + 2\nb\nprint \"x\nd", &[1, 3], "b; d"),
        ("x = 1 +\nprint x\ny = ?", &[1, 3], "print x"),
        ("xs = [\n1 2,\n3,\n]\nb", &[2], "b"),
        ("m = {\n  a: 1 ?,\n  b: 2,\n}\nb", &[2], "b"),
        ("f()\n  a: 1,\n  b: 2,\n)\nc", &[2], "f(); c"),
        ("if a { {\n  b 1\n}", &[2], "if a { b 1 }"),
        ("t\n  | top 1 2\n  | f\nb", &[2], "b"),
        ("while a {\n  b ?\n  c\n  if d { e ? }\n}", &[2, 4], "while a { c; if d {} }"),
        ("if a = 1 {\n  b\n} else {\n  c ?\n}", &[1, 4], "if true { b } else {}"),
        ("if a {\n} elif b {\n  c\n} else {\n}", &[2], "if a {}; if true { c } else {}"),
        ("if a == \"x {\n  b\n}\nc", &[1], "if true { b }; c"),
        ("function f(a b) {\n  return a\n}", &[1], "() => { return a }"),
        ("while a {\n  if b c }\n  d\n}", &[2], "while a { if true {}; d }"),
        ("repeat 4\n  a\n}\nb", &[1], "repeat 1 { a }; b"),
        ("def f(n):\n  while n:\n    break\n  a\nb", &[1, 2], "() => { repeat 1 { break }; a }; b"),
        ("f(1 2, x => {\n  a\n})\nb", &[1], "() => { a }; b"),
        ("function f() {\n  a\nfunction g() {\n}", &[1], "function f() { a }; function g() {}"),
        ("if a {\n  b\nelse {\n  c ?\n}", &[1, 4], "if a { b } else {}"),
        ("repeat 4 {\n  a\n  }\n  b\n}\nc ?", &[3, 6], "repeat 4 { a; b }"),
        ("function f(a) { }\n  return a\n}\nb", &[1], "function f(a) { return a }; b"),
        ("function f(a) {\n  b\n}\n  return a\n}", &[3], "function f(a) { b; return a }"),
        ("if a {\n  b }\n} else {\n  c\n}", &[2], "if a { b } else { c }"),
        (
            "while a {\n  if b { }\n    c\n  } else {\n  }\n}",
            &[2],
            "while a { if b { c } else {} }",
        ),
        ("if a {\n  while b {\n  }\n    break\n  }\n}", &[3], "if a { while b { break } }"),
        ("while a {\n  if b {\n  }\n  } else {\n  }\n}", &[4], "while a { if b {} else {} }"),
        ("if a {\n  b\n}\n}\nc", &[4], "if a { b }; c"),
        ("m = { }\n  a: 1,\n  b: 2,\n}", &[1], "m = {a: 1, b: 2}"),
        (
            "record R(x) {\n  function f(self) { }\n    a\n  }\n}",
            &[2],
            "record R(x) { function f(self) { a } }",
        ),
        ("if a {\n  }\n  if b\n    c\n  }", &[3], "if a {}; if true { c }"),
        ("if a { }\n  print \"x\n  b\n}", &[2, 1], "if a { b }"),
        ("m = {a: 1}\n  b\n}", &[3], "m = {a: 1}; b"),
    ];
    for (text, marks, rest) in cases {
        let (parsed, lines) = read(text);
        let expected = outline(&parse(&source(rest)).unwrap());
        assert_eq!((&lines[..], outline(&parsed.tree)), (*marks, expected), "{text}");
    }
}

#[test]
fn spans_are_those_of_the_source() {
    let text = "čáp ? 1\nif a = 1 {\n  x = 2\n}\nlast";
    let (parsed, _) = read(text);
    let unread: Vec<_> = parsed.unread.iter().map(|span| &text[span.bytes()]).collect();
    assert_eq!(unread, ["čáp ? 1", "if a = 1 "]);
    let [block, last] = &parsed.tree.statements[..] else { panic!("two statements") };
    let StatementKind::If { branches, .. } = &block.kind else { panic!("an `if`") };
    let spans = [branches[0].1.statements[0].span, last.span, parsed.problems[1].span.unwrap()];
    assert_eq!(spans.map(|span| &text[span.bytes()]), ["x = 2", "last", "="]);
}

#[test]
fn open_blocks_reach_the_end_of_the_text() {
    for ending in ["pri", "", "  print(a, ", "  x = \"a", "  b\n  ", "# note", "  if "] {
        let text = format!("function f(a) {{\n for i in 1..3 {{\n {ending}");
        let tree = read(&text).0.tree;
        let StatementKind::Function { function, .. } = &tree.statements[0].kind else { panic!() };
        let StatementKind::For { body, .. } = &function.body.statements[0].kind else { panic!() };
        assert_eq!([function.body.span.end, body.span.end], [text.len() as u32; 2], "{text}");
    }
}

#[test]
fn past_the_limit_mistakes_are_only_skipped() {
    let (parsed, lines) = read(&"a ?\nb\n".repeat(100));
    assert_eq!(lines, Vec::from_iter((0..=MOST_EXPLAINED).map(|at| 2 * at + 1)));
    assert!(parsed.problems[MOST_EXPLAINED].to_string().starts_with("There are more mistakes"));
    assert_eq!((parsed.tree.statements.len(), parsed.unread.len()), (100, 100));
}

fn examples() -> Vec<String> {
    let folders = ["dice", "games", "pictures", "tables", "turtles"];
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts");
    let files = folders.iter().flat_map(|folder| root.join(folder).read_dir().unwrap());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "zel"));
    paths.sort();
    paths.iter().map(|path| source(&std::fs::read_to_string(path).unwrap()).text).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_stray_brace_in_an_example_is_marked_and_changes_nothing_else(
        text in proptest::sample::select(examples()),
        statement: Index,
    ) {
        let (tree, roles) = parse_with_roles(SourceId::default(), &text).unwrap();
        let margin = |at: usize| text[..at].rsplit('\n').next().unwrap();
        let starts = roles.iter().filter(|it| it.1 == Role::Statement).map(|it| it.0);
        let mut starts = Vec::from_iter(starts.filter(|&at| margin(at).trim().is_empty()));
        starts.sort_unstable();
        let at = *statement.get(&starts);
        let broken = format!("{}}}\n{}{}", &text[..at], margin(at), &text[at..]);
        let (parsed, lines) = read(&broken);
        prop_assert_eq!(lines, [text[..at].matches('\n').count() + 1], "{}", broken);
        prop_assert_eq!(outline(&parsed.tree), outline(&tree), "{}", broken);
    }

    #[test]
    fn only_the_broken_lines_of_an_example_are_marked(
        text in proptest::sample::select(examples()),
        breaks in proptest::collection::vec(any::<(Index, Index, Index)>(), 2..=3),
    ) {
        const JUNK: [&str; 7] = [" @ ", " ? ) ", " ! ] ", " = = ", " , , ", " 1x ", " * * "];
        let whole = source(&text);
        let roles = parse_with_roles(whole.id, &text).unwrap().1;
        let starts = roles.iter().filter(|it| it.1 == Role::Statement);
        let mut candidates: Vec<_> = starts.map(|it| whole.line_of(it.0 as u32)).collect();
        candidates.sort_unstable();
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        let mut broken = std::collections::BTreeSet::new();
        for (line, place, junk) in breaks {
            let number = *line.get(&candidates);
            let mut tokens = crate::syntax::scanner::scan(whole.line(number));
            tokens.retain(|token| token.kind != crate::syntax::TokenKind::Comment);
            if broken.insert(number) {
                lines[number - 1].insert_str(place.get(&tokens).bytes.end, junk.get::<&str>(&JUNK));
            }
        }
        let text = lines.join("\n");
        prop_assert_eq!(read(&text).1, Vec::from_iter(broken), "{}", text);
    }
}
