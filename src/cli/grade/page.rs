//! The marks and drawings as one web page that needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::marks::{Marked, Marks};
use crate::common::wording::visible;
use crate::common::{Message, Result, Watch};
use crate::domain::picture::{Motion, Picture};
use crate::grading::points_text;

/// About 30,000 lines. A larger drawing is turned into pixels, so that the page still opens quickly.
const MOST_BYTES_AS_SVG: u64 = 1 << 20;
/// About a million lines, which only an endless loop draws. It is left out.
const MOST_BYTES_SHOWN: u64 = 32 << 20;

/// It keeps a browser from running or fetching anything, and tells our page from others.
pub const POLICY: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"#;

const HEAD: &str = r#"<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.4 system-ui, sans-serif; color: #1f2328; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse }
th, td { border: 1px solid #d0d7de; padding: .25rem .7rem; text-align: right }
th:first-child { text-align: left; overflow-wrap: anywhere }
thead th { position: sticky; top: 0; background: #f6f8fa; vertical-align: bottom }
tbody th, small { font-weight: normal }
small, figcaption { color: #59636e }
.passed { background: #dafbe1 }
.failed { background: #ffebe9 }
section { border-top: 1px solid #d0d7de; margin-top: 1.5rem }
h2 { font-size: 1.15rem; overflow-wrap: anywhere }
figure { display: inline-block; margin: 0 1rem .5rem 0; width: 10rem; vertical-align: top }
img { width: 100%; aspect-ratio: 1; object-fit: contain; border: 1px solid #d0d7de }
figure.wrong { width: 28rem; max-width: 100% }
.wrong img { aspect-ratio: 68 / 38 }
pre { background: #f6f8fa; padding: 1rem; overflow-x: auto }
summary { cursor: pointer }
</style>
"#;

/// An image that holds its own data. A browser runs nothing that is inside an image.
pub fn address_of(picture: &Picture, watch: &Watch) -> Result<String> {
    let (kind, bytes) = match picture.bytes() {
        size if size > MOST_BYTES_SHOWN || picture.is_blank() => return Ok(String::new()),
        size if size > MOST_BYTES_AS_SVG => ("png", picture.to_png(watch)?),
        _ => ("svg+xml", picture.to_svg(Motion::Still, watch)?.into_bytes()),
    };
    Ok(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
}

pub fn of(marks: &Marks) -> String {
    let heading = |name: &str, points| {
        let most = said(msg!("of {points}", points = points_text(points)));
        format!("<th>{}<br><small>{most}</small></th>", escaped(name))
    };
    let headings: String =
        marks.tasks.iter().map(|task| heading(&task.name, task.points)).collect();
    let numbered = || marks.submissions.iter().enumerate();
    let rows: String = numbered().map(|(number, it)| row(marks, number, it)).collect();
    let sections: String = numbered().map(|(number, it)| section(marks, number, it)).collect();
    let notes = marks.skipped.iter().map(Message::for_person).chain([marks.advice()]);
    let notes = notes
        .filter(|it| !it.is_empty())
        .map(|it| format!("<p><small>{}</small></p>\n", escaped(&it)));
    let notes = String::from_iter(notes);
    let (checks, count) = (&marks.title, marks.submissions.len());
    let [language, title, name, about, pupil] = [
        msg!("en"),
        msg!("Marks: {checks}", checks),
        msg!("Marks"),
        msg!(
            "{count} submission, checked by {checks}."
                | "{count} submissions, checked by {checks}.",
            count,
            checks
        ),
        msg!("name"),
    ]
    .map(said);
    format!(
        "<!doctype html>\n<html lang=\"{language}\">\n{POLICY}\n{HEAD}<title>{title}</title>\n<h1>{name}</h1>\n<p>{about}</p>\n\
        <table>\n<thead><tr><th>{pupil}</th>{headings}{}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table>\n{notes}\
        {sections}</html>\n",
        heading(&msg!("total").for_person(), marks.possible())
    )
}

fn row(marks: &Marks, number: usize, submission: &Marked) -> String {
    let cell = |(points, result): (f64, &super::Outcome)| {
        let class = if result.has_passed() { "passed" } else { "failed" };
        format!("<td class=\"{class}\">{}</td>", points_text(points))
    };
    let cells: String = marks.points(submission).zip(&submission.results).map(cell).collect();
    let why =
        submission.top_level.verdict.label().map(|why| format!(" <small>{}</small>", said(why)));
    format!(
        "<tr><th><a href=\"#s{number}\" title=\"{}\">{}</a>{}</th>{cells}<td><b>{}</b></td></tr>\n",
        escaped(&submission.file),
        escaped(&submission.pupil),
        why.unwrap_or_default(),
        points_text(marks.points(submission).sum())
    )
}

fn section(marks: &Marks, number: usize, submission: &Marked) -> String {
    let [name, file, score] =
        [&submission.pupil, &submission.file, &marks.score(submission)].map(|it| escaped(it));
    let mut html = format!(
        "<section id=\"s{number}\">\n<h2>{name} <small>{score}</small></h2>\n<p><small>{file}</small></p>\n"
    );
    let of_tasks = marks.tasks.iter().map(|task| &*task.name).zip(&submission.results);
    let (as_script, alt) = (msg!("run as a script").for_person(), said(msg!("A drawing")));
    for (caption, outcome) in [(&*as_script, &submission.top_level)].into_iter().chain(of_tasks) {
        if !outcome.drawing.is_empty() {
            let (address, caption) = (&outcome.drawing, escaped(caption));
            // A failed task's picture may hold the wanted one too.
            let class = if outcome.has_passed() { "" } else { " class=\"wrong\"" };
            html += &format!(
                "<figure{class}><img src=\"{address}\" alt=\"{alt}\"><figcaption>{caption}</figcaption></figure>\n"
            );
        }
    }
    let texts = [
        (said(msg!("Feedback")), &marks.feedback(submission)),
        (said(msg!("What it prints")), &submission.top_level.output),
    ];
    for (summary, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        html += &format!(
            "<details><summary>{summary}</summary><pre>{}</pre></details>\n",
            escaped(text)
        );
    }
    html + "</section>\n"
}

fn said(message: Message) -> String {
    escaped(&message.for_person())
}

fn escaped(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];
    entities.into_iter().fold(visible(text), |text, (sign, entity)| text.replace(sign, entity))
}
