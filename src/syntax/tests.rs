//! The formatter, and what must hold for any text at all.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::common::{Edit, SourceId};

fn source(text: &str) -> Source {
    Source::new(SourceId::default(), "test.zel", None, text)
}

#[track_caller]
fn formats(text: &str, expected: &str) {
    assert_eq!(format(&source(text)).unwrap(), expected);
    assert_eq!(format(&source(expected)).unwrap(), expected);
}

#[test]
fn spaces_are_settled() {
    formats("x=f( 1,b:-2 )[ 0 ] . y*2 ^ -n", "x = f(1, b: -2)[0].y * 2^-n\n");
    formats("repeat 4{forward -50;left(90);}", "repeat 4 { forward -50; left(90) }\n");
    formats("y = x -1; s = { 1,2 };m={a :1}", "y = x - 1; s = {1, 2}; m = {a: 1}\n");
    formats("print (1+2)*3\nprint [9 ..< 0 by -1]", "print (1 + 2) * 3\nprint [9..<0 by -1]\n");
    formats("function f (a,b=1){ }", "function f(a, b = 1) {}\n");
    formats("print\u{a0}„a  {x+1}“,−1", "print \"a  {x+1}\", -1\n");
    formats("\n \n", "");
}

#[test]
fn blocks_are_indented_and_their_braces_placed() {
    formats(
        "\n\nif a\n{ b\n\n\n\tc }\nelse\n{\n\nrun(() => {\nd\n})\n\n}\n\n",
        "if a {\n    b\n\n    c\n} else {\n    run(() => {\n        d\n    })\n}\n",
    );
    formats("if a { b }\n  else { c }", "if a { b }\nelse { c }\n");
    formats("if a and\nb {\nc\n}", "if a and\n    b {\n    c\n}\n");
}

#[test]
fn continued_lines_are_indented() {
    formats("t\n# why\n| take 5\nx", "t\n    # why\n    | take 5\nx\n");
    formats("xs = [\n1,\n  ]", "xs = [\n    1,\n]\n");
    formats("xs = f([1,\n2])", "xs = f([1,\n        2])\n");
}

#[test]
fn comments_are_kept_and_lined_up() {
    formats(
        "#!/bin/zelva\nx=1 # one \nčáp=22#two\nif a { # three\nb\n# four\n}",
        "#!/bin/zelva\nx = 1     # one\nčáp = 22  #two\nif a {    # three\n    b\n    # four\n}\n",
    );
}

#[test]
fn a_faulty_program_is_not_formatted() {
    assert!(format(&source("print(1")).is_err());
}

#[test]
fn a_fix_is_an_edit_that_gives_the_repaired_text() {
    let cases: [(&str, &[&str]); 6] = [
        ("a\nif č = 1 { b } # é\nc", &["a\nif č == 1 { b } # é\nc"]),
        ("x = 2,5", &["x = 2.5", "x = [2,5]"]),
        ("right 90°", &["right 90"]),
        ("print(1 + 2\nb", &["print(1 + 2)\nb"]),
        ("if x = 1 && x ≠ 2 { a }", &["if x == 1 and x != 2 { a }"]),
        ("class Dog:", &[]),
    ];
    for (text, repaired) in cases {
        let problem = parse(&source(text)).unwrap_err();
        assert_eq!(Vec::from_iter(problem.fixes.iter().map(|fix| edited(text, fix))), repaired);
    }
}

#[test]
fn a_fix_of_a_later_mistake_has_its_place_in_the_source() {
    let source = Source::new(SourceId(7), "test.zel", None, "def f(a):\n  b\ngoto 1 2");
    let fix = &parse_all(&source, &|_| false).problems[1].fixes[0];
    assert_eq!(fix.span.source, source.id);
    assert_eq!(edited(&source.text, fix), "def f(a):\n  b\ngoto 1, 2");
}

fn edited(text: &str, edit: &Edit) -> String {
    let mut text = text.to_owned();
    text.replace_range(edit.span.bytes(), &edit.text);
    text
}

/// Right programs, in which `~` marks optional space and `¶` a place where the line may break.
fn programs() -> impl Strategy<Value = String> {
    fn filled(
        forms: &'static [&'static str],
        parts: BoxedStrategy<String>,
    ) -> impl Strategy<Value = String> {
        (proptest::sample::select(forms), parts.clone(), parts)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    }
    let atoms = ["x", "12", "0.5", "3d6", "\"a # {x}\"", "'}'", "$y", "“q”", "true", "{}"];
    let value = proptest::sample::select(atoms.to_vec()).prop_map(String::from);
    let value = value.prop_recursive(3, 12, 2, |inner| {
        let forms = &[
            "A~+¶B",
            "A - B",
            "(-~A)",
            "A~^~B",
            "(A~..<~B)",
            "f(¶A~,¶k:~B¶)",
            "[¶A,¶B,¶]",
            "{k~:¶A}",
            "x[A]¶.g",
            "(A¶|~f B)",
            "(v~=>¶(A))",
            "(A if B else¶x)",
            "A and¶x",
            "(()~=>~{¶g;~x = A¶})",
            "[A for v in¶B]",
        ];
        filled(forms, inner)
    });
    let simple = &["x~=¶A", "x~+=~A", "f 1,¶A", "f -1,~B", "check A", "t¶| where A¶| sort B"];
    let statement = filled(simple, value.boxed()).prop_recursive(3, 8, 2, |inner| {
        filled(&["A\nB", "A~;~B", "if x¶{¶A¶}¶else¶{¶B¶}", "function f~(a,¶b)¶{¶A¶}"], inner)
    });
    (statement, proptest::collection::vec(0..6usize, 40)).prop_map(|(program, choices)| {
        let mut choices = choices.into_iter().cycle();
        let mut choose = |options: [&'static str; 6]| options[choices.next().unwrap()].to_owned();
        let spaced = program.chars().map(|letter| match letter {
            '~' => choose(["", "", " ", " ", "  ", "\t"]),
            '¶' => choose([" ", " ", " ", "\n", "\n\n\n  ", " # note\n# more\n"]),
            _ => letter.to_string(),
        });
        spaced.collect()
    })
}

fn scraps() -> impl Strategy<Value = String> {
    let scraps = "if else for in repeat function return not and def elif let range by top where x f \
                  print 1 2x 0.5 3d6 ( ) [ ] { } \" ' ` „ \\ , ; : . .. = == => + - -- * | && ! ? # \
                  $ é ² \u{200b} \n \n";
    let scrap = proptest::sample::select(scraps.split(' ').collect::<Vec<_>>());
    proptest::collection::vec((scrap, any::<bool>()), 0..16).prop_map(|scraps| {
        scraps
            .into_iter()
            .flat_map(|(scrap, space)| [scrap, if space { " " } else { "" }])
            .collect()
    })
}

fn comments(text: &str) -> Vec<&str> {
    let comments = tokens(text).into_iter().filter(|token| token.kind == TokenKind::Comment);
    comments.map(|token| text[token.bytes].trim_end()).collect()
}

fn check_formatting(text: &str) {
    let once = format(&source(text)).unwrap_or_else(|problem| panic!("{problem}\n{text}"));
    assert_eq!(comments(&once), comments(text));
    assert_eq!(format(&source(&once)).unwrap(), once);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn formatting_keeps_meaning_and_comments_and_is_stable(text in programs()) {
        check_formatting(&text);
    }

    #[test]
    fn any_text_is_a_program_or_gets_a_placed_message(text in scraps()) {
        let mut end = 0;
        for token in tokens(&text) {
            prop_assert!(end <= token.bytes.start && text.get(token.bytes.clone()).is_some());
            end = token.bytes.end;
        }
        let all = parse_all(&source(&text), &|_| false);
        let first = parse(&source(&text)).err();
        prop_assert_eq!(format!("{:?}", all.problems.first()), format!("{:?}", first));
        for problem in &all.problems {
            prop_assert!(problem.fixes.len() <= problem.hints.len());
            prop_assert!(problem.fixes.iter().all(|fix| edited(&text, fix) != text));
        }
        let marks = all.problems.iter().filter_map(|problem| problem.span);
        let read = all.tree.statements.iter().map(|statement| statement.span);
        prop_assert!(marks.chain(read).chain(all.unread).all(|it| text.get(it.bytes()).is_some()));
        match parse(&source(&text)) {
            Ok(_) => check_formatting(&text),
            Err(problem) => prop_assert!(text.get(problem.span.unwrap().bytes()).is_some()),
        }
    }
}
