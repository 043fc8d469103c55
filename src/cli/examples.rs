//! `zelva examples`: the scripts that are built into the program.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use include_dir::{Dir, File};

use super::Status;
use super::host::{console, system_problem};
use crate::common::spelling::did_you_mean;
use crate::common::wording::shortened;
use crate::common::{Result, problem};
use crate::course::SCRIPTS;

/// The folders in `scripts` that are not topics.
const OTHER_FOLDERS: [&str; 3] = ["benchmarks", "homework", "lessons"];

struct Example {
    topic: &'static Dir<'static>,
    script: &'static File<'static>,
}

impl Example {
    fn name(&self) -> &'static str {
        name_of(self.script.path()).trim_end_matches(".zel")
    }

    fn summary(&self) -> &'static str {
        let first_line = self.script.contents_utf8().and_then(|text| text.lines().next());
        first_line.unwrap_or_default().trim_start_matches(['#', ' '])
    }

    /// The script, the files beside it that it names in quotes, and those that they name.
    fn files(&self) -> Vec<&'static File<'static>> {
        let mut files = vec![self.script];
        let mut next = 0;
        while let Some(file) = files.get(next) {
            let text = file.contents_utf8().filter(|_| is_script(file)).unwrap_or_default();
            for other in self.topic.files() {
                if text.contains(&format!("\"{}\"", name_of(other.path())))
                    && !files.contains(&other)
                {
                    files.push(other);
                }
            }
            next += 1;
        }
        files
    }
}

pub fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn is_script(file: &File) -> bool {
    name_of(file.path()).ends_with(".zel")
}

fn all() -> impl Iterator<Item = Example> {
    let topics = SCRIPTS.dirs().filter(|folder| !OTHER_FOLDERS.contains(&name_of(folder.path())));
    topics.flat_map(|topic| {
        topic.files().filter(|file| is_script(file)).map(move |script| Example { topic, script })
    })
}

pub fn exists(name: &str) -> bool {
    all().any(|example| example.name() == name)
}

pub fn list() -> Result<Status> {
    let width = all().map(|example| example.name().len()).max().unwrap_or(0);
    let room = if console::OUTPUT.is_terminal { console::screen().columns } else { usize::MAX };
    let (mut text, mut last_topic) = (String::new(), "");
    for example in all() {
        let topic = name_of(example.topic.path());
        if std::mem::replace(&mut last_topic, topic) != topic {
            text += &format!("{topic}\n");
        }
        text += &shortened(&format!("  {:width$}  {}", example.name(), example.summary()), room);
        text.push('\n');
    }
    console::print(&format!(
        "{text}\n`zelva examples NAME` writes one into this folder.\nThere is also a course, `zelva learn`, and for teachers `zelva homework`.\n"
    ))?;
    Ok(Status::Fine)
}

pub fn write(name: &str) -> Result<Status> {
    let name = name.trim_end_matches(".zel");
    let example = all().find(|example| example.name() == name).ok_or_else(|| {
        problem!("There is no example called \"{name}\".")
            .maybe_hint(did_you_mean(name, all().map(|example| example.name())))
            .hint("`zelva examples` lists them all.")
    })?;
    let status = write_new(example.files(), Path::new(""))?;
    if status == Status::Fine {
        console::print(&format!("Run it with: zelva {name}.zel\n"))?;
    }
    Ok(status)
}

/// Writes built-in files into a folder, but over none that is there.
pub fn write_new<'a>(
    files: impl IntoIterator<Item = &'a File<'a>>,
    folder: &Path,
) -> Result<Status> {
    let mut status = Status::Fine;
    for file in files {
        let path = folder.join(name_of(file.path()));
        let file_name = path.display();
        match create(&path, file.contents()) {
            Ok(()) => console::print(&format!("Wrote {file_name}\n"))?,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                console::complain(&system_problem(
                    &format!("{file_name} cannot be written"),
                    &error,
                ));
                return Ok(Status::Failed);
            }
            Err(_) if fs::read(&path).is_ok_and(|there| there == file.contents()) => {
                console::print(&format!("{file_name} is here already\n"))?;
            }
            Err(_) => {
                console::complain(
                    &problem!("You have a different {file_name} here, so it was left as it is.")
                        .hint("To get the original, rename yours or go to another folder."),
                );
                status = Status::Failed;
            }
        }
    }
    Ok(status)
}

/// Writes a file that must not exist yet, whole or not at all.
pub fn create(name: &Path, contents: &[u8]) -> io::Result<()> {
    let written = fs::File::create_new(name)?.write_all(contents);
    written.inspect_err(|_| drop(fs::remove_file(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_has_its_own_name_and_a_summary() {
        for example in all() {
            let name = example.name();
            assert_eq!(all().filter(|other| other.name() == name).count(), 1, "{name}");
            assert!(example.script.contents().starts_with(b"# "), "{name}");
        }
    }

    #[test]
    fn every_data_file_comes_with_some_example() {
        for file in all().flat_map(|example| example.topic.files()) {
            assert!(all().any(|example| example.files().contains(&file)), "{:?}", file.path());
        }
    }
}
