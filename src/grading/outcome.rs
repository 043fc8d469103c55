//! What became of one run.

use serde::{Deserialize, Serialize};

use crate::common::Message;
use crate::grading::Task;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub enum Verdict {
    #[default]
    Failed,
    Passed,
    SyntaxError,
    /// Another error that keeps it from starting, such as an unknown name.
    Unstartable,
    /// The file is no script.
    Unreadable,
}

impl Verdict {
    /// Why no task could be tried, if none could: as a label, and as a sentence.
    pub fn refusal(self) -> Option<(Message, Message)> {
        Some(match self {
            Self::Failed | Self::Passed => return None,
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
        })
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
}

impl Outcome {
    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Passed
    }
}
