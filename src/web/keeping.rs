//! What the page needs to take in files, and to give out a course folder.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::common::decoding;
use crate::course::{self, SCRIPTS, examples};

#[wasm_bindgen]
pub fn decode_script(bytes: &[u8]) -> String {
    decoding::decode(bytes)
}

#[wasm_bindgen]
pub fn has_mixed_encodings(bytes: &[u8]) -> bool {
    decoding::is_mixed(bytes)
}

/// Takes one of the paths that the functions below give.
#[wasm_bindgen]
pub fn built_in_file(path: &str) -> Vec<u8> {
    SCRIPTS.get_file(path).map(|file| file.contents().to_vec()).unwrap_or_default()
}

/// Every file of the lessons, by its path in a course folder.
#[wasm_bindgen]
pub fn course_paths() -> Vec<String> {
    let folders = SCRIPTS.get_dir("lessons").into_iter().flat_map(|lessons| lessons.dirs());
    folders.flat_map(|folder| folder.files()).map(|it| it.path().display().to_string()).collect()
}

/// The files that a lesson reads.
#[wasm_bindgen]
pub fn paths_of_lesson(name: &str) -> Vec<String> {
    let lessons = course::built_in();
    let data = lessons.iter().filter(|lesson| lesson.name == name).flat_map(|it| it.data());
    data.map(|(file, _)| format!("lessons/{name}/{file}")).collect()
}

/// The files that an example reads.
#[wasm_bindgen]
pub fn paths_of_example(name: &str) -> Vec<String> {
    let files = examples::all().filter(|it| it.name() == name).flat_map(|it| it.files());
    files.skip(1).map(|file| file.path().display().to_string()).collect()
}
