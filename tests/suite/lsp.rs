//! The language server, spoken to as an editor would.

use std::io::BufReader;
use std::process::{Child, ChildStdout};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};

use crate::program::Folder;

struct Editor {
    folder: Folder,
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Editor {
    fn beside(files: &[(&str, &str)]) -> Self {
        let folder = Folder::with(files);
        let mut server = folder.start(&["lsp"]);
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { folder, server, replies };
        editor.request("initialize", json!({ "capabilities": {} })).unwrap();
        editor.send(Notification::new("initialized".into(), json!({})).into());
        editor
    }

    fn address(&self, name: &str) -> String {
        let path = self.folder.path(name).display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(':', "%3A"))
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn request(&mut self, method: &str, params: Json) -> Result<Json, String> {
        self.send(Request::new(1.into(), method.into(), params).into());
        loop {
            if let Message::Response(reply) = Message::read(&mut self.replies).unwrap().unwrap() {
                return reply.response_result.map_err(|error| error.message);
            }
        }
    }

    /// Makes `text` the content of `a.zel`, and gives its marks.
    fn show(&mut self, text: &str) -> Vec<Json> {
        let news = json!({ "textDocument": { "uri": self.address("a.zel"), "text": text } });
        self.send(Notification::new("textDocument/didOpen".into(), news).into());
        let Some(Message::Notification(news)) = Message::read(&mut self.replies).unwrap() else {
            panic!()
        };
        news.params["diagnostics"].as_array().unwrap().clone()
    }

    fn ask(&mut self, feature: &str, line: usize, character: usize) -> Result<Json, String> {
        let at = json!({ "line": line, "character": character });
        let params = json!({
            "textDocument": { "uri": self.address("a.zel") },
            "position": at,
            "range": { "start": at, "end": at },
            "newName": "fresh",
        });
        self.request(&format!("textDocument/{feature}"), params)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

/// The line, and the first and last columns.
fn place(holder: &Json) -> [u64; 3] {
    let [start, end] = ["start", "end"].map(|end| &holder["range"][end]);
    [&start["line"], &start["character"], &end["character"]].map(|it| it.as_u64().unwrap())
}

fn places(holders: &Json) -> Vec<[u64; 3]> {
    holders.as_array().unwrap().iter().map(place).collect()
}

#[test]
fn every_mistake_is_marked_in_utf16_and_has_its_fix_and_nothing_runs() {
    let mut editor = Editor::beside(&[]);
    let marks = editor.show("save \"🐢\", \"b.txt\"; prnit 1\r\nforwrd 2\r\nif 1 = 1 { }\r\n");
    assert_eq!(places(&marks.into()), [[0, 20, 25], [1, 0, 6], [2, 5, 6]]);
    let fixes = editor.ask("codeAction", 1, 0).unwrap();
    let edit = &fixes[0]["edit"]["changes"][editor.address("a.zel")][0];
    assert_eq!((place(edit), &edit["newText"]), ([1, 0, 6], &json!("forward")));
    assert!(editor.show("save \"x\", \"b.txt\"").is_empty() && editor.folder.names().is_empty());
}

const SHAPES: &str = "# Draws one.\nfunction square(side) { forward side }\nsquare 5\n";

#[test]
fn names_lead_to_their_help_and_definitions_through_use() {
    let mut editor = Editor::beside(&[("shapes.zel", SHAPES)]);
    editor.show("use \"shapes.zel\"\nsquare side: 10\nforward 1\nrecord P(x)\nn=1\nsqu");
    let found = editor.ask("definition", 1, 2).unwrap();
    assert_eq!((place(&found), &found["uri"]), ([1, 9, 15], &editor.address("shapes.zel").into()));
    assert_eq!(place(&editor.ask("definition", 1, 8).unwrap()), [1, 16, 20]);
    for (feature, line, column, part) in [
        ("hover", 1, 0, "# Draws one.\\nsquare(side)"),
        ("hover", 2, 3, "forward(distance)"),
        ("signatureHelp", 1, 7, "square(side)"),
        ("completion", 5, 3, "\"label\":\"square\""),
        ("formatting", 0, 0, "n = 1"),
    ] {
        let answer = editor.ask(feature, line, column).unwrap().to_string();
        assert!(answer.contains(part), "{feature}: {answer}");
    }
    let outline = editor.ask("documentSymbol", 0, 0).unwrap();
    assert_eq!(
        [&outline[0]["name"], &outline[1]["name"], &outline[2]],
        [&json!("P"), &json!("n"), &Json::Null]
    );
}

#[test]
fn renaming_follows_scopes_and_files_and_changes_no_meaning() {
    let mut editor = Editor::beside(&[("shapes.zel", SHAPES), ("other.zel", "square = 1")]);
    let [own, used] = ["a.zel", "shapes.zel"].map(|name| editor.address(name));
    editor.show("use \"shapes.zel\"\nsquare 1\nsum = sum([1])\nfunction f(sum) { return sum }\nprint \"{sum}\", {sum: 1}.sum");
    let changes = &editor.ask("rename", 1, 0).unwrap()["changes"];
    assert_eq!(changes.as_object().unwrap().len(), 2);
    assert_eq!(places(&changes[&own]), [[1, 0, 6]]);
    assert_eq!(places(&changes[&used]), [[1, 9, 15], [2, 0, 6]]);
    assert_eq!(
        places(&editor.ask("rename", 2, 0).unwrap()["changes"][&own]),
        [[2, 0, 3], [4, 8, 11]]
    );
    assert!(editor.ask("rename", 4, 0).unwrap_err().contains("your own"));
    editor.show("x = 1\nfresh = 2");
    assert!(editor.ask("rename", 0, 0).unwrap_err().contains("already"));
}

#[test]
fn half_typed_text_gets_answers() {
    let mut editor = Editor::beside(&[]);
    let whole = "function ž(a, b = [1]) {\n  for i in 1..a { print \"{i}🐢\", t | where $a > `x y` }\n}\nž(a: 2).x";
    for (end, _) in whole.char_indices() {
        editor.show(&whole[..end]);
        let (line, column) = (whole[..end].matches('\n').count(), end % 60);
        for feature in [
            "codeAction",
            "completion",
            "definition",
            "documentSymbol",
            "formatting",
            "hover",
            "signatureHelp",
        ] {
            assert!(
                editor.ask(feature, line, column).is_ok(),
                "{feature} after {:?}",
                &whole[..end]
            );
        }
    }
}
