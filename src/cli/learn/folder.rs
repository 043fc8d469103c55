//! A course on disk: the learner's files, with the lessons in a folder beside them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::cli::examples::create;
use crate::cli::host::files::{self, names_in};
use crate::cli::host::system_failure;
use crate::common::{Problem, Result};
use crate::course::{self, Lesson};

const USUAL_FOLDER: &str = "zelva-course";
const LESSONS: &str = "lessons";

pub struct Course {
    pub folder: PathBuf,
    lessons_folder: PathBuf,
    pub lessons: Vec<Lesson>,
}

impl Course {
    /// Writes whatever is missing, and changes no file that the learner has touched.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let is_here = has_lessons(Path::new(LESSONS));
        let folder =
            folder.unwrap_or(Path::new(if is_here { "" } else { USUAL_FOLDER })).to_owned();
        let lessons_folder =
            if has_lessons(&folder) { folder.clone() } else { folder.join(LESSONS) };
        if !lessons_folder.exists() {
            write_built_in(&folder).map_err(|error| unwritable(&lessons_folder, &error))?;
        }
        let names = folders_in(&lessons_folder);
        let lessons = names.map(|name| read_lesson(&lessons_folder.join(&name), name));
        let course = Self { lessons: lessons.collect::<Result<_>>()?, folder, lessons_folder };
        if course.lessons.is_empty() {
            bail!(
                "There are no lessons in \"{folder}\".",
                folder = course.lessons_folder.display()
            );
        }
        for lesson in &course.lessons {
            let (path, start) = (course.work_of(lesson), lesson.start());
            create_if_missing(&path, start.as_bytes())?;
            if fs::read(&path).is_ok_and(|work| work != start.as_bytes() && lesson.is_start(&work))
            {
                // It is in another language.
                course.reset(lesson)?;
            }
            for (name, bytes) in lesson.data() {
                create_if_missing(&course.folder.join(name), bytes)?;
            }
        }
        Ok(course)
    }

    /// The learner's file.
    pub fn work_of(&self, lesson: &Lesson) -> PathBuf {
        self.folder.join(format!("{}.zel", lesson.name))
    }

    pub fn folder_of(&self, lesson: &Lesson) -> PathBuf {
        self.lessons_folder.join(&lesson.name)
    }

    /// Starts a lesson again. Gives the copy of the learner's work, unless there was none to keep.
    pub fn reset(&self, lesson: &Lesson) -> Result<Option<PathBuf>> {
        let (path, start) = (self.work_of(lesson), lesson.start());
        let copy = match fs::read(&path) {
            Ok(work) if lesson.is_start(&work) => None,
            Ok(work) => Some(self.keep_copy(lesson, &work)?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(unwritable(&path, &error)),
        };
        files::replace(&path, &mut |file| file.write_all(start.as_bytes()))
            .map_err(|error| unwritable(&path, &error))?;
        Ok(copy)
    }

    fn keep_copy(&self, lesson: &Lesson, work: &[u8]) -> Result<PathBuf> {
        let mut number = 1;
        loop {
            let copy = self.folder.join(format!("{}.old{number}.zel", lesson.name));
            match create(&copy, work) {
                Ok(()) => return Ok(copy),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(unwritable(&copy, &error)),
            }
        }
    }
}

fn folders_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let names = names_in(folder).into_iter().filter(|name| !name.starts_with('.'));
    let mut folders =
        Vec::from_iter(names.filter_map(|it| it.strip_suffix('/').map(str::to_owned)));
    // Lesson 10 comes after lesson 9, with or without a leading zero.
    let number =
        |name: &str| name.split(|it: char| !it.is_ascii_digit()).next()?.parse::<u64>().ok();
    folders.sort_by_key(|name| (number(name), name.clone()));
    folders.into_iter()
}

fn has_lessons(folder: &Path) -> bool {
    folders_in(folder).any(|name| folder.join(name).join(course::START).is_file())
}

fn read_lesson(folder: &Path, name: String) -> Result<Lesson> {
    let names =
        names_in(folder).into_iter().filter(|it| !it.starts_with('.') && !it.ends_with('/'));
    let files = names.map(|name| match fs::read(folder.join(&name)) {
        Ok(bytes) => Ok((name, bytes.into())),
        Err(error) => Err(system_failure(
            msg!("\"{path}\" cannot be read.", path = folder.join(name).display()),
            &error,
        )),
    });
    Lesson::new(name, files.collect::<Result<_>>()?)
}

/// The lessons appear all at once, so that an interruption cannot leave half a course.
fn write_built_in(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let unfinished = tempfile::Builder::new().prefix(".zelva-").tempdir_in(folder)?;
    let lessons = unfinished.path().join(LESSONS);
    for lesson in course::built_in() {
        fs::create_dir_all(lessons.join(&lesson.name))?;
        for (name, bytes) in &lesson.files {
            fs::write(lessons.join(&lesson.name).join(name), bytes)?;
        }
    }
    crate::cli::host::files::rename(&lessons, &folder.join(LESSONS))
}

fn create_if_missing(path: &Path, bytes: &[u8]) -> Result<()> {
    match create(path, bytes) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(unwritable(path, &error)),
        _ => Ok(()),
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Problem {
    system_failure(msg!("\"{path}\" cannot be written.", path = path.display()), error)
}
