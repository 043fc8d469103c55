//! What is built in for reading: the examples, the lessons and the reference.

use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::course::examples::{self, name_of};
use crate::course::{self, Lesson};
use crate::library::help::{Entry, Part, parts};
use crate::library::{TOPICS, Topic};

#[wasm_bindgen]
pub fn catalogue() -> String {
    let examples = examples::all().map(|it| {
        json!({ "topic": it.topic(), "name": it.name(), "summary": it.summary(), "text": it.text() })
    });
    let catalogue = json!({
        "examples": Vec::from_iter(examples),
        "lessons": Vec::from_iter(course::built_in().iter().map(lesson)),
        "topics": Vec::from_iter(TOPICS.iter().map(topic)),
    });
    catalogue.to_string()
}

/// A file that comes with an example or a lesson.
pub fn file(name: &str) -> Option<Vec<u8>> {
    let of_lessons = course::built_in().into_iter().find_map(|lesson| {
        lesson.data().find(|(other, _)| other == name).map(|(_, content)| content.to_vec())
    });
    of_lessons.or_else(|| {
        let mut files = examples::all().flat_map(|example| example.files());
        files.find(|file| name_of(file.path()) == name).map(|file| file.contents().to_vec())
    })
}

fn lesson(lesson: &Lesson) -> Json {
    json!({
        "name": lesson.name,
        "title": lesson.introduction().0,
        "start": lesson.start(),
        "hints": lesson.hints(),
        "solution": lesson.solution(),
    })
}

fn topic(topic: &Topic) -> Json {
    let entry = |entry: Entry| {
        json!({
            "name": entry.name,
            "aliases": entry.aliases,
            "usage": entry.usage,
            "summary": entry.summary(),
            "parts": parts_of(&entry.docs),
        })
    };
    json!({
        "name": topic.name,
        "summary": topic.summary,
        "parts": parts_of(topic.introduction().unwrap_or_default()),
        "entries": Vec::from_iter(topic.entries().map(entry)),
    })
}

fn parts_of(markdown: &str) -> Json {
    let part = |part| match part {
        Part::Paragraph(text) => json!({ "kind": "paragraph", "text": text }),
        Part::Parameter { name, meaning } => {
            json!({ "kind": "parameter", "name": name, "text": meaning })
        }
        Part::Code { language, lines } => {
            let kind = if language == "output" { "output" } else { "code" };
            json!({ "kind": kind, "text": lines.join("\n") })
        }
    };
    parts(markdown).into_iter().map(part).collect()
}
