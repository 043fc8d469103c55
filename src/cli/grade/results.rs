//! Writing the results, over nothing but earlier ones.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::marks::Marks;
use super::{page, pupils};
use crate::cli::host::{console, files, system_failure};
use crate::cli::patterns::name_of;
use crate::common::Result;

pub const TABLE: &str = "marks.csv";
const PAGE: &str = "index.html";
/// At four bytes to a letter, a name still fits into the 255 of most file systems.
const LONGEST_NAME: usize = 60;

/// Gives the paths of the table and the page.
pub fn write(marks: &Marks, folder: &Path) -> Result<[PathBuf; 2]> {
    // Some file systems ignore case.
    let mut taken = HashSet::new();
    let mut save = |name: &str, text: &str| {
        let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
        let numbered = (2..).map(|number| format!("{stem}-{number}.{ending}"));
        let is_foreign = |path: &Path| path.symlink_metadata().is_ok() && !is_result(path);
        let is_free =
            |name: &String| !is_foreign(&folder.join(name)) && taken.insert(name.to_lowercase());
        let path = folder
            .join([name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default());
        if is_foreign(&folder.join(name)) {
            let other = name_of(&path);
            console::note(msg!(
                "\"{name}\" is not from `zelva grade`, so it is kept, and \"{other}\" is written instead.",
                name,
                other
            ));
        }
        let written = files::replace(&path, &mut |file| file.write_all(text.as_bytes()));
        written.map(|()| path.clone()).map_err(|error| {
            system_failure(msg!("\"{path}\" cannot be written.", path = path.display()), &error)
                .hint(msg!("If it is open in another program, such as Excel, close it there."))
        })
    };
    for submission in &marks.submissions {
        save(&format!("{}.txt", feedback_stem(&submission.title)), &marks.feedback(submission))?;
    }
    let page = save(PAGE, &page::of(marks))?;
    Ok([save(TABLE, &marks.csv())?, page])
}

/// A name that every system allows.
fn feedback_stem(title: &str) -> String {
    let before_brackets = title.split_once(" (").filter(|_| title.ends_with(')'));
    let stem = before_brackets.map_or_else(|| pupils::stem(title), |it| it.0);
    let stem = stem.replace(['/', '\\', ':', '<', '>', '"', '|', '?', '*'], "-");
    let surplus = stem.chars().count().saturating_sub(LONGEST_NAME);
    let stem = String::from_iter(stem.chars().skip(surplus).skip_while(|it| ".-".contains(*it)));
    let word = stem.trim_end_matches(|it: char| it.is_ascii_digit()).to_lowercase();
    // Windows keeps these for devices.
    let is_refused = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&&*word);
    if is_refused || stem.is_empty() { stem + "_" } else { stem }
}

/// Whether `zelva grade`, of any release, wrote this file. Its name and its start must both agree.
pub fn is_result(file: &Path) -> bool {
    const BYTES_EXAMINED: u64 = 16 << 10;
    let name = name_of(file).to_lowercase();
    let Some((stem, ending @ ("txt" | "csv" | "html"))) = name.rsplit_once('.') else {
        return false;
    };
    let mut start = Vec::new();
    let mut read = || File::open(file)?.take(BYTES_EXAMINED).read_to_end(&mut start);
    if !file.is_file() || read().is_err() {
        return false;
    }
    let start = String::from_utf8_lossy(&start);
    let is_named = |usual: &str| {
        let number = stem.strip_prefix(&usual.to_lowercase());
        number.is_some_and(|it| it.chars().all(|it| it == '-' || it.is_ascii_digit()))
    };
    match ending {
        "csv" => {
            is_named("marks") && start.starts_with("\u{feff}file;") && start.contains(";total")
        }
        "html" => is_named("index") && start.contains(page::POLICY),
        _ => {
            let heading = start.split_once("\n\n").and_then(|it| it.0.rsplit_once(": "));
            heading.is_some_and(|(title, score)| {
                let numbers = score.split(' ').filter(|it| it.parse::<f64>().is_ok()).count();
                numbers == 2 && is_named(&feedback_stem(title))
            })
        }
    }
}
