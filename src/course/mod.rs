//! A course: lessons, each an exercise with its checks, hints and solution.
//!
//! A lesson is a folder of files, whose form is described in `docs/teachers.md` and never changes.

pub mod examples;
mod first_release;
pub mod translating;
#[cfg(any(test, target_arch = "wasm32"))]
mod wanted;

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::common::decoding::decode;
use crate::common::{Language, Result};
use crate::grading::Attempt;
use crate::session::{Script, Session};

pub const START: &str = "start.zel";
pub const CHECKS: &str = "checks.zel";
pub const HINTS: &str = "hints.txt";
pub const SOLUTION: &str = "solution.zel";

/// All of `scripts/`, which is built into the program.
pub static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// The name of a file, and its bytes.
pub type File = (String, Cow<'static, [u8]>);

pub struct Lesson {
    /// The name of its folder, such as `01_hello`.
    pub name: String,
    pub files: Vec<File>,
}

/// The lessons of the built-in course, in order.
pub fn built_in() -> Vec<Lesson> {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let folders = SCRIPTS.get_dir("lessons").into_iter().flat_map(Dir::dirs);
    let lesson = |folder: &'static Dir| Lesson {
        name: name_of(folder.path()),
        files: folder.files().map(|file| (name_of(file.path()), file.contents().into())).collect(),
    };
    folders.map(lesson).collect()
}

/// One of the files in [`SCRIPTS`], with its prose in a language.
pub fn translated(name: &str, text: &str, language: Language) -> String {
    match language == Language::ENGLISH {
        true => text.to_owned(),
        false => translating::file(name, text, &mut |english| language.text(english)),
    }
}

/// The bytes of a built-in file, for the person at the screen.
pub fn contents_of(file: &include_dir::File) -> Vec<u8> {
    let name = examples::name_of(file.path());
    let text = file.contents_utf8().map(|text| translated(name, text, Language::of_person()));
    text.map_or_else(|| file.contents().to_vec(), String::into_bytes)
}

impl Lesson {
    /// Fails unless the files make a lesson.
    pub fn new(name: String, files: Vec<File>) -> Result<Self> {
        let lesson = Self { name, files };
        match [START, CHECKS].into_iter().find(|name| lesson.text_of(name).is_none()) {
            Some(missing) => Err(problem!(
                "The lesson {name} has no file {missing}.",
                name = lesson.name,
                missing
            )
            .hint(msg!(
                "Each lesson is a folder with at least {start} and {checks}.",
                start = START,
                checks = CHECKS
            ))),
            None => Ok(lesson),
        }
    }

    fn text_of(&self, name: &str) -> Option<String> {
        let (_, bytes) = self.files.iter().find(|(file, _)| file == name)?;
        Some(decode(bytes).replace("\r\n", "\n"))
    }

    /// A lesson is stored in one language, and translated as it is used.
    fn told(&self, name: &str, language: Language) -> Option<String> {
        Some(translated(name, &self.text_of(name)?, language))
    }

    /// What the learner starts from. The comment at its top explains the exercise.
    pub fn start(&self) -> String {
        self.told(START, Language::of_person()).unwrap_or_default()
    }

    /// Whether this is the start, in whichever language.
    pub fn is_start(&self, work: &[u8]) -> bool {
        let is_start_in =
            |language| self.told(START, language).is_some_and(|it| it.as_bytes() == work);
        [Language::of_person()].into_iter().chain(Language::all()).any(is_start_in)
    }

    pub fn solution(&self) -> Option<String> {
        self.told(SOLUTION, Language::of_person())
    }

    /// The title, and the rest of the comment at the top of the start.
    pub fn introduction(&self) -> (String, String) {
        let start = self.start();
        let comment = start.lines().map_while(|line| line.strip_prefix('#'));
        let mut lines = comment.map(|line| line.strip_prefix(' ').unwrap_or(line));
        let title = lines.next().unwrap_or(&self.name).to_owned();
        (title, Vec::from_iter(lines).join("\n").trim_matches('\n').to_owned())
    }

    /// The paragraphs of the hints, the gentlest first.
    pub fn hints(&self) -> Vec<String> {
        let text = self.told(HINTS, Language::of_person()).unwrap_or_default();
        let lines: Vec<&str> = text.lines().collect();
        let paragraphs = lines.split(|line| line.trim().is_empty());
        paragraphs.filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n")).collect()
    }

    /// The files that the exercise reads, which belong beside the learner's work.
    pub fn data(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|(name, _)| !name.ends_with(".zel") && name != HINTS)
    }

    /// Runs the learner's work in a new session, and then the checks. `Ok` means that the lesson
    /// is done; an error is the first thing to mend. `folder` is where the lesson's files are.
    pub fn attempt(
        &self,
        session: &mut Session,
        work: Script,
        folder: Option<&Path>,
    ) -> Result<()> {
        self.begin(session, work, folder).1
    }

    /// [`Self::attempt`], for a session that may pause.
    pub fn begin(
        &self,
        session: &mut Session,
        work: Script,
        folder: Option<&Path>,
    ) -> (Attempt, Result<()>) {
        let (text, path) = (
            self.told(CHECKS, Language::of_person()).unwrap_or_default(),
            folder.map(|it| it.join(CHECKS)),
        );
        Attempt::start(session, work, Script { name: CHECKS, path, text: &text })
    }
}

#[cfg(test)]
mod answers;
#[cfg(test)]
mod tests;
