//! Reading the scripts in a zip. Nothing is ever unpacked to the disk.

use std::collections::{BTreeSet, HashSet};
use std::io::{BufReader, Cursor, Read, Seek};

use oem_cp::code_table::DECODING_TABLE_CP852;
use zip::ZipArchive;

use super::collecting::{Found, Kind, is_script, is_zip};
use super::worker::Work;
use crate::cli::patterns;
use crate::cli::scripts::{self, Loaded};
use crate::common::wording::{size_in_words, with_thousands};
use crate::common::{Noun, Problem, Result};

/// A year group of a thousand, with ten files each.
const MOST_FILES: usize = 10_000;
/// Nobody nests folders deeper.
const MOST_DEPTH: usize = 32;
/// Some thirty thousand lines.
const MOST_SCRIPT_BYTES: u64 = 1 << 20;
/// For a student's own zip, which may also hold pictures.
const MOST_INNER_ZIP_BYTES: u64 = 32 << 20;
/// For all that is unpacked, as a few kilobytes can stand for gigabytes.
const MOST_BYTES: u64 = 256 << 20;

/// All that a zip holds. `place` stands for the zip itself.
pub fn contents(file: impl Read + Seek, place: &Found) -> Result<Vec<Found>> {
    let mut reading = Reading::default();
    reading.zip(BufReader::new(file), place)?;
    Ok(reading.found)
}

#[derive(Default)]
struct Reading {
    found: Vec<Found>,
    files: usize,
    bytes: u64,
}

impl Reading {
    fn zip(&mut self, file: impl Read + Seek, place: &Found) -> Result<()> {
        let mut zip = ZipArchive::new(file).map_err(|_| damaged(place))?;
        if zip.has_duplicate_names() {
            bail!("\"{zip}\" holds two files of the same name.", zip = place.path);
        }
        if self.files + zip.len() > MOST_FILES {
            bail!(
                "\"{zip}\" holds more than {count} file."
                    | "\"{zip}\" holds more than {count} files.",
                count = with_thousands(MOST_FILES),
                zip = place.path
            );
        }
        self.files += zip.len();
        let mut paths = Vec::from_iter(zip.file_names_raw().map(path_of));
        if paths.iter().any(|path| path.matches('/').count() > MOST_DEPTH) {
            return Err(damaged(place));
        }
        // A folder that holds only hidden files is as good as empty.
        let hiding = paths.iter().filter(|it| !["", it].contains(&shown_part(it)));
        paths.extend(BTreeSet::from_iter(hiding.map(|it| shown_part(it).to_owned())));
        let shown = paths.iter().map(|it| shown_part(it));
        let folders = shown.flat_map(|it| it.match_indices('/').map(|(at, _)| it.split_at(at + 1)));
        let filled = HashSet::<_>::from_iter(folders.filter(|it| !it.1.is_empty()).map(|it| it.0));
        for (index, path) in paths.iter().enumerate().filter(|it| !filled.contains(&**it.1)) {
            let parts = path.split('/').filter(|it| !["", ".", ".."].contains(it));
            let mut found = Found {
                parts: place.parts.iter().cloned().chain(parts.map(Into::into)).collect(),
                path: if place.is_packed { format!("{}/{path}", place.path) } else { path.clone() },
                is_packed: true,
                kind: if path.ends_with('/') { Kind::EmptyFolder } else { Kind::Other },
            };
            let name = found.name().to_owned();
            let kind = if shown_part(path) != path {
                Ok(Kind::Hidden)
            } else if is_script(path) {
                let quoted = Noun::verbatim(format!("\"{name}\""));
                self.unpack(&mut zip, index, &found, MOST_SCRIPT_BYTES)
                    .and_then(|bytes| scripts::read_text(quoted, name, &*bytes))
                    .map(|Loaded { name, text, .. }| Kind::Script(Work::Packed { name, text }))
            } else if is_zip(path) && !place.is_packed {
                let bytes = self.unpack(&mut zip, index, &found, MOST_INNER_ZIP_BYTES);
                match bytes.and_then(|bytes| self.zip(Cursor::new(bytes), &found)) {
                    Ok(()) => continue,
                    Err(problem) => Err(problem),
                }
            } else {
                self.found.push(found);
                continue;
            };
            found.kind = kind.unwrap_or_else(Kind::Unreadable);
            self.found.push(found);
            if self.bytes > MOST_BYTES && !place.is_packed {
                let size = size_in_words(MOST_BYTES);
                bail!(
                    "The scripts and zips in \"{zip}\" have more than {size} in all.",
                    zip = place.path,
                    size
                );
            }
        }
        if paths.is_empty() {
            self.found.push(Found { kind: Kind::EmptyFolder, ..place.clone() });
        }
        Ok(())
    }

    /// The size that a zip claims for a file is not believed.
    fn unpack(
        &mut self,
        zip: &mut ZipArchive<impl Read + Seek>,
        index: usize,
        file: &Found,
        most: u64,
    ) -> Result<Vec<u8>> {
        let (name, mut bytes) = (file.name(), Vec::new());
        if self.bytes > MOST_BYTES {
            return Err(damaged(file));
        }
        let entry = zip.by_index(index).map_err(|_| damaged(file))?;
        if entry.is_symlink() {
            bail!("\"{name}\" is only a link to another file.", name);
        }
        let read = entry.take(most + 1).read_to_end(&mut bytes);
        self.bytes += bytes.len() as u64;
        if read.map_err(|_| damaged(file))? as u64 > most {
            bail!(
                "\"{name}\" is too large: in a zip it can have at most {size}.",
                name,
                size = size_in_words(most)
            );
        }
        Ok(bytes)
    }
}

/// Czech and Slovak Windows still write the names in a zip as DOS did.
fn path_of(raw: &[u8]) -> String {
    let old = |_| oem_cp::decode_string_complete_table(raw, &DECODING_TABLE_CP852);
    patterns::readable(String::from_utf8(raw.to_vec()).unwrap_or_else(old)).replace('\\', "/")
}

/// A path up to its first hidden part.
fn shown_part(path: &str) -> &str {
    let is_shown =
        |part: &&str| !Kind::is_hidden(part.trim_end_matches('/')) || part.ends_with("./");
    &path[..path.split_inclusive('/').take_while(is_shown).map(str::len).sum()]
}

fn damaged(file: &Found) -> Problem {
    problem!("\"{name}\" cannot be unpacked.", name = file.name())
        .hint(msg!("The zip may be damaged, have a password, or be packed in an unusual way."))
}
