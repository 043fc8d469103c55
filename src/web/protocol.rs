//! What the engine tells the page. A test writes these types into `page/src/engine-types.ts`.

use serde::Serialize;

use crate::stepping::View;

macro_rules! protocol {
    ($($(#[$attribute:meta])* pub $kind:ident $name:ident $body:tt)*) => {
        $(
            #[derive(Serialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
            #[serde(rename_all = "camelCase")]
            $(#[$attribute])*
            pub $kind $name $body
        )*

        #[cfg(test)]
        fn declarations() -> Vec<String> {
            use crate::stepping::{Shown, ShownCall, ShownRecord};
            fn of<T: ts_rs::TS>() -> String {
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Default::default()))
            }
            vec![$(of::<$name>(),)* of::<Op>(), of::<View>(), of::<ShownCall>(), of::<ShownRecord>(), of::<Shown>()]
        }
    };
}

protocol! {
    /// What a run shows besides plain text. In each, `text` is what the command line would print.
    #[serde(tag = "kind")]
    pub enum Event {
        Message(Message),
        Table(Table),
        Dice(Dice),
        Picture(Picture),
        /// The turtles' drawing, which is on the stage already.
        Shown { text: String },
        /// The next file is a still of it.
        SavingDrawing,
        /// It follows the text of the first table that is printed.
        PrintedTable { csv: Option<Csv> },
        PrintedPicture,
        Clear,
    }

    /// Why the engine has handed control back: the run has ended, or waits for something.
    #[serde(tag = "kind")]
    pub enum Halt {
        End { ending: Ending, passed: usize, failed: usize },
        Question { prompt: String },
        Wait { seconds: f64 },
        Key,
        Click,
        Step,
        Turn,
    }

    /// One step of a run. Its numbers count from 1.
    pub struct Step {
        pub number: f64,
        /// The first step that is remembered, and the last that was made.
        pub earliest: f64,
        pub count: f64,
        pub has_ended: bool,
        pub kind: StepKind,
        pub line: usize,
        /// Its code in the editor's program, or else the name of its file and its line there.
        pub range: Option<Range>,
        pub elsewhere: Option<(String, String)>,
        pub view: View,
    }

    pub enum StepKind {
        Line,
        Return,
        Failure,
        End,
    }

    pub enum Ending {
        Finished,
        Failed,
        Stopped,
    }

    pub struct Message {
        pub severity: Severity,
        pub message: String,
        /// The first is the place of the fault.
        pub labels: Vec<Label>,
        pub hints: Vec<String>,
        /// The changes to the editor's program that the hints propose.
        pub fixes: Vec<Fix>,
        pub calls: Vec<String>,
        pub text: String,
    }

    pub enum Severity {
        Error,
        Warning,
        Note,
    }

    /// A marked place, with an excerpt of its first line.
    pub struct Label {
        /// The whole of it, if it is in the editor's program.
        pub range: Option<Range>,
        pub file: String,
        pub line: usize,
        /// In characters, from 1.
        pub column: usize,
        pub before: String,
        pub marked: String,
        pub after: String,
        pub text: String,
    }

    /// In UTF-16 units, as JavaScript counts.
    pub struct Range {
        pub from: usize,
        pub to: usize,
    }

    pub struct Fix {
        pub range: Range,
        pub text: String,
    }

    pub struct Table {
        pub text: String,
        pub columns: Vec<Column>,
        pub size: String,
        pub csv: Option<Csv>,
    }

    /// As `save` writes it, without and with `excel: true`.
    pub struct Csv {
        pub plain: String,
        pub excel: String,
    }

    pub struct Dice {
        pub text: String,
        pub columns: Vec<Column>,
        pub bars: Vec<f64>,
        pub remarks: Vec<String>,
    }

    pub struct Column {
        /// The header comes first.
        pub cells: Vec<String>,
        pub to_the_right: bool,
    }

    pub struct Picture {
        pub text: String,
        pub width: usize,
        pub caption: Option<String>,
        pub content: Content,
    }

    #[serde(tag = "format")]
    pub enum Content {
        Png { base64: String },
        Svg { text: String },
    }

    pub struct Completions {
        /// In UTF-16 units.
        pub start: usize,
        pub choices: Vec<String>,
    }

    pub struct Catalogue {
        pub examples: Vec<Example>,
        pub lessons: Vec<Lesson>,
        pub topics: Vec<Topic>,
    }

    pub struct Example {
        pub topic: &'static str,
        pub name: &'static str,
        pub summary: String,
        pub text: String,
    }

    pub struct Lesson {
        pub name: String,
        pub title: String,
        /// Wrapped paragraphs and indented samples, as in the comment at the top of `start`.
        pub explanation: String,
        pub start: String,
        pub hints: Vec<String>,
        pub solution: Option<String>,
    }

    pub struct Topic {
        pub name: &'static str,
        pub summary: String,
        pub parts: Vec<Part>,
        pub entries: Vec<Entry>,
    }

    pub struct Entry {
        pub name: &'static str,
        pub aliases: Vec<&'static str>,
        pub usage: String,
        pub summary: String,
        pub parts: Vec<Part>,
    }

    #[serde(tag = "kind")]
    pub enum Part {
        Paragraph { text: String },
        Parameter { name: String, text: String },
        Code { text: String, runs: bool },
        Output { text: String },
    }
}

/// A change to the drawing, in a record `[op, x, y, z, code]`.
/// Colours are 0xRRGGBBAA, and angles are degrees to the left.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(repr(enum)))]
pub enum Op {
    /// The turtle walks a line to (x, y), turning by z on the way.
    Draw,
    /// The same line without the turtle, and the same walk without a line.
    Line,
    Walk,
    /// To the heading x, by y.
    Turn,
    /// To (x, y), with the heading z.
    Jump,
    /// The turtle numbered x is the one that moves from now on. Her colour is y.
    Turtle,
    /// The turtle numbered x is no more.
    Gone,
    /// The colour x and the width y of the marks that follow. For text, y is its share on the left.
    Pen,
    /// The next line or outline starts at (x, y).
    Start,
    /// At (x, y), of the size z.
    Dot,
    Text,
    /// Keeps the place for the fill numbered x.
    BeginFill,
    /// A step of an outline, like a line.
    Corner,
    /// The last y records are the outline of the fill numbered x. Its colour is z.
    EndFill,
    Wipe,
    /// The colour x, and a frame y wide and z high unless they are 0.
    Paper,
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the protocol has only what JSON can hold")
}

#[test]
fn the_types_of_the_page_are_up_to_date() {
    const FILE: &str = "src/web/page/src/engine-types.ts";
    const COMMAND: &str = "ZELVA_REWRITE=1 cargo test --lib protocol";
    let types = declarations().join("\n").replace(" \n", "\n");
    let text = format!("// Made from src/web/protocol.rs by `{COMMAND}`.\n\n{types}");
    if std::env::var_os("ZELVA_REWRITE").is_some() {
        std::fs::write(FILE, &text).unwrap();
    }
    let saved = std::fs::read_to_string(FILE).unwrap_or_default();
    assert!(saved == text, "{FILE} is out of date: run `{COMMAND}`");
}
