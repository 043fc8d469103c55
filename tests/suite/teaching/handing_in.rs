//! Everyone is marked or named, and the results harm nothing.

use std::io::{Cursor, Write};

use crate::program::Folder;

const CHECKS: (&str, &str) = ("checks.zel", "task \"a\" { check answer() == 42 }");
const RIGHT: &str = "answer = () => 42";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each row's name and total, and what the teacher is told.
fn marks(folder: &Folder, paths: &[&str]) -> (String, String) {
    let ran = folder.run(&[&["grade", "checks.zel", "-o", "out"], paths].concat());
    ran.says(0, "The marks are in");
    let table = folder.read("out/marks.csv");
    let rows = table.lines().skip(1).map(|row| Vec::from_iter(row.rsplit(';').take(2)).join(" "));
    (Vec::from_iter(rows).join(", "), ran.errors)
}

#[test]
fn odd_names_are_marked_and_the_rest_is_named() {
    let folder = Folder::with(&[
        CHECKS,
        ("in/JAN.ZEL", RIGHT),
        ("in/du.zel.txt", RIGHT),
        ("in/eva.zel", ""),
        ("in/._eva.zel", "\0\0"),
        ("in/petr.docx", ""),
    ]);
    for path in ["in", "in/*.zel"] {
        let (rows, told) = marks(&folder, &[path]);
        assert_eq!(rows, "JAN 1, du 1, eva 0");
        assert!(told.contains("._eva.zel") && told.contains("petr.docx") == (path == "in"));
    }
    folder.write("in/ota.zel", RIGHT);
    let (rows, told) = marks(&folder, &["in/eva.zel", "in/ota.zel"]);
    assert!(rows == "eva 0, ota 1" && told.contains("JAN.ZEL") && told.contains("du.zel.txt"));
}

#[test]
fn a_folder_is_a_pupil_unless_it_holds_a_class() {
    let folder = Folder::with(&[
        CHECKS,
        ("in/4A/eva/du.zel", RIGHT),
        ("in/4A/eva/pictures/a.png", ""),
        ("in/4A/jan/old/du.zel", ""),
        ("in/4A/petr/du.docx", ""),
        ("in/4B/ada.zel", RIGHT),
        ("in/4B/ida.zel", RIGHT),
        ("in/4B/ota.zel", ""),
    ]);
    std::fs::create_dir(folder.path("in/4A/zoe")).unwrap();
    assert_eq!(marks(&folder, &["in"]).0, "eva 1, jan 0, petr 0, zoe 0, ada 1, ida 1, ota 0");
    assert!(folder.read("out/petr.txt").contains("du.docx"));
    assert_eq!(marks(&folder, &["in/**/du.zel"]).0, "eva 1, jan 0");
    assert!(marks(&folder, &["in/4A/*/du.zel"]).1.contains("petr"));
}

#[test]
#[cfg(target_os = "linux")]
fn pipes_dead_links_and_old_encodings_get_rows() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[CHECKS, ("in/a.zel", RIGHT)]);
    for (name, text) in [(&b"\x8aimon.zel"[..], RIGHT), (b"\x8eofie.zel", "")] {
        std::fs::write(folder.path("in").join(std::ffi::OsStr::from_bytes(name)), text).unwrap();
    }
    std::os::unix::fs::symlink("nowhere", folder.path("in/dead.zel")).unwrap();
    std::process::Command::new("mkfifo").arg(folder.path("in/pipe.zel")).status().unwrap();
    for path in ["in", "in/*.zel"] {
        assert_eq!(marks(&folder, &[path]).0, "a 1, dead 0, pipe 0, Šimon 1, Žofie 0");
    }
    assert!(folder.read("out/dead.txt").contains("link"));
}

#[test]
fn a_zip_is_read_as_the_systems_hand_it_out() {
    let (folder, right) = (Folder::with(&[CHECKS]), RIGHT.as_bytes());
    let moodle = zip(&[
        ("Eva Nova\u{301}_11_assignsubmission_file_/du.zel", right),
        ("Eva Nova\u{301}_11_assignsubmission_onlinetext_/onlinetext.html", b""),
        ("Eva Nová_12_assignsubmission_file/du.zel", b""),
        ("Jan Král_13_assignsubmission_file_/du.pdf", b""),
        ("Ota Malý_14_assignsubmission_file_du.zel", right),
        ("Ida Bílá_15_assignsubmission_file_/du.zip", &zip(&[("du/du.zel", right)])),
        ("Ema Tichá_16_assignsubmission_file_/.DS_Store", b""),
        ("__MACOSX/x/._du.zel", b"\0\0"),
    ]);
    folder.write("moodle.zip", moodle);
    let rows = "Eva Nová 1, Eva Nová 0, Jan Král 0, Ota Malý 1, Ida Bílá 1, Ema Tichá 0";
    assert_eq!(marks(&folder, &["moodle.zip"]).0, rows);
    assert!(folder.read("out/Eva Nová-2.txt").contains(": 0 of 1"));

    let files = [("du1\\123456-Nova_Eva-du.zel", right), ("du1\\654321-Kral_Jan-du.doc", b"")];
    folder.write("is.ZIP", zip(&files));
    assert_eq!(marks(&folder, &["is.ZIP"]).0, "Nova Eva 1, Kral Jan 0");
}

#[test]
fn a_zip_has_limits_and_reaches_nothing_outside() {
    let folder = Folder::with(&[CHECKS, ("bad.zip", "PK")]);
    let padded = |size| (RIGHT.to_owned() + &" ".repeat(size - RIGHT.len())).into_bytes();
    let (fits, over) = (padded(1 << 20), padded((1 << 20) + 1));
    let spy = b"answer = () => 42 if read_text(\"a.zip\") != \"\" else 42";
    folder.write("a.zip", zip(&[("../fits.zel", &fits), ("/over.zel", &over), ("spy.zel", spy)]));
    assert_eq!(marks(&folder, &["a.zip"]).0, "fits 1, over 0, spy 0");
    assert!(folder.read("out/over.txt").contains("too large"));
    assert!(folder.read("out/spy.txt").contains("private"));
    assert_eq!(folder.names(), ["a.zip", "bad.zip", "checks.zel", "out"]);
    assert!(!folder.path("../fits.zel").exists());
    folder.run(&["grade", "checks.zel", "bad.zip"]).says(2, "cannot be unpacked");
    let names = Vec::from_iter((0..=10_000).map(|number| number.to_string()));
    folder.write("many.zip", zip(&Vec::from_iter(names.iter().map(|it| (&**it, &b""[..])))));
    folder.run(&["grade", "checks.zel", "many.zip"]).says(2, "more than 10,000 files");
}

#[test]
fn results_replace_and_hide_only_results() {
    let reader = "answer = () => number(read_text(\"words.txt\"))";
    let spy = "answer = () => 42 if read_text(\"words-2.txt\") != \"\" else 0";
    let own = [("words.txt", "42"), ("index.html", "<p>Welcome")];
    let folder = Folder::with(&[CHECKS, own[0], own[1], ("words.zel", reader), ("spy.zel", spy)]);
    for _ in 0..2 {
        folder.run(&["grade", "checks.zel", ".", "-o", "."]).says(0, "index-2.html");
        assert!(folder.read("marks.csv").ends_with("spy.zel;0;0;spy\r\nwords.zel;1;1;words\r\n"));
        own.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
        assert_eq!(folder.names().len(), 9);
    }
}
