//! Patterns such as `*/du.zel`, which the shells of Windows leave to programs.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use unicode_normalization::UnicodeNormalization;

use crate::common::decoding::decode;

/// What a pattern stands for, whatever the case of its letters. A path that exists is no pattern.
pub fn matching(pattern: &Path) -> Option<Vec<PathBuf>> {
    if pattern.symlink_metadata().is_ok() || !readable(pattern).contains(['*', '?', '[']) {
        return None;
    }
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let mut found = vec![PathBuf::new()];
    for part in pattern {
        let wanted = Pattern::new(&readable(part)).ok();
        let fits = |path: &PathBuf| {
            let name = name_of(path);
            let names = [&*name, without_added_ending(&name)];
            wanted
                .as_ref()
                .is_some_and(|it| names.iter().any(|name| it.matches_with(name, options)))
        };
        let step = |folder: PathBuf| match folder.join(part) {
            _ if part == "**" => folders_below(folder),
            exact if exact.symlink_metadata().is_ok() => vec![exact],
            _ => inside(&folder).into_iter().flatten().filter(fits).collect(),
        };
        found = found.into_iter().flat_map(step).collect();
    }
    found.retain(|path| !path.as_os_str().is_empty());
    (!found.is_empty()).then_some(found)
}

fn folders_below(top: PathBuf) -> Vec<PathBuf> {
    // A link to a folder could lead in a circle.
    let is_plain = |it: &PathBuf| it.is_dir() && !it.is_symlink() && !name_of(it).starts_with('.');
    let inner = inside(&top).into_iter().flatten().filter(is_plain).flat_map(folders_below);
    [top].into_iter().chain(inner).collect()
}

/// All that a folder holds, in order. The empty path is the current folder.
pub fn inside(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(Path::new(".").join(folder))?;
    let paths = entries.map(|entry| Ok(folder.join(entry?.file_name())));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// A name as text, also if it is in an old encoding or has its accents apart, as on a Mac.
pub fn readable(name: impl AsRef<OsStr>) -> String {
    let name = name.as_ref();
    name.to_str().map_or_else(|| decode(name.as_encoded_bytes()), Into::into).nfc().collect()
}

pub fn name_of(path: &Path) -> String {
    readable(path.file_name().unwrap_or_default())
}

/// `du.zel` for the `du.zel.txt` that Notepad makes of it.
pub fn without_added_ending(name: &str) -> &str {
    if name.to_ascii_lowercase().ends_with(".zel.txt") { &name[..name.len() - 4] } else { name }
}
