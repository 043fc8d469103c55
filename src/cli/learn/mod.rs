//! `zelva learn`: one lesson at a time, run again whenever its file is saved.
//!
//! Nothing is stored but the learner's files: a lesson is done if its file passes its checks.

mod attempt;
mod folder;

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{fs, thread};

use super::Status;
use super::arguments::RunOptions;
use super::host::{console, supervisor, system_failure, threads};
use super::repl::colors::{STRONG, styled};
use super::watching::{LOOK_EVERY, Version, version};
use crate::common::wording::visible;
use crate::common::{Message, Result};
use crate::course::Lesson;
use attempt::Attempt;
use folder::Course;

struct Classroom<'a> {
    course: Course,
    options: &'a RunOptions,
    done: Vec<bool>,
    /// Of the learner's files, as they were last run.
    versions: Vec<Version>,
    current: usize,
    hints_shown: usize,
}

pub fn run(folder: Option<&Path>, only_list: bool, options: &RunOptions) -> Result<Status> {
    let mut classroom = Classroom::new(Course::open(folder)?, options);
    if only_list {
        return console::print(&classroom.list()).map(|()| Status::Fine);
    }
    classroom.turn_to(classroom.next_undone(0).unwrap_or(0))?;
    let typed = typed_lines()?;
    while !supervisor::was_interrupted() {
        console::flush()?;
        match typed.recv_timeout(LOOK_EVERY) {
            Ok(line) => match &*line.trim().to_lowercase() {
                "q" | "quit" | "exit" => break,
                command => classroom.obey(command)?,
            },
            Err(RecvTimeoutError::Timeout) => classroom.look_for_saves()?,
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let farewell = msg!("Your work is in your files. The same command goes on where you stopped.");
    console::print(&format!("\n{}\n", farewell.for_person()))?;
    Ok(if supervisor::was_interrupted() { Status::Interrupted } else { Status::Fine })
}

/// Read on a thread, so that the files can be watched meanwhile.
fn typed_lines() -> Result<Receiver<String>> {
    let (sender, lines) = mpsc::sync_channel(0);
    threads::for_good(move || {
        let mut typed = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
        _ = typed.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()));
    })
    .map_err(|error| system_failure(msg!("The files cannot be watched."), &error))?;
    Ok(lines)
}

fn strong(text: &str) -> String {
    if console::OUTPUT.is_colored { styled(STRONG, text) } else { text.to_owned() }
}

fn heading(message: Message) -> String {
    strong(&message.for_person())
}

fn say_and_prompt(text: &str) -> Result<()> {
    console::print(&format!("{text}\n{}", if console::OUTPUT.is_terminal { "> " } else { "" }))
}

impl<'a> Classroom<'a> {
    fn new(course: Course, options: &'a RunOptions) -> Self {
        let is_done = |lesson: &Lesson| {
            let is_begun =
                fs::read(course.work_of(lesson)).is_ok_and(|it| it != lesson.start().as_bytes());
            is_begun
                && !supervisor::was_interrupted()
                && Attempt::of(&course, lesson, options).is_done
        };
        let versions = course.lessons.iter().map(|it| version(&course.work_of(it))).collect();
        let done = course.lessons.iter().map(is_done).collect();
        Self { course, options, done, versions, current: 0, hints_shown: 0 }
    }

    fn lesson(&self) -> &Lesson {
        &self.course.lessons[self.current]
    }

    fn next_undone(&self, from: usize) -> Option<usize> {
        (from..self.done.len()).chain(0..from).find(|&lesson| !self.done[lesson])
    }

    fn obey(&mut self, command: &str) -> Result<()> {
        let count = self.done.len();
        match command {
            "" if self.done[self.current] => {
                self.turn_to(self.next_undone(self.current).unwrap_or(self.current))
            }
            "" => self.turn_to(self.current),
            "n" | "next" => self.turn_to((self.current + 1) % count),
            "h" | "hint" => say_and_prompt(&self.next_hint()),
            "l" | "list" => {
                let advice = msg!("Type a number to go to that lesson.");
                say_and_prompt(&(self.list() + &advice.for_person()))
            }
            "s" | "solution" => say_and_prompt(&self.solution()),
            "r" | "reset" => self.reset(),
            _ => match command.parse() {
                Ok(number) if (1..=count).contains(&number) => self.turn_to(number - 1),
                Ok(_) => say_and_prompt(
                    &msg!("The lessons have the numbers 1 to {last}.", last = count).for_person(),
                ),
                Err(_) => say_and_prompt(&format!(
                    "{}\n    {}\n{}",
                    msg!("Your program goes into a file, which you open in a text editor:")
                        .for_person(),
                    self.course.work_of(self.lesson()).display(),
                    msg!("Here you can type: h hint, l list, n next, r reset, s solution, q quit")
                        .for_person()
                )),
            },
        }
    }

    /// Saving another lesson's file goes to that lesson.
    fn look_for_saves(&mut self) -> Result<()> {
        let now = |lesson: usize| version(&self.course.work_of(&self.course.lessons[lesson]));
        let mut lessons = [self.current].into_iter().chain(0..self.done.len());
        let Some(saved) = lessons.find(|&it| now(it) != self.versions[it]) else { return Ok(()) };
        // An editor may save in several steps.
        let first_seen = now(saved);
        thread::sleep(LOOK_EVERY);
        if now(saved) == first_seen { self.turn_to(saved) } else { Ok(()) }
    }

    /// Runs a lesson, and shows it.
    fn turn_to(&mut self, number: usize) -> Result<()> {
        if std::mem::replace(&mut self.current, number) != number {
            self.hints_shown = 0;
        }
        let path = self.course.work_of(self.lesson());
        let was_saved =
            std::mem::replace(&mut self.versions[number], version(&path)) != self.versions[number];
        let mut attempt = Attempt::of(&self.course, self.lesson(), self.options);
        attempt.is_untouched &= !was_saved;
        self.done[number] = attempt.is_done;

        let (title, explanation) = self.lesson().introduction();
        let (total, title) = (self.done.len(), visible(&title));
        let title = msg!("Lesson {number} of {total}: {title}", number = number + 1, total, title);
        let mut text = heading(title) + "\n\n";
        // Once the work has begun the room is needed for its results, and the file explains it too.
        if attempt.is_untouched {
            text += &format!("{}\n\n", visible(&explanation));
        }
        let rows = console::screen().rows.saturating_sub(text.lines().count() + 4);
        if !attempt.is_untouched || rows >= attempt::PICTURE_ROWS.start {
            text += &attempt.shown(rows)?;
        }
        let file = strong(&path.display().to_string());
        text += &match (attempt.is_done, self.next_undone(0)) {
            (true, None) => heading(msg!("Well done! You have finished the whole course.")),
            (true, Some(_)) => {
                heading(msg!("Well done!"))
                    + " "
                    + &msg!("Press Enter for the next lesson.").for_person()
            }
            _ if attempt.is_untouched => {
                msg!("Open {file} in a text editor. It runs whenever you save it.", file)
                    .for_person()
            }
            _ => msg!("Not yet. Change {file} and save it again.", file).for_person(),
        };
        console::clear_screen()?;
        let menu =
            msg!("Type a letter and Enter: h hint, l list, n next, r reset, s solution, q quit");
        say_and_prompt(&format!("{text}\n{}", menu.for_person()))
    }

    fn next_hint(&mut self) -> String {
        let hints = self.lesson().hints();
        let Some(hint) = hints.get(self.hints_shown) else {
            self.hints_shown = 0;
            return msg!(
                "There are no more hints. `h` starts them again, and `s` shows a solution."
            )
            .for_person();
        };
        self.hints_shown += 1;
        let title =
            msg!("Hint {number} of {total}:", number = self.hints_shown, total = hints.len());
        format!("{}\n{}", heading(title), visible(hint))
    }

    fn solution(&self) -> String {
        match self.lesson().solution() {
            Some(solution) => {
                format!("{}\n{}", heading(msg!("One way to do it:")), visible(solution.trim_end()))
            }
            None => msg!("This lesson comes without a solution.").for_person(),
        }
    }

    fn list(&self) -> String {
        let (mut text, done) = (String::new(), msg!("done").for_person());
        let width = done.chars().count();
        for (index, (lesson, &is_done)) in self.course.lessons.iter().zip(&self.done).enumerate() {
            let (mark, (title, _)) = (if is_done { &*done } else { "" }, lesson.introduction());
            text += &format!("{mark:width$} {:3}  {}\n", index + 1, visible(&title));
        }
        let (count, total) =
            (self.done.iter().filter(|&&is_done| is_done).count(), self.done.len());
        let tally = msg!("{count} of {total} done." | "{count} of {total} done.", count, total);
        text + &tally.for_person() + "\n"
    }

    fn reset(&mut self) -> Result<()> {
        let news = match self.course.reset(self.lesson()) {
            Ok(Some(copy)) => {
                msg!("The lesson starts again. Your work is kept in {file}.", file = copy.display())
                    .for_person()
            }
            Ok(None) => msg!("The lesson is at its start.").for_person(),
            Err(problem) => problem.to_string(),
        };
        self.versions[self.current] = version(&self.course.work_of(self.lesson()));
        self.turn_to(self.current)?;
        say_and_prompt(&format!("\r{news}"))
    }
}
