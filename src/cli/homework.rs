//! `zelva homework`: the homework packs that are built into the program.

use std::fs;
use std::path::Path;

use include_dir::Dir;

use super::examples::write_new;
use super::host::{console, system_failure};
use super::{Status, print_line};
use crate::common::spelling::did_you_mean;
use crate::common::{Language, Result};
use crate::course::SCRIPTS;
use crate::course::examples::name_of;

fn packs() -> impl Iterator<Item = &'static Dir<'static>> {
    SCRIPTS.get_dir("homework").into_iter().flat_map(Dir::dirs)
}

pub fn list() -> Result<Status> {
    let mut text = String::new();
    for pack in packs() {
        let statement = pack.get_file(pack.path().join("statement.md"));
        let title = statement.and_then(|file| file.contents_utf8()?.lines().next());
        let title = Language::of_person().text(title.unwrap_or_default());
        text += &format!("{:8} {}\n", name_of(pack.path()), title.trim_start_matches(['#', ' ']));
    }
    console::print(&(text + "\n"))?;
    print_line(msg!("`zelva homework NAME` writes one into a folder of that name."))?;
    Ok(Status::Fine)
}

pub fn write(name: &str) -> Result<Status> {
    let pack = packs().find(|pack| name_of(pack.path()) == name).ok_or_else(|| {
        problem!("There is no homework called \"{name}\".", name)
            .maybe_hint(did_you_mean(name, packs().map(|pack| name_of(pack.path()))))
            .hint(msg!("`zelva homework` lists them all."))
    })?;
    fs::create_dir_all(name)
        .map_err(|error| system_failure(msg!("The folder {name} cannot be made.", name), &error))?;
    let status = write_new(pack.files(), Path::new(name))?;
    if status == Status::Fine {
        print_line(msg!("Give your students everything but solution.zel."))?;
        let command = format!("zelva grade {name}/checks.zel {name}/solution.zel");
        print_line(msg!("Try the marking with: {command}", command))?;
    }
    Ok(status)
}
