//! The example scripts that are built into the program.

use std::path::Path;

use include_dir::{Dir, File};

use super::SCRIPTS;

/// The folders in `scripts` that are not topics.
const OTHER_FOLDERS: [&str; 3] = ["benchmarks", "homework", "lessons"];

pub struct Example {
    topic: &'static Dir<'static>,
    script: &'static File<'static>,
}

impl Example {
    pub fn name(&self) -> &'static str {
        name_of(self.script.path()).trim_end_matches(".zel")
    }

    pub fn topic(&self) -> &'static str {
        name_of(self.topic.path())
    }

    pub fn text(&self) -> String {
        String::from_utf8(super::contents_of(self.script)).unwrap_or_default()
    }

    pub fn summary(&self) -> String {
        self.text().lines().next().unwrap_or_default().trim_start_matches(['#', ' ']).to_owned()
    }

    /// The script, the files beside it that it names in quotes, and those that they name.
    pub fn files(&self) -> Vec<&'static File<'static>> {
        let mut files = vec![self.script];
        let mut next = 0;
        while let Some(file) = files.get(next) {
            let text = file.contents_utf8().filter(|_| is_script(file)).unwrap_or_default();
            for other in self.topic.files() {
                if text.contains(&format!("\"{}\"", name_of(other.path())))
                    && !files.contains(&other)
                {
                    files.push(other);
                }
            }
            next += 1;
        }
        files
    }
}

pub fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn is_script(file: &File) -> bool {
    name_of(file.path()).ends_with(".zel")
}

pub fn all() -> impl Iterator<Item = Example> {
    let topics = SCRIPTS.dirs().filter(|folder| !OTHER_FOLDERS.contains(&name_of(folder.path())));
    topics.flat_map(|topic| {
        topic.files().filter(|file| is_script(file)).map(move |script| Example { topic, script })
    })
}

pub fn exists(name: &str) -> bool {
    all().any(|example| example.name() == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_has_its_own_name_and_a_summary() {
        for example in all() {
            let name = example.name();
            assert_eq!(all().filter(|other| other.name() == name).count(), 1, "{name}");
            assert!(example.script.contents().starts_with(b"# "), "{name}");
        }
    }

    #[test]
    fn every_data_file_comes_with_some_example() {
        for file in all().flat_map(|example| example.topic.files()) {
            assert!(all().any(|example| example.files().contains(&file)), "{:?}", file.path());
        }
    }
}
