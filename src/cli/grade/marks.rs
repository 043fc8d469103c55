//! The marks of a class, as a CSV file and as text.

use unicode_width::UnicodeWidthStr;

use crate::cli::test::verdict;
use crate::common::Message;
use crate::common::wording::{to_places, visible};
use crate::domain::table::guarded;
use crate::grading::{Outcome, Verdict};
use crate::grading::{Task, points_text, score_text};

pub struct Marks {
    pub title: String,
    pub tasks: Vec<Task>,
    pub submissions: Vec<Marked>,
    pub skipped: Vec<Message>,
    /// How many earn nothing now, but would earn something with `--partial`.
    pub would_gain: usize,
}

/// See [`super::pupils::Submission`] for its names.
pub struct Marked {
    pub file: String,
    pub pupil: String,
    pub title: String,
    pub top_level: Outcome,
    /// One for each task.
    pub results: Vec<Outcome>,
}

impl Marks {
    pub fn possible(&self) -> f64 {
        self.tasks.iter().map(|task| task.points).sum()
    }

    pub fn points<'a>(&'a self, submission: &'a Marked) -> impl Iterator<Item = f64> + 'a {
        self.tasks.iter().zip(&submission.results).map(|(task, it)| task.earned(it.has_passed()))
    }

    pub fn score(&self, submission: &Marked) -> String {
        score_text(self.points(submission).sum(), self.possible()).alone().for_person()
    }

    /// In the form of `save table, "marks.csv", excel: true`.
    pub fn csv(&self) -> String {
        let cell = |text: &str| {
            let text = guarded(text, false);
            let needs_quotes = text.contains([';', ',', '"', '\n', '\r', '\t']);
            if needs_quotes {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text.into_owned()
            }
        };
        let names = self.tasks.iter().map(|task| cell(&task.name));
        let mut text = format!("\u{feff}file;{};total;name\r\n", Vec::from_iter(names).join(";"));
        for submission in &self.submissions {
            let points = self.points(submission).chain([self.points(submission).sum()]);
            let points = Vec::from_iter(points.map(|it| points_text(it).replace('.', ",")));
            let (file, pupil) = (cell(&submission.file), cell(&submission.pupil));
            text += &format!("{file};{};{pupil}\r\n", points.join(";"));
        }
        text
    }

    /// A line for each submission.
    pub fn overview(&self) -> String {
        let widest = self.submissions.iter().map(|it| it.title.width()).max().unwrap_or(0);
        let mut text = String::new();
        for submission @ Marked { title: name, top_level, .. } in &self.submissions {
            let why = top_level.verdict.label().map(|why| format!(" ({})", why.for_person()));
            let why = why.unwrap_or_default();
            let padding = " ".repeat(widest - name.width());
            text += &format!("{name}{padding}  {}{why}\n", self.score(submission));
        }
        let total: f64 = self.submissions.iter().flat_map(|it| self.points(it)).sum();
        let mean = to_places(total / self.submissions.len() as f64, 1);
        let summary = msg!(
            "{count} submission, with {score} on average."
                | "{count} submissions, with {score} on average.",
            count = self.submissions.len(),
            score = score_text(mean, self.possible())
        );
        format!("{text}\n{}\n{}", summary.for_person(), self.advice())
    }

    /// A line on what `--partial` would change, if anything.
    pub fn advice(&self) -> String {
        let advice = msg!(
            "{count} submission that cannot start would gain points with `--partial`."
                | "{count} submissions that cannot start would gain points with `--partial`.",
            count = self.would_gain
        );
        if self.would_gain == 0 { String::new() } else { advice.for_person() + "\n" }
    }

    /// What its author gets to read. All that came from the program is indented.
    pub fn feedback(&self, submission: &Marked) -> String {
        let Marked { title: name, top_level, results, .. } = submission;
        let mut text = format!("{name}: {}\n\n", self.score(submission));
        if let Some((_, why)) = top_level.verdict.refusal() {
            return text + &headed(why, &top_level.messages);
        }
        if !top_level.messages.is_empty() {
            let heading = match top_level.verdict {
                Verdict::Passed => msg!("Worth a look:"),
                Verdict::Partial => {
                    msg!("The program has mistakes. They cost only the tasks that reach them.")
                }
                _ => {
                    msg!("Something went wrong outside the functions. The tasks were still tried.")
                }
            };
            text += &(headed(heading, &top_level.messages) + "\n");
        }
        for (task, result) in self.tasks.iter().zip(results) {
            let passed = result.has_passed();
            let score = task.score(passed).alone().for_person();
            text += &format!("{} {}: {score}\n", verdict(passed), visible(&task.name));
            if !passed {
                text += &indented(&result.messages);
                if !result.output.is_empty() {
                    text += &indented(&headed(msg!("The program printed:"), &result.output));
                }
                text.push('\n');
            }
        }
        text
    }
}

fn headed(heading: Message, text: &str) -> String {
    format!("{}\n{}", heading.for_person(), indented(text))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
