//! Reading the scripts that a command names, and saying what is wrong with one that is no script.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::arguments::CommandLine;
use super::host::files::{folder_of, names_in};
use super::host::system_failure;
use super::patterns::matching;
use crate::common::decoding::{decode, is_mixed};
use crate::common::spelling::closest;
use crate::common::wording::size_in_words;
use crate::common::{Message, Noun, Problem, Result};
use crate::course::examples;
use crate::session::Script;

/// Over a million lines. Anything longer is data, or a device that never ends.
const MOST_SCRIPT_BYTES: u64 = 64 << 20;

/// The text of a program, with where it came from.
pub struct Loaded {
    pub name: String,
    pub path: Option<PathBuf>,
    pub text: String,
    /// Some letters of the file are spoilt in `text`.
    pub has_mixed_encodings: bool,
}

impl Loaded {
    pub fn typed(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), path: None, text, has_mixed_encodings: false }
    }

    pub fn script(&self) -> Script<'_> {
        Script { name: &self.name, path: self.path.clone(), text: &self.text }
    }
}

/// Reads a script; `-` is the piped input.
pub fn read(path: &Path) -> Result<Loaded> {
    if path == Path::new("-") {
        return read_text(noun!("the input"), msg!("<input>").for_person(), io::stdin());
    }
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(
            problem!("\"{name}\" is a folder, not a script.", name).maybe_hint(scripts_in(path))
        );
    }
    let quoted = Noun::verbatim(format!("\"{name}\""));
    let file = File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => missing(path),
        _ => unreadable(quoted.clone(), &error),
    })?;
    refuse_other_kinds(path)?;
    Ok(Loaded { path: Some(path.to_owned()), ..read_text(quoted, name, file)? })
}

/// [`read`] for the first word on the command line, which may have been meant as a command.
pub fn read_first_word(word: &Path) -> Result<Loaded> {
    if word.exists() || word.with_extension("zel").exists() {
        return read(word);
    }
    let (typed, command_line) = (word.to_string_lossy(), CommandLine::command());
    let commands =
        command_line.get_subcommands().filter(|it| !it.is_hide_set()).map(clap::Command::get_name);
    let meant = match &*typed {
        "format" => Some("fmt"),
        "version" => Some("--version"),
        "repl" => Some(""),
        _ => closest(&typed, commands),
    };
    match meant {
        Some(meant) => Err(problem!("There is no command or file called \"{typed}\".", typed)
            .hint(msg!("Did you mean `{meant}`?", meant = format!("zelva {meant}").trim_end()))),
        None => read(word),
    }
}

/// The paths, with each folder replaced by all the scripts below it.
pub fn below(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut scripts = Vec::new();
    let mut waiting: Vec<PathBuf> = paths.iter().rev().cloned().collect();
    while let Some(path) = waiting.pop() {
        if !path.is_dir() {
            let mut files = matching(&path).unwrap_or_default();
            files.retain(|it| it.is_file());
            scripts.extend(if files.is_empty() { vec![path] } else { files });
            continue;
        }
        let names = names_in(&path).into_iter().rev().filter(|name| !name.starts_with('.'));
        let inside = names.map(|name| path.join(name.trim_end_matches('/')));
        // A link to a folder could lead in a circle.
        waiting
            .extend(inside.filter(|it| if it.is_dir() { !it.is_symlink() } else { is_script(it) }));
    }
    scripts
}

/// [`below`], for a command whose results would mislead if a script were missing from them.
pub fn existing_below(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let scripts = below(paths);
    match scripts.iter().find(|path| !path.exists()) {
        Some(path) => Err(missing(path)),
        None if scripts.is_empty() => Err(no_scripts()),
        None => Ok(scripts),
    }
}

pub fn no_scripts() -> Problem {
    problem!("There are no scripts there: no file's name ends in .zel.")
}

pub fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zel"))
}

pub fn read_text(file: Noun, name: String, source: impl Read) -> Result<Loaded> {
    let mut bytes = Vec::new();
    if let Err(error) = source.take(MOST_SCRIPT_BYTES + 1).read_to_end(&mut bytes) {
        return Err(unreadable(file, &error));
    }
    if bytes.len() as u64 > MOST_SCRIPT_BYTES {
        let size = size_in_words(MOST_SCRIPT_BYTES);
        bail!("{file} is too long: a script can have at most {size}.", file, size);
    }
    let text = decode(&bytes);
    if text.bytes().take(1024).filter(|&byte| byte == 0).count() > 1 {
        return Err(
            problem!("{file} is not text, so it cannot be a script.", file).hint(PLAIN_TEXT)
        );
    }
    Ok(Loaded { name, path: None, text, has_mixed_encodings: is_mixed(&bytes) })
}

fn unreadable(file: Noun, error: &io::Error) -> Problem {
    system_failure(msg!("{file} cannot be read.", file), error)
}

const PLAIN_TEXT: Message =
    msg!("Write a script in a text editor, and save it as plain text, ending in .zel.");

fn refuse_other_kinds(path: &Path) -> Result<()> {
    let name = path.display();
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let picture = || problem!("\"{name}\" is a picture, not a script.", name);
    Err(match &*ending {
        "png" | "gif" | "bmp" | "jpg" | "jpeg" => picture()
            .hint(msg!("If it is a pixel program, run it with: zelva pixels \"{name}\"", name)),
        "svg" => picture().hint(msg!("A web browser can show it.")),
        "csv" | "tsv" | "xlsx" | "xls" | "ods" => {
            problem!("\"{name}\" is a table, not a script.", name)
                .hint(msg!("To look at it, start `zelva` and type: load '{name}'", name))
        }
        "doc" | "docx" | "odt" | "rtf" | "pdf" => {
            problem!("\"{name}\" is a document, not a script.", name).hint(PLAIN_TEXT)
        }
        _ => return Ok(()),
    })
}

pub fn missing(path: &Path) -> Problem {
    let (folder, typed) = (folder_of(path), path.file_name().unwrap_or_default().to_string_lossy());
    let names = names_in(folder);
    let scripts = names.iter().map(String::as_str).filter(|name| name.contains(".zel"));
    // Windows hides endings, so people leave one out, or end up with `a.zel.txt`.
    let longer = scripts.clone().find(|name| name.starts_with(&format!("{typed}.")));
    let nearest = || {
        closest(&typed, scripts.clone())
            .or_else(|| closest(&format!("{typed}.zel"), scripts.clone()))
    };
    let stem = typed.trim_end_matches(".zel");
    let hint = if let Some(meant) = longer.or_else(nearest) {
        Some(msg!("Did you mean \"{file}\"?", file = path.with_file_name(meant).display()))
    } else if examples::exists(stem) {
        Some(msg!(
            "There is an example of that name. `zelva examples {name}` writes it here.",
            name = stem
        ))
    } else if !is_script(path) && typed.contains([' ', '(', '+', '*']) {
        Some(msg!("To run code without a file, put -e before it."))
    } else {
        scripts_in(folder)
    };
    problem!("There is no file called \"{path}\".", path = path.display()).maybe_hint(hint)
}

fn scripts_in(folder: &Path) -> Option<Message> {
    let mut names = names_in(folder);
    names.retain(|name| is_script(Path::new(name)));
    let scripts = Noun::all_of(&names);
    (!names.is_empty()).then(|| {
        if folder == Path::new(".") {
            msg!("Scripts in this folder: {scripts}.", scripts)
        } else {
            msg!("Scripts in that folder: {scripts}.", scripts)
        }
    })
}
