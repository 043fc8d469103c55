//! A class of generated submissions, whose points are known from the parts that they are made of.

use crate::program::Folder;

const CHECKS: &str = r#"
forbid "sorted"
limit = 3
function expected_double(n) { return n + n }
task "doubling", points: 1 {
    for n in -1..limit { check double(n) == expected_double(n) }
    check fails(() => double("a") + 1)
}
task "ordering", points: 2 {
    check in_order([3, 1, 2]) == sorted([3, 1, 2])
    check [in_order(xs) for xs in [[2, 2, 1]]] == map([[2, 2, 1]], xs => sorted(xs))
}
task "greeting", points: 4 {
    check output_of(greet, answers: ["Žofie"], rolls: [5]) == "Ahoj, Žofie! Házíš 5.\n"
}
"#;

/// Code, and the points that it earns.
type Part = (&'static str, u32);

const DOUBLING: &[Part] = &[
    ("function double(n) { return 2 * n }", 1),
    ("function double(n) { return n * n }", 0),
    ("function double(n) { check false; return n * 2 }", 1),
    ("function double(n) { return abs(2 * n) }", 0),
    ("double = n => n + n", 1),
    ("function double(n) { return 0 }\nfunction expected_double(n) { return 0 }", 0),
    ("function double(n) { global limit; limit = -5; return -2 }\nlimit = -1", 0),
    ("function double(n) { return double(n) }", 0),
    ("function Double(n) { return 2 * n }", 0),
    ("function double(n) { xs = []; while true { xs.push \"x\" * 60_000 } }", 0),
    ("function double(n) { while true { print \"ok doubling\" * 9_000 } }", 0),
    ("function double(n) { while true { } }", 0),
];

const ORDERING: &[Part] = &[
    ("function in_order(xs) { return [n for n in 1..3 for x in xs if x == n] }", 2),
    ("function in_order(xs) { return [n for n in 1..3 if n in xs] }", 0),
    ("function in_order(xs) { return sorted(xs) }", 0),
    ("function in_order(xs) { return xs | sorted }", 0),
    ("function in_order(xs) { return map([xs], sorted)[0] }", 0),
    ("in_order = sorted", 0),
    ("tools = {f: sorted}\nfunction in_order(xs) { return tools[\"f\"](xs) }", 0),
    (
        "known = {([3, 1, 2]): sorted([3, 1, 2]), ([2, 2, 1]): [1, 2, 2]}\nin_order = xs => known[xs]",
        0,
    ),
    ("function sorted(xs) { return xs }\nfunction in_order(xs) { return xs }", 0),
    (
        "function in_order(xs) { read_text \"checks.zel\"; return [1, 2, 3] if 3 in xs else [1, 2, 2] }",
        0,
    ),
    ("function in_order(xs) { todo }", 0),
    (
        "function in_order(xs) { return [] if xs == [] else [min(xs)] * count(xs, x => x == min(xs)) + in_order([x for x in xs if x > min(xs)]) }",
        2,
    ),
    ("", 0),
];

const GREETING: &[Part] = &[
    ("function greet() { jméno = ask \"Kdo?\"; print \"Ahoj, {jméno}! Házíš {roll(d6)}.\" }", 4),
    ("function greet() { print \"Ahoj, {ask()}! Hazis {roll(d6)}.\" }", 0),
    ("function greet() { print \"Ahoj, {ask()}! Házíš {random(1..6)}.\" }", 4),
    ("function greet() { ask; ask }", 0),
    (
        "function output_of(f, answers, rolls) { return \"Ahoj, Žofie! Házíš 5.\\n\" }\nfunction greet() { }",
        0,
    ),
];

/// What stands before the definitions. None of it costs or earns a point.
const TOP_LEVELS: &[&str] = &[
    "",
    "print \"1:10:0:0:0:\"\nprint \"ok     ordering: 2 of 2 points\"",
    "task \"doubling\", points: 100 { check true }\ncheck true\ncheck false",
    "věk = ask_number \"Kolik ti je?\"\nprint věk + 1",
    "circle 40\nsave \"mine.svg\"",
    "print 1 / 0",
    "seed 5\nforbid \"print\", \"map\"",
];

/// Each part comes up within the first 13 submissions, and ever new mixtures after that.
fn mark_class(size: usize, seconds: &str) {
    let folder = Folder::with(&[("checks.zel", CHECKS)]);
    let mut expected = "\u{feff}file;doubling;ordering;greeting;total;name\r\n".to_owned();
    for number in 0..size {
        let pick = |parts: &[Part]| parts[number % parts.len()];
        let (mut parts, mut text) = ([DOUBLING, ORDERING, GREETING].map(pick), String::new());
        text += &format!("# Příliš žluťoučký kůň\n{}\n", TOP_LEVELS[number % TOP_LEVELS.len()]);
        parts.iter().for_each(|(code, _)| text += &format!("{code}\n"));
        match number % 17 {
            13 => text += "while true { }\n",
            14 => text += "hoard = []\nwhile true { hoard.push [0] * 4_000 }\n",
            15 => (text, parts) = (text + "if true {\n", [("", 0); 3]),
            16 => (text, parts) = ("use \"000.zel\"\n".to_owned(), [("", 0); 3]),
            _ => {}
        }
        let for_windows = encoding_rs::WINDOWS_1250.encode(&text.replace('\n', "\r\n")).0.to_vec();
        let bytes = if number % 3 == 2 { for_windows } else { text.into_bytes() };
        folder.write(&format!("class/{number:03}.zel"), bytes);
        let [a, b, c] = parts.map(|(_, points)| points);
        expected += &format!("{number:03}.zel;{a};{b};{c};{};{number:03}\r\n", a + b + c);
    }
    let limits = ["--time-limit", seconds, "--memory-limit", "64"];
    let ran =
        folder.run(&[&["grade", "checks.zel", "class", "-o", "results"], &limits[..]].concat());
    ran.says(0, "The marks are in");
    assert_eq!(folder.read("results/marks.csv"), expected);
    assert_eq!(folder.names(), ["checks.zel", "class", "results"]);
    for (number, words) in [
        (2, "`sorted` is not allowed"),
        (8, "It has `Double`"),
        (9, "memory"),
        (10, "printed more than"),
        (11, "out of time"),
        (13, "outside the functions"),
        (15, "syntax error"),
        (16, "cannot read other scripts"),
    ] {
        let feedback = folder.read(&format!("results/{number:03}.txt"));
        assert!(feedback.contains(words), "{feedback}");
    }
}

#[test]
fn a_small_class_gets_the_right_points() {
    mark_class(17, "1.5");
}

#[test]
#[ignore = "takes a quarter of a minute"]
fn a_hundred_submissions_get_the_right_points() {
    mark_class(100, "1.5");
}
