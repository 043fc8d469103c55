//! The real program, speaking a language that has no Latin letter. Any English in it has escaped.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::process::{Command, Stdio};

use crate::program::{Folder, Outcome};

#[path = "../../../src/tests/languages/pieces.rs"]
mod pieces;

const PLURAL_FORMS: &str = "nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;";
/// Each plural form starts with its own mark.
const MARKS: [&str; 3] = ["①", "②", "③"];

/// Code and names that Zelva shows without backquotes.
const NAMES: &str = "zelva zel svg true false nothing function number yes KB MB GB TB";

pub const DATA: &str = "name;year;count\nEva;1990;5\n\nJan;1990\nEva;1991;x\nIva;1991;2\n";
const CHECKS: &str =
    "task \"t\", points: 2 { repeat 7 { check f(2) == 4 } }\ntask \"u\" { check true }";

/// Programs that get Zelva to talk, though most have no mistake. A comment lists the names that
/// one shows.
pub const TALKERS: &[&str] = &[
    "t = load \"data.csv\"\nt\nt | where year > 2000\ndescribe t # column kind empty distinct min max text number",
    "table({x: 1..100})\ntable([])\n[table({x: [1]})]",
    "2d6\nd6 > 2\nexplode(d6)\nd1000\nodds(() => roll(d4))\nsimulate(10, () => roll(d4))",
    "explain subtraction({1, 2}), 3\nexplain subtraction({1, 2}), 4\nexplain nim, [1, 2, 4]",
    "period(subtraction({1, 3, 4}))\nking\nnim + king\nmisere(nim)",
    "play subtraction(1..3), 5",
    "race 10, 6\nrace_sweep(3..4, 6, 10) # cells average margin exact",
    "forward 10\n[turtle(), drawing(), image(2, 2), sqrt, x => x]\ndrawing() # black",
    "for x in [1, 0.1 + 0.2, \"0.3\", [1], nothing] { check x == 0.3 }\nx = 1\ncheck x > 2",
    "xs = [1] * 99\ncheck xs == xs + [2]\ns = \"1\" * 99\ncheck s == s + \" \"\ncheck fails(() => 1)",
    "function f(n) { return f(n + 1) }\nf(1)",
    "x = ask_number \"?\"\nrepeat 9 { y = ask \"?\" }",
    "[0] * 10^15",
];
/// What is typed to them: nonsense, and then moves.
const TYPED: &str = "?\n9\n4\n1\n";

fn translated(english: &str, form: Option<usize>) -> String {
    const TO_CYRILLIC: u32 = 0x410 - 'A' as u32;
    let cyrillic = |letter: char| match letter {
        'a'..='z' | 'A'..='Z' => char::from_u32(letter as u32 + TO_CYRILLIC),
        _ => Some(letter),
    };
    let letters = pieces::pieces(english).flat_map(|(piece, is_prose)| {
        piece.chars().filter_map(move |it| if is_prose { cyrillic(it) } else { Some(it) })
    });
    form.map_or("", |form| MARKS[form]).chars().chain(letters).collect()
}

/// The template, with every entry translated.
fn catalogue() -> String {
    let mut po = rspolib::pofile(&*fs::read_to_string("src/locales/zelva.pot").unwrap()).unwrap();
    po.metadata.insert("Plural-Forms".into(), PLURAL_FORMS.into());
    po.entries.retain(|entry| matches!(entry.msgctxt.as_deref(), None | Some("noun")));
    // Long lines are not to be wrapped.
    po.options.wrapwidth = 10_000;
    for entry in &mut po.entries {
        let english =
            |form| entry.msgid_plural.as_ref().filter(|_| form > 0).unwrap_or(&entry.msgid);
        match entry.msgid_plural {
            Some(_) => {
                entry.msgstr_plural =
                    (0..MARKS.len()).map(|it| translated(english(it), Some(it))).collect()
            }
            None => entry.msgstr = Some(translated(&entry.msgid, None)),
        }
    }
    po.to_string()
}

#[track_caller]
fn assert_no_faults(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{} faults:\n\n{}\n", faults.len(), faults.join("\n"));
}

/// A folder with the made-up language beside it.
struct Abroad(Folder);

impl Abroad {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Folder::with(files);
        folder.write("../made-up.po", catalogue());
        Self(folder)
    }

    fn run(&self, command: &str, typed: &str) -> String {
        self.0.write("../typed", typed);
        let mut zelva = self.0.command(&Vec::from_iter(command.split(' ')));
        zelva.env("ZELVA_LANGUAGE", self.0.path("../made-up.po"));
        zelva.stdin(fs::File::open(self.0.path("../typed")).unwrap());
        let ended =
            Outcome::of(zelva.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        ended.output + &ended.errors
    }

    fn fault_of_program(&self, program: &str) -> Option<String> {
        self.0.write("p.zel", format!("{program}\n"));
        fault(program, &self.run("--seed 1 p.zel", TYPED), &format!("{program} {DATA}"))
    }
}

fn latin_words(text: &str) -> BTreeSet<&str> {
    // A heap is drawn as `ooo`.
    let is_word = |word: &&str| word.as_bytes().array_windows().any(|[a, b]| a != b);
    text.split(|it: char| !it.is_ascii_alphabetic()).filter(is_word).collect()
}

/// The English in what was `said`, apart from code in backquotes and the user's `own` words.
fn fault(title: &str, said: &str, own: &str) -> Option<String> {
    if !said.contains(|letter| ('а'..='я').contains(&letter)) {
        return Some(format!("{title:?} says nothing that is translated: {said:?}"));
    }
    let known = &latin_words(own) | &latin_words(NAMES);
    let lines = said.lines().filter_map(|line| {
        // A built-in's usage is code too, and follows a colon: `forward(distance)`.
        let usage = line.match_indices(": ").map(|(at, _)| at).find(|&at| {
            line[at + 2..]
                .trim_start_matches(|it: char| it.is_ascii_lowercase() || it == '_')
                .starts_with('(')
        });
        let prose = usage.filter(|_| line.ends_with(')')).map_or(line, |at| &line[..at]);
        let outside_code = Vec::from_iter(prose.split('`').step_by(2)).join(" ");
        let left = Vec::from_iter(&latin_words(&outside_code) - &known).join(" ");
        (!left.is_empty()).then(|| format!("\n    [{left}] in: {}", line.trim()))
    });
    let lines: String = lines.take(5).collect();
    (!lines.is_empty()).then(|| format!("{title:?}{lines}"))
}

#[test]
fn gettext_accepts_the_translations() {
    let folder = Folder::with(&[]);
    for file in fs::read_dir("src/locales/po").unwrap() {
        let mut msgfmt = Command::new("msgfmt");
        msgfmt.arg("--check").arg(file.unwrap().path()).arg("-o").arg(folder.path("out.mo"));
        match msgfmt.output() {
            Err(error) if error.kind() == ErrorKind::NotFound => eprintln!("Skipped: no msgfmt."),
            ended => assert!(ended.as_ref().unwrap().status.success(), "{ended:?}"),
        }
    }
}

#[test]
fn a_count_chooses_among_three_plural_forms() {
    let abroad = Abroad::with(&[]);
    for (count, mark) in [1, 3, 5].into_iter().zip(MARKS) {
        abroad.0.write("p.zel", "check true\n".repeat(count));
        let said = abroad.run("test p.zel", "");
        assert!(said.contains(&format!("{mark}{count} ")), "{mark}{count}? {said}");
    }
}

#[test]
fn no_english_escapes_from_mistakes() {
    let (abroad, mut faults) = (Abroad::with(&[]), Vec::new());
    let files = fs::read_dir("tests/messages").unwrap().map(|entry| entry.unwrap().path());
    for file in BTreeSet::from_iter(files.filter(|it| it.extension().is_some_and(|it| it == "txt")))
    {
        for case in fs::read_to_string(file).unwrap().split("=== ").skip(1) {
            let (_title, program) = case.trim_end().split_once('\n').unwrap();
            faults.extend(abroad.fault_of_program(program));
        }
    }
    assert_no_faults(faults);
}

#[test]
fn no_english_escapes_from_what_programs_show() {
    let abroad = Abroad::with(&[("data.csv", DATA)]);
    assert_no_faults(TALKERS.iter().filter_map(|program| abroad.fault_of_program(program)));
}

#[test]
fn no_english_escapes_from_commands() {
    let files = [
        ("checks.zel", CHECKS),
        ("in/good.zel", "function f(n) { return n*n }\nfunction g() { forward 1 }\ng\nx = f(2)"),
        ("in/bad.zel", "function f(n) { repeat 9 { print n } }\n1 / 0"),
        ("in/broken.zel", "f("),
        ("in/unknown.zel", "prnit 1"),
        ("in/binary.zel", "\0\0\0\0\0\0\0\0\0"),
        ("data.csv", ""),
    ];
    let own = format!("{files:?} {} out marks index html", files.map(|it| it.1).join(" "));
    let abroad = Abroad::with(&files);
    let commands = [
        "lint in",
        "fmt --check in",
        "test checks.zel in",
        "grade checks.zel in",
        "grade checks.zel in -o out",
        "grade in/good.zel in",
        "--trace in/good.zel",
        "--step in/good.zel",
        "--sandbox -o a.svg in/good.zel",
        "--watch",
        "in",
        "in/god.zel",
        "data.csv",
        "homework x",
        "examples x",
        "--seed x",
        "--sed",
        "lint",
    ];
    let said = commands.map(|it| (it, abroad.run(it, ":vars\ny\n1 + 1\n:run\n")));
    let feedback = ["out/good.txt", "out/bad.txt", "out/broken.txt", "out/binary.txt"];
    let page = abroad.0.read("out/index.html");
    let tags_and_texts = page.split_once("</style>").unwrap().1.split(['<', '>']);
    let page = Vec::from_iter(tags_and_texts.step_by(2)).join("\n");
    let page = ["&quot;", "&lt;", "&gt;"].iter().fold(page, |text, it| text.replace(it, " "));
    let all = said.into_iter().chain(feedback.map(|it| (it, abroad.0.read(it))));
    let all = all.chain([("out/index.html", page)]);
    assert_no_faults(
        all.filter_map(|(title, said)| fault(title, &said, &format!("{own} {title}"))),
    );
}
