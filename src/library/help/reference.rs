//! The help as Markdown: the pages under `docs/reference`.

use super::entry::{Entry, Part, parts};
use crate::library::{TOPICS, Topic};

const NOTICE: &str = "<!-- Made from the declarations in src/library. To rewrite it, run: \
                      ZELVA_REWRITE=1 cargo test --lib reference -->\n\n";

/// The file name and the text of each page, the index first.
pub fn pages() -> Vec<(String, String)> {
    let of_topics = TOPICS.iter().map(|topic| (format!("{}.md", topic.name), topic_page(topic)));
    [("README.md".to_owned(), index())].into_iter().chain(of_topics).collect()
}

fn index() -> String {
    let mut page = format!(
        "{NOTICE}# Reference\n\nEvery built-in, keyword and query verb, each with an example. \
         `help NAME` shows the same text in Zelva itself.\n"
    );
    for topic @ Topic { name, summary, .. } in TOPICS {
        let summary = summary.for_person();
        page.push_str(&format!("\n## [{}]({name}.md)\n\n{summary}\n\n", title(name)));
        for entry in topic.entries() {
            page.push_str(&format!("[`{0}`]({name}.md#{0})\n", entry.name));
        }
    }
    page
}

fn topic_page(topic: &Topic) -> String {
    let mut page =
        format!("{NOTICE}# Reference: {}\n\n{}\n", topic.name, topic.summary.for_person());
    page.extend(topic.introduction().map(body));
    page.push_str("\n| Name | What it is for |\n|---|---|\n");
    for entry in topic.entries() {
        let summary = entry.summary().replace('|', "\\|");
        page.push_str(&format!("| [`{0}`](#{0}) | {summary} |\n", entry.name));
    }
    page.extend(topic.entries().map(|entry| section(&entry)));
    page
}

fn section(entry: &Entry) -> String {
    let aliases: Vec<String> = entry.aliases.iter().map(|alias| format!("`{alias}`")).collect();
    let is_builtin = crate::library::find(entry.name).is_some();
    let also = if is_builtin && !aliases.is_empty() {
        format!(", also written {}", aliases.join(" or "))
    } else {
        String::new()
    };
    format!("\n## {}\n\n`{}`{also}\n{}", entry.name, entry.usage, body(&entry.docs))
}

fn body(docs: &str) -> String {
    let (mut text, mut is_in_list) = (String::new(), false);
    for part in parts(docs) {
        let is_item = matches!(part, Part::Parameter { .. });
        if !(is_item && is_in_list || matches!(part, Part::Code { language: "output", .. })) {
            text.push('\n');
        }
        is_in_list = is_item;
        text.push_str(&match part {
            Part::Paragraph(paragraph) => paragraph + "\n",
            Part::Parameter { name, meaning } => format!("- `{name}`: {meaning}\n"),
            Part::Code { language, lines } => format!("```{language}\n{}\n```\n", lines.join("\n")),
        });
    }
    text
}

fn title(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}
