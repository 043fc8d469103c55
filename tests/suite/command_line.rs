//! The commands and options of the `zelva` program, away from a terminal.

use std::fs::File;
use std::io::{BufRead, BufReader};

use crate::program::{Folder, Outcome, zelva};

#[test]
fn a_script_comes_from_a_file_an_option_or_a_pipe() {
    let folder = Folder::with(&[("a.zel", "print arguments")]);
    folder.run(&["a.zel"]).prints("[]\n");
    folder.run(&["a.zel", "x", "-1"]).prints("[\"x\", \"-1\"]\n");
    folder.run(&["run", "a.zel", "--seed", "1", "--", "-o", "č"]).prints("[\"-o\", \"č\"]\n");
    folder.run(&["-e", "-2^2; arguments", "x", "y"]).prints("-4\n[\"x\", \"y\"]\n");
    folder.run_with_input(&[], b"repeat 2 {\n\n print 1\n}\n\"a\"").prints("1\n1\n\"a\"\n");
    folder.run_with_input(&["-", "x"], b"arguments").prints("[\"x\"]\n");
}

#[test]
fn a_script_from_notepad_runs() {
    let folder = Folder::with(&[]);
    let units = "\u{feff}x = \"želva\"\r\nprint x\r\n".encode_utf16();
    folder.write("wide.zel", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("old.zel", b"print \"\x9eelva p\xf8\xedli\x9a\"");
    folder.run(&["wide.zel"]).prints("želva\n");
    folder.run(&["old.zel"]).prints("želva příliš\n");
}

#[test]
fn the_status_tells_what_happened() {
    assert_eq!(zelva(&["-e", "print 1\n1 / 0"]).says(1, "<code>:2:1").output, "1\n");
    assert_eq!(zelva(&["-e", "check 1 == 2; print 3"]).says(1, "check failed").output, "3\n");
    zelva(&["--sed", "1"]).says(2, "--seed");
    zelva(&["--seed", "-1", "-e", "1"]).says(2, "a seed is a whole number");
    zelva(&["--time-limit", "0", "-e", "1"]).says(2, "seconds above 0");
    zelva(&["--watch", "-e", "1"]).says(2, "needs a file");
    zelva(&["-o", "a.doc", "-e", "1"]).says(2, "ends in .svg");
}

#[test]
fn what_is_no_script_is_explained() {
    let files =
        [("square.zel", ""), ("a.csv", ""), ("a.png", ""), ("b", "\x7fELF\0\0\0"), ("d/c.zel", "")];
    let folder = Folder::with(&files);
    for (word, advice) in [
        ("exmaples", "`zelva examples`"),
        ("square", "Did you mean \"square.zel\"?"),
        ("sqaure.zel", "Did you mean \"square.zel\"?"),
        ("other.zel", "Scripts in this folder: square.zel."),
        ("d", "is a folder"),
        ("a.csv", "load 'a.csv'"),
        ("a.png", "zelva pixels \"a.png\""),
        ("b", "is not text"),
        ("print 1", "put -e before it"),
    ] {
        folder.run(&[word]).says(2, advice);
    }
}

#[test]
fn the_seed_option_is_the_seed_command() {
    let rolls = "print rolls(d1000, 8)";
    let seeded = zelva(&["-e", &format!("seed 7; {rolls}")]).output;
    zelva(&["--seed", "7", "-e", rolls]).prints(&seeded);
    assert_ne!(zelva(&["-e", rolls]).output, zelva(&["-e", rolls]).output);
}

#[test]
fn output_and_errors_stay_in_order_and_have_no_colours() {
    let folder = Folder::with(&[]);
    let both = File::create(folder.path("both.txt")).unwrap();
    let mut command = folder.command(&["-e", "for i in 1..500 { print i }; check false; print 0"]);
    command
        .env("CLICOLOR_FORCE", "1")
        .stdout(both.try_clone().unwrap())
        .stderr(both)
        .status()
        .unwrap();
    let text = folder.read("both.txt");
    assert!(text.contains("\n499\n500\nerror: ") && text.ends_with("\n0\n"), "{text}");
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_busy_program_does_not_sit_on_its_output() {
    let mut child = Folder::with(&[]).start(&["-e", "for i in 1..500 { print i }; while true {}"]);
    let last = BufReader::new(child.stdout.take().unwrap()).lines().nth(499);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(last.unwrap().unwrap(), "500");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[]);
    let mut child = folder.start(&["-e", "while true { print 1 }"]);
    drop(child.stdout.take());
    Outcome::of(child).prints("");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::with(&[]);
    let ended =
        folder.command(&["-e", "print 1"]).stdout(File::create("/dev/full").unwrap()).output();
    assert_eq!(ended.unwrap().status.code(), Some(1));
}

#[test]
fn answers_can_be_piped() {
    let folder = Folder::with(&[("a.zel", "a = ask \"A? \"; b = ask \"B? \"; [a, b]")]);
    folder
        .run_with_input(&["a.zel"], "Šárka\r\nend".as_bytes())
        .prints("A? B? [\"Šárka\", \"end\"]\n");
}

#[test]
fn an_unsaved_drawing_is_saved_under_the_name_of_its_script() {
    let folder = Folder::with(&[
        ("in/line.zel", "forward 100"),
        ("in/fails.zel", "forward 100; 1 / 0"),
        ("in/saves.zel", "forward 100; save \"own.svg\""),
        ("in/turns.zel", "right 90"),
    ]);
    folder.run(&["in/line.zel"]).says(0, "saved in line.svg");
    folder.run(&["in/fails.zel"]).says(1, "saved in fails.svg");
    folder.run(&["in/saves.zel"]).says(0, "");
    folder.run(&["in/turns.zel"]).prints("");
    assert_eq!(folder.names(), ["fails.svg", "in", "line.svg", "own.svg"]);
    assert_eq!(folder.read("line.svg"), folder.read("own.svg"));
}

#[test]
fn the_output_option_names_the_picture() {
    let folder = Folder::with(&[]);
    folder.run(&["-e", "forward 100", "-o", "a.png"]).says(0, "saved in a.png");
    folder.run(&["-e", "bar_chart([1, 2])", "-o", "chart.svg"]).says(0, "saved in chart.svg");
    folder.run(&["-e", "x = 1", "-o", "none.svg"]).says(0, "Nothing was drawn");
    assert_eq!(folder.names(), ["a.png", "chart.svg"]);
    assert!(std::fs::read(folder.path("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_pixel_program_runs_and_its_output_is_saved() {
    let folder = Folder::with(&[]);
    folder.run(&["-e", "save pixel_program([\"#..\", \".#.\"]), \"in.png\""]).says(0, "");
    folder.run(&["pixels", "in.png", "-o", "out.png"]).says(0, "saved in out.png");
    let corners = "p = load_image \"out.png\"; print p[0][0], p[0][30], p[30][30]";
    folder.run(&["-e", corners]).prints("[255, 255, 0] [0, 0, 255] [255, 255, 0]\n");
    folder.run(&["pixels", "im.png"]).says(1, "in.png");
}

#[test]
fn an_example_is_written_but_never_over_a_file_of_the_user() {
    let folder = Folder::with(&[]);
    let list = folder.run(&["examples"]).output;
    assert!(list.contains("\n  subtraction ") && !list.contains("benchmarks"), "{list}");
    folder.run(&["examples", "subtraction"]).says(0, "");
    assert_eq!(folder.read("subtraction.zel"), include_str!("../../scripts/games/subtraction.zel"));
    folder.write("subtraction.zel", "mine");
    folder.run(&["examples", "subtraction"]).says(1, "left as it is");
    assert_eq!(folder.read("subtraction.zel"), "mine");
    folder.run(&["examples", "substraction"]).says(2, "Did you mean `subtraction`?");
}

#[test]
fn help_is_the_same_as_in_a_program() {
    zelva(&["help", "forward"]).prints(&zelva(&["-e", "help forward"]).output);
    assert!(zelva(&["help", "fmt"]).output.contains("--check"));
    assert!(zelva(&["help", "frward"]).output.contains("Did you mean `help forward`?"));
    zelva(&["help", "xqzzy"]).says(2, "no help");
}

#[test]
fn lint_runs_nothing_and_goes_through_every_file() {
    let folder =
        Folder::with(&[("d/a.zel", "print 1; prnt 2"), ("d/e/b.zel", "(]"), ("c.zel", "print 1")]);
    assert_eq!(folder.run(&["lint", "d"]).says(1, "a.zel:1:10").says(1, "b.zel:1:").output, "");
    folder.run(&["lint", "*.zel"]).prints("");
    folder.run(&["lint", "d/*.zel"]).says(1, "1 error");
}

#[test]
fn fmt_rewrites_only_what_it_understands() {
    let folder = Folder::with(&[("a.zel", "x=1\r\ny=2\r\n"), ("bad.zel", "x=(")]);
    assert_eq!(
        folder.run(&["fmt", "--check", "a.zel"]).says(1, "").output,
        "a.zel is not formatted\n"
    );
    folder.run(&["fmt", "bad.zel", "a.zel"]).says(1, "bad.zel:1:");
    assert_eq!([folder.read("a.zel"), folder.read("bad.zel")], ["x = 1\r\ny = 2\r\n", "x=("]);
    folder.run(&["fmt", "--check", "a.zel"]).prints("");
    folder.run_with_input(&["fmt", "-"], b"x=1").prints("x = 1\n");
}

#[test]
fn fmt_leaves_a_file_of_mixed_encodings_alone() {
    let mixed = ["x='kůň'\n".as_bytes(), b"y='Plze\xf2'\n"].concat();
    let folder = Folder::with(&[]);
    folder.write("a.zel", &mixed);
    folder.run(&["fmt", "a.zel"]).says(1, "mix encodings");
    assert_eq!(std::fs::read(folder.path("a.zel")).unwrap(), mixed);
}
