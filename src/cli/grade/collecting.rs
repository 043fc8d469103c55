//! Finding all that was handed in: in files, folders, patterns and zips.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::worker::Work;
use super::{archive, results};
use crate::cli::host::files::folder_of;
use crate::cli::host::system_failure;
use crate::cli::patterns::{inside, matching, name_of, readable, without_added_ending};
use crate::cli::scripts;
use crate::common::{Problem, Result};

/// A file, or a folder that has none.
#[derive(Clone)]
pub struct Found {
    /// Its folders from the top, zips among them, and its name.
    pub parts: Vec<String>,
    /// As it was typed, or as the zip has it.
    pub path: String,
    pub is_packed: bool,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Script(Work),
    /// It was handed in as a script or a zip, in vain.
    Unreadable(Problem),
    Checks,
    Other,
    EmptyFolder,
    Hidden,
    LinkToFolder,
    /// It lies beside those that were named, and a shell's pattern may have missed it.
    Overlooked,
}

impl Kind {
    /// A Mac puts a `._eva.zel` of its own beside each file, or into `__MACOSX`.
    pub fn is_hidden(name: &str) -> bool {
        name.starts_with('.') || name == "__MACOSX"
    }
}

impl Found {
    fn at(path: &Path, kind: Kind) -> Self {
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let mut parts = Vec::new();
        for part in &whole {
            if part == ".." {
                parts.truncate(parts.len().max(2) - 1)
            } else {
                parts.push(readable(part))
            }
        }
        Self { parts, path: readable(path), is_packed: false, kind }
    }

    pub fn name(&self) -> &str {
        self.parts.last().map_or("", |name| name)
    }

    pub fn is_work(&self) -> bool {
        matches!(self.kind, Kind::Script(_) | Kind::Unreadable(_))
    }
}

pub fn is_script(name: &str) -> bool {
    without_added_ending(name).to_ascii_lowercase().ends_with(".zel")
}

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

pub struct Collection {
    pub found: Vec<Found>,
    /// The submissions and zips that cannot be told for scripts by their names.
    pub private: Vec<PathBuf>,
    checks: PathBuf,
    results: Option<PathBuf>,
    seen: HashSet<PathBuf>,
}

impl Collection {
    pub fn of(checks: &Path, paths: &[PathBuf], results: Option<&Path>) -> Result<Self> {
        let (found, private, seen) = Default::default();
        let (checks, results) = (identity(checks), results.map(identity));
        let mut all = Self { found, private, checks, results, seen };
        let expanded = paths.iter().map(|path| matching(path).unwrap_or_else(|| vec![path.into()]));
        let named = Vec::from_iter(expanded.flatten());
        for path in &named {
            path.symlink_metadata().map_err(|_| scripts::missing(path))?;
            all.add(path, true);
        }
        if named.len() > 1 || named != paths {
            all.add_overlooked(&named);
        }
        Ok(all)
    }

    /// A file that `is_named` is a submission whatever its ending.
    fn add(&mut self, path: &Path, is_named: bool) {
        if self.seen.insert(identity(path)) && !results::is_result(path) {
            let kind = self.look_at(path, is_named).unwrap_or_else(|it| Some(Kind::Unreadable(it)));
            self.found.extend(kind.map(|kind| Found::at(path, kind)));
        }
    }

    /// `None` if it has added what is inside instead.
    fn look_at(&mut self, path: &Path, is_named: bool) -> Result<Option<Kind>> {
        let name = name_of(path);
        let failure = |error| system_failure(msg!("\"{name}\" cannot be read.", name), &error);
        let is_by_mac = name.starts_with("._") || path.iter().any(|part| part == "__MACOSX");
        Ok(Some(if is_by_mac || !is_named && Kind::is_hidden(&name) {
            Kind::Hidden
        } else if identity(path) == self.checks {
            Kind::Checks
        } else if path.is_dir() && path.is_symlink() && !is_named {
            Kind::LinkToFolder
        } else if path.is_dir() {
            let (paths, before) = (inside(path).map_err(failure)?, self.found.len());
            paths.iter().for_each(|inner| self.add(inner, false));
            let is_empty = paths.iter().all(|it| Kind::is_hidden(&name_of(it)));
            let is_empty = is_empty && self.found.len() == before + paths.len();
            return Ok((is_empty && !self.is_for_results(path)).then_some(Kind::EmptyFolder));
        } else if !(is_named || is_script(&name) || is_zip(&name)) {
            Kind::Other
        } else if !path.exists() {
            bail!("\"{name}\" is a link to a file that is not there.", name);
        } else if !path.is_file() {
            bail!("\"{name}\" is a pipe or a device, not an ordinary file.", name);
        } else {
            self.private.extend((!scripts::is_script(path)).then(|| path.to_owned()));
            if !is_zip(&name) {
                return Ok(Some(Kind::Script(Work::File(path.into()))));
            }
            let file = File::open(path).map_err(failure)?;
            self.found.extend(archive::contents(file, &Found::at(path, Kind::Other))?);
            return Ok(None);
        }))
    }

    fn is_for_results(&self, folder: &Path) -> bool {
        self.results == Some(identity(folder)) || results::is_result(&folder.join(results::TABLE))
    }

    /// `*.zel` misses `JAN.ZEL` in most shells, and `*/du.zel` a folder that has `ukol.zel`.
    fn add_overlooked(&mut self, named: &[PathBuf]) {
        let files = Vec::from_iter(named.iter().filter(|path| is_script(&name_of(path))));
        let mut folders = Vec::from_iter(files.iter().filter_map(|file| file.parent()));
        folders.dedup();
        let is_odd = |it: &PathBuf| is_script(&name_of(it)) && !name_of(it).ends_with(".zel");
        let mut missed =
            Vec::from_iter(folders.iter().flat_map(|it| inside(it)).flatten().filter(is_odd));
        let shape = |file: &Path| {
            let name = without_added_ending(&name_of(file)).to_lowercase();
            Some((file.parent()?.parent()?.to_owned(), name))
        };
        if let Some(first) = files.first().and_then(|file| shape(file))
            && files.iter().all(|file| shape(file).as_ref() == Some(&first))
        {
            missed.extend(inside(&first.0).into_iter().flatten().filter(|it| {
                let is_taken = folders.contains(&&**it) || self.checks.starts_with(identity(it));
                it.is_dir() && !is_taken && !self.is_for_results(it)
            }));
        }
        missed.retain(|it| !Kind::is_hidden(&name_of(it)) && self.seen.insert(identity(it)));
        self.found.extend(missed.iter().map(|path| Found::at(path, Kind::Overlooked)));
    }
}

/// One name for all the ways to write a path. Two links to one file are still two submissions.
fn identity(path: &Path) -> PathBuf {
    let real = match path.file_name() {
        Some(name) => fs::canonicalize(folder_of(path)).map(|folder| folder.join(name)),
        None => fs::canonicalize(path),
    };
    real.unwrap_or_else(|_| path.to_owned())
}
