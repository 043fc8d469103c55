//! The scripts that are open in the editor, and places in them as the protocol counts them.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value as Json, json};

use crate::assist::Navigation;
use crate::cli::host::{Sandbox, files};
use crate::common::{Diagnostic, Result, Source, SourceId, Span};
use crate::runtime::{OpenFile, Platform};
use crate::session::{Script, Session};

/// Their texts, by their addresses.
#[derive(Clone, Default)]
pub struct Documents(BTreeMap<String, Rc<str>>);

/// One script, with a session of its own in which to read it.
pub struct Document {
    pub address: String,
    pub source: Source,
    pub session: Session,
    pub all: Documents,
}

impl Documents {
    /// Gives the address of the script that a notification has opened, changed, saved or closed.
    pub fn follow(&mut self, method: &str, news: &Json) -> Option<String> {
        let address = news["textDocument"]["uri"].as_str()?.to_owned();
        let text = match method {
            "textDocument/didOpen" => &news["textDocument"]["text"],
            "textDocument/didChange" => &news["contentChanges"].as_array()?.last()?["text"],
            "textDocument/didClose" => return self.0.remove(&address).map(|_| address),
            _ => return Some(address),
        };
        self.0.insert(address.clone(), text.as_str()?.into());
        Some(address)
    }

    pub fn addresses(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn open(&self, address: &str) -> Option<Document> {
        Some(self.document(address, self.0.get(address)?))
    }

    pub fn document(&self, address: &str, text: &str) -> Document {
        let path = path_of(address);
        let guard = Sandbox::new(path.as_deref().map(files::folder_of));
        let name = path.as_deref().map_or(address.into(), Path::to_string_lossy).into_owned();
        Document {
            address: address.to_owned(),
            source: Source::new(SourceId::default(), &name, path, text),
            session: Session::new(Box::new(Editor { open: self.clone(), guard })),
            all: self.clone(),
        }
    }

    /// The address by which the editor knows a file, and its text if it is open.
    pub fn find(&self, path: &Path) -> (String, Option<&str>) {
        let is_it = |address: &str| path_of(address).is_some_and(|it| real(&it) == real(path));
        let open = self.0.iter().find(|(address, _)| is_it(address));
        open.map_or_else(|| (address_of(path), None), |(it, text)| (it.clone(), Some(&**text)))
    }
}

impl Document {
    pub fn with_script<T>(&mut self, work: impl FnOnce(&mut Session, Script) -> T) -> T {
        let Source { name, path, text, .. } = &self.source;
        work(&mut self.session, Script { name, path: path.clone(), text })
    }

    pub fn navigation(&mut self) -> Result<Navigation> {
        self.with_script(Navigation::of)
    }

    /// The byte of a position, whose column is in UTF-16 units.
    pub fn byte(&self, position: &Json) -> usize {
        let number = |name: &str| position[name].as_u64().unwrap_or(0) as usize;
        let text = &self.source.text;
        if number("line") >= self.source.line_of(text.len() as u32) {
            return text.len();
        }
        let (line, mut units) = (self.source.line_bytes(number("line") + 1), 0);
        let past = text[line.clone()].char_indices().find(|(_, letter)| {
            units += letter.len_utf16();
            units > number("character")
        });
        past.map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn range(&self, span: Span) -> Json {
        range(self.session.vm.sources.get(span.source), span.bytes())
    }

    pub fn location(&self, span: Span) -> Json {
        let path = self.session.vm.sources.get(span.source).path.as_deref();
        let address = path.map_or(self.address.clone(), |path| self.all.find(path).0);
        json!({ "uri": address, "range": self.range(span) })
    }
}

pub fn range(source: &Source, bytes: std::ops::Range<usize>) -> Json {
    let position = |byte: usize| {
        let line = source.line_of(byte as u32);
        let before = source.text.get(source.line_bytes(line).start..byte).unwrap_or_default();
        json!({ "line": line - 1, "character": before.encode_utf16().count() })
    };
    json!({ "start": position(bytes.start), "end": position(bytes.end) })
}

fn real(path: &Path) -> PathBuf {
    std::fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

fn path_of(address: &str) -> Option<PathBuf> {
    let path = percent_decode_str(address.strip_prefix("file://")?).decode_utf8().ok()?;
    Some(match path.strip_prefix('/') {
        Some(on_drive) if cfg!(windows) => on_drive.into(),
        Some(_) => path.into_owned().into(),
        None => format!("//{path}").into(),
    })
}

fn address_of(path: &Path) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path =
        path.strip_prefix("//").map_or(format!("/{}", path.trim_start_matches('/')), Into::into);
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}

/// Gives a script the files that it uses, as they stand in the editor.
struct Editor {
    open: Documents,
    /// Opening a stranger's script must not reach for the network.
    guard: Sandbox,
}

impl Platform for Editor {
    fn print(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn report(&mut self, _: &Diagnostic) {}

    fn open_file(&mut self, path: &Path) -> io::Result<OpenFile> {
        self.guard.refuse_remote(path)?;
        match self.open.find(path).1 {
            // The editor's current folder says nothing of where the script will be run.
            _ if path.is_relative() => Err(ErrorKind::NotFound.into()),
            Some(text) => Ok(OpenFile::in_memory(text.into())),
            None if path.is_file() => files::open(path),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn list_folder(&mut self, folder: &Path) -> Vec<String> {
        let may_look = folder.is_absolute() && self.guard.refuse_remote(folder).is_ok();
        if may_look { files::names_in(folder) } else { Vec::new() }
    }

    fn identity_of(&mut self, path: &Path) -> PathBuf {
        real(path)
    }
}
