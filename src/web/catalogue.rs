//! What is built in for reading: the examples, the lessons and the reference.

use super::protocol::{Catalogue, Entry, Example, Lesson, Part, Topic};
use crate::course;
use crate::course::examples::{self, name_of};
use crate::library::{self, TOPICS, help};
use crate::runtime::Trait;

pub fn everything() -> Catalogue {
    let examples = examples::all().map(|it| Example {
        topic: it.topic(),
        name: it.name(),
        summary: it.summary(),
        text: it.text(),
    });
    Catalogue {
        examples: examples.collect(),
        lessons: course::built_in().into_iter().map(lesson).collect(),
        topics: TOPICS.iter().map(topic).collect(),
    }
}

/// A file that comes with an example or a lesson.
pub fn file(name: &str) -> Option<Vec<u8>> {
    let is_wanted = |other: &str| other.eq_ignore_ascii_case(name);
    let of_lessons = course::built_in().into_iter().find_map(|lesson| {
        lesson.data().find(|(other, _)| is_wanted(other)).map(|(_, content)| content.to_vec())
    });
    of_lessons.or_else(|| {
        let mut files = examples::all().flat_map(|example| example.files());
        files.find(|file| is_wanted(name_of(file.path()))).map(|file| file.contents().to_vec())
    })
}

fn lesson(lesson: course::Lesson) -> Lesson {
    let (title, explanation) = lesson.introduction();
    Lesson {
        title,
        explanation,
        start: lesson.start(),
        hints: lesson.hints(),
        solution: lesson.solution(),
        name: lesson.name,
    }
}

fn topic(topic: &library::Topic) -> Topic {
    let entry = |entry: help::Entry| Entry {
        name: entry.name,
        usage: entry.usage.to_string(),
        summary: entry.summary(),
        parts: parts_of(
            &entry.docs,
            library::find(entry.name).is_some_and(|it| it.has(Trait::Waits)),
        ),
        aliases: entry.aliases,
    };
    Topic {
        name: topic.name,
        summary: topic.summary.for_person(),
        parts: parts_of(topic.introduction().unwrap_or_default(), false),
        entries: topic.entries().map(entry).collect(),
    }
}

/// An example that the tests cannot run either `waits` for a person, or needs more than itself.
fn parts_of(markdown: &str, waits: bool) -> Vec<Part> {
    let part = |part| match part {
        help::Part::Paragraph(text) => Part::Paragraph { text },
        help::Part::Parameter { name, meaning } => {
            Part::Parameter { name: name.into(), text: meaning }
        }
        help::Part::Code { language: "output", lines } => Part::Output { text: lines.join("\n") },
        help::Part::Code { language, lines } => {
            Part::Code { text: lines.join("\n"), runs: waits || language == "zelva" }
        }
    };
    help::parts(markdown).into_iter().map(part).collect()
}
