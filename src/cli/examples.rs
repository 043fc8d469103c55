//! `zelva examples`: the scripts that are built into the program.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use include_dir::File;

use super::host::{console, system_failure};
use super::{Status, print_line};
use crate::common::Result;
use crate::common::spelling::did_you_mean;
use crate::common::wording::shortened;
use crate::course::examples::{all, name_of};

pub fn list() -> Result<Status> {
    let width = all().map(|example| example.name().len()).max().unwrap_or(0);
    let room = if console::OUTPUT.is_terminal { console::screen().columns } else { usize::MAX };
    let (mut text, mut last_topic) = (String::new(), "");
    for example in all() {
        let topic = example.topic();
        if std::mem::replace(&mut last_topic, topic) != topic {
            text += &format!("{topic}\n");
        }
        text += &shortened(&format!("  {:width$}  {}", example.name(), example.summary()), room);
        text.push('\n');
    }
    console::print(&(text + "\n"))?;
    print_line(msg!("`zelva examples NAME` writes one into this folder."))?;
    print_line(msg!("There is also a course, `zelva learn`, and for teachers `zelva homework`."))?;
    Ok(Status::Fine)
}

pub fn write(name: &str) -> Result<Status> {
    let name = name.trim_end_matches(".zel");
    let example = all().find(|example| example.name() == name).ok_or_else(|| {
        problem!("There is no example called \"{name}\".", name)
            .maybe_hint(did_you_mean(name, all().map(|example| example.name())))
            .hint(msg!("`zelva examples` lists them all."))
    })?;
    let status = write_new(example.files(), Path::new(""))?;
    if status == Status::Fine {
        print_line(msg!("Run it with: zelva {name}.zel", name))?;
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
        let contents = crate::course::contents_of(file);
        match create(&path, &contents) {
            Ok(()) => print_line(msg!("Wrote {file_name}", file_name))?,
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                console::complain(&system_failure(
                    msg!("{file_name} cannot be written.", file_name),
                    &error,
                ));
                return Ok(Status::Failed);
            }
            Err(_) if fs::read(&path).is_ok_and(|there| there == contents) => {
                print_line(msg!("{file_name} is here already", file_name))?;
            }
            Err(_) => {
                console::complain(
                    &problem!(
                        "You have a different {file_name} here, so it was left as it is.",
                        file_name
                    )
                    .hint(msg!("To get the original, rename yours or go to another folder.")),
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
