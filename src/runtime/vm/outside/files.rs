//! Finding, reading and writing a program's files, with errors that a beginner can act on.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::common::spelling::closest;
use crate::common::{Message, Noun, Problem, Result, SourceId};
use crate::runtime::{OpenFile, Platform, Vm};

impl Vm {
    /// Opens a file in the current folder, or else beside the script that is running.
    pub fn open_file(&mut self, name: &str) -> Result<OpenFile> {
        self.find_file(name, self.span().source).map(|(file, _)| file)
    }

    /// [`Self::open_file`] for a given script, with the path at which the file was found.
    pub fn find_file(&mut self, name: &str, script: SourceId) -> Result<(OpenFile, PathBuf)> {
        let candidates = self.places_for(name, script)?;
        let mut refusal = None;
        for path in &candidates {
            self.refuse_script(path, script)?;
            match self.platform.open_file(path) {
                Ok(file) => return Ok((file, path.clone())),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        Err(refusal.map_or_else(
            || self.missing_file(name, &candidates),
            |error| file_problem(false, name, &error),
        ))
    }

    /// Whether [`Self::open_file`] would find a file.
    pub fn has_file(&mut self, name: &str) -> Result<bool> {
        let (script, mut refusal) = (self.span().source, None);
        for path in self.places_for(name, script)? {
            self.refuse_script(&path, script)?;
            match self.platform.has_file(&path) {
                Ok(true) => return Ok(true),
                found => refusal = refusal.or(found.err()),
            }
        }
        refusal.map_or(Ok(false), |error| Err(file_problem(false, name, &error)))
    }

    fn places_for(&mut self, name: &str, script: SourceId) -> Result<Vec<PathBuf>> {
        self.refuse_in_odds(msg!("A function inside `odds` cannot read files."))?;
        check_name(name)?;
        let folder = self.sources.get(script).path.as_deref().and_then(Path::parent);
        Ok([PathBuf::from(name)].into_iter().chain(folder.map(|it| it.join(name))).collect())
    }

    pub fn read_file(&mut self, name: &str) -> Result<Vec<u8>> {
        let file = self.open_file(name)?;
        self.read_to_end(file, name)
    }

    /// The whole of a file, or an error if it would not fit in memory, or never ends.
    pub fn read_to_end(&mut self, mut file: OpenFile, name: &str) -> Result<Vec<u8>> {
        const PIECE: u64 = 1 << 22;
        let what = noun!("the file \"{name}\"", name);
        self.watch.reserve(what.clone(), file.size.unwrap_or(0), 1)?;
        let mut bytes = Vec::with_capacity(file.size.unwrap_or(0) as usize);
        while file
            .reader
            .by_ref()
            .take(PIECE)
            .read_to_end(&mut bytes)
            .map_err(|error| file_problem(false, name, &error))?
            > 0
        {
            self.watch.check()?;
            if file.size < Some(bytes.len() as u64) {
                self.watch.reserve(what.clone(), bytes.len() as u64, 1)?;
            }
        }
        Ok(bytes)
    }

    /// Replaces a file with what `write` produces. If that fails or is stopped, the old file stays whole.
    pub fn write_file(
        &mut self,
        path: &Path,
        mut write: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let watch = self.watch.clone();
        self.change_file(path, |platform| {
            platform.write_file(path, &mut |out| {
                write(out)?;
                if watch.is_raised() { Err(ErrorKind::Other.into()) } else { Ok(()) }
            })
        })
    }

    pub fn append_file(&mut self, path: &Path, text: &str) -> Result<()> {
        self.change_file(path, |platform| platform.append_file(path, text))
    }

    fn change_file(
        &mut self,
        path: &Path,
        change: impl FnOnce(&mut dyn Platform) -> io::Result<()>,
    ) -> Result<()> {
        let name = path.to_string_lossy();
        check_name(&name)?;
        let written = change(self.outside(msg!("A function inside `odds` cannot save files."))?);
        written.map_err(|error| {
            self.watch.check().err().unwrap_or_else(|| file_problem(true, &name, &error))
        })
    }

    fn missing_file(&mut self, name: &str, candidates: &[PathBuf]) -> Problem {
        let problem = problem!("There is no file called \"{name}\".", name);
        let typed = Path::new(name);
        let mut nearby: Vec<String> = candidates
            .iter()
            .filter_map(|path| path.parent())
            .flat_map(|folder| {
                self.platform.list_folder(if folder.as_os_str().is_empty() {
                    Path::new(".")
                } else {
                    folder
                })
            })
            .filter(|file| !file.starts_with('.'))
            .collect();
        nearby.sort();
        nearby.dedup();
        let file_name = typed.file_name().unwrap_or_default().to_string_lossy();
        // Windows hides endings, so people leave one out, or have it twice.
        let same_start = nearby
            .iter()
            .map(String::as_str)
            .find(|file| Path::new(file).file_stem() == typed.file_name());
        if let Some(meant) =
            same_start.or_else(|| closest(&file_name, nearby.iter().map(String::as_str)))
        {
            return problem.hint(msg!(
                "Did you mean \"{meant}\"?",
                meant = typed.with_file_name(meant).display()
            ));
        }
        if nearby.iter().any(|file| Path::new(file).extension() == typed.extension()) {
            nearby.retain(|file| Path::new(file).extension() == typed.extension());
        }
        match &nearby[..] {
            [] => problem.hint(msg!(
                "A file is looked for in the current folder, and then beside the script."
            )),
            _ => problem.hint(msg!("Files nearby: {nearby}.", nearby = Noun::all_of(&nearby))),
        }
    }
}

/// In "C:\temp\new", `\t` and `\n` have become a tab and a line break.
fn check_name(name: &str) -> Result<()> {
    if name.contains(['\t', '\n', '\r']) {
        let meant = name.replace('\t', "\\t").replace('\n', "\\n").replace('\r', "\\r");
        return Err(problem!("In double quotes a backslash starts a special character such as `\\n`, so this is not the file name that it seems.")
            .hint(msg!("Single quotes keep every backslash: '{meant}'", meant)));
    }
    if name.is_empty() {
        return Err(problem!("The name of the file is empty."));
    }
    Ok(())
}

fn file_problem(is_saving: bool, name: &str, error: &io::Error) -> Problem {
    use ErrorKind::*;
    let failure = match is_saving {
        true => msg!("\"{name}\" cannot be saved.", name),
        false => msg!("\"{name}\" cannot be read.", name),
    };
    Problem::new(match (error.kind(), is_saving) {
        (Unsupported, _) => failure.then(Message::verbatim(error)),
        (NotFound | NotADirectory, true) => {
            msg!("\"{name}\" cannot be saved: its folder does not exist.", name)
        }
        (NotFound | NotADirectory, false) => {
            msg!("\"{name}\" cannot be read: its folder does not exist.", name)
        }
        (IsADirectory, true) => msg!("\"{name}\" cannot be saved: it is a folder.", name),
        (IsADirectory, false) => msg!("\"{name}\" cannot be read: it is a folder.", name),
        (PermissionDenied | ResourceBusy, true) => msg!(
            "\"{name}\" cannot be saved: you have no permission, or another program has it open.",
            name
        ),
        (PermissionDenied | ResourceBusy, false) => msg!(
            "\"{name}\" cannot be read: you have no permission, or another program has it open.",
            name
        ),
        (StorageFull | QuotaExceeded, true) => {
            msg!("\"{name}\" cannot be saved: the disk is full.", name)
        }
        (InvalidFilename | InvalidInput, true) => {
            msg!("\"{name}\" cannot be saved: that is not a possible name for a file.", name)
        }
        (InvalidFilename | InvalidInput, false) => {
            msg!("\"{name}\" cannot be read: that is not a possible name for a file.", name)
        }
        _ => failure.then(msg!("The system says: {error}.", error)),
    })
}
