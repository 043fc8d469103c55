//! What became of one run, and the form in which it passes between processes.

use crate::grading::Task;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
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
    const ALL: [Self; 5] =
        [Self::Failed, Self::Passed, Self::SyntaxError, Self::Unstartable, Self::Unreadable];

    /// Why no task could be tried, if none could.
    pub fn refusal(self) -> Option<&'static str> {
        match self {
            Self::Failed | Self::Passed => None,
            Self::SyntaxError => Some("syntax error"),
            Self::Unstartable => Some("an error keeps it from starting"),
            Self::Unreadable => Some("not a script"),
        }
    }

    pub fn is_refusal(self) -> bool {
        self.refusal().is_some()
    }
}

#[derive(Default)]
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

    /// Each field after its length, so that no text can pass for another field.
    pub fn written(self) -> String {
        let cut = self.cut.map(|cut| cut.to_string()).unwrap_or_default();
        let fields =
            [(self.verdict as u8).to_string(), cut, self.messages, self.output, self.drawing];
        let tasks = self.tasks.into_iter().flat_map(|task| [task.name, task.points.to_string()]);
        fields.into_iter().chain(tasks).map(|field| format!("{}:{field}", field.len())).collect()
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut rest = str::from_utf8(bytes).ok()?;
        let mut next = || {
            let (length, after) = rest.split_once(':')?;
            let field;
            (field, rest) = after.split_at_checked(length.parse().ok()?)?;
            Some(field.to_owned())
        };
        Some(Self {
            verdict: *Verdict::ALL.get(next()?.parse::<usize>().ok()?)?,
            cut: next()?.parse().ok(),
            messages: next()?,
            output: next()?,
            drawing: next()?,
            tasks: std::iter::from_fn(|| {
                Some(Task { name: next()?, points: next()?.parse().ok()? })
            })
            .collect(),
        })
    }
}
