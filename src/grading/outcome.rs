//! What became of one run.

use serde::{Deserialize, Serialize};

use crate::common::Message;
use crate::grading::{Doubt, Task};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub enum Verdict {
    #[default]
    Failed,
    Passed,
    /// It ran without the parts that have mistakes.
    Partial,
    SyntaxError,
    /// Another error that keeps it from starting, such as an unknown name.
    Unstartable,
    /// The file is no script.
    Unreadable,
    /// There is no file at all.
    Missing,
}

impl Verdict {
    /// Why no task could be tried, if none could: as a label, and as a sentence.
    pub fn refusal(self) -> Option<(Message, Message)> {
        Some(match self {
            Self::Failed | Self::Passed | Self::Partial => return None,
            Self::SyntaxError => {
                (msg!("syntax error"), msg!("No task could be tried: syntax error."))
            }
            Self::Unstartable => (
                msg!("an error keeps it from starting"),
                msg!("No task could be tried: an error keeps it from starting."),
            ),
            Self::Unreadable => {
                (msg!("not a script"), msg!("No task could be tried: not a script."))
            }
            Self::Missing => (msg!("no script"), msg!("No task could be tried: no script.")),
        })
    }

    /// What stands beside the points in a list.
    pub fn label(self) -> Option<Message> {
        let partial = (self == Self::Partial).then_some(msg!("marked in part"));
        self.refusal().map(|(label, _)| label).or(partial)
    }

    pub fn is_refusal(self) -> bool {
        self.refusal().is_some()
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Where the top level hit a limit.
    pub cut: Option<u32>,
    pub messages: String,
    /// The start of what was printed.
    pub output: String,
    /// The address of an image, or nothing.
    pub drawing: String,
    pub tasks: Vec<Task>,
    /// Each with its name.
    pub doubts: Vec<(Doubt, String)>,
}

impl Outcome {
    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Passed
    }
}
