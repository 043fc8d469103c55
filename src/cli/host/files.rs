//! Opening files, and replacing them without ever leaving one half written.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::pipe::Interruptible;
use super::{console, machine};
use crate::runtime::{OpenFile, may_follow};
#[cfg(unix)]
pub use unix::tidy_up_when_ended;

// Two of the error numbers of Windows.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;

/// The temporary file of the save that is in progress.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

pub fn open(path: &Path) -> io::Result<OpenFile> {
    let about = fs::metadata(path)?;
    if about.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    if about.is_file() {
        let file = File::open(path).map_err(in_plain_words)?;
        return Ok(OpenFile { reader: Box::new(file), size: Some(about.len()) });
    }
    let path = path.to_owned();
    Ok(OpenFile { reader: Box::new(Interruptible::open(|| File::open(path))), size: None })
}

/// The names in a folder, in order. That of a folder ends with `/`.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            Some(if entry.path().is_dir() { name + "/" } else { name })
        })
        .collect();
    names.sort();
    names
}

/// The folder that a file is in, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file with what `write` produces, or leaves the old one whole. The new file keeps the
/// old one's permissions, and a link stays a link.
pub fn replace(
    path: &Path,
    write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        #[cfg(unix)]
        Some(old) if let Some(stream) = unix::own_output(old) => {
            let _ = console::flush();
            return fill(&stream, write);
        }
        // A device such as /dev/null must be written to, not replaced.
        Some(old) if !old.is_file() => {
            let _ = console::flush();
            return fill(&File::options().write(true).open(path)?, write);
        }
        _ => {}
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    #[cfg(unix)]
    tidy_up_when_ended();
    let new = temporary_beside(&path, old.as_ref())?;
    set_unfinished(Some(new.path().to_owned()));
    let filled = fill(new.as_file(), write);
    // Windows renames no file that is still open.
    let new = new.into_temp_path();
    let saved = filled.and_then(|()| rename(&new, &path));
    set_unfinished(None);
    saved
}

/// Adds to the end of a file, or leaves it as it was.
pub fn append(path: &Path, text: &str) -> io::Result<()> {
    /// Enough to tell the encoding, without reading a long log for each line.
    const SAMPLE: u64 = 16 << 10;
    let write: &mut dyn FnMut(&mut dyn Write) -> _ = &mut |out| out.write_all(text.as_bytes());
    let Some(old) = fs::metadata(path).ok().filter(Metadata::is_file) else {
        return replace(path, write);
    };
    let file = File::options().read(true).append(true).open(path).map_err(in_plain_words)?;
    let mut start = Vec::new();
    (&file).take(SAMPLE).read_to_end(&mut start)?;
    may_follow(&start, text)?;
    fill(&file, write).inspect_err(|_| {
        // On Windows, a file that is open for adding cannot be cut.
        drop(File::options().write(true).open(path).and_then(|file| file.set_len(old.len())));
    })
}

/// On Windows a virus scanner holds a new file for a moment, so this tries for about a second.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut pauses = (0..9).map(|round| std::time::Duration::from_millis(2 << round));
    loop {
        let Err(error) = fs::rename(from, to) else { return Ok(()) };
        let is_held = cfg!(windows)
            && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
        match pauses.next().filter(|_| is_held) {
            Some(pause) => std::thread::sleep(pause),
            // Only opening the file tells whether it is in use or forbidden.
            None if is_held => {
                return Err(File::options()
                    .write(true)
                    .open(to)
                    .err()
                    .map_or(error, in_plain_words));
            }
            None => return Err(error),
        }
    }
}

fn in_plain_words(error: io::Error) -> io::Error {
    match error.raw_os_error() {
        Some(SHARING_VIOLATION) if cfg!(windows) => {
            msg!("It is open in another program, such as Excel. Close it there, and try again.")
                .into()
        }
        _ => error,
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    use signal_hook::consts::{SIGQUIT, SIGTERM};
    use signal_hook::low_level;

    use crate::cli::host::{machine, quiet};

    /// Standard output or error, if it leads to this file, as `/dev/stdout` does under `>> log`.
    pub fn own_output(file: &Metadata) -> Option<File> {
        let streams =
            [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
        streams.into_iter().flatten().map(File::from).find(|stream| {
            stream.metadata().is_ok_and(|it| (it.dev(), it.ino()) == (file.dev(), file.ino()))
        })
    }

    /// From now on, a request to end first removes an unfinished file and restores the terminal.
    pub fn tidy_up_when_ended() {
        static LISTENING: std::sync::Once = std::sync::Once::new();
        LISTENING.call_once(|| {
            machine::on_signals(&[SIGTERM, SIGQUIT], |signal| {
                super::remove_unfinished();
                quiet::end_for_good();
                let _ = low_level::emulate_default_handler(signal);
            });
        });
    }
}

fn temporary_beside(path: &Path, old: Option<&Metadata>) -> io::Result<tempfile::NamedTempFile> {
    // Made as any new file is, as tempfile's own would be readable by their owner alone.
    let new = tempfile::Builder::new()
        .prefix(".zelva-")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = new.as_file().set_permissions(old.permissions());
    }
    Ok(new)
}

fn fill(file: &File, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(64 << 10, Stoppable(file));
    write(&mut writer)?;
    writer.flush()
}

/// Fails once the run must stop, however much is left to write.
struct Stoppable<'a>(&'a File);

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const PIECE: usize = 4 << 20;
        if machine::watch().is_raised() {
            return Err(ErrorKind::Other.into());
        }
        self.0.write(&bytes[..bytes.len().min(PIECE)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn set_unfinished(path: Option<PathBuf>) {
    if let Ok(mut unfinished) = UNFINISHED.lock() {
        *unfinished = path;
    }
}

/// For a process that is ending in the middle of a save.
pub fn remove_unfinished() {
    if let Some(path) = UNFINISHED.try_lock().ok().and_then(|mut path| path.take()) {
        let _ = fs::remove_file(path);
    }
}

/// Where Zelva keeps what it remembers between runs. It may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
    variable("ZELVA_HOME").or_else(|| {
        let all_programs = if cfg!(windows) {
            variable("APPDATA")
        } else if cfg!(target_os = "macos") {
            variable("HOME").map(|home| home.join("Library/Application Support"))
        } else {
            variable("XDG_DATA_HOME").or_else(|| Some(variable("HOME")?.join(".local/share")))
        };
        Some(all_programs?.join("zelva"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        fs::write(&path, "old").unwrap();
        let failed = replace(&path, &mut |out| {
            out.write_all(&[b'x'; 200_000])?;
            Err(ErrorKind::StorageFull.into())
        });
        assert_eq!(failed.unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(names_in(folder.path()), ["a.txt"]);
    }

    #[cfg(unix)]
    #[test]
    fn permissions_and_links_survive_a_save() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [real, link, new, plain] = ["r", "l", "n", "p"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o750)).unwrap();
        symlink(&real, &link).unwrap();
        replace(&link, &mut |out| out.write_all(b"new")).unwrap();
        assert_eq!((fs::read_to_string(&real).unwrap().as_str(), mode(&real)), ("new", 0o750));
        assert!(link.is_symlink());

        replace(&new, &mut |_| Ok(())).unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(mode(&new), mode(&plain));
    }
}
