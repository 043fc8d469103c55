//! Reading the scripts that a command names, and saying what is wrong with one that is no script.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::arguments::CommandLine;
use super::host::files::{folder_of, names_in};
use super::host::system_problem;
use crate::common::decoding::decode;
use crate::common::spelling::closest;
use crate::common::wording::{listed, size_in_words};
use crate::common::{Problem, Result};
use crate::course::examples;
use crate::session::Script;

/// Over a million lines. Anything longer is data, or a device that never ends.
const MOST_SCRIPT_BYTES: u64 = 64 << 20;

/// The text of a program, with where it came from.
pub struct Loaded {
    pub name: String,
    pub path: Option<PathBuf>,
    pub text: String,
}

impl Loaded {
    pub fn typed(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), path: None, text }
    }

    pub fn script(&self) -> Script<'_> {
        Script { name: &self.name, path: self.path.clone(), text: &self.text }
    }
}

/// Reads a script; `-` is the piped input.
pub fn read(path: &Path) -> Result<Loaded> {
    if path == Path::new("-") {
        return Ok(Loaded::typed("<input>", read_text("The input", io::stdin())?));
    }
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(
            problem!("\"{name}\" is a folder, not a script.", name).maybe_hint(scripts_in(path))
        );
    }
    let file = File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => missing(path),
        _ => system_problem(&format!("\"{name}\" cannot be read"), &error),
    })?;
    refuse_other_kinds(path)?;
    Ok(Loaded { text: read_text(&format!("\"{name}\""), file)?, name, path: Some(path.to_owned()) })
}

/// [`read`] for the first word on the command line, which may have been meant as a command.
pub fn read_first_word(word: &Path) -> Result<Loaded> {
    let (typed, command_line) = (word.to_string_lossy(), CommandLine::command());
    let commands =
        command_line.get_subcommands().filter(|it| !it.is_hide_set()).map(clap::Command::get_name);
    let meant = match &*typed {
        "format" => Some("fmt"),
        "version" => Some("--version"),
        "repl" => Some(""),
        _ => closest(&typed, commands),
    };
    match meant.filter(|_| !word.exists() && !word.with_extension("zel").exists()) {
        Some(meant) => Err(problem!("There is no command or file called \"{typed}\".", typed)
            .hint(msg!(
                "Did you mean `{trim_end}`?",
                trim_end = format!("zelva {meant}").trim_end()
            ))),
        None => read(word),
    }
}

/// The paths, with each folder replaced by all the scripts below it.
pub fn below(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut scripts = Vec::new();
    let mut waiting: Vec<PathBuf> = paths.iter().rev().cloned().collect();
    while let Some(path) = waiting.pop() {
        if !path.is_dir() {
            scripts.extend(matching(&path).unwrap_or_else(|| vec![path]));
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

/// The files that a name such as `*.zel` stands for. The shells of Windows leave that to programs.
fn matching(pattern: &Path) -> Option<Vec<PathBuf>> {
    let (start, end) = pattern.file_name()?.to_str()?.split_once('*')?;
    let fits = |name: &String| name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end));
    let names = names_in(folder_of(pattern)).into_iter().filter(fits);
    let files: Vec<_> =
        names.map(|name| pattern.with_file_name(name)).filter(|it| it.is_file()).collect();
    (!files.is_empty() && !pattern.exists()).then_some(files)
}

pub fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zel"))
}

fn read_text(what: &str, source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let read = source.take(MOST_SCRIPT_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|error| system_problem(&format!("{what} cannot be read"), &error))?;
    if bytes.len() as u64 > MOST_SCRIPT_BYTES {
        bail!(
            "{what} is too long: a script can have at most {most_script_bytes}.",
            what,
            most_script_bytes = size_in_words(MOST_SCRIPT_BYTES)
        );
    }
    let text = decode(&bytes);
    if text.bytes().take(1024).filter(|&byte| byte == 0).count() > 1 {
        return Err(
            problem!("{what} is not text, so it cannot be a script.", what).hint(PLAIN_TEXT)
        );
    }
    Ok(text)
}

const PLAIN_TEXT: &str =
    "Write a script in a text editor, and save it as plain text, ending in .zel.";

fn refuse_other_kinds(path: &Path) -> Result<()> {
    let name = path.display();
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (kind, hint) = match &*ending {
        "png" | "gif" | "bmp" | "jpg" | "jpeg" => {
            ("a picture", format!("If it is a pixel program, run it with: zelva pixels \"{name}\""))
        }
        "svg" => ("a picture", "A web browser can show it.".to_owned()),
        "csv" | "tsv" => {
            ("a table", format!("To look at it, start `zelva` and type: load '{name}'"))
        }
        "doc" | "docx" | "odt" | "rtf" | "pdf" => ("a document", PLAIN_TEXT.to_owned()),
        _ => return Ok(()),
    };
    Err(problem!("\"{name}\" is {kind}, not a script.", name, kind).hint(hint))
}

fn missing(path: &Path) -> Problem {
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
        Some(format!("Did you mean \"{}\"?", path.with_file_name(meant).display()))
    } else if examples::exists(stem) {
        Some(format!("There is an example of that name. `zelva examples {stem}` writes it here."))
    } else if !is_script(path) && typed.contains([' ', '(', '+', '*']) {
        Some("To run code without a file, put -e before it.".to_owned())
    } else {
        scripts_in(folder)
    };
    problem!("There is no file called \"{path}\".", path = path.display()).maybe_hint(hint)
}

fn scripts_in(folder: &Path) -> Option<String> {
    let mut names = names_in(folder);
    names.retain(|name| is_script(Path::new(name)));
    let place = if folder == Path::new(".") { "this" } else { "that" };
    (!names.is_empty()).then(|| format!("Scripts in {place} folder: {}.", listed(&names, "and")))
}
